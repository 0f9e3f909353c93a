"""The limits that keep one user from harming others. All lie well above real use."""

from dataclasses import dataclass

TYPED_LENGTH = 200
NAME_LENGTH = 32
TABLES_A_CHAT = 8


@dataclass(frozen=True)
class Limits:
    """Those that a host can set."""

    burst: int = 100
    updates_a_second: float = 20
    tables_a_person: int = 100
    # Empty allows every chat.
    chats: frozenset[str] = frozenset()

    def allow(self, *ids: str) -> bool:
        return not self.chats or not self.chats.isdisjoint(ids)


class Flood:
    """A token bucket for each sender, kept only while it is not full."""

    def __init__(self, limits: Limits) -> None:
        self._step = 1 / limits.updates_a_second
        self._span = limits.burst * self._step
        self._full_at: dict[str, float] = {}
        self._swept = 0.0

    def admits(self, sender: str, now: float) -> bool:
        if now - self._swept > 60:
            self._full_at = {key: at for key, at in self._full_at.items() if at > now}
            self._swept = now
        full_at = max(self._full_at.get(sender, now), now) + self._step
        if full_at - now > self._span + self._step / 2:
            return False
        self._full_at[sender] = full_at
        return True
