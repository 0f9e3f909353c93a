"""What a table does by itself after a change: forced moves, standing orders, computer seats."""

from random import Random
from typing import Any

from bot.table.events import Changed, Paused
from bot.table.model import By, Seat
from bot.table.transaction import Transaction
from engines.simulate import computer_move

THROW_PAUSE, QUIET_PAUSE = 3.0, 2.0
LAPS_UNATTENDED = 3


def _without_asking(tx: Transaction, index: int) -> tuple[Any, By] | None:
    engine, seat = tx.engine, tx.table.seats[index]
    if (move := engine.forced(tx.state, index)) is not None:
        return move, By.TABLE
    if seat.orders and not seat.automatic:
        move = engine.standing(engine.view(tx.state, index), index, seat.orders)
        return None if move is None else (move, By.ORDER)
    return None


def _play_routine(tx: Transaction, *, throw: bool) -> set[int]:
    """Plays all that needs no thought, and returns the seats that only wait to throw."""
    while True:
        throwers = set()
        for index in tx.due():
            if (routine := _without_asking(tx, index)) is None:
                continue
            attempt = tx.attempt(index, routine[0])
            if tx.draws(attempt[1]) and not throw:
                throwers.add(index)
                continue
            tx.make(index, *routine, attempt)
            throw = False
            break
        else:
            return throwers


def stop_waiting(seat: Seat) -> None:
    seat.awaited_at = seat.noticed_at = seat.hushed_until = seat.reprieve = seat.reminders = 0
    seat.overdue = False


def carry_on(tx: Transaction, *, throw: bool = False) -> None:
    """Ends every change to a running game: plays the routine, and notes whom the game waits for."""
    table = tx.table
    if table.status != "playing" or table.paused:
        return
    throwers = _play_routine(tx, throw=throw)
    deciding = [index for index in tx.due() if index not in throwers]
    for index, seat in enumerate(table.seats):
        if index not in deciding and seat.stand_in == "turn":
            seat.stand_in, seat.covered = "", True
        if index not in deciding or seat.automatic:
            stop_waiting(seat)
        elif not seat.awaited_at:
            seat.awaited_at = tx.now
    if table.ended:
        return
    if throwers:
        table.auto_at = table.moved_at + THROW_PAUSE
    elif any(table.seats[index].automatic for index in deciding) or _volunteer(tx):
        pause = tx.engine.pause if table.pause is None else table.pause
        table.auto_at = table.moved_at + (QUIET_PAUSE if table.quiet_move else pause)
    else:
        table.auto_at = 0


def _volunteer(tx: Transaction) -> tuple[int, Any] | None:
    engine = tx.engine
    for index, seat in enumerate(tx.table.seats):
        if seat.automatic and (move := engine.volunteer(engine.view(tx.state, index), index)) is not None:
            return index, move
    return None


def _computer_step(tx: Transaction, rng: Random) -> tuple[int, Any] | None:
    for index in tx.due():
        seat = tx.table.seats[index]
        if seat.automatic and _without_asking(tx, index) is None:
            return index, computer_move(tx.engine, seat.level or "simple", tx.state, index, rng)
    return None


def _pause(tx: Transaction) -> None:
    table = tx.table
    table.paused, table.auto_at = True, 0
    for seat in table.seats:
        stop_waiting(seat)
    tx.emit(Changed(), Paused())


def move_by_itself(tx: Transaction) -> None:
    """One beat of automatic play: a single throw, or the decisions up to the next one."""
    table, engine, rng = tx.table, tx.engine, Random()
    lap, first = engine.lap(tx.state), table.decision
    unattended = lap - table.lap >= LAPS_UNATTENDED and all(seat.automatic for seat in table.seats)
    if unattended and not table.traits.played_out:
        _pause(tx)
        return
    while not table.ended and (step := _volunteer(tx) or _computer_step(tx, rng)):
        attempt = tx.attempt(*step)
        throws = tx.draws(attempt[1])
        if throws and table.decision > first:
            break
        tx.make(*step, By.COMPUTER, attempt)
        if throws:
            # An optional move may not wait: the next player's move would end the chance of it.
            if not table.ended and (step := _volunteer(tx)):
                tx.make(*step, By.COMPUTER)
            break
        _play_routine(tx, throw=False)
    # A solo player is due all the time, and still gets the seat back after a go.
    if engine.lap(tx.state) != lap and len(table.seats) == 1 and table.seats[0].stand_in == "turn":
        table.seats[0].stand_in, table.seats[0].covered = "", True
    carry_on(tx, throw=table.decision == first)
