from functools import cache
from pathlib import Path
from random import Random
from statistics import fmean

import pytest

from engines import kniffel
from engines.chance import ScriptedChance
from engines.kniffel.coach import turn
from engines.kniffel.moves import Keep, Roll
from engines.kniffel.review import review
from engines.kniffel.rules import State
from engines.simulate import simulate
from tests.games.kniffel.positions import ENGINE, dice, sheet, thrown

# One die, thrown up to three times for the most: 3.5, then 4.25, then this.
BEST_DIE = 14 / 3
FACE_IN_THREE_THROWS = 1 - (5 / 6) ** 3
BLUB_IN_THREE_THROWS = 2_783_176 / 6**10


def advice(state):
    return ENGINE.advise(state, state.seat, Random(0))


def expected(before):
    return advice(State((before,))).figures["expected"]


@pytest.mark.parametrize(("kind", "optimum"), [("full", 395.9817), ("classic", 254.5877)])
def test_the_empty_sheet_is_worth_the_optimum(kind, optimum):
    assert expected(sheet(kind)) == pytest.approx(optimum, abs=0.02)


def test_the_data_stays_small():
    assert 0 < sum(file.stat().st_size for file in Path(kniffel.__file__).parent.glob("data/*")) <= 8e6


@pytest.mark.parametrize(
    ("box", "points"),
    [
        ("large-chance", 5 * BEST_DIE),
        ("sixes", 30 * FACE_IN_THREE_THROWS),
        ("blub", 50 * BLUB_IN_THREE_THROWS),
    ],
)
def test_the_last_turn_is_exact(box, points):
    assert expected(sheet(free=box)) == pytest.approx(points)


@cache
def by_search(before):
    """The final score with best play, from nothing but the engine's legal moves."""
    if not before.free:
        return before.total

    @cache
    def best(throw, throws):
        state = State((before,), 0, throws, throw)
        return max(
            throwing(move.faces, throws)
            if isinstance(move, Roll | Keep)
            else by_search(ENGINE.apply(state, 0, move, ScriptedChance()).sheet)
            for move in ENGINE.legal(state, 0)
        )

    @cache
    def throwing(kept, throws):
        if len(kept) == 5:
            return best(kept, throws + 1)
        return sum(throwing(tuple(sorted((*kept, face))), throws) for face in range(1, 7)) / 6

    return throwing((), 0)


@pytest.mark.parametrize(
    "before",
    [
        sheet(free="fours blub", sixes=30, fives=20),
        sheet(free="small-chance muellschlucker", large_chance=22, blub=50),
        sheet("classic", "twos large-straight", blub=50),
    ],
)
def test_an_endgame_agrees_with_a_plain_search(before):
    assert expected(before) == pytest.approx(by_search(before), abs=1)


def test_the_coach_sees_the_bound_that_a_chance_sets():
    state = thrown("11112", sheet(free="small-chance large-chance"))
    rated = {str(move): points for move, points in turn(state.sheet).ranked(state)}
    assert max(rated, key=rated.get) == "score small-chance"
    assert rated["strike large-chance"] == pytest.approx(5 * BEST_DIE, abs=0.3)
    assert rated["score large-chance"] == pytest.approx(6, abs=0.3)


def test_the_hint_names_the_next_best_move_and_its_lead():
    hint = advice(thrown("13466", sheet(free="large-chance"), throws=2))
    assert (str(hint.move), str(hint.figures["second"])) == ("keep 4 6 6", "keep 6 6")
    assert (hint.figures["expected"], hint.figures["lead"]) == pytest.approx((16 + 7, 0.5))


@pytest.mark.parametrize("level", ["simple", "advise"])
def test_nobody_throws_again_for_nothing(level):
    move = getattr(ENGINE, level)(thrown("12346", sheet(free="muellschlucker"), throws=1), 0, Random(0))
    assert str(getattr(move, "move", move)) == "score muellschlucker"


@pytest.mark.parametrize(
    ("faces", "move"), [("23456", "score large-straight"), ("66666", "score blub"), ("16666", "keep 6 6 6 6")]
)
def test_simple_does_the_obvious(faces, move):
    assert str(ENGINE.simple(thrown(faces, throws=1), 0, Random(0))) == move


@pytest.mark.parametrize(("kind", "least"), [("full", 340), ("classic", 190)])
def test_both_players_score_well(kind, least):
    games = list(simulate(ENGINE, ["simple", "strong"], {"sheet": kind}, 8, seed=1))
    assert all(fmean(game.scores[player] for game in games) > least for player in (0, 1))


def reviewed(state, moves, faces):
    chance, history = ScriptedChance(dice(faces)), []
    for move in map(ENGINE.parse, moves):
        history.append((state, state.seat, move))
        state = ENGINE.apply(state, state.seat, move, chance)
    return review(history, state)


def test_the_review_parts_luck_from_skill():
    start = State((sheet(free="large-chance"),) * 2)
    moves = ["roll", "keep 1 6 6 6", "score large-chance", "roll", "score large-chance"]
    careless, lucky = reviewed(start, moves, "16666 2 66666")
    # The one stays for a throw, for 3.5 instead of 4.25, and a six goes, for 4.25 instead of 6.
    # Then a one and a two are entered, where another throw would bring 3.5 each.
    costs = [("score large-chance", "keep 6 6 6", 4.0), ("keep 1 6 6 6", "keep 6 6 6 6", 2.5)]
    assert [(str(slip.played), str(slip.better), round(slip.cost, 6)) for slip in careless.slips] == costs
    assert careless.course == pytest.approx((5 * BEST_DIE, 21))
    assert (careless.skill, careless.luck) == pytest.approx((-6.5, 27.5 - 5 * BEST_DIE))
    assert (lucky.skill, lucky.luck, lucky.slips) == (0, pytest.approx(30 - 5 * BEST_DIE), ())
