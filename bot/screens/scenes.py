"""A stored table as the scene that a game draws from."""

from typing import Any

import msgspec

from bot.table.transaction import Transaction
from render.scene import Happening, Scene

AnyScene = Scene[Any, Any]


def scene_of(sitting: Transaction, language: str, seat: int | None = None) -> AnyScene:
    table, engine = sitting.table, sitting.engine
    events = tuple(
        Happening(told.number, told.seat, msgspec.json.decode(told.event, type=engine.event_type))
        for told in table.events
    )
    return Scene(
        view=engine.view(sitting.state, seat),
        names=tuple(player.name for player in table.seats),
        words=sitting.game.words(language),
        options=engine.defaults() | table.options,
        due=engine.due(sitting.state),
        events=events,
        winners=table.winners,
        computers=tuple(index for index, player in enumerate(table.seats) if not player.present),
    )


def told(sitting: Transaction, scene: AnyScene, after: int = 0) -> list[str]:
    """A line for each event after that decision."""
    return [sitting.game.tell(scene, happening) for happening in scene.events if happening.number > after]
