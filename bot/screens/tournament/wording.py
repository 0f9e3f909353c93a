"""What several of a tournament's screens say."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Literal

from babel.dates import format_datetime

from bot.chat import Button, Style
from bot.games.registry import GAMES
from bot.host.clock import MINUTE
from bot.host.zones import local_time, zone_name
from bot.screens.caption import short
from bot.screens.screen import button, lines
from bot.screens.spans import span
from bot.texts import words
from bot.tournament.model import Tournament
from bot.tournament.refusals import Declined, Reason
from bot.tournament.standings import Standing
from render.scene import N_, Words
from render.tournament import Row

_REFUSALS: dict[Reason, str] = {
    "gone": N_("That tournament no longer exists. /tournament opens a new one."),
    "ended": N_("That tournament is over. /tournament opens a new one."),
    "begun": N_("The tournament has begun already."),
    "not-begun": N_("The tournament has not begun yet."),
    "too-few": N_("A tournament takes at least {least} players, and this one has {entered} so far."),
    "full": N_("The tournament is full: it takes {most} players."),
    "entered-already": N_("You are signed up already."),
    "not-entered": N_("You are not playing in this tournament."),
    "past-halfway": N_("The tournament is past halfway, so it takes no new players. You can still watch."),
    "last-round": N_("The last round has begun, so there is no game left for you. Your points still count."),
    "removed": N_("You have been removed from this tournament. Its organiser can let you back in."),
}


def tournament_refusal(declined: Declined, _: Words) -> str:
    return _(_REFUSALS[declined.reason], **declined.facts)


def key(
    label: str,
    command: str,
    tournament: Tournament,
    text: str = "",
    style: Style = "plain",
) -> Button:
    """The id stands in the text, since it names no table."""
    return button(label, command, f"{tournament.id} {text}".rstrip(), style=style)


def title(tournament: Tournament, _: Words) -> str:
    game = GAMES[tournament.terms.game].title
    return _("🏆 {game} league", game=game) if tournament.terms.slow else _("🏆 {game} tournament", game=game)


def moment(at: float, zone: str, _: Words, *, with_day: bool = True) -> str:
    pattern = _("EEE d MMM, HH:mm") if with_day else "HH:mm"
    there = local_time(at, zone or "UTC").replace(tzinfo=None)
    return f"{format_datetime(there, pattern, locale=_.language)} ({zone_name(zone or 'UTC').rpartition('/')[2]})"


def round_end(tournament: Tournament, _: Words) -> str:
    round, terms = tournament.rounds[-1], tournament.terms
    if tournament.paused_at:
        return _("⏸ Paused: no clock runs, and no new round starts.")
    if round.overdue:
        return _("Time is up, so stand-ins are finishing the round.")
    time = moment(round.ends_at, terms.zone, _, with_day=terms.round_time > 360 * MINUTE)
    return _("The round ends by {time}.", time=time)


def names(all: Sequence[str], most: int, _: Words) -> str:
    shown = [short(name) for name in all[:most]]
    more = len(all) - len(shown)
    return _("{names} and {count} more", names=", ".join(shown), count=more) if more else _.listed(shown)


def figure(points: Fraction, _: Words) -> str:
    return _.number(float(points), 0 if points.denominator == 1 else 1)


def rows(tournament: Tournament, standings: Sequence[Standing], _: Words) -> list[Row]:
    playing = {player for match in tournament.unfinished().values() for player in match.players}

    ranked = tournament.has_results

    def state(player: int) -> Literal["", "playing", "out"]:
        if tournament.ended:
            return ""
        return "playing" if player in playing else "" if tournament.entrants[player].status == "in" else "out"

    return [
        Row(
            row.place * ranked, tournament.entrants[row.player].name, figure(row.points, _), state(row.player)
        )
        for row in standings
    ]


def terms_lines(tournament: Tournament, language: str) -> str:
    _ = words(language)
    terms, game = tournament.terms, GAMES[tournament.terms.game]
    options = game.engine.defaults() | terms.options
    repeats = {"week": _("🔁 It repeats every week."), "month": _("🔁 It repeats every month.")}
    if terms.start_at:
        start = _("▶ It starts on {time}.", time=moment(terms.start_at, terms.zone, _))
    else:
        start = _("▶ It starts when the organiser presses Begin.")
    return lines(
        _.plural(
            "{count} round at tables of {size}.",
            "{count} rounds at tables of {size}.",
            terms.rounds,
            size=terms.size,
        ),
        game.lobby(options, terms.size, game.words(language))[0] if options != game.engine.defaults() else "",
        ""
        if terms.slow
        else _("🕑 About {minutes} minutes.", minutes=terms.rounds * game.minutes(options, terms.size)),
        _(
            "⏱ {move} for each move, and at most {round} for a round.",
            move=span(terms.deadline, _),
            round=span(terms.round_time, _),
        ),
        _("Hints are allowed.") if terms.hints else "",
        start,
        repeats.get(terms.repeat, ""),
    )
