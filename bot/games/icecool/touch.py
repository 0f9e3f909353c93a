"""ICECOOL on the touch table: a sling to flick, the kitchen to tap, and each flick played back."""

from functools import partial

from bot.games.base import TouchFace
from bot.games.icecool import keypad, wording
from bot.games.icecool.aim import aim_of
from bot.games.icecool.presses import SLING, TAP
from engines.icecool.moves import LINE, Flick
from engines.icecool.rules import can_line
from render.icecool import page
from render.icecool.flight import flight
from render.icecool.names import IcecoolScene, last_flick
from render.icecool.picture import PALETTE
from render.icecool.plan import PAGE
from render.icecool.twin import describe
from render.scene import Picture
from render.spots import Playback, Sling, Spot


def _picture(scene: IcecoolScene, seat: int | None, aim: Flick | None) -> Picture:
    _ = scene.words
    lines = [describe(scene, aim, _("A point of power slides about 1 cm. A jump flies 4 to 24 cm."))]
    if seat is not None and not scene.view.board.alone:
        hand = scene.view.hands[seat]
        own = hand.hidden is not None
        lines.append(wording.own_cards(hand, _) if own else _("Cards of {name}", name=scene.names[seat]))
    if seat in scene.due:
        lines.append(wording.prompt(scene, by_touch=True))
    return Picture(lambda: page.draw(scene, seat, aim).png(PALETTE), "\n".join(lines))


def _sling(scene: IcecoolScene, seat: int) -> Sling:
    _ = scene.words
    tricks = [(_(label), word) for word, label in keypad.TRICK_LABELS.items()]
    return Sling(
        PAGE.pixel(scene.view.board.start(seat)),
        page.GRIP,
        _("Flick your penguin"),
        SLING,
        [(_("Straight"), "straight"), *tricks],
    )


def face(scene: IcecoolScene, seat: int | None, draft: str) -> TouchFace:
    _ = scene.words
    board, last = scene.view.board, last_flick(scene)
    playback = Playback(last[0], partial(flight, scene, last[1])) if last else None
    if seat is None or seat not in scene.due:
        # The key shows only on a page that knows the cards, so it betrays nothing.
        extra = seat is not None and scene.view.can_go_on(seat)
        text = _("You may flick again, until the next player moves. Your 1s still score.") if extra else ""
        keys = [keypad.extra_row(_)] if extra else []
        return TouchFace(text, _picture(scene, seat, None), keys, playback=playback, urgent=extra)
    text = wording.prompt(scene, by_touch=True)
    if board.placing:
        kitchen = Spot(page.KITCHEN_BOX, _("Kitchen: tap where you start"), TAP, pointed=True)
        return TouchFace(
            text, _picture(scene, seat, None), [keypad.place_row(_)], [kitchen], playback=playback
        )
    line = Spot(page.LINE_BOX, _("Move to the red line"), str(LINE))
    return TouchFace(
        text,
        # The page draws the sling's arrow itself. This one is for an aim that was begun in the chat.
        _picture(scene, seat, aim_of(board, draft) if draft else None),
        spots=[line] if can_line(board, seat) else [],
        sling=_sling(scene, seat),
        playback=playback,
    )
