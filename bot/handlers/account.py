"""`/mygames` and `/forget`: all that the bot holds for one person."""

from contextlib import suppress

from bot.chat import Answer, Button, Keys, Message
from bot.chat.errors import Refused
from bot.games.registry import GAMES
from bot.handlers.context import Context
from bot.handlers.routing import mine, readable
from bot.screens.screen import button, lines
from bot.services.chats import address
from bot.services.ratings import Ledger, own_ledger
from bot.services.tables import NoSuchTable
from bot.store.models import PersonIndex, Profile, Room
from bot.table import seating
from bot.table.model import Seat, Table
from bot.table.transaction import Unreadable
from render.scene import N_

_PAGE = 10


def _seat(table: Table, person: str) -> Seat:
    return table.seats[table.seat_of(person) or 0]


async def _entry(context: Context, number: int, table: Table) -> tuple[str, Button | None]:
    _ = context.words
    store, seat = context.services.store, _seat(table, context.person)
    home = seat.chat or table.chats[0]
    room, title = await store.documents.get(Room, home.room), GAMES[table.game].title
    untitled = _("our private chat") if home.private else _("this chat")
    facts = {"number": number, "game": title, "chat": room.title or untitled}
    if seat.awaited_at:
        line = _("{number}. ▶ {game} in {chat}: your move", **facts)
    elif table.status == "lobby":
        line = _("{number}. {game} in {chat}: not begun", **facts)
    elif table.awaited():
        names = _.listed(table.seats[index].name for index in table.awaited()[:3])
        line = _("{number}. {game} in {chat}: waiting for {names}", names=names, **facts)
    else:
        line = _("{number}. {game} in {chat}: the computer has it in hand", **facts)
    label, platform = f"{number}. {title}", context.platforms.get(home.platform)
    if platform and (
        url := platform.link(address(room, home), (await store.outbox.shown(home, table.id)).handle)
    ):
        return line, Button(label, url=url)
    # Where a chat has no address, the game can be played from here.
    here = context.request.chat
    reachable = here in table.chats or (here.private and table.status == "playing")
    return line, button(label, "board", table=table.id) if reachable else None


async def my_games(context: Context) -> Answer:
    _ = context.words
    text = context.request.text
    held = await context.services.store.documents.get(PersonIndex, context.person)
    tables = [
        table
        for table in (await readable(context, held.playing))[0]
        if not table.ended and mine(table, context.person)
    ]
    if not tables:
        return Answer("note", _("You sit at no table. /play opens one."))
    tables.sort(key=lambda table: (_seat(table, context.person).awaited_at or float("inf"), -table.active_at))
    first = int(text) if text.isascii() and text.isdigit() and int(text) < len(tables) else 0
    entries = [
        await _entry(context, number, table)
        for number, table in enumerate(tables[first : first + _PAGE], first + 1)
    ]
    keys = [key for _line, key in entries if key]
    if first + _PAGE < len(tables):
        keys.append(button(_("More…"), "mygames", str(first + _PAGE)))
    page = Message(
        lines(*(line for line, _key in entries)), _("Your tables"), (Keys(tuple(keys), 2),) if keys else ()
    )
    return Answer("secret", message=page)


async def forget(context: Context) -> Answer:
    _ = context.words
    request, store = context.request, context.services.store
    if not request.pressed:
        text = _(
            "Erase your settings, your results and your name? You leave all your tables, "
            "where an anonymous seat stays. This cannot be undone."
        )
        yes = button(_("Yes, erase my data"), "forget", seating.tag(context.person), style="danger")
        return context.page(Message(text, keys=(Keys((yes,)),)))
    if request.text != seating.tag(context.person):
        raise Refused(N_("That button is for somebody else. Send /forget to erase your own data."))
    held = await store.documents.get(PersonIndex, context.person)
    unreadable = []
    for id in (*held.playing, *held.past):
        try:
            with suppress(NoSuchTable):
                await context.services.tables.change(
                    id, lambda sitting: seating.erase(sitting, context.person)
                )
        except Unreadable:
            unreadable.append(id)
    for owner in held.ledgers:
        await store.documents.change(Ledger, owner, lambda ledger: ledger.erase(context.person))
    if direct := context.direct_chat():
        await store.documents.delete(Room, direct.room)
        await store.documents.delete(Ledger, direct.room)
        await store.outbox.erase(direct.room)
    await store.documents.delete(Ledger, own_ledger(context.person))
    # The list goes last, so that a second try after a crash still finds everything.
    await store.documents.delete(Profile, context.person)
    await store.documents.delete(PersonIndex, context.person)
    if unreadable:
        await store.documents.change(
            PersonIndex, context.person, lambda left: left.past.update(dict.fromkeys(unreadable, 0))
        )
        text = _(
            "Your data is erased, except at a table that I cannot read. Ask my host, then send /forget again."
        )
        return context.page(Message(text), in_place=True)
    return context.page(Message(_("Your data is erased.")), in_place=True)
