from random import Random

import pytest

from bot.texts import LANGUAGES
from engines.kniffel.rules import State
from tests.games.kniffel.positions import ENGINE, GAME, play, scene_of, sheet, thrown
from tests.support.scenes import scenes
from tests.support.type_sizes import measuring


async def test_a_wrong_typed_move_gets_the_nearest_ones(parlour):
    await parlour.start("kniffel")
    await parlour.arrange(thrown("33566", sheet(), sheet(), throws=1))
    reply = await parlour.say("Ann", "/move keep 3 3 3")
    assert "3 3 5 6 6" in reply.text and "/move keep 3 3" in reply.text


async def test_the_lobby_offers_the_classic_sheet_and_the_result_a_review(parlour):
    await parlour.set_room(parlour.chat.room, text_only=True)
    await parlour.say("Ann", "/play kniffel")
    await parlour.press("Ann", "Options")
    await parlour.press("Ann", "Classic (13)")
    await parlour.press("Ann", "Begin")
    for _ in range(13):
        await parlour.say("Ann", "/roll")
        await parlour.say("Ann", f"/move {ENGINE.legal((await parlour.sitting()).state, 0)[-1]}")
    await parlour.wait(10)
    text = (await parlour.press("Ann", "Review")).text
    assert "254.6" in text


def advice(state):
    return ENGINE.advise(state, 0, Random(1))


@pytest.mark.parametrize(
    ("state", "presses"),
    [
        (State((sheet(),)), "Press “🎲 Roll”."),
        (thrown("23456", throws=1), "Pick “Large straight · 40”."),
        (thrown("12666", sheet(free="sixes"), throws=1), "“Keep 6 6 6”, and throw the rest."),
        (
            thrown("12335", sheet(free="sixes"), throws=1),
            "Keep none: press “🎲 Throw the rest” with no die ticked.",
        ),
        (thrown("12335", sheet(free="blub large-straight")), "Pick “Blub · 0”. That gives the box up for 0."),
    ],
)
def test_a_hint_names_the_buttons_and_what_is_given_up(state, presses):
    assert GAME.hint(scene_of(state), advice(state)).splitlines()[0] == presses
    assert ("gives the box up" in GAME.reason(advice(state), GAME.words("en"))) == ("· 0" in presses)


@pytest.mark.parametrize("language", LANGUAGES)
def test_hints_are_short_and_the_suggested_notation_is_understood(language):
    _ = GAME.words(language)
    for state in (scene.view for scene in scenes(GAME, 1) if scene.due):
        assert len(GAME.hint(scene_of(state, language), advice(state))) <= 195
        assert len(GAME.reason(advice(state), _)) <= 120
    for kind in ("full", "classic"):
        for move in ENGINE.legal(thrown("33566", sheet(kind), throws=1), 0):
            assert ENGINE.parse(GAME.notation(move, _)) == move


def test_each_move_and_each_tick_changes_the_twin():
    twins = [GAME.board(scene, {}).picture.twin for scene in scenes(GAME, 2)]
    assert len(set(twins)) == len(twins)
    assert "Kept: 3 6" in GAME.board(scene_of(thrown("33566", throws=1)), {0: "04"}).picture.twin


def test_the_twin_is_enough_to_play_by():
    state = play(thrown("12366", sheet(free="sixes elf", ones=3), throws=1), "keep 6 6", faces="261")
    assert GAME.board(scene_of(state), {}).picture.twin.splitlines()[:5] == [
        "Round 17 of 18",
        "Player0, throw 2 of 3: 1 2 6 6 6",
        "Kept: 6 6",
        "Free boxes would score: Sixes 18, Elf/Dwarf 0",
        "Player0: 3 (upper 3/63)",
    ]


def test_a_look_back_has_no_letters_of_the_keypad():
    scene = scene_of(thrown("12366"))
    assert "Sixes 12 (F)," in GAME.group_board(scene).picture.twin
    assert "Sixes 12," in GAME.look_back(scene).twin


def test_the_twin_has_every_sheet():
    state = thrown("12366", sheet(ones=3), sheet(ones=0, blub=50))
    assert GAME.overview(scene_of(state)).twin.splitlines()[-3:] == [
        "Entered by Player0 / Player1:",
        "Ones: 3 / 0",
        "Blub: free / 50",
    ]


def assert_fits_a_phone(picture):
    with measuring() as measure:
        drawn = measure(picture)
    assert drawn.height <= drawn.width == 720 and drawn.smallest[0] >= 22 and drawn.bytes <= 150_000


@pytest.mark.parametrize("players", [1, 4, 8])
def test_the_classic_sheet_fits_a_phone(players):
    scene = scene_of(thrown("55555", *[sheet("classic", blub=50)] * players), "de")
    assert_fits_a_phone(GAME.board(scene, {}).picture)
    assert_fits_a_phone(GAME.group_board(scene).picture)


@pytest.mark.parametrize("kind", ["full", "classic"])
@pytest.mark.parametrize("players", [1, 4, 5, 8])
def test_the_overview_fits_a_phone(kind, players):
    scene = scene_of(thrown("55555", *[sheet(kind, blub=50)] * players), "de")
    with measuring() as measure:
        drawn = measure(GAME.overview(scene))
    assert drawn.height <= drawn.width and drawn.bytes <= 150_000


@pytest.mark.parametrize(("players", "language"), [(1, "en"), (4, "de"), (5, "en"), (8, "de")])
def test_a_review_of_careless_players_fits_a_phone(players, language):
    state, history = State((sheet(),) * players), []
    while not state.over:
        move = ENGINE.legal(state, state.seat)[-1]
        history.append((state, state.seat, move))
        state = play(state, str(move), faces="66666")
    face = GAME.review(scene_of(state, language, "W" * 31), history)
    assert len(face.text) <= 140
    assert f"W{players - 1}: {state.sheets[-1].total} (" in face.picture.twin[:1024]
    assert face.picture.twin.count("6 6 6 6 6") == players * 3
    assert "Blub · 50" in face.picture.twin
    assert_fits_a_phone(face.picture)
