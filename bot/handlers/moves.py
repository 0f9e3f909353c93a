"""Moves, typed or pressed: handed to the play service, and its outcome put into words."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import replace

from bot.chat import Answer, Button, Press
from bot.chat.payload import Payload
from bot.handlers import panels
from bot.handlers.context import Context
from bot.handlers.routing import mine, playing_in, table_for
from bot.screens import refusals
from bot.screens.scenes import game_of, scene_of, told
from bot.screens.screen import button, lines
from bot.services.play import Asked, Drafted, Intent, Moved
from bot.services.reactions import Say
from bot.table.refusals import IllegalMove, NoHintNow, Refused, Stale

_LINES_ANSWERED = 2


async def _serve(
    context: Context,
    play: Callable[[Intent], Awaitable[Answer]],
    typed: str | None = None,
    *,
    confirmed: bool = False,
) -> Answer:
    press = context.request.press
    table = await context.count_at(await table_for(context, playing_in, mine))
    decision, seat = (press.decision, press.panel_of) if press else (None, None)
    intent = Intent(
        table, context.caller, decision, seat, context.language, confirmed, not press or press.popup
    )
    try:
        return await play(intent)
    except Refused as refused:
        if not isinstance(refused.reason, IllegalMove | NoHintNow | Stale):
            raise
        snapshot = await context.services.tables.snapshot(table)
        if typed is not None and isinstance(refused.reason, IllegalMove):
            # The chat waits while we look for what may have been meant, so a flood is refused without that.
            typed = (
                typed if context.shared.searches.admits(context.person, context.services.clock()) else None
            )
        text = await asyncio.to_thread(
            refusals.in_position, refused.reason, snapshot, context.language, typed
        )
        answer = Answer("refused", text)
        return (
            await panels.after_stale_press(context, answer) if isinstance(refused.reason, Stale) else answer
        )


def _moved(moved: Moved, language: str) -> Answer:
    scene = scene_of(moved.after, language)
    own = replace(
        scene, events=tuple(happening for happening in scene.events if happening.seat == moved.seat)
    )
    label = game_of(moved.after.table).label(moved.moves[-1], scene.words)
    return Answer("done", lines(*told(moved.after, own, moved.decision)[-_LINES_ANSWERED:]) or f"✓ {label}")


def _ends_daily(moved: Moved) -> bool:
    return moved.after.table.is_daily and moved.after.table.ended


def _question(context: Context, asked: Asked, yes: Payload) -> Answer:
    _ = context.words
    confirm, decline = Button(_("Yes"), str(yes), "danger"), button(_("No"), "no", table=yes.table)
    return Answer("note", asked.question, confirm=confirm, decline=decline)


async def _notation(context: Context, notation: str) -> Answer:
    async def play(intent: Intent) -> Answer:
        outcome = await context.shared.play.move(intent, notation)
        if isinstance(outcome, Asked):
            return _question(
                context, outcome, Payload("move", outcome.action, intent.table, outcome.decision)
            )
        # A question that has been answered would stand in the chat for good.
        answer = replace(_moved(outcome, context.language), dismiss=context.request.press is not None)
        if _ends_daily(outcome):
            return await panels.after_daily_game(context, intent.table, answer)
        return await panels.after_typed_move(context, intent.table, answer)

    # A button carries notation only as the yes to a question.
    return await _serve(context, play, notation, confirmed=context.request.press is not None)


async def move(context: Context) -> Answer:
    return await _notation(context, context.request.text)


async def roll(context: Context) -> Answer:
    return await _notation(context, f"roll {context.request.text}".strip())


async def act(context: Context, *, confirmed: bool = False) -> Answer:
    action, press = context.request.text, context.request.press or Press()

    async def play(intent: Intent) -> Answer:
        match outcome := await context.shared.play.act(intent, action):
            case Say(text):
                return Answer("secret", text)
            case Asked():
                return _question(context, outcome, Payload("yes", action, intent.table, press.decision))
            case Moved() if _ends_daily(outcome):
                return await panels.after_daily_game(context, intent.table, _moved(outcome, context.language))
            case Moved():
                answer, wanted = _moved(outcome, context.language), outcome.wants_panel
            case Drafted(say, wanted):
                answer = Answer("done", say)
            case _:
                answer, wanted = panels.coming(context), True
        return await panels.after_press(context, answer, wanted=wanted)

    return await _serve(context, play, confirmed=confirmed)


async def yes(context: Context) -> Answer:
    return await act(context, confirmed=True)


async def no(context: Context) -> Answer:
    _ = context.words

    async def play(intent: Intent) -> Answer:
        await context.shared.play.decline(intent)
        return Answer("done", _("Nothing was played."), dismiss=True)

    return await _serve(context, play)


async def hint(context: Context) -> Answer:
    request = context.request

    async def play(intent: Intent) -> Answer:
        confidential = bool(request.press or request.ephemeral_token or request.chat.private)
        hint = await context.shared.play.hint(intent, confidential=confidential)
        scene = replace(scene_of(hint.snapshot, context.language), view=hint.view)
        game = game_of(hint.snapshot.table)
        worded = game.touch_hint if request.press and request.press.on_page else game.hint
        return Answer("note", f"💡 {worded(scene, hint.advice)}")

    return await _serve(context, play)


async def undo(context: Context) -> Answer:
    _ = context.words

    async def play(intent: Intent) -> Answer:
        await context.shared.play.undo(intent)
        far = context.request.chat.private and not context.request.press
        return Answer("note" if far else "done", _("Your move is taken back."))

    return await _serve(context, play, None if context.request.press else "")
