"""The menu behind More: standing orders, autopilot and the stand-in."""

from bot.chat import Answer
from bot.chat.errors import Refused
from bot.handlers.context import Context
from bot.screens.more import more_menu
from bot.table import playing, timing
from bot.table.transaction import Transaction
from render.scene import N_


async def more(context: Context) -> Answer:
    sitting = await context.look(context.request.table)
    return context.page(more_menu(sitting, playing.playing_seat(sitting, context.person), context.language))


async def order(context: Context) -> Answer:
    def step(sitting: Transaction) -> Answer:
        seat = playing.playing_seat(sitting, context.person)
        offered = sitting.game.orders(sitting.game.words(context.language))
        known = {
            f"{order.name}={value}": (order.name, value) for order in offered for value in (0, order.value)
        }
        if context.request.text not in known:
            raise Refused(N_("This game has no such standing order."))
        playing.give_order(sitting, seat, *known[context.request.text])
        return context.page(more_menu(sitting, seat, context.language), in_place=True)

    return await context.change(context.request.table, step)


async def autopilot(context: Context) -> Answer:
    _ = context.words
    await context.change(
        context.request.table,
        lambda sitting: playing.start_autopilot(sitting, playing.playing_seat(sitting, context.person)),
    )
    return Answer("done", _("A stand-in plays for you until you move or press “I am back”."))


async def back(context: Context) -> Answer:
    _ = context.words
    await context.change(
        context.request.table,
        lambda sitting: playing.come_back(sitting, playing.playing_seat(sitting, context.person)),
    )
    return Answer("done", _("Welcome back."))


async def stand_in(context: Context) -> Answer:
    _ = context.words

    def step(sitting: Transaction) -> list[str]:
        late = timing.call_stand_in(sitting, playing.playing_seat(sitting, context.person))
        return [sitting.table.seats[index].name for index in late]

    names = await context.change(context.request.table, step)
    return Answer("done", _("A stand-in plays this turn for {names}.", names=_.listed(names)))
