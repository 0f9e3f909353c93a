"""All that is pressed or typed in a lesson."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from bot.chat import Answer
from bot.chat.errors import UnknownButton, UserError
from bot.games import teaching
from bot.games.base import Choose, Open, Play, Reaction, Say
from bot.games.lesson import LEARNER
from bot.handlers import panels
from bot.handlers.context import Context
from bot.handlers.lesson import close
from bot.handlers.routing import mine, open_tables, panels_here
from bot.handlers.table_pages import table_page
from bot.host.errors import Unreadable
from bot.screens import refusals
from bot.screens.scenes import GameControls, game_of, title_of
from bot.screens.screen import Screen
from bot.store.audience import Audience
from bot.table import playing
from bot.table.access import playing_seat, require_fresh
from bot.table.events import Changed
from bot.table.refusals import IllegalMove, NoSuchTable, Refused, Stale
from bot.table.transaction import Transaction
from engines.base import Refusal
from render.scene import N_

# What a command means in a lesson. Its text follows.
_MEANINGS = {
    "act": "act",
    "move": "move",
    "roll": "move roll",
    "hint": "hint",
    "undo": "undo",
    "board": "board",
    "panel": "board",
    "leave": "leave",
    "stop": "leave",
}
# These work at a lesson's table as at any other.
_AS_EVER = ("table", "rules", "peek", "learn", "lesson")
_NO_MOVE_NOW = N_("There is no move to make just now. Press the big button to go on.")

_Act = Callable[[Transaction, Audience], Answer]


async def _was_last_played(context: Context) -> bool:
    """Whether the lesson is in this chat, and is where its learner has played last."""
    stored, person = await context.services.tables.find(context.profile.lesson), context.person
    panel = stored and not teaching.over(stored.table) and stored.audience.panels.get(person)
    if not (stored and panel and panel.chat == context.request.chat):
        return False
    tables = [*(each.table for each in await open_tables(context)), *await panels_here(context)]
    seats = (seat for table in tables for seat in table.seats if seat.person == person)
    return all(seat.active_at <= stored.table.seats[LEARNER].active_at for seat in seats)


async def redirect(context: Context) -> None:
    """Turns a request that is meant for the sender's lesson into the lesson's own."""
    request, id = context.request, context.profile.lesson
    if not id:
        return
    meaning = _MEANINGS.get(request.command)
    if not (request.table or request.press) and (meaning or request.command in ("table", "rules")):
        with suppress(Unreadable):
            if context.pinned == id or (not context.pinned and await _was_last_played(context)):
                request = replace(request, table=await context.pin(id))
    if request.table != id:
        return
    if meaning:
        request = replace(request, command="lesson", text=f"{meaning} {request.text}".strip())
    elif request.command not in _AS_EVER:
        if request.press:
            raise UserError(N_("That button does nothing here; use those on the newest board."))
        # It only happened to be a reply to the lesson.
        request = replace(request, table="")
    context.request = request


def _or_catch_up(context: Context, tx: Transaction, audience: Audience, act: _Act) -> Answer:
    """A stale button may be on a panel that has stopped following the lesson."""
    try:
        return act(tx, audience)
    except Refused as refused:
        if not isinstance(refused.reason, Stale):
            raise
        tx.emit(Changed())
        return Answer("refused", refusals.worded(refused.reason, context.words), in_place=True)


async def _change(context: Context, act: _Act) -> Answer:
    request = context.request

    def step(tx: Transaction, audience: Audience) -> Answer:
        if not tx.table.is_lesson:
            raise Refused(NoSuchTable())
        if teaching.over(tx.table):
            raise UserError(N_("This lesson is over. /learn starts another."))
        playing_seat(tx.table, context.person)
        tx.table.active_at = tx.table.seats[LEARNER].active_at = tx.now
        answer, old = _or_catch_up(context, tx, audience, act), audience.panels.get(context.person)
        # Only a recent token can edit an ephemeral panel, and only one whose press is answered in the panel itself.
        if request.press and request.ephemeral_token and old and (answer.tone == "done" or answer.in_place):
            audience.panels[context.person] = context.new_panel(LEARNER, old.id)
        # After a typed command, the panel comes down to where the learner is looking.
        if not request.press and answer.tone == "done" and (request.chat.private or not tx.table.ended):
            audience.panels[context.person] = context.new_panel(LEARNER)
            return replace(answer, panel=request.chat)
        return answer

    if request.chat.rationed and not context.on_page:
        raise Refused(NoSuchTable())
    context.counted = True
    return await context.services.tables.change_with_audience(request.table, step, context.caller)


def _require_fresh(context: Context, tx: Transaction) -> None:
    press = context.request.press
    require_fresh(tx, LEARNER, press.decision if press else None)


def _react(context: Context, tx: Transaction, reaction: Reaction[object]) -> Answer:
    _ = context.words
    step, own_words = teaching.step_of(tx.table), game_of(tx.table).words(context.language)
    if isinstance(reaction, Say):
        return Answer("note", reaction.text)
    if isinstance(reaction, Open):
        return Answer("done", _("The lesson is right here."))
    _require_fresh(context, tx)
    if not teaching.asks_for_a_move(tx.table):
        return Answer("note", _(_NO_MOVE_NOW))
    if isinstance(reaction, Refusal):
        raise Refused(IllegalMove(LEARNER, reaction))
    if isinstance(reaction, Choose):
        playing.choose(tx, LEARNER, reaction.draft)
        return Answer("done", reaction.say)
    if not teaching.play(tx, reaction.moves):
        return Answer("note", own_words(step.wrong))
    missed = teaching.progress_of(tx.table).pause == "missed"
    return Answer("done", _("Not quite.") if missed else _("✓ That’s it."))


def _act(context: Context, tx: Transaction, action: str) -> Answer:
    reaction = GameControls().press(tx, LEARNER, action, context.language)
    if not isinstance(reaction, Say | Open):
        playing.note_press(tx, LEARNER, action, moves=isinstance(reaction, Play))
    return _react(context, tx, reaction)


def _move(context: Context, tx: Transaction, notation: str) -> Answer:
    move = tx.engine.parse(notation)
    return _react(context, tx, move if isinstance(move, Refusal) else Play([move]))


def _next(context: Context, tx: Transaction, _text: str) -> Answer:
    playing.note_press(tx, LEARNER, "/next", moves=True)
    _require_fresh(context, tx)
    if teaching.asks_for_a_move(tx.table):
        raise Refused(Stale())
    teaching.go_on(tx)
    return Answer("done", "✓")


def _show(context: Context, tx: Transaction, _text: str) -> Answer:
    _ = context.words
    playing.note_press(tx, LEARNER, "/show", moves=True)
    _require_fresh(context, tx)
    if not teaching.has_move_to_show(tx.table):
        return Answer("note", _(_NO_MOVE_NOW))
    text = _("I played: {moves}", moves=_labels(context, tx))
    teaching.demonstrate(tx)
    return Answer("done", text)


def _labels(context: Context, tx: Transaction) -> str:
    game, moves = game_of(tx.table), map(tx.engine.parse, teaching.step_of(tx.table).moves)
    return " · ".join(game.label(move, game.words(context.language)) for move in moves)


def _hint(context: Context, tx: Transaction, _text: str) -> Answer:
    _ = context.words
    if not teaching.has_move_to_show(tx.table):
        return Answer("note", _(_NO_MOVE_NOW))
    return Answer("note", f"💡 {_labels(context, tx)}")


def _undo(context: Context, _tx: Transaction, _text: str) -> Answer:
    _ = context.words
    return Answer("note", _("A lesson has nothing to take back, because a wrong move costs nothing."))


def _board(context: Context, tx: Transaction, _text: str) -> Answer:
    tx.emit(Changed())
    return panels.coming(context)


_ACTIONS = {
    "act": _act,
    "move": _move,
    "next": _next,
    "show": _show,
    "hint": _hint,
    "undo": _undo,
    "board": _board,
}


async def _leave(context: Context) -> Answer:
    _ = context.words

    def step(tx: Transaction, audience: Audience) -> Answer:
        teaching.leave(tx)
        # In a group, the panel makes way for whatever is played there.
        audience.panels = {person: panel for person, panel in audience.panels.items() if panel.chat.private}
        return Answer("done", _("You have left the lesson."))

    return await _change(context, step)


async def _back(context: Context) -> Answer:
    _ = context.words
    request, tables = context.request, context.services.tables
    table = (await tables.get(request.table)).table
    if not (table.is_lesson and mine(table, context.person)):
        raise Refused(NoSuchTable())
    origin = await context.watch(teaching.progress_of(table).origin)
    if context.on_page:
        if not mine(origin.table, context.person):
            return Answer("note", _("You have no seat at that table yet. Press Join in its chat."))
        return Answer("done", opened=origin.table.id)
    await close(context, table.id)
    context.request = replace(request, table=origin.table.id, text="")
    if origin.table.traits.solitary:
        return await panels.panel(context)
    if not request.chat.private:
        return Answer("done", _("Enjoy the game!"))
    if request.chat in origin.audience.chats:
        return await panels.board(context)
    return await table_page(
        context, origin, Screen(title_of(origin.table), _("Your table is in its own chat."))
    )


async def serve(context: Context) -> Answer:
    """The text is a word of `_ACTIONS` and what it needs, or `leave` or `back`."""
    word, _space, text = context.request.text.partition(" ")
    if word == "leave":
        return await _leave(context)
    if word == "back":
        return await _back(context)
    if word not in _ACTIONS:
        raise UnknownButton
    try:
        return await _change(context, lambda tx, _audience: _ACTIONS[word](context, tx, text))
    except Refused as refused:
        if not isinstance(refused.reason, IllegalMove):
            raise
        game = game_of((await context.services.tables.get(context.request.table)).table)
        return Answer("note", refusals.explain(game, refused.reason.refusal, context.language))
