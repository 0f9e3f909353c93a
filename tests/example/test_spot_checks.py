"""Each check of the touch table's contract can fail: here on a Pig that has just that fault."""

from dataclasses import replace
from random import Random

import pytest
from PIL import Image

from bot.chat import Button, Keys
from bot.games.base import NO_SUCH_BUTTON, Choose, Play, TouchFace
from bot.games.registry import GAMES
from engines.registry import ENGINES
from render.canvas import Canvas
from render.scene import Picture
from render.spots import Sling, Spot, Tumble
from render.theme import INK, PAPER
from tests.example.pig import PigGame
from tests.support.spots import spot_faults

DIE, BANK = Spot((0, 0, 100, 100), "Throw", "roll"), Spot((100, 0, 720, 100), "The bank", "bank")
CONFIRM = Keys((Button("Hold", "confirm"),))


def picture(width=720, height=200, type_size=22):
    def draw():
        canvas = Canvas.blank(width, height, PAPER)
        canvas.text("Pig", (20, 40), type_size, INK)
        return canvas.png()

    return Picture(draw, "A die")


NOISE = Picture(lambda: Canvas(Image.frombytes("RGB", (720, 200), Random(1).randbytes(432_000))).png(), "")


class TouchPig(PigGame):
    """Holding takes a tap on the bank, and then a key."""

    suggested = {"target": "15"}
    presses = {"roll": Play(["roll"]), "bank": Choose("bank", ""), "confirm": Play(["hold"])}

    def touch(self, scene, seat, draft):
        spots = (DIE, BANK) if seat in scene.due else ()
        return self.changed(TouchFace("x" * 140, picture(), [CONFIRM] * bool(draft), spots), draft)

    def changed(self, face, draft):
        return face

    def press(self, scene, seat, draft, action):
        return self.presses.get(action, NO_SUCH_BUTTON)


def face_with(**changes):
    return {"changed": lambda self, face, draft: replace(face, **changes) if face.spots else face}


def bank_with(**changes):
    return face_with(spots=(DIE, replace(BANK, **changes)))


def pressing(**presses):
    return {"presses": TouchPig.presses | presses}


@pytest.mark.parametrize(
    ("members", "faults"),
    [
        ({}, set()),
        (bank_with(box=(100, 0, 721, 100)), {"inside"}),
        (bank_with(box=(100, 100, 200, 100)), {"inside"}),
        (face_with(tumble=Tumble(1, [(0, 150, 100, 250)])), {"inside"}),
        (bank_with(box=(99, 99, 200, 200)), {"overlap"}),
        (bank_with(label=" "), {"label"}),
        (bank_with(action="bänk") | pressing(bänk=Choose("bank", "")), {"action"}),
        (bank_with(action="roll"), {"unique actions", "reach hold"}),
        (bank_with(action="bang"), {"dead", "reach hold"}),
        (face_with(keys=()), {"reach hold"}),
        (face_with(keys=[Keys((Button("Hold", "confirm", disabled=True),))]), {"reach hold"}),
        (pressing(confirm=Play(["hold", "hold"])), {"refused"}),
        (face_with(text="x" * 141), {"text"}),
        (face_with(picture=picture(height=840)), set()),
        (face_with(picture=picture(height=841)), {"rows"}),
        (
            face_with(picture=picture(height=761), keys=[CONFIRM, Keys((Button("Bank", "bank2"),))])
            | pressing(bank2=Choose("bank", "")),
            {"rows"},
        ),
        (face_with(picture=picture(width=740)), {"shape"}),
        (face_with(picture=picture(type_size=21)), {"type"}),
        (face_with(picture=NOISE), {"bytes"}),
        (
            {"changed": lambda self, face, draft: replace(face, picture=picture(height=200 + len(draft)))},
            {"size"},
        ),
        ({"changed": lambda self, face, draft: replace(face, spots=(DIE, BANK))}, {"onlooker"}),
        (face_with(sling=Sling((50, 150), 20, "The pig", "toss", [("Flat", "flat")])), {"sling", "dead"}),
    ],
)
def test_a_fault_is_found(monkeypatch, members, faults):
    monkeypatch.setitem(GAMES, "pig", game := type("Variant", (TouchPig,), members)())
    monkeypatch.setitem(ENGINES, "pig", game.engine)
    found = spot_faults(game)
    assert found.keys() == faults, found


def test_a_game_without_spots_is_reached_by_its_buttons(monkeypatch):
    monkeypatch.setitem(GAMES, "pig", game := PigGame())
    monkeypatch.setitem(ENGINES, "pig", game.engine)
    assert not spot_faults(game)
