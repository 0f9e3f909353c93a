"""What a tournament posts by itself."""

from bot.chat import Button, Keys
from bot.games.registry import GAMES
from bot.screens.caption import caption, short
from bot.screens.scenes import game_of
from bot.screens.screen import Screen, button, lines, paragraphs
from bot.screens.spans import span
from bot.screens.tournament.wording import (
    key,
    moment,
    names,
    round_end,
    rows,
    terms_lines,
    title,
    tournament_refusal,
)
from bot.table.model import Table
from bot.texts import words
from bot.tournament.entries import takes_newcomers
from bot.tournament.lifecycle import called_off_at
from bot.tournament.model import FEWEST_PLAYERS, Entrant, Tournament
from bot.tournament.refusals import Declined
from bot.tournament.standings import standings, winners
from render import tournament as pictures
from render.scene import Picture, Words

_NAMED_ENTRANTS, _NAMED_PLAYING = 32, 8


def _sign_up(tournament: Tournament, language: str) -> Screen:
    _ = words(language)
    game, zone = GAMES[tournament.terms.game], tournament.terms.zone
    entered = [tournament.entrants[number].name for number in tournament.active()]
    wanted = ""
    if tournament.delayed:
        wanted = _(
            "Too few have signed up. It starts as soon as there are {least}, or is called off on {time}.",
            least=FEWEST_PLAYERS,
            time=moment(called_off_at(tournament), zone, _),
        )
    elif len(entered) < FEWEST_PLAYERS:
        wanted = _("It takes at least {least} players. Press Join to play.", least=FEWEST_PLAYERS)
    text = paragraphs(
        game.blurb(game.words(language)),
        terms_lines(tournament, language),
        lines(
            _("Organiser: {name}", name=tournament.organiser_name) if tournament.organiser_name else "",
            _("Signed up ({count}): {names}", count=len(entered), names=names(entered, _NAMED_ENTRANTS, _))
            if entered
            else "",
            wanted,
        ),
    )
    own = key(_("Join"), "enter", tournament, style="primary"), key(_("Withdraw"), "withdraw", tournament)
    organisers = (
        key(_("Begin"), "kickoff", tournament, style="chosen"),
        key(_("Options…"), "terms", tournament),
        key(_("Organise…"), "organise", tournament),
    )
    lesson = [button(_("🎓 Learn"), "learn", game.engine.name)] if game.lesson else []
    keys = [Keys(organisers), Keys((key(_("How it works"), "scoring", tournament), *lesson)), Keys(own)]
    return Screen(title(tournament, _), text, keys)


def _still_playing(tournament: Tournament, _: Words) -> str:
    matches = tournament.unfinished().values()
    playing = [tournament.entrants[player].name for match in matches for player in match.players]
    if len(playing) <= _NAMED_PLAYING:
        return _("Still playing: {names}.", names=names(playing, _NAMED_PLAYING, _)) if playing else ""
    return _(
        "Still playing: {count} of {all} tables.", count=len(matches), all=len(tournament.rounds[-1].matches)
    )


def round_name(tournament: Tournament, _: Words) -> str:
    return _(
        "Round {number} of {rounds}", number=max(1, len(tournament.rounds)), rounds=tournament.terms.rounds
    )


def _running(tournament: Tournament, _: Words) -> Screen:
    table, heading, name = standings(tournament), round_name(tournament, _), title(tournament, _)
    shown, game = rows(tournament, table[: pictures.MOST_ROWS], _), GAMES[tournament.terms.game].title
    parts = [
        (0, f"{heading}. {_still_playing(tournament, _)}".rstrip()),
        (0, round_end(tournament, _) if tournament.rounds else ""),
        (2, _("You can still join for the next round.") if takes_newcomers(tournament) else ""),
        (1, _("Standings shows all {count} players.", count=len(table)) if len(table) > len(shown) else ""),
    ]
    others = (
        key(_("Join"), "enter", tournament),
        key(_("Withdraw"), "withdraw", tournament),
        key(_("Organise…"), "organise", tournament),
    )
    looks = (
        key(_("My table"), "mytable", tournament, style="primary"),
        key(_("Watch"), "watch", tournament),
        key(_("Standings"), "standings", tournament),
    )
    picture = Picture(
        lambda: pictures.draw_standings(game, heading, shown, _),
        pictures.describe(shown, _),
    )
    return Screen(name, caption(name, parts), [Keys(others), Keys(looks)], picture if shown else None)


def current(tournament: Tournament, language: str) -> Screen:
    """The one message that the main chat has while the tournament is open."""
    return (
        _sign_up(tournament, language)
        if tournament.status == "sign-up"
        else _running(tournament, words(language))
    )


def _verdict(tournament: Tournament, _: Words) -> str:
    best = [tournament.entrants[player].name for player in winners(tournament)]
    if len(best) == 1:
        return _("🏆 {name} wins!", name=short(best[0], 20))
    return _("🏆 {names} share the win!", names=names(best, 4, _)) if best else _("Nobody gets the title.")


def ending(tournament: Tournament, language: str) -> Screen:
    _ = words(language)
    name, game = title(tournament, _), GAMES[tournament.terms.game].title
    if tournament.status == "called-off" and len(tournament.active()) < FEWEST_PLAYERS:
        text = _(
            "It is called off: a tournament takes at least {least} players, and this one had {entered}.",
            least=FEWEST_PLAYERS,
            entered=len(tournament.active()),
        )
        return Screen(name, text)
    table = standings(tournament)
    if not (tournament.has_results and table):
        return Screen(name, _("It was closed before any game was finished."))
    early = ""
    if tournament.status == "stopped":
        early = _("It was ended early. These are the standings so far.")
    elif len(tournament.rounds) < tournament.terms.rounds:
        early = _("Too few players were left for another round.")
    parted = len(table) > 1 and table[0].points == table[1].points and table[1].place > 1
    parts = [(0, early), (0, _verdict(tournament, _)), (1, _("A tie-break decided it.") if parted else "")]
    heading = _("Final standings")
    if winners(tournament):
        shown = rows(tournament, table[: pictures.MOST_ON_PODIUM], _)
        picture = Picture(lambda: pictures.draw_podium(game, heading, shown, _), pictures.describe(shown, _))
    else:
        shown = rows(tournament, table[: pictures.MOST_ROWS], _)
        picture = Picture(
            lambda: pictures.draw_standings(game, heading, shown, _),
            pictures.describe(shown, _),
        )
    keys = key(_("Standings"), "standings", tournament), key(_("How it works"), "scoring", tournament)
    return Screen(name, caption(name, parts), [Keys((*keys, button(_("Another game"), "play")), 2)], picture)


def table_name(table: Table, round: int, _: Words) -> str:
    return _(
        "{game} · Round {round} · Table {number}", game=game_of(table).title, round=round, number=table.number
    )


def summons(tournament: Tournament, table: Table, app: str, _: Words) -> Screen:
    """`app` is the address at which the platform's own app opens the touch table."""
    text = lines(
        _(
            "{round}, table {number}: {names}.",
            round=round_name(tournament, _),
            number=table.number,
            names=_.listed(short(seat.name) for seat in table.seats),
        ),
        _("⏱ {time} for each move.", time=span(tournament.terms.deadline, _)),
        round_end(tournament, _),
    )
    keys = [button(_("Rules"), "rules", table=table.id), key(_("Standings"), "standings", tournament)]
    if app:
        keys.insert(0, Button(_("Open table"), url=app, app=True))
    return Screen(title(tournament, _), text, [Keys(tuple(keys))])


def withdrawn(tournament: Tournament, entrant: Entrant, _: Words) -> Screen:
    if entrant.status == "removed":
        return Screen(title(tournament, _), tournament_refusal(Declined("removed"), _))
    if len(tournament.rounds) == tournament.terms.rounds:
        text = _("You missed your game, so you have no seat in the last round. Your points still count.")
        return Screen(title(tournament, _), text)
    text = _("You missed your game, so you have no seat in this round. You can come back for the next one.")
    return Screen(
        title(tournament, _), text, [Keys((key(_("I am back"), "enter", tournament, style="primary"),))]
    )
