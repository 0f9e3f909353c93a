import pytest

from engines.chance import ScriptedChance
from tests.games.kniffel.positions import ENGINE, gain, legal, play, sheet, thrown

LOWER = ["three-kind", "four-kind", "full-house", "small-straight", "large-straight"]


def classic(free=None, **entries):
    return sheet("classic", free, **entries)


def test_the_sheet_has_thirteen_boxes_and_no_strike():
    assert ENGINE.defaults()["sheet"] == "full"
    state = play(ENGINE.setup(1, {"sheet": "classic"}, ScriptedChance()), *["roll"] * 3, faces="12346" * 3)
    boxes = ["ones", "twos", "threes", "fours", "fives", "sixes", *LOWER, "blub", "chance"]
    assert legal(state) == [f"score {box}" for box in boxes]
    assert ENGINE.lap(state) == 0


@pytest.mark.parametrize("move", ["score two-pair", "score elf", "score small-chance", "strike large-chance"])
def test_the_big_sheets_boxes_are_refused(move):
    assert play(thrown("11223", classic()), move).reason == "not-on-sheet"


def test_the_chance_is_plain():
    assert gain("12466", "score chance", classic()) == 19
    assert play(thrown("12466", classic()), "strike chance").reason == "strike-chance-only"


def test_both_bonuses_count():
    assert gain("44444", "score fours", classic(blub=50, sixes=24, fives=20)) == 20 + 35 + 100


def test_while_blub_is_free_five_alike_go_anywhere_but_are_no_full_house():
    assert len(legal(thrown("44444", classic()))) == 13
    assert [gain("44444", f"score {box}", classic()) for box in LOWER] == [20, 20, 0, 0, 0]
    assert gain("44455", "score full-house", classic()) == 25


@pytest.mark.parametrize(("blub", "bonus"), [(50, 100), (0, 0)])
class TestJoker:
    def test_it_must_go_into_its_own_upper_box(self, blub, bonus):
        state = thrown("44444", classic(blub=blub))
        assert legal(state) == ["score fours"]
        assert play(state, "score large-straight").facts == {"boxes": (3,)}
        assert gain("44444", "score fours", state.sheet) == 20 + bonus

    def test_else_into_a_lower_box_where_it_counts_in_full(self, blub, bonus):
        before = classic(blub=blub, fours=8)
        moves = legal(thrown("44444", before))
        assert moves == [f"score {box}" for box in (*LOWER, "chance")]
        assert [gain("44444", move, before) - bonus for move in moves] == [20, 20, 25, 30, 40, 20]
        assert play(thrown("44444", before), "score ones").reason == "joker"

    def test_else_into_an_upper_box_for_nothing(self, blub, bonus):
        before = classic("ones sixes", blub=blub)
        assert legal(thrown("44444", before)) == ["score ones", "score sixes"]
        assert gain("44444", "score sixes", before) == bonus


def test_a_joker_may_be_thrown_again():
    state = thrown("44444", classic(blub=50), throws=1)
    assert "keep 4 4" in legal(state)
    assert ENGINE.forced(state, 0) is None


def test_the_big_sheet_has_no_joker():
    before = sheet(blub=0)
    assert "score ones" in legal(thrown("44444", before))
    assert gain("44444", "score large-straight", before) == 0
