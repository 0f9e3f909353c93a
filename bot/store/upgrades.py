"""Reading what earlier releases stored. It is written back in today's shape with its next change."""

import msgspec
from msgspec import Struct

from bot.chat import Chat
from bot.store.audience import Audience, Contact, Panel
from bot.store.codec import decode
from bot.table.model import FORMAT, Table
from bot.table.names import no_command


class _Panel1(Struct):
    chat: Chat
    opened: float
    reach: str = ""


class _Seat1(Struct):
    person: str = ""
    chat: Chat | None = None
    panel: _Panel1 | None = None


class _Table1(Struct):
    """Format 1 kept the audience inside the table."""

    chats: list[Chat]
    seats: list[_Seat1]
    applicant: _Seat1 | None = None
    branchable: bool = False


def panel_id(opened: float) -> str:
    """Format 1 named a panel by the time at which it was opened."""
    return repr(float(opened))


def upgrade_table(table: Table, stored: bytes) -> Audience:
    old = decode(stored, _Table1, FORMAT)
    audience = Audience(old.chats, can_branch=old.branchable)
    for index, seat in enumerate((*old.seats, old.applicant)):
        if seat and seat.person and seat.chat:
            audience.contacts[seat.person] = Contact(seat.chat)
        if seat and (panel := seat.panel):
            audience.panels[seat.person] = Panel(index, panel.chat, panel_id(panel.opened), panel.reach)
    table.format = FORMAT
    for player in table.seats:
        player.name = no_command(player.name)
    return audience


def upgrade_outgoing(stored: bytes) -> bytes:
    """Format 1 named a panel's seat in a list."""
    fields = msgspec.json.decode(stored)
    if fields.get("kind") == "panel":
        fields["seat"] = fields["seats"][0]
    return msgspec.json.encode(fields)
