"""Taking back one's own last press."""

from bot.chat.errors import Refused
from bot.table.autoplay import carry_on
from bot.table.model import By
from bot.table.playing import show_up
from bot.table.transaction import RulesRefuse, Transaction
from render.scene import N_


def undo(sitting: Transaction, index: int) -> None:
    """Plays the trail again without the press. Others' moves stay if they did not depend on it."""
    table, trail = sitting.table, sitting.table.trail
    if not table.seats[index].last_move:
        raise Refused(N_("You have made no move to take back."))
    moves = trail.moves if trail else []
    own = [at for at, entry in enumerate(moves) if entry.seat == index and entry.by is By.PERSON]
    if not trail or not own:
        raise Refused(
            N_("Your last move stands, because dice were thrown or a card was seen with it or since.")
        )
    due_before = sitting.due()
    sitting.set_state(sitting.decode(trail.state))
    sitting.log_kept = table.logged = table.logged - len(moves)
    table.events = [told for told in table.events if told.number <= trail.decision]
    table.trail = None
    for at, entry in enumerate(moves):
        if at >= own[-1] and entry.seat == index:
            continue
        move = sitting.engine.parse(entry.move)
        try:
            sitting.write_down(entry.seat, move, entry.by, *sitting.attempt(entry.seat, move))
        except RulesRefuse:
            if entry.by is not By.TABLE:
                raise Refused(N_("Your last move stands, because another player has acted on it.")) from None
    table.decision += 1
    table.moved_at = sitting.now
    sitting.face_anew([index, *set(due_before) ^ set(sitting.due())])
    show_up(sitting, index)
    sitting.redraw()
    carry_on(sitting)
