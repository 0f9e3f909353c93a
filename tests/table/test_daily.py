"""The daily game: one try, the same luck, and nothing for others to see."""

import asyncio
from datetime import date
from random import Random

import pytest

from bot.chat import Chat
from bot.chat.payload import Payload
from bot.cli.verify import difference
from bot.host.clock import DAY, HOUR, MINUTE
from bot.store.keys import key
from bot.table import playing
from bot.table.daily import daily_games
from engines.record import read_record
from engines.replay import Replay
from engines.simulate import computer_move
from tests.support.by_buttons import play_by_buttons
from tests.support.daily import finish, finish_with, own_table
from tests.support.stage import GROUP, direct, everything_stored
from tests.support.touch import link_of, serving

pytestmark = pytest.mark.usefixtures("one_thread", "undrawn")

ANN, BEN = "memory:Ann", "memory:Ben"
OTHER = Chat("memory", "other")


@pytest.fixture
async def chat(parlour):
    await parlour.say("Ann", "/dailyset game kniffel")
    parlour.platform.posts.clear()
    parlour.platform.sent.clear()
    return parlour


def public(parlour, chat=GROUP):
    return parlour.visible("Nobody", chat)


def twin(parlour, chat=GROUP):
    (seen,) = public(parlour, chat)
    return seen.source.message.twin


async def exported(parlour, name, table):
    answer = (await parlour.say(name, "/export", table=table)).source
    assert answer.tone == "secret"
    return read_record(answer.message.file.data)


async def test_the_menu_leads_to_a_private_game_and_one_public_message(chat):
    await chat.say("Ann", "/play")
    await chat.press("Ann", "Daily game")
    await chat.press("Ben", "▶ Play")
    assert [seen.text.partition("\n")[0] for seen in public(chat)] == ["📅 Daily game: Kniffel"]
    labels = [label for label, _data in chat.find("Ben", "Undo").buttons]
    assert "More…" in labels and not any("Hint" in label for label in labels)
    score = await finish(chat, BEN)
    assert f"Today:\n1. Ben: {score}\n" in twin(chat)
    assert f"You made {score} points" in chat.find("Ben", "Standings").text


async def test_another_choice_changes_no_later_turn(chat):
    openings = []
    for name, moves in (("Ann", ["roll"]), ("Ben", ["roll", "roll", "roll"])):
        await chat.say(name, "/daily")
        for move in (*moves, "chance", "roll"):
            if (reply := await chat.say(name, f"/move {move}")).confirm:
                await chat.say(name, f"/move {move}")
            assert reply.source.tone != "refused", reply
        _stored, log = await chat.store.tables.load_with_log(await own_table(chat, f"memory:{name}"))
        openings.append((log[0].dice, log[-1].dice, len(log)))
    assert openings[0][:2] == openings[1][:2] and [each[2] for each in openings] == [3, 5]


async def test_there_is_one_try_in_all_chats_and_its_score_goes_to_each(chat):
    await chat.say("Ann", "/dailyset game kniffel", OTHER)
    chat.platform.posts.clear()
    await chat.say("Ann", "/daily")
    await chat.say("Ann", "/roll")
    table = await own_table(chat, ANN)
    await chat.wait(5 * HOUR)
    assert not chat.visible("Ann", direct("Ann"))
    await chat.say("Ann", "/daily", direct("Ann"))
    assert (await own_table(chat, ANN), await chat.log(table)) == (table, ["roll"])
    assert "📅 Kniffel 2027-03-01" in chat.visible("Ann", direct("Ann"))[-1].text
    await finish_with(chat, ANN, 200)
    for place in (OTHER, GROUP, OTHER):
        reply = await chat.say("Ann", "/daily", place)
        assert reply.source.tone == "refused" and "your one try" in reply.text and "200 points" in reply.text
        assert "Today:\n1. Ann: 200\n" in twin(chat, place) and twin(chat, place).endswith("1. Ann: 1")


@pytest.mark.parametrize("way_out", ["/stop", "/leave", "forget"])
async def test_no_way_out_gives_a_second_try(chat, way_out):
    await chat.say("Ann", "/daily")
    if way_out == "forget":
        await chat.say("Ann", "/forget")
        await chat.press("Ann", "Yes, erase")
    else:
        await chat.say("Ann", way_out, direct("Ann"))
    assert "your one try" in (await chat.say("Ann", "/daily")).text
    assert "Ann" not in twin(chat)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("cube", "CUBE has no daily game. These have one: Kniffel, Geht noch was?"),
        ("chess", "There is no game “chess”"),
        ("yesterday", "That day is over"),
        ("kniffel 2027-02-28", "That day is over"),
        ("geht noch was 28.2.", "That day is over"),
        ("morgen", "has not begun here yet. /daily plays the game of March 1."),
        ("kniffel Mar 2", "has not begun"),
    ],
)
async def test_refusals_name_their_cause_and_open_nothing(chat, text, said):
    reply = await chat.say("Ann", f"/daily {text}")
    assert reply.source.tone == "refused" and said in reply.text
    assert not chat.platform.sent and not await chat.services.daily.tries(ANN)


async def test_todays_date_may_be_named(chat):
    await chat.say("Ann", "/daily kniffel 1.3.")
    assert [each.date for each in await chat.services.daily.tries(ANN)] == [date(2027, 3, 1)]


async def test_nobody_else_reaches_the_table_and_nothing_plays_for_its_player(chat):
    await chat.say("Ann", "/daily geht noch was")
    table = await own_table(chat, ANN)
    await chat.say("Ann", "/roll")
    for command in (
        "lookback",
        "overview",
        "export",
        "seal",
        "dice",
        "table",
        "peek 0",
        "board",
        "join",
        "dailyrival",
    ):
        for place in (GROUP, direct("Ben")):
            reply = await chat.say("Ben", f"/{command}", place, table=table)
            assert reply.source.tone == "refused" and not reply.source.message, command
    log = await chat.log(table)
    for command in ("hint", "autopilot", "order settle=1"):
        assert "yours alone" in (await chat.say("Ann", f"/{command}", table=table)).text, command
    assert "not finished" in (await chat.say("Ann", "/dailyrival", table=table)).text
    await chat.wait(HOUR)
    assert await chat.log(table) == log and not public(chat)


@pytest.mark.parametrize("game", daily_games())
async def test_the_seed_comes_out_when_the_date_is_over_everywhere(chat, game):
    await chat.say("Ann", f"/daily {game}")
    score, table = await finish(chat, ANN), await own_table(chat, ANN)
    seed, before = (await chat.sitting(table)).table.seed, len(public(chat))
    for label in ("Computer's game", "Throw by throw", "▶", "Look back", *["Review"] * (game == "kniffel")):
        assert (await chat.press("Ann", label)).source.message.picture
    assert len(public(chat)) == before
    # From noon UTC on 1 March to noon on the 2nd, when midnight comes at UTC−12.
    await chat.wait(DAY - 60)
    sealed = await exported(chat, "Ann", table)
    assert sealed.seed is None and seed not in (await chat.say("Ann", "/seal", table=table)).text
    assert game != "geht-noch-was" or all(None in cards for cards in sealed.decks.values())
    await chat.wait(60)
    record = await exported(chat, "Ann", table)
    assert record.seed == seed and seed in (await chat.say("Ann", "/seal", table=table)).text
    replay = Replay(record).run()
    assert difference(record) is None and replay.engine.scores(replay.state) == (score,)


async def test_whoever_plays_like_the_strong_player_makes_its_score(chat):
    await chat.say("Ann", "/daily")
    score = await finish(chat, ANN, "strong")
    assert f"the strong computer player made {score} points" in chat.find("Ann", "Standings").text


async def test_an_unfinished_try_ends_in_silence_when_its_seed_comes_out(chat):
    await chat.say("Ann", "/daily kniffel", direct("Ann"))
    table = await own_table(chat, ANN)
    await chat.wait(DAY)
    assert (await chat.sitting(table)).table.status == "expired"
    assert [verb for _at, verb, _chat, _message in chat.platform.sent] == ["send"]
    assert not chat.visible("Ann")


async def test_two_processes_deal_the_same_dice_and_post_and_count_once(chat):
    other = chat.restarted()
    asked = [(chat, "Ann"), (other, "Ben"), (other, "Ann"), (chat, "Ben")]
    await asyncio.gather(*(stage.say(name, "/daily") for stage, name in asked))
    await chat.settle()
    tables = [(await chat.services.tables.get(await own_table(chat, person))).table for person in (ANN, BEN)]
    assert tables[0].id != tables[1].id and (tables[0].seed, tables[0].salt) == (
        tables[1].seed,
        tables[1].salt,
    )
    await finish_with(chat, ANN, 200)
    await other.services.daily.count(await other.services.tables.get(tables[0].id))
    chat.clock.now += 12 * HOUR
    await asyncio.gather(chat.settle(), other.settle())
    await chat.settle()
    assert twin(chat).endswith("Points in March:\n1. Ann: 5")
    assert sum(verb == "send" and not message.only for _at, verb, _chat, message in chat.platform.sent) == 1


async def test_forget_reaches_scores_streaks_and_points(chat):
    for _day in range(3):
        for name, score in (("Ann", 200), ("Ben", 100)):
            await chat.say(name, "/daily")
            await finish_with(chat, f"memory:{name}", score)
        await chat.wait(DAY)
    await chat.say("Ben", "/daily")
    await chat.say("Ann", "/dailyset morning on", direct("Ann"))
    await chat.say("Ann", "/daily", direct("Ann"))
    await finish_with(chat, ANN, 20)
    assert "Ann" in public(chat)[-1].source.message.twin
    await chat.say("Ann", "/forget")
    await chat.press("Ann", "Yes, erase")
    await chat.settle()
    assert (
        "Ann" not in public(chat)[-1].source.message.twin and "Ben: 3" in public(chat)[-1].source.message.twin
    )
    assert "Ann" not in await everything_stored(chat.store.redis, longer_than=70)


async def test_it_is_played_on_the_touch_table(chat):
    chat.platform.table_address = "https://example.org/table/"
    await chat.say("Ann", "/daily")
    async with serving(chat.dispatcher, "https://example.org") as port:
        page = await port.open(secret=await link_of(chat, "Ann"))
        table = page.table["table"]
        assert (await page.press("Roll"))["tone"] == "done"
        assert "yours alone" in (await page.send(str(Payload("hint", table=table))))["text"]
        score = await finish(chat, ANN)
        await page.shows(f"You made {score} points")
        assert "place 1 of 1" in (await page.press("Standings"))["page"]["text"]
        assert "strong computer" in (await page.press("Computer's game"))["page"]["text"]


async def test_giving_up_asks_about_the_try(chat):
    await chat.say("Ann", "/daily", direct("Ann"))
    for label in ("More", "Give up"):
        question = await chat.press("Ann", label)
    assert "This try will not count" in question.text


async def test_on_telegram_the_group_gets_one_message(telegram):
    await telegram.services.daily.leagues.choose(
        await telegram.services.daily.leagues.venue(Chat("telegram", str(telegram.chat), rationed=True), ""),
        "kniffel",
    )
    for name in ("Ann", "Ben"):
        await telegram.say(name, "/daily")
    await telegram.press("Ann", "▶ Play")
    table = await own_table(telegram, f"telegram:{telegram.private_id('Ann')}")
    sitting, _presses = await play_by_buttons(telegram, table, curious_for=0)
    assert "your one try" in (await telegram.press("Ann", "▶ Play")).text
    assert (
        f"score of {sitting.table.scores[0]} is in place 1 of 1"
        in (await telegram.press("Ann", "My place")).text
    )
    (message,) = [each for each in telegram.messages() if each["from"]["is_bot"]]
    assert "1 player has finished" in message["caption"]
    await telegram.wait(5 * MINUTE)
    await telegram.say("Cem", "/daily")
    (moved,) = [each for each in telegram.messages() if each["from"]["is_bot"]]
    assert moved["message_id"] > message["message_id"]
    for name in ("Dana", "Eli"):
        await telegram.wait(4 * MINUTE)
        await telegram.say(name, "/daily")
    assert [each["message_id"] for each in telegram.messages() if each["from"]["is_bot"]] == [
        moved["message_id"]
    ]
    await telegram.wait(DAY)
    await telegram.press("Ann", "My game")
    assert (
        "You made" in telegram.visible("Ann")[-1].text
        and len(telegram.fake.chat(telegram.chat).messages) <= 4
    )


async def test_on_discord_the_channel_sees_only_the_days_message(discord):
    venue = await discord.services.daily.leagues.venue(Chat("discord", str(discord.channel)), "")
    await discord.services.daily.leagues.choose(venue, "kniffel")
    await discord.say("Ann", "/daily")
    table = await own_table(discord, f"discord:{discord.fake.user('Ann')['id']}")
    await play_by_buttons(discord, table, curious_for=0)
    for label in ("Review", "Standings", "More…", "Record"):
        await discord.press("Ann", label)
    assert discord.visible("Ann")[-1].source["_files"]
    (seen,) = discord.visible("Ben")
    assert "1 player has finished" in seen.text


async def test_on_discord_a_panel_that_was_put_down_costs_nothing_and_still_gets_its_result(discord):
    for name in ("Ann", "Ben"):
        await discord.say(name, "/daily kniffel")
    table = await own_table(discord, f"discord:{discord.fake.user('Ann')['id']}")

    def to_last_box(tx):
        while tx.engine.lap(tx.state) < 12 or not tx.state.throws:
            playing.play(tx, 0, [computer_move(tx.engine, "simple", tx.state, 0, Random(1))])

    await discord.services.tables.change(table, to_last_box)
    await discord.settle()
    panel = discord.find("Ann", "More…")
    await discord.tap("Ann", panel, [data for _label, data in panel.buttons if ":act" in data][-1])
    await discord.wait(HOUR + 60)
    await discord.say("Cem", "/daily kniffel")
    assert (
        sum(b":panel" in place for place in await discord.store.redis.hkeys(key("shown", discord.room))) == 1
    )
    if (await discord.press("Ann", " · ")).confirm:
        await discord.press("Ann", "Yes")
    await discord.settle()
    assert "You made" in discord.find("Ann", "Standings").text
