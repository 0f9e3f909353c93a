"""How long a game takes, for the lobby."""

from collections.abc import Sequence
from math import ceil

from bot.games.base import Offer
from render.scene import Words

# By the number of players, the averages of a round between simple computer players: its turns, and what it
# adds to the leader's total.
_ROUNDS = {2: (102, 96), 3: (104, 77), 4: (112, 66)}
_SECONDS_A_TURN = 8
_USUAL = 180


def rounds(target: int, players: int) -> int:
    return ceil(target / _ROUNDS[players][1])


def turns(target: int, players: int) -> int:
    return rounds(target, players) * _ROUNDS[players][0]


def lobby(target: int, players: int, _: Words) -> tuple[str, Sequence[Offer]]:
    minutes = 5 * round(turns(target, players) * _SECONDS_A_TURN / 300)
    if target == 1:
        note = _("One round: about {minutes} minutes.", minutes=minutes)
    else:
        note = _.plural(
            "Race to {target} points: about {count} round and {minutes} minutes.",
            "Race to {target} points: about {count} rounds and {minutes} minutes.",
            rounds(target, players),
            target=target,
            minutes=minutes,
        )
    return note, (
        Offer(_("One round"), "target", "1"),
        Offer(_("Race to {target}", target=_USUAL), "target", str(_USUAL)),
    )
