"""A seeded game at a real table with no store, whose buttons can be tried without consequence."""

import copy
import re
from dataclasses import dataclass, field

from msgspec.structs import replace

from bot.chat import Button
from bot.games.base import Choose, Face, Play
from bot.games.registry import GAMES
from bot.screens import board as frame
from bot.screens.scenes import game_of, scene_of
from bot.screens.table_row import Setting
from bot.table import playing, seating
from bot.table.autoplay import carry_on
from bot.table.model import By, Seat
from bot.table.refusals import Refused
from bot.table.spec import TableSpec
from bot.table.transaction import Transaction

# The limits on texts hold for names of eight letters.
NAMES = ("Annemone", "Benedikt", "Cornelia", "Dorothea", "Emmanuel", "Fridolin", "Gottlieb", "Hannelie")
SURFACES = ("board", "group_board", "panel")
# Options that give a game other screens, so that the contracts hold it to them again.
VARIANTS = {"kniffel-together": ("kniffel", {"turns": "together", "sheet": "classic"})}
SETUPS = {name: (name, {}) for name in GAMES} | VARIANTS


@dataclass(frozen=True)
class Spot:
    """Where a button lies: its row from the bottom, and its place among that row's buttons."""

    row: int
    place: int
    among: int
    button: Button = field(compare=False)

    def overlaps(self, other):
        return (
            self.row == other.row
            and self.place * other.among < (other.place + 1) * self.among
            and other.place * self.among < (self.place + 1) * other.among
        )


def verb(text):
    return re.split(r"[^a-z]", text)[0]


def kind_of_decision(sitting, seat):
    return frozenset(verb(str(move)) for move in sitting.engine.legal(sitting.state, seat))


def rows_of(keys):
    return [
        group.buttons[at : at + group.per_row]
        for group in keys
        for at in range(0, len(group.buttons), group.per_row)
    ]


def spots_of(keys):
    return [
        Spot(row, place, len(buttons), button)
        for row, buttons in enumerate(reversed(rows_of(keys)))
        for place, button in enumerate(buttons)
    ]


class Position:
    """A table between two presses. Whatever leads on returns a new one."""

    def __init__(self, sitting):
        self.sitting, self.table, self.game = sitting, sitting.table, game_of(sitting.table)
        self._scenes = {}

    @classmethod
    def opening(cls, game, people, computers, seed, options=None):
        table = TableSpec(game.engine.name).empty_table("a" * 12, 1)
        table.seed, table.options, table.host = f"{seed:064}", {**game.suggested, **(options or {})}, "test:0"
        table.seats = [
            Seat(name, f"test:{at}") if at < people else Seat(name, level="simple")
            for at, name in enumerate(NAMES[: people + computers])
        ]
        sitting = Transaction(table, 1)
        seating.begin(sitting, "salt")
        return cls(sitting)

    def _fork(self):
        sitting, table = copy.copy(self.sitting), self.table
        undo_log = table.undo_log and replace(table.undo_log, moves=list(table.undo_log.moves))
        sitting.table = replace(table, seats=[replace(seat) for seat in table.seats], undo_log=undo_log)
        sitting.log, sitting.events, sitting.now = [], [], sitting.now + 2
        return sitting

    def scene(self, language, seat=None):
        if (language, seat) not in self._scenes:
            self._scenes[language, seat] = scene_of(self.sitting, language, seat)
        return self._scenes[language, seat]

    def face(self, surface, seat, language):
        game, seats = self.game, self.table.seats
        if surface == "panel":
            return game.panel(self.scene(language, seat), seat, seats[seat].draft)
        scene = self.scene(language)
        if not any(seats[due].present for due in scene.due) and (
            game.idle_keys(scene.words) or not game.together(scene.options)
        ):
            return Face("", None, game.idle_keys(scene.words))
        if surface == "group_board":
            return game.group_board(scene)
        return game.board(scene, {at: each.draft for at, each in enumerate(seats) if each.draft})

    def framed(self, surface, seat, language):
        if surface == "panel":
            return frame.panel(self.sitting, seat, language, Setting()).unpainted()
        return frame.board(self.sitting, language, Setting(rationed=surface == "group_board")).unpainted()

    def reaction(self, seat, action, language):
        return self.game.press(self.scene(language, seat), seat, self.table.seats[seat].draft, action)

    def after(self, seat, reaction):
        """None if it changes nothing. A question counts as answered with yes."""
        if not isinstance(reaction, Play | Choose):
            return None
        sitting = self._fork()
        try:
            if isinstance(reaction, Play):
                playing.play(sitting, seat, reaction.moves)
            else:
                playing.choose(sitting, seat, reaction.draft)
        except Refused:
            return None
        return Position(sitting)

    def thrown(self):
        """After the throw that the table makes by itself, or None if somebody has to decide."""
        engine, state, due = self.game.engine, self.sitting.state, self.sitting.due()
        if not due or any(engine.forced(state, seat) is None for seat in due):
            return None
        carry_on(sitting := self._fork(), throw=True)
        return Position(sitting)

    def stepped(self, rng):
        """After the simple player's move for somebody who is due."""
        if not self.table.awaited() and (thrown := self.thrown()):
            return thrown
        sitting, engine = self._fork(), self.game.engine
        seat = rng.choice(self.table.awaited() or sitting.due())
        sitting.make(seat, engine.simple(engine.view(sitting.state, seat), seat, rng), By.PERSON)
        carry_on(sitting)
        return Position(sitting)

    def same_decision(self, other, seat):
        return seat in other.table.awaited() and other.table.seats[seat].since == self.table.seats[seat].since
