"""Completions for what somebody is typing. Each is a label and the text that it stands for."""

import asyncio
from contextlib import suppress

from bot.chat import Request
from bot.chat.errors import UserError
from bot.games.registry import GAMES
from bot.handlers.command import Argument
from bot.handlers.context import Context, Shared
from bot.handlers.options import TABLE_OPTIONS, read_game
from bot.handlers.routing import open_tables, playing_in
from bot.handlers.tournament import terms
from bot.host.errors import Unreadable
from bot.screens.refusals import nearest_moves
from bot.store import AWAY
from bot.store.models import Profile, Room
from bot.table.snapshot import Snapshot
from engines.notation import squeeze

Suggestions = list[tuple[str, str]]
MOST = 25
_STANDS_FOR = " ▸ "


def arguments(argument: Argument, typed: str) -> Suggestions:
    if argument.examples or not argument.completed:
        return [(text, text) for text in argument.examples if squeeze(typed) in squeeze(text)]
    return [(game.title, name) for name, game in GAMES.items() if squeeze(typed) in squeeze(game.title)]


def options(game: str, typed: str, command: str = "play") -> Suggestions:
    """Completes the last of the options typed so far."""
    offered = dict(terms.SUGGESTED if command == "tournament" else TABLE_OPTIONS)
    with suppress(UserError):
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


async def moves(shared: Shared, request: Request) -> Suggestions:
    """The sender's legal moves, nearest to the request's text first."""
    person, documents = request.sender.person, shared.services.store.documents
    if not shared.searches.admits(person, shared.services.clock()):
        return []
    with suppress(Unreadable, *AWAY):
        room, profile = await documents.get(Room, request.chat.room), await documents.get(Profile, person)
        context = Context(shared, request, room, profile)
        tables = [stored.table for stored in await open_tables(context) if playing_in(stored.table, person)]

        def nearest() -> Suggestions:
            found = (
                nearest_moves(
                    Snapshot(table),
                    table.seat_of(person) or 0,
                    request.text,
                    context.language,
                    MOST,
                    canonical=True,
                )
                for table in tables
            )
            return [(f"{label}{_STANDS_FOR}{move}", move) for moves in found for move, label in moves][:MOST]

        return await asyncio.to_thread(nearest)
    return []
