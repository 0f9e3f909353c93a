"""Every game is played to its end by touch alone at 360×640, against somebody in the chat."""

from itertools import cycle

import pytest

from bot.adapters.local.adapter import CHAT
from bot.games.registry import GAMES
from engines.registry import ENGINES
from scripts.browser.local_bot import local_bot
from scripts.browser.touch import open_table
from scripts.browser.touch_tour import TouchTour
from tests.example.pig import PigGame
from tests.support.stage import Stage

pytestmark = pytest.mark.asyncio(loop_scope="session")

SHORT = {"kniffel": {"sheet": "classic"}, "cube": {"target": "1"}, "pig": {"target": "20"}}


@pytest.mark.parametrize(("name", "language"), list(zip([*GAMES, "pig"], cycle(("de", "en")))))
async def test_a_game_is_played_by_touch(browser, store, monkeypatch, name, language):
    monkeypatch.setitem(GAMES, "pig", pig := PigGame())
    monkeypatch.setitem(ENGINES, "pig", pig.engine)
    async with local_bot(store, language) as bot:
        # Nobody looks at the chat's pictures.
        await Stage(bot.services).set_room(CHAT.room, text_only=True)
        await bot.open_lobby(name, ("Annemone", "Benedikt"), options=SHORT.get(name))
        async with open_table(browser, bot, "Annemone") as screen:
            await (tour := TouchTour(screen, seed=1, haste=0.9)).play_out()
            assert (await bot.snapshot()).table.status == "finished"
            assert tour.presses > 2 and tour.typed > 2
            assert not tour.misfits
            assert (await screen.look()).offering("rematch")
