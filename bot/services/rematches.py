"""Telling a finished table's players that one of them wants to play again."""

from contextlib import suppress

from bot.host.clock import HOUR
from bot.services.tables import Tables
from bot.store.audience import Audience
from bot.store.effects import TellRematch
from bot.table.news import What
from bot.table.refusals import Refused
from bot.table.telling import all_but, tell
from bot.table.transaction import Transaction


def tell_the_others(tx: Transaction, audience: Audience, what: What, person: str) -> None:
    """Once an hour, however often the button is pressed."""
    index = tx.table.seat_of(person)
    if index is not None and abs(tx.now - audience.told_at.get(what, 0)) >= HOUR:
        audience.told_at = {**audience.told_at, what: tx.now}
        tell(tx, what, all_but(tx, person), tx.table.seats[index].name)


async def announce(tables: Tables, id: str, rematch: TellRematch) -> None:
    """Of two that are opened at once, the first to get here counts. It is safe to repeat."""

    def step(tx: Transaction, audience: Audience) -> None:
        if audience.rematch == rematch.replaces:
            audience.rematch = id
            tell_the_others(tx, audience, "rematch", rematch.person)

    with suppress(Refused):
        await tables.change_with_audience(rematch.earlier, step)
