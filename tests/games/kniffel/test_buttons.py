import re

import pytest
from msgspec.structs import replace

from bot.chat.payload import read_payload
from bot.games.base import Choose, Play
from bot.games.kniffel.likely import likely_entries, likely_keeps
from engines.kniffel.moves import ROLL, Keep, Score
from engines.kniffel.rules import State
from render.kniffel.names import BOX_NAMES
from tests.games.kniffel.positions import GAME, dice, legal, play, scene_of, sheet, thrown
from tests.support.walk import rows_of


def rows(face):
    return [[button.label for button in row] for row in rows_of(face.keys)]


def labels(seen):
    return [label for label, data in seen.buttons if read_payload(data).command == "act"]


@pytest.fixture
async def table(parlour):
    """Ann and Ben in a group where every message counts, as on Telegram."""
    parlour.reach, parlour.chat = False, replace(parlour.chat, rationed=True)
    await parlour.start("kniffel")

    async def arrange(faces, own=None, throws=1):
        await parlour.arrange(thrown(faces, own or sheet(), sheet(), throws=throws))
        await parlour.wait(10)

    return arrange


@pytest.mark.parametrize(
    ("faces", "wanted"),
    [
        ("33566", {"3366", "66", "33"}),
        ("12335", {"1235", "33"}),
        ("23446", {"234", "44"}),
        ("22555", {"555"}),
    ],
)
def test_the_keeps_on_offer_are_those_that_catch_the_eye(faces, wanted):
    assert {keep.faces for keep in likely_keeps(sheet(), dice(faces))} >= set(map(dice, wanted))


def test_a_pair_is_not_offered_where_only_a_straight_is_left():
    offered = [keep.faces for keep in likely_keeps(sheet(free="large-straight"), dice("23466"))]
    assert len(offered) == 3 and {dice("2346"), dice("234")} <= set(offered)
    assert all(faces.count(6) < 2 for faces in offered)
    assert Keep(dice("66")) in likely_keeps(sheet(free="large-straight sixes"), dice("23466"))


def test_the_box_with_the_most_points_is_offered_even_where_it_is_unwise():
    offered = likely_entries(thrown("11123", sheet(free="ones large-chance")), 1)
    assert [str(move) for move in offered] == ["score large-chance"]


async def test_a_turn_starts_with_roll_and_the_answer_has_the_dice(parlour, table):
    assert labels(parlour.board()) == ["🎲 Roll", "How to play"]
    assert "pick a free box" in (await parlour.press("Ben", "How to play")).text
    assert "not your turn" in (await parlour.press("Ben", "🎲 Roll")).text
    reply = await parlour.press("Ann", "🎲 Roll")
    assert reply.text == "Ann threw " + " ".join(map(str, (await parlour.sitting()).state.dice))


def test_the_rows_of_a_turn():
    own = sheet(free="sixes two-pair blub")
    assert rows(GAME.board(scene_of(thrown("33566", own, throws=1)), {0: "34"}))[1:] == [
        ["3", "3", "5", "✓ 6", "✓ 6"],
        ["Two pairs · 23", "Sixes · 12"],
        ["🎲 Throw the rest", "All boxes…"],
    ]
    assert rows(GAME.board(scene_of(thrown("33566", own)), {})) == [
        ["Two pairs · 23", "Sixes · 12"],
        ["Blub · 0"],
        ["No throw left", "All boxes…"],
    ]


async def test_die_by_die_states_the_selection_and_costs_no_message(parlour, table):
    await table("13356")
    sent = len(parlour.platform.sent)
    answers = [(await parlour.press("Ann", face)).text for face in ("6", "1", "5", "1")]
    await parlour.wait(10)
    assert answers[1:] == [
        f"Keeping {kept}, throwing {rest}. Then press “🎲 Throw the rest”."
        for kept, rest in (("1 6", "3 3 5"), ("1 5 6", "3 3"), ("5 6", "1 3 3"))
    ]
    assert len(parlour.platform.sent) == sent
    await parlour.press("Ann", "🎲 Throw the rest")
    assert await parlour.log() == ["keep 5 6"]


async def test_kept_dice_stay_chosen_until_they_are_tapped(parlour):
    await parlour.start("kniffel")
    kept = play(thrown("12355", sheet(), sheet(), throws=1), "keep 5 5", faces="256")
    await parlour.arrange(kept)
    assert labels(parlour.board())[3:8] == ["2", "✓ 5", "✓ 5", "5", "6"]
    assert GAME.press(scene_of(kept), 0, "", "throw").moves == [Keep((5, 5))]
    assert (await parlour.press("Ann", "6")).text.startswith("Keeping 5 5 6, throwing 2 5.")
    assert (await parlour.press("Ann", "✓ 5")).text.startswith("Keeping 5 6, throwing 2 5 5.")
    await parlour.press("Ann", "🎲 Throw the rest")
    assert await parlour.log() == ["keep 5 6"]


@pytest.mark.parametrize(
    ("own", "throws", "action", "asked"),
    [
        (sheet(free="ones blub"), 2, "score blub", "uses up Blub"),
        (sheet(free="ones blub"), 3, "score blub", None),
        (sheet(large_chance=20), 3, "score small-chance", "your other chance holds 20"),
        (sheet(small_chance=25), 3, "score large-chance", "your other chance holds 25"),
        (sheet(), 3, "strike large-chance", "the other chance takes any throw"),
        (sheet(small_chance=9), 3, "strike large-chance", "uses up Large chance"),
    ],
)
def test_a_zero_is_asked_about_with_its_reason_while_it_can_be_avoided(own, throws, action, asked):
    question = GAME.press(scene_of(thrown("33566", own, throws=throws)), 0, "", action).ask
    assert asked in question if asked else not question


async def test_a_likely_keep_is_one_press(parlour, table):
    await table("33566")
    await parlour.press("Ann", "Keep 3 3 6 6")
    assert await parlour.log() == ["keep 3 3 6 6"]


@pytest.mark.parametrize(
    ("faces", "own", "lost"),
    [
        ("23456", sheet(), "Large straight · 40"),
        ("23456", sheet(large_straight=40), None),
        ("44444", sheet(), "Blub · 50"),
        ("44444", sheet(free="fours", blub=50), "Fours · 20"),
        ("44444", sheet(free="large-straight"), None),
        ("44466", sheet(), None),
    ],
)
def test_throwing_away_what_cannot_be_bettered_asks_and_is_not_highlighted(faces, own, lost):
    scene = scene_of(thrown(faces, own, throws=1))
    for action in ("roll", "throw", "likely 0"):
        question = GAME.press(scene, 0, "0", action).ask
        assert lost in question if lost else not question
    buttons = [button for row in rows_of(GAME.board(scene, {0: "0"}).keys) for button in row]
    assert [button.label for button in buttons if button.style == "primary"] == [lost or "🎲 Throw the rest"]


def reachable(scene, face_for):
    """The entries that buttons lead to, without touching a die or opening a panel."""
    found, drafts = set(), [""]
    for draft in drafts:
        keys = rows_of(face_for(draft).keys)
        assert len(keys) <= 4
        for button in (button for row in keys for button in row if not button.action.startswith("die")):
            reaction = GAME.press(scene, 0, draft, button.action)
            if isinstance(reaction, Play):
                found.add(str(reaction.moves[0]))
            elif isinstance(reaction, Choose) and not reaction.panel and reaction.draft not in drafts:
                drafts.append(reaction.draft)
    return {move for move in found if move.startswith(("score", "strike"))}


@pytest.mark.parametrize("throws", [1, 3])
@pytest.mark.parametrize("own", [sheet(), sheet("classic"), sheet(free="ones twos elf blub small-chance")])
def test_every_entry_is_reached_on_the_board_and_in_a_group_without_a_redraw(own, throws):
    scene = scene_of(state := thrown("33566", own, own, throws=throws))
    entries = {move for move in legal(state) if move.startswith(("score", "strike"))}
    assert reachable(scene, lambda draft: GAME.board(scene, {0: draft})) == entries
    assert reachable(scene, lambda draft: GAME.group_board(scene)) == entries


async def test_a_group_reaches_a_box_by_its_letters_without_a_message(parlour, table):
    await table("33566", sheet(ones=3))
    sent = len(parlour.platform.sent)
    assert "First press the letters" in (await parlour.press("Ann", "✍")).text
    assert [(await parlour.press("Ann", key)).text for key in "ABB"] == [
        "Twos · 0: press ✍ to enter it. The same key again: Four of a kind · 0.",
        "Threes · 6: press ✍ to enter it. The same key again: Two pairs · 23.",
        "Two pairs · 23: press ✍ to enter it. The same key again: Blub · 0.",
    ]
    await parlour.wait(10)
    assert len(parlour.platform.sent) == sent
    await parlour.press("Ann", "✍")
    assert await parlour.log() == ["score two-pair"]


def entered(scene, keys):
    draft = ""
    for key in keys:
        draft = GAME.press(scene, 0, draft, f"key {key}").draft
    return GAME.press(scene, 0, draft, "enter").moves[0]


@pytest.mark.parametrize("throws", [1, 3])
@pytest.mark.parametrize("own", [sheet(), sheet("classic"), sheet(free="ones twos elf blub small-chance")])
def test_the_letters_named_for_a_box_enter_it_in_at_most_four_presses(own, throws):
    scene = scene_of(thrown("33566", own, own, throws=throws))
    named = re.findall(r"[:,] ([^:,]+) \d+ \(([A-F]{1,3})\)", GAME.group_board(scene).picture.twin)
    assert [name for name, _code in named] == [BOX_NAMES[box] for box in own.free]
    assert [entered(scene, code) for _name, code in named] == list(map(Score, own.free))


def test_the_keypad_strikes_and_keeps_its_keys_in_place():
    scene = scene_of(thrown("33566", sheet(free="ones small-chance large-chance")))
    assert [str(entered(scene, keys)) for keys in ("X", "XX")] == [
        "strike small-chance",
        "strike large-chance",
    ]
    assert rows(GAME.group_board(scene))[-1] == ["A", "B", "C", "·", "·", "·", "✗", "✍"]
    assert "nothing to offer" in GAME.explain(GAME.press(scene, 0, "", "key D"), scene.words)


def test_the_ticks_outlast_a_look_at_all_boxes():
    scene, draft = scene_of(thrown("33566", throws=1)), ""
    for action in ("die 3", "die 4", "list", "more", "back"):
        draft = GAME.press(scene, 0, draft, action).draft
    assert GAME.press(scene, 0, draft, "roll").moves == [Keep((6, 6))]


def test_released_buttons_and_drafts_do_what_they_did():
    scene = scene_of(thrown("33566", throws=1))
    assert GAME.press(scene_of(State((sheet(),))), 0, "", "roll") == Play([ROLL])
    assert GAME.press(scene, 0, "", "throw") == Play([ROLL])
    assert GAME.press(scene, 0, "+014", "throw") == Play([Keep((3, 3, 6))])
    assert GAME.press(scene, 0, "2", "keep 6 6") == Play([Keep((6, 6))])
    assert GAME.press(scene, 0, "+014", "die 1").draft == "+04"
    opened = GAME.press(scene, 0, "01", "boxes")
    assert (opened.draft, opened.panel) == ("+01", True)
    assert rows(GAME.panel(scene, 0, "+01"))[0] == ["Ones · 0", "Twos · 0", "Threes · 6"]


async def test_a_box_with_points_is_one_press_and_one_without_asks(parlour, table):
    await table("33566", sheet(free="two-pair blub"), throws=3)
    assert labels(parlour.board())[:2] == ["Two pairs · 23", "Blub · 0"]
    assert (await parlour.press("Ann", "Blub · 0")).confirm
    assert (await parlour.press("Ann", "Two pairs · 23")).text == "Ann entered 3 3 5 6 6 as Two pairs: 23"


def test_a_joker_is_offered_only_where_it_may_go():
    face = GAME.board(scene_of(thrown("44444", sheet("classic", "ones full-house chance", blub=50))), {})
    assert rows(face)[:-1] == [["Full house · 25", "Chance · 20"]]
    assert "joker" in face.text
    assert "would score: Full house 25, Chance 20\nAny of them earns the Blub bonus" in face.picture.twin
