"""What a game means for its players' ratings."""

from bot.table.model import Table
from bot.table.snapshot import Snapshot, engine_of
from bot.table.transaction import Transaction


def has_leaderboard(table: Table) -> bool:
    # Practice is scored on another scale than the game.
    practice = table.begun and len(table.seats) == 1 and engine_of(table).practice
    return not (practice or table.traits.solitary)


def is_rated(table: Table) -> bool:
    """Nothing that happens after the start changes it."""
    return has_leaderboard(table) and len(table.seats) > 1 and not any(seat.level for seat in table.seats)


def forfeits(table: Table, index: int) -> bool:
    """Whether this seat's player can lose rating with this game, but gain none."""
    seat = table.seats[index]
    replaced_before = any(old.person == seat.person for each in table.seats for old in each.former)
    return seat.hinted or seat.left or replaced_before or 2 * seat.stood_in > seat.moves


def replaced(table: Table) -> dict[str, tuple[int, str]]:
    """Those whose seat another has taken over, with that seat and their name. Its placing is theirs too."""
    return {
        old.person: (index, old.name)
        for index, seat in enumerate(table.seats)
        for old in seat.former
        if old.person and table.seat_of(old.person) is None
    }


def gives_up(snapshot: Snapshot, person: str) -> bool:
    """Whether the game would count if this person stopped it now."""
    table = snapshot.table
    return (
        table.status == "playing"
        and is_rated(table)
        and table.seat_of(person) is not None
        and snapshot.engine.lap(snapshot.state) > 0
        and not all(seat.votes_stop for seat in table.seats if seat.person != person)
    )


def stop(tx: Transaction, person: str) -> None:
    """Ends the table early at this person's wish."""
    table = tx.table
    table.given_up = gives_up(tx, person)
    if (index := table.seat_of(person)) is not None:
        table.seats[index].votes_stop = True
    tx.end("stopped")


def has_result(table: Table) -> bool:
    return has_leaderboard(table) and (table.status == "finished" or table.given_up)


def quitters(table: Table) -> list[int]:
    """Of a game that was given up: the seats that did not want to play on."""
    return [
        at for at, seat in enumerate(table.seats) if table.given_up and (seat.votes_stop or seat.abandoned)
    ]


def placings(snapshot: Snapshot) -> tuple[int, ...]:
    """Each seat's place, from 1. Whoever gave up is behind all who did not."""
    behind = quitters(snapshot.table)
    ranks = [(at in behind, place) for at, place in enumerate(snapshot.engine.placings(snapshot.state))]
    return tuple(1 + sum(other < own for other in ranks) for own in ranks)
