"""Stands before a real Redis and edits its answers, as a provider's proxy might."""

import asyncio
from contextlib import suppress


class RedisRelay:
    """`edit` is given each answer, and returns another, or None to drop the connection."""

    def __init__(self, server, edit):
        self._port, self.edit, self.connections = server.port, edit, 0

    async def _pass_on(self, reader, writer, edit):
        with suppress(OSError):
            while (data := await reader.read(1 << 16)) and (data := edit(data)):
                writer.write(data)
        writer.close()

    async def _serve(self, from_client, to_client):
        self.connections += 1
        with suppress(asyncio.CancelledError):
            from_redis, to_redis = await asyncio.open_connection("127.0.0.1", self._port)
            await asyncio.gather(
                self._pass_on(from_client, to_redis, lambda command: command),
                self._pass_on(from_redis, to_client, lambda answer: self.edit(answer)),
            )

    async def __aenter__(self):
        self._listener = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        self.url = f"redis://127.0.0.1:{self._listener.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *_):
        self._listener.close()
