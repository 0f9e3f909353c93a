"""What makes a game over days quiet and short: time zones, private notices, standing orders, the next game."""

from dataclasses import replace

from bot.chat import Answer, Keys
from bot.chat.errors import UnknownButton
from bot.handlers import panels, settings
from bot.handlers.context import Context
from bot.screens import settings as page
from bot.screens.scenes import game_of
from bot.screens.screen import Screen, button, lines
from bot.screens.zones import ZONES, zone_question
from bot.services.waiting import next_waiting
from bot.table import seating
from bot.table.transaction import Transaction


async def ask_zone(context: Context) -> Answer:
    _ = context.words
    screen = zone_question(context.services.clock(), _)
    return await context.page(
        replace(screen, keys=[*screen.keys, Keys((button(_("✕ Close"), "close", "page"),))])
    )


async def ask_zone_if_unknown(context: Context, table: str, answer: Answer) -> Answer:
    """For somebody who has just chosen, or joined, a game over days."""
    if context.profile.habits.zone or context.room.zone or context.on_page:
        return answer
    if not context.request.chat.rationed:
        return await ask_zone(context)
    # In a Telegram group the question would stand there for everyone. The lobby has a button for it.
    return replace(answer, jump=f"mytime_{table}") if context.request.press else answer


async def zone(context: Context) -> Answer:
    _ = context.words
    if context.request.text not in ZONES:
        raise UnknownButton
    await settings.set_own(context, zone=context.request.text)
    said = page.quiet_hours(context.profile.habits, context.room.zone, _)
    text = lines(f"✓ {said}", _("To name your own city, send: /settings zone CITY"))
    return await context.page(Screen("", text), in_place=True)


async def notify(context: Context) -> Answer:
    said = await settings.private_notices(context, True)
    return await panels.panel(context) if context.request.chat.private else Answer("note", said)


async def fewer_visits(context: Context) -> Answer:
    """Switches the standing orders that the lobby suggests on, or off again."""
    _ = context.words
    game = game_of((await context.look(context.request.table)).table)
    suggested = [order for order in game.orders(game.words(context.language)) if order.suggested]

    def step(tx: Transaction) -> bool:
        seat = tx.table.seats[seating.require_lobby_seat(tx.table, context.person)]
        seat.orders = {} if seat.orders else {order.name: order.value for order in suggested}
        seating.lobby_changed(tx)
        return bool(seat.orders)

    if await context.change(context.request.table, step):
        return Answer(
            "note", lines(*(f"✓ {order.label}" for order in suggested), _("More… changes them in the game."))
        )
    return Answer("note", _("You make every move yourself."))


async def next_game(context: Context) -> Answer:
    _ = context.words
    stored = await next_waiting(context.services.store, context.person, but=context.request.table)
    if stored is None:
        return Answer("note", _("No other game is waiting for you."))
    context.request = replace(context.request, table=stored.table.id)
    return await panels.resume(context)
