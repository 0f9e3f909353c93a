"""Patches as a GIF. Written here because Pillow wants whole frames, and compares each with the one before."""

import struct
from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image, ImageChops

_NOT_ZERO = [0] + [255] * 255


class Frame(NamedTuple):
    """A patch that is laid over the frames before it."""

    patch: Image.Image
    corner: tuple[int, int]
    millis: int


def _news(patch: Image.Image, under: Image.Image) -> tuple[Image.Image, int | None]:
    """The patch with a clear colour wherever it changes nothing, which packs far better, and that colour."""
    changed = ImageChops.difference(patch, under).point(_NOT_ZERO)
    mask = Image.frombytes("L", changed.size, changed.tobytes())
    counts = patch.histogram(mask)
    # Where most of it changes, holes would only break up its runs.
    if 0 not in counts or sum(counts) > 0.6 * patch.width * patch.height:
        return patch, None
    news = Image.new("P", patch.size, clear := counts.index(0))
    news.paste(patch, mask=mask)
    return news, clear


def encode(frames: Sequence[Frame]) -> bytes:
    """The first patch is the whole picture, and all have its palette. Without a loop count, a GIF plays once."""
    shown = frames[0].patch.copy()
    # The flags say that 256 colours follow.
    parts = [b"GIF89a", struct.pack("<HHBxx", *shown.size, 0xF7), bytes(shown.getpalette() or ()).ljust(768)]
    for index, (patch, (x, y), millis) in enumerate(frames):
        box = x, y, x + patch.width, y + patch.height
        news, clear = _news(patch, shown.crop(box)) if index else (patch, None)
        shown.paste(patch, box)
        # That it stays, how long it shows, and its clear colour; where it lies; its pixels, of 8 bits each.
        parts.append(b"!\xf9\x04" + struct.pack("<BHBx", 4 + (clear is not None), millis // 10, clear or 0))
        parts.append(b"," + struct.pack("<HHHHx", x, y, *patch.size))
        parts += b"\x08", news.tobytes("gif", "P"), b"\0"
    return b"".join(parts) + b";"
