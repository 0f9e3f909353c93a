"""What things in the school are called."""

from engines.icecool.course import points
from engines.icecool.moves import STRENGTHS, Technique
from engines.icecool.state import TURNS, Board, Event, Shot, View
from render.scene import N_, Scene, Words

IcecoolScene = Scene[View, Event]

DOOR_LETTERS = "ABCDEF"
ROOM_NAMES = (N_("Classroom"), N_("Gym"), N_("Kitchen"), N_("Dining hall"), N_("Common room"))
IN_ROOM = (
    N_("in the classroom"),
    N_("in the gym"),
    N_("in the kitchen"),
    N_("in the dining hall"),
    N_("in the common room"),
)
TECHNIQUE_NAMES: dict[Technique, str] = {
    "": N_("straight"),
    "left": N_("curving left"),
    "right": N_("curving right"),
    "jump": N_("as a jump"),
}
STRENGTH_NAMES: dict[float, str] = dict(
    zip(STRENGTHS, (N_("Tiny"), N_("Soft"), N_("Firm"), N_("Hard"), N_("Wild")), strict=True)
)
# The spots that buttons offer the catcher, by the sign that marks each in the picture.
PLACES = {"X": (270, 490), "Y": (410, 520), "Z": (490, 430)}


def plain(number: float) -> str:
    """As the notation writes it."""
    return f"{number:g}"


def letters(doors: tuple[int, ...], _: Words) -> str:
    return _.listed(DOOR_LETTERS[door] for door in doors)


def catcher_of(board: Board, shot: Shot) -> int | None:
    """Who was the catcher in that flick, which may have ended its round."""
    return None if board.alone else (board.round - bool(shot.ending)) % board.players


def last_flick(scene: IcecoolScene) -> tuple[int, Shot] | None:
    """With the number of its move, while it is still to be seen."""
    flicks = [happening.number for happening in scene.events if happening.event.kind == "flick"]
    shot = scene.view.board.last
    return (flicks[-1], shot) if shot and flicks else None


def turn_of(board: Board) -> int:
    return (board.turns - (board.going_on is not None)) // board.players + 1


def round_of(scene: IcecoolScene) -> str:
    _ = scene.words
    board = scene.view.board
    if board.over:
        return _("Game over")
    if board.alone:
        return _("Course · flick {turn}/{turns}", turn=turn_of(board), turns=TURNS)
    if board.last and board.last.ending:
        return _("Round {round} of {rounds} is over", round=board.round, rounds=board.rounds)
    if board.placing:
        return _("Round {round} of {rounds}", round=board.round + 1, rounds=board.rounds)
    return _(
        "Round {round} of {rounds} · turn {turn}/{turns}",
        round=board.round + 1,
        rounds=board.rounds,
        turn=turn_of(board),
        turns=TURNS,
    )


def status(scene: IcecoolScene) -> str:
    _ = scene.words
    board = scene.view.board
    if board.over and board.alone:
        return _.plural(
            "{name} scored {count} point", "{name} scored {count} points", points(board), name=scene.names[0]
        )
    if board.over:
        names = [scene.names[seat] for seat in scene.winners]
        return _.plural("{names} wins!", "{names} win!", len(names), names=_.listed(names))
    name = scene.names[board.seat]
    if board.placing:
        return _("{name} is the catcher and picks a spot", name=name)
    if board.going_on is not None:
        return _("{name} has an extra flick", name=name)
    if board.seat == board.catcher:
        return _("{name} hunts the runners", name=name)
    return _("{name} goes for fish", name=name)
