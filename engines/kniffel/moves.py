"""Kniffel's moves and their notation."""

import re
from typing import ClassVar, final

from msgspec import Struct

from engines.base import UNKNOWN_MOVE, Refusal
from engines.kniffel.sheet import BOXES, STRIKABLE, Dice
from engines.notation import Vocabulary, words


@final
class Roll(Struct, frozen=True):
    """A throw that keeps nothing."""

    faces: ClassVar[Dice] = ()

    def __str__(self) -> str:
        return "roll"


@final
class Keep(Struct, frozen=True):
    faces: Dice

    def __str__(self) -> str:
        return "keep " + " ".join(map(str, self.faces))


@final
class Score(Struct, frozen=True):
    box: int

    def __str__(self) -> str:
        return f"score {BOXES[self.box]}"


@final
class Strike(Struct, frozen=True):
    box: int

    def __str__(self) -> str:
        return f"strike {BOXES[self.box]}"


Move = Roll | Keep | Score | Strike
ROLL = Roll()

_VERBS = Vocabulary(
    {
        "roll": ("roll", "throw", "würfeln", "würfle", "wurf", "werfen", "wirf"),
        "keep": ("keep", "hold", "behalte", "behalten", "halte", "halten"),
        "score": ("score", "enter", "eintragen", "schreibe", "schreiben", "werte", "werten"),
        "strike": ("strike", "streiche", "streichen"),
    }
)
_OTHER_NAMES = {
    "ones": ("Einser", "Einsen", "1", "1er", "1s"),
    "twos": ("Zweier", "Zweien", "2", "2er", "2s"),
    "threes": ("Dreier", "Dreien", "3", "3er", "3s"),
    "fours": ("Vierer", "Vieren", "4", "4er", "4s"),
    "fives": ("Fünfer", "Fünfen", "5", "5er", "5s"),
    "sixes": ("Sechser", "Sechsen", "6", "6er", "6s"),
    "three-kind": ("Dreierpasch", "three of a kind", "3 of a kind", "3 kind", "3er Pasch"),
    "four-kind": ("Viererpasch", "four of a kind", "4 of a kind", "4 kind", "4er Pasch"),
    "two-pair": ("Zwei Paare", "two pairs", "2 pairs", "2 Paare"),
    "elf": ("Elf/Zwerg", "Zwerg", "Elf/Dwarf", "dwarf"),
    "small-straight": ("Kleine Straße", "kl Straße"),
    "large-straight": ("Große Straße", "gr Straße", "big straight"),
    "blub": ("Kniffel",),
    "small-chance": ("Kleine Chance", "kl Chance"),
    "large-chance": ("Große Chance", "gr Chance", "big chance"),
    "muellschlucker": ("Mullschlucker",),
}
_BOXES = Vocabulary({box: (name, *_OTHER_NAMES.get(name, ())) for box, name in enumerate(BOXES)})


def _keep(text: str) -> Move | Refusal:
    digits = re.sub(r"[\s+-]", "", text)
    if not re.fullmatch(r"[1-6]*", digits):
        return Refusal("no-such-face")
    return Keep(tuple(sorted(map(int, digits))))


def parse(text: str) -> Move | Refusal:
    # "keep123" is a verb and its dice.
    first, *rest = words(re.sub(r"^\s*([^\W\d]+)(?=\d)", r"\1 ", text)) or [""]
    verb, argument = _VERBS.read(first), " ".join(rest)
    if verb == "roll" and not argument:
        return ROLL
    if verb == "keep":
        return _keep(argument)
    if verb in ("score", "strike"):
        boxes = _BOXES.matches(argument)
        if len(boxes) != 1:
            return Refusal("which-box", {"boxes": boxes})
        if verb == "score":
            return Score(boxes[0])
        return Strike(boxes[0]) if boxes[0] in STRIKABLE else Refusal("strike-chance-only")
    # A box's name alone can only mean one thing, but a digit might be a die.
    box = None if text.strip().isdigit() else _BOXES.read(text)
    return UNKNOWN_MOVE if box is None else Score(box)
