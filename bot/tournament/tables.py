"""What a tournament does to its tables, and what it reads from them."""

from bot.table import seating
from bot.table.autoplay import carry_on, move_by_itself
from bot.table.events import Changed
from bot.table.seat_rules import mark
from bot.table.snapshot import Snapshot
from bot.table.transaction import Transaction
from bot.tournament.model import Match, Result, Tournament

# The moves of one write, which has to stay small.
_MOVES_AT_ONCE = 150


def results(snapshot: Snapshot) -> list[Result]:
    """Of a table that has ended. Somebody who never had a turn to miss has not missed the game."""
    table, placings = snapshot.table, snapshot.engine.placings(snapshot.state)
    return [
        Result(place, score, seat.left or (not seat.last_move and seat.missed > 0))
        for seat, place, score in zip(table.seats, placings, table.scores, strict=True)
    ]


def _set_deadline(tx: Transaction, seconds: int) -> None:
    """Zero stops the clocks. Afterwards, everyone has their whole time again."""
    table = tx.table
    if table.deadline == seconds:
        return
    table.deadline, table.active_at = seconds, tx.now
    for index in table.awaited():
        table.seats[index].awaited_at, table.seats[index].overdue = tx.now, False
    tx.emit(Changed())


def follow(tx: Transaction, tournament: Tournament, match: Match) -> None:
    """Stops the table or its clocks with the tournament, and frees the seats of those who were removed."""
    table, removed = tx.table, []
    if tournament.ended and not table.ended:
        tx.end("stopped")
    for seat, player in zip(table.seats, match.players, strict=True):
        if tournament.entrants[player].status == "removed" and seat.person and not table.ended:
            removed.append(mark(seat.person))
            seating.remove(tx, seat.person)
    table.kept_out = removed
    if not table.ended:
        _set_deadline(tx, 0 if tournament.paused_at else tournament.terms.deadline)


def play_out(tx: Transaction) -> bool:
    """Stand-ins take every seat and play on without a pause. True once the game is over."""
    table = tx.table
    if table.ended:
        return True
    for seat in table.seats:
        seat.missed, seat.stand_in = seat.missed + bool(seat.awaited_at), "absent"
    carry_on(tx)
    while not table.ended and len(tx.log) < _MOVES_AT_ONCE:
        move_by_itself(tx)
    return table.ended
