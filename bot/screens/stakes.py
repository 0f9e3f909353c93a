"""What a lobby and a result say about ratings."""

from bot.screens.caption import short
from bot.table import stakes
from bot.table.model import Table
from render.scene import Words


def rated_note(table: Table, _: Words) -> str:
    if not stakes.has_leaderboard(table):
        return ""
    if any(seat.level for seat in table.seats):
        return _("Not rated: a computer plays.")
    if not stakes.is_rated(table):
        return _("📈 Rated, if a second person joins.")
    return _("📈 Rated. A hint or leaving forfeits your gain.") if table.hints else _("📈 Rated.")


def given_up_note(table: Table, _: Words) -> str:
    names = [short(table.seats[index].name) for index in stakes.quitters(table)]
    return _("This game was given up by {names}, and counts:", names=_.listed(names))


def forfeits_note(table: Table, _: Words) -> str:
    names = [
        short(seat.name) for at, seat in enumerate(table.seats) if seat.person and stakes.forfeits(table, at)
    ]
    if not (names and stakes.is_rated(table) and stakes.has_result(table)):
        return ""
    return _("No rating gain for {names}.", names=_.listed(names))
