"""A page of a leaderboard with the sender's own figures under it, and a person's totals over all chats."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import Literal

from babel.dates import format_date

from bot.chat import Button, Keys
from bot.games.registry import GAMES
from bot.host.days import date_at
from bot.screens.caption import caption, short
from bot.screens.screen import Screen, button, lines, paragraphs
from bot.services.periods import SPANS, Span, period
from bot.store.ledgers import Page, Ranked, Rival
from bot.store.standings import ALL_TIME, Standing, Titles
from bot.table.names import no_command
from render import leaderboard
from render.scene import Picture, Words

# A thread has a leaderboard of its own only from games that ended before the bot knew its channel.
Scope = Literal["link", "chat", "server", "thread"]


@dataclass(frozen=True)
class Query:
    """What `/stats` is asked for. What is left out, the bot chooses."""

    game: str = ""
    span: Span = "all"
    scope: Scope | None = None
    # Zero for the page with the sender's row.
    page: int = 1

    def __str__(self) -> str:
        return " ".join(filter(None, (self.game, self.span, self.scope, str(self.page or "me"))))


@dataclass(frozen=True)
class Leaderboard:
    query: Query
    today: date
    page: Page
    # Those that have results.
    games: Sequence[str]
    scopes: Sequence[Scope]
    rivals: Sequence[Rival]


def _row(ranked: Ranked, period: str, *, own: bool = False) -> leaderboard.Row:
    standing = ranked.standing
    figures = standing.figures[period]
    rating = str(standing.rating) if period == ALL_TIME else f"{figures.gain:+}".replace("-", "−")
    return leaderboard.Row(
        ranked.place,
        no_command(standing.name),
        figures.played,
        figures.won,
        figures.best,
        figures.mean,
        rating if figures.rated else leaderboard.NONE,
        own,
    )


def _own_line(game: str, row: leaderboard.Row, _: Words) -> str:
    facts = {"game": GAMES[game].title, **leaderboard.figures(row, _, 1)}
    if row.rating == leaderboard.NONE:
        return _("{game}: played {played}, won {won}, best {best}, mean {mean}", **facts)
    return _("{game}: played {played}, won {won}, best {best}, mean {mean}, rating {rating}", **facts)


def title_lines(titles: Mapping[str, Titles], zone: str, _: Words) -> list[str]:
    return [
        _.plural(
            "🏆 {game} champion, {day}",
            "🏆 {game} champion {count} times, last on {day}",
            won.count,
            game=GAMES[game].title,
            day=format_date(date_at(won.last_at, zone), "d MMM y", locale=_.language),
        )
        for game, won in sorted(titles.items(), key=lambda each: -each[1].last_at)
        if won.count
    ]


def _rival_line(rival: Rival, _: Words) -> str:
    ahead, level, behind = rival.meetings
    return _(
        "Against {name}: {ahead} ahead, {level} level, {behind} behind",
        name=no_command(short(rival.name)),
        ahead=ahead,
        level=level,
        behind=behind,
    )


def _period_name(span: Span, today: date, _: Words) -> str:
    names = {
        "week": _("Week {number}", number=today.isocalendar().week),
        "month": format_date(today, "LLLL y", locale=_.language),
        "year": str(today.year),
        "all": _("All time"),
    }
    return names[span]


def _scope_name(scope: Scope | None, _: Words) -> str:
    names = {
        "link": _("Both chats"),
        "chat": _("This chat"),
        "server": _("Server"),
        "thread": _("This thread"),
    }
    return names[scope or "chat"]


def _choice(label: str, query: Query, *, chosen: bool) -> Button:
    return button(
        f"✓ {label}" if chosen else label, "stats", str(query), style="chosen" if chosen else "plain"
    )


def _span_keys(query: Query, _: Words) -> Keys:
    labels = {"week": _("Week"), "month": _("Month"), "year": _("Year"), "all": _("All")}
    return Keys(
        tuple(
            _choice(labels[span], replace(query, span=span, page=1), chosen=span == query.span)
            for span in SPANS
        ),
        len(SPANS),
    )


def _page_keys(query: Query, page: Page, _: Words) -> Keys:
    """They go round, so that none moves under the finger."""
    if page.pages == 1:
        return Keys(())
    before, after = (page.number - 2) % page.pages + 1, page.number % page.pages + 1
    # The sign changes nothing. No two buttons of a message may carry the same text.
    back, on = (f"{replace(query, page=number)}{sign}" for number, sign in ((before, "<"), (after, ">")))
    mine = str(replace(query, page=0))
    return Keys((button("◀", "stats", back), button(_("My place"), "stats", mine), button("▶", "stats", on)))


def _keys(board: Leaderboard, _: Words) -> list[Keys]:
    query = replace(board.query, page=1)
    scopes = [
        button(_scope_name(scope, _), "stats", str(replace(query, scope=scope)))
        for scope in board.scopes
        if scope != query.scope
    ]
    games = [
        button(GAMES[game].title, "stats", str(replace(query, game=game)))
        for game in board.games
        if game != query.game
    ]
    others = (*games, *scopes)
    return [
        _page_keys(query, board.page, _),
        _span_keys(query, _),
        Keys(others, 2 if len(others) <= 6 else 3),
    ]


def leaderboard_screen(board: Leaderboard, name: str, titles: Sequence[str], _: Words) -> Screen:
    query, page = board.query, board.page
    shown, game = period(query.span, board.today), GAMES[query.game].title
    own = page.own and _row(page.own, shown, own=True)
    rows = [_row(each, shown) for each in page.rows if not page.own or each.person != page.own.person]
    rows = sorted([*rows, own] if own else rows, key=lambda row: row.place)
    heading = f"{_scope_name(query.scope, _)} · {_period_name(query.span, board.today, _)}"
    corner = _("Page {number} of {pages}", number=page.number, pages=page.pages) if page.pages > 1 else ""
    title, name = f"{game} · {heading}", short(name, 20)
    parts = [
        (0, _("{name} is in place {place}.", name=name, place=own.place) if own else ""),
        (0, _own_line(query.game, own, _) if own else _("{name} has no result here yet.", name=name)),
        *((1 if at == 0 else 3, line) for at, line in enumerate(titles)),
        *((2 + at, _rival_line(rival, _)) for at, rival in enumerate(board.rivals)),
    ]
    twin = lines(leaderboard.describe(rows, _), corner)
    picture = Picture(lambda: leaderboard.draw(game, heading, corner, rows, _), twin)
    return Screen(title, caption(title, parts), _keys(board, _), picture)


def totals_screen(
    standings: Mapping[str, Standing], span: Span, today: date, titles: Sequence[str], _: Words
) -> Screen:
    shown = period(span, today)
    own = [
        _own_line(game, _row(Ranked(1, "", standing), shown), _)
        for game, standing in standings.items()
        if shown in standing.figures
    ]
    text = paragraphs(lines(*own) or _("No results yet."), lines(*titles))
    title = f"{_('Your results in all chats')} · {_period_name(span, today, _)}"
    return Screen(title, text, [_span_keys(Query(span=span), _)])
