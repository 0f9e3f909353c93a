"""The running bot: start, serve, and stop in good order."""

import asyncio
import os
import signal
import threading
from collections.abc import Callable, Mapping
from contextlib import suppress

import structlog

from bot.adapters.http import serve_http
from bot.delivery.platform import Platform
from bot.handlers import Dispatcher
from bot.host.hosting import fleeting_disk_warning
from bot.host.logs import set_up_logs
from bot.host.settings import Settings
from bot.host.tasks import cancelled
from bot.host.tuning import tune_process
from bot.services import Services
from bot.services.health import Health
from bot.store import AWAY, Store
from bot.store.connect import BOT_WAITS, embedded_folder, open_store
from bot.store.identity import bot_ids, claim, require_ours

_EXIT_WITHIN = 4.5
_CLAIM_AGAIN_AFTER = 5

log = structlog.get_logger()


def _announce(line: str) -> None:
    print(line, flush=True)


def _platforms(settings: Settings, dispatcher: Dispatcher) -> list[Platform]:
    """A platform's library is imported only if it is used, which saves time and memory."""
    platforms: list[Platform] = []
    if settings.discord_token:
        from bot.adapters.discord import Discord

        platforms.append(Discord(dispatcher, settings, _announce))
    if settings.telegram_token:
        from bot.adapters.telegram import Telegram

        platforms.append(Telegram(dispatcher, settings, _announce))
    if not platforms:
        from bot.adapters.local import LocalPage

        platforms.append(LocalPage(dispatcher, settings.local_port, _announce))
    return platforms


async def _refuse_another_bots_store(store: Store, ids: Mapping[str, str]) -> None:
    for platform, bot_id in ids.items():
        for _ in range(3):
            with suppress(*AWAY):
                await require_ours(store.redis, platform, bot_id)
                break


async def _claim_store(dispatcher: Dispatcher, platform: str, bot_id: str) -> None:
    """Only once the platform has accepted the token, so that a mistyped one claims nothing."""
    while platform not in dispatcher.platforms:  # noqa: ASYNC110
        await asyncio.sleep(0.1)
    while not cancelled():
        with suppress(*AWAY):
            await claim(dispatcher.services.store.redis, platform, bot_id)
            await asyncio.Future()
        await asyncio.sleep(_CLAIM_AGAIN_AFTER)


def _on_signals(stop: Callable[[], object]) -> None:
    for number in (signal.SIGINT, signal.SIGTERM):
        with suppress(NotImplementedError):
            asyncio.get_running_loop().add_signal_handler(number, stop)


async def serve(settings: Settings) -> None:
    set_up_logs(settings.secrets())
    if warning := fleeting_disk_warning(settings):
        log.warning(warning)
    running = asyncio.create_task(_run(settings))
    # While it waits for Redis, there is nothing to finish.
    _on_signals(running.cancel)
    with suppress(asyncio.CancelledError):
        await running


async def _run(settings: Settings) -> None:
    async with open_store(settings, wait=BOT_WAITS) as store:
        # The embedded store has one user at a time anyway.
        ids = bot_ids(settings) if settings.redis_url else {}
        await _refuse_another_bots_store(store, ids)
        services = Services(store, limits=settings.limits)
        dispatcher = Dispatcher(services)
        platforms = _platforms(settings, dispatcher)
        health = Health(services, [platform.name for platform in platforms], embedded_folder(settings))
        # This logs a store that takes no writes. The bot stays up, since that can be mended while it runs.
        await health.store_fault()
        if cancelled():
            return
        stopping = asyncio.Event()
        _on_signals(stopping.set)
        tune_process()
        runs = [platform.run() for platform in platforms]
        runs += [_claim_store(dispatcher, platform, bot_id) for platform, bot_id in ids.items()]
        if settings.http_port is not None:
            token = settings.metrics_token.get_secret_value() if settings.metrics_token else ""
            runs.append(
                serve_http(
                    dispatcher,
                    platforms,
                    settings.http_host,
                    settings.http_port,
                    health,
                    settings.public_url,
                    token,
                )
            )
        # Each runs for good, so the end of any is the end of the process, with its cause.
        tasks = [asyncio.create_task(run) for run in (*runs, services.worker.run(), stopping.wait())]
        ended, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        # Dying at any line is safe, so a Redis or a platform that hangs need not hold up the exit.
        last_resort = threading.Timer(_EXIT_WITHIN, os._exit, [int(not stopping.is_set())])
        last_resort.daemon = True
        last_resort.start()
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks, timeout=2)
        await services.worker.stop(0.8)
        with suppress(TimeoutError):
            await asyncio.wait_for(
                asyncio.gather(*(platform.close() for platform in platforms), return_exceptions=True), 0.7
            )
        for task in ended:
            task.result()
