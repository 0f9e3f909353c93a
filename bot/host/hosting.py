"""Telling whether this machine's disk outlives the process."""

import os
from pathlib import Path

from bot.host.settings import Settings

# Each is set by a host that starts every deployment on a fresh disk.
_FLEETING_HOSTS = (
    "DYNO",
    "K_SERVICE",
    "RENDER",
    "RAILWAY_ENVIRONMENT",
    "FLY_APP_NAME",
    "KOYEB_APP_NAME",
    "KUBERNETES_SERVICE_HOST",
)
_CONTAINER_MARKS = ("/.dockerenv", "/run/.containerenv")


def _on_a_volume(folder: Path) -> bool:
    return any(os.path.ismount(each) for each in (folder, *folder.parents[:-1]))


def fleeting_disk_warning(settings: Settings) -> str:
    contained = any(name in os.environ for name in _FLEETING_HOSTS) or any(
        Path(mark).exists() for mark in _CONTAINER_MARKS
    )
    if settings.redis_url or not contained:
        return ""
    # Heroku and Cloud Run mount the app's folder, but never keep it.
    if (
        _on_a_volume(settings.data_dir.expanduser().resolve())
        and not {"DYNO", "K_SERVICE"} & os.environ.keys()
    ):
        return ""
    return "This host's disk may not outlast a restart, and all games with it: set REDIS_URL, or put DATA_DIR on a volume."
