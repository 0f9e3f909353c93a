"""The running bot: start, serve, and stop in good order."""

import asyncio
import signal
from contextlib import suppress

from bot.desk import Desk
from bot.logs import set_up_logs
from bot.platform import Platform
from bot.services import Services
from bot.settings import Settings
from bot.store.connect import open_store


def _announce(line: str) -> None:
    print(line, flush=True)


def _platforms(settings: Settings, desk: Desk) -> list[Platform]:
    from bot.adapters.local import LocalPage

    return [LocalPage(desk, settings.local_port, _announce)]


async def serve(settings: Settings) -> None:
    set_up_logs(settings.secrets())
    stopping = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        with suppress(NotImplementedError):
            asyncio.get_running_loop().add_signal_handler(number, stopping.set)
    async with open_store(settings) as store:
        services = Services(store, limits=settings.limits)
        runs = [platform.run() for platform in _platforms(settings, Desk(services))]
        tasks = [asyncio.create_task(run) for run in (*runs, services.worker.run(), stopping.wait())]
        ended, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks, timeout=2)
        await services.worker.stop(1)
        for task in ended:
            task.result()
