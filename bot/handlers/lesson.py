"""`/learn`: opening a lesson.

A lesson's table stands in no chat. Its learner sees it in a panel that is theirs alone, or on the touch table.
"""

from contextlib import suppress

from bot.chat import Answer
from bot.chat.errors import UserError
from bot.games import teaching
from bot.games.base import AnyGame
from bot.games.lesson import LEARNER
from bot.handlers.context import Context
from bot.handlers.options import read_game
from bot.host.errors import Unreadable
from bot.screens import menu
from bot.screens.scenes import game_of
from bot.store.audience import Audience
from bot.store.models import Profile
from bot.table import occasion, seating
from bot.table.refusals import Refused
from bot.table.spec import TableSpec, new_table_id
from bot.table.transaction import Transaction
from render.scene import N_


async def close(context: Context, id: str) -> None:
    def step(tx: Transaction, audience: Audience) -> None:
        audience.panels.clear()
        if not tx.table.ended:
            teaching.leave(tx)

    with suppress(Refused, Unreadable):
        await context.services.tables.change_with_audience(id, step)


async def _make_current(context: Context, id: str, game: str) -> None:
    """A person has one lesson at a time. Who has taken a game's is not offered it."""
    others = {context.profile.lesson}

    def note(profile: Profile) -> None:
        others.add(profile.lesson)
        profile.lesson = id
        profile.firsts.setdefault(game, id)

    # The old one is closed first, so that no crash leaves it open and forgotten.
    for other in (closed := others - {"", id}):
        await close(context, other)
    await context.services.store.documents.change(Profile, context.person, note)
    for other in others - closed - {"", id}:
        await close(context, other)


async def _open(context: Context, game: AnyGame, origin: str) -> Answer:
    _ = context.words
    if game.lesson is None:
        raise UserError(N_("{game} has no lesson. /rules has its short rules."), game=game.title)
    services, id = context.services, await context.pin(new_table_id())
    seats = [context.new_seat(), *(seating.computer("simple") for _rival in range(game.lesson.players - 1))]
    progress = occasion.Lesson(origin=origin)
    await _make_current(context, id, game.engine.name)
    await services.tables.create(TableSpec(game.engine.name, seats=seats, occasion=progress), id=id)

    def step(tx: Transaction, audience: Audience) -> None:
        teaching.begin(tx)
        if not context.on_page:
            audience.panels[context.person] = context.new_panel(LEARNER)

    context.counted = True
    await services.tables.change_with_audience(id, step, context.caller)
    panel = None if context.on_page else context.request.chat
    return Answer("done", _("Your lesson begins."), panel=panel, opened=id)


async def learn(context: Context) -> Answer:
    """The text names a game or asks for the menu. Without one, a table that the request names tells the game."""
    request = context.request
    game = read_game(request.text) if request.text not in ("", menu.LESSONS) else None
    if request.chat.rationed and not context.on_page:
        if request.table and not game:
            await context.let_watch(request.table)
            return Answer("secret", jump=f"learn_{request.table}")
        return Answer("secret", jump=f"learn-{game.engine.name}" if game else "learn")
    try:
        table = (await context.watch(request.table)).table if request.table else None
    except Refused:
        # The buttons under a lesson last longer than its table.
        if not request.text:
            raise
        table = None
    if table and not request.text:
        game = game_of(table)
    if game is None:
        return await context.page(menu.lesson_menu(context.language, request.table))
    # One lesson after another leads back to where the first was asked for.
    origin = teaching.progress_of(table).origin if table and table.is_lesson else request.table
    return await _open(context, game, origin if table else "")
