"""Logs in, stays connected, and tells the rest of the bot when Discord is out of reach."""

import asyncio
from collections.abc import Callable

import discord
import structlog

from bot.adapters.discord import library
from bot.adapters.discord.client import Client
from bot.adapters.discord.errors import cause_of
from bot.adapters.discord.traffic import Traffic
from bot.host.errors import HostError
from bot.host.settings import Settings
from bot.services.outages import Outages

WRONG_TOKEN = (
    "Discord does not accept DISCORD_TOKEN: reset it in the Developer Portal under Bot, and copy it again."
)
_REFUSALS_BELIEVED, _TOKEN_REFUSED = 3, 4004
_BAD_SHARDS = (4010, 4011)
_LOG_IN_WITHIN, _CHECK_WITHIN, _PROBE_WITHIN = 60, 20, 5
# A shard may take this long to come back before all start afresh. Discord lets one in every five seconds.
_GATEWAY_WITHIN, _PER_SHARD, _FIRST_CONNECTION_WITHIN = 120, 6, 5
_AGAIN_AFTER, _LONGEST_PAUSE = 1.5, 60
_LOGINS_SPARED = 200

log = structlog.get_logger()


def _token(settings: Settings) -> str:
    """One that cannot even stand in a header is wrong without asking."""
    token = settings.discord_token.get_secret_value().strip() if settings.discord_token else ""
    if not (token.isascii() and token.isprintable()):
        raise HostError(WRONG_TOKEN)
    return token


def _refuses_token(error: Exception) -> bool:
    return (
        isinstance(error, discord.LoginFailure)
        or (isinstance(error, discord.HTTPException) and error.status == 401)
        or (isinstance(error, discord.ConnectionClosed) and error.code == _TOKEN_REFUSED)
    )


def _explained(error: Exception) -> str:
    if _refuses_token(error):
        return WRONG_TOKEN
    if isinstance(error, discord.RateLimited):
        return (
            f"Discord has had too many requests from this bot or address (status 429), and asks for a pause of "
            f"{error.retry_after:.0f} s. A restart does not shorten it. On a shared address, others may be the cause."
        )
    if isinstance(error, discord.ConnectionClosed) and error.code in _BAD_SHARDS:
        return (
            f"Discord refuses the shards (code {error.code}): check DISCORD_SHARDS and DISCORD_SHARD_COUNT."
        )
    if isinstance(error, discord.PrivilegedIntentsRequired):
        return (
            "Discord refuses DISCORD_MEMBERS_INTENT: switch on “Server Members Intent” under Bot in its "
            "developer portal, or remove the setting."
        )
    return f"Discord cannot be reached ({cause_of(error)}): check the network and DISCORD_API_URL."


async def check_token(settings: Settings) -> str:
    library.point_at(settings.discord_api_url)
    token = _token(settings)
    async with discord.Client(intents=discord.Intents(guilds=True), http_trace=Traffic().trace) as client:
        try:
            await asyncio.wait_for(client.login(token), _CHECK_WITHIN)
        except Exception as error:
            raise HostError(_explained(error)) from None
        return f"Discord accepts the token, for {client.user}."


class Connection:
    def __init__(self, settings: Settings, outages: Outages, new_client: Callable[[Traffic], Client]) -> None:
        library.point_at(settings.discord_api_url)
        self._token, self._outages, self._new_client = _token(settings), outages, new_client
        self.traffic = Traffic(self._suspect)
        self.client = new_client(self.traffic)
        # Why the gateway, or the HTTP API, is out of reach.
        self._lost: dict[str, str] = {}
        self._suspected, self._trouble = asyncio.Event(), ""
        self._logged_in, self._failures, self._refusals = False, 0, 0

    def _report(self, part: str, cause: str) -> None:
        """An empty cause says that the part works."""
        self._lost[part] = cause
        if causes := " ".join(filter(None, self._lost.values())):
            self._outages.lost("discord", causes)
        else:
            self._outages.regained("discord")

    def _suspect(self, cause: str) -> None:
        if self._logged_in and not self._lost.get("api"):
            log.info("a call to Discord went wrong", cause=cause)
        self._trouble = cause
        self._suspected.set()

    async def keep(self, on_login: Callable[[], None]) -> None:
        """Ends only if the token stays wrong."""
        while True:
            try:
                await self._log_in(on_login)
                await self._stay_connected()
            except Exception as error:
                await self.client.close()
                await asyncio.sleep(self._after_failure(error))
                # The library cannot open a client again once it has given up on it.
                self.client = self._new_client(self.traffic)

    def _after_failure(self, error: Exception) -> float:
        """The seconds until the next login."""
        self._refusals = self._refusals + 1 if _refuses_token(error) else 0
        if self._refusals >= _REFUSALS_BELIEVED:
            raise HostError(WRONG_TOKEN) from None
        # At the start, a wrong token gets its one sentence and nothing else.
        if self._lost or self._logged_in or not self._refusals:
            self._lost.clear()
            self._report("gateway", _explained(error))
        self._logged_in, self._failures = False, self._failures + 1
        pause = min(_AGAIN_AFTER * 2.0 ** min(self._failures - 1, 10), _LONGEST_PAUSE)
        return max(pause, error.retry_after) if isinstance(error, discord.RateLimited) else pause

    async def _log_in(self, on_login: Callable[[], None]) -> None:
        async with asyncio.timeout(_LOG_IN_WITHIN):
            await self.client.login(self._token)
            gateway = await library.find_gateway(self.client)
        self.client.shard_count = self.client.shard_count or gateway.shards
        self._logged_in = True
        on_login()
        if gateway.logins.remaining < _LOGINS_SPARED:
            # Using up the day's logins resets the token, so a bot that keeps restarting has to slow down.
            pause = gateway.logins.reset_after / 1000 / max(1, gateway.logins.remaining)
            self._report("gateway", f"Few Discord logins are left today, so the next waits {pause:.0f} s.")
            await asyncio.sleep(pause)

    async def _stay_connected(self) -> None:
        tasks = [asyncio.create_task(each) for each in (self.client.connect(), self._shards(), self._api())]
        try:
            ended, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in tasks:
                task.cancel()
        errors = [error for task in ended if (error := task.exception())]
        raise errors[0] if errors else ConnectionError("the gateway was closed")

    async def _shards(self) -> None:
        client = self.client
        try:
            await asyncio.wait_for(client.whole.wait(), _FIRST_CONNECTION_WITHIN)
        except TimeoutError:
            self._report("gateway", "Discord's gateway has not let every shard in yet.")
        while True:
            await asyncio.wait_for(client.whole.wait(), _GATEWAY_WITHIN + _PER_SHARD * len(client.missing()))
            if self._refusals:
                log.warning("Discord refused the token (status 401 or code 4004), and then accepted it")
            self._failures = self._refusals = 0
            self._report("gateway", "")
            await client.broken.wait()
            shards = ", ".join(map(str, client.missing()))
            self._report("gateway", f"The connection to Discord's gateway is lost (shard {shards}).")

    async def _api(self) -> None:
        """One call's failure may be one channel's. It is an outage when a call that needs nothing fails too."""
        while True:
            await self._suspected.wait()
            try:
                async with asyncio.timeout(_PROBE_WITHIN):
                    await self.client.application_info()
            except Exception as error:
                if _refuses_token(error):
                    raise
                if not self._lost.get("api"):
                    stalled = f"Discord's API fails for every call ({self._trouble})."
                    self._report("api", stalled if isinstance(error, TimeoutError) else _explained(error))
                await asyncio.sleep(_AGAIN_AFTER)
            else:
                self._suspected.clear()
                self._report("api", "")
                # Many failing calls share one probe.
                await asyncio.sleep(_AGAIN_AFTER)
