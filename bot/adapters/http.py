"""The optional HTTP port: health, metrics, and a platform's webhook."""

import asyncio
from collections.abc import Sequence

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from bot.delivery.platform import Platform
from bot.handlers import Dispatcher
from bot.host import metrics
from bot.host.errors import HostError
from bot.store import AWAY
from bot.store.schedule import rooms_of


async def serve_http(dispatcher: Dispatcher, platforms: Sequence[Platform], host: str, port: int) -> None:
    services = dispatcher.services

    async def health(_request: web.Request) -> web.Response:
        try:
            await services.store.redis.ping()
        except AWAY:
            return web.Response(status=503, text="Redis cannot be reached\n")
        if waiting := [platform.name for platform in platforms if platform.name not in dispatcher.platforms]:
            return web.Response(status=503, text=f"not connected to {', '.join(waiting)}\n")
        return web.Response(text="ok\n")

    async def figures(_request: web.Request) -> web.Response:
        for platform in platforms:
            try:
                backlog: float = await services.store.schedule.size(rooms_of(platform.name))
            except AWAY:
                backlog = float("nan")
            metrics.BACKLOG.labels(platform.name).set(backlog)
        return web.Response(body=generate_latest(), headers={"Content-Type": CONTENT_TYPE_LATEST})

    app = web.Application()
    app.add_routes([web.get("/healthz", health), web.get("/metrics", figures)])
    app.add_routes(route for platform in platforms for route in platform.routes())
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1.5)
    await runner.setup()
    try:
        await web.TCPSite(runner, host, port).start()
        await asyncio.Future()
    except OSError as error:
        raise HostError(
            f"Cannot listen on {host}:{port} ({error.strerror}): check HTTP_HOST and HTTP_PORT."
        ) from None
    finally:
        await runner.cleanup()
