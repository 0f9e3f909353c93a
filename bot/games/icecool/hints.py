"""Moves and the strong player's advice in words. Only here is a strength ever named for the player."""

from bot.games.icecool.aim import LARGE_TURN, SMALL_TURN, presses_for
from bot.games.icecool.keypad import PLACE_LABELS, TRICK_LABELS, target_label, turn_label
from engines.base import Advice
from engines.icecool.moves import Flick, Line, Move, Place
from render.icecool.names import PLACES, STRENGTH_NAMES, TECHNIQUE_NAMES, IcecoolScene, plain
from render.scene import N_, Words

_NOTATION = {"left": N_("left"), "right": N_("right"), "jump": N_("jump")}
# A smaller chance of being hit is not worth a warning.
_WORTH_A_WORD = 0.1


def notation(move: Move, _: Words) -> str:
    if isinstance(move, Place):
        return _("place {x} {y}", x=move.x, y=move.y)
    if isinstance(move, Flick):
        flick = _("flick {angle} {power}", angle=plain(move.angle), power=plain(move.power))
        return f"{flick} {_(_NOTATION[move.technique])}" if move.technique else flick
    return _("line") if isinstance(move, Line) else _("again")


def label(move: Move, _: Words) -> str:
    if isinstance(move, Place):
        sign = next((sign for sign, spot in PLACES.items() if spot == (move.x, move.y)), None)
        if sign:
            return _("Start on {spot}", spot=_(PLACE_LABELS[sign]))
        return _("Start at {x},{y}", x=move.x, y=move.y)
    if isinstance(move, Flick):
        power = plain(move.power)
        if move.power in STRENGTH_NAMES:
            power = f"{_(STRENGTH_NAMES[move.power])} ({power})"
        how = _(TECHNIQUE_NAMES[move.technique])
        return _(
            "Flick at {angle}°, {technique}, strength {power}",
            angle=plain(move.angle),
            technique=how,
            power=power,
        )
    return _("Move to the red line") if isinstance(move, Line) else _("Turn up two 1s for an extra flick")


def reason(advice: Advice[Move], _: Words) -> str:
    figures = advice.figures
    if advice.reason == "place":
        return _(
            "Most runners come into the gym first. You hit one in its middle {chance} of the time, but leave door C open.",
            chance=_.percent(figures["chance"]),
        )
    if advice.reason == "position":
        gain = _("No safe way to score, so this plays for a better place.")
    elif advice.reason == "fish":
        gain = _("That won a fish in {hits} of {trials} tries.", **figures)
    else:
        gain = _("That caught a runner in {hits} of {trials} tries.", **figures)
    if figures["risk"] < _WORTH_A_WORD:
        return gain
    return f"{gain} {_('The price: the catcher can then hit you ({risk}).', risk=_.percent(figures['risk']))}"


def _presses(scene: IcecoolScene, flick: Flick) -> list[str]:
    _ = scene.words
    target, large, small = presses_for(scene.view.board, flick.angle)
    presses = [target_label(scene, target, 12)]
    for count, step in ((large, LARGE_TURN), (small, SMALL_TURN)):
        if count:
            turn = turn_label(step if count > 0 else -step)
            presses.append(turn if abs(count) == 1 else f"{abs(count)}× {turn}")
    if flick.technique:
        presses.append(_(TRICK_LABELS[flick.technique]))
    return [*presses, _(STRENGTH_NAMES[flick.power])]


def hint(scene: IcecoolScene, advice: Advice[Move]) -> str:
    _ = scene.words
    move = advice.move
    if isinstance(move, Flick):
        # The figures are for typing.
        what = _(
            "Press {buttons} ({angle}°, power {power}).",
            buttons=", ".join(_presses(scene, move)),
            angle=plain(move.angle),
            power=plain(move.power),
        )
    elif isinstance(move, Line):
        what = _("Press Line, which is free, and ask again for the flick from there.")
    else:
        what = label(move, _)
    return f"{what}\n{reason(advice, _)}"


def touch_hint(advice: Advice[Move], _: Words) -> str:
    """The figures are those that the sling shows while it is pulled."""
    move = advice.move
    if isinstance(move, Flick):
        what = _(
            "Pick {technique}, then pull back to {angle}°, power {power}.",
            technique=_(TRICK_LABELS[move.technique]) if move.technique else _("Straight"),
            angle=plain(move.angle),
            power=plain(move.power),
        )
    elif isinstance(move, Line):
        what = _("Tap Line under the school, which is free, and ask again.")
    else:
        what = label(move, _)
    return f"{what}\n{reason(advice, _)}"
