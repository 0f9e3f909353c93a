"""How many presses a round costs a player: `python -m benchmarks.presses [GAME …]`.

A computer player says which moves it wants, and a search finds the shortest way to them through the
game's real buttons. Each visit starts at the board with the panel closed, a question costs one more
press, and forced moves are free, as they are at a table.
"""

import argparse
import heapq
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from random import Random
from statistics import mean, median
from typing import Any

from bot.games.base import AnyGame, Choose, Open, Play
from bot.games.registry import GAMES
from bot.games.rungholt import entry
from engines.base import Options
from engines.chance import SeededChance
from engines.simulate import computer_move
from render.scene import Happening, Scene
from tests.support.scenes import NAMES

# Where buttons step through a continuum, such as an aim, the search has to give up somewhere.
_MOST_SCREENS = 400

# How many of the wanted moves are made, the draft, and whether the panel is open.
Place = tuple[int, str, bool]


@dataclass(frozen=True)
class Step:
    """A wanted move, with the position that it is made in."""

    move: Any
    forced: bool
    public: Scene[Any, Any]
    own: Scene[Any, Any]


@dataclass
class Tally:
    """Presses by game, seat and the number of the throw or lap. Seats that were not due are left out."""

    throws: Counter[tuple[int, int, int]] = field(default_factory=Counter)
    laps: Counter[tuple[int, int, int]] = field(default_factory=Counter)
    visits: int = 0
    # Visits whose moves no buttons lead to, and which would have to be typed.
    typed: int = 0


def _past_forced(steps: Sequence[Step], made: int) -> int:
    while made < len(steps) and steps[made].forced:
        made += 1
    return made


def _astray(game: AnyGame, steps: Sequence[Step], seat: int, draft: str) -> bool:
    """A draft of Rungholt holds a whole round, and there are too many to search those with an unwanted move."""
    if game.engine.name != "rungholt":
        return False
    entered = entry.read(steps[0].own.view, seat, draft).moves
    return entered != [step.move for step in steps[: len(entered)]]


def _ways_on(game: AnyGame, steps: Sequence[Step], seat: int, place: Place) -> Iterator[tuple[int, Place]]:
    """Where each button in sight leads, and at what cost, unless it makes an unwanted move."""
    made, draft, panel = place
    step = steps[made]
    keys = [*game.board(step.public, {seat: draft} if draft else {}).keys]
    if panel:
        keys += game.panel(step.own, seat, draft).keys
    for action in dict.fromkeys(button.action for group in keys for button in group.buttons):
        reaction = game.press(step.own, seat, draft, action)
        if isinstance(reaction, Open):
            yield 1, (made, draft, True)
        elif isinstance(reaction, Choose) and not _astray(game, steps[made:], seat, reaction.draft):
            yield 1, (made, reaction.draft, panel or reaction.panel)
        elif isinstance(reaction, Play):
            end = made + len(reaction.moves)
            if list(reaction.moves) == [wanted.move for wanted in steps[made:end]]:
                yield 1 + bool(reaction.ask), (_past_forced(steps, end), "", panel or reaction.panel)


def fewest_presses(game: AnyGame, steps: Sequence[Step], seat: int) -> int | None:
    queue: list[tuple[int, Place]] = [(0, (_past_forced(steps, 0), "", False))]
    seen: set[Place] = set()
    while queue and len(seen) < _MOST_SCREENS:
        presses, place = heapq.heappop(queue)
        if place[0] == len(steps):
            return presses
        if place not in seen:
            seen.add(place)
            for cost, onward in _ways_on(game, steps, seat, place):
                heapq.heappush(queue, (presses + cost, onward))
    return None


def count_game(game: AnyGame, players: int, options: Options, level: str, seed: int, tally: Tally) -> None:
    engine, rng, chance = game.engine, Random(seed), SeededChance(str(seed), "presses")
    state, number, throws = engine.setup(players, options, chance), 0, 0
    events: tuple[Happening[Any], ...] = ()

    def scene(seat: int | None) -> Scene[Any, Any]:
        view = engine.view(state, seat)
        return Scene(view, NAMES[:players], game.words("en"), options, engine.due(state), events)

    while due := engine.due(state):
        seat, lap, drawn = rng.choice(due), engine.lap(state), dict(chance.counters)
        steps: list[Step] = []
        # A visit lasts until the player has to wait, or has something new to look at.
        while seat in engine.due(state) and chance.counters == drawn:
            forced = engine.forced(state, seat)
            move = computer_move(engine, level, state, seat, rng) if forced is None else forced
            steps.append(Step(move, forced is not None, scene(None), scene(seat)))
            before, state, number = state, engine.apply(state, seat, move, chance), number + 1
            if (event := engine.event(before, seat, move, state)) is not None:
                events = (*events[-11:], Happening(number, seat, event))
            if engine.reveals(before, seat, move):
                break
        presses = fewest_presses(game, steps, seat)
        tally.visits += 1
        if presses is None:
            tally.typed += 1
        else:
            tally.throws[seed, seat, throws] += presses
            tally.laps[seed, seat, lap] += presses
        throws += chance.counters != drawn


def measure(game: AnyGame, players: int, games: int, level: str = "simple") -> Tally:
    tally = Tally()
    for seed in range(games):
        count_game(game, players, game.engine.defaults(), level, seed, tally)
    return tally


def _figures(counts: Counter[tuple[int, int, int]]) -> str:
    presses = list(counts.values())
    return f"median {median(presses):g}, mean {mean(presses):.2f}" if presses else "nothing counted"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="GAME", default=list(GAMES))
    parser.add_argument("--games", type=int, default=5, help="games for each number of players")
    parser.add_argument("--player", choices=("simple", "strong"), default="simple")
    arguments = parser.parse_args()
    if unknown := set(arguments.names) - set(GAMES):
        parser.error(f"there is no game {min(unknown)}; the games are {', '.join(GAMES)}")
    for name in arguments.names:
        game = GAMES[name]
        for players in sorted({game.engine.seats[0], 2, game.engine.seats[-1]}):
            tally = measure(game, players, arguments.games, arguments.player)
            typed = f"; {tally.typed} of {tally.visits} visits not by buttons" if tally.typed else ""
            print(
                f"{name:14} {players} playing: a throw {_figures(tally.throws)}; "
                f"a lap {_figures(tally.laps)}{typed}"
            )


if __name__ == "__main__":
    main()
