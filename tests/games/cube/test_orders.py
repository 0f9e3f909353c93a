import pytest
from msgspec.structs import replace

from engines.cube import Cube
from engines.cube.moves import DOUBLE, ROLLS, SUM
from engines.cube.orders import COLOUR, THROW, UNTIL_A_HIT
from engines.cube.rules import opening


@pytest.mark.parametrize(
    ("order", "phase", "dice", "moves"),
    [
        (0, "roll", (), [None]),
        (COLOUR, "roll", (), ROLLS),
        (COLOUR, "double", (2, 2), [None]),
        (COLOUR, "hit", (4, 6), [None]),
        (UNTIL_A_HIT, "roll", (), ROLLS),
        (UNTIL_A_HIT, "double", (4, 4), [SUM, DOUBLE]),
        (UNTIL_A_HIT, "double", (5, 5), [None]),
        (UNTIL_A_HIT, "double", (6, 6), [None]),
        (UNTIL_A_HIT, "hit", (5, 6), [None]),
    ],
)
def test_an_order_leaves_every_10_11_and_12_to_the_player(order, phase, dice, moves):
    state = replace(opening(2, 1), phase=phase, dice=dice)
    assert Cube().standing(state, 0, {THROW: order} if order else {}) in moves
