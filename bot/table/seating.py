"""Coming and going, and beginning."""

from random import Random
from typing import Literal

from msgspec.structs import replace

from bot.table import handover, refusals, stakes
from bot.table.access import own_seat, require_lobby, require_open
from bot.table.autoplay import carry_on
from bot.table.events import Begun, Changed, SeatChanged
from bot.table.handover import name_for
from bot.table.model import Seat, Table
from bot.table.names import distinct_name
from bot.table.playing import come_back
from bot.table.refusals import Refused
from bot.table.seat_rules import mark
from bot.table.snapshot import Snapshot
from bot.table.telling import tell
from bot.table.transaction import Transaction

# They differ from the first letter on, because buttons and pictures cut names short.
_COMPUTER_NAMES = ("Robo", "Blip", "Chip", "Gizmo", "Pixel", "Turbo", "Volt")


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


def require_free_seating(table: Table) -> None:
    if table.traits.fixed_seats:
        raise Refused(refusals.FixedSeats())


def host_name(table: Table) -> str:
    return next((seat.name for seat in table.seats if seat.person and seat.person == table.host), "")


def require_host(table: Table, person: str) -> None:
    if person != table.host:
        raise Refused(refusals.OnlyHost(host_name(table)))


def mark_of(seat: Seat) -> str:
    return mark(seat.person or seat.name)


def most_seats(snapshot: Snapshot) -> int:
    return snapshot.table.seat_rules.most or snapshot.engine.seats[-1]


def next_lineup(table: Table) -> list[str]:
    """The order of a rematch: whoever began is last."""
    return [mark_of(seat) for seat in (*table.seats[1:], *table.seats[:1])]


def sit_down(tx: Transaction, seat: Seat) -> None:
    table = tx.table
    if len(table.seats) >= (most := most_seats(tx)):
        raise Refused(refusals.TableFull(most))
    if seat.level and not seat.name:
        taken = {other.name.partition(" ")[0].casefold() for other in table.seats}
        name = min(_COMPUTER_NAMES, key=lambda each: each.casefold() in taken)
        seat.name = f"{name} Pro" if seat.level == "strong" else name
    seat.name, seat.active_at = name_for(table, seat.name, len(table.seats)), tx.now
    table.seats.append(seat)
    places = {each: at for at, each in enumerate(table.lineup)}
    table.seats.sort(key=lambda each: places.get(mark_of(each), len(places)))
    if seat.person:
        table.host = table.host or seat.person
        tx.emit(SeatChanged(seat.person))
    lobby_changed(tx)


def _return(tx: Transaction, index: int, newcomer: Seat) -> None:
    table, seat = tx.table, tx.table.seats[index]
    if not seat.automatic and not table.paused:
        raise Refused(refusals.SeatedAlready(begun=True))
    was_free, seat.left, seat.availability = seat.abandoned, False, newcomer.availability
    tx.emit(Changed(), SeatChanged(seat.person))
    come_back(tx, index)
    if was_free:
        handover.ask_anew(tx)


def join(tx: Transaction, newcomer: Seat, *, invited: bool = False) -> Literal["seated", "back", "applied"]:
    table, index = tx.table, tx.table.seat_of(newcomer.person)
    require_open(table)
    if mark(newcomer.person) in table.kept_out:
        raise Refused(refusals.KeptOut(host_name(table), table.traits.organised))
    if index is not None:
        if not table.begun:
            raise Refused(refusals.SeatedAlready(begun=False))
        _return(tx, index, newcomer)
        return "back"
    require_free_seating(table)
    if table.begun:
        handover.apply(tx, newcomer)
        return "applied"
    if table.seat_rules.invited_only and not (invited or mark(newcomer.person) in table.lineup):
        raise Refused(refusals.InvitedOnly(host_name(table)))
    sit_down(tx, newcomer)
    return "seated"


def add_computer(tx: Transaction, person: str, level: Literal["simple", "strong"]) -> str:
    require_lobby_seat(tx.table, person)
    sit_down(tx, seat := computer(level))
    return seat.name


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
    table.lineup = []
    if table.seat_rules.shuffled:
        Random(f"{table.seed}:{salt}:order").shuffle(table.seats)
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
    if handover.withdraw(tx, person):
        return
    index = own_seat(table, person)
    if table.begun:
        table.seats[index].left, table.seats[index].votes_stop = True, False
    else:
        del table.seats[index]
        lobby_changed(tx)
    tx.emit(Changed(), SeatChanged(person))
    # Whoever is still playing comes first, to be the next host.
    present = sorted((seat for seat in table.seats if seat.present), key=lambda seat: seat.abandoned)
    if table.host == person:
        table.host = present[0].person if present else ""
        # A lobby shows who its host is, and a board does not.
        if table.begun and len(present) > 1:
            tell(tx, "new-host", present[:1], present[0].name)
    if present:
        handover.ask_anew(tx)
    elif not table.traits.played_out:
        stakes.stop(tx, person)
    carry_on(tx)


def remove(tx: Transaction, person: str) -> None:
    """As if they had left, if they sit here or have asked to."""
    table = tx.table
    if not table.ended and any(seat.person == person and not seat.left for seat in table.seats):
        leave(tx, person)
    handover.withdraw(tx, person)


def kickable(table: Table, person: str) -> list[Seat]:
    """The seats that this person could free. A computer that has begun to play stays."""
    return [seat for seat in table.seats if seat.person != person and (seat.present or not table.begun)]


def kick(tx: Transaction, person: str, name: str, seat_mark: str) -> str:
    """Frees a seat for the host or an admin, who is called `name`, and returns the name of its player."""
    table = tx.table
    require_open(table)
    require_free_seating(table)
    if (seat := next((each for each in kickable(table, person) if mark_of(each) == seat_mark), None)) is None:
        raise Refused(refusals.NotSeated())
    if seat.level:
        table.seats.remove(seat)
        lobby_changed(tx)
        return seat.name
    # Else whoever is losing could kick the one who is winning.
    if stakes.gives_up(tx, person) and not seat.abandoned:
        raise Refused(refusals.StillPlaying(seat.name))
    table.kept_out.append(seat_mark)
    tell(tx, "kicked", [seat], seat.name, name, public=True)
    leave(tx, seat.person)
    return seat.name


def let_back(tx: Transaction) -> None:
    require_open(tx.table)
    tx.table.kept_out = []
    tx.emit(Changed())


def erase(tx: Transaction, person: str) -> None:
    """Leaves an anonymous seat where the person sat."""
    table = tx.table
    remove(tx, person)
    for index, seat in enumerate(table.seats):
        if seat.person == person:
            table.seats[index] = Seat(
                name_for(table, "", index),
                left=True,
                since=seat.since,
                moves=seat.moves,
                stood_in=seat.stood_in,
                former=seat.former,
            )
            tx.emit(Changed())
        for at, old in enumerate(seat.former):
            if old.person == person:
                nameless = distinct_name("", index, table.names())
                seat.former[at] = replace(old, name=nameless, person="")
                tx.emit(Changed())
    table.host = "" if table.host == person else table.host
