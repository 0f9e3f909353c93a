"""The local page's messages, kept in Redis as a platform would keep them."""

import msgspec
from msgspec import Struct
from msgspec.structs import replace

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
    # It answers a request, and so is neither a board nor a notice.
    answer: bool = False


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

    async def get(self, id: int) -> Post | None:
        stored = await self._redis.hget(self._posts, id)
        return msgspec.json.decode(stored, type=Post) if stored else None

    async def put(self, post: Post, *, keep_file: bool = False) -> Post:
        """Adds a post, or with an id replaces it. Its file is stored apart, so that listing stays cheap."""
        version, message = await self._redis.incr(self._counter), post.message
        if not keep_file and (file := message.picture or message.file):
            await self._redis.hset(self._files, post.id or version, file.data)
            message = replace(message, **{"picture" if message.picture else "file": replace(file, data=b"")})
        post = replace(post, id=post.id or version, message=message, version=version)
        await self._redis.hset(self._posts, post.id, msgspec.json.encode(post))
        for old in sorted(map(int, await self._redis.hkeys(self._posts)))[:-_KEPT]:
            await self.remove(old)
        # Once more, for a reader who saw the first count before the post was there.
        await self._redis.incr(self._counter)
        return post

    async def remove(self, id: int) -> None:
        await self._redis.hdel(self._posts, id)
        await self._redis.hdel(self._files, id)
        await self._redis.incr(self._counter)
