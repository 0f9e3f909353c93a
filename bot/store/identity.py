"""Which bot a store belongs to, on each platform. Two bots on one store would take each other's mail."""

from bot.host.errors import HostError
from bot.host.settings import Settings
from bot.store.keys import Connection, key

KIND = "bot"


def bot_ids(settings: Settings) -> dict[str, str]:
    """A token begins with its bot's id, which is public and outlasts a reset of the token."""
    tokens = (("discord", settings.discord_token, "."), ("telegram", settings.telegram_token, ":"))
    return {
        platform: token.get_secret_value().partition(separator)[0]
        for platform, token, separator in tokens
        if token and separator in token.get_secret_value()
    }


async def require_ours(redis: Connection, platform: str, bot_id: str) -> None:
    """Passes on a store that belongs to nobody yet."""
    owner = await redis.get(key(KIND, platform))
    if owner and owner.decode() != bot_id:
        raise HostError(
            f"This Redis belongs to another {platform.title()} bot, whose token begins with {owner.decode()}, "
            f"and the two would take each other's messages. Check {platform.upper()}_TOKEN, or give this bot a "
            "REDIS_URL of its own. To replace the other bot, stop it and run `spieltisch take-over`."
        )


async def claim(redis: Connection, platform: str, bot_id: str, *, by_force: bool = False) -> None:
    await redis.set(key(KIND, platform), bot_id, nx=not by_force)
    await require_ours(redis, platform, bot_id)
