"""Keeping one page up to date with its table."""

import asyncio
from collections.abc import Hashable
from typing import Any

from bot.adapters.web.hub import Hub
from bot.adapters.web.wire import Frame, add_flight, table_frame
from bot.screens.scenes import game_of
from bot.screens.touch import TouchScreen, touch_screen
from bot.services import Services
from bot.services.newcomers import newcomers
from bot.services.ratings import personal_bests
from bot.store import Store
from bot.store.tables import Stored
from bot.table.snapshot import Snapshot
from render.scene import Picture
from render.spots import Playback


async def screen_of(store: Store, stored: Stored, seat: int | None, language: str) -> TouchScreen:
    table, snapshot = stored.table, Snapshot(stored.table)
    bests = await personal_bests(store, table) if table.status == "finished" else []
    new = await newcomers(store, snapshot, seat) if seat is not None and game_of(table).lesson else ()
    return await asyncio.to_thread(touch_screen, snapshot, stored.audience, seat, language, bests, new)


class View:
    """Remembers what the page shows, so that it is sent only what is new."""

    def __init__(self, services: Services, hub: Hub) -> None:
        self._services, self._hub = services, hub
        self._fields: dict[str, Any] | None = None
        self._gist: object = None
        self._decision = 0

    async def _draw(self, gist: Hashable, what: Picture | Playback | None, patience: float) -> Any:
        return what and await self._hub.draw(gist, what.draw, patience)

    async def update(self, stored: Stored, seat: int | None, language: str, patience: float) -> Frame | None:
        table = stored.table
        screen = await screen_of(self._services.store, stored, seat, language)
        face, frame, first = screen.face, table_frame(table.id, screen, language), self._fields is None
        if frame.fields == self._fields:
            return None
        fields = dict(frame.fields)
        # A page that has just opened shows how things stand, and not how they came about.
        if face.tumble and not first and face.tumble.number > self._decision:
            frame.fields["tumble"] = {"dice": face.tumble.dice}
        playback = (
            face.playback if face.playback and not first and face.playback.number > self._decision else None
        )
        # A twin says all that its picture shows. Only the player who is due sees where to tap.
        gist = (table.id, language, table.ended, bool(face.spots or face.sling), fields["twin"])
        picture = face.picture if gist != self._gist or playback else None
        flight, png = await asyncio.gather(
            self._draw((table.id, language, playback and playback.number), playback, patience),
            self._draw(gist, picture, patience),
        )
        if flight:
            add_flight(frame, flight)
        if png:
            frame.fields["picture"] = {"blob": frame.attach(png)}
        self._fields, self._gist, self._decision = fields, gist, table.decision
        return frame
