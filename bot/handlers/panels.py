"""Where a player sees the game: the board, and their own panel."""

from dataclasses import replace

from bot.chat import Answer, Chat
from bot.handlers.context import Context
from bot.handlers.routing import mine, playing_in, table_for
from bot.screens.scenes import title_of
from bot.store import outgoing
from bot.store.audience import Audience, Panel, new_panel_id
from bot.table.access import playing_seat
from bot.table.transaction import Transaction


def coming(context: Context) -> Answer:
    _ = context.words
    return Answer("done", "" if context.on_page else _("Your panel is coming."))


def _place(context: Context, tx: Transaction, audience: Audience, answer: Answer) -> Answer:
    """In the group if only its player sees it there, or wants it there. Else in their private chat."""
    request, seat = context.request, playing_seat(tx.table, context.person)
    chat, old = request.chat, audience.panels.get(context.person)
    if not (chat.private or request.ephemeral_token or context.profile.panels_in_group):
        chat = context.profile.direct or chat
    # One that stands in another chat already is posted anew when the player arrives there.
    id = old.id if old and old.chat == chat != request.chat else new_panel_id()
    audience.panels[context.person] = Panel(seat, chat, id, request.ephemeral_token)
    return replace(answer, panel=chat, jump=f"t_{tx.table.id}" if chat != request.chat else "")


def _renew(context: Context, tx: Transaction, audience: Audience) -> None:
    """An ephemeral panel can be edited only with a recent token, and each press in it brings one."""
    seat, old = playing_seat(tx.table, context.person), audience.panels.get(context.person)
    audience.panels[context.person] = context.new_panel(seat, old.id if old else "")


async def _arrange(context: Context, table: str, answer: Answer, *, opens: bool) -> Answer:
    request = context.request
    in_panel = request.press is not None and request.press.panel_of is not None

    def step(tx: Transaction, audience: Audience) -> Answer:
        old = audience.panels.get(context.person)
        if tx.table.ended:
            return answer
        if opens and not (in_panel and old and old.chat == request.chat):
            return _place(context, tx, audience, answer)
        if in_panel and request.ephemeral_token:
            _renew(context, tx, audience)
        return answer

    if context.on_page or not (opens or (in_panel and request.ephemeral_token)):
        return answer
    return await context.services.tables.change_with_audience(table, step)


async def after_press(context: Context, answer: Answer, *, wanted: bool) -> Answer:
    return await _arrange(context, context.request.table, answer, opens=wanted)


async def after_typed_move(context: Context, table: str, answer: Answer) -> Answer:
    """Away from the board, only a panel can show what came of it."""
    chat = context.request.chat
    context.from_afar = chat.private and chat not in (await context.services.tables.get(table)).audience.chats
    return await _arrange(context, table, answer, opens=context.from_afar)


async def after_daily_game(context: Context, table: str, answer: Answer) -> Answer:
    """It has no board, so its result needs an ephemeral token that is still good."""
    request = context.request
    in_panel = request.press is not None and request.press.panel_of is not None

    def step(_tx: Transaction, audience: Audience) -> None:
        old = audience.panels.get(context.person)
        if old and old.ephemeral_token != request.ephemeral_token:
            audience.panels[context.person] = context.new_panel(old.seat, old.id if in_panel else "")

    if not request.ephemeral_token:
        return answer
    await context.services.tables.change_with_audience(table, step)
    return replace(answer, dismiss=False)


async def after_stale_press(context: Context, answer: Answer) -> Answer:
    """The pressed message no longer follows the game, so the press brings it up to date."""
    request, press = context.request, context.request.press
    if press is None or request.command != "act":
        return answer
    if press.panel_of is not None and request.ephemeral_token:
        return replace(await _arrange(context, request.table, answer, opens=False), in_place=True)
    if press.panel_of is None and press.handle:
        stray = outgoing.StrayBoard(
            request.table, press.handle, chat=request.chat, at=context.services.clock()
        )
        await context.services.mailer.post(stray, f"stray-{press.handle}-{press.decision}")
    return answer


async def panel(context: Context) -> Answer:
    table = await table_for(context, playing_in)
    return await context.change_with_audience(
        table, lambda tx, audience: _place(context, tx, audience, coming(context))
    )


async def private(context: Context) -> Answer:
    """Sends the player to their private chat, where arriving opens the panel."""
    table = (await context.look(context.request.table)).table
    playing_seat(table, context.person)
    direct = context.direct_chat() or Chat(context.request.chat.platform, "", private=True)
    return replace(coming(context), panel=direct, jump=f"t_{table.id}")


async def board(context: Context) -> Answer:
    _ = context.words
    chat, now = context.request.chat, context.services.clock()
    stored = await context.look(await table_for(context, mine))
    if chat not in stored.audience.chats:
        return await panel(context)
    id = stored.table.id
    item = (
        outgoing.Result(id, chat=chat, at=now)
        if stored.table.ended
        else outgoing.Board(id, True, chat=chat, at=now)
    )
    await context.services.mailer.post(item, f"board-{context.request.id}")
    return Answer("done", _("The board is coming."))


async def resume(context: Context) -> Answer:
    """Takes a player to one of their games, from whichever chat: to its board, or to a panel in private."""
    _ = context.words
    chat, services = context.request.chat, context.services
    stored = await services.tables.get(context.request.table)
    seat = playing_seat(stored.table, context.person)
    if chat.private or chat in stored.audience.chats:
        return await board(context)
    if (direct := context.request.sender.direct) is None:
        return Answer("done", jump=f"t_{stored.table.id}")

    def open_panel(_tx: Transaction, audience: Audience) -> None:
        audience.panels[context.person] = Panel(seat, direct, new_panel_id())

    await services.tables.change_with_audience(stored.table.id, open_panel)
    return Answer("note", _("{game} is waiting in our private chat.", game=title_of(stored.table)))
