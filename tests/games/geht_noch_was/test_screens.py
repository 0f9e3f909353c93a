from itertools import islice

import msgspec
import pytest

from tests.games.geht_noch_was.positions import (
    ENGINE,
    GAME,
    NO_LOW_FACE,
    ladder,
    own,
    play,
    position,
    scene_of,
    side,
)
from tests.support.by_buttons import NAMES, play_by_buttons
from tests.support.scenes import scenes

# Ben has a choice, so the table waits for him.
BEN = ladder("G5 G6/G20", luck=1)


async def seated(parlour, *ladders, names=NAMES, language="en", **board):
    await parlour.set_room(parlour.chat.room, text_only=True)
    await parlour.start("geht-noch-was", names[: len(ladders)])
    await parlour.set_room(parlour.chat.room, language=language)
    await parlour.arrange(position(*ladders, **board))


async def ladder_of(parlour, seat=0):
    return own((await parlour.sitting()).state, seat)


def labels(seen):
    return [label for label, _ in seen.buttons]


async def test_one_button_marks_each_players_own_card_and_neither_press_is_stale(parlour):
    await seated(parlour, ladder("G1 Y5/G3"), BEN, ladder(luck=1))
    board = parlour.board()
    reply = await parlour.tap("Ann", board, board.payload("🎲 Stay"))
    assert "Ann marks “a red 5” on level 1" in reply.text
    await parlour.tap("Ben", board, dict(board.buttons)["B"])
    await parlour.tap("Ben", board, board.payload("✋ Stop"))
    assert (await parlour.log())[-4:] == ["mark Y5", "stay", "mark G6", "stop"]
    assert "Cem, it is your move" in parlour.board().text


async def test_the_board_offers_a_person_none_of_the_computers_choices(parlour):
    await parlour.set_room(parlour.chat.room, text_only=True)
    await parlour.start("geht-noch-was", ["Ann"], ["simple"])
    await parlour.arrange(position(ladder("G5 G6/G20"), ladder(step="stopped")))
    alone = labels(parlour.board())
    await parlour.arrange(position(ladder("G5 G6/G20"), ladder("G7 G8 G9/G20", luck=1)))
    assert labels(parlour.board()) == alone and "Ann, it is your move" in parlour.board().text


async def test_a_forced_mark_leaves_stay_and_stop(parlour):
    await seated(parlour, ladder("G1/G2 G3"))
    assert "94% to fit again" in parlour.board().text
    assert labels(parlour.board())[1:3] == ["🎲 Stay · 94%", "✋ Stop · keep 1"]


async def test_every_throw_is_told_with_its_dice(parlour):
    await parlour.set_room(parlour.chat.room, text_only=True)
    await parlour.start("geht-noch-was")
    await parlour.wait(3.2)
    sitting = await parlour.sitting()
    blue, red = (
        " ".join(map(str, sorted(sitting.state.board.dice[part]))) for part in (slice(4), slice(4, 7))
    )
    assert f"blue {blue}, red {red}" in parlour.board().text


async def test_a_bust_stays_in_sight_after_it_has_ended_the_round(parlour):
    await seated(
        parlour, ladder("Y1/G2", marks="Y1"), ladder(step="stopped", banked="///G20"), throw=NO_LOW_FACE
    )
    assert "💥 Ann goes bust on blue 5 5 5 5, red 5 6 6 and loses 2 points." in parlour.board().text
    for label in ("Free card", "for 1", "for 1"):
        await parlour.press("Ben", label)
    twin = GAME.board(scene_of((await parlour.sitting()).state), {}).picture.twin
    assert "blue 5 5 5 5, red 5 6 6" in twin and "2 points lost" in twin


@pytest.mark.parametrize(
    ("mine", "label", "question"),
    [
        (ladder("G1/G3", "settle", marks="G1"), "Done", "leaves level 1 empty"),
        (ladder("G1/G3", "buy", banked="G20 G21/G22"), "Done", "would lose 3 coins"),
        (ladder("G1/G3", "bonus", luck=4), "+1 luck", "1 of the 1 would be lost"),
        (ladder("G1", "decide", marks="G1", luck=2), "Stay", "sure to cost you one luck"),
        (ladder("/G3", "buy", banked="G20"), "Done", "Level 1 stays empty"),
        (ladder("/G3", "bonus"), "+1 luck", "Level 1 stays empty"),
        (ladder("R1", marks="R1", luck=1), "Go bust", "would lose 4 points"),
        (ladder("R1", marks="R1", luck=1), "Stay", "sure bust"),
    ],
)
async def test_a_ruinous_press_asks_first(parlour, mine, label, question):
    await seated(parlour, mine)
    board = parlour.board()
    reply = await parlour.press("Ann", label)
    assert question in reply.text and await ladder_of(parlour) == mine
    await parlour.tap("Ann", board, reply.confirm)
    assert await ladder_of(parlour) != mine


@pytest.mark.parametrize(("cards", "round"), [("G1 G2/G3", 2), ("G1/G3", 5), ("G1 G2/G3 G4/G5//G6", 2)])
async def test_bank_all_settles_at_once_where_it_blocks_nothing_new(parlour, cards, round):
    await seated(
        parlour, ladder(cards, "settle", marks="G1 G3"), ladder(step="settle", marks="G1"), round=round
    )
    replies = [await parlour.press("Ann", label) for label in ["Bank all", "Done"][: 1 + (round < 5)]]
    assert not any(reply.confirm for reply in replies)
    assert (await ladder_of(parlour)).banked == side("G1/G3")


async def test_arrows_can_be_turned_on_the_shared_board(parlour):
    parlour.reach = False
    mine = ladder("G1 G2/G3 G4 G5 G6", "settle", marks="G1 G3")
    await seated(parlour, mine, ladder(step="settle", marks="G1"))
    assert "B: a 1 → push to level 2" in (await parlour.press("Ann", "↕️ B")).text
    await parlour.press("Ann", "Done")
    assert (await parlour.log())[-2:] == ["push G3", "push G1"]


async def test_a_round_is_prepared_in_three_presses(parlour):
    await seated(parlour, ladder("/G3 G4/G5", "bonus", banked="G20//G21"))
    for label in ("+1 luck", "Auto", "Done"):
        await parlour.press("Ann", label)
    after = await ladder_of(parlour)
    assert (after.step, after.gap, sum(map(len, after.open))) == ("ready", 0, 6)


async def test_two_hand_cards_change_places_where_there_is_no_other_room(parlour):
    await seated(parlour, ladder("G1 G2 G3/G4 G5 G6 G20/G21 G22 G23", "install", hand="Y1 R1"))
    await parlour.press("Ann", "A → level 3")
    await parlour.press("Ann", "Done")
    assert (await parlour.log())[-2:] == ["place Y1 1", "place R1 3"]


async def test_a_double_is_swapped_by_button(parlour):
    await seated(parlour, ladder("A5", "buy", hand="Y5"))
    assert "swaps a card for “a red 1”" in (await parlour.press("Ann", "Swap")).text


@pytest.mark.parametrize(
    ("mine", "typed", "answer"),
    [
        (ladder(), "mark Z9", "There is no such card. Possible: G1 (a 1), G2 (a 2)."),
        (ladder(), "mark G3", "The first mark of a round goes on level 1. Possible: G1 (a 1), G2 (a 2)."),
        (ladder(), "mark Y1", "Y1 is not among your open cards. Possible: G1"),
        (ladder(), "stay", "First answer this throw"),
        (ladder(step="settle", marks="G1"), "bank G2", "G2 has no mark. Possible: G1 (a 1)."),
        (ladder("G1 G2 G3 G4", "install", hand="Y1"), "place Y1 1", "There is room on 2, 3."),
    ],
)
async def test_a_refusal_names_the_reason_and_what_is_allowed(parlour, mine, typed, answer):
    await seated(parlour, mine)
    assert answer in (await parlour.say("Ann", f"/move {typed}")).text


async def test_a_letter_that_only_another_player_has_is_refused(parlour):
    await seated(parlour, ladder("G1", luck=1), BEN)
    assert "only A" in (await parlour.tap("Ann", board := parlour.board(), dict(board.buttons)["B"])).text


async def test_a_standing_order_answers_the_throw(parlour):
    await seated(parlour, ladder(), BEN)
    await parlour.press("Ann", "More…")
    await parlour.press("Ann", "Standing orders")
    await parlour.press("Ann", "stay above 70%")
    assert (await parlour.log())[-2:] == ["mark G1", "stay"]


async def test_a_mark_can_be_taken_back_and_a_purchase_cannot(parlour):
    await seated(parlour, ladder(), BEN)
    await parlour.press("Ann", "Stay")
    await parlour.say("Ann", "/undo")
    assert await ladder_of(parlour) == ladder()
    await parlour.arrange(position(ladder(step="buy", banked="//G20"), ladder(step="bonus")))
    await parlour.press("Ann", "for 1")
    assert "a card was seen" in (await parlour.say("Ann", "/undo")).text


async def test_four_people_play_into_the_third_round_in_a_group_without_private_chats(parlour):
    parlour.reach = False
    await parlour.set_room(parlour.chat.room, text_only=True)
    id = await parlour.start("geht-noch-was", NAMES[:4])
    sitting, _ = await play_by_buttons(parlour, id, most=600, until=lambda now: now.state.board.round == 3)
    assert any(any(one.banked) for one in sitting.state.board.ladders)


def test_a_picture_never_changes_without_its_twin():
    drawn = {}
    for scene in islice(scenes(GAME, 2), 30):
        picture = GAME.panel(scene, 0, "").picture
        assert drawn.setdefault(picture.twin, png := picture.draw()) == png
    assert len(drawn) < 30


def test_a_stored_state_stays_small():
    *_, last = scenes(GAME, 4)
    assert len(msgspec.json.encode(msgspec.structs.replace(position(ladder()), board=last.view))) < 1600


@pytest.mark.parametrize(
    ("mine", "moves", "asked_at"),
    [
        (ladder("G1 G2/G3/G4", "settle", marks="G1 G3"), "bank G3, bank G1", "bank G1"),
        (ladder("G1 G2/G3/G4", "settle", marks="G1 G3"), "bank G1, bank G3", "bank G3"),
        (ladder("G1 G2/G3/G4", "settle", marks="G1 G3"), "bank G3, push G1", None),
        (ladder("G1/G3 G4", "settle", marks="G1 G3"), "push G1, bank G3", "push G1"),
        (ladder("/G3", "bonus"), "bonus luck, done", "bonus luck"),
        (ladder("/G3", "bonus", banked="G20"), "bonus luck, done", "done"),
        (
            ladder("/G3", "bonus", banked="G20"),
            "bonus card, buy green, done, place G7 2, place G8 3",
            "place G8 3",
        ),
    ],
)
def test_the_warning_comes_once_at_the_last_chance_to_fill_the_level(mine, moves, asked_at):
    state, asked = position(mine), []
    for text in moves.split(", "):
        if GAME.warning(scene_of(state), 0, ENGINE.parse(text)):
            asked.append(text)
        state = play(state, text)
    assert asked == ([asked_at] if asked_at else [])


@pytest.mark.parametrize("yes", ["button", "typed again"])
async def test_a_typed_move_that_blocks_the_ladder_asks_first(parlour, yes):
    mine = ladder("G1/G3", "settle", marks="G1")
    await seated(parlour, mine, ladder(step="settle", marks="G1"), round=2)
    question = await parlour.say("Ann", "/move bank G1")
    assert "level 1 empty" in question.text and await ladder_of(parlour) == mine
    board = parlour.board()
    await (
        parlour.tap("Ann", board, question.confirm)
        if yes == "button"
        else parlour.say("Ann", "/move bank g1")
    )
    assert (await parlour.log())[-1] == "bank G1"
