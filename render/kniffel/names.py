"""What boxes, dice and moves are called on screen."""

from dataclasses import replace

from engines.kniffel.moves import Keep, Move, Roll, Score, Strike
from engines.kniffel.rules import THROWS_A_TURN, Event, State, points_for
from engines.kniffel.sheet import Dice, Sheet
from render.scene import N_, Happening, Scene, Words

KniffelScene = Scene[State, Event]

BOX_NAMES = (
    N_("Ones"),
    N_("Twos"),
    N_("Threes"),
    N_("Fours"),
    N_("Fives"),
    N_("Sixes"),
    N_("Three of a kind"),
    N_("Four of a kind"),
    N_("Two pairs"),
    N_("Full house"),
    N_("Elf/Dwarf"),
    N_("Baustelle"),
    N_("Small straight"),
    N_("Large straight"),
    N_("Blub"),
    N_("Small chance"),
    N_("Large chance"),
    N_("Müllschlucker"),
    N_("Chance"),
)


def own_turn(scene: KniffelScene, seat: int) -> KniffelScene:
    """Where all play at once, the scene as if only this seat were throwing."""
    if not scene.view.hands:
        return scene
    events = [happening for happening in scene.events if happening.seat == seat]
    # The others' moves may have pushed this turn's first throws out of the latest events.
    lost = scene.view.hands[seat][: -len(events) or None]
    earlier = (Happening(0, seat, throw) for throw in lost)
    return replace(scene, view=scene.view.turn_of(seat), events=(*earlier, *events))


def faces(dice: Dice) -> str:
    return " ".join(map(str, dice))


def kept_marks(state: State) -> list[bool]:
    """For each die on the table, whether it was kept for the last throw. After the third, all count alike."""
    kept = state.kept if state.throws < THROWS_A_TURN else ()
    return [state.dice[:place].count(face) < kept.count(face) for place, face in enumerate(state.dice)]


def newest_box(scene: KniffelScene, seat: int) -> int | None:
    """The box that this seat filled, if that was the last move."""
    last = scene.events[-1] if scene.events else None
    return last.event.box if last and last.seat == seat else None


def label(move: Move, _: Words) -> str:
    if isinstance(move, Roll):
        return _("Roll")
    if isinstance(move, Keep):
        return _("Keep {dice}", dice=faces(move.faces))
    if isinstance(move, Score):
        return _("Enter as {box}", box=_(BOX_NAMES[move.box]))
    return _("Strike {box}", box=_(BOX_NAMES[move.box]))


def on_button(move: Move, sheet: Sheet, dice: Dice, _: Words) -> str:
    """A move after a throw, in the words of its button."""
    if isinstance(move, Roll):
        return _("Keep none")
    if isinstance(move, Keep):
        return _("Keep {faces}", faces=faces(move.faces))
    return f"{'✗ ' * isinstance(move, Strike)}{_(BOX_NAMES[move.box])} · {points_for(sheet, dice, move)}"


def signed(points: float, _: Words) -> str:
    text = _.number(abs(points), 1)
    return text if round(points, 1) == 0 else f"+{text}" if points > 0 else f"−{text}"


def round_of(scene: KniffelScene) -> str:
    _ = scene.words
    sheet = scene.view.sheet
    if scene.view.over:
        return _("Final score")
    return _("Round {round} of {rounds}", round=scene.view.lap + 1, rounds=len(sheet.boxes))
