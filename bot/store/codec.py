"""Reading stored JSON that carries a format version."""

from typing import TypeVar

import msgspec

from bot.table.transaction import NewerFormat, Unreadable

Stored = TypeVar("Stored", bound=msgspec.Struct)

encode = msgspec.json.encode


class _Versioned(msgspec.Struct):
    format: int


def decode(data: bytes, kind: type[Stored], newest: int) -> Stored:
    try:
        if (version := msgspec.json.decode(data, type=_Versioned).format) > newest:
            raise NewerFormat(f"{kind.__name__} format {version}")
        return msgspec.json.decode(data, type=kind)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise Unreadable(f"{kind.__name__}: {error}") from error
