import asyncio

import pytest

from bot.chat import Chat
from bot.host.limits import TABLES_A_CHAT, Limits
from bot.services import Services
from tests.support.by_buttons import NAMES
from tests.support.kniffel import finish_with, take_turn
from tests.support.stage import Parlour, direct

pytestmark = pytest.mark.usefixtures("one_thread", "undrawn")


async def seated(parlour, id=None):
    return [seat.name for seat in (await parlour.sitting(id)).table.seats]


async def test_from_the_greeting_to_the_first_throw_by_buttons(parlour):
    await parlour.say("Ann", "/start")
    for name, label in (("Ann", "Kniffel"), ("Ben", "Join"), ("Ben", "Begin")):
        await parlour.press(name, label)
    answer = await parlour.press("Ann", "Roll")
    dice = " ".join(map(str, (await parlour.sitting()).state.dice))
    assert await seated(parlour) == ["Ann", "Ben"]
    assert dice in answer.text and dice in parlour.board().text
    assert parlour.board().picture.startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("/play chess", "no game “chess”"),
        ("/play kniffel jokers=3", "no option “jokers”"),
        ("/play kniffel deadline=9s", "10 seconds to 30 days"),
        ("/play kniffel deadline=31d", "10 seconds to 30 days"),
        ("/play kniffel hints=maybe", "on, off"),
        ("/play kniffel pace=", "live, slow"),
        ("/join", "No game is running here"),
        ("/roll", "No game is running here"),
        ("/export", "No game is running here"),
        ("/move " + "x" * 201, "at most 200"),
    ],
)
async def test_bad_input_names_its_cause_and_opens_nothing(parlour, typed, cause):
    answer = await parlour.say("Ann", typed)
    assert answer.source.tone == "refused" and cause in answer.text
    assert not parlour.platform.posts


async def test_options_as_people_type_them(parlour):
    await parlour.say("Ann", "/play KNIF Frist = 1,5 Tage, hints=aus")
    table = (await parlour.sitting()).table
    assert (table.game, table.deadline, table.hints, table.slow) == ("kniffel", 36 * 3600, False, True)


async def test_a_chat_has_one_lobby_also_when_two_processes_race(parlour):
    other = parlour.restarted()
    answers = await asyncio.gather(parlour.say("Ann", "/play kniffel"), other.say("Ben", "/play kniffel"))
    assert sorted(answer.source.tone for answer in answers) == ["done", "refused"]
    assert "A lobby is open here already: /join" in (await parlour.say("Cem", "/play kniffel")).text
    await parlour.settle()
    assert len(parlour.platform.posts) == 1


async def test_a_full_table_and_a_second_seat_are_refused(parlour):
    await parlour.say("Ann", "/play kniffel")
    for name in NAMES[1:]:
        await parlour.say(name, "/join")
    assert "full with 8" in (await parlour.say("Ivo", "/join")).text
    assert "full with 8" in (await parlour.say("Ann", "/bot")).text
    assert "seat already" in (await parlour.say("Ben", "/join")).text
    assert "no seat" in (await parlour.say("Ivo", "/begin")).text
    assert await seated(parlour) == list(NAMES)


async def test_the_host_passes_on_and_an_empty_lobby_closes(parlour):
    await parlour.say("Ann", "/play kniffel")
    await parlour.say("Ben", "/join")
    await parlour.say("Ann", "/leave")
    assert "1. Ben (host)" in parlour.board().text
    await parlour.say("Ben", "/leave")
    assert [seen.text for seen in parlour.visible("Ann")] == [
        "Kniffel\nThis table was closed before its game began."
    ]
    assert (await parlour.say("Ann", "/play kniffel")).source.tone == "done"


async def test_topics_keep_their_tables_apart(parlour):
    first, second = Chat("memory", "group", "1"), Chat("memory", "group", "2")
    for chat in (first, second):
        await parlour.say("Ann", "/play kniffel", chat)
        await parlour.say("Ann", "/begin", chat)
    await parlour.say("Ann", "/roll", second)
    assert "threw" not in parlour.visible("Ann", first)[-1].text
    assert "threw" in parlour.visible("Ann", second)[-1].text
    assert "No game is running" in (await parlour.say("Ann", "/roll")).text


async def test_a_command_goes_to_the_board_it_replies_to_else_the_only_table_else_the_bot_asks(parlour):
    first = await parlour.start("kniffel", ["Ann"])
    second = await parlour.start("kniffel", ["Ben", "Ann"])
    await parlour.say("Ben", "/roll")
    await parlour.say("Ann", "/roll", table=first)
    assert await parlour.log(first) == await parlour.log(second) == ["roll"]

    assert "Which table" in (await parlour.say("Ann", "/move score ones")).text
    question = parlour.visible("Ann")[-1]
    assert "not for you" in (await parlour.tap("Ben", question, question.payload("▶ Kniffel: Ann"))).text
    for label in ("▶ Kniffel: Ann", "▶ Kniffel: Ann", "Kniffel (2): Ben, Ann"):
        await parlour.tap("Ann", question, question.payload(label))
    assert (await parlour.log(first), await parlour.log(second)) == (["roll", "score ones"], ["roll"])


async def test_limits_on_tables(services):
    parlour = Parlour(Services(services.store, services.clock, Limits(tables_a_person=2)))
    for _ in range(2):
        await parlour.start("kniffel", ["Ann"])
    assert "at 2 tables already" in (await parlour.say("Ann", "/play kniffel")).text
    for number in range(TABLES_A_CHAT - 2):
        await parlour.start("kniffel", [f"Guest {number}"])
    assert f"has {TABLES_A_CHAT} tables" in (await parlour.say("Ben", "/play kniffel")).text


async def test_the_result_names_all_winners_and_offers_a_rematch(parlour):
    await finish_with(parlour, {"Ann": 20, "Ben": 12, "Cem": 20}, "kniffel deadline=1h")
    result = parlour.board()
    assert "Ann and Cem share the win" in result.text
    assert "1. Ann: 20 points\n1. Cem: 20 points\n3. Ben: 12 points" in result.text
    for name in ("Ben", "Cem"):
        await parlour.tap(name, result, result.payload("Rematch"))
    table = (await parlour.sitting()).table
    assert (table.status, table.deadline, await seated(parlour)) == ("lobby", 3600, ["Ben", "Cem"])


async def test_only_the_host_an_admin_or_most_players_stop_a_game(parlour):
    id = await parlour.start("kniffel", NAMES[:4])
    assert "Only the host" in (await parlour.say("Ivo", "/stop")).text
    assert "2 more have" in (await parlour.say("Ben", "/stop")).text
    assert "2 more have" in (await parlour.say("Ben", "/stop")).text
    assert "1 more has" in (await parlour.say("Cem", "/stop")).text
    assert (await parlour.sitting(id)).table.status == "playing"
    await parlour.say("Dana", "/stop")
    assert "stopped early" in parlour.board().text

    parlour.admins.add("Ivo")
    for name in ("Ivo", "Ann"):
        id = await parlour.start("kniffel")
        await parlour.say(name, "/stop")
        assert (await parlour.sitting(id)).table.status == "stopped"


async def test_the_stop_button_asks_first(parlour):
    id = await parlour.start("kniffel")
    await parlour.press("Ann", "More")
    for label in ("Stop the game", "No", "Stop the game"):
        await parlour.press("Ann", label)
        assert (await parlour.sitting(id)).table.status == "playing"
    await parlour.press("Ann", "Yes, end it")
    assert (await parlour.sitting(id)).table.status == "stopped"


async def test_a_stand_in_plays_on_for_a_host_who_leaves_while_due(parlour):
    await parlour.start("kniffel")
    await parlour.say("Ann", "/leave")
    await parlour.wait(10)
    sitting = await parlour.sitting()
    assert sitting.due() == (1,) and sitting.table.host == "memory:Ben"
    assert "Ann has left" in parlour.board().text
    assert "You have left" in (await parlour.say("Ann", "/roll")).text
    await parlour.say("Ben", "/leave")
    assert "stopped early" in parlour.board().text


async def test_a_newcomer_takes_an_abandoned_seat_with_the_hosts_consent(parlour):
    await parlour.start("kniffel", NAMES[:3])
    assert "begun already" in (await parlour.say("Ivo", "/join")).text
    await parlour.say("Ben", "/leave")
    await parlour.say("Ivo", "/join")
    assert "Only the host, Ann" in (await parlour.press("Cem", "Let them in")).text
    assert await seated(parlour) == ["Ann", "Ben", "Cem"]
    await parlour.press("Ann", "Let them in")
    await take_turn(parlour, "Ann")
    assert (await parlour.say("Ivo", "/roll")).text.startswith("Ivo threw")
    assert "no longer open" in (await parlour.press("Ann", "Let them in")).text


async def test_a_chat_starts_in_its_first_language_and_settings_switch_it(parlour):
    parlour.locale = "de-AT"
    await parlour.say("Ann", "/play kniffel")
    parlour.locale = "en"
    assert (await parlour.say("Ben", "/join")).text == "Du spielst mit."
    await parlour.say("Ben", "/settings")
    await parlour.press("Ben", "English")
    assert "Press Join" in parlour.board().text


async def test_the_lobbys_buttons_set_and_unset_the_tables_options(parlour):
    await parlour.say("Ann", "/play rungholt")
    await parlour.press("Ann", "Options")
    assert "no seat" in (await parlour.press("Ivo", "No hints")).text
    for label in ("⏱ 2 min", "⏱ 1 day", "No hints"):
        await parlour.press("Ann", label)
    table = (await parlour.sitting()).table
    assert (table.deadline, table.slow, table.hints) == (24 * 3600, True, False)
    await parlour.press("Ann", "✓ ⏱ 1 day")
    assert (await parlour.sitting()).table.deadline == 0


async def test_with_several_tables_stop_asks_which(parlour):
    running = await parlour.start("kniffel")
    await parlour.say("Cem", "/play cube")
    assert "Which table" in (await parlour.say("Ann", "/stop")).text
    assert (await parlour.sitting(running)).table.status == "playing"


async def test_in_private_a_command_may_mean_a_groups_table_and_is_answered_there(parlour):
    await parlour.start("kniffel")
    for line in ("/play kniffel", "/begin"):
        await parlour.say("Ann", line, direct("Ann"))
    assert "Which table" in (await parlour.say("Ann", "/roll", direct("Ann"))).text
    answer = await parlour.say("Ben", "/leave", direct("Ben"))
    assert (answer.source.tone, answer.text) == ("note", "You have left the table.")


async def test_each_computer_takes_a_name_that_nobody_at_the_table_has(parlour):
    await parlour.start("rungholt", names=("Ann", "blip"), computers=("strong", "simple", "strong"))
    names = [seat.name for seat in (await parlour.sitting()).table.seats]
    assert sorted(names) == ["Ann", "Chip", "Gizmo Pro", "Robo Pro", "blip"]
