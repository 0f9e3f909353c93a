"""The slow lobby's estimate of days beside the simulated median, for every game and number of players.

`python -m benchmarks.estimates [GAME …] [--games N]`. It runs on the engines alone, with the people of
`slow_games`, who play as the simple computer player does and stay for as long as they have something to decide.
"""

import argparse
from collections.abc import Iterator, Mapping, Sequence
from random import Random
from statistics import mean, median

from benchmarks.phones import BEGIN, looks
from bot.games.base import AnyGame
from bot.games.registry import GAMES
from bot.host.clock import DAY
from bot.texts import SOURCE
from engines.base import AnyEngine, Options
from engines.chance import QuickChance

Orders = Mapping[str, int]
# Those that change a game's length.
VARIANTS: Mapping[str, Sequence[Options]] = {
    "kniffel": ({}, {"turns": "together"}),
    "cube": ({"target": "1"}, {}),
}


class SlowGame:
    def __init__(self, engine: AnyEngine, options: Options, orders: Sequence[Orders], seed: int) -> None:
        self.engine, self.orders, self.rng = engine, orders, Random(seed)
        self.chance = QuickChance(self.rng)
        self.state = engine.setup(len(orders), options, self.chance)
        self.days, self.visits, self.own, self.ordered = 0.0, 0, 0, 0

    def _unasked(self, seat: int) -> object | None:
        engine = self.engine
        move = engine.forced(self.state, seat)
        if move is None and self.orders[seat]:
            move = engine.standing(engine.view(self.state, seat), seat, self.orders[seat])
            self.ordered += move is not None
        return move

    def _awaited(self) -> tuple[int, ...]:
        """Plays what the table would play by itself, and returns the seats that have to decide."""
        while True:
            due = self.engine.due(self.state)
            for seat in due:
                if (move := self._unasked(seat)) is not None:
                    self.state = self.engine.apply(self.state, seat, move, self.chance)
                    break
            else:
                return due

    def play(self) -> "SlowGame":
        engine, awaited = self.engine, self._awaited()
        for moment, seat in looks(len(self.orders), BEGIN, self.rng):
            if not awaited:
                break
            self.days, self.visits = (moment - BEGIN) / DAY, self.visits + (seat in awaited)
            while seat in awaited:
                move = engine.simple(engine.view(self.state, seat), seat, self.rng)
                self.state = engine.apply(self.state, seat, move, self.chance)
                self.own, awaited = self.own + 1, self._awaited()
        return self


def suggested_orders(game: AnyGame) -> Orders:
    return {order.name: order.value for order in game.orders(game.words(SOURCE)) if order.suggested}


def measure(game: AnyGame, options: Options, players: int, ordering: int, games: int) -> list[SlowGame]:
    """`ordering` of the players, at random seats, take the suggested orders."""
    orders = [suggested_orders(game)] * ordering + [{}] * (players - ordering)
    return [
        SlowGame(game.engine, options, Random(seed).sample(orders, players), seed).play()
        for seed in range(games)
    ]


def tables(game: AnyGame) -> Iterator[tuple[Options, int, int]]:
    for variant in VARIANTS.get(game.engine.name, [{}]):
        for players in (count for count in (2, 3, 4, 6, 8) if count in game.engine.seats):
            for ordering in (
                sorted({0, players // 2, players - 1, players}) if suggested_orders(game) else (0,)
            ):
                yield variant, players, ordering


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=GAMES, metavar="GAME")
    parser.add_argument("--games", type=int, default=30)
    given = parser.parse_args()
    for name in given.names:
        game = GAMES[name]
        for variant, players, ordering in tables(game):
            options = game.engine.defaults() | dict(variant)
            played = measure(game, options, players, ordering, given.games)
            said, took = game.days(options, players, ordering), median(one.days for one in played)
            print(
                f"{name} {dict(variant) or ''} {players} players, {ordering} with orders: estimate {said:.1f} days, "
                f"median {took:.1f} ({said / took - 1:+.0%}), {mean(one.visits for one in played) / players:.1f} "
                f"visits a player, {mean(one.own / (one.own + one.ordered) for one in played):.0%} own decisions",
                flush=True,
            )


if __name__ == "__main__":
    main()
