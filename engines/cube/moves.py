"""CUBE's moves and their notation."""

import re

from msgspec import Struct

from engines.base import UNKNOWN_MOVE, Refusal
from engines.cube.net import COLOURS, Colour, Field, field_at, notation
from engines.notation import Vocabulary, words


class Roll(Struct, frozen=True, gc=False):
    colour: Colour

    def __str__(self) -> str:
        return f"roll {COLOURS[self.colour]}"


class Sum(Struct, frozen=True):
    def __str__(self) -> str:
        return "sum"


class Double(Struct, frozen=True):
    def __str__(self) -> str:
        return "double"


class Hit(Struct, frozen=True, gc=False):
    """One of the two actions of a 10, 11 or 12: a stone is moved or, with no target, removed."""

    owner: int
    source: Field
    target: Field | None = None

    def __str__(self) -> str:
        stone = f"{self.owner + 1} {notation(self.source)}"
        return f"remove {stone}" if self.target is None else f"move {stone} {notation(self.target)}"


class Done(Struct, frozen=True):
    def __str__(self) -> str:
        return "done"


Move = Roll | Sum | Double | Hit | Done
ROLLS = tuple(Roll(colour) for colour in range(len(COLOURS)))
SUM, DOUBLE, DONE = Sum(), Double(), Done()

_COLOUR_NAMES = {
    "green": ("green", "grün", "grun", "customers", "acquisition", "Akquise", "Kunden", "Kundenakquise"),
    "white": ("white", "weiß", "service", "Dienstleistung"),
    "blue": ("blue", "blau", "finance", "Finanzen"),
    "yellow": ("yellow", "gelb", "staff", "Personal"),
    "red": ("red", "rot", "management"),
    "orange": ("orange", "marketing"),
}
_VERB_NAMES = {
    "roll": ("roll", "throw", "würfeln", "würfle", "wurf", "werfen", "wirf"),
    "sum": ("sum", "Summe"),
    "double": ("double", "doppelt", "Pasch"),
    "move": ("move", "versetze", "versetzen", "verschiebe", "verschieben", "bewege", "bewegen", "ziehe"),
    "remove": ("remove", "entferne", "entfernen"),
    "done": ("done", "pass", "fertig", "passe", "passen"),
}
_COLOURS = Vocabulary({COLOURS.index(colour): names for colour, names in _COLOUR_NAMES.items()})
_VERBS = Vocabulary(_VERB_NAMES)
_ONE_WORD: dict[str, Move] = {"sum": SUM, "double": DOUBLE, "done": DONE}
_FILLERS = {"from", "to", "von", "nach", "auf", "->", "→"}
_TOKEN = re.compile(r"[^\W\d_]+|\d+|->|\S")


def _field(card: str, number: str) -> Field | None:
    colour = _COLOURS.read(card)
    return field_at(colour, int(number)) if colour is not None and re.fullmatch("[1-9]", number) else None


def _hit(tokens: list[str], verb: str) -> Hit | Refusal:
    if len(tokens) != (5 if verb == "move" else 3) or not re.fullmatch("[1-9]", tokens[0]):
        return Refusal(f"how-to-{verb}")
    fields = [_field(card, number) for card, number in zip(tokens[1::2], tokens[2::2], strict=True)]
    known = [field for field in fields if field is not None]
    return Hit(int(tokens[0]) - 1, *known) if known == fields else Refusal("no-such-field")


def parse(text: str) -> Move | Refusal:
    tokens = [token for token in _TOKEN.findall(" ".join(words(text))) if token not in _FILLERS]
    first, *rest = tokens or [""]
    verb = _VERBS.read(first)
    if verb == "roll":
        colour = _COLOURS.read(rest[0]) if len(rest) == 1 else None
        return Refusal("which-colour") if colour is None else ROLLS[colour]
    if verb in ("move", "remove"):
        return _hit(rest, verb)
    # In `/move 2 green9 blue1` the command is the verb.
    if first.isdigit() and rest:
        return _hit(tokens, "move")
    # A lone word is a verb or a colour, and must not be the start of both.
    meanings = [_ONE_WORD.get(verb) for verb in _VERBS.matches(first)]
    meanings += [ROLLS[colour] for colour in _COLOURS.matches(first)]
    return meanings[0] or UNKNOWN_MOVE if len(meanings) == 1 and not rest else UNKNOWN_MOVE
