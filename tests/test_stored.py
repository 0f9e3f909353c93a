"""What a release has stored opens in every later one: Redis data, backups, records, and buttons in old messages."""

import json
from pathlib import Path

import pytest

from bot.chat import Message
from bot.chat.payload import read_payload
from bot.games.registry import GAMES
from bot.store.backup import restore
from bot.table.model import FORMAT
from engines.record import read_record
from engines.replay import Replay
from tests.support.by_buttons import play_by_buttons
from tests.support.stage import Post, Seen

pytestmark = pytest.mark.usefixtures("one_thread")

STORED = sorted((Path(__file__).parent / "stored").glob("*.json"))


def test_every_game_has_a_fixture_in_todays_format():
    wanted = {f"{name}-{FORMAT}-{game.engine.state_format}" for name, game in GAMES.items()}
    assert wanted <= {path.stem for path in STORED}, "run: uv run python -m scripts.store_fixtures"


@pytest.mark.parametrize("path", STORED, ids=lambda path: path.stem)
async def test_a_stored_game_opens_takes_its_old_buttons_and_is_finished(parlour, path):
    notes = json.loads(path.read_text())
    await restore(parlour.store.redis, path.with_suffix(".gz"), replace=False)
    parlour.clock.now = notes["time"]
    sitting = await parlour.sitting(notes["table"])
    assert list(sitting.engine.scores(sitting.state)) == notes["scores"]
    replay = Replay(read_record(json.dumps(notes["record"]).encode())).run()
    assert replay.engine.due(replay.state) == sitting.due()
    assert "Europe/Berlin" in (await parlour.say("Ann", "/settings")).text
    assert "Kniffel: played 1, won 1, best 20" in (await parlour.say("Ann", "/stats kniffel")).text

    old_board = Seen("old", "", notes["buttons"], source=Post(parlour.chat, Message()))
    name = sitting.table.seats[sitting.table.awaited()[0]].name
    for data in (data for _, data in old_board.buttons if read_payload(data).command == "act"):
        if yes := (await parlour.tap(name, old_board, data)).confirm:
            await parlour.tap(name, old_board, yes)
    assert (await parlour.sitting(notes["table"])).table.logged > sitting.table.logged
    await parlour.say("Ann", "/board")
    # The stored state has been drawn by now.
    await parlour.set_room(parlour.chat.room, text_only=True)
    assert (await play_by_buttons(parlour, notes["table"], curious_for=10))[0].table.status == "finished"
