"""Coming and going, beginning and stopping."""

from typing import Literal

from bot.table import refusals
from bot.table.access import own_seat, playing_seat, require_lobby, require_open
from bot.table.autoplay import carry_on
from bot.table.events import Applied, Begun, Changed, SeatChanged
from bot.table.model import Seat, Table
from bot.table.names import distinct_name
from bot.table.playing import come_back
from bot.table.refusals import Refused
from bot.table.transaction import Transaction

# They differ from the first letter on, because buttons and pictures cut names short.
_COMPUTER_NAMES = ("Robo", "Blip", "Chip", "Gizmo", "Pixel", "Turbo", "Volt")


def _distinct(table: Table, name: str, index: int) -> str:
    return distinct_name(name, index, (seat.name for at, seat in enumerate(table.seats) if at != index))


def lobby_changed(tx: Transaction) -> None:
    tx.table.active_at = tx.now
    tx.table.decision += 1
    tx.emit(Changed())


def require_lobby_seat(table: Table, person: str) -> int:
    require_lobby(table)
    return own_seat(table, person)


def computer(level: Literal["simple", "strong"]) -> Seat:
    """It gets its name when it sits down."""
    return Seat("", level=level)


def sit_down(tx: Transaction, seat: Seat) -> None:
    table = tx.table
    if len(table.seats) >= (most := tx.engine.seats[-1]):
        raise Refused(refusals.TableFull(most))
    if seat.level and not seat.name:
        taken = {other.name.partition(" ")[0].casefold() for other in table.seats}
        name = min(_COMPUTER_NAMES, key=lambda each: each.casefold() in taken)
        seat.name = f"{name} Pro" if seat.level == "strong" else name
    seat.name, seat.active_at = _distinct(table, seat.name, len(table.seats)), tx.now
    table.seats.append(seat)
    if seat.person:
        table.host = table.host or seat.person
        tx.emit(SeatChanged(seat.person))
    lobby_changed(tx)


def join(tx: Transaction, newcomer: Seat) -> Literal["seated", "back", "applied"]:
    table = tx.table
    require_open(table)
    index = table.seat_of(newcomer.person)
    if not table.begun:
        if index is not None:
            raise Refused(refusals.SeatedAlready(begun=False))
        sit_down(tx, newcomer)
        return "seated"
    if index is not None:
        seat = table.seats[index]
        if not seat.automatic and not table.paused:
            raise Refused(refusals.SeatedAlready(begun=True))
        seat.left, seat.availability = False, newcomer.availability
        tx.emit(Changed(), SeatChanged(seat.person))
        come_back(tx, index)
        return "back"
    if not any(seat.abandoned for seat in table.seats):
        raise Refused(refusals.BegunAlready())
    if table.applicant is None or table.applicant.person != newcomer.person:
        tx.emit(*(SeatChanged(seat.person) for seat in (table.applicant, newcomer) if seat), Applied())
        table.applicant = newcomer
        table.decision += 1
    return "applied"


def tag(person: str) -> str:
    """Enough of a person's key to tell two applicants apart on a button."""
    return person.encode("ascii", "backslashreplace").decode()[-20:]


def admit(tx: Transaction, person: str, applicant_tag: str, *, yes: bool) -> str:
    """The host's answer to a newcomer, whose name it returns. An absent host leaves it to any player."""
    table = tx.table
    playing_seat(table, person)
    host = table.seats[table.seat_of(table.host) or 0]
    if person != table.host and not host.abandoned:
        raise Refused(refusals.OnlyHost(host.name))
    free = next((at for at, seat in enumerate(table.seats) if seat.abandoned and seat.person != person), None)
    newcomer = table.applicant
    if newcomer is None or tag(newcomer.person) != applicant_tag or free is None:
        raise Refused(refusals.NoApplicant())
    table.applicant = None
    tx.emit(SeatChanged(newcomer.person))
    if yes:
        old = table.seats[free]
        newcomer.name = _distinct(table, newcomer.name, free)
        newcomer.since, newcomer.hinted = old.since, old.hinted
        # The newcomer did not make the earlier moves, which matters for ratings.
        newcomer.moves = newcomer.stood_in = old.moves
        table.seats[free] = newcomer
        table.host = person if table.host == old.person else table.host
        table.undo_log = None
        tx.emit(Changed(), *([SeatChanged(old.person)] if old.person else []))
        come_back(tx, free)
    return newcomer.name


def add_computer(tx: Transaction, person: str, level: Literal["simple", "strong"]) -> str:
    require_lobby_seat(tx.table, person)
    sit_down(tx, computer(level))
    return tx.table.seats[-1].name


def remove_computer(tx: Transaction, person: str) -> None:
    require_lobby_seat(tx.table, person)
    computers = [at for at, seat in enumerate(tx.table.seats) if seat.level]
    if not computers:
        raise Refused(refusals.NoComputer())
    del tx.table.seats[computers[-1]]
    lobby_changed(tx)


def begin(tx: Transaction, salt: str) -> None:
    """The salt goes into every draw. It has to be something that was not known when the seed was sealed."""
    table, engine = tx.table, tx.engine
    require_lobby(table)
    if len(table.seats) < (least := engine.seats[0]):
        raise Refused(refusals.TooFewPlayers(least))
    table.status, table.salt, table.moved_at = "playing", salt, tx.now
    table.options = engine.defaults() | table.options
    chance = tx.chance()
    tx.set_state(engine.setup(len(table.seats), table.options, chance))
    table.counters, table.decks = chance.counters, chance.decks
    lobby_changed(tx)
    tx.face_anew(range(len(table.seats)))
    tx.emit(Begun())
    carry_on(tx)


def begin_by(tx: Transaction, person: str, salt: str) -> None:
    tx.table.seats[require_lobby_seat(tx.table, person)].active_at = tx.now
    begin(tx, salt)


def leave(tx: Transaction, person: str) -> None:
    table = tx.table
    index = own_seat(table, person)
    if table.begun:
        table.seats[index].left, table.seats[index].votes_stop = True, False
    else:
        del table.seats[index]
        lobby_changed(tx)
    tx.emit(Changed(), SeatChanged(person))
    present = [seat.person for seat in table.seats if seat.present]
    if table.host == person:
        table.host = present[0] if present else ""
    if not present:
        tx.end("stopped")
    carry_on(tx)


def erase(tx: Transaction, person: str) -> None:
    """Leaves an anonymous seat where the person sat."""
    table = tx.table
    if table.applicant and table.applicant.person == person:
        table.applicant = None
    if (index := table.seat_of(person)) is not None and not table.ended and not table.seats[index].left:
        leave(tx, person)
    if (index := table.seat_of(person)) is not None:
        old = table.seats[index]
        name = _distinct(table, "", index)
        table.seats[index] = Seat(name, left=True, since=old.since, moves=old.moves, stood_in=old.stood_in)
        tx.emit(Changed())
    table.host = "" if table.host == person else table.host


def vote_to_stop(tx: Transaction, person: str) -> int:
    """Counts a player's wish to stop, and returns how many more it takes."""
    table = tx.table
    index = table.seat_of(person)
    if index is None or table.seats[index].left:
        raise Refused(refusals.MayNotStop())
    table.seats[index].votes_stop = True
    present = [seat for seat in table.seats if seat.present]
    missing = len(present) // 2 + 1 - sum(seat.votes_stop for seat in present)
    tx.emit(Changed())
    if missing <= 0:
        tx.end("stopped")
    return max(0, missing)
