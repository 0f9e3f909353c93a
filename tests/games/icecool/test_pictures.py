from io import BytesIO
from math import dist

import pytest
from PIL import Image, ImageSequence

from bot.games.icecool import IcecoolGame
from engines.icecool.moves import Flick
from engines.icecool.physics import slide_from
from engines.icecool.school import ahead
from engines.icecool.state import Event
from render.icecool import animation, reach, sprites
from render.icecool.plan import CHAT
from render.scene import Happening, Scene
from render.theme import SEATS
from tests.games.icecool.positions import ENGINE, A, B, C, flicked, opening, play, position

GAME = IcecoolGame()
pixel = CHAT.pixel


def scene(state, language="en", names=("Ann", "Ben", "Cem", "Dana")):
    events = (Happening(7, 1, Event("flick")),)
    view, due, words = ENGINE.view(state, None), ENGINE.due(state), GAME.words(language)
    return Scene(view, names[: state.board.players], words, {}, due, events, ENGINE.winners(state))


def picture(state, drafts=None):
    return GAME.board(scene(state), drafts or {}).picture


def opened(data):
    return Image.open(BytesIO(data))


def shows(image, colour, spot, within=12, plan=CHAT):
    x, y = map(round, plan.pixel(spot))
    colours = image.convert("RGB").crop((x - within, y - within, x + within, y + within)).getcolors(9999)
    return any(max(abs(a - b) for a, b in zip(found, colour, strict=True)) < 24 for _count, found in colours)


def test_the_still_shows_the_trail_and_the_fish_gone():
    before, after = (opened(picture(state).draw()) for state in (position(), play(position(), "flick 90 38")))
    assert not shows(before, SEATS[1], (300, 110)) and shows(after, SEATS[1], (300, 110))
    assert shows(before, SEATS[1], (380, 98), 3) and not shows(after, SEATS[1], (380, 98), 3)


@pytest.mark.parametrize("flick", ["flick 90 38", "flick 0 100 jump", "flick 180 100 left"])
def test_the_animation_plays_once_from_the_start_to_the_still(flick):
    shown = picture(play(position(4), flick), {2: "45"})
    data, seconds = shown.animation.draw()
    gif, still = opened(data), opened(shown.draw()).convert("RGB")
    assert shown.animation.number == 7 and "loop" not in gif.info and len(data) < 150_000
    assert shows(gif, SEATS[1], (100, 110)) and not shows(gif, SEATS[1], (300, 110))
    millis = [frame.info["duration"] for frame in ImageSequence.Iterator(gif)]
    assert (
        len(millis) > 10
        and min(millis) >= 20
        and sum(millis) == round(seconds * 1000) < GAME.engine.pause * 1000
    )
    assert gif.size == still.size == (720, 600) and gif.convert("RGB").tobytes() == still.tobytes()


@pytest.mark.parametrize("flick", ["flick 90 30", "flick 0 60 jump"])
def test_patches_add_up_to_what_whole_frames_show(monkeypatch, flick):
    def steps():
        """The picture at the end of every step, some of which take two frames."""
        millis = 0
        for frame in ImageSequence.Iterator(opened(shown.animation.draw()[0])):
            millis += frame.info["duration"]
            if millis % 40 == 20:
                yield millis, hash(frame.convert("RGB").tobytes())

    shown = picture(play(position(spots=((200, 150), (100, 110), (160, 100))), flick))
    monkeypatch.setattr(animation, "_pace", lambda *_: (8, 40))
    patched = list(steps())
    monkeypatch.setattr(animation, "_inked", lambda _pieces, canvas: [(0, 0, *canvas.image.size)])
    assert patched[:9] == list(steps())[:9]


@pytest.mark.parametrize(
    "flick", ["flick 225 100", "flick 200 100 left", "flick 250 60", "flick 225 100 jump"]
)
@pytest.mark.parametrize("last", [False, True])
def test_a_flick_into_a_huddle_stays_within_150_kb(flick, last):
    spots = ((470, 180), (515, 180), (470, 220), (515, 225))
    late = {"round": 3, "turns": 59} if last else {"turns": 2}
    seen = scene(play(position(4, deck=[1, 2, 3] * 15, hands=(7, 8, 9, 9), spots=spots, **late), flick), "de")
    shown = GAME.overview(seen) if last else GAME.board(seen, {}).picture
    assert len(shown.animation.draw()[0]) < 150_000


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_whole_table_is_at_most_as_tall_as_wide(players):
    width, height = opened(GAME.overview(scene(position(players))).draw()).size
    assert height <= width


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
    assert "door A 90°, 28 cm" in twin and "Tiny 10, Soft 22, Firm 38, Hard 60, Wild 90 cm" in twin
    assert "Ann: catcher, in the kitchen (410,520), 0 cards" in twin
    assert "Cem: runner, in the dining hall (100,400), fish left at A, B, and C, has lost the ID" in twin


@pytest.mark.parametrize("corner", [(17, 17), (583, 17), (17, 583), (583, 583)])
def test_the_compass_of_a_penguin_in_a_corner_is_whole(corner):
    image = opened(picture(position(spots=((410, 520), corner, (100, 400))), {1: "45"}).draw()).convert("RGB")
    for angle in range(0, 360, 90):
        x, y = ahead(pixel(corner), angle, sprites.COMPASS + 7)
        assert 0 <= x < image.width and 0 <= y < image.height
        red, _green, blue = image.getpixel(ahead(pixel(corner), angle, sprites.COMPASS - 2))
        assert blue > red + 80


@pytest.mark.parametrize(
    ("start", "flick"),
    [
        ((490, 560), Flick(0, 38)),
        ((100, 110), Flick(90, 10)),
        ((420, 350), Flick(340, 22, "right")),
        ((60, 190), Flick(95, 22, "left")),
        ((60, 190), Flick(100, 10, "left")),
    ],
)
def test_the_scale_ends_where_a_steady_flick_does(start, flick):
    slide = slide_from((start,), 0, flick)
    end = ahead(start, flick.angle, reach.reach(flick.power, ""))
    assert not slide.bumps
    # Within about a penguin's radius.
    assert dist(reach.curve(start, flick)[-1] if flick.technique else end, slide.ends[0]) < 18


def test_a_ring_marks_each_reach_and_a_dot_each_landing():
    def ringed(draft, far):
        image = opened(picture(position(spots=((410, 520), (490, 60), (100, 400))), {1: draft}).draw())
        x, y = map(round, pixel(ahead((490, 60), 165, far)))
        return image.convert("L").crop((x - 2, y - 2, x + 3, y + 3)).getextrema()[0] < 170

    assert ringed("0", 220) and not ringed("0", 159)
    # Hard takes off after 9 mm and flies 150.
    assert ringed("165 jump", 159) and not ringed("0 jump", 220)


def test_the_last_flick_leads_up_to_the_result_and_the_table_in_between_is_still():
    end = GAME.overview(scene(play(position(4, deck=[1, 2, 3, 3], round=3, turns=59), "flick 0 10")))
    *_, last = (frame.convert("RGB") for frame in ImageSequence.Iterator(opened(end.animation.draw()[0])))
    assert last.tobytes() == opened(end.draw()).convert("RGB").tobytes() and "cards 1 = 1" in end.twin
    assert GAME.overview(scene(play(position(), "flick 0 10"))).animation is None


def test_the_roster_does_not_give_away_how_a_flick_ends():
    def roster(flick):
        gif = opened(picture(play(before, flick)).animation.draw()[0])
        return gif.convert("RGB").crop((584, 0, 720, 600)).tobytes()

    before = position(spots=((100, 500), (100, 110), (100, 400)), turns=2, caught=(1,))
    assert play(before, "flick 0 22").board.last.ending and roster("flick 0 22") == roster("flick 0 1")
