"""The buttons. They name cards by the picture's letters, so that one button serves every player."""

from collections.abc import Mapping

from bot.chat import Button, Keys
from bot.games.base import MAX_ROWS
from bot.games.geht_noch_was.wording import label
from engines.geht_noch_was.cards import DECKS, WORTH
from engines.geht_noch_was.ladder import Ladder, Step
from engines.geht_noch_was.legality import swappable
from engines.geht_noch_was.moves import Buy, Call
from render.geht_noch_was.choices import LETTERS, Choices
from render.geht_noch_was.names import DECK_SIGNS, LadderScene
from render.scene import Words

Seats = Mapping[int, Choices]


def _at(scene: LadderScene, seats: Seats, *steps: Step) -> list[Ladder]:
    return [ladder for seat in seats if (ladder := scene.view.ladders[seat]).step in steps]


def _mark_keys(letters: str, _: Words, prompt: str = "") -> Keys:
    buttons: list[Button] = []
    for letter in letters:
        stay, stop = _("🎲 Mark {letter} & stay", letter=letter), _("✋ Mark {letter} & stop", letter=letter)
        buttons += (
            Button(stay, f"stay {letter}", "primary" if letter == "A" else "plain"),
            Button(stop, f"stop {letter}"),
        )
    return Keys(tuple(buttons), 2, prompt)


def _throw_keys(scene: LadderScene, seats: Seats, extra: list[Button]) -> list[Keys]:
    _ = scene.words
    dice, alone = scene.view.dice, len(seats) == 1
    answering = _at(scene, seats, Step.ANSWER)
    stuck = [ladder for ladder in answering if not ladder.must_mark(dice)]
    last: list[Button] = []
    # The group's board offers luck only while somebody needs it.
    if any(ladder.luck for ladder in (answering if alone else stuck)):
        last += Button(_("🍀 Luck & stay"), "stay luck"), Button(_("🍀 Luck & stop"), "stop luck")
    if stuck:
        last.append(Button(_("💥 Go bust"), Call.BUST.value, "danger"))
    keys = [Keys((*last, *extra), 2)]
    if _at(scene, seats, Step.DECIDE):
        stay, stop = Button(_("🎲 Stay"), Call.STAY.value, "primary"), Button(_("✋ Stop"), Call.STOP.value)
        keys.insert(0, Keys((stay, stop), 2))
    letters = LETTERS[: max((len(ladder.markable(dice)) for ladder in answering), default=0)]
    rows = MAX_ROWS - len(keys)
    if alone and len(letters) > rows:
        rest = _mark_keys(letters[rows - 1 :], _, _("Another card…"))
        return [*(_mark_keys(letter, _) for letter in letters[: rows - 1]), rest, *keys]
    return [*(_mark_keys(letter, _) for letter in letters[:rows]), *keys]


def _turn_keys(scene: LadderScene, seats: Seats) -> Keys:
    """For one player, a button for each card that could go elsewhere."""
    if len(seats) != 1:
        return Keys(())
    ((seat, choices),) = seats.items()
    letters = choices.movable(scene.view.ladders[seat])
    return Keys(tuple(Button(f"✏️ {letter}", f"turn {letter}") for letter in letters), 5)


def _settle_keys(scene: LadderScene, seats: Seats, extra: list[Button]) -> list[Keys]:
    _ = scene.words
    bank = Button(_("💰 Bank all"), "bank all", "primary" if scene.view.last_round else "plain")
    if scene.view.last_round:
        return [Keys((bank, *extra), 2)]
    return [
        _turn_keys(scene, seats),
        Keys((Button(_("✓ Do as shown"), "plan", "primary"), bank, *extra), 2),
    ]


def _prepare_keys(scene: LadderScene, seats: Seats, extra: list[Button]) -> list[Keys]:
    _ = scene.words
    board = scene.view
    bonuses = []
    if choosing := _at(scene, seats, Step.BONUS):
        bonuses.append(Button(_("🍀 Take {count} luck", count=board.bonus.luck), Call.BONUS_LUCK.value))
    if board.bonus.deck and any(map(board.offers_card, choosing)):
        bonuses.append(
            Button(_("{sign} Take a card", sign=DECK_SIGNS[board.bonus.deck]), Call.BONUS_CARD.value)
        )
    buying = _at(scene, seats, Step.BUY)
    decks = [deck for deck in DECKS if any(deck in board.on_sale(ladder) for ladder in buying)]
    buys = (
        Button(_("{sign} Buy for {coins}", sign=DECK_SIGNS[deck], coins=WORTH[deck]), str(Buy(deck)))
        for deck in decks
    )
    last = [Button(_("🛒 Buy for me"), "basket", "primary")] if decks else []
    if any(ladder.hand for ladder in _at(scene, seats, Step.BUY, Step.INSTALL)):
        last.append(Button(_("✓ Place as shown"), "plan", "plain" if decks else "primary"))
    if any(not ladder.hand for ladder in buying):
        last.append(Button(label(Call.DONE, _), Call.DONE.value))
    if any(swappable(board, ladder) for ladder in buying):
        last.append(Button(_("🔄 Swap a double"), "swap"))
    return [Keys(tuple(bonuses), 2), Keys(tuple(buys), 3), _turn_keys(scene, seats), Keys((*last, *extra), 2)]


def _keys(scene: LadderScene, seats: Seats, extra: list[Button]) -> list[Keys]:
    if _at(scene, seats, Step.ANSWER, Step.DECIDE):
        groups = _throw_keys(scene, seats, extra)
    elif _at(scene, seats, Step.SETTLE):
        groups = _settle_keys(scene, seats, extra)
    else:
        groups = _prepare_keys(scene, seats, extra) if seats else [Keys(tuple(extra))]
    return [keys for keys in groups if keys.buttons]


def my_ladder(_: Words) -> Button:
    return Button(_("🔍 My ladder"), "panel")


def for_one(scene: LadderScene, seat: int, choices: Choices) -> list[Keys]:
    return _keys(scene, {seat: choices} if seat in scene.view.deciding else {}, [])


def for_group(scene: LadderScene, seats: Seats) -> list[Keys]:
    """The answers that the awaited players have between them. The last of them gets all of their own."""
    extra = [my_ladder(scene.words)] if len(seats) > 1 else []
    return _keys(
        scene, {seat: seats[seat] for seat in scene.view.deciding if seat not in scene.computers}, extra
    )
