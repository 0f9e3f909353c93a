"""`backup` and `restore`."""

from pathlib import Path

from bot.host.errors import HostError
from bot.host.settings import load_settings
from bot.store import AWAY
from bot.store.backup import backup, restore
from bot.store.connect import open_store


def _require_new(path: Path) -> None:
    if path.exists():
        raise HostError(f"{path} exists already: choose another name, or add --overwrite.")


async def save(path: Path, *, overwrite: bool) -> str:
    settings = load_settings()
    if not overwrite:
        _require_new(path)
    if not settings.redis_url and not settings.data_dir.expanduser().is_dir():
        raise HostError(
            f"There is no data in {settings.data_dir}: run this in the bot's folder, or set DATA_DIR or REDIS_URL."
        )
    async with open_store(settings, as_guest=True) as store:
        try:
            return f"Saved {await backup(store.redis, path)} tables, with settings and results, to {path}."
        except AWAY as error:
            raise HostError(
                f"Redis failed during the backup ({error}), so none was written: try again."
            ) from None
        except OSError as error:
            raise HostError(f"{path} cannot be written: {error.strerror}.") from None


async def load(path: Path, *, replace: bool) -> str:
    async with open_store(load_settings()) as store:
        try:
            return f"Restored {await restore(store.redis, path, replace=replace)} tables, with settings and results."
        except AWAY as error:
            raise HostError(
                f"Redis failed during the restore ({error}): run it again with --replace."
            ) from None
