"""Rungholt's fresh islands: their shapes, and how games on them end.

python -m benchmarks.islands [--islands 200] [--first 1000] [--players 3] [--map new] [--sheet FILE]
"""

import argparse
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from random import Random
from statistics import fmean

from PIL import Image

from bot.cli.simulation import share_interval
from engines.base import Refusal
from engines.chance import SeededChance
from engines.rungholt import Rungholt, rules, simple, suggest
from engines.rungholt.grid import COLUMNS, ROWS, beyond, outline
from engines.rungholt.island import RESCUE_POINTS, Island
from engines.rungholt.moves import Dam, Move
from engines.rungholt.state import State
from render.rungholt.terrain import terrain

ENGINE = Rungholt()
Player = Callable[[State, int], Move]
_CELL, _ACROSS = 24, 10


def strong(state: State, seat: int) -> Move:
    return ENGINE.advise(state, seat, Random(0)).move


def dam_for_me(state: State, seat: int) -> Move:
    """Presses that button whenever the dice allow it, and otherwise plays as `simple` does."""
    if state.rolled and not state.water_left(seat) and rules.dams_in_hand(state, seat):
        return Dam(suggest.dams(state, seat)[0])
    return simple.best_move(state, seat)


def play(player: Player, players: int, map: str, seed: int) -> State:
    chance = SeededChance(str(seed), "islands")
    state = ENGINE.setup(players, ENGINE.defaults() | {"map": map}, chance)
    while due := ENGINE.due(state):
        after = ENGINE.apply(state, due[0], player(state, due[0]), chance)
        assert not isinstance(after, Refusal)
        state = after
    return state


def shapes(islands: Sequence[Island]) -> Iterator[str]:
    lands = [island.chart.land for island in islands]
    whole = sum(beyond(land & -land, outline(land)) == land for land in lands)
    sizes = [land.bit_count() for land in lands]
    yield f"{len({island.map for island in islands})} different maps, with {len(set(lands))} different coasts"
    yield f"{whole} of {len(lands)} are one piece, of {min(sizes)} to {max(sizes)} fields"


def results(games: Sequence[State]) -> Iterator[str]:
    islands = [island for game in games for island in game.islands]
    saved = [sum(bool(each.secured & each.chart.city) for each in game.islands) for game in games]
    # The players of a game share their dice, so the interval counts games.
    low, high = share_interval(sum(saved) / len(games[0].islands), len(games))
    land = fmean(each.chart.points(each.secured & ~each.chart.city) for each in islands)
    rescues = fmean(RESCUE_POINTS * each.rescued for each in islands)
    score, share = fmean(each.score for each in islands), sum(saved) / len(islands)
    yield f"{sum(saved)} of {len(islands)} cities are saved: {share:.1%} ({low:.1%} to {high:.1%})"
    yield f"somebody saves theirs in {sum(map(bool, saved))} of {len(games)} games"
    yield f"land brings {land:.1f} points ({land / (land + rescues):.1%}), and rescues {rescues:.1f}"
    yield f"with the lost cities, the score is {score:.1f}"
    kinds = [len({each.secured for each in game.islands}) for game in games]
    alike = sum(len({each.dams for each in game.islands}) == 1 for game in games)
    yield f"all end with the same dams in {alike} games, and with the same secured fields in {kinds.count(1)}"
    yield f"no two secure the same fields in {kinds.count(len(games[0].islands))}"


def sheet(islands: Sequence[Island]) -> Image.Image:
    wide, high = COLUMNS * _CELL + 2, ROWS * _CELL + 2
    image = Image.new("RGB", (_ACROSS * wide, -(-len(islands) // _ACROSS) * high))
    for at, island in enumerate(islands):
        image.paste(terrain(island, _CELL, 0).image, (at % _ACROSS * wide, at // _ACROSS * high))
    return image


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("--islands", type=int, default=200)
    parser.add_argument(
        "--first", type=int, default=1000, help="the first seed; those below 1000 served for tuning"
    )
    parser.add_argument("--players", type=int, default=3, choices=ENGINE.seats)
    parser.add_argument("--map", default="new", choices=ENGINE.options[0].values)
    parser.add_argument("--sheet", type=Path, help="a PNG to draw all the islands into")
    given = parser.parse_args()
    seeds = range(given.first, given.first + given.islands)
    for player in (strong, dam_for_me):
        games = [play(player, given.players, given.map, seed) for seed in seeds]
        print(player.__name__, *results(games), sep="\n  ", flush=True)
    islands = [Island(game.islands[0].map) for game in games]
    print(*shapes(islands), sep="\n")
    if given.sheet:
        sheet(islands).save(given.sheet)


if __name__ == "__main__":
    main()
