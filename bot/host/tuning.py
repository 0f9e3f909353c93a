"""Settings of the process that suit a bot which draws in threads."""

import asyncio
import ctypes
import gc
import itertools
import platform
import sys

_TRIM_THRESHOLD, _MMAP_THRESHOLD, _ARENA_MAX = -1, -3, -8
_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
_COLLECT_EVERY = 15


def quick_loop() -> asyncio.AbstractEventLoop:
    if sys.platform == "win32":
        return asyncio.new_event_loop()
    import uvloop

    return uvloop.new_event_loop()


def tune_process() -> None:
    """Call it once the libraries are loaded."""
    # Looking through their objects again at each full collection would hold up every press.
    gc.freeze()
    # By default a thread that draws or thinks could keep a press waiting 5 ms at every step.
    sys.setswitchinterval(0.001)
    if _GLIBC:
        # A picture's 3 MB come from one heap and stay there. Fresh pages for each would cost more than drawing it,
        # and a heap for each thread would hold on to all of theirs.
        for setting, value in ((_MMAP_THRESHOLD, 8 << 20), (_TRIM_THRESHOLD, 16 << 20), (_ARENA_MAX, 1)):
            _GLIBC.mallopt(setting, value)


async def give_memory_back() -> None:
    """Otherwise the process keeps the most that it ever needed, and so creeps upwards."""
    for second in itertools.count(1):
        await asyncio.sleep(1)
        # Physics spaces end in reference cycles, and hold far more than the collector counts.
        if second % _COLLECT_EVERY == 0:
            gc.collect()
        # Pictures leave holes all over the heap.
        if _GLIBC:
            _GLIBC.malloc_trim(0)
