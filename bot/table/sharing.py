"""One table in two linked chats."""

from collections.abc import Sequence

from bot.chat import Chat
from bot.table.events import Relist, ShowBoard
from bot.table.seating import leave
from bot.table.transaction import Transaction


def share(sitting: Transaction, chats: Sequence[Chat]) -> None:
    table = sitting.table
    # A game left over from an earlier link stays between its own two chats.
    if table.ended or len(table.chats) > 1:
        return
    table.chats += [chat for chat in chats if chat not in table.chats]
    table.branchable = False
    sitting.leave_for_later(*map(Relist, table.chats))
    sitting.redraw()


def unshare(sitting: Transaction) -> None:
    """A running game stays wherever it has players. A lobby stays with its host."""
    table = sitting.table
    if table.ended:
        return
    stay = {
        seat.chat
        for seat in table.seats
        if seat.present and (table.status == "playing" or seat.person == table.host)
    }
    for seat in list(table.seats):
        if seat.present and seat.chat not in stay:
            leave(sitting, seat.person)
    for chat in table.chats:
        sitting.leave_for_later(Relist(chat), ShowBoard(chat))
    table.chats = [chat for chat in table.chats if chat in stay] or table.chats[:1]
