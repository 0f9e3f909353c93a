"""`backup`, `restore` and `take-over`."""

from pathlib import Path

from bot.host.errors import HostError
from bot.host.settings import load_settings
from bot.store import AWAY
from bot.store.backup import backup, restore
from bot.store.connect import embedded_folder, open_store
from bot.store.faults import explain
from bot.store.identity import bot_ids, claim


def _require_room_for(path: Path, *, overwrite: bool) -> None:
    if path.is_dir():
        raise HostError(f"{path} is a folder: name a file, such as {path / 'games.gz'}.")
    if path.exists() and not overwrite:
        raise HostError(f"{path} exists already: choose another name, or add --overwrite.")


async def save(path: Path, *, overwrite: bool) -> str:
    settings = load_settings()
    folder = embedded_folder(settings)
    try:
        _require_room_for(path, overwrite=overwrite)
        if folder and not folder.is_dir():
            raise HostError(
                f"There is no data in {settings.data_dir}: run this in the bot's folder, or set DATA_DIR or REDIS_URL."
            )
        async with open_store(settings, as_guest=True) as store:
            return f"Saved {await backup(store.redis, path)} tables, with settings and results, to {path}."
    except AWAY as error:
        raise HostError(f"No backup was written. {explain(error, folder=folder)}") from None
    except OSError as error:
        raise HostError(f"{path} cannot be written: {error.strerror}.") from None


async def load(path: Path, *, replace: bool) -> str:
    settings = load_settings()
    async with open_store(settings) as store:
        try:
            return f"Restored {await restore(store.redis, path, replace=replace)} tables, with settings and results."
        except AWAY as error:
            fault = explain(error, folder=embedded_folder(settings))
            raise HostError(f"The restore broke off. {fault} Then run it again with --replace.") from None


async def take_over() -> str:
    settings = load_settings()
    if not (ids := bot_ids(settings)):
        raise HostError("No token is set: put the new bot's DISCORD_TOKEN or TELEGRAM_TOKEN into .env.")
    if not settings.redis_url:
        return "The embedded store serves whichever bot runs on it, so there is nothing to take over."
    async with open_store(settings) as store:
        try:
            for platform, bot_id in ids.items():
                await claim(store.redis, platform, bot_id, by_force=True)
        except AWAY as error:
            raise HostError(explain(error)) from None
    return f"The store belongs to this bot on {' and '.join(map(str.title, ids))}. Its games and results are kept."
