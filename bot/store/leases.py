"""What processes share to keep out of each other's way: leases and rate budgets."""

from bot.store.keys import Connection, key

LEASE_MS = 5000

_LEASE = """
local holder = redis.call('GET', KEYS[1])
if holder and holder ~= ARGV[1] then return 0 end
if ARGV[2] == '0' then redis.call('DEL', KEYS[1]) else redis.call('SET', KEYS[1], ARGV[1], 'PX', ARGV[2]) end
return 1
"""
# `RateLimiter.book` for all processes. It goes by Redis' own clock, in microseconds, because the machines' may
# differ. The key holds the last booking's time and the wait after it, so a clock that is set back adds no wait.
_SLOT = """
local time = redis.call('TIME')
local now = time[1] * 1000000 + time[2]
local booked, queue = string.match(redis.call('GET', KEYS[1]) or '0 0', '(%d+) (%d+)')
local wait = math.max(0, queue - math.max(0, now - booked))
redis.call('SET', KEYS[1], string.format('%.0f %.0f', now, wait + ARGV[1]), 'PX', math.floor(wait / 1000) + 2000)
return wait
"""


class Leases:
    def __init__(self, redis: Connection) -> None:
        self._redis = redis
        self._lease = redis.register_script(_LEASE)
        self._slot = redis.register_script(_SLOT)

    async def lease(self, name: str, holder: str) -> bool:
        """Takes or renews a lease."""
        return bool(await self._lease([key("lease", name)], [holder, LEASE_MS]))

    async def claim(self, name: str, holder: str, seconds: float) -> float:
        """Takes a free lease and returns 0, or else the seconds that it has left. Asking is one command."""
        lease, most = key("lease", name), round(seconds * 1000)
        left: int = await self._redis.pttl(lease)
        if left == -2:
            return 0 if await self._redis.set(lease, holder, px=most, nx=True) else seconds
        if not 0 <= left <= most:
            # Redis' clock has been set back.
            await self._redis.pexpire(lease, left := most)
        return (left + 1) / 1000

    async def keep(self, name: str, holder: str, seconds: float) -> bool:
        """Renews a lease in one command. If another has taken it meanwhile, theirs is renewed, this once."""
        lease, most = key("lease", name), round(seconds * 1000)
        if (known := await self._redis.getex(lease, px=most)) is None:
            return bool(await self._redis.set(lease, holder, px=most, nx=True))
        return bool(known == holder.encode())

    async def release(self, name: str, holder: str) -> None:
        await self._lease([key("lease", name)], [holder, 0])

    async def slot(self, budget: str, per_second: float) -> float:
        """Books the next free slot of a budget, and returns the seconds until it."""
        return int(await self._slot([key("budget", budget, "queue")], [round(1e6 / per_second)])) / 1e6
