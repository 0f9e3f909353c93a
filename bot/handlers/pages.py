"""Requests that only show something."""

import asyncio
from collections import Counter

from bot.chat import Answer, File, Keys, Message
from bot.desk.moves import panel
from bot.desk.options import read_game
from bot.desk.routing import mine, open_tables, playing_in, table_for
from bot.desk.visit import Visit
from bot.games.registry import GAMES
from bot.refused import Refused
from bot.screens import pages
from bot.screens.scenes import scene_of
from bot.screens.screen import Screen, button, lines
from bot.store.mail import Errand
from bot.store.records import Room
from bot.table.export import record_of
from bot.table.sitting import Sitting
from bot.tables import NoSuchTable
from bot.texts import LANGUAGES
from engines.record import Record, write_record
from engines.replay import IllegalMove, Replay
from render.scene import N_


async def help_page(visit: Visit) -> Answer:
    return visit.page(pages.help_page(visit.language))


async def greet(visit: Visit) -> Answer:
    language = visit.request.text
    if language not in LANGUAGES:
        return Answer("public", message=pages.greeting(visit.language))
    documents = visit.services.store.documents
    await documents.change(Room, visit.request.chat.room, lambda room: setattr(room, "language", language))
    return Answer("public", message=pages.greeting(language), in_place=visit.request.pressed)


async def anonymous(visit: Visit) -> Answer:
    _ = visit.words
    text = _(
        "I cannot tell who sent that, so I cannot seat or move for you. Press the buttons, such as Join, instead."
    )
    return visit.page(Message(text, keys=(Keys((button(_("Play"), "play", style="primary"),)),)))


async def outdated(visit: Visit) -> Answer:
    raise Refused(N_("That button does nothing here; use those on the newest board."))


async def rules(visit: Visit) -> Answer:
    if visit.request.text:
        return visit.page(pages.rules_page(read_game(visit.request.text), visit.language))
    games = {table.game for table in await open_tables(visit) if visit.request.table in ("", table.id)}
    if len(games) != 1:
        return visit.page(pages.game_menu(visit.language, "rules"))
    return visit.page(pages.rules_page(GAMES[games.pop()], visit.language))


async def board(visit: Visit) -> Answer:
    _, request = visit.words, visit.request
    table = (await visit.look(await table_for(visit, mine))).table
    if request.chat not in table.chats:
        return await panel(visit)
    errand = Errand(
        "result" if table.ended else "board", request.chat, visit.services.clock(), table.id, anew=True
    )
    await visit.services.chores.post(errand, f"board-{request.id}")
    return Answer("done", _("The board is coming."))


async def _record(visit: Visit) -> tuple[Sitting, Record]:
    last = visit.room.last.get(visit.request.chat.topic, "")
    if not visit.request.table and last and not any(table.salt for table in await open_tables(visit)):
        id = last
    else:
        id = await table_for(visit, playing_in, lambda table, person: bool(table.salt))
    table, log = await visit.services.store.tables.load_with_log(id)
    if table is None:
        raise NoSuchTable
    visit.check_access(table)
    if not table.salt:
        raise Refused(N_("There is no record yet, because the game has not begun."))
    sitting = Sitting(table, visit.services.clock())
    return sitting, record_of(sitting, log)


async def export(visit: Visit) -> Answer:
    _, (sitting, record) = visit.words, await _record(visit)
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


async def dice(visit: Visit) -> Answer:
    _, (sitting, record) = visit.words, await _record(visit)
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
    return visit.page(Message(text, sitting.game.title))


async def review(visit: Visit) -> Answer:
    sitting, record = await _record(visit)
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
        face = game.review(scene_of(sitting, visit.language), history)
        return Screen(game.title, face.text, picture=face.picture)

    return Answer("public", message=await (await asyncio.to_thread(compose)).painted())
