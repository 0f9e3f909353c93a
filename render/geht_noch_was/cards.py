"""The round task cards, whose symbols read the same in every language."""

from functools import lru_cache
from math import cos, radians, sin

from PIL import Image, ImageChops

from engines.geht_noch_was.cards import BLUE_DICE, CARDS, DICE, EVEN, ODD, WORTH, Deck, DiceColour, Task
from render.canvas import Pen, Point, translucent
from render.lettering import BLACK, line
from render.pieces import die
from render.theme import BLUE, INK, PAPER, RED, WHITE, Colour, mix

DECK_COLOURS: dict[Deck, Colour] = {"green": (52, 168, 88), "yellow": (250, 200, 36), "red": (226, 58, 54)}
_DICE_OF = {"blue": BLUE_DICE, "red": DICE - BLUE_DICE, "any": DICE}


@lru_cache(maxsize=128)
def coloured_die(colour: DiceColour, face: int, size: int, flat: bool = True) -> Image.Image:
    """Red dice have cut corners, so that their shape tells them from blue ones too."""
    if colour == "any":
        return die(face, size, WHITE, INK, INK)
    body = BLUE if colour == "blue" else RED
    sprite = die(face, size, body, WHITE, body) if flat else die(face, size, mix(body, WHITE, 0.08), WHITE)
    if colour == "red":
        pen, near, far = Pen(size, size), size * 0.2, size * 0.8
        corners = (
            (near, 0),
            (far, 0),
            (size, near),
            (size, far),
            (far, size),
            (near, size),
            (0, far),
            (0, near),
        )
        pen.polygon(corners, WHITE)
        sprite = ImageChops.multiply(sprite, pen.done())
    return sprite


def _disc(deck: Deck, size: int, face: Colour) -> Pen:
    """The studs on the rim count the card's worth, for those who cannot tell its colour."""
    pen, middle, colour = Pen(size, size), size / 2, DECK_COLOURS[deck]
    pen.disc((middle, middle), middle, colour, mix(colour, INK, 0.45), size / 60)
    pen.disc((middle, middle), size * 0.415, face)
    for stud in range(WORTH[deck]):
        angle = radians(19 * (stud - (WORTH[deck] - 1) / 2))
        at = middle + size * 0.44 * sin(angle), middle + size * 0.44 * cos(angle)
        pen.disc(at, size * 0.056, INK, colour, size / 70)
    return pen


class _Face:
    """A card being drawn. Lengths are shares of its diameter."""

    def __init__(self, deck: Deck, size: int) -> None:
        self.size, self.image = size, _disc(deck, size, PAPER).done()

    def _put(self, sprite: Image.Image, x: float, y: float) -> None:
        corner = round(x * self.size - sprite.width / 2), round(y * self.size - sprite.height / 2)
        self.image.alpha_composite(sprite, corner)

    def die(self, colour: DiceColour, face: int, x: float, y: float, side: float) -> None:
        self._put(coloured_die(colour, face, round(side * self.size)), x, y)

    def row(self, colour: DiceColour, faces: tuple[int, ...], y: float, side: float) -> None:
        pitch = (round(side * self.size) + 1 + self.size // 90) / self.size
        for index, face in enumerate(faces):
            self.die(colour, face, 0.5 + pitch * (index - (len(faces) - 1) / 2), y, side)

    def text(self, text: str, x: float, y: float, room: float = 0.7) -> None:
        mask = line(
            text, round(self.size * (0.32 if self.size < 76 else 0.3)), BLACK, round(self.size * room)
        )
        corner = round(x * self.size - mask.width / 2), round(y * self.size - mask.height / 2)
        self.image.paste((*INK, 255), corner, mask)

    def strokes(self, *strokes: list[Point], width: float = 0.045) -> None:
        pen = Pen(self.size, self.size)
        for points in strokes:
            pen.stroke([(x * self.size, y * self.size) for x, y in points], INK, width * self.size)
        self.image.alpha_composite(pen.done())

    def equals(self, y: float, half: float = 0.11) -> None:
        self.strokes(*([(0.5 - half, y + rise), (0.5 + half, y + rise)] for rise in (-0.045, 0.045)))

    def times(self, number: int, colour: DiceColour) -> None:
        self.text(f"{number}×", 0.385, 0.34)
        self.die(colour, 0, 0.675, 0.34, 0.22)


def _show(face: _Face, task: Task) -> None:
    if len(task.faces) == 3:
        face.row(task.colour, task.faces[:1], 0.3, 0.29)
        face.row(task.colour, task.faces[1:], 0.61, 0.29)
    else:
        face.row(task.colour, task.faces, 0.49, 0.54 if len(task.faces) == 1 else 0.36)


def _run(face: _Face, task: Task) -> None:
    """Dice as a flight of stairs, with their number beside it."""
    side = {2: 0.26, 3: 0.2, 4: 0.17, 5: 0.15}[task.number]
    span = min(0.46, (side + 0.015) * (task.number - 1))
    for step in range(task.number):
        along = span * (step / (task.number - 1) - 0.5)
        face.die(task.colour, 0, 0.545 + along, 0.565 - along * 0.7, side)
    face.text(str(task.number), 0.34, 0.32)


def _total(face: _Face, task: Task) -> None:
    dice = _DICE_OF[task.colour]
    if dice == DICE:
        face.row("any", (0,) * 3, 0.23, 0.13)
        face.row("any", (0,) * 4, 0.38, 0.13)
    else:
        face.row(task.colour, (0,) * dice, 0.35, 0.57 / dice)
    wide, tip = (0.22, 0.36) if task.kind == "atleast" else (0.36, 0.22)
    face.strokes([(wide, 0.53), (tip, 0.585), (wide, 0.64)], [(0.225, 0.71), (0.355, 0.71)], width=0.04)
    face.text(str(task.number), 0.59, 0.62, 0.38)


def _draw_task(face: _Face, task: Task) -> None:
    match task.kind:
        case "show":
            _show(face, task)
        case "none":
            face.text("0×", 0.5, 0.27)
            face.row(task.colour, task.faces, 0.62, 0.42)
        case "count":
            face.times(task.number, task.colour)
            apart = task.faces in (ODD, EVEN)
            face.text(
                "·".join(map(str, task.faces)) if apart else f"{task.faces[0]}–{task.faces[-1]}", 0.5, 0.63
            )
        case "run":
            _run(face, task)
        case "alike":
            face.row(task.colour, (0,) * task.number, 0.39, 0.28)
            face.equals(0.67)
        case "twins":
            face.die("blue", 0, 0.35, 0.39, 0.28)
            face.die("red", 0, 0.65, 0.39, 0.28)
            face.equals(0.67)
        case "different":
            face.row(task.colour, (0,) * task.number, 0.39, 0.21)
            face.equals(0.66)
            face.strokes([(0.45, 0.76), (0.55, 0.56)])
        case "pairs":
            face.text(f"{task.number}×", 0.5, 0.31)
            face.die("any", 0, 0.3, 0.6, 0.22)
            face.die("any", 0, 0.7, 0.6, 0.22)
            face.equals(0.6, 0.04)
        case "atleast" | "atmost":
            _total(face, task)


@lru_cache(maxsize=288)
def card_face(card: str, size: int) -> Image.Image:
    face = _Face(CARDS[card].colour, size)
    _draw_task(face, CARDS[card].task)
    return face.image


@lru_cache(maxsize=192)
def faded_face(card: str, size: int) -> Image.Image:
    """A card that is out of reach lets the landscape through."""
    return translucent(card_face(card, size), 0.55)


@lru_cache(maxsize=12)
def card_dot(deck: Deck, size: int) -> Image.Image:
    """A card where there is no room for its task."""
    pen = Pen(size, size)
    pen.disc((size / 2, size / 2), size / 2, DECK_COLOURS[deck], PAPER, size / 12)
    return pen.done()


@lru_cache(maxsize=12)
def card_back(deck: Deck, size: int) -> Image.Image:
    pen = _disc(deck, size, mix(DECK_COLOURS[deck], WHITE, 0.3))
    pen.disc((size / 2, size / 2), size * 0.31, DECK_COLOURS[deck], WHITE, size / 30)
    sprite, mark = pen.done(), line("?", round(size * 0.5), BLACK)
    sprite.paste((*INK, 255), ((size - mark.width) // 2, (size - mark.height) // 2), mark)
    return sprite
