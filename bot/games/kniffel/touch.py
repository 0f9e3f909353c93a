"""Kniffel on the touch table: the dice and the boxes are spots, and the throw is a button."""

from collections.abc import Iterator

from bot.chat import Button, Keys
from bot.games.base import TouchFace, row
from bot.games.kniffel import buttons, wording
from bot.games.kniffel.draft import Draft
from engines.kniffel.moves import Score, Strike
from engines.kniffel.rules import THROWS_A_TURN, State, entries, points_for
from render.kniffel.names import BOX_NAMES, KniffelScene, label
from render.kniffel.pad import Pad, cells, describe_pad, draw_pad, needs
from render.kniffel.tray import PLACES, TRAY, die_box, laid_out
from render.scene import Picture
from render.spots import Spot, Tumble


def _entries(state: State, kind: type[Score | Strike]) -> list[Score | Strike]:
    return [move for move in entries(state.sheet, state.dice) if isinstance(move, kind)] if state.dice else []


def _spots(scene: KniffelScene, pad: Pad) -> Iterator[Spot]:
    _ = scene.words
    state = scene.view
    if not state.throws:
        yield Spot(TRAY, _("Roll the five dice"), "shake")
    elif state.throws < THROWS_A_TURN:
        for number, (place, (position, _held)) in enumerate(zip(PLACES, laid_out(scene), strict=True), 1):
            text = _("Keep die {number}, a {face}", number=number, face=state.dice[position])
            yield Spot(place, text, f"die {position}", chosen=pad.ticks[position])
    for move in pad.offers:
        text = label(move, _)
        if isinstance(move, Score):
            text = f"{_(BOX_NAMES[move.box])} ({needs(move.box, _)})"
        points = _.plural("{count} point", "{count} points", points_for(state.sheet, state.dice, move))
        yield Spot(cells(state.sheet.classic)[move.box], f"{text}: {points}", str(move))


def _keys(scene: KniffelScene, draft: Draft, *, striking: bool) -> list[Keys]:
    _ = scene.words
    state = scene.view
    throw, other = buttons.throw(scene, draft), Button(_("How to play"), "how")
    if state.dice and all(draft.ticks(state)):
        throw = Button(_("Nothing to throw"), throw.action, disabled=True)
    if striking:
        other = Button(_("◀ Back"), "striking")
    elif _entries(state, Strike):
        other = Button(_("✗ Strike a chance…"), "striking")
    return [row(throw, other)]


def _tumble(scene: KniffelScene) -> Tumble | None:
    last = scene.events[-1] if scene.events else None
    if not (last and last.number and last.event.box is None and scene.view.dice):
        return None
    thrown = [place for place, (_position, held) in zip(PLACES, laid_out(scene), strict=True) if not held]
    return Tumble(last.number, [die_box(place) for place in thrown])


def face(scene: KniffelScene, seat: int | None, draft: Draft) -> TouchFace:
    state, live = scene.view, seat in scene.due
    shown = seat if seat is not None else scene.winners[0] if scene.winners else state.seat
    draft = draft if live else Draft()
    strikes = _entries(state, Strike) if draft.striking else []
    offers = (strikes or _entries(state, Score)) if shown == state.seat else []
    pad = Pad(shown, live, draft.ticks(state), offers)
    picture = Picture(lambda: draw_pad(scene, pad), describe_pad(scene, pad))
    if not live:
        return TouchFace("", picture, tumble=_tumble(scene))
    text = wording.touch_prompt(scene, striking=bool(strikes))
    keys = _keys(scene, draft, striking=bool(strikes))
    return TouchFace(text, picture, keys, list(_spots(scene, pad)), tumble=_tumble(scene))
