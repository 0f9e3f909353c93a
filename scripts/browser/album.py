"""The kinds of screen that a tour has met."""

from collections.abc import Awaitable, Callable
from typing import Protocol, TypeVar

OnNew = Callable[[str], Awaitable[None]]


class _Measured(Protocol):
    faults: list[str]


Seen = TypeVar("Seen", bound=_Measured)


class Album:
    def __init__(self, on_new: OnNew | None) -> None:
        self._on_new = on_new
        self.kinds: list[str] = []
        # What did not fit, for each kind of screen.
        self.misfits: dict[str, list[str]] = {}

    async def _note(self, kind: str, sight: Seen) -> Seen:
        new, misfit = kind not in self.kinds, bool(sight.faults) and kind not in self.misfits
        if new:
            self.kinds.append(kind)
        if misfit:
            self.misfits[kind] = sight.faults
        if (new or misfit) and self._on_new:
            await self._on_new(kind + " misfit" * misfit)
        return sight
