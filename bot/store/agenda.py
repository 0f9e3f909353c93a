"""Finding what is due, at a cost that does not depend on how much is waiting."""

from collections.abc import Sequence

from bot.store.keys import BUCKETS, Connection, shared

TIMERS, CHORES = "timers", "chores"


def rooms_of(platform: str) -> str:
    return f"rooms:{platform}"


async def due(
    redis: Connection, lists: Sequence[str], until: float, most: int
) -> list[tuple[str, str, float]]:
    """The list, the member and the time of the earliest entries in each bucket."""
    asked = [(name, index) for name in lists for index in range(BUCKETS)]
    pipeline = redis.pipeline(transaction=False)
    for name, index in asked:
        pipeline.zrangebyscore(shared(index, name), "-inf", until, start=0, num=most, withscores=True)
    # On a cluster, one node's absence must not stop the work of the others.
    answers = await pipeline.execute(raise_on_error=False)
    if all(isinstance(answer, Exception) for answer in answers):
        raise answers[0]
    return [
        (name, member.decode(), score)
        for (name, _), answer in zip(asked, answers, strict=True)
        if not isinstance(answer, Exception)
        for member, score in answer
    ]


async def size(redis: Connection, name: str) -> int:
    pipeline = redis.pipeline(transaction=False)
    for index in range(BUCKETS):
        pipeline.zcard(shared(index, name))
    return sum(await pipeline.execute())
