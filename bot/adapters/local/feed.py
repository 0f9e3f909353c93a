"""The local page's messages, kept in Redis as a platform would keep them."""

import msgspec
from msgspec import Struct

from bot.chat import Message
from bot.store.keys import Connection, key

_KEPT = 80
_OWNER = "local"


class Post(Struct, omit_defaults=True):
    id: int
    message: Message
    # Who typed it, for a post that is not the bot's.
    author: str = ""
    # The person who alone sees it.
    only: str = ""
    version: int = 0


class Feed:
    def __init__(self, redis: Connection) -> None:
        self._redis = redis
        self._posts, self._files, self._counter = (
            key(kind, _OWNER) for kind in ("posts", "files", "counter")
        )

    async def version(self) -> int:
        return int(await self._redis.get(self._counter) or 0)

    async def posts(self) -> list[Post]:
        posts = (msgspec.json.decode(post, type=Post) for post in await self._redis.hvals(self._posts))
        return sorted(posts, key=lambda post: post.id)

    async def file(self, id: int) -> bytes | None:
        data: bytes | None = await self._redis.hget(self._files, id)
        return data

    async def has(self, id: int) -> bool:
        return bool(await self._redis.hexists(self._posts, id))

    async def put(self, message: Message, id: int = 0, author: str = "", only: str = "") -> int:
        """Adds a post, or with an id replaces it. Its file is stored apart, so that listing stays cheap."""
        version = await self._redis.incr(self._counter)
        if file := message.picture or message.file:
            await self._redis.hset(self._files, id or version, file.data)
            bare = msgspec.structs.replace(file, data=b"")
            message = msgspec.structs.replace(message, **{"picture" if message.picture else "file": bare})
        post = Post(id or version, message, author, only, version)
        await self._redis.hset(self._posts, post.id, msgspec.json.encode(post))
        for old in sorted(map(int, await self._redis.hkeys(self._posts)))[:-_KEPT]:
            await self.remove(old)
        # Once more, for a reader who saw the first count before the post was there.
        await self._redis.incr(self._counter)
        return post.id

    async def remove(self, id: int) -> None:
        await self._redis.hdel(self._posts, id)
        await self._redis.hdel(self._files, id)
        await self._redis.incr(self._counter)
