"""The board and the panels: a game's face, framed by what every table shows."""

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from bot.chat import Button, Keys
from bot.chat.payload import Payload
from bot.screens.caption import MOST, caption, short
from bot.screens.result import result
from bot.screens.scenes import game_of, scene_of, title_of, told
from bot.screens.screen import Screen, button
from bot.screens.spans import span
from bot.table.model import By, Seat, Table
from bot.table.snapshot import Snapshot
from bot.texts import words
from render.scene import Words

# With so many people deciding at once, a Telegram group's 20 messages a minute are felt.
_BUSY_FROM = 3
_NAMES_LISTED = 3


def _listed(seats: Sequence[Seat], _: Words) -> str:
    names = [short(seat.name) for seat in seats]
    if len(names) > _NAMES_LISTED:
        names[_NAMES_LISTED - 1 :] = [_("{count} others", count=len(names) - _NAMES_LISTED + 1)]
    return _.listed(names)


def whose_move(snapshot: Snapshot, _: Words) -> str:
    table = snapshot.table
    if table.ended:
        return _("🏁 The game is over.")
    if table.paused:
        return _("⏸ Paused, because nobody has played for three rounds.")
    awaited = [table.seats[index] for index in table.awaited()]
    if len(awaited) == 1:
        return _("▶ {name}, it is your move.", name=short(awaited[0].name, 20))
    if awaited:
        return _("▶ Waiting for {names}.", names=_listed(awaited, _))
    choosing = (
        table.seats[at] for at in snapshot.due() if snapshot.engine.forced(snapshot.state, at) is None
    )
    if not (thinking := [seat for seat in choosing if seat.automatic]):
        return _("🎲 The next throw is coming…")
    listed = _listed(thinking, _)
    if all(seat.level for seat in thinking):
        return _.plural("⏳ {names} is thinking…", "⏳ {names} are thinking…", len(thinking), names=listed)
    return _("⏳ The computer is moving for {names}…", names=listed)


def _stand_in_note(seat: Seat, _: Words) -> str:
    name = short(seat.name)
    if seat.left:
        return _("{name} has left, and a stand-in plays on. /join takes the seat.", name=name)
    if seat.stand_in == "turn":
        return _("Time is up: a stand-in plays this turn for {name}.", name=name)
    if seat.stand_in:
        return _("A stand-in plays until {name} is back.", name=name)
    return _("Time was up, so a stand-in played for {name}.", name=name) if seat.covered else ""


def notes(table: Table, _: Words) -> list[tuple[int, str]]:
    ordering = [seat for seat in table.seats if seat.orders and seat.present]
    return [
        *((3 if seat.left else 1, _stand_in_note(seat, _)) for seat in table.seats),
        (3, _("⚙ Standing orders: {names}", names=_listed(ordering, _)) if ordering else ""),
        (3, _("⏱ {time} for each move.", time=span(table.deadline, _)) if table.deadline else ""),
    ]


def _events(lines: Sequence[str]) -> list[tuple[int, str]]:
    """The last one, and the one before if there is room."""
    return [*((4, line) for line in lines[-2:-1]), *((2, line) for line in lines[-1:])]


def signed(keys: Sequence[Keys], table: str, decision: int, panel_of: int | None) -> list[Keys]:
    """A game's buttons, each naming its table and the decision that it was drawn for."""

    def sign(key: Button) -> Button:
        return replace(key, action=str(Payload("act", key.action, table, decision, panel_of)))

    return [replace(group, buttons=tuple(map(sign, group.buttons))) for group in keys]


def _undo(table: Table, _: Words, seat: int | None) -> Button:
    """On the board it says whose move it takes back. Where several move at once, it never changes."""
    movers = [entry.seat for entry in table.undo_log.moves if entry.by is By.PERSON] if table.undo_log else []
    action = str(
        Payload("undo", "", table.id, table.decision if seat is None else table.seats[seat].since, seat)
    )
    if sum(player.present for player in table.seats) == 1:
        return Button(_("↩ Undo"), action, disabled=not movers)
    if game_of(table).simultaneous:
        return Button(_("↩ My move"), action)
    if seat is None and movers:
        return Button(f"↩ {short(table.seats[movers[-1]].name, 7)}", action)
    return Button(_("↩ Undo"), action, disabled=seat not in movers)


def table_row(
    table: Table, _: Words, seat: int | None, extra: Button | None, *, narrow: bool = False
) -> Keys:
    """One row, whatever happens. `seat` is a panel's. A `narrow` row has four places, since `extra` is long."""
    id, concerned = table.id, table.seats if seat is None else [table.seats[seat]]
    middle = [*([] if narrow else [button(_("🔍 Table"), "overview", table=id)]), *filter(None, [extra])]
    if table.paused or any(player.stand_in for player in concerned):
        middle = [*middle[-1:], button(_("I am back"), "back", table=id, style="primary")]
    elif seat is None and any(player.overdue for player in concerned):
        middle = [*middle[-1:], button(_("⏰ Stand-in"), "standin", table=id)]
    hint = [button(_("💡 Hint"), "hint", table=id)] if table.hints else []
    return Keys((*hint, _undo(table, _, seat), *middle, button(_("More…"), "more", table=id)), 5)


@dataclass(frozen=True)
class Touch:
    """There is a touch table. With `app`, the button opens it by itself."""

    app: str = ""


def _way_out(table: Table, _: Words, touch: Touch | None, *, shared: bool) -> Button | None:
    """To where playing is quicker. `shared` is a screen that spends a Telegram group's messages."""
    if touch and touch.app:
        return Button(_("Open table"), url=touch.app, app=True)
    if touch:
        return button(_("Open table"), "table", table=table.id)
    return button(_("💬 Private"), "private", table=table.id) if shared else None


def board(snapshot: Snapshot, language: str, *, rationed: bool = False, touch: Touch | None = None) -> Screen:
    """Of a running game."""
    _ = words(language)
    table, game, scene = snapshot.table, game_of(snapshot.table), scene_of(snapshot, language)
    drafts = {index: seat.draft for index, seat in enumerate(table.seats) if seat.draft}
    face = game.group_board(scene) if rationed else game.board(scene, drafts)
    busy = rationed and game.simultaneous and sum(seat.present for seat in table.seats) >= _BUSY_FROM
    quicker = _("“Open table” is quicker.") if touch else _("💬 Private is quicker.")
    # While only computers are to move, instructions would be addressed to nobody.
    now = [(0, whose_move(snapshot, _)), (0, face.text if table.awaited() else "")]
    text = caption(
        title_of(table),
        [*_events(told(snapshot, scene)), *now, *notes(table, _), (3, quicker if busy else "")],
    )
    pressable = any(table.seats[index].present for index in scene.due)
    # A keypad that everyone shares stays through the pause before a throw, so that the board does not jump.
    idle = game.idle_keys(scene.words) or (face.keys if game.simultaneous else ())
    offered = face.keys if pressable else idle
    keys = [
        *signed(offered, table.id, table.decision, None),
        table_row(
            table, _, None, _way_out(table, _, touch, shared=rationed), narrow=bool(touch) and rationed
        ),
    ]
    return Screen(title_of(table), text, keys, face.picture)


def panel(
    snapshot: Snapshot, index: int, language: str, *, confidential: bool, touch: Touch | None = None
) -> Screen:
    _ = words(language)
    table = snapshot.table
    if table.ended:
        return result(snapshot, language, buttons=False)
    seat, scene = table.seats[index], scene_of(snapshot, language, index if confidential else None)
    face, deciding = game_of(table).panel(scene, index, seat.draft), index in table.awaited()
    title = f"{title_of(table)} · {short(seat.name)}"
    now = [(0, "" if deciding else whose_move(snapshot, _)), (0, face.text)]
    keys = [
        *signed(face.keys, table.id, seat.since, index),
        table_row(
            table,
            _,
            index,
            _way_out(table, _, touch, shared=not confidential),
            narrow=bool(touch) and not confidential,
        ),
    ]
    # Others' moves would redraw a panel in the group, and the board above it tells them anyway.
    events = told(snapshot, scene) if confidential else []
    if not deciding and len(table.awaited()) <= 1:
        return Screen(title, caption(title, [*_events(events), *now]), keys, face.picture)
    # Where several act at once, each move would cost an edit for every seat, and disturb those still choosing.
    text, aside = caption(title, now), "".join(events[-1:])
    return Screen(title, text, keys, face.picture, aside if len(title + text + aside) + 2 <= MOST else "")
