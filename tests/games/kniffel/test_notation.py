import pytest

from bot.texts import LANGUAGES, words
from engines.kniffel.moves import Score, parse
from render.kniffel.names import BOX_NAMES


@pytest.mark.parametrize(
    ("typed", "canonical"),
    {
        " ROLL ": "roll",
        "würfeln": "roll",
        "keep 123": "keep 1 2 3",
        "behalte 1,2,3": "keep 1 2 3",
        "Keep 5 3 3": "keep 3 3 5",
        "k66": "keep 6 6",
        "score Große Straße": "score large-straight",
        "score GROSSE STRASSE": "score large-straight",
        "eintragen Dreier": "score threes",
        "score dreierp": "score three-kind",
        "score 6": "score sixes",
        "score müll": "score muellschlucker",
        "zwerg": "score elf",
        "full house": "score full-house",
        "chance": "score chance",
        "streiche kleine Chance": "strike small-chance",
    }.items(),
)
def test_people_may_type_loosely(typed, canonical):
    assert str(parse(typed)) == canonical


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_box_can_be_typed_as_the_sheet_shows_it(language):
    _ = words(language, "kniffel")
    for box, name in enumerate(BOX_NAMES):
        assert parse(f"score {_(name)}") == parse(_(name)) == Score(box)


@pytest.mark.parametrize(
    ("typed", "reason"),
    {
        "": "unknown-move",
        "5": "unknown-move",
        "roll 1 2": "unknown-move",
        "keep 7": "no-such-face",
        "keep sixes": "no-such-face",
        "score": "which-box",
        "score small": "which-box",
        "score pair of socks": "which-box",
    }.items(),
)
def test_what_is_unclear_is_refused(typed, reason):
    assert parse(typed).reason == reason
