"""Chance method 2: the same dice for everyone, as docs/fair-dice.md gives them."""

import json
import re
from collections import Counter
from io import StringIO
from pathlib import Path
from random import Random

import pytest

from bot.table import seating
from bot.table.export import record_of
from bot.table.model import By, Seat
from bot.table.refusals import Refused
from bot.table.spec import TableSpec
from bot.table.transaction import Transaction
from bot.table.undo import undo
from engines.chance import KEYED, SeededChance
from engines.record import write_record
from tests.hosting.test_verify import numbers

SEED, SALT = "5e" * 32, "daily:2026-03-29"
CLASSIC = {"sheet": "classic"}


def begun(game, players=1, options=None):
    table = TableSpec(game, options or {}, seed=SEED, method=KEYED).empty_table("a" * 12, 1)
    table.seats = [Seat(name, name) for name in ("Ann", "Ben", "Cem")[:players]]
    tx = Transaction(table, 1)
    seating.begin(tx, SALT)
    return tx


def make(tx, *moves):
    """Returns the dice that the last of the moves threw."""
    for move in moves:
        # A table's chance is made anew for each move, from what is stored.
        tx.make(tx.due()[0], tx.engine.parse(move), By.PERSON)
    return tx.log[-1].dice


def played(tx, seed, at_random=0.0):
    """Yields before each move, with the seat and the move."""
    engine, rng = tx.engine, Random(seed)
    while due := tx.due():
        views = [engine.view(tx.state, seat) for seat in range(len(tx.table.seats))]
        offers = [(seat, move) for seat, view in enumerate(views) if (move := engine.volunteer(view, seat))]
        seat = rng.choice(due)
        if offers:
            seat, move = offers[0]
        elif rng.random() < at_random:
            move = rng.choice(engine.legal(tx.state, seat))
        else:
            move = engine.simple(views[seat], seat, rng)
        yield seat, move
        tx.make(seat, move, By.PERSON)


def streams(tx, seed):
    """Plays to the end, and names the stream and the count of each draw as the page does."""
    found, turns, throws = [], Counter(), Counter()
    round_before, rolls, agains, extra = 0, 0, 0, 0
    for seat, move in played(tx, seed):
        verb, *rest = str(move).split()
        match tx.table.game, verb:
            case "kniffel", "roll" | "keep":
                throws[seat] += 1
                found.append((f"dice-{seat + 1}-{turns[seat] + 1}-{throws[seat]}", 5 - len(rest)))
            case "kniffel", _:
                turns[seat], throws[seat] = turns[seat] + 1, 0
            case "geht-noch-was", "roll":
                rolls = 1 if round_before < (round_before := tx.state.board.round) else rolls + 1
                found.append((f"dice-{round_before}-{rolls}", 7))
            case "rungholt", "roll":
                found.append((f"dice-{len(found) + 1}", 5))
            case "icecool", "again":
                extra = agains = agains + 1
            case "icecool", "flick":
                number = tx.state.board.round + 1
                turns[number] += not extra
                found.append((f"tremor-{number}-{turns[number]}-{extra}", 2))
                extra = 0
    return found


def exported(tx):
    return json.loads(write_record(record_of(tx, tx.log, tx.now)))


GAMES = [
    ("kniffel", 1, CLASSIC),
    ("kniffel", 2, CLASSIC | {"turns": "together"}),
    ("geht-noch-was", 1, {}),
    ("geht-noch-was", 2, {}),
    ("rungholt", 1, {"map": "new"}),
    ("icecool", 1, {"start": "drawn"}),
    ("icecool", 3, {}),
]


@pytest.mark.parametrize(("game", "players", "options"), GAMES)
def test_the_page_gives_every_draw_and_verify_names_a_forged_one(spieltisch, game, players, options):
    tx = begun(game, players, options)
    named, record = streams(tx, 1), exported(tx)
    assert record["method"] == 2 and len(dict(named)) == len(named) > 3
    assert (game, players) != ("icecool", 3) or any(not stream.endswith("-0") for stream, _ in named)
    field, bound, shift = ("tremors", 2001, -1000) if game == "icecool" else ("dice", 6, 1)
    draws = ((numbers(record, stream), count) for stream, count in named)
    assert record[field] == [below(bound) + shift for below, count in draws for _ in range(count)]
    for deck, cards in record.get("decks", {}).items():
        rest, below = sorted(cards, key=str), numbers(record, f"deck-{deck}")
        assert cards == [rest.pop(below(len(rest))) for _ in cards]

    assert spieltisch("replay", record)[0] == 0
    status, output, _ = spieltisch("verify", record)
    assert status == 0 and record["commitment"] in output
    first, second, *others = record[field]
    status, output, _ = spieltisch("verify", record | {field: [first, second % 6 + 1, *others]})
    assert status == 1 and f"2 is {second % 6 + 1}, but the seed gives {second}" in output
    assert spieltisch("verify", record | {"method": 1})[0] == 1


def test_verify_says_when_a_seed_comes_out_and_knows_no_third_method(spieltisch):
    tx = begun("kniffel", 1, CLASSIC)
    make(tx, "roll")
    status, _, error = spieltisch("verify", exported(tx))
    assert status == 2 and "every time zone" in error
    status, _, error = spieltisch("verify", exported(tx) | {"seed": SEED, "method": 3})
    assert status == 2 and "method 3 is newer" in error


def test_the_program_on_the_page_runs(tmp_path, monkeypatch):
    tx = begun("kniffel", 1, CLASSIC)
    streams(tx, 1)
    page = (Path(__file__).parents[2] / "docs/fair-dice.md").read_text()
    program = re.findall(r"```python\n(.*?)```", page.partition("## Method 2")[2], re.S)[0]
    monkeypatch.chdir(tmp_path)
    Path("game.json").write_text(json.dumps(exported(tx)))
    names = {"open": lambda name: StringIO(Path(name).read_text())}
    exec(program, names)
    assert names["turn"] == 14 and next(names["dice"], None) is None


def test_every_kniffel_turn_opens_alike_whatever_was_done_before():
    openings, logs = [], []
    for seed in range(4):
        tx, found = begun("kniffel", 1, CLASSIC), {}
        for _ in played(tx, seed, at_random=seed / 3):
            if tx.state.throws == 1:
                found[tx.state.lap] = tx.state.dice
        openings.append(found)
        logs.append(sum(len(entry.dice) for entry in tx.log))
    assert len(set(logs)) == 4
    assert openings == [openings[0]] * 4 and len(openings[0]) == 13 and len(set(openings[0].values())) > 9


def test_the_same_choice_gets_the_same_dice():
    hasty, patient, bold = (begun("kniffel", 1, CLASSIC) for _ in range(3))
    dice = make(hasty, "roll", "score ones", "roll")
    make(patient, "roll", "roll", "roll", "score sixes", "roll")
    make(bold, "roll", "roll", "score twos", "roll")
    three = make(hasty, f"keep {dice[0]} {dice[1]}")
    assert make(patient, f"keep {dice[0]} {dice[1]}") == three
    assert make(bold, "roll")[:3] == three
    assert make(bold, "roll") == make(hasty, "roll")


def test_geht_noch_was_throws_alike_however_long_the_earlier_rounds_were():
    seen, lengths = {}, set()
    for seed in range(4):
        tx = begun("geht-noch-was")
        for _ in played(tx, seed, at_random=seed / 3):
            if (board := tx.state.board).throws:
                assert seen.setdefault((board.round, board.throws), board.dice) == board.dice
        assert seen.setdefault("decks", tx.table.decks) == tx.table.decks
        lengths.add(sum(entry.move == "roll" for entry in tx.log))
    assert len(lengths) > 1 and {(number, 1) for number in range(1, 6)} <= set(seen)


def test_rungholt_has_the_same_island_and_water_whatever_is_built():
    careful, careless = (begun("rungholt", 1, {"map": "new"}) for _ in range(2))
    assert careful.state == careless.state
    for tx, at_random in ((careful, 0), (careless, 1)):
        list(played(tx, 1, at_random))
    first, second = ([entry.dice for entry in tx.log if entry.dice] for tx in (careful, careless))
    rounds = min(len(first), len(second))
    assert careful.state != careless.state and rounds > 5 and first[:rounds] == second[:rounds]


def test_a_keyed_throw_cannot_be_taken_back_and_adds_nothing_to_the_table():
    tx = begun("kniffel", 1, CLASSIC)
    make(tx, "roll", "roll")
    with pytest.raises(Refused):
        undo(tx, 0)
    streams(tx, 1)
    assert list(tx.table.counters) == ["dice"]


def test_draws_without_a_place_are_those_of_method_1():
    keyed, counted = SeededChance(SEED, SALT, method=KEYED), SeededChance(SEED, SALT)
    assert [keyed.dice(2) for _ in range(9)] == [counted.dice(2, (turn,)) for turn in range(9)]
