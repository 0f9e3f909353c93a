"""Typed settings and options. The clock starts on Monday, 1 March 2027, at 12:00 UTC."""

import asyncio
import threading

import pytest

from bot.chat import Chat
from bot.chat.errors import UserError
from bot.handlers.options import read_terms
from bot.host.clock import DAY, HOUR
from bot.store.models import Profile
from bot.table.availability import Availability, first_reachable
from bot.texts import words
from tests.support.stage import START

pytestmark = pytest.mark.usefixtures("undrawn")


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("remind 90s", "after 90 seconds"),
        ("Erinnerung 1,5 Tage", "after 36 hours"),
        ("quiet hours 10pm-7am", "22:00 to 7:00, once I know a time zone"),
        ("22-7", "22:00 to 7:00"),
        ("Berlin", "22:00 to 8:00, time zone Europe/Berlin"),
        ("zone=new york", "America/New York"),
        ("quiet off", "Quiet hours are off"),
        ("away 3 days", "Thu 4 Mar 2027, 12:00 (UTC)"),
        ("my language Deutsch", "Deine eigene Sprache"),
        ("de", "Die Sprache dieses Chats"),
        ("text only on", "text in place of pictures"),
        ("remind soon", "no time for a reminder"),
        ("quiet 08:00-07:59", "18 hours at most"),
        ("quiet 25-3", "no quiet hours"),
        ("zone Entenhausen", "no time zone “Entenhausen”"),
        ("away 30.2.", "no date within a year"),
        ("time zone Berlin", "Your time zone is Europe/Berlin (now 13:00)."),
        ("set my time zone to Mumbai", "Asia/Kolkata (now 17:30)"),
        ("meine Zeitzone ist Mailand", "Milan (Italy)"),
        ("chat time zone: Peking", "This chat's time zone is Asia/Shanghai (now 20:00)."),
        ("München", "Europe/Berlin"),
        ("zone UTC+5:30", "UTC+5:30 (now 17:30, no summer time)"),
        ("zone UTC-0:30", "UTC-0:30 (now 11:30, no summer time)"),
        ("zone off", "no time zone of your own"),
        ("quiet time 22-7", "22:00 to 7:00"),
        ("Ruhezeiten 22-7", "22:00 to 7:00"),
        ("quiet 1-7pm", "13:00 to 19:00"),
        ("quiet 0-0", "Quiet hours are off"),
        ("quiet 22-22", "18 hours at most"),
        ("remind me after 6 hours", "after 6 hours"),
        ("remind daily", "after 1 day"),
        ("away until Friday", "Fri 5 Mar 2027, 00:00"),
        ("weg für eine Woche", "Mon 8 Mar 2027, 12:00"),
        ("away in 3 days", "begins at once"),
        ("away on Friday", "begins at once"),
        ("away 1.1.0001", "no date within a year"),
        ("zone +0", "UTC+0 (now 12:00"),
        ("away 1.1.2020", "no date within a year"),
        ("notices in private", "in our private chat"),
        ("private off", "in the game's chat"),
        ("notices off", "cannot be off"),
        ("notices loud", "not “loud”"),
        ("colour blue", "no setting “colour blue”"),
    ],
)
async def test_settings_say_back_what_they_understood(parlour, typed, said):
    assert said in (await parlour.say("Ann", f"/settings {typed}")).text


async def test_every_button_of_the_settings_page_works_twice(parlour):
    await parlour.say("Ann", "/settings")
    for index in [*range(len(parlour.visible("Ann")[0].buttons))] * 2:
        page = parlour.visible("Ann")[0]
        label, payload = page.buttons[index]
        if not label.endswith("…"):
            assert (await parlour.tap("Ann", page, payload)).text.startswith("✓"), label
    assert len([seen for seen in parlour.visible("Ann") if seen.buttons]) == 1


@pytest.mark.parametrize(
    ("typed", "choices", "said"),
    [
        ("zone Portland", ["04:00 Portland, OR", "07:00 Portland, ME"], "Your time zone is America/New York"),
        (
            "chat zone Georgia",
            ["16:00 Tbilisi, GE", "07:00 Atlanta, GA"],
            "chat's time zone is America/New York",
        ),
        ("Split", ["13:00 Split, HR"], "Europe/Zagreb"),
        ("quiet 1-7", ["1:00–7:00", "13:00–19:00"], "13:00 to 19:00"),
        ("quiet 10-7", ["10:00–19:00", "22:00–7:00"], "22:00 to 7:00"),
        ("away 1.3.", ["Back on 2 Mar 2027", "Back on 1 Mar 2028"], "Wed 1 Mar 2028"),
        ("away 03/04", ["Back on 4 Mar 2027", "Back on 3 Apr 2027"], "Sat 3 Apr 2027"),
        ("away 3", ["3 hours", "3 days", "21 days"], "Mon 22 Mar 2027"),
        ("remind 6", ["6 minutes", "6 hours", "6 days"], "after 6 days"),
    ],
)
async def test_what_is_ambiguous_changes_nothing_until_a_button_says_which(parlour, typed, choices, said):
    await parlour.say("Ann", f"/settings {typed}")
    question = parlour.visible("Ann")[-1]
    assert [label for label, _data in question.buttons] == choices
    person = parlour.request("Ann", "settings").sender.person
    assert (await parlour.store.documents.get(Profile, person)).habits.availability == Availability()
    assert said in (await parlour.tap("Ann", question, question.buttons[-1][1])).text


async def choose_a_zone_of_the_usa(stage):
    await stage.say("Ann", "/settings zone the USA")
    await stage.press("Ann", "05:00 Denver")
    assert "Your time zone is America/Denver" in stage.visible("Ann")[-1].text


async def test_a_question_is_answered_on_telegram(telegram):
    await choose_a_zone_of_the_usa(telegram)


async def test_a_question_is_answered_on_discord(discord):
    await choose_a_zone_of_the_usa(discord)


async def test_the_zone_shows_without_quiet_hours(parlour):
    await parlour.say("Ann", "/settings quiet off")
    assert "Asia/Tokyo" in (await parlour.say("Ann", "/settings zone Tokyo")).text
    assert "Asia/Tokyo (now 21:00)" in (await parlour.say("Ann", "/settings")).text


@pytest.mark.parametrize(
    ("name", "own", "usual", "kept"),
    [("quiet", "23-6", "22:00 to 8:00", "23:00 to 6:00"), ("reminders", "3h", "12 hours", "3 hours")],
)
async def test_on_brings_back_the_usual_and_leaves_ones_own(parlour, name, own, usual, kept):
    for before, said in (("off", usual), (own, kept)):
        await parlour.say("Ann", f"/settings {name} {before}")
        assert said in (await parlour.say("Ann", f"/settings {name} on")).text


@pytest.mark.parametrize(("zone", "hours"), [("UTC+05:30", 14.5), ("UTC-03:30", 23.5), ("Etc/GMT-2", 18)])
def test_quiet_hours_end_at_eight_in_an_offset(zone, hours):
    morning = START + hours * HOUR
    assert first_reachable(Availability(zone=zone), "", morning - HOUR) == morning


async def test_looking_up_a_place_holds_up_no_other_chat(parlour, monkeypatch):
    begun, done = threading.Event(), threading.Event()

    def slow(text, now):
        begun.set()
        assert done.wait(30)
        return []

    monkeypatch.setattr("bot.texts.places.read_zone", slow)
    waiting = asyncio.create_task(parlour.say("Ann", "/settings zone Mumbai"))
    await asyncio.to_thread(begun.wait, 30)
    assert "are off" in (await parlour.say("Ben", "/settings remind off", Chat("memory", "office"))).text
    assert not waiting.done()
    done.set()
    await waiting


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("kniffel deadline 24h", ("kniffel", {}, DAY, True, True)),
        ("Kniffel, Frist: 1,5 Tage ohne Tipps", ("kniffel", {}, 36 * HOUR, True, False)),
        ("kniffel deadline = '2 h', pace=live hints=off", ("kniffel", {}, 2 * HOUR, False, False)),
        ("geht noch was? langsam", ("geht-noch-was", {}, 0, True, True)),
        ("cube 100", ("cube", {"target": "100"}, 0, False, True)),
        ("cube bis 100 2 days", ("cube", {"target": "100"}, 2 * DAY, True, True)),
        ("cube deadline 1h 30", ("cube", {"target": "30"}, HOUR, True, True)),
        ("ice cool any", ("icecool", {"touch": "any"}, 0, False, True)),
        ("rungholt map 2", ("rungholt", {"map": "2"}, 0, False, True)),
    ],
)
def test_options_need_no_equals_sign(typed, expected):
    terms = read_terms(typed)
    assert (terms.game.engine.name, terms.options, terms.deadline, terms.slow, terms.hints) == expected


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("kniffel 24", "Which option is “24” for?"),
        ("kniffel deadline 24", "“24” is no deadline"),
        ("cube 100 200", "target=100, target=200"),
        ("cube target 900", "target cannot be “900”"),
        ("cube colour=red", "no option “colour”"),
        ("chess deadline=1h", "no game “chess”"),
    ],
)
def test_an_option_that_is_not_clear_is_named(typed, said):
    with pytest.raises(UserError) as error:
        read_terms(typed)
    assert said in error.value.worded(words("en"))
