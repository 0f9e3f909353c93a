"""Greeting, help and rules."""

from bot.chat import Answer, Keys
from bot.chat.errors import UserError
from bot.games.registry import GAMES
from bot.handlers.context import Context
from bot.handlers.options import read_game
from bot.handlers.rights import is_admin, is_managed
from bot.handlers.routing import open_tables
from bot.handlers.settings import greeting_language
from bot.handlers.table_pages import table_page
from bot.screens import menu, pages
from bot.screens.scenes import game_of
from bot.screens.screen import Screen, button
from bot.texts import LANGUAGES
from render.scene import N_


async def help_page(context: Context) -> Answer:
    shared, hidden = context.shared, frozenset[str]()
    if not await is_admin(context):
        hidden = shared.for_admins | shared.for_managers if await is_managed(context) else shared.for_admins
    commands = {name: about for name, about in shared.menu.items() if name not in hidden}
    if context.request.text.lower() == pages.ALL:
        screen = pages.commands_page(commands, shared.for_admins | shared.for_managers, context.language)
    else:
        screen = pages.help_page(commands, context.language)
    return await context.page(screen, in_place=True)


async def greet(context: Context) -> Answer:
    language = context.request.text
    if chosen := language in LANGUAGES:
        await greeting_language(context, language)
    message = await context.draw(menu.greeting(language if chosen else context.language), public=True)
    return Answer("public", message=message, in_place=chosen and bool(context.request.press))


async def anonymous(context: Context) -> Answer:
    _ = context.words
    text = _(
        "I cannot tell who sent that, so I cannot seat or move for you. Press the buttons, such as Join, instead."
    )
    return await context.page(Screen("", text, [Keys((button(_("Play"), "play", style="primary"),))]))


async def outdated(context: Context) -> Answer:
    raise UserError(N_("That button does nothing here; use those on the newest board."))


async def rules(context: Context) -> Answer:
    request = context.request
    if request.table and (request.press or not request.text):
        stored = await context.watch(request.table)
        return await table_page(context, stored, pages.rules_page(game_of(stored.table), context.language))
    if request.text:
        return await context.page(pages.rules_page(read_game(request.text), context.language))
    games = {stored.table.game for stored in await open_tables(context)}
    if len(games) != 1:
        return await context.page(menu.game_menu(context.language, "rules"))
    return await context.page(pages.rules_page(GAMES[games.pop()], context.language))
