import asyncio
from datetime import datetime
from io import BytesIO
from random import Random

import pytest
from PIL import Image

from bot.chat import Chat
from bot.services import leaderboards
from bot.services.ratings import count_result
from bot.store.backup import backup, restore
from bot.store.keys import key
from bot.store.standings import HEADER
from tests.support.kniffel import finish_with
from tests.support.results import OTHER, THREAD, count, finished, on_a_server, played, ratings, rows, stats
from tests.support.stage import GROUP, direct, everything_stored

NAMES = [f"P{number:02}" for number in range(1, 24)]


def at(parlour, moment):
    parlour.clock.now = datetime.fromisoformat(moment).timestamp()


async def crowd(stage, chat=None):
    """Solo games, so that the mean decides: P01 is first, and P23 last."""
    for place, name in enumerate(NAMES):
        await count(stage, {name: 30 - place}, chat)


async def pressed(parlour, name, label):
    return (await parlour.press(name, label)).source.message


async def server_with_three_games(parlour):
    for chat, channel in ((THREAD, GROUP), (OTHER, None)):
        await parlour.say("Ann", "/help", chat, place=on_a_server(channel))
    await count(parlour, {"Ann": 20, "Ben": 10}, THREAD)
    await count(parlour, {"Ann": 20, "Ben": 10}, GROUP)
    await count(parlour, {"Ann": 10, "Cem": 20}, OTHER)


async def test_threads_count_for_their_channel_and_channels_for_their_server(parlour):
    await server_with_three_games(parlour)
    assert played(await stats(parlour, chat=THREAD, place=on_a_server(GROUP))) == {"Ann": 2, "Ben": 2}
    assert played(await stats(parlour, place=on_a_server())) == {"Ann": 2, "Ben": 2}
    server = await stats(parlour, text="server", chat=OTHER, place=on_a_server())
    assert played(server) == {"Ann": 3, "Ben": 2, "Cem": 1} and "Server" in server.title


async def test_a_game_in_a_thread_that_a_person_made_counts_in_other_channels_on_discord(discord):
    channel = discord.channel
    discord.channel = int(discord.fake.add_thread(777, channel)["id"])
    await finish_with(discord, {"Ann": 20, "Ben": 10})
    discord.channel = channel
    assert "This chat" in (await discord.say("Ben", "/stats")).text
    await discord.press("Ben", "Server")
    assert "Server" in (shown := discord.find("Ann", "This chat").text) and "Ben is in place 2" in shown


@pytest.mark.parametrize(
    ("server", "left"), [(False, {"Ann": 3, "Ben": 2, "Cem": 1}), (True, {"Ann": 2, "Ben": 2})]
)
async def test_a_reset_empties_one_leaderboard_and_leaves_peoples_totals(parlour, server, left):
    await server_with_three_games(parlour)
    await leaderboards.reset(parlour.store, THREAD.room, server=server)
    emptied, kept = ("server", "chat") if server else ("chat", "server")
    assert rows(await stats(parlour, text=f"kniffel {emptied}", place=on_a_server())) == {}
    assert played(await stats(parlour, text=kept, place=on_a_server())) == left
    assert "played 3" in (await stats(parlour, chat=direct("Ann"))).text
    await count(parlour, {"Ann": 5, "Ben": 10})
    assert ratings(await stats(parlour, text=emptied, place=on_a_server())) == {"Ben": "1138", "Ann": "927"}


async def test_weeks_months_and_years_are_those_of_the_chats_zone(parlour):
    await parlour.say("Ann", "/settings chat zone Berlin")
    # Friday in the last week of 2026, which goes on into the new year.
    for moment in ("2026-12-31T23:59+01:00", "2027-01-01T00:01+01:00", "2027-01-03T23:59+01:00"):
        at(parlour, moment)
        await count(parlour, {"Ann": 20})

    async def counts():
        spans = ("week", "month", "year", "")
        return [played(await stats(parlour, text=span)).get("Ann", 0) for span in spans]

    assert await counts() == [3, 2, 2, 3]
    at(parlour, "2027-01-04T00:01+01:00")
    assert await counts() == [0, 2, 2, 3]
    # Summer time: in winter this would still be March.
    at(parlour, "2027-04-01T00:30+02:00")
    await count(parlour, {"Ann": 20})
    assert await counts() == [1, 1, 3, 4]


async def test_a_period_goes_by_wins_and_shows_what_it_did_to_the_rating(parlour):
    for _ in range(3):
        await count(parlour, {"Ann": 20, "Ben": 10})
    before = ratings(await stats(parlour))
    parlour.clock.now += 7 * 86400
    await count(parlour, {"Ann": 10, "Ben": 20})
    after, week = ratings(await stats(parlour)), await stats(parlour, text="Woche kniffel")
    assert list(after) == ["Ann", "Ben"] and list(rows(week)) == ["Ben", "Ann"]
    assert ratings(week) == {
        "Ben": f"+{int(after['Ben']) - int(before['Ben'])}",
        "Ann": f"−{int(before['Ann']) - int(after['Ann'])}",
    }
    assert "Kniffel: played 1, won 0" in (await stats(parlour, text="week", chat=direct("Ann"))).text


async def test_a_row_does_not_grow_with_the_years(parlour):
    for _ in range(30):
        parlour.clock.now += 50 * 86400
        await count(parlour, {"Ann": 20})
    assert await parlour.store.redis.zcard(key("ranks", GROUP.room)) == 1 + 3 * 2


async def test_buttons_page_through_everyone_in_one_message_with_ones_own_row_on_each_page(parlour):
    await crowd(parlour)
    first = await stats(parlour, "P15")
    assert list(rows(first)) == [*NAMES[:10], "P15"]
    assert rows(first)["P15"][0] == "15" and "P15 is in place 15" in first.text
    width, height = Image.open(BytesIO(first.picture.data)).size
    assert height <= width
    assert list(rows(await pressed(parlour, "P15", "▶"))) == NAMES[10:20]
    assert list(rows(await pressed(parlour, "P15", "▶"))) == ["P15", *NAMES[20:]]
    assert list(rows(await pressed(parlour, "Ann", "▶"))) == NAMES[:10]
    assert list(rows(await pressed(parlour, "P01", "◀"))) == ["P01", *NAMES[20:]]
    assert list(rows(await pressed(parlour, "P20", "My place"))) == NAMES[10:20]
    assert len(parlour.visible("Ann")) == 1
    assert list(rows(await stats(parlour, text="page 999"))) == NAMES[20:]


async def test_pages_and_periods_work_by_buttons_on_telegram(telegram):
    await crowd(telegram, Chat(*telegram.room.split(":")))
    await telegram.say("Ann", "/stats")
    handle = telegram.find("Ann", "My place").handle
    await telegram.press("Ann", "Week")
    before = telegram.find("Ann", "✓ Week")
    await telegram.press("Ann", "▶")
    after = telegram.find("Ann", "✓ Week")
    assert after.handle == handle and after.picture != before.picture


@pytest.mark.parametrize("language", ["en", "de"])
async def test_the_caption_fits_under_the_picture(parlour, language):
    await parlour.set_room(GROUP.room, language=language)
    names = [letter * 32 for letter in "ABCDEF"]
    await count(parlour, dict(zip(names, range(20, 26), strict=True)))
    await leaderboards.award_title(
        parlour.store, f"memory:{names[0]}", "geht-noch-was", "cup", parlour.clock()
    )
    page = await stats(parlour, names[0])
    assert len(page.title) + len(page.text) < 300 and "🏆" in page.text and "BBB" in page.text


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("chess week", "no game or period “chess”"),
        ("0", "no game or period"),
        ("server", "no such leaderboard"),
    ],
)
async def test_what_cannot_be_shown_is_refused_with_its_cause(parlour, text, cause):
    await count(parlour, {"Ann": 20})
    assert cause in (await parlour.say("Ann", f"/stats {text}")).text


async def test_a_title_counts_once_and_stands_in_its_winners_stats(parlour):
    for tournament in ("spring", "spring"):
        await leaderboards.award_title(parlour.store, "memory:Ann", "cube", tournament, parlour.clock())
    assert "🏆 CUBE champion, 1 Mar 2027" in (await parlour.say("Ann", "/stats")).text
    await leaderboards.award_title(parlour.store, "memory:Ann", "cube", "summer", parlour.clock() + 86400)
    await count(parlour, {"Ann": 20, "Ben": 10})
    for chat in (GROUP, direct("Ann")):
        assert "CUBE champion 2 times, last on 2 Mar 2027" in (await stats(parlour, chat=chat)).text
    assert "🏆" not in (await stats(parlour, "Ben")).text


async def test_results_that_race_and_repeat_add_up_to_what_was_played(parlour):
    rng, names = Random(6), ["Ann", *NAMES[:5]]
    games = [{name: rng.randint(5, 8) for name in rng.sample(names, rng.randint(2, 4))} for _ in range(15)]
    tables = [finished(scores, parlour.clock(), [GROUP]) for scores in games]
    await asyncio.gather(*(count_result(parlour.store, table) for table in tables * 2))
    page = await stats(parlour)
    assert played(page) == {name: sum(name in game for game in games) for name in names}
    assert await parlour.store.redis.zcard(key("ranks", GROUP.room)) == len(names) * 4
    leads = {
        name: [game["Ann"] - game[name] for game in games if {"Ann", name} <= game.keys()]
        for name in names[1:]
    }
    rival = max(leads, key=lambda name: len(leads[name]))
    ahead, level = sum(lead > 0 for lead in leads[rival]), leads[rival].count(0)
    assert (
        f"Against {rival}: {ahead} ahead, {level} level, {len(leads[rival]) - ahead - level} behind"
        in page.text
    )


@pytest.mark.parametrize("name", ["Ann", 'A*n "[n]\\'])
async def test_forget_reaches_every_leaderboard_and_the_others_head_to_head(parlour, name):
    await parlour.say("Ben", "/help", THREAD, place=on_a_server(GROUP))
    await count(parlour, {name: 20, "Ben": 10, "Cem": 5}, THREAD)
    await leaderboards.award_title(parlour.store, f"memory:{name}", "cube", "cup", parlour.clock())
    await parlour.say(name, "/forget")
    await parlour.press(name, "Yes, erase")
    assert "memory:A" not in await everything_stored(parlour.store.redis)
    for text in ("chat", "server", "server week"):
        page = await stats(parlour, "Ben", text, place=on_a_server())
        assert [(name, row[0]) for name, row in rows(page).items()] == [("Ben", "1"), ("Cem", "2")]
    assert (await stats(parlour, "Ben")).text.count("Against") == 1


async def test_a_backup_holds_every_page(parlour, tmp_path):
    await crowd(parlour)
    before = [(await stats(parlour, "P15", text)).twin for text in ("2", "week 3")]
    await backup(parlour.store.redis, tmp_path / "backup")
    await restore(parlour.store.redis, tmp_path / "backup", replace=True)
    assert [(await stats(parlour, "P15", text)).twin for text in ("2", "week 3")] == before


async def test_a_ledger_of_a_newer_format_is_refused_and_left_alone(parlour):
    await count(parlour, {"Ann": 20})
    await parlour.store.redis.hset(key("standings", GROUP.room), HEADER.stored, '{"format":3}')
    before = await parlour.store.redis.hgetall(key("standings", GROUP.room))
    await finish_with(parlour, {"Ann": 20})
    assert "newer version" in (await parlour.say("Ann", "/stats")).text
    assert await parlour.store.redis.hgetall(key("standings", GROUP.room)) == before
