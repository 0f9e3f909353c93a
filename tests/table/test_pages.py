"""Menu, lobby, result and the pages beside the board."""

import re

import pytest
from msgspec.structs import replace

from bot.chat.payload import Payload, read_payload
from bot.games.registry import GAMES
from bot.handlers.registry import MENU
from bot.screens.caption import MOST
from bot.screens.scenes import game_of, scene_of
from tests.support.by_buttons import NAMES, SHORT, play_by_buttons
from tests.support.fake_telegram import text_of
from tests.support.kniffel import finish_with, take_turn
from tests.support.stage import Seen, direct


def labels(seen):
    return [label for label, _ in seen.buttons]


async def test_the_menu_shows_each_game_with_players_and_minutes(parlour):
    menu = (await parlour.say("Ann", "/play")).source.message
    assert menu.picture.data.startswith(b"\x89PNG")
    assert "Kniffel (1–8 players, " in menu.twin and menu.twin.count(" min): ") == len(GAMES)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
@pytest.mark.parametrize("private", [False, True])
async def test_two_presses_lead_from_the_menu_to_the_first_decision(parlour, game, private):
    parlour.chat = direct("Ann") if private else parlour.chat
    await parlour.say("Ann", "/start")
    await parlour.press("Ann", game.title)
    await parlour.press("Ann", "Against the computer" if private else "Begin")
    table = (await parlour.sitting()).table
    assert (table.game, table.status) == (game.engine.name, "playing")
    assert len(table.seats) == (2 if private or game.engine.practice else game.engine.seats[0])
    assert not any(
        read_payload(data).command == "begin" for seen in parlour.visible("Ann") for _, data in seen.buttons
    )


async def test_the_menu_suggests_one_round_of_cube_and_a_typed_play_keeps_the_default(parlour):
    await parlour.say("Ann", "/play")
    await parlour.press("Ann", "CUBE")
    await parlour.press("Ann", "Begin")
    assert (await parlour.sitting()).table.options["target"] == "1"
    assert (await parlour.sitting(await parlour.start("cube"))).table.options["target"] == "180"


async def test_a_double_tap_in_the_menu_chooses_once(parlour):
    parlour.chat = direct("Ann")
    await parlour.say("Ann", "/play")
    await parlour.press("Ann", "Kniffel")
    parlour.clock.now -= 0.3
    await parlour.press("Ann", "Alone")
    assert "Alone" in labels(parlour.visible("Ann")[-1])


async def test_the_lobby_keeps_options_and_seal_under_buttons(parlour):
    await parlour.say("Ann", "/play kniffel")
    lobby = parlour.board()
    assert labels(lobby)[:2] == ["✉ Invite", "Seats ▾"]
    assert labels(lobby)[2:] == ["Join", "Begin", "+ Computer", "Options ▾", "🎓 Learn", "Rules", "🔒 Seal"]
    assert "1. Ann (host)" in lobby.text and " minutes." in lobby.text and len(lobby.text) <= MOST
    await parlour.press("Ann", "Options")
    assert labels(parlour.board())[-7:] == [*labels(lobby)[2:5], "Options ▴", *labels(lobby)[6:]]
    await parlour.press("Ann", "Play over days")
    assert "A slow table" in parlour.board().text


async def test_picking_a_game_while_a_lobby_is_open_needs_no_typing(parlour):
    for name, game in (("Ann", "CUBE"), ("Ann", "Rungholt"), ("Ben", "Kniffel")):
        await parlour.say(name, "/play")
        answer = await parlour.press(name, game)
    assert answer.text.startswith("A lobby for Rungholt is open here already.")
    await parlour.press("Ben", "Join")
    table = (await parlour.sitting()).table
    assert (table.game, [seat.name for seat in table.seats]) == ("rungholt", ["Ann", "Ben"])


async def test_a_result_leads_with_the_winner_and_any_personal_best(parlour):
    await finish_with(parlour, {"Ann": 20, "Ben": 10})
    assert "⭐" not in parlour.board().text
    await finish_with(parlour, {"Ann": 20, "Ben": 11})
    assert parlour.board().text.splitlines()[1:3] == ["🏆 Ann wins!", "⭐ A personal best for Ben!"]
    assert (await parlour.sitting()).table.seed not in parlour.board().text


async def test_a_caption_keeps_its_limit_with_eight_long_names_and_says_whose_move_it_is(parlour):
    names = [f"{name} von und zu Langenscheidt-Ost" for name in NAMES]
    await parlour.say(names[0], "/settings de")
    await parlour.say(names[0], "/play rungholt deadline=1m")
    for name in names[1:]:
        await parlour.say(name, "/join")
    await parlour.say(names[0], "/begin")
    await parlour.wait(200)
    await parlour.say(names[0], "/stop")
    boards = [message for _, _, _, message in parlour.platform.sent if message.picture]
    assert len(boards) > 5 and max(len(f"{each.title}\n{each.text}") for each in boards) <= MOST
    assert all(any(sign in each.text for sign in "▶⏳🎲⏸") for each in boards[:-1])


@pytest.mark.parametrize(
    ("computers", "cause"), [((), "to a stand-in"), (["simple"], "ends the game for good")]
)
async def test_leaving_asks_and_says_what_will_happen(parlour, computers, cause):
    id = await parlour.start("kniffel", ["Ann"] if computers else ["Ann", "Ben"], computers)
    await parlour.press("Ann", "More")
    for answer in ("No", "Yes, leave"):
        assert cause in (await parlour.press("Ann", "Leave")).text
        assert not (await parlour.sitting(id)).table.seats[0].left
        await parlour.press("Ann", answer)
    table = (await parlour.sitting(id)).table
    assert table.seats[0].left and table.ended == bool(computers)


async def test_every_page_has_a_way_back_and_others_see_none(parlour):
    await parlour.start("kniffel")
    await parlour.say("Ann", "/roll")
    bens = parlour.visible("Ben")
    await parlour.press("Ann", "More")
    for label in ("Look back", "Rules", "Seal"):
        await parlour.press("Ann", label)
        assert len(parlour.visible("Ann")) == 2
        await parlour.press("Ann", "◀ Back")
    await parlour.press("Ann", "Close")
    await parlour.press("Ann", "See all")
    assert parlour.visible("Ann")[-1].picture and parlour.visible("Ben") == bens
    await parlour.press("Ann", "Close")
    assert parlour.visible("Ann") == bens


@pytest.mark.parametrize("label", ["More", "See all"])
async def test_in_a_telegram_group_a_page_opens_in_private_also_for_an_onlooker(telegram, label):
    # Their first game would have Learn in the place of Table.
    await telegram.start("kniffel")
    await telegram.say("Ann", "/stop")
    id = await telegram.start("kniffel")
    await telegram.say("Ann", "/roll")
    group, own = list(map(text_of, telegram.messages())), telegram.private_id("Ivo")
    assert "does not stand" in (await telegram.say("Ivo", f"/start lookback_{id}", own)).text
    await telegram.press("Ivo", label)
    await telegram.press("Ivo", "Look back")
    page = telegram.find("Ivo", "◀ Back")
    assert "Throw 1 of 1" in page.text and page.picture
    assert page.payload("To the game").endswith(f"/{telegram.board().handle}")
    await telegram.tap("Ivo", page, page.payload("Close"))
    assert not any("Throw 1" in text_of(message) for message in telegram.messages(own))
    assert list(map(text_of, telegram.messages())) == group


@pytest.mark.parametrize("game", GAMES)
async def test_look_back_shows_each_throw_as_everyone_saw_it(parlour, game):
    await parlour.say("Ann", "/settings chat text on")
    id, seen = await parlour.start(SHORT.get(game, game)), {}

    def note(snapshot):
        table = snapshot.table
        if table.last_throw == table.decision and not any(seat.draft for seat in table.seats):
            scene = scene_of(snapshot, "en")
            seen[table.decision] = game_of(table).look_back(scene).twin
        return len(seen) > 3

    await play_by_buttons(parlour, id, until=note, curious_for=0)
    await parlour.press("Ivo", "More")
    await parlour.press("Ivo", "Look back")
    twins = [parlour.visible("Ivo")[-1].source.message.twin]
    while "Throw 1 of" not in parlour.visible("Ivo")[-1].text:
        await parlour.press("Ivo", "◀")
        twins.insert(0, parlour.visible("Ivo")[-1].source.message.twin)
    assert [twin for twin in twins if twin in seen.values()] == list(seen.values())
    assert not any("⏪" in each.text for each in parlour.visible("Ann"))


async def throws_stay(stage):
    await stage.say("Ann", "/settings throws on")
    await stage.start("kniffel")
    throws = []
    for name in ("Ann", "Ben"):
        for _ in range(2):
            await stage.say(name, "/roll")
            throws.append(stage.board().picture)
        await stage.say(name, "/move score ones")
    posts = [seen for seen in stage.visible("Ann") if seen.picture]
    assert [seen.buttons for seen in posts[:-1]] == [[]] * 4
    assert [seen.picture for seen in posts[:-1]] == throws
    assert len(set(throws)) == 4 and "Ann, it is your move" in posts[-1].text and posts[-1].buttons


async def test_with_throws_on_each_throws_picture_stays_on_telegram(telegram):
    await throws_stay(telegram)


async def test_with_throws_on_each_throws_picture_stays_on_discord(discord):
    await throws_stay(discord)


async def test_the_board_is_not_posted_anew_while_somebody_chooses(parlour):
    await parlour.start("icecool")
    await parlour.wait(59)
    table = await parlour.sitting()
    placer, runner = (table.table.seats[seat].name for seat in (table.due()[0], 1 - table.due()[0]))
    await parlour.say(placer, "/move place 400 500")
    await parlour.wait(5)
    handle = parlour.board().handle
    await parlour.wait(30)
    await parlour.tap(runner, parlour.board(), parlour.board().buttons[0][1])
    await parlour.wait(40)
    await parlour.say(runner, "/move flick 180 2")
    # The animation is running, and the next player begins to aim.
    await parlour.tap(placer, parlour.board(), parlour.board().buttons[0][1])
    await parlour.wait(10)
    assert (await parlour.sitting()).table.seats[table.due()[0]].draft
    assert parlour.board().handle == handle


async def test_a_review_is_posted_once_and_in_text_mode_as_text(parlour):
    await parlour.say("Ann", "/settings chat text on")
    await parlour.start("kniffel sheet=classic", ["Ann"])
    await play_by_buttons(parlour, parlour.table_id(), curious_for=0)
    answers = [(await parlour.press(name, "Review")).source for name in ("Ann", "Ben")]
    assert [answer.tone for answer in answers] == ["public", "note"]
    assert all(answer.message.twin and not answer.message.picture for answer in answers)


async def test_deutsch_on_the_greeting_reaches_the_running_board(parlour):
    await parlour.say("Ann", "/start")
    await parlour.start("kniffel")
    await parlour.press("Ann", "Deutsch")
    assert "Ann, du bist dran" in parlour.board().text


async def test_a_german_notice_speaks_of_several_and_hilfe_is_answered(telegram):
    await telegram.say("Ann", "/settings de")
    assert "/play" in (await telegram.say("Ann", "/hilfe")).text
    for name, line in (("Ann", "/play geht noch was"), ("Ben", "/join"), ("Cem", "/join"), ("Ann", "/begin")):
        await telegram.say(name, line)
    await telegram.wait(90)
    assert "Wir warten auf Ann, Ben und Cem." in text_of(telegram.messages()[-1])


async def test_a_standing_order_shows_on_the_board_and_marks_its_moves(parlour):
    id = await parlour.start("rungholt", ["Ann"])
    await parlour.press("Ann", "More")
    await parlour.press("Ann", "Standing orders")
    await parlour.press("Ann", "Always flood for me")
    assert "⚙ Standing orders: Ann" in parlour.board().text
    await play_by_buttons(
        parlour, id, until=lambda snapshot: any(each.by_order for each in snapshot.table.events)
    )
    assert any("(standing order)" in message.text for _, _, _, message in parlour.platform.sent)


async def test_the_board_says_whose_move_undo_takes_back(parlour):
    await parlour.start("kniffel")
    undo = next(key for key in parlour.board().source.message.keys[-1].buttons if "↩" in key.label)
    assert undo.disabled
    await take_turn(parlour, "Ann")
    assert "↩ Ann" in labels(parlour.board())


async def test_a_busy_group_is_led_to_the_private_chat(telegram):
    await telegram.start("rungholt", NAMES[:6])
    assert "Private is quicker" in telegram.board().text
    await telegram.press("Dana", "Private")
    assert "Rungholt · Dana" in text_of(telegram.messages(telegram.private_id("Dana"))[-1])


async def about_to_zero_a_box(stage):
    """Returns the board, and the payload that enters five different dice as Blub."""
    await stage.start("kniffel")
    await stage.arrange(replace((await stage.sitting()).state, dice=(1, 2, 3, 4, 6), throws=3))
    await stage.wait(4)
    table = (await stage.sitting()).table
    return stage.board(), str(Payload("act", "score blub", table.id, table.decision))


async def test_after_no_the_same_button_asks_again(parlour):
    board, zero = await about_to_zero_a_box(parlour)
    question = await parlour.tap("Ann", board, zero)
    assert (await parlour.tap("Ann", board, zero)).confirm
    await parlour.tap("Ann", Seen("question", "", [], source=board.source), question.source.decline.action)
    again = await parlour.tap("Ann", board, zero)
    assert again.text == question.text and await parlour.log() == []
    await parlour.tap("Ann", board, again.confirm)
    assert await parlour.log() == ["score blub"]


async def test_on_telegram_the_same_button_says_yes_but_not_as_a_double_tap_or_much_later(telegram):
    board, zero = await about_to_zero_a_box(telegram)
    for wait in (0.3, 61, 1):
        answer = await telegram.tap("Ann", board, zero, wait)
        assert await telegram.log() == []
    assert answer.source["show_alert"] and "again for yes" in answer.text
    await telegram.tap("Ann", board, zero)
    assert await telegram.log() == ["score blub"]


@pytest.mark.parametrize(("apart", "throws"), [(0.15, 1), (0.35, 1), (0.8, 2)])
async def test_a_double_tap_makes_one_move_although_the_board_was_redrawn_between(parlour, apart, throws):
    await parlour.start("kniffel")
    for _ in range(2):
        table = (await parlour.sitting()).table
        await parlour.tap("Ann", parlour.board(), str(Payload("act", "roll", table.id, table.decision)))
        # The stage lets half a second pass before each press.
        parlour.clock.now += apart - 0.5
    assert await parlour.log() == ["roll"] * throws


async def test_help_leads_with_a_few_commands_and_has_all_one_press_away(parlour):
    def listed(page):
        return re.findall(r"^/(\w+) –", page.text, re.MULTILINE)

    assert listed(await parlour.say("Ben", "/help")) == ["play", "learn", "daily", "rules", "tournament"]
    assert sorted(listed(await parlour.press("Ben", "All commands"))) == sorted(
        command.name for command in MENU if not command.for_admins
    )
    parlour.admins.add("Ada")
    assert listed(await parlour.say("Ada", "/help"))[5:] == ["admin"]
