"""What every game's screens promise to a player with a phone, checked along seeded games.

The game has to be registered. A survey returns the first example of each kind of fault, by that kind's name.
"""

from collections import Counter
from itertools import cycle
from random import Random

from bot.chat.payload import read_payload
from bot.games.base import MAX_ROWS, MAX_TEXT, MAX_TOLD, Choose, Play, Say
from bot.texts import LANGUAGES
from engines.base import Refusal
from tests.support.type_sizes import measuring
from tests.support.walk import SURFACES, Position, kind_of_decision, rows_of, spots_of, verb

MAX_BYTES, MAX_CAPTION, MAX_SAID = 150_000, 300, 200
SMALLEST_TYPE, SHOWN_WIDTH = 10, 330
TELEGRAM_ROW, DISCORD_ROW, DISCORD_SELECT = 8, 5, 25
# The presses at one stop, and the moves of a game that is cut short.
_PRESSES, _SHORT_GAME = 3, 80


def _discord_rows(keys):
    return sum(-(-len(group.buttons) // (DISCORD_SELECT if group.prompt else DISCORD_ROW)) for group in keys)


def _labels(keys):
    return " / ".join(" | ".join(button.label for button in row) for row in rows_of(keys))


class _Survey:
    """Plays a game with the simple player, and stops to press buttons at each kind of decision."""

    # How many more stops there are, spread over the game.
    revisits = 3

    def __init__(self, game, seed, options):
        self.game, self.seed, self.rng, self.options = game, seed, Random(seed), options
        self.faults, self.presses, self.where = {}, 0, ""
        self._pressed, self._met = Counter(), set()

    def check(self, holds, kind, detail):
        if not holds:
            self.faults.setdefault(kind, f"{detail} ({self.where})")

    def walk(self, people, computers=0, *, whole=True):
        """A whole game stops at each kind of decision. Any other is cut short, and stops at kinds that none has met."""
        position, stops = Position.opening(self.game, people, computers, self.seed, self.options), []
        if whole:
            self._met.clear()
        while not position.table.ended and (whole or position.table.decision < _SHORT_GAME):
            if awaited := self.deciding(position):
                stops.append((position, seat := self.rng.choice(awaited)))
                if (kind := kind_of_decision(position.sitting, seat)) not in self._met:
                    self._met.add(kind)
                    position = self._press_on(position, seat)
            if not position.table.ended:
                position = position.stepped(self.rng)
            self.passing(position)
        # Backwards from the last decision, where the board is fullest.
        for position, seat in stops[:: -max(1, len(stops) // self.revisits)][: self.revisits]:
            self.revisit()
            self._press_on(position, seat, _PRESSES if whole else 1)

    def _press_on(self, position, seat, presses=_PRESSES):
        for _ in range(presses):
            table, surface = position.table, self.rng.choice(SURFACES)
            people = sum(each.present for each in table.seats)
            self.where = (
                f"people: {people}, computers: {len(table.seats) - people}, seed {self.seed}, "
                f"decision {table.decision}, seat {seat}, draft {table.seats[seat].draft!r}"
            )
            self.look(position, seat)
            spots = spots_of(position.face(surface, seat, "en").keys)
            self.rng.shuffle(spots)
            # The kind of button that has been pressed least.
            spots.sort(key=lambda spot: self._pressed[verb(spot.button.action)])
            for spot in spots:
                if after := position.after(seat, position.reaction(seat, spot.button.action, "en")):
                    self._pressed[verb(spot.button.action)] += 1
                    self.presses += 1
                    self.pressed(position, seat, spot.button, after)
                    position = after
                    break
            if seat not in self.deciding(position):
                break
        return position

    def deciding(self, position):
        return position.table.awaited()

    def passing(self, position):
        """Sees every position."""

    def revisit(self):
        """Comes before each of the further stops."""

    def look(self, position, seat):
        """Sees the position before each press."""

    def pressed(self, before, seat, button, after):
        """Sees each press."""


class _Limits(_Survey):
    def __init__(self, game, seed, options, measure):
        super().__init__(game, seed, options)
        self._measure, self._looks, self._told, self._drawn = measure, 0, 0, None
        self._to_draw, self._next_to_draw = "", cycle(SURFACES)
        self._overviews = set()

    def revisit(self):
        self._to_draw = next(self._next_to_draw)

    def passing(self, position):
        table = position.table
        several = len(table.awaited()) > 1
        self.check(
            not several or self.game.together(position.scene("en").options),
            "simultaneous",
            "several seats are due, but it is not set",
        )
        if table.ended or len(table.seats) not in self._overviews:
            self._overviews.add(len(table.seats))
            self._overview(position)
        # A scene holds the last twelve events.
        if table.ended or not 0 <= table.decision - self._told < 12:
            self._told = table.decision
            for scene in map(position.scene, LANGUAGES):
                for line in (self.game.tell(scene, happening) for happening in scene.events):
                    self.check(len(line) <= MAX_TOLD, "told", f"{len(line)} characters in {line!r}")

    def look(self, position, seat):
        # Surface and language take turns at what is costly, and come round in every pairing.
        self._looks += 1
        surface = self._to_draw or SURFACES[self._looks % len(SURFACES)]
        language = list(LANGUAGES)[self._looks % len(LANGUAGES)]
        for each in SURFACES:
            self._face(each, position.face(each, seat, language))
        for each in LANGUAGES:
            self._face(surface, position.face(surface, seat, each))
            self._frame(surface, position.framed(surface, seat, each))
        face = position.face(surface, seat, language)
        self._double_taps(position, seat, surface, language, face)
        self._drawn = None
        if face.picture and (self._to_draw or self._looks % 11 == 1):
            self._drawn = surface, language, self._picture(surface, face.picture)
        self._to_draw = ""

    def pressed(self, before, seat, button, after):
        if self._drawn and before.same_decision(after, seat):
            surface, language, height = self._drawn
            picture = after.face(surface, seat, language).picture
            later = self._picture(surface, picture) if picture else 0
            self.check(
                later == height, "height", f"{button.label!r} takes the {surface} from {height} to {later} px"
            )

    def _overview(self, position):
        if picture := self.game.overview(position.scene("de")):
            drawn, seats = self._measure(picture), len(position.table.seats)
            detail = f"for {seats} it is {drawn.width}×{drawn.height}, with {drawn.bytes} bytes"
            self.check(drawn.height <= drawn.width, "overview shape", detail)
            self.check(drawn.bytes <= MAX_BYTES, "overview bytes", detail)

    def _picture(self, surface, picture):
        drawn = self._measure(picture)
        self.check(drawn.height <= drawn.width, "shape", f"the {surface} is {drawn.width}×{drawn.height}")
        self.check(drawn.bytes <= MAX_BYTES, "bytes", f"the {surface} has {drawn.bytes} bytes")
        if drawn.smallest:
            size, text = drawn.smallest
            shown = size * SHOWN_WIDTH / drawn.width
            detail = f"{text!r} on the {surface} is {size:.3g} px, and {shown:.1f} px on a phone"
            self.check(shown >= SMALLEST_TYPE, "type", detail)
        return drawn.height

    def _face(self, surface, face):
        rows, keys = rows_of(face.keys), f"the {surface} has {_labels(face.keys)}"
        self.check(
            len(face.text) <= MAX_TEXT, "text", f"{len(face.text)} characters on the {surface}: {face.text!r}"
        )
        self.check(len(rows) <= MAX_ROWS and all(len(row) <= TELEGRAM_ROW for row in rows), "rows", keys)
        self.check(_discord_rows(face.keys) <= MAX_ROWS, "rows on Discord", keys)
        actions = Counter(button.action for row in rows for button in row)
        twice = [action for action, count in actions.items() if count > 1]
        self.check(not twice, "unique actions", f"the {surface} repeats {twice}")

    def _frame(self, surface, message):
        caption = f"{message.title}\n{message.text}"
        detail = f"{len(caption)} characters on the {surface}: {caption!r}"
        self.check(len(caption) <= MAX_CAPTION, "framed caption", detail)
        rows = max(len(rows_of(message.keys)), _discord_rows(message.keys))
        self.check(rows <= MAX_ROWS + 1, "framed rows", f"the {surface} has {_labels(message.keys)}")

    def _double_taps(self, position, seat, surface, language, face):
        for spot in spots_of(face.keys):
            reaction = position.reaction(seat, spot.button.action, language)
            said = (
                reaction.say
                if isinstance(reaction, Choose)
                else reaction.text
                if isinstance(reaction, Say)
                else ""
            )
            self.check(len(said) <= MAX_SAID, "said", f"{len(said)} characters in {said!r}")
            after = None if isinstance(reaction, Play) and reaction.ask else position.after(seat, reaction)
            while after and not after.table.ended:
                for under in spots_of(after.face(surface, seat, language).keys):
                    if under.overlaps(spot) and under.button.action != spot.button.action:
                        second = after.reaction(seat, under.button.action, language)
                        moves = isinstance(second, Play) and not second.ask and after.after(seat, second)
                        detail = f"on the {surface}, a second tap on {spot.button.label!r} plays {under.button.label!r}"
                        self.check(not moves, "double tap", detail)
                after = after.thrown()


class _Steadiness(_Survey):
    revisits = 12

    def deciding(self, position):
        return awaited if len(awaited := position.table.awaited()) > 1 else []

    def pressed(self, before, seat, button, after):
        others = [
            each for each in before.table.awaited() if each != seat and before.same_decision(after, each)
        ]
        language = self.rng.choice(list(LANGUAGES))
        for other in self.rng.sample(others, min(len(others), 2)):
            for surface in SURFACES:
                self._compare(before, after, other, surface, language, button.label)

    def _compare(self, before, after, seat, surface, language, cause):
        """On the framed screen, so that the table's own row counts too."""

        def meaning(button):
            payload = read_payload(button.action)
            return button.label, payload.command, payload.text

        later = {spot: spot.button for spot in spots_of(after.framed(surface, seat, language).keys)}
        for spot in spots_of(before.framed(surface, seat, language).keys):
            if spot.button.disabled or (spot in later and meaning(later[spot]) == meaning(spot.button)):
                continue
            payload = read_payload(spot.button.action)
            # Nobody aims at a button that could not serve them.
            if payload.command == "act":
                reaction = before.reaction(seat, payload.text, language)
                if isinstance(reaction, Refusal) or (
                    isinstance(reaction, Play) and not before.after(seat, reaction)
                ):
                    continue
            kind = "framed " * (payload.command != "act") + ("relabelled" if spot in later else "shifted")
            there = " | ".join(button.label for other, button in later.items() if other.overlaps(spot))
            detail = f"{cause!r} puts {there!r} where seat {seat} had {spot.button.label!r} on the {surface}"
            self.check(False, kind, detail)


def limit_faults(game, seed=1, options=None):
    """At every number of people, and for one person among the fewest and the most computers."""
    seats = game.engine.seats
    with measuring() as measure:
        survey = _Limits(game, seed, options, measure)
        for people, computers in [*((count, 0) for count in seats), (1, 1), (1, seats[-1] - 1)]:
            survey.walk(people, computers, whole=not computers and people in (seats[0], seats[-1]))
    assert survey.presses, "no button made a move or a choice"
    return survey.faults


def steadiness_faults(game, players, seed, options=None, *, whole=True):
    """Where one seat's press moves or changes a button that another deciding seat could be aiming at."""
    survey = _Steadiness(game, seed, options)
    survey.walk(players, whole=whole)
    assert survey.presses, "no two seats ever decided at once"
    return survey.faults


def worded(faults):
    return "".join(f"\n{kind}: {example}" for kind, example in faults.items())
