"""A game over days is quiet. The clock starts on Monday, 1 March 2027, at 13:00 in Berlin."""

import pytest

from bot.chat import Chat
from bot.delivery.platform import ChatGone
from bot.host.clock import DAY, HOUR
from bot.screens.caption import MOST
from tests.games.geht_noch_was.positions import ladder, position
from tests.support.by_buttons import NAMES
from tests.support.fake_telegram import opened_link, text_of
from tests.support.kniffel import last_round, take_turn
from tests.support.stage import START, direct

pytestmark = pytest.mark.usefixtures("one_thread", "undrawn")


def rung(parlour, since=0):
    """The hour from the start, and who: a loud message rings its whole chat, and a silent one those it mentions."""
    return [
        (round((at - START) / HOUR), who)
        for at, verb, chat, message in parlour.platform.sent[since:]
        if verb == "send"
        for who in ([chat.id] if message.loud else [mention.name for mention in message.mentions])
    ]


def in_chat(parlour, chat):
    return [seen for seen in parlour.visible("", chat) if seen.picture]


@pytest.mark.parametrize("players", [6, 8])
async def test_a_notice_is_the_board_with_a_line_for_each_player(parlour, players):
    await parlour.start("kniffel pace=slow", NAMES[:players])
    entries = []
    for name in NAMES[:players]:
        await parlour.wait(HOUR)
        entries.append((await take_turn(parlour, name, "muell")).text)
    await parlour.settle()
    (notice,) = in_chat(parlour, parlour.chat)
    told = [entry for entry in entries if entry in notice.text]
    left_out = players - 1 - len(told)
    assert told == entries[-len(told) :] and len(told) >= 4 and len(notice.text) <= MOST
    assert left_out == 0 or f"{left_out} more player" in notice.text
    assert [who for _, who in rung(parlour)] == [*NAMES[:players], "Ann"]
    assert notice.payload("Roll")


async def test_the_first_notice_offers_the_private_chat_and_later_ones_ring_there(telegram):
    await telegram.say("Ann", "/settings chat zone Berlin")
    await telegram.start("kniffel pace=slow")
    await telegram.wait(61)
    _reply, notice = telegram.messages()
    assert notice["_silent"] and [
        entity["user"]["first_name"] for entity in notice["caption_entities"] if "user" in entity
    ] == ["Ann"]
    await telegram.press("Ann", "🔔 In private")
    own = telegram.private_id("Ann")
    for box in ("ones", "twos"):
        await take_turn(telegram, "Ann", box)
        await telegram.wait(HOUR)
        assert ("🔔 In private" in dict(telegram.board().buttons)) == (box == "ones")
        entry = f"as {box.title()}"
        await take_turn(telegram, "Ben", box)
        await telegram.wait(5)
        (notice,) = telegram.messages(own)
        assert not notice["_silent"] and entry in text_of(notice) and len(telegram.messages()) == 2
    (panel,) = [seen for seen in telegram.visible("Ann") if seen.source["chat"]["id"] == own]
    assert (await telegram.tap("Ann", panel, panel.payload("Roll"))).text.startswith("Ann threw")


async def test_whoever_has_chosen_the_group_is_called_there(parlour):
    for name, line in (("Ann", "/help"), ("Ben", "/settings notices group")):
        await parlour.say(name, line, direct(name))
    await parlour.start("kniffel")
    await parlour.wait(HOUR)
    await take_turn(parlour, "Ann")
    await parlour.settle()
    assert rung(parlour) == [(0, "@Ann"), (1, "Ben")]


async def test_everyone_hears_the_result_and_nobody_at_night(parlour):
    for name in ("Ann", "Ben"):
        await parlour.say(name, "/help", direct(name))
    for name, zone in zip(NAMES, ("Berlin", "New York", "Berlin", "New York", "Berlin"), strict=False):
        await parlour.say(name, f"/settings zone {zone}")
    await parlour.start("kniffel pace=slow", NAMES[:5])
    await parlour.arrange(last_round(30, 20, 15, 10, 5))
    for name in NAMES[:4]:
        await take_turn(parlour, name, "muell")
    # Two days later it is 23:00 in Berlin, and 17:00 in New York.
    await parlour.wait(2 * DAY + 10 * HOUR)
    since = len(parlour.platform.sent)
    await take_turn(parlour, "Eli", "muell")
    await parlour.wait(DAY)
    assert sorted(rung(parlour, since)) == [(58, "@Ben"), (58, "Dana"), (67, "@Ann"), (67, "Cem")]
    for chat in (parlour.chat, direct("Ann"), direct("Ben")):
        assert ["Ann wins" in seen.text for seen in in_chat(parlour, chat)] == [True]


async def test_the_next_game_that_waits_is_one_press_away(parlour):
    await parlour.say("Ann", "/help", direct("Ann"))
    first = await parlour.start("kniffel pace=slow")
    assert "No other game" in (await parlour.press("Ann", "Next game")).text
    home, parlour.chat = parlour.chat, Chat("memory", "office")
    await parlour.start("cube pace=slow")
    await parlour.wait(HOUR)
    await take_turn(parlour, "Ann", chat=home)
    done = next(seen for seen in in_chat(parlour, direct("Ann")) if seen.text.startswith("Kniffel"))
    assert first in done.payload("Next game")
    await parlour.tap("Ann", done, done.payload("Next game"))
    assert [seen.text.split()[0] for seen in in_chat(parlour, direct("Ann"))] == ["Kniffel", "CUBE"]


async def test_choosing_days_asks_for_the_time_and_says_whose_nights_are_not_protected(parlour):
    await parlour.say("Ann", "/play kniffel")
    await parlour.press("Ann", "Options")
    question = (await parlour.press("Ann", "Play over days")).source.message
    assert question.title == "What time is it for you?"
    assert (await parlour.press("Ben", "Join")).source.message.title == question.title
    assert "Nights are not protected for Ann and Ben" in parlour.board().text
    assert "America/New York" in (await parlour.press("Ann", "07:00")).text
    await parlour.say("Ann", "/begin")
    assert "Nights are not protected for Ben:" in parlour.board().text
    assert "Asia/Kolkata" in (await parlour.press("Ben", "17:30")).text
    assert "Nights" not in parlour.board().text
    assert (await parlour.say("Ann", "/play cube pace=slow")).source.tone == "done"


async def test_on_telegram_the_time_is_asked_in_private(telegram):
    await telegram.say("Ann", "/play kniffel deadline=1d")
    assert len(telegram.messages()) == 1
    assert "mytime" in opened_link((await telegram.press("Ann", "My time")).source)
    await telegram.press("Ann", "13:00")
    assert "Europe/Berlin" in text_of(telegram.messages(telegram.private_id("Ann"))[-1])
    assert "Nights" not in telegram.board().text


async def test_the_board_says_until_when_quiet_hours_pause_a_deadline(parlour):
    await parlour.say("Ann", "/settings chat zone Berlin")
    await parlour.start("kniffel deadline=10h")
    # Nine hours until 22:00, and the tenth from 8:00.
    assert "Ann has until Tue 09:00 (Europe/Berlin)" in parlour.board().text


async def test_calling_the_stand_in_twice_in_a_row_frees_the_seat(parlour):
    await parlour.start("kniffel")
    for box in ("ones", "twos"):
        assert "begun already" in (await parlour.say("Ivo", "/join")).text
        await parlour.wait(181)
        await parlour.press("Ben", "Stand-in")
        await parlour.wait(20)
        await take_turn(parlour, "Ben", box)
    await parlour.wait(20)
    assert (await parlour.sitting()).due() == (1,)
    assert "asked the host" in (await parlour.say("Ivo", "/join")).text


async def test_a_game_whose_channel_is_deleted_can_be_played_on_in_private(parlour):
    id = await parlour.start("kniffel")
    parlour.platform.faults["group"] = [ChatGone("deleted")] * 2
    await parlour.wait(HOUR)
    parlour.chat = Chat("memory", "office")
    assert "that chat is gone" in (await parlour.say("Ann", "/mygames")).text
    await parlour.press("Ann", "Kniffel")
    await parlour.press("Ann", "Roll")
    assert await parlour.log(id) == ["roll"]


async def test_a_notice_waits_while_a_typed_moves_question_is_read(parlour):
    await parlour.start("geht-noch-was pace=slow")
    await parlour.arrange(
        position(ladder("G1/G3", "settle", marks="G1"), ladder("G5 G6/G20", "settle", marks="G5"), round=2)
    )
    await parlour.wait(50)
    assert (await parlour.say("Ann", "/move bank G1")).confirm
    await parlour.wait(15)
    assert rung(parlour) == []
    await parlour.wait(10)
    assert rung(parlour) == [(0, "Ann"), (0, "Ben")]
