"""Taking back one's own last press."""

from bot.table.autoplay import carry_on
from bot.table.events import Changed
from bot.table.model import By
from bot.table.playing import show_up
from bot.table.refusals import NothingToUndo, Refused, UndoAfterChance, UndoAfterOthers
from bot.table.transaction import Transaction


def undo(tx: Transaction, index: int) -> None:
    """Plays the undo log again without the press. Others' moves stay if they did not depend on it."""
    table, undo_log = tx.table, tx.table.undo_log
    if not table.seats[index].last_move:
        raise Refused(NothingToUndo())
    moves = undo_log.moves if undo_log else []
    own = [at for at, entry in enumerate(moves) if entry.seat == index and entry.by is By.PERSON]
    if not undo_log or not own:
        raise Refused(UndoAfterChance())
    due_before = tx.due()
    tx.set_state(tx.decode(undo_log.state))
    tx.log_kept = table.logged = table.logged - len(moves)
    table.events = [event for event in table.events if event.number <= undo_log.decision]
    table.undo_log = None
    for seat in table.seats:
        if seat.last_event and seat.last_event.number > undo_log.decision:
            seat.last_event = None
    for at, entry in enumerate(moves):
        if at >= own[-1] and entry.seat == index:
            continue
        move = tx.engine.parse(entry.move)
        try:
            tx.write_down(entry.seat, move, entry.by, *tx.attempt(entry.seat, move))
        except Refused:
            if entry.by is not By.TABLE:
                raise Refused(UndoAfterOthers()) from None
    table.decision += 1
    table.moved_at = tx.now
    tx.face_anew([index, *set(due_before) ^ set(tx.due())])
    show_up(tx, index)
    tx.emit(Changed())
    carry_on(tx)
