"""Why a move is not allowed, and what is."""

from bot.games.rungholt.wording import measure_list
from engines.base import Refusal
from engines.rungholt.grid import field_name
from render.rungholt.names import SIDE_NAMES, field_list, field_runs
from render.scene import N_, Words

_CAUSES = {
    "roll-first": N_("The dice have not been thrown yet."),
    "rolled-already": N_("The dice have been thrown for this round."),
    "round-done": N_("You are done with this round."),
    "water-first": N_("The water comes first ({side}). You can flood {fields}."),
    "water-is-in": N_("Your water is entered."),
    "no-such-field": N_("The map has no such field. The water ({side}) can take {fields}."),
    "not-at-front": N_("The water ({side}) has not reached {field} yet. It can take {fields}."),
    "not-open": N_("{field} is lost or behind dams. The water ({side}) can take {fields}."),
    "wait-for-turn": N_("The player who threw may still turn a die, and your measure has to wait for that."),
    "not-active": N_("Only the player who threw can turn a die."),
    "too-late-to-turn": N_("The dice are settled for this round."),
    "no-turn-left": N_("You cannot turn a die now. Every four ticked boxes let you turn one."),
    "same-face": N_("That die shows {face} already, so choose another face."),
    "which-die": N_("Name white1, white2 or red and a face from 1 to 6, or say: turn none."),
    "dams-under-way": N_("You have begun to build dams: build the next one, or pass."),
    "no-such-edge": N_("That is no edge on the map. Name a side (n, e, s, w) of one of these: {fields}."),
    "dam-stands": N_("A dam stands there already. Choose a free side of one of these: {fields}."),
    "dam-in-water": N_("A dam needs land beside it. Choose a free side of one of these: {fields}."),
    "other-key": N_(
        "The water ({side}) can take {fields}. Tap a letter for the top or bottom, a number for left or right."
    ),
    "field-first": N_("Name the field first: its letter and its number. Then the arrow for the dam's side."),
    "no-ditch-there": N_("A ditch needs a dotted inland field with no ditch and no cross: {fields}."),
}
_NEEDS = {
    "protect": N_("Protecting needs 3 to 5, and your dice make {values}."),
    "ditch": N_("A ditch needs {ditch} to 12, and your dice make {values}."),
    "dam": N_("A dam needs {dam}, 12 or 18, and your dice make {values}."),
    "ship": N_("A ship needs two equal dice among yours."),
    "rescue": N_("A rescue needs 10 or more, and your dice make {values}."),
}
_USED_UP = {
    "protect": N_("All your boxes are ticked."),
    "ditch": N_("You have no inland field left for a ditch."),
    "dam": N_("You have no edge left for a dam."),
    "ship": N_("You have six ships, and there are no more."),
    "rescue": N_("You have no empty ship."),
}


def explain(refusal: Refusal, _: Words) -> str:
    facts = dict(refusal.facts)
    if "side" in facts:
        facts["side"] = _(SIDE_NAMES[facts["side"]])
    if "fields" in facts:
        facts["fields"] = (
            field_list(facts["fields"]) if len(facts["fields"]) < 10 else field_runs(facts["fields"])
        )
    if facts.get("field") is not None:
        facts["field"] = field_name(facts["field"])
    if "values" in facts:
        facts["values"] = ", ".join(map(str, facts["values"]))
    by_measure = {"wrong-dice": _NEEDS, "used-up": _USED_UP}.get(refusal.reason)
    cause = _(by_measure[facts["measure"]] if by_measure else _CAUSES[refusal.reason], **facts)
    if "measures" not in facts:
        return cause
    if not facts["measures"]:
        return f"{cause} {_('These dice allow you no measure.')}"
    measures = measure_list(facts["measures"], facts["dams"], _)
    return f"{cause} {_('You can choose: {measures}.', measures=measures)}"
