"""Requests that only show something."""

import asyncio
from collections import Counter

from bot.chat import Answer, File, Keys, Message
from bot.chat.errors import Refused
from bot.games.registry import GAMES
from bot.handlers.context import Context
from bot.handlers.moves import panel
from bot.handlers.options import read_game
from bot.handlers.routing import mine, open_tables, playing_in, table_for
from bot.screens import pages
from bot.screens.scenes import scene_of
from bot.screens.screen import Screen, button, lines
from bot.services.tables import NoSuchTable
from bot.store.models import Room
from bot.store.outbox import Errand
from bot.table.export import record_of
from bot.table.transaction import Transaction
from bot.texts import LANGUAGES
from engines.record import Record, write_record
from engines.replay import IllegalMove, Replay
from render.scene import N_


async def help_page(context: Context) -> Answer:
    return context.page(pages.help_page(context.language))


async def greet(context: Context) -> Answer:
    language = context.request.text
    if language not in LANGUAGES:
        return Answer("public", message=pages.greeting(context.language))
    documents = context.services.store.documents
    await documents.change(Room, context.request.chat.room, lambda room: setattr(room, "language", language))
    return Answer("public", message=pages.greeting(language), in_place=context.request.pressed)


async def anonymous(context: Context) -> Answer:
    _ = context.words
    text = _(
        "I cannot tell who sent that, so I cannot seat or move for you. Press the buttons, such as Join, instead."
    )
    return context.page(Message(text, keys=(Keys((button(_("Play"), "play", style="primary"),)),)))


async def outdated(context: Context) -> Answer:
    raise Refused(N_("That button does nothing here; use those on the newest board."))


async def rules(context: Context) -> Answer:
    if context.request.text:
        return context.page(pages.rules_page(read_game(context.request.text), context.language))
    games = {table.game for table in await open_tables(context) if context.request.table in ("", table.id)}
    if len(games) != 1:
        return context.page(pages.game_menu(context.language, "rules"))
    return context.page(pages.rules_page(GAMES[games.pop()], context.language))


async def board(context: Context) -> Answer:
    _ = context.words
    request = context.request
    table = (await context.look(await table_for(context, mine))).table
    if request.chat not in table.chats:
        return await panel(context)
    errand = Errand(
        "result" if table.ended else "board", request.chat, context.services.clock(), table.id, anew=True
    )
    await context.services.chores.post(errand, f"board-{request.id}")
    return Answer("done", _("The board is coming."))


async def _record(context: Context) -> tuple[Transaction, Record]:
    last = context.room.last.get(context.request.chat.topic, "")
    if not context.request.table and last and not any(table.salt for table in await open_tables(context)):
        id = last
    else:
        id = await table_for(context, playing_in, lambda table, person: bool(table.salt))
    table, log = await context.services.store.tables.load_with_log(id)
    if table is None:
        raise NoSuchTable
    context.check_access(table)
    if not table.salt:
        raise Refused(N_("There is no record yet, because the game has not begun."))
    sitting = Transaction(table, context.services.clock())
    return sitting, record_of(sitting, log)


async def export(context: Context) -> Answer:
    _ = context.words
    (sitting, record) = await _record(context)
    file = File(f"{record.game}-{sitting.table.id}.json", write_record(record))
    unattached = _("I cannot attach it: I need the permission to send files in this chat.")
    return Answer(
        "public",
        message=Message(
            _("This record of {game} has every move and throw.", game=sitting.game.title),
            file=file,
            unattached=unattached,
        ),
    )


async def dice(context: Context) -> Answer:
    _ = context.words
    (sitting, record) = await _record(context)
    thrown = record.dice or []
    if not thrown:
        return Answer("note", _("No dice were thrown in this game."))
    counts, expected = Counter(thrown), len(thrown) / 6
    # Two standard deviations of one face's count.
    swing = 2 * (len(thrown) * 5 / 36) ** 0.5
    text = lines(
        _(
            "{count} dice were thrown. Chance gives each face about {expected}:",
            count=len(thrown),
            expected=_.number(expected, 1),
        ),
        *(f"{'⚀⚁⚂⚃⚄⚅'[face - 1]} {face}: {counts[face]}" for face in range(1, 7)),
        _(
            "A face's count lies between {low} and {high} about 19 times in 20.",
            low=max(0, round(expected - swing)),
            high=round(expected + swing),
        ),
    )
    return context.page(Message(text, sitting.game.title))


async def review(context: Context) -> Answer:
    sitting, record = await _record(context)
    game = sitting.game
    if not game.reviews or sitting.table.status != "finished":
        raise Refused(N_("There is no review for this game."))

    def compose() -> Screen:
        try:
            history = [
                (game.engine.view(step.before, None), step.seat, step.move) for step in Replay(record).steps()
            ]
        except IllegalMove:
            raise Refused(N_("There is no review for this game.")) from None
        face = game.review(scene_of(sitting, context.language), history)
        return Screen(game.title, face.text, picture=face.picture)

    return Answer("public", message=await (await asyncio.to_thread(compose)).painted())
