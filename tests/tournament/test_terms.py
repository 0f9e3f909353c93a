"""What people type after `/tournament`."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from bot.chat.errors import UserError
from bot.games.registry import GAMES
from bot.handlers.tournament.terms import amend, read
from bot.host.clock import DAY, HOUR, MINUTE
from bot.texts import words
from tests.support.stage import START

# START is Monday, 1 March 2027, 13:00 there.
ZONE = "Europe/Berlin"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("kniffel", {"rounds": 3, "size": 4, "deadline": 90, "slow": False, "hints": False, "start_at": 0}),
        ("geht noch was rounds=5 size=3", {"game": "geht-noch-was", "rounds": 5, "size": 3}),
        ("cube 4 rounds weekly target=100", {"rounds": 4, "repeat": "week", "options": {"target": "100"}}),
        ("cube Runden = 2, Größe 3 wiederholen monatlich", {"rounds": 2, "size": 3, "repeat": "month"}),
        ("rungholt slow", {"slow": True, "deadline": DAY}),
        ("rungholt roundtime=1 week hints=on", {"slow": True, "round_time": 7 * DAY, "hints": True}),
        ("icecool deadline=12h", {"slow": True, "deadline": 12 * HOUR}),
        ("icecool start=in half an hour deadline 2m", {"start_at": START + 30 * MINUTE, "deadline": 120}),
    ],
)
def test_options_are_read(text, expected):
    terms = read(text, ZONE, START)
    assert {name: getattr(terms, name) for name in expected} == expected


@pytest.mark.parametrize(
    ("text", "day", "hour", "minute"),
    [
        ("20:00", 1, 20, 0),
        ("8pm", 1, 20, 0),
        ("morgen um 19.30 Uhr", 2, 19, 30),
        ("Friday 8:15 pm", 5, 20, 15),
        ("monday 20:00", 1, 20, 0),
        ("monday 9:00", 8, 9, 0),
        ("1.3. 20 Uhr", 1, 20, 0),
        ("2027-03-29T20:00", 29, 20, 0),
    ],
)
def test_a_start_is_read_in_the_chats_time(text, day, hour, minute):
    expected = datetime(2027, 3, day, hour, minute, tzinfo=ZoneInfo(ZONE)).timestamp()
    terms = read(f"cube start={text} rounds=2", ZONE, START)
    assert (terms.start_at, terms.rounds) == (expected, 2)


def refusal(text, zone=ZONE):
    with pytest.raises(UserError) as caught:
        read(text, zone, START)
    return caught.value.worded(words("en"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("cube size=5", "A tournament table of CUBE seats 2 to 4 players, not “5”."),
        ("kniffel size=1", "seats 2 to 8 players, not “1”"),
        ("cube rounds=0", "1 to 20 rounds"),
        ("cube rounds=²", "1 to 20 rounds"),
        ("cube start=12:00", "“12:00” is in the past"),
        ("cube start=yesterday 20:00", "is in the past"),
        ("cube start=yesterday", "is in the past"),
        ("cube start=27.2. 20:00", "is in the past"),
        ("cube start=2020-01-01 20:00", "is in the past"),
        ("cube start=2020-01-01", "is in the past"),
        ("cube start=-5m", "is in the past"),
        ("cube start=24.12. 20:00", "too far ahead"),
        ("cube start=4/5 20:00", "can mean two days"),
        ("cube start=25:00", "no time to start"),
        ("cube start=friday", "no time to start"),
        ("cube deadline=off", "needs a deadline"),
        ("cube roundtime=2m deadline=5m", "twice the deadline"),
        ("cube round=3", "rounds, size, start, roundtime, repeat, deadline, pace, hints."),
        ("cube repeat=daily", "week, month, off"),
        ("cube seats=3", "seats its players itself"),
        ("chess rounds=3", "There is no game “chess”"),
    ],
)
def test_a_refusal_names_its_cause(text, cause):
    assert cause in refusal(text)


def test_a_time_of_day_takes_a_time_zone():
    assert "time zone" in refusal("cube start=20:00", zone="")


@pytest.mark.parametrize("game", GAMES)
def test_the_times_follow_the_pace_there_and_back(game):
    live = read(game, ZONE, START)
    slow = amend(live, "pace=slow", START)
    back = amend(slow, "pace=live", START)
    assert slow.deadline == DAY and slow.round_time >= 7 * DAY
    assert back.deadline == 90 and 10 * MINUTE <= back.round_time <= 3 * HOUR
