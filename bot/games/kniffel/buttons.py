"""Kniffel's buttons. A draft lists the positions of the dice chosen to keep, such as `014`."""

from bot.chat import Button, Keys
from bot.games.base import NO_SUCH_BUTTON, Choose, Play, Reaction
from bot.games.kniffel.wording import label
from engines.base import Refusal
from engines.kniffel.moves import ROLL, Keep, Move, Score, Strike, parse
from engines.kniffel.rules import THROWS_A_TURN, State
from engines.kniffel.sheet import LARGE_CHANCE, SMALL_CHANCE, Dice, worth
from engines.kniffel.simple import rated_throws
from render.kniffel.names import BOX_NAMES, KniffelScene, faces

_LIKELY_KEEPS = 3
_DIE_ACTIONS = {f"die {position}": str(position) for position in range(5)}


def _chosen(state: State, draft: str) -> Dice:
    return tuple(face for position, face in enumerate(state.dice) if str(position) in draft)


def _throw_keys(scene: KniffelScene, draft: str) -> list[Keys]:
    _, state = scene.words, scene.view
    dice = tuple(
        Button(f"✓ {face}", action, "chosen") if position in draft else Button(str(face), action)
        for face, (action, position) in zip(state.dice, _DIE_ACTIONS.items(), strict=True)
    )
    likely = [move for _gain, move in rated_throws(state) if isinstance(move, Keep)][:_LIKELY_KEEPS]
    # In order of size, so that their order is no hint.
    keeps = (Button(label(move, _), str(move)) for move in sorted(likely, key=lambda keep: -len(keep.faces)))
    return [Keys(dice, 5), Keys((Button(_("🎲 Throw the rest"), "throw", "primary"), *keeps), 2)]


def _box_keys(scene: KniffelScene) -> list[Keys]:
    _, state = scene.words, scene.view
    sheet = state.sheets[state.seat]
    offers = sorted(((worth(sheet, state.dice, box), box) for box in sheet.free), key=lambda offer: -offer[0])
    buttons = [(points, Button(f"{_(BOX_NAMES[box])} · {points}", str(Score(box)))) for points, box in offers]
    scoring = [button for points, button in buttons if points]
    others = [button for points, button in buttons if not points]
    others += [
        Button(f"{label(Strike(box), _)} · 0", str(Strike(box)))
        for points, box in offers
        if points and box in (SMALL_CHANCE, LARGE_CHANCE)
    ]
    # The best offers stay buttons everywhere; the rest may fold into a list.
    shown = 4 if state.throws < THROWS_A_TURN else 10
    return [Keys(tuple(scoring[:shown]), 2), Keys((*scoring[shown:], *others), 2, _("Another box…"))]


def keys(scene: KniffelScene, draft: str) -> list[Keys]:
    _, state = scene.words, scene.view
    if state.over:
        return []
    if state.throws == 0:
        return [Keys((Button(_("🎲 Roll"), str(ROLL), "primary"),))]
    return (_throw_keys(scene, draft) if state.throws < THROWS_A_TURN else []) + _box_keys(scene)


def _toggle(scene: KniffelScene, draft: str, position: str) -> Reaction[Move]:
    _, state = scene.words, scene.view
    if state.throws in (0, THROWS_A_TURN):
        return Refusal("no-throw-left" if state.throws else "roll-first")
    draft = "".join(sorted(set(draft) ^ {position}))
    kept = _chosen(state, draft)
    rest = tuple(face for index, face in enumerate(state.dice) if str(index) not in draft)
    if not kept:
        return Choose(draft, _("Keeping nothing, throwing {rest}", rest=faces(rest)))
    if not rest:
        return Choose(draft, _("Keeping {kept}: now pick a box", kept=faces(kept)))
    return Choose(draft, _("Keeping {kept}, throwing {rest}", kept=faces(kept), rest=faces(rest)))


def press(scene: KniffelScene, draft: str, action: str) -> Reaction[Move]:
    _, state = scene.words, scene.view
    if action in _DIE_ACTIONS:
        return _toggle(scene, draft, _DIE_ACTIONS[action])
    if action == "throw":
        kept = _chosen(state, draft)
        return Play([Keep(kept) if kept else ROLL])
    if isinstance(move := parse(action), Refusal):
        return NO_SUCH_BUTTON
    sheet = state.sheets[state.seat]
    if isinstance(move, Score | Strike) and state.dice and move.box in sheet.free:
        points = worth(sheet, state.dice, move.box) if isinstance(move, Score) else 0
        question = _("That scores 0 and uses up {box}. Sure?", box=_(BOX_NAMES[move.box]))
        return Play([move], ask="" if points else question)
    return Play([move])
