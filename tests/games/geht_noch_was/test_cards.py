import csv
from collections import Counter
from importlib.resources import files
from itertools import product

import pytest

from bot.texts import LANGUAGES, words
from engines.geht_noch_was.cards import CARDS, DECK_CARDS, read_task
from engines.geht_noch_was.odds import chance_of_any
from render.geht_noch_was.cards import card_face
from render.geht_noch_was.names import percent, task_of
from tests.games.geht_noch_was.positions import dice

CSV = (files("engines.geht_noch_was") / "cards.csv").read_text()
ONE_OF_EACH_TASK = list({card.task: id for id, card in CARDS.items()}.values())


def test_the_cards_are_those_of_the_rules(shared):
    assert shared("rules/geht-noch-was-cards.csv").split() == CSV.split()


def test_there_are_96_cards_worth_1_2_and_4():
    assert len(CARDS) == 96
    assert Counter(id[0] for id, card in CARDS.items() if card.start_level) == dict.fromkeys("ABCD", 6)
    assert {deck: len(cards) for deck, cards in DECK_CARDS.items()} == {"green": 36, "yellow": 21, "red": 15}
    assert {(card.colour, card.worth) for card in CARDS.values()} == {("green", 1), ("yellow", 2), ("red", 4)}


def test_each_chance_agrees_with_the_csv():
    for row in csv.DictReader(CSV.splitlines()):
        assert chance_of_any([row["id"]]) == pytest.approx(float(row["chance"]), abs=0.0000501), row


def test_the_chance_of_several_cards_counts_no_throw_twice():
    assert chance_of_any([]) == 0
    assert chance_of_any(["G1", "G2"]) == pytest.approx(1 - (4 / 6) ** 7)
    assert chance_of_any(["G7", "Y2"]) == pytest.approx(1 - (5 / 6) ** 7)
    assert chance_of_any(["G1", "G7", "A1"]) == pytest.approx(1 - (5 / 6) ** 7)
    met = sum(sum(red) >= 12 or len(set(red)) < 3 for red in product(range(1, 7), repeat=3))
    assert chance_of_any(["Y17", "Y13"]) == pytest.approx(met / 216)


@pytest.mark.parametrize(
    ("task", "met", "missed"),
    [
        ("show any 2 2", "2111 112", "2111 111"),
        ("show red 1 6", "2222 612", "1222 622"),
        ("show blue 3", "1113 111", "1111 333"),
        ("count blue 2 odd", "1322 222", "1222 111"),
        ("count red 3 even", "1111 246", "2222 245"),
        ("count any 5 3-6", "3456 611", "3456 211"),
        ("none red 6", "6666 125", "1111 126"),
        ("run blue 3", "5134 111", "1245 333"),
        ("run any 4", "3116 452", "6123 111"),
        ("alike red 2", "1234 565", "1111 123"),
        ("pairs any 2", "1234 125", "1111 234"),
        ("different blue 3", "1123 111", "1122 345"),
        ("twins any 1", "1234 456", "1122 334"),
        ("atleast red 10", "1111 244", "6666 144"),
        ("atmost blue 15", "6621 666", "6622 111"),
    ],
)
def test_tasks(task, met, missed):
    assert read_task(task).met_by(dice(met))
    assert not read_task(task).met_by(dice(missed))


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_two_tasks_read_alike(language):
    worded = {task_of(card, words(language, "geht-noch-was")) for card in ONE_OF_EACH_TASK}
    assert len(worded) == len(ONE_OF_EACH_TASK)


def test_no_two_tasks_look_alike():
    assert len({card_face(card, 62).tobytes() for card in ONE_OF_EACH_TASK}) == len(ONE_OF_EACH_TASK)


def test_plain_words():
    english, german = (words(language, "geht-noch-was") for language in ("en", "de"))
    assert task_of("G13", english) == "two blue dice in a row"
    assert task_of("Y21", english) == "a 1, a 2 and a 3"
    assert task_of("R9", german) == "drei ungerade rote Würfel"
    assert [percent(chance, english) for chance in (0.724, 0.9999, 1)] == ["72%", "99%", "100%"]
