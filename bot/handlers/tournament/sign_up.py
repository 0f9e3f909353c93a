"""Opening a tournament, entering it and withdrawing."""

from dataclasses import replace

import structlog

from bot.chat import Answer, Chat, Message
from bot.chat.errors import UserError
from bot.delivery.platform import Blocked, ChatGone, Undelivered
from bot.handlers import rights
from bot.handlers.context import Context
from bot.handlers.rights import Right
from bot.handlers.tournament import access, organiser, terms
from bot.screens import menu
from bot.screens.tournament.wording import title
from bot.store import outgoing
from bot.store.models import Room
from bot.store.tournaments import Hosted, Route
from bot.table.names import plain_name
from bot.table.spec import new_seed, new_table_id
from bot.tournament import entries
from bot.tournament.model import Tournament
from render.scene import N_

log = structlog.get_logger()


async def show(context: Context, hosted: Hosted) -> Answer:
    _ = context.words
    request = context.request
    item = outgoing.Bulletin(
        "tournament", hosted.tournament.id, True, chat=request.chat, at=context.services.clock()
    )
    await context.services.mailer.post(item, f"tournament-{request.id}")
    return Answer("done", _("The tournament's message is coming."))


async def _open(context: Context) -> Answer:
    _ = context.words
    request, tournaments, now = context.request, context.services.tournaments, context.services.clock()
    wanted = terms.read(request.text, context.room.zone or context.profile.habits.zone, now)
    id, link = await context.pin(new_table_id()), await context.link()
    if link and (other := await tournaments.open_in(link.there)) and other.tournament.id != id:
        raise UserError(N_("The linked chat has a tournament open. It has to end before another can open."))
    if not await tournaments.claim(request.chat, id):
        raise UserError(N_("A tournament is open here already. /tournament shows it, and /stop ends it."))
    tournament = Tournament(
        id=id,
        secret=new_seed(),
        terms=wanted,
        organiser=context.person,
        organiser_name=plain_name(request.sender.name),
        opened_at=now,
    )
    await tournaments.create(tournament, request.chat)
    return Answer(
        "done", _("The sign-up is open. To play yourself, press Join."), dismiss=bool(request.press)
    )


async def tournament(context: Context) -> Answer:
    """While one is open, it shows that or changes its options."""
    request = context.request
    if request.chat.private:
        raise UserError(N_("A tournament needs a group. Add me to one, and send /tournament there."))
    hosted = await context.services.tournaments.open_in(request.chat)
    if hosted and not request.text:
        return await show(context, hosted)
    if hosted and not request.press and not terms.names_a_game(request.text):
        context.request = replace(request, table="", text=f"{hosted.tournament.id} {request.text}")
        return await organiser.set_terms(context)
    await rights.require(context, Right.MANAGE | Right.OPEN)
    if not request.text:
        return await context.page(menu.game_menu(context.language, "tournament"))
    return await _open(context)


async def _try_writing(context: Context, hosted: Hosted, direct: Chat) -> None:
    """Where the bot may write first, only trying tells whether somebody takes private messages."""
    _ = context.words
    message = Message(_("I will bring your tables here."), title(hosted.tournament, _))
    try:
        await context.shared.platforms[direct.platform].send(direct, message, context.request.id)
    except (ChatGone, Blocked):
        raise UserError(
            N_(
                "Your tables would be in our private chat, but I cannot write to you. Allow that, and join again."
            )
        ) from None
    except Undelivered as error:
        log.info("private chat not tried", cause=str(error))


async def _route(context: Context, hosted: Hosted, home: Chat) -> Route | None:
    """None if they have yet to open their private chat."""
    request, direct = context.request, context.direct_chat()
    if direct is None:
        return None
    if request.chat.private:
        return hosted.routes.get(context.person) or Route(home, direct)
    if request.place.can_branch:
        return Route(home, direct, threads=True)
    if request.sender.direct:
        await _try_writing(context, hosted, direct)
    elif (await context.services.store.documents.get(Room, direct.room)).unreachable(direct):
        return None
    return Route(home, direct)


async def enter(context: Context) -> Answer:
    _ = context.words
    hosted, person = await access.find(context), context.person
    id, home = hosted.tournament.id, await access.home_of(context, hosted) or hosted.chats[0]
    await rights.require(context, Right.PLAY, hosted.chats)
    entries.require_place(hosted.tournament, person)
    if (route := await _route(context, hosted, home)) is None:
        return await access.send_on(context, hosted)

    def step(newest: Hosted) -> str:
        outcome = entries.enter(newest.tournament, person, context.request.sender.name)
        newest.routes[person] = route
        return outcome

    await context.services.tournaments.remember(person, id)
    outcome = await context.services.tournaments.change(id, step)
    said = {
        "entered": _("You are signed up."),
        "late": _("You play from the next round on."),
        "back": _("Welcome back. You play from the next round on."),
    }
    where = (
        _("I will mention you in your table's thread.")
        if route.threads
        else _("Your table will come to our private chat.")
    )
    return Answer("note", f"{said[outcome]} {where}")


async def withdraw(context: Context) -> Answer:
    _ = context.words
    tournament = (await access.find(context)).tournament
    await context.services.tournaments.change(
        tournament.id, lambda newest: entries.withdraw(newest.tournament, context.person)
    )
    if not tournament.rounds:
        return Answer("note", _("You are no longer signed up."))
    return Answer(
        "note", _("You get no seat in further rounds. Your games so far count, and Join brings you back.")
    )
