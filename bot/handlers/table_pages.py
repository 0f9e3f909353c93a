"""Pages about one table. They change nothing, and each has a way back."""

import asyncio
from dataclasses import replace

from bot.chat import Answer, Button, File, Keys, Message
from bot.chat.errors import UnknownButton, UserError
from bot.handlers.context import Context
from bot.handlers.routing import listed_tables, playing_in, running_elsewhere, table_for
from bot.host.clock import DAY
from bot.screens import more as pages
from bot.screens.look_back import look_back_page, throw_asked, throws_of
from bot.screens.scenes import game_of, scene_of, title_of
from bot.screens.screen import Screen, button
from bot.screens.touch import players_board
from bot.services.audience import admits
from bot.services.chats import address
from bot.store.models import Room
from bot.store.outgoing import digest
from bot.store.tables import Stored
from bot.table.export import record_of
from bot.table.refusals import NoSuchTable, NotBegun, Refused
from bot.table.snapshot import Snapshot
from engines.record import Record, write_record
from engines.replay import IllegalMove, Replay
from render.scene import N_


async def _link_to_board(context: Context, stored: Stored) -> str:
    home, store = stored.audience.home_of(context.person), context.services.store
    if not (
        context.request.chat.private and home and (platform := context.shared.platforms.get(home.platform))
    ):
        return ""
    room = await store.documents.get(Room, home.room)
    return platform.link(address(room, home), (await store.outbox.board(home, stored.table.id)).handle)


async def table_page(context: Context, stored: Stored, screen: Screen, *, is_more: bool = False) -> Answer:
    """A button with a text was on another page, which this one replaces."""
    _ = context.words
    within = bool(context.request.press and context.request.text)
    keys = (
        [button(_("◀ Back"), "more", "in", stored.table.id)]
        if within and stored.table.begun and not is_more
        else []
    )
    if url := await _link_to_board(context, stored):
        keys.append(Button(_("To the game"), url=url))
    keys.append(button(_("✕ Close"), "close", "page"))
    rows = [group for group in screen.keys if group.buttons]
    return await context.page(replace(screen, keys=[*rows, Keys(tuple(keys))]), in_place=within)


async def close(context: Context) -> Answer:
    return Answer("done", dismiss=True)


async def more(context: Context) -> Answer:
    stored = await context.watch(context.request.table)
    if not stored.table.begun:
        raise Refused(NotBegun())
    record = admits(stored.audience, stored.table, context.request.chat, context.person)
    screen = pages.more_page(stored.table, context.person, context.language, record=record)
    return await table_page(context, stored, screen, is_more=True)


async def seal(context: Context) -> Answer:
    stored = await context.watch(context.request.table)
    screen = pages.seal_page(stored.table, context.services.clock(), context.words)
    return await table_page(context, stored, screen)


async def overview(context: Context) -> Answer:
    stored = await context.watch(context.request.table)
    if not stored.table.begun:
        raise Refused(NotBegun())
    screen = await asyncio.to_thread(pages.overview_page, Snapshot(stored.table), context.language)
    return await table_page(context, stored, screen)


async def peek(context: Context) -> Answer:
    """The button's text is the seat whose board it shows."""
    stored = await context.watch(context.request.table)
    seats = [str(index) for index in range(len(stored.table.seats))]
    if not stored.table.begun or context.request.text not in seats:
        raise UnknownButton
    screen = await asyncio.to_thread(
        players_board, Snapshot(stored.table), int(context.request.text), context.language
    )
    return await context.page(screen)


async def _recorded_table(context: Context) -> str:
    """The game that is running here, else the last to end, whether or not the chat's list knows that yet."""
    if not context.request.table:
        begun = [stored.table for stored in await listed_tables(context) if stored.table.begun]
        if all(table.ended for table in begun):
            newest = max(begun, key=lambda table: table.active_at, default=None)
            last = newest.id if newest else context.room.last.get(context.request.chat.topic)
            if last and not (context.request.chat.private and await running_elsewhere(context)):
                return last
    return await table_for(context, playing_in, lambda table, person: table.begun)


async def _record(context: Context) -> tuple[Stored, Record]:
    stored, log = await context.services.store.tables.load_with_log(await _recorded_table(context))
    if stored is None:
        raise Refused(NoSuchTable())
    await context.require_view(stored)
    if not stored.table.begun:
        raise UserError(N_("There is no record yet, because the game has not begun."))
    return stored, record_of(Snapshot(stored.table), log, context.services.clock())


async def export(context: Context) -> Answer:
    _ = context.words
    stored, record = await _record(context)
    context.caller.require_access(stored)
    file = File(f"{record.game}-{stored.table.id}.json", await asyncio.to_thread(write_record, record))
    text = _("This record of {game} has every move and throw.", game=title_of(stored.table))
    unattached = _("I cannot attach it: I need the permission to send files in this chat.")
    message = Message(text, file=file, unattached=unattached)
    return Answer("secret" if stored.table.traits.shared_luck else "public", message=message)


async def dice(context: Context) -> Answer:
    stored, record = await _record(context)
    if not record.dice:
        raise UserError(N_("No dice were thrown in this game."))
    return await table_page(context, stored, pages.dice_page(stored.table, record.dice, context.words))


async def look_back(context: Context) -> Answer:
    """The button's text starts with the throw's number. Without one, a running game opens at its last throw."""
    stored, record = await _record(context)
    table = stored.table
    throws = await context.shared.replays.get(
        ("throws", table.id, table.decision), lambda: asyncio.to_thread(throws_of, record)
    )
    if not throws:
        raise UserError(N_("Nothing has been thrown in this game yet."))
    number = throw_asked(context.request.text, len(throws), 1 if table.ended else len(throws))
    screen = await asyncio.to_thread(look_back_page, Snapshot(table), throws, number, context.language)
    return await table_page(context, stored, screen)


async def review(context: Context) -> Answer:
    _ = context.words
    stored, record = await _record(context)
    context.caller.require_access(stored)
    table, game, chat = stored.table, game_of(stored.table), context.request.chat
    if not game.reviews or table.status != "finished":
        raise UserError(N_("There is no review for this game."))

    def compose() -> Screen:
        try:
            history = [
                (game.engine.view(step.before, None), step.seat, step.move) for step in Replay(record).steps()
            ]
        except IllegalMove:
            raise UserError(N_("There is no review for this game.")) from None
        face = game.review(scene_of(Snapshot(table), context.language), history)
        return Screen(title_of(table), face.text, picture=face.picture)

    screen = await context.shared.replays.get(
        ("review", table.id, context.language), lambda: asyncio.to_thread(compose)
    )
    if context.on_page or table.traits.shared_luck:
        return await table_page(context, stored, screen)
    markers, place = context.services.store.markers, digest(f"{table.id}:{chat.room}:{chat.topic}")
    await markers.set("reviewed", place, context.request.id, DAY, if_new=True)
    if await markers.get("reviewed", place) == context.request.id:
        return Answer("public", message=await context.draw(screen, public=True))
    if chat.rationed:
        return Answer("note", _("The review is in this chat already."))
    return await table_page(context, stored, screen)
