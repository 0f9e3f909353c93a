"""The embedded server's append-only file after a power cut.

Redis confirms a write only once it is on disk. So a last write that is cut short, or whose place holds
only zeros, was never confirmed and can go. Any other damage may hide confirmed moves, and is left alone.
"""

import os
import re
import shlex
import shutil
import time
from dataclasses import dataclass
from pathlib import Path

from bot.host.errors import HostError

_COUNT, _LENGTH = re.compile(rb"\*(\d{1,9})\r\n"), re.compile(rb"\$(\d{1,9})\r\n")
_UNFINISHED_LINE = re.compile(rb"([*$](\d+\r?)?)?")
_COMMAND = re.compile(rb"\r\n\*\d+\r\n\$\d+\r\n")
_SELECT = b"*2\r\n$6\r\nSELECT\r\n"


class _Broken(Exception):
    def __init__(self, *, by_the_end: bool) -> None:
        self.by_the_end = by_the_end


def _number(line: re.Pattern[bytes], data: bytes, at: int) -> tuple[int, int]:
    if found := line.match(data, at):
        return int(found[1]), found.end()
    raise _Broken(by_the_end=bool(_UNFINISHED_LINE.fullmatch(data, at)))


def _command(data: bytes, at: int) -> tuple[bytes, int]:
    """The command's name, and where the next begins."""
    count, at = _number(_COUNT, data, at)
    name = b""
    for _ in range(count):
        length, start = _number(_LENGTH, data, at)
        at = start + length + 2
        if at > len(data):
            # A damaged length reaches past the end too, but over other commands.
            raise _Broken(by_the_end=not _COMMAND.search(data, start))
        if data[at - 2 : at] != b"\r\n":
            raise _Broken(by_the_end=False)
        name = name or data[start : at - 2].upper()
    return name, at


def sound_part(data: bytes) -> tuple[int, bool]:
    """How many bytes are whole writes, and whether the rest is no more than an unfinished one."""
    data = data.rstrip(b"\0")
    # Before Redis 7 the commands may follow a snapshot in the same file.
    sound = at = max(data.find(_SELECT), 0) if data.startswith(b"REDIS") else 0
    in_transaction = False
    try:
        while at < len(data):
            name, at = _command(data, at)
            in_transaction = name == b"MULTI" or (in_transaction and name != b"EXEC")
            sound = sound if in_transaction else at
    except _Broken as broken:
        return sound, broken.by_the_end
    return sound, True


def _newest_file(folder: Path) -> Path | None:
    manifest = folder / "appendonlydir" / "appendonly.aof.manifest"
    if not manifest.exists():
        return next(folder.glob("appendonly.aof"), None)
    names = re.findall(rb"(?m)^file ([\w.]+) seq \d+ type i\b", manifest.read_bytes())
    return next(manifest.parent.glob(names[-1].decode()), None) if names else None


@dataclass(frozen=True)
class Repair:
    file: Path
    copy: Path

    def undo(self) -> None:
        self.copy.replace(self.file)


def cut_unfinished_write(folder: Path) -> Repair | None:
    """None if the newest file has no fault. No server may be running."""
    if not (file := _newest_file(folder)):
        return None
    data = file.read_bytes()
    sound, harmless = sound_part(data)
    if sound == len(data):
        return None
    if not harmless:
        raise HostError(
            f"{file} is damaged after byte {sound} of {len(data)}, and was left as it is. Restore a backup into "
            f"a new DATA_DIR, or copy the folder and give up the moves after that byte: "
            f"truncate -s {sound} {shlex.quote(str(file))}"
        )
    copy = folder / f"{file.name}.before-repair-{time.time_ns() // 1_000_000}"
    try:
        shutil.copy(file, copy)
        with copy.open("rb") as written:
            os.fsync(written.fileno())
    except OSError:
        copy.unlink(missing_ok=True)
        raise
    os.truncate(file, sound)
    return Repair(file, copy)
