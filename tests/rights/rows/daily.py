"""The daily game."""

from tests.rights.matrix import ADMIN, ADMINS, ANYBODY, PLAYERS, Button, Row, both
from tests.rights.scenes import empty, game

ROWS = [
    *both("/daily kniffel", empty, ANYBODY, at_table=False),
    Row(Button("dailyset", "game kniffel", at_table=False), game, {*PLAYERS, ADMIN}, ADMINS),
    Row(Button("dailyset", "morning on", at_table=False), game, {*PLAYERS, ADMIN}, ADMINS),
]

READS = ["dailygames", "dailymenu", "dailyresult", "dailyrival", "dailyboard"]
