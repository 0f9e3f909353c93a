"""What the organiser and admins do: options, beginning, pausing, removing players and ending."""

from collections.abc import Callable

from msgspec.structs import replace

from bot.chat import Answer
from bot.chat.errors import UserError
from bot.handlers.context import Context
from bot.handlers.tournament import access, terms
from bot.screens.screen import Screen
from bot.screens.tournament import organiser as pages
from bot.store import outgoing
from bot.store.tournaments import Hosted
from bot.tournament import entries, lifecycle
from bot.tournament.model import Tournament
from render.scene import N_


async def _change(context: Context, step: Callable[[Tournament], object]) -> Hosted:
    def changed(hosted: Hosted) -> Hosted:
        step(hosted.tournament)
        return hosted

    id = (await access.find_to_organise(context)).tournament.id
    return await context.services.tournaments.change(id, changed)


async def organise(context: Context) -> Answer:
    hosted = await access.find_to_organise(context)
    lifecycle.require_open(hosted.tournament)
    return await access.page(context, hosted, pages.organise_page(hosted.tournament, context.language))


async def set_terms(context: Context) -> Answer:
    """Without a setting, it only shows them."""
    _ = context.words
    setting, now = access.argument(context), context.services.clock()

    def step(tournament: Tournament) -> None:
        # The button on another page carries "in", so that this page takes that one's place.
        if setting in ("", "in"):
            lifecycle.require_sign_up(tournament)
            return
        known = tournament.terms
        if tournament.status == "sign-up" and not known.zone:
            known = replace(known, zone=context.room.zone or context.profile.habits.zone)
        lifecycle.set_terms(tournament, terms.amend(known, setting, now), now)

    hosted = await _change(context, step)
    if setting and not context.request.press:
        return Answer("done", _("The option is set."))
    if hosted.tournament.status != "sign-up":
        return await organise(context)
    return await access.page(context, hosted, pages.terms_page(hosted.tournament, now, context.language))


async def begin(context: Context) -> Answer:
    _ = context.words
    await _change(context, lambda tournament: lifecycle.begin(tournament, context.services.clock()))
    return Answer("done", _("The tournament begins."))


async def pause(context: Context) -> Answer:
    step = lifecycle.pause if access.argument(context) == "on" else lifecycle.resume
    await _change(context, lambda tournament: step(tournament, context.services.clock()))
    return await organise(context)


async def players(context: Context) -> Answer:
    hosted = await access.find_to_organise(context)
    lifecycle.require_open(hosted.tournament)
    screen = pages.players_page(hosted.tournament, access.position(context), context.words)
    return await access.page(context, hosted, screen)


def _named(context: Context, tournament: Tournament) -> int:
    named = access.argument(context).partition(" ")[2]
    for number, entrant in enumerate(tournament.entrants):
        if entrant.person and outgoing.digest(entrant.person) == named:
            return number
    raise UserError(N_("That player is no longer in the tournament."))


async def expel(context: Context) -> Answer:
    hosted = await _change(
        context, lambda tournament: entries.remove(tournament, _named(context, tournament))
    )
    tournament, services = hosted.tournament, context.services
    direct = hosted.routes[tournament.entrants[_named(context, tournament)].person].direct
    news = outgoing.Bulletin(
        "withdrawn", tournament.id, anew=True, last=True, chat=direct, at=services.clock()
    )
    await services.mailer.post(news, context.request.id)
    return await players(context)


async def readmit(context: Context) -> Answer:
    await _change(context, lambda tournament: entries.readmit(tournament, _named(context, tournament)))
    return await players(context)


async def end(context: Context) -> Answer:
    """A slip of the finger must not end it. Whoever types /stop means it."""
    _ = context.words
    request = context.request
    if request.press and access.argument(context) != "yes":
        tournament = (await access.find_to_organise(context)).tournament
        lifecycle.require_open(tournament)
        return await context.page(pages.end_question(tournament, _), in_place=True)
    await _change(context, lifecycle.stop)
    said = _("The tournament has ended.")
    return await context.page(Screen("", said), in_place=True) if request.press else Answer("done", said)
