"""What happens to a room without anyone asking: it vanishes, or gets another id."""

from msgspec.structs import replace

from bot.chat import Chat
from bot.services.mailer import Mailer
from bot.store import Store, outgoing
from bot.store.models import WHOLE_ROOM, Room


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
    """A thread that the bot has opened takes its chat's settings, and its games count there."""
    parent = await store.documents.get(Room, chat.room)

    def inherit(room: Room) -> None:
        room.language, room.zone, room.title, room.counts_in = parent.language, parent.zone, title, chat.room
        room.server, room.parent = parent.server, chat.room
        room.text_only, room.animations, room.throws = parent.text_only, parent.animations, parent.throws

    await store.documents.change(Room, thread.room, inherit)


def address(room: Room, chat: Chat) -> Chat:
    """The chat under the id that its platform knows today."""
    return replace(chat, id=room.moved_to) if room.moved_to else chat
