"""A lesson: the game's own picture and buttons, with the step's words, its pointer and the next button marked."""

from collections.abc import Sequence
from dataclasses import replace

from msgspec import structs

from bot.chat import Button, Keys
from bot.chat.payload import Payload
from bot.games import teaching
from bot.games.base import Choose, Play, TouchFace
from bot.games.lesson import LEARNER
from bot.screens.board import signed
from bot.screens.caption import caption
from bot.screens.menu import LESSONS
from bot.screens.scenes import AnyScene, game_of, scene_of, told
from bot.screens.screen import Screen, button, lines
from bot.screens.table_row import Setting, open_table_button
from bot.table.model import Table
from bot.table.snapshot import Snapshot
from bot.texts import words
from render.pointer import pointed
from render.scene import Picture, Words
from render.spots import Box, Spot

MARK = "👉"


def lesson_title(table: Table) -> str:
    return f"🎓 {game_of(table).title}"


def how_far(table: Table) -> str:
    return f"{teaching.progress_of(table).step + 1}/{len(teaching.lesson_of(table).steps)}"


def next_action(snapshot: Snapshot, scene: AnyScene, route: Sequence[str]) -> str:
    """The route's next press from the learner's draft, or nothing if they have left the route."""
    game, own = game_of(snapshot.table), snapshot.table.seats[LEARNER].draft
    # A route may play its moves in several goes, and the first of them may be behind the learner.
    for first in range(len(route)):
        draft, found = "", ""
        for action in route[first:]:
            found = action if draft == own else found
            reaction = game.press(scene, LEARNER, draft, action)
            if found and isinstance(reaction, Play) and teaching.would_do(snapshot, reaction.moves):
                return found
            if not isinstance(reaction, Choose):
                break
            draft = reaction.draft
    return ""


def _marked(keys: Sequence[Keys], action: str) -> list[Keys]:
    """No other button stands out, since the game's advice may not be the lesson's."""

    def mark(key: Button) -> Button:
        if key.action == action:
            return structs.replace(key, label=f"{MARK} {key.label}", style="primary")
        return structs.replace(key, style="plain") if key.style == "primary" else key

    return [structs.replace(group, buttons=tuple(map(mark, group.buttons))) for group in keys]


def pointer_boxes(table: Table, scene: AnyScene, spots: Sequence[Spot], *, on_page: bool) -> list[Box]:
    pointer, named = teaching.step_of(table).pointer, {spot.action: spot.box for spot in spots}
    places = pointer.touch if on_page else pointer.chat
    found = places(scene, table.seats[LEARNER].draft) if callable(places) else places
    # A spot comes and goes with the draft.
    boxes = (named.get(place) if isinstance(place, str) else place for place in found)
    return [box for box in boxes if box]


def _pointing(picture: Picture, boxes: Sequence[Box], text: str) -> Picture:
    return Picture(
        lambda: pointed(picture.draw(), boxes), lines(f"{MARK} {text}", picture.twin), picture.animation
    )


def lesson_face(snapshot: Snapshot, language: str, *, on_page: bool) -> TouchFace:
    """Its actions are the game's own. While no move is asked for, it has none."""
    table, game, scene = snapshot.table, game_of(snapshot.table), scene_of(snapshot, language, LEARNER)
    _ = scene.words
    step, pause, draft = (
        teaching.step_of(table),
        teaching.progress_of(table).pause,
        table.seats[LEARNER].draft,
    )
    if on_page:
        face = game.touch(scene, LEARNER, draft)
    else:
        panel = game.panel(scene, LEARNER, draft)
        face = TouchFace(panel.text, panel.picture, panel.keys)
    idle = replace(face, keys=(), spots=(), sling=None)
    if teaching.over(table):
        text = _(teaching.lesson_of(table).summary) if teaching.completed(table) else ""
        return replace(idle, text=text)
    if pause:
        return replace(idle, text=f"✅ {_(step.done)}" if pause == "done" else _(step.wrong))
    boxes = pointer_boxes(table, scene, face.spots, on_page=on_page)
    picture = face.picture and _pointing(face.picture, boxes, _(step.pointer.text))
    text = _((on_page and step.touch_text) or step.text)
    if not step.moves:
        return replace(idle, text=text, picture=picture)
    action = "" if step.quiz else next_action(snapshot, scene, (on_page and step.taps) or step.presses)
    return replace(face, text=text, picture=picture, keys=_marked(face.keys, action))


def news(snapshot: Snapshot, language: str) -> list[str]:
    """The last event, unless it would only keep the learner from reading the step."""
    events, pause = snapshot.table.events, teaching.progress_of(snapshot.table).pause
    worth_it = events and (pause or events[-1].seat != LEARNER)
    return told(snapshot, scene_of(snapshot, language, LEARNER))[-1:] if worth_it else []


def _own(label: str, word: str, table: Table, *, primary: bool = False) -> Button:
    action = Payload("lesson", word, table.id, table.seats[LEARNER].since, LEARNER)
    return Button(label, str(action), "primary" if primary else "plain")


def onward_keys(table: Table, _: Words) -> list[Keys]:
    """In place of the game's buttons, while no move is asked for."""
    if teaching.over(table) or teaching.asks_for_a_move(table):
        return []
    missed = teaching.progress_of(table).pause == "missed"
    return [Keys((_own(_("↻ Try again") if missed else _("Next ▶"), "next", table, primary=True),))]


def lesson_row(table: Table, _: Words, setting: Setting) -> Keys:
    show = structs.replace(
        _own(_("💡 Show me"), "show", table), disabled=not teaching.has_move_to_show(table)
    )
    opening = [open_table_button(table, _, setting)] if setting.touch else []
    return Keys((show, *opening, _own(_("✕ Leave"), "leave", table)))


def last_words(table: Table, _: Words) -> str:
    return _("🎉 Lesson done!") if teaching.completed(table) else _("You have left the lesson.")


def parting_keys(table: Table, _: Words, *, on_page: bool) -> list[Keys]:
    """Whoever came from a table is led back to it, and anybody else to a game."""
    origin = teaching.progress_of(table).origin
    if origin:
        first = [button(_("◀ Back to your game"), "lesson", "back", table.id, "primary")]
    else:
        first = [] if on_page else [button(_("Play it now"), "new", table.game, style="primary")]
    others = (
        button(_("↻ Once more"), "learn", table.game, table.id),
        button(_("Rules"), "rules", table.game, table.id if on_page else ""),
    )
    return [Keys(tuple(first)), Keys((*others, button(_("Other lessons"), "learn", LESSONS, table.id)))]


def lesson_panel(snapshot: Snapshot, language: str, setting: Setting) -> Screen:
    _ = words(language)
    table, face = snapshot.table, lesson_face(snapshot, language, on_page=False)
    if teaching.over(table):
        text = lines(last_words(table, _), face.text)
        return Screen(lesson_title(table), text, parting_keys(table, _, on_page=False), face.picture)
    title = f"{lesson_title(table)} · {how_far(table)}"
    last = news(snapshot, language)
    keys = [
        *signed(face.keys, table.id, table.seats[LEARNER].since, LEARNER),
        *onward_keys(table, _),
        lesson_row(table, _, setting),
    ]
    return Screen(title, caption(title, [*((1, line) for line in last), (0, face.text)]), keys, face.picture)
