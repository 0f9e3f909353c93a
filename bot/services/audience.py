"""Who is shown what: a table's events, turned into effects for its audience."""

from collections.abc import Iterable, Iterator, Sequence

from bot.chat import Chat
from bot.services.guests import follow_guests, seat_news
from bot.store.audience import Audience, Panel
from bot.store.effects import (
    Announce,
    CallPlayers,
    Effect,
    ShowBoard,
    ShowPanel,
    TellFinished,
    TellRematch,
    TellResult,
    UpdateChatList,
    UpdatePersonList,
)
from bot.table import events
from bot.table.events import Event
from bot.table.model import Table
from bot.table.occasion import Round
from bot.table.timing import has_been_away


def admits(audience: Audience, table: Table, chat: Chat, person: str) -> bool:
    """A table is reached from the chats where it stands, and by its players from their private chats."""
    if table.traits.shared_luck and chat.rationed:
        # Everyone there would see the answer, and with it the day's dice.
        return False
    if chat in (*audience.chats, *audience.venues):
        return True
    return (chat.private or table.traits.solitary) and table.seat_of(person) is not None


def follow(audience: Audience, table: Table, happened: Sequence[Event]) -> None:
    """Forgets whoever has gone, and closes the panels that are of no more use."""
    follow_guests(audience, table)
    people = table.people()
    audience.contacts = {person: contact for person, contact in audience.contacts.items() if person in people}
    for person, panel in list(audience.panels.items()):
        seat = table.seats[panel.seat]
        # In a group, a panel would spend the board's messages while its player has nothing to do.
        idle = not panel.confidential and not seat.awaited_at and events.Changed() in happened
        if idle or seat.person != person or seat.left:
            del audience.panels[person]


def _show(panels: Iterable[Panel]) -> Iterator[Effect]:
    return (ShowPanel(panel.seat, panel.chat, bool(panel.ephemeral_token)) for panel in panels)


def _of_moving(before: Audience, after: Audience) -> Iterator[Effect]:
    """The place that a board or panel leaves is told too, so that it clears the message away."""
    for chat in (*before.chats, *after.chats):
        if (chat in before.chats) != (chat in after.chats):
            yield from (UpdateChatList(chat), ShowBoard(chat))
    old, new = before.panels.values(), after.panels.values()
    yield from _show(panel for panel in (*old, *new) if (panel in old) != (panel in new))


def _of_event(event: Event, table: Table, audience: Audience, listeners: Iterable[str]) -> Iterator[Effect]:
    chats, panels = audience.chats, audience.panels.values()
    match event:
        case events.Changed():
            yield from (*map(ShowBoard, chats), *_show(panels))
        case events.DraftChanged(seat):
            yield from (ShowBoard(chat) for chat in chats if not chat.rationed)
            yield from _show(panel for panel in panels if panel.seat == seat)
        case events.Begun():
            yield from (ShowBoard(chat, anew=True) for chat in chats)
        case events.SeatChanged(person):
            yield UpdatePersonList(person)
        case events.Applied():
            yield from (Announce(chat, "applicant") for chat in chats)
        case events.Rematch(earlier, person, replaces):
            yield TellRematch(earlier, person, replaces)
        case events.Paused():
            yield from (Announce(chat, "paused") for chat in chats)
        case events.ExpiresSoon():
            yield from (Announce(chat, "warning") for chat in chats)
        case events.Ended():
            yield from map(UpdateChatList, chats)
            yield from (Announce(chat, "result") for chat in chats)
            seats = () if table.traits.solitary else range(len(table.seats))
            yield from (TellResult(seat) for seat in seats if has_been_away(table, seat))
            yield from map(TellFinished, listeners if table.status == "finished" else ())
            if table.given_up:
                yield TellFinished("ratings")
            if isinstance(table.occasion, Round):
                yield TellFinished("tournament")


def effects_of(
    happened: Sequence[Event], table: Table, before: Audience, after: Audience, listeners: Iterable[str]
) -> list[Effect]:
    effects = list(_of_moving(before, after))
    # Players who are due together share a message.
    if due := tuple(event.seat for event in happened if isinstance(event, events.TurnDue)):
        effects.append(CallPlayers(due))
    for event in happened:
        effects += _of_event(event, table, after, listeners)
    effects += seat_news(happened, before, after)
    return list(dict.fromkeys(effects))
