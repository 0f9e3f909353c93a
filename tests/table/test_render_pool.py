"""The order in which pictures are drawn."""

import asyncio
import threading
from functools import partial

import pytest

from bot.screens.render_pool import RenderPool


async def test_the_least_patient_picture_comes_first_and_a_cancelled_one_never():
    pool, drawn, free = RenderPool(), [], threading.Event()
    busy = asyncio.create_task(pool.draw(free.wait, -100))
    wishes = {"chat": 200, "gone": 0, "page": 100, "tap": 0, "later page": 100}
    tasks = {
        name: asyncio.create_task(pool.draw(partial(drawn.append, name), patience))
        for name, patience in wishes.items()
    }
    await asyncio.sleep(0)
    tasks["gone"].cancel()
    await asyncio.wait([tasks["gone"]])
    free.set()
    await asyncio.wait([busy, *tasks.values()])
    assert drawn == ["tap", "page", "later page", "chat"]


async def test_a_drawing_that_fails_tells_its_caller_and_stops_no_other():
    pool = RenderPool()
    with pytest.raises(ZeroDivisionError):
        await pool.draw(lambda: 1 / 0)
    assert await pool.draw(lambda: b"png") == b"png"
