"""Messages that ask for somebody's attention. They are worded when they are sent, so they are never out of date."""

from collections.abc import Iterable

from bot.chat import Button, Keys, Mention, Message
from bot.screens.scenes import scene_of, told
from bot.screens.screen import button, lines, paragraphs
from bot.store.outbox import Errand
from bot.table.model import Seat
from bot.table.seating import tag
from bot.table.transaction import Transaction
from bot.texts import words

_EVENTS_TOLD = 8


def _mentions(seats: Iterable[Seat], errand: Errand) -> tuple[Mention, ...]:
    """Of those who sit in this chat. Nobody is pinged in a chat that is not theirs."""
    return tuple(
        Mention(seat.person, seat.name) for seat in seats if seat.present and seat.chat == errand.chat
    )


def _notice(sitting: Transaction, errand: Errand, language: str, link: Button | None) -> Message | None:
    _ = words(language)
    table, title = sitting.table, sitting.game.title
    seats = [
        seat
        for at, seat in enumerate(table.seats)
        if at in errand.seats and seat.awaited_at and seat.noticed_at
    ]
    if not seats:
        return None
    missed = told(sitting, scene_of(sitting, language), min(seat.last_move for seat in seats))[-_EVENTS_TOLD:]
    text = paragraphs(
        _("{game} is waiting for your move.", game=title)
        if errand.kind == "notice"
        else _("A reminder: {game} is still waiting for your move.", game=title),
        lines(_("Since your last move:"), *missed) if missed else "",
    )
    if errand.chat in table.chats:
        keys = [button(_("Show the board"), "board", table=table.id, style="primary")]
    else:
        keys = [button(_("Play here"), "panel", table=table.id, style="primary"), *filter(None, [link])]
    mentions = () if errand.chat.private else tuple(Mention(seat.person, seat.name) for seat in seats)
    return Message(text, keys=(Keys(tuple(keys), 2),), mentions=mentions, loud=True)


def message(sitting: Transaction, errand: Errand, language: str, link: Button | None) -> Message | None:
    """None if the news has been overtaken."""
    _ = words(language)
    table, title = sitting.table, sitting.game.title
    if table.status != "playing":
        return None
    if errand.kind in ("notice", "reminder"):
        return _notice(sitting, errand, language, link)
    back = Keys((button(_("I am back"), "back", table=table.id, style="primary"),))
    if errand.kind == "warning" and table.warned:
        text = _("This game of {game} ends in a week, unless somebody plays on.", game=title)
        return Message(text, keys=(back,), mentions=_mentions(table.seats, errand), loud=True)
    if errand.kind == "paused" and table.paused:
        return Message(_("{game} is paused until one of its players is back.", game=title), keys=(back,))
    if errand.kind == "applicant" and (applicant := table.applicant):
        text = _(
            "In {game}, {name} would like to take over an abandoned seat.", name=applicant.name, game=title
        )
        keys = (
            button(_("Let them in"), "admit", tag(applicant.person), table.id, "primary"),
            button(_("No"), "decline", tag(applicant.person), table.id),
        )
        host = (seat for seat in table.seats if seat.person == table.host)
        return Message(text, keys=(Keys(keys, 2),), mentions=_mentions(host, errand), loud=True)
    return None
