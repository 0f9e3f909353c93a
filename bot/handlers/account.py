"""`/mygames` and `/forget`: all that the bot holds for one person."""

from bot.chat import Answer, Button, Keys, Message
from bot.chat.errors import UserError
from bot.handlers.context import Context
from bot.handlers.linking import unlink
from bot.handlers.routing import mine, own_tables
from bot.screens.scenes import title_of
from bot.screens.screen import Screen, button, lines
from bot.services.chats import address
from bot.services.erasing import erase_person
from bot.store.models import Room
from bot.store.tables import Stored
from bot.table.handover import tag
from bot.table.model import Seat, Table
from render.scene import N_

_PAGE = 10


def _seat(table: Table, person: str) -> Seat:
    return table.seats[table.seat_of(person) or 0]


async def _entry(context: Context, stored: Stored) -> tuple[str, Button | None]:
    _ = context.words
    store, table, here = context.services.store, stored.table, context.request.chat
    home = stored.audience.home_of(context.person) or here
    room, title = await store.documents.get(Room, home.room), title_of(table)
    place = room.title or (_("our private chat") if home.private else _("this chat"))
    if _seat(table, context.person).awaited_at:
        line = _("▶ {game} in {chat}: your move", game=title, chat=place)
    elif not table.begun:
        line = _("{game} in {chat}: not begun", game=title, chat=place)
    elif table.awaited():
        names = _.listed(table.seats[index].name for index in table.awaited()[:3])
        line = _("{game} in {chat}: waiting for {names}", game=title, chat=place, names=names)
    else:
        line = _("{game} in {chat}: the computer has it in hand", game=title, chat=place)
    label, platform = (
        f"{title} · {room.title}" if room.title else title,
        context.shared.platforms.get(home.platform),
    )
    if room.unreachable(home):
        gone = _("{line} (that chat is gone, so play on in private)", line=line)
        return (gone, button(label, "resume", table=table.id)) if table.begun else ("", None)
    if platform and (
        url := platform.link(address(room, home), (await store.outbox.board(home, table.id)).handle)
    ):
        return line, Button(label, url=url)
    # Where a chat has no address, the game can be played from here.
    reachable = here in stored.audience.chats or (here.private and table.begun)
    return line, button(label, "board", table=table.id) if reachable else None


async def my_games(context: Context) -> Answer:
    _ = context.words
    text, person = context.request.text, context.person
    found = await own_tables(context)
    tables = [stored for stored in found if not stored.table.ended and mine(stored.table, person)]
    if not tables:
        return Answer("note", _("You sit at no table. /play opens one."))
    tables.sort(
        key=lambda each: (_seat(each.table, person).awaited_at or float("inf"), -each.table.active_at)
    )
    first = int(text) if text.isascii() and text.isdigit() and int(text) < len(tables) else 0
    entries = [await _entry(context, stored) for stored in tables[first : first + _PAGE]]
    keys = [key for _line, key in entries if key]
    if first + _PAGE < len(tables):
        keys.append(button(_("More…"), "mygames", str(first + _PAGE)))
    rows = (Keys(tuple(keys), 2),) if keys else ()
    return Answer("secret", message=Message(lines(*(line for line, _key in entries)), _("Your tables"), rows))


async def forget(context: Context) -> Answer:
    _ = context.words
    request, direct = context.request, context.direct_chat()
    if not request.press:
        text = _(
            "Erase your settings, your results and your name? You leave all your tables, "
            "where an anonymous seat stays. This cannot be undone."
        )
        yes = button(_("Yes, erase my data"), "forget", tag(context.person), style="danger")
        return await context.page(Screen("", text, [Keys((yes, button(_("No"), "close")))]))
    if request.text != tag(context.person):
        raise UserError(N_("That button is for somebody else. Send /forget to erase your own data."))
    if direct and (link := (await context.services.store.documents.get(Room, direct.room)).link):
        await unlink(context, link)
    if await erase_person(context.services, context.person, direct):
        text = _("Your data is erased.")
    else:
        text = _(
            "Your data is erased, except at a table that I cannot read. Ask my host, then send /forget again."
        )
    return await context.page(Screen("", text), in_place=True)
