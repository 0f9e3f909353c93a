"""Why a tournament does not do what it is asked. The screens word it."""

from typing import Literal

Reason = Literal[
    "gone",
    "ended",
    "begun",
    "not-begun",
    "too-few",
    "full",
    "entered-already",
    "not-entered",
    "past-halfway",
    "last-round",
    "removed",
]


class Declined(Exception):
    """Nothing has changed."""

    def __init__(self, reason: Reason, **facts: int) -> None:
        super().__init__(reason)
        self.reason, self.facts = reason, facts
