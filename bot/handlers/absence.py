"""Not playing oneself: standing orders, autopilot and the stand-in."""

from bot.chat import Answer
from bot.chat.errors import UserError
from bot.handlers.context import Context
from bot.handlers.table_pages import table_page
from bot.screens.more import orders_page
from bot.screens.scenes import game_of
from bot.table import playing, timing
from bot.table.access import playing_seat
from bot.table.transaction import Transaction
from render.scene import N_


async def orders(context: Context) -> Answer:
    stored = await context.look(context.request.table)
    screen = orders_page(stored.table, playing_seat(stored.table, context.person), context.language)
    return await table_page(context, stored, screen)


async def order(context: Context) -> Answer:
    request = context.request
    game = game_of((await context.look(request.table)).table)
    offered = game.orders(game.words(context.language))
    known = {f"{order.name}={value}": (order.name, value) for order in offered for value in (0, order.value)}
    if request.text not in known:
        raise UserError(N_("This game has no such standing order."))
    name, value = known[request.text]
    await context.change(
        request.table, lambda tx: playing.give_order(tx, playing_seat(tx.table, context.person), name, value)
    )
    return await orders(context)


async def autopilot(context: Context) -> Answer:
    _ = context.words
    table = context.request.table
    await context.change(
        table, lambda tx: playing.start_autopilot(tx, playing_seat(tx.table, context.person))
    )
    return Answer("done", _("A stand-in plays for you until you move or press “I am back”."))


async def back(context: Context) -> Answer:
    _ = context.words
    await context.change(
        context.request.table, lambda tx: playing.come_back(tx, playing_seat(tx.table, context.person))
    )
    return Answer("done", _("Welcome back."))


async def stand_in(context: Context) -> Answer:
    _ = context.words
    outages = await context.services.outages.of((await context.look(context.request.table)).audience)

    def step(tx: Transaction) -> list[str]:
        late = timing.call_stand_in(tx, playing_seat(tx.table, context.person), outages)
        return [tx.table.seats[index].name for index in late]

    names = await context.change(context.request.table, step)
    return Answer("done", _("A stand-in plays this turn for {names}.", names=_.listed(names)))
