"""The strong player's advice, in the words and figures of the buttons."""

from bot.games.cube import buttons, picking, wording
from engines.base import Advice
from engines.cube import hits
from engines.cube.moves import DOUBLE, SUM, Move, Roll
from engines.cube.strong import plan_hits
from render.cube import latest
from render.cube.names import CubeScene, hit_name


def _answer(scene: CubeScene, move: Move) -> str:
    _ = scene.words
    other = DOUBLE if move == SUM else SUM
    labels, points = buttons.answer_labels(scene), buttons.answer_points(scene.view)
    text = _("Press “{button}”. You give up “{other}”.", button=labels[move], other=labels[other])
    return f"{text} {_('Your chances are better all the same.')}" if points[move] < points[other] else text


def _hits(scene: CubeScene) -> str:
    _ = scene.words
    state = scene.view
    damage, plan = plan_hits(state)[1:]
    rivals = buttons.rival_buttons(scene)
    if not plan:
        text = _("End your turn: no hit improves your chances.")
    elif plan[0].owner in latest.rivals(state) and plan == hits.worst_for(state, plan[0].owner)[0]:
        stones = ", ".join(hit_name(hit, _) for hit in plan)
        text = _("Press “{button}”: {hits}.", button=rivals[plan[0].owner].label, hits=stones)
    else:
        text = _("Pick by hand: {hits}.", hits=wording.hits_told(scene, plan))
    if damage >= buttons.most_damage(state):
        return text
    other = rivals[picking.victims(state)[0]].label
    return f"{text} " + _("“{other}” takes more, but helps you less.", other=other)


def hint(scene: CubeScene, advice: Advice[Move]) -> str:
    _ = scene.words
    if isinstance(move := advice.move, Roll):
        press = _("Press “{button}”.", button=buttons.colour_label(move.colour, _))
        return f"{press} {wording.reason(advice, _)}"
    return _answer(scene, move) if scene.view.phase == "double" else _hits(scene)
