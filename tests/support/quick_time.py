"""Time that passes only while everything waits, and a way to a real Redis that keeps that time.

The bot runs with its real loops, pauses and time-outs, but an hour of them takes a moment, and a busy machine
makes nothing late.
"""

import asyncio
import socket
import time

import hiredis

from tests.support.stage import START

# Real seconds for what has been sent over loopback to arrive.
_IN_FLIGHT = 0.001


def at_once(_executor, work, *arguments):
    """Stands in for a loop's `run_in_executor`."""
    future = asyncio.Future()
    try:
        future.set_result(work(*arguments))
    except Exception as error:
        future.set_exception(error)
    return future


class QuickTime:
    """Takes over the running event loop, `time.time` and `time.monotonic`."""

    def __init__(self, monkeypatch):
        loop = asyncio.get_running_loop()
        self._select, self._passed, self._traffic = loop._selector.select, 0.0, False
        began = time.monotonic()
        monkeypatch.setattr(time, "monotonic", lambda: began + self._passed)
        monkeypatch.setattr(time, "time", lambda: START + self._passed)
        monkeypatch.setattr(loop._selector, "select", self._skip_ahead)
        # Time would run on while a thread works.
        monkeypatch.setattr(loop, "run_in_executor", at_once)

    def _skip_ahead(self, timeout):
        events = self._select(timeout and _IN_FLIGHT * self._traffic)
        if events:
            self._traffic = True
        elif timeout:
            self._passed, self._traffic = self._passed + timeout + 1e-6, False
        return events


class QuickRedis:
    """Relays each command to a real server, and holds time still until it has answered.

    `fault` is given a command, and a function that runs it and returns the answer. It returns the bytes to
    answer with, which are none for a hang, or None to drop the connection.
    """

    def __init__(self, server, touched):
        """`touched` says when each lease was last used. The relays of one server share it."""
        self._server, self._touched = server, touched
        self.fault = lambda command, run: run()
        self._links = set()

    async def start(self):
        self._listener = await asyncio.get_running_loop().create_server(lambda: _Link(self), "127.0.0.1", 0)
        self.url = f"redis://127.0.0.1:{self._listener.sockets[0].getsockname()[1]}"
        return self

    def stop(self):
        self._listener.close()
        for link in self._links:
            link.close()

    def age_leases(self, command):
        """Redis lets keys expire by the real clock."""
        for key in (part for part in command[1:8] if part.startswith(b"st:") and b":lease:" in part):
            now = time.monotonic()
            if passed := round(1000 * (now - self._touched.get(key, now))):
                self._server.client.eval(_AGE, 1, key, passed)
            self._touched[key] = now


_AGE = "redis.call('PEXPIRE', KEYS[1], redis.call('PTTL', KEYS[1]) - ARGV[1])"


class _Link(asyncio.Protocol):
    def __init__(self, relay):
        self._relay, self._commands, self._answers = (
            relay,
            hiredis.Reader(),
            hiredis.Reader(notEnoughData=...),
        )
        self._redis = socket.create_connection(("127.0.0.1", relay._server.port))

    def connection_made(self, transport):
        self._client = transport
        self._relay._links.add(self)

    def connection_lost(self, _error):
        self._relay._links.discard(self)
        self._redis.close()

    def close(self):
        self._client.abort()

    def _run(self, command):
        self._relay.age_leases(command)
        self._redis.sendall(hiredis.pack_command(tuple(command)))
        answer = b""
        while self._answers.gets() is ...:
            data = self._redis.recv(1 << 16)
            assert data, "Redis has hung up"
            self._answers.feed(data)
            answer += data
        return answer

    def data_received(self, data):
        self._commands.feed(data)
        while command := self._commands.gets():
            if (answer := self._relay.fault(command, lambda: self._run(command))) is None:
                return self.close()
            self._client.write(answer)
