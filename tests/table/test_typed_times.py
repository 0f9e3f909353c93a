"""Places, hours, durations and days as people type them. Today is Monday, 1 March 2027."""

from datetime import date

import pytest

from bot.host.clock import DAY, HOUR, MINUTE
from bot.texts.dates import read_day
from bot.texts.durations import read_duration
from bot.texts.hours import read_hours
from bot.texts.places import read_zone
from tests.support.stage import START

PLACES = {
    "Europe/Berlin": "berlin; Stuttgart; München; Munchen; Muenchen; Cologne; Frankfurt; Deutschland; MESZ",
    "Europe/Vienna": "Wien; Österreich; Oesterreich; Graz",
    "Europe/Zurich": "Zürich; Genf; Bern; die Schweiz",
    "Europe/Rome": "Mailand; Rom; Italien",
    "Europe/London": "London; UK; England; Edinburgh",
    "Europe/Moscow": "Moskau; Sankt Petersburg",
    "Europe/Amsterdam": "The Hague; Den Helder; in the Netherlands",
    "America/Jamaica": "Jamaica",
    "Europe/Madrid": "Córdoba, Spanien",
    "Asia/Kolkata": "Mumbai; Bombay; India; Indien; Neu-Delhi",
    "Asia/Shanghai": "Beijing; Peking; China",
    "America/Sao_Paulo": "São Paulo; sao paulo; Rio de Janeiro",
    "America/New_York": "Boston; new york; America/New_York; Portland, Maine, USA; Eastern time; EST",
    "America/Los_Angeles": "San Francisco; Portland OR; California",
    "America/Chicago": "Paris, Texas",
    "Etc/GMT-2": "UTC+2; +2; GMT + 02:00",
    "Etc/GMT+10": "UTC−10",
    "UTC+05:30": "UTC+5:30; UTC+5.30; UTC+5,5; +0530",
    "UTC+05:45": "GMT+5:45; UTC+5.75",
    "UTC-03:30": "UTC-3:30",
}


def zones(text):
    return [place.zone for place in read_zone(text, START)]


@pytest.mark.parametrize("zone", PLACES)
def test_a_place_with_one_time(zone):
    names = PLACES[zone].split("; ")
    assert {name: zones(name) for name in names} == {name: [zone] for name in names}


@pytest.mark.parametrize(
    ("text", "some"),
    [
        ("Springfield", {"America/Chicago", "America/New_York"}),
        ("Washington", {"America/Los_Angeles", "America/New_York"}),
        ("Australien", {"Australia/Sydney", "Australia/Perth", "Australia/Brisbane"}),
        ("Spain", {"Europe/Madrid", "Atlantic/Canary"}),
        ("IST", {"Asia/Kolkata", "Europe/Dublin"}),
    ],
)
def test_a_name_with_several_times(text, some):
    assert some <= set(zones(text))


@pytest.mark.parametrize(
    "text", ["Factory", "localtime", "../etc", "UTC+30", "UTC+5:60", "", "|", "Berlin, Japan"]
)
def test_no_place(text):
    assert zones(text) == []


def test_durations():
    durations = {
        90: "90s",
        15 * MINUTE: "eine Viertelstunde; a quarter of an hour",
        30 * MINUTE: "half an hour; eine halbe Stunde; ½ h; thirty minutes",
        HOUR: "an hour; stündlich; every hour; einer Stunde",
        90
        * MINUTE: "1h 30m; 1h30; 1:30 h; 1½ Std.; anderthalb Stunden; an hour and a half; 1 hour and 30 min",
        6 * HOUR: "after 6 hours; alle sechs Stunden; nach 6 Std.",
        DAY: "daily; täglich; once a day; jeden Tag; 24hrs",
        36 * HOUR: "1,5 Tage; one and a half days",
        14 * DAY: "2 Wochen; a fortnight",
        30 * DAY: "einen Monat",
        None: "5; -1h; soon; 1:30; a; 3 years",
    }
    expected = {text: seconds for seconds, texts in durations.items() for text in texts.split("; ")}
    assert {text: read_duration(text) for text in expected} == expected


def test_hours():
    hours = {
        "22-7": [(22, 7)],
        "7-22": [(7, 22)],
        "22–24": [(22, 0)],
        "2200-0700": [(22, 7)],
        "22h30 - 6h": [(22.5, 6)],
        "von 22:30 bis 6 Uhr": [(22.5, 6)],
        "zwischen 1 und 7 Uhr": [(1, 7)],
        "11 Uhr abends bis 7 Uhr morgens": [(23, 7)],
        "12am-12pm": [(0, 12)],
        "1-7pm": [(13, 19)],
        "11-7am": [(23, 7)],
        "8pm-9": [(20, 9)],
        "1pm-3": [(13, 15)],
        "10 p.m. until 7 a.m.": [(22, 7)],
        "midnight-8am": [(0, 8)],
        "Mitternacht bis 8": [(0, 8)],
        "1-7": [(1, 7), (13, 19)],
        "12-7": [(0, 7), (12, 19)],
        "7-8am": [(7, 8), (19, 8)],
        "11 bis 7 Uhr": [(11, 19), (23, 7)],
        "13am-1": [],
        "25-3": [],
        "22": [],
    }
    read = {text: [(begin / 60, end / 60) for begin, end in read_hours(text, 18 * 60)] for text in hours}
    assert read == hours


def test_days():
    days = {
        "2027-03-02": "morgen; until tomorrow; today",
        "2027-03-05": "bis Freitag; until Fri",
        "2027-03-08": "next Monday; nächste Woche",
        "2027-12-24": "24.12.; bis zum 24. Dezember; Dec 24th; 24 Dec 2027; 24/12; 12/24; 2027-12-24; 24.12.27",
        "2028-01-06": "6.1.; 6. Jänner",
        "2027-03-02 2027-03-08": "Monday",
        "2027-03-02 2028-03-01": "1.3.; 1. März",
        "2027-03-02 2028-02-28": "28.2.",
        "2027-03-04 2027-04-03": "3/4",
        "": "30.2.; 13/13; 3 days; someday",
    }
    expected = {text: meant for meant, texts in days.items() for text in texts.split("; ")}
    assert {text: " ".join(map(str, read_day(text, date(2027, 3, 1)))) for text in expected} == expected
