"""The dice or the decks on the felt, above the ladders."""

from collections.abc import Mapping

from engines.geht_noch_was.board import Board
from engines.geht_noch_was.cards import BLUE_DICE, DECKS, DICE, WORTH, Dice, DiceColour
from engines.geht_noch_was.ladder import Step
from render.canvas import Canvas, plate
from render.geht_noch_was.cards import card_back, coloured_die
from render.geht_noch_was.choices import Choices
from render.geht_noch_was.ladder import COMPACT, LARGE, TALL, draw_ladder
from render.geht_noch_was.markers import clover
from render.geht_noch_was.names import LadderScene, points_of, round_of
from render.lettering import BLACK, BOLD
from render.pieces import crown, headline, tabletop
from render.theme import FELT_DARK, FELT_LIGHT, GOLD, HEADER, PAPER, SMALL, WHITE, WIDTH

TITLE = "Geht noch was?"
_TRAY, _GAP, _EDGE = 112, 6, 7
_MIDDLE = HEADER + _TRAY // 2


def dice_shown(board: Board) -> Dice:
    """Blank before a round's first throw, and none while the decks lie in their place."""
    # A throw that ended its round with a bust stays on the table until that player has moved on.
    if board.throws or any(ladder.lost is not None and ladder.step is Step.BONUS for ladder in board.ladders):
        return board.dice
    return (0,) * DICE if board.to_roll else ()


def _draw_dice(canvas: Canvas, dice: Dice) -> None:
    trays: tuple[tuple[DiceColour, Dice, int], ...] = (
        ("blue", dice[:BLUE_DICE], _EDGE),
        ("red", dice[BLUE_DICE:], 413),
    )
    for colour, faces, left in trays:
        canvas.put(plate(96 * len(faces) + 12, _TRAY - 12, 18, FELT_DARK), left, HEADER + 6)
        for at, face in enumerate(sorted(faces)):
            canvas.centre(coloured_die(colour, face, 84, flat=False), left + 54 + 96 * at, _MIDDLE)


def _draw_decks(canvas: Canvas, scene: LadderScene) -> None:
    _ = scene.words
    board = scene.view
    canvas.put(plate(190, _TRAY - 12, 18, FELT_DARK), _EDGE, HEADER + 6)
    canvas.text(_("Bonus"), (102, _MIDDLE - 30), SMALL, FELT_LIGHT, BOLD, "centre")
    canvas.text(str(board.bonus.luck), (28, _MIDDLE + 13), 30, WHITE, BLACK, "centre")
    canvas.centre(clover(42), 62, _MIDDLE + 13)
    if board.bonus.deck:
        canvas.text(_("or"), (110, _MIDDLE + 13), SMALL, PAPER, BOLD, "centre", room=44)
        canvas.centre(card_back(board.bonus.deck, 52), 162, _MIDDLE + 13)
    for at, deck in enumerate(DECKS):
        x = 243 + 169 * at
        for layer in range(min(board.stock(deck), 3)):
            canvas.centre(card_back(deck, 72), x, _MIDDLE + 5 - 5 * layer)
        canvas.text(_("costs {coins}", coins=WORTH[deck]), (x + 41, _MIDDLE - 14), 22, WHITE, BOLD, room=86)
        canvas.text(
            _("{count} left", count=board.stock(deck)), (x + 41, _MIDDLE + 14), SMALL, FELT_LIGHT, room=86
        )


def _draw_winners(canvas: Canvas, scene: LadderScene) -> None:
    _ = scene.words
    names = _.listed(scene.names[seat] for seat in scene.winners)
    width = canvas.text(names, (WIDTH / 2, _MIDDLE - 18), 42, WHITE, BLACK, "centre", room=WIDTH - 170)
    for side in (-1, 1):
        canvas.centre(crown(56), (WIDTH + side * (max(width, 160) + 84)) / 2, _MIDDLE - 6)
    points = points_of(scene.view.ladders[scene.winners[0]].score, _)
    canvas.text(points, (WIDTH / 2, _MIDDLE + 28), 26, GOLD, BOLD, "centre")


def draw(scene: LadderScene, seats: Mapping[int, Choices]) -> bytes:
    layout = LARGE if len(seats) == 1 else TALL if len(seats) == 2 else COMPACT
    rows = [list(seats)[start : start + 2] for start in range(0, len(seats), 2)]
    canvas = tabletop(TITLE, HEADER + _TRAY + len(rows) * (layout.height + _GAP) + 2)
    headline(canvas, round_of(scene))
    if scene.winners:
        _draw_winners(canvas, scene)
    elif dice := dice_shown(scene.view):
        _draw_dice(canvas, dice)
    else:
        _draw_decks(canvas, scene)
    for down, row in enumerate(rows):
        left = (WIDTH + _GAP - len(row) * (layout.width + _GAP)) // 2
        for across, seat in enumerate(row):
            corner = left + across * (layout.width + _GAP), HEADER + _TRAY + down * (layout.height + _GAP)
            canvas.image.paste(draw_ladder(scene, seat, seats[seat], layout), corner)
    return canvas.png("geht-noch-was")
