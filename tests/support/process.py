"""The real command, in a process of its own."""

import asyncio
import os
import signal
import sys
from contextlib import suppress
from pathlib import Path

from bot.host.settings import Settings

ROOT = Path(__file__).parents[2]


def clean_environment(**settings):
    """Without the machine's own settings, so that no real token or Redis can get in.

    The process may store bytecode, or each would compile the whole bot.
    """
    inherited = {
        name: value
        for name, value in os.environ.items()
        if name.lower() not in {*Settings.model_fields, "port", "pythondontwritebytecode"}
    }
    return inherited | {"PYTHONPATH": str(ROOT)} | {name: str(value) for name, value in settings.items()}


class BotProcess:
    program = (sys.executable, "-m", "bot")

    def __init__(self, folder, *arguments, **settings):
        self.folder, self._arguments, self._settings, self.output = folder, arguments, settings, ""

    async def start(self):
        self.output, self._more = "", asyncio.Event()
        self.process = await asyncio.create_subprocess_exec(
            *map(str, (*self.program, *self._arguments)),
            cwd=self.folder,
            env=clean_environment(**self._settings),
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )
        self._reading = asyncio.create_task(self._read())
        return self

    async def _read(self):
        while chunk := await self.process.stdout.read(65536):
            self.output += chunk.decode(errors="replace")
            self._more.set()
        self._more.set()

    async def says(self, text):
        """The first line with this text in it."""
        async with asyncio.timeout(60):
            while not (lines := [line for line in self.output.split("\n")[:-1] if text in line]):
                assert not self._reading.done(), f"it ended without saying {text!r}:\n{self.output}"
                self._more.clear()
                await self._more.wait()
        return lines[0]

    async def ended(self):
        async with asyncio.timeout(60):
            await self._reading
            return await self.process.wait()

    async def stop(self, how=signal.SIGTERM):
        with suppress(ProcessLookupError):
            self.process.send_signal(how)
        return await self.ended()

    async def __aenter__(self):
        return await self.start()

    async def __aexit__(self, *_):
        await self.stop()


async def run(folder, *arguments, **settings):
    """The exit status and the output of a command that ends by itself."""
    async with BotProcess(folder, *arguments, **settings) as command:
        return await command.ended(), command.output
