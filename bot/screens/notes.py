"""The lines of a caption that are the table's own. Each has a rank, by which `caption` keeps or drops it."""

from collections.abc import Sequence

import msgspec
from babel.dates import format_datetime

from bot.host.zones import local_time, zone_name
from bot.screens.caption import short
from bot.screens.scenes import AnyScene, line_of
from bot.screens.seats import applicants_note
from bot.screens.spans import span
from bot.table.model import Seat, Table
from bot.table.snapshot import Snapshot
from bot.table.timing import deadline_of
from render.scene import Happening, Words

Ranked = list[tuple[int, str]]
_NAMES_LISTED = 3
_MISSED_ROOM = 210


def listed(seats: Sequence[Seat], _: Words) -> str:
    names = [short(seat.name) for seat in seats]
    if len(names) > _NAMES_LISTED:
        names[_NAMES_LISTED - 1 :] = [_("{count} others", count=len(names) - _NAMES_LISTED + 1)]
    return _.listed(names)


def _stand_in_note(seat: Seat, _: Words) -> str:
    name = short(seat.name)
    if seat.left:
        return _("{name} has left, and a stand-in plays on. /join takes the seat.", name=name)
    if seat.stand_in == "turn":
        return _("Time is up: a stand-in plays this turn for {name}.", name=name)
    if seat.stand_in:
        return _("A stand-in plays until {name} is back.", name=name)
    return _("Time was up, so a stand-in played for {name}.", name=name) if seat.covered else ""


def _deadline_note(table: Table, _: Words) -> tuple[int, str]:
    for seat in (table.seats[index] for index in table.awaited() if table.deadline):
        if (end := deadline_of(table, seat)) > seat.awaited_at + table.deadline + 1:
            until = format_datetime(local_time(end, seat.zone), "EEE HH:mm", locale=_.language)
            text = _(
                "🌙 Quiet hours: {name} has until {until} ({zone}).",
                name=short(seat.name),
                until=until,
                zone=zone_name(seat.zone),
            )
            return 1, text
    return 3, _("⏱ {time} for each move.", time=span(table.deadline, _)) if table.deadline else ""


def nights_note(table: Table, _: Words) -> str:
    unknown = [seat for seat in table.seats if table.slow and seat.present and not seat.zone]
    return (
        _("🌙 Nights are not protected for {names}: I know no time zone.", names=listed(unknown, _))
        if unknown
        else ""
    )


def lesson_offer(table: Table, newcomers: Sequence[int], _: Words) -> str:
    names = listed([table.seats[index] for index in newcomers], _)
    return _("🎓 {names}: new to this game? /learn shows it in 3 minutes.", names=names) if newcomers else ""


def notes(table: Table, _: Words) -> Ranked:
    ordering = [seat for seat in table.seats if seat.orders and seat.present]
    return [
        *((3 if seat.left else 1, _stand_in_note(seat, _)) for seat in table.seats),
        (1, _("⚙ Standing orders: {names}", names=listed(ordering, _)) if ordering else ""),
        (3, applicants_note(table, _)),
        _deadline_note(table, _),
        (4, nights_note(table, _)),
    ]


def missed(snapshot: Snapshot, scene: AnyScene, seats: Sequence[Seat], _: Words) -> Ranked:
    """The last thing that each player did while these seats were away, and a count of those who do not fit."""
    since = min(seat.last_move for seat in seats)
    latest = [
        seat.last_event for seat in snapshot.table.seats if seat.last_event and seat.last_event.number > since
    ]
    lines = [
        line_of(
            snapshot.table,
            scene,
            Happening(
                each.number, each.seat, msgspec.json.decode(each.event, type=snapshot.engine.event_type)
            ),
        )
        for each in sorted(latest, key=lambda each: each.number)
    ]
    while len("\n".join(lines)) > _MISSED_ROOM:
        del lines[0]
    earlier = len(latest) - len(lines)
    others = (
        _.plural("{count} more player has moved.", "{count} more players have moved.", earlier)
        if earlier
        else ""
    )
    return [(2, line) for line in (others, *lines)]
