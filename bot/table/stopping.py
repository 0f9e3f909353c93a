"""Ending a table early: by its host, by an admin, by a vote, or to make way for another."""

from bot.host.clock import DAY, HOUR, MINUTE
from bot.table import refusals, stakes
from bot.table.access import own_seat, require_open
from bot.table.model import Table
from bot.table.refusals import Refused
from bot.table.telling import all_but, tell
from bot.table.transaction import Transaction


def require_say(table: Table, person: str, *, admin: bool) -> None:
    require_open(table)
    index = table.seat_of(person)
    if table.traits.played_out and not (admin and index is None):
        raise Refused(refusals.TournamentGame())
    if not admin and (index is None or table.seats[index].left):
        raise Refused(refusals.MayNotStop())


def stop(tx: Transaction, person: str, *, admin: bool, only_vote: bool = False) -> int:
    """Ends the table, or counts a player's wish to. Returns how many more it takes."""
    table = tx.table
    require_say(table, person, admin=admin)
    if not only_vote and (admin or person == table.host):
        stakes.stop(tx, person)
        return 0
    voter, present = table.seats[own_seat(table, person)], [seat for seat in table.seats if seat.present]
    first_time, voter.votes_stop = not voter.votes_stop, True
    # Whoever only agrees does not mean to give up, so where that is at stake it takes everyone.
    needed = len(present) if only_vote and stakes.gives_up(tx, person) else len(present) // 2 + 1
    missing = max(0, needed - sum(seat.votes_stop for seat in present))
    if not missing:
        stakes.stop(tx, person)
    elif first_time:
        tell(tx, "stop-wanted", (seat for seat in present if not seat.votes_stop), voter.name, public=True)
    return missing


def gives_way_at(lobby: Table, *, invitation_out: bool) -> float:
    """From when a new lobby may take this one's place. The more people count on it, the later."""
    if sum(seat.present for seat in lobby.seats) > 1:
        return lobby.active_at + (DAY if lobby.slow else HOUR)
    return lobby.active_at + (HOUR if lobby.slow or invitation_out else 10 * MINUTE)


def give_way(tx: Transaction, person: str) -> None:
    """Closes an idle lobby for that person's new one."""
    tell(tx, "gave-way", all_but(tx, person))
    tx.end("expired")
