"""Where pictures are drawn: in one thread, off the event loop."""

import asyncio
import itertools
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from queue import PriorityQueue
from typing import Any, TypeVar

Result = TypeVar("Result")

# More than one table's board and panels can ask for at once.
_CROWD = 6
# Patience in seconds. A finger on a page feels every delay, and a chat's message takes a while anyway.
FOR_A_TAP, FOR_A_PAGE, FOR_A_CHAT = 0, 0.1, 0.5


class RenderPool:
    def __init__(self) -> None:
        # A second thread would draw no more, since they share the interpreter, and would take 17 MB.
        self._thread = ThreadPoolExecutor(1, "drawing")
        self._queue: PriorityQueue[tuple[float, int, Callable[[], Any], Future[Any]]] = PriorityQueue()
        self._numbers, self._waiting = itertools.count(), 0

    @property
    def crowded(self) -> bool:
        return self._waiting >= _CROWD

    async def draw(self, work: Callable[[], Result], patience: float = FOR_A_CHAT) -> Result:
        """The picture whose patience ends first is drawn first, so none is put off for ever."""
        result = Future[Result]()
        self._queue.put((time.monotonic() + patience, next(self._numbers), work, result))
        self._waiting += 1
        try:
            asyncio.get_running_loop().run_in_executor(self._thread, self._draw_next)
            return await asyncio.wrap_future(result)
        finally:
            self._waiting -= 1

    def _draw_next(self) -> None:
        _due, _number, work, result = self._queue.get()
        if result.set_running_or_notify_cancel():
            try:
                result.set_result(work())
            except Exception as error:
                result.set_exception(error)


RENDER_POOL = RenderPool()
