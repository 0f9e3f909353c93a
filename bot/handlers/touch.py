"""The way from a chat to the touch table."""

from bot.chat import Answer, Button, Keys, Message
from bot.chat.errors import UserError
from bot.handlers.context import Context
from bot.handlers.routing import mine, playing_in, table_for
from bot.screens.scenes import title_of
from bot.store.passes import Pass
from render.scene import N_


async def open_table(context: Context) -> Answer:
    _ = context.words
    request, services = context.request, context.services
    platform = context.shared.platforms.get(request.chat.platform)
    if not (platform and platform.table_address):
        raise UserError(
            N_("There is no touch table here, because my host has not set PUBLIC_URL. The buttons do it all.")
        )
    table = (await context.watch(await table_for(context, playing_in, mine))).table
    if app := platform.app_address(table.id):
        if not request.chat.private:
            await context.let_watch(table.id)
            return Answer("secret", jump=f"table_{table.id}")
        text, key = _("Play on the picture itself."), Button(_("Open table"), url=app, app=True)
    else:
        sender = request.sender
        holds = Pass(
            sender.person,
            sender.name,
            sender.locale,
            table.id,
            request.chat,
            request.place.within,
            mine(table, sender.person),
        )
        secret = await services.store.passes.issue("link", holds, services.clock())
        text = _("This link is yours alone. It works once, within ten minutes.")
        key = Button(_("Open table"), url=f"{platform.table_address}#{secret}")
    return Answer("secret", message=Message(text, title_of(table), (Keys((key,)),)))
