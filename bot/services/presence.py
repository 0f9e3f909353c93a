"""Who may watch a table from outside its chats, and who is looking at it right now."""

from bot.host.clock import DAY
from bot.store import Store
from bot.store.outgoing import digest

# A page that is in view says so every 20 seconds.
_IN_VIEW_FOR = 45


class Presence:
    def __init__(self, store: Store) -> None:
        self._markers = store.markers

    async def let_watch(self, person: str, table: str) -> None:
        await self._markers.set("watcher", digest(f"{person}:{table}"), "1", DAY)

    async def stop_watching(self, person: str, table: str) -> None:
        await self._markers.set("watcher", digest(f"{person}:{table}"), "", 1)

    async def may_watch(self, person: str, table: str) -> bool:
        return bool(await self._markers.get("watcher", digest(f"{person}:{table}")))

    async def set_in_view(self, person: str, table: str, *, in_view: bool) -> None:
        await self._markers.set("viewing", digest(f"{person}:{table}"), "1" * in_view, _IN_VIEW_FOR)

    async def in_view(self, person: str, table: str) -> bool:
        return bool(await self._markers.get("viewing", digest(f"{person}:{table}")))
