"""The host's say over the seats: who has to go, and who takes over a free one."""

import re

from bot.chat import Answer, Keys
from bot.chat.errors import UserError
from bot.handlers import rights
from bot.handlers.context import Context
from bot.handlers.options import quoted
from bot.handlers.routing import table_for
from bot.screens.scenes import title_of
from bot.screens.screen import Screen, button
from bot.screens.seat_news import host_question
from bot.screens.seats import close_keys, kick_page
from bot.table import handover, seating
from bot.table.access import require_open
from bot.table.model import Seat, Table
from bot.table.refusals import NoApplicant, Refused
from engines.notation import fold, squeeze
from render.scene import N_

_YES = " yes"
# How Discord passes on a name that was picked from its list.
_MENTION = re.compile(r"<@!?([0-9]+)>")


def _named(table: Table, person: str, text: str) -> list[Seat]:
    """By the whole name, by its start, or by the number in the lobby's list."""
    seats, mention, start = seating.kickable(table, person), _MENTION.fullmatch(text), squeeze(text)
    if mention:
        return [seat for seat in seats if seat.person == f"discord:{mention[1]}"]
    numbered = [seat for at, seat in enumerate(table.seats, 1) if str(at) == text and seat in seats]
    whole = [seat for seat in table.seats if fold(seat.name) == fold(text.removeprefix("@"))]
    if whole:
        return [seat for seat in whole if seat in seats]
    return numbered or [seat for seat in seats if start and squeeze(seat.name).startswith(start)]


async def table_to_kick_from(context: Context) -> str:
    def has_them(table: Table, person: str) -> bool:
        return bool(_named(table, person, context.request.text))

    def hosted(table: Table, person: str) -> bool:
        return table.host == person

    return await table_for(context, lambda *each: has_them(*each) and hosted(*each), has_them, hosted)


async def _ask(context: Context, table: Table, seat: Seat) -> Answer:
    _ = context.words
    yes = button(_("Yes, remove"), "kick", seating.mark_of(seat) + _YES, table.id, "danger")
    # No, and not Yes, comes where the name has just been.
    keys = [Keys((button(_("No"), "close", "page"),)), Keys((yes,))]
    text = _("Remove {name} from this game? A stand-in plays on, and the seat is free.", name=seat.name)
    return await context.page(Screen(title_of(table), text, keys), in_place=True)


async def kick(context: Context) -> Answer:
    _ = context.words
    request, person = context.request, context.person
    table = (await context.look(await table_to_kick_from(context))).table
    require_open(table)
    seating.require_free_seating(table)
    seats, wanted = seating.kickable(table, person), request.text.removesuffix(_YES)
    if not (seats or table.kept_out):
        raise UserError(N_("Nobody else sits at this table."))
    if request.press and request.text:
        seat = next((each for each in seats if seating.mark_of(each) == wanted), None)
        if seat and table.begun and wanted == request.text:
            return await _ask(context, table, seat)
    elif request.text and not _named(table, person, request.text):
        message = N_(
            "No other player here is called “{text}”. /kick alone lists them, and /leave is for you."
        )
        raise UserError(message, text=quoted(request.text))
    elif len(meant := _named(table, person, request.text)) == 1:
        wanted = seating.mark_of(meant[0])
    else:
        return await context.page(kick_page(table, person, _))
    by = await rights.shown_name(context)
    name = await context.change(table.id, lambda tx: seating.kick(tx, person, by, wanted))
    confirmed = bool(request.press) and request.text.endswith(_YES)
    return Answer("done", _("{name} no longer has a seat.", name=name), dismiss=confirmed)


async def unkick(context: Context) -> Answer:
    _ = context.words
    await context.change(context.request.table, seating.let_back)
    return Answer("note", _("Whoever was removed from this table may join again."))


async def _question(context: Context) -> Answer:
    """Once more, for a host who is on the touch table or has lost it in the chat."""
    table = (await context.look(context.request.table)).table
    if (question := host_question(table, (), context.words)) is None:
        raise Refused(NoApplicant())
    return await context.page(
        Screen(title_of(table), question.text, [*question.keys, close_keys(context.words)])
    )


async def admit(context: Context) -> Answer:
    """The button's text is `APPLICANT>SEAT`. Older ones name no seat."""
    _ = context.words
    request = context.request
    if not request.text:
        return await _question(context)
    named = re.fullmatch(r"(.*)>([0-7])", request.text)
    applicant, index = (named[1], int(named[2])) if named else (request.text, None)
    name = await context.change(
        request.table, lambda tx: handover.admit(tx, context.person, applicant, index)
    )
    if name is None:
        return Answer("refused", _("That seat is no longer free."))
    return Answer("done", _("{name} has the seat now.", name=name), dismiss=context.on_page)


async def decline(context: Context) -> Answer:
    _ = context.words
    request = context.request
    await context.change(request.table, lambda tx: handover.decline(tx, context.person, request.text))
    return Answer("done", _("I have passed your no on."), dismiss=context.on_page)
