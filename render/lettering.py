"""Type: one bundled font, with each line of text rendered once."""

import unicodedata
from functools import lru_cache
from importlib.resources import files

from anyascii import anyascii
from PIL import Image, ImageDraw, ImageFont

REGULAR, BOLD, BLACK = 480, 700, 900
_FILE = str(files("fontpkg_noto_sans") / "files" / "NotoSans[wdth,wght].ttf")
# The font's own width axis squeezes a long word before anything has to be cut off.
_STRETCHES = (100, 88, 75, 63)


# Each face holds about a megabyte.
@lru_cache(maxsize=12)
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


def _fitted(text: str, size: int, weight: int, room: int | None) -> tuple[str, ImageFont.FreeTypeFont]:
    for stretch in _STRETCHES:
        face = font(size, weight, stretch)
        if room is None or face.getlength(text) <= room:
            return text, face
    while len(text) > 1 and face.getlength(text + "…") > (room or 0):
        text = text[:-1].rstrip()
    return text + "…", face


@lru_cache(maxsize=2048)
def line(text: str, size: int, weight: int = REGULAR, room: int | None = None) -> Image.Image:
    """The text as a mask at most `room` wide, with the middle of its capitals at half height."""
    text, face = _fitted(drawable(text), size, weight, room)
    height = 2 * round(size * 0.72)
    mask = Image.new("L", (round(face.getlength(text)) + 2, height))
    ImageDraw.Draw(mask).text((1, height // 2 + round(size * 0.36)), text, 255, face, anchor="ls")
    return mask
