"""`replay`, `hint` and `simulate`."""

import codecs
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.games.registry import GAMES
from engines.record import RecordError, read_record
from engines.replay import IllegalMove, Replay

EXAMPLE = {
    "format": 1,
    "game": "kniffel",
    "players": ["Ann", "Ben"],
    "options": {},
    "dice": [1, 3, 2, 6, 3, 2, 3, 3, 6, 6],
    "moves": [["Ann", "roll"], ["Ann", "keep 1 2 3"], ["Ann", "keep 2 2 3 3"], ["Ann", "score full-house"]],
}
AFTER_EXAMPLE = {
    "finished": False,
    "scores": {"Ann": 25, "Ben": 0},
    "winners": [],
    "to_act": ["Ben"],
    "legal": {"Ben": ["roll"]},
}


def test_replay_gives_one_line_a_file_and_status_2_for_an_illegal_move(spieltisch):
    assert spieltisch("replay", EXAMPLE, "--json")[:2] == (0, [AFTER_EXAMPLE])
    wrong = EXAMPLE | {"moves": [["Ann", "roll"], ["Ann", "keep 4"]]}
    status, lines, _ = spieltisch("replay", wrong, b"{", EXAMPLE, "--json")
    assert status == 2 and lines[0]["illegal"] == 2 and "1 2 3 3 6" in lines[0]["reason"]
    assert "not JSON" in lines[1]["error"] and lines[2] == AFTER_EXAMPLE
    assert "Ann: 25" in spieltisch("replay", EXAMPLE)[1]


@pytest.mark.parametrize(
    "saved",
    [
        codecs.BOM_UTF8 + json.dumps(EXAMPLE, indent=1).replace("\n", "\r\n").encode(),
        json.dumps(EXAMPLE).encode("utf-16"),
        f"```json\n{json.dumps(EXAMPLE)}\n```\n".encode(),
        {name.upper() + " ": value for name, value in EXAMPLE.items()} | {"comment": "more fields are fine"},
        EXAMPLE
        | {
            "game": " Kniffel",
            "moves": [[f" {name.lower()}", f"{move.upper()} "] for name, move in EXAMPLE["moves"]],
        },
        EXAMPLE | {"format": "1", "dice": list(map(str, EXAMPLE["dice"]))},
    ],
)
def test_a_record_reads_the_same_however_it_was_saved(spieltisch, saved):
    assert spieltisch("replay", saved, "--json")[:2] == (0, [AFTER_EXAMPLE])


@pytest.mark.parametrize(
    ("record", "cause"),
    [
        (b"", "not JSON"),
        ([], "one JSON object"),
        (b"[" * 100_000, "nested deeper"),
        (b" " * 2_000_001, "larger than"),
        (EXAMPLE | {"format": 2}, "upgrade"),
        (EXAMPLE | {"game": "skat"}, "no game 'skat'"),
        (EXAMPLE | {"players": []}, "1 to 8 players"),
        (EXAMPLE | {"players": ["Ann", "Ann"]}, "same name"),
        (EXAMPLE | {"options": {"jokers": "2"}}, "no option 'jokers'"),
        (EXAMPLE | {"dice": [1, 7]}, "dice[1]"),
        (EXAMPLE | {"dice": [1, 2]}, "only 2 left"),
        (EXAMPLE | {"moves": [["Ivo\x1b[2J", "roll"]]}, "not among the players"),
        (EXAMPLE | {"moves": [["Ben", "roll"]]}, "not your turn"),
        ("no-such-file.json", "cannot be read"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_broken_record_gets_one_line_with_the_cause(spieltisch, record, cause):
    status, _, error = spieltisch("replay", record)
    assert status == 2 and cause in error and len(error.splitlines()) == 1 and "\x1b" not in error


JSON = st.recursive(
    st.none() | st.integers() | st.floats() | st.text(max_size=6),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=6,
)


@settings(max_examples=200)
@given(
    st.binary(max_size=40)
    | st.dictionaries(st.sampled_from([*EXAMPLE, "decks", "tremors"]), JSON, max_size=2),
    st.sampled_from(list(GAMES)),
)
def test_any_file_replays_or_is_refused_with_a_cause(change, game):
    try:
        replay = Replay(
            read_record(
                change
                if isinstance(change, bytes)
                else json.dumps(EXAMPLE | {"game": game} | change).encode()
            )
        ).run()
        assert len(replay.engine.scores(replay.state)) == len(replay.players)
    except RecordError as error:
        assert str(error)
    except IllegalMove as move:
        assert move.number >= 1


def test_hint_gives_the_move_for_the_first_seat_due(spieltisch):
    straight = EXAMPLE | {"dice": [2, 3, 4, 5, 6], "moves": [["Ann", "roll"]]}
    status, (line,), _ = spieltisch("hint", straight, "--json")
    assert (status, line["move"], line["player"]) == (0, "score large-straight", "Ann") and line["reason"]


def test_simulate_is_seeded_and_rotates_seats(spieltisch):
    arguments = ("simulate", "kniffel", "--games", "4", "--players", "random,simple", "--seed", "7", "--json")
    (first,), (second,) = spieltisch(*arguments)[1], spieltisch(*arguments)[1]
    assert first | {"seconds": 0} == second | {"seconds": 0}
    assert (
        first["games"] == 4 and first["wins"] == [0, 4] and 4 * 2 * 18 * 2 <= first["moves"] <= 4 * 2 * 18 * 4
    )
    assert all(
        low < mean < high
        for mean, (low, high) in zip(first["mean_scores"], first["mean_score_intervals"], strict=True)
    )
    # Wilson's interval for 4 of 4 starts at 4 / (4 + 1.96²).
    assert first["win_share_intervals"][1] == pytest.approx([0.510, 1], abs=0.001)
    assert "95 % interval" in spieltisch("simulate", "kniffel", "--games", "2", "--players", "random")[1]
    for wrong, cause in (
        (("skat",), "no game"),
        (("kniffel", "--players", "genius"), "no player"),
        (("kniffel", "--option", "a=1"), "no option"),
    ):
        status, _, error = spieltisch("simulate", *wrong)
        assert status == 2 and cause in error


@pytest.mark.parametrize("outcome", ["\ud800", ["\udfff"], {"\ud800": 1}])
@pytest.mark.parametrize("command", ["replay", "hint", "verify"])
def test_half_a_character_anywhere_in_a_record_gets_one_line(spieltisch, command, outcome):
    record = {"game": "icecool", "players": ["Ann", "Ben"], "moves": [["Ann", "flick 0 50", outcome]]}
    status, _, error = spieltisch(command, record)
    assert status == 2 and "half of a character" in error and len(error.splitlines()) == 1


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_names_stay_as_written_in_any_editors_encoding(encoding):
    names = ["Jörg", "Zoë “€”"]
    saved = json.dumps(EXAMPLE | {"players": names}, ensure_ascii=False).encode(encoding)
    assert read_record(saved).players == names
