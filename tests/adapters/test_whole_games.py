"""Every game by buttons alone, through the real platform libraries."""

import pytest

from bot.games.registry import GAMES
from bot.table.export import record_of
from engines.replay import Replay
from tests.support.by_buttons import NAMES, SHORT, play_by_buttons
from tests.support.platforms import SimcordStage
from tests.support.walk import VARIANTS

pytestmark = pytest.mark.usefixtures("one_thread")

# tests/table/test_together.py plays each game with two, over Discord's HTTP and gateway and on Telegram at once.
FEWEST = [(name, game.engine.seats[0]) for name, game in GAMES.items()]
# No eight at Kniffel, whose turns are the same for any number.
MOST = [(name, game.engine.seats[-1]) for name, game in GAMES.items() if name != "kniffel"]
WITH_OPTIONS = [(" ".join([name, *map("=".join, options.items())]), 2) for name, options in VARIANTS.values()]


async def finish(stage, name, players, *, pictures):
    """Drawing is most of a game's time, so each game is drawn throughout at one size only."""
    await stage.set_room(stage.room, text_only=not pictures)
    id = await stage.start(SHORT.get(name, name), NAMES[:players])
    # A panel takes a turn step by step, which at the largest tables would double the presses.
    in_panel = 0.9 if players <= 4 else 0.1
    sitting, _presses = await play_by_buttons(stage, id, seed=players, curious_for=25, in_panel=in_panel)
    assert sitting.table.status == "finished"
    replay = Replay(record_of(sitting, (await stage.store.tables.load_with_log(id))[1], stage.clock())).run()
    assert replay.state == sitting.state
    result = stage.board()
    assert all(
        f"{NAMES[seat]}: {score} point".replace("-", "−") in result.text
        for seat, score in enumerate(sitting.table.scores)
    )
    return result


@pytest.mark.parametrize(("name", "players"), [*FEWEST, *MOST, *WITH_OPTIONS])
async def test_in_a_telegram_group_without_private_chats(telegram, name, players):
    fewest = players == GAMES[name.split()[0]].engine.seats[0]
    result = await finish(telegram, name, players, pictures=fewest)
    assert bool(result.picture) == fewest
    assert telegram.fake.floods == 0
    assert list(telegram.fake.chats) == [telegram.chat]


@pytest.mark.parametrize(("name", "players"), [("geht-noch-was", 1), ("geht-noch-was", 4), ("rungholt", 2)])
async def test_in_a_telegram_group_with_private_chats(telegram, name, players):
    for player in NAMES[:players]:
        await telegram.say(player, "/settings text on", telegram.private_id(player))
    await finish(telegram, name, players, pictures=False)
    assert telegram.fake.floods == 0


# One full table, for the panels of a crowd. The contract suite checks Discord's limits at every size.
@pytest.mark.parametrize(("name", "players"), [*FEWEST, ("geht-noch-was", 4), *WITH_OPTIONS])
async def test_on_discord_through_simcord(services, monkeypatch, name, players):
    # For each task, simcord would search all timers for a sleep of over 30 s, of which the bot has none.
    monkeypatch.setattr("simcord._dpy_internals.is_sleep_waiter", lambda *_: False)
    async with SimcordStage.running(services) as stage:
        await finish(stage, name, players, pictures=False)


async def test_on_discord_over_http_and_the_gateway(discord):
    result = await finish(discord, "kniffel", 1, pictures=True)
    assert result.picture.startswith(b"\x89PNG")


async def test_alone_in_a_private_telegram_chat(telegram):
    telegram.chat = telegram.private_id("Ann")
    await finish(telegram, "kniffel", 1, pictures=False)
    assert telegram.fake.floods == 0
