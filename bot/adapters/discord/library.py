"""All that we use of discord.py beyond its documented interface. A test fails when an upgrade moves any of it."""

from typing import Annotated, Any

import discord
import msgspec
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route, handle_message_parameters

from bot.adapters.discord.traffic import Bucket

# Voice is not used, so its missing libraries are not worth a warning.
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
_BUCKETS_KEPT = 1024


class _Logins(msgspec.Struct):
    remaining: int
    reset_after: float


class Gateway(msgspec.Struct):
    url: Annotated[str, msgspec.Meta(pattern=r"^wss?://\w")]
    shards: Annotated[int, msgspec.Meta(ge=1)]
    logins: _Logins = msgspec.field(name="session_start_limit")


def point_at(api_url: str | None) -> None:
    if api_url:
        Route.BASE = api_url if api_url.endswith("/v10") else api_url.removesuffix("/api") + "/api/v10"


async def find_gateway(client: discord.Client) -> Gateway:
    """With a shard count the library does not ask for the gateway's address, but takes its default."""
    gateway = msgspec.convert(await client.http.request(Route("GET", "/gateway/bot")), Gateway)
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(gateway.url)
    return gateway


def use_own_buckets(client: discord.Client) -> None:
    """The library's own bucket keeps the call that has emptied it waiting until it refills."""
    http: Any = client.http
    sweep_at = _BUCKETS_KEPT

    def bucket(key: str) -> Any:
        nonlocal sweep_at
        if len(http._buckets) > sweep_at:
            http._buckets = {name: each for name, each in http._buckets.items() if each.in_force()}
            sweep_at = len(http._buckets) + _BUCKETS_KEPT
        return http._buckets.setdefault(key, Bucket())

    http.get_ratelimit = bucket


def _response(client: discord.Client, method: str, token: str) -> Route:
    """The library reaches an interaction's response only through the interaction, which no restart keeps."""
    path = "/webhooks/{webhook_id}/{webhook_token}/messages/@original"
    return Route(method, path, webhook_id=client.application_id, webhook_token=token)


async def edit_response(client: discord.Client, token: str, parts: dict[str, Any]) -> None:
    with handle_message_parameters(**parts) as body:
        fields: Any = {"files": body.files, "form": body.multipart} if body.files else {"json": body.payload}
        edited = await client.http.request(_response(client, "PATCH", token), **fields)
    if not isinstance(edited, dict) or "id" not in edited:
        raise ValueError("it is no message")


async def delete_response(client: discord.Client, token: str) -> None:
    await client.http.request(_response(client, "DELETE", token))
