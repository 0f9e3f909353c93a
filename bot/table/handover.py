"""An abandoned seat changes hands: newcomers ask for it, and the host picks one."""

from collections.abc import Callable

from bot.host.limits import MOST_APPLICANTS
from bot.table import refusals
from bot.table.access import playing_seat
from bot.table.events import Applied, Changed, SeatChanged
from bot.table.model import Former, Seat, Table
from bot.table.names import distinct_name
from bot.table.playing import come_back
from bot.table.refusals import Refused
from bot.table.telling import tell
from bot.table.transaction import Transaction


def tag(person: str) -> str:
    """Enough of a person's key to tell two applicants apart on a button."""
    return person.encode("ascii", "backslashreplace").decode()[-20:]


def free_seat(table: Table) -> int | None:
    """One that was left goes before one whose player has only missed their turns."""
    free = [at for at, seat in enumerate(table.seats) if seat.abandoned and not table.traits.fixed_seats]
    return min(free, key=lambda at: not table.seats[at].left, default=None)


def name_for(table: Table, name: str, index: int, person: str = "") -> str:
    """Unlike that of anybody else who has played here, since lines and records tell players by name."""
    others = [seat.name for at, seat in enumerate(table.seats) if at != index]
    for at, seat in enumerate(table.seats):
        others += [old.name for old in seat.former if not (person and (at, old.person) == (index, person))]
    return distinct_name(name, index, others)


def _names(table: Table, still_there: Callable[[Former], bool]) -> tuple[str, ...]:
    return tuple(next(filter(still_there, seat.former), seat).name for seat in table.seats)


def names_at_decision(table: Table, decision: int) -> tuple[str, ...]:
    """Who held each seat then."""
    return _names(table, lambda old: decision <= old.decision)


def names_at_move(table: Table, position: int) -> tuple[str, ...]:
    """Who held each seat at this position in the log, counted from 0."""
    return _names(table, lambda old: position < old.logged)


def apply(tx: Transaction, newcomer: Seat) -> None:
    table = tx.table
    if free_seat(table) is None:
        raise Refused(refusals.BegunAlready())
    if any(each.person == newcomer.person for each in table.applicants):
        return
    if len(table.applicants) >= MOST_APPLICANTS:
        raise Refused(refusals.TooManyApplicants())
    newcomer.name = distinct_name(newcomer.name, len(table.seats), (each.name for each in table.applicants))
    table.applicants.append(newcomer)
    tx.emit(Changed(), SeatChanged(newcomer.person), Applied())


def withdraw(tx: Transaction, person: str) -> bool:
    """Whether they had asked for a seat."""
    table = tx.table
    if asked := any(each.person == person for each in table.applicants):
        table.applicants = [each for each in table.applicants if each.person != person]
        tx.emit(Changed(), SeatChanged(person))
    return asked


def ask_anew(tx: Transaction) -> None:
    """After the free seats have changed: the host is asked about the next one, or nobody need wait any longer."""
    waiting = tx.table.applicants
    if waiting and free_seat(tx.table) is None:
        tell(tx, "seat-gone", waiting)
        for each in waiting:
            withdraw(tx, each.person)
    elif waiting:
        tx.emit(Applied())


def _applicant(table: Table, person: str, applicant_tag: str) -> Seat:
    """The one whom the host answers. An absent host leaves that to any player."""
    playing_seat(table, person)
    host = table.seats[table.seat_of(table.host) or 0]
    if person != table.host and not host.abandoned:
        raise Refused(refusals.OnlyHost(host.name))
    for each in table.applicants:
        if tag(each.person) == applicant_tag:
            return each
    raise Refused(refusals.NoApplicant())


def decline(tx: Transaction, person: str, applicant_tag: str) -> None:
    newcomer = _applicant(tx.table, person, applicant_tag)
    withdraw(tx, newcomer.person)
    tell(tx, "declined", [newcomer], newcomer.name)


def _hand_over(tx: Transaction, index: int, newcomer: Seat) -> None:
    table, old = tx.table, tx.table.seats[index]
    old.former.append(Former(old.name, old.person, table.logged, table.decision, old.hinted))
    newcomer.name = name_for(table, newcomer.name, index, newcomer.person)
    newcomer.since, newcomer.former = old.since, old.former
    # The newcomer did not make the earlier moves, which matters for ratings.
    newcomer.moves = newcomer.stood_in = old.moves
    table.seats[index], table.undo_log = newcomer, None
    table.decision += 1
    tx.emit(Changed(), *([SeatChanged(old.person)] if old.person else []))
    tell(tx, "handed-over", [newcomer, old], newcomer.name, old.name, public=True)


def admit(tx: Transaction, person: str, applicant_tag: str, index: int | None) -> str | None:
    """Gives a newcomer the seat that the question named, and returns their name. None if it is free no more."""
    table = tx.table
    newcomer = _applicant(table, person, applicant_tag)
    index = free_seat(table) if index is None else index
    if index is None or index >= len(table.seats) or not table.seats[index].abandoned:
        ask_anew(tx)
        return None
    withdraw(tx, newcomer.person)
    _hand_over(tx, index, newcomer)
    if table.seat_of(table.host) is None:
        table.host = newcomer.person if table.seat_of(person) is None else person
    ask_anew(tx)
    come_back(tx, index)
    return newcomer.name
