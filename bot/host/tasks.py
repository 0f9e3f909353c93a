"""Background tasks."""

import asyncio
from collections.abc import Coroutine
from typing import Any, TypeVar

import structlog

Result = TypeVar("Result")

log = structlog.get_logger()
# The event loop keeps only weak references to its tasks.
_running: set[asyncio.Task[Any]] = set()


def background(work: Coroutine[Any, Any, Result], name: str) -> asyncio.Task[Result]:
    """Starts a task that nobody may ever await. If it dies, the log says so."""
    task = asyncio.create_task(work, name=name)
    _running.add(task)
    task.add_done_callback(_ended)
    return task


def _ended(task: asyncio.Task[Any]) -> None:
    _running.discard(task)
    if not task.cancelled() and (error := task.exception()):
        log.error("background task died", task=task.get_name(), exc_info=error)


def cancelled() -> bool:
    """Ends an endless loop of Redis calls. On Python 3.11, redis-py can swallow a cancellation as it sends."""
    task = asyncio.current_task()
    return task is not None and task.cancelling() > 0
