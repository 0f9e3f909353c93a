"""What is stored about tournaments."""

from msgspec import Struct, field

from bot.chat import Chat
from bot.host.clock import DAY
from bot.store.documents import Document, Timed
from bot.tournament.model import Tournament


class Route(Struct, frozen=True, omit_defaults=True):
    """How an entrant is led to their tables."""

    # Where they signed up.
    home: Chat
    direct: Chat
    # Their tables stand in threads off `home`, and else in `direct`.
    threads: bool = False


class Hosted(Timed):
    """A tournament, with where it is shown and how far that has caught up with it."""

    kind = "tournament"
    # Longer than any wait for a start or for the end of a round.
    life = 100 * DAY
    tournament: Tournament = field(default_factory=Tournament)
    # The chat where it was opened, and a linked one.
    chats: list[Chat] = []
    # By person.
    routes: dict[str, Route] = {}
    # Counts changes. Tables and messages are in line with the one that is `settled`.
    revision: int = 0
    settled: int = 0
    # The rounds whose players have been called, and whether the end has been told.
    announced: int = 0
    concluded: bool = False


class ChatTournaments(Document):
    """A room's newest tournament, by topic."""

    kind = "tournament-in"
    newest: dict[str, str] = {}


class PersonTournaments(Document):
    """The tournaments that name a person, so that the name can be erased without a scan."""

    kind = "tournaments-of"
    ids: list[str] = []
