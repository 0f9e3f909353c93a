import pytest

from bot.games.icecool import IcecoolGame
from bot.screens.refusals import explain
from tests.games.icecool.positions import ENGINE


@pytest.mark.parametrize(
    ("typed", "canonical"),
    [
        ("flick 135 60 left", "flick 135 60 left"),
        ("Schnipp 135°, 60%, Rechts", "flick 135 60 right"),
        ("f90 100 Sprung", "flick 90 100 jump"),
        ("flick135 1l", "flick 135 1 left"),
        ("flick -45 20 gerade", "flick 315 20"),
        ("flick 360 20", "flick 0 20"),
        ("flick 22.54 33.3", "flick 22.5 33.3"),
        ("SETZE 400,500", "place 400 500"),
        ("Linie", "line"),
        ("nochmal", "again"),
        ("extra flick", "again"),
    ],
)
def test_what_people_type(typed, canonical):
    assert str(ENGINE.parse(typed)) == canonical


@pytest.mark.parametrize(
    ("typed", "allowed"),
    [
        ("flick nan 50", "0 to 360"),
        ("flick inf 50", "0 to 360"),
        ("flick 1e9 50", "0 to 360"),
        ("flick 361 50", "0 to 360"),
        ("flick 90 nan", "1 to 100"),
        ("flick 90 inf", "1 to 100"),
        ("flick 90 0", "1 to 100"),
        ("flick 90 100.01", "1 to 100"),
        ("flick 90 1000", "1 to 100"),
        ("flick 90", "1 to 100"),
        ("flick 90 50 backwards", "left, right or jump"),
        ("place 100 110", "x from 250 to 570, y from 410 to 570"),
        ("place nan inf", "x from 250 to 570, y from 410 to 570"),
        ("place", "x from 250 to 570, y from 410 to 570"),
        ("line 3", "no such move"),
    ],
)
def test_a_refusal_names_what_is_allowed(typed, allowed):
    assert allowed in explain(IcecoolGame(), ENGINE.parse(typed), "en")
