"""A table before its game begins."""

from bot.chat import Button, Keys
from bot.games.base import AnyGame
from bot.host.clock import DAY, MINUTE
from bot.screens.notes import nights_note
from bot.screens.scenes import game_of, title_of
from bot.screens.screen import Screen, button, lines, paragraphs
from bot.screens.seats import only_by_invitation, seat_keys, seat_notes, who_may_sit
from bot.screens.spans import span
from bot.screens.stakes import rated_note
from bot.store.audience import Audience
from bot.table.model import Table
from bot.table.snapshot import Snapshot
from bot.texts import words
from engines.base import Options
from render.scene import Words

_LISTED_BELOW_EACH_OTHER = 4


def pace_button(table: Table, _: Words) -> Button:
    label, pace = (_("Play live"), "live") if table.slow else (_("Play over days"), "slow")
    return button(label, "pace", pace, table.id)


def _terms(table: Table, game: AnyGame, options: Options, players: int, _: Words) -> str:
    days = max(1, round(game.days(options, max(players, 2), sum(bool(seat.orders) for seat in table.seats))))
    return lines(
        _.plural("🐢 A slow table: about {count} day.", "🐢 A slow table: about {count} days.", days)
        if table.slow
        else _("🕑 About {minutes} minutes.", minutes=game.minutes(options, players)),
        _("⏱ {time} for each move.", time=span(table.deadline, _)) if table.deadline else "",
        "" if table.hints else _("Hints are off."),
        rated_note(table, _),
        nights_note(table, _),
    )


def _option(label: str, setting: str, table: Table, *, chosen: bool) -> Button:
    return button(
        f"✓ {label}" if chosen else label, "option", setting, table.id, "chosen" if chosen else "plain"
    )


def _table_options(table: Table, audience: Audience, _: Words) -> list[Keys]:
    offers = (
        (_("⏱ 2 min"), "deadline", "2m", "off", table.deadline == 2 * MINUTE),
        (_("⏱ 1 day"), "deadline", "1d", "off", table.deadline == DAY),
        (_("No hints"), "hints", "off", "on", not table.hints),
    )
    terms = [
        _option(label, f"{name}={off if on else value}", table, chosen=on)
        for label, name, value, off, on in offers
    ]
    seats = [
        button(_("+ Strong 🤖"), "bot", "strong", table.id),
        button("− 🤖", "bot", "remove", table.id),
        button(_("Leave"), "leave", "", table.id),
    ]
    if audience.can_branch:
        seats.append(button(_("Own thread"), "thread", "", table.id))
    return [Keys((*terms, pace_button(table, _)), 2), Keys(tuple(seats), 4)]


def _suggestions(table: Table, options: Options, players: int, language: str) -> list[Keys]:
    _ = words(language)
    game, own = game_of(table), []
    offer = game.suggestion(options, players, game.words(language), slow=table.slow)
    if table.slow:
        own.append(button(_("🌙 My time"), "mytime", table=table.id))
    if table.slow and any(order.suggested for order in game.orders(game.words(language))):
        own.append(button(_("⚙ Fewer visits"), "fewer", table=table.id))
    if game.engine.practice and len(table.seats) == 1:
        own.append(button(_("Practise alone"), "begin", "", table.id))
    better = (
        [_option(f"💡 {offer.label}", f"{offer.option}={offer.value}", table, chosen=False)] if offer else []
    )
    return [Keys(tuple(better)), Keys(tuple(own))]


def lobby(snapshot: Snapshot, audience: Audience, language: str) -> Screen:
    _ = words(language)
    table, game, seats = snapshot.table, game_of(snapshot.table), snapshot.engine.seats
    least = 2 if game.engine.practice else seats[0]
    id, options, players = (
        table.id,
        snapshot.engine.defaults() | table.options,
        max(len(table.seats), least),
    )
    note, offers = game.lobby(options, max(len(table.seats), seats[0]), game.words(language))
    sitting = (
        _("{number}. {name} (host)", number=at, name=seat.name) + " ⚙" * bool(seat.orders)
        if seat.person and seat.person == table.host
        else f"{at}. {seat.name}{' 🤖' * bool(seat.level)}{' ⚙' * bool(seat.orders)}"
        for at, seat in enumerate(table.seats, 1)
    )
    # A long text would push the buttons off a phone's screen.
    crowded = len(table.seats) > _LISTED_BELOW_EACH_OTHER
    players_listed = (", " if crowded else "\n").join(sitting)
    unusual = options != snapshot.engine.defaults()
    terms = lines(_terms(table, game, options, players, _), note if unusual or audience.options_open else "")
    text = paragraphs(
        "" if crowded or audience.options_open else game.blurb(game.words(language)),
        lines(
            who_may_sit(snapshot, audience, _),
            players_listed,
            *seat_notes(table, audience, _),
        ),
        _("👥 sets the most players.") if audience.seats_open else terms,
    )
    begin = (
        button(_("Begin"), "begin", "", id, "chosen")
        if len(table.seats) >= least
        else button(_("Begin with 🤖"), "begin", "fill", id, "chosen")
    )
    folding = (_("Options ▴"), "close") if audience.options_open else (_("Options ▾"), "open")
    # These two rows stay at the bottom, where the finger is, and the options unfold above them.
    keys = [
        Keys(
            (
                button(_("✉ Invite"), "invite", "", id, "primary")
                if only_by_invitation(audience)
                else button(_("Join"), "join", "", id, "primary"),
                begin,
                button(_("+ Computer"), "bot", "simple", id),
            )
        ),
        Keys(
            (
                button(folding[0], "options", folding[1], id),
                *([button(_("🎓 Learn"), "learn", table=id)] if game.lesson else []),
                button(_("Rules"), "rules", table=id),
                button(_("🔒 Seal"), "seal", table=id),
            ),
            4,
        ),
    ]
    if audience.options_open:
        own = (
            _option(
                offer.label,
                f"{offer.option}={offer.value}",
                table,
                chosen=options[offer.option] == offer.value,
            )
            for offer in offers
        )
        keys[:0] = [
            Keys(tuple(own), 2 if len(offers) == 4 else 3, _("Options…")),
            *_table_options(table, audience, _),
        ]
    elif audience.seats_open:
        keys[:0] = seat_keys(snapshot, audience, _)
    else:
        keys[:0] = [*_suggestions(table, options, players, language), *seat_keys(snapshot, audience, _)]
    return Screen(title_of(table), text, keys)
