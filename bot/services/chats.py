"""Where a room is: it vanishes, gets another id, is a thread of another, or is linked with one."""

from msgspec.structs import replace

from bot.chat import Chat
from bot.services.mailer import Mailer
from bot.store import Store, outgoing
from bot.store.models import WHOLE_ROOM, Link, Room


async def mark_gone(store: Store, chat: Chat, *, only_topic: bool = False) -> None:
    """Nothing more is sent there, until a request comes from it."""
    part = chat.topic if only_topic else WHOLE_ROOM

    def note(room: Room) -> None:
        room.gone = sorted({*room.gone, part})

    await store.documents.change(Room, chat.room, note)


async def mark_moved(store: Store, mailer: Mailer, chat: Chat, new_id: str) -> None:
    """The room keeps its keys, so tables, statistics and links follow without being touched."""
    new = replace(chat, id=new_id)
    await store.documents.change(Room, new.room, lambda room: setattr(room, "moved_from", chat.id))

    def move(room: Room) -> None:
        room.moved_to, room.gone = new_id, []

    room = await store.documents.change(Room, chat.room, move)
    for listing in room.tables:
        await mailer.post(
            outgoing.Board(listing.table, chat=replace(chat, topic=listing.topic), at=listing.opened_at)
        )


async def adopt_thread(store: Store, chat: Chat, thread: Chat, title: str) -> None:
    """A thread that the bot has opened takes all its chat's settings, and its games count there.

    One that a person has opened is met with its first request, and takes only language and zone.
    """
    parent = await store.documents.get(Room, chat.room)

    def adopt(room: Room) -> None:
        room.language, room.zone = parent.language, parent.zone
        room.text_only, room.animations, room.throws = parent.text_only, parent.animations, parent.throws
        room.title, room.server, room.parent = title, parent.server, chat.room

    await store.documents.change(Room, thread.room, adopt)


async def standing_link(store: Store, room: Room) -> Link | None:
    """A room's link, if the other side holds it too."""
    if (link := room.link) is None:
        return None
    other = (await store.documents.get(Room, link.there.room)).link
    return link if other and other.id == link.id else None


async def link_of(store: Store, chat: Chat, room: Room | None = None) -> Link | None:
    """The same for one chat: a link is that of one topic. `room` is the chat's, if it is at hand."""
    room = room or await store.documents.get(Room, chat.room)
    return await standing_link(store, room) if room.link and room.link.here == chat else None


def address(room: Room, chat: Chat) -> Chat:
    """The chat under the id that its platform knows today."""
    return replace(chat, id=room.moved_to) if room.moved_to else chat
