"""Reading stored JSON that carries a format version."""

from typing import TypeVar

import msgspec

from bot.host.errors import NewerFormat, Unreadable

Stored = TypeVar("Stored", bound=msgspec.Struct)

encode = msgspec.json.encode


class _Versioned(msgspec.Struct):
    format: int


def decode_plain(data: bytes, kind: type[Stored], name: str = "") -> Stored:
    try:
        return msgspec.json.decode(data, type=kind)
    except (msgspec.DecodeError, UnicodeDecodeError, TypeError) as error:
        raise Unreadable(f"{name or kind.__name__}: {error}") from error


def decode(data: bytes, kind: type[Stored], newest: int) -> Stored:
    if (version := decode_plain(data, _Versioned, kind.__name__).format) > newest:
        raise NewerFormat(f"{kind.__name__} format {version}")
    return decode_plain(data, kind)
