"""Trying PUBLIC_URL as a player's phone would."""

import asyncio
from typing import Literal

import aiohttp
from yarl import URL

from bot.host.settings import Settings

Finding = tuple[Literal["ok", "warn", "FAIL"], str]
_WITHIN = 10


async def _bot_listens(settings: Settings) -> bool:
    host = "127.0.0.1" if settings.http_host == "0.0.0.0" else settings.http_host
    try:
        _reader, writer = await asyncio.open_connection(host, settings.http_port)
    except OSError:
        return False
    writer.close()
    return True


async def _fault(client: aiohttp.ClientSession, settings: Settings) -> str:
    address, port = settings.public_url, f"port {settings.http_port}"
    async with client.get(f"{address}/page.js") as local_page:
        if local_page.content_type.endswith("javascript"):
            return f"leads to the local page, where anyone can take any name: point it at {port}"
    async with client.get(f"{settings.table_address}texts") as page:
        if page.status != 200 or '"texts"' not in await page.text(errors="replace"):
            return f"answers with status {page.status}, and not with the touch table: pass all under it on to {port}"
    try:
        async with client.ws_connect(
            f"{settings.table_address}socket", origin=str(URL(address or "").origin())
        ):
            return ""
    except aiohttp.WSServerHandshakeError as error:
        return f"serves the page, but refuses its WebSocket with status {error.status}: let your proxy pass upgrades on"


async def public_address(settings: Settings) -> Finding:
    name = f"PUBLIC_URL {settings.public_url}"
    try:
        async with aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(_WITHIN)) as client:
            fault = await _fault(client, settings)
    except (aiohttp.ClientError, TimeoutError) as error:
        fault = f"cannot be reached ({str(error) or 'no answer'}): check its name, its certificate and your proxy or tunnel"
    if fault and "local page" not in fault and not await _bot_listens(settings):
        return "warn", f"Cannot check {name} while the bot does not run here: start it, and run doctor again."
    if fault:
        return "FAIL", f"{name} {fault}."
    if settings.telegram_token and not settings.table_address.startswith("https:"):
        return (
            "warn",
            f"{name} works, but Telegram opens only https:// addresses, so its players get no button.",
        )
    return "ok", f"{name} leads to the touch table."
