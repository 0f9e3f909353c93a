"""The keypad of a board at which several play at once. It never changes, and means the presser's own dice."""

from bot.chat import Button, Keys
from bot.games.base import row
from bot.games.kniffel import keypad
from engines.kniffel.moves import Score, Strike
from engines.kniffel.rules import State, points_for
from engines.kniffel.sheet import (
    BAUSTELLE,
    BLUB,
    CHANCE,
    ELF,
    FOUR_KIND,
    FULL_HOUSE,
    LARGE_CHANCE,
    LARGE_STRAIGHT,
    MUELLSCHLUCKER,
    SMALL_CHANCE,
    SMALL_STRAIGHT,
    THREE_KIND,
    TWO_PAIR,
    UPPER,
)
from render.kniffel.names import KniffelScene
from render.scene import N_, Words

# Each kind's label and boxes, by its action.
KINDS = {
    "kind upper": (N_("1s–6s"), tuple(range(UPPER))),
    "kind alike": (N_("Alike"), (THREE_KIND, FOUR_KIND, TWO_PAIR, FULL_HOUSE, BLUB)),
    "kind straight": (N_("Straight"), (SMALL_STRAIGHT, LARGE_STRAIGHT, BAUSTELLE)),
    "kind other": (N_("Other"), (ELF, SMALL_CHANCE, LARGE_CHANCE, MUELLSCHLUCKER, CHANCE)),
}


def in_use(scene: KniffelScene) -> bool:
    return bool(scene.view.hands and scene.due) and scene.only_person not in scene.due


def behind(state: State, kind: str) -> list[Score | Strike]:
    """The entries that this key goes through: the most points first, and the strikes last."""
    moves = [move for move in keypad.choices(state) if move.box in KINDS[kind][1]]
    return sorted(moves, key=lambda move: -points_for(state.sheet, state.dice, move))


def keys(_: Words) -> list[Keys]:
    keeps = [Button(_("Keep {faces}", faces=face), f"face {face}") for face in range(1, 7)]
    return [
        row(*keeps[:3], Button(_("Help"), "how shared")),
        row(*keeps[3:], Button(_("My sheet"), "sheet")),
        row(*(Button(f"{_(label)} ▸", action) for action, (label, _boxes) in KINDS.items())),
        row(
            Button(_("🎲 Roll"), "start"),
            Button(_("🎲 Throw the rest"), "roll"),
            Button(_("✍ Enter"), "enter"),
        ),
    ]
