"""Each check of the screens' contract can fail: here on a Pig that has just that fault."""

from dataclasses import replace
from random import Random

import pytest
from msgspec import Struct
from PIL import Image

from bot.chat import Button, Keys
from bot.games.base import NO_SUCH_BUTTON, Choose, Face, Play, Say
from bot.games.registry import GAMES
from engines.base import NOT_YOUR_TURN
from engines.registry import ENGINES
from render.canvas import Canvas
from render.scene import Picture
from render.theme import INK, PAPER
from tests.example.pig import Pig, PigGame
from tests.support.screens import limit_faults, steadiness_faults


class SteadyPig(PigGame):
    """Hold keeps its place while there is nothing to hold."""

    suggested = {"target": "20"}
    text = "x" * 140

    def keys(self, scene, drafts):
        return [Keys((Button("Throw", "roll"), Button("Hold", "hold", disabled=not scene.view.stake)))]

    def draw(self, drafts):
        return sheet(720, 720, 22).png()

    def board(self, scene, drafts):
        return Face(self.text, Picture(lambda: self.draw(drafts), "A die"), self.keys(scene, drafts))


def sheet(width, height, type_size):
    canvas = Canvas.blank(width, height, PAPER)
    canvas.text("Pig", (20, 40), type_size, INK)
    return canvas


def shrunk():
    """Type of 40 px on a sprite that is pasted at half its size."""
    canvas = sheet(720, 400, 30)
    canvas.put(sheet(200, 100, 40).image.convert("RGBA").resize((100, 50)), 0, 100)
    return canvas.png()


def noise():
    return Canvas(Image.frombytes("RGB", (500, 500), Random(1).randbytes(750_000))).png()


def spares(count, per_row, prompt=""):
    return Keys(tuple(Button("·", f"spare {per_row} {at}") for at in range(count)), per_row, prompt)


def with_keys(*more):
    return {"keys": lambda self, scene, drafts: [*more, *SteadyPig.keys(self, scene, drafts)]}


def with_spare(reaction):
    def press(self, scene, seat, draft, action):
        return reaction if action.startswith("spare") else PigGame.press(self, scene, seat, draft, action)

    return with_keys(spares(1, 1)) | {"press": press}


def wordy_in_german(self, scene, seat, draft):
    face = self.board(scene, {})
    return replace(face, text=face.text + "!" * (scene.words.language == "de"))


def tall_for_three(self, scene):
    picture = Picture(sheet(720, 720 + (len(scene.names) == 3), 22).png, "A die")
    return replace(self.board(scene, {}), picture=picture)


def registered(monkeypatch, base, members):
    monkeypatch.setitem(GAMES, "pig", game := type("Variant", (base,), members)())
    monkeypatch.setitem(ENGINES, "pig", game.engine)
    return game


@pytest.mark.parametrize(
    ("members", "faults"),
    [
        ({}, set()),
        (with_keys(spares(24, 8, "More…")), set()),
        ({"group_board": tall_for_three}, {"shape"}),
        ({"draw": lambda *_: sheet(720, 400, 21).png()}, {"type"}),
        ({"draw": lambda *_: shrunk()}, {"type"}),
        ({"draw": lambda *_: noise()}, {"bytes", "overview bytes"}),
        ({"overview": lambda self, scene: tall_for_three(self, scene).picture}, {"overview shape"}),
        ({"panel": wordy_in_german}, {"text"}),
        ({"text": "", "tell": lambda self, scene, told: "x" * (101 if told.event == 6 else 1)}, {"told"}),
        ({"title": "P" * 300}, {"framed caption"}),
        (with_keys(spares(4, 1)), {"rows", "framed rows"}),
        (with_keys(spares(9, 9)), {"rows"}),
        (with_keys(spares(16, 8)), {"rows on Discord", "framed rows"}),
        (with_keys(spares(1, 1), spares(1, 1)), {"unique actions"}),
        (with_spare(Say("x" * 201)), {"said"}),
        (
            with_spare(Choose("big", "Larger"))
            | {"draw": lambda self, drafts: sheet(720, 400 + any(drafts.values()), 22).png()},
            {"height"},
        ),
    ],
)
def test_a_limit_is_checked(monkeypatch, members, faults):
    found = limit_faults(registered(monkeypatch, SteadyPig, members))
    assert found.keys() == faults, found


def test_the_example_keeps_the_limits_but_puts_hold_under_half_of_throw(monkeypatch):
    found = limit_faults(registered(monkeypatch, PigGame, {"suggested": {"target": "20"}}))
    assert found.keys() == {"double tap"} and "on 'Throw' plays 'Hold'" in found["double tap"]


def test_a_second_tap_may_meet_a_question(monkeypatch):
    def press(self, scene, seat, draft, action):
        return Play([action], ask="Sure?" * (action == "hold"))

    assert not limit_faults(registered(monkeypatch, PigGame, {"suggested": {"target": "20"}, "press": press}))


class Race(Struct, frozen=True):
    banked: tuple[int, ...]


class RacingPig(Pig):
    """Everyone throws at once, until they have 20."""

    state_type = Race

    def setup(self, players, options, chance):
        return Race((0,) * players)

    def due(self, state):
        return tuple(seat for seat, points in enumerate(state.banked) if points < 20)

    def legal(self, state, seat):
        return ("roll",) * (seat in self.due(state))

    def apply(self, state, seat, move, chance):
        if seat not in self.due(state):
            return NOT_YOUR_TURN
        return Race(
            tuple(old + (chance.dice(1)[0] if at == seat else 0) for at, old in enumerate(state.banked))
        )

    def event(self, before, seat, move, after):
        return after.banked[seat] - before.banked[seat]

    def lap(self, state):
        return 0

    def simple(self, view, seat, rng):
        return "roll"


THROW, BLOW = Button("Throw", "roll"), Button("Blow on the die", "blow")


class RacingGame(SteadyPig):
    engine, simultaneous = RacingPig(), True

    def keys(self, scene, drafts):
        return [Keys((THROW, BLOW))]

    def press(self, scene, seat, draft, action):
        return {"roll": Play(["roll"]), "blow": Choose("blown", "Good luck!")}.get(action, NO_SUCH_BUTTON)


@pytest.mark.parametrize(
    ("keys", "faults"),
    [
        (lambda total, drafts: [(THROW, BLOW)], set()),
        (lambda total, drafts: [(Button(f"Sum {total}", "none"), THROW, BLOW)], set()),
        (lambda total, drafts: [(Button(f"Throw at {total}", "roll"), BLOW)], {"relabelled"}),
        (lambda total, drafts: [(THROW, BLOW), (Button("·", "none"),) * bool(total)], {"shifted"}),
        (lambda total, drafts: [(THROW, BLOW)[:: -1 if any(drafts.values()) else 1]], {"relabelled"}),
    ],
)
def test_a_button_that_moves_under_another_seats_finger_is_found(monkeypatch, keys, faults):
    members = {"keys": lambda self, scene, drafts: list(map(Keys, keys(sum(scene.view.banked), drafts)))}
    found = steadiness_faults(registered(monkeypatch, RacingGame, members), 3, seed=1)
    assert found.keys() == faults, found


def test_a_game_says_that_it_is_simultaneous(monkeypatch):
    assert limit_faults(registered(monkeypatch, RacingGame, {"simultaneous": False})).keys() == {
        "simultaneous"
    }
