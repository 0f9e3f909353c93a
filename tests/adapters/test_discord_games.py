"""Every game to its end over HTTP and the gateway, within Discord's rate limits."""

import pytest

from bot.games.registry import GAMES
from tests.support.by_buttons import NAMES, SHORT, play_by_buttons


@pytest.mark.parametrize("name", GAMES)
async def test_a_whole_game_earns_no_429(discord, one_thread, name):
    # Drawing is most of a game's time, and other tests draw.
    await discord.set_room(discord.room, text_only=True)
    id = await discord.start(SHORT.get(name, name), NAMES[:2])
    sitting, _presses = await play_by_buttons(discord, id, seed=1, curious_for=10, in_panel=0.5)
    assert sitting.table.status == "finished" and NAMES[0] in discord.board().text
    assert discord.fake.limits.floods == 0
