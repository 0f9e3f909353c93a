"""Type: one bundled font, with each letter rendered once."""

import unicodedata
from functools import lru_cache
from importlib.resources import files

from anyascii import anyascii
from PIL import Image, ImageDraw, ImageFont

REGULAR, BOLD, BLACK = 480, 700, 900
_FILE = str(files("fontpkg_noto_sans") / "files" / "NotoSans[wdth,wght].ttf")
# The font's own width axis squeezes a long word before anything has to be cut off.
_STRETCHES = (100, 88, 75, 63)

# Size, weight and stretch.
Style = tuple[int, int, int]


# Each face holds about a megabyte.
@lru_cache(maxsize=6)
def font(size: int, weight: int = REGULAR, stretch: int = 100) -> ImageFont.FreeTypeFont:
    face = ImageFont.truetype(_FILE, size, layout_engine=ImageFont.Layout.BASIC)
    face.set_variation_by_axes([weight, stretch])
    return face


@lru_cache(maxsize=4096)
def _has_glyph(character: str) -> bool:
    def shape(text: str) -> bytes:
        return bytes(font(24).getmask(text))

    return character.isascii() or shape(character) != shape("\U0010ffff")


def drawable(text: str) -> str:
    """The text without what would show as an empty box: other scripts are transliterated, emoji go."""
    if text.isascii():
        return text
    kept = []
    for character in unicodedata.normalize("NFC", text):
        kind = unicodedata.category(character)
        if kind[0] != "C" and _has_glyph(character):
            kept.append(character)
        elif kind[0] in "LN":
            kept.append(anyascii(character))
    return " ".join("".join(kept).split()) or anyascii(text).replace(":", " ").replace("_", " ").strip()


@lru_cache(maxsize=8192)
def _advance(character: str, style: Style) -> float:
    return font(*style).getlength(character)


@lru_cache(maxsize=2048)
def _glyph(character: str, style: Style) -> tuple[Image.Image, int, int]:
    """Its mask, and that mask's corner as seen from the pen on the baseline."""
    face = font(*style)
    left, top, right, bottom = map(int, face.getbbox(character, anchor="ls"))
    mask = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(mask).text((-left, -top), character, 255, face, anchor="ls")
    return mask, left, top


def _length(text: str, style: Style) -> float:
    return sum(_advance(character, style) for character in text)


def _fitted(text: str, size: int, weight: int, room: int | None) -> tuple[str, Style]:
    for stretch in _STRETCHES:
        style = size, weight, stretch
        if room is None or _length(text, style) <= room:
            return text, style
    while len(text) > 1 and _length(text + "…", style) > (room or 0):
        text = text[:-1].rstrip()
    return text + "…", style


@lru_cache(maxsize=640)
def line(text: str, size: int, weight: int = REGULAR, room: int | None = None) -> Image.Image:
    """The text as a mask at most `room` wide, with the middle of its capitals at half height."""
    text, style = _fitted(drawable(text), size, weight, room)
    height = 2 * round(size * 0.72)
    mask = Image.new("L", (round(_length(text, style)) + 2, height))
    pen, baseline = 1.0, height // 2 + round(size * 0.36)
    # Letter by letter, so that a new name needs no face: opening one takes longer than a whole picture.
    for character in text:
        glyph, left, top = _glyph(character, style)
        mask.paste(255, (round(pen) + left, baseline + top), glyph)
        pen += _advance(character, style)
    # The screens' contract follows this into the finished picture, to find its smallest type.
    mask.info["type"] = size, text
    return mask
