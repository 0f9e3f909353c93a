"""The strong player's advice, in the words of the buttons."""

from random import Random

from bot.games.rungholt import prompts
from bot.games.rungholt.entry import dam_step, read
from bot.games.rungholt.wording import measure_list
from engines.base import Advice
from engines.rungholt import Rungholt
from engines.rungholt.grid import COLUMNS, field_name, members
from engines.rungholt.moves import Dam, Move
from render.rungholt.names import RungholtScene
from render.scene import N_, Words

_REASONS = {
    "roll": N_("Fields left for the water on the fullest island: {room}."),
    "spares": N_("It spares {area} for a ring (+{points}). Dams missing: {missing}, chance {chance}."),
    "no-plan": N_("No ring is likely to be finished. Rounds left: about {rounds}."),
    "closes": N_("It closes a ring and scores {points}."),
    "plan": N_("For a ring around {area} (+{points}). Dams missing: {missing}, chance {chance}."),
    "long-shot": N_("A long shot, but nothing else brings more."),
    "ditch": N_("It delays the water and ticks a box: about {gain} points."),
    "box": N_("Nothing else brings more."),
    "ship": N_("One more ship is worth about {gain} points."),
    "rescue": N_("That is 3 points for certain."),
    "turn": N_("The dice then allow: {measure}. That is worth about {gain} points."),
    "nothing": N_("The dice allow nothing of use."),
}


def _span(area: int) -> str:
    """The corners of the rectangle around an area."""
    rows, columns = zip(*(divmod(field, COLUMNS) for field in members(area)), strict=True)
    corners = (field_name(end(rows) * COLUMNS + end(columns)) for end in (min, max))
    return "–".join(dict.fromkeys(corners))


def reason(advice: Advice[Move], _: Words) -> str:
    figures = dict(advice.figures)
    if "chance" in figures:
        figures["chance"] = _.percent(figures["chance"])
    if "area" in figures:
        figures["area"] = _span(figures["area"])
    if "gain" in figures:
        figures["gain"] = _.number(max(figures["gain"], 0), 1)
    if "measure" in figures:
        figures["measure"] = measure_list([figures["measure"]], figures["dams"], _)
    return _(_REASONS[advice.reason], **figures)


def hint(scene: RungholtScene, advice: Advice[Move]) -> str:
    """The whole answer to the throw, since nothing that the player has entered so far is played yet."""
    _ = scene.words
    seat = advice.figures["seat"]
    if not scene.view.rolled:
        return reason(advice, _)
    entry = read(scene.view, seat, "")
    while entry.state.is_due(seat):
        advice = Rungholt().advise(entry.state, seat, Random(0))
        edge = advice.move.edge if isinstance(advice.move, Dam) else None
        entry = entry.following([str(advice.move) if edge is None else dam_step(entry.island, edge)])
    lines = [prompts.chosen(entry, _, brief=True) or _("✓ Done"), reason(advice, _)]
    if others := [name for name in entry.offered if name != entry.measure]:
        dams = entry.bare().dams_in_hand
        lines.append(_("It gives up: {measures}.", measures=measure_list(others, dams, _)))
    return "\n".join(lines)
