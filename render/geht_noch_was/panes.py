"""The shared board: a pane for each player. With more than two, it shows the levels that matter now."""

from engines.geht_noch_was.cards import CARDS
from engines.geht_noch_was.ladder import INSTALL_LEVELS, LEVELS, MULTIPLIERS, STILL_IN, TOP, Step
from engines.geht_noch_was.plans import BANK, carried_out
from render.canvas import Canvas, plate
from render.geht_noch_was import markers
from render.geht_noch_was.cards import card_dot, card_face
from render.geht_noch_was.choices import LUCK, Choices
from render.geht_noch_was.ladder import ALL_LEVELS, Drawing, Layout
from render.geht_noch_was.markers import chip
from render.geht_noch_was.names import LadderScene, coins_of, percent, phase_of, points_of
from render.geht_noch_was.plates import HEAD, name_plate
from render.geht_noch_was.scenery import SKY
from render.geht_noch_was.sidebar import odds_colour
from render.lettering import BLACK, BOLD
from render.pieces import dashed_ring, lay_slab
from render.theme import FELT_DARK, GOLD, GOLD_PALE, INK, PAPER, SMALL, WHITE

PANE, FOOT = 352, 73
HALF, QUARTER = Layout(PANE, 81, 70, 75, 44), Layout(PANE, 73, 69, 75, 44)
QUARTER_HEIGHT = HEAD + 3 * QUARTER.row
_ANSWERS_SHOWN = 4


def _answers(canvas: Canvas, scene: LadderScene, seat: int, choices: Choices, left: int, y: int) -> None:
    """The chance that each pick leaves. Of a long list, the best are shown, and the one that is picked."""
    _ = scene.words
    answers = choices.answers(scene.view.ladders[seat])
    picks = (list(choices.lettered) or [LUCK])[:_ANSWERS_SHOWN]
    if choices.pick not in picks:
        picks[_ANSWERS_SHOWN - 1 :] = [choices.pick]
    pitch = min(104, (PANE - 4) // len(picks))
    if len(picks) <= 2:
        label = _("Next throw fits:") if len(picks) == 1 else _("Next throw:")
        label = label if choices.cards else _("No card fits. Pay luck:")
        left += canvas.text(label, (left + 9, y), SMALL, INK, BOLD, room=PANE - 22 - pitch * len(picks)) + 14
    for at, pick in enumerate(picks):
        x, chance = left + 2 + pitch * at, answers[pick].chance
        if pick == choices.pick:
            canvas.put(plate(pitch, 34, 12, GOLD_PALE, INK), x, y - 17)
        canvas.centre(markers.clover(26) if pick == LUCK else markers.letter_tag(pick), x + 17, y)
        odds = "".join(percent(chance, _).split())
        canvas.text(
            odds, (x + 31, y), SMALL + 2 * (len(picks) < 4), odds_colour(chance), BLACK, room=pitch - 31
        )


def standing(scene: LadderScene, seat: int, choices: Choices) -> tuple[str, str]:
    """How a player stands, in two short lines."""
    _ = scene.words
    ladder, phase = scene.view.ladders[seat], phase_of(scene.view)
    if not scene.due:
        return points_of(ladder.score, _), ""
    if ladder.step is Step.BONUS:
        return _("Choose a bonus"), _("{coins} to spend", coins=coins_of(ladder.purse, _))
    if ladder.step is Step.BUY:
        return _("Buy cards"), _("{coins} to spend", coins=coins_of(ladder.purse, _))
    if ladder.step is Step.INSTALL:
        return _("Place the new cards"), ""
    if ladder.step is Step.SETTLE:
        after = carried_out(ladder, choices.plan)
        coins = "" if scene.view.last_round else _("{coins} each round", coins=coins_of(after.income, _))
        return _("Banks {points}", points=points_of(after.score - ladder.score, _)), coins
    if ladder.step is Step.BUST:
        return _("Out of this round"), ""
    if phase != "throw":
        return _("Ready"), ""
    points = points_of(choices.after(ladder).stake, _)
    if ladder.step not in STILL_IN:
        return _("Stopped: {points} safe", points=points), _("Each throw brings one luck")
    odds = _("Next throw fits: {chance}", chance=percent(ladder.chance, _))
    return _("{points} at stake", points=points), "" if choices.pick else odds


def _foot(canvas: Canvas, scene: LadderScene, seat: int, choices: Choices, left: int, top: int) -> None:
    first, second = standing(scene, seat, choices)
    canvas.text(first, (left + 9, top + 18), 24, INK, BLACK, room=PANE - 18)
    if choices.pick:
        _answers(canvas, scene, seat, choices, left, top + 51)
    elif second:
        canvas.text(second, (left + 9, top + 51), SMALL, INK, BOLD, room=PANE - 18)


def _marked(canvas: Canvas, scene: LadderScene, seat: int, choices: Choices, left: int, top: int) -> None:
    """Marked cards may lie on every level, so they are laid out beside a small ladder of what would remain."""
    ladder, height = scene.view.ladders[seat], 3 * QUARTER.row
    canvas.fill((left, top, left + PANE, top + height), SKY[2])
    across = max(3, (len(choices.cards) + 1) // 2)
    small_ladder = across == 3
    pitch = (PANE - 100 * small_ladder - 6) / across
    for at, (letter, card) in enumerate(choices.lettered.items()):
        x, y = left + pitch * (at % across + 0.5), top + 43.0 + 108 * (at // across)
        level = choices.plan[card]
        canvas.centre(card_face(card, QUARTER.card), x, y)
        markers.tag(canvas, markers.letter_tag(letter), (x, y), QUARTER.card, level != BANK)
        if level == BANK:
            chip(canvas, f"+{ladder.points(card)}", x - 6, y + 48, GOLD_PALE, INK)
        else:
            chip(canvas, f"×{MULTIPLIERS[level]}", x - 6, y + 48, WHITE, INK)
    if not small_ladder:
        return
    after = carried_out(ladder, choices.plan)
    for level in LEVELS:
        upper, lower = (top + height * (TOP - level + edge) // TOP for edge in (0, 1))
        y = (upper + lower) / 2
        canvas.fill((left + PANE - 98, upper, left + PANE, lower), SKY[level])
        canvas.text(f"×{MULTIPLIERS[level]}", (left + PANE - 3, y), SMALL, GOLD, BLACK, "right")
        for at, card in enumerate(after.open[level - 1]):
            canvas.centre(card_dot(CARDS[card].colour, 16), left + PANE - 42 - 15 * at, y)


def draw_pane(canvas: Canvas, scene: LadderScene, seat: int, choices: Choices, left: int, top: int) -> None:
    ladder, phase = scene.view.ladders[seat], phase_of(scene.view)
    if len(scene.names) <= 2:
        layout, levels, foot = HALF, ALL_LEVELS, FOOT
    elif phase == "throw" or ladder.step is Step.BUST:
        lowest = min(max(ladder.height, 1), TOP - 1)
        layout, levels, foot = QUARTER, range(lowest, lowest + 2), FOOT
    else:
        layout, levels, foot = QUARTER, range(1, len(INSTALL_LEVELS) + 1), 0
    bottom = top + HEAD + len(levels) * layout.row
    name_plate(canvas, scene, seat, left, top, PANE)
    if foot:
        canvas.put(plate(PANE, foot + 14, 12, PAPER), left, bottom - 14)
    if layout is QUARTER and ladder.step is Step.SETTLE:
        _marked(canvas, scene, seat, choices, left, top + HEAD)
    else:
        Drawing(canvas, scene, seat, choices, layout, left, top + HEAD, levels).draw()
    if foot:
        _foot(canvas, scene, seat, choices, left, bottom)


def draw_legend(canvas: Canvas, scene: LadderScene, left: int, top: int) -> None:
    """In the pane that a table of three leaves free."""
    _ = scene.words
    lay_slab(canvas, (left, top, left + PANE, top + QUARTER_HEIGHT), FELT_DARK)
    legend = {
        "throw": (
            (markers.burst(48), _("Shining: fits the dice,\nso you can mark it")),
            (markers.tick(40), _("Marked: its points are at\nstake until you stop")),
            (markers.clover(44), _("Luck saves you when\nno card fits")),
        ),
        "settle": (
            (markers.arrow(40, False), _("Bank: score the card now")),
            (markers.arrow(40, True), _("Push: one level up, to be\nmarked again later")),
            (markers.coin(40), _("Banked green cards pay\ncoins every round")),
        ),
        "prepare": (
            (markers.coin(40), _("Coins buy cards, and\ncannot be saved")),
            (dashed_ring(44, WHITE, dashes=12, width=3.5), _("A new card, and where\nit would go")),
            (markers.clover(44), _("Luck saves you when\nno card fits")),
        ),
    }
    for at, (sign, text) in enumerate(legend[phase_of(scene.view)]):
        y = top + 46 + 82 * at
        canvas.centre(sign, left + 34, y)
        lines = text.splitlines()
        for row, line in enumerate(lines):
            at_line = left + 68, y + 27 * (row - (len(lines) - 1) / 2)
            canvas.text(line, at_line, SMALL, PAPER, BOLD, room=PANE - 76)
