"""A private Redis server on DATA_DIR, for a host who has none."""

import asyncio
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import structlog
from redis.asyncio import Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import BusyLoadingError, RedisError

from bot.host.errors import HostError
from bot.host.tasks import cancelled
from bot.store.faults import disk_fault, folder_fault
from bot.store.journal import cut_unfinished_write
from bot.store.programs import Program, choose_program, writer_of

_START_WITHIN = 60
# How long a server that another process left behind may take to answer, before it is replaced.
_ADOPT_WITHIN = 2
_WATCH_EVERY, _LONGEST_PAUSE = 0.5, 4
# A socket's path may be about 100 bytes long.
_LONGEST_SOCKET_PATH = 90
_OPEN_FILES = Path("/proc/self/fd")
_SOCKET = "redis.sock"
_OPTIONS = {
    "port": "0",
    "unixsocket": _SOCKET,
    "unixsocketperm": "600",
    "save": "",
    "appendonly": "yes",
    "appendfsync": "always",
    "maxmemory-policy": "noeviction",
    # Redis would cut the file without a copy, even where the damage lies before confirmed moves.
    "aof-load-truncated": "no",
}

log = structlog.get_logger()


def _lock(descriptor: int) -> bool:
    """The system drops the lock when its process dies, however it dies."""
    import fcntl

    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


class Embedded:
    """Listens on a socket in its folder, which only this user can open. One process at a time owns it."""

    def __init__(self, folder: Path) -> None:
        if sys.platform == "win32":
            raise HostError("On Windows there is no embedded store: set REDIS_URL, or use WSL.")
        self.folder = folder.expanduser().resolve()
        self._log = self.folder / "redis.log"
        self._process: subprocess.Popen[bytes] | None = None
        self._held = ExitStack()
        try:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._owners_lock = self._open(self._held, "bot.lock")
            self.socket = self._short_way_in() / _SOCKET
        except OSError as error:
            raise HostError(folder_fault(folder, error)) from None

    def _open(self, until: ExitStack, name: str, flags: int = os.O_RDWR | os.O_CREAT) -> int:
        descriptor = os.open(self.folder / name, flags, 0o600)
        until.callback(os.close, descriptor)
        return descriptor

    def _short_way_in(self) -> Path:
        """A name for the folder that is short enough for a socket. Only this process relies on it."""
        if len(bytes(self.folder / _SOCKET)) <= _LONGEST_SOCKET_PATH:
            return self.folder
        if _OPEN_FILES.is_dir():
            return _OPEN_FILES / str(self._open(self._held, ".", os.O_DIRECTORY))
        link = Path(tempfile.mkdtemp(prefix="spieltisch-", dir="/tmp")) / "data"
        self._held.callback(shutil.rmtree, link.parent, ignore_errors=True)
        link.symlink_to(self.folder)
        return link

    def _mend_way_in(self) -> None:
        if not (link := self.socket.parent).exists() and link != self.folder:
            link.parent.mkdir(mode=0o700)
            link.symlink_to(self.folder)

    def claim(self) -> bool:
        return _lock(self._owners_lock)

    def _is_running(self) -> bool:
        """Whoever started it, and without a command."""
        if self._process:
            return self._process.poll() is None
        with ExitStack() as until:
            return not _lock(self._open(until, "redis.lock"))

    def _client(self) -> Redis:
        return Redis(unix_socket_path=str(self.socket), socket_timeout=2, retry=Retry(NoBackoff(), 0))

    async def _state(self) -> str:
        try:
            async with self._client() as client:
                await client.dbsize()
        except BusyLoadingError:
            return "loading"
        except (RedisError, OSError):
            return "down"
        return "up"

    async def _comes_up(self, seconds: float) -> bool:
        """Loading may take as long as it needs."""
        deadline = time.monotonic() + seconds
        while (state := await self._state()) != "up":
            if not self._is_running() or (state == "down" and time.monotonic() > deadline):
                return False
            await asyncio.sleep(0.02)
        return True

    async def _runs(self, program: Program) -> bool:
        with ExitStack() as until:
            # The server inherits this lock, so a second one can never write to the same files.
            if not _lock(lock := self._open(until, "redis.lock")):
                raise HostError(f"A Redis that does not answer is using {self.folder}: end its process.")
            output = until.enter_context(self._log.open("wb"))
            self._process = subprocess.Popen(  # noqa: ASYNC220
                [program.path, *(part for name, value in _OPTIONS.items() for part in (f"--{name}", value))],
                cwd=self.folder,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                pass_fds=[lock],
                # Ctrl-C must reach the bot alone, which still has moves to store.
                start_new_session=True,
            )
        if await self._comes_up(_START_WITHIN):
            return True
        if self._is_running():
            raise HostError(f"The embedded Redis does not answer; see {self._log}.")
        self._process = None
        return False

    def _signal_adopted(self) -> None:
        """Its log has its id. In another container that id is somebody else's, which its folder shows."""
        with suppress(OSError):
            for number in re.findall(rb"(?m)^\0*(\d+):M ", self._log.read_bytes())[-1:]:
                if not _OPEN_FILES.is_dir() or self.folder.samefile(f"/proc/{int(number)}/cwd"):
                    os.kill(int(number), signal.SIGTERM)

    async def _end(self, seconds: float) -> None:
        if self._process:
            self._process.terminate()
        elif self._is_running():
            with suppress(RedisError, OSError):
                async with self._client() as client:
                    await client.shutdown()
            if self._is_running():
                self._signal_adopted()
        deadline = time.monotonic() + seconds
        while self._is_running() and time.monotonic() < deadline:  # noqa: ASYNC110
            await asyncio.sleep(0.02)
        self._process = None

    async def _start(self) -> None:
        if self._is_running() and await self._comes_up(_ADOPT_WITHIN):
            return
        await self._end(10)
        program = await asyncio.to_thread(choose_program, self.folder)
        if await self._runs(program):
            return
        if fault := disk_fault(self.folder):
            raise HostError(fault)
        if repair := await asyncio.to_thread(cut_unfinished_write, self.folder):
            if await self._runs(program):
                log.warning("cut an unfinished write off the append-only file", copy=str(repair.copy))
                return
            repair.undo()
        if (writer := writer_of(self.folder)) and not program.release.surely_reads(writer):
            raise HostError(
                f"{writer} wrote {self.folder}, and {program.release} cannot read it: install {writer} or later."
            )
        raise HostError(
            f"The embedded Redis did not start; {self._log} says why. Its files are as they were: if they are "
            "damaged, restore a backup into a new DATA_DIR."
        )

    async def start(self) -> None:
        """Adopts a server that a killed bot left behind, or starts one."""
        try:
            await self._start()
        except OSError as error:
            raise HostError(folder_fault(self.folder, error)) from None

    def _is_well(self) -> bool:
        try:
            self._mend_way_in()
            return self._is_running() and self.socket.exists()
        except OSError:
            return False

    async def watch(self) -> None:
        """Starts the server again if it dies or loses its socket, for as long as that takes."""
        pause, logged = _WATCH_EVERY, ""
        while not cancelled():
            await asyncio.sleep(pause)
            if self._is_well():
                pause, logged = _WATCH_EVERY, ""
                continue
            if not logged:
                cause = disk_fault(self.folder) or "Its process or its socket is gone."
                log.warning("the embedded Redis has stopped, starting it again", cause=cause)
            try:
                await self.start()
            except HostError as error:
                if str(error) != logged:
                    log.error("the embedded Redis did not start", cause=str(error))
                pause, logged = min(2 * pause, _LONGEST_PAUSE), str(error)

    async def stop(self) -> None:
        with suppress(OSError):
            await self._end(1)

    def close(self) -> None:
        self._held.close()
