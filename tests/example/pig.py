"""Pig, the worked example of docs/architecture.md: throw as often as you dare, but a 1 loses the turn's points."""

from msgspec import Struct

from bot.chat import Button, Keys
from bot.games.base import NO_SUCH_BUTTON, Face, Game, Play
from engines.base import GAME_OVER, NOT_YOUR_TURN, UNKNOWN_MOVE, Advice, Engine, Option, Refusal
from engines.notation import Vocabulary
from render.lettering import BOLD
from render.pieces import badge, die, headline, tabletop
from render.scene import Picture
from render.theme import HEADER, PAPER

# Moves without arguments can be plain strings, since `str(move)` is the notation.
MOVES = Vocabulary({"roll": ("roll", "würfeln"), "hold": ("hold", "halten")})


class State(Struct, frozen=True):
    banked: tuple[int, ...]
    target: int
    turns: int = 0
    stake: int = 0
    face: int = 0

    @property
    def seat(self):
        return self.turns % len(self.banked)


class Pig(Engine):
    name = "pig"
    seats = range(2, 5)
    options = (Option("target", "100", range(10, 201)),)
    state_type = State
    # An event is the face thrown, or 0 for holding.
    event_type = int

    def setup(self, players, options, chance):
        return State((0,) * players, int(options["target"]))

    def due(self, state):
        return () if max(state.banked) >= state.target else (state.seat,)

    def legal(self, state, seat):
        return ("roll", "hold")[: 1 + bool(state.stake)] if seat in self.due(state) else ()

    def apply(self, state, seat, move, chance):
        if seat not in self.due(state):
            return NOT_YOUR_TURN if self.due(state) else GAME_OVER
        if move == "roll":
            (face,) = chance.dice(1)
            return State(
                state.banked, state.target, state.turns + (face == 1), (state.stake + face) * (face > 1), face
            )
        if not state.stake:
            return Refusal("nothing-to-hold")
        banked = tuple(points + state.stake * (each == seat) for each, points in enumerate(state.banked))
        return State(banked, state.target, state.turns + 1)

    def view(self, state, seat):
        return state

    def event(self, before, seat, move, after):
        return after.face

    def lap(self, state):
        return state.turns // len(state.banked)

    def scores(self, state):
        return state.banked

    def parse(self, text):
        return MOVES.read(text) or UNKNOWN_MOVE

    def forced(self, state, seat):
        return None  # People want to make the first throw themselves.

    def simple(self, view, seat, rng):
        return "hold" if view.stake >= min(20, view.target - view.banked[seat]) else "roll"

    def advise(self, view, seat, rng):
        return Advice(self.simple(view, seat, rng), "gain", {"gain": (20 - view.stake) / 6})


def draw(scene):
    canvas = tabletop("Pig", HEADER + 260)
    headline(canvas, scene.words("At stake: {stake}", stake=scene.view.stake))
    canvas.centre(die(scene.view.face, 160), 130, HEADER + 130)
    for seat, points in enumerate(scene.view.banked):
        canvas.centre(badge(seat, 40), 290, y := HEADER + 45 + 56 * seat)
        canvas.text(f"{points}  {scene.names[seat]}", (324, y), 30, PAPER, BOLD, room=370)
    return canvas.png()


class PigGame(Game):
    title = "Pig"
    engine = Pig()

    def blurb(self, _):
        return _("Throw as often as you dare, but a 1 loses it all.")

    def rules(self, _):
        return _("Throw and add up. Hold to bank your points; a 1 loses them. The first to the target wins.")

    def waits(self, options, players):
        return players * int(options["target"]) // 8

    def board(self, scene, drafts):
        _, state = scene.words, scene.view
        keys = tuple(Button(self.label(move, _), move) for move in self.engine.legal(state, state.seat))
        twin = _(
            "Die {face}, at stake {stake}, banked {banked}",
            face=state.face,
            stake=state.stake,
            banked=state.banked,
        )
        return Face(_("Throw, or hold what you have."), Picture(lambda: draw(scene), twin), [Keys(keys)])

    def press(self, scene, seat, draft, action):
        return Play([action]) if action in ("roll", "hold") else NO_SUCH_BUTTON

    def tell(self, scene, happening):
        _, name = scene.words, scene.names[happening.seat]
        return (
            _("{name} threw {face}", name=name, face=happening.event)
            if happening.event
            else _("{name} held", name=name)
        )

    def explain(self, refusal, _):
        return _("There is nothing to hold yet, so throw first.")

    def label(self, move, _):
        return _("Throw") if move == "roll" else _("Hold")

    def reason(self, advice, _):
        return _("A throw brings {gain} on average.", gain=_.number(advice.figures["gain"], 1))
