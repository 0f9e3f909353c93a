"""Why a table does not do what it is asked. Each reason has a code, and the screens word it."""

from msgspec import Struct

from engines.base import Refusal


class _Reason(Struct, frozen=True, tag_field="code"): ...


class NoSuchTable(_Reason, frozen=True, tag="no-such-table"): ...


class NotHere(_Reason, frozen=True, tag="not-here"):
    """The request came from a place where the table does not stand."""


class NotBegun(_Reason, frozen=True, tag="not-begun"): ...


class BegunAlready(_Reason, frozen=True, tag="begun-already"): ...


class TableEnded(_Reason, frozen=True, tag="table-ended"): ...


class NoSeat(_Reason, frozen=True, tag="no-seat"):
    can_join: bool


class SeatLeft(_Reason, frozen=True, tag="seat-left"): ...


class OthersSeat(_Reason, frozen=True, tag="others-seat"): ...


class SeatedAlready(_Reason, frozen=True, tag="seated-already"):
    begun: bool


class TableFull(_Reason, frozen=True, tag="table-full"):
    most: int


class TooFewPlayers(_Reason, frozen=True, tag="too-few-players"):
    least: int


class OnlyHost(_Reason, frozen=True, tag="only-host"):
    name: str


class NoApplicant(_Reason, frozen=True, tag="no-applicant"): ...


class NoComputer(_Reason, frozen=True, tag="no-computer"): ...


class MayNotStop(_Reason, frozen=True, tag="may-not-stop"): ...


class TournamentGame(_Reason, frozen=True, tag="tournament-game"): ...


class FixedSeats(_Reason, frozen=True, tag="fixed-seats"): ...


class InvitedOnly(_Reason, frozen=True, tag="invited-only"):
    host: str


class KeptOut(_Reason, frozen=True, tag="kept-out"):
    host: str
    of_tournament: bool = False


class NotSeated(_Reason, frozen=True, tag="not-seated"):
    """The player who is to be kicked."""


class StillPlaying(_Reason, frozen=True, tag="still-playing"):
    name: str


class TooManyApplicants(_Reason, frozen=True, tag="too-many-applicants"): ...


class HasDeadline(_Reason, frozen=True, tag="has-deadline"): ...


class NobodyAwaited(_Reason, frozen=True, tag="nobody-awaited"): ...


class StandInTooEarly(_Reason, frozen=True, tag="stand-in-too-early"):
    slow: bool


class NothingToUndo(_Reason, frozen=True, tag="nothing-to-undo"): ...


class UndoAfterChance(_Reason, frozen=True, tag="undo-after-chance"): ...


class UndoAfterOthers(_Reason, frozen=True, tag="undo-after-others"): ...


class HintsOff(_Reason, frozen=True, tag="hints-off"): ...


class NoHintNow(_Reason, frozen=True, tag="no-hint-now"): ...


class OwnPlayOnly(_Reason, frozen=True, tag="own-play-only"):
    """A daily game has no hints, autopilot or standing orders."""


class DoubleTap(_Reason, frozen=True, tag="double-tap"): ...


class Stale(_Reason, frozen=True, tag="stale"):
    """It was meant for an earlier position."""


class IllegalMove(_Reason, frozen=True, tag="illegal-move"):
    seat: int
    refusal: Refusal


Reason = (
    NoSuchTable
    | NotHere
    | NotBegun
    | BegunAlready
    | TableEnded
    | NoSeat
    | SeatLeft
    | OthersSeat
    | SeatedAlready
    | TableFull
    | TooFewPlayers
    | OnlyHost
    | NoApplicant
    | NoComputer
    | MayNotStop
    | TournamentGame
    | FixedSeats
    | InvitedOnly
    | KeptOut
    | NotSeated
    | StillPlaying
    | TooManyApplicants
    | HasDeadline
    | NobodyAwaited
    | StandInTooEarly
    | NothingToUndo
    | UndoAfterChance
    | UndoAfterOthers
    | HintsOff
    | NoHintNow
    | OwnPlayOnly
    | DoubleTap
    | Stale
    | IllegalMove
)


class Refused(Exception):
    """Nothing has changed."""

    def __init__(self, reason: Reason) -> None:
        self.reason, self.code = reason, str(reason.__struct_config__.tag)
        super().__init__(self.code)
