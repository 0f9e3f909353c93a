"""What a player needs now and then, kept off the board."""

from bot.chat import Keys, Message
from bot.screens.lobby import pace_button
from bot.screens.screen import button, lines
from bot.table.export import commitment
from bot.table.transaction import Transaction
from bot.texts import words


def more_menu(sitting: Transaction, index: int, language: str) -> Message:
    _ = words(language)
    table, game = sitting.table, sitting.game
    id, seat = table.id, table.seats[index]
    orders = tuple(
        button(f"✓ {order.label}", "order", f"{order.name}=0", id, "chosen")
        if seat.orders.get(order.name) == order.value
        else button(order.label, "order", f"{order.name}={order.value}", id)
        for order in game.orders(game.words(language))
    )
    pace_label, pace = pace_button(table, _)
    others = (
        button(_("Autopilot until I am back"), "autopilot", table=id),
        button(_("My own panel"), "panel", table=id),
        button(_("Call the stand-in"), "standin", table=id),
        button(pace_label, "pace", pace, id),
        button(_("Rules"), "rules", table.game),
        button(_("Settings"), "settings"),
        button(_("Record"), "export", table=id),
    )
    ends = button(_("Leave"), "leave", "", id, "danger"), button(_("Stop the game"), "stop", "", id, "danger")
    text = lines(
        _("These buttons act for whoever presses them."),
        _("Standing orders make routine moves for you; a tick marks those of {name}.", name=seat.name)
        if orders
        else "",
        _(
            "🔒 With this seal you can check afterwards that the luck was fair: {commitment}",
            commitment=commitment(table.seed),
        ),
    )
    keys = Keys(orders, 1, _("Standing orders…")), Keys(others, 2), Keys(ends, 2)
    return Message(text, game.title, tuple(group for group in keys if group.buttons))
