"""How long a game takes, for the lobby."""

from collections.abc import Sequence

from bot.games.base import Offer
from render.scene import Words

# By the number of players, the averages of a round between simple computer players: its turns, and what it
# adds to the leader's total.
_ROUNDS = {2: (92, 97), 3: (96, 72), 4: (102, 63)}
# An estimate for people in a lively chat.
_SECONDS_A_TURN = 10
_USUAL = 180


def _rounds(target: int, players: int) -> float:
    # The target falls in the middle of a round, on average, and that round is played out.
    return max(1, target / _ROUNDS[players][1] + 0.5)


def turns(target: int, players: int) -> int:
    return round(_rounds(target, players) * _ROUNDS[players][0])


def minutes(target: int, players: int) -> int:
    return 5 * round(turns(target, players) * _SECONDS_A_TURN / 300)


def lobby(target: int, players: int, _: Words) -> tuple[str, Sequence[Offer]]:
    if target == 1:
        note = _("One round: most points wins.")
    else:
        note = _.plural(
            "Race to {target} points: about {count} round.",
            "Race to {target} points: about {count} rounds.",
            round(_rounds(target, players)),
            target=target,
        )
    return note, (
        Offer(_("One round"), "target", "1"),
        Offer(_("Race to {target}", target=_USUAL), "target", str(_USUAL)),
    )
