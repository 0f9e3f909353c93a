"""Taking a table through a lesson. The real engine plays, with the lesson's dice, and nothing is logged."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, Literal

from msgspec.structs import replace

from bot.games.lesson import LEARNER, Attempt, Lesson, Step
from bot.games.registry import GAMES
from bot.table import occasion
from bot.table.events import Changed, DraftChanged
from bot.table.model import StoredEvent, Table
from bot.table.refusals import IllegalMove, Refused
from bot.table.snapshot import Snapshot, raw
from bot.table.transaction import EVENTS_KEPT, Transaction
from engines.base import AnyEngine, Refusal
from engines.chance import ScriptedChance, ScriptError

Verdict = Literal["right", "so far", "wrong"]


def lesson_of(table: Table) -> Lesson:
    lesson = GAMES[table.game].lesson
    assert lesson, f"{table.game} has no lesson"
    return lesson


def progress_of(table: Table) -> occasion.Lesson:
    assert isinstance(table.occasion, occasion.Lesson)
    return table.occasion


def step_of(table: Table) -> Step:
    """The last one, once the lesson is through."""
    steps = lesson_of(table).steps
    return steps[min(progress_of(table).step, len(steps) - 1)]


def completed(table: Table) -> bool:
    return progress_of(table).step >= len(lesson_of(table).steps)


def over(table: Table) -> bool:
    """A lesson that is through keeps its table until the learner turns away, or a day has passed."""
    return table.ended or completed(table)


def asks_for_a_move(table: Table) -> bool:
    return bool(step_of(table).moves) and not progress_of(table).pause and not over(table)


def has_move_to_show(table: Table) -> bool:
    return asks_for_a_move(table) or progress_of(table).pause == "missed"


class _Run:
    """Moves played on a state, with no table changed yet."""

    def __init__(self, engine: AnyEngine, state: Any, dice: Sequence[int]) -> None:
        self.engine, self.state, self.chance = engine, state, ScriptedChance(dice)
        self.events: list[tuple[int, Any]] = []
        # The learner's moves that the table has made, because there was nothing to decide.
        self.forced: list[str] = []

    def make(self, seat: int, move: Any, chance: ScriptedChance | None = None) -> None:
        after = self.engine.apply(self.state, seat, move, chance or self.chance)
        if isinstance(after, Refusal):
            raise Refused(IllegalMove(seat, after))
        if (event := self.engine.event(self.state, seat, move, after)) is not None:
            self.events.append((seat, event))
        self.state = after

    def _make_one_forced(self) -> bool:
        for seat in self.engine.due(self.state):
            if (move := self.engine.forced(self.state, seat)) is None:
                continue
            try:
                self.make(seat, move, ScriptedChance())
            except ScriptError:
                # It is a throw, which waits for the next step's prelude.
                continue
            self.forced += [str(move)] * (seat == LEARNER)
            return True
        return False

    def make_forced(self) -> None:
        while self._make_one_forced():
            pass


def _write(tx: Transaction, run: _Run, **progress: Any) -> None:
    table = tx.table
    for seat, event in run.events:
        table.decision += 1
        table.events = [*table.events, StoredEvent(table.decision, seat, raw(event))][-EVENTS_KEPT:]
    table.decision += 1
    table.occasion = replace(progress_of(table), **progress)
    tx.set_state(run.state)
    tx.face_anew(range(len(table.seats)))
    tx.emit(Changed())


def _open_step(tx: Transaction, number: int) -> None:
    steps = lesson_of(tx.table).steps
    if number >= len(steps):
        _write(tx, _Run(tx.engine, tx.state, ()), step=number, pause="")
        return
    step = steps[number]
    if step.position:
        tx.table.events = []
    run = _Run(tx.engine, step.position(tx.state) if step.position else tx.state, step.dice)
    for seat, notation in step.prelude:
        move = tx.engine.parse(notation)
        # Forced moves may lie between two that are listed.
        if move not in tx.engine.legal(run.state, seat) and tx.engine.listed(move):
            run.make_forced()
        run.make(seat, move)
    run.make_forced()
    thrown = run.chance.dice_used
    _write(tx, run, step=number, pause="", start=raw(run.state), made=(), thrown=thrown, thrown_before=thrown)


def begin(tx: Transaction) -> None:
    table, lesson = tx.table, lesson_of(tx.table)
    table.status, table.options = "playing", tx.engine.defaults() | dict(lesson.options)
    tx.set_state(tx.engine.setup(lesson.players, table.options, ScriptedChance(decks=lesson.decks)))
    _open_step(tx, 0)


def leave(tx: Transaction) -> None:
    """A lesson is never `finished`, so nothing that counts results hears of it."""
    tx.end("stopped")


def _start_over(tx: Transaction) -> None:
    progress = progress_of(tx.table)
    if progress.made:
        tx.table.events = []
        run = _Run(tx.engine, tx.decode(progress.start), ())
        _write(tx, run, pause="", made=(), thrown=progress.thrown_before)


def _judged(snapshot: Snapshot, moves: Sequence[Any]) -> tuple[Verdict, _Run | None]:
    """Raises `Refused` if the rules forbid the moves. There is no run if they need dice that the step lacks."""
    engine, step, progress = snapshot.engine, step_of(snapshot.table), progress_of(snapshot.table)
    run = _Run(engine, snapshot.state, step.dice[progress.thrown :])
    try:
        for move in moves:
            run.make(LEARNER, move)
    except ScriptError:
        return "wrong", None
    run.make_forced()
    if step.goal:
        made = [*map(engine.parse, progress.made), *moves]
        met = step.goal(Attempt(snapshot.decode(progress.start), made, run.state))
        return "so far" if met is None else "right" if met else "wrong", run
    missing = Counter(str(engine.parse(move)) for move in step.moves) - Counter(progress.made)
    if not (own := Counter(map(str, moves))) <= missing:
        return "wrong", run
    return "so far" if missing - own - Counter(run.forced) else "right", run


def would_do(snapshot: Snapshot, moves: Sequence[Any]) -> bool:
    try:
        return _judged(snapshot, moves)[0] != "wrong"
    except Refused:
        return False


def play(tx: Transaction, moves: Sequence[Any]) -> bool:
    """False if the moves were not played, because the step asks for others."""
    step, progress = step_of(tx.table), progress_of(tx.table)
    verdict, run = _judged(tx, moves)
    if run is None or (verdict == "wrong" and not step.shows_misses):
        # Back to where the marked buttons lead.
        tx.table.seats[LEARNER].draft = ""
        tx.emit(DraftChanged(LEARNER))
        return False
    _write(
        tx,
        run,
        pause={"so far": "", "right": "done", "wrong": "missed"}[verdict],
        made=(*progress.made, *map(str, moves), *(() if step.goal else run.forced)),
        thrown=progress.thrown + run.chance.dice_used,
    )
    if verdict == "right" and not step.done:
        _open_step(tx, progress.step + 1)
    return True


def demonstrate(tx: Transaction) -> None:
    """Plays the step's own moves, from its start."""
    _start_over(tx)
    step, number = step_of(tx.table), progress_of(tx.table).step
    left = [tx.engine.parse(move) for move in step.moves]
    while left and progress_of(tx.table).step == number and asks_for_a_move(tx.table):
        if would_do(tx, [move := left.pop(0)]):
            play(tx, [move])


def go_on(tx: Transaction) -> None:
    """From a step that asks for no move: to the next one, or after a miss to another try."""
    if (progress := progress_of(tx.table)).pause == "missed":
        _start_over(tx)
    else:
        _open_step(tx, progress.step + 1)
