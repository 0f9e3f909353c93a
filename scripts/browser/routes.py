"""Finds the taps that make a move on the touch table, by trying them out on the game's drafts."""

import re
from collections import Counter, deque
from collections.abc import Callable, Iterator
from itertools import pairwise
from random import Random
from typing import Any

from bot.games.base import AnyGame, Choose, Play, Reaction, TouchFace
from bot.screens.scenes import AnyScene

Route = list[str]
_WALKS, _LONGEST_WALK, _MOST_PRESSES = 30, 12, 10_000
_RARE = 4


def key_actions(face: TouchFace) -> list[str]:
    return [button.action for keys in face.keys for button in keys.buttons if not button.disabled]


def gesture_actions(face: TouchFace, rng: Random) -> Iterator[str]:
    """Each spot, a place in each pointed one, and a pull with each technique."""
    for spot in face.spots:
        left, top, right, bottom = spot.box
        yield spot.action + (f" {(left + right) // 2} {(top + bottom) // 2}" if spot.pointed else "")
    if sling := face.sling:
        aim = f"{rng.randrange(360)} {rng.randint(30, 100)}"
        yield from (f"{sling.action} {aim} {word}".rstrip() for _label, word in sling.techniques)


def _tokens(text: str) -> set[str]:
    """Its words, and each pair of neighbours."""
    words = re.findall(r"\w+", text.lower())
    return {*words, *map(" ".join, pairwise(words))}


class Routes:
    """For one seat in one position. What it has tried is remembered from one search to the next."""

    def __init__(self, game: AnyGame, scene: AnyScene, seat: int, draft: str, rng: Random) -> None:
        self._game, self._scene, self._seat, self._draft, self._rng = game, scene, seat, draft, rng
        self._offers: dict[str, tuple[list[str], list[str]]] = {}
        self.faces: dict[str, TouchFace] = {}
        self.reactions: dict[tuple[str, str], Reaction[Any]] = {}
        # The first route that was found to each move.
        self._found: dict[Any, Route] = {}

    def offered(self, draft: str) -> tuple[list[str], list[str]]:
        """The actions of the keys, and those on the picture."""
        if draft not in self._offers:
            face = self.faces[draft] = self._game.touch(self._scene, self._seat, draft)
            self._offers[draft] = key_actions(face), list(gesture_actions(face, self._rng))
        return self._offers[draft]

    def press(self, draft: str, route: Route) -> Reaction[Any]:
        """The route's last action, on the draft that those before it have led to."""
        if (key := (draft, route[-1])) not in self.reactions:
            reaction = self.reactions[key] = self._game.press(self._scene, self._seat, *key)
            for move in reaction.moves if isinstance(reaction, Play) else ():
                self._found.setdefault(move, route)
        return self.reactions[key]

    def to(self, move: Any) -> Route | None:
        """Taps that play the move, perhaps among others. For a move from a continuum, any of its kind."""
        listed = self._game.engine.listed

        def found() -> Route | None:
            if listed(move):
                return self._found.get(move)
            return next((route for each, route in self._found.items() if type(each) is type(move)), None)

        wanted = _tokens(f"{move} {self._game.label(move, self._scene.words)}")
        for walk in range(_WALKS):
            if found():
                break
            # A spot that has few like it, such as a tab, may have to come first.
            starts = [(self._draft, Route()), *(self._detours(self._draft, []) if walk else ())]
            draft, route = starts[walk % len(starts)]
            self._walk(draft, route, wanted if walk < _WALKS * 2 / 3 else set(), found)
        return found() or self._search(found)

    def _detours(self, draft: str, route: Route) -> Iterator[tuple[str, Route]]:
        """Where the spots of a rare kind lead."""
        gestures = self.offered(draft)[1]
        kinds = Counter(action.split()[0] for action in gestures)
        for action in (each for each in gestures if kinds[each.split()[0]] <= _RARE):
            if isinstance(reaction := self.press(draft, [*route, action]), Choose):
                yield reaction.draft, [*route, action]

    def _try_keys(self, draft: str, route: Route) -> None:
        for action in self.offered(draft)[0]:
            self.press(draft, [*route, action])

    def _walk(self, draft: str, route: Route, wanted: set[str], found: Callable[[], Route | None]) -> None:
        """Prefers spots that share words with the move. Drafts are too many to try them all first."""
        seen = {self._draft, draft}
        for _ in range(_LONGEST_WALK):
            self._try_keys(draft, route)
            for detour in () if found() else self._detours(draft, route):
                self._try_keys(*detour)
            keys, gestures = self.offered(draft)
            actions = self._rng.sample(gestures, len(gestures)) + self._rng.sample(keys, len(keys))
            if self._rng.random() < 0.25:
                self._rng.shuffle(actions)
            labels = {spot.action: spot.label for spot in self.faces[draft].spots}
            shared = {each: len(wanted & _tokens(f"{each} {labels.get(each, '')}")) for each in actions}
            for action in sorted(actions, key=lambda each: (each in route, -shared[each])):
                if found():
                    return
                reaction = self.press(draft, [*route, action])
                if isinstance(reaction, Choose) and reaction.draft not in seen:
                    seen.add(draft := reaction.draft)
                    route = [*route, action]
                    break
            else:
                return

    def _search(self, found: Callable[[], Route | None]) -> Route | None:
        """Every draft, the nearest first."""
        queue, seen = deque([(self._draft, Route())]), {self._draft}
        while queue and not found() and len(self.reactions) < _MOST_PRESSES:
            draft, route = queue.popleft()
            for action in (each for actions in self.offered(draft) for each in actions):
                reaction = self.press(draft, [*route, action])
                if isinstance(reaction, Choose) and reaction.draft not in seen:
                    seen.add(reaction.draft)
                    queue.append((reaction.draft, [*route, action]))
        return found()
