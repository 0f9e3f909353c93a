"""What a seated player does in a running game."""

from collections.abc import Sequence
from typing import Any

from bot.chat.errors import Refused
from bot.table.autoplay import carry_on, stop_waiting
from bot.table.events import ShowBoard, show_panel
from bot.table.model import By, Panel
from bot.table.transaction import RulesRefuse, Transaction
from engines.base import NOT_YOUR_TURN
from render.scene import N_

# A second press that comes sooner than this is a double tap, not an answer.
DOUBLE_TAP = 0.4
QUESTION_LASTS = 60


def require_running(sitting: Transaction) -> None:
    if sitting.table.status == "lobby":
        raise Refused(N_("This game has not begun yet: press Begin or send /begin."))
    if sitting.table.ended:
        raise Refused(N_("This game is over. Start a new one with /play."))


def own_seat(sitting: Transaction, person: str) -> int:
    index = sitting.table.seat_of(person)
    if index is None:
        if sitting.table.status == "lobby":
            raise Refused(N_("You have no seat at this table yet: press Join or send /join."))
        raise Refused(N_("You have no seat in this game. Open a table of your own with /play."))
    if sitting.table.seats[index].left:
        raise Refused(N_("You have left this game. Send /join to take your seat again."))
    return index


def playing_seat(sitting: Transaction, person: str) -> int:
    require_running(sitting)
    return own_seat(sitting, person)


def show_up(sitting: Transaction, index: int) -> None:
    """The player is here: the stand-in steps aside, and their time starts anew."""
    table, seat = sitting.table, sitting.table.seats[index]
    if seat.stand_in or table.paused or seat.overdue or seat.covered:
        sitting.redraw()
    table.active_at = seat.active_at = sitting.now
    table.paused = table.warned = seat.overdue = seat.covered = False
    table.lap = max(table.lap, sitting.engine.lap(sitting.state))
    seat.stand_in, seat.missed, seat.reminders = "", 0, 0


def play(sitting: Transaction, index: int, moves: Sequence[Any]) -> None:
    seat = sitting.table.seats[index]
    show_up(sitting, index)
    for count, move in enumerate(moves):
        sitting.make(index, move, By.SAME_PRESS if count else By.PERSON)
    if seat.awaited_at:
        seat.awaited_at, seat.reprieve = sitting.now, 0
    carry_on(sitting)


def choose(sitting: Transaction, index: int, draft: str) -> None:
    if index not in sitting.due():
        raise RulesRefuse(NOT_YOUR_TURN)
    seat = sitting.table.seats[index]
    seat.draft, seat.asked = draft, ""
    show_up(sitting, index)
    sitting.leave_for_later(*(ShowBoard(chat) for chat in sitting.table.chats if not chat.rationed))
    sitting.leave_for_later(*show_panel(index, seat.panel))
    carry_on(sitting)


def confirmed(sitting: Transaction, index: int, action: str) -> bool:
    """Whether this press repeats one that was met with a question. If not, the question is noted."""
    seat = sitting.table.seats[index]
    if seat.asked == action and sitting.now - seat.asked_at < QUESTION_LASTS:
        return sitting.now - seat.asked_at >= DOUBLE_TAP
    seat.asked, seat.asked_at = action, sitting.now
    return False


def place_panel(sitting: Transaction, index: int, panel: Panel) -> None:
    seat = sitting.table.seats[index]
    # The old place is told too, so that it clears its panel away.
    sitting.leave_for_later(*show_panel(index, seat.panel), *show_panel(index, panel))
    seat.panel = panel


def come_back(sitting: Transaction, index: int) -> None:
    show_up(sitting, index)
    carry_on(sitting)


def start_autopilot(sitting: Transaction, index: int) -> None:
    seat = sitting.table.seats[index]
    show_up(sitting, index)
    seat.stand_in = "autopilot"
    stop_waiting(seat)
    sitting.redraw()
    carry_on(sitting)


def give_order(sitting: Transaction, index: int, name: str, value: int) -> None:
    """A value of 0 withdraws the order."""
    orders = sitting.table.seats[index].orders
    orders.pop(name, None)
    if value:
        orders[name] = value
    come_back(sitting, index)
