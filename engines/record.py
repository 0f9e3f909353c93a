"""The record of a game, as `/export` writes it and the command line reads it."""

import json
import re
from typing import Annotated, Any

import msgspec
from bs4 import UnicodeDammit
from msgspec import Meta, Struct

from engines.chance import TREMOR

FORMAT = 1
MAX_BYTES = 2_000_000
MAX_DEPTH = 16


class RecordError(Exception):
    """The file is no record that can be played. The text names the cause."""


class Entry(Struct, array_like=True, frozen=True):
    player: str
    move: str
    outcome: Any = None


class Record(Struct, kw_only=True, omit_defaults=True, frozen=True):
    format: int = 0
    game: str
    players: list[str]
    # Whose seat has changed hands: their name, and the name in `players` of the seat that they held.
    replaced: dict[str, str] | None = None
    options: dict[str, str | int] | None = None
    dice: list[Annotated[int, Meta(ge=1, le=6)]] | None = None
    decks: dict[str, list[str | int | None]] | None = None
    tremors: list[Annotated[int, Meta(ge=-TREMOR, le=TREMOR)]] | None = None
    method: int | None = None
    commitment: str | None = None
    seed: str | None = None
    salt: str | None = None
    moves: list[Entry]


def write_record(record: Record) -> bytes:
    """JSON with a line for each field and each move."""
    fields = msgspec.to_builtins(record)
    entries = (move[:2] if move[2] is None else move for move in fields.pop("moves"))
    moves = ",\n".join("  " + json.dumps(entry, ensure_ascii=False) for entry in entries)
    head = "".join(f' "{key}": {json.dumps(value, ensure_ascii=False)},\n' for key, value in fields.items())
    return f'{{\n{head} "moves": [\n{moves}\n ]\n}}\n'.encode()


def saved_text(data: bytes) -> UnicodeDammit:
    """A file's text and encoding, as editors save it: with a byte-order mark, as UTF-8, or in Windows' own."""
    # Of no bytes at all, the library would log that it could not decode them.
    return UnicodeDammit(data or b"\n", user_encodings=["utf-8", "cp1252", "latin-1"])


def _depth(text: str) -> int:
    deepest = depth = 0
    for token in re.findall(r'"(?:[^"\\]|\\.)*+"?|[\[\]{}]', text):
        depth += (token in ("[", "{")) - (token in ("]", "}"))
        deepest = max(deepest, depth)
    return deepest


def _tidy_keys(fields: dict[str, Any]) -> dict[str, Any]:
    return {key.strip().lower(): value for key, value in fields.items()}


def read_record(data: bytes) -> Record:
    if len(data) > MAX_BYTES:
        raise RecordError(f"the file is larger than a record may be ({MAX_BYTES:,} bytes)")
    text = (saved_text(data).unicode_markup or "").strip().rstrip("\x1a")
    # A record pasted from a chat may still have its code fence.
    text = text.removeprefix("```json").strip("`")
    if _depth(text) > MAX_DEPTH:
        raise RecordError(f"the file is nested deeper than a record may be ({MAX_DEPTH} levels)")
    try:
        fields = json.loads(text)
    except ValueError as error:
        raise RecordError(f"the file is not JSON ({error}); /export writes a valid record") from None
    if re.search("[\ud800-\udfff]", json.dumps(fields, ensure_ascii=False)):
        raise RecordError("the record is malformed: a text in it has half of a character, such as \\ud800")
    if not isinstance(fields, dict):
        raise RecordError("a record is one JSON object, with `game`, `players` and `moves`")
    fields = _tidy_keys(fields)
    for name in ("options", "decks"):
        if isinstance(fields.get(name), dict):
            fields[name] = _tidy_keys(fields[name])
    if isinstance(version := fields.get("format"), int) and version > FORMAT:
        raise RecordError(f"the record has format {version}, and this release reads {FORMAT}; please upgrade")
    try:
        return msgspec.convert(fields, Record, strict=False)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise RecordError(f"the record is malformed: {error}") from None
