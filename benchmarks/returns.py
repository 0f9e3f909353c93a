"""How often a game played over days makes a player come back, with and without standing orders.

`python -m benchmarks.returns [GAME …]`. Everyone plays as the simple computer player does. A player comes back
one wait after becoming due, stays for as long as there is something to decide, and then leaves.
"""

import sys
from collections.abc import Iterator, Mapping
from random import Random
from statistics import mean, stdev

from bot.games.base import AnyGame
from bot.games.registry import GAMES
from bot.texts import SOURCE
from engines.base import AnyEngine
from engines.chance import QuickChance

GAMES_PLAYED = 60
Orders = Mapping[str, int]


class SlowGame:
    def __init__(self, engine: AnyEngine, players: int, orders: Orders, seed: int) -> None:
        self.engine, self.orders, self.rng = engine, orders, Random(seed)
        self.chance = QuickChance(self.rng)
        self.state = engine.setup(players, engine.defaults(), self.chance)
        self.returns = self.waits = 0

    def _unasked(self, seat: int) -> object | None:
        engine = self.engine
        move = engine.forced(self.state, seat)
        if move is None and self.orders:
            return engine.standing(engine.view(self.state, seat), seat, self.orders)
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
        engine = self.engine
        while awaited := self._awaited():
            self.waits += 1
            for seat in self.rng.sample(awaited, len(awaited)):
                self.returns += seat in self._awaited()
                while seat in self._awaited():
                    move = engine.simple(engine.view(self.state, seat), seat, self.rng)
                    self.state = engine.apply(self.state, seat, move, self.chance)
        return self


def order_sets(game: AnyGame) -> Iterator[tuple[str, Orders]]:
    """No orders, each order alone, and one of every kind together."""
    orders = game.orders(game.words(SOURCE))
    yield "no orders", {}
    for order in orders:
        yield order.label, {order.name: order.value}
    yield "one order of every kind", {order.name: order.value for order in orders}


def measure(game: AnyGame, players: int, orders: Orders, games: int) -> tuple[list[float], float]:
    """Each game's returns a player, and the mean number of waits one after another."""
    played = [SlowGame(game.engine, players, orders, seed).play() for seed in range(games)]
    return [one.returns / players for one in played], mean(one.waits for one in played)


def report(game: AnyGame, players: int) -> None:
    print(f"{game.engine.name}, {players} players, {GAMES_PLAYED} games a line")
    usual = 0.0
    for label, orders in order_sets(game):
        returns, waits = measure(game, players, orders, GAMES_PLAYED)
        usual = usual or mean(returns)
        margin = 1.96 * stdev(returns) / GAMES_PLAYED**0.5
        print(
            f"  {label:44} {mean(returns):5.1f} ± {margin:3.1f} returns a player "
            f"({mean(returns) / usual:4.0%}), {waits:5.1f} waits"
        )


def main() -> None:
    for name in sys.argv[1:] or GAMES:
        game = GAMES[name]
        if game.orders(game.words(SOURCE)):
            for players in sorted({2, game.engine.seats[-1]}):
                report(game, players)


if __name__ == "__main__":
    main()
