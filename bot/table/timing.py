"""A table's one timer: notices, reminders, deadlines and expiry."""

from typing import Literal

from bot.chat import Chat
from bot.chat.errors import Refused
from bot.host.clock import DAY, MINUTE
from bot.table.autoplay import carry_on, move_by_itself
from bot.table.availability import after_waking, first_reachable
from bot.table.events import Announce
from bot.table.model import Seat, Table
from bot.table.transaction import Transaction
from render.scene import N_

NEVER = float("inf")
JUST_PLAYING = 15 * MINUTE
SILENCE = MINUTE
MOST_REMINDERS = 5
LONGEST_REMINDER = 7 * DAY
PATIENCE_LIVE, PATIENCE_SLOW = 3 * MINUTE, DAY
# A deadline that is noticed this late fell into an outage.
OUTAGE = 5
LONGEST_REPRIEVE = 10 * MINUTE
LOBBY_LIFE, WARNING_AFTER, GAME_LIFE = 7 * DAY, 53 * DAY, 60 * DAY
KEPT_AFTER_END = 90 * DAY


def _next_mention(seat: Seat) -> float:
    return max(seat.hushed_until, _planned_mention(seat))


def _planned_mention(seat: Seat) -> float:
    habits = seat.habits
    if not seat.noticed_at:
        if seat.awaited_at - seat.active_at < JUST_PLAYING:
            return max(seat.awaited_at, seat.active_at) + SILENCE
        return first_reachable(habits, seat.chat_zone, seat.awaited_at)
    if not habits.remind_after or seat.reminders >= MOST_REMINDERS:
        return NEVER
    interval = min(habits.remind_after * 2**seat.reminders, max(LONGEST_REMINDER, habits.remind_after))
    return first_reachable(habits, seat.chat_zone, max(seat.noticed_at, seat.active_at) + interval)


def deadline_of(table: Table, seat: Seat) -> float:
    if not table.deadline:
        return NEVER
    plain = seat.awaited_at + table.deadline
    # Someone who plays at night is awake, and a live table cannot wait for their morning.
    awake = plain < min(seat.active_at, seat.awaited_at) + JUST_PLAYING
    return max(
        seat.reprieve,
        plain if awake else after_waking(seat.habits, seat.chat_zone, seat.awaited_at, table.deadline),
    )


def _patience_ends(table: Table, seat: Seat) -> float:
    if table.deadline or sum(other.present for other in table.seats) < 2:
        return NEVER
    return max(seat.awaited_at, seat.active_at) + (PATIENCE_SLOW if table.slow else PATIENCE_LIVE)


def _expiry_step(table: Table) -> float:
    life = LOBBY_LIFE if table.status == "lobby" else GAME_LIFE if table.warned else WARNING_AFTER
    return table.active_at + life


def next_wake(table: Table) -> float | None:
    if table.ended:
        return None
    moments = [_expiry_step(table), table.auto_at or NEVER]
    for seat in (table.seats[index] for index in table.awaited()):
        moments += [_next_mention(seat), deadline_of(table, seat)]
        if not seat.overdue:
            moments.append(_patience_ends(table, seat))
    return min(moments)


def _expire(sitting: Transaction) -> None:
    table = sitting.table
    if table.status == "lobby" or table.warned:
        sitting.end("expired")
        return
    # After an outage, too, the warning comes a full week ahead.
    table.warned, table.active_at = True, sitting.now - WARNING_AFTER
    sitting.leave_for_later(*(Announce(chat, "warning") for chat in table.chats))


def _keep_deadline(sitting: Transaction, seat: Seat) -> None:
    late = sitting.now - deadline_of(sitting.table, seat)
    if late > OUTAGE:
        seat.reprieve = sitting.now + min(sitting.table.deadline, LONGEST_REPRIEVE)
    elif late >= 0:
        seat.missed += 1
        seat.stand_in = "absent" if seat.missed >= 2 else "turn"
        sitting.redraw()


def _mention(sitting: Transaction) -> None:
    table, now = sitting.table, sitting.now
    letters: dict[tuple[Chat, Literal["notice", "reminder"]], list[int]] = {}
    for index in table.awaited():
        seat = table.seats[index]
        if _next_mention(seat) > now:
            continue
        # A timer that fires late may have run into the night.
        if (
            now - seat.active_at > JUST_PLAYING + SILENCE
            and first_reachable(seat.habits, seat.chat_zone, now) > now
        ):
            seat.hushed_until = first_reachable(seat.habits, seat.chat_zone, now)
            continue
        home = seat.chat if seat.chat in table.chats and seat.chat else table.chats[0]
        news: Literal["notice", "reminder"] = "reminder" if seat.noticed_at else "notice"
        letters.setdefault((seat.habits.notices_to or home, news), []).append(index)
        seat.reminders += bool(seat.noticed_at)
        seat.noticed_at = now
    sitting.leave_for_later(*(Announce(chat, news, tuple(seats)) for (chat, news), seats in letters.items()))


def tick(sitting: Transaction) -> None:
    """Does all that is due by now. Too early or twice, it does nothing."""
    table = sitting.table
    if not table.ended and sitting.now >= _expiry_step(table):
        _expire(sitting)
    if table.status != "playing":
        return
    for seat in (table.seats[index] for index in table.awaited()):
        _keep_deadline(sitting, seat)
        if not seat.overdue and sitting.now >= _patience_ends(table, seat):
            seat.overdue = True
            sitting.redraw()
    carry_on(sitting)
    if table.auto_at and sitting.now >= table.auto_at:
        move_by_itself(sitting)
    _mention(sitting)


def set_pace(sitting: Transaction, *, slow: bool) -> None:
    sitting.table.slow = slow
    for seat in sitting.table.seats:
        seat.overdue = False
    sitting.redraw()


def call_stand_in(sitting: Transaction, caller: int) -> list[int]:
    """Has the stand-in play for the others who have kept the table waiting, and returns their seats."""
    table = sitting.table
    others = [index for index in table.awaited() if index != caller]
    if table.deadline:
        raise Refused(N_("This table has a deadline, and the stand-in plays when it passes."))
    if not others:
        raise Refused(N_("The game is not waiting for anyone else."))
    late = [index for index in others if sitting.now >= _patience_ends(table, table.seats[index])]
    if not late and table.slow:
        raise Refused(N_("At a slow table the stand-in can be called after a day of waiting."))
    if not late:
        raise Refused(N_("At a live table the stand-in can be called after three minutes of waiting."))
    for index in late:
        table.seats[index].stand_in = "turn"
    table.active_at = table.seats[caller].active_at = sitting.now
    sitting.redraw()
    carry_on(sitting)
    return late
