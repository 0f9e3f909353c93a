"""The board and the panels: a game's face, framed by what every table shows."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.chat import Button, Keys
from bot.chat.payload import Payload
from bot.screens.lobby import lobby
from bot.screens.result import result
from bot.screens.scenes import scene_of, told
from bot.screens.screen import Screen, button, lines, paragraphs
from bot.screens.spans import span
from bot.table.model import By, Seat, Table
from bot.table.transaction import Transaction
from bot.texts import words
from render.scene import Words

EVENTS_SHOWN = 3


def whose_move(sitting: Transaction, _: Words) -> str:
    table = sitting.table
    if table.paused:
        return _("⏸ Paused, because nobody has played for three rounds.")
    names = [table.seats[index].name for index in table.awaited()]
    if len(names) == 1:
        return _("▶ {name}, it is your move.", name=names[0])
    if names:
        return _("▶ Waiting for {names}.", names=_.listed(names))
    choosing = (table.seats[at] for at in sitting.due() if sitting.engine.forced(sitting.state, at) is None)
    if not (thinking := [seat for seat in choosing if seat.automatic]):
        return _("🎲 The next throw is coming…")
    listed = _.listed(seat.name for seat in thinking)
    if all(seat.level for seat in thinking):
        return _.plural("⏳ {names} is thinking…", "⏳ {names} are thinking…", len(thinking), names=listed)
    return _("⏳ The computer is moving for {names}…", names=listed)


def _stand_in_note(seat: Seat, _: Words) -> str:
    if seat.left:
        return _("{name} has left, and a stand-in plays on. /join takes the seat.", name=seat.name)
    if seat.stand_in == "turn":
        return _("Time is up: a stand-in plays this turn for {name}.", name=seat.name)
    if seat.stand_in:
        return _("A stand-in plays until {name} is back.", name=seat.name)
    return _("Time was up, so a stand-in played for {name}.", name=seat.name) if seat.covered else ""


def _notes(table: Table, _: Words) -> str:
    deadline = _("⏱ {time} for each move.", time=span(table.deadline, _)) if table.deadline else ""
    return lines(*(_stand_in_note(seat, _) for seat in table.seats), deadline)


def _signed(keys: Sequence[Keys], table: str, decision: int, panel_of: int | None) -> list[Keys]:
    """A game's buttons, each naming its table and the decision that it was drawn for."""

    def sign(key: Button) -> Button:
        return replace(key, action=str(Payload("act", key.action, table, decision, panel_of)))

    return [replace(group, buttons=tuple(map(sign, group.buttons))) for group in keys]


def _table_keys(table: Table, _: Words, decision: int) -> Keys:
    keys = []
    if table.paused or any(seat.stand_in for seat in table.seats):
        keys.append(button(_("I am back"), "back", table=table.id, style="primary"))
    if any(seat.overdue for seat in table.seats):
        keys.append(button(_("Call the stand-in"), "standin", table=table.id))
    if table.hints and table.awaited():
        keys.append(button(_("💡 Hint"), "hint", table=table.id))
    if table.trail:
        keys.append(Button(_("↩ Undo"), str(Payload("undo", "", table.id, decision))))
    return Keys((*keys, button(_("More…"), "more", table=table.id)), 3)


def _own_keys(table: Table, index: int, _: Words) -> Keys:
    """For a panel that may stand far from the board."""
    seat, keys = table.seats[index], []
    if seat.stand_in or table.paused:
        keys.append(button(_("I am back"), "back", table=table.id, style="primary"))
    if table.hints and index in table.awaited():
        keys.append(button(_("💡 Hint"), "hint", table=table.id))
    if table.trail and any(entry.seat == index and entry.by is By.PERSON for entry in table.trail.moves):
        keys.append(Button(_("↩ Undo"), str(Payload("undo", "", table.id, seat.since))))
    return Keys(tuple(keys), 3)


def board(sitting: Transaction, language: str, *, drafts: bool) -> Screen:
    _ = words(language)
    table, game = sitting.table, sitting.game
    if table.ended:
        return result(sitting, language)
    if table.status == "lobby":
        return lobby(sitting, language)
    scene = scene_of(sitting, language)
    face = game.board(scene, {at: seat.draft for at, seat in enumerate(table.seats) if drafts and seat.draft})
    # While only computers are to move, instructions would be addressed to nobody.
    text = paragraphs(
        lines(*told(sitting, scene)[-EVENTS_SHOWN:]),
        lines(whose_move(sitting, _), face.text if table.awaited() else ""),
        _notes(table, _),
    )
    pressable = any(table.seats[index].present for index in scene.due)
    offered = face.keys if pressable else game.idle_keys(scene.words)
    keys = [*_signed(offered, table.id, table.decision, None), _table_keys(table, _, table.decision)]
    return Screen(game.title, text, keys, face.picture)


def panel(sitting: Transaction, index: int, language: str, *, confidential: bool) -> Screen:
    _ = words(language)
    table, game = sitting.table, sitting.game
    seat = table.seats[index]
    if table.ended:
        return result(sitting, language, buttons=False)
    scene = scene_of(sitting, language, index if confidential else None)
    face = game.panel(scene, index, seat.draft)
    deciding = index in table.awaited()
    # Others' moves would redraw a panel in the group, and the board above it tells them anyway.
    events = lines(*told(sitting, scene)[-EVENTS_SHOWN:]) if confidential else ""
    # Where several act at once, each move would cost an edit for every seat, and disturb those still choosing.
    aside, events = (events, "") if deciding or len(table.awaited()) > 1 else ("", events)
    text = paragraphs(events, lines("" if deciding else whose_move(sitting, _), face.text))
    keys = _signed(face.keys, table.id, seat.since, index)
    if confidential:
        keys.append(_own_keys(table, index, _))
    else:
        keys.append(Keys((button(_("Continue in private"), "private", table=table.id),)))
    return Screen(f"{game.title} · {seat.name}", text, keys, face.picture, aside)
