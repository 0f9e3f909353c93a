"""What a new table is made from."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from bot.table.events import Rematch
from bot.table.model import FORMAT, Seat, Table
from bot.table.occasion import Occasion
from bot.table.seat_rules import SeatRules
from engines.chance import METHOD


def new_table_id() -> str:
    return "".join(secrets.choice("abcdefghijklmnopqrstuvwxyz0123456789") for _ in range(12))


def new_seed() -> str:
    return secrets.token_hex(32)


@dataclass(frozen=True)
class TableSpec:
    game: str
    options: Mapping[str, str] = field(default_factory=dict)
    # The first person among them is the host.
    seats: Sequence[Seat] = ()
    # Tables with the same seed, begun with the same salt, have the same luck. Empty draws a fresh one.
    seed: str = ""
    deadline: int = 0
    slow: bool = False
    hints: bool = True
    pause: float | None = None
    number: int = 1
    seat_rules: SeatRules = field(default_factory=SeatRules)
    lineup: Sequence[str] = ()
    kept_out: Sequence[str] = ()
    rematch: Rematch | None = None
    occasion: Occasion | None = None
    method: int = METHOD

    def empty_table(self, id: str, now: float) -> Table:
        return Table(
            format=FORMAT,
            id=id,
            game=self.game,
            number=self.number,
            options=dict(self.options),
            status="lobby",
            seats=[],
            host="",
            active_at=now,
            deadline=self.deadline,
            slow=self.slow,
            hints=self.hints,
            pause=self.pause,
            seat_rules=self.seat_rules,
            lineup=list(self.lineup),
            kept_out=list(self.kept_out),
            seed=self.seed or new_seed(),
            method=self.method,
            occasion=self.occasion,
        )
