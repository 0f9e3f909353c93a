"""Rungholt positions, written in the game's own notation."""

from msgspec.structs import replace

from engines.base import Refusal
from engines.chance import ScriptedChance
from engines.rungholt import Rungholt
from engines.rungholt.island import Island
from engines.rungholt.state import State

ENGINE = Rungholt()
ALL = [f"{column}{row}" for row in range(1, 10) for column in "ABCDEFG"]
CITY_RING = "C2n C2e C2s C2w"


def fields(names):
    return sum(1 << ALL.index(name) for name in names.split())


def all_but(names):
    return " ".join(name for name in ALL if name not in names.split())


def island(map=1, lost="", dams="", ditches="", soaked="", **counts):
    edges = sum(1 << ENGINE.parse(f"dam {edge}").edge for edge in dams.split())
    return Island(map, fields(lost), fields(ditches), fields(soaked), edges, **counts)


def attempt(state, seat, text, dice=()):
    move = ENGINE.parse(text)
    return move if isinstance(move, Refusal) else ENGINE.apply(state, seat, move, ScriptedChance(dice))


def play(state, seat, *texts):
    for text in texts:
        state = attempt(state, seat, text)
        assert not isinstance(state, Refusal), (text, state)
    return state


def thrown(dice, *islands, numbers="printed"):
    """The first seat has thrown the dice, given as five digits: blue, blue, white, white, red."""
    state = State(islands or (island(), island()), numbers)
    return attempt(state, 0, "roll", [int(face) for face in dice.replace(" ", "")])


def watered(dice, *islands, numbers="printed"):
    """The white and red dice are on the table, and everyone has entered the water on A9 and B9."""
    state = thrown(f"23{dice}", *islands, numbers=numbers)
    for seat in range(len(state.islands)):
        state = play(state, seat, "flood A9", "flood B9")
    return state


def without_water(state):
    """Everyone's water counts as entered, though no field has changed."""
    return replace(
        state, islands=tuple(replace(one, crossed=(0,) * len(state.water)) for one in state.islands)
    )


def legal(state, seat, verb=""):
    return [str(move) for move in ENGINE.legal(state, seat) if str(move).startswith(verb)]


def floodable(state, seat=0):
    return " ".join(move.split()[1] for move in legal(state, seat, "flood"))


def verbs(state, seat):
    return {move.split()[0] for move in legal(state, seat)}
