from io import BytesIO

import pytest
from msgspec.structs import replace
from PIL import Image

from bot.chat.payload import read_payload
from bot.games.kniffel import KniffelGame
from bot.games.kniffel.likely import likely_entries, likely_keeps
from bot.texts import LANGUAGES
from engines.kniffel.moves import Keep
from engines.kniffel.rules import State
from render.scene import Scene
from tests.games.kniffel.positions import ENGINE, dice, play, sheet, thrown
from tests.support.scenes import scenes

GAME = KniffelGame()


def scene_of(state, language="en", name="Player"):
    names = tuple(f"{name}{seat}" for seat in range(len(state.sheets)))
    return Scene(state, names, GAME.words(language), {}, ENGINE.due(state), (), ENGINE.winners(state))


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
    assert {keep.faces for keep in likely_keeps(sheet(), dice(faces), 3)} >= set(map(dice, wanted))


def test_a_pair_is_not_offered_where_only_a_straight_is_left():
    offered = [keep.faces for keep in likely_keeps(sheet(free="large-straight"), dice("23466"), 3)]
    assert len(offered) == 3 and {dice("2346"), dice("234")} <= set(offered)
    assert all(faces.count(6) < 2 for faces in offered)
    assert Keep(dice("66")) in likely_keeps(sheet(free="large-straight sixes"), dice("23466"), 3)


def test_the_box_with_the_most_points_is_offered_even_where_it_is_unwise():
    offered = likely_entries(sheet(free="ones large-chance"), dice("11123"), 1, zeros=True)
    assert [str(move) for move in offered] == ["score large-chance"]


async def test_a_turn_starts_with_roll_and_the_answer_has_the_dice(parlour, table):
    assert labels(parlour.board()) == ["🎲 Roll"]
    assert "not your turn" in (await parlour.press("Ben", "🎲 Roll")).text
    reply = await parlour.press("Ann", "🎲 Roll")
    assert reply.text == "Ann threw " + " ".join(map(str, (await parlour.sitting()).state.dice))


async def test_die_by_die_states_the_selection_and_costs_no_message(parlour, table):
    await table("13356")
    sent = len(parlour.platform.sent)
    answers = [(await parlour.press("Ann", face)).text for face in ("6", "1", "5", "1")]
    await parlour.wait(10)
    assert answers[1:] == [
        "Keeping 1 6, throwing 3 3 5",
        "Keeping 1 5 6, throwing 3 3",
        "Keeping 5 6, throwing 1 3 3",
    ]
    assert len(parlour.platform.sent) == sent
    await parlour.press("Ann", "🎲 Throw the rest")
    assert await parlour.log() == ["keep 5 6"]


async def test_kept_dice_stay_chosen_until_they_are_tapped(parlour):
    await parlour.start("kniffel")
    kept = play(thrown("12355", sheet(), sheet(), throws=1), "keep 5 5", faces="256")
    await parlour.arrange(kept)
    assert labels(parlour.board())[:5] == ["2", "✓ 5", "✓ 5", "5", "6"]
    assert GAME.press(scene_of(kept), 0, "", "throw").moves == [Keep((5, 5))]
    assert (await parlour.press("Ann", "6")).text == "Keeping 5 5 6, throwing 2 5"
    assert (await parlour.press("Ann", "✓ 5")).text == "Keeping 5 6, throwing 2 5 5"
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
    await parlour.press("Ann", "🎲 Keep 3 3 6 6")
    assert await parlour.log() == ["keep 3 3 6 6"]


async def test_any_box_is_reached_through_the_panel_which_then_goes(parlour, table):
    await table("33566", throws=3)
    assert "Blub · 0" not in labels(parlour.board())
    await parlour.press("Ann", "All boxes…")
    await parlour.wait(10)
    assert len(labels(parlour.find("Ann", "Blub · 0"))) == 18 + 2
    question = await parlour.press("Ann", "✗ Small chance · 0")
    assert "scores 0" in question.text and not await parlour.log()
    await parlour.press("Ann", "✗ Small chance · 0")
    await parlour.wait(10)
    assert await parlour.log() == ["strike small-chance"]
    assert [labels(seen) for seen in parlour.visible("Ann") if labels(seen)] == [["🎲 Roll"]]


async def test_a_box_with_points_is_one_press_and_one_without_asks(parlour, table):
    await table("33566", sheet(free="two-pair blub"), throws=3)
    assert labels(parlour.board()) == ["Two pairs · 23", "Blub · 0"]
    assert (await parlour.press("Ann", "Blub · 0")).confirm
    assert (await parlour.press("Ann", "Two pairs · 23")).text == "Ann entered 3 3 5 6 6 as Two pairs: 23"


async def test_a_wrong_typed_move_gets_the_nearest_ones(parlour, table):
    await table("33566")
    reply = await parlour.say("Ann", "/move keep 3 3 3")
    assert "3 3 5 6 6" in reply.text and "/move keep 3 3" in reply.text


async def test_the_lobby_offers_the_classic_sheet_and_the_result_a_review(parlour):
    await parlour.set_room(parlour.chat.room, text_only=True)
    await parlour.say("Ann", "/play kniffel")
    await parlour.press("Ann", "Classic (13)")
    await parlour.press("Ann", "Begin")
    for _ in range(13):
        await parlour.say("Ann", "/roll")
        await parlour.say("Ann", f"/move {ENGINE.legal((await parlour.sitting()).state, 0)[-1]}")
    await parlour.wait(10)
    total = (await parlour.sitting()).state.sheet.total
    text = (await parlour.press("Ann", "Review")).text
    assert "254.6" in text and f"Ann: {total} (luck" in text


def test_a_joker_is_offered_only_where_it_may_go():
    face = GAME.board(scene_of(thrown("44444", sheet("classic", "ones full-house chance", blub=50))), {})
    assert [button.label for keys in face.keys for button in keys.buttons] == [
        "Full house · 25",
        "Chance · 20",
    ]
    assert face.text.endswith("No throw left: pick a box.")
    assert "joker" in face.text and "Ones" not in face.picture.twin and "Blub bonus" in face.picture.twin


def test_the_board_has_at_most_five_rows_and_each_move_changes_the_twin():
    twins = []
    for scene in scenes(GAME, 2):
        face = GAME.board(scene, {})
        assert sum(-(-len(keys.buttons) // keys.per_row) for keys in face.keys) <= 5
        twins.append(face.picture.twin)
    assert len(set(twins)) == len(twins)


def test_the_twin_is_enough_to_play_by():
    state = play(thrown("12366", sheet(free="sixes elf", ones=3), throws=1), "keep 6 6", faces="261")
    assert GAME.board(scene_of(state), {}).picture.twin.splitlines()[:5] == [
        "Round 17 of 18",
        "Player0, throw 2 of 3: 1 2 6 6 6",
        "Kept: 6 6",
        "Free boxes would score: Sixes 18, Elf/Dwarf 0",
        "Player0: 3 (upper 3/63)",
    ]


def assert_fits_a_phone(picture):
    png = picture.draw()
    width, height = Image.open(BytesIO(png)).size
    assert width == 720 and height <= 1100 and len(png) <= 100_000


@pytest.mark.parametrize("kind", ["full", "classic"])
@pytest.mark.parametrize("players", [1, 4, 8])
def test_the_picture_fits_a_phone(kind, players):
    assert_fits_a_phone(
        GAME.board(scene_of(thrown("55555", *[sheet(kind, blub=50)] * players), "de"), {}).picture
    )


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_review_of_eight_careless_players_fits_one_message(language):
    state, history = State((sheet(),) * 8), []
    while not state.over:
        move = ENGINE.legal(state, state.seat)[-1]
        history.append((state, state.seat, move))
        state = play(state, str(move), faces="66666")
    face = GAME.review(scene_of(state, language, "W" * 31), history)
    assert len(face.text) < 1000
    assert face.picture.twin.count("6 6 6 6 6") == 8 * 3
    assert_fits_a_phone(face.picture)
