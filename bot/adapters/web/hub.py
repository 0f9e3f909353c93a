"""Telling this process's open pages when their table has changed."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

import structlog

from bot.host.tasks import background, cancelled
from bot.screens.render_pool import RENDER_POOL
from bot.services import Services
from bot.services.memo import Memo
from bot.store import AWAY
from bot.store.changes import changed_tables
from bot.store.faults import explain

_LISTEN_AGAIN_AFTER = 1

Drawing = TypeVar("Drawing")

log = structlog.get_logger()


class Hub:
    """It listens to Redis only while a page is open."""

    def __init__(self, services: Services) -> None:
        self._redis = services.store.redis
        self._pages: dict[str, list[asyncio.Event]] = {}
        self._listening: asyncio.Task[None] | None = None
        self._drawings = Memo[Any](64)
        self.pages_of = Counter[str]()

    @contextmanager
    def watching(self, table: str) -> Iterator[asyncio.Event]:
        """The event is set whenever the table may have changed."""
        changed = asyncio.Event()
        self._pages.setdefault(table, []).append(changed)
        self._listening = self._listening or background(self._listen(), "listening for changed tables")
        try:
            yield changed
        finally:
            self._pages[table].remove(changed)
            if not self._pages[table]:
                del self._pages[table]
            if not self._pages and self._listening:
                self._listening.cancel()
                self._listening = None

    def first(self, table: str, changed: asyncio.Event) -> None:
        """Whoever has just tapped gets their picture before the others."""
        if changed in (pages := self._pages.get(table, [])):
            pages.remove(changed)
            pages.insert(0, changed)

    def draw(self, gist: Hashable, work: Callable[[], Drawing], patience: float) -> Awaitable[Drawing]:
        """Pages that show the same share one drawing."""
        return self._drawings.get(gist, lambda: RENDER_POOL.draw(work, patience))

    def _tell(self, table: str | None) -> None:
        for id in list(self._pages) if table is None else [table]:
            for changed in self._pages.get(id, ()):
                changed.set()

    async def _listen(self) -> None:
        known = ""
        while not cancelled():
            try:
                async for table in changed_tables(self._redis):
                    known = ""
                    self._tell(table)
            except (OSError, *AWAY) as error:
                if known != (known := explain(error)):
                    log.warning("open pages are not told of moves, so they ask every second", cause=known)
            await asyncio.sleep(_LISTEN_AGAIN_AFTER)
            self._tell(None)
