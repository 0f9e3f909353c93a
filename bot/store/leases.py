"""What processes share to keep out of each other's way: leases and rate budgets."""

from bot.store.keys import Connection, key

LEASE_MS = 5000

_LEASE = """
local holder = redis.call('GET', KEYS[1])
if holder and holder ~= ARGV[1] then return 0 end
if ARGV[2] == '0' then redis.call('DEL', KEYS[1]) else redis.call('SET', KEYS[1], ARGV[1], 'PX', ARGV[2]) end
return 1
"""
# Redis' own clock, in microseconds, because the machines' clocks may differ.
_SLOT = """
local time = redis.call('TIME')
local now = time[1] * 1000000 + time[2]
local slot = math.max(now, tonumber(redis.call('GET', KEYS[1]) or 0))
redis.call('SET', KEYS[1], string.format('%.0f', slot + ARGV[1]), 'PX', math.floor((slot - now) / 1000) + 2000)
return slot - now
"""


class Leases:
    def __init__(self, redis: Connection) -> None:
        self._redis = redis
        self._lease = redis.register_script(_LEASE)
        self._slot = redis.register_script(_SLOT)

    async def lease(self, name: str, holder: str) -> bool:
        """Takes or renews a lease."""
        return bool(await self._lease([key("lease", name)], [holder, LEASE_MS]))

    async def release(self, name: str, holder: str) -> None:
        await self._lease([key("lease", name)], [holder, 0])

    async def slot(self, budget: str, per_second: float) -> float:
        """Books the next free slot of a budget, and returns the seconds until it."""
        return int(await self._slot([key("budget", budget)], [round(1e6 / per_second)])) / 1e6
