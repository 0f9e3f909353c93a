import pytest

from tests.games.cube.positions import ENGINE


@pytest.mark.parametrize(
    ("typed", "canonical"),
    [
        ("roll green", "roll green"),
        ("Würfle GRÜN", "roll green"),
        ("roll weiss", "roll white"),
        ("roll gel", "roll yellow"),
        ("roll finance", "roll blue"),
        ("rot", "roll red"),
        ("o", "roll orange"),
        ("Summe", "sum"),
        ("Pasch", "double"),
        ("doppelt", "double"),
        ("fertig", "done"),
        ("move 2 green3 blue3", "move 2 green3 blue3"),
        ("versetze 2, Grün 9 nach Blau 1", "move 2 green9 blue1"),
        ("2 gr9->b1", "move 2 green9 blue1"),
        ("remove 4 orange9", "remove 4 orange9"),
        ("entferne 1 weiß 7", "remove 1 white7"),
    ],
)
def test_spellings(typed, canonical):
    assert str(ENGINE.parse(typed)) == canonical


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("roll", "which-colour"),
        ("roll purple", "which-colour"),
        ("roll g", "which-colour"),
        ("roll green blue", "which-colour"),
        ("move 2 green3", "how-to-move"),
        ("move green3 blue3", "how-to-move"),
        ("move 0 green3 blue3", "how-to-move"),
        ("remove -1 green3", "how-to-remove"),
        ("remove 2 green3 blue3", "how-to-remove"),
        ("remove 2 green0", "no-such-field"),
        ("remove 2 green10", "no-such-field"),
        ("move 2 green3 pink3", "no-such-field"),
        ("do", "unknown-move"),
        ("s", "unknown-move"),
        ("sum 8", "unknown-move"),
        ("7", "unknown-move"),
        ("", "unknown-move"),
    ],
)
def test_what_is_no_move(typed, reason):
    assert ENGINE.parse(typed).reason == reason
