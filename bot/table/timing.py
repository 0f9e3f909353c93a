"""A table's one timer: notices, reminders, deadlines and expiry."""

from collections.abc import Collection, Sequence

from bot.host.clock import DAY, MINUTE
from bot.table.autoplay import carry_on, move_by_itself
from bot.table.availability import after_waking, first_reachable
from bot.table.events import Changed, ExpiresSoon, TurnDue
from bot.table.model import Seat, Table
from bot.table.occasion import Daily
from bot.table.refusals import HasDeadline, NobodyAwaited, Refused, StandInTooEarly
from bot.table.transaction import Transaction

NEVER = float("inf")
JUST_PLAYING = 15 * MINUTE
SILENCE = MINUTE
MOST_REMINDERS = 5
LONGEST_REMINDER = 7 * DAY
PATIENCE_LIVE, PATIENCE_SLOW = 3 * MINUTE, DAY
# A deadline that is noticed this late fell into an outage, even if none is on record.
NOTICED_LATE = 5
LONGEST_REPRIEVE = 10 * MINUTE
# A tournament's game begins by itself, so its players get this long for their first move.
TIME_TO_ARRIVE = 2 * MINUTE
LOBBY_LIFE, WARNING_AFTER, GAME_LIFE = 7 * DAY, 53 * DAY, 60 * DAY
LESSON_LIFE = DAY
KEPT_AFTER_END = 90 * DAY
# Long enough to say that the lobby or the lesson is closed.
KEPT_WITHOUT_A_RESULT = 10 * MINUTE

# From when to when players could not play: the bot, its store or their platform was away.
Outages = Sequence[tuple[float, float]]


def _next_mention(seat: Seat) -> float:
    return max(seat.hushed_until, _planned_mention(seat))


def _planned_mention(seat: Seat) -> float:
    availability = seat.availability
    if not seat.noticed_at:
        if seat.awaited_at - seat.active_at < JUST_PLAYING:
            return max(seat.awaited_at, seat.active_at) + SILENCE
        return first_reachable(availability, seat.chat_zone, seat.awaited_at)
    if not availability.remind_after or seat.reminders >= MOST_REMINDERS:
        return NEVER
    interval = min(
        availability.remind_after * 2**seat.reminders, max(LONGEST_REMINDER, availability.remind_after)
    )
    return first_reachable(availability, seat.chat_zone, max(seat.noticed_at, seat.active_at) + interval)


def _allowed(table: Table) -> int:
    return table.deadline or (PATIENCE_SLOW if table.slow else PATIENCE_LIVE)


def deadline_of(table: Table, seat: Seat) -> float:
    """When the deadline passes, or without one, when the others may call the stand-in."""
    if not table.deadline:
        alone = sum(other.present for other in table.seats) < 2
        # A tournament's table is without a deadline only while the tournament is paused.
        paused = table.traits.organised
        return NEVER if alone or paused else max(seat.awaited_at, seat.active_at) + _allowed(table)
    plain = seat.awaited_at + table.deadline
    # Someone who plays at night is awake, and a live table cannot wait for their morning.
    awake = plain < min(seat.active_at, seat.awaited_at) + JUST_PLAYING
    return (
        plain if awake else after_waking(seat.availability, seat.chat_zone, seat.awaited_at, table.deadline)
    )


def _with_reprieve(table: Table, seat: Seat) -> float:
    arriving = table.traits.organised and not (seat.last_move or seat.missed)
    return max(seat.reprieve, deadline_of(table, seat), seat.awaited_at + TIME_TO_ARRIVE * arriving)


def _has_run_out(tx: Transaction, seat: Seat, outages: Outages) -> bool:
    """If outages took some of the seat's time, it gets that back, and a while to come back after each."""
    if tx.now < _with_reprieve(tx.table, seat):
        return False
    end, counted = deadline_of(tx.table, seat), seat.awaited_at
    for since, until in sorted(outages):
        if since < end and until > counted:
            lost, counted = until - max(since, counted), until
            end = max(end + lost, until + min(_allowed(tx.table), LONGEST_REPRIEVE))
    if end > tx.now:
        seat.reprieve = end
    return end <= tx.now


def has_been_away(table: Table, index: int) -> bool:
    """Of a game that has just ended: whether this player was not there to see it."""
    seat = table.seats[index]
    return seat.present and table.active_at - seat.active_at > (SILENCE if table.slow else JUST_PLAYING)


def wakes_at(seat: Seat, now: float) -> float:
    """Now, or the end of the quiet hours that they are in."""
    return after_waking(seat.availability, seat.chat_zone, now, 0)


def kept_until(table: Table) -> float:
    """When a table that has ended is deleted."""
    return table.active_at + (
        KEPT_AFTER_END if table.begun and not table.is_lesson else KEPT_WITHOUT_A_RESULT
    )


def _expiry_step(table: Table) -> float:
    if isinstance(table.occasion, Daily):
        return table.occasion.over_at
    life = LOBBY_LIFE if table.status == "lobby" else GAME_LIFE if table.warned else WARNING_AFTER
    return table.active_at + (LESSON_LIFE if table.is_lesson else life)


def next_wake(table: Table) -> float | None:
    if table.ended:
        return None
    if table.is_lesson:
        return _expiry_step(table)
    moments = [_expiry_step(table), table.auto_at or NEVER]
    for seat in (table.seats[index] for index in table.awaited() if not table.traits.solitary):
        moments += [_next_mention(seat), NEVER if seat.overdue else _with_reprieve(table, seat)]
    return min(moments)


def _expire(tx: Transaction) -> None:
    table = tx.table
    if table.status == "lobby" or table.warned or table.traits.solitary:
        tx.end("expired")
        return
    # After an outage, too, the warning comes a full week ahead.
    table.warned, table.active_at = True, tx.now - WARNING_AFTER
    tx.emit(ExpiresSoon())


def _miss_turn(seat: Seat) -> None:
    seat.missed += 1
    seat.stand_in = "absent" if seat.missed >= 2 else "turn"


def _keep_time(tx: Transaction, seat: Seat, outages: Outages) -> None:
    table = tx.table
    if seat.overdue or not _has_run_out(tx, seat, outages):
        return
    if not table.deadline:
        seat.overdue = True
    elif tx.now - _with_reprieve(table, seat) > NOTICED_LATE:
        seat.reprieve = tx.now + min(table.deadline, LONGEST_REPRIEVE)
        return
    else:
        _miss_turn(seat)
    tx.emit(Changed())


def _mention(tx: Transaction, looking: Collection[str]) -> None:
    table, now = tx.table, tx.now
    for index in table.awaited():
        seat = table.seats[index]
        if _next_mention(seat) > now:
            continue
        # They see that it is their turn. Should they look away, they are told then.
        if seat.person in looking:
            seat.hushed_until = now + SILENCE
            continue
        # A timer that fires late may have run into the night.
        if (
            now - seat.active_at > JUST_PLAYING + SILENCE
            and first_reachable(seat.availability, seat.chat_zone, now) > now
        ):
            seat.hushed_until = first_reachable(seat.availability, seat.chat_zone, now)
            continue
        # A game over days can wait for the morning even of somebody who has just played, unless its deadline cannot.
        if table.slow and not 0 < table.deadline < JUST_PLAYING and wakes_at(seat, now) > now:
            seat.hushed_until = wakes_at(seat, now)
            continue
        tx.emit(TurnDue(index))
        seat.reminders += bool(seat.noticed_at)
        seat.noticed_at, seat.notices = now, seat.notices + 1


def tick(tx: Transaction, outages: Outages = (), looking: Collection[str] = ()) -> None:
    """Does all that is due by now. Too early or twice, it does nothing. Those `looking` get no notice."""
    table = tx.table
    if not table.ended and tx.now >= _expiry_step(table):
        _expire(tx)
    # Nothing moves by itself in a lesson.
    if table.status != "playing" or table.is_lesson:
        return
    for seat in (table.seats[index] for index in table.awaited()):
        _keep_time(tx, seat, outages)
    carry_on(tx)
    if table.auto_at and tx.now >= table.auto_at:
        move_by_itself(tx)
    if not table.traits.solitary:
        _mention(tx, looking)


def set_pace(tx: Transaction, *, slow: bool) -> None:
    tx.table.slow = slow
    for seat in tx.table.seats:
        seat.overdue = False
    tx.emit(Changed())


def call_stand_in(tx: Transaction, caller: int, outages: Outages) -> list[int]:
    """Has the stand-in play for the others who have kept the table waiting, and returns their seats."""
    table = tx.table
    others = [index for index in table.awaited() if index != caller]
    if table.deadline:
        raise Refused(HasDeadline())
    if not others:
        raise Refused(NobodyAwaited())
    if not (late := [index for index in others if _has_run_out(tx, table.seats[index], outages)]):
        raise Refused(StandInTooEarly(table.slow))
    for index in late:
        _miss_turn(table.seats[index])
    table.active_at = table.seats[caller].active_at = tx.now
    tx.emit(Changed())
    carry_on(tx)
    return late
