"""What a seated player does in a running game."""

from collections.abc import Sequence
from typing import Any

from bot.table.access import require_help_allowed
from bot.table.autoplay import carry_on, stop_waiting
from bot.table.events import Changed, DraftChanged
from bot.table.model import By, Seat
from bot.table.refusals import DoubleTap, IllegalMove, Refused
from bot.table.transaction import Transaction
from engines.base import NOT_YOUR_TURN

# A second press that comes sooner than this is a double tap.
DOUBLE_TAP = 0.5
QUESTION_LASTS = 60


def show_up(tx: Transaction, index: int) -> None:
    """The player is here: the stand-in steps aside, and their time starts anew."""
    table, seat = tx.table, tx.table.seats[index]
    if seat.stand_in or table.paused or seat.overdue or seat.covered:
        tx.emit(Changed())
    table.active_at = seat.active_at = tx.now
    table.paused = table.warned = seat.overdue = seat.covered = False
    table.lap = max(table.lap, tx.engine.lap(tx.state))
    seat.stand_in, seat.missed, seat.reminders = "", 0, 0


def play(tx: Transaction, index: int, moves: Sequence[Any]) -> None:
    seat = tx.table.seats[index]
    show_up(tx, index)
    for count, move in enumerate(moves):
        tx.make(index, move, By.SAME_PRESS if count else By.PERSON)
    if seat.awaited_at:
        seat.awaited_at, seat.reprieve = tx.now, 0
    carry_on(tx)


def choose(tx: Transaction, index: int, draft: str) -> None:
    if index not in tx.due():
        raise Refused(IllegalMove(index, NOT_YOUR_TURN))
    seat = tx.table.seats[index]
    seat.draft, seat.asked = draft, ""
    show_up(tx, index)
    tx.emit(DraftChanged(index))
    carry_on(tx)


def note_press(tx: Transaction, index: int, action: str, *, moves: bool) -> None:
    """Refuses the second half of a double tap. Only presses that both just change a draft may come that fast."""
    seat = tx.table.seats[index]
    again = action == seat.pressed and abs(tx.sent_at - seat.pressed_at) < DOUBLE_TAP
    if again and (moves or seat.press_moved):
        raise Refused(DoubleTap())
    seat.pressed, seat.pressed_at, seat.press_moved = action, tx.sent_at, moves


def repeats_question(tx: Transaction, index: int, action: str) -> bool:
    """Whether the player does again what was just met with a question. If not, the question is noted."""
    seat = tx.table.seats[index]
    if seat.asked == action and tx.now - seat.asked_at < QUESTION_LASTS:
        return tx.now - seat.asked_at >= DOUBLE_TAP
    seat.asked, seat.asked_at = action, tx.now
    return False


def note_question(tx: Transaction, index: int) -> None:
    """One that has its own Yes and No. The board stays where it is while they are read."""
    seat = tx.table.seats[index]
    seat.asked, seat.asked_at = "", tx.now


def drop_question(seat: Seat) -> None:
    seat.asked, seat.asked_at = "", 0


def come_back(tx: Transaction, index: int) -> None:
    show_up(tx, index)
    carry_on(tx)


def start_autopilot(tx: Transaction, index: int) -> None:
    require_help_allowed(tx.table)
    seat = tx.table.seats[index]
    show_up(tx, index)
    seat.stand_in = "autopilot"
    stop_waiting(seat)
    tx.emit(Changed())
    carry_on(tx)


def give_order(tx: Transaction, index: int, name: str, value: int) -> None:
    """A value of 0 withdraws the order."""
    require_help_allowed(tx.table)
    orders = tx.table.seats[index].orders
    orders.pop(name, None)
    if value:
        orders[name] = value
    tx.emit(Changed())
    come_back(tx, index)
