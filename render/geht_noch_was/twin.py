"""The ladders in words: first what there is to decide, then everything else."""

from collections.abc import Iterator

from engines.geht_noch_was.board import Board
from engines.geht_noch_was.cards import CARDS, DECKS
from engines.geht_noch_was.ladder import LEVELS, MULTIPLIERS, PREPARING, STILL_IN, Ladder, Step
from engines.geht_noch_was.plans import BANK
from render.geht_noch_was.choices import LUCK, Choices, Seats
from render.geht_noch_was.ladder import cards_on
from render.geht_noch_was.names import (
    LadderScene,
    coins_of,
    dice_in_play,
    dice_of,
    moment_of,
    percent,
    phase_of,
    points_of,
    task_of,
)
from render.scene import N_, Words

# Discord cuts a picture's description here.
_ALT_TEXT = 1024
_STANDING = {
    Step.BONUS: N_("choosing the bonus"),
    Step.BUY: N_("buying"),
    Step.INSTALL: N_("placing cards"),
    Step.READY: N_("in"),
    Step.ANSWER: N_("to mark"),
    Step.DECIDE: N_("to stay or stop"),
    Step.STOPPED: N_("out"),
    Step.BUST: N_("gone bust"),
    Step.SETTLE: N_("to bank or push"),
}


def choice_line(ladder: Ladder, choices: Choices, letter: str, _: Words) -> str:
    """What would happen to the card with this letter, or what paying luck would leave."""
    if letter == LUCK:
        return _("Luck: mark nothing, then {chance}", chance=percent(ladder.gain_luck(-1).chance, _))
    card = choices.lettered[letter]
    head = f"{letter}: {task_of(card, _)}"
    if ladder.hand:
        return _("{card} → level {level}", card=head, level=choices.plan[card])
    points = ladder.points(card)
    if not choices.plan:
        text = (
            N_("{card} (+{points} for one luck), then {chance}")
            if ladder.mark_costs_luck
            else N_("{card} (+{points}), then {chance}")
        )
        return _(text, card=head, points=points, chance=percent(ladder.mark(card).chance, _))
    if (level := choices.plan[card]) == BANK:
        return _("{card} → bank +{points}", card=head, points=points)
    return _("{card} → push to level {level} (×{times})", card=head, level=level, times=MULTIPLIERS[level])


def _middle(board: Board, _: Words) -> Iterator[str]:
    if dice_in_play(board):
        yield _("Dice: {dice}", dice=dice_of(board.dice, _))
    if phase_of(board) == "prepare":
        green, yellow, red = map(board.stock, DECKS)
        yield _("Cards left: {green} green, {yellow} yellow, {red} red", green=green, yellow=yellow, red=red)
    if any(ladder.step is Step.ANSWER for ladder in board.ladders):
        yield _("% is the chance that the next throw fits a card.")


def _summary(name: str, ladder: Ladder, _: Words) -> str:
    facts = [points_of(ladder.score, _), _("{count} luck", count=ladder.luck)]
    if ladder.step in (Step.BONUS, Step.BUY):
        facts.append(coins_of(ladder.purse, _))
    if ladder.marks:
        text = N_("{points} at stake") if ladder.step in STILL_IN else N_("{points} safe")
        facts.append(_(text, points=points_of(ladder.stake, _)))
    if ladder.step in (Step.DECIDE, Step.READY):
        facts.append(_("next throw fits: {chance}", chance=percent(ladder.chance, _)))
    if ladder.lost is not None and (ladder.step is Step.BUST or ladder.step in PREPARING):
        facts.append(_.plural("{count} point lost", "{count} points lost", ladder.lost))
    return f"{name} ({_(_STANDING[ladder.step])}): {', '.join(facts)}"


def _card(ladder: Ladder, choices: Choices, card: str, level: int, _: Words) -> str:
    letter = choices.letter(card)
    signs = "✓ " * (card in ladder.marks) + f"{letter}: " * bool(letter)
    return f"{signs}{task_of(card, _)} +{CARDS[card].worth * MULTIPLIERS[level]} [{card}]"


def _levels(ladder: Ladder, choices: Choices, _: Words) -> Iterator[str]:
    for level in reversed(LEVELS):
        cards = "; ".join(_card(ladder, choices, card, level, _) for card in cards_on(ladder, choices, level))
        banked = ladder.banked_points(level)
        if cards or banked or level == ladder.gap:
            text = (
                N_("Level {level} (×{times}): {cards} | banked {banked}")
                if banked
                else N_("Level {level} (×{times}): {cards}")
            )
            yield _(text, level=level, times=MULTIPLIERS[level], cards=cards or _("empty"), banked=banked)


def _decision(scene: LadderScene, seat: int, choices: Choices, *, tasks: bool) -> Iterator[str]:
    _ = scene.words
    ladder = scene.view.ladders[seat]
    yield _summary(scene.names[seat], ladder, _)
    if tasks:
        for letter in choices.answers(ladder) or choices.lettered:
            card = choices.lettered.get(letter)
            yield (
                "▶ " * (letter == choices.pick)
                + choice_line(ladder, choices, letter, _)
                + f" [{card}]" * bool(card)
            )
    elif choices.cards or choices.pick:
        yield " · ".join(_in_brief(ladder, choices, _))


def _in_brief(ladder: Ladder, choices: Choices, _: Words) -> Iterator[str]:
    for pick, after in choices.answers(ladder).items():
        gain = "🍀" if pick == LUCK else f"{pick} +{after.stake - ladder.stake}"
        yield "▶ " * (pick == choices.pick) + f"{gain} {percent(after.chance, _)}"
    for card, level in choices.plan.items():
        goal = (
            f"→ {level}" if ladder.hand else f"💰 +{ladder.points(card)}" if level == BANK else f"⬆ {level}"
        )
        yield f"{choices.letter(card)} {goal}"


def describe(scene: LadderScene, seats: Seats) -> str:
    _ = scene.words
    board = scene.view
    for tasks in (True, False):
        lines = [" · ".join(moment_of(scene)), *_middle(board, _)]
        for seat in sorted(seats, key=lambda seat: seat not in scene.due):
            lines += _decision(scene, seat, seats[seat], tasks=tasks)
        # Where the tasks are too long for this part, the ladders below give them, with their letters.
        if len("\n".join(lines)) <= _ALT_TEXT:
            break
    for seat, choices in seats.items():
        lines += [
            _("The ladder of {name}:", name=scene.names[seat]),
            *_levels(board.ladders[seat], choices, _),
        ]
    return "\n".join(lines)


def rivals_in_brief(scene: LadderScene, seat: int) -> Iterator[str]:
    """What their small plates show, and no more, so that most of their moves need no new picture."""
    _ = scene.words
    for other, ladder in enumerate(scene.view.ladders):
        step = Step.READY if ladder.step in STILL_IN else ladder.step
        state = f" ({_(_STANDING[step])})" if phase_of(scene.view) == "throw" else ""
        if other != seat:
            yield f"{other + 1}. {scene.names[other]}{state}: {points_of(ladder.score, _)}"
