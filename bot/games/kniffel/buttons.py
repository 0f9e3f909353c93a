"""Kniffel's buttons.

The dice kept for the last throw start out chosen. A draft lists the positions at which the player has changed
that, such as `014`. With a `+` in it, their panel shows every box, where the board has only the likely ones.
"""

from collections.abc import Iterable
from itertools import compress
from operator import not_

from bot.chat import Button, Keys
from bot.games.base import NO_SUCH_BUTTON, Choose, Play, Reaction
from bot.games.kniffel.likely import every_entry, likely_entries, likely_keeps
from bot.games.kniffel.wording import question
from engines.base import NOT_YOUR_TURN, Refusal
from engines.kniffel.moves import ROLL, Keep, Move, Score, Strike, parse
from engines.kniffel.rules import THROWS_A_TURN, State, points_for
from engines.kniffel.sheet import DICE, Dice
from render.kniffel.names import BOX_NAMES, KniffelScene, faces, kept_marks, label

_KEEPS, _BOXES_WHILE_THROWING, _BOXES_AT_THE_END = 3, 4, 8
_ALL_BOXES = "+"
_DIE_ACTIONS = {f"die {position}": str(position) for position in range(DICE)}


def _chosen(state: State, draft: str) -> list[bool]:
    return [kept != (str(position) in draft) for position, kept in enumerate(kept_marks(state))]


def _split(state: State, draft: str) -> tuple[Dice, Dice]:
    """The dice chosen to keep, and the rest."""
    chosen = _chosen(state, draft)
    return tuple(compress(state.dice, chosen)), tuple(compress(state.dice, map(not_, chosen)))


def _throw_keys(scene: KniffelScene, draft: str, keeps: Iterable[Keep]) -> list[Keys]:
    _ = scene.words
    state = scene.view
    if state.throws == THROWS_A_TURN:
        return []
    dice = tuple(
        Button(f"✓ {face}", action, "chosen") if chosen else Button(str(face), action)
        for face, action, chosen in zip(state.dice, _DIE_ACTIONS, _chosen(state, draft), strict=True)
    )
    throw = Button(_("🎲 Throw the rest"), "throw", "primary")
    shortcuts = (Button(f"🎲 {label(keep, _)}", str(keep)) for keep in keeps)
    return [Keys(dice, DICE), Keys((throw, *shortcuts), 2)]


def _box_buttons(scene: KniffelScene, moves: Iterable[Score | Strike]) -> tuple[Button, ...]:
    _ = scene.words
    state = scene.view

    def button(move: Score | Strike) -> Button:
        mark, points = "✗ " * isinstance(move, Strike), points_for(state.sheet, state.dice, move)
        return Button(f"{mark}{_(BOX_NAMES[move.box])} · {points}", str(move))

    return tuple(map(button, moves))


def board_keys(scene: KniffelScene, draft: str) -> list[Keys]:
    _ = scene.words
    state = scene.view
    if state.over:
        return []
    if not state.throws:
        return [Keys((Button(_("🎲 Roll"), str(ROLL), "primary"),))]
    sheet, dice = state.sheet, state.dice
    throwing = state.throws < THROWS_A_TURN
    room = _BOXES_WHILE_THROWING if throwing else _BOXES_AT_THE_END
    more = (Button(_("All boxes…"), "boxes"),) if len(every_entry(sheet, dice)) > room else ()
    # Hardly anybody gives up a box for nothing while a throw is left.
    boxes = _box_buttons(scene, likely_entries(sheet, dice, room - len(more), zeros=not (throwing and more)))
    keeps = likely_keeps(sheet, dice, _KEEPS) if throwing else []
    return [*_throw_keys(scene, draft, keeps), Keys(boxes + more, 2)]


def panel_keys(scene: KniffelScene, seat: int, draft: str) -> list[Keys]:
    _ = scene.words
    state = scene.view
    if seat not in scene.due:
        return []
    if _ALL_BOXES not in draft or not state.throws:
        return board_keys(scene, draft)
    boxes = _box_buttons(scene, every_entry(state.sheet, state.dice))
    return [*_throw_keys(scene, draft, ()), Keys(boxes, 2, _("Pick a box…"))]


def _toggle(scene: KniffelScene, draft: str, position: str) -> Reaction[Move]:
    _ = scene.words
    state = scene.view
    if state.throws == THROWS_A_TURN:
        return Refusal("no-throw-left")
    draft = "".join(sorted(set(draft) ^ {position}))
    kept, rest = _split(state, draft)
    if not kept:
        return Choose(draft, _("Keeping nothing, throwing {rest}", rest=faces(rest)))
    if not rest:
        return Choose(draft, _("Keeping {kept}: now pick a box", kept=faces(kept)))
    return Choose(draft, _("Keeping {kept}, throwing {rest}", kept=faces(kept), rest=faces(rest)))


def press(scene: KniffelScene, seat: int, draft: str, action: str) -> Reaction[Move]:
    _ = scene.words
    state = scene.view
    if seat not in scene.due:
        return NOT_YOUR_TURN
    if not state.throws and (action in _DIE_ACTIONS or action in ("boxes", "throw")):
        return Refusal("roll-first")
    if action in _DIE_ACTIONS:
        return _toggle(scene, draft, _DIE_ACTIONS[action])
    if action == "boxes":
        return Choose(
            "".join(sorted({*draft, _ALL_BOXES})), _("Your panel lists all free boxes."), panel=True
        )
    if action == "throw":
        kept, _rest = _split(state, draft)
        return Play([Keep(kept) if kept else ROLL])
    if isinstance(move := parse(action), Refusal):
        return NO_SUCH_BUTTON
    return Play([move], ask=question(scene, move) if isinstance(move, Score | Strike) else "")
