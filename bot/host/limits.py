"""The limits that keep one user from harming others. All lie well above real use."""

from dataclasses import dataclass

TYPED_LENGTH = 200
NAME_LENGTH = 32
TABLES_A_CHAT = 8
# Those of them that one person may host, in a managed chat and in any other group.
HOSTED_IF_MANAGED, HOSTED_IF_OPEN = 3, 6
# For the free seats of one table. Each takes a row of buttons.
MOST_APPLICANTS = 4
# Costly requests of one person that may be under way at once.
COSTLY_AT_ONCE = 3
# Presses and slash commands of one person that the others in a chat may have to wait for.
WAITING_IN_A_CHAT = 12
# Searches for the legal moves that are nearest to what one person has typed.
SEARCHES_A_SECOND, SEARCHES_AT_ONCE = 4, 12
# Seconds. Where messages are scarce, whoever floods is told so only this often.
FLOOD_WARNING_EVERY = 10
# With more than this waiting to be sent to a chat, it gets no new table.
MOST_UNSENT = 30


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


class RateLimiter:
    """A token bucket for each name, kept only while it is not full. It needs no Redis."""

    def __init__(self, per_second: float, burst: float) -> None:
        self._step = 1 / per_second
        # The last term makes up for rounding.
        self._longest_wait = (burst - 1) * self._step + min(self._step / 2, 0.001)
        self._full_at: dict[str, float] = {}
        self._swept = self._latest = 0.0

    def book(self, name: str, now: float) -> float | None:
        """Takes a token, if there is one. Returns the seconds to wait for those who want an even pace."""
        set_back, self._latest = max(0, self._latest - now), now
        if set_back or now - self._swept > 60:
            self._full_at = {each: at - set_back for each, at in self._full_at.items() if at - set_back > now}
            self._swept = now
        wait = max(0, self._full_at.get(name, now) - now)
        if wait > self._longest_wait:
            return None
        self._full_at[name] = now + wait + self._step
        return wait

    def admits(self, name: str, now: float) -> bool:
        return self.book(name, now) is not None
