"""Lessons as a learner meets them. The dice and moves are those of Kniffel's lesson."""

import pytest

from bot.chat.payload import Payload, read_payload
from bot.games import teaching
from bot.games.registry import GAMES
from bot.host.clock import DAY, HOUR, MINUTE
from bot.store.keys import key
from bot.store.models import Profile
from engines.registry import ENGINES
from tests.example.pig import PigGame
from tests.support.results import count
from tests.support.stage import GROUP, direct, everything_stored
from tests.support.touch import link_of, serving

PUBLIC = "https://games.example"
# What the steps without a marked button ask for.
QUIZ = {"7/11": "Large straight · 40", "11/11": "Blub · 50"}


def lesson(stage, name="Ann"):
    return next(seen for seen in reversed(stage.visible(name)) if "🎓 Kniffel" in seen.text)


async def lesson_id(stage, name="Ann"):
    return (await stage.store.documents.get(Profile, f"memory:{name}")).lesson


async def follow(stage, name="Ann", until="Lesson done"):
    for _ in range(30):
        if until in (seen := lesson(stage, name)).text:
            return seen
        label = next((label for step, label in QUIZ.items() if f"· {step}" in seen.text), "👉")
        label = "Next" if "Next ▶" in dict(seen.buttons) else label
        await stage.tap(name, seen, seen.payload(label))
    raise AssertionError(f"stuck at {seen.text!r}")


@pytest.fixture
async def port(parlour):
    parlour.platform.table_address = f"{PUBLIC}/table/"
    async with serving(parlour.dispatcher, PUBLIC) as port:
        yield port


async def test_on_discord_a_lesson_from_the_lobby_is_seen_by_its_learner_alone(discord):
    await discord.say("Ben", "/play kniffel")
    before = discord.visible("Ben")
    await discord.press("Ann", "🎓 Learn")
    await follow(discord, until="3/11")
    assert "A fourth 4!" in lesson(discord).text and lesson(discord).picture
    assert discord.visible("Ben") == before
    await discord.press("Ann", "✕ Leave")
    assert discord.visible("Ben") == before and discord.visible("Ann") == [discord.board()]


async def test_on_discord_a_panel_outlives_a_wrong_move_and_its_own_token(discord):
    await discord.set_room(discord.room, text_only=True)
    await discord.say("Ann", "/learn kniffel")
    await discord.press("Ann", "Roll")
    await discord.press("Ann", "Müllschlucker")
    panel, answer = discord.visible("Ann")
    assert "2/11" in panel.text and "Keep just the three 4s" in answer.text and not answer.buttons
    await discord.wait(20 * MINUTE)
    id = read_payload(panel.payload("Leave")).table
    await discord.services.tables.change(id, teaching.demonstrate)
    await discord.settle()
    assert "2/11" in lesson(discord).text
    await discord.press("Ann", "Keep 4 4 4")
    assert "3/11" in lesson(discord).text and lesson(discord).handle == panel.handle


async def test_the_buttons_under_a_lesson_work_after_its_table_is_deleted(parlour):
    await parlour.say("Ann", "/learn kniffel", direct("Ann"))
    await parlour.press("Ann", "✕ Leave")
    await parlour.store.redis.delete(key("table", await lesson_id(parlour)))
    assert "Throw five dice" in (await parlour.press("Ann", "Rules")).text
    await parlour.press("Ann", "Once more")
    assert "1/11" in lesson(parlour).text


async def test_from_a_telegram_group_it_is_played_to_its_end_in_private(telegram):
    await telegram.set_room(f"telegram:{telegram.private_id('Ann')}", text_only=True)
    await telegram.say("Ben", "/play kniffel")
    before = telegram.messages()
    await telegram.press("Ann", "🎓 Learn")
    done = await follow(telegram)
    assert done.source["chat"]["id"] == telegram.private_id("Ann") and telegram.messages() == before
    await telegram.press("Ann", "Back to your game")
    assert "To the game" in dict(telegram.visible("Ann")[-1].buttons)


async def test_typed_in_a_telegram_group_it_gives_a_link_that_opens_that_lesson(telegram):
    (reply,) = (await telegram.say("Ann", "/learn kniff")).source
    ((link,),) = reply["reply_markup"]["inline_keyboard"]
    await telegram.say("Ben", f"/start {link['url'].partition('=')[2]}", telegram.private_id("Ben"))
    assert "1/11" in lesson(telegram, "Ben").text


async def test_the_menu_leads_to_a_lesson_that_counts_nowhere_and_that_to_a_game(parlour):
    await parlour.set_room(GROUP.room, text_only=True)
    await parlour.say("Ann", "/play")
    await parlour.press("Ann", "🎓 Learn a game")
    await parlour.press("Ann", "🎓 Kniffel")
    await follow(parlour)
    # 16 for Fours, 40 for the straight, 15 for the Müllschlucker, 0 for the struck chance, 50 for the Blub.
    assert (await parlour.sitting(await lesson_id(parlour))).state.sheet.total == 121
    await parlour.press("Ann", "Play it now")
    assert "1. Ann (host)" in parlour.board("Ben").text
    await parlour.wait(2 * DAY)
    assert not await parlour.store.redis.keys("*:standings:*")


@pytest.mark.parametrize("chat", [GROUP, direct("Ann")])
async def test_one_that_is_abandoned_never_calls_and_is_gone_after_a_day(parlour, chat):
    await parlour.say("Ann", "/learn kniffel", chat)
    await parlour.press("Ann", "Roll")
    await parlour.press("Ann", "6")
    sent, table = len(parlour.platform.sent), key("table", await lesson_id(parlour))
    await parlour.wait(DAY - HOUR)
    assert len(parlour.platform.sent) == sent
    await parlour.wait(2 * HOUR)
    assert {verb for _at, verb, _chat, _message in parlour.platform.sent[sent:]} <= {"edit"}
    assert 0 < await parlour.store.redis.ttl(table) <= 10 * MINUTE
    assert ":panel" not in str(await parlour.store.redis.hkeys(key("shown", chat.room)))


async def test_a_lesson_is_on_no_list_and_has_no_record(parlour):
    await parlour.say("Ann", "/learn kniffel", direct("Ann"))
    assert "You sit at no table" in (await parlour.say("Ann", "/mygames")).text
    assert "No game is running" in (await parlour.say("Ann", "/export", direct("Ann"))).text


async def test_a_daily_game_that_offered_it_is_taken_up_again(parlour):
    await parlour.say("Ann", "/daily kniffel", direct("Ann"))
    await parlour.press("Ann", "🎓 Learn")
    await parlour.press("Ann", "✕ Leave")
    await parlour.press("Ann", "Back to your game")
    assert "🎲 Roll" in dict(parlour.visible("Ann")[-1].buttons)


async def test_a_wrong_move_is_answered_kindly_and_changes_nothing(parlour):
    await parlour.say("Ann", "/learn kniffel")
    before = await follow(parlour, until="2/11")
    await parlour.press("Ann", "6")
    assert "👉" not in str(lesson(parlour).buttons)
    answer = await parlour.press("Ann", "Throw the rest")
    assert answer.source.tone == "note" and "Keep just the three 4s" in answer.text
    assert (lesson(parlour).text, lesson(parlour).buttons) == (before.text, before.buttons)
    assert "only dice that you have: 1 4 4 4 6" in (await parlour.say("Ann", "/move keep 5")).text
    await parlour.press("Ann", "Keep 4 4 4")
    assert "A fourth 4!" in lesson(parlour).text


async def test_an_old_button_a_double_tap_and_a_restart_skip_no_step(parlour):
    await parlour.say("Ann", "/learn kniffel")
    first = lesson(parlour)
    request = parlour.press_request("Ann", first, first.payload("Show me"))
    assert (await parlour.ask(request)).text.startswith("I played")
    again = parlour.restarted()
    assert (await again.ask(request)).source.repeat
    assert "out of date" in (await again.tap("Ann", first, first.payload("Show me"))).text
    assert "2/11" in lesson(again).text


async def test_text_mode_has_the_pointer_in_words_and_moves_can_be_typed(parlour):
    await parlour.set_room(GROUP.room, text_only=True, language="de")
    await parlour.say("Ann", "/learn kniffel")
    await parlour.say("Ann", "/roll")
    message = lesson(parlour).source.message
    assert not message.picture and message.twin.startswith("👉 Die drei Vieren\n")
    assert "4 4 4" in (await parlour.say("Ann", "/hint")).text
    await parlour.say("Ann", "/move behalte 444")
    assert "3/11" in lesson(parlour).text and len(parlour.visible("Ann")) == 1


async def test_a_typed_command_goes_where_its_sender_played_last(parlour):
    id = await parlour.start("kniffel")
    await parlour.say("Ann", "/learn kniffel")
    await parlour.say("Ann", "/roll")
    assert "2/11" in lesson(parlour).text and await parlour.log(id) == []
    await parlour.tap("Ann", board := parlour.board(), board.payload("Roll"))
    await parlour.say("Ann", "/roll")
    assert await parlour.log(id) == ["roll", "roll"]
    await parlour.press("Ann", "Show me")
    await parlour.say("Ann", "/stop")
    assert (await parlour.sitting(id)).table.status == "playing"
    assert (await parlour.sitting(await lesson_id(parlour))).table.ended


async def test_a_new_lesson_takes_the_place_of_the_old(parlour):
    await parlour.say("Ann", "/learn kniffel")
    old = lesson(parlour)
    await parlour.say("Ann", "/learn geht noch was")
    (new,) = parlour.visible("Ann")
    assert "Geht noch was? · 1/13" in new.text
    assert "lesson is over" in (await parlour.tap("Ann", old, old.payload("Show me"))).text


async def test_nobody_else_and_no_other_command_reaches_a_lesson(parlour):
    await parlour.say("Ann", "/learn kniffel")
    seen, id = lesson(parlour), await lesson_id(parlour)
    for name, data in (
        ("Ben", seen.payload("Roll")),
        ("Ben", seen.payload("Leave")),
        ("Ben", str(Payload("join", table=id))),
        ("Ann", str(Payload("autopilot", table=id))),
        ("Ann", str(Payload("export", table=id))),
    ):
        assert (await parlour.tap(name, seen, data)).source.tone == "refused"
    real = await parlour.start("kniffel")
    assert (await parlour.tap("Ann", seen, str(Payload("lesson", "leave", real)))).source.tone == "refused"
    assert lesson(parlour).text == seen.text and (await parlour.sitting(real)).table.status == "playing"


async def test_forget_erases_a_learner(parlour):
    await parlour.say("Annemone", "/learn geht-noch-was")
    await parlour.say("Annemone", "/learn kniffel")
    await parlour.say("Annemone", "/forget")
    await parlour.press("Annemone", "Yes, erase")
    await parlour.wait(10)
    assert "Annemone" not in await everything_stored(parlour.store.redis)


async def test_a_game_without_a_lesson_offers_none_and_says_so(parlour, monkeypatch):
    monkeypatch.setitem(GAMES, "pig", pig := PigGame())
    monkeypatch.setitem(ENGINES, "pig", pig.engine)
    assert "Pig has no lesson" in (await parlour.say("Ann", "/learn pig")).text
    assert "There is no game “chess”" in (await parlour.say("Ann", "/learn chess")).text
    await parlour.start("pig")
    assert not [sent for sent in parlour.platform.sent if "🎓" in str(sent)]


async def test_only_the_first_round_of_a_first_game_offers_the_lesson(parlour):
    await parlour.say("Ben", "/learn kniffel")
    await parlour.press("Ben", "✕ Leave")
    await parlour.start("kniffel")
    assert "🎓 Ann: new to this game?" in parlour.board().text and "🎓 Learn" in dict(parlour.board().buttons)
    for name in ("Ann", "Ben"):
        await parlour.say(name, "/roll")
        await parlour.say(name, "/move score müllschlucker")
    assert "🎓" not in str(parlour.board().buttons) + parlour.board().text
    await parlour.say("Ann", "/stop")
    await parlour.start("kniffel", ("Ann", "Cem"))
    assert "🎓 Cem: new" in parlour.board().text


async def test_whoever_has_a_result_is_no_newcomer(parlour):
    await count(parlour, {"Ann": 20})
    await parlour.start("kniffel")
    assert "🎓 Ben: new" in parlour.board().text


async def test_a_page_goes_from_its_lobby_through_the_lesson_and_back(parlour, port):
    await parlour.say("Ann", "/play kniffel")
    page, sent = await port.open(secret=await link_of(parlour, "Ann")), len(parlour.platform.sent)
    await page.press("🎓 Learn")
    assert (await page.shows("1/11"))["twin"].startswith("👉 The five dice")
    await page.press("Roll the five dice")
    await page.shows("2/11")
    assert "Keep just the three 4s" in (await page.press("Müllschlucker"))["text"]
    for number in range(2, 12):
        await page.shows(f"{number}/11")
        parlour.clock.now += 1
        await page.press("Next" if number == 9 else "Show me")
    await page.shows("Lesson done")
    await page.press("Back to your game")
    await page.shows("Press Join")
    await parlour.settle()
    assert len(parlour.platform.sent) == sent


async def test_page_and_panel_show_the_same_lesson(parlour, port):
    await parlour.say("Ann", "/learn kniffel")
    page = await port.open(secret=await link_of(parlour, "Ann"))
    await page.press("Roll")
    await parlour.settle()
    await parlour.press("Ann", "Keep 4 4 4")
    await page.shows("3/11")
