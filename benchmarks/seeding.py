"""Filling Redis with tables in mid-game, much faster than playing them would."""

import asyncio
import time
from collections.abc import Sequence
from functools import cache
from itertools import product
from random import Random

import msgspec

from benchmarks.crowd import Party
from benchmarks.rig import Rig
from bot.games.registry import GAMES
from bot.store.audience import Audience, Contact
from bot.store.models import Listing, Room
from bot.store.tables import Write
from bot.table import autoplay, playing, seating
from bot.table.model import Logged, Seat, Table
from bot.table.spec import TableSpec, new_table_id
from bot.table.transaction import Transaction


def _begun(game: str, players: int) -> Transaction:
    tx = Transaction(TableSpec(game, seed="0" * 64).empty_table(new_table_id(), time.time()), time.time())
    for seat in range(players):
        seating.sit_down(tx, Seat(f"P{seat}", f"person:{seat}"))
    seating.begin(tx, "salt")
    return tx


def step(tx: Transaction, rng: Random) -> None:
    """The simple computer's move for an awaited player, or the throw that is due."""
    if awaited := tx.table.awaited():
        seat = rng.choice(awaited)
        playing.play(tx, seat, [tx.engine.simple(tx.engine.view(tx.state, seat), seat, rng)])
    else:
        autoplay.move_by_itself(tx)


@cache
def positions(game: str, players: int) -> list[tuple[bytes, list[Logged]]]:
    """The snapshot and the log at each point of one game at which a player is awaited."""
    tx, rng, found = _begun(game, players), Random(1), []
    while not tx.table.ended:
        if tx.table.awaited() and not tx.table.auto_at:
            found.append((msgspec.json.encode(tx.table), list(tx.log)))
        step(tx, rng)
    return found


async def seed(rig: Rig, party: Party, game: str, progress: float) -> Transaction:
    """Seats the party at a slow table that far into the game. Its players have had their notice."""
    points, now = positions(game, len(party.names)), time.time()
    snapshot, log = points[int(progress * (len(points) - 1))]
    table = msgspec.json.decode(snapshot, type=Table)
    party.table = table.id = new_table_id()
    table.host, table.slow = party.person(party.names[0]), True
    for seat, name in zip(table.seats, party.names, strict=True):
        seat.name, seat.person, seat.active_at = name, party.person(name), now
        seat.noticed_at = seat.awaited_at and now
    tx = Transaction(table, now)
    tx.log, tx.log_kept = list(log), 0
    audience = Audience([party.chat], {seat.person: Contact(party.chat) for seat in table.seats})

    def list_it(room: Room) -> None:
        room.language, room.tables = "en", [*room.tables, Listing(table.id, now)]
        room.title = "Game night" if party.platform == "telegram" else "#games"

    await rig.store.tables.commit(table.id, 0, Write(tx, audience, []), None)
    await rig.store.documents.change(Room, party.chat.room, list_it)
    return tx


async def seed_many(
    rig: Rig, numbers: Sequence[int], platforms: Sequence[str] = ("telegram", "discord")
) -> list[Party]:
    """All games mixed, at two to four players."""
    games, rng, parties = list(GAMES), Random(numbers[0]), []
    # Played out first, or Redis' answers would time out behind it.
    for game, players in product(games, (2, 3, 4)):
        positions(game, players)
    await rig.store.redis.config_set("appendfsync", "no")
    for first in range(0, len(numbers), 50):
        batch = [
            Party(rig, number, platforms[number % len(platforms)], 2 + number % 3)
            for number in numbers[first : first + 50]
        ]
        await asyncio.gather(
            *(
                seed(rig, party, games[(first + at) % len(games)], rng.uniform(0.1, 0.7))
                for at, party in enumerate(batch)
            )
        )
        parties += batch
    await rig.store.redis.config_set("appendfsync", "always")
    return parties
