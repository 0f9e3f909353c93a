"""Opening a table: `/play` and the menu."""

from collections.abc import Sequence

from bot.chat import Answer, Keys
from bot.handlers.context import Context
from bot.handlers.lobbies.capacity import LobbyOpen, list_table, require_room_for_a_table
from bot.handlers.lobbies.invitations import invitation_to
from bot.handlers.options import Terms, read_game, read_terms
from bot.handlers.slow_play import ask_zone_if_unknown
from bot.screens import menu
from bot.screens.scenes import title_of
from bot.screens.screen import Screen, button, lines
from bot.store.audience import Audience
from bot.table import seating
from bot.table.model import Seat
from bot.table.spec import TableSpec, new_table_id
from bot.table.transaction import Transaction


async def open_table(
    context: Context, terms: Terms, computers: Sequence[Seat] = (), *, begin: bool = False
) -> Answer:
    _ = context.words
    request, game = context.request, terms.game
    await require_room_for_a_table(context)
    id = await context.pin(new_table_id())
    taken = {
        table.number
        for table in await list_table(context, id, as_lobby=not begin)
        if table.game == game.engine.name
    }
    spec = TableSpec(
        game.engine.name,
        terms.options,
        [context.new_seat(), *computers],
        deadline=terms.deadline,
        slow=terms.slow,
        hints=terms.hints,
        pause=game.pause,
        seat_rules=terms.seat_rules,
        lineup=terms.lineup,
        kept_out=terms.kept_out,
        rematch=terms.rematch,
        number=min(set(range(1, len(taken) + 2)) - taken),
    )
    link = await context.link()
    chats = [request.chat, link.there] if link else [request.chat]
    audience = Audience(
        chats, {context.person: context.contact()}, can_branch=request.place.can_branch and not link
    )
    context.counted = True
    salt = request.id if begin else None
    await context.services.tables.create(spec, audience, id=id, caller=context.caller, salt=salt)
    return Answer("done", _("The table for {game} is open.", game=game.title), dismiss=begin, opened=id)


async def open_by_button(context: Context, terms: Terms, computers: Sequence[Seat] = ()) -> Answer:
    """Whoever uses buttons is not sent to typed commands when a lobby is in the way."""
    _ = context.words
    try:
        return await open_table(context, terms, computers)
    except LobbyOpen as in_the_way:
        if (table := in_the_way.table) is None:
            raise
        advice = in_the_way.advice

    def close_if_alone(tx: Transaction) -> bool:
        if alone := not tx.table.begun and tx.table.people() == [context.person]:
            tx.end("stopped")
        return alone

    # Somebody who waits alone for another game has changed their mind.
    if table.game != terms.game.engine.name and await context.services.tables.change(
        table.id, close_if_alone
    ):
        return await open_table(context, terms, computers)
    keys = [button(_("Show the lobby"), "board", table=table.id)]
    if table.seat_of(context.person) is None:
        keys.insert(0, button(_("Join"), "join", table=table.id, style="primary"))
    elif table.host == context.person:
        keys.append(button(_("Close the lobby"), "stop", table=table.id, style="danger"))
    text = lines(_("A lobby for {game} is open here already.", game=title_of(table)), advice)
    return await context.page(Screen("", text, [Keys(tuple(keys), 2)]))


async def play(context: Context) -> Answer:
    if not context.request.text:
        return await context.page(menu.game_menu(context.language))
    terms = read_terms(context.request.text)
    answer = await (open_by_button if context.request.press else open_table)(context, terms)
    return (
        await ask_zone_if_unknown(context, answer.opened, answer) if terms.slow and answer.opened else answer
    )


async def from_menu(context: Context) -> Answer:
    """`GAME`, and in a private chat then `GAME OPPONENTS`. Without a game, it goes back to the menu."""
    request = context.request
    name, _space, against = request.text.partition(" ")
    context.refuse_double_tap()
    if not name:
        return await context.page(menu.game_menu(context.language), in_place=True)
    game = read_game(name)
    terms = Terms(game, dict(game.suggested))
    if against == menu.FRIEND and request.chat.private:
        answer = await open_by_button(context, terms)
        return await invitation_to(context, await context.look(answer.opened)) if answer.opened else answer
    if against == menu.LOBBY or not request.chat.private or await context.link():
        return await open_by_button(context, terms)
    if against not in menu.OPPONENTS:
        return await context.page(menu.opponents_menu(game, context.language), in_place=True)
    computers = [seating.computer(level) for level in menu.OPPONENTS[against]]
    return await open_table(context, terms, computers, begin=True)
