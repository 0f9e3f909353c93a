"""The optional HTTP port: health, metrics, the touch table, and a platform's webhook."""

import asyncio
import hmac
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
    metrics_token: str = "",
) -> None:
    names = [platform.name for platform in platforms]
    health = health or Health(dispatcher.services, names)

    def from_host(request: web.Request) -> bool:
        """A tunnel's requests come from loopback too, so on a public port only the token tells."""
        given = request.headers.get("Authorization", "").encode(errors="replace")
        return not public_url or (
            bool(metrics_token) and hmac.compare_digest(given, f"Bearer {metrics_token}".encode())
        )

    async def verdict(request: web.Request) -> web.Response:
        faults = await health.faults(list(dispatcher.platforms))
        if faults and not from_host(request):
            faults = ["not well: see the log, run doctor, or ask with METRICS_TOKEN"]
        return web.Response(status=503 if faults else 200, text="\n".join(faults or ["ok"]) + "\n")

    async def figures(request: web.Request) -> web.Response:
        if not from_host(request):
            raise web.HTTPForbidden(text="With PUBLIC_URL, /metrics needs METRICS_TOKEN as a bearer token.\n")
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
