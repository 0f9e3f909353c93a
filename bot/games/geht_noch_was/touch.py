"""The touch table's face: every card on the ladder can be tapped, and so can wherever it may go."""

from collections.abc import Iterator
from dataclasses import replace

from bot.games.base import TouchFace
from bot.games.geht_noch_was import buttons, prompts
from bot.games.geht_noch_was.cart import Cart
from bot.games.geht_noch_was.docks import dock_of
from bot.games.geht_noch_was.wording import label
from engines.geht_noch_was.cards import CARDS
from engines.geht_noch_was.ladder import Step
from engines.geht_noch_was.legality import swappable
from engines.geht_noch_was.moves import Redraw
from render.geht_noch_was.choices import Choices, Seats, all_choices, choices_of
from render.geht_noch_was.names import DECK_SIGNS, LadderScene, dice_in_play, dice_of, task_of
from render.geht_noch_was.picture import dice_boxes, draw_shared
from render.geht_noch_was.touch import TouchLadder, draw_touch
from render.geht_noch_was.twin import choice_line, describe, rivals_in_brief
from render.scene import Picture
from render.spots import Spot, Tumble


def _choices(scene: LadderScene, seat: int, draft: str) -> Choices:
    """A card is held from the start, so that the places it can go are in sight, unless only banking scores."""
    board, ladder = scene.view, scene.view.ladders[seat]
    choices = choices_of(board, seat, draft)
    if ladder.step is Step.INSTALL or (ladder.step is Step.SETTLE and not board.last_round):
        return replace(choices, held=choices.held or (choices.movable(ladder) or ["A"])[0])
    return choices if ladder.step is Step.SETTLE else replace(choices, held="")


def _cards(shown: TouchLadder) -> Iterator[Spot]:
    _ = shown.scene.words
    board, ladder, choices = shown.scene.view, shown.ladder, shown.choices
    for card, box in shown.cards().items():
        letter = choices.letter(card)
        if letter and ladder.step is not Step.BUY:
            action = f"{'pick' if ladder.step is Step.ANSWER else 'hold'} {letter}"
            chosen = letter in (choices.pick, choices.held)
            yield Spot(box, choice_line(ladder, choices, letter, _), action, chosen=chosen)
        elif ladder.step is Step.BUY and card in swappable(board, ladder):
            yield Spot(box, label(Redraw(card), _), f"swap {card}")
        else:
            level = ladder.level_of(card) or choices.plan[card]
            text = f"{_('Level {level}', level=level)}: {'✓ ' * (card in ladder.marks)}{task_of(card, _)}"
            yield Spot(box, text, f"look {card}")


def _targets(shown: TouchLadder) -> Iterator[Spot]:
    choices = shown.choices
    for target in shown.targets():
        there = replace(choices, plan={**choices.plan, choices.lettered[choices.held]: target.place})
        text = choice_line(shown.ladder, there, choices.held, shown.scene.words)
        yield Spot(target.box, text, f"put {choices.held} {target.place}", chosen=target.chosen)


def _tumble(scene: LadderScene) -> Tumble | None:
    """The table's own marks and busts may follow a throw before anyone has seen it."""
    throws = [happening.number for happening in scene.events if happening.event.kind == "roll"]
    return Tumble(throws[-1], dice_boxes()) if throws and dice_in_play(scene.view) else None


def _twin(scene: LadderScene, seats: Seats, *more: str) -> str:
    """With the small things that the chat's twin leaves out, since equal twins share a drawing."""
    _ = scene.words
    board, lines = scene.view, [describe(scene, seats), *more]
    for seat in seats:
        levels = (
            "".join(DECK_SIGNS[CARDS[card].colour] for card in cards) for cards in board.ladders[seat].banked
        )
        if banked := ", ".join(f"{level}: {signs}" for level, signs in enumerate(levels, 1) if signs):
            lines.append(_("Banked by {name}: {levels}", name=scene.names[seat], levels=banked))
    if board.dice and not dice_in_play(board):
        lines.append(_("Last throw: {dice}", dice=dice_of(board.dice, _)))
    return "\n".join(lines)


def face(scene: LadderScene, seat: int, draft: str) -> TouchFace:
    _ = scene.words
    shown = TouchLadder(scene, seat, _choices(scene, seat, draft))
    choices, cart = shown.choices, Cart.read(shown.ladder, draft)
    dock = dock_of(scene, seat, choices, cart)
    held = [_("Chosen: {items}.", items=choices.held)] if choices.held else []
    twin = _twin(scene, {seat: choices}, *held, *dock.told(), *rivals_in_brief(scene, seat))
    picture = Picture(lambda: draw_touch(shown, dock), twin)
    if not scene.due:
        return TouchFace("", picture, tumble=_tumble(scene))
    tiles = (
        Spot(tile.box, tile.label, tile.action, chosen=tile.chosen) for tile in dock.tiles if tile.action
    )
    # The keyboard comes to the choices before the cards that only explain themselves.
    spots = sorted(
        (*_cards(shown), *_targets(shown), *tiles), key=lambda spot: spot.action.startswith("look")
    )
    keys = [buttons.on_page(scene, seat, choices, cart)]
    return TouchFace(prompts.on_page(scene, seat, choices, cart), picture, keys, spots, tumble=_tumble(scene))


def onlooker(scene: LadderScene) -> TouchFace:
    if len(scene.names) == 1:
        picture = face(scene, 0, "").picture
    else:
        seats = all_choices(scene.view, {})
        picture = Picture(lambda: draw_shared(scene, seats), _twin(scene, seats))
    return TouchFace("", picture, tumble=_tumble(scene))
