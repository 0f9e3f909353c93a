"""The board and the panels: a game's face, framed by what every table shows."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.chat import Button, Keys
from bot.chat.payload import Payload
from bot.screens.caption import MOST, caption, short
from bot.screens.notes import Ranked, lesson_offer, listed, missed, notes
from bot.screens.result import result
from bot.screens.scenes import game_of, scene_of, title_of, told
from bot.screens.screen import Screen
from bot.screens.table_row import Setting, table_row
from bot.table.snapshot import Snapshot
from bot.texts import words
from render.scene import Words

# With so many people deciding at once, a Telegram group's 20 messages a minute are felt.
_BUSY_FROM = 3


def whose_move(snapshot: Snapshot, _: Words) -> str:
    table = snapshot.table
    if table.ended:
        return _("🏁 The game is over.")
    if table.paused:
        return _("⏸ Paused, because nobody has played for three rounds.")
    awaited = [table.seats[index] for index in table.awaited()]
    if len(awaited) == 1 and awaited[0].reminders:
        return _("⏰ {name}, it is still your move.", name=short(awaited[0].name, 20))
    if len(awaited) == 1:
        return _("▶ {name}, it is your move.", name=short(awaited[0].name, 20))
    if any(seat.reminders for seat in awaited):
        return _("⏰ Still waiting for {names}.", names=listed(awaited, _))
    if awaited:
        return _("▶ Waiting for {names}.", names=listed(awaited, _))
    choosing = (
        table.seats[at] for at in snapshot.due() if snapshot.engine.forced(snapshot.state, at) is None
    )
    if not (thinking := [seat for seat in choosing if seat.automatic]):
        return _("🎲 The next throw is coming…")
    names = listed(thinking, _)
    if all(seat.level for seat in thinking):
        return _.plural("⏳ {names} is thinking…", "⏳ {names} are thinking…", len(thinking), names=names)
    return _("⏳ The computer is moving for {names}…", names=names)


def _events(lines: Sequence[str]) -> Ranked:
    """The last one, and the one before if there is room."""
    return [*((4, line) for line in lines[-2:-1]), *((2, line) for line in lines[-1:])]


def signed(keys: Sequence[Keys], table: str, decision: int, panel_of: int | None) -> list[Keys]:
    """A game's buttons, each naming its table and the decision that it was drawn for."""

    def sign(key: Button) -> Button:
        return replace(key, action=str(Payload("act", key.action, table, decision, panel_of)))

    return [replace(group, buttons=tuple(map(sign, group.buttons))) for group in keys]


def _advice(snapshot: Snapshot, _: Words, setting: Setting) -> tuple[int, str]:
    table = snapshot.table
    if setting.private_notices:
        return 1, _("🔔 I can ring you in private instead.")
    crowd = game_of(table).together(table.options) and sum(seat.present for seat in table.seats) >= _BUSY_FROM
    if not (setting.rationed and crowd) or table.slow:
        return 3, ""
    return 3, _("“Open table” is quicker.") if setting.touch else _("💬 Private is quicker.")


def board(snapshot: Snapshot, language: str, setting: Setting) -> Screen:
    """Of a running game. While it waits for somebody who has been called, it tells what they missed."""
    _ = words(language)
    table, game, scene = snapshot.table, game_of(snapshot.table), scene_of(snapshot, language)
    drafts = {index: seat.draft for index, seat in enumerate(table.seats) if seat.draft}
    face = game.group_board(scene) if setting.rationed else game.board(scene, drafts)
    called = [seat for seat in table.seats if seat.called]
    past = missed(snapshot, scene, called, _) if called else _events(told(snapshot, scene))
    # While only computers are to move, instructions would be addressed to nobody.
    now = [(0, whose_move(snapshot, _)), (3 if called else 0, face.text if table.awaited() else "")]
    offer = 2, lesson_offer(table, setting.newcomers, _)
    text = caption(title_of(table), [*past, *now, *notes(table, _), offer, _advice(snapshot, _, setting)])
    pressable = any(table.seats[index].present for index in scene.due)
    # A keypad that everyone shares stays through the pause before a throw, so that the board does not jump.
    idle = game.idle_keys(scene.words) or (face.keys if game.together(table.options) else ())
    keys = signed(face.keys if pressable else idle, table.id, table.decision, None)
    return Screen(title_of(table), text, [*keys, table_row(table, _, None, setting)], face.picture)


def panel(snapshot: Snapshot, index: int, language: str, setting: Setting) -> Screen:
    """One that stands in a Telegram group shows no secret."""
    _ = words(language)
    table = snapshot.table
    if table.ended:
        return result(snapshot, language, buttons=False)
    seat, scene = table.seats[index], scene_of(snapshot, language, None if setting.rationed else index)
    face, deciding = game_of(table).panel(scene, index, seat.draft), index in table.awaited()
    title = f"{title_of(table)} · {short(seat.name)}"
    keys = [*signed(face.keys, table.id, seat.since, index), table_row(table, _, index, setting)]
    if seat.called:
        now = [
            (0, _("⏰ It is still your move.") if seat.reminders else _("▶ It is your move.")),
            (3, face.text),
            *notes(table, _),
        ]
        return Screen(title, caption(title, [*missed(snapshot, scene, [seat], _), *now]), keys, face.picture)
    now = [(0, "" if deciding else whose_move(snapshot, _)), (0, face.text)]
    now.append((2, lesson_offer(table, setting.newcomers, _)))
    # Others' moves would redraw a panel in the group, and the board above it tells them anyway.
    events = [] if setting.rationed else told(snapshot, scene)
    if not deciding and len(table.awaited()) <= 1:
        return Screen(title, caption(title, [*_events(events), *now]), keys, face.picture)
    # Where several act at once, each move would cost an edit for every seat, and disturb those still choosing.
    text, aside = caption(title, now), "".join(events[-1:])
    return Screen(title, text, keys, face.picture, aside if len(title + text + aside) + 2 <= MOST else "")
