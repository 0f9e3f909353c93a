"""What the boxes and dice are called on screen."""

from engines.kniffel.rules import Event, State
from engines.kniffel.sheet import Dice
from render.scene import N_, Scene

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
)


def faces(dice: Dice) -> str:
    return " ".join(map(str, dice))


def round_of(scene: KniffelScene) -> str:
    _, sheet = scene.words, scene.view.sheets[-1]
    if scene.view.over:
        return _("Final score")
    rounds = len(sheet.points)
    return _("Round {round} of {rounds}", round=rounds - len(sheet.free) + 1, rounds=rounds)
