"""Results that are counted without a game being played, and reading a leaderboard's page."""

import itertools
import re

from bot.chat import Chat, Place
from bot.services.ratings import count_result
from bot.store.audience import Audience
from bot.store.tables import Stored
from bot.table import seating
from bot.table.model import Seat
from bot.table.spec import TableSpec
from bot.table.transaction import Transaction
from tests.support.kniffel import last_round

THREAD, OTHER = Chat("memory", "thread"), Chat("memory", "other")
_numbers = itertools.count()


def finished(scores, now, chats, **spec):
    """A Kniffel table that has just ended with these totals by name."""
    tx = Transaction(TableSpec("kniffel", **spec).empty_table(f"r{next(_numbers):011}", now), now)
    for name in scores:
        seating.sit_down(tx, Seat(name, f"memory:{name}"))
    seating.begin(tx, "salt")
    tx.set_state(last_round(*scores.values()))
    tx.end("finished")
    tx.table.winners = tuple(at for at, score in enumerate(scores.values()) if score == max(scores.values()))
    return Stored(tx.table, Audience(list(chats)))


async def count(parlour, scores, chat=None, **spec):
    await count_result(parlour.store, finished(scores, parlour.clock(), [chat or parlour.chat], **spec))


def on_a_server(channel=None):
    """With a channel, the place of one of its threads."""
    return Place(parent=channel, server="memory:guild")


async def stats(parlour, name="Ann", text="", chat=None, **fields):
    return (await parlour.say(name, f"/stats {text}", chat, **fields)).source.message


def rows(message):
    """By name: place, played, won, best, mean and rating."""
    row = r"(\d+)\. (.*): played (\S+), won (\S+), best (\S+), mean (\S+), rating (\S+)"
    return {name: (place, *figures) for place, name, *figures in re.findall(row, message.twin)}


def played(message):
    return {name: int(row[1]) for name, row in rows(message).items()}


def ratings(message):
    return {name: row[5] for name, row in rows(message).items()}
