"""`/invite` and `/join CODE`: a friend takes a seat in one lobby, from their own private chat."""

import re
import secrets
from dataclasses import replace

from bot.chat import Answer, Chat
from bot.chat.errors import UserError
from bot.games.registry import GAMES
from bot.handlers import rights
from bot.handlers.context import Context
from bot.handlers.lobbies.capacity import require_room_for_a_table
from bot.handlers.routing import in_lobby, mine, own_tables, table_for, which_of
from bot.handlers.slow_play import ask_zone_if_unknown
from bot.screens.scenes import title_of
from bot.screens.screen import Screen
from bot.screens.seats import invitation_page
from bot.services.guests import note_home
from bot.store.audience import Audience
from bot.store.invitations import Invitation
from bot.store.models import Room
from bot.store.tables import Stored
from bot.table import seating
from bot.table.events import Changed
from bot.table.model import Table
from bot.table.telling import tell
from bot.table.transaction import Transaction
from bot.texts.switches import read_switch
from engines.notation import squeeze
from render.scene import N_

# Without 0, o, 1 and i, which are read wrong. Twelve of them are 60 bits.
_ALPHABET, _LENGTH = "23456789abcdefghjklmnpqrstuvwxyz", 12
_IN_A_LINK = re.compile(r"start=join-(\w+)")
# Roughly a code, so that a slip of the pen is named as one.
_LIKE_A_CODE = re.compile(r"\w{9,}|\w{3,5}(\W+\w{3,5}){2}")


def code_in(text: str) -> str:
    """Empty for other words after /join, which mean nothing."""
    if link := _IN_A_LINK.search(text):
        return squeeze(link[1])
    a_game = squeeze(text) in map(squeeze, GAMES)
    return squeeze(text) if _LIKE_A_CODE.fullmatch(text.strip(".!“”\"' ")) and not a_game else ""


def _ended() -> UserError:
    return UserError(
        N_("That invitation has ended: the game has begun or closed, or it was withdrawn. Ask for a new one.")
    )


def _holds(code: str, table: Table, audience: Audience) -> bool:
    return table.status == "lobby" and audience.invitation == code


async def own_lobby(context: Context) -> str:
    """From a private chat, that may be one which stands in a group."""
    if context.request.table or context.pinned or not context.request.chat.private:
        return await table_for(context, lambda *each: in_lobby(*each) and mine(*each), in_lobby, mine)
    tables = await own_tables(context)
    if not (lobbies := [stored.table for stored in tables if stored.table.status == "lobby"]):
        raise UserError(N_("You sit in no lobby. Open one with /play, then invite your friend."))
    return await which_of(context, lobbies)


def _require_say(table: Table, person: str) -> None:
    seating.require_free_seating(table)
    seating.require_lobby_seat(table, person)
    if table.seat_rules.invited_only:
        seating.require_host(table, person)


async def invitation_to(context: Context, stored: Stored) -> Answer:
    """A lobby has one code at a time, so asking again gives the same."""
    services, id = context.services, stored.table.id
    _require_say(stored.table, context.person)
    fresh = stored.audience.invitation or "".join(secrets.choice(_ALPHABET) for _ in range(_LENGTH))

    def step(tx: Transaction, audience: Audience) -> str:
        _require_say(tx.table, context.person)
        if not audience.invitation:
            audience.invitation = fresh
            seating.lobby_changed(tx)
        return audience.invitation

    await services.store.documents.change(Invitation, fresh, lambda noted: setattr(noted, "table", id))
    code = await services.tables.change_with_audience(id, step)
    links = (platform.start_link(f"join-{code}") for platform in context.shared.platforms.values())
    spelled = "-".join(code[at : at + 4] for at in range(0, _LENGTH, 4)).upper()
    screen = invitation_page(
        stored.table, spelled, max(links, default=""), context.words, restricted=bool(services.limits.chats)
    )
    return Answer("secret", message=await context.draw(screen))


async def _withdraw(context: Context, table: str) -> Answer:
    _ = context.words

    def step(tx: Transaction, audience: Audience) -> None:
        _require_say(tx.table, context.person)
        if not audience.invitation:
            raise UserError(N_("No invitation is out for this table."))
        audience.invitation = ""
        tx.emit(Changed())

    await context.change_with_audience(table, step)
    text = _("The invitation is withdrawn. Whoever has a seat keeps it.")
    return await context.page(Screen("", text), in_place=True)


async def invite(context: Context) -> Answer:
    request, table = context.request, await own_lobby(context)
    if read_switch(request.text) is False or request.text.lower() in ("withdraw", "zurückziehen"):
        return await _withdraw(context, table)
    stored = await context.look(table)
    if request.chat.rationed and not context.on_page:
        _require_say(stored.table, context.person)
        return Answer("secret", jump=f"invite_{table}")
    return await invitation_to(context, stored)


async def seat_invited(context: Context, stored: Stored, home: Chat, code: str = "") -> Answer:
    """Seats the sender in a lobby that need not stand in their chat. Without a code, the caller vouches."""
    _ = context.words
    table = stored.table.id
    await rights.require(context, rights.Right.PLAY, stored.audience.chats)
    await require_room_for_a_table(context)

    def step(tx: Transaction, audience: Audience) -> Table:
        if code and not _holds(code, tx.table, audience):
            raise _ended()
        seating.join(tx, seat := context.new_seat(), invited=True)
        if code and home not in audience.chats:
            hosts = (each for each in tx.table.seats if each.person == tx.table.host)
            tell(tx, "guest-came", hosts, seat.name)
        note_home(audience, context.person, home)
        return tx.table

    def speak_their_language(room: Room) -> None:
        room.language = room.language or context.language

    await context.services.store.documents.change(Room, home.room, speak_their_language)
    seated = await context.services.tables.change_with_audience(
        await context.count_at(table), step, replace(context.caller, chat=None)
    )
    if home.private and home != context.request.chat:
        text = _(
            "You have a seat, and {game} is waiting in our private chat. "
            "If it does not come, allow my direct messages and send /board there.",
            game=title_of(seated),
        )
        return Answer("note", text)
    answer = Answer("done", _("You have a seat."), opened=table)
    return await ask_zone_if_unknown(context, table, answer) if seated.slow else answer


async def follow(context: Context, code: str) -> Answer:
    request, services = context.request, context.services
    # Any private chat may serve for panels, but only an allowed one leads to a seat.
    if not services.limits.allow(request.chat.id, *request.place.within):
        message = N_(
            "My host allows games only in certain chats. Send the code in one of those, "
            "or ask them to add {id} to ALLOWED_CHATS."
        )
        raise UserError(message, id=request.chat.id.removeprefix("@"))
    if not (id := (await services.store.documents.get(Invitation, code)).table):
        raise UserError(N_("That is no invitation of mine. Check the code, or ask for a new one."))
    stored = await services.tables.find(id)
    if stored is None or not _holds(code, stored.table, stored.audience):
        raise _ended()
    here = request.chat.private or request.chat in stored.audience.chats
    if (home := request.chat if here else context.direct_chat()) is None:
        return Answer("secret", jump=f"join-{code}")
    return await seat_invited(context, stored, home, code)
