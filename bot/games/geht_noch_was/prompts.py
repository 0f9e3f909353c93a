"""The text above the buttons: what can be done now, with its chances and its stakes."""

from collections.abc import Iterator, Mapping

from bot.games.base import MAX_ROWS
from engines.geht_noch_was.ladder import PREPARING, Ladder, Step
from engines.geht_noch_was.legality import swappable
from render.geht_noch_was.choices import Choices
from render.geht_noch_was.names import LadderScene, dice_of, percent, task_of
from render.geht_noch_was.twin import choice_lines
from render.scene import Words

# What a picture's caption has left beside the table's own lines.
_ROOM = 480
_NAME = 14
# With more cards than this to choose from between them, players get letters and chances without the tasks.
_SPELLED_OUT = 4


def _short(name: str) -> str:
    return name if len(name) <= _NAME else name[: _NAME - 1] + "…"


def _news(scene: LadderScene, seats: Mapping[int, Choices]) -> Iterator[str]:
    """Others' moves soon push a throw or a bust out of the last events, so these stay while they matter."""
    _, board = scene.words, scene.view
    recent = [happening.event.kind for happening in scene.events[-3:]]
    if "roll" not in recent and any(board.ladders[seat].step is Step.ANSWER for seat in seats):
        yield _("🎲 On the table: {dice}", dice=dice_of(board.dice, _))
    bust = [
        _short(scene.names[seat])
        for seat in seats
        if board.ladders[seat].lost is not None and board.ladders[seat].step in (Step.BUST, Step.BONUS)
    ]
    if len(bust) > recent.count("bust"):
        yield _("💥 Went bust: {names}", names=_.listed(bust))


def _after_luck(ladder: Ladder, _: Words) -> str:
    return percent(ladder.gain_luck(-1).chance, _)


def _luck_line(ladder: Ladder, _: Words) -> str:
    return _("🍀: pay one luck, mark nothing · next mark {chance}", chance=_after_luck(ladder, _))


def _risk(ladder: Ladder, _: Words) -> str:
    return _.plural(
        "{count} point at stake, {luck} 🍀 in hand.",
        "{count} points at stake, {luck} 🍀 in hand.",
        ladder.stake,
        luck=ladder.luck,
    )


def _in_full(scene: LadderScene, ladder: Ladder, choices: Choices) -> Iterator[str]:
    _, board = scene.words, scene.view
    match ladder.step:
        case Step.ANSWER:
            yield _risk(ladder, _)
            if not choices.cards:
                yield _("This throw meets no card within reach. Only luck saves you from going bust.")
            yield from choice_lines(ladder, choices, _)
            if ladder.luck:
                yield _luck_line(ladder, _)
        case Step.DECIDE:
            yield _risk(ladder, _)
            yield _(
                "Stay or stop? The next throw gives you a mark with {chance}.",
                chance=percent(ladder.chance, _),
            )
        case Step.SETTLE if board.last_round:
            yield _("This was the last round: bank your marked cards for {points} more.", points=ladder.stake)
        case Step.SETTLE:
            yield _(
                "Bank a card to score it, or push it up to win it again for more. Tap a letter to change."
            )
            yield from choice_lines(ladder, choices, _)
        case Step.BONUS:
            yield _(
                "Choose your bonus. You have {luck} of at most 4 🍀, and an income of {coins} for cards.",
                luck=ladder.luck,
                coins=ladder.income,
            )
        case Step.BUY | Step.INSTALL:
            if ladder.step is Step.BUY and board.on_sale(ladder):
                yield _(
                    "You have {coins} to spend; it cannot be saved. Green is easy, red is hard.",
                    coins=ladder.purse,
                )
            if ladder.hand:
                yield _("Your new cards. Tap a letter to change its level.")
            yield from choice_lines(ladder, choices, _)
            for card in swappable(board, ladder)[:1] if ladder.step is Step.BUY else ():
                yield _("You have “{task}” twice, and may swap it for free.", task=task_of(card, _))
    if ladder.step in PREPARING and not ladder.hand and ladder.gap:
        yield _("⛔ Level {level} is empty and blocks your ladder.", level=ladder.gap)


def _in_brief(scene: LadderScene, seat: int, choices: Choices, spelled_out: bool) -> str:
    _, ladder, name = scene.words, scene.view.ladders[seat], _short(scene.names[seat])
    if ladder.step is Step.SETTLE:
        return _("{name}: {points} to bank", name=name, points=ladder.stake)
    if ladder.step in PREPARING:
        return (
            _("{name}: {coins} to spend", name=name, coins=ladder.purse)
            if ladder.step is Step.BUY and ladder.purse
            else ""
        )
    head = _("{name}, {stake} at stake:", name=name, stake=ladder.stake)
    if ladder.step is Step.DECIDE:
        return head + " " + _("next mark {chance}", chance=percent(ladder.chance, _))
    needs_luck = ladder.luck and not ladder.must_mark(scene.view.dice)
    if spelled_out:
        return "\n".join(
            [head, *choice_lines(ladder, choices, _), *([_luck_line(ladder, _)] if needs_luck else [])]
        )
    odds = [
        f"{letter} +{ladder.points(card)} → {percent(ladder.mark(card).chance, _)}"
        for letter, card in list(choices.lettered.items())[: MAX_ROWS - 1]
    ]
    return f"{head} {' · '.join([*odds, f'🍀 → {_after_luck(ladder, _)}'] if needs_luck else odds)}"


def _instruction(steps: set[Step], last_round: bool, spelled_out: bool, _: Words) -> str:
    if steps & PREPARING:
        return _(
            "Take a bonus and buy cards. Dashed rings show where they go; change that under “My ladder”."
        )
    if Step.SETTLE in steps:
        if last_round:
            return _("This was the last round: bank your marked cards.")
        return _("Bank marked cards to score them, or push them up. Change the arrows under “My ladder”.")
    if spelled_out:
        return _("Mark a shining card or pay luck, then stay or stop.")
    return _("Letters are your shining cards; → is your chance of a mark on the next throw.")


def _fitted(lines: list[str]) -> str:
    while len(text := "\n".join(filter(None, lines))) > _ROOM:
        lines = [*lines[:-2], "…"]
    return text


def for_one(scene: LadderScene, seat: int, choices: Choices) -> str:
    return _fitted([*_news(scene, {seat: choices}), *_in_full(scene, scene.view.ladders[seat], choices)])


def for_group(scene: LadderScene, seats: Mapping[int, Choices]) -> str:
    board, news = scene.view, _news(scene, seats)
    if len(deciding := board.deciding) == 1:
        return _fitted([*news, *_in_full(scene, board.ladders[deciding[0]], seats[deciding[0]])])
    if not deciding:
        return ""
    steps = {board.ladders[seat].step for seat in deciding}
    spelled_out = len(deciding) == 2 and sum(len(seats[seat].cards) for seat in deciding) <= _SPELLED_OUT
    instruction = _instruction(steps, board.last_round, spelled_out, scene.words)
    return _fitted(
        [*news, instruction, *(_in_brief(scene, seat, seats[seat], spelled_out) for seat in deciding)]
    )
