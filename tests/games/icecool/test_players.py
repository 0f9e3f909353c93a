from random import Random

import pytest

from engines.icecool.moves import AGAIN, LINE, STRENGTHS
from tests.games.icecool.positions import ENGINE, A, B, C, flicked, play, position


def choice(level, state):
    seat = state.board.seat
    view = ENGINE.view(state, seat)
    return (
        ENGINE.simple(view, seat, Random(1))
        if level == "simple"
        else ENGINE.advise(view, seat, Random(1)).move
    )


@pytest.mark.parametrize("level", ["simple", "strong"])
def test_both_take_an_easy_fish_and_an_easy_catch_with_a_strength_that_has_a_button(level):
    runner = position(spots=((410, 520), (310, 120), (100, 400)))
    assert A in play(runner, str(choice(level, runner))).board.last.won
    catcher = position(spots=((410, 520), (100, 110), (480, 480)), turns=2)
    assert play(catcher, str(choice(level, catcher))).board.caught == (2,)
    assert {choice(level, runner).power, choice(level, catcher).power} <= set(STRENGTHS)


@pytest.mark.parametrize("level", ["simple", "strong"])
def test_both_leave_the_doorway_of_their_last_fish_by_the_line(level):
    assert (
        choice(level, position(spots=((410, 520), (376, 110), (100, 400)), fish=((), (A,), (B, C)))) == LINE
    )


def test_the_strong_catcher_jumps_a_wall_and_says_how_often_that_worked():
    state = position(spots=((290, 430), (290, 340), (100, 110)), turns=2, caught=(2,))
    advice = ENGINE.advise(ENGINE.view(state, None), 0, Random(1))
    assert advice.move.technique == "jump" and advice.reason == "catch"
    assert advice.figures["trials"] / 2 < advice.figures["hits"] <= advice.figures["trials"]


def test_a_computer_volunteers_an_extra_flick_only_with_two_1s():
    for deck, move in (([1, 1], AGAIN), ([1, 2], None)):
        state = flicked(position(deck=deck, hands=(0, 2, 0)))
        assert ENGINE.volunteer(ENGINE.view(state, 1), 1) == move
