"""What Kniffel's buttons do."""

from collections.abc import Sequence
from dataclasses import replace

from bot.games.base import NO_SUCH_BUTTON, Choose, Open, Play, Reaction, Say
from bot.games.kniffel import keypad, shared, wording
from bot.games.kniffel.buttons import pages
from bot.games.kniffel.draft import Draft
from bot.games.kniffel.likely import KEEPS, likely_keeps
from engines.base import NOT_YOUR_TURN, Refusal
from engines.kniffel.moves import ROLL, Keep, Move, Score, Strike, parse
from engines.kniffel.rules import THROWS_A_TURN
from engines.kniffel.sheet import DICE
from render.kniffel.names import KniffelScene, faces, on_button, own_turn

_DICE = {f"die {position}": position for position in range(DICE)}
_FACES = {f"face {face}": face for face in range(1, 7)}
_KEEPS = {f"likely {place}": place for place in range(KEEPS)}
_STEPS = {f"key {key}": key for key in keypad.LETTERS + keypad.STRIKE}
# Only old messages have `boxes`, which opens the list in a panel, and `throw`.
_PAGING = ("list", "boxes", "more", "back")
_NEED_DICE = {*_DICE, *_FACES, *shared.KINDS, *_KEEPS, *_STEPS, *_PAGING, "enter", "throw", "striking"}


def _play(scene: KniffelScene, move: Move) -> Play[Move]:
    ask = wording.question(scene, move) if isinstance(move, Score | Strike) else wording.throw_question(scene)
    return Play([move], ask=ask)


def _tick(scene: KniffelScene, draft: Draft, positions: set[int]) -> Reaction[Move]:
    _ = scene.words
    if scene.view.throws == THROWS_A_TURN:
        return Refusal("no-throw-left")
    draft = replace(draft, changed=draft.changed ^ positions, striking=False)
    kept, rest = draft.split(scene.view)
    if not rest:
        return Choose(str(draft), _("Keeping {kept}: now pick a box", kept=faces(kept)))
    choice = _("Keeping {kept}, throwing {rest}", kept=faces(kept) or _("nothing"), rest=faces(rest))
    return Choose(
        str(draft), _("{choice}. Then press “{button}”.", choice=choice, button=_("🎲 Throw the rest"))
    )


def _tick_face(scene: KniffelScene, draft: Draft, face: int) -> Reaction[Move]:
    """Keeps one more die of that face. If all are kept, it lets them go."""
    state = scene.view
    alike = [position for position, thrown in enumerate(state.dice) if thrown == face]
    if not alike and state.throws < THROWS_A_TURN:
        return Refusal("not-thrown", {"dice": state.dice})
    loose = [position for position in alike if not draft.ticks(state)[position]]
    return _tick(scene, draft, set(loose[:1] or alike))


def _turn_page(scene: KniffelScene, draft: Draft, action: str) -> Reaction[Move]:
    _ = scene.words
    if action == "back":
        return Choose(str(replace(draft, page=0)), wording.prompt(scene, paging=False))
    count = len(pages(scene.view))
    if action == "more" and count == 1:
        return Say(_("These are all the boxes that you can pick."))
    page = draft.page % count + 1 if action == "more" else 1
    say = _("Free boxes, page {page} of {pages}: pick one.", page=page, pages=count)
    return Choose(str(replace(draft, page=page)), say, panel=action == "boxes")


def _step(scene: KniffelScene, draft: Draft, entries: Sequence[Score | Strike]) -> Reaction[Move]:
    _ = scene.words
    state = scene.view
    choices = keypad.choices(state)
    steps = [choices.index(move) for move in entries]
    place = (steps.index(draft.step) + 1) % len(steps) if draft.step in steps else 0
    chosen, following = (
        on_button(entries[at % len(entries)], state.sheet, state.dice, _) for at in (place, place + 1)
    )
    say = _("{entry}: press ✍ to enter it.", entry=chosen)
    if len(entries) > 1:
        say += " " + _("The same key again: {entry}.", entry=following)
    return Choose(str(replace(draft, step=steps[place])), say)


def react(scene: KniffelScene, seat: int, draft: Draft, action: str) -> Reaction[Move]:
    together, sharing = bool(scene.view.hands), shared.in_use(scene)
    scene = own_turn(scene, seat)
    state = scene.view
    if action == "sheet":
        return Open()
    if action == "how shared":
        return Say(wording.how_to_share(scene.words))
    if action == "how":
        return Say(wording.how_to(scene.words))
    if seat not in scene.due:
        return Refusal("entered-already") if together else NOT_YOUR_TURN
    if not state.throws and action in _NEED_DICE:
        return Refusal("roll-first")
    if action in _DICE:
        return _tick(scene, draft, {_DICE[action]})
    if action in _FACES:
        return _tick_face(scene, draft, _FACES[action])
    if action in _PAGING:
        return _turn_page(scene, draft, action)
    if action in _STEPS:
        entries = keypad.behind(state, _STEPS[action])
        return _step(scene, draft, entries) if entries else Refusal("no-box-there")
    if action in shared.KINDS:
        entries = shared.behind(state, action)
        return _step(scene, draft, entries) if entries else Refusal("kind-filled")
    if action in _KEEPS:
        return _play(scene, likely_keeps(state.sheet, state.dice)[_KEEPS[action]])
    if action == "striking":
        draft = replace(draft, striking=not draft.striking)
        return Choose(str(draft), wording.touch_prompt(scene, striking=draft.striking))
    if action == "shake":
        return Say(wording.touch_prompt(scene, striking=False)) if state.throws else Play([ROLL])
    if action in ("start", "roll", "throw") and state.throws == THROWS_A_TURN:
        return Refusal("no-throw-left")
    if action == "start":
        return Refusal("thrown-already", {"dice": state.dice}) if state.throws else Play([ROLL])
    if action in ("roll", "throw"):
        kept, _rest = draft.split(state)
        return _play(scene, Keep(kept) if kept else ROLL)
    if action == "enter":
        if entry := keypad.chosen(state, draft.step):
            return _play(scene, entry)
        return Refusal("no-kind-chosen" if sharing else "no-box-chosen")
    move = parse(action)
    return NO_SUCH_BUTTON if isinstance(move, Refusal) else _play(scene, move)
