"""What one person's touch table shows."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from bot.chat import Keys
from bot.chat.payload import Payload
from bot.games import teaching
from bot.games.base import TouchFace
from bot.games.lesson import LEARNER
from bot.screens import lesson
from bot.screens.board import signed, whose_move
from bot.screens.lobby import lobby
from bot.screens.notes import notes
from bot.screens.result import result
from bot.screens.scenes import game_of, scene_of, title_of, told
from bot.screens.screen import Screen, button
from bot.screens.table_row import Setting, table_row
from bot.store.audience import Audience
from bot.table.snapshot import Snapshot
from bot.texts import words
from render.spots import Spot

_EVENTS_SHOWN = 3


@dataclass(frozen=True)
class Player:
    name: str
    due: bool
    you: bool
    # Opens their board.
    action: str


@dataclass(frozen=True)
class TouchScreen:
    title: str
    status: str
    # Its actions are whole payloads.
    face: TouchFace
    events: Sequence[str] = ()
    table_keys: Keys = field(default_factory=lambda: Keys(()))
    players: Sequence[Player] = ()
    yours: bool = False
    # What holds for now, such as a deadline or a stand-in.
    notes: Sequence[str] = ()


def _of_chat(screen: Screen) -> TouchScreen:
    status, _break, text = screen.text.partition("\n")
    return TouchScreen(screen.title, status, TouchFace(text.strip(), screen.picture, screen.keys))


def _signed(face: TouchFace, table: str, decision: int, seat: int) -> TouchFace:
    def payload(action: str) -> str:
        return str(Payload("act", action, table, decision, seat))

    return replace(
        face,
        keys=signed(face.keys, table, decision, seat),
        spots=[replace(spot, action=payload(spot.action)) for spot in face.spots],
        sling=face.sling and replace(face.sling, action=payload(face.sling.action)),
    )


def _with_plates(face: TouchFace, players: Sequence[Player]) -> TouchFace:
    """A plate that the game has a spot on keeps that one."""
    plates = (Spot(box, player.name, player.action) for box, player in zip(face.plates, players, strict=True))
    taken = {spot.box for spot in face.spots}
    return replace(face, spots=[*face.spots, *(spot for spot in plates if spot.box not in taken)])


def _of_lesson(snapshot: Snapshot, language: str) -> TouchScreen:
    _ = words(language)
    table, face = snapshot.table, lesson.lesson_face(snapshot, language, on_page=True)
    title, players = lesson.lesson_title(table), [] if face.plates else _players(snapshot, LEARNER)
    if teaching.over(table):
        face = replace(face, keys=lesson.parting_keys(table, _, on_page=True))
        return TouchScreen(title, lesson.last_words(table, _), face, players=players)
    face = _signed(face, table.id, table.seats[LEARNER].since, LEARNER)
    face = replace(face, keys=[*face.keys, *lesson.onward_keys(table, _)])
    events, row = lesson.news(snapshot, language), lesson.lesson_row(table, _, Setting())
    return TouchScreen(title, f"🎓 {lesson.how_far(table)}", face, events, row, players, yours=True)


def _players(snapshot: Snapshot, seat: int | None) -> list[Player]:
    table, due = snapshot.table, snapshot.due()
    return [
        Player(player.name, index in due, index == seat, str(Payload("peek", str(index), table.id)))
        for index, player in enumerate(table.seats)
    ]


def touch_screen(
    snapshot: Snapshot,
    audience: Audience,
    seat: int | None,
    language: str,
    bests: Sequence[int] = (),
    newcomers: tuple[int, ...] = (),
) -> TouchScreen:
    """Without a seat it has the public view."""
    _ = words(language)
    table, game = snapshot.table, game_of(snapshot.table)
    if not table.begun:
        return _of_chat(result(snapshot, language) if table.ended else lobby(snapshot, audience, language))
    if table.is_lesson:
        return _of_lesson(snapshot, language)
    scene = scene_of(snapshot, language, seat)
    face = game.touch(scene, seat, "" if seat is None else table.seats[seat].draft)
    if face.playback and seat is not None:
        # All pages share one drawing of it, so it must be the public one.
        face = replace(face, playback=game.touch(scene_of(snapshot, language), None, "").playback)
    if table.ended:
        ended = _of_chat(result(snapshot, language, bests))
        return replace(ended, face=replace(ended.face, playback=face.playback))
    look_back = button(_("Look back"), "lookback", table=table.id)
    if seat is None:
        face = replace(face, text="", keys=(), spots=(), sling=None)
        row = Keys(
            (
                button(_("🔍 See all"), "overview", table=table.id),
                look_back,
                button(_("More…"), "more", table=table.id),
            )
        )
    else:
        face, row = (
            _signed(face, table.id, table.seats[seat].since, seat),
            table_row(table, _, seat, Setting(look_back=True, newcomers=newcomers)),
        )
    players = _players(snapshot, seat)
    if face.plates:
        face, players = _with_plates(face, players), []
    events = told(snapshot, scene)[-_EVENTS_SHOWN:]
    standing = [line for _rank, line in notes(table, _) if line]
    standing += [_("🎓 New to this game? Press Learn.")] if newcomers else []
    yours = seat in table.awaited()
    status = _("▶ It is your move.") if yours and not table.paused else whose_move(snapshot, _)
    return TouchScreen(title_of(table), status, face, events, row, players, yours, standing)


def players_board(snapshot: Snapshot, seat: int, language: str) -> Screen:
    """As the others see it."""
    table = snapshot.table
    picture = game_of(table).touch(scene_of(snapshot, language), seat, "").picture
    return Screen(f"{title_of(table)} · {table.seats[seat].name}", "", picture=picture)
