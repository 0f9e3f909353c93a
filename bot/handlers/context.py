"""One request while it is being served."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

from bot.chat import Answer, Chat, Message, Request
from bot.delivery.platform import Platform
from bot.host.clock import DAY, HOUR, MINUTE
from bot.host.limits import SEARCHES_A_SECOND, SEARCHES_AT_ONCE, RateLimiter
from bot.screens.screen import Screen
from bot.services import Services
from bot.services.chats import link_of
from bot.services.memo import Memo
from bot.services.play import PlayService
from bot.services.tables import Caller
from bot.store.audience import Audience, Contact, Panel, new_panel_id
from bot.store.models import Link, Profile, Room
from bot.store.tables import Once, Stored
from bot.table.model import Seat
from bot.table.playing import DOUBLE_TAP
from bot.table.refusals import DoubleTap, Refused
from bot.table.transaction import Transaction
from bot.texts import SOURCE, words
from render.scene import Words

Result = TypeVar("Result")

# The marker of an update holds the table that it went to, or DONE.
UPDATE, DONE = "update", "done"


@dataclass(frozen=True)
class Shared:
    """What all requests of a process have in common."""

    services: Services
    play: PlayService
    # The typed commands with their descriptions.
    menu: Mapping[str, str]
    # Those of them that need an admin, and those that do in a managed chat.
    for_admins: frozenset[str]
    for_managers: frozenset[str]
    # Those that are ready to send.
    platforms: dict[str, Platform] = field(default_factory=dict)
    # What was worked out from a whole game's log.
    replays: Memo[Any] = field(default_factory=lambda: Memo(16))
    menu_taps: RateLimiter = field(default_factory=lambda: RateLimiter(1 / DOUBLE_TAP, burst=1))
    searches: RateLimiter = field(default_factory=lambda: RateLimiter(SEARCHES_A_SECOND, SEARCHES_AT_ONCE))


@dataclass
class Context:
    shared: Shared
    request: Request
    room: Room
    profile: Profile
    # The table that this update went to when it came before.
    pinned: str = ""
    # Whether a table's write has noted the update, so that nothing else needs to.
    counted: bool = field(default=False, init=False)
    # Whether it changed a table whose board stands in another chat.
    from_afar: bool = field(default=False, init=False)

    @property
    def services(self) -> Services:
        return self.shared.services

    @property
    def language(self) -> str:
        return self.profile.language or self.room.language or SOURCE

    @property
    def words(self) -> Words:
        return words(self.language)

    @property
    def person(self) -> str:
        return self.request.sender.person

    @property
    def on_page(self) -> bool:
        return self.request.press is not None and self.request.press.on_page

    @property
    def caller(self) -> Caller:
        request = self.request
        # Telegram keeps messages for a day, and no platform keeps a press for long.
        once = Once(request.id, 5 * MINUTE if request.press else DAY + HOUR)
        return Caller(self.person, once, request.sent_at, request.chat)

    async def pin(self, table: str) -> str:
        """Ties the update to a table, so that a second delivery cannot go to another."""
        markers, once = self.services.store.markers, self.caller.once
        if not self.pinned and not await markers.set(UPDATE, once.request, table, once.seconds, if_new=True):
            self.pinned = await markers.get(UPDATE, once.request)
        self.pinned = self.pinned or table
        return self.pinned

    async def count_at(self, table: str) -> str:
        """Call it before the write that notes the update. Returns the table to write to."""
        table = table if self.request.table else await self.pin(table)
        self.counted = True
        return table

    async def look(self, table: str) -> Stored:
        stored = await self.services.tables.get(table)
        self.caller.require_access(stored)
        return stored

    async def let_watch(self, table: str) -> None:
        """Somebody who can see a table in its group may have its public pages in their private chat."""
        await self.look(table)
        await self.services.presence.let_watch(self.person, table)

    async def require_view(self, stored: Stored) -> None:
        if not (
            self.request.chat.private and await self.services.presence.may_watch(self.person, stored.table.id)
        ):
            self.caller.require_access(stored)

    async def watch(self, table: str) -> Stored:
        """For what everyone at the table may see."""
        await self.require_view(stored := await self.services.tables.get(table))
        return stored

    async def change(self, table: str, step: Callable[[Transaction], Result]) -> Result:
        return await self.change_with_audience(table, lambda tx, _audience: step(tx))

    async def change_with_audience(
        self, table: str, step: Callable[[Transaction, Audience], Result]
    ) -> Result:
        def noting(tx: Transaction, audience: Audience) -> Result:
            self.from_afar = self.request.chat not in audience.chats
            return step(tx, audience)

        return await self.services.tables.change_with_audience(
            await self.count_at(table), noting, self.caller
        )

    def refuse_double_tap(self) -> None:
        """For a menu. It changes under the finger, so the second half of a double tap would choose something."""
        if not self.shared.menu_taps.admits(f"{self.person}:{self.request.chat.room}", self.request.sent_at):
            raise Refused(DoubleTap())

    async def link(self) -> Link | None:
        return await link_of(self.services.store, self.request.chat, self.room)

    def new_seat(self) -> Seat:
        availability = self.profile.habits.availability
        return Seat(
            self.request.sender.name, self.person, availability=availability, chat_zone=self.room.zone
        )

    def contact(self) -> Contact:
        return Contact(self.request.chat)

    def new_panel(self, seat: int, id: str = "") -> Panel:
        """One in the request's chat. With the id of one that stands there, it takes that message over."""
        return Panel(seat, self.request.chat, id or new_panel_id(), self.request.ephemeral_token)

    def direct_chat(self) -> Chat | None:
        return self.request.sender.direct or self.profile.direct

    async def draw(self, screen: Screen, *, public: bool = False) -> Message:
        text_only = self.room.text_only or (
            self.profile.text_only and (self.request.chat.private or not public)
        )
        return screen.unpainted() if text_only and not self.on_page else await screen.painted()

    async def page(self, screen: Screen, *, in_place: bool = False) -> Answer:
        """A menu or page for the sender."""
        return Answer("note", message=await self.draw(screen), in_place=in_place and bool(self.request.press))
