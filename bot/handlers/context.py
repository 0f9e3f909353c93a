"""One request while it is being served."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TypeVar

from bot.chat import Answer, Button, Chat, Message, Request
from bot.chat.errors import Refused
from bot.chat.payload import Payload
from bot.delivery.platform import Platform
from bot.host.clock import DAY, HOUR, MINUTE
from bot.services import Services
from bot.store.models import Link, Profile, Room
from bot.store.tables import Once
from bot.table.model import Seat, Table
from bot.table.transaction import Transaction
from bot.texts import SOURCE, words
from render.scene import N_, Words

Result = TypeVar("Result")

UPDATE = "update"
DONE = "done"


@dataclass
class Context:
    services: Services
    request: Request
    room: Room
    profile: Profile
    # The table that this update went to when it came before.
    pinned: str = ""
    platforms: Mapping[str, Platform] = field(default_factory=dict)
    # Whether a table's write has noted the update, so that nothing else needs to.
    counted: bool = field(default=False, init=False)
    # Whether it changed a table whose board stands in another chat.
    from_afar: bool = field(default=False, init=False)

    @property
    def language(self) -> str:
        return self.profile.language or self.room.language or SOURCE

    @property
    def words(self) -> Words:
        return words(self.language)

    @property
    def person(self) -> str:
        return self.request.person

    @property
    def once(self) -> Once:
        # Telegram keeps messages for a day, and no platform keeps a press for long.
        return Once(self.request.id, 5 * MINUTE if self.request.pressed else DAY + HOUR)

    async def pin(self, table: str) -> str:
        """Ties the update to a table, so that a second delivery cannot go to another."""
        marks = self.services.store.markers
        if not self.pinned and not await marks.set(
            UPDATE, self.request.id, table, self.once.seconds, if_new=True
        ):
            self.pinned = await marks.get(UPDATE, self.request.id)
        self.pinned = self.pinned or table
        return self.pinned

    def check_access(self, table: Table) -> None:
        chat = self.request.chat
        if chat not in table.chats and not (chat.private and table.seat_of(self.person) is not None):
            raise Refused(N_("That table does not stand in this chat. /board shows those that do."))

    async def look(self, table: str) -> Transaction:
        sitting = await self.services.tables.sitting(table)
        self.check_access(sitting.table)
        return sitting

    async def change(
        self, table: str, step: Callable[[Transaction], Result], new: Callable[[], Table] | None = None
    ) -> Result:
        def guarded(sitting: Transaction) -> Result:
            self.check_access(sitting.table)
            self.from_afar = self.request.chat not in sitting.table.chats
            return step(sitting)

        if not self.request.table:
            table = await self.pin(table)
        self.counted = True
        return await self.services.tables.change(table, guarded, self.once, new)

    async def link(self) -> Link | None:
        """This chat's link, if the other side still holds it too."""
        link = self.room.link
        if link is None or link.here != self.request.chat:
            return None
        other = (await self.services.store.documents.get(Room, link.there.room)).link
        return link if other and other.id == link.id else None

    def new_seat(self) -> Seat:
        return Seat(
            self.request.name,
            self.person,
            chat=self.request.chat,
            habits=self.profile.habits,
            chat_zone=self.room.zone,
        )

    def direct_chat(self) -> Chat | None:
        return self.request.direct or self.profile.direct

    def page(self, message: Message, *, in_place: bool = False) -> Answer:
        """A menu or page for the sender."""
        return Answer("note", message=message, in_place=in_place and self.request.pressed)

    def question(self, text: str, yes: Payload) -> Answer:
        _ = self.words
        return Answer("note", text, confirm=Button(_("Yes"), str(yes), "danger"))
