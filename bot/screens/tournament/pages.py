"""A tournament's pages for one person: its standings, its rules, and the tables to watch."""

from collections.abc import Sequence
from dataclasses import replace

from bot.chat import Button, Keys
from bot.screens.more import overview_page
from bot.screens.screen import Screen, button, lines, paragraphs
from bot.screens.tournament.bulletins import round_name, table_name
from bot.screens.tournament.wording import figure, key, names, title
from bot.table.snapshot import Snapshot
from bot.texts import words
from bot.tournament.model import Tournament
from bot.tournament.standings import WIN, standings
from render.scene import Words

_ROWS, TABLES_A_PAGE = 16, 10


def footer(_: Words, *keys: Button) -> Keys:
    return Keys((*keys, button(_("✕ Close"), "close", "page")), 4)


def paging(tournament: Tournament, command: str, first: int, step: int, count: int) -> list[Button]:
    """A page's button carries the position of its first entry."""
    back = [key("◀", command, tournament, str(max(0, first - step)))] if first else []
    return [*back, *([key("▶", command, tournament, str(first + step))] if first + step < count else [])]


def standings_page(tournament: Tournament, person: str, first: int, _: Words) -> Screen:
    """The reader's own row is on every page."""
    table, own = standings(tournament), tournament.number_of(person)
    first = first if first < len(table) else 0
    listed = (
        f"{'▸ ' * (row.player == own)}{row.place}. {names([tournament.entrants[row.player].name], 1, _)}: "
        f"{figure(row.points, _)} ({row.wins} · {figure(row.opposition, _)} · {row.score})"
        for at, row in enumerate(table)
        if first <= at < first + _ROWS or row.player == own
    )
    text = paragraphs(
        _("Final standings") if tournament.ended else round_name(tournament, _),
        lines(*listed),
        _("Points, and the tie-breaks: wins · opponents' mean points · total score."),
    )
    looks = [key(_("How it works"), "scoring", tournament, "in")]
    if tournament.status == "running":
        looks.insert(0, key(_("Watch"), "watch", tournament, "0"))
    turning = paging(tournament, "standings", first, _ROWS, len(table))
    return Screen(title(tournament, _), text, [Keys(tuple(turning)), footer(_, *looks)])


def scoring_page(tournament: Tournament, _: Words, *, within: bool) -> Screen:
    text = paragraphs(
        _(
            "Each round seats you with players of like standing whom you have not met, as far as that goes. "
            "I call you to your table, and the game begins by itself."
        ),
        _(
            "First place gives {win} points and last place none, with even steps between: "
            "12, 8, 4, 0 at a table of four, and 12, 6, 0 at one of three. Players who tie share theirs.",
            win=WIN,
        ),
        _("With equal points, more wins decide, then your opponents' mean points, then your total score."),
        _(
            "When your time is up, a stand-in moves for you. If you make no move in a game, or leave it, "
            "you get no points and are withdrawn. Join brings you back. Newcomers can join until halfway."
        ),
    )
    back = [key(_("◀ Back"), "standings", tournament, "0")] if within else []
    return Screen(title(tournament, _), text, [footer(_, *back)])


def tables_page(tournament: Tournament, first: int, _: Words) -> Screen:
    matches = list(tournament.unfinished().items())
    first = first if first < len(matches) else 0
    shown = matches[first : first + TABLES_A_PAGE]
    listed = (
        _(
            "Table {number}: {names}",
            number=index + 1,
            names=names([tournament.entrants[player].name for player in match.players], 4, _),
        )
        for index, match in shown
    )
    choices = tuple(
        key(_("Table {number}", number=index + 1), "spectate", tournament, tournament.table_id(index))
        for index, _match in shown
    )
    turning = paging(tournament, "watch", first, TABLES_A_PAGE, len(matches))
    text = paragraphs(_("Which table do you want to watch?"), lines(*listed))
    return Screen(title(tournament, _), text, [Keys(choices, 3), footer(_, *turning)])


def watched_page(
    tournament: Tournament, snapshot: Snapshot, round: int, live: Sequence[Button], language: str
) -> Screen:
    """`live` leads to where the table can be followed move by move."""
    _ = words(language)
    table = snapshot.table
    keys = [
        Keys((key(_("↻ Refresh"), "spectate", tournament, table.id), *live)),
        footer(_, key(_("◀ Back"), "watch", tournament, "0")),
    ]
    return replace(overview_page(snapshot, language), title=table_name(table, round, _), keys=keys)
