"""What a command or button declares about itself. `registry.py` lists them all."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from bot.chat import Answer
from bot.handlers.context import Context
from bot.handlers.rights import ADMINS_ONLY, Right


@dataclass(frozen=True)
class Argument:
    name: str
    about: str
    # To suggest while somebody types.
    examples: tuple[str, ...] = ()
    # It is the rest of a move that starts so, and the legal ones are suggested.
    of_move: str | None = None
    # Without examples, the games are suggested, unless this is off.
    completed: bool = True
    # It is a person, where a platform lets one be picked.
    person: bool = False


@dataclass(frozen=True)
class Command:
    name: str
    handler: Callable[[Context], Awaitable[Answer]]
    # Its entry in the menus. One that has none, and no other name, is only a button's.
    about: str = ""
    argument: Argument | None = None
    # Describes a second argument, for a table's options, where a platform has named ones.
    options: str = ""
    # Other names by which it can be typed.
    aliases: tuple[str, ...] = ()
    # The bot has to be able to post in the chat.
    shows_board: bool = False
    # It makes tables in the chat, which ALLOWED_CHATS may forbid even in a private one.
    opens_tables: bool = False
    # It takes long or has a large answer, and changes no position. Nobody else waits for it.
    costly: bool = False
    # Its page is for one person. From a table in a group that has no such messages, it goes to the private chat.
    private: bool = False
    # A link to the bot may ask for it.
    linkable: bool = False
    # It needs no sender, so an anonymous admin or a channel may send it.
    anonymous: bool = False
    # The touch table may press it.
    on_page: bool = False
    # Who may use it. The dispatcher checks that before the handler runs.
    needs: Right = Right.ANYONE
    # Which table it is meant for when it is typed, if a right depends on that. It may find none.
    finds_table: Callable[[Context], Awaitable[str]] | None = None
    # An anonymous admin may send it.
    anonymous_admin: bool = False

    @property
    def for_admins(self) -> bool:
        return bool(self.needs & ADMINS_ONLY)
