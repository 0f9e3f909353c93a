"""Who may act at a table, and whether what they sent is still meant for its position."""

from bot.table.model import Table
from bot.table.refusals import (
    BegunAlready,
    NoSeat,
    NotBegun,
    OwnPlayOnly,
    Refused,
    SeatLeft,
    Stale,
    TableEnded,
)
from bot.table.transaction import Transaction

# A platform tells the time of a message to the second.
_SENT_AT_PRECISION = 1


def require_open(table: Table) -> None:
    if table.ended:
        raise Refused(TableEnded())


def require_lobby(table: Table) -> None:
    require_open(table)
    if table.status != "lobby":
        raise Refused(BegunAlready())


def require_help_allowed(table: Table) -> None:
    if table.traits.shared_luck:
        raise Refused(OwnPlayOnly())


def own_seat(table: Table, person: str) -> int:
    require_open(table)
    if (index := table.seat_of(person)) is None:
        raise Refused(NoSeat(can_join=table.status == "lobby"))
    if table.seats[index].left:
        raise Refused(SeatLeft())
    return index


def playing_seat(table: Table, person: str) -> int:
    if table.status == "lobby":
        raise Refused(NotBegun())
    return own_seat(table, person)


def require_fresh(tx: Transaction, index: int, decision: int | None) -> None:
    """A button names the decision that it was drawn for. A typed move has only the time when it was sent."""
    seat = tx.table.seats[index]
    if decision is None:
        fresh = tx.sent_at + _SENT_AT_PRECISION >= seat.faced_at
    else:
        fresh = seat.since <= decision <= tx.table.decision
    if not fresh:
        raise Refused(Stale())
