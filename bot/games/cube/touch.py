"""CUBE on the touch table: what can be tapped, and what it is called.

The pool, the answers to a double and the 💥 key each have a place of their own, so a second tap makes no other move.
"""

from dataclasses import replace

from bot.chat import Button, Keys
from bot.games.base import TouchFace
from bot.games.cube import buttons, picking, tapping, wording
from engines.cube.moves import DOUBLE, ROLLS, SUM
from engines.cube.net import NUMBERS, Field, field_at, notation
from engines.cube.state import MOVE
from render.cube import latest, touch, touch_layout
from render.cube.names import COLOUR_NAMES, CubeScene, Pick, field_name, signed
from render.cube.touch import Answer, Offers
from render.spots import Spot, Tumble


def _tumble(scene: CubeScene) -> Tumble | None:
    if not scene.events:
        return None
    last = scene.events[-1]
    # A double is thrown as a `choice`. The event after it only answers it.
    plain = last.event.kind in ("place", "power") and len(set(last.event.dice)) > 1
    return Tumble(last.number, touch_layout.dice()) if plain or last.event.kind == "choice" else None


def _colour_spots(scene: CubeScene) -> list[Spot]:
    _ = scene.words
    state, spots = scene.view, []
    for colour in filter(state.pool.__getitem__, touch_layout.POOL_ORDER):
        free = (str(n) for n in NUMBERS if not state.nets[state.seat].points_on(field_at(colour, n)))
        label = _(
            "Throw for {colour}: {count} in the pool, scores on {numbers}",
            colour=_(COLOUR_NAMES[colour]),
            count=state.pool[colour],
            numbers=" ".join(free),
        )
        spots.append(Spot(touch_layout.bowl(colour), label, str(ROLLS[colour])))
    return spots


def _answers(scene: CubeScene) -> tuple[Answer, Answer]:
    _ = scene.words
    state, points = scene.view, buttons.answer_points(scene.view)
    as_sum, as_double = buttons.answer_fields(scene)
    if state.thrown >= MOVE:
        as_sum, points[SUM] = _("hit a rival"), -points[SUM]
    return (
        Answer(_("Sum {sum}:", sum=state.thrown), as_sum, signed(points[SUM])),
        Answer(_("Double:"), as_double, signed(points[DOUBLE])),
    )


def _field_spot(scene: CubeScene, pick: Pick, field: Field, after: Pick) -> Spot:
    _ = scene.words
    state = scene.view
    chosen = field == pick.source or len(after.hits) < len(pick.hits)
    if len(after.hits) > len(pick.hits):
        label = wording.hits_told(replace(scene, view=pick.ahead(state)), after.hits[-1:])
    else:
        facts = {"name": wording.short_name(scene, pick.owner), "field": field_name(field, _)}
        if chosen:
            label = _("{name}'s {field}: put it back", **facts)
        elif pick.ahead(state).nets[pick.owner].points_on(field):
            label = _("{name}'s stone on {field}", **facts)
        else:
            label = _("{name}'s wrong stone on {field}", **facts)
    return Spot(touch_layout.field(field), label, f"tap {pick.owner + 1} {notation(field)}", chosen=chosen)


def _hit_spots(scene: CubeScene, pick: Pick, taps: dict[Field, Pick]) -> list[Spot]:
    _ = scene.words
    state, seats = scene.view, sorted(picking.victims(scene.view))
    spots = [
        Spot(
            touch_layout.tab(len(state.nets), seat),
            _("{name}'s cards", name=wording.short_name(scene, seat)),
            f"look {seat + 1}",
            chosen=seat == pick.owner,
        )
        for seat in seats
        if len(seats) > 1
    ]
    spots += [_field_spot(scene, pick, field, taps[field]) for field in sorted(taps)]
    if pick.source is not None and picking.can_remove(state, pick):
        removal = picking.with_hit(pick, pick.source, None).hits[-1:]
        label = wording.hits_told(replace(scene, view=pick.ahead(state)), removal)
        spots.append(Spot(touch_layout.POOL, label, tapping.to_pool(pick.owner, pick.source)))
    return spots


def _hit_keys(scene: CubeScene, pick: Pick) -> Keys:
    _ = scene.words
    worst = buttons.rival_buttons(scene).get(pick.owner) or Button(
        "💥", f"twice {pick.owner + 1}", disabled=True
    )
    row = (
        Button(worst.label, worst.action, disabled=True) if pick.begun else worst,
        Button(_("« Back"), tapping.UNPICK, disabled=not pick.begun),
        buttons.confirm_button(scene, pick) if pick.hits else buttons.end_button(_),
    )
    return Keys(row, 3)


def _watched(scene: CubeScene) -> int:
    """An onlooker sees the cards that the latest turn changed, or else those of the player who is due."""
    touched = latest.touched(scene)
    return touched[-1][0] if touched else scene.view.seat


def face(scene: CubeScene, seat: int | None, draft: str) -> TouchFace:
    _ = scene.words
    state, tumble, plates = scene.view, _tumble(scene), touch.plates(scene)
    if seat is None or seat not in scene.due:
        shown = _watched(scene) if seat is None else seat
        return TouchFace("", touch.picture(scene, shown), tumble=tumble, plates=plates)
    keys: list[Keys] = []
    if state.phase == "roll":
        spots = _colour_spots(scene)
        offers = Offers(wording.prompt(scene))
    elif state.phase == "double":
        labels = buttons.answer_labels(scene)
        spots = [
            Spot(box, labels[move], str(move)) for box, move in zip(touch_layout.ANSWERS, labels, strict=True)
        ]
        offers = Offers(wording.prompt(scene), answers=_answers(scene))
    elif pick := tapping.read(state, draft):
        taps = tapping.taps(state, pick)
        spots, keys = _hit_spots(scene, pick, taps), [_hit_keys(scene, pick)]
        offers = Offers(tapping.question(scene, pick), pick=pick, taps=taps, seats=picking.victims(state))
    else:
        spots, keys = [], [Keys((buttons.end_button(_),))]
        offers = Offers(_("There is no stone to hit."))
    return TouchFace(
        offers.text, touch.picture(scene, seat, offers), keys, spots, tumble=tumble, plates=plates
    )
