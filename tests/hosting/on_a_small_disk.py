"""Run by test_embedded.py with mounts of its own, so that a disk can really be full or read-only."""

import asyncio
import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from structlog.testing import capture_logs

from bot.cli.doctor import findings
from bot.host.settings import Settings
from bot.store import AWAY
from bot.store.connect import open_store


def mount(*arguments):
    return subprocess.run(["mount", *arguments]).returncode == 0


def make_read_only(disk, server):
    """Blocks the event loop, so that the watcher finds both troubles at once."""
    os.kill(server, signal.SIGKILL)
    os.waitid(os.P_PID, server, os.WEXITED | os.WNOWAIT)
    # A disk with a file open for writing cannot be remounted, but a view of it can.
    assert mount("--bind", disk, disk) and mount("-o", "remount,bind,ro", disk)


async def main(trouble, disk):
    assert mount("-t", "tmpfs", "-o", "size=1m", "tmpfs", disk)
    settings, filler = Settings(data_dir=disk / "data"), disk / "filler"
    with capture_logs() as logs:
        async with asyncio.timeout(60), open_store(settings) as store:
            await store.redis.set("move", "confirmed")
            if trouble == "full":
                cause = "is full: free some space"
                with suppress(OSError):
                    filler.write_bytes(bytes(2 << 20))
                with suppress(*AWAY):
                    await store.redis.set("move", bytes(20_000))
            else:
                cause = "Read-only file system"
                make_read_only(disk, (await store.redis.info())["process_id"])
            event = "starting it again" if trouble == "full" else "did not start"
            while not any(event in entry["event"] and cause in entry["cause"] for entry in logs):  # noqa: ASYNC110
                await asyncio.sleep(0.05)
            assert [text async for verdict, text in findings(settings) if verdict == "FAIL" and cause in text]
            filler.unlink() if trouble == "full" else mount("-o", "remount,bind,rw", disk)
            while True:
                with suppress(*AWAY):
                    assert await store.redis.getset("move", "next") == b"confirmed"
                    return
                await asyncio.sleep(0.05)


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1], Path(sys.argv[2])))
