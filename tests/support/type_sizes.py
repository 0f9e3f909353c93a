"""Finds a picture's smallest type, by following each line of text through every paste and resize."""

import sys
from contextlib import contextmanager
from dataclasses import dataclass
from unittest.mock import patch

from PIL.Image import Image

from render import png

# `lettering.line` notes the size and the text under this key. Pillow hands `info` on to copies and conversions.
_TYPE = "type"


@dataclass(frozen=True)
class Drawn:
    width: int
    height: int
    bytes: int
    # The size and the text, or None for a picture without any.
    smallest: tuple[float, str] | None


def _pasting(paste):
    def pasted(self, im, box=None, mask=None):
        paste(self, im, box, mask)
        if found := [
            each.info[_TYPE] for each in (self, im, box, mask) if _TYPE in getattr(each, "info", ())
        ]:
            self.info[_TYPE] = min(found)

    return pasted


def _compositing(composite):
    def composited(self, im, *arguments, **options):
        composite(self, im, *arguments, **options)
        if found := [each.info[_TYPE] for each in (self, im) if _TYPE in each.info]:
            self.info[_TYPE] = min(found)

    return composited


def _scaling(scale):
    def scaled(self, *arguments, **options):
        result = scale(self, *arguments, **options)
        if _TYPE in self.info:
            size, text = self.info[_TYPE]
            _, top, _, bottom = options.get("box") or (0, 0, *self.size)
            result.info[_TYPE] = size * result.height / (bottom - top), text
        return result

    return scaled


def _forget_sprites():
    """A sprite that was cached before would hide its type."""
    for name, module in list(sys.modules.items()):
        if name.startswith("render.") and name not in ("render.lettering", "render.png"):
            for value in list(vars(module).values()):
                if hasattr(value, "cache_clear") and value.__module__ == name:
                    value.cache_clear()


@contextmanager
def measuring():
    """Yields a function that draws a `Picture` and measures it."""
    finished, indexed = [], png.indexed

    def keep(image, palette):
        finished[:] = [image]
        return indexed(image, palette)

    def measure(picture):
        data = picture.draw()
        image = finished.pop()
        return Drawn(*image.size, len(data), image.info.get(_TYPE))

    _forget_sprites()
    with (
        patch.object(png, "indexed", keep),
        patch.multiple(
            Image,
            paste=_pasting(Image.paste),
            alpha_composite=_compositing(Image.alpha_composite),
            resize=_scaling(Image.resize),
            reduce=_scaling(Image.reduce),
        ),
    ):
        yield measure
