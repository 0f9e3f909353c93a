"""No move is lost, doubled, or made by the wrong person."""

import asyncio
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.chat import Chat, Press
from bot.chat.payload import Payload, read_payload
from bot.handlers.registry import COMMANDS
from bot.store.keys import key
from engines.kniffel import Kniffel
from engines.record import read_record
from engines.replay import Replay
from tests.support.kniffel import first_throw, take_turn
from tests.support.stage import direct

pytestmark = pytest.mark.usefixtures("undrawn")


async def test_a_double_press_and_a_typed_move_at_once_make_one_move(parlour):
    await parlour.start("kniffel")
    await parlour.say("Ann", "/roll")
    board, other = parlour.board(), parlour.restarted()
    press = board.payload("Müllschlucker")
    answers = await asyncio.gather(
        parlour.tap("Ann", board, press), other.tap("Ann", board, press), other.say("Ann", "/move score ones")
    )
    assert sum("Ann entered" in answer.text and answer.source.tone == "done" for answer in answers) == 1
    assert len(await parlour.log()) == 2


async def test_a_stale_button_says_how_things_stand(parlour):
    await parlour.start("kniffel")
    board = parlour.board()
    throw = await parlour.press("Ann", "Roll")
    again = await parlour.tap("Ann", board, board.payload("Roll"))
    assert again.text == f"That button is out of date.\n{throw.text}\n▶ Ann, it is your move."
    assert await parlour.log() == ["roll"]


async def test_an_update_counts_once_a_refused_one_too(parlour):
    await parlour.start("kniffel")
    throw, too_early = parlour.request("Ann", "roll"), parlour.request("Ben", "roll")
    for request in (throw, too_early, throw):
        await parlour.ask(request)
    await parlour.say("Ann", "/move score ones")
    assert (await parlour.restarted().ask(too_early)).source.repeat
    assert await parlour.log() == ["roll", "score ones"]


async def test_a_repeated_update_does_not_reach_a_later_table(parlour):
    before_any, play = parlour.request("Ann", "roll"), parlour.request("Ann", "play", "kniffel")
    stop = parlour.request("Ann", "stop")
    for request in (before_any, play, stop, play):
        await parlour.ask(request)
    id = await parlour.start("kniffel", ["Ann"])
    for request in (before_any, play, stop):
        assert (await parlour.ask(request)).source.repeat
    assert (await parlour.sitting(id)).table.status == "playing" and await parlour.log(id) == []


async def test_commands_of_one_chat_keep_their_order_and_other_chats_do_not_wait(parlour):
    lines = [("Ann", "play", "kniffel"), ("Ben", "join", ""), ("Ann", "begin", "")]
    lines += [(name, *move) for name in ("Ann", "Ben") for move in (("roll", ""), ("move", "score twos"))]
    async with parlour.dispatcher.queue(parlour.chat):
        waiting = [asyncio.create_task(parlour.dispatcher.ask(parlour.request(*line))) for line in lines]
        assert (await parlour.say("Cem", "/play kniffel", Chat("memory", "other"))).source.tone == "done"
        assert not any(task.done() for task in waiting)
    assert [answer.tone for answer in await asyncio.gather(*waiting)] == ["done"] * len(lines)
    await parlour.settle()
    assert await parlour.log() == ["roll", "score twos"] * 2


async def test_nobody_moves_for_the_seat_due(parlour):
    await parlour.start("kniffel")
    assert (await parlour.press("Ben", "Roll")).text == "It is not your turn. ▶ Ann, it is your move."
    assert "not your turn" in (await parlour.say("Ben", "/roll")).text
    assert "no seat in this game" in (await parlour.press("Ivo", "Roll")).text
    assert "no seat in this game" in (await parlour.say("Ivo", "/roll")).text
    assert await parlour.log() == []


async def test_a_wrong_move_gets_the_nearest_legal_ones(parlour):
    await parlour.start("kniffel")
    await parlour.say("Ann", "/roll")
    assert "Try:\n/move score full-house" in (await parlour.say("Ann", "/move scroe full huose")).text


async def test_a_suggested_move_is_in_the_players_language(parlour):
    await parlour.start("rungholt")
    assert (await parlour.say("Ann", "/move rlol")).text.endswith("Try:\n/move roll")
    await parlour.say("Ann", "/settings language de")
    assert (await parlour.say("Ann", "/move rlol")).text.endswith("Versuch es mit:\n/move würfeln")


async def test_a_panel_in_the_group_takes_only_its_own_seat(parlour):
    parlour.reach = False
    await parlour.start("kniffel")
    await parlour.say("Ann", "/panel")
    assert "another player's panel" in (await parlour.press("Ben", "Roll")).text
    await parlour.press("Ann", "Roll")
    await parlour.say("Ann", "/move score ones")
    assert [seen.text.partition("\n")[0] for seen in parlour.visible("Ann")] == ["Kniffel"]


@pytest.mark.parametrize(
    "command", sorted({*COMMANDS, "pick"} - {"play", "new", "help", "start", "greet", "anonymous"})
)
async def test_forged_buttons_from_another_chat_change_and_show_nothing(parlour, command):
    id = await parlour.start("kniffel")
    before = await parlour.store.redis.hgetall(key("table", id))
    for chat in (Chat("memory", "elsewhere"), direct("Ivo")):
        for text in ("", "roll", "yes", "slow", "x=\x7f"):
            fields = {"table": id, "press": Press(decision=3)}
            answer = await parlour.ask(parlour.request("Ivo", command, text, chat, **fields))
            assert "Ann" not in str(answer.source.message) + answer.text
    assert await parlour.store.redis.hgetall(key("table", id)) == before


async def test_a_forged_decision_or_table_is_refused(parlour):
    id, board = await parlour.start("kniffel"), parlour.board()
    now = (await parlour.sitting()).table.decision
    for forged, cause in (
        (Payload("act", "roll", id, 999), "out of date"),
        (Payload("act", "roll", "a" * 12, 3), "no longer exists"),
        (Payload("act", "fly", id, now), "does nothing here"),
        ("2:act:whatever", "do not know that button"),
    ):
        assert cause in (await parlour.tap("Ann", board, str(forged))).text
    assert await parlour.log() == []


@settings(max_examples=300)
@given(st.text() | st.from_regex(r"1:[a-z]{0,13}[0-9]?:[a-z0-9]{11,13}:[0-9]{0,10}:.*", fullmatch=True))
def test_any_button_data_decodes_to_something_stable(data):
    payload = read_payload(data)
    assert read_payload(str(payload)) == payload


async def test_games_buttons_and_drafts_survive_a_restart(parlour):
    await parlour.start("kniffel")
    await parlour.arrange(first_throw(1, 2, 4, 5, 6))
    await parlour.tap("Ann", board := parlour.board(), board.payload("4"))
    await parlour.restarted().tap("Ann", board, board.payload("Throw the rest"))
    assert await parlour.log() == ["keep 4"]


async def test_undo_takes_back_an_entry_but_no_throw(parlour):
    await parlour.start("kniffel")
    assert "no move to take back" in (await parlour.say("Ann", "/undo")).text
    await parlour.say("Ann", "/roll")
    before, old_board = (await parlour.sitting()).state, parlour.board()
    assert "dice were thrown" in (await parlour.say("Ann", "/undo")).text
    await parlour.say("Ann", "/move score ones")
    bens_board = parlour.board()
    assert "no move to take back" in (await parlour.press("Ben", "↩ Ann")).text
    await parlour.press("Ann", "↩ Ann")
    assert ((await parlour.sitting()).state, await parlour.log()) == (before, ["roll"])
    assert "entered" not in parlour.board().text
    # The same position again, but never the same decision.
    assert "out of date" in (await parlour.tap("Ann", old_board, old_board.payload("Müllschlucker"))).text
    await parlour.say("Ann", "/move score twos")
    assert "out of date" in (await parlour.tap("Ben", bens_board, bens_board.payload("Roll"))).text
    await parlour.say("Ben", "/roll")
    assert "dice were thrown" in (await parlour.say("Ann", "/undo")).text


async def test_hints_are_for_the_seat_due_and_named_in_the_result(parlour):
    await parlour.start("kniffel")
    assert "only when it is your turn" in (await parlour.say("Ben", "/hint")).text
    assert (await parlour.press("Ann", "Hint")).text.startswith("💡")
    board = parlour.board()
    await parlour.say("Ann", "/stop")
    assert "Hints were used by Ann." in parlour.board().text
    assert "game is over" in (await parlour.tap("Ann", board, board.payload("Hint"))).text

    await parlour.start("kniffel hints=off")
    assert "Hints are off" in (await parlour.say("Ann", "/hint")).text
    assert not any("Hint" in label for label, _ in parlour.board().buttons)


async def test_a_computer_moves_at_a_pace_that_people_can_follow(parlour):
    await parlour.start("kniffel", ["Ann"], ["strong"])
    await take_turn(parlour, "Ann")
    await parlour.wait(1.9)
    assert len(await parlour.log()) == 2
    await parlour.wait(0.2)
    assert (await parlour.log())[2:] == ["roll"]
    await parlour.wait(6)
    assert (await parlour.sitting()).due() == (0,)


async def test_export_gives_the_running_game_without_its_seed_then_the_last_finished_one(parlour):
    await parlour.start("kniffel")
    await take_turn(parlour, "Ann", "sixes")
    state = (await parlour.sitting()).state
    running = (await parlour.say("Ivo", "/export")).source.message.file.data
    assert json.loads(running)["moves"] == [["Ann", "roll"], ["Ann", "score sixes"]]
    assert (await parlour.sitting()).table.seed.encode() not in running
    assert Replay(read_record(running)).run().state == state
    await parlour.say("Ann", "/stop")
    await parlour.say("Ann", "/play kniffel")
    assert json.loads((await parlour.say("Ivo", "/export")).source.message.file.data)["seed"]


async def test_players_of_one_name_are_told_apart_also_in_the_record(parlour):
    for person, command in (("a", "play"), ("b", "join"), ("c", "join"), ("a", "begin")):
        name = "\u202eAnn\n" if person == "c" else "Ann"
        await parlour.ask(
            parlour.request(person, command, "kniffel" * (command == "play"), sender={"name": name})
        )
    record = read_record((await parlour.say("a", "/export")).source.message.file.data)
    assert record.players == ["Ann", "(2) Ann", "(3) Ann"]


async def test_a_flood_is_refused_past_a_burst_of_100_and_then_admitted_at_20_a_second(parlour):
    async def admitted(count, name="Ann"):
        answers = [await parlour.dispatcher.answer(parlour.request(name, "help")) for _ in range(count)]
        assert all(answer.message or "too much at once" in answer.text for answer in answers)
        return sum(bool(answer.message) for answer in answers)

    assert await admitted(110) == 100
    assert await admitted(1, "Ben") == 1
    parlour.clock.now += 1
    assert await admitted(30) == 20


async def rewrite(parlour, id, change):
    snapshot = json.loads(await parlour.store.redis.hget(key("table", id), "snapshot"))
    await parlour.store.redis.hset(key("table", id), "snapshot", change(snapshot))


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda table: json.dumps(table | {"format": 3}), "newer version"),
        (lambda table: json.dumps(table | {"state_format": 99}), "newer version"),
        (lambda table: json.dumps(table | {"game": "skat"}), "newer version"),
        (lambda table: json.dumps(table | {"state": [1]}), "cannot read"),
        (lambda table: json.dumps(table)[:50], "cannot read"),
    ],
)
async def test_a_table_that_cannot_be_read_is_left_untouched_and_harms_no_other(parlour, damage, cause):
    broken, board = await parlour.start("kniffel", ["Ann", "Ben"]), parlour.board()
    await rewrite(parlour, broken, damage)
    stored = await parlour.store.redis.hgetall(key("table", broken))
    assert cause in (await parlour.tap("Ann", board, board.payload("Roll"))).text
    sound = await parlour.start("kniffel", ["Cem"], ["simple"])
    await take_turn(parlour, "Cem")
    await parlour.wait(120)
    assert len(await parlour.log(sound)) >= 4
    await parlour.say("Ben", "/forget")
    assert "except at a table" in (await parlour.press("Ben", "Yes, erase")).text
    assert await parlour.store.redis.hgetall(key("table", broken)) == stored


async def test_a_game_goes_on_from_its_position_when_a_release_changes_the_stored_shape(parlour, monkeypatch):
    id = await parlour.start("kniffel")
    await parlour.say("Ann", "/roll")
    dice, current = (await parlour.sitting()).state.dice, Kniffel.state_format
    await rewrite(parlour, id, lambda table: json.dumps(table | {"state": {"old": table["state"]}}))
    monkeypatch.setattr(Kniffel, "state_format", current + 1)
    monkeypatch.setattr(Kniffel, "upgrade", lambda self, stored, state_format: stored["old"])
    assert f"Large chance: {sum(dice)}" in (await parlour.say("Ann", "/move score large chance")).text
    assert (await parlour.sitting()).table.state_format == current + 1


@pytest.mark.parametrize(
    ("game", "moves", "left"),
    [
        ("kniffel", ["roll", "score ones"], []),
        ("icecool", ["place 400 500"], ["⛸ Extra flick", "🃏 My cards"]),
    ],
)
async def test_the_board_offers_nobody_a_computers_moves(parlour, game, moves, left):
    await parlour.start(game, ["Ann"], ["simple"])
    for move in moves:
        await parlour.say("Ann", f"/move {move}")
    assert [label for label, data in parlour.board().buttons if read_payload(data).command == "act"] == left


async def test_a_private_panel_has_hint_and_undo_and_gives_way_to_the_result(parlour):
    def panels():
        return [seen for seen in parlour.visible("Ann") if seen.source.message.only]

    await parlour.start("kniffel")
    await parlour.say("Ann", "/roll")
    await parlour.tap("Ann", parlour.board(), str(Payload("panel", table=parlour.table_id())))
    (panel,) = panels()
    assert (await parlour.tap("Ann", panel, panel.payload("Hint"))).text.startswith("💡")
    await parlour.say("Ann", "/move score ones")
    (panel,) = panels()
    await parlour.tap("Ann", panel, panel.payload("Undo"))
    assert await parlour.log() == ["roll"]
    await parlour.say("Ann", "/stop")
    assert ["stopped early" in seen.text for seen in parlour.visible("Ann")] == [True]
