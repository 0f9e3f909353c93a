"""python-telegram-bot's requests over aiohttp.

A move's three calls take 2 ms of processor time this way. With the library's own HTTPXRequest they take 6 ms, and
16 ms while forty are under way, where all the rest of a move takes about 13 ms.
"""

import json
from contextlib import suppress
from email.utils import parsedate_to_datetime
from functools import cache
from typing import Any
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

import aiohttp
import msgspec
from telegram.error import NetworkError, TimedOut
from telegram.request import BaseRequest, RequestData

from bot.adapters.telegram.clock import TelegramClock

_PATIENCE = 10.0


@cache
def _proxy(server: str) -> str | None:
    """As the environment names it. aiohttp would look that up anew for every request."""
    address = urlsplit(server)
    return None if proxy_bypass(address.netloc) else getproxies().get(address.scheme)


class _Parameters(msgspec.Struct):
    retry_after: float | None = None
    migrate_to_chat_id: int | None = None


class _Envelope(msgspec.Struct):
    ok: bool
    description: str = ""
    parameters: _Parameters | None = None


def _from_the_bot_api(status: int, payload: bytes) -> bool:
    """The library goes by the status alone, and would take a proxy's 403 for a chat that has thrown us out."""
    try:
        return msgspec.convert(json.loads(payload.decode(errors="replace")), _Envelope).ok == (status == 200)
    except ValueError:
        return False


class Transport(BaseRequest):
    def __init__(self, clock: TelegramClock) -> None:
        self._clock = clock
        self._session: aiohttp.ClientSession | None = None

    @property
    def read_timeout(self) -> float:
        return _PATIENCE

    async def initialize(self) -> None:
        # No cap on connections: a chat that hangs must not use up those of the others.
        self._session = self._session or aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0))

    async def shutdown(self) -> None:
        if self._session:
            await self._session.close()

    async def do_request(
        self,
        url: str,
        method: str,
        request_data: RequestData | None = None,
        read_timeout: Any = None,
        write_timeout: Any = None,
        connect_timeout: Any = None,
        pool_timeout: Any = None,
    ) -> tuple[int, bytes]:
        if self._session is None or self._session.closed:
            raise NetworkError("not connected")
        form = aiohttp.FormData(request_data.json_parameters if request_data else {})
        for name, (filename, content, kind) in (request_data.multipart_data if request_data else {}).items():
            form.add_field(name, content, filename=filename, content_type=kind)
        timeout = aiohttp.ClientTimeout(read_timeout if isinstance(read_timeout, int | float) else _PATIENCE)
        proxy = _proxy(url.partition("/bot")[0])
        try:
            async with self._session.request(
                method, url, data=form, timeout=timeout, proxy=proxy, allow_redirects=False
            ) as response:
                payload = await response.read()
        except TimeoutError:
            raise TimedOut from None
        except aiohttp.ClientError as error:
            raise NetworkError(type(error).__name__) from None
        if not _from_the_bot_api(response.status, payload):
            raise NetworkError(f"status {response.status}, with a body that is not the Bot API's")
        with suppress(ValueError):
            self._clock.answered_at(parsedate_to_datetime(response.headers.get("Date", "")).timestamp())
        return response.status, payload
