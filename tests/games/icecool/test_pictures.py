from io import BytesIO

import pytest
from msgspec.structs import replace
from PIL import Image, ImageSequence

from bot.games.icecool import IcecoolGame
from engines.icecool.state import Event
from render.icecool import animation
from render.icecool.floorplan import pixel
from render.scene import Happening, Scene
from render.theme import SEATS
from tests.games.icecool.positions import ENGINE, A, B, C, flicked, opening, play, position

GAME = IcecoolGame()


def scene(state, language="en", names=("Ann", "Ben", "Cem", "Dana")):
    events = (Happening(7, 1, Event("flick")),)
    view, due, words = ENGINE.view(state, None), ENGINE.due(state), GAME.words(language)
    return Scene(view, names[: state.board.players], words, {}, due, events, ENGINE.winners(state))


def picture(state, drafts=None):
    return GAME.board(scene(state), drafts or {}).picture


def opened(data):
    return Image.open(BytesIO(data))


def shows(image, colour, spot, reach=12):
    x, y = map(round, pixel(spot))
    colours = image.convert("RGB").crop((x - reach, y - reach, x + reach, y + reach)).getcolors(9999)
    return any(max(abs(a - b) for a, b in zip(found, colour, strict=True)) < 24 for _count, found in colours)


def test_the_still_shows_the_trail_and_the_fish_gone():
    before, after = (opened(picture(state).draw()) for state in (position(), play(position(), "flick 90 38")))
    assert not shows(before, SEATS[1], (300, 110)) and shows(after, SEATS[1], (300, 110))
    assert shows(before, SEATS[1], (392, 98), 4) and not shows(after, SEATS[1], (392, 98), 4)


@pytest.mark.parametrize("flick", ["flick 90 38", "flick 0 100 jump", "flick 180 100 left"])
def test_the_animation_plays_once_from_the_start_to_the_still(flick):
    shown = picture(play(position(4), flick), {2: "45"})
    data, seconds = shown.animation.draw()
    gif, still = opened(data), opened(shown.draw()).convert("RGB")
    assert shown.animation.number == 7 and "loop" not in gif.info and len(data) < 500_000
    assert shows(gif, SEATS[1], (100, 110)) and not shows(gif, SEATS[1], (300, 110))
    millis = [frame.info["duration"] for frame in ImageSequence.Iterator(gif)]
    assert (
        len(millis) > 10
        and min(millis) >= 20
        and sum(millis) == round(seconds * 1000) < GAME.engine.pause * 1000
    )
    assert gif.convert("RGB").tobytes() == still.tobytes()


@pytest.mark.parametrize("flick", ["flick 90 30", "flick 0 100 jump"])
def test_patches_add_up_to_what_whole_frames_show(monkeypatch, flick):
    def steps():
        """The picture at the end of every step, some of which take two frames."""
        millis = 0
        for frame in ImageSequence.Iterator(opened(shown.animation.draw()[0])):
            millis += frame.info["duration"]
            if millis % 40 == 20:
                yield millis, hash(frame.convert("RGB").tobytes())

    shown = picture(play(position(spots=((200, 150), (100, 110), (160, 100))), flick))
    monkeypatch.setattr(animation, "_MOST_STEPS", 8)
    patched = list(steps())
    monkeypatch.setattr(animation, "_inked", lambda _pieces, canvas: [(0, 0, *canvas.image.size)])
    assert patched[:9] == list(steps())[:9]


def test_a_stored_outcome_that_physics_no_longer_gives_is_drawn_without_a_trail():
    shown = picture(play(position(), "flick 90 38", outcome=[200, 180, 0, 0]))
    still = opened(shown.draw())
    assert shows(still, SEATS[1], (200, 180)) and not shows(still, SEATS[1], (300, 110))
    assert opened(shown.animation.draw()[0]).n_frames == 1


def test_every_phase_has_a_small_picture_and_a_twin_of_its_own():
    extra = play(flicked(position(4, deck=[1, 1], hands=(0, 2, 0, 0))), "again", seat=1)
    states = [
        opening(2),
        position(4),
        extra,
        replace(extra, turned=()),
        flicked(position(4, turns=3), touched=(1, 2)),
        flicked(position(4), doors=(A, B, C)),
        flicked(position(4, deck=[1, 2, 3, 3], round=3, turns=59)),
    ]
    pictures = [*map(picture, states), picture(position(4), {1: "45"}), picture(position(4), {1: "45 jump"})]
    files = {shown.draw() for shown in pictures}
    assert len(files) == len({shown.twin for shown in pictures}) == len(pictures)
    assert max(map(len, files)) < 150_000


def test_the_twin_is_enough_to_aim_by():
    twin = picture(position(caught=(2,))).twin
    assert "door A 90°, 280 mm" in twin
    assert "Ann: catcher, in the kitchen (410,520), 0 cards" in twin
    assert "Cem: runner, in the dining hall (100,400), fish left at A, B, and C, has lost the ID" in twin


@pytest.mark.parametrize("language", ["en", "de"])
def test_the_longest_line_fits_the_answer_to_a_press(language):
    long = scene(position(4), language, tuple(letter * 32 for letter in "ABCD"))
    for event in (
        Event("flick", caught=(1, 2, 3), ending="caught"),
        Event("flick", caught=(1, 2), technique="jump", ending="time"),
        Event("flick", won=(A, B, C), caught=(1,), by_runner=True, ending="fish"),
    ):
        assert len(GAME.tell(long, Happening(1, 0, event))) < 200
