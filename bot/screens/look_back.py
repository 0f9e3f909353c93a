"""A game's earlier throws, as everyone saw them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from msgspec.structs import replace as with_fields

from bot.chat import Button, Keys
from bot.screens.caption import caption
from bot.screens.scenes import game_of, scene_of, title_of
from bot.screens.screen import Screen, button
from bot.table.handover import names_at_move
from bot.table.snapshot import Snapshot
from bot.table.transaction import EVENTS_KEPT
from bot.texts import words
from engines.record import Record
from engines.replay import Replay
from render.scene import Happening


@dataclass(frozen=True)
class Throw:
    # The public view, so that nothing shows that was secret.
    view: Any
    due: tuple[int, ...]
    events: tuple[Happening[Any], ...]


def throws_of(record: Record) -> list[Throw]:
    replay, throws, drawn = Replay(record), [], 0
    engine, events = replay.engine, list[Happening[Any]]()
    for number, step in enumerate(replay.steps()):
        if (event := engine.event(step.before, step.seat, step.move, replay.state)) is not None:
            events.append(Happening(number, step.seat, event))
        if drawn < (drawn := replay.chance.dice_used + replay.chance.tremors_used):
            view, due = engine.view(replay.state, None), engine.due(replay.state)
            throws.append(Throw(view, due, tuple(events[-EVENTS_KEPT:])))
    return throws


def throw_asked(text: str, last: int, otherwise: int) -> int:
    """The number that a button's text starts with."""
    asked = re.match(r"[0-9]{1,5}", text)
    return min(max(int(asked[0]), 1), last) if asked else otherwise


def look_back_page(
    snapshot: Snapshot, throws: Sequence[Throw], number: int, language: str, command: str = "lookback"
) -> Screen:
    """`number` counts from 1."""
    _ = words(language)
    table, game, throw, last = snapshot.table, game_of(snapshot.table), throws[number - 1], len(throws)
    scene = replace(scene_of(snapshot, language), view=throw.view, due=throw.due, events=throw.events)
    names = names_at_move(table, throw.events[-1].number) if throw.events else scene.names
    scene = replace(scene, names=names, winners=() if throw.due else table.winners)

    def step(label: str, by: int) -> Button:
        target = min(max(number + by, 1), last)
        # The step only keeps two buttons with one target apart.
        return with_fields(button(label, command, f"{target} {by}", table.id), disabled=target == number)

    keys = Keys((step("⏮", -last - 10), step("−5", -5), step("◀", -1), step("▶", 1), step("+5", 5)), 5)
    parts = [(0, _("⏪ Throw {number} of {last}", number=number, last=last))]
    parts += [(1, game.tell(scene, happening)) for happening in throw.events[-1:]]
    return Screen(title_of(table), caption(title_of(table), parts), [keys], game.look_back(scene))
