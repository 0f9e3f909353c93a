"""The board's buttons: a colour, the answer to a double, or the most damaging hits."""

from bot.chat import Button, Keys
from bot.games.base import NO_SUCH_BUTTON, Play, Reaction
from bot.games.cube import steps
from bot.games.cube.wording import short_name
from engines.base import Refusal
from engines.cube import hits
from engines.cube.moves import DOUBLE, ROLLS, SUM, Hit, Move, parse
from engines.cube.net import OPPOSITE, field_at, place_double
from engines.cube.rules import colours_left
from engines.cube.simple import double_gain, sum_gain
from engines.cube.state import EITHER, MOVE, State
from render.cube.names import COLOUR_NAMES, CubeScene, field_name, signed

# Without the selector, some fonts draw the white one as a small ring.
_DOTS = "🟢", "⚪\N{VARIATION SELECTOR-16}", "🔵", "🟡", "🔴", "🟠"
_OFFERS = 4


def _colour_keys(scene: CubeScene) -> list[Keys]:
    _ = scene.words
    buttons = (
        Button(f"{_DOTS[colour]} {_(COLOUR_NAMES[colour])}", str(ROLLS[colour]))
        for colour in colours_left(scene.view)
    )
    return [Keys(tuple(buttons), 3)]


def _double_keys(scene: CubeScene) -> list[Keys]:
    _ = scene.words
    state = scene.view
    if state.thrown == MOVE:
        as_sum = _("Sum 10: move two · worth {points}", points=sum_gain(state))
    elif state.thrown == EITHER:
        as_sum = _("Sum 12: move or remove two · worth {points}", points=sum_gain(state))
    else:
        field = field_name(field_at(state.colour, state.thrown), _)
        as_sum = _("Sum: {field} · {points}", field=field, points=signed(sum_gain(state)))
    landings = place_double(state.nets[state.seat], state.pool, state.colour, state.dice[0])[2]
    cards = (state.colour, OPPOSITE[state.colour])[: len(landings)]
    fields = _.listed(field_name(field_at(card, state.dice[0]), _) for card in cards)
    as_double = _("Double: {fields} · {points}", fields=fields, points=signed(double_gain(state)))
    return [Keys((Button(as_sum, str(SUM)), Button(as_double, str(DOUBLE))), 1)]


def _twice(owner: int) -> str:
    return f"twice {owner + 1}"


def _hit_button(scene: CubeScene, hit: Hit) -> Button:
    _ = scene.words
    facts = {"name": short_name(scene, hit.owner), "source": field_name(hit.source, _)}
    facts["points"] = signed(hits.change(scene.view, hit))
    if hit.target is None:
        return Button(_("{name}: remove {source} · {points}", **facts), str(hit))
    return Button(
        "{name}: {source} → {target} · {points}".format(target=field_name(hit.target, _), **facts), str(hit)
    )


def _most_damaging(state: State) -> list[Hit]:
    """One hit for each stone, and only one way round where two stones can knock each other out."""
    found: list[Hit] = []
    for hit in hits.best_per_stone(state, hits.all_hits(state)):
        mirrored = hit.target is not None and Hit(hit.owner, hit.target, hit.source) in found
        if hits.damage(state, hit) > 0 and not mirrored:
            found.append(hit)
    return found


def _hit_keys(scene: CubeScene) -> list[Keys]:
    _ = scene.words
    state = scene.view
    offers = []
    for owner in steps.victims(state):
        both, damage = hits.worst_for(state, owner)
        if len(both) == 2 and owner != state.seat:
            label = _("💥 Hit {name} twice · {points}", name=short_name(scene, owner), points=signed(-damage))
            offers.append(Button(label, _twice(owner), "primary"))
    offers += [_hit_button(scene, hit) for hit in _most_damaging(state)[: min(3, _OFFERS - len(offers))]]
    return [Keys(tuple(offers), 1), Keys((Button(_("All stones…"), steps.START), steps.done_button(_)), 2)]


def keys(scene: CubeScene) -> list[Keys]:
    match scene.view.phase:
        case "roll":
            return _colour_keys(scene)
        case "double":
            return _double_keys(scene)
        case "hit":
            return _hit_keys(scene)
    return []


def press(scene: CubeScene, action: str) -> Reaction[Move]:
    state = scene.view
    if not isinstance(move := parse(action), Refusal):
        return Play([move])
    if state.phase != "hit":
        return NO_SUCH_BUTTON
    for owner in hits.owners(state):
        if action == _twice(owner) and (both := hits.worst_for(state, owner)[0]):
            return Play(both)
    return steps.press(scene, action)
