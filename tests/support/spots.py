"""What every game's touch table promises, checked along seeded games.

The game has to be registered. A survey returns the first example of each kind of fault, by that kind's name.
"""

from collections import Counter
from itertools import combinations, cycle
from random import Random

from bot.games.base import MAX_ACTION, MAX_TEXT, NO_SUCH_BUTTON, Game, Play
from bot.texts import LANGUAGES
from scripts.browser.routes import Routes, key_actions
from tests.support.type_sizes import measuring
from tests.support.walk import Position, kind_of_decision, rows_of, verb

WIDTH, MAX_BYTES, SMALLEST_TYPE = 720, 100_000, 22
# By the number of rows under it. A sling's control takes one.
HEIGHTS = {0: 840, 1: 840, 2: 760}
# Of each kind of move at a stop, of the drafts met on the way to them, and of further stops in a game.
_MOVES, _DRAFTS, _REVISITS = 6, 12, 4
_DRAW_EVERY, _SHORT_GAME = 4, 60


def _overlap(first, second):
    return max(first[0], second[0]) < min(first[2], second[2]) and max(first[1], second[1]) < min(
        first[3], second[3]
    )


class _Survey:
    def __init__(self, game, seed, options, measure):
        self.game, self.seed, self.rng, self._measure = game, seed, Random(seed), measure
        self.options, self.faults, self.stops, self.where = options, {}, 0, ""
        self._met, self._languages = set(), cycle(LANGUAGES)
        # Without a face of its own, a game shows its panel, which the screens' contract holds to its limits.
        self._own = type(game).touch is not Game.touch

    def check(self, holds, kind, detail):
        if not holds:
            self.faults.setdefault(kind, f"{detail} ({self.where})")

    def walk(self, people, *, whole):
        """Stops at each kind of decision that no game has met, optional ones too, and at some more."""
        position, others, self._size = (
            Position.opening(self.game, people, 0, self.seed, self.options),
            [],
            None,
        )
        while not position.table.ended and (whole or position.table.decision < _SHORT_GAME):
            awaited = position.table.awaited()
            for seat in range(people):
                kind = kind_of_decision(position.sitting, seat)
                if seat in awaited:
                    others.append((position, seat))
                elif not kind or seat in position.sitting.due():
                    continue
                if (kind, seat in awaited) not in self._met:
                    self._met.add((kind, seat in awaited))
                    self._stop(position, seat)
            position = position.stepped(self.rng)
        # Backwards from the last decision, where the board is fullest.
        for position, seat in others[:: -max(1, len(others) // _REVISITS)][: _REVISITS if whole else 1]:
            self._stop(position, seat)

    def _stop(self, position, seat):
        game, language, people = self.game, next(self._languages), len(position.table.seats)
        place = (
            f"people: {people}, seed {self.seed}, decision {position.table.decision}, seat {seat}, {language}"
        )
        self.where, self.stops = place, self.stops + 1
        routes = Routes(game, position.scene(language, seat), seat, "", self.rng)
        self._reach(position, seat, routes)
        drafts = [draft for draft in routes.faces if draft]
        drafts = ["", *self.rng.sample(drafts, min(len(drafts), _DRAFTS))]
        if self._size is None or self.stops % _DRAW_EVERY == 0:
            self._draw(routes.faces[""], routes.faces[drafts[-1]])
        for draft in drafts:
            self.where = f"{place}, draft {draft!r}"
            self._face(routes.faces[draft])
        self.where = place
        for action in (each for actions in routes.offered("") for each in actions):
            self.check(routes.press("", [action]) != NO_SUCH_BUTTON, "dead", f"{action!r} means nothing")
        self._sling(position, seat, language, routes.faces[""].sling)
        onlooker = game.touch(position.scene(language), None, "")
        self.check(not (onlooker.spots or onlooker.sling), "onlooker", "an onlooker has something to touch")
        # How the others see this seat's board.
        self._face(game.touch(position.scene(language), seat, ""))

    def _reach(self, position, seat, routes):
        kinds = {}
        for move in self.game.engine.legal(position.sitting.state, seat):
            kinds.setdefault(verb(str(move)), []).append(move)
        routes.offered("")
        for kind, moves in kinds.items():
            for move in self.rng.sample(moves, min(len(moves), _MOVES)):
                if f"reach {kind}" in self.faults:
                    break
                route, after = routes.to(move), position
                self.check(route, f"reach {kind}", f"no taps play {str(move)!r}")
                for action in route or ():
                    after = after and after.after(seat, after.reaction(seat, action, "en"))
                self.check(after, "refused", f"the table refuses {route}, which should play {str(move)!r}")

    def _sling(self, position, seat, language, sling):
        """Every technique, at the ends of the ranges, is a move of its own."""
        made = []
        for _label, word in sling.techniques if sling else ():
            for aim in ("0 1", "359 100", "359 1"):
                reaction = position.reaction(
                    seat, action := f"{sling.action} {aim} {word}".rstrip(), language
                )
                self.check(len(action) <= MAX_ACTION, "action", f"{action!r} is too long")
                plays = isinstance(reaction, Play) and reaction.moves not in made
                self.check(plays, "sling", f"{action!r} is no move of its own")
                made += [reaction.moves] if plays else []

    def _draw(self, *faces):
        for face in faces if self._own else ():
            drawn = self._measure(face.picture)
            self._size = self._size or (drawn.width, drawn.height)
            size = f"{drawn.width}×{drawn.height}"
            self.check((drawn.width, drawn.height) == self._size, "size", f"{self._size} becomes {size}")
            self.check(drawn.width == WIDTH, "shape", f"the picture is {size}")
            self.check(drawn.bytes <= MAX_BYTES, "bytes", f"the picture has {drawn.bytes} bytes")
            small = drawn.smallest and drawn.smallest[0] < SMALLEST_TYPE
            self.check(not small, "type", f"{drawn.smallest} is too small")

    def _face(self, face):
        if not self._own:
            return
        (width, height), spots = self._size, face.spots
        rows = len(rows_of(face.keys)) + bool(face.sling)
        self.check(
            height <= HEIGHTS.get(rows, 0), "rows", f"{rows} rows lie under a picture {height} px high"
        )
        self.check(len(face.text) <= MAX_TEXT, "text", f"{len(face.text)} characters in {face.text!r}")
        for box in [*(spot.box for spot in spots), *(face.tumble.dice if face.tumble else ())]:
            left, top, right, bottom = box
            self.check(
                0 <= left < right <= width and 0 <= top < bottom <= height, "inside", f"{box} sticks out"
            )
        if sling := face.sling:
            self.check(0 <= sling.centre[0] < width and 0 <= sling.centre[1] < height, "inside", f"{sling}")
            labelled = (
                sling.label.strip() and sling.techniques and all(label for label, _ in sling.techniques)
            )
            self.check(labelled, "label", f"{sling}")
        for spot in spots:
            self.check(spot.label.strip(), "label", f"{spot.action!r} has none")
            action = spot.action + " 719 839" * spot.pointed
            sound = action.isascii() and action.isprintable() and 0 < len(action) <= MAX_ACTION
            self.check(sound, "action", f"{action!r} does not fit into a payload")
        hidden = next((pair for pair in combinations(spots, 2) if _overlap(pair[0].box, pair[1].box)), None)
        self.check(not hidden, "overlap", f"{hidden}")
        actions = Counter([*key_actions(face), *(spot.action for spot in spots)])
        twice = [action for action, count in actions.items() if count > 1]
        self.check(not twice, "unique actions", f"{twice} come twice")


def spot_faults(game, seed=1, options=None):
    """A whole game of two, and the beginnings of games with the fewest and the most people."""
    seats = game.engine.seats
    with measuring() as measure:
        survey = _Survey(game, seed, options, measure)
        for people in dict.fromkeys((max(2, seats[0]), seats[0], seats[-1])):
            survey.walk(people, whole=people == max(2, seats[0]))
    assert survey.stops, "nobody ever had to decide"
    return survey.faults
