"""What a button does for the seat that presses it."""

import re

from bot.games.base import NO_SUCH_BUTTON, Choose, Open, Play, Reaction, Say
from bot.games.rungholt import buttons, direct, keypad, prompts, taps
from bot.games.rungholt.entry import DITCH_PAGE, TURN_PAGE, Entry, read
from bot.games.rungholt.places import DIE_PAGES, NAMED, turning
from bot.games.rungholt.wording import lone_person
from engines.base import Refusal
from engines.rungholt import rules
from engines.rungholt.moves import NO_TURN, Move
from render.rungholt.names import RungholtScene
from render.scene import Words

# Steps are read back by their spelling, so only that of our own buttons is stored.
_STEP = re.compile(r"(flood|ditch) [A-G][1-9]|dam [A-G][1-9][nesw]|turn (white1|white2|red) [1-6]")


def _put(entry: Entry, text: str) -> Entry | Refusal:
    return entry.put(text) if _STEP.fullmatch(text) else NO_SUCH_BUTTON


def _aim(entry: Entry, aim: str) -> Entry | Refusal:
    if aim == TURN_PAGE or aim in DIE_PAGES:
        return entry.turning_to(aim)
    return entry.aimed(aim) if aim in NAMED or aim in ("", DITCH_PAGE) else NO_SUCH_BUTTON


def _changed(entry: Entry, verb: str, rest: str) -> Entry | Refusal | None:
    match verb:
        case buttons.PUT:
            return _put(entry, rest)
        case buttons.AIM | "show":
            return _aim(entry, rest.removeprefix("row "))
        case buttons.TAKE:
            return entry.taking(rest) if rest in rules.MEASURES else NO_SUCH_BUTTON
        case buttons.TAP:
            return taps.tapped(entry, rest)
        case buttons.SUGGEST:
            return taps.suggested(entry)
        case buttons.FLOOD:
            return entry.aimed("").flooded()
        case buttons.BACK:
            return entry.back()
    return None


def _play_without_turn(kept: Entry, _: Words) -> Play[Move]:
    return Play([*kept.moves, NO_TURN], prompts.city_question(kept, _))


def _keep(entry: Entry, _: Words) -> Play[Move] | Entry:
    """Keeps the dice. That is played at once only where it lets the others go ahead."""
    kept = entry.unturned() if entry.turned else entry.aimed("")
    if kept.measure or len(entry.state.islands) == 1:
        return kept
    return _play_without_turn(kept, _)


def _done(entry: Entry, _: Words) -> Play[Move] | Entry:
    """It plays only what the player has been shown, so water that is still missing is first filled in."""
    if entry.aim == TURN_PAGE:
        return _keep(entry, _)
    # The others wait for the dice, so a turn can be played ahead of the measure.
    if entry.turned and not entry.measure and len(entry.state.islands) > 1:
        return Play(entry.moves, prompts.city_question(entry, _))
    if entry.water or turning(entry):
        return entry.aimed("").flooded()
    if entry.state.held_up(entry.seat):
        return Play(entry.moves, prompts.city_question(entry, _))
    return Play(
        entry.finished(),
        " ".join(filter(None, (prompts.city_question(entry, _), prompts.pass_question(entry, _)))),
    )


def _key(entry: Entry, key: str, _: Words) -> Play[Move] | Entry | Refusal:
    if (typed := keypad.typed(entry, key)) is not None:
        return typed
    if key == buttons.DONE:
        return _done(entry, _)
    if key == buttons.BACK:
        return entry.back()
    return _aim(entry, key) if key == TURN_PAGE else _changed(entry, buttons.TAKE, key) or NO_SUCH_BUTTON


def press(scene: RungholtScene, seat: int, draft: str, action: str) -> Reaction[Move]:
    _ = scene.words
    state, (verb, _space, rest) = scene.view, action.partition(" ")
    if action == buttons.OPEN:
        return Open()
    if action == f"{buttons.KEY} {keypad.HELP}":
        return Say(
            _(
                "Water: the letter or number of a gold field. Dam: letter, number, arrow, or 🧱 for a suggestion. "
                "Ditch: letter, number, Ditch. 🎲 turns a die, ⌫ goes back, Done plays it all."
            )
        )
    if not state.rolled or state.drowned:
        return Refusal("roll-first")
    if not state.is_due(seat):
        return Refusal("round-done" if state.islands[seat].done else "wait-for-turn")
    entry = read(state, seat, draft)
    after: Play[Move] | Entry | Refusal | None
    if verb == buttons.KEY:
        after = _key(entry, rest, _)
    elif action == buttons.DONE:
        after = _done(entry, _)
    elif action == buttons.KEEP:
        after = _play_without_turn(entry.unturned(), _)
    elif verb == buttons.BLANK:
        return Say(prompts.status(entry, _, keypad=False))
    elif (after := _changed(entry, verb, rest)) is None:
        return direct.press(state, seat, action)
    if not isinstance(after, Entry):
        return after
    say = prompts.status(after, _, keypad=verb == buttons.KEY)
    return Choose(after.draft, say, panel=verb == "show" and lone_person(scene) is None)
