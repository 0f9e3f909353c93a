"""The buttons: a colour, the answer to a double, a rival to hit, or a keypad for picking stones.

The colours take the two bottom rows, so nothing else there moves without asking. A 10 or 12 that is taken as
a sum leads to the hits, so those never lie in the sum's row.
"""

from collections.abc import Sequence

from bot.chat import Button, Keys
from bot.games.base import NO_SUCH_BUTTON, Play, Reaction, Say
from bot.games.cube import picking
from bot.games.cube.wording import short_name
from engines.base import Refusal
from engines.cube import hits
from engines.cube.moves import DONE, DOUBLE, ROLLS, SUM, Move, parse
from engines.cube.net import COLOURS, NUMBERS, card_of, number_of
from engines.cube.state import EITHER, MOVE, State
from render.cube import latest
from render.cube.names import COLOUR_NAMES, CubeScene, Pick, field_name, signed
from render.scene import Words

# Without the selector, some fonts draw the white one as a small ring.
_DOTS = "🟢", "⚪\N{VARIATION SELECTOR-16}", "🔵", "🟡", "🔴", "🟠"
_BIN = "🗑\N{VARIATION SELECTOR-16}"
# The letters of a name that fit, by the number of buttons in the row.
_NAME_ROOM = {1: 14, 2: 9, 3: 6, 4: 6}


def colour_label(colour: int, _: Words) -> str:
    return f"{_DOTS[colour]} {_(COLOUR_NAMES[colour])}"


def colour_keys(_: Words, pool: Sequence[int] = (0,) * len(COLOURS)) -> Keys:
    buttons = (
        Button(
            colour_label(colour, _) if stones else f"· {_(COLOUR_NAMES[colour])} ·",
            str(ROLLS[colour]),
            disabled=not stones,
        )
        for colour, stones in enumerate(pool)
    )
    return Keys(tuple(buttons), 3)


def most_damage(state: State) -> int:
    return max(hits.worst_for(state, owner)[1] for owner in latest.rivals(state))


def answer_points(state: State) -> dict[Move, int]:
    """What each answer to a double brings, or takes from a rival."""
    as_sum, as_double = (sum(map(number_of, latest.scoring(stones))) for stones in latest.answers(state))
    return {SUM: most_damage(state) if state.thrown >= MOVE else as_sum, DOUBLE: as_double}


def answer_fields(scene: CubeScene) -> list[str]:
    """Where the sum would score, and where the double."""
    _ = scene.words
    return [
        " & ".join(field_name(field, _) for field in latest.scoring(stones)) or _("already taken")
        for stones in latest.answers(scene.view)
    ]


def answer_labels(scene: CubeScene) -> dict[Move, str]:
    _ = scene.words
    state, points = scene.view, answer_points(scene.view)
    as_sum, as_double = answer_fields(scene)
    if state.thrown >= MOVE:
        first = _("Sum {sum}: hit a rival · {points}", sum=state.thrown, points=signed(-points[SUM]))
    else:
        first = _("Sum: {field} · {points}", field=as_sum, points=signed(points[SUM]))
    second = _("Double: {fields} · {points}", fields=as_double, points=signed(points[DOUBLE]))
    return {SUM: first, DOUBLE: second}


def _double_keys(scene: CubeScene, *order: Move) -> list[Keys]:
    labels = answer_labels(scene)
    return [Keys(tuple(Button(labels[move], str(move)) for move in order), 1), colour_keys(scene.words)]


def _names(scene: CubeScene, seats: list[int]) -> dict[int, str]:
    """Cut to fit one row. Names that are cut to the same get the number on their badge."""
    room = _NAME_ROOM[len(seats)]
    names = {seat: short_name(scene, seat, room) for seat in seats}
    if len(set(names.values())) == len(seats):
        return names
    return {seat: f"{seat + 1} {short_name(scene, seat, room - 1)}" for seat in seats}


def rival_buttons(scene: CubeScene) -> dict[int, Button]:
    state, buttons = scene.view, {}
    first = picking.victims(state)[:1]
    for owner, name in _names(scene, latest.rivals(state)).items():
        damage = hits.worst_for(state, owner)[1]
        label = f"💥 {name} {signed(-damage)}" if damage else f"· {name} ·"
        leads = damage and owner in first
        buttons[owner] = Button(
            label, f"twice {owner + 1}", "primary" if leads else "plain", disabled=not damage
        )
    return buttons


def _rival_keys(scene: CubeScene) -> Keys:
    return Keys(tuple(rival_buttons(scene).values()), 3)


def end_button(_: Words) -> Button:
    return Button(_("End turn"), str(DONE))


def _hit_keys(scene: CubeScene) -> list[Keys]:
    _ = scene.words
    owners = hits.owners(scene.view)
    seats = picking.victims(scene.view)
    by_hand = tuple(
        Button(
            f"✋ {name if len(owners) > 1 else _('Pick the stones yourself')}"
            if owner in seats
            else f"· {name} ·",
            f"hand {owner + 1}",
            disabled=owner not in seats,
        )
        for owner, name in _names(scene, owners).items()
    )
    return [_rival_keys(scene), Keys(by_hand, 4), Keys((end_button(_),))]


def _key(label: str, action: str, usable: object) -> Button:
    return Button(label if usable else "·", action, disabled=not usable)


def confirm_button(scene: CubeScene, pick: Pick) -> Button:
    _ = scene.words
    ready = pick.hits and not picking.fields(scene.view, pick) and picking.damage(scene.view, pick.hits) > 0
    label = f"{'✅' if pick.hits else '·'} {_('Do it')}"
    return Button(label, picking.HIT, "primary" if ready else "plain", disabled=not pick.hits)


def _keypad(scene: CubeScene, pick: Pick) -> list[Keys]:
    _ = scene.words
    state = scene.view
    cards, numbers = set(map(card_of, picking.fields(state, pick))), picking.numbers(state, pick)
    top = [Button(_("« Back"), picking.BACK)]
    if len(picking.victims(state)) > 1:
        top.append(Button(f"👤 {short_name(scene, pick.owner, 8)}", picking.NEXT))
    top.append(confirm_button(scene, pick))
    colours = tuple(
        Button(dot, f"card {card}", "chosen")
        if card == pick.card
        else _key(dot, f"card {card}", card in cards)
        for card, dot in enumerate(_DOTS)
    )
    # Until a card is picked, the numbers show what will be asked next.
    digits = [_key(str(n), f"field {n}", n in numbers or (cards and not numbers)) for n in NUMBERS]
    out = _key(_BIN, picking.OUT, picking.can_remove(state, pick))
    return [Keys(tuple(top), 3), Keys(colours, 6, _("Card")), Keys((*digits, out), 5)]


def _group_keypad(scene: CubeScene) -> list[Keys]:
    """Everything at once, and with no label that a draft would change."""
    _ = scene.words
    state = scene.view
    colours = tuple(Button(dot, f"card {card}") for card, dot in enumerate(_DOTS))
    rest = (
        *(Button(str(number), f"field {number}") for number in NUMBERS),
        _key(_BIN, picking.OUT, state.thrown == EITHER),
        _key("👤", picking.NEXT, len(picking.victims(state)) > 1),
        Button("«", picking.BACK),
        Button("✅", picking.CHECK),
        Button(_("End"), str(DONE)),
    )
    return [_rival_keys(scene), Keys(colours, 6, _("Card")), Keys(rest, 7, _("Field"))]


def keys(scene: CubeScene, pick: Pick | None = None, *, group: bool = False) -> list[Keys]:
    match scene.view.phase:
        case "roll":
            return [colour_keys(scene.words, scene.view.pool)]
        case "double":
            return _double_keys(scene, DOUBLE, SUM) if group else _double_keys(scene, SUM, DOUBLE)
        case "hit" if group:
            return _group_keypad(scene)
        case "hit":
            return _keypad(scene, pick) if pick else _hit_keys(scene)
    return []


def _question(scene: CubeScene, move: Move) -> str:
    _ = scene.words
    state = scene.view
    if state.phase == "hit" and move == DONE:
        if damage := most_damage(state):
            return _("End your turn? You could still take {points} from a rival.", points=damage)
        return _("End your turn, and leave the stones where they are?")
    if state.phase == "double" and move in (SUM, DOUBLE):
        points = answer_points(state)
        if not points[move] and (other := max(points.values())):
            return _(
                "That scores nothing, and the other choice is worth {points}. Take it anyway?", points=other
            )
    return ""


def press(scene: CubeScene, draft: str, action: str) -> Reaction[Move]:
    _ = scene.words
    state = scene.view
    if state.phase == "hit":
        for owner in hits.owners(state):
            if action in (f"twice {owner + 1}", f"hand {owner + 1}") and owner not in picking.victims(state):
                return Say(_("{name} has no stone to hit.", name=short_name(scene, owner)))
            if action == f"twice {owner + 1}":
                if not (made := hits.worst_for(state, owner)[0]):
                    return Say(_("No hit would cost {name} a point.", name=short_name(scene, owner)))
                unused = len(made) == 1 and not state.first_hit
                return Play([*made, DONE] if unused else made)
        if (reaction := picking.press(scene, draft, action)) != NO_SUCH_BUTTON:
            return reaction
    move = parse(action)
    return NO_SUCH_BUTTON if isinstance(move, Refusal) else Play([move], _question(scene, move))
