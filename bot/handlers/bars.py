"""`/bar`: keeping somebody from playing in a server or group, and letting them back."""

from bot.chat import Answer, Mention
from bot.chat.errors import UserError
from bot.handlers import admin
from bot.handlers.announcing import announce, announce_setting
from bot.handlers.context import Context
from bot.handlers.options import quoted
from bot.handlers.routing import readable
from bot.screens import admin as pages
from bot.services import communities
from bot.services.departures import free_seats
from bot.store.community import Community
from bot.store.outgoing import digest
from bot.table.names import plain_name
from engines.notation import fold
from render.scene import N_


async def _players(context: Context) -> dict[str, Mention]:
    """By digest: who sits at a table here, or sat at the last one, and could be barred.

    Somebody who is barred stays listed while they have a seat, so that a bar which a crash cut short can be repeated.
    """
    rooms, barred = await admin.rooms_here(context), (await admin.community(context)).barred
    ids = [id for room in rooms for id in (*(entry.table for entry in room.tables), *room.last.values())]
    found, _unreadable = await readable(context, dict.fromkeys(ids))
    return {
        digest(seat.person): Mention(seat.person, seat.name)
        for stored in found
        for seat in stored.table.seats
        if seat.person not in ("", context.person)
        and (digest(seat.person) not in barred or (seat.present and not stored.table.ended))
    }


async def _named(context: Context, text: str) -> Mention:
    players = (await _players(context)).values()
    found = [each for each in players if fold(each.name) == fold(text.removeprefix("@"))]
    if not found:
        raise UserError(
            N_("Nobody else called “{text}” sits at a table here. /bar lists those who do."),
            text=quoted(text),
        )
    if len(found) > 1:
        raise UserError(N_("Several people are called “{text}”. Send /bar, and pick one."), text=quoted(text))
    return found[0]


async def _bar(context: Context, who: Mention) -> str:
    _ = context.words
    if who.person == context.person:
        raise UserError(N_("You cannot bar yourself."))
    owner, name = admin.owner(context), plain_name(who.name) or _("Somebody")
    if not await communities.bar(context.services.store, owner, who.person, name):
        raise UserError(
            N_("{most} people are barred already. Let one back first."), most=communities.MOST_BARRED
        )
    await free_seats(context.services, owner, who.person, thrown_out=True)
    await announce_setting(context, N_("{name} has barred {player} from playing here."), player=name)
    return _("{player} is barred from playing here.", player=name)


async def bar(context: Context) -> Answer:
    """Whoever types a name means it. A button asks first."""
    _ = context.words
    request = context.request
    if not request.press:
        if request.about or request.text:
            return Answer("note", await _bar(context, request.about or await _named(context, request.text)))
        subject, confirmed = "", False
    else:
        subject, confirmed = admin.pressed(context)
    players = await _players(context)
    if subject not in players:
        names = {who: each.name for who, each in players.items()}
        return await admin.turn_to(context, pages.players_page(names, admin.page_number(subject), _))
    if confirmed:
        return await admin.front_page(context, await _bar(context, players[subject]))
    text = _("Bar {player} from playing here? They lose their seats at once.", player=players[subject].name)
    return await admin.turn_to(context, pages.question(text, "bar", {subject: _("Yes, bar")}, _))


async def let_back(context: Context) -> Answer:
    _ = context.words
    (subject, _confirmed), known = admin.pressed(context), await admin.community(context)
    if subject not in known.barred:
        return await admin.turn_to(context, pages.barred_page(known, admin.page_number(subject), _))
    name = pages.barred_name(known.barred[subject], _)
    await context.services.store.documents.change(
        Community, admin.owner(context), lambda known: known.barred.pop(subject, None)
    )
    await announce(context, N_("{name} has let {player} play here again."), player=name)
    return await admin.front_page(context, _("{player} may play here again.", player=name))
