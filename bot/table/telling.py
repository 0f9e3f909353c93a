"""Telling people what has become of a seat."""

from collections.abc import Iterable

from bot.table.model import Seat
from bot.table.news import Addressee, SeatNews, What
from bot.table.timing import wakes_at
from bot.table.transaction import Transaction


def tell(
    tx: Transaction,
    what: What,
    seats: Iterable[Seat],
    name: str = "",
    other: str = "",
    *,
    public: bool = False,
) -> None:
    to = tuple(
        Addressee(seat.person, seat.name, wakes_at(seat, tx.now) <= tx.now) for seat in seats if seat.person
    )
    tx.emit(SeatNews(what, to, name, other, public))


def all_but(tx: Transaction, person: str) -> list[Seat]:
    return [seat for seat in tx.table.seats if seat.present and seat.person != person]
