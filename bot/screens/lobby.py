"""A table before its game begins."""

from bot.chat import Button, Keys
from bot.host.clock import DAY, MINUTE
from bot.screens.screen import Screen, button, lines, paragraphs
from bot.screens.spans import span
from bot.table.export import commitment
from bot.table.model import Table
from bot.table.transaction import Transaction
from bot.texts import words
from render.scene import Words

# How long a slow table waits for somebody to look at their phone, on average.
HOURS_A_WAIT = 4


def pace_button(table: Table, _: Words) -> tuple[str, str]:
    return (_("Play live"), "live") if table.slow else (_("Play over days"), "slow")


def _terms(sitting: Transaction, _: Words) -> str:
    table, engine = sitting.table, sitting.engine
    waits = sitting.game.waits(engine.defaults() | table.options, max(len(table.seats), 2))
    days = max(1, round(waits * HOURS_A_WAIT / 24))
    return lines(
        _.plural("🐢 A slow table: about {count} day.", "🐢 A slow table: about {count} days.", days)
        if table.slow
        else "",
        _("⏱ {time} for each move.", time=span(table.deadline, _)) if table.deadline else "",
        "" if table.hints else _("Hints are off."),
    )


def _table_options(table: Table, _: Words) -> tuple[Button, ...]:
    offers = (
        (_("⏱ 2 min"), "deadline", "2m", "off", table.deadline == 2 * MINUTE),
        (_("⏱ 1 day"), "deadline", "1d", "off", table.deadline == DAY),
        (_("No hints"), "hints", "off", "on", not table.hints),
    )
    return tuple(
        button(f"✓ {label}", "option", f"{name}={back}", table.id, "chosen")
        if chosen
        else button(label, "option", f"{name}={value}", table.id)
        for label, name, value, back, chosen in offers
    )


def lobby(sitting: Transaction, language: str) -> Screen:
    _ = words(language)
    table, game = sitting.table, sitting.game
    seats, options = sitting.engine.seats, sitting.engine.defaults() | table.options
    note, offers = game.lobby(options, max(len(table.seats), seats[0]), game.words(language))
    players = (
        _("{number}. {name} (host)", number=at, name=seat.name)
        if seat.person == table.host
        else f"{at}. {seat.name}{' 🤖' * bool(seat.level)}"
        for at, seat in enumerate(table.seats, 1)
    )
    text = paragraphs(
        game.blurb(game.words(language)),
        lines(
            _("For {least} to {most} players. Press Join to sit down:", least=seats[0], most=seats[-1]),
            *players,
        ),
        lines(note, _terms(sitting, _)),
        _(
            "🔒 With this seal you can check afterwards that the luck was fair: {commitment}",
            commitment=commitment(table.seed),
        ),
    )
    id = table.id
    computers = [
        button(_("+ Computer"), "bot", "simple", id),
        button(_("+ Strong computer"), "bot", "strong", id),
    ]
    if any(seat.level for seat in table.seats):
        computers.append(button(_("− Computer"), "bot", "remove", id))
    chosen = (
        button(f"✓ {offer.label}", "option", f"{offer.option}={offer.value}", id, "chosen")
        if options[offer.option] == offer.value
        else button(offer.label, "option", f"{offer.option}={offer.value}", id)
        for offer in offers
    )
    pace_label, pace = pace_button(table, _)
    others = [
        button(pace_label, "pace", pace, id),
        button(_("Rules"), "rules", table.game),
        button(_("Leave"), "leave", "", id),
    ]
    if table.branchable:
        others.append(button(_("Move to a thread"), "thread", "", id))
    keys = [
        Keys(
            (button(_("Join"), "join", "", id, "primary"), button(_("Begin"), "begin", "", id, "chosen")), 2
        ),
        Keys(tuple(computers), 2),
        Keys(tuple(chosen), 2, _("Options…")),
        Keys(_table_options(table, _), 3),
        Keys(tuple(others), 3),
    ]
    return Screen(game.title, text, keys)
