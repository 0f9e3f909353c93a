"""A message about something that is no table. Like a board, it is drawn from the newest state and edited in place."""

from collections.abc import Awaitable, Callable, Mapping

from bot.delivery.daily import daily_screen
from bot.delivery.message import LiveMessage
from bot.delivery.sender import Sender
from bot.delivery.tournaments import tournament_screen, withdrawn_screen
from bot.screens.screen import Screen
from bot.store import outgoing

# By a bulletin's source: its screen for an id, or None if there is nothing to show any more.
_SCREENS: Mapping[str, Callable[[Sender, str], Awaitable[Screen | None]]] = {
    "daily": daily_screen,
    "tournament": tournament_screen,
    "withdrawn": withdrawn_screen,
}


async def show_bulletin(sender: Sender, item: outgoing.Bulletin) -> None:
    message = LiveMessage(sender, item.place)
    if (screen := await _SCREENS[item.source](sender, item.id)) is None:
        await message.remove()
        return
    await message.show(screen, anew=item.anew)
    if item.last:
        message.posted.handle = ""
