"""A league's scores, streaks and points, in sorted sets: a result costs the same however many have played."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any, NamedTuple

from bot.host.clock import DAY
from bot.host.days import hour_of
from bot.store.keys import Connection, key

# From the start of the day, and of the month.
DAY_KEPT, MONTH_KEPT = 8 * DAY, 70 * DAY
# For the first three places, on top of the point that everyone gets for finishing.
BONUS = (4, 2, 1)

# Equal scores share a place, and the next place is counted on from all of them.
_PRELUDE = f"""
local scores, streaks, points, names, closed, streaks_before = unpack(KEYS)
local function award(sign)
  local bonus, ahead = {{{", ".join(map(str, BONUS))}}}, 0
  while ahead < #bonus do
    local score = redis.call('ZREVRANGE', scores, ahead, ahead, 'WITHSCORES')[2]
    if not score then return end
    local level = redis.call('ZRANGEBYSCORE', scores, score, score)
    for _, person in ipairs(level) do redis.call('ZINCRBY', points, sign * bonus[ahead + 1], person) end
    ahead = ahead + #level
  end
end
"""
# After an outage, a result that was in time can come after its day was closed.
_ADD = f"""{_PRELUDE}
local person, name, score, day_life, month_life = unpack(ARGV)
if redis.call('ZSCORE', scores, person) then return end
redis.call('HSET', names, person, name)
local late = redis.call('EXISTS', closed) == 1
if late then award(-1) end
redis.call('ZADD', scores, score, person)
redis.call('ZADD', streaks, 1 + (redis.call('ZSCORE', streaks_before, person) or 0), person)
redis.call('ZINCRBY', points, 1, person)
if late then award(1) end
for _, each in ipairs({{scores, streaks}}) do redis.call('EXPIRE', each, day_life) end
for _, each in ipairs({{points, names}}) do redis.call('EXPIRE', each, month_life) end
"""
_CLOSE = f"""{_PRELUDE}
if redis.call('SET', closed, 1, 'NX', 'EX', ARGV[1]) then award(1) end
"""
_READ = """
local out = {}
for at = 1, 3 do
  local top, rows = redis.call('ZREVRANGE', KEYS[at], 0, ARGV[1] - 1, 'WITHSCORES'), {}
  for i = 1, #top, 2 do rows[#rows + 1] = {top[i], redis.call('HGET', KEYS[4], top[i]) or '', top[i + 1]} end
  local own = redis.call('ZSCORE', KEYS[at], ARGV[2])
  out[at] = {
    rows,
    redis.call('ZCARD', KEYS[at]),
    top[2] and redis.call('ZCOUNT', KEYS[at], top[2], top[2]) or 0,
    own and {1 + redis.call('ZCOUNT', KEYS[at], '(' .. own, '+inf'), own} or {},
  }
end
return out
"""
_ERASE = """
for _, each in ipairs(KEYS) do
  if ARGV[1] == '' then redis.call('DEL', each)
  elseif redis.call('TYPE', each).ok == 'zset' then redis.call('ZREM', each, ARGV[1])
  elseif redis.call('TYPE', each).ok == 'hash' then redis.call('HDEL', each, ARGV[1]) end
end
"""


class Row(NamedTuple):
    person: str
    name: str
    value: int


class Own(NamedTuple):
    place: int
    value: int


@dataclass(frozen=True)
class Ranking:
    top: Sequence[Row]
    size: int
    # How many share the first place.
    leaders: int
    own: Own | None


class Standings(NamedTuple):
    """Of one date: its scores, the streaks that reach it, and its month's points."""

    scores: Ranking
    streaks: Ranking
    points: Ranking


def _keys(league: str, day: date) -> list[str]:
    date, month, before = str(day), f"{day:%Y-%m}", str(day - timedelta(days=1))
    parts = (("scores", date), ("streaks", date), ("points", month), ("names", month), ("closed", date))
    return [key(f"daily-{kind}", league, when) for kind, when in (*parts, ("streaks", before))]


def _left(start: date, kept: int, now: float) -> int:
    return max(1, round(hour_of(start, 0, "UTC") + kept - now))


def _ranking(rows: list[list[bytes]], size: int, leaders: int, own: list[Any]) -> Ranking:
    top = [Row(person.decode(), name.decode(), int(value)) for person, name, value in rows]
    return Ranking(top, size, leaders, Own(own[0], int(own[1])) if own else None)


class DailyScores:
    def __init__(self, redis: Connection) -> None:
        self._add, self._close = redis.register_script(_ADD), redis.register_script(_CLOSE)
        self._read, self._erase = redis.register_script(_READ), redis.register_script(_ERASE)

    async def add(self, league: str, day: date, row: Row, now: float) -> None:
        """A person's second score of a day adds nothing."""
        lives = _left(day, DAY_KEPT, now), _left(day.replace(day=1), MONTH_KEPT, now)
        await self._add(_keys(league, day), [*row, *lives])

    async def close(self, league: str, day: date, now: float) -> None:
        """Gives the first places their points, once."""
        await self._close(_keys(league, day), [_left(day, DAY_KEPT, now)])

    async def standings(self, league: str, day: date, most: int, person: str = "") -> Standings:
        return Standings(*(_ranking(*each) for each in await self._read(_keys(league, day), [most, person])))

    async def erase(self, league: str, today: date, person: str = "") -> None:
        """One person's rows, or everyone's, from every date whose keys may still be there."""
        days = (today - timedelta(days=ago) for ago in range(-2, MONTH_KEPT // DAY + 2))
        await self._erase(sorted({name for day in days for name in _keys(league, day)}), [person])
