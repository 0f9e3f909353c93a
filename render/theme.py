"""The colours and measures that make the games' pictures one family."""

Colour = tuple[int, int, int]

WIDTH = 720
MARGIN = 16
HEADER = 64
# The smallest type that a phone shows 10 px high.
SMALL = 22

FELT: Colour = (22, 84, 72)
FELT_DARK: Colour = (13, 56, 50)
FELT_LIGHT: Colour = (150, 204, 186)
PAPER: Colour = (252, 247, 234)
PAPER_DARK: Colour = (241, 232, 210)
RULE: Colour = (214, 201, 172)
INK: Colour = (38, 40, 48)
FADED: Colour = (122, 114, 100)
WHITE: Colour = (255, 255, 255)
GOLD: Colour = (247, 190, 62)
GOLD_PALE: Colour = (255, 234, 172)
RED: Colour = (196, 52, 48)
GREEN: Colour = (24, 122, 78)
BLUE: Colour = (36, 98, 188)

SEATS: tuple[Colour, ...] = (
    (206, 62, 54),
    (36, 104, 196),
    (196, 120, 8),
    (128, 74, 176),
    (16, 136, 140),
    (200, 66, 140),
    (96, 128, 30),
    (92, 100, 116),
)


def mix(first: Colour, second: Colour, share: float) -> Colour:
    """`first` with that share of `second` in it."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(first, second, strict=True))
    return red, green, blue
