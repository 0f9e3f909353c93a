"""A lesson for Pig keeps the contract, and each of its checks can fail."""

from dataclasses import replace

import pytest

from bot.games import teaching
from bot.games.lesson import Lesson, Pointer, Step
from bot.games.registry import GAMES
from engines.registry import ENGINES
from scripts.lesson_pictures import opened
from tests.example.pig import PigGame
from tests.support.lessons import lesson_faults

POINTER = Pointer("The die", [(10, 10, 90, 90)], [(10, 10, 90, 90)])
ROLL = Step("Roll.", POINTER, ["roll"], ["roll"], dice=[5], wrong="Not yet.")
HOLD = Step("Hold.", POINTER, ["hold"], ["hold"], wrong="That is enough.")


@pytest.fixture
def pig(monkeypatch):
    def teaching_by(*steps):
        game = PigGame()
        game.lesson = Lesson(steps, "That is all.", players=2)
        monkeypatch.setitem(GAMES, "pig", game)
        monkeypatch.setitem(ENGINES, "pig", game.engine)
        return game

    return teaching_by


@pytest.mark.parametrize(
    ("steps", "faults"),
    [
        ((ROLL, HOLD), ""),
        ((ROLL, HOLD, *[Step("Look.", POINTER)] * 14), "steps"),
        ((ROLL,), "kinds"),
        ((ROLL, replace(HOLD, text="x" * 171)), "text"),
        ((ROLL, replace(HOLD, text="One. Two. Three.")), "sentences"),
        ((ROLL, replace(HOLD, wrong="")), "wrong"),
        ((ROLL, replace(HOLD, presses=["bank"])), "route"),
        ((ROLL, replace(HOLD, taps=["roll"])), "route mark"),
        ((ROLL, replace(HOLD, position=lambda state: state)), "done"),
        ((ROLL, replace(HOLD, prelude=[(1, "roll")])), "refused"),
        ((ROLL, replace(HOLD, pointer=replace(POINTER, chat=[(700, 0, 721, 20)]))), "pointer"),
        ((ROLL, replace(HOLD, pointer=replace(POINTER, touch=["no such spot"]))), "pointer"),
    ],
)
def test_a_fault_is_found(pig, steps, faults):
    # Pig has no German.
    assert set(lesson_faults(pig(*steps))) == {"translation", *faults.split()}


def test_a_miss_is_played_out_and_another_try_has_the_same_position_and_dice(pig):
    stay = replace(
        ROLL, dice=[6], done="Good.", shows_misses=True, goal=lambda tried: tried.moves == ["roll"]
    )
    tx = opened(pig(ROLL, stay))
    teaching.play(tx, ["roll"])
    before = tx.state
    assert teaching.play(tx, ["hold"]) and teaching.progress_of(tx.table).pause == "missed"
    assert tx.engine.scores(tx.state) == (5, 0)
    teaching.go_on(tx)
    assert tx.state == before and teaching.asks_for_a_move(tx.table)
    teaching.play(tx, ["roll"])
    assert tx.engine.scores(tx.engine.apply(tx.state, 0, "hold", None)) == (11, 0)
    assert teaching.progress_of(tx.table).pause == "done"
