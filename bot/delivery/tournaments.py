"""A tournament's messages: the sign-up and standings, the call to each table, and the end."""

import asyncio

from msgspec.structs import replace

from bot.chat import Chat, Mention
from bot.delivery.boards import mentions
from bot.delivery.platform import Undelivered
from bot.delivery.sender import NotYet, Sender
from bot.host.clock import DAY
from bot.screens.screen import Screen
from bot.screens.tournament import bulletins, standings_file
from bot.services.chats import adopt_thread
from bot.store import outgoing
from bot.store.audience import Audience, Contact, Panel
from bot.store.models import Room
from bot.store.tournaments import Hosted
from bot.table.model import Table
from bot.table.occasion import Round
from bot.table.timing import wakes_at
from bot.table.transaction import Transaction
from bot.texts import words
from bot.tournament.standings import winners

# Discord allows only so many new threads. Tables that have waited this long go to private chats.
_THREAD_WITHIN = 30


async def tournament_screen(sender: Sender, id: str) -> Screen | None:
    hosted = await sender.services.tournaments.find(id)
    if hosted is None or hosted.tournament.ended or sender.chat not in hosted.chats:
        return None
    return await asyncio.to_thread(bulletins.current, hosted.tournament, sender.language)


async def withdrawn_screen(sender: Sender, id: str) -> Screen | None:
    """Tells the owner of a private chat that they have lost their place, unless they have it again."""
    if (hosted := await sender.services.tournaments.find(id)) is None or hosted.tournament.ended:
        return None
    for entrant in hosted.tournament.entrants:
        route = hosted.routes.get(entrant.person)
        if route and route.direct == sender.chat and entrant.status in ("absent", "removed"):
            await _adopt_language(sender, entrant.person, hosted)
            return bulletins.withdrawn(hosted.tournament, entrant, words(sender.language))
    return None


async def _open_thread(sender: Sender, item: outgoing.Summons, table: Table, round: Round) -> Chat | None:
    store, note = sender.services.store, f"{table.id}:{outgoing.digest(item.chat.room)}"
    name = bulletins.table_name(table, round.number, words(sender.language))
    if known := await store.markers.get("branch", note):
        thread = Chat(item.chat.platform, known)
    elif sender.services.clock() - item.at > _THREAD_WITHIN:
        return None
    else:
        try:
            thread = await sender.branch(name)
        except Undelivered:
            return None
        await store.markers.set("branch", note, thread.id, DAY)
    await adopt_thread(store, item.chat, thread, name)
    return thread


async def _send_on(
    sender: Sender, item: outgoing.Summons, table: Table, round: Round, hosted: Hosted
) -> None:
    """To a new thread, or where none can be had, to each player's private chat."""
    routes = {at: route for at in item.called if (route := hosted.routes.get(table.seats[at].person))}
    thread = await _open_thread(sender, item, table, round)
    places = {thread: item.called} if thread else {route.direct: (at,) for at, route in routes.items()}
    for chat, called in places.items():
        onward = outgoing.Summons(table.id, called, chat=chat, at=sender.services.clock())
        await sender.services.mailer.post(onward, f"summons-{table.id}")


async def _adopt_language(sender: Sender, person: str, hosted: Hosted) -> None:
    """A private chat in which its owner has never written takes that of the chat where they signed up."""
    documents, room = sender.services.store.documents, sender.room
    if not room.language and (route := hosted.routes.get(person)):
        language = (await documents.get(Room, route.home.room)).language
        room = await documents.change(Room, sender.chat.room, lambda own: setattr(own, "language", language))
    await sender.adopt_settings_of(person, room)


async def summon(sender: Sender, item: outgoing.Summons) -> None:
    """Calls players to their table, whose board or panel follows in the same chat."""
    services, chat = sender.services, item.chat
    stored = await services.store.tables.load(item.table)
    if not stored or stored.table.ended or not isinstance(round := stored.table.occasion, Round):
        return
    table, hosted = stored.table, await services.tournaments.find(round.tournament)
    if not hosted or not (called := [at for at in item.called if table.seats[at].present]):
        return
    if item.branch:
        await _send_on(sender, item, table, round, hosted)
        return

    def show_here(tx: Transaction, audience: Audience) -> None:
        if not chat.private and chat not in audience.chats:
            audience.chats.append(chat)
        for at in called:
            person = tx.table.seats[at].person
            audience.contacts[person] = Contact(chat)
            if chat.private:
                audience.panels[person] = Panel(at, chat, item.nonce)

    await services.tables.change_with_audience(table.id, show_here)
    now = services.clock()
    mornings = {at: morning for at in called if (morning := wakes_at(table.seats[at], now)) > now}
    awake = [table.seats[at] for at in called if at not in mornings]
    if chat.private:
        await _adopt_language(sender, table.seats[called[0]].person, hosted)
    elif not awake:
        raise NotYet(min(mornings.values()))
    elif mornings:
        # A mention rings even in a silent message, and nothing else brings them into the thread.
        later = outgoing.Summons(table.id, tuple(mornings), chat=chat, at=now)
        await services.mailer.post(later, f"summons-{table.id}-{later.called}")
    app = sender.platform.app_address(table.id) if chat.private else ""
    message = bulletins.summons(hosted.tournament, table, app, words(sender.language)).unpainted()
    await sender.deliver(
        replace(message, loud=not mornings, mentions=() if chat.private else mentions(awake))
    )


async def show_podium(sender: Sender, item: outgoing.Podium) -> None:
    if (hosted := await sender.services.tournaments.find(item.tournament)) is None:
        return
    tournament = hosted.tournament
    screen = await asyncio.to_thread(bulletins.ending, tournament, sender.language)
    message = screen.unpainted() if sender.text_only else await screen.painted()
    here = {person for person, route in hosted.routes.items() if route.home == item.chat}
    # A league may end at any hour, so it rings nobody.
    best = [] if tournament.terms.slow else [tournament.entrants[player] for player in winners(tournament)]
    named = tuple(Mention(each.person, each.name) for each in best if each.person in here)[:3]
    await sender.deliver(replace(message, mentions=named, loud=bool(named)))


async def send_standings(sender: Sender, item: outgoing.FinalStandings) -> None:
    hosted = await sender.services.tournaments.find(item.tournament)
    if hosted and hosted.tournament.has_results:
        await sender.deliver(standings_file.message(hosted.tournament, words(sender.language)))
