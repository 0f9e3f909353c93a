"""ICECOOL's sentences."""

from engines.base import Advice, Refusal
from engines.icecool.aiming import Target
from engines.icecool.moves import STRENGTHS, Flick, Line, Move, Place
from engines.icecool.rules import can_line
from engines.icecool.school import DOORS, doorway_of, in_sight
from engines.icecool.simple import SHORT_HOP, jump_strengths, strength_for
from engines.icecool.state import Hand
from render.icecool.names import DOOR_LETTERS, PLACES, TECHNIQUE_NAMES, IcecoolScene, letters, plain
from render.scene import N_, Words

STRENGTH_NAMES: dict[float, str] = dict(
    zip(STRENGTHS, (N_("Tiny"), N_("Soft"), N_("Firm"), N_("Hard"), N_("Wild")), strict=True)
)


def rules(_: Words) -> str:
    return _(
        "Flick your penguin through the school. Each round one player is the catcher, and the others run.\n\n"
        "🐟 Runners: slide all the way through the doors A, B and C. Each is worth a secret fish card of 1 to 3 "
        "points, once a round. Jumping the wall or starting in the doorway earns nothing.\n"
        "🚨 Catcher: touch the runners with your flick to take their IDs. They play on.\n"
        "🏁 A round ends with a runner's third fish, with the last ID, or after 15 turns each. Then every ID "
        "you hold, your own too, earns a card. When all have been catcher, the most points win. Two players "
        "are catcher twice each and have to catch twice; in between, the runner starts again.\n"
        "⛸ Right after your turn you may turn up two 1s for an extra flick. They still score.\n\n"
        "Tap a target, then a strength. Tiny slides 10 cm, Soft 22, Firm 38, Hard 60 (the whole school) and "
        "Wild 90. Your hand trembles a little, and more on hard flicks, curves and jumps. Penguins bounce off "
        "walls and push each other. Near a wall you may first move to the red line, for free.\n\n"
        "To type: /move flick 135 60 (0° is up, 90° right; power 1 to 100), with left, right or jump after it "
        "if you like; /move place 400 500; /move line; /move again"
    )


def prompt(scene: IcecoolScene) -> str:
    _ = scene.words
    board = scene.view.board
    if board.over:
        return ""
    if board.placing and board.last:
        return _(
            "Everyone drew a card for each ID they held. Now you are the catcher: pick your spot in the kitchen."
        )
    if board.placing:
        return _("You are the catcher: pick your spot in the kitchen.")
    if doorway_of(board.start(board.seat)) in board.fish[board.seat]:
        return _("From inside the doorway this fish does not count. Move to the line first, for free.")
    if board.seat != board.catcher:
        return _.plural(
            "Slide through door {doors} for your last fish! Tap a target, then a strength.",
            "Slide through doors {doors} for fish! Tap a target, then a strength.",
            len(board.fish[board.seat]),
            doors=letters(board.fish[board.seat], _),
        )
    runners = _.listed(scene.names[runner] for runner in board.wanted)
    if board.players == 2 and board.caught:
        return _("Touch {runners} once more! Tap a target, then a strength.", runners=runners)
    return _("Touch {runners} to catch them! Tap a target, then a strength.", runners=runners)


def panel_prompt(scene: IcecoolScene, aim: Flick) -> str:
    _ = scene.words
    board = scene.view.board
    lines = [aiming(scene, aim, None)]
    if aim.technique == "jump":
        lines.append(_("A jump flies 6 cm (Tiny) to 22 cm (Wild). No fish in the air!"))
        if can_line(board, board.seat):
            lines.append(_("Too near a wall you cannot get over it."))
    elif aim.technique:
        lines.append(_("A curve starts along the arrow and bends more as it slows."))
    return "\n".join(lines)


def _at_runner(scene: IcecoolScene, runner: int, target: Target, *, jumping: bool) -> str:
    _ = scene.words
    board = scene.view.board
    power = jump_strengths(target)[0] if jumping else strength_for(target)
    facts = {"name": scene.names[runner], "far": round(target.distance / 10)}
    if not in_sight(board.start(board.seat), board.start(runner), margin=0):
        if target.distance >= SHORT_HOP:
            return _("🎯 {name} is {far} cm away, behind a wall. Get closer through a door first.", **facts)
        if not jumping:
            return _("🎯 {name} is {far} cm away, behind a wall. Try a jump, under Tricks.", **facts)
    strength = _(STRENGTH_NAMES[power])
    return _("🎯 {name} is {far} cm away. Now pick a strength: try {strength}.", strength=strength, **facts)


def _at_door(scene: IcecoolScene, door: int, target: Target) -> str:
    _ = scene.words
    board = scene.view.board
    strength = _(STRENGTH_NAMES[strength_for(target)])
    facts = {"door": DOOR_LETTERS[door], "far": round(target.distance / 10), "strength": strength}
    if target.lining_up:
        return _(
            "🎯 The angle to door {door} is too flat, so you aim at the floor in front of it. Try {strength}.",
            **facts,
        )
    if not in_sight(board.start(board.seat), DOORS[door].at(0, 0), margin=0):
        return _("🎯 Door {door} is {far} cm away, behind a wall. It takes a jump or a curve.", **facts)
    return _("🎯 Door {door} is {far} cm away. Now pick a strength: try {strength}.", **facts)


def aiming(scene: IcecoolScene, aim: Flick, target: Target | None) -> str:
    _ = scene.words
    if target and target.seat is not None and aim.technique in ("", "jump"):
        return _at_runner(scene, target.seat, target, jumping=aim.technique == "jump")
    if target and target.door is not None and not aim.technique:
        return _at_door(scene, target.door, target)
    how = _(TECHNIQUE_NAMES[aim.technique])
    return _("🎯 {angle}°, {technique}. Now pick a strength.", angle=plain(aim.angle), technique=how)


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


def label(move: Move, _: Words) -> str:
    if isinstance(move, Place):
        sign = next((sign for sign, spot in PLACES.items() if spot == (move.x, move.y)), None)
        return _("Start on spot {sign}", sign=sign) if sign else _("Start at {x},{y}", x=move.x, y=move.y)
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
        chance = _.percent(figures["chance"])
        return _(
            "The first fish leads runners into the gym. In its middle you hit one {chance} of the time.",
            chance=chance,
        )
    if isinstance(advice.move, Line):
        if advice.reason == "position":
            return _("Of {tried} flicks tried, none scores safely; this leaves you best placed.", **figures)
        return _("From there, the best flick scored in {hits} of {trials} trials with tremor.", **figures)
    # The exact angle is quicker typed than nudged.
    if advice.reason == "position":
        return _(
            "Of {tried} flicks tried, none scores safely; this leaves you best placed: /move {move}",
            move=advice.move,
            **figures,
        )
    if advice.reason == "fish":
        return _(
            "It won a fish in {hits} of {trials} trials with tremor: /move {move}",
            move=advice.move,
            **figures,
        )
    return _(
        "It caught a runner in {hits} of {trials} trials with tremor: /move {move}",
        move=advice.move,
        **figures,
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
        case "no-extra-flick":
            return _(
                "An extra flick takes two face-down 1s, right after your own turn and before the next move."
            )
    raise ValueError(refusal.reason)
