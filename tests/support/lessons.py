"""What every lesson promises, checked by playing it. A survey returns the first example of each kind of fault."""

import copy
import re
from random import Random

from bot.games import teaching
from bot.games.base import MAX_ROWS, Choose, Play
from bot.games.lesson import LEARNER, MAX_SENTENCES, MAX_STEP_TEXT, MAX_STEPS
from bot.screens.lesson import MARK, lesson_face, lesson_panel, pointer_boxes
from bot.screens.scenes import GameControls, scene_of
from bot.screens.table_row import Setting
from bot.table import playing
from bot.table.refusals import Refused
from bot.table.transaction import Transaction
from bot.texts import LANGUAGES, SOURCE
from engines.chance import QuickChance
from scripts.browser.routes import key_actions
from scripts.lesson_pictures import opened
from tests.support.screens import MAX_BYTES, MAX_CAPTION, MAX_SAID, SHOWN_WIDTH, SMALLEST_TYPE
from tests.support.type_sizes import measuring
from tests.support.walk import rows_of, verb

_GAMES, _MOVES_A_GAME, _OTHER_MOVES = 3, 150, 12


def chosen_kinds(game):
    """The kinds of move that somebody had to choose, or could, in the beginnings of a few games."""
    engine, kinds = game.engine, set()
    for seed in range(_GAMES):
        rng, players = Random(seed), max(2, engine.seats[0])
        state = engine.setup(players, engine.defaults(), chance := QuickChance(rng))
        for _ in range(_MOVES_A_GAME):
            if not (due := engine.due(state)):
                break
            for seat in range(players):
                if seat not in due or engine.forced(state, seat) is None:
                    kinds |= {verb(str(move)) for move in engine.legal(state, seat)}
            state = engine.apply(
                state, due[0], engine.simple(engine.view(state, due[0]), due[0], rng), chance
            )
    return kinds


def _offered(face, action):
    """A pointed spot and a sling add their own words to the action."""
    open_ended = [
        each.action for each in (*(spot for spot in face.spots if spot.pointed), face.sling) if each
    ]
    whole = [*key_actions(face), *(spot.action for spot in face.spots if not spot.pointed)]
    return action in whole or any(action.startswith(f"{start} ") for start in open_ended)


def _fork(tx):
    table = copy.copy(tx.table)
    table.seats = [copy.copy(seat) for seat in table.seats]
    return Transaction(table, tx.now)


class _Survey:
    def __init__(self, game, measure):
        self.game, self.lesson, self._measure = game, game.lesson, measure
        self.faults, self.where = {}, ""

    def check(self, holds, kind, detail):
        if not holds:
            self.faults.setdefault(kind, f"{detail} ({self.where})")
        return holds

    def _text(self, text, most, sentences=MAX_SENTENCES):
        for language in LANGUAGES:
            said = self.game.words(language)(text)
            self.check(0 < len(said) <= most, "text", f"{len(said)} characters in {said!r}")
            self.check(language == SOURCE or said != text, "translation", f"{text!r} has none")
            self.check(len(re.findall(r"[.!?](?: |$)", said)) <= sentences, "sentences", repr(said))

    def read(self):
        steps = self.lesson.steps
        self.where = "the whole lesson"
        self.check(0 < len(steps) <= MAX_STEPS, "steps", f"there are {len(steps)}")
        self._text(self.lesson.summary, MAX_STEP_TEXT)
        taught = {verb(str(self.game.engine.parse(move))) for step in steps for move in step.moves}
        missing = chosen_kinds(self.game) - taught
        self.check(not missing, "kinds", f"the learner never plays {sorted(missing)}")
        for number, (step, following) in enumerate(zip(steps, [*steps[1:], None], strict=True), 1):
            self.where = f"step {number}"
            for text in (step.text, step.pointer.text, *filter(None, (step.touch_text, step.done))):
                self._text(text, MAX_STEP_TEXT)
            if step.wrong:
                self._text(step.wrong, MAX_STEP_TEXT if step.shows_misses else MAX_SAID, MAX_SENTENCES + 1)
            unseen = step.moves and not step.done and following and following.position
            self.check(not unseen, "done", "the next position would hide what came of the move")

    def play(self, *, on_page):
        tx = opened(self.game)
        while not teaching.over(tx.table):
            number = teaching.progress_of(tx.table).step
            self.where = f"step {number + 1}, {'on the touch table' if on_page else 'in the chat'}"
            self._look(tx, on_page=on_page)
            if not teaching.asks_for_a_move(tx.table):
                teaching.go_on(tx)
                continue
            if not on_page:
                self._stray(tx)
                teaching.demonstrate(shown := _fork(tx))
                self.check(self._passed(shown, number), "moves", "its own moves do not pass the step")
            self._press(tx, on_page=on_page)
            if not self.check(self._passed(tx, number), "route", "its presses do not pass the step"):
                return
        self._look(tx, on_page=on_page)

    @staticmethod
    def _passed(tx, number):
        progress = teaching.progress_of(tx.table)
        return progress.step > number or progress.pause == "done"

    def _press(self, tx, *, on_page):
        step = teaching.step_of(tx.table)
        for action in (on_page and step.taps) or step.presses:
            face = lesson_face(tx, SOURCE, on_page=on_page)
            if not self.check(
                _offered(face, action), "route", f"{action!r} is not among {key_actions(face)}"
            ):
                return
            marked = [key.action for row in rows_of(face.keys) for key in row if key.label.startswith(MARK)]
            wanted = [action] if action in key_actions(face) and not step.quiz else []
            self.check(marked == wanted, "mark", f"{marked} is marked where {action!r} comes next")
            reaction = GameControls().press(tx, LEARNER, action, SOURCE)
            if isinstance(reaction, Choose):
                playing.choose(tx, LEARNER, reaction.draft)
            else:
                plays = isinstance(reaction, Play) and teaching.play(tx, reaction.moves)
                self.check(plays, "route", f"{action!r} gives {reaction}")

    def _stray(self, tx):
        """Other legal moves get an answer, and leave the learner where the step can still be passed."""
        step, number = teaching.step_of(tx.table), teaching.progress_of(tx.table).step
        legal = list(self.game.engine.legal(tx.state, LEARNER))
        for move in Random(1).sample(legal, min(len(legal), _OTHER_MOVES)):
            other = _fork(tx)
            played = teaching.play(other, [move])
            missed = teaching.progress_of(other.table).pause == "missed"
            self.check(step.wrong or (played and not missed), "wrong", f"nothing answers {str(move)!r}")
            if missed:
                teaching.go_on(other)
            if missed or not played:
                self.check(other.state == tx.state, "wrong", f"{str(move)!r} changes the position")
            if not self._passed(other, number):
                teaching.demonstrate(other)
                self.check(self._passed(other, number), "stuck", f"there is no way on after {str(move)!r}")

    def _look(self, tx, *, on_page):
        table, pointing = tx.table, not (teaching.over(tx.table) or teaching.progress_of(tx.table).pause)
        for language in LANGUAGES if not on_page else ():
            screen = lesson_panel(tx, language, Setting(touch=True))
            caption, text = f"{screen.title}\n{screen.text}", lesson_face(tx, language, on_page=False).text
            self.check(len(caption) <= MAX_CAPTION and text in caption, "caption", repr(caption))
            self.check(len(rows_of(screen.keys)) <= MAX_ROWS + 1, "rows", f"{len(rows_of(screen.keys))} rows")
        language = list(LANGUAGES)[table.decision % len(LANGUAGES)]
        scene, face = scene_of(tx, language, LEARNER), lesson_face(tx, language, on_page=on_page)
        own = self.game.touch(scene, LEARNER, "") if on_page else self.game.panel(scene, LEARNER, "")
        if not (pointing and self.check(own.picture, "pointer", "there is no picture to point at")):
            return
        # The pointer is laid on the finished picture, which no longer tells its type sizes.
        drawn, png = self._measure(own.picture), face.picture.draw()
        self.check(on_page or drawn.height <= drawn.width, "shape", f"{drawn.width}×{drawn.height}")
        self.check(len(png) <= MAX_BYTES, "bytes", f"the picture has {len(png)} bytes")
        legible = not drawn.smallest or drawn.smallest[0] * SHOWN_WIDTH / drawn.width >= SMALLEST_TYPE
        self.check(legible, "type", f"{drawn.smallest} is too small")
        boxes = pointer_boxes(table, scene, getattr(own, "spots", ()), on_page=on_page)
        inside = [
            0 <= left < right <= drawn.width and 0 <= top < bottom <= drawn.height
            for left, top, right, bottom in boxes
        ]
        self.check(inside and all(inside), "pointer", f"it points at {boxes}")
        said = scene.words(teaching.step_of(table).pointer.text)
        self.check(face.picture.twin.startswith(f"{MARK} {said}\n"), "pointer", "the twin does not point")


def lesson_faults(game):
    with measuring() as measure:
        survey = _Survey(game, measure)
        survey.read()
        for on_page in (False, True):
            try:
                survey.play(on_page=on_page)
            except Refused as refused:
                survey.check(False, "refused", f"the rules say {refused.reason}")
    return survey.faults
