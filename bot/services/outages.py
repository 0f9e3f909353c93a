"""Which platform, or the store, is out of reach."""

from dataclasses import dataclass

import structlog

from bot.host.clock import Clock

STORE = "store"

log = structlog.get_logger()


@dataclass(frozen=True)
class Outage:
    since: float
    # A sentence for the host.
    cause: str


class Outages:
    """A part is a platform's name, or STORE."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._ongoing: dict[str, Outage] = {}

    def lost(self, part: str, cause: str, since: float | None = None) -> None:
        known = self._ongoing.get(part)
        if known is None or known.cause != cause:
            log.warning("out of reach", part=part, cause=cause)
        self._ongoing[part] = Outage(known.since if known else since or self._clock(), cause)

    def regained(self, part: str) -> None:
        if outage := self._ongoing.pop(part, None):
            log.info("within reach again", part=part, seconds=round(self._clock() - outage.since))

    def ongoing(self) -> dict[str, Outage]:
        return dict(self._ongoing)
