"""The last release, as `.ci/check-upgrade` has installed it."""

import os
from pathlib import Path

from tests.support.process import BotProcess

SOURCE = Path(os.environ["RELEASE"]) / "source"
GAMES = ("kniffel", "geht-noch-was", "rungholt", "cube", "icecool")


class Release(BotProcess):
    program = (SOURCE.with_name("release") / "bin" / "spieltisch",)

    def __init__(self, folder, *arguments, **settings):
        # With the checkout on its path, it would run today's code.
        super().__init__(folder, *arguments, **settings, PYTHONPATH="")


async def output_of(version, folder, *arguments, **settings):
    """Of a command that has to succeed. `version` is `Release`, or `BotProcess` for today's code."""
    async with version(folder, *arguments, **settings) as command:
        assert await command.ended() == 0, command.output
        return command.output
