"""One player's screen. Its upper two rows offer the places for the next choice, and the lower two never move."""

from dataclasses import dataclass, field, replace

from bot.chat import Button, Keys
from bot.games.base import Face
from bot.games.rungholt import buttons, prompts
from bot.games.rungholt.buttons import AIM, PUT, usable
from bot.games.rungholt.entry import DITCH_PAGE, TURN_PAGE, Entry, dam_step, read
from bot.games.rungholt.places import DIE_PAGES, FIELD_AT, NAMED, dam_fields, free_sides, turning
from bot.games.rungholt.wording import die_sign, measure_list
from engines.rungholt import rules, simple
from engines.rungholt.dice import FACES
from engines.rungholt.gaps import gaps
from engines.rungholt.grid import COMPASS, LETTERS, LINES, SIDES, field_name, members
from engines.rungholt.moves import Dam, Ditch, Flood, Turn
from render.rungholt import closeup
from render.rungholt.marks import Marks
from render.rungholt.names import ARROWS, MEASURE_NAMES, SIDE_NAMES, RungholtScene
from render.rungholt.twin import describe_own
from render.scene import Picture, Words

_NEAREST = 4


@dataclass(frozen=True)
class Page:
    upper: list[Button] = field(default_factory=list)
    lower: list[Button] = field(default_factory=list)
    marks: Marks = field(default_factory=Marks)


def _halved(places: list[Button], fields: int = 0) -> Page:
    half = (len(places) + 1) // 2
    return Page(places[:half], places[half:], Marks(fields))


def _water_page(entry: Entry) -> Page:
    """Once the water is placed, it offers other fields for the last cross."""
    choosing = entry if entry.water else entry.before_last_cross()
    if not choosing.water:
        return Page()
    island, side = choosing.island, choosing.water[0]
    front = island.front(side)
    # A field that has just been crossed keeps its button, so that the others stay where they are.
    line = next(line for line in LINES[side] if line & front)
    shown = front | line & sum({1 << at for at in island.crossed})
    last = [] if entry.water else [step.move for step in entry.chosen_floods][-1:]
    places = [
        usable(field_name(at), f"{PUT} {Flood(at)}", when=bool(front >> at & 1), chosen=Flood(at) in last)
        for at in members(shown)
    ]
    return _halved(places, front if entry.water else 0)


def _ditch_page(entry: Entry) -> Page:
    sites = entry.bare().island.ditch_sites
    places = [
        usable(f"⛏ {field_name(at)}", f"{PUT} {Ditch(at)}", when=True, chosen=Ditch(at) in entry.moves)
        for at in members(sites)
    ]
    return _halved(places, sites)


def _dam_page(entry: Entry, _: Words) -> Page:
    """The edges closest to a ring have a number. Any other is found by column, field and side."""
    island = entry.room_for_dam().island
    land = dam_fields(island)
    if (at := FIELD_AT.get(entry.aim)) is not None:
        sides = [
            usable(
                f"{ARROWS[side]} {_(SIDE_NAMES[side])}",
                f"{PUT} dam {entry.aim}{COMPASS[side]}",
                when=side in free_sides(island, at),
            )
            for side in SIDES
        ]
        return _halved(sides, 1 << at)
    if among := NAMED.get(entry.aim, 0) & land:
        return _halved(
            [Button(f"{field_name(at)}…", f"{AIM} {field_name(at)}") for at in members(among)], among
        )
    nearest, numbered = gaps(island)[:_NEAREST], []
    for number, gap in enumerate(nearest, 1):
        step = dam_step(island, gap.edge)
        label = f"{number}: +{gap.points}" if gap.missing == 1 else f"{number}: {prompts.side_label(step)}"
        numbered.append(usable(label, f"{PUT} {step}", when=True, chosen=Dam(gap.edge) in entry.moves))
    columns = [Button(f"{letter}…", f"{AIM} {letter}") for letter in LETTERS if NAMED[letter] & land]
    return Page(numbered, columns, Marks(numbered=tuple(gap.edge for gap in nearest)))


def _turn_page(entry: Entry, _: Words) -> Page:
    state = entry.unturned().state
    if (die := DIE_PAGES.get(entry.aim)) is not None:
        faces = []
        for face, dams in zip(FACES, entry.dams_by_face(die), strict=True):
            turn = Turn(die, face)
            label = f"{die_sign(die)}{turn.face} {'🧱' * dams}".strip()
            faces.append(usable(label, f"{PUT} {turn}", when=turn.face != state.dice[die]))
        return _halved(faces)
    dice = [Button(f"{die_sign(die)}{state.dice[die]}…", f"{AIM} {page}") for page, die in DIE_PAGES.items()]
    if (best := simple.turn_for_dams(state)) is None:
        return _halved(dice)
    label = f"{buttons.turn_label(state, best[0])}: {measure_list(['dam'], best[1], _)}"
    return Page(dice, [Button(label, f"{PUT} {best[0]}")])


def _page(entry: Entry, _: Words) -> Page:
    if turning(entry) and entry.may_turn:
        return _turn_page(entry, _)
    if entry.water:
        return _water_page(entry)
    offered, digging = entry.offered, DITCH_PAGE in (entry.aim, entry.measure)
    if "dam" in offered and not (digging and "ditch" in offered):
        return _dam_page(entry, _)
    return _ditch_page(entry) if "ditch" in offered else _water_page(entry)


def done_button(entry: Entry, _: Words, *, deciding: bool = True) -> Button:
    complete = deciding and not (
        entry.water or entry.aim or prompts.pass_question(entry, _) or prompts.city_question(entry, _)
    )
    keeping = entry.aim == TURN_PAGE and not entry.measure
    return Button(_("Keep") if keeping else _("✓ Done"), buttons.DONE, "primary" if complete else "plain")


def _fixed_rows(entry: Entry, _: Words, *, deciding: bool) -> list[Keys]:
    offered = entry.offered if deciding else []
    may_turn = deciding and entry.may_turn

    def measure(name: str) -> Button:
        label, action = _(MEASURE_NAMES[name]), f"{buttons.TAKE} {name}"
        return usable(label, action, when=name in offered, chosen=name == entry.measure, narrow=True)

    return [
        Keys(tuple(map(measure, rules.MEASURES)), 5),
        Keys(
            (
                Button(_("‹ Back"), buttons.BACK),
                usable(_("🌊 Auto"), buttons.FLOOD, when=deciding and bool(entry.water), narrow=True),
                usable(_("🎲 Turn"), f"{AIM} {TURN_PAGE}", when=may_turn, narrow=True),
                done_button(entry, _, deciding=deciding),
            ),
            4,
        ),
    ]


def picture(scene: RungholtScene, seat: int, marks: Marks, rivals: tuple[int, ...]) -> Picture:
    return Picture(lambda: closeup.draw(scene, seat, marks, rivals), describe_own(scene, seat, marks, rivals))


def face(scene: RungholtScene, seat: int, draft: str, rivals: tuple[int, ...] = ()) -> Face:
    """Without `rivals`, nothing on it depends on the others' islands, so their moves do not redraw it."""
    _ = scene.words
    state, entry = scene.view, read(scene.view, seat, draft)
    deciding = state.rolled and state.is_due(seat)
    page = _page(entry, _) if deciding else Page()
    shown = picture(
        replace(scene, view=entry.state), seat, replace(page.marks, planned=entry.planned), rivals
    )
    if state.drowned:
        return Face("", shown)
    places = [
        Keys(tuple(row) or (Button("·", f"{buttons.BLANK} {index}", disabled=True),), 5)
        for index, row in enumerate((page.upper, page.lower))
    ]
    text = prompts.status(entry, _, keypad=False, brief=True) if deciding else ""
    if page.marks.numbered and not entry.measure:
        text += "\n" + _("🧱 Pick a number, or a letter for other edges.")
    if state.held_up(seat) and not deciding:
        text = prompts.held_up(scene)
    return Face(text, shown, [*places, *_fixed_rows(entry, _, deciding=deciding)])
