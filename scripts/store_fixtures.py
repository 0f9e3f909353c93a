"""Stores a table of each game in mid-game under tests/stored, for a format that has no fixtures yet.

A fixture that exists is never written again: it is what later releases must still open.
"""

import asyncio
import json
import tempfile
from pathlib import Path
from typing import Any

from bot.games.registry import GAMES
from bot.host.settings import Settings
from bot.services import Services
from bot.store.backup import backup
from bot.store.connect import open_store
from bot.table.model import FORMAT
from tests.support.by_buttons import SHORT, play_by_buttons
from tests.support.kniffel import finish_with
from tests.support.stage import Clock, Parlour

FOLDER = Path(__file__).parents[1] / "tests" / "stored"


async def store_game(game: str, stem: Path, scratch: Path) -> None:
    async with open_store(Settings(data_dir=scratch)) as store:
        parlour: Any = Parlour(Services(store, Clock()))
        await parlour.say("Ann", "/settings zone Berlin")
        await parlour.set_room(parlour.chat.room, text_only=True)
        await finish_with(parlour, {"Ann": 20, "Ben": 10})
        id = await parlour.start(SHORT.get(game, game), ["Ann", "Ben"])
        await play_by_buttons(
            parlour, id, until=lambda sitting: sitting.table.logged > 20 and sitting.table.awaited()
        )
        sitting = await parlour.sitting(id)
        if sitting.table.ended:
            raise SystemExit(f"{game} was over within 20 moves, and a fixture has to be of a running game.")
        record = (await parlour.say("Ann", "/export")).source.message.file.data
        for key in await store.redis.keys():
            if await store.redis.ttl(key) > 0:
                await store.redis.delete(key)
        await backup(store.redis, stem.with_suffix(".gz"))
        notes = {
            "table": id,
            "time": parlour.clock.now,
            "scores": sitting.engine.scores(sitting.state),
            "buttons": parlour.board().buttons,
            "record": json.loads(record),
        }
    lines = (f" {json.dumps(name)}: {json.dumps(value, ensure_ascii=False)}" for name, value in notes.items())
    stem.with_suffix(".json").write_text("{\n" + ",\n".join(lines) + "\n}\n")


def main() -> None:
    for name, game in GAMES.items():
        stem = FOLDER / f"{name}-{FORMAT}-{game.engine.state_format}"
        if not stem.with_suffix(".json").exists():
            with tempfile.TemporaryDirectory() as scratch:
                asyncio.run(store_game(name, stem, Path(scratch)))
            print(f"stored {stem.name}")


if __name__ == "__main__":
    main()
