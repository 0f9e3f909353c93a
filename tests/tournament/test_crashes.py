"""A result counts once and a round starts once, wherever a process dies and however many take over."""

import asyncio
import itertools
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field

import pytest
from redis.exceptions import ConnectionError

from bot.screens.scenes import GameControls
from bot.services import Services
from bot.services.leaderboards import own_ledger
from bot.services.play import Intent, PlayService
from bot.services.tables import Caller, Repeat
from bot.store import Store
from bot.store.connect import connect
from bot.store.standings import standing_of, titles_of
from bot.store.tables import Once
from bot.tournament.standings import standings
from tests.support.stage import GROUP, MemoryPlatform, Parlour, direct
from tests.support.tournaments import NAMES

PLAYERS = NAMES[:4]
_READS = {
    "GET",
    "MGET",
    "HGET",
    "HMGET",
    "HGETALL",
    "EXISTS",
    "ZSCORE",
    "ZRANGE",
    "LRANGE",
    "PTTL",
    "SCRIPT LOAD",
}


@dataclass
class NoncePlatform(MemoryPlatform):
    """Like Discord, it takes a message with a known nonce only once. So any double is the bot's doing."""

    nonces: dict = field(default_factory=dict)

    async def send(self, chat, message, nonce):
        if not nonce or (chat, nonce) not in self.nonces:
            self.nonces[chat, nonce] = await super().send(chat, message, nonce)
        return self.nonces[chat, nonce]


@pytest.fixture
def parlour(services):
    return Parlour(services, NoncePlatform(clock=services.clock))


class Moment:
    """Redis, the chats and the clock as they are now, to go back to."""

    def __init__(self, redis, parlour):
        self._redis, self._parlour, platform = redis, parlour, parlour.platform
        self._keys = {key: redis.dump(key) for key in redis.scan_iter()}
        self._rest = parlour.clock.now, dict(platform.posts), dict(platform.nonces)

    def restore(self):
        with self._redis.pipeline() as batch:
            batch.flushall()
            for key, value in self._keys.items():
                batch.restore(key, 0, value)
            batch.execute()
        platform, (self._parlour.clock.now, posts, nonces) = self._parlour.platform, self._rest
        platform.posts, platform.nonces = dict(posts), dict(nonces)


class Fuse:
    """Lets a number of writes through. From the next one on, Redis hears nothing of the process."""

    def __init__(self, redis):
        self._execute, redis.execute_command, self.left = redis.execute_command, self._command, 0

    @property
    def blown(self):
        return self.left < 0

    async def _command(self, name, *arguments, **options):
        self.left -= name not in _READS
        if self.blown:
            raise ConnectionError("killed")
        return await self._execute(name, *arguments, **options)


@pytest.fixture
async def each_death(night, parlour, redis_server):
    """Has one process act and die before its first write, then its second, and so on. Two others take over."""
    store = Store(await connect(redis_server.url))
    fuse = Fuse(store.redis)

    async def deaths(act):
        await parlour.set_room(GROUP.room, text_only=True)
        await parlour.wait(10)
        before = Moment(redis_server.client, parlour)
        for writes in itertools.count():
            before.restore()
            victim, fuse.left = Parlour(Services(store, parlour.clock), parlour.platform), writes
            with suppress(ConnectionError):
                await act(victim)
            await victim.services.worker.idle()
            # They would run out by Redis' own clock.
            for lease in redis_server.client.keys("*:lease:*"):
                redis_server.client.delete(lease)
            heirs = parlour.restarted(), parlour.restarted()
            # Whoever has had no answer tries again.
            if fuse.blown:
                with suppress(Repeat):
                    await act(heirs[0])
            for _ in range(2):
                await asyncio.gather(*(heir.settle() for heir in heirs))
                parlour.clock.now += 8
            yield f"after {writes} writes"
            if not fuse.blown:
                assert writes > 20
                return

    yield deaths
    await store.redis.aclose()


async def last_move(night):
    """Plays the round up to the move that ends it, which the returned function makes in a given process."""
    first, last = (stored.table for stored in await night.tables())
    await night.finish(first.id)
    winner, numbers = min(last.seats, key=lambda seat: seat.name), itertools.count()

    async def move(stage, seat, text, number):
        intent = Intent(last.id, Caller(seat.person, Once(f"{last.id}-{number}", 60)))
        await PlayService(stage.services.tables, GameControls()).move(intent, text)

    while True:
        now = await night.stage.sitting(last.id)
        seat = now.table.seats[now.due()[0]]
        wins = seat.name == winner.name
        if wins and now.state.stake >= now.state.target:
            return lambda stage: move(stage, winner, "hold", "last")
        await move(night.stage, seat, "hold" if now.state.stake and not wins else "roll", next(numbers))


def standing_in(parlour, chat):
    posts = parlour.platform.posts.values()
    return [post.message for post in posts if post.chat == chat and not post.message.only]


async def assert_round_started_once(night, parlour, redis, number, when):
    tournament, tables = await night.tournament(), [stored.table for stored in await night.tables()]
    assert len(tournament.rounds) == number and len(tournament.unfinished()) == 2, when
    assert len(redis.keys("*:table:*")) == 2 * number, when
    for match, table in zip(tournament.rounds[-1].matches, tables, strict=True):
        names = [tournament.entrants[player].name for player in match.players]
        assert table.status == "playing" and [seat.name for seat in table.seats] == names, when
        for name in names:
            messages = standing_in(parlour, direct(name))
            assert sum(f"Round {number} of 2, table" in each.text for each in messages) == 1, when
        assert table.id in parlour.find(names[0], "Throw").payload("Throw"), when
    (bulletin,) = standing_in(parlour, GROUP)
    assert f"Round {number} of 2. Still playing" in bulletin.text, when


async def assert_counted_once(night, parlour, rounds, when):
    tournament = await night.tournament()
    points = Counter()
    for match in (match for round in tournament.rounds[:rounds] for match in round.matches):
        points[min(tournament.entrants[player].name for player in match.players)] += 12
    rows = {tournament.entrants[row.player].name: (row.points, row.played) for row in standings(tournament)}
    assert rows == {name: (points[name], rounds) for name in PLAYERS}, when
    for person in (f"memory:{name}" for name in PLAYERS):
        standing = await parlour.store.ledgers.get(GROUP.room, standing_of("pig", person))
        assert standing.total.played == rounds, when


async def test_the_first_round_starts_once(night, parlour, each_death, redis_server):
    await night.open("rounds=2 size=2")
    sign_up = night.bulletin()
    async for when in each_death(lambda stage: stage.tap("Olga", sign_up, sign_up.payload("Begin"))):
        await assert_round_started_once(night, parlour, redis_server.client, 1, when)


async def test_a_rounds_last_result_counts_once_and_starts_one_round(
    night, parlour, each_death, redis_server
):
    await night.begin("rounds=2 size=2")
    async for when in each_death(await last_move(night)):
        await assert_counted_once(night, parlour, 1, when)
        await assert_round_started_once(night, parlour, redis_server.client, 2, when)


async def test_the_last_result_gives_one_title_one_podium_and_one_next_sign_up(
    night, parlour, each_death, redis_server
):
    await night.begin("rounds=2 size=2 weekly")
    await night.finish_round()
    async for when in each_death(await last_move(night)):
        await assert_counted_once(night, parlour, 2, when)
        ledgers = (own_ledger(f"memory:{name}") for name in PLAYERS)
        titles = [(await parlour.store.ledgers.get(each, titles_of("pig"))).count for each in ledgers]
        assert titles == [1, 0, 0, 0], when
        messages = standing_in(parlour, GROUP)
        assert len(messages) == 3 and sum(bool(each.file) for each in messages) == 1, when
        for text in ("Ann wins!", "Press Join to play"):
            assert sum(text in each.text for each in messages) == 1, when
        assert len(redis_server.client.keys("*:tournament:*")) == 2, when
