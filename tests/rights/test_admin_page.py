"""The admin's page, by its buttons."""

import pytest

from bot.chat import Mention
from bot.services import communities
from tests.support.discord_server import CHANNEL
from tests.support.kniffel import finish_with
from tests.support.platforms import GROUP, ask_for_a_thread, eventually
from tests.support.stage import direct, everything_stored
from tests.support.tournaments import Night

pytestmark = pytest.mark.usefixtures("undrawn")

OTHER_CHANNEL, THREAD = CHANNEL + 1, CHANNEL + 2


@pytest.fixture
async def chat(parlour):
    parlour.admins.add("Ada")
    await parlour.set_room(parlour.chat.room, text_only=True)
    return parlour


@pytest.fixture
async def server(discord):
    discord.fake.admins.add("Ada")
    await discord.fake.dispatch("CHANNEL_CREATE", discord.fake.add_channel(OTHER_CHANNEL, name="news"))
    await discord.set_room(discord.room, text_only=True)
    return discord


async def go(stage, *labels, name="Ada"):
    await stage.say(name, "/admin")
    for label in labels:
        reply = await stage.press(name, label)
    return reply


async def statuses(stage, ids):
    return [(await stage.sitting(id)).table.status for id in ids]


async def test_games_only_here_holds_for_the_server_and_includes_the_channels_threads(server):
    server.fake.add_thread(THREAD)
    await go(server, "Games only here")
    assert "in #games only" in (await server.say("Ben", "/play kniffel", OTHER_CHANNEL)).text
    assert "is open" in (await server.say("Ben", "/play kniffel", THREAD)).text
    await server.say("Ada", "/settings games anywhere", OTHER_CHANNEL)
    assert "is open" in (await server.say("Ben", "/play kniffel", OTHER_CHANNEL)).text


async def test_games_only_here_holds_for_a_groups_other_topics(telegram):
    group, telegram.topic = telegram.fake.chat(GROUP), 7
    group.admins, group.forum = {"Ada"}, True
    await go(telegram, "Games only here")
    assert "Join" in str((await telegram.say("Ben", "/play kniffel")).source)
    for telegram.topic in (8, None):
        assert "in another topic only" in (await telegram.say("Ben", "/play kniffel")).text


async def test_a_moderator_of_one_channel_closes_its_tables_but_decides_nothing_for_the_server(server):
    server.fake.channel_moderators.add("Max")
    id = await server.start("kniffel")
    for labels in (["Managed"], ["Games only here"], ["Bar somebody…"], ["Reset", "whole server's"]):
        assert "admin of the whole server" in (await go(server, *labels, name="Max")).text
    await go(server, "Close tables…", "Kniffel: Ann, Ben", "Yes, close", name="Max")
    assert await statuses(server, [id]) == ["stopped"]


async def test_one_table_is_closed_after_asking_and_the_list_has_pages(chat):
    ids = [await chat.start("kniffel", [f"Player{number}"]) for number in range(8)]
    await go(chat, "Close tables…", "1/2 ▶", "Player7", "No")
    assert await statuses(chat, ids) == ["playing"] * 8
    await go(chat, "Close tables…", "1/2 ▶", "Player7", "Yes, close")
    assert await statuses(chat, ids) == ["playing"] * 7 + ["stopped"]
    assert "Ada has closed the Kniffel (8) table." in [seen.text for seen in chat.visible("Ben")]


async def test_close_all_reaches_the_channels_threads_and_no_other_channel(server):
    here = await server.start("kniffel", ["Ben"])
    await server.say("Ann", "/play kniffel")
    in_thread = server.table_id()
    await ask_for_a_thread(server)
    await eventually(lambda: server.platform.client.get_channel(CHANNEL).threads)
    server.channel = OTHER_CHANNEL
    elsewhere = await server.start("kniffel", ["Cem"])
    server.channel = CHANNEL
    await go(server, "Close tables…", "Close all", "Yes, close")
    assert await statuses(server, [here, in_thread, elsewhere]) == ["stopped", "stopped", "playing"]


async def test_a_double_tap_does_not_answer_the_question_that_it_brought(chat):
    id = await chat.start("kniffel")
    await go(chat, "Close tables…", "Kniffel: Ann, Ben")
    chat.clock.now -= 0.4
    await chat.press("Ada", "Yes, close")
    assert await statuses(chat, [id]) == ["playing"]


async def test_a_bar_frees_the_seats_holds_in_the_whole_server_and_can_be_lifted(server):
    id = await server.start("kniffel")
    await go(server, "Bar somebody…", "Ben", "Yes, bar")
    assert [seat.left for seat in (await server.sitting(id)).table.seats] == [False, True]
    for line, channel in (("/join", CHANNEL), ("/play cube", OTHER_CHANNEL)):
        assert "Only an admin can let you back" in (await server.say("Ben", line, channel)).text
    own = int(server.fake.dm_channel(server.fake.user("Ben"))["id"])
    assert "is open" in (await server.say("Ben", "/play kniffel", own)).text
    await go(server, "Let back…", "Ben")
    assert "Welcome back" in (await server.say("Ben", "/join")).text


async def test_a_bar_takes_a_guests_seat_and_their_invitation_is_of_no_more_use(chat):
    await chat.say("Ann", "/play kniffel")
    await chat.say("Ann", "/invite")
    id = chat.table_id()
    code = (await chat.services.tables.get(id)).audience.invitation
    await chat.say("Gus", f"/join {code}", direct("Gus"))
    await go(chat, "Bar somebody…", "Gus", "Yes, bar")
    assert "barred" in (await chat.say("Gus", f"/join {code}", direct("Gus"))).text
    assert [seat.name for seat in (await chat.sitting(id)).table.seats] == ["Ann"]


async def test_somebody_at_no_table_is_barred_by_picking_them_on_discord(server):
    assert "Ivo is barred" in (await server.say("Ada", "/bar Ivo")).text
    assert "barred" in (await server.say("Ivo", "/play kniffel")).text
    assert "yourself" in (await server.say("Ada", "/bar Ada")).text


async def test_on_telegram_a_reply_says_whom_to_bar_but_a_topics_first_message_does_not(telegram):
    telegram.fake.chat(GROUP).admins.add("Ada")
    ivos = telegram.fake.type("Ivo", GROUP, "hello")["message"]
    opening = ivos | {"forum_topic_created": {"name": "Games", "icon_color": 1}}
    assert "Nobody else sits" in (await telegram.say("Ada", "/bar", reply_to_message=opening)).text
    assert "Nobody else called “Ivo”" in (await telegram.say("Ada", "/bar Ivo")).text
    assert "Ivo is barred" in (await telegram.say("Ada", "/bar", reply_to_message=ivos)).text
    assert "barred" in (await telegram.say("Ivo", "/play kniffel")).text


async def test_forget_erases_a_barred_persons_name_and_the_bar_stays(chat):
    await chat.start("kniffel", ["Ann", "Zebulon"])
    await chat.say("Ada", "/bar zebulon")
    await chat.say("Zebulon", "/forget")
    await chat.press("Zebulon", "Yes, erase")
    assert "Zebulon" not in await everything_stored(chat.store.redis, longer_than=26 * 3600)
    assert "barred" in (await chat.say("Zebulon", "/play kniffel")).text
    await go(chat, "Let back…", "name is erased")
    assert "is open" in (await chat.say("Zebulon", "/play kniffel")).text


async def test_the_list_of_bars_has_an_end(chat, monkeypatch):
    monkeypatch.setattr(communities, "MOST_BARRED", 1)
    id = await chat.start("kniffel", ["Ann", "Ben", "Cem"])
    await chat.say("Ada", "/bar Ben")
    assert "Let one back first" in (await chat.say("Ada", "/bar Cem")).text
    assert [seat.left for seat in (await chat.sitting(id)).table.seats] == [False, True, False]


async def test_the_leaderboard_is_reset_only_after_asking(chat):
    await finish_with(chat, {"Ann": 20, "Ben": 10})
    await go(chat, "Reset leaderboard…", "No")
    assert "Ann" in (await chat.say("Ben", "/stats")).source.message.twin
    await go(chat, "Reset leaderboard…", "Yes, reset")
    assert "No game has been finished" in (await chat.say("Ben", "/stats")).text
    assert "Ada has reset the leaderboard." in [seen.text for seen in chat.visible("Ben")]


async def test_a_tournaments_tables_are_not_closed_but_a_bar_reaches_them(chat):
    night = await Night(chat).begin(game="kniffel")
    assert "tournament's tables end with it" in (await go(chat, "Close tables…")).text
    await chat.ask(chat.request("Ada", "bar", about=Mention("memory:Ben", "Ben")))
    assert [seat.name for seat in (await night.table_of("Ben")).seats if seat.left] == ["Ben"]
    assert [each.name for each in (await night.tournament()).entrants if each.status != "in"] == ["Ben"]
