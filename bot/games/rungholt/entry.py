"""A player's answer to a throw while it is put together. Nothing of it is played before Done.

Its draft is `STEP,STEP|AIM`. A step is a move, spelled as the player gave it. The aim is what they have begun
to name: a column, a row or a field, or one of the pages below.
"""

from dataclasses import dataclass, replace

import msgspec

from engines.base import Refusal
from engines.rungholt import rules, simple
from engines.rungholt.dice import FACES
from engines.rungholt.grid import COMPASS, field_name, members
from engines.rungholt.island import Island
from engines.rungholt.moves import NO_TURN, PASS, Dam, Flood, Move, Turn, parse
from engines.rungholt.state import State
from render.rungholt.names import as_side

DITCH_PAGE, TURN_PAGE = "ditch", "turn"


def dam_step(island: Island, edge: int) -> str:
    field, side = as_side(island, edge)
    return f"dam {field_name(field)}{COMPASS[side]}"


@dataclass(frozen=True)
class Step:
    text: str
    move: Move
    before: State
    # The water had only this one field to take.
    forced: bool = False

    @property
    def measure(self) -> str:
        return "" if isinstance(self.move, Flood | Turn) or self.move == NO_TURN else self.text.split()[0]


@dataclass(frozen=True)
class Entry:
    seat: int
    # The position as it will be, but still in this round.
    state: State
    steps: tuple[Step, ...] = ()
    aim: str = ""

    @property
    def draft(self) -> str:
        return f"{','.join(step.text for step in self.steps if not step.forced)}|{self.aim}"

    @property
    def island(self) -> Island:
        return self.state.islands[self.seat]

    @property
    def water(self) -> tuple[int, ...]:
        return self.state.water_left(self.seat)

    @property
    def moves(self) -> list[Move]:
        return [step.move for step in self.steps]

    @property
    def floods(self) -> list[Step]:
        return [step for step in self.steps if isinstance(step.move, Flood)]

    @property
    def chosen_floods(self) -> list[Step]:
        return [step for step in self.floods if not step.forced]

    @property
    def dams(self) -> list[Step]:
        return [step for step in self.steps if step.measure == "dam"]

    @property
    def planned(self) -> int:
        return sum(1 << move.edge for move in self.moves if isinstance(move, Dam) and move.edge is not None)

    @property
    def measure(self) -> str:
        return self.steps[-1].measure if self.steps else ""

    @property
    def turned(self) -> bool:
        return any(isinstance(move, Turn) or move == NO_TURN for move in self.moves)

    @property
    def offered(self) -> list[str]:
        """The measures to choose from, whichever is chosen so far."""
        return [] if self.state.held_up(self.seat) else rules.measures(self.bare().state, self.seat)

    @property
    def may_turn(self) -> bool:
        """Whichever turn is chosen so far."""
        return self.unturned().state.can_turn(self.seat)

    @property
    def holds_others_up(self) -> bool:
        """It ends with the turn of a die, which the others wait for."""
        return len(self.state.islands) > 1 and bool(self.steps) and isinstance(self.moves[-1], Turn)

    @property
    def dams_in_hand(self) -> int:
        return rules.dams_in_hand(self.state, self.seat)

    @property
    def dams_left(self) -> int:
        """Those in hand, once the first is placed."""
        return self.dams_in_hand if self.island.dams_left else 0

    def dams_by_face(self, die: int) -> tuple[int, ...]:
        """The dams in hand if that die were turned to each of its faces."""
        start = self.unturned()
        return tuple(start.following([str(Turn(die, face))]).dams_in_hand for face in FACES)

    def turning_to(self, page: str) -> "Entry | Refusal":
        """Aimed at a page for turning a die, if the player may."""
        return self.aimed(page) if self.may_turn else rules.no_turn(self.unturned().state, self.seat)

    def aimed(self, aim: str) -> "Entry":
        return replace(self, aim=aim)

    def _cut(self, count: int) -> "Entry":
        state = self.steps[count].before if count < len(self.steps) else self.state
        return Entry(self.seat, state, self.steps[:count])

    def bare(self) -> "Entry":
        """Without its measure."""
        return self._cut(sum(not step.measure for step in self.steps))

    def _then(self, text: str, *, forced: bool = False) -> "Entry | Refusal":
        if isinstance(move := parse(text), Refusal):
            return move
        if isinstance(after := rules.answer(self.state, self.seat, move), Refusal):
            return after
        after = msgspec.structs.replace(after, round=self.state.round, rolled=True, drowned=())
        entry = Entry(self.seat, after, (*self.steps, Step(text, move, self.state, forced)))
        return entry._with_forced_water()

    def _with_forced_water(self) -> "Entry":
        if self.water and (front := self.island.front(self.water[0])).bit_count() == 1:
            entry = self._then(str(Flood(next(members(front)))), forced=True)
            assert isinstance(entry, Entry)
            return entry
        return self

    def following(self, texts: list[str]) -> "Entry":
        """With as many of the steps as the rules allow."""
        entry = self
        for text in texts:
            if isinstance(longer := entry._then(text), Refusal):
                break
            entry = longer
        return entry

    def _keeping(self, steps: list[Step]) -> "Entry":
        return self._cut(0)._with_forced_water().following([step.text for step in steps if not step.forced])

    def unturned(self) -> "Entry":
        return self._keeping(self.floods)

    def room_for_dam(self, edge: int | None = None) -> "Entry":
        """Without this dam, and without the oldest if all are placed."""
        others = [step.text for step in self.dams if step.move != Dam(edge)]
        entry = self.bare().following(others)
        return self.bare().following(others[1:]) if others and not entry.dams_left else entry

    def before_last_cross(self) -> "Entry":
        last = self.chosen_floods[-1:]
        return self._keeping([step for step in self.bare().steps if step not in last])

    def without(self, move: Move) -> "Entry":
        """Without the last such step, and without the later ones that cannot stand then."""
        last = [step for step in self.steps if step.move == move][-1]
        return self._keeping([step for step in self.steps if step is not last])

    def put(self, text: str) -> "Entry | Refusal":
        """With this move. Where there is no room for one more of its kind, it takes another's place."""
        if isinstance(move := parse(text), Refusal):
            return move
        if isinstance(move, Flood):
            return (self if self.water else self.before_last_cross())._then(text)
        if isinstance(move, Turn) or move == NO_TURN:
            return self.unturned()._then(text)
        return (self.room_for_dam(move.edge) if isinstance(move, Dam) else self.bare())._then(text)

    def back(self) -> "Entry":
        if self.aim:
            return self.aimed("")
        return self._keeping([step for step in self.steps if not step.forced][:-1])

    def flooded(self) -> "Entry":
        """With the rest of the water where it does the least harm."""
        entry = self
        while entry.water:
            entry = entry.following([str(simple.flood(entry.state, self.seat))])
        return entry

    def taking(self, name: str) -> "Entry | Refusal":
        """With the water and this measure. A place that it needs and the player has not named is suggested."""
        if self.state.held_up(self.seat):
            return Refusal("wait-for-turn")
        entry = self.flooded()
        if name not in entry.offered:
            return rules.not_possible(entry.bare().state, self.seat, name)
        if name == "dam":
            # NumPy is loaded only once somebody plays this game.
            from engines.rungholt import suggest

            entry = entry.aimed("") if entry.dams and entry.dams_left else entry.bare()
            return entry.following(
                [dam_step(entry.island, at) for at in suggest.dams(entry.state, self.seat)]
            )
        return entry.put(str(simple.named(entry.bare().island, name)))

    def finished(self) -> list[Move]:
        """The moves that end the player's round."""
        return self.moves if self.island.done else [*self.moves, PASS]


def read(state: State, seat: int, draft: str) -> Entry:
    if not state.rolled or not state.is_due(seat):
        return Entry(seat, state)
    steps, _bar, aim = draft.rpartition("|")
    entry = Entry(seat, state)._with_forced_water().following(steps.split(",") if steps else [])
    # A stored draft may be only an aim, and name a row as `row 3`.
    return entry.aimed(aim.removeprefix("row "))
