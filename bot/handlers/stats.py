"""`/stats`."""

from bot.chat import Answer, Message
from bot.desk.options import read_game
from bot.desk.visit import Visit
from bot.games.registry import GAMES
from bot.ledger import Ledger, own_ledger
from bot.screens.screen import lines
from bot.screens.stats import own_line, stats_screen
from bot.table.seating import plain_name


async def _everywhere(visit: Visit) -> list[str]:
    ledger = await visit.services.store.documents.get(Ledger, own_ledger(visit.person))
    return [
        own_line(game, ledger.games[game][visit.person], visit.words)
        for game in GAMES
        if game in ledger.games
    ]


async def stats(visit: Visit) -> Answer:
    _, request, link = visit.words, visit.request, await visit.link()
    wanted = read_game(request.text).engine.name if request.text else None
    if request.chat.private and not link and not wanted and (own := await _everywhere(visit)):
        return visit.page(Message(lines(*own), _("Your results in all chats")))
    ledger = await visit.services.store.documents.get(
        Ledger, f"link:{link.id}" if link else visit.room.counts_in or request.chat.room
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
        visit.person,
        plain_name(request.name),
        visit.language,
    )
    return Answer("public", message=screen.unpainted() if visit.room.text_only else await screen.painted())
