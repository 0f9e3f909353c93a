"""What a table does by itself after a change: forced moves, standing orders, computer seats."""

from random import Random
from typing import Any

from bot.table.events import Announce, show_panel
from bot.table.model import By, Seat
from bot.table.transaction import Transaction
from engines.simulate import computer_move

THROW_PAUSE, QUIET_PAUSE = 3.0, 2.0
LAPS_UNATTENDED = 3


def _without_asking(sitting: Transaction, index: int) -> tuple[Any, By] | None:
    engine, seat = sitting.engine, sitting.table.seats[index]
    if (move := engine.forced(sitting.state, index)) is not None:
        return move, By.TABLE
    if seat.orders and not seat.automatic:
        move = engine.standing(engine.view(sitting.state, index), index, seat.orders)
        return None if move is None else (move, By.ORDER)
    return None


def _play_routine(sitting: Transaction, *, throw: bool) -> set[int]:
    """Plays all that needs no thought, and returns the seats that only wait to throw."""
    while True:
        throwers = set()
        for index in sitting.due():
            if (routine := _without_asking(sitting, index)) is None:
                continue
            attempt = sitting.attempt(index, routine[0])
            if sitting.draws(attempt[1]) and not throw:
                throwers.add(index)
                continue
            sitting.make(index, *routine, attempt)
            throw = False
            break
        else:
            return throwers


def stop_waiting(seat: Seat) -> None:
    seat.awaited_at = seat.noticed_at = seat.hushed_until = seat.reprieve = seat.reminders = 0
    seat.overdue = False
    # In a group, a panel would spend the board's messages while its player has nothing to do.
    if seat.panel and not seat.panel.confidential:
        seat.panel = None


def carry_on(sitting: Transaction, *, throw: bool = False) -> None:
    """Ends every change to a running game: plays the routine, and notes whom the game waits for."""
    table = sitting.table
    if table.status != "playing" or table.paused:
        return
    throwers = _play_routine(sitting, throw=throw)
    deciding = [index for index in sitting.due() if index not in throwers]
    for index, seat in enumerate(table.seats):
        if index not in deciding and seat.stand_in == "turn":
            seat.stand_in, seat.covered = "", True
        if index not in deciding or seat.automatic:
            sitting.leave_for_later(*show_panel(index, seat.panel))
            stop_waiting(seat)
        elif not seat.awaited_at:
            seat.awaited_at = sitting.now
    if table.ended:
        return
    if throwers:
        table.auto_at = table.moved_at + THROW_PAUSE
    elif any(table.seats[index].automatic for index in deciding) or _volunteer(sitting):
        table.auto_at = table.moved_at + (
            QUIET_PAUSE if table.quiet_move else sitting.game.pause or sitting.engine.pause
        )
    else:
        table.auto_at = 0


def _volunteer(sitting: Transaction) -> tuple[int, Any] | None:
    engine = sitting.engine
    for index, seat in enumerate(sitting.table.seats):
        if (
            seat.automatic
            and (move := engine.volunteer(engine.view(sitting.state, index), index)) is not None
        ):
            return index, move
    return None


def _computer_step(sitting: Transaction, rng: Random) -> tuple[int, Any] | None:
    for index in sitting.due():
        seat = sitting.table.seats[index]
        if seat.automatic and _without_asking(sitting, index) is None:
            return index, computer_move(sitting.engine, seat.level or "simple", sitting.state, index, rng)
    return None


def _pause(sitting: Transaction) -> None:
    table = sitting.table
    table.paused, table.auto_at = True, 0
    for seat in table.seats:
        stop_waiting(seat)
    sitting.redraw()
    sitting.leave_for_later(*(Announce(chat, "paused") for chat in table.chats))


def move_by_itself(sitting: Transaction) -> None:
    """One beat of automatic play: a single throw, or the decisions up to the next one."""
    table, engine, rng = sitting.table, sitting.engine, Random()
    lap, first = engine.lap(sitting.state), table.decision
    if lap - table.lap >= LAPS_UNATTENDED and all(seat.automatic for seat in table.seats):
        _pause(sitting)
        return
    while not table.ended and (step := _volunteer(sitting) or _computer_step(sitting, rng)):
        attempt = sitting.attempt(*step)
        throws = sitting.draws(attempt[1])
        if throws and table.decision > first:
            break
        sitting.make(*step, By.COMPUTER, attempt)
        if throws:
            # An optional move may not wait: the next player's move would end the chance of it.
            if not table.ended and (step := _volunteer(sitting)):
                sitting.make(*step, By.COMPUTER)
            break
        _play_routine(sitting, throw=False)
    # A solo player is due all the time, and still gets the seat back after a go.
    if engine.lap(sitting.state) != lap and len(table.seats) == 1 and table.seats[0].stand_in == "turn":
        table.seats[0].stand_in, table.seats[0].covered = "", True
    carry_on(sitting, throw=table.decision == first)
