"""Faces and presses, without a table."""

from io import BytesIO
from itertools import product
from random import Random

import pytest
from PIL import Image

from bot.games.base import MAX_TEXT, Choose, Open, Play, Say
from bot.texts import LANGUAGES
from engines.base import Refusal
from engines.geht_noch_was.cards import CARDS
from tests.games.geht_noch_was.positions import ENGINE, GAME, dice, ladder, play, position, scene_of
from tests.support.scenes import scenes

CROWDED = "G26 G27 G32 G33/G24 G25 G21 G13/G22 G34 G28 G29/Y1 Y2 Y3 Y4/R1 R2 R3 R4"
GENEROUS = "1256 456"
SHOPPER = ladder("G1/G3", "bonus", banked="G20 G21/G22")


def pressed(state, *actions, draft="", language="en"):
    """The last reaction, after the drafts that the presses before it left."""
    for action in actions:
        reaction = GAME.press(scene_of(state, language), 0, draft, action)
        draft = reaction.draft if isinstance(reaction, Choose) else draft
    return reaction


def moves(reaction):
    return ", ".join(map(str, reaction.moves))


def keys(face):
    return {key.action: key for group in face.keys for key in group.buttons}


def test_caption_buttons_and_twin_agree_on_the_stake_and_the_odds():
    # After "a 2" only "a 3" is in reach, which seven dice show with 1 - (5/6)^7.
    face = GAME.board(scene_of(position(ladder("Y1/G2/G3", marks="Y1"))), {})
    assert face.text == (
        "Shining cards fit the dice. You mark A: a 2.\nStay: 72% to fit again. A miss loses 3 points."
    )
    assert [key.label for key in keys(face).values()] == ["✓ A +1", "🎲 Stay · 72%", "✋ Stop · keep 3"]
    assert "▶ A: a 2 (+1), then 72% [G2]" in face.picture.twin


def test_a_pick_says_what_comes_next_and_stay_plays_it():
    state = position(ladder("Y5 G2/G3"), ladder())
    # Neither a red 5 nor a 3 comes with (4/6)^3 * (5/6)^4, which is 14%.
    assert (
        pressed(state, "pick B").say
        == "B: a 2 (+1). Now press Stay (86% to fit again), or Stop and keep 1 point."
    )
    assert moves(pressed(state, "pick B", "go")) == "mark G2, stay"
    assert moves(pressed(state, "out")) == "mark Y5, stop"


def test_every_one_of_seven_shining_cards_can_be_picked_on_each_keypad():
    state = position(*[ladder("G1 G2 G3 G4/G5 G6 G13 G21", marks="G1")] * 2)
    shining = {f"mark {card}, stay" for card in ("G2", "G3", "G4", "G5", "G6", "G13", "G21")}
    scene = scene_of(state)
    for face in (GAME.board(scene, {}), GAME.group_board(scene), GAME.panel(scene, 0, "")):
        picks = [action for action in keys(face) if action.startswith("pick") and action != "pick luck"]
        assert {
            moves(pressed(state, *[pick] * times, "go")) for pick in picks for times in (1, 2, 3)
        } == shining


@pytest.mark.parametrize("luck", [0, 2])
def test_with_nothing_left_in_reach_stop_is_the_highlighted_button(luck):
    state = position(ladder("G1", "decide", marks="G1", luck=luck))
    shown = keys(GAME.board(scene_of(state), {}))
    assert (shown["go"].style, shown["out"].style) == ("plain", "primary")
    assert pressed(state, "go").ask and not pressed(state, "out").ask


def test_paying_luck_to_stop_asks_only_where_a_free_mark_would_do():
    assert "mark A for free" in pressed(position(ladder(luck=1)), "pick luck", "out").ask
    assert pressed(position(ladder("R1", luck=1)), "out") == Play(
        [ENGINE.parse("luck"), ENGINE.parse("stop")]
    )


def test_a_group_collects_bonus_and_purchases_and_plays_them_at_once():
    state = position(SHOPPER, ladder(step="bonus"))
    assert {"cart card", "cart green"} <= set(keys(GAME.group_board(scene_of(state))))
    assert "Now choose your bonus" in pressed(state, "cart green").say
    assert pressed(state, "cart green", "go") == Refusal("not-now", {"step": "bonus"})
    assert pressed(state, "cart card", "cart green").say == (
        "Chosen: free card + 🟢. 2 coins left: add a card, or press Done."
    )
    assert pressed(state, "cart yellow", "cart yellow").reason == "too-dear"
    bought = pressed(
        state, "cart red", "cart green", "cart clear", "cart yellow", "cart luck", "cart fill", "go"
    )
    assert moves(bought) == "bonus luck, buy yellow, buy green"


def test_a_cart_leaves_no_room_for_a_free_card_that_would_not_fit():
    state = position(ladder("G1 G2 G3 G4/G5 G6 G13 G14/G15 G16 G17", "bonus", banked="G20"))
    assert pressed(state, "cart green", "cart card").reason == "no-room"
    assert pressed(state, "cart card", "cart green").reason == "no-room"


def test_levels_are_chosen_after_buying_so_that_no_purchase_drops_them():
    state = play(position(SHOPPER), "bonus card")
    assert pressed(state, "move A") == Refusal("not-now", {"step": "buy"})
    assert moves(pressed(state, "go")) == "done" and "3 coins" in pressed(state, "go").ask
    # The empty level 3 is suggested, and the letter goes round from there.
    assert moves(pressed(play(state, "done"), "move A", "move A", "go")) == "place G7 2"


@pytest.mark.parametrize(
    ("mine", "draft", "action", "played", "asks"),
    [
        (ladder("Y5 G2/G3"), "", "stay A", "mark Y5, stay", False),
        (ladder("Y5 G2/G3"), "", "stop B", "mark G2, stop", False),
        (ladder("R1", luck=2), "", "stay luck", "luck, stay", False),
        (ladder("R1", luck=2), "", "stop luck", "luck, stop", False),
        (ladder("R1", luck=2), "", "bust", "bust", False),
        (ladder(step="decide", marks="G1"), "", "stay", "stay", False),
        (ladder(step="decide", marks="G1"), "", "stop A", "stop", False),
        (ladder("G1 G2/G3 G4", "settle", marks="G1 G3"), "", "bank all", "bank G3, bank G1", False),
        (ladder("G1 G2/G3 G4", "settle", marks="G1 G3"), "02", "plan", "bank G3, push G1", False),
        (ladder("G1 G2/G3/G4", "settle", marks="G1 G3"), "", "bank all", "bank G3, bank G1", True),
        (SHOPPER, "", "bonus luck", "bonus luck", False),
        (SHOPPER, "", "bonus card", "bonus card", False),
        (ladder(step="buy", banked="G20"), "", "buy green", "buy green", False),
        (ladder(step="buy", banked="G20"), "", "basket", "buy green", False),
        (ladder(step="buy", banked="G20"), "", "done", "done", True),
        (ladder(step="buy", banked="//G20 G21"), "", "plan", "done", True),
        (ladder("A5", "buy", hand="Y5"), "", "swap", "redraw Y5", False),
        (ladder(step="buy", hand="Y1"), "2", "plan", "done, place Y1 2", False),
        (ladder(step="buy", hand="Y1"), "2", "go", "done, place Y1 2", False),
        (ladder(step="buy", hand="Y1", banked="G20"), "2", "buy green", "buy green", True),
        (ladder(step="install", hand="Y1"), "1", "plan", "place Y1 1", False),
    ],
)
def test_the_released_buttons_and_drafts_do_what_they_did_or_ask(mine, draft, action, played, asks):
    reaction = pressed(position(mine), action, draft=draft)
    assert (moves(reaction), bool(reaction.ask)) == (played, asks)


def test_the_released_pencil_and_panel_buttons_work():
    state = position(ladder(step="buy", hand="Y1", banked="G20"))
    assert pressed(state, "turn A", draft="1").draft == "2"
    assert pressed(state, "panel") == Open()


@pytest.mark.parametrize(
    "action",
    ["", "stay Z", "turn Z", "move A", "pick AB", "pick next", "cart red", "mark G1", "all", "plan", "x y z"],
)
def test_a_forged_press_plays_nothing(action):
    assert isinstance(pressed(position(ladder()), action, draft="99x"), Refusal)


def test_one_person_among_computers_is_offered_no_second_picture():
    scene = scene_of(position(ladder(), ladder()), computers=(1,))
    assert "panel" not in keys(GAME.board(scene, {})) | keys(GAME.group_board(scene))


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_longest_captions_and_answers_fit(language):
    throws = ["".join(Random(seed).choices("123456", k=7)) for seed in range(100)]
    for card, luck in product(CARDS, (0, 1)):
        mine = ladder(f"///R1 R2/{card} R6", marks="R1 R2", luck=luck)
        state = position(mine, throw=next(throw for throw in throws if CARDS[card].task.met_by(dice(throw))))
        assert len(GAME.board(scene_of(state, language), {}).text) <= MAX_TEXT
        swapper = position(ladder(f"/{card}", "buy", hand=card))
        assert len(GAME.board(scene_of(swapper, language), {}).text) <= MAX_TEXT
    for step in ("bonus", "install", "answer", "settle"):
        said = pressed(position(ladder(step=step)), "explain", language=language)
        assert isinstance(said, Say) and len(said.text) <= 200


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_fullest_twin_has_every_pick_in_its_first_1024_characters(language):
    names = tuple(name * 32 for name in "ABCD")
    state = position(*[ladder(CROWDED, marks="G26", luck=2)] * 4, throw=GENEROUS)
    shining = len(state.board.ladders[0].markable(state.board.dice))
    twin = GAME.board(scene_of(state, language, names), {}).picture.twin
    assert shining > 4 and twin[:1024].count(f"{'ABCDEFGH'[shining - 1]} +1") == 4
    assert all(twin.count(f"[{card}]") == 4 for card in CROWDED.replace("/", " ").split())


@pytest.mark.parametrize("players", [1, 2, 3, 4])
def test_the_fullest_pictures_keep_their_size(players):
    banked, nine = "G1 G2 G3 G4 G5 G6/Y5//R5 R6/R7", "G26 G27 G32 G33 G24 G25 G22 Y1 R1"
    for full in (ladder(CROWDED, marks="G26", banked=banked), ladder(CROWDED, "settle", banked, nine)):
        scene = scene_of(position(*[full] * players, throw=GENEROUS), "de")
        png = GAME.board(scene, {}).picture.draw()
        assert Image.open(BytesIO(png)).size == (720, 600)
        assert max(len(png), len(GAME.overview(scene).draw())) <= 150_000


def hint(state, seat=0):
    return GAME.hint(scene_of(state), ENGINE.advise(state.board, seat, Random(1)))


def test_a_hint_names_the_asking_players_letter_and_what_stopping_gives_up():
    state = position(ladder(), ladder("///R1 R2/G1 R6", marks="R1 R2"))
    # Three red dice in a row: 24 of 216 throws.
    assert (
        hint(state, 1)
        == "Pick A (a 1). Stop and keep 40 points. That gives up the 11% chance of another mark."
    )


@pytest.mark.parametrize("language", LANGUAGES)
def test_hints_fit_and_suggested_commands_parse_throughout_a_game(language):
    for scene in scenes(GAME, 1, language):
        if scene.due:
            advice = ENGINE.advise(scene.view, 0, Random(1))
            assert 0 < len(GAME.hint(scene, advice)) <= 195
            assert ENGINE.parse(GAME.notation(advice.move, scene.words)) == advice.move


def test_german_notation_is_read_back():
    typed = ("bonus card", "buy red", "redraw G7", "place G7 2", "push A1", "bust", "luck", "done")
    german = [GAME.notation(ENGINE.parse(text), GAME.words("de")) for text in typed]
    assert german[:3] == ["bonus karte", "kaufe rot", "tausche G7"]
    assert tuple(str(ENGINE.parse(text)) for text in german) == typed


def test_the_emblem_stands_on_a_clear_ground():
    sign = GAME.emblem(96)
    assert (sign.size, sign.getpixel((0, 0))[3], sign.getpixel((48, 48))[3]) == ((96, 96), 0, 255)
