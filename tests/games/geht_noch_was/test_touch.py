"""The touch table's face: what a finger can reach, and what it does."""

import re
from dataclasses import replace
from io import BytesIO
from itertools import combinations
from unittest.mock import patch

import pytest
from PIL import Image

from bot.games.base import NO_SUCH_BUTTON, Choose, Play
from engines.base import Advice, Refusal
from engines.geht_noch_was.moves import Call
from render import canvas
from tests.games.geht_noch_was.positions import GAME, NO_LOW_FACE, ladder, legal, position, scene_of
from tests.games.geht_noch_was.test_faces import CROWDED, GENEROUS, SHOPPER, moves, pressed
from tests.support.scenes import scenes

POSITIONS = {
    "seven shine": position(ladder(CROWDED, marks="G26", luck=1), ladder(), throw=GENEROUS),
    "none fits": position(ladder(marks="G1", luck=1), throw=NO_LOW_FACE),
    "decide": position(ladder(step="decide", marks="G1")),
    "bonus": position(SHOPPER),
    "two doubles": position(ladder("G1/G3", "buy", banked="G20 G21/G22", hand="A1 G2 B1")),
    "tight install": position(ladder("G1 G2 G3/G4 G5 G6/G13 G14", "install", hand="Y1 Y2 Y3 R1")),
    "settle": position(ladder("G1 G2/G3 G4 G5 G6/G13", "settle", marks="G1 G3 G13"), ladder(step="stopped")),
    "last settle": position(ladder(step="settle", marks="G1 G3"), round=5),
}


def face_of(state, draft="", seat=0):
    return GAME.touch(scene_of(state), seat, draft)


def spots(state, draft="", seat=0):
    return {spot.action: spot for spot in face_of(state, draft, seat).spots}


def reachable(state):
    """Every draft that taps lead to, with its face and the moves that it offers."""
    scene, drafts = scene_of(state), [""]
    for draft in drafts:
        face, offered = face_of(state, draft), set()
        for each in (*face.spots, *(key for key in face.keys[0].buttons if not key.disabled)):
            reaction = GAME.press(scene, 0, draft, each.action)
            assert not isinstance(reaction, Refusal), (draft, each.action)
            if isinstance(reaction, Play):
                offered |= set(map(str, reaction.moves))
            elif isinstance(reaction, Choose) and reaction.draft not in drafts:
                drafts.append(reaction.draft)
        yield face, offered


@pytest.mark.parametrize("name", POSITIONS)
def test_large_separate_spots_reach_every_legal_move(name):
    reached = set()
    for face, offered in reachable(POSITIONS[name]):
        reached |= offered
        boxes = [spot.box for spot in face.spots]
        assert all(0 <= x <= right - 90 <= 630 and 0 <= y <= low - 90 <= 750 for x, y, right, low in boxes)
        for one, other in combinations(boxes, 2):
            assert one[2] <= other[0] or other[2] <= one[0] or one[3] <= other[1] or other[3] <= one[1]
    assert legal(POSITIONS[name]) <= reached


@pytest.mark.parametrize("name", ["seven shine", "settle", "last settle"])
def test_equal_twins_have_equal_pictures(name):
    drawn = {}
    for face, _ in reachable(POSITIONS[name]):
        png = face.picture.draw()
        assert drawn.setdefault(face.picture.twin, png) == png
    assert len(set(drawn.values())) == len(drawn) > 2


def test_a_shining_card_has_its_task_and_odds_and_a_tap_picks_it():
    state = position(ladder("Y5 G2/G3"))
    # Neither a red 5 nor a 3 comes with (4/6)^3 * (5/6)^4, which is 14%.
    assert spots(state)["pick B"].label == "B: a 2 (+1), then 86%"
    assert [spots(state, draft)["pick B"].chosen for draft in ("", "B")] == [False, True]
    assert moves(pressed(state, "pick B", "out")) == "mark G2, stop"


def test_any_other_card_says_its_task_and_why_it_does_not_shine():
    state = position(ladder(), ladder(step="stopped"))
    # Seven dice show a 4 with 1 - (5/6)^7.
    about = "“a 4”: a throw meets this with 72%. It is worth 2 points."
    assert pressed(state, "look G4").text == f"{about} The first mark of a round goes on level 1."
    assert set(spots(state, seat=1)) == {"look G1", "look G2", "look G3", "look G4"}
    assert GAME.press(scene_of(state), 1, "", "look G4").text == about


def test_a_card_sent_to_a_full_level_changes_places_with_the_new_card_there():
    state = position(ladder("G1 G2 G3/G4", "install", hand="Y1 Y2"))
    held = pressed(state, "hold B", draft="12").draft
    assert [spots(state, held)[f"put B {level}"].chosen for level in (1, 2, 3)] == [False, True, False]
    assert moves(pressed(state, "put B 1", "go", draft=held)) == "place Y1 2, place Y2 1"


def test_a_push_is_offered_once_the_card_above_has_made_room():
    state = position(ladder("G1 G2/G3 G4 G5 G6", "settle", marks="G1 G2"))
    assert "put A 2" not in spots(state)
    assert pressed(state, "put A 2") == Refusal("no-room-there")
    state = POSITIONS["settle"]
    assert moves(pressed(state, "all", "hold C", "put C 2", "go")) == "bank G13, bank G3, push G1"


def test_chat_and_page_finish_each_others_drafts():
    state = POSITIONS["settle"]
    assert moves(pressed(state, "all", "put A 4", "move B", "go")) == "push G13, push G3, bank G1"
    shop = POSITIONS["bonus"]
    cart = pressed(shop, "cart luck", "cart yellow").draft
    # One of three coins is left.
    offered = {action for action in spots(shop, cart) if not action.startswith("look")}
    assert offered == {"cart luck", "cart card", "cart green", "cart fill"}
    assert moves(pressed(shop, "cart green", "go", draft=cart)) == "bonus luck, buy yellow, buy green"


def test_swapping_going_bust_and_a_last_push_ask_first():
    assert "twice" in pressed(position(ladder("G1/G3", "buy", hand="A3 A1")), "swap A1").ask
    assert "ends your round" in pressed(position(ladder(luck=1), throw=NO_LOW_FACE), "give up").ask
    assert "lose 1 point." in pressed(POSITIONS["last settle"], "put A 3", "go").ask
    assert not pressed(POSITIONS["last settle"], "go").ask


@pytest.mark.parametrize("action", ["hold Z", "put A 9", "put A ²", "put A 5", "swap X", "swap G1", "look X"])
def test_a_forged_tap_is_refused_in_words(action):
    for state in POSITIONS.values():
        reaction = pressed(state, action)
        assert isinstance(reaction, Refusal)
        assert reaction == NO_SUCH_BUTTON or GAME.explain(reaction, GAME.words("de"))


def test_each_throw_tumbles_and_an_onlooker_has_nothing_to_tap():
    throws = [scene for scene in scenes(GAME, 2) if scene.events and scene.events[-1].event.kind == "roll"]
    for scene in throws[:3]:
        mine, watched = GAME.touch(scene, 1, ""), GAME.touch(scene, None, "")
        assert mine.tumble == watched.tumble
        assert (mine.tumble.number, len(mine.tumble.dice)) == (scene.events[-1].number, 7)
        assert mine.spots and not watched.spots and not watched.keys
    assert GAME.touch(replace(throws[0], view=POSITIONS["bonus"].board), 0, "").tumble is None


@pytest.mark.parametrize("players", [1, 2, 3, 4])
def test_the_overview_is_never_taller_than_wide(players):
    played = list(scenes(GAME, players))
    for scene in (played[-30], played[-1]):
        width, height = Image.open(BytesIO(GAME.overview(scene).draw())).size
        assert height <= width


@pytest.mark.parametrize(
    ("language", "plural", "singular"),
    [("de", "Punkte|Münzen", "Punkt|Münze"), ("en", "points|pts|coins", "point|pt|coin")],
)
def test_one_of_anything_is_singular_in_every_picture(language, plural, singular):
    steps = ("answer", "decide", "stopped", "settle")
    ladders = [
        *(ladder(step=step, marks="G1", luck=1) for step in steps),
        ladder(step="bust", lost=1),
        ladder(step="bonus", banked="G20", lost=1),
        ladder(step="install", hand="G7"),
    ]
    states = [position(one, ladder()) for one in ladders] + [
        position(ladder(step="stopped", luck=1), round=5)
    ]
    said = [GAME.reason(Advice(Call.LUCK, "lead", {"lead": 1}), GAME.words(language))]
    with patch.object(canvas, "line", wraps=canvas.line) as written:
        for scene in (scene_of(state, language) for state in states):
            faces = GAME.touch(scene, 0, ""), GAME.panel(scene, 0, ""), GAME.board(scene, {})
            for picture in (*(face.picture for face in faces), GAME.overview(scene)):
                picture.draw()
                said.append(picture.twin)
    text = "\n".join([*said, *(call.args[0] for call in written.call_args_list)])
    assert re.search(rf"\b1 ({singular})\b", text)
    assert not re.findall(rf"(?<![\d.,])(?:1 (?:{plural})|[02-9] (?:{singular}))\b", text)
