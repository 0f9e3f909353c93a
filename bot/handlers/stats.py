"""`/stats`."""

from bot.chat import Answer
from bot.games.registry import GAMES
from bot.handlers.context import Context
from bot.handlers.options import read_game
from bot.screens.screen import Screen, lines
from bot.screens.stats import own_line, stats_screen
from bot.services.ratings import own_ledger
from bot.store.models import Ledger
from bot.table.names import plain_name


async def _everywhere(context: Context) -> list[str]:
    ledger = await context.services.store.documents.get(Ledger, own_ledger(context.person))
    return [
        own_line(game, ledger.games[game][context.person], context.words)
        for game in GAMES
        if game in ledger.games
    ]


async def stats(context: Context) -> Answer:
    _ = context.words
    request, link = context.request, await context.link()
    wanted = read_game(request.text).engine.name if request.text else None
    if request.chat.private and not link and not wanted and (own := await _everywhere(context)):
        return await context.page(Screen(_("Your results in all chats"), lines(*own)))
    ledger = await context.services.store.documents.get(
        Ledger, f"link:{link.id}" if link else context.room.counts_in or request.chat.room
    )
    played = {
        game: sum(row.played for row in ledger.games[game].values())
        for game in GAMES
        if ledger.games.get(game)
    }
    if wanted and wanted not in played:
        text = _(
            "Nobody has played {game} to its end here yet. /play opens a table.", game=GAMES[wanted].title
        )
        return Answer("note", text)
    if not played:
        return Answer("note", _("No game has been finished here yet. /play opens a table."))
    screen = stats_screen(
        ledger,
        wanted or max(played, key=played.__getitem__),
        context.person,
        plain_name(request.sender.name),
        context.language,
    )
    return Answer("public", message=await context.draw(screen, public=True))
