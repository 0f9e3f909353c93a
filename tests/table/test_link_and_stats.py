import re

import pytest

from bot.chat import Chat, Press
from bot.delivery.platform import ChatGone, Wait
from bot.services.ratings import count_result
from tests.support.kniffel import finish_with, last_round, take_turn
from tests.support.stage import direct

FAR, THIRD = Chat("memory", "far"), Chat("memory", "third")


async def code(parlour, chat=None):
    return re.search(r"/link (\S+)", (await parlour.say("Ann", "/link", chat)).text)[1]


async def link(parlour):
    await parlour.say("Ben", f"/link {(await code(parlour)).lower()}", FAR, sender={"locale": "de"})
    await parlour.press("Ann", "Link the chats")


async def shared_table(parlour):
    await link(parlour)
    await parlour.say("Ann", "/play kniffel")
    await parlour.say("Ben", "/join", FAR)
    await parlour.say("Ann", "/begin")
    return parlour.table_id()


def far_board(parlour):
    return next(seen for seen in reversed(parlour.visible("Ben", FAR)) if seen.text.startswith("Kniffel"))


async def test_both_chats_see_one_table_in_their_own_language_and_notices_find_their_player(parlour):
    await shared_table(parlour)
    await take_turn(parlour, "Ann")
    assert "Ben, it is your move" in parlour.board().text and "Ben, du bist dran" in far_board(parlour).text
    await parlour.restarted().wait(61)
    assert [
        (chat, message.mentions[0].name) for _, _, chat, message in parlour.platform.sent if message.mentions
    ] == [(FAR, "Ben")]


async def test_nothing_is_shared_until_the_first_side_confirms(parlour):
    await parlour.say("Ann", "/play kniffel")
    await parlour.say("Ben", f"/link {await code(parlour)}", FAR)
    question = parlour.find("Ann", "Link the chats")
    forged = parlour.request("Ben", "linkyes", question.buttons[0][1].rpartition(":")[2], FAR, press=Press())
    assert "no longer open" in (await parlour.ask(forged)).text
    assert "No game is running" in (await parlour.say("Ben", "/join", FAR)).text
    await parlour.press("Ann", "Link the chats")
    assert (await parlour.say("Ben", "/join", FAR)).source.tone == "done"


async def test_wrong_used_and_expired_codes_and_a_second_link_are_refused(parlour):
    used, expired, late = await code(parlour), await code(parlour), await code(parlour, THIRD)
    assert "no code of mine" in (await parlour.say("Ben", "/link ABCDE-FGHJK", FAR)).text
    assert "from this chat" in (await parlour.say("Ann", f"/link {used}")).text
    await parlour.say("Ben", f"/link {used}", FAR)
    await parlour.press("Ann", "No")
    assert "has been used" in (await parlour.say("Ben", f"/link {used}", FAR)).text
    await parlour.wait(601)
    assert "has expired" in (await parlour.say("Ben", f"/link {expired}", FAR)).text
    spare = await code(parlour)
    await link(parlour)
    assert "linked already" in (await parlour.say("Ann", f"/link {late}")).text
    assert "linked already" in (await parlour.say("Cem", f"/link {spare}", THIRD)).text
    assert "not linked" in (await parlour.say("Cem", "/link off", THIRD)).text


@pytest.mark.parametrize("trouble", [Wait(3600), ChatGone("kicked")])
async def test_one_chats_trouble_does_not_hold_up_the_other(parlour, trouble):
    await shared_table(parlour)
    parlour.platform.faults["far"] = [trouble]
    await take_turn(parlour, "Ann")
    assert "Ben, it is your move" in parlour.board().text and "Ann, du bist dran" in far_board(parlour).text


async def test_either_side_unlinks_and_a_mixed_game_is_played_out(parlour):
    mixed = await shared_table(parlour)
    await parlour.say("Cem", "/play kniffel")
    await parlour.say("Dana", "/join", FAR)
    lobby = parlour.table_id()
    await parlour.say("Ben", "/link aus", FAR)
    assert (await parlour.services.tables.get(mixed)).audience.chats == [parlour.chat, FAR]
    stored = await parlour.services.tables.get(lobby)
    assert (stored.audience.chats, [seat.name for seat in stored.table.seats]) == ([parlour.chat], ["Cem"])
    assert sum(seen.text.startswith("Kniffel") for seen in parlour.visible("Ben", FAR)) == 1


async def test_linked_chats_have_one_leaderboard_and_others_see_none_of_it(parlour):
    await finish_with(parlour, {"Cem": 30, "Ann": 5})
    id = await shared_table(parlour)
    await parlour.arrange(last_round(10, 20), id)
    await take_turn(parlour, "Ann", "muell")
    await take_turn(parlour, "Ben", "muell", chat=FAR)
    here, far = [(await parlour.say("Ann", "/stats", chat)).source.message for chat in (parlour.chat, FAR)]
    assert [line.split(":")[0] for line in here.twin.splitlines()] == ["1. Ben", "2. Ann"]
    assert [line.split(":")[0] for line in far.twin.splitlines()] == ["1. Ben", "2. Ann"]
    assert "No game has been finished" in (await parlour.say("Ann", "/stats", THIRD)).text
    assert "Nobody has played CUBE" in (await parlour.say("Ann", "/stats cube")).text
    assert await parlour.store.redis.keys("*:link:*")
    await parlour.say("Ann", "/link off")
    assert await parlour.store.redis.keys("*:link:*") == []
    assert "Cem" not in (await parlour.say("Ben", "/stats", FAR)).source.message.twin
    assert "played 2, won 0, best 10, mean 7.5" in (await parlour.say("Ann", "/stats", direct("Ann"))).text


async def test_stats_add_up_and_a_result_counts_once(parlour):
    await finish_with(parlour, {"Ann": 20, "Ben": 10})
    await finish_with(parlour, {"Ann": 15, "Ben": 15})
    id = await finish_with(parlour, {"Ben": 8, "Ann": 25})
    await count_result(parlour.store, await parlour.services.tables.get(id))
    page = (await parlour.say("Ann", "/stats")).source.message
    assert "Kniffel: played 3, won 3, best 25, mean 20.0" in page.text
    assert "Against Ben: 2 ahead, 1 level, 0 behind" in page.text
    assert "2. Ben: played 3, won 1, best 15, mean 11" in page.twin and page.picture.data.startswith(
        b"\x89PNG"
    )


async def test_each_chats_time_zone_holds_for_its_own_players(parlour):
    await parlour.say("Ben", "/settings chat zone Los Angeles", FAR)
    await shared_table(parlour)
    await parlour.say("Ann", "/settings chat zone Berlin")
    assert [seat.chat_zone for seat in (await parlour.sitting()).table.seats] == [
        "Europe/Berlin",
        "America/Los_Angeles",
    ]
