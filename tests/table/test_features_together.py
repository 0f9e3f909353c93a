"""Bars, links, rematches, lessons and the daily game, where they meet."""

import pytest

from bot.chat import Chat
from bot.store.models import Link
from tests.support.daily import finish_with, own_table
from tests.support.kniffel import last_round, take_turn
from tests.support.stage import GROUP, direct
from tests.table.test_invitations import played_out, seated

OTHER = Chat("memory", "other")


async def link(parlour, one, other):
    await parlour.set_room(one.room, link=Link("L", one, other))
    await parlour.set_room(other.room, link=Link("L", other, one))


async def bar_ben(parlour, chat):
    parlour.admins.add("Ivo")
    id = (await parlour.say("Ben", "/play cube", chat)).source.opened
    await parlour.say("Ivo", "/bar Ben", chat)
    assert (await parlour.sitting(id)).table.ended


async def test_an_old_table_opens_no_way_into_a_linked_chat_that_has_barred_somebody(parlour):
    await bar_ben(parlour, OTHER)
    old = await parlour.start("kniffel")
    await parlour.arrange(last_round(20, 10))
    for name in ("Ann", "Ben"):
        await take_turn(parlour, name, "muell")
    await link(parlour, GROUP, OTHER)
    assert "barred" in (await parlour.press("Ben", "Rematch")).text
    # Typed as a reply to the result.
    for command in ("/play kniffel", "/daily"):
        assert "barred" in (await parlour.say("Ben", command, table=old)).text


async def test_a_rematch_seats_nobody_who_is_barred_where_it_stands(parlour):
    await bar_ben(parlour, OTHER)
    await played_out(parlour, direct("Ann"))
    await link(parlour, direct("Ann"), OTHER)
    new = (await parlour.press("Ann", "Rematch")).source.opened
    assert "barred" in (await parlour.press("Ben", "Play again")).text
    assert await seated(parlour, new) == ["Ann"]


async def test_a_try_that_is_finished_after_a_bar_stays_out_of_that_chat(parlour):
    for chat in (OTHER, GROUP):
        await parlour.say("Ben", "/dailyset game kniffel", chat)
        await parlour.say("Ben", "/daily", chat)
    await bar_ben(parlour, GROUP)
    await finish_with(parlour, "memory:Ben", 20)
    (attempt, _other) = await parlour.services.daily.tries("memory:Ben")
    for chat, names in ((GROUP, []), (OTHER, ["Ben"])):
        standings = await parlour.store.daily_scores.standings(chat.room, attempt.date, 9)
        assert [row.name for row in standings.scores.top] == names


@pytest.mark.parametrize("begun", [False, True])
async def test_a_typed_move_goes_to_the_daily_game_that_was_taken_up_after_a_lesson(parlour, begun):
    if begun:
        await parlour.say("Ann", "/daily kniffel")
    await parlour.say("Ann", "/learn kniffel")
    await parlour.say("Ann", "/daily kniffel")
    await parlour.say("Ann", "/roll")
    assert await parlour.log(await own_table(parlour, "memory:Ann")) == ["roll"]


async def test_no_morning_post_comes_where_games_may_no_longer_be_opened(parlour):
    parlour.admins.add("Ivo")
    topic = Chat("memory", "group", topic="7")
    await parlour.say("Ivo", "/dailyset morning on")
    await parlour.say("Ivo", "/settings games here", topic)
    assert "another topic" in (await parlour.say("Ann", "/daily")).text
    await parlour.wait(24 * 3600)
    assert not [seen for seen in parlour.visible("Nobody") if "Daily game:" in seen.text]


async def test_a_typed_stop_beside_a_daily_game_asks_which_table_is_meant(parlour):
    shared = await parlour.start("kniffel")
    await parlour.say("Ann", "/daily kniffel")
    assert "Which table" in (await parlour.say("Ann", "/stop")).text
    await parlour.press("Ann", "📅 Kniffel")
    assert (await parlour.sitting(await own_table(parlour, "memory:Ann"))).table.ended
    assert not (await parlour.sitting(shared)).table.ended
