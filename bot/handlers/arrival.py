"""Loading what every handler needs, and noting what a request tells about its chat and sender."""

import asyncio
from dataclasses import replace

from msgspec import structs

from bot.chat import Request
from bot.handlers.context import UPDATE, Context, Shared
from bot.store.documents import Documents
from bot.store.models import WHOLE_ROOM, Profile, Room
from bot.table.names import plain_name
from bot.texts import language_of


async def _meet(documents: Documents, room: Room, request: Request) -> Room:
    chat, title = request.chat, plain_name(request.place.title) or room.title
    server, channel = (
        request.place.server or room.server,
        request.place.parent.room if request.place.parent else room.parent,
    )
    known = (room.title, room.server, room.parent) == (title, server, channel)
    if room.language and known and not room.unreachable(chat):
        return room
    parent = await documents.get(Room, channel) if channel else room

    def meet(room: Room) -> None:
        if not room.language:
            room.language, room.zone = parent.language or language_of(request.sender.locale), parent.zone
        room.title, room.server, room.parent = title, server, channel
        room.gone = [part for part in room.gone if part not in (WHOLE_ROOM, chat.topic)]

    return await documents.change(Room, chat.room, meet)


async def context_of(shared: Shared, request: Request, *, forwarded: bool = False) -> Context:
    store, chat, person = shared.services.store, request.chat, request.sender.person
    room, profile, pinned = await asyncio.gather(
        store.documents.get(Room, chat.room),
        store.documents.get(Profile, person),
        store.markers.get(UPDATE, request.id),
    )
    if room.moved_from:
        first = structs.replace(chat, id=room.moved_from)
        return await context_of(shared, replace(request, chat=first), forwarded=True)
    if room.moved_to and request.press and request.press.handle and not forwarded:
        # Under the chat's new id, the pressed message's number belongs to another message.
        request = replace(request, command="outdated")
    if request.table and not chat.topic and (topic := room.topic_of(request.table)):
        # Telegram names no topic with a press on a message that is deleted or old.
        chat = structs.replace(chat, topic=topic)
    request = replace(request, chat=chat, text=request.text.strip())
    if request.sender.anonymous:
        request = replace(request, sender=replace(request.sender, person=chat.room))
    if request.press and request.press.on_page:
        # It did not come from the chat, so it tells nothing about it.
        return Context(shared, request, room, profile, pinned)
    room = await _meet(store.documents, room, request)
    if chat.private and profile.direct != chat:
        profile = await store.documents.change(Profile, person, lambda known: setattr(known, "direct", chat))
    return Context(shared, request, room, profile, pinned)
