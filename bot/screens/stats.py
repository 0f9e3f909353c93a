"""A chat's leaderboard for one game, with the sender's own figures under it."""

from collections.abc import Mapping

from bot.chat import Keys
from bot.games.registry import GAMES
from bot.screens.screen import Screen, button, lines, paragraphs
from bot.store.models import Ledger, Standing
from bot.table.names import no_command
from bot.texts import words
from render import leaderboard
from render.scene import Picture, Words

_ROWS, _RIVALS = 12, 4


def _row(standing: Standing) -> leaderboard.Row:
    rating = standing.rating if standing.rated else None
    return leaderboard.Row(
        standing.name,
        standing.played,
        standing.won,
        standing.best or 0,
        standing.points / standing.played,
        rating,
    )


def own_line(game: str, standing: Standing, _: Words) -> str:
    row = _row(standing)
    return _(
        "{game}: played {played}, won {won}, best {best}, mean {mean}, rating {rating}",
        game=GAMES[game].title,
        played=row.played,
        won=row.won,
        best=row.best,
        mean=_.number(row.mean, 1),
        rating="–" if row.rating is None else row.rating,
    )


def _head_to_head(standings: Mapping[str, Standing], person: str, _: Words) -> list[str]:
    against = standings[person].against if person in standings else {}
    return [
        _(
            "Against {name}: {ahead} ahead, {level} level, {behind} behind",
            name=no_command(standings[other].name),
            ahead=ahead,
            level=level,
            behind=behind,
        )
        for other, (ahead, level, behind) in sorted(against.items(), key=lambda rival: -sum(rival[1]))[
            :_RIVALS
        ]
    ]


def stats_screen(ledger: Ledger, game: str, person: str, name: str, language: str) -> Screen:
    _ = words(language)
    standings, title = ledger.games[game], GAMES[game].title
    rows = sorted(
        map(_row, standings.values()),
        key=lambda row: (row.rating is None, -(row.rating or 0), -row.won, -row.mean),
    )[:_ROWS]
    own = [
        own_line(each, ledger.games[each][person], _)
        for each in GAMES
        if person in ledger.games.get(each, ())
    ]
    rivals = _head_to_head(standings, person, _)
    text = paragraphs(
        lines(_("{name} in this chat:", name=name), *own)
        if own
        else _("{name} has finished no game here yet.", name=name),
        lines(_("Head to head in {game}:", game=title), *rivals) if rivals else "",
        _("Ratings move only in games between people, without hints."),
    )
    others = tuple(
        button(GAMES[each].title, "stats", each) for each in GAMES if ledger.games.get(each) and each != game
    )
    picture = Picture(lambda: leaderboard.draw(title, rows, _), leaderboard.describe(rows, _))
    return Screen(title, text, [Keys(others, 2)], picture)
