"""The maps, and what one player has entered on theirs."""

from functools import cache, lru_cache
from importlib.resources import files

from msgspec import Struct
from msgspec.structs import replace

from engines.rungholt.grid import EVERYWHERE, LINES, edges_of, enclosed_by

MAPS = (1, 2, 3)
# The number of a printed map, or the characters of a fresh one.
Map = int | str
BOXES, BOXES_A_TURN = 12, 4
FIRST_SHIPS, MOST_SHIPS = 3, 6
CITY_POINTS, RESCUE_POINTS = 5, 3


class Chart(Struct, frozen=True):
    """A map before the game: its character for each field, and the sets of fields that the rules speak of."""

    signs: str
    land: int
    inland: int
    resources: int
    city: int

    def points(self, fields: int) -> int:
        """What securing these island fields adds to a score. The city adds by no longer costing."""
        plain = (fields & ~self.city).bit_count() + (fields & self.resources).bit_count()
        return plain + CITY_POINTS * bool(fields & self.city)


@cache
def _printed(number: int) -> str:
    return "".join((files("engines.rungholt") / "maps" / f"{number}.txt").read_text().split())


@lru_cache(maxsize=256)
def chart(map: Map) -> Chart:
    signs = _printed(map) if isinstance(map, int) else map

    def marked(kinds: str) -> int:
        return sum(1 << field for field, sign in enumerate(signs) if sign in kinds)

    return Chart(signs, marked(".:CSBW"), marked(":"), marked("SBW"), marked("C"))


class Island(Struct, frozen=True, array_like=True):
    map: Map
    lost: int = 0
    ditches: int = 0
    # The ditches that hold their first cross.
    soaked: int = 0
    dams: int = 0
    boxes: int = 0
    turns_used: int = 0
    ships: int = FIRST_SHIPS
    rescued: int = 0
    # This round so far: the fields crossed, the dams left of a measure under way, and whether it is over.
    crossed: tuple[int, ...] = ()
    dams_left: int = 0
    done: bool = False

    @property
    def chart(self) -> Chart:
        return chart(self.map)

    @property
    def open(self) -> int:
        return EVERYWHERE & ~self.lost & ~enclosed_by(self.dams)

    @property
    def secured(self) -> int:
        return self.chart.land & enclosed_by(self.dams) & ~self.lost

    @property
    def dry_ditches(self) -> int:
        return self.ditches & ~self.soaked

    @property
    def room(self) -> int:
        """How many crosses the open fields can still take."""
        open = self.open
        return open.bit_count() + (open & self.dry_ditches).bit_count()

    @property
    def turns(self) -> int:
        """The turns of a die that are earned and not used yet."""
        return self.boxes // BOXES_A_TURN - self.turns_used

    @property
    def ditch_sites(self) -> int:
        return self.chart.inland & ~self.ditches & ~self.lost

    @property
    def dam_sites(self) -> int:
        return edges_of(self.chart.land & ~self.lost) & ~self.dams

    @property
    def score(self) -> int:
        return self.chart.points(self.secured) - CITY_POINTS + RESCUE_POINTS * self.rescued

    def front(self, side: int) -> int:
        """The fields that water from this side can take."""
        open = self.open
        for line in LINES[side]:
            if line & open:
                return line & open
        return 0

    def flooded(self, field: int) -> "Island":
        bit, crossed = 1 << field, (*self.crossed, field)
        if self.dry_ditches & bit:
            return replace(self, soaked=self.soaked | bit, crossed=crossed)
        return replace(self, lost=self.lost | bit, crossed=crossed)

    def dammed(self, edge: int) -> "Island":
        return replace(self, dams=self.dams | 1 << edge)

    def ditched(self, field: int) -> "Island":
        return replace(self, ditches=self.ditches | 1 << field, boxes=min(self.boxes + 1, BOXES))
