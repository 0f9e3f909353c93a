"""A real Redis server of the test's own, on loopback."""

import functools
import socket
import subprocess
import time

import redis

from bot.store.programs import choose_program


@functools.cache
def server_program():
    return choose_program().path


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class RedisServer:
    def __init__(self, folder, *options, durable=False):
        self.port, self._folder = free_port(), folder
        self._options = [*options, *(("--appendonly", "yes", "--appendfsync", "always") if durable else ())]
        self.url = f"redis://127.0.0.1:{self.port}"
        self.client = redis.Redis(
            "127.0.0.1", self.port, retry=redis.retry.Retry(redis.backoff.NoBackoff(), 0)
        )
        self.start()

    def start(self):
        command = [
            server_program(),
            "--port",
            str(self.port),
            "--bind",
            "127.0.0.1",
            "--save",
            "",
            *self._options,
        ]
        self.process = subprocess.Popen(command, cwd=self._folder, stdout=subprocess.DEVNULL)
        for _ in range(2000):
            try:
                self.client.dbsize()
                return
            except redis.AuthenticationError:
                return
            except redis.RedisError:
                time.sleep(0.01)
        raise AssertionError("Redis did not start")

    def kill(self):
        self.process.kill()
        self.process.wait()


def start_cluster(folder, nodes):
    """Durable primaries that share the 16,384 slots evenly."""
    servers, buses = [], [free_port() for _ in range(nodes)]
    for index, bus in enumerate(buses):
        (own := folder / f"node{index}").mkdir()
        options = (
            "--cluster-enabled",
            "yes",
            "--cluster-port",
            str(bus),
            "--cluster-announce-ip",
            "127.0.0.1",
        )
        servers.append(
            server := RedisServer(own, *options, "--cluster-require-full-coverage", "no", durable=True)
        )
        server.client.execute_command(
            "CLUSTER ADDSLOTSRANGE", index * 16384 // nodes, (index + 1) * 16384 // nodes - 1
        )
        server.client.execute_command("CLUSTER SET-CONFIG-EPOCH", index + 1)
        server.client.execute_command("CLUSTER MEET", "127.0.0.1", servers[0].port, buses[0])
    for _ in range(600):
        states = [server.client.cluster("INFO") for server in servers]
        if all(
            (state["cluster_state"], state["cluster_slots_assigned"]) == ("ok", "16384") for state in states
        ):
            return servers
        time.sleep(0.05)
    raise AssertionError("the cluster did not form")
