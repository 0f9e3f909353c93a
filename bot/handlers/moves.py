"""Moves, typed or pressed, and the player's panel."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import Any

from bot.chat import Answer, Chat
from bot.chat.errors import Refused, Worded
from bot.chat.payload import Payload
from bot.games.base import Choose, Open, Play, Say
from bot.handlers.context import Context
from bot.handlers.routing import mine, playing_in, table_for
from bot.screens import refusals
from bot.screens.board import whose_move
from bot.screens.scenes import scene_of, told
from bot.screens.screen import lines
from bot.store.outbox import Errand
from bot.table import playing
from bot.table import undo as undoing
from bot.table.model import Panel
from bot.table.transaction import RulesRefuse, Transaction
from engines.base import Refusal
from render.scene import N_

_LINES_ANSWERED = 2


class Stale(Worded):
    pass


def _play(
    context: Context, sitting: Transaction, seat: int, moves: Sequence[Any], typed: str | None = None
) -> Answer:
    before, state = sitting.table.decision, sitting.state
    try:
        playing.play(sitting, seat, moves)
    except RulesRefuse as refused:
        # A press may have got part of the way, and the refusal speaks of how things stood.
        sitting.state = state
        raise Worded(refusals.refused_move(sitting, seat, refused.refusal, context.language, typed)) from None
    scene = scene_of(sitting, context.language)
    own = replace(scene, events=tuple(happening for happening in scene.events if happening.seat == seat))
    label = sitting.game.label(moves[-1], scene.words)
    return Answer("done", lines(*told(sitting, own, before)[-_LINES_ANSWERED:]) or f"✓ {label}")


def _warning(context: Context, sitting: Transaction, seat: int, move: Any) -> Answer | None:
    """The question's button carries the move, so a press is the yes. Typing the move again is one too."""
    request = context.request
    if request.pressed:
        _require_fresh(context, sitting, seat)
        return None
    if move not in sitting.engine.legal(sitting.state, seat):
        return None
    question = sitting.game.warning(scene_of(sitting, context.language, seat), seat, move)
    if not question or playing.confirmed(sitting, seat, f"/move {move}"):
        return None
    return context.question(question, Payload("move", str(move), sitting.table.id, sitting.table.decision))


async def typed(context: Context) -> Answer:
    request = context.request
    text = f"roll {request.text}".strip() if request.command == "roll" else request.text

    def step(sitting: Transaction) -> Answer:
        seat = playing.playing_seat(sitting, context.person)
        if isinstance(move := sitting.engine.parse(text), Refusal):
            raise Worded(refusals.refused_move(sitting, seat, move, context.language, text))
        if question := _warning(context, sitting, seat, move):
            return question
        answer = _play(context, sitting, seat, [move], text)
        # Away from the board, only a panel can show what came of it.
        return (
            answer
            if context.request.chat in sitting.table.chats
            else _open_panel(context, sitting, seat, answer)
        )

    return await context.change(await table_for(context, playing_in, mine), step)


def _open_panel(context: Context, sitting: Transaction, seat: int, answer: Answer) -> Answer:
    request, old = context.request, sitting.table.seats[seat].panel
    if request.panel_of is not None and old and old.chat == request.chat:
        return answer
    chat = request.chat
    if not (chat.private or request.reach or context.profile.panels_in_group):
        chat = context.profile.direct or chat
    # A panel in another chat is opened when the player arrives there.
    opened = (
        old.opened if old and old.chat == chat != request.chat else sitting.now + sitting.table.decision / 1e6
    )
    playing.place_panel(sitting, seat, Panel(chat, opened, request.reach))
    return replace(answer, panel=chat, table=sitting.table.id)


def _require_fresh(context: Context, sitting: Transaction, seat: int) -> None:
    if not sitting.table.seats[seat].since <= context.request.decision <= sitting.table.decision:
        raise Stale(refusals.stale(sitting, context.language))


def _react(context: Context, sitting: Transaction, seat: int) -> Answer:
    _ = context.words
    request, player = context.request, sitting.table.seats[seat]
    reaction = sitting.game.press(scene_of(sitting, context.language, seat), seat, player.draft, request.text)
    if isinstance(reaction, Say):
        return Answer("secret", reaction.text)
    if isinstance(reaction, Open):
        return _open_panel(context, sitting, seat, Answer("done", _("Your panel is coming.")))
    _require_fresh(context, sitting, seat)
    if isinstance(reaction, Refusal):
        raise Worded(refusals.refused_move(sitting, seat, reaction, context.language))
    try:
        if isinstance(reaction, Choose):
            playing.choose(sitting, seat, reaction.draft)
            answer = Answer("done", reaction.say)
        elif _needs_asking(context, sitting, seat, reaction):
            return context.question(
                reaction.ask, Payload("yes", request.text, request.table, request.decision)
            )
        else:
            answer = _play(context, sitting, seat, reaction.moves)
    except RulesRefuse as refused:
        raise Worded(refusals.refused_move(sitting, seat, refused.refusal, context.language)) from None
    return _open_panel(context, sitting, seat, answer) if reaction.panel and player.awaited_at else answer


def _needs_asking(context: Context, sitting: Transaction, seat: int, play: Play[Any]) -> bool:
    if not play.ask or context.request.command == "yes":
        return False
    # Nobody is asked about a move that they could not make.
    sitting.attempt(seat, play.moves[0])
    return not playing.confirmed(sitting, seat, context.request.text)


async def pressed(context: Context) -> Answer:
    request = context.request

    def step(sitting: Transaction) -> Answer:
        seat = playing.playing_seat(sitting, context.person)
        player = sitting.table.seats[seat]
        if request.panel_of not in (None, seat):
            raise Refused(N_("That is another player's panel. Use the buttons on the board."))
        answer = _react(context, sitting, seat)
        if request.panel_of is not None and answer.tone == "done" and player.panel and request.reach:
            # A press that is answered within the panel brings a new reach, and the old one runs out.
            playing.place_panel(sitting, seat, Panel(request.chat, player.panel.opened, request.reach))
        return answer

    try:
        return await context.change(request.table, step)
    except Stale:
        if request.panel_of is None and request.command == "act" and request.handle:
            stray = Errand(
                "stray", request.chat, context.services.clock(), request.table, handle=request.handle
            )
            await context.services.chores.post(stray, f"stray-{request.handle}-{request.decision}")
        elif request.panel_of is not None and request.reach:
            return await _reopen_stale_panel(context)
        raise


async def _reopen_stale_panel(context: Context) -> Answer:
    """A panel whose reach has run out no longer follows the game, so the press brings it up to date."""

    def step(sitting: Transaction) -> Answer:
        seat = playing.playing_seat(sitting, context.person)
        old = sitting.table.seats[seat].panel
        playing.place_panel(
            sitting, seat, Panel(context.request.chat, old.opened if old else 1, context.request.reach)
        )
        return Answer("refused", refusals.stale(sitting, context.language), in_place=True)

    return await context.services.tables.change(context.request.table, step)


async def panel(context: Context) -> Answer:
    _ = context.words

    def step(sitting: Transaction) -> Answer:
        seat = playing.playing_seat(sitting, context.person)
        return _open_panel(context, sitting, seat, Answer("done", _("Your panel is coming.")))

    return await context.change(await table_for(context, playing_in), step)


async def private(context: Context) -> Answer:
    """Sends the player to their private chat, where arriving opens the panel."""
    _ = context.words
    chat = context.request.chat
    playing.playing_seat(await context.look(context.request.table), context.person)
    direct = context.direct_chat() or Chat(chat.platform, "", private=True)
    return Answer("done", _("Your panel is coming."), panel=direct, table=context.request.table)


async def hint(context: Context) -> Answer:
    _ = context.words

    def step(sitting: Transaction) -> Answer:
        seat = playing.playing_seat(sitting, context.person)
        if not sitting.table.hints:
            raise Refused(N_("Hints are off at this table."))
        if seat not in sitting.due():
            raise Worded(f"{_('There is a hint only when it is your turn.')} {whose_move(sitting, _)}")
        game, engine = sitting.game, sitting.engine
        # Where the answer may be read by others, it must not lean on a secret.
        request = context.request
        view = engine.view(
            sitting.state, seat if request.pressed or request.reach or request.chat.private else None
        )
        advice = engine.advise(view, seat, Random(sitting.table.seats[seat].since))
        sitting.table.seats[seat].hinted = True
        return Answer(
            "note", f"💡 {game.hint(replace(scene_of(sitting, context.language), view=view), advice)}"
        )

    return await context.change(await table_for(context, playing_in, mine), step)


async def undo(context: Context) -> Answer:
    _ = context.words

    def step(sitting: Transaction) -> None:
        seat = playing.playing_seat(sitting, context.person)
        if context.request.pressed and context.request.decision < sitting.table.seats[seat].since:
            raise Worded(refusals.stale(sitting, context.language))
        undoing.undo(sitting, seat)

    await context.change(await table_for(context, playing_in, mine), step)
    return Answer("done", _("Your move is taken back."))
