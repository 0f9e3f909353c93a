"""ICECOOL's sentences."""

from bot.games.icecool.aim import aside, usable
from engines.base import Refusal
from engines.icecool.aiming import Target
from engines.icecool.moves import Flick
from engines.icecool.rules import can_line
from engines.icecool.school import DOORS, Point, doorway_of, in_sight
from engines.icecool.state import Hand
from render.icecool.names import DOOR_LETTERS, TECHNIQUE_NAMES, IcecoolScene, letters, plain
from render.icecool.reach import reach_in_words
from render.scene import Words

_ARROWS = "↑↗→↘↓↙←↖"
# An aim that is further than this from every target is told by its direction alone.
_NEAR = 60
_NAME_SAID = 16


def rules(_: Words) -> str:
    return _(
        "Flick your penguin through the school. Each round one player is the catcher, and the others run.\n\n"
        "🐟 Runners: slide all the way through the doors A, B and C. Each is worth a secret fish card of 1 to 3 "
        "points, once a round. Jumping the wall or starting in the doorway earns nothing.\n"
        "🚨 Catcher: touch the runners with your flick to take their IDs. They play on.\n"
        "🏁 A round ends with a runner's third fish, with the last ID, or after 15 turns each. Then every ID "
        "you hold, your own too, earns a card. When all have been catcher, the most points win. Two players "
        "are catcher twice each and have to catch twice; in between, the runner starts again.\n"
        "⛸ Right after your turn you may turn up two 1s for an extra flick. They still score.\n"
        "🐧 Alone you run a course of 15 flicks: 5 points a fish, and 1 for each flick left.\n\n"
        "Tap a target, turn the aim with ↺ ↻ or add a curve or the jump if you like, then tap a strength. The "
        "rings show how far each slides: Tiny 10 cm, Soft 22, Firm 38, Hard 60 (the whole school), Wild 90. "
        "Your hand trembles a little, and more on hard flicks, curves and jumps. Penguins bounce and "
        "push each other. Line moves you off a wall, free.\n\n"
        "To type: /move flick 135 60 (0° is up, 90° right; power 1 to 100), also with left, right or jump;"
        " /move place 400 500; /move line; /move again"
    )


def _goal(scene: IcecoolScene) -> str:
    _ = scene.words
    board = scene.view.board
    if board.seat != board.catcher:
        return _.plural(
            "Your last fish is in door {doors}.",
            "Slide through {doors} for fish.",
            len(board.fish[board.seat]),
            doors=letters(board.fish[board.seat], _),
        )
    runners = _.listed(scene.names[runner] for runner in board.wanted)
    if board.players == 2 and board.caught:
        return _("Touch {runners} once more.", runners=runners)
    return _("Touch {runners} to catch them.", runners=runners)


def prompt(scene: IcecoolScene, *, by_touch: bool = False) -> str:
    _ = scene.words
    board = scene.view.board
    if board.over:
        return ""
    if board.placing and by_touch:
        return _("You are the catcher: tap where you start, anywhere in the kitchen.")
    if board.placing and board.last:
        return _("Each ID earned a fish card. Now you are the catcher: pick your spot in the kitchen.")
    if board.placing:
        return _("You are the catcher: pick your spot in the kitchen.")
    if doorway_of(board.start(board.seat)) in board.fish[board.seat]:
        return _("From inside the doorway this fish does not count. Line moves you out, for free.")
    if by_touch:
        return f"{_goal(scene)} {_('Pull back from your penguin and let go.')}"
    if can_line(board, board.seat):
        return f"{_goal(scene)} {_('Aim, then tap a strength. Line moves you off the wall.')}"
    return f"{_goal(scene)} {_('Aim, then tap a strength: the picture shows its reach.')}"


def _bearings(scene: IcecoolScene, aim: Flick, target: Target) -> str:
    """The aim as seen from a target, and how far that is."""
    _ = scene.words
    board = scene.view.board
    there: Point
    if target.door is None:
        name, there = scene.names[target.seat or 0][:_NAME_SAID], board.start(target.seat or 0)
    else:
        name, there = _("door {door}", door=DOOR_LETTERS[target.door]), DOORS[target.door].at(0, 0)
    far, off = f"{round(target.distance / 10)} cm", round(aside(aim.angle, target))
    if target.lining_up:
        if not off:
            return _("in front of {name} ({far}), as the angle is too flat to pass", name=name, far=far)
        name = _("the spot before {name}", name=name)
    elif not in_sight(board.start(board.seat), there, margin=0):
        far = _("{far}, behind a wall", far=far)
    if off < 0:
        return _("{off}° left of {name} ({far})", off=-off, name=name, far=far)
    if off > 0:
        return _("{off}° right of {name} ({far})", off=off, name=name, far=far)
    return _("at {name} ({far})", name=name, far=far)


def aiming(scene: IcecoolScene, aim: Flick, target: Target | None) -> str:
    """All that the picture would show, since a group's board is not redrawn for an aim."""
    _ = scene.words
    target = target or min(usable(scene.view.board), key=lambda each: abs(aside(aim.angle, each)))
    where = f"{_ARROWS[round(aim.angle / 45) % 8]} {plain(aim.angle)}°"
    if abs(aside(aim.angle, target)) <= _NEAR:
        where += f", {_bearings(scene, aim, target)}"
    how = _(TECHNIQUE_NAMES[aim.technique])
    return f"🎯 {where}, {how}. {_('Now a strength.')}\n{reach_in_words(aim.technique, _)}"


def own_cards(hand: Hand, _: Words) -> str:
    if not hand.count:
        return _("You have no fish cards yet.")
    values = " + ".join(map(str, hand.values))
    worth = f"{values} = {hand.points}" if hand.count > 1 else values
    if hand.turned:
        return _(
            "Points on your fish cards: {worth}. Of the 1s, {turned} are turned up.",
            worth=worth,
            turned=hand.turned,
        )
    return _("Points on your fish cards: {worth}.", worth=worth)


def why_no_extra(scene: IcecoolScene, seat: int) -> str:
    _ = scene.words
    board, ones = scene.view.board, (scene.view.hands[seat].hidden or ()).count(1)
    if ones < 2:
        return _("An extra flick takes two face-down 1s, and you have {ones}.", ones=ones)
    if board.players == 2 and board.last and board.last.seat == seat and board.last.caught:
        return _("With two players, there is no extra flick after a catch.")
    return _(
        "You have two 1s. Press this right after your own flick, before the next player moves or the round ends."
    )


def explain(refusal: Refusal, _: Words) -> str:
    match refusal.reason:
        case "angle-and-power":
            return _("A flick needs an angle from 0 to 360 and a power from 1 to 100, as in: flick 135 60")
        case "angle-range":
            return _("The angle must be a number from 0 to 360: 0 is up, 90 is right.")
        case "power-range":
            return _("The power must be a number from {least} to {most}.", **refusal.facts)
        case "which-technique":
            return _("After angle and power may come left, right or jump.")
        case "outside-kitchen":
            return _(
                "The spot must lie inside the kitchen's red line: x from {left} to {right}, y from {top} to {bottom}.",
                **refusal.facts,
            )
        case "place-first":
            return _("Pick your spot in the kitchen first.")
        case "placed-already":
            return _("Only the catcher picks a spot, at the start of a round. Now it is time to flick.")
        case "inside-line":
            return _("Your penguin is inside the red line already, so flick from where it stands.")
        case "not-on-course":
            return _("The course has no catcher and no cards, so just flick.")
        case "no-extra-flick":
            return _(
                "An extra flick takes two face-down 1s, right after your own turn and before the next move."
            )
    raise ValueError(refusal.reason)
