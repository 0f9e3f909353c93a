"""The menu behind More: standing orders, autopilot and the stand-in."""

from bot.chat import Answer
from bot.desk.visit import Visit
from bot.refused import Refused
from bot.screens.more import more_menu
from bot.table import playing, timing
from bot.table.sitting import Sitting
from render.scene import N_


async def more(visit: Visit) -> Answer:
    sitting = await visit.look(visit.request.table)
    return visit.page(more_menu(sitting, playing.playing_seat(sitting, visit.person), visit.language))


async def order(visit: Visit) -> Answer:
    def step(sitting: Sitting) -> Answer:
        seat = playing.playing_seat(sitting, visit.person)
        offered = sitting.game.orders(sitting.game.words(visit.language))
        known = {
            f"{order.name}={value}": (order.name, value) for order in offered for value in (0, order.value)
        }
        if visit.request.text not in known:
            raise Refused(N_("This game has no such standing order."))
        playing.give_order(sitting, seat, *known[visit.request.text])
        return visit.page(more_menu(sitting, seat, visit.language), in_place=True)

    return await visit.change(visit.request.table, step)


async def autopilot(visit: Visit) -> Answer:
    _ = visit.words
    await visit.change(
        visit.request.table,
        lambda sitting: playing.start_autopilot(sitting, playing.playing_seat(sitting, visit.person)),
    )
    return Answer("done", _("A stand-in plays for you until you move or press “I am back”."))


async def back(visit: Visit) -> Answer:
    _ = visit.words
    await visit.change(
        visit.request.table,
        lambda sitting: playing.come_back(sitting, playing.playing_seat(sitting, visit.person)),
    )
    return Answer("done", _("Welcome back."))


async def stand_in(visit: Visit) -> Answer:
    _ = visit.words

    def step(sitting: Sitting) -> list[str]:
        late = timing.call_stand_in(sitting, playing.playing_seat(sitting, visit.person))
        return [sitting.table.seats[index].name for index in late]

    names = await visit.change(visit.request.table, step)
    return Answer("done", _("A stand-in plays this turn for {names}.", names=_.listed(names)))
