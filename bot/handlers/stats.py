"""`/stats`."""

import re
from contextlib import suppress
from dataclasses import replace
from typing import Any

from bot.chat import Answer
from bot.chat.errors import UserError
from bot.games.registry import GAMES
from bot.handlers.context import Context
from bot.handlers.options import quoted, read_game
from bot.host.days import date_at
from bot.screens.screen import lines
from bot.screens.stats import Leaderboard, Query, Scope, leaderboard_screen, title_lines, totals_screen
from bot.services import leaderboards
from bot.services.leaderboards import Home, open_home, opened, own_ledger
from bot.services.periods import Span, period
from bot.store.standings import ALL_TIME, Field, Standing, standing_of, titles_of
from bot.table.names import plain_name
from render.leaderboard import ROWS
from render.scene import N_

_SPANS: dict[str, Span] = {
    **dict.fromkeys(("week", "weekly", "woche"), "week"),
    **dict.fromkeys(("month", "monthly", "monat"), "month"),
    **dict.fromkeys(("year", "yearly", "jahr"), "year"),
    **dict.fromkeys(("all", "alltime", "all-time", "alles", "gesamt"), "all"),
}
_SCOPES: dict[str, Scope] = {
    **dict.fromkeys(("chat", "channel", "here", "kanal", "hier"), "chat"),
    "server": "server",
    "link": "link",
    "thread": "thread",
}
_FILLERS = ("this", "time", "page", "diese", "dieser", "diesen", "dieses", "seite")


def read_query(text: str) -> Query:
    """In any order: a game, a period, whose leaderboard, and a page."""
    query, rest = Query(), []
    for word in text.lower().split():
        if word in _SPANS:
            query = replace(query, span=_SPANS[word])
        elif word in _SCOPES:
            query = replace(query, scope=_SCOPES[word])
        elif word in ("me", "ich"):
            query = replace(query, page=0)
        elif number := re.fullmatch(r"([1-9][0-9]{0,5})[<>]?", word):
            query = replace(query, page=int(number[1]))
        elif word not in _FILLERS:
            rest.append(word)
    if not rest:
        return query
    with suppress(UserError):
        return replace(query, game=read_game(" ".join(rest)).engine.name)
    raise UserError(
        N_("There is no game or period “{text}”. Choose from: {games}; week, month, year."),
        text=quoted(" ".join(rest)),
        games=", ".join(GAMES),
    )


async def _ledgers(context: Context, home: Home) -> dict[Scope, str]:
    """This chat's, with the one that it sees unless it asks for another first."""
    link, room = await context.link(), context.request.chat.room
    owners: dict[Scope, str] = {
        "link": await opened(context.services.store, link.owner) if link else "",
        "chat": home.channel,
        "server": home.server,
        "thread": room if room != home.channel else "",
    }
    return {scope: owner for scope, owner in owners.items() if owner}


def _nothing_yet(context: Context, query: Query, titles: list[str]) -> Answer:
    _ = context.words
    if query.game:
        text = _(
            "Nobody has played {game} to its end here yet. /play opens a table.", game=GAMES[query.game].title
        )
    else:
        text = _("No game has been finished here yet. /play opens a table.")
    return Answer("note", lines(text, *titles))


async def _leaderboard(context: Context, query: Query, totals: dict[str, Standing]) -> Leaderboard | None:
    ledgers, person = context.services.store.ledgers, context.person
    chat, store = context.request.chat, context.services.store
    if platform := context.shared.platforms.get(chat.platform):
        await leaderboards.open_server(store, context.room.server, platform.rooms_of_server(chat))
    home = await open_home(store, chat.room)
    owners = await _ledgers(context, home)
    if query.scope and query.scope not in owners:
        raise UserError(N_("This chat has no such leaderboard. /stats shows its own."))
    sizes = {scope: await ledgers.sizes(owner, list(GAMES), ALL_TIME) for scope, owner in owners.items()}
    games = {scope: [game for game, size in sizes[scope].items() if size] for scope in owners}
    fitting = (scope for scope in owners if games[scope] and query.game in ("", *games[scope]))
    # A button may lead to an empty page, from which the others lead on.
    scope = query.scope or next(fitting, None)
    if scope is None or not (query.game or games[scope]):
        return None
    today = date_at(context.services.clock(), home.zone)
    shown = period(query.span, today)
    lately = await ledgers.sizes(owners[scope], list(GAMES), shown)
    game = query.game or max(games[scope], key=lambda each: (lately[each], totals[each].total.played))
    page = await ledgers.page(owners[scope], game, shown, person, query.page, ROWS)
    # Head to head is counted over all time only.
    rivals = await ledgers.rivals(owners[scope], game, page.own) if page.own and shown == ALL_TIME else []
    scopes = [each for each in owners if games[each]]
    return Leaderboard(replace(query, game=game, scope=scope), today, page, games[scope], scopes, rivals)


async def stats(context: Context) -> Answer:
    _ = context.words
    request, store, person = context.request, context.services.store, context.person
    query, zone = read_query(request.text), context.profile.habits.zone or context.room.zone
    fields: list[Field[Any]] = [*(standing_of(game, person) for game in GAMES), *map(titles_of, GAMES)]
    own = await store.ledgers.read(await opened(store, own_ledger(person)), fields)
    totals = {game: own[standing_of(game, person)] for game in GAMES}
    titles = title_lines({game: own[titles_of(game)] for game in GAMES}, zone, _)
    has_totals = titles or any(standing.figures for standing in totals.values())
    if request.chat.private and has_totals and not (query.game or query.scope or await context.link()):
        screen = totals_screen(totals, query.span, date_at(context.services.clock(), zone), titles, _)
        return await context.page(screen, in_place=True)
    if (board := await _leaderboard(context, query, totals)) is None:
        return _nothing_yet(context, query, titles)
    screen = leaderboard_screen(board, plain_name(request.sender.name), titles, _)
    return Answer("public", message=await context.draw(screen, public=True), in_place=bool(request.press))
