"""A stored table, opened for reading."""

from typing import Any

import msgspec
from msgspec import Raw

from bot.host.errors import NewerFormat, Unreadable
from bot.table.model import Table
from engines.base import AnyEngine
from engines.registry import ENGINES


def engine_of(table: Table) -> AnyEngine:
    if table.game not in ENGINES:
        raise NewerFormat(f"no game {table.game}")
    return ENGINES[table.game]


def raw(value: Any) -> Raw:
    return Raw(msgspec.json.encode(value))


class Snapshot:
    """A table with its engine and the game's state, which is None until the game begins."""

    def __init__(self, table: Table) -> None:
        self.table, self.engine = table, engine_of(table)
        self.state: Any = self._load_state() if table.begun else None

    def _load_state(self) -> Any:
        table, engine = self.table, self.engine
        if table.state_format > engine.state_format:
            raise NewerFormat(f"{table.game} state format {table.state_format}")
        try:
            if table.state_format < engine.state_format:
                stored = msgspec.json.decode(table.state)
                for older in range(table.state_format, engine.state_format):
                    stored = engine.upgrade(stored, older)
                # The last events and the undo log are not worth a migration.
                table.state, table.state_format = raw(stored), engine.state_format
                table.events, table.undo_log = [], None
                for seat in table.seats:
                    seat.last_event = None
            return self.decode(table.state)
        except (msgspec.DecodeError, NotImplementedError) as error:
            raise Unreadable(str(error)) from error

    def decode(self, state: Raw) -> Any:
        return msgspec.json.decode(state, type=self.engine.state_type)

    def due(self) -> tuple[int, ...]:
        return self.engine.due(self.state) if self.table.status == "playing" else ()
