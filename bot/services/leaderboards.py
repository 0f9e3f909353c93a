"""Which ledgers a chat and a person have, and what is done to them beside counting results."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from bot.host.clock import DAY
from bot.host.errors import Unreadable
from bot.services.chats import standing_link
from bot.store import Store
from bot.store.models import Room
from bot.store.standings import Entries, titles_of
from bot.table.timing import KEPT_AFTER_END

_DISCORD_CHANNEL = re.compile(r"discord:\d+")
_SERVER_OPENED = "ledgers-moved"


@dataclass(frozen=True)
class Home:
    """Where a room's games count."""

    # The room itself, or a thread's channel.
    channel: str
    # The server's ledger, if there is a server.
    server: str
    zone: str

    @property
    def ledgers(self) -> list[str]:
        return [owner for owner in (self.channel, self.server) if owner]


def own_ledger(person: str) -> str:
    """A person's totals and titles over all chats, with no opponents and no rating."""
    return f"person:{person}"


async def home_of(store: Store, name: str) -> Home:
    room = await store.documents.get(Room, name)
    channel = room.parent or name
    parent = room if channel == name else await store.documents.get(Room, channel)
    if room.server and not parent.server:
        # Erasing finds a server's ledger through the channel, from which no request may have come yet.
        await store.documents.change(Room, channel, lambda known: setattr(known, "server", room.server))
    server = room.server or parent.server
    return Home(channel, server and f"server:{server}", parent.zone or room.zone)


async def open_home(store: Store, name: str) -> Home:
    """With all that older releases have counted in this room and its channel."""
    home = await home_of(store, name)
    if _DISCORD_CHANNEL.fullmatch(name) and not home.server:
        # A game has ended here before any request has named the server.
        await store.old_ledgers.move(home.channel, [home.channel], keep_copy=True)
        return home
    for owner in dict.fromkeys((home.channel, name)):
        await store.old_ledgers.move(owner, home.ledgers)
    return home


async def open_server(store: Store, server: str, channels: Mapping[str, str]) -> None:
    """Adds what older releases have counted in any of its rooms, which come with a thread's channel or "".

    That takes a command for each room, so it is done once a day at most.
    """
    if not channels or await store.markers.get(_SERVER_OPENED, server):
        return
    for name, parent in channels.items():
        if await store.old_ledgers.has_any(name):
            with suppress(Unreadable):
                await store.documents.change(Room, name, partial(_locate, server=server, parent=parent))
                await open_home(store, name)
    await store.markers.set(_SERVER_OPENED, server, "1", DAY)


def _locate(room: Room, server: str, parent: str) -> None:
    room.server, room.parent = server, parent


async def opened(store: Store, owner: str) -> str:
    """The same for a link's or a person's ledger."""
    await store.old_ledgers.move(owner, [owner])
    return owner


async def reset(store: Store, room: str, *, server: bool = False) -> None:
    """Empties the leaderboards of a room's channel and link, or else its server's. People keep their own totals."""
    home = await open_home(store, room)
    owners = [home.server] if server else [home.channel, room]
    if not server and (link := await standing_link(store, await store.documents.get(Room, room))):
        owners.append(await opened(store, link.owner))
    for owner in filter(None, dict.fromkeys(owners)):
        await store.ledgers.reset(owner)


async def award_title(store: Store, person: str, game: str, tournament: str, at: float) -> None:
    """Notes that a person has won a tournament. A second call for it adds nothing."""

    def award(entries: Entries) -> None:
        titles = entries[titles_of(game)]
        titles.count, titles.last_at = titles.count + 1, max(titles.last_at, at)

    await store.ledgers.change(
        own_ledger(person), [titles_of(game)], award, (f"title:{tournament}", KEPT_AFTER_END)
    )


async def erase(store: Store, person: str, owners: list[str]) -> None:
    """`owners` are the ledgers that the person's index lists. Rows of format 1 may have moved on from there."""
    reached = set(owners)
    for owner in owners:
        await store.old_ledgers.erase(owner, person)
        reached.update((await home_of(store, owner)).ledgers)
    for owner in reached:
        await store.ledgers.erase(owner, person)
    await store.ledgers.delete(own_ledger(person))
