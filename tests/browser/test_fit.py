"""Every kind of decision is on a phone's screen as a whole: picture, caption and buttons."""

from random import Random

import pytest

from bot.games.registry import GAMES
from bot.table.autoplay import carry_on
from bot.table.events import Changed
from bot.table.model import By
from scripts.browser.phone import open_phone
from scripts.browser.tour import Tour
from tests.support.walk import NAMES, kind_of_decision

pytestmark = pytest.mark.asyncio(loop_scope="session")

# A full table, in the language with the longer words.
CASES = [(name, game.engine.seats[-1], "de") for name, game in GAMES.items()]
# Two presses at a stop, so that the second may meet a draft. A full table's game is not played out.
PRESSES, MOST_MOVES = 2, 200


def skip_to_a_new_kind(sitting, met, rng):
    """Lets the simple player move until somebody faces a decision unlike those met. False if nobody is."""
    engine, table = sitting.engine, sitting.table
    for seat, name in zip(table.seats, NAMES, strict=False):
        seat.name = name
    sitting.emit(Changed())
    while not table.ended and table.decision < MOST_MOVES:
        awaited = table.awaited()
        seat = (awaited or sitting.due())[0]
        kind = kind_of_decision(sitting, seat)
        # After the first few kinds of decision, only one with a new kind of move is worth a look.
        if awaited and kind not in met and (len(met) < 3 or kind.difference(*met)):
            met.add(kind)
            return True
        sitting.make(seat, engine.simple(engine.view(sitting.state, seat), seat, rng), By.PERSON)
        carry_on(sitting)
    return False


@pytest.mark.parametrize(("name", "players", "language"), CASES)
async def test_decisions_fit(browser, store, name, players, language):
    async with open_phone(browser, store, language) as phone:
        tour, met, rng, more = Tour(phone, GAMES[name], seed=1), set(), Random(1), True
        await tour.sit_down(players)
        while more and not (await tour.sitting()).table.ended:
            more = await phone.services.tables.change(
                tour.table, lambda sitting: skip_to_a_new_kind(sitting, met, rng)
            )
            for _ in range(PRESSES if more else 1):
                await tour.step(browse_from=10**6)
    assert tour.presses >= 2
    assert not tour.misfits, "".join(f"\n{kind}: {faults}" for kind, faults in tour.misfits.items())
