"""The optional HTTP port: health, metrics, the touch table, and a platform's webhook."""

import asyncio
from collections.abc import Sequence

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from yarl import URL

from bot.adapters.web import TouchTable
from bot.delivery.platform import Platform
from bot.handlers import Dispatcher
from bot.host import metrics
from bot.host.errors import HostError
from bot.services.health import Health


async def serve_http(
    dispatcher: Dispatcher,
    platforms: Sequence[Platform],
    host: str,
    port: int,
    health: Health | None = None,
    public_url: str | None = None,
) -> None:
    names = [platform.name for platform in platforms]
    health = health or Health(dispatcher.services, names)

    async def verdict(_request: web.Request) -> web.Response:
        faults = await health.faults(list(dispatcher.platforms))
        return web.Response(status=503 if faults else 200, text="\n".join(faults or ["ok"]) + "\n")

    async def figures(_request: web.Request) -> web.Response:
        backlogs = await health.backlogs()
        for name in names:
            metrics.BACKLOG.labels(name).set(backlogs[name].chats if name in backlogs else float("nan"))
        return web.Response(body=generate_latest(), headers={"Content-Type": CONTENT_TYPE_LATEST})

    app = web.Application()
    app.add_routes([web.get("/healthz", verdict), web.get("/metrics", figures)])
    app.add_routes(route for platform in platforms for route in platform.routes())
    if public_url:
        TouchTable(dispatcher, lambda: [URL(public_url).origin()]).mount(app)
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
