"""Whether a game keeps its secrets: the same moves are made again with other cards, and must look the same.

Dice and moves are in every record for all to read, so only a shuffled card can be a secret.
"""

from dataclasses import dataclass

from engines.base import Refusal
from engines.chance import ScriptedChance
from render.scene import Happening, Scene
from tests.support.by_buttons import NAMES

# A card that is in a hand, or drawn next, lies near the top of those that not everyone has seen.
_NEAR_THE_TOP, _CARDS_CHANGED = 8, 3


class _Stacked(ScriptedChance):
    """Deals the decks as they are given, even with a card too many of one kind."""

    def shuffle(self, deck, cards):
        return tuple(self._decks[deck])


@dataclass
class Played:
    """A game so far. `chance` is the SeededChance that it drew from, and a move is seat, move and outcome."""

    game: object
    players: int
    options: dict
    chance: object
    moves: list

    def again(self, decks):
        """The position and all events with these decks, or None if the moves cannot be made with them."""
        engine, chance = self.game.engine, _Stacked(self.chance.thrown, decks, self.chance.tremors)
        state, events = engine.setup(self.players, self.options, chance), []
        for number, (seat, move, outcome) in enumerate(self.moves):
            chance.outcome = outcome
            if isinstance(after := engine.apply(state, seat, move, chance), Refusal):
                return None
            if (event := engine.event(state, seat, move, after)) is not None:
                events.append(Happening(number, seat, event))
            state = after
        return state, events

    def with_another_card(self, deck, position, rng):
        decks = self.chance.decks
        cards = list(decks[deck])
        cards[position] = rng.choice([card for card in cards if card != cards[position]])
        return self.again(decks | {deck: cards})

    def in_public(self, state, events):
        """All that an onlooker gets, by name."""
        game, engine = self.game, self.game.engine
        view, due, winners = engine.view(state, None), engine.due(state), engine.winners(state)
        names, latest = NAMES[: self.players], tuple(events[-12:])
        scene = Scene(view, names, game.words("en"), self.options, due, latest, winners)
        faces = [game.board(scene, {}), game.panel(scene, (*due, 0)[0], "")]
        pictures = [face.picture for face in faces if face.picture]
        return {
            "the public view": view,
            "whose move it is": (due, winners),
            "the events": (events, [game.tell(scene, happening) for happening in latest]),
            "the texts and buttons": [(face.text, list(face.keys)) for face in faces],
            "the pictures": [
                (each.twin, each.draw(), each.animation and each.animation.draw()) for each in pictures
            ],
        }


def _unseen(played, state, deck):
    seen = set(played.game.engine.seen(state).get(deck, ()))
    return [position for position in range(len(played.chance.decks[deck])) if position not in seen]


def _check_onlookers(played, state, events, rng):
    """What everyone gets stays the same when the cards that not everyone has seen change places."""
    decks = {deck: list(cards) for deck, cards in played.chance.decks.items()}
    for deck, cards in decks.items():
        unseen = _unseen(played, state, deck)
        for position, card in zip(unseen, rng.sample([cards[at] for at in unseen], len(unseen)), strict=True):
            cards[position] = card
    other = played.again(decks)
    assert other, "a secret card shows in the moves"
    before, after = played.in_public(state, events), played.in_public(*other)
    for name in before:
        assert before[name] == after[name], f"a secret card shows in {name}"


def _check_players(played, state, deck, rng):
    """A card that not everyone has seen is known to its holder at most."""
    view, near = played.game.engine.view, _unseen(played, state, deck)[:_NEAR_THE_TOP]
    for position in rng.sample(near, min(len(near), _CARDS_CHANGED)):
        other = played.with_another_card(deck, position, rng)
        assert other, "a secret card shows in the moves"
        knowing = [seat for seat in range(played.players) if view(state, seat) != view(other[0], seat)]
        assert len(knowing) <= 1, f"a secret card shows in the views of seats {knowing}"


def _check_seen(played, state, events, deck, rng):
    """The other checks trust `seen`, so a card that it names must have shown."""
    engine = played.game.engine
    if seen := engine.seen(state).get(deck):
        other = played.with_another_card(deck, max(seen), rng)
        assert not other or (engine.view(other[0], None), other[1]) != (engine.view(state, None), events), (
            "a secret card counts as seen"
        )


def check_secrets(played, rng):
    engine, decks = played.game.engine, played.chance.decks
    state, events = played.again(decks)
    if not decks:
        views = [engine.view(state, seat) for seat in range(played.players)]
        assert views == [engine.view(state, None)] * played.players, "a secret that every record gives away"
        return
    deck = rng.choice(sorted(decks))
    _check_onlookers(played, state, events, rng)
    _check_players(played, state, deck, rng)
    _check_seen(played, state, events, deck, rng)
