"""The daily game's table: which game a date has, and the computer's try."""

from datetime import date
from functools import lru_cache
from random import Random

from bot.table import seating
from bot.table.model import By, Seat, Table
from bot.table.occasion import Daily
from bot.table.spec import TableSpec
from bot.table.transaction import Transaction
from engines.chance import KEYED
from engines.registry import ENGINES
from engines.simulate import computer_move


def daily_games() -> list[str]:
    return [name for name, engine in ENGINES.items() if engine.daily is not None]


def in_rotation(day: date) -> str:
    """It is the same in all chats, so that one try serves them all."""
    games = daily_games()
    return games[day.toordinal() % len(games)]


def salt_of(game: str, day: date) -> str:
    return f"daily:{game}:{day}"


def spec_of(game: str, day: date, seed: str, seat: Seat) -> TableSpec:
    options, occasion = ENGINES[game].daily or {}, Daily(day.isoformat())
    return TableSpec(game, options, [seat], seed, hints=False, method=KEYED, occasion=occasion)


@lru_cache(maxsize=16)
def _played_by_computer(game: str, options: tuple[tuple[str, str], ...], seed: str, salt: str) -> Transaction:
    spec = TableSpec(game, dict(options), seed=seed, method=KEYED)
    # Its own whims are fixed too, so that every process shows the same game.
    tx, rng = Transaction(spec.empty_table("", 0), 0), Random(salt)
    seating.sit_down(tx, seating.computer("strong"))
    seating.begin(tx, salt)
    while tx.due():
        forced = tx.engine.forced(tx.state, 0)
        move = computer_move(tx.engine, "strong", tx.state, 0, rng) if forced is None else forced
        tx.make(0, move, By.COMPUTER)
    return tx


def computers_try(table: Table) -> Transaction:
    """What the strong player makes of this table's luck. The first call takes long, so use a thread."""
    return _played_by_computer(table.game, tuple(table.options.items()), table.seed, table.salt)
