"""Where pictures are drawn: in one thread, off the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Result = TypeVar("Result")

# More than one table's board and panels can ask for at once.
_CROWD = 6


class RenderPool:
    def __init__(self) -> None:
        # A second thread would draw no more, since they share the interpreter, and would take 17 MB.
        self._thread = ThreadPoolExecutor(1, "drawing")
        self._waiting = 0

    @property
    def crowded(self) -> bool:
        return self._waiting >= _CROWD

    async def draw(self, work: Callable[[], Result]) -> Result:
        self._waiting += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, work)
        finally:
            self._waiting -= 1


RENDER_POOL = RenderPool()
