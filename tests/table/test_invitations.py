"""A friend sits down from their own private chat."""

import asyncio
import re
from urllib.parse import parse_qs, urlsplit

import pytest

from bot.chat import Chat
from bot.host.clock import DAY
from bot.host.limits import Limits
from bot.services import Services, communities
from tests.support.kniffel import last_round, take_turn
from tests.support.platforms import DiscordStage, TelegramStage, ask_for_a_thread
from tests.support.stage import GROUP, Parlour, direct, everything_stored
from tests.support.touch import link_of, serving

pytestmark = pytest.mark.usefixtures("one_thread", "undrawn")

ELSEWHERE = Chat("memory", "elsewhere")


def code_in(text):
    return re.search(r"/join (\w{4}-\w{4}-\w{4})", text)[1]


def texts(parlour, chat):
    return "\n".join(seen.text for seen in parlour.visible("Nobody", chat))


async def seated(stage, id):
    return [seat.name for seat in (await stage.sitting(id)).table.seats]


async def invited(parlour, terms="kniffel", chat=GROUP):
    """The id of Ann's new lobby, and its code."""
    id = (await parlour.say("Ann", f"/play {terms}", chat)).source.opened
    return id, code_in((await parlour.say("Ann", "/invite", chat)).text)


async def played_out(parlour, chat):
    """A game of Ann in that chat and of her guest Ben."""
    id, code = await invited(parlour, "kniffel invited", chat)
    await parlour.say("Ben", f"/join {code}", direct("Ben"))
    await parlour.say("Ann", "/begin", chat)
    await parlour.arrange(last_round(20, 10), id)
    await take_turn(parlour, "Ann", "muell", chat=chat)
    await take_turn(parlour, "Ben", "muell", chat=direct("Ben"))
    return id


async def test_two_people_play_with_no_group_by_buttons(parlour):
    await parlour.say("Ann", "/play", direct("Ann"))
    await parlour.press("Ann", "Kniffel")
    code = code_in((await parlour.press("Ann", "With a friend")).text)
    assert "Join" not in dict(parlour.board("Ann").buttons)
    await parlour.say("Ben", f"/join {code.lower().replace('-', ' ')}", direct("Ben"))
    told = parlour.visible("Ann")[-1]
    assert "Ben has followed the invitation" in told.text and told.source.message.loud
    await parlour.press("Ben", "Begin")
    thrown = (await parlour.press("Ann", "Roll")).text
    assert thrown in parlour.board("Ben").text and not texts(parlour, GROUP)


async def test_a_code_opens_that_one_table_and_nothing_else(parlour):
    other = await parlour.start("cube", ["Cem", "Dana"])
    id, code = await invited(parlour, "kniffel join=invited")
    assert "private chat" in (await parlour.say("Ben", f"/join {code}", ELSEWHERE)).text
    assert await seated(parlour, id) == ["Ann", "Ben"]
    assert "Kniffel" in texts(parlour, direct("Ben")) and "CUBE" not in texts(parlour, direct("Ben"))
    assert not texts(parlour, ELSEWHERE)
    assert "does not stand" in (await parlour.say("Ben", "/export", direct("Ben"), table=other)).text
    assert "Only the host, Ann" in (await parlour.say("Ben", "/invite", direct("Ben"))).text
    assert (await parlour.say("Ben", "/kick Ann", direct("Ben"))).source.tone == "refused"
    assert "1 more has" in (await parlour.say("Ben", "/stop", direct("Ben"))).text
    assert (await parlour.say("Ben", "/play cube", direct("Ben"))).source.tone == "done"
    assert "CUBE" not in parlour.visible("Ann", GROUP)[-1].text
    await parlour.say("Cem", f"/join {code}")
    assert await seated(parlour, id) == ["Ann", "Ben", "Cem"] and not texts(parlour, direct("Cem"))


async def test_a_code_ends_when_it_is_withdrawn_and_with_its_lobby(parlour):
    async def follow(code):
        return (await parlour.say("Ben", f"/join {code}", direct("Ben"))).text

    id, first = await invited(parlour)
    assert code_in((await parlour.say("Ann", "/invite", direct("Ann"))).text) == first
    assert "no seat" in (await parlour.say("Ivo", "/invite off")).text
    await parlour.press("Ann", "Withdraw")
    second = code_in((await parlour.press("Ann", "Invite")).text)
    assert second != first and "has ended" in await follow(first)
    for wrong in (second[:-1], second[::-1], id):
        assert "no invitation of mine" in await follow(wrong)
    await parlour.say("Ann", "/begin")
    assert "has ended" in await follow(second)
    _id, third = await invited(parlour)
    await parlour.wait(8 * DAY)
    assert "has ended" in await follow(third) and not texts(parlour, direct("Ben"))


async def test_other_words_after_join_are_no_code(parlour):
    id, _code = await invited(parlour, "geht-noch-was")
    for name, words in (("Ben", "geht-noch-was"), ("Cem", "me please")):
        await parlour.say(name, f"/join {words}")
    assert await seated(parlour, id) == ["Ann", "Ben", "Cem"]


async def test_the_last_seat_goes_to_one_of_two_guests(parlour):
    id, code = await invited(parlour, "kniffel seats=2")
    stages = {"Ben": parlour, "Cem": parlour.restarted()}
    answers = await asyncio.gather(
        *(on.say(name, f"/join {code}", direct(name)) for name, on in stages.items())
    )
    assert sorted("full with 2" in answer.text for answer in answers) == [False, True]
    assert len((await parlour.services.tables.get(id)).audience.chats) == 2


async def test_only_an_allowed_chat_leads_to_a_seat(services):
    parlour = Parlour(Services(services.store, services.clock, Limits(chats=frozenset({"group", "@Cem"}))))
    id, code = await invited(parlour)
    for name, chat in (("Ben", direct("Ben")), ("Ben", ELSEWHERE)):
        assert "ALLOWED_CHATS" in (await parlour.say(name, f"/join {code}", chat)).text
    await parlour.say("Cem", f"/join {code}", direct("Cem"))
    assert await seated(parlour, id) == ["Ann", "Cem"]


async def test_a_guest_who_is_kicked_is_told_and_sees_no_more(parlour):
    _id, code = await invited(parlour)
    await parlour.say("Ben", f"/join {code}", direct("Ben"))
    await parlour.say("Ann", "/kick Ben")
    assert "You were removed" in (await parlour.say("Ben", f"/join {code}", direct("Ben"))).text
    assert texts(parlour, direct("Ben")) == "In Kniffel, Ann has removed Ben from the table."


async def test_a_guest_can_leave_come_back_and_be_forgotten(parlour):
    id, code = await invited(parlour)
    home = direct("Benedikt")
    await parlour.say("Benedikt", f"/join {code}", home)
    await parlour.say("Ann", "/begin")
    assert (await parlour.say("Benedikt", "/leave", home)).source.tone == "note"
    assert not texts(parlour, home)
    assert (await parlour.say("Benedikt", "/join", home)).text == "Welcome back."
    assert "Ann, it is your move" in texts(parlour, home)
    await parlour.say("Benedikt", "/forget", home)
    await parlour.press("Benedikt", "Yes, erase")
    assert await seated(parlour, id) == ["Ann", "#2"]
    assert "Benedikt" not in await everything_stored(parlour.store.redis, longer_than=2 * DAY)


async def test_a_lobby_leaves_the_private_chat_of_a_host_who_goes(parlour):
    _id, code = await invited(parlour, chat=direct("Ann"))
    await parlour.say("Ben", f"/join {code}", direct("Ben"))
    await parlour.say("Ann", "/leave", direct("Ann"))
    assert "1. Ben (host)" in texts(parlour, direct("Ben")) and "(host)" not in texts(parlour, direct("Ann"))
    assert (await parlour.say("Ann", "/play cube", direct("Ann"))).source.tone == "done"


async def test_friends_in_private_chats_have_a_rematch_with_no_new_code(parlour):
    await played_out(parlour, direct("Ann"))
    new = (await parlour.press("Ben", "Rematch")).source.opened
    await parlour.press("Ann", "Play again")
    assert await seated(parlour, new) == ["Ben", "Ann"]


async def test_two_who_press_rematch_at_once_meet_at_one_table(parlour):
    await played_out(parlour, direct("Ann"))
    other = parlour.restarted()
    answers = await asyncio.gather(parlour.press("Ann", "Rematch"), other.press("Ben", "Rematch"))
    (new,) = {answer.source.opened for answer in answers}
    await parlour.settle()
    assert await seated(parlour, new) == ["Ben", "Ann"]
    assert parlour.table_id("Ann") == parlour.table_id("Ben") == new


async def test_a_guest_can_only_ask_a_group_for_a_rematch(parlour):
    old = await played_out(parlour, GROUP)
    for _ in range(2):
        assert "asked the others" in (await parlour.press("Ben", "Rematch")).text
    assert (
        texts(parlour, GROUP).count("Ben would like to play Kniffel again") == 1 and parlour.table_id() == old
    )
    new = (await parlour.press("Ann", "Play again")).source.opened
    assert "invited players only" in (await parlour.press("Ivo", "Join")).text
    await parlour.press("Ben", "Play again")
    assert await seated(parlour, new) == ["Ben", "Ann"]


async def test_the_touch_tables_lobby_invites_and_kicks(parlour):
    parlour.platform.table_address = "https://games.example/table/"
    parlour.platform.start_link = lambda start: f"https://t.me/bot?start={start}"
    await parlour.say("Ann", "/play kniffel")
    async with serving(parlour.dispatcher, "https://games.example") as port:
        ann = await port.open(secret=await link_of(parlour, "Ann"))
        link = (await ann.press("Invite"))["page"]["keys"][0][1]["url"]
        await parlour.say("Ben", f"/join {link}", direct("Ben"))
        ben = await port.open(secret=await link_of(parlour, "Ben", chat=direct("Ben")))
        await ann.shows("2. Ben")
        await ann.press("Seats")
        await ben.until(lambda frame: "✕ Ben" in str(frame.get("keys")))
        await ann.send(ben.action("✕ Ben"))
        assert "no longer have a seat" in await ben.refusal()


async def test_a_discord_user_and_a_telegram_user_play_with_no_group(services):
    async with TelegramStage.running(services) as telegram, DiscordStage.running(services) as discord:
        telegram.chat = telegram.private_id("Ann")
        await telegram.say("Ann", "/play kniffel")
        id = telegram.table_id()
        await telegram.press("Ann", "Invite")
        code = code_in(telegram.find("Ann", "Withdraw").text)
        assert "private chat" in (await discord.say("Ben", f"/join {code}")).text
        await discord.press("Ben", "Begin")
        await take_turn(telegram, "Ann")
        await discord.press("Ben", "Roll")
        await telegram.wait(5)
        assert "Ben threw" in telegram.board().text and await seated(telegram, id) == ["Ann", "Ben"]
        assert not [each for each in discord.messages() if not each["_only"]]


async def test_on_telegram_the_code_stays_out_of_the_group_and_its_link_seats_a_friend(telegram):
    await telegram.say("Ann", "/play kniffel")
    id = telegram.table_id()
    await telegram.press("Ann", "Invite")
    page = telegram.find("Ann", "Share on Telegram")
    assert code_in(page.text) not in str(telegram.messages())
    share = urlsplit(page.payload("Share on Telegram"))
    (link,) = parse_qs(share.query)["url"]
    assert (share.netloc, share.path, link) == ("t.me", "/share/url", page.payload("The link itself"))
    await telegram.say("Ben", f"/start {link.partition('?start=')[2]}", telegram.private_id("Ben"))
    assert "2. Ben" in str(telegram.messages(telegram.private_id("Ben")))

    # From another group, somebody who has never written to the bot is led to their private chat first.
    (reply,) = (await telegram.say("Cem", f"/join {code_in(page.text)}", -1009999)).source
    assert reply["reply_markup"]["inline_keyboard"][0][0]["url"] == link
    assert await seated(telegram, id) == ["Ann", "Ben"]


async def test_a_code_keeps_to_the_rights_of_its_tables_chat(parlour):
    parlour.platform.member_count = 300
    id, code = await invited(parlour)
    await communities.bar(parlour.store, GROUP.room, "memory:Ivo", "Ivo")
    assert "barred" in (await parlour.say("Ivo", f"/join {code}", direct("Ivo"))).text
    await parlour.say("Ben", f"/join {code}", direct("Ben"))
    for line in ("/invite", "/invite off", "/begin", "/bot"):
        assert "Only the host, Ann" in (await parlour.say("Ben", line, direct("Ben"))).text
    assert await seated(parlour, id) == ["Ann", "Ben"] and not texts(parlour, direct("Ivo"))


async def test_threads_have_names_that_differ_and_a_guest_stays_where_they_are(discord):
    await discord.say("Ann", "/play kniffel")
    await ask_for_a_thread(discord)
    await discord.say("Ann", "/play kniffel")
    id, code = discord.table_id(), code_in((await discord.say("Ann", "/invite")).text)
    await discord.fake.dispatch("CHANNEL_CREATE", discord.fake.add_channel(6000))
    await discord.say("Ben", f"/join {code}", 6000)
    await ask_for_a_thread(discord)
    names = [channel["name"] for channel in discord.fake.channels.values() if channel["type"] == 11]
    assert names == ["Kniffel #1", "Kniffel #2"]
    await discord.press("Ben", "Begin")
    assert "Ann, it is your move" in discord.board("Ben").text and discord.table_id("Ben") == id
