"""CUBE's sentences."""

from collections.abc import Sequence

from engines.base import Advice, Refusal
from engines.cube import hits
from engines.cube.events import Event
from engines.cube.moves import Double, Hit, Move, Roll, Sum
from engines.cube.net import card_of, number_of
from engines.cube.state import EITHER, MOVE, REMOVE
from render.cube import latest
from render.cube.names import COLOUR_NAMES, CubeScene, field_name, hit_name, signed, throw_of
from render.scene import Happening, Words

# Two lines with two names each have to fit the answer to a press.
_NAME_LENGTH = 14
_LAPS_EXPLAINED = 3


def short_name(scene: CubeScene, seat: int, room: int = _NAME_LENGTH) -> str:
    name = scene.names[seat]
    return name if len(name) <= room else name[: room - 1].rstrip() + "…"


def hits_told(scene: CubeScene, made: Sequence[Hit]) -> str:
    """Hits that are still to be made, each with what it does to its owner's points."""
    told, state = [], scene.view
    for hit in made:
        points = signed(hits.change(state, hit))
        told.append(f"{hit_name(hit, scene.words)} ({short_name(scene, hit.owner, 10)} {points})")
        state = hits.carry_out(state, hit)
    return ", ".join(told)


def rules(_: Words) -> str:
    return _(
        "Pick a colour and throw two dice. A stone on the card of its colour scores its field's number. "
        "On the opposite card it is wrong, and scores nothing. Opposites: green–blue, white–yellow, red–orange.\n\n"
        "3 to 9: the stone goes on that field, and pushes out a wrong one. If a scoring one lies there, "
        "it goes to the opposite card; if that field is taken too, it stays in the pool.\n"
        "A double: take the sum, or place your colour and its opposite on the field of one die.\n"
        "10: move up to two of one rival's stones to free fields of their card or its opposite.\n"
        "11: remove up to two of one rival's stones.\n"
        "12: move or remove up to two stones of anyone, even onto other stones.\n\n"
        "A round ends when the pool is empty or a card has nine scoring stones. "
        "If someone has reached the target, the highest total wins. Otherwise a new round begins.\n\n"
        "To type: /roll green, /move sum, /move double, /move 2 green9 blue1, /move remove 2 red7, /move done "
        "(2 is the owner's number)"
    )


def hit_task(scene: CubeScene) -> str:
    _ = scene.words
    if scene.view.first_hit:
        return _("One more stone.")
    return {
        MOVE: _("Move two of a rival's stones."),
        REMOVE: _("Remove two of a rival's stones."),
        EITHER: _("Move or remove any two stones."),
    }[scene.view.thrown]


def _hit_prompt(scene: CubeScene, *, group: bool) -> str:
    _ = scene.words
    state = scene.view
    if group and len(hits.owners(state)) == 1:
        how = _("💥 hits those marked pink. Or pick your own: colour, number, then ✅.")
    elif group:
        how = _("💥 hits those marked pink. Or pick your own: 👤 whose, colour, number, then ✅.")
    else:
        how = _("💥 hits those marked pink, ✋ lets you pick.")
    return f"{hit_task(scene)} {how}"


def prompt(scene: CubeScene, *, group: bool = False) -> str:
    _ = scene.words
    state = scene.view
    if state.phase == "hit":
        return _hit_prompt(scene, group=group)
    if state.phase == "double":
        return _("Take the sum, or place two stones on the field that one die shows.")
    if state.phase == "over":
        return ""
    if latest.closing_turn(scene):
        return _("Round {round} begins with empty cards. Pick a colour.", round=state.round)
    if state.lap < _LAPS_EXPLAINED:
        return _("Pick a colour to throw the dice. Their sum is your stone's field, and its points.")
    return _.plural(
        "Pick a colour. One stone until the round ends.",
        "Pick a colour. {count} stones until the round ends.",
        sum(state.pool),
    )


def _tell_double(event: Event, name: str, _: Words) -> str:
    stones = latest.stones_of(event)
    scoring = [field_name(field, _) for field in latest.scoring(stones)]
    facts = {"name": name, "dice": throw_of(event.dice), "points": signed(event.points)}
    if scoring:
        return _(
            "{name} took {dice} as a double and filled {fields}: {points}", fields=_.listed(scoring), **facts
        )
    if wrong := [field_name(field, _) for field in latest.landed(stones)]:
        return _(
            "{name} took {dice} as a double: a wrong stone on {field}, no points", field=wrong[0], **facts
        )
    return _("{name} took {dice} as a double, but the fields are taken: no stone is placed", **facts)


def _tell_placing(event: Event, name: str, _: Words) -> str:
    if event.kind == "double":
        return _tell_double(event, name, _)
    ((field, how),) = latest.stones_of(event)
    facts = {"name": name, "dice": throw_of(event.dice), "points": signed(event.points)}
    facts |= {"field": field_name(field, _), "opposite": field_name(latest.across(field), _)}
    return {
        "free": _("{name} threw {dice} and filled {field}: {points}", **facts),
        "replaces": _("{name} threw {dice} and pushed a wrong stone off {field}: {points}", **facts),
        "opposite": _(
            "{name} threw {dice}: {field} is taken, so the stone goes on {opposite} for no points", **facts
        ),
        "pool": _(
            "{name} threw {dice}: {field} and {opposite} are taken, so the stone stays in the pool", **facts
        ),
    }[how]


def _tell_hit(scene: CubeScene, seat: int, hit: Hit, points: int) -> str:
    _ = scene.words
    facts = {"name": short_name(scene, seat), "source": field_name(hit.source, _)}
    facts |= {"owner": short_name(scene, hit.owner), "points": signed(points)}
    if hit.target is None:
        return _("{name} removed {source}: {points} for {owner}", **facts)
    return _(
        "{name} moved {source} to {target}: {points} for {owner}", target=field_name(hit.target, _), **facts
    )


def _tell_deed(scene: CubeScene, seat: int, event: Event) -> str:
    _ = scene.words
    name, dice = short_name(scene, seat), throw_of(event.dice)
    if event.hit:
        return _tell_hit(scene, seat, event.hit, event.points)
    if event.landings:
        return _tell_placing(event, name, _)
    if event.kind == "done":
        return _("{name} ended the turn", name=name)
    if event.kind == "idle":
        return _("{name} has no stone left to hit", name=name)
    if event.kind == "choice":
        colour = _(COLOUR_NAMES[event.colour])
        return _("{name} threw {dice} for {colour}: a double!", name=name, dice=dice, colour=colour)
    if event.number == MOVE:
        return _("{name} has {dice} and may move two stones!", name=name, dice=dice)
    if event.number == REMOVE:
        return _("{name} has {dice} and may remove two stones!", name=name, dice=dice)
    return _("{name} has {dice} and may move or remove any two stones!", name=name, dice=dice)


def tell(scene: CubeScene, happening: Happening[Event]) -> str:
    _ = scene.words
    event = happening.event
    if not event.banked:
        return _tell_deed(scene, happening.seat, event)
    points = (f"{short_name(scene, seat, 10)} {signed(points)}" for seat, points in enumerate(event.banked))
    name, dice = short_name(scene, happening.seat, 10), throw_of(event.dice)
    return _(
        "🏁 {name} ended the round with {dice}: {points}", name=name, dice=dice, points=", ".join(points)
    )


def notation(move: Move, _: Words) -> str:
    """As it is typed in this language."""

    def colour(card: int) -> str:
        return _(COLOUR_NAMES[card]).lower()

    if isinstance(move, Roll):
        return _("roll {colour}", colour=colour(move.colour))
    if not isinstance(move, Hit):
        return _("sum") if isinstance(move, Sum) else _("double") if isinstance(move, Double) else _("done")
    named = (field for field in (move.source, move.target) if field is not None)
    stone = " ".join([str(move.owner + 1), *(f"{colour(card_of(f))}{number_of(f)}" for f in named)])
    return _("remove {stone}", stone=stone) if move.target is None else _("move {stone}", stone=stone)


def label(move: Move, _: Words) -> str:
    if isinstance(move, Roll):
        return _("Throw for {colour}", colour=_(COLOUR_NAMES[move.colour]))
    if isinstance(move, Sum):
        return _("Take the sum")
    if isinstance(move, Double):
        return _("Place two stones")
    if not isinstance(move, Hit):
        return _("End the turn")
    facts = {"seat": move.owner + 1, "source": field_name(move.source, _)}
    if move.target is None:
        return _("Remove player {seat}'s {source}", **facts)
    return _("Move player {seat}'s {source} to {target}", target=field_name(move.target, _), **facts)


def reason(advice: Advice[Move], _: Words) -> str:
    figures = advice.figures
    match advice.reason:
        case "colour":
            return _(
                "It scores on {odds} of all throws, {points} points on average. No colour offers more.",
                odds=_.percent(figures["odds"]),
                points=_.number(figures["points"], 1),
            )
        case "colour-ahead":
            return _(
                "{points} points on average. Another colour gives {most}, but this one leaves you the better pool.",
                points=_.number(figures["points"], 1),
                most=_.number(figures["most"], 1),
            )
        case "answer" if figures["points"] == figures["other"]:
            return _("In points, both choices are worth {points}.", **figures)
        case "answer":
            return _("In points, that is worth {points} and the other choice {other}.", **figures)
        case "answer-ahead":
            return _("In points only {points} against {other}, but it leaves you the better pool.", **figures)
        case "hit" if figures["both"] > figures["points"]:
            return _(
                "That shifts the score by {points} in your favour, and by {both} with the next stone.",
                **figures,
            )
        case "hit":
            return _("That shifts the score by {points} in your favour.", **figures)
        case "hit-ahead":
            return _(
                "That gains no points now, but improves your outlook with {left} left in the pool.", **figures
            )
    return _("No stone is worth hitting, with {left} left in the pool.", **figures)


def explain(refusal: Refusal, _: Words) -> str:
    facts = refusal.facts
    match refusal.reason:
        case "which-colour":
            return _(
                "Name a colour to throw for, such as /roll green: green, white, blue, yellow, red or orange."
            )
        case "colour-gone":
            colours = _.listed(_(COLOUR_NAMES[colour]) for colour in facts["colours"])
            return _("The pool has run out of that colour. It still has {colours}.", colours=colours)
        case "roll-first":
            return _("Pick a colour and throw first.")
        case "sum-or-double":
            return _("You threw a double, so choose between the sum and placing two stones.")
        case "hit-or-done":
            return _("You threw {sum}, so pick a stone or end your turn.", sum=facts["sum"])
        case "how-to-move":
            return _("Give the owner's number and two fields, such as /move 2 green9 blue1.")
        case "how-to-remove":
            return _("Give the owner's number and a field, such as /move remove 2 green9.")
        case "no-such-field":
            return _("A field is a colour and a number from 1 to 9, such as green9.")
        case "only-move":
            return _("A 10 lets you move stones, not remove them.")
        case "only-remove":
            return _("An 11 lets you remove stones, not move them.")
        case "wrong-seat":
            seats = [str(seat + 1) for seat in facts["seats"]]
            return _.plural(
                "You can only hit stones of player {seats}.",
                "You can only hit stones of players {seats}.",
                len(seats),
                seats=_.listed(seats),
            )
        case "same-opponent":
            return _("Both stones must be the same opponent's: player {seat}.", seat=facts["seats"][0] + 1)
        case "no-stone":
            field, seat = field_name(facts["field"], _), facts["seat"] + 1
            return _("Player {seat} has no stone on {field}, so pick another.", seat=seat, field=field)
        case "just-moved":
            return _("You have just moved that stone, so pick another.")
        case "other-field":
            cards = _.listed(_(COLOUR_NAMES[card]) for card in facts["cards"])
            return _("That stone can only go to another field on {cards}.", cards=cards)
        case "field-taken":
            return _(
                "{field} is taken, and a 10 only moves to free fields.", field=field_name(facts["field"], _)
            )
    raise ValueError(refusal.reason)
