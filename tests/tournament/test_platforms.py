"""Where a tournament's tables stand on Discord and on Telegram."""

import json

import pytest

from bot.games.registry import GAMES
from bot.host.clock import HOUR
from tests.example.pig import PigGame
from tests.support import fake_discord, fake_telegram
from tests.support.discord_limits import ApiError
from tests.support.platforms import TelegramStage
from tests.support.touch import serving, signed
from tests.support.tournaments import Night

PUBLIC = "https://table.example"


@pytest.fixture(autouse=True)
def real_pictures(pig, monkeypatch):
    monkeypatch.setitem(GAMES, "pig", PigGame())


def threads(discord):
    return {each["name"]: id for id, each in discord.fake.channels.items() if each["type"] == 11}


def public(discord):
    return [each for each in discord.messages() if each["_only"] is None]


async def test_on_discord_each_table_has_a_named_thread_that_mentions_its_players(discord):
    night = await Night(discord).begin("size=2")
    assert sorted(threads(discord)) == ["Pig · Round 1 · Table 1", "Pig · Round 1 · Table 2"]
    table, thread = (await night.tables())[0].table, threads(discord)["Pig · Round 1 · Table 1"]
    call, board = discord.messages(thread)
    assert call["content"] == " ".join(f"<@{seat.person.partition(':')[2]}>" for seat in table.seats)
    await discord.answered(
        await discord.fake.press(table.seats[0].name, board, dict(fake_discord.buttons(board))["Throw"])
    )
    assert await discord.log(table.id) == ["roll"] and len(public(discord)) == 1
    await discord.fake.dispatch("THREAD_CREATE", discord.fake.channels[thread])
    assert f"/{thread}/{board['id']}" in str((await night.press(table.seats[0].name, "My table")).source)


async def test_on_discord_a_table_without_a_thread_goes_to_private_messages(discord):
    night = await Night(discord).open()
    discord.fake.fault = lambda method, path: ApiError(403, 50013) if path.endswith("/threads") else None
    await night.press("Olga", "Begin")
    first = (await night.table_of("Ann")).seats[0].name
    await discord.press(first, "Throw")
    assert await discord.log((await night.table_of("Ann")).id) == ["roll"] and len(public(discord)) == 1


async def test_on_discord_a_sign_up_without_threads_takes_private_messages(discord):
    await discord.fake.dispatch("THREAD_CREATE", discord.fake.add_thread(777, discord.channel, "club"))
    discord.channel = 777
    night = await Night(discord).open(names=["Ann"])
    closed = discord.fake.dm_channel(discord.fake.user("Ben"))["id"]
    discord.fake.refuses[int(closed)] = ApiError(403, 50007)
    assert "I cannot write to you" in (await night.press("Ben", "Join")).text
    assert [entrant.name for entrant in (await night.tournament()).entrants] == ["Ann"]


async def test_on_telegram_only_those_with_a_private_chat_are_signed_up(telegram):
    telegram.follows_links = False
    night = await Night(telegram).open(names=["Ann"])
    assert not (await night.tournament()).entrants
    telegram.follows_links = True
    await night.press("Ann", "Join")
    assert "Signed up (1): Ann" in night.bulletin().text
    assert "You are signed up" in fake_telegram.text_of(telegram.messages(telegram.private_id("Ann"))[-1])


async def test_on_telegram_the_group_has_only_the_standings(telegram):
    night = await Night(telegram).begin("rounds=1")
    await telegram.wait(5)
    table = await night.table_of("Ann")
    await telegram.press(table.seats[0].name, "Throw")
    assert await telegram.log(table.id) == ["roll"]
    for name, label in (("Olga", "Organise…"), ("Zed", "Watch"), ("Ann", "Standings"), ("Ben", "My table")):
        await night.press(name, label)
    await telegram.press("Zed", "Table 1")
    assert "Pig · Round 1 · Table 1" in telegram.find("Zed", "Refresh").text
    assert telegram.find("Olga", "Pause") and telegram.find("Ann", "How it works")
    ours = [each for each in telegram.messages() if each["from"]["is_bot"]]
    assert len(ours) == 1


async def test_on_the_touch_table_players_go_on_to_their_next_table_and_others_watch(services):
    async with (
        TelegramStage.running(services, public_url=PUBLIC) as telegram,
        serving(telegram.dispatcher, PUBLIC) as port,
    ):

        async def page_of(name, table):
            user, token = json.dumps(telegram.fake.user(name)), telegram.fake.environment["TELEGRAM_TOKEN"]
            return await port.open(
                launch=signed(token, user=user, auth_date=int(telegram.clock.now)), table=table
            )

        night = await Night(telegram).begin()
        first = (await night.table_of("Ann")).id
        assert "web_app" in str(telegram.messages(telegram.private_id("Ann")))
        await night.press("Zed", "Watch")
        await telegram.press("Zed", "Table 1")
        assert (await page_of("Zed", first)).table["keys"] == []
        ann = await page_of("Ann", first)
        await night.finish(first)
        await ann.shows("Ann wins")
        assert "1. Ann: 12" in str(await ann.press("Standings"))
        await ann.press("Next table")
        second = (await night.table_of("Ann")).id
        assert (await ann.until(lambda frame: frame["type"] == "table"))["table"] == second != first


async def test_in_a_league_a_sleeper_is_mentioned_in_the_thread_only_in_the_morning(discord):
    night = await Night(discord).open("slow")
    # It is 21:00 there.
    await discord.say("Ann", "/settings zone Tokyo")
    await discord.wait(2 * HOUR)
    await night.press("Olga", "Begin")
    (thread,), ann = threads(discord).values(), f"<@{discord.fake.user('Ann')['id']}>"

    def calls():
        return [
            each["content"] for each in discord.messages(thread) if "table 1:" in fake_discord.text_of(each)
        ]

    await discord.wait(8.9 * HOUR)
    (call,) = calls()
    assert call.count("<@") == 3 and ann not in call
    await discord.wait(0.2 * HOUR)
    assert calls() == [call, ann]


async def test_on_telegram_typed_commands_find_the_table_in_private(telegram):
    night = await Night(telegram).begin()
    id = (await night.table_of("Ann")).id
    assert f"?start=t_{id}" in str((await telegram.say("Ann", "/roll")).source)
    for line, left in (("/leave", True), ("/join", False)):
        await telegram.say("Ann", line, telegram.private_id("Ann"))
        assert [seat.left for seat in (await night.table_of("Ann")).seats if seat.name == "Ann"] == [left]
    assert telegram.find("Ann", "More…")
