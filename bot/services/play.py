"""The one way to play: a chat, a page or a program hands in a move or an action, and gets an outcome.

Whatever cannot be done raises `Refused`, with a reason and its code.
"""

import asyncio
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from random import Random
from typing import Any, Protocol

from bot.services.memo import Memo
from bot.services.reactions import Choose, Open, Play, Reaction, Say
from bot.services.tables import Caller, Tables
from bot.table import playing, undo
from bot.table.access import playing_seat, require_fresh, require_help_allowed
from bot.table.refusals import HintsOff, IllegalMove, NoHintNow, OthersSeat, Refused
from bot.table.snapshot import Snapshot
from bot.table.transaction import Transaction
from engines.base import Advice, Refusal

# Hints wait for each other, but never hold up a move or a computer player.
_ADVISING = ThreadPoolExecutor(1, "advising")


class Controls(Protocol):
    """What a game's buttons mean, with any texts in the player's language."""

    def press(self, snapshot: Snapshot, seat: int, action: str, language: str) -> Reaction[Any]: ...

    def warning(self, snapshot: Snapshot, seat: int, move: Any, language: str) -> str: ...


@dataclass(frozen=True)
class Intent:
    """What a move and an action have in common."""

    table: str
    caller: Caller
    # The decision that the player was looking at. Without it, the time of sending has to tell.
    decision: int | None = None
    # The seat whose own controls were used.
    seat: int | None = None
    language: str = "en"
    # The player has been asked about it, and said yes.
    confirmed: bool = False
    # Where a question can have no buttons, doing the same again says yes.
    repeat_confirms: bool = False


@dataclass(frozen=True)
class Moved:
    after: Snapshot
    seat: int
    moves: Sequence[Any]
    # The table's decision before them.
    decision: int
    wants_panel: bool = False


@dataclass(frozen=True)
class Drafted:
    say: str
    wants_panel: bool = False


@dataclass(frozen=True)
class Asked:
    """Nothing is played until the same comes again, confirmed."""

    question: str
    # The action, or the move in its canonical notation.
    action: str
    decision: int


Outcome = Moved | Drafted | Asked | Say | Open


@dataclass(frozen=True)
class Hint:
    snapshot: Snapshot
    # What the advice was worked out from.
    view: Any
    advice: Advice[Any]


def _seat(tx: Transaction, intent: Intent) -> int:
    seat = playing_seat(tx.table, intent.caller.person)
    if intent.seat not in (None, seat):
        raise Refused(OthersSeat())
    return seat


def _play(tx: Transaction, seat: int, play: Play[Any], intent: Intent, action: str) -> Moved | Asked:
    decision = tx.table.decision
    if play.ask and not intent.confirmed:
        # Nobody is asked about a move that they could not make.
        tx.attempt(seat, play.moves[0])
        if not intent.repeat_confirms:
            playing.note_question(tx, seat)
        if not (intent.repeat_confirms and playing.repeats_question(tx, seat, action)):
            return Asked(play.ask, action, decision)
    playing.play(tx, seat, play.moves)
    return Moved(tx, seat, play.moves, decision, play.panel and seat in tx.table.awaited())


class PlayService:
    def __init__(self, tables: Tables, controls: Controls) -> None:
        self._tables, self._controls = tables, controls
        self._advice = Memo[Advice[Any]](256)

    async def move(self, intent: Intent, notation: str) -> Moved | Asked:
        def step(tx: Transaction) -> Moved | Asked:
            seat = _seat(tx, intent)
            if isinstance(move := tx.engine.parse(notation), Refusal):
                raise Refused(IllegalMove(seat, move))
            require_fresh(tx, seat, intent.decision)
            legal = not intent.confirmed and move in tx.engine.legal(tx.state, seat)
            question = self._controls.warning(tx, seat, move, intent.language) if legal else ""
            return _play(tx, seat, Play([move], question), intent, str(move))

        return await self._tables.change(intent.table, step, intent.caller)

    async def act(self, intent: Intent, action: str) -> Outcome:
        """Presses one of the game's buttons."""

        def step(tx: Transaction) -> Outcome:
            seat = _seat(tx, intent)
            reaction = self._controls.press(tx, seat, action, intent.language)
            if isinstance(reaction, Say | Open):
                return reaction
            if not intent.confirmed:
                playing.note_press(tx, seat, action, moves=isinstance(reaction, Play))
            require_fresh(tx, seat, intent.decision)
            if isinstance(reaction, Refusal):
                raise Refused(IllegalMove(seat, reaction))
            if isinstance(reaction, Choose):
                playing.choose(tx, seat, reaction.draft)
                return Drafted(reaction.say, reaction.panel and seat in tx.table.awaited())
            return _play(tx, seat, reaction, intent, action)

        return await self._tables.change(intent.table, step, intent.caller)

    async def decline(self, intent: Intent) -> None:
        """Says no to a question."""

        def step(tx: Transaction) -> None:
            playing.drop_question(tx.table.seats[_seat(tx, intent)])

        await self._tables.change(intent.table, step, intent.caller)

    async def undo(self, intent: Intent) -> None:
        def step(tx: Transaction) -> None:
            seat = _seat(tx, intent)
            if intent.decision is not None:
                playing.note_press(tx, seat, "/undo", moves=True)
            require_fresh(tx, seat, intent.decision)
            undo.undo(tx, seat)

        await self._tables.change(intent.table, step, intent.caller)

    async def hint(self, intent: Intent, *, confidential: bool) -> Hint:
        """Where others may read it, the advice must not lean on a secret."""

        def step(tx: Transaction) -> tuple[Snapshot, int]:
            seat = _seat(tx, intent)
            require_help_allowed(tx.table)
            if not tx.table.hints:
                raise Refused(HintsOff())
            if seat not in tx.due():
                raise Refused(NoHintNow())
            tx.table.seats[seat].hinted = True
            return tx, seat

        snapshot, seat = await self._tables.change(intent.table, step, intent.caller)
        engine, table = snapshot.engine, snapshot.table
        view, rng = (
            engine.view(snapshot.state, seat if confidential else None),
            Random(table.seats[seat].since),
        )
        advice = await self._advice.get(
            (table.id, table.decision, seat, confidential),
            lambda: asyncio.get_running_loop().run_in_executor(_ADVISING, engine.advise, view, seat, rng),
        )
        return Hint(snapshot, view, advice)
