"""Messages that ask for somebody's attention. They are worded when they are sent, so they are never out of date."""

from collections.abc import Iterable

from bot.chat import Button, Keys, Mention, Message
from bot.screens.scenes import scene_of, title_of, told
from bot.screens.screen import button, lines, paragraphs
from bot.store import outgoing
from bot.store.audience import Audience
from bot.table.model import Seat
from bot.table.names import plain_name
from bot.table.seating import tag
from bot.table.snapshot import Snapshot
from bot.texts import words

_EVENTS_TOLD = 8


def _mentions(seats: Iterable[Seat], here: list[str]) -> tuple[Mention, ...]:
    """Of those who sit in this chat. Nobody is pinged in a chat that is not theirs."""
    return tuple(Mention(seat.person, seat.name) for seat in seats if seat.present and seat.person in here)


def _notice(
    snapshot: Snapshot, audience: Audience, notice: outgoing.Notice, language: str, link: Button | None
) -> Message | None:
    _ = words(language)
    table, title = snapshot.table, title_of(snapshot.table)
    seats = [
        seat
        for at, seat in enumerate(table.seats)
        if at in notice.seats and seat.awaited_at and seat.noticed_at
    ]
    if not seats:
        return None
    missed = told(snapshot, scene_of(snapshot, language), min(seat.last_move for seat in seats))[
        -_EVENTS_TOLD:
    ]
    if isinstance(notice, outgoing.Reminder):
        waiting = _.plural(
            "A reminder: {game} is still waiting for your move.",
            "A reminder: {game} is still waiting for your moves.",
            len(seats),
            game=title,
        )
    else:
        waiting = _.plural(
            "{game} is waiting for your move.", "{game} is waiting for your moves.", len(seats), game=title
        )
    since = _.plural("Since your last move:", "Since your last moves:", len(seats))
    if notice.chat in audience.chats:
        keys = [button(_("Show the board"), "board", table=table.id, style="primary")]
    else:
        keys = [button(_("Play here"), "panel", table=table.id, style="primary"), *filter(None, [link])]
    mentions = () if notice.chat.private else tuple(Mention(seat.person, seat.name) for seat in seats)
    text = paragraphs(waiting, lines(since, *missed) if missed else "")
    return Message(text, keys=(Keys(tuple(keys), 2),), mentions=mentions, loud=True)


def message(
    snapshot: Snapshot, audience: Audience, news: outgoing.News, language: str, link: Button | None
) -> Message | None:
    """None if the news has been overtaken."""
    _ = words(language)
    table, title, here = snapshot.table, title_of(snapshot.table), audience.people_in(news.chat)
    if table.status != "playing":
        return None
    back = Keys((button(_("I am back"), "back", table=table.id, style="primary"),))
    match news:
        case outgoing.Notice():
            return _notice(snapshot, audience, news, language, link)
        case outgoing.ExpiryWarning() if table.warned:
            text = _("This game of {game} ends in a week, unless somebody plays on.", game=title)
            return Message(text, keys=(back,), mentions=_mentions(table.seats, here), loud=True)
        case outgoing.Paused() if table.paused:
            return Message(_("{game} is paused until one of its players is back.", game=title), keys=(back,))
        case outgoing.Applicant() if applicant := table.applicant:
            text = _(
                "In {game}, {name} would like to take over an abandoned seat.",
                name=plain_name(applicant.name),
                game=title,
            )
            keys = (
                button(_("Let them in"), "admit", tag(applicant.person), table.id, "primary"),
                button(_("No"), "decline", tag(applicant.person), table.id),
            )
            host = (seat for seat in table.seats if seat.person == table.host)
            return Message(text, keys=(Keys(keys, 2),), mentions=_mentions(host, here), loud=True)
    return None
