"""A finished picture as a small PNG, quickly."""

from functools import cache
from io import BytesIO
from pathlib import Path

from PIL import Image

COLOURS = 256
PALETTES = Path(__file__).parent / "palettes"


@cache
def _stored_palette(name: str) -> Image.Image | None:
    """Pillow remembers the nearest entry for each colour in a palette, so a lasting one is three times as quick."""
    if not name or not (path := PALETTES / f"{name}.png").exists():
        return None
    with Image.open(path) as file:
        palette = file.copy()
    # The first use sets that memory up, which two threads must not do at once.
    Image.new("RGB", (1, 1)).quantize(palette=palette, dither=Image.Dither.NONE)
    return palette


def _own_palette(image: Image.Image) -> Image.Image:
    sample = image.resize((image.width // 3, image.height // 3), Image.Resampling.NEAREST)
    return sample.quantize(COLOURS, Image.Quantize.FASTOCTREE)


def indexed(image: Image.Image, palette: str) -> Image.Image:
    """In the palette that `scripts.palettes` stored under this name, or else in one of its own."""
    return image.quantize(palette=_stored_palette(palette) or _own_palette(image), dither=Image.Dither.NONE)


def encode(image: Image.Image, palette: str) -> bytes:
    file = BytesIO()
    indexed(image, palette).save(file, "PNG", compress_level=2)
    return file.getvalue()
