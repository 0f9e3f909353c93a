"""Opening a table, coming and going, beginning and stopping."""

import secrets
import unicodedata
from collections.abc import Callable
from typing import Literal

from bot.chat import Chat
from bot.chat.errors import Refused
from bot.host.limits import NAME_LENGTH
from bot.table.autoplay import carry_on
from bot.table.events import Announce, Enlist, show_panel
from bot.table.model import FORMAT, Seat, Table
from bot.table.playing import come_back, own_seat, require_running
from bot.table.transaction import Transaction
from engines.chance import METHOD
from render.scene import N_

# They differ from the first letter on, because buttons and pictures cut names short.
_COMPUTER_NAMES = ("Robo", "Blip", "Chip", "Gizmo", "Pixel", "Turbo", "Volt")
_JOINERS = "\u200c\u200d"


def new_table_id() -> str:
    return "".join(secrets.choice("abcdefghijklmnopqrstuvwxyz0123456789") for _ in range(12))


def new_seed() -> str:
    return secrets.token_hex(32)


def new_table(id: str, game: str, chats: list[Chat], now: float) -> Table:
    return Table(
        format=FORMAT,
        id=id,
        game=game,
        options={},
        status="lobby",
        chats=chats,
        seats=[],
        host="",
        active_at=now,
        seed=new_seed(),
        method=METHOD,
    )


def plain_name(name: str) -> str:
    """One short line, without the control characters that could reorder or hide the text around it."""
    spaced = " ".join(unicodedata.normalize("NFC", name).split())
    plain = "".join(
        c for c in spaced if unicodedata.category(c) not in ("Cc", "Cf", "Cs") or c in _JOINERS
    ).strip(" " + _JOINERS)
    return plain if len(plain) <= NAME_LENGTH else plain[: NAME_LENGTH - 1].rstrip() + "…"


def _distinct(table: Table, name: str, index: int) -> str:
    taken = {seat.name.casefold() for at, seat in enumerate(table.seats) if at != index}
    name = plain_name(name) or f"#{index + 1}"
    # The number goes first, because a picture cuts long names short.
    candidates = (name, *(f"({number}) {name}" for number in range(2, len(taken) + 3)))
    return next(candidate for candidate in candidates if candidate.casefold() not in taken)


def require_lobby(sitting: Transaction) -> None:
    if sitting.table.status != "lobby":
        require_running(sitting)
        raise Refused(N_("This game has begun already. Open another table with /play."))


def _lobby_changed(sitting: Transaction) -> None:
    sitting.table.active_at = sitting.now
    sitting.table.decision += 1
    sitting.redraw()


def _sit_down(sitting: Transaction, seat: Seat) -> None:
    table = sitting.table
    if len(table.seats) >= (most := sitting.engine.seats[-1]):
        raise Refused(
            N_("This table is full with {most} players. Open another with /play once it has begun."),
            most=most,
        )
    seat.name, seat.active_at = _distinct(table, seat.name, len(table.seats)), sitting.now
    table.seats.append(seat)
    _lobby_changed(sitting)


def join(sitting: Transaction, newcomer: Seat) -> Literal["seated", "back", "applied"]:
    table = sitting.table
    index = table.seat_of(newcomer.person)
    if table.status == "lobby":
        if index is not None:
            raise Refused(N_("You have a seat already. Press Begin when everyone is here."))
        _sit_down(sitting, newcomer)
        table.host = table.host or newcomer.person
        sitting.leave_for_later(Enlist(newcomer.person))
        return "seated"
    require_running(sitting)
    if index is not None:
        seat = table.seats[index]
        if not seat.automatic and not table.paused:
            raise Refused(N_("You are playing in this game already. /board shows it."))
        seat.left, seat.habits = False, newcomer.habits
        if newcomer.chat in table.chats:
            seat.chat, seat.chat_zone = newcomer.chat, newcomer.chat_zone
        sitting.redraw()
        sitting.leave_for_later(Enlist(seat.person))
        come_back(sitting, index)
        return "back"
    if not any(seat.abandoned for seat in table.seats):
        raise Refused(N_("This game has begun already. Open another table with /play."))
    if table.applicant is None or table.applicant.person != newcomer.person:
        table.applicant = newcomer
        table.decision += 1
        sitting.leave_for_later(
            Enlist(newcomer.person), *(Announce(chat, "applicant") for chat in table.chats)
        )
    return "applied"


def admit(sitting: Transaction, person: str, applicant_tag: str, *, yes: bool) -> str:
    """The host's answer to a newcomer, whose name it returns. An absent host leaves it to any player."""
    table = sitting.table
    require_running(sitting)
    own_seat(sitting, person)
    host = table.seats[table.seat_of(table.host) or 0]
    if person != table.host and not host.abandoned:
        raise Refused(N_("Only the host, {name}, can decide that."), name=host.name)
    free = next((at for at, seat in enumerate(table.seats) if seat.abandoned and seat.person != person), None)
    newcomer = table.applicant
    if newcomer is None or tag(newcomer.person) != applicant_tag or free is None:
        raise Refused(N_("That request is no longer open."))
    table.applicant = None
    sitting.leave_for_later(Enlist(newcomer.person))
    if yes:
        old = table.seats[free]
        newcomer.name = _distinct(table, newcomer.name, free)
        newcomer.since, newcomer.hinted = old.since, old.hinted
        # The newcomer did not make the earlier moves, which matters for ratings.
        newcomer.moves = newcomer.stood_in = old.moves
        table.seats[free] = newcomer
        table.host = person if table.host == old.person else table.host
        table.trail = None
        sitting.leave_for_later(*show_panel(free, old.panel), *([Enlist(old.person)] if old.person else []))
        sitting.redraw()
        come_back(sitting, free)
    return newcomer.name


def tag(person: str) -> str:
    """Enough of a person's key to tell two applicants apart on a button."""
    return person.encode("ascii", "backslashreplace").decode()[-20:]


def add_computer(sitting: Transaction, person: str, level: Literal["simple", "strong"]) -> str:
    require_lobby(sitting)
    own_seat(sitting, person)
    taken = {seat.name.partition(" ")[0].casefold() for seat in sitting.table.seats}
    name = min(_COMPUTER_NAMES, key=lambda each: each.casefold() in taken)
    _sit_down(sitting, Seat(f"{name} Pro" if level == "strong" else name, level=level))
    return sitting.table.seats[-1].name


def remove_computer(sitting: Transaction, person: str) -> None:
    require_lobby(sitting)
    own_seat(sitting, person)
    computers = [at for at, seat in enumerate(sitting.table.seats) if seat.level]
    if not computers:
        raise Refused(N_("No computer player sits at this table. /bot seats one."))
    del sitting.table.seats[computers[-1]]
    _lobby_changed(sitting)


def change_terms(sitting: Transaction, person: str, change: Callable[[Table], None]) -> None:
    require_lobby(sitting)
    own_seat(sitting, person)
    change(sitting.table)
    _lobby_changed(sitting)


def begin(sitting: Transaction, person: str, salt: str) -> None:
    table, engine = sitting.table, sitting.engine
    require_lobby(sitting)
    table.seats[own_seat(sitting, person)].active_at = sitting.now
    if len(table.seats) < (least := engine.seats[0]):
        raise Refused(
            N_("This game needs {least} players: wait for a friend, or seat a computer with /bot."),
            least=least,
        )
    table.status, table.salt, table.moved_at = "playing", salt, sitting.now
    table.options = engine.defaults() | table.options
    chance = sitting.chance()
    sitting.set_state(engine.setup(len(table.seats), table.options, chance))
    table.counters, table.decks = chance.counters, chance.decks
    _lobby_changed(sitting)
    sitting.face_anew(range(len(table.seats)))
    sitting.redraw(anew=True)
    carry_on(sitting)


def leave(sitting: Transaction, person: str) -> None:
    table = sitting.table
    if table.ended:
        require_running(sitting)
    index = own_seat(sitting, person)
    sitting.redraw()
    if table.status == "lobby":
        del table.seats[index]
        _lobby_changed(sitting)
    else:
        seat = table.seats[index]
        seat.left, seat.votes_stop, seat.panel = True, False, None
    sitting.leave_for_later(Enlist(person))
    if not (present := [seat.person for seat in table.seats if seat.present]):
        sitting.end("stopped")
    elif table.host == person:
        table.host = present[0]
    carry_on(sitting)


def erase(sitting: Transaction, person: str) -> None:
    """Leaves an anonymous seat where the person sat."""
    table = sitting.table
    if table.applicant and table.applicant.person == person:
        table.applicant = None
    if (index := table.seat_of(person)) is not None and not table.ended and not table.seats[index].left:
        leave(sitting, person)
    if (index := table.seat_of(person)) is not None:
        old = table.seats[index]
        name = _distinct(table, "", index)
        table.seats[index] = Seat(name, left=True, since=old.since, moves=old.moves, stood_in=old.stood_in)
        sitting.redraw()
    table.host = "" if table.host == person else table.host
    # A private chat's id is the person's own.
    table.chats = [chat for chat in table.chats if not (chat.private and table.ended)]


def vote_to_stop(sitting: Transaction, person: str) -> int:
    """Counts a player's wish to stop, and returns how many more it takes."""
    table = sitting.table
    index = table.seat_of(person)
    if index is None or table.seats[index].left:
        raise Refused(N_("Only the host, a chat admin or most of the players can end this game."))
    table.seats[index].votes_stop = True
    present = [seat for seat in table.seats if seat.present]
    missing = len(present) // 2 + 1 - sum(seat.votes_stop for seat in present)
    sitting.redraw()
    if missing <= 0:
        sitting.end("stopped")
    return max(0, missing)
