"""Kniffel's buttons.

A double tap must not make two moves. So every throw of a turn is the bottom left button with one action, a
likely keep is named by its place, and no box ever lies where either of them has just been.
"""

from collections.abc import Sequence

from bot.chat import Button, Keys
from bot.games.base import row
from bot.games.kniffel import keypad
from bot.games.kniffel.draft import Draft
from bot.games.kniffel.likely import board_entries, every_entry, likely_keeps, prize
from engines.kniffel.moves import Score, Strike
from engines.kniffel.rules import THROWS_A_TURN, State
from engines.kniffel.sheet import DICE, UPPER
from render.kniffel.names import KniffelScene, on_button

Entries = Sequence[Score | Strike]
_ROWS_A_PAGE = 3


def _in_rows(moves: Entries, length: int) -> list[Entries]:
    return [moves[at : at + length] for at in range(0, len(moves), length)]


def pages(state: State) -> list[list[Entries]]:
    """The rows of every entry, in the sheet's order. The upper boxes have short names, so three share a row."""
    moves = sorted(every_entry(state.sheet, state.dice), key=lambda move: move.box)
    upper = sum(move.box < UPPER for move in moves)
    rows = _in_rows(moves[:upper], 3) + _in_rows(moves[upper:], 2)
    return [rows[at : at + _ROWS_A_PAGE] for at in range(0, len(rows), _ROWS_A_PAGE)]


def _boxes(scene: KniffelScene, moves: Entries) -> list[Button]:
    state, best = scene.view, prize(scene.view)
    return [
        Button(
            on_button(move, state.sheet, state.dice, scene.words),
            str(move),
            "primary" if move == best else "plain",
        )
        for move in moves
    ]


def throw(scene: KniffelScene, draft: Draft) -> Button:
    _ = scene.words
    state = scene.view
    if not state.throws:
        return Button(_("🎲 Roll"), "roll", "primary")
    if state.throws == THROWS_A_TURN:
        return Button(_("No throw left"), "roll", disabled=True)
    ready = 0 < sum(draft.ticks(state)) < DICE and not prize(state)
    return Button(_("🎲 Throw the rest"), "roll", "primary" if ready else "plain")


def _page(scene: KniffelScene, number: int) -> list[Keys]:
    _ = scene.words
    every = pages(scene.view)
    number = min(number, len(every))
    label = _("More boxes ▶ {page}/{pages}", page=number, pages=len(every))
    more = Button(label, "more") if len(every) > 1 else Button(_("No more boxes"), "more", disabled=True)
    return [
        *(row(*_boxes(scene, moves)) for moves in every[number - 1]),
        row(more, Button(_("◀ Back"), "back")),
    ]


def _keypad(scene: KniffelScene) -> Keys:
    _ = scene.words
    state, letters = scene.view, []
    for key in keypad.LETTERS + keypad.STRIKE * (not state.sheet.classic):
        idle = not keypad.behind(state, key)
        letters.append(
            Button("·" if idle else "✗" if key == keypad.STRIKE else key, f"key {key}", disabled=idle)
        )
    return Keys((*letters, Button("✍", "enter")), len(letters) + 1, _("Other box"))


def _while_throwing(scene: KniffelScene, draft: Draft, *, group: bool) -> list[Keys]:
    _ = scene.words
    state = scene.view
    ticks = draft.ticks(state)
    keeps = (
        Button(on_button(keep, state.sheet, state.dice, _), f"likely {place}")
        for place, keep in enumerate(likely_keeps(state.sheet, state.dice))
    )
    dice = (
        Button(f"✓ {face}", f"die {position}", "chosen") if ticked else Button(str(face), f"die {position}")
        for position, (face, ticked) in enumerate(zip(state.dice, ticks, strict=True))
    )
    boxes = _boxes(scene, board_entries(state, group=group))
    if group:
        below = [_keypad(scene), row(throw(scene, draft), *boxes)]
    else:
        below = [row(*boxes), row(throw(scene, draft), Button(_("All boxes…"), "list"))]
    return [row(*keeps), row(*dice), *below]


def _after_the_last_throw(scene: KniffelScene, *, group: bool) -> list[Keys]:
    _ = scene.words
    rows = [row(*_boxes(scene, moves)) for moves in _in_rows(board_entries(scene.view, group=group), 2)]
    if group:
        return [*rows, _keypad(scene)]
    return [*rows, row(throw(scene, Draft()), Button(_("All boxes…"), "list"))]


def keys(scene: KniffelScene, draft: Draft, *, group: bool) -> list[Keys]:
    """A group's board is not redrawn for a page, so it has a keypad, and each answer names the chosen box."""
    _ = scene.words
    state = scene.view
    if state.over:
        return []
    if not state.throws:
        return [row(throw(scene, draft), Button(_("How to play"), "how"))]
    if draft.page:
        return _page(scene, draft.page)
    if state.throws < THROWS_A_TURN:
        return _while_throwing(scene, draft, group=group)
    return _after_the_last_throw(scene, group=group)
