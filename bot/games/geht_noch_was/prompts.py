"""The text above the buttons: what can be done now, with its chances and its stakes."""

from collections.abc import Iterable, Iterator, Mapping

from bot.games.base import MAX_ROWS
from engines.geht_noch_was.ladder import PREPARING, Ladder, Step
from engines.geht_noch_was.legality import swappable
from render.geht_noch_was.choices import Choices
from render.geht_noch_was.names import LadderScene, coins_of, dice_of, percent, points_of, task_of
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
    _ = scene.words
    board = scene.view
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
    _ = scene.words
    board = scene.view
    match ladder.step:
        case Step.ANSWER:
            yield _risk(ladder, _)
            yield from choice_lines(ladder, choices, _)
            if ladder.luck:
                yield _luck_line(ladder, _)
        case Step.DECIDE:
            yield _risk(ladder, _)
            yield _("The next throw gives you a mark with {chance}.", chance=percent(ladder.chance, _))
        case Step.SETTLE if board.last_round:
            yield _("They are worth {points}.", points=points_of(ladder.stake, _))
        case Step.SETTLE | Step.INSTALL:
            yield from choice_lines(ladder, choices, _)
        case Step.BONUS:
            yield _(
                "You have {luck} of at most 4 🍀, and {coins} for cards.",
                luck=ladder.luck,
                coins=coins_of(ladder.purse, _),
            )
        case Step.BUY:
            if board.on_sale(ladder):
                yield _("You have {coins} to spend.", coins=coins_of(ladder.purse, _))
            yield from choice_lines(ladder, choices, _)
            for card in swappable(board, ladder)[:1]:
                yield _("You have “{task}” twice, and may swap it for free.", task=task_of(card, _))
    if ladder.step in PREPARING and not ladder.hand and ladder.gap:
        yield _("⛔ Level {level} is empty and blocks your ladder.", level=ladder.gap)


def _in_brief(scene: LadderScene, seat: int, choices: Choices, spelled_out: bool) -> str:
    _ = scene.words
    ladder, name = scene.view.ladders[seat], _short(scene.names[seat])
    match ladder.step:
        case Step.SETTLE:
            return _("{name}: {points} to bank", name=name, points=points_of(ladder.stake, _))
        case Step.BONUS:
            return _("{name}: choose a bonus", name=name)
        case Step.BUY if scene.view.on_sale(ladder):
            return _("{name}: {coins} to spend", name=name, coins=coins_of(ladder.purse, _))
        case Step.BUY | Step.INSTALL:
            return _("{name}: place your new cards", name=name)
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


def _guidance(scene: LadderScene, seats: Mapping[int, Choices]) -> Iterator[str]:
    """For those of these players who have not read the rules, the most needed first."""
    _ = scene.words
    board = scene.view
    ladders = [board.ladders[seat] for seat in seats]
    steps = {ladder.step for ladder in ladders}
    if Step.ANSWER in steps:
        if any(choices.cards for choices in seats.values()):
            yield _("Mark a shining card, then stay or stop.")
        else:
            yield _("This throw meets no card within reach. Pay one luck, or go bust.")
        # Later on, these lines would only push the dice off a phone's screen.
        if board.round == 1:
            yield _("Stopping keeps your marks.")
        if board.round == 1 or len(seats) > 1:
            yield _("The % is your chance on the next throw.")
    elif Step.DECIDE in steps:
        yield _("Stay for another throw, or stop and keep your marks.")
    elif Step.SETTLE in steps:
        if board.last_round:
            yield _("This was the last round: bank your marked cards.")
            return
        yield _(
            "Bank a card to score it, or push it up and mark it again later. Banked green cards pay coins every round."
        )
    elif any(ladder.step is Step.BUY and board.on_sale(ladder) for ladder in ladders):
        yield _("Buy cards; coins cannot be saved. Costly cards are harder and score more.")
    elif Step.BONUS in steps:
        yield _("Choose a bonus: luck saves you from going bust, and a new card can score.")
    if len(seats) > 1 and any(ladder.hand for ladder in ladders):
        yield _("Dashed rings show where new cards go.")
    if any(seats[seat].movable(board.ladders[seat]) for seat in seats):
        yield (
            _("✏️ changes where a card goes.")
            if len(seats) == 1
            else _("“My ladder” changes where a card goes.")
        )


def _fitted(news: Iterable[str], guidance: Iterable[str], facts: Iterable[str]) -> str:
    """Where room is short, the guidance gives way first."""
    above, sentences, below = list(news), list(guidance), list(facts)
    while len(text := "\n".join(filter(None, [*above, " ".join(sentences), *below]))) > _ROOM:
        if sentences:
            sentences.pop()
        else:
            below[-2:] = ["…"]
    return text


def for_one(scene: LadderScene, seat: int, choices: Choices) -> str:
    seats = {seat: choices}
    return _fitted(
        _news(scene, seats), _guidance(scene, seats), _in_full(scene, scene.view.ladders[seat], choices)
    )


def for_group(scene: LadderScene, seats: Mapping[int, Choices]) -> str:
    board = scene.view
    if not (deciding := {seat: seats[seat] for seat in board.deciding if seat not in scene.computers}):
        return ""
    if len(deciding) == 1:
        ((seat, choices),) = deciding.items()
        facts = _in_full(scene, board.ladders[seat], choices)
    else:
        spelled_out = len(deciding) == 2 and sum(len(one.cards) for one in deciding.values()) <= _SPELLED_OUT
        facts = (_in_brief(scene, seat, choices, spelled_out) for seat, choices in deciding.items())
    return _fitted(_news(scene, seats), _guidance(scene, deciding), facts)
