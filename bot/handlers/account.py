"""`/mygames` and `/forget`: all that the bot holds for one person."""

from contextlib import suppress

from bot.chat import Answer, Button, Keys, Message
from bot.desk.routing import mine, readable
from bot.desk.visit import Visit
from bot.games.registry import GAMES
from bot.ledger import Ledger, own_ledger
from bot.refused import Refused
from bot.rooms import address
from bot.screens.screen import button, lines
from bot.store.records import Holdings, Profile, Room
from bot.table import seating
from bot.table.model import Seat, Table
from bot.table.sitting import Unreadable
from bot.tables import NoSuchTable
from render.scene import N_

_PAGE = 10


def _seat(table: Table, person: str) -> Seat:
    return table.seats[table.seat_of(person) or 0]


async def _entry(visit: Visit, number: int, table: Table) -> tuple[str, Button | None]:
    _, store, seat = visit.words, visit.services.store, _seat(table, visit.person)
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
    label, platform = f"{number}. {title}", visit.services.platforms.get(home.platform)
    if platform and (
        url := platform.link(address(room, home), (await store.mail.shown(home, table.id)).handle)
    ):
        return line, Button(label, url=url)
    # Where a chat has no address, the game can be played from here.
    here = visit.request.chat
    reachable = here in table.chats or (here.private and table.status == "playing")
    return line, button(label, "board", table=table.id) if reachable else None


async def my_games(visit: Visit) -> Answer:
    _, text = visit.words, visit.request.text
    held = await visit.services.store.documents.get(Holdings, visit.person)
    tables = [
        table
        for table in (await readable(visit, held.playing))[0]
        if not table.ended and mine(table, visit.person)
    ]
    if not tables:
        return Answer("note", _("You sit at no table. /play opens one."))
    tables.sort(key=lambda table: (_seat(table, visit.person).awaited_at or float("inf"), -table.active_at))
    first = int(text) if text.isascii() and text.isdigit() and int(text) < len(tables) else 0
    entries = [
        await _entry(visit, number, table)
        for number, table in enumerate(tables[first : first + _PAGE], first + 1)
    ]
    keys = [key for _line, key in entries if key]
    if first + _PAGE < len(tables):
        keys.append(button(_("More…"), "mygames", str(first + _PAGE)))
    page = Message(
        lines(*(line for line, _key in entries)), _("Your tables"), (Keys(tuple(keys), 2),) if keys else ()
    )
    return Answer("secret", message=page)


async def forget(visit: Visit) -> Answer:
    _, request, store = visit.words, visit.request, visit.services.store
    if not request.pressed:
        text = _(
            "Erase your settings, your results and your name? You leave all your tables, "
            "where an anonymous seat stays. This cannot be undone."
        )
        yes = button(_("Yes, erase my data"), "forget", seating.tag(visit.person), style="danger")
        return visit.page(Message(text, keys=(Keys((yes,)),)))
    if request.text != seating.tag(visit.person):
        raise Refused(N_("That button is for somebody else. Send /forget to erase your own data."))
    held = await store.documents.get(Holdings, visit.person)
    unreadable = []
    for id in (*held.playing, *held.past):
        try:
            with suppress(NoSuchTable):
                await visit.services.tables.change(id, lambda sitting: seating.erase(sitting, visit.person))
        except Unreadable:
            unreadable.append(id)
    for owner in held.ledgers:
        await store.documents.change(Ledger, owner, lambda ledger: ledger.erase(visit.person))
    if direct := visit.direct_chat():
        await store.documents.delete(Room, direct.room)
        await store.documents.delete(Ledger, direct.room)
        await store.mail.erase(direct.room)
    await store.documents.delete(Ledger, own_ledger(visit.person))
    # The list goes last, so that a second try after a crash still finds everything.
    await store.documents.delete(Profile, visit.person)
    await store.documents.delete(Holdings, visit.person)
    if unreadable:
        await store.documents.change(
            Holdings, visit.person, lambda left: left.past.update(dict.fromkeys(unreadable, 0))
        )
        text = _(
            "Your data is erased, except at a table that I cannot read. Ask my host, then send /forget again."
        )
        return visit.page(Message(text), in_place=True)
    return visit.page(Message(_("Your data is erased.")), in_place=True)
