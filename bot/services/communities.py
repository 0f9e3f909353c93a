"""The Discord server or Telegram group that a chat belongs to, and who is barred from it."""

from collections.abc import Iterable

from bot.chat import Chat
from bot.store import Store
from bot.store.community import Community, GamesPlace
from bot.store.models import PersonIndex, Room
from bot.store.outgoing import digest

# The list is read whenever somebody sits down.
MOST_BARRED = 200


async def owner_of(store: Store, chat: Chat) -> str:
    return (await store.documents.get(Room, chat.room)).community(chat)


async def games_elsewhere(store: Store, chat: Chat) -> GamesPlace | None:
    """The only place where games may be opened, if this chat is not part of it."""
    room = await store.documents.get(Room, chat.room)
    place = (await store.documents.get(Community, room.community(chat))).games_in
    return place if place and not place.includes(chat, room.parent) else None


async def is_barred(store: Store, person: str, chats: Iterable[Chat]) -> bool:
    """From any of these chats."""
    for chat in chats:
        if chat.private:
            continue
        if digest(person) in (await store.documents.get(Community, await owner_of(store, chat))).barred:
            return True
    return False


async def bar(store: Store, owner: str, person: str, name: str) -> bool:
    """False if the list is full."""

    def remember(index: PersonIndex) -> None:
        index.barred_in = sorted({*index.barred_in, owner})

    def add(community: Community) -> None:
        if len(community.barred) < MOST_BARRED:
            community.barred[digest(person)] = name

    # First, so that /forget finds the name.
    await store.documents.change(PersonIndex, person, remember)
    return digest(person) in (await store.documents.change(Community, owner, add)).barred


async def erase_name(store: Store, owner: str, person: str) -> None:
    def erase(community: Community) -> None:
        if digest(person) in community.barred:
            community.barred[digest(person)] = ""

    await store.documents.change(Community, owner, erase)
