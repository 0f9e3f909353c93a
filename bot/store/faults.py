"""What is wrong with the store, in a sentence that tells the host what to do."""

import errno
import os
import tempfile
from pathlib import Path

from redis.exceptions import (
    AuthenticationError,
    BusyLoadingError,
    ConnectionError,
    NoPermissionError,
    OutOfMemoryError,
    ReadOnlyError,
    TimeoutError,
)

_TRIAL_BYTES = 64 * 1024


def folder_fault(folder: Path, error: OSError) -> str:
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        return f"The disk of DATA_DIR {folder} is full: free some space on it."
    return (
        f"DATA_DIR {folder} cannot be used ({error.strerror}): make it a writable folder, or choose another."
    )


def disk_fault(folder: Path) -> str:
    """Tries a write. Redis cannot be asked: on a disk that takes no more, it exits."""
    try:
        with tempfile.TemporaryFile(dir=folder) as file:
            file.write(os.urandom(_TRIAL_BYTES))
    except OSError as error:
        return folder_fault(folder, error)
    return ""


def is_crowded(error: BaseException) -> bool:
    return "max number of clients" in str(error)


def is_untrusted(error: BaseException) -> bool:
    return "CERTIFICATE_VERIFY_FAILED" in str(error)


def is_forbidden(error: BaseException) -> bool:
    return isinstance(error, NoPermissionError) or any(
        words in str(error) for words in ("unknown command", "can't run this command")
    )


def explain(error: BaseException, name: str = "Redis", folder: Path | None = None) -> str:
    """`folder` is the embedded server's."""
    if folder and (fault := disk_fault(folder)):
        return fault
    # An unknown command comes back with its arguments, which may be a script or a password.
    cause = str(error).partition(", with args")[0].rstrip(". ") or type(error).__name__
    if isinstance(error, AuthenticationError):
        return f"{name} refused the password: check REDIS_URL."
    if is_untrusted(error):
        return (
            f"{name} has a certificate that cannot be verified. If it is self-signed, as on Heroku, set "
            "REDIS_SELF_SIGNED=true, or add ?ssl_ca_certs=FILE to REDIS_URL."
        )
    if is_crowded(error):
        return f"{name} has no connection to spare: close its other clients, or raise `maxclients`."
    if isinstance(error, BusyLoadingError):
        return f"{name} is still loading its data: wait for it."
    if isinstance(error, OutOfMemoryError) or "OOM command not allowed" in cause:
        return f"{name} is full and refuses every move: raise `maxmemory`, or choose a larger plan."
    if isinstance(error, ReadOnlyError) or "READONLY" in cause:
        return f"{name} is a read-only replica: point REDIS_URL at the primary."
    if "MISCONF" in f"{getattr(error, 'status_code', '')} {cause}":
        return (
            f"{name} cannot write to its disk, and refuses every move: free some space there, or see its log."
        )
    if "HELLO" in cause and is_forbidden(error):
        return f"{name} is too old: use Redis 6.2 or later, or Valkey."
    if is_forbidden(error):
        return (
            f"{name} forbids what the bot needs ({cause}): allow its user to read, write and run scripts "
            "on the keys st:*."
        )
    if isinstance(error, ConnectionError | TimeoutError | OSError):
        way_on = f"see {folder / 'redis.log'}" if folder else "start it, or check REDIS_URL"
        return f"{name} cannot be reached ({cause}): {way_on}."
    return f"{name} answers with an error ({cause}): see its log, or ask its provider."
