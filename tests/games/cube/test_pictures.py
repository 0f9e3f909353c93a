from dataclasses import replace
from io import BytesIO

import msgspec
import pytest
from PIL import Image

from bot.games.cube import CubeGame
from engines.cube.events import Event
from render.cube import art, closeup, parts
from tests.games.cube.positions import EIGHT_GREEN, position, scene_after

GAME = CubeGame()
EN = GAME.words("en")


def picture(scene, draft=""):
    return GAME.board(scene, {0: draft}).picture


def image(picture):
    return Image.open(BytesIO(picture.draw())).convert("RGB")


def marked_pink(picture):
    """The fields of the large net whose left edge is pink."""
    drawn, found = image(picture), set()
    for field in range(54):
        left, top = parts.cell(closeup.CORNER, closeup.CARD, *parts.UNFOLDED[field // 9])
        x, y = closeup.CARD.centre(field % 9 + 1)
        if all(
            abs(a - b) < 30 for a, b in zip(drawn.getpixel((left + x - 19, top + y)), art.PINK, strict=True)
        ):
            found.add(field)
    return found


def test_the_twin_is_enough_to_play_by():
    scene = scene_after(
        EN, position("green3 green5x", "red9", totals=(40, 50), round=2), "roll red", dice=(3, 4)
    )
    assert GAME.board(scene, {}).picture.twin.splitlines() == [
        "Round 2 · race to 180",
        "Ann · 3+4 · Red 7: +7",
        "Pool: Green 8, White 9, Blue 8, Yellow 9, Red 7, Orange 9",
        "1. Ann, 50 (10 this round): Green 3 (5), Red 7",
        "▶ 2. Ben, 59 (9 this round): Red 9",
        "A field in brackets holds a wrong stone.",
        "Just changed: Red 7 (Ann)",
    ]


def test_pink_marks_what_a_button_would_hit_or_fill():
    ten = scene_after(EN, position("", "green9 blue8 red3"), "roll red", dice=(4, 6))
    assert marked_pink(picture(ten)) == {8, 25}
    assert "💥 Ben −17: Green 9 to Blue 1, Blue 8 to Green 1" in picture(ten).twin
    assert marked_pink(picture(ten, "hand 1:38:")) == {38}
    assert "Picked: Red 3 (Ben)" in picture(ten, "hand 1:38:").twin
    double = scene_after(EN, position("blue2", ""), "roll green", dice=(2, 2))
    assert marked_pink(picture(double)) == {1, 3}


def test_each_stone_of_a_double_has_its_own_points():
    scene = scene_after(EN, position("", ""), "roll green", "double", dice=(4, 4))
    assert picture(scene).twin.splitlines()[1] == "Ann · 4+4 · Green 4: +4 · Blue 4: +4"


def test_a_finished_round_is_shown_until_a_person_throws():
    def after(rival, *moves, computers=()):
        state = position(EIGHT_GREEN, rival, "")
        scene = scene_after(EN, state, "roll green", *moves, dice=(4, 5, 1, 2))
        return picture(replace(scene, computers=computers))

    assert (
        "End of round 1 · Ann has a full card\nAnn +45: Green 1 2 3 4 5 6 7 8 9\nBen +9: Red 9"
        in after("red9").twin
    )
    # The same points from other stones: only the cleared cards can make the difference.
    assert after("red9").draw() != after("blue9").draw()
    assert after("red9", "roll red").draw() == after("blue9", "roll red").draw()
    assert after("red9", "roll red", computers=(1,)).draw() == after("red9").draw()


def test_a_round_end_that_was_stored_without_its_stones_is_still_shown():
    scene = scene_after(EN, position(EIGHT_GREEN, "red9", target=1), "roll green", dice=(4, 5))
    stored = b'{"kind":"place","dice":[4,5],"colour":0,"landings":["free"],"points":9,"banked":[45,9]}'
    old = replace(scene, events=(replace(scene.events[0], event=msgspec.json.decode(stored, type=Event)),))
    assert GAME.tell(old, old.events[0]) == GAME.tell(scene, scene.events[0])
    assert image(picture(old)).width == image(GAME.overview(old)).width == 720


def test_the_throwers_cards_stay_while_a_computer_thinks():
    def drawn(own, computers):
        scene = scene_after(EN, position(own, "", pool={"red": 5}), "roll red", dice=(3, 4))
        return picture(replace(scene, computers=computers)).draw()

    assert drawn("green5", ()) == drawn("blue5", ())
    assert drawn("green5", (1,)) != drawn("blue5", (1,))


def test_cards_lie_as_an_unfolded_cube_with_fields_in_reading_order():
    green, white, blue, yellow, red, orange = parts.UNFOLDED
    assert green[0] == white[0] == blue[0] == yellow[0] and green[1] < white[1] < blue[1] < yellow[1]
    assert red[1] == white[1] == orange[1] and red[0] < white[0] < orange[0]
    fields = [closeup.CARD.centre(number)[::-1] for number in range(1, 10)]
    assert fields == sorted(fields) and len({y for y, _ in fields}) == 3


def test_matching_and_wrong_stones_differ_in_shape():
    disc, diamond = art.matching_stone(0, 7, 32), art.wrong_stone(0, 32)
    assert disc.getpixel((6, 6))[3] > 200 and diamond.getpixel((6, 6))[3] == 0


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_whole_table_shows_every_seat_and_the_result_fits_a_phone(players):
    def state(last):
        return position(EIGHT_GREEN, *["red9 white2x"] * (players - 2), last, pool={"green": 2}, target=1)

    one, other = (GAME.overview(scene_after(EN, state(last))).draw() for last in ("red5", "blue5"))
    assert one != other and len(one) < 150_000
    assert image(GAME.overview(scene_after(EN, state(""), "roll green", dice=(4, 5)))).size == (720, 600)


def test_the_emblem_stands_on_a_clear_ground():
    emblem = GAME.emblem(96)
    assert emblem.size == (96, 96) and (emblem.getpixel((0, 0))[3], emblem.getpixel((48, 48))[3]) == (0, 255)
