"""The moves and their notation."""

import re
from enum import StrEnum

from msgspec import Struct

from engines.base import UNKNOWN_MOVE, Refusal
from engines.geht_noch_was.cards import Deck
from engines.notation import Vocabulary, squeeze, words


class Call(StrEnum):
    """The moves that name no card and no deck."""

    BONUS_LUCK = "bonus luck"
    BONUS_CARD = "bonus card"
    DONE = "done"
    ROLL = "roll"
    LUCK = "luck"
    BUST = "bust"
    STAY = "stay"
    STOP = "stop"


class Buy(Struct, frozen=True):
    deck: Deck

    def __str__(self) -> str:
        return f"buy {self.deck}"


class CardMove(Struct, frozen=True):
    card: str

    def __str__(self) -> str:
        return f"{type(self).__name__.lower()} {self.card}"


class Redraw(CardMove, frozen=True):
    pass


class Mark(CardMove, frozen=True):
    pass


class Bank(CardMove, frozen=True):
    pass


class Push(CardMove, frozen=True):
    pass


class Place(CardMove, frozen=True):
    level: int

    def __str__(self) -> str:
        return f"place {self.card} {self.level}"


Move = Call | Buy | Redraw | Place | Mark | Bank | Push

_LUCK = ("luck", "Glück", "gluck")
_VERBS = Vocabulary(
    {
        "bonus": ("bonus",),
        "buy": ("buy", "kaufe", "kaufen"),
        "redraw": ("redraw", "swap", "tausche", "tauschen"),
        "done": ("done", "fertig"),
        "place": ("place", "install", "lege", "legen", "einbauen"),
        "roll": ("roll", "throw", "würfeln", "würfle", "wurf", "werfen", "wirf"),
        "mark": ("mark", "markiere", "markieren"),
        "luck": _LUCK,
        "bust": ("bust", "scheitern", "gescheitert", "pleite"),
        "stay": ("stay", "weiter", "bleibe", "bleiben"),
        "stop": ("stop", "stopp", "aufhören", "aussteigen"),
        "bank": ("bank", "sichere", "sichern"),
        "push": ("push", "pushen", "schiebe", "schieben", "hochschieben"),
    }
)
_BONUSES = Vocabulary({Call.BONUS_LUCK: _LUCK, Call.BONUS_CARD: ("card", "Karte")})
_DECKS: Vocabulary[Deck] = Vocabulary(
    {"green": ("green", "grüne", "grun"), "yellow": ("yellow", "gelbe"), "red": ("red", "rote")}
)
_ON_A_CARD: dict[str, type[Redraw | Mark | Bank | Push]] = {
    "redraw": Redraw,
    "mark": Mark,
    "bank": Bank,
    "push": Push,
}
_FILLERS = frozenset({"on", "to", "level", "card", "auf", "ebene", "karte"})


def _card(parts: list[str]) -> str:
    """Any name will do here: only the rules can say which cards would be allowed in its place."""
    return squeeze("".join(parts)).upper()[:8]


def parse(text: str) -> Move | Refusal:
    # "markA1" is a verb and its card.
    first, *rest = words(re.sub(r"(?i)^\s*([^\W\d]{2,})([a-z]\d)", r"\1 \2", text)) or [""]
    verb = _VERBS.read(first)
    if verb == "bonus":
        return _BONUSES.read(" ".join(rest)) or Refusal("which-bonus")
    parts = [word for word in rest if word not in _FILLERS]
    if verb == "buy":
        deck = _DECKS.read(" ".join(parts))
        return Buy(deck) if deck else Refusal("which-deck")
    if verb == "place":
        has_level = len(parts) > 1 and re.fullmatch(r"-?[0-9]{1,3}", parts[-1])
        return Place(_card(parts[:-1]), int(parts[-1])) if has_level else Place(_card(parts), 0)
    if verb in _ON_A_CARD:
        return _ON_A_CARD[verb](_card(parts))
    return Call(verb) if verb and not rest else UNKNOWN_MOVE
