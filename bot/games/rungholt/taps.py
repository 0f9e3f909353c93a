"""What a tap on the touch table does to an entry. A second tap on the same thing takes it back.

A tap names its thing and nothing of the entry, so those of a trace hold in any order, with no redraw between.
"""

from bot.games.base import NO_SUCH_BUTTON
from bot.games.rungholt.entry import DITCH_PAGE, Entry, dam_step
from bot.games.rungholt.places import DIE_PAGES
from engines.base import Refusal
from engines.rungholt import rules
from engines.rungholt.moves import Dam, Ditch, Flood, Turn, parse

PLACED = ("dam", "ditch")


def placing(entry: Entry) -> str:
    """The measure whose places the map offers, if any."""
    if entry.water:
        return ""
    if entry.measure:
        return entry.measure if entry.measure in PLACED else ""
    order = PLACED[::-1] if entry.aim == DITCH_PAGE else PLACED
    return next((name for name in order if name in entry.offered), "")


def _measure(entry: Entry, name: str) -> Entry | Refusal:
    if name == entry.measure:
        return entry.bare()
    if name not in PLACED or name not in entry.offered:
        return entry.taking(name)
    return entry.flooded().bare().aimed(DITCH_PAGE if name == "ditch" else "")


def _cross(entry: Entry, move: Flood, field: int) -> Entry | Refusal:
    # A ditch that holds one cross can take the next.
    in_front = entry.water and entry.island.front(entry.water[0]) >> field & 1
    return entry.without(move) if move in entry.moves and not in_front else entry.put(str(move))


def _face(entry: Entry, move: Turn) -> Entry | Refusal:
    """The face that was thrown takes that die's turn back."""
    start = entry.unturned()
    if start.state.dice[move.die] != move.face:
        return entry.put(str(move))
    return start if entry.state.dice[move.die] != move.face else entry.aimed("")


def tapped(entry: Entry, thing: str) -> Entry | Refusal:
    """The thing is a measure, a die's page, or a move."""
    if thing in rules.MEASURES:
        return _measure(entry, thing)
    if thing in DIE_PAGES:
        return entry.turning_to("" if entry.aim == thing else thing)
    match move := parse(thing):
        case Flood(int(field)):
            return _cross(entry, Flood(field), field)
        case Dam(int(edge)):
            return (
                entry.without(Dam(edge)) if move in entry.moves else entry.put(dam_step(entry.island, edge))
            )
        case Ditch(int()):
            return entry.bare().aimed(DITCH_PAGE) if move in entry.moves else entry.put(str(move))
        case Turn():
            return _face(entry, move)
    return NO_SUCH_BUTTON


def suggested(entry: Entry) -> Entry | Refusal:
    """With what the map is waiting for: the water, the dams or the ditch."""
    return entry.taking(name) if (name := placing(entry)) else entry.aimed("").flooded()
