"""A stored table as the scene that its game draws from."""

from dataclasses import replace
from typing import Any

import msgspec

from bot.games.base import AnyGame
from bot.games.registry import GAMES
from bot.services.reactions import Reaction
from bot.table.handover import names_at_decision
from bot.table.model import Table
from bot.table.occasion import Daily
from bot.table.snapshot import Snapshot
from bot.texts import words
from render.scene import Happening, Scene

AnyScene = Scene[Any, Any]


def game_of(table: Table) -> AnyGame:
    return GAMES[table.game]


def title_of(table: Table) -> str:
    """What every message about the table calls it."""
    title = game_of(table).title
    if isinstance(table.occasion, Daily):
        return f"📅 {title} {table.occasion.date}"
    return title if table.number == 1 else f"{title} ({table.number})"


def scene_of(snapshot: Snapshot, language: str, seat: int | None = None) -> AnyScene:
    table, engine = snapshot.table, snapshot.engine
    events = tuple(
        Happening(stored.number, stored.seat, msgspec.json.decode(stored.event, type=engine.event_type))
        for stored in table.events
    )
    return Scene(
        view=engine.view(snapshot.state, seat),
        names=tuple(player.name for player in table.seats),
        words=game_of(table).words(language),
        options=engine.defaults() | table.options,
        due=engine.due(snapshot.state),
        events=events,
        winners=table.winners,
        computers=tuple(index for index, player in enumerate(table.seats) if not player.present),
    )


def line_of(table: Table, scene: AnyScene, event: Happening[Any]) -> str:
    """With the names of those who held the seats then."""
    return game_of(table).tell(replace(scene, names=names_at_decision(table, event.number)), event)


def told(snapshot: Snapshot, scene: AnyScene, after: int = 0) -> list[str]:
    """A line for each event after that decision."""
    _ = words(scene.words.language)
    table, by_order = snapshot.table, {each.number for each in snapshot.table.events if each.by_order}
    lines = ((event.number, line_of(table, scene, event)) for event in scene.events if event.number > after)
    return [
        _("{event} (standing order)", event=line) if number in by_order else line for number, line in lines
    ]


class GameControls:
    """Lets the play service ask a game what its buttons mean."""

    def press(self, snapshot: Snapshot, seat: int, action: str, language: str) -> Reaction[Any]:
        table = snapshot.table
        return game_of(table).press(scene_of(snapshot, language, seat), seat, table.seats[seat].draft, action)

    def warning(self, snapshot: Snapshot, seat: int, move: Any, language: str) -> str:
        return game_of(snapshot.table).warning(scene_of(snapshot, language, seat), seat, move)
