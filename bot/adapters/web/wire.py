"""What goes over a page's socket. No view ever does: only pictures, labels and actions."""

from collections.abc import Sequence
from typing import Annotated, Any

from msgspec import Meta, Struct

from bot.chat import Answer, Button, Keys
from bot.chat.payload import read_payload
from bot.handlers.registry import COMMANDS
from bot.screens.touch import TouchScreen
from render.spots import Flight


class Hello(Struct, tag="hello"):
    token: str
    visible: bool = True


class Pressed(Struct, tag="press"):
    id: Annotated[str, Meta(pattern="^[A-Za-z0-9]{8,32}$")]
    action: str


class Visible(Struct, tag="visible"):
    visible: bool


Incoming = Hello | Pressed | Visible


class Frame:
    """A JSON message, and the pictures that follow it."""

    def __init__(self, type: str, **fields: Any) -> None:
        self.fields = {"type": type, "blobs": 0, **fields}
        self.blobs: list[bytes] = []

    def attach(self, blob: bytes) -> int:
        self.blobs.append(blob)
        self.fields["blobs"] = len(self.blobs)
        return len(self.blobs) - 1


def works_on_page(action: str) -> bool:
    command = COMMANDS.get(read_payload(action).command)
    return command is not None and command.on_page


def _rows(keys: Sequence[Keys]) -> list[list[Button]]:
    groups = [
        (
            [key for key in group.buttons if works_on_page(key.action) or (key.url and not key.app)],
            group.per_row,
        )
        for group in keys
    ]
    return [buttons[at : at + width] for buttons, width in groups for at in range(0, len(buttons), width)]


def table_frame(id: str, screen: TouchScreen, language: str) -> Frame:
    """Without its pictures."""
    face = screen.face
    return Frame(
        "table",
        table=id,
        title=screen.title,
        language=language,
        status=screen.status,
        yours=screen.yours,
        text=face.text,
        events=screen.events,
        notes=screen.notes,
        twin=face.picture.twin if face.picture else "",
        picture={"blob": None} if face.picture else None,
        spots=face.spots,
        sling=face.sling,
        tumble=None,
        playback=None,
        keys=_rows(face.keys),
        urgent=face.urgent,
        tableKeys=screen.table_keys.buttons,
        players=screen.players,
    )


def add_flight(frame: Frame, flight: Flight) -> None:
    frame.fields["playback"] = {
        "background": frame.attach(flight.background),
        "paths": [{"sprite": frame.attach(path.sprite), "points": path.points} for path in flight.paths],
    }


def answer_frame(id: str, answer: Answer) -> Frame:
    frame = Frame(
        "answer",
        id=id,
        tone=answer.tone,
        text=answer.text,
        confirm=answer.confirm,
        decline=answer.decline,
        dismiss=answer.dismiss,
        inPlace=answer.in_place,
        page=None,
    )
    if page := answer.message:
        frame.fields["page"] = {
            "title": page.title,
            "text": page.text,
            "twin": page.twin,
            "keys": _rows(page.keys),
            "picture": frame.attach(page.picture.data) if page.picture else None,
        }
    return frame
