"""From sign-up to the last result, and on to the next tournament of a series."""

from calendar import monthrange
from collections.abc import Sequence
from datetime import timedelta
from itertools import count

from msgspec.structs import replace

from bot.host.clock import DAY, HOUR, MINUTE
from bot.host.zones import local_time
from bot.table.timing import LONGEST_REPRIEVE, Outages
from bot.tournament.model import FEWEST_PLAYERS, Match, Result, Round, Terms, Tournament, derived_id
from bot.tournament.refusals import Declined

SIGN_UP_LIFE, LONGEST_PAUSE = 30 * DAY, 30 * DAY
_LAST_CALL = HOUR
# How long past its time a tournament waits for its fourth player.
_DELAY_LIVE, _DELAY_SLOW = 15 * MINUTE, DAY
# A series ends once so many in a row have been called off.
_MOST_CALLED_OFF = 2


def require_open(tournament: Tournament) -> None:
    if tournament.ended:
        raise Declined("ended")


def require_sign_up(tournament: Tournament) -> None:
    require_open(tournament)
    if tournament.status != "sign-up":
        raise Declined("begun")


def set_terms(tournament: Tournament, terms: Terms, now: float) -> None:
    """Once it has begun, only whether it repeats can change."""
    require_open(tournament)
    if replace(terms, repeat=tournament.terms.repeat) != tournament.terms:
        require_sign_up(tournament)
    if terms.start_at != tournament.terms.start_at:
        tournament.delayed = tournament.last_call = False
        tournament.first_start, tournament.opened_at = 0, now
    tournament.terms = terms


def begin(tournament: Tournament, now: float) -> None:
    require_sign_up(tournament)
    if (entered := len(tournament.active())) < FEWEST_PLAYERS:
        raise Declined("too-few", entered=entered, least=FEWEST_PLAYERS)
    tournament.status, tournament.delayed = "running", False
    tournament.first_start = tournament.first_start or tournament.terms.start_at or now


def round_is_due(tournament: Tournament) -> bool:
    return tournament.status == "running" and not tournament.paused_at and not tournament.unfinished()


def start_round(tournament: Tournament, tables: Sequence[list[int]], now: float) -> None:
    """With too few left to fill a table, the tournament is over."""
    if not tables:
        tournament.status = "finished"
        return
    byes = sorted(set(tournament.active()).difference(*tables))
    tournament.rounds.append(Round(list(map(Match, tables)), now, now + tournament.terms.round_time, byes))


def record(tournament: Tournament, round: int, index: int, results: Sequence[Result]) -> None:
    """Counts a game of that round, from 1, unless it has been counted. Whoever forfeited it is withdrawn."""
    if tournament.ended or round != len(tournament.rounds) or index not in tournament.unfinished():
        return
    match = tournament.rounds[-1].matches[index]
    match.results = list(results)
    for player, result in zip(match.players, results, strict=True):
        if result.forfeited and tournament.entrants[player].status == "in":
            tournament.entrants[player].status = "absent"
    if round == tournament.terms.rounds and not tournament.unfinished():
        tournament.status, tournament.paused_at = "finished", 0


def pause(tournament: Tournament, now: float) -> None:
    require_open(tournament)
    if tournament.status != "running":
        raise Declined("not-begun")
    tournament.paused_at = tournament.paused_at or now


def resume(tournament: Tournament, now: float) -> None:
    """The round gets back the time of the pause."""
    require_open(tournament)
    if tournament.paused_at and tournament.rounds:
        tournament.rounds[-1].ends_at += max(0, now - tournament.paused_at)
    tournament.paused_at = 0


def stop(tournament: Tournament) -> None:
    require_open(tournament)
    tournament.status, tournament.paused_at = "stopped", 0


def called_off_at(tournament: Tournament) -> float:
    """When a sign-up that has not begun is closed."""
    terms = tournament.terms
    if not terms.start_at:
        return tournament.opened_at + SIGN_UP_LIFE
    return terms.start_at + (_DELAY_SLOW if terms.slow else _DELAY_LIVE)


def _last_call_at(tournament: Tournament) -> float:
    """Zero for a sign-up that will still be fresh at its start."""
    at = tournament.terms.start_at - _LAST_CALL
    return at if at > tournament.opened_at + _LAST_CALL else 0


def next_wake(tournament: Tournament) -> float | None:
    if tournament.status == "sign-up":
        call = 0 if tournament.last_call else _last_call_at(tournament)
        return call or (0 if tournament.delayed else tournament.terms.start_at) or called_off_at(tournament)
    if tournament.ended:
        return None
    if tournament.paused_at:
        return tournament.paused_at + LONGEST_PAUSE
    return tournament.rounds[-1].ends_at if tournament.unfinished() else tournament.opened_at


def _end_round(round: Round, now: float, outages: Outages) -> None:
    """Unless outages have taken some of its time: it gets that back, and a while for players to return."""
    lost, counted = 0.0, round.began_at
    for since, until in sorted(outages):
        if since < round.ends_at and until > counted:
            lost, counted = lost + until - max(since, counted), until
    if lost > round.made_up:
        extra, round.made_up = lost - round.made_up, lost
        round.ends_at = max(round.ends_at + extra, counted + min(extra, LONGEST_REPRIEVE))
    round.overdue = now >= round.ends_at


def tick(tournament: Tournament, now: float, outages: Outages = ()) -> None:
    """Does what is due by now, short of seating a round. Too early or twice, it does nothing."""
    if tournament.status == "sign-up":
        time_has_come = 0 < tournament.terms.start_at <= now
        if time_has_come and len(tournament.active()) >= FEWEST_PLAYERS:
            begin(tournament, now)
        elif now >= called_off_at(tournament):
            tournament.status = "called-off"
        else:
            tournament.delayed, tournament.last_call = time_has_come, 0 < _last_call_at(tournament) <= now
    elif tournament.ended:
        return
    elif tournament.paused_at:
        if now >= tournament.paused_at + LONGEST_PAUSE:
            stop(tournament)
    elif tournament.unfinished() and not (round := tournament.rounds[-1]).overdue and now >= round.ends_at:
        _end_round(round, now, outages)


def _later_start(first: float, terms: Terms, steps: int) -> float:
    """At the same time on the clock. A month without that day has its last one."""
    start = local_time(first, terms.zone or "UTC")
    if terms.repeat == "week":
        return (start + timedelta(weeks=steps)).timestamp()
    years, month = divmod(start.month - 1 + steps, 12)
    year, month = start.year + years, month + 1
    return start.replace(year, month, min(start.day, monthrange(year, month)[1])).timestamp()


def successor(tournament: Tournament, now: float) -> Tournament | None:
    """The next sign-up of a series. Ending a tournament early ends its series too."""
    terms, first = tournament.terms, tournament.first_start or tournament.terms.start_at
    called_off = tournament.called_off + 1 if tournament.status == "called-off" else 0
    goes_on = tournament.status in ("finished", "called-off") and called_off < _MOST_CALLED_OFF
    if not (terms.repeat and first and goes_on):
        return None
    starts = (_later_start(first, terms, steps) for steps in count(1))
    return Tournament(
        id=derived_id(tournament.secret, "next"),
        secret=derived_id(tournament.secret, "secret") + derived_id(tournament.secret, "more"),
        terms=replace(terms, start_at=next(start for start in starts if start > max(now, terms.start_at))),
        organiser=tournament.organiser,
        organiser_name=tournament.organiser_name,
        opened_at=now,
        first_start=first,
        called_off=called_off,
    )
