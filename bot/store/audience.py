"""Who is shown a table, and where. It is stored beside the table, by the same write."""

import secrets

from msgspec import Struct
from msgspec.structs import replace

from bot.chat import Chat


class Panel(Struct, frozen=True, omit_defaults=True):
    """One player's own screen."""

    seat: int
    chat: Chat
    # A panel with a new id is posted anew.
    id: str
    # Lets the bot write a message in a group that only this player sees.
    ephemeral_token: str = ""

    @property
    def confidential(self) -> bool:
        return self.chat.private or bool(self.ephemeral_token)


def new_panel_id() -> str:
    return secrets.token_hex(4)


class Contact(Struct, frozen=True, omit_defaults=True):
    # Where the player sat down.
    home: Chat
    # It is their private chat, where the table stands only while they have a seat.
    guest: bool = False


class Audience(Struct, omit_defaults=True):
    """A table that stands in no chat has an empty one."""

    # Where the board stands.
    chats: list[Chat] = []
    # By person.
    contacts: dict[str, Contact] = {}
    panels: dict[str, Panel] = {}
    # The lobby can move into a thread of its own.
    can_branch: bool = False
    # The lobby shows its options, or its seats' rules.
    options_open: bool = False
    seats_open: bool = False
    # The code that seats a friend in the lobby.
    invitation: str = ""
    # Once the game has ended: the table that was opened to play it again.
    rematch: str = ""
    # When its players were last told of a rematch, or of a wish for one.
    told_at: dict[str, float] = {}
    # Where it can be watched and played from although no board stands there: a tournament's own chats.
    venues: list[Chat] = []

    def home_of(self, person: str) -> Chat | None:
        contact = self.contacts.get(person)
        at_home = contact and (contact.home in self.chats or self.venues)
        return contact.home if contact and at_home else next(iter(self.chats), None)

    def people_in(self, chat: Chat) -> list[str]:
        return [person for person, contact in self.contacts.items() if contact.home == chat]

    def guest_chats(self) -> list[Chat]:
        return [contact.home for contact in self.contacts.values() if contact.guest]

    def copy(self) -> "Audience":
        return replace(self, chats=list(self.chats), contacts=dict(self.contacts), panels=dict(self.panels))
