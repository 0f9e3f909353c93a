"""The daily game's message, drawn from the league as it stands."""

from bot.delivery.sender import Sender
from bot.screens import daily
from bot.screens.screen import Screen
from bot.services.daily_leagues import BULLETIN, read_bulletin
from bot.store import outgoing
from bot.texts import words
from render.daily import MOST_SCORES


async def daily_screen(sender: Sender, id: str) -> Screen | None:
    report = await sender.services.daily.leagues.report(*read_bulletin(id), MOST_SCORES)
    place = outgoing.Bulletin(BULLETIN, id, chat=sender.chat, at=0).place
    # After its last edit the message is forgotten, and a repeat of that edit must not post it again.
    if report is None or (report.over and not sender.posted(place).handle):
        return None
    if sender.chat.private:
        await sender.adopt_settings_of(await sender.services.daily.mornings.person(sender.chat))
    return daily.bulletin(report, words(sender.language))
