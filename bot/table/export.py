"""A table and its log as a record."""

import hashlib
from collections.abc import Sequence

from bot.table.handover import names_at_move
from bot.table.model import Logged
from bot.table.snapshot import Snapshot
from engines.record import FORMAT, Entry, Record


def commitment(seed: str) -> str:
    return hashlib.sha256(seed.encode()).hexdigest()


def record_of(snapshot: Snapshot, log: Sequence[Logged], now: float) -> Record:
    table, sealed = snapshot.table, snapshot.table.sealed(now)
    names = [seat.name for seat in table.seats]
    seen = snapshot.engine.seen(snapshot.state)
    decks: dict[str, list[str | int | None]] = {
        deck: [card if not sealed or at in seen.get(deck, ()) else None for at, card in enumerate(cards)]
        for deck, cards in table.decks.items()
    }
    return Record(
        format=FORMAT,
        game=table.game,
        players=names,
        replaced={old.name: seat.name for seat in table.seats for old in seat.former} or None,
        options=dict(table.options),
        dice=[die for entry in log for die in entry.dice],
        decks=decks or None,
        tremors=[tremor for entry in log for tremor in entry.tremors] or None,
        method=table.method,
        commitment=commitment(table.seed),
        seed=None if sealed else table.seed,
        salt=table.salt,
        moves=[
            Entry(names_at_move(table, at)[entry.seat], entry.move, entry.outcome)
            for at, entry in enumerate(log)
        ],
    )
