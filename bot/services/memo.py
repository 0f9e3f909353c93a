"""Costly results that many may ask for at once."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from typing import Generic, TypeVar

Value = TypeVar("Value")


class Memo(Generic[Value]):
    """Keeps the newest few. Whoever asks while one is being worked out shares it."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._known: dict[Hashable, asyncio.Future[Value]] = {}

    async def get(self, key: Hashable, work: Callable[[], Awaitable[Value]]) -> Value:
        if key not in self._known:
            if len(self._known) >= self._most:
                del self._known[next(iter(self._known))]
            self._known[key] = asyncio.ensure_future(work())
        try:
            return await asyncio.shield(self._known[key])
        except Exception:
            self._known.pop(key, None)
            raise
