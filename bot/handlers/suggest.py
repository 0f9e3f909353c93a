"""Completions for what somebody is typing. Each is a label and the text that it stands for."""

import asyncio
from contextlib import suppress

from bot.chat import Request
from bot.chat.errors import Refused
from bot.games.registry import GAMES
from bot.handlers.context import Context
from bot.handlers.options import TABLE_OPTIONS, read_game
from bot.handlers.routing import open_tables, playing_in
from bot.screens.refusals import nearest_moves
from bot.services import Services
from bot.store import AWAY
from bot.store.models import Profile, Room
from bot.table.transaction import Transaction, Unreadable
from engines.notation import squeeze

Suggestions = list[tuple[str, str]]
MOST = 25
_STANDS_FOR = " ▸ "

_EXAMPLES = {
    "bot": ("simple", "strong"),
    "link": ("off",),
    "settings": (
        "remind 12h",
        "quiet 22-8",
        "zone Berlin",
        "away 3 days",
        "away off",
        "language de",
        "chat zone Berlin",
    ),
}


def arguments(command: str, typed: str) -> Suggestions:
    if command in _EXAMPLES:
        return [(text, text) for text in _EXAMPLES[command] if squeeze(typed) in squeeze(text)]
    return [(game.title, name) for name, game in GAMES.items() if squeeze(typed) in squeeze(game.title)]


def options(game: str, typed: str) -> Suggestions:
    """Completes the last of the options typed so far."""
    offered = dict(TABLE_OPTIONS)
    with suppress(Refused):
        for option in read_game(game).engine.options:
            values = option.values
            offered[option.name] = (str(values[0]), option.default) if isinstance(values, range) else values
    settled, _space, last = typed.rpartition(" ")
    pairs = (
        f"{name}={value}" for name, values in offered.items() if f"{name}=" not in settled for value in values
    )
    texts = [f"{settled} {pair}".strip() for pair in pairs if last.lower() in pair]
    return [(text, text) for text in texts[:MOST]]


def meant(typed: str) -> str:
    """After a paste or an edit, Discord sends a suggested move's label in place of its text."""
    return typed.rpartition(_STANDS_FOR)[2]


async def moves(services: Services, request: Request) -> Suggestions:
    """The sender's legal moves, nearest to the request's text first."""
    with suppress(Unreadable, *AWAY):
        documents = services.store.documents
        room, profile = (
            await documents.get(Room, request.chat.room),
            await documents.get(Profile, request.person),
        )
        context = Context(services, request, room, profile)
        sittings = [
            Transaction(table, services.clock())
            for table in await open_tables(context)
            if playing_in(table, context.person)
        ]

        def nearest() -> Suggestions:
            found = (
                nearest_moves(
                    sitting, sitting.table.seat_of(context.person) or 0, request.text, context.language, MOST
                )
                for sitting in sittings
            )
            return [(f"{label}{_STANDS_FOR}{move}", move) for moves in found for move, label in moves][:MOST]

        return await asyncio.to_thread(nearest)
    return []
