"""Discord's rate limits, and the ways in which it or a proxy before it says no."""

import math
import time
from dataclasses import dataclass, field


class ApiError(Exception):
    def __init__(self, status, code=0, headers=(), **more):
        self.status, self.headers = status, dict(headers)
        self.body = {"code": code, "message": "refused", **more}


def too_many(seconds, code=0, everywhere=False):
    headers = {"Retry-After": str(math.ceil(seconds))} | (
        {"X-RateLimit-Global": "true", "X-RateLimit-Scope": "global"} if everywhere else {}
    )
    return ApiError(429, code, headers, retry_after=seconds, **{"global": everywhere})


@dataclass
class Raw:
    """An answer that is not Discord's own. The call has no effect."""

    status: int
    body: bytes
    headers: dict = field(default_factory=lambda: {"Content-Type": "application/json", "Via": "1.1 fake"})


def html(status, **headers):
    """A page from Cloudflare, which has no `Via` header."""
    return Raw(status, b"<html><title>Error</title></html>", {"Content-Type": "text/html", **headers})


@dataclass
class Delay:
    """The call takes effect, and its answer comes late."""

    seconds: float


class Limits:
    """`period` is the edit bucket's, 5 s on Discord. All other windows scale with it."""

    def __init__(self, period):
        self.period, self.floods, self._windows, self._barred_until = period, 0, {}, 0

    def bar(self, seconds):
        """Every call that counts towards the global limit gets a 429 for this long."""
        self._barred_until = time.monotonic() + seconds

    def _take(self, key, size, period):
        now = time.monotonic()
        left, until = self._windows.get(key, (0, 0))
        if until <= now:
            left, until = size, now + period
        self._windows[key] = left - 1, until
        return left - 1, until - now

    def admit(self, method, path, at):
        """The rate limit headers of a call's answer. Raises the 429 if there is one."""
        if "token}" not in path:
            left, wait = self._take("global", 50, self.period / 5)
            wait = max(wait if left < 0 else 0, self._barred_until - time.monotonic())
            if wait > 0:
                self.floods += 1
                raise too_many(wait, everywhere=True)
        if "webhook_token" in at:
            name, owner, size, period = "webhook", at["webhook_token"], 5, self.period * 0.4
        elif path.endswith("/threads"):
            name, owner, size, period = "threads", "", 50, 300
        elif "channel_id" in at:
            name, owner, size, period = f"{method}-message", at["channel_id"], 5, self.period
        else:
            return {}
        left, wait = self._take((name, owner), size, period)
        headers = {
            "X-RateLimit-Bucket": name,
            "X-RateLimit-Limit": str(size),
            "X-RateLimit-Remaining": str(max(left, 0)),
            "X-RateLimit-Reset": f"{time.time() + wait:.3f}",
            "X-RateLimit-Reset-After": str(math.ceil(wait * 1000) / 1000),
        }
        if left < 0:
            self.floods += 1
            refusal = too_many(wait)
            refusal.headers |= headers
            raise refusal
        return headers
