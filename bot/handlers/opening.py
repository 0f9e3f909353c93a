"""Opening a table: `/play`, the menu and the rematch."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from bot.chat import Answer, Keys
from bot.chat.errors import UserError
from bot.handlers import lobby
from bot.handlers.context import Context
from bot.handlers.options import Terms, read_game, read_terms
from bot.handlers.routing import readable
from bot.handlers.slow_play import ask_zone_if_unknown
from bot.host.limits import MOST_UNSENT, TABLES_A_CHAT
from bot.screens import menu
from bot.screens.scenes import title_of
from bot.screens.screen import Screen, button
from bot.store.audience import Audience
from bot.store.models import Listing, Room
from bot.table import seating
from bot.table.model import Table
from bot.table.refusals import DoubleTap, Refused
from bot.table.spec import TableSpec, new_table_id
from bot.table.transaction import Transaction
from render.scene import N_

# A table is listed just before it is written. For this long, a listing without one is taken for a lobby.
_BEING_OPENED = 10
Levels = Sequence[Literal["simple", "strong"]]


class LobbyOpen(UserError):
    def __init__(self, table: Table | None) -> None:
        super().__init__(N_("A lobby is open here already: /join it, or close it with /stop."))
        self.table = table


async def _list_table(context: Context, id: str, *, as_lobby: bool) -> list[Table]:
    """Claims a place on the chat's list, which has one lobby at most. Returns the other open tables."""
    chat, now = context.request.chat, context.services.clock()
    known = {entry.table for entry in context.room.tables if entry.topic == chat.topic} - {id}
    found, unreadable = await readable(context, known)
    tables = [stored.table for stored in found if not stored.table.ended and chat in stored.audience.chats]
    if as_lobby and (waiting := next((table for table in tables if not table.begun), None)):
        raise LobbyOpen(waiting)
    if len(tables) >= TABLES_A_CHAT:
        raise UserError(
            N_("This chat has {most} tables already. Finish or /stop one first."), most=TABLES_A_CHAT
        )
    if await context.services.store.outbox.waiting(chat.room) > MOST_UNSENT:
        raise UserError(N_("I still have many messages to send here. Try again when they have come."))
    missing = set() if unreadable else known - {stored.table.id for stored in found}

    def claim(room: Room) -> None:
        for entry in room.tables:
            unknown = entry.table in missing or entry.table not in known
            if (
                entry.topic == chat.topic
                and entry.table != id
                and unknown
                and abs(now - entry.opened_at) < _BEING_OPENED
            ):
                raise LobbyOpen(None)
        room.tables = [entry for entry in room.tables if entry.table not in {*missing, id}]
        room.tables.append(Listing(id, now, chat.topic))

    await context.services.store.documents.change(Room, chat.room, claim)
    return tables


async def _open(context: Context, terms: Terms, computers: Levels = (), *, begin: bool = False) -> Answer:
    _ = context.words
    request, game = context.request, terms.game
    await lobby.require_room_for_a_table(context)
    id = await context.pin(new_table_id())
    taken = {
        table.number
        for table in await _list_table(context, id, as_lobby=not begin)
        if table.game == game.engine.name
    }
    spec = TableSpec(
        game.engine.name,
        terms.options,
        [context.new_seat(), *map(seating.computer, computers)],
        deadline=terms.deadline,
        slow=terms.slow,
        hints=terms.hints,
        pause=game.pause,
        number=min(set(range(1, len(taken) + 2)) - taken),
    )
    link = await context.link()
    chats = [request.chat, link.there] if link else [request.chat]
    audience = Audience(
        chats, {context.person: context.contact()}, can_branch=request.place.can_branch and not link
    )
    context.counted = True
    salt = request.id if begin else None
    await context.services.tables.create(spec, audience, id=id, caller=context.caller, salt=salt)
    return Answer("done", _("The table for {game} is open.", game=game.title), dismiss=begin, opened=id)


async def _open_by_button(context: Context, terms: Terms) -> Answer:
    """Whoever uses buttons is not sent to typed commands when a lobby is in the way."""
    _ = context.words
    try:
        return await _open(context, terms)
    except LobbyOpen as in_the_way:
        if (table := in_the_way.table) is None:
            raise

    def close_if_alone(tx: Transaction) -> bool:
        if alone := not tx.table.begun and tx.table.people() == [context.person]:
            tx.end("stopped")
        return alone

    # Somebody who waits alone for another game has changed their mind.
    if table.game != terms.game.engine.name and await context.services.tables.change(
        table.id, close_if_alone
    ):
        return await _open(context, terms)
    keys = [button(_("Show the lobby"), "board", table=table.id)]
    if table.seat_of(context.person) is None:
        keys.insert(0, button(_("Join"), "join", table=table.id, style="primary"))
    else:
        keys.append(button(_("Close the lobby"), "stop", table=table.id, style="danger"))
    text = _("A lobby for {game} is open here already.", game=title_of(table))
    return await context.page(Screen("", text, [Keys(tuple(keys), 2)]))


async def play(context: Context) -> Answer:
    if not context.request.text:
        return await context.page(menu.game_menu(context.language))
    terms = read_terms(context.request.text)
    answer = await (_open_by_button if context.request.press else _open)(context, terms)
    return (
        await ask_zone_if_unknown(context, answer.opened, answer) if terms.slow and answer.opened else answer
    )


async def from_menu(context: Context) -> Answer:
    """`GAME`, and in a private chat then `GAME OPPONENTS`. Without a game, it goes back to the menu."""
    request = context.request
    name, _space, against = request.text.partition(" ")
    if not context.shared.menu_taps.admits(f"{context.person}:{request.chat.room}", request.sent_at):
        raise Refused(DoubleTap())
    if not name:
        return await context.page(menu.game_menu(context.language), in_place=True)
    game = read_game(name)
    terms = Terms(game, dict(game.suggested))
    if against == menu.LOBBY or not request.chat.private or await context.link():
        return await _open_by_button(context, terms)
    if against not in menu.OPPONENTS:
        return await context.page(menu.opponents_menu(game, context.language), in_place=True)
    return await _open(context, terms, menu.OPPONENTS[against], begin=True)


async def rematch(context: Context) -> Answer:
    _ = context.words
    old = (await context.look(context.request.table)).table
    try:
        return await _open(context, Terms.of(old), [seat.level for seat in old.seats if seat.level])
    except LobbyOpen as open_already:
        # Everyone presses Rematch: the first opens the table, the others sit down at it.
        if open_already.table is None or open_already.table.game != old.game:
            return await _open_by_button(context, Terms.of(old))
        context.request = replace(context.request, table=open_already.table.id)
        if open_already.table.seat_of(context.person) is None:
            await lobby.join(context)
        return Answer("done", _("You have a seat."), opened=open_already.table.id)
