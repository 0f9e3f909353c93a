"""A tournament as it is stored. Field names are part of the stored format."""

import base64
import hashlib
from typing import Literal

from msgspec import Struct, field

FEWEST_PLAYERS, MOST_PLAYERS = 4, 128
MOST_ROUNDS = 20

Repeat = Literal["", "week", "month"]


def derived_id(*parts: object) -> str:
    """Shaped like a table's id. Whoever repeats a step after a crash arrives at the same one."""
    digest = hashlib.blake2b(":".join(map(str, parts)).encode(), digest_size=10).digest()
    return base64.b32encode(digest).decode().lower()[:12]


class Terms(Struct, frozen=True, kw_only=True):
    game: str = ""
    options: dict[str, str] = {}
    rounds: int = 3
    # The players at a full table.
    size: int = 4
    # Seconds for each move, and for a whole round.
    deadline: int = 0
    round_time: int = 0
    # The organiser has named the round's time, so it does not follow the other terms.
    round_time_chosen: bool = False
    slow: bool = False
    hints: bool = False
    # Zero waits for Begin.
    start_at: float = 0
    zone: str = ""
    repeat: Repeat = ""


class Entrant(Struct, omit_defaults=True):
    # Someone who had their data erased has no person, and a number for a name.
    person: str
    name: str
    # "withdrawn" is their own choice, "absent" comes of a missed game, "removed" is the organiser's.
    status: Literal["in", "withdrawn", "absent", "removed"] = "in"


class Result(Struct, array_like=True, frozen=True):
    """One seat's game."""

    place: int
    score: int
    # They made no move, or left the table.
    forfeited: bool = False


class Match(Struct, omit_defaults=True):
    """One table of one round."""

    # Positions in the list of entrants, in seat order.
    players: list[int]
    # By seat, once the game is over.
    results: list[Result] = []


class Round(Struct, omit_defaults=True):
    matches: list[Match]
    began_at: float
    ends_at: float
    # For whom a game with fixed table sizes had no seat.
    byes: list[int] = []
    # How much of its time outages have taken, and been made up for.
    made_up: float = 0
    # Its time is up, and stand-ins are finishing it.
    overdue: bool = False

    @property
    def complete(self) -> bool:
        return all(match.results for match in self.matches)


class Tournament(Struct, kw_only=True, omit_defaults=True):
    id: str = ""
    # Tables' ids and lots come from it, so that nobody can work them out from the tournament's id.
    secret: str = ""
    terms: Terms = field(default_factory=Terms)
    organiser: str = ""
    organiser_name: str = ""
    opened_at: float = 0
    status: Literal["sign-up", "running", "finished", "stopped", "called-off"] = "sign-up"
    entrants: list[Entrant] = []
    rounds: list[Round] = []
    # It starts soon, so its sign-up has been posted anew.
    last_call: bool = False
    # Its time to start has come, but too few have signed up.
    delayed: bool = False
    paused_at: float = 0
    # The first start of its series, which later ones are counted from.
    first_start: float = 0
    # How many of its series have been called off in a row before it.
    called_off: int = 0

    @property
    def ended(self) -> bool:
        return self.status not in ("sign-up", "running")

    @property
    def has_results(self) -> bool:
        return any(match.results for round in self.rounds for match in round.matches)

    def number_of(self, person: str) -> int | None:
        return next((at for at, entrant in enumerate(self.entrants) if entrant.person == person), None)

    def active(self) -> list[int]:
        """Those who get a seat in the next round."""
        return [at for at, entrant in enumerate(self.entrants) if entrant.status == "in"]

    def table_id(self, index: int) -> str:
        """Of a match in the newest round."""
        return derived_id(self.secret, len(self.rounds), index)

    def unfinished(self) -> dict[int, Match]:
        """The newest round's matches that have no result, by their index."""
        matches = self.rounds[-1].matches if self.rounds else []
        return {index: match for index, match in enumerate(matches) if not match.results}

    def match_of(self, person: str) -> int | None:
        """The index of the match that they are playing."""
        number = self.number_of(person)
        return next((index for index, match in self.unfinished().items() if number in match.players), None)
