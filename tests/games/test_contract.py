import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.games.registry import GAMES
from bot.screens.refusals import explain
from bot.texts import LANGUAGES
from engines.base import Refusal
from engines.chance import SeededChance
from engines.registry import ENGINES
from tests.support.by_buttons import NAMES, SHORT, play_by_buttons
from tests.support.contract import check_contract

every_game = pytest.mark.parametrize("name", GAMES)


def test_both_registries_list_the_same_games():
    assert list(GAMES) == list(ENGINES)


@every_game
@pytest.mark.parametrize(("seats", "values"), [(0, -1), (1, -2), (2, 1), (-1, 0)])
def test_contract(name, seats, values):
    """The three smallest tables and the largest, with values from both ends of each option."""
    engine = GAMES[name].engine
    options = {option.name: str(option.values[values]) for option in engine.options}
    check_contract(GAMES[name], engine.seats[seats % len(engine.seats)], options, seed=values)


@every_game
@settings(max_examples=200)
@given(data=st.data())
def test_any_text_is_a_move_or_a_worded_refusal(name, data):
    game, engine = GAMES[name], GAMES[name].engine
    state = engine.setup(2, engine.defaults(), SeededChance("seed", "salt"))
    verbs = "roll keep score mark place buy redraw flood dam turn ditch move remove flick bank push bonus"
    word = st.sampled_from(f"{verbs} 0 1 2 7 -1 1e9 nan inf A1 D4n green3 ² ٣ ß".split()) | st.text(
        max_size=5
    )
    move = engine.parse(" ".join(data.draw(st.lists(word, max_size=5))))
    outcome = (
        move if isinstance(move, Refusal) else engine.apply(state, 0, move, SeededChance("seed", "salt"))
    )
    if isinstance(outcome, Refusal):
        assert all(explain(game, outcome, language) for language in LANGUAGES)
    else:
        assert engine.parse(str(move)) == move


@every_game
@pytest.mark.parametrize("language", LANGUAGES)
def test_rules_fit_one_message(name, language):
    assert 200 < len(GAMES[name].rules(GAMES[name].words(language))) <= 1800


@every_game
async def test_a_person_and_a_computer_finish_by_buttons(parlour, one_thread, name):
    await parlour.set_room(parlour.chat.room, text_only=True)
    id = await parlour.start(SHORT.get(name, name), NAMES[:1], ["simple"])
    sitting, _ = await play_by_buttons(parlour, id, curious_for=100)
    assert sitting.table.status == "finished"
    assert "🏆" in parlour.board().text
