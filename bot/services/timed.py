"""Documents that have something to do at a time of their own."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

from bot.services.worker import Worker
from bot.store import Store
from bot.store.documents import Timed
from bot.store.schedule import timers_of

Kind = TypeVar("Kind", bound=Timed)


class TimedDocuments:
    def __init__(self, store: Store, worker: Worker) -> None:
        self._documents, self._worker = store.documents, worker

    def handle(self, kind: type[Timed], handler: Callable[[str], Awaitable[object]]) -> None:
        """The handler gets the owner, in any process and perhaps in two at once, until it changes `due_at`."""

        async def when_due(owner: str) -> None:
            if (await self._documents.get(kind, owner)).due_at:
                await handler(owner)
                await self._documents.set_timer_again(kind, owner)
            else:
                await self._documents.drop_timer(kind, owner)

        self._worker.handle({timers_of(kind.kind): when_due})

    async def change(self, kind: type[Kind], owner: str, edit: Callable[[Kind], object]) -> Kind:
        try:
            return await self._documents.change(kind, owner, edit)
        finally:
            # Also after an error: the write may have got through although its answer did not.
            self._worker.changed(timers_of(kind.kind), owner)
