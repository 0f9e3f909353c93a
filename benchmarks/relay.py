"""What lies between a page and the bots: a load balancer without stickiness, and a line that may be slow."""

import asyncio
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from random import Random
from typing import Self

# One round trip for TCP, and one for the TLS that a public address has.
_HANDSHAKES = 2
_CHUNK = 16_384


@dataclass
class Lane:
    """One direction of a line, which all its connections share."""

    delay: float
    bits_a_second: float
    carried: int = 0
    free_at: float = 0

    def arrival(self, size: int) -> float:
        self.carried += size
        self.free_at = max(self.free_at, time.monotonic()) + 8 * size / self.bits_a_second
        return self.free_at + self.delay

    async def carry(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        under_way: asyncio.Queue[tuple[float, bytes]] = asyncio.Queue()

        async def take() -> None:
            with suppress(OSError):
                while data := await reader.read(_CHUNK):
                    under_way.put_nowait((self.arrival(len(data)), data))
            under_way.put_nowait((self.arrival(0), b""))

        async def give() -> None:
            while True:
                due, data = await under_way.get()
                await asyncio.sleep(due - time.monotonic())
                if not data or writer.is_closing():
                    return writer.close()
                writer.write(data)

        try:
            await asyncio.gather(take(), give())
        finally:
            writer.close()


class Relay:
    """Passes each connection to any one of `ports`, alive or not."""

    def __init__(
        self, ports: Sequence[int], round_trip: float = 0, bits_a_second: float = float("inf")
    ) -> None:
        self._ports, self._round_trip, self._rng = ports, round_trip, Random(1)
        self.up, self.down = (Lane(round_trip / 2, bits_a_second) for _ in range(2))

    async def _serve(self, from_page: asyncio.StreamReader, to_page: asyncio.StreamWriter) -> None:
        with suppress(OSError, asyncio.CancelledError):
            await asyncio.sleep(_HANDSHAKES * self._round_trip)
            from_bot, to_bot = await asyncio.open_connection("127.0.0.1", self._rng.choice(self._ports))
            await asyncio.gather(self.up.carry(from_page, to_bot), self.down.carry(from_bot, to_page))
        to_page.close()

    async def __aenter__(self) -> Self:
        self._listener = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        self.url = f"http://127.0.0.1:{self._listener.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *_: object) -> None:
        self._listener.close()
