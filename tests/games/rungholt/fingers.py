"""A player who presses a face's buttons by their labels, with no table around them."""

from dataclasses import replace

from bot.games.base import Choose, Play, Say
from bot.games.registry import GAMES
from engines.base import Refusal
from render.scene import Scene
from tests.games.rungholt.positions import ENGINE
from tests.support.by_buttons import NAMES

GAME = GAMES["rungholt"]


def scene(state, language="en", **more):
    names = NAMES[: len(state.islands)]
    plain = Scene(state, names, GAME.words(language), {}, ENGINE.due(state), (), ENGINE.winners(state))
    return replace(plain, **more)


def buttons(face):
    return [button for group in face.keys for button in group.buttons]


class Finger:
    def __init__(self, state, surface, seat=0, draft="", **more):
        self.scene, self.surface, self.seat, self.draft = scene(state, **more), surface, seat, draft
        self.reaction = None

    @property
    def face(self):
        if self.surface == "keypad":
            return GAME.group_board(self.scene)
        if self.surface == "board":
            return GAME.board(self.scene, {self.seat: self.draft})
        return GAME.panel(self.scene, self.seat, self.draft)

    def labels(self, row):
        return [button.label for button in self.face.keys[row].buttons]

    def press(self, *labels):
        """Returns the last press's pop-up, question or refusal."""
        for label in labels:
            assert not isinstance(self.reaction, Play), "the buttons are stale after a move"
            (action,) = [button.action for button in buttons(self.face) if button.label == label]
            self.reaction = GAME.press(self.scene, self.seat, self.draft, action)
            if isinstance(self.reaction, Choose):
                self.draft = self.reaction.draft
        match self.reaction:
            case Choose(say=text) | Say(text) | Play(ask=text):
                return text.replace("\N{NO-BREAK SPACE}", " ")
            case Refusal():
                return GAME.explain(self.reaction, self.scene.words)

    def done(self, *labels):
        """The moves that Done plays after these presses."""
        self.press(*labels, "✓ Done")
        return ", ".join(map(str, self.reaction.moves))
