"""The running bot: start, serve, and stop in good order."""

import asyncio
import os
import signal
import threading
from contextlib import suppress

import structlog

from bot.adapters.http import serve_http
from bot.delivery.platform import Platform
from bot.handlers import Dispatcher
from bot.host.hosting import fleeting_disk_warning
from bot.host.logs import set_up_logs
from bot.host.settings import Settings
from bot.host.tuning import tune_process
from bot.services import Services
from bot.store.connect import open_store

_EXIT_WITHIN = 4.5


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


async def serve(settings: Settings) -> None:
    set_up_logs(settings.secrets())
    if warning := fleeting_disk_warning(settings):
        structlog.get_logger().warning(warning)
    stopping = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        with suppress(NotImplementedError):
            asyncio.get_running_loop().add_signal_handler(number, stopping.set)
    async with open_store(settings) as store:
        services = Services(store, limits=settings.limits)
        dispatcher = Dispatcher(services)
        platforms = _platforms(settings, dispatcher)
        tune_process()
        runs = [platform.run() for platform in platforms]
        if settings.http_port is not None:
            runs.append(serve_http(dispatcher, platforms, settings.http_host, settings.http_port))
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
