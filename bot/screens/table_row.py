"""The last row of buttons under every board and panel. It has five places, whatever happens."""

from dataclasses import dataclass

from bot.chat import Button, Keys
from bot.chat.payload import Payload
from bot.screens.caption import short
from bot.screens.scenes import game_of
from bot.screens.screen import button
from bot.screens.seats import was_left
from bot.table.model import By, Table
from render.scene import Words


@dataclass(frozen=True)
class Setting:
    """Where a screen stands, and where it can lead."""

    touch: bool = False
    # The address at which the platform's own app opens the touch table.
    app: str = ""
    # The screen spends a Telegram group's messages, so the private chat is quicker.
    rationed: bool = False
    # It is somebody's first notice.
    private_notices: bool = False
    next_game: bool = False
    look_back: bool = False
    # The seats that are offered the game's lesson.
    newcomers: tuple[int, ...] = ()


def _undo(table: Table, _: Words, seat: int | None) -> Button:
    """On the board it says whose move it takes back. Where several move at once, it never changes."""
    movers = [entry.seat for entry in table.undo_log.moves if entry.by is By.PERSON] if table.undo_log else []
    decision = table.decision if seat is None else table.seats[seat].since
    action = str(Payload("undo", "", table.id, decision, seat))
    if sum(player.present for player in table.seats) == 1:
        return Button(_("↩ Undo"), action, disabled=not movers)
    if game_of(table).together(table.options):
        return Button(_("↩ My move"), action)
    if seat is None and movers:
        return Button(f"↩ {short(table.seats[movers[-1]].name, 7)}", action)
    return Button(_("↩ Undo"), action, disabled=seat not in movers)


def open_table_button(table: Table, _: Words, setting: Setting) -> Button:
    if setting.app:
        return Button(_("Open table"), url=setting.app, app=True)
    return button(_("Open table"), "table", table=table.id)


def _middle(table: Table, _: Words, seat: int | None, setting: Setting) -> list[Button]:
    """The two that matter most. More… has the others."""
    id, concerned = table.id, table.seats if seat is None else [table.seats[seat]]
    away = table.paused or any(player.stand_in for player in concerned)
    offered = [
        # Telegram would cut "Open table" short in a row of five.
        (not (setting.touch and setting.rationed), button(_("🔍 See all"), "overview", table=id)),
        (setting.look_back, button(_("Look back"), "lookback", table=id)),
        (
            setting.rationed and not setting.touch and not setting.next_game,
            button(_("💬 Private"), "private", table=id),
        ),
        (bool(setting.newcomers), button(_("🎓 Learn"), "learn", table=id)),
        (setting.touch, open_table_button(table, _, setting)),
        (seat is None and was_left(table), button(_("Join"), "join", table=id)),
        (setting.next_game, button(_("▶ Next game"), "next", table=id)),
        (setting.private_notices, button(_("🔔 In private"), "notify", table=id)),
        (
            not away and seat is None and any(player.overdue for player in concerned),
            button(_("⏰ Stand-in"), "standin", table=id),
        ),
        (away, button(_("I am back"), "back", table=id, style="primary")),
    ]
    return [key for wanted, key in offered if wanted][-2:]


def table_row(table: Table, _: Words, seat: int | None, setting: Setting) -> Keys:
    """`seat` is a panel's."""
    hint = [button(_("💡 Hint"), "hint", table=table.id)] if table.hints else []
    more = button(_("More…"), "more", table=table.id)
    return Keys((*hint, _undo(table, _, seat), *_middle(table, _, seat, setting), more), 5)
