"""`/daily`: one try at today's game, in a panel that nobody else sees."""

from datetime import date

from bot.chat import Answer, Keys, Message
from bot.chat.errors import UserError
from bot.games.registry import GAMES
from bot.handlers.context import Context
from bot.handlers.options import read_game
from bot.screens.daily import day_name
from bot.screens.screen import button, lines
from bot.services.daily_leagues import Venue
from bot.store.audience import Audience, Panel, new_panel_id
from bot.store.daily import Day, Try
from bot.table.daily import daily_games
from bot.table.model import Table
from bot.table.names import plain_name
from bot.table.transaction import Transaction
from bot.texts.dates import read_date
from render.scene import N_


def daily_game(text: str) -> str:
    game = read_game(text)
    if game.engine.daily is None:
        raise UserError(
            N_("{game} has no daily game. These have one: {games}."),
            game=game.title,
            games=", ".join(GAMES[name].title for name in daily_games()),
        )
    return game.engine.name


def _require_today(context: Context, meant: list[date], today: date) -> None:
    if today in meant:
        return
    if meant[0] < today:
        message = N_(
            "That day is over, and its game cannot be played any more. /daily plays that of {today}."
        )
    else:
        message = N_("That day has not begun here yet. /daily plays the game of {today}.")
    raise UserError(message, today=day_name(today, context.words))


def _asked_game(context: Context, today: Day) -> str:
    """Reads `[GAME] [DATE]`. Without a game, it is the chat's."""
    words = context.request.text.split()
    for cut in range(len(words)):
        if meant := read_date(" ".join(words[cut:]), today.date):
            _require_today(context, meant, today.date)
            words = words[:cut]
            break
    return daily_game(" ".join(words)) if words else today.game


async def _put_down(context: Context) -> Table | None:
    """A try that still counts somewhere, and that its player has not finished."""
    services = context.services
    for each in await services.daily.tries(context.person):
        stored = await services.tables.find(each.table) if services.clock() < each.ends_at else None
        if stored and not stored.table.ended:
            return stored.table
    return None


async def _show(context: Context, table: Table) -> Answer:
    _ = context.words
    request, person = context.request, context.person
    unseen = request.chat.private or bool(request.ephemeral_token)
    if request.press and not unseen:
        return Answer("done", jump=f"t_{table.id}")
    if (chat := request.chat if unseen else context.profile.direct) is None:
        return Answer("secret", jump=f"t_{table.id}")

    def open_panel(tx: Transaction, audience: Audience) -> None:
        # So that typed moves come here, and not to a lesson that was taken meanwhile.
        tx.table.seats[0].active_at = tx.now
        audience.panels[person] = Panel(0, chat, new_panel_id(), request.ephemeral_token)

    await context.services.tables.change_with_audience(table.id, open_panel)
    return Answer("done", _("Your daily game is coming."), panel=chat)


def _second_try(context: Context, table: Table) -> Answer:
    _ = context.words
    text = _(
        "You have had your one try at {game} today. Tomorrow brings a new one.",
        game=GAMES[table.game].title,
    )
    if table.seat_of(context.person) is None:
        return Answer("refused", text)
    if table.status == "finished":
        text = lines(
            text, _.plural("🏁 You made {count} point.", "🏁 You made {count} points.", table.scores[0])
        )
    # In a Telegram group, buttons would take a message for all to see.
    if context.request.chat.rationed:
        return Answer("refused", text)
    keys = button(_("My game"), "dailyresult", table=table.id), button(_("📅 More daily games"), "dailygames")
    return Answer("refused", message=Message(text, keys=(Keys(keys, 2),)))


async def _take_up(context: Context, venue: Venue, today: Day, game: str) -> Table:
    daily, person = context.services.daily, context.person
    id = await daily.table_id(person, game, today.date)
    if (stored := await context.services.tables.find(id)) and stored.table.seat_of(person) is None:
        # They have had their data erased since.
        return stored.table
    league, name = venue.league if game == today.game else "", plain_name(context.request.sender.name) or "?"
    return await daily.take_up(Try(id, game, today.date, today.ends_at, league, name), context.new_seat())


async def play(context: Context) -> Answer:
    request, leagues = context.request, context.services.daily.leagues
    chat = request.chat
    if chat.private and not request.text and (table := await _put_down(context)):
        return await _show(context, table)
    venue = await leagues.venue(chat, context.person)
    today = await leagues.today(venue)
    game = _asked_game(context, today)
    if game == today.game:
        # Somebody who plays alone has nobody to compare with.
        alone = chat.private and len(venue.chats) == 1
        today = await leagues.open(venue, () if alone else venue.chats, played=True)
        game = today.game
    table = await _take_up(context, venue, today, game)
    if table.ended:
        return _second_try(context, table)
    # We may not write to them, and a reply for each would flood the group. Its message has the way in.
    if game == today.game and chat.rationed and not (request.press or context.profile.direct):
        await leagues.move_down(venue, today, chat)
        return Answer("done")
    return await _show(context, table)
