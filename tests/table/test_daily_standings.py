"""A chat's daily game from day to day: its message, points, streaks, settings and morning post."""

from dataclasses import astuple
from datetime import UTC, date, datetime

import pytest

from bot.chat import Chat
from bot.host.clock import DAY, HOUR, MINUTE
from bot.screens.daily import bulletin
from bot.store.backup import backup, restore
from bot.store.daily_scores import Own, Row
from bot.store.models import Link
from bot.table.daily import daily_games
from bot.texts import words
from render.daily import MOST_SCORES
from tests.support.daily import finish_with
from tests.support.stage import GROUP, START, direct
from tests.support.type_sizes import measuring

OTHER = Chat("memory", "other")
MARCH_1 = date(2027, 3, 1)


@pytest.fixture
async def chat(parlour):
    await parlour.say("Ann", "/dailyset game kniffel")
    await parlour.set_room(GROUP.room, text_only=True)
    parlour.platform.posts.clear()
    parlour.platform.sent.clear()
    return parlour


async def play(parlour, place=GROUP, **scores):
    for name, score in scores.items():
        await parlour.say(name, "/daily", place)
        await finish_with(parlour, f"memory:{name}", score)


def twins(parlour, place=GROUP):
    return [seen.source.message.twin for seen in parlour.visible("Nobody", place)]


def posted_at(parlour, place=GROUP):
    return [
        datetime.fromtimestamp(at, UTC).strftime("%d %H:%M")
        for at, verb, chat, message in parlour.platform.sent
        if verb == "send" and chat == place and message.twin and not message.only
    ]


async def test_the_next_day_names_the_winner_the_streaks_and_the_month(chat):
    await play(chat, Ann=200, Ben=250, Cem=180, Dana=-3)
    await chat.wait(DAY)
    assert "🏆 Winner of the day: Ben (250)" in twins(chat)[0]
    await play(chat, Ann=300, Dana=90)
    await chat.wait(DAY)
    await play(chat, Ann=100, Ben=120)
    assert twins(chat)[-1].split("\n\n") == [
        "Kniffel, Wed, Mar 3\n🏆 Yesterday's winner at Kniffel: Ann (300)",
        "Today:\n1. Ben: 120\n2. Ann: 100",
        "Days in a row:\nAnn: 3\nDana: 2",
        # Ann has 3 + 5 + 1, Ben 5 + 1, Dana 1 + 3, and Cem 2.
        "Points in March:\n1. Ann: 9\n2. Ben: 6\n3. Dana: 4\n4. Cem: 2",
    ]
    assert (await chat.press("Ann", "My place")).text == (
        "Your score of 100 is in place 2 of 2.\nMarch: place 1 of 4. Your points: 9.\n🔥 3 days in a row"
    )
    assert len(posted_at(chat)) == 3


async def test_equal_scores_share_their_place_also_with_one_that_comes_after_the_close(services):
    scores = services.store.daily_scores
    for name, score in (("a", 9), ("b", 9), ("c", 8), ("d", 7)):
        await scores.add("league", MARCH_1, Row(name, name, score), START)

    async def points():
        return {row.name: row.value for row in (await scores.standings("league", MARCH_1, 9)).points.top}

    for _again in range(2):
        await scores.close("league", MARCH_1, START)
    assert await points() == {"a": 5, "b": 5, "c": 2, "d": 1}
    await scores.add("league", MARCH_1, Row("e", "e", 10), START)
    assert await points() == {"e": 5, "a": 3, "b": 3, "c": 1, "d": 1}
    assert (await scores.standings("league", MARCH_1, 1, "c")).scores.own == Own(4, 8)


async def test_a_streak_goes_on_into_a_new_month_and_points_do_not(chat):
    await chat.wait(30 * DAY)
    await play(chat, Ann=200)
    await chat.wait(DAY)
    await play(chat, Ann=200)
    assert twins(chat)[-1].endswith("Days in a row:\nAnn: 2\n\nPoints in April:\n1. Ann: 1")


async def test_the_day_is_the_chats_and_follows_its_clocks(chat):
    await chat.set_room(GROUP.room, zone="Europe/Berlin")
    # Summer time begins on 28 March, which has 23 hours: from 23:00 UTC to 22:00 UTC.
    chat.clock.now = datetime(2027, 3, 27, 23, 1, tzinfo=UTC).timestamp()
    await play(chat, Ann=200)
    old_message = chat.find("Cem", "▶ Play")
    await chat.wait(22 * HOUR + 55 * MINUTE)
    await chat.say("Ben", "/daily")
    assert twins(chat)[0].startswith("Kniffel, Sun, Mar 28\n\nToday")
    await chat.wait(5 * MINUTE)
    await finish_with(chat, "memory:Ben", 300)
    assert "Winner of the day: Ann" in twins(chat)[0]
    assert "no score here" in (await chat.press("Ben", "Standings")).text
    assert "That day is over" in (await chat.tap("Cem", old_message, old_message.payload("▶ Play"))).text
    await chat.press("Cem", "Today's game")
    assert twins(chat)[1].startswith("Kniffel, Mon, Mar 29")


async def test_a_change_of_zone_brings_no_date_back(chat):
    await chat.set_room(GROUP.room, zone="Pacific/Kiritimati")
    await play(chat, Ann=200)
    await chat.set_room(GROUP.room, zone="America/Los_Angeles")
    assert "your one try" in (await chat.say("Ann", "/daily")).text
    assert [twin.partition("\n")[0] for twin in twins(chat)] == ["Kniffel, Tue, Mar 2"]


async def test_games_rotate_alike_in_all_chats_until_one_is_picked(parlour):
    async def today(place):
        await parlour.say("Ann", "/daily", place)
        return (await parlour.services.daily.tries("memory:Ann"))[0].game

    games = []
    for _day in daily_games():
        games.append(await today(GROUP))
        assert await today(OTHER) == games[-1]
        await parlour.wait(DAY)
    assert sorted(games) == sorted(daily_games())
    assert await today(GROUP) == games[0]
    await parlour.press("Ann", "⚙ Settings")
    seen = parlour.find("Ann", "✓ All in turn")
    pick = next(data for _label, data in seen.buttons if data.endswith(f"game {games[-1]}"))
    assert "From tomorrow" in (await parlour.tap("Ann", seen, pick)).text
    assert await today(GROUP) == games[0]
    await parlour.wait(DAY)
    assert await today(GROUP) == games[-1]


async def test_the_morning_post_is_off_until_asked_for_and_stops_after_an_idle_week(chat):
    await chat.set_room(GROUP.room, zone="Europe/Berlin")
    await chat.wait(23 * DAY)
    assert not posted_at(chat)
    await chat.say("Ann", "/dailymenu")
    await chat.press("Ann", "Post it at 8:00")
    other = chat.restarted()
    await other.wait(2 * DAY)
    await play(chat, Ann=200)
    await chat.wait(20 * DAY)
    winter, summer = ["25", "26", "27"], ["28", "29", "30", "31", "01", "02"]
    assert posted_at(chat) == [f"{day} 07:00" for day in winter] + [f"{day} 06:00" for day in summer]
    assert sum("I stop posting it" in seen.text for seen in chat.visible("Ben")) == 1
    assert not await chat.services.daily.mornings.wanted(GROUP)


async def test_the_morning_post_can_be_switched_off_and_follows_a_private_chats_owner(parlour):
    await parlour.say("Ann", "/settings zone Tokyo", direct("Ann"))
    await parlour.say("Ann", "/dailyset morning on", direct("Ann"))
    await parlour.wait(DAY)
    await parlour.press("Ann", "✓ Post it")
    await parlour.wait(3 * DAY)
    assert posted_at(parlour, direct("Ann")) == ["01 23:00"]


async def test_linked_chats_share_day_game_and_scores(chat):
    await chat.set_room(GROUP.room, link=Link("L", GROUP, OTHER))
    await chat.set_room(OTHER.room, link=Link("L", OTHER, GROUP), language="de", zone="Pacific/Auckland")
    await play(chat, OTHER, Ben=250)
    await play(chat, Ann=200)
    assert twins(chat)[0].startswith("Kniffel, Tue, Mar 2\n\nToday:\n1. Ben: 250\n2. Ann: 200\n")
    assert "Heute:\n1. Ben: 250\n2. Ann: 200\n" in twins(chat, OTHER)[0]
    assert len(posted_at(chat)) == len(posted_at(chat, OTHER)) == 1
    await chat.say("Ann", "/link off")
    await chat.settle()
    assert not any(twins(chat)) and not await chat.store.redis.keys("*daily-*link:L*")


async def test_a_backup_keeps_dice_scores_and_timers(chat, tmp_path):
    await play(chat, Ann=200)
    await backup(chat.store.redis, tmp_path / "backup")
    await restore(chat.store.redis, tmp_path / "backup", replace=True)
    await play(chat, Ben=100)
    tries = [(await chat.services.daily.tries(f"memory:{name}"))[0] for name in ("Ann", "Ben")]
    assert len({(await chat.sitting(each.table)).table.seed for each in tries}) == 1
    await chat.wait(DAY)
    (twin,) = twins(chat)
    assert twin.endswith("1. Ann: 5\n2. Ben: 3")


@pytest.mark.parametrize("language", ["en", "de"])
async def test_a_full_message_fits_a_phone(chat, language):
    leagues, scores = chat.services.daily.leagues, chat.store.daily_scores
    for _day in range(2):
        await chat.wait(DAY)
        day = await leagues.open(await leagues.venue(GROUP, ""), [], played=True)
        for number in range(40):
            row = Row(str(number), f"{number} {'W' * 29}", 300 - number // 5)
            await scores.add(GROUP.room, day.date, row, chat.clock())
    screen = bulletin(await leagues.report(GROUP.room, day.date, MOST_SCORES), words(language))
    with measuring() as measure:
        width, height, size, (smallest_type, _text) = astuple(measure(screen.picture))
    assert height <= width and size < 150_000 and smallest_type >= 22
    assert len(screen.title + screen.text) < 300 and " 31 " in screen.picture.twin
