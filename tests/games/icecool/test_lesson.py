"""What ICECOOL's lesson needs beyond the contract: a finger on a sling never hits the figures exactly."""

from itertools import product

import pytest
from msgspec.structs import replace

from bot.games import teaching
from engines.icecool.moves import Flick
from scripts.lesson_pictures import opened
from tests.games.icecool.positions import ENGINE
from tests.games.icecool.test_pictures import GAME

FLICKS = [number for number, step in enumerate(GAME.lesson.steps) if step.shows_misses]


def at_step(number):
    tx = opened(GAME)
    while teaching.progress_of(tx.table).step < number:
        (teaching.demonstrate if teaching.asks_for_a_move(tx.table) else teaching.go_on)(tx)
    return tx


@pytest.mark.parametrize("number", FLICKS)
def test_a_flick_near_the_one_named_passes_and_a_nudge_backwards_does_not(number):
    tx, named = at_step(number), ENGINE.parse(GAME.lesson.steps[number].taps[0])
    near = [
        replace(named, angle=(named.angle + aside) % 360, power=named.power + harder)
        for aside, harder in product((-3, 0, 3), (-2, 0, 3))
    ]
    assert [flick for flick in near if not teaching.would_do(tx, [flick])] == []
    assert not teaching.would_do(tx, [Flick((named.angle + 180) % 360, 1)])
