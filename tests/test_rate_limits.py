from bot.host.limits import RateLimiter
from bot.store.keys import key

NOW = 1_803_902_400.0


def test_a_burst_is_admitted_and_then_the_rate_for_each_name():
    limiter = RateLimiter(20, burst=100)
    assert sum(limiter.admits("Ann", NOW) for _ in range(150)) == 100
    assert limiter.admits("Ben", NOW)
    assert sum(limiter.admits("Ann", NOW + 1) for _ in range(150)) == 20


def test_bookings_are_evenly_paced_up_to_the_burst():
    limiter = RateLimiter(2, burst=3)
    assert [limiter.book("", NOW) for _ in range(4)] == [0, 0.5, 1, None]
    once = RateLimiter(0.1, burst=1)
    assert [once.admits("", NOW + seconds) for seconds in (0, 9.9, 10)] == [True, False, True]


def test_a_clock_that_is_set_back_neither_locks_out_nor_refills():
    limiter = RateLimiter(1, burst=2)
    assert all(limiter.admits(name, NOW) for name in ("Ann", "Ben", "Ben"))
    assert [limiter.admits(name, NOW - 3600) for name in ("Ann", "Ben")] == [True, False]
    assert limiter.admits("Ben", NOW - 3599)


async def test_the_shared_budget_adds_no_wait_when_redis_clock_is_set_back(services):
    store, budget = services.store, key("budget", "telegram", "queue")
    await store.leases.slot("telegram", 0.1)
    booked, queue = (await store.redis.get(budget)).split()
    await store.redis.set(budget, b"%d %s" % (int(booked) + 3600 * 10**6, queue))
    assert await store.leases.slot("telegram", 0.1) == 10
