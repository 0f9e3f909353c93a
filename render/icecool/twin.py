"""The school in words, with the bearings that the picture leaves to the eye."""

from collections.abc import Iterator

from engines.icecool.aiming import Target, targets
from engines.icecool.course import POINTS_A_FISH, fish_won, flicks_left
from engines.icecool.moves import Flick
from engines.icecool.school import DOORS, Spot, doorway_of, room_of
from engines.icecool.state import Hand
from render.icecool.names import (
    DOOR_LETTERS,
    IN_ROOM,
    PLACES,
    TECHNIQUE_NAMES,
    IcecoolScene,
    letters,
    plain,
    round_of,
    status,
)
from render.icecool.reach import reach_in_words
from render.scene import Words


def _target(scene: IcecoolScene, target: Target) -> str:
    _ = scene.words
    way = f"{target.angle}°, {round(target.distance / 10)} cm"
    if target.door is None:
        return f"{scene.names[target.seat or 0]} {way}"
    if target.lining_up:
        return _("in front of door {door} {way}", door=DOOR_LETTERS[target.door], way=way)
    return _("door {door} {way}", door=DOOR_LETTERS[target.door], way=way)


def _cards(hand: Hand, over: bool, _: Words) -> str:
    if over:
        cards = " ".join(map(str, hand.values))
        return _("cards {cards} = {points}", cards=cards or "–", points=hand.points)
    if hand.turned:
        return _("{count} cards, {turned} of them turned-up 1s", count=hand.count, turned=hand.turned)
    return _.plural("{count} card", "{count} cards", hand.count)


def _whereabouts(spot: Spot, _: Words) -> str:
    door = doorway_of(spot)
    room = _(IN_ROOM[room_of(spot)]) if door is None else _("in door {door}", door=DOOR_LETTERS[door])
    return f"{room} ({spot[0]},{spot[1]})"


def _course_facts(scene: IcecoolScene, seat: int) -> Iterator[str]:
    _ = scene.words
    board = scene.view.board
    if not board.over:
        yield _whereabouts(board.start(seat), _)
        yield _("fish left at {doors}", doors=letters(board.fish[seat], _))
    yield _("{won} of 3 fish at {points} points each", won=fish_won(board), points=POINTS_A_FISH)
    yield _.plural("{count} flick left at 1 point", "{count} flicks left at 1 point each", flicks_left(board))


def _facts(scene: IcecoolScene, seat: int) -> Iterator[str]:
    _ = scene.words
    board = scene.view.board
    if not board.over:
        yield _("catcher") if seat == board.catcher else _("runner")
        if spot := board.spots[seat]:
            yield _whereabouts(spot, _)
        elif seat != board.catcher:
            yield _("starts on the red dot")
        if board.fish[seat]:
            yield _("fish left at {doors}", doors=letters(board.fish[seat], _))
        if seat in board.caught:
            yield _("has lost the ID")
    yield _cards(scene.view.hands[seat], board.over, _)
    if not board.over and board.last and (drawn := board.last.drawn[seat]):
        yield _("{drawn} just drawn", drawn=drawn)


def describe(scene: IcecoolScene, aim: Flick | None = None, reach: str = "") -> str:
    """`reach` stands in for the line on the five strengths."""
    _ = scene.words
    board = scene.view.board
    lines = [f"{round_of(scene)} · {status(scene)}"]
    if board.placing and not board.over:
        spots = "; ".join(f"{sign} {x},{y}" for sign, (x, y) in PLACES.items())
        lines.append(_("Spots: {spots}", spots=spots))
    elif not board.over:
        ways = "; ".join(_target(scene, target) for target in targets(board, board.seat))
        lines.append(_("Targets (0° is up, 90° right): {targets}", targets=ways))
        lines.append(reach or reach_in_words(aim.technique if aim else "", _))
        if aim:
            how = _(TECHNIQUE_NAMES[aim.technique])
            lines.append(_("Aim: {angle}°, {technique}", angle=plain(aim.angle), technique=how))
    facts = _course_facts if board.alone else _facts
    lines += [f"{name}: {', '.join(facts(scene, seat))}" for seat, name in enumerate(scene.names)]
    if shot := board.last:
        lines.append(
            _(
                "Last flick: {name}, {angle}° at power {power}, {technique}, to {x},{y}",
                name=scene.names[shot.seat],
                angle=plain(shot.flick.angle),
                power=plain(shot.flick.power),
                technique=_(TECHNIQUE_NAMES[shot.flick.technique]),
                x=shot.outcome.x,
                y=shot.outcome.y,
            )
        )
    if not board.over:
        doors = "; ".join(
            f"{letter} {door.x},{door.y}" for letter, door in zip(DOOR_LETTERS, DOORS, strict=True)
        )
        lines.append(_("Doors (x,y in mm from the top left): {doors}", doors=doors))
    return "\n".join(lines)
