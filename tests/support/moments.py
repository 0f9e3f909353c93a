"""The files in tests/stored/moments: all of Redis and every chat message, as a release left them when it stopped.

A name ends in how far it had got: `chores` were still to do, `mail` was unsent, `halfway` the chores were done but
not yet ticked off, and at `rest` only timers waited.
"""

import itertools
import json
from pathlib import Path

import msgspec

from bot.chat import Chat, Message
from tests.support.stage import Post

MOMENTS = Path(__file__).parents[1] / "stored" / "moments"
_WRITE = {"string": "SET", "hash": "HSET", "list": "RPUSH", "zset": "ZADD"}
# Long enough for one process to take over what another has left undone.
_TAKEOVER = 2.5


async def resume(parlour, name, seconds=_TAKEOVER):
    """Starts today's bot on that moment, and lets it run for some seconds."""
    moment = json.loads((MOMENTS / f"{name}.json").read_text())
    for key, kind, life, values in moment["redis"]:
        await parlour.store.redis.execute_command(_WRITE[kind], key, *values)
        if life:
            await parlour.store.redis.expire(key, life)
    for handle, chat, message in moment["messages"]:
        parlour.platform.posts[handle] = Post(msgspec.convert(chat, Chat), msgspec.convert(message, Message))
    parlour.platform.handles = itertools.count(1000)
    parlour.chat, parlour.reach = msgspec.convert(moment["chat"], Chat), moment["reach"]
    parlour.clock.now = moment["time"]
    await parlour.wait(seconds)
