"""What a button carries. Old messages keep their buttons, so this format stays readable for good."""

import re
from dataclasses import dataclass

MAX_BYTES = 64
TABLE_ID = r"[a-z0-9]{12}"
_FORMAT = re.compile(rf"1:([a-z]{{1,12}})([0-7]?):({TABLE_ID}|):([0-9]{{0,9}}):([ -~]{{0,60}})")


@dataclass(frozen=True)
class Payload:
    """`1:COMMAND[PANEL SEAT]:TABLE:DECISION:TEXT`."""

    command: str
    text: str = ""
    table: str = ""
    decision: int = 0
    panel_of: int | None = None

    def __str__(self) -> str:
        seat = "" if self.panel_of is None else self.panel_of
        return f"1:{self.command}{seat}:{self.table}:{self.decision or ''}:{self.text}"


def read_payload(data: str) -> Payload:
    """Anything that is no payload of ours reads as the command `unknown`."""
    if not (match := _FORMAT.fullmatch(data)):
        return Payload("unknown")
    command, seat, table, decision, text = match.groups()
    return Payload(command, text, table, int(decision or 0), int(seat) if seat else None)
