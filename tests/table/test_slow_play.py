"""Notices, reminders, deadlines and tidy ends. The clock starts on Monday, 1 March 2027, at 13:00 in Berlin."""

import re
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from bot.chat import Chat, Place
from bot.delivery.platform import ChatGone, Wait
from bot.host.clock import DAY, HOUR, MINUTE
from bot.table.availability import Availability, after_waking
from tests.support.kniffel import finish_with, take_turn
from tests.support.stage import direct, everything_stored

pytestmark = pytest.mark.usefixtures("one_thread")

BERLIN = ZoneInfo("Europe/Berlin")


def berlin(*when):
    return datetime(2027, *when, tzinfo=BERLIN).timestamp()


@pytest.fixture(autouse=True)
async def no_pictures(parlour):
    await parlour.set_room(parlour.chat.room, text_only=True)


def pings(parlour, since=0):
    """Each notice as its time and the people whom it reached."""
    return [
        (at, [chat.id] if chat.private else [mention.name for mention in message.mentions])
        for at, verb, chat, message in parlour.platform.sent
        if verb == "send" and at >= since and (message.mentions or (chat.private and message.loud))
    ]


async def test_quick_play_pings_nobody(parlour):
    await parlour.start("kniffel")
    for box in ("ones", "twos", "threes"):
        for name in ("Ann", "Ben"):
            for line in ("/roll", f"/move score {box}"):
                await parlour.wait(55)
                await parlour.say(name, line)
    assert pings(parlour) == []


async def test_a_player_who_was_just_playing_is_mentioned_once_after_60_silent_seconds(parlour):
    await parlour.start("kniffel")
    await take_turn(parlour, "Ann")
    due = parlour.clock.now
    await parlour.wait(11 * HOUR)
    assert pings(parlour) == [(due + 60, ["Ben"])]


async def test_a_player_who_has_been_away_is_told_at_once_what_happened(parlour):
    await parlour.start("kniffel")
    await parlour.wait(HOUR)
    entry = await take_turn(parlour, "Ann")
    await parlour.settle()
    assert pings(parlour, parlour.clock.now) == [(parlour.clock.now, ["Ben"])]
    (notice,) = parlour.visible("Ben")
    assert entry.text in notice.text and not notice.source.message.loud
    await parlour.tap("Ben", notice, notice.payload("Roll"))
    assert "Ben threw" in parlour.board().text


@pytest.mark.parametrize("overtaking", [("Ann", "/undo"), ("Ben", "/leave")])
async def test_a_notice_that_is_overtaken_on_its_way_is_not_sent(parlour, overtaking):
    await parlour.start("kniffel")
    await parlour.wait(HOUR)
    since = parlour.clock.now
    await parlour.say("Ann", "/roll")
    parlour.platform.faults["group"] = [Wait(20)]
    await parlour.say("Ann", "/move score ones")
    await parlour.settle()
    await parlour.say(*overtaking)
    await parlour.restarted().wait(30)
    assert pings(parlour, since) == []


async def test_reminders_back_off_and_end(parlour):
    await parlour.start("kniffel")
    first = parlour.clock.now + 60
    await parlour.wait(50 * DAY)
    assert [(at - first) / HOUR for at, _ in pings(parlour)] == [0, 12, 36, 84, 180, 348]


async def test_quiet_hours_and_being_away_hold_notices_back(parlour):
    await parlour.say("Ann", "/settings chat zone Berlin")
    await parlour.start("kniffel")
    await parlour.say("Ann", "/settings remind off")
    assert "after 2 hours" in (await parlour.say("Ben", "/settings remind 2 h")).text
    await parlour.wait(berlin(3, 1, 23) - parlour.clock.now)
    await take_turn(parlour, "Ann")
    await parlour.wait(12 * HOUR)
    assert (
        "until Fri 5 Mar 2027, 00:00 (Europe/Berlin)"
        in (await parlour.say("Ben", "/settings away 5.3.")).text
    )
    await parlour.wait(berlin(3, 5, 9) - parlour.clock.now)
    assert pings(parlour, berlin(3, 1, 22)) == [
        (berlin(*when), ["Ben"]) for when in ((3, 2, 8), (3, 2, 10), (3, 5, 8))
    ]


async def test_a_notice_that_an_outage_delays_into_the_night_waits_for_morning(parlour):
    await parlour.say("Ann", "/settings zone Berlin")
    await parlour.start("kniffel")
    parlour.clock.now = berlin(3, 2, 3)
    await parlour.wait(6 * HOUR)
    assert pings(parlour) == [(berlin(3, 2, 8), ["Ann"])]


async def test_private_notices_lead_to_the_game_and_fall_back_to_the_group(parlour):
    await parlour.say("Ann", "/settings notices private")
    await parlour.start("kniffel")
    await parlour.wait(61)
    panel = parlour.visible("Ann", direct("Ann"))[-1]
    await parlour.tap("Ann", panel, panel.payload("Roll"))
    assert "Ann threw" in parlour.board().text
    parlour.platform.faults["@Ann"] = [ChatGone("blocked")] * 2
    await parlour.wait(13 * HOUR)
    assert [who for _, who in pings(parlour)] == [["@Ann"], ["Ann"]]


async def test_a_deadline_hands_one_turn_to_the_stand_in_and_two_the_seat(parlour):
    await parlour.start("kniffel deadline=1h")
    await parlour.wait(HOUR - 1)
    assert await parlour.log() == []
    await parlour.wait(1.5)
    assert "Time is up: a stand-in plays this turn for Ann." in parlour.board().text
    await parlour.wait(10)
    await take_turn(parlour, "Ben", "ones")
    await parlour.wait(HOUR - 1)
    assert "Ann, it is your move" in parlour.board().text
    await parlour.wait(11)
    await take_turn(parlour, "Ben", "twos")
    await parlour.wait(10)
    assert (await parlour.sitting()).due() == (1,) and "until Ann is back" in parlour.board().text
    await parlour.press("Ann", "I am back")
    await take_turn(parlour, "Ben", "threes")
    await parlour.wait(HOUR - 1)
    assert "Ann, it is your move" in parlour.board().text


async def test_the_board_still_tells_of_a_missed_deadline_when_the_stand_in_is_done(parlour):
    await parlour.start("kniffel deadline=1h")
    await parlour.wait(HOUR + 20)
    assert "Ben, it is your move" in parlour.board().text
    assert "stand-in played for Ann" in parlour.board().text


async def test_a_deadline_pauses_in_quiet_hours(parlour):
    await parlour.say("Ann", "/settings zone Berlin")
    await parlour.start("kniffel deadline=10h")
    # Nine hours until 22:00, and the tenth from 8:00.
    await parlour.wait(berlin(3, 2, 8, 30) - parlour.clock.now)
    await parlour.say("Ann", "/back", table=parlour.table_id())
    await parlour.wait(berlin(3, 2, 9) - parlour.clock.now)
    assert await parlour.log() == []
    await parlour.wait(5)
    assert await parlour.log() != []


@pytest.mark.parametrize(("deadline", "anew"), [("30s", 30), ("24h", 10 * MINUTE)])
async def test_after_an_outage_an_overdue_seat_gets_its_time_anew(parlour, deadline, anew):
    await parlour.start(f"kniffel deadline={deadline}")
    parlour.clock.now += 2 * DAY
    await parlour.wait(anew - 1)
    assert await parlour.log() == []
    await parlour.wait(2)
    assert await parlour.log() == ["roll"]


@pytest.mark.parametrize(("switch", "patience"), [(False, 3 * MINUTE), (True, DAY)])
async def test_without_a_deadline_the_others_may_call_the_stand_in(parlour, switch, patience):
    await parlour.start("kniffel")
    await parlour.press("Ben", "More")
    if switch:
        await parlour.press("Ben", "Play over days")
    await parlour.wait(patience - 5)
    assert "can be called after" in (await parlour.press("Ben", "Call the stand-in")).text
    await parlour.wait(5)
    board = parlour.board()
    assert "no seat" in (await parlour.tap("Ivo", board, board.payload("Stand-in"))).text
    await parlour.tap("Ben", board, board.payload("Stand-in"))
    await parlour.wait(10)
    assert (await parlour.sitting()).due() == (1,)


async def test_a_game_that_only_stand_ins_have_moved_in_for_three_rounds_pauses(parlour):
    await parlour.start("kniffel deadline=10s")
    await parlour.wait(DAY)
    sitting = await parlour.sitting()
    assert [len(sheet.free) for sheet in sitting.state.sheets] == [15, 15]
    assert "Paused" in parlour.board().text
    await parlour.press("Ben", "I am back")
    await parlour.wait(9)
    assert "Ben, it is your move" in parlour.board().text


async def test_autopilot_lasts_until_the_player_moves(parlour):
    await parlour.start("kniffel")
    await parlour.press("Ben", "More")
    await parlour.press("Ben", "Autopilot")
    await take_turn(parlour, "Ann")
    await parlour.wait(10)
    await take_turn(parlour, "Ann", "twos")
    await parlour.say("Ben", "/roll")
    await parlour.wait(30)
    assert (await parlour.sitting()).due() == (1,) and "stand-in" not in parlour.board().text


async def test_a_slow_lobby_says_how_many_days_it_takes(parlour):
    await parlour.say("Ann", "/play kniffel pace=slow")
    # Two players' 36 turns, at five hours each.
    assert "about 8 days" in parlour.board().text


async def test_an_idle_lobby_expires_after_a_week(parlour):
    await parlour.say("Ann", "/play kniffel")
    await parlour.wait(7 * DAY - 1)
    assert "Press Join" in parlour.board().text
    await parlour.wait(2)
    assert "closed before" in parlour.visible("Ann")[-1].text


async def test_an_idle_game_ends_after_60_days_with_a_weeks_warning(parlour):
    id = await parlour.start("kniffel")
    await parlour.wait(53 * DAY + 1)
    assert "ends in a week" in parlour.visible("Ann")[-1].text and pings(parlour)[-1][1] == ["Ann", "Ben"]
    await parlour.press("Ben", "I am back")
    await parlour.wait(60 * DAY - 5)
    assert (await parlour.sitting(id)).table.status == "playing"
    await parlour.wait(10)
    assert "nobody played for 60 days" in parlour.board().text
    assert 0 < await parlour.store.redis.ttl((await parlour.store.redis.keys(f"*:table:{id}"))[0]) <= 90 * DAY


async def test_mygames_lists_tables_of_all_chats_those_waiting_for_me_first(parlour):
    await parlour.start("kniffel", ["Ben", "Ann"])
    parlour.chat = Chat("memory", "office")
    await parlour.say("Ann", "/help", place=Place("Office"))
    await parlour.start("kniffel", ["Ann", "Cem"])
    await parlour.say("Ann", "/play kniffel")
    answer = await parlour.say("Ann", "/mygames", direct("Ann"))
    assert answer.source.tone == "secret"
    assert [line.rpartition(": ")[2] for line in answer.text.splitlines()] == [
        "your move",
        "not begun",
        "waiting for Ben",
    ]
    assert answer.text.startswith("▶ Kniffel in Office")
    await parlour.press("Ann", "Kniffel · Office")
    assert parlour.visible("Ann", direct("Ann"))[-1].payload("Roll")


async def test_forget_erases_a_person_after_a_confirmation_and_leaves_an_anonymous_seat(parlour):
    await parlour.say("Zelda", "/settings zone Tokyo")
    await finish_with(parlour, {"Zelda": 20, "Ben": 10})
    await parlour.start("kniffel", ["Zelda", "Ben"])
    await parlour.say("Zelda", "/leave")
    id = await parlour.start("kniffel", ["Zelda", "Cem"])
    await parlour.say("Zelda", "/panel")
    await parlour.say("Zelda", "/play kniffel")
    await parlour.say("Zelda", "/forget")
    question = parlour.find("Zelda", "Yes, erase")
    assert "somebody else" in (await parlour.tap("Ben", question, question.buttons[0][1])).text
    assert "Zelda" in await everything_stored(parlour.store.redis)
    await parlour.press("Zelda", "Yes, erase")
    await parlour.wait(10)
    stored = await everything_stored(parlour.store.redis)
    assert re.findall(".{0,200}(?:Zelda|Tokyo).{0,50}", stored) == []
    sitting = await parlour.sitting(id)
    assert [seat.name for seat in sitting.table.seats] == ["#1", "Cem"] and sitting.due() == (1,)


def test_quiet_hours_follow_daylight_saving():
    habits = Availability(zone="Europe/Berlin")
    # Clocks go forward in the night to 28 March and back in that to 31 October. Either night ends at 8:00.
    assert (
        after_waking(habits, "", berlin(3, 27, 21), 2 * HOUR)
        == berlin(3, 28, 9)
        == berlin(3, 27, 21) + 11 * HOUR
    )
    assert (
        after_waking(habits, "", berlin(10, 30, 21), 2 * HOUR)
        == berlin(10, 31, 9)
        == berlin(10, 30, 21) + 13 * HOUR
    )
    assert after_waking(
        Availability(quiet=(780, 840)), "Europe/Berlin", berlin(3, 1, 12), 2 * HOUR
    ) == berlin(3, 1, 15)
