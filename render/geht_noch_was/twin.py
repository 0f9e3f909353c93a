"""The ladders in words: first what there is to decide, then everything else."""

from collections.abc import Iterator, Mapping

from engines.geht_noch_was.board import Board
from engines.geht_noch_was.cards import DECKS
from engines.geht_noch_was.ladder import LEVELS, MULTIPLIERS, PREPARING, Ladder, Step
from engines.geht_noch_was.plans import BANK
from render.geht_noch_was.choices import Choices
from render.geht_noch_was.names import LadderScene, dice_of, percent, points_of, round_of, task_of
from render.geht_noch_was.picture import dice_shown
from render.scene import N_, Words

_STANDING = {
    Step.BONUS: N_("choosing the bonus"),
    Step.BUY: N_("buying"),
    Step.INSTALL: N_("placing cards"),
    Step.READY: N_("in"),
    Step.ANSWER: N_("in, to answer the throw"),
    Step.DECIDE: N_("in, to stay or stop"),
    Step.STOPPED: N_("out"),
    Step.BUST: N_("bust"),
    Step.SETTLE: N_("out, to bank or push"),
}


def _choice(ladder: Ladder, choices: Choices, card: str, _: Words) -> str:
    task = task_of(card, _)
    if ladder.hand:
        return _("{task} → level {level}", task=task, level=choices.plan[card])
    points = ladder.points(card)
    if not choices.plan:
        text = (
            N_("{task}, +{points} for one 🍀 · next mark {chance}")
            if ladder.mark_costs_luck
            else N_("{task}, +{points} · next mark {chance}")
        )
        return _(text, task=task, points=points, chance=percent(ladder.mark(card).chance, _))
    if (level := choices.plan[card]) == BANK:
        return _("{task} → bank {points}", task=task, points=points_of(points, _))
    return _("{task} → push to level {level} (×{times})", task=task, level=level, times=MULTIPLIERS[level])


def choice_lines(ladder: Ladder, choices: Choices, _: Words) -> list[str]:
    return [f"{letter}: {_choice(ladder, choices, card, _)}" for letter, card in choices.lettered.items()]


def _middle(board: Board, _: Words) -> str:
    if dice := dice_shown(board):
        return _("Dice: {dice}", dice=dice_of(dice, _)) if any(dice) else ""
    green, yellow, red = map(board.stock, DECKS)
    return _("Cards left: {green} green, {yellow} yellow, {red} red", green=green, yellow=yellow, red=red)


def _summary(name: str, ladder: Ladder, _: Words) -> Iterator[str]:
    yield _(
        "{name} ({standing}): score {score}, luck {luck}, marked points {stake}, coins {coins}",
        name=name,
        standing=_(_STANDING[ladder.step]),
        score=ladder.score,
        luck=ladder.luck,
        stake=ladder.stake,
        coins=ladder.purse,
    )
    if ladder.step in (Step.DECIDE, Step.READY):
        yield _("Chance of a mark on the next throw: {chance}", chance=percent(ladder.chance, _))
    if ladder.lost is not None and (ladder.step is Step.BUST or ladder.step in PREPARING):
        yield _.plural("Bust, with {count} point lost.", "Bust, with {count} points lost.", ladder.lost)


def _levels(ladder: Ladder, _: Words) -> Iterator[str]:
    for level in reversed(LEVELS):
        cards = "; ".join(
            "✓ " * (card in ladder.marks) + f"{task_of(card, _)}, +{ladder.points(card)} [{card}]"
            for card in ladder.open[level - 1]
        )
        banked = ladder.banked_points(level)
        if cards or banked or level == ladder.gap:
            text = (
                N_("Level {level} (×{times}): {cards} | banked {banked}")
                if banked
                else N_("Level {level} (×{times}): {cards}")
            )
            yield _(text, level=level, times=MULTIPLIERS[level], cards=cards or _("empty"), banked=banked)


def describe(scene: LadderScene, seats: Mapping[int, Choices]) -> str:
    _ = scene.words
    board = scene.view
    lines = [round_of(scene), _middle(board, _)]
    for seat in sorted(seats, key=lambda seat: seat not in scene.due):
        ladder = board.ladders[seat]
        lines += _summary(scene.names[seat], ladder, _)
        choices = zip(choice_lines(ladder, seats[seat], _), seats[seat].cards, strict=True)
        lines += (f"{line} [{card}]" for line, card in choices)
    for seat in seats:
        lines += [_("The ladder of {name}:", name=scene.names[seat]), *_levels(board.ladders[seat], _)]
    return "\n".join(filter(None, lines))
