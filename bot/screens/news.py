"""Short, silent news about a table. It is worded when it is sent, so it is never out of date."""

from collections.abc import Iterable

from bot.chat import Keys, Mention, Message
from bot.screens import seat_news
from bot.screens.scenes import title_of
from bot.screens.screen import button
from bot.store import outgoing
from bot.store.audience import Audience
from bot.table.model import Seat
from bot.table.snapshot import Snapshot
from bot.texts import words


def _mentions(seats: Iterable[Seat], here: list[str]) -> tuple[Mention, ...]:
    """Of those who sit in this chat. Nobody is pinged in a chat that is not theirs."""
    return tuple(Mention(seat.person, seat.name) for seat in seats if seat.present and seat.person in here)


def message(snapshot: Snapshot, audience: Audience, news: outgoing.News, language: str) -> Message | None:
    """None if the news has been overtaken."""
    _ = words(language)
    table, title, here = snapshot.table, title_of(snapshot.table), audience.people_in(news.chat)
    if isinstance(news, outgoing.Seating):
        return seat_news.message(table, news, _)
    if table.status != "playing":
        return None
    back = Keys((button(_("I am back"), "back", table=table.id, style="primary"),))
    match news:
        case outgoing.ExpiryWarning() if table.warned:
            text = _("This game of {game} ends in a week, unless somebody plays on.", game=title)
            return Message(text, keys=(back,), mentions=_mentions(table.seats, here))
        case outgoing.Paused() if table.paused:
            return Message(_("{game} is paused until one of its players is back.", game=title), keys=(back,))
        case outgoing.Applicant():
            host = (seat for seat in table.seats if seat.person == table.host)
            return seat_news.host_question(table, _mentions(host, here), _)
    return None
