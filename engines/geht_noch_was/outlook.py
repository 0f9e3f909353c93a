"""What cards, luck and whole ladders are expected to be worth by the end of the game, in points.

The coming round is searched. The rounds after it are only estimated.
"""

from functools import cache, lru_cache

from engines.geht_noch_was.board import ROUNDS
from engines.geht_noch_was.cards import CARDS
from engines.geht_noch_was.climb import Climb
from engines.geht_noch_was.ladder import LEVELS, MULTIPLIERS, TOP, Ladder, Side
from engines.geht_noch_was.odds import chance_of_any

# The first luck marker's points, and the first coin's in one round; each further one is worth a share of the last.
_LUCK, _LUCK_SHARE = 2.0, 0.75
_COIN, _COIN_SHARE = 0.9, 0.8
_USUAL_INCOME, _USUAL_PRIZE = 3, 3
# How often an easy card on a low level ends a round with a mark, and the share of that left a level higher.
_REACH, _REACH_SHARE = 0.6, 0.75


def _dwindling(first: float, share: float, count: int) -> float:
    return first * (1 - share**count) / (1 - share)


def luck_value(markers: int, round: int) -> float:
    """Of the luck that is left after this round."""
    return markers if round == ROUNDS else _dwindling(_LUCK, _LUCK_SHARE, markers)


def _income_value(income: int, round: int) -> float:
    """Of the income that the rounds after this one pay."""
    return (ROUNDS - round) * _dwindling(_COIN, _COIN_SHARE, income)


@cache
def _open_value(card: str, level: int, round: int) -> float:
    """Of a card that lies open after this round."""
    if round == ROUNDS:
        return 0
    # A card is within reach for more than one throw, so a hard one does better than its chance says.
    marked: float = _REACH * _REACH_SHARE ** max(level - 2, 0) * chance_of_any([card]) ** 0.7
    return marked * _marked_value(card, level, round + 1) + (1 - marked) * _open_value(card, level, round + 1)


def _marked_value(card: str, level: int, round: int) -> float:
    banked: float = CARDS[card].worth * MULTIPLIERS[level]
    if CARDS[card].colour == "green":
        banked += _income_value(_USUAL_INCOME + MULTIPLIERS[level], round) - _income_value(
            _USUAL_INCOME, round
        )
    return banked if level == TOP else max(banked, _open_value(card, level + 1, round))


def prizes(side: Side, round: int) -> dict[str, float]:
    """What it gains to end this round with a mark on each card."""
    return {
        card: _marked_value(card, level, round) - _open_value(card, level, round)
        for level, cards in enumerate(side, 1)
        for card in cards
    }


@lru_cache(maxsize=1024)
def _open_side_value(side: Side, luck: int, round: int) -> float:
    kept = [luck_value(markers, round) for markers in range(luck + 1)]
    climb = Climb(side, prizes(side, round), lambda _marks, markers: kept[markers], _USUAL_PRIZE)
    later = sum(_open_value(card, level, round) for level, cards in enumerate(side, 1) for card in cards)
    return climb.staying(Ladder(side, luck=luck)) + later


def outlook(ladder: Ladder, round: int) -> float:
    """Rates a ladder that is ready for this round's first throw. Cards bought later are left out."""
    side = tuple(tuple(sorted(cards)) for cards in ladder.open)
    banked = sum(map(ladder.banked_points, LEVELS))
    return banked + _income_value(ladder.income, round) + _open_side_value(side, ladder.luck, round)
