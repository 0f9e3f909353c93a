"""A tournament's full standings as a CSV file."""

import csv
import io
import re
from fractions import Fraction

from bot.chat import File, Message
from bot.host.zones import local_time
from bot.tournament.model import Tournament
from bot.tournament.standings import standings
from render.scene import Words

# They begin with a letter, and are still read as a truth value or a date, such as "Jan 90".
_NO_TEXT = re.compile(
    r"true|false|wahr|falsch|(jan|feb|m[aä]r|mrz|apr|ma[iy]|ju[nl]|aug|sep|o[ck]t|nov|de[cz])[^\W\d]*[\W\d]*\d",
    re.IGNORECASE,
)


def _as_text(name: str) -> str:
    """An apostrophe keeps a spreadsheet from taking it for a formula, a number or a date.

    Some split a line at semicolons, whatever the quotes say, so a cell could begin there too.
    """
    name = re.sub(r';(?=[\s"]*[=+\-@])', ";'", name)
    plain = name[0].isalpha() and not _NO_TEXT.fullmatch(name)
    return name if plain else f"'{name}"


def _number(value: Fraction) -> float:
    return int(value) if value.denominator == 1 else round(float(value), 3)


def write(tournament: Tournament, _: Words) -> bytes:
    text, rounds = io.StringIO(), range(len(tournament.rounds))
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(
        [
            *(_("Place"), _("Name"), _("Points"), _("Won"), _("Opponents' points"), _("Score"), _("Played")),
            *(_("Round {number}", number=index + 1) for index in rounds),
        ]
    )
    for row in standings(tournament):
        name = _as_text(tournament.entrants[row.player].name)
        by_round = (_number(row.by_round[index]) if index in row.by_round else "" for index in rounds)
        figures = _number(row.points), row.wins, _number(row.opposition), row.score, row.played
        writer.writerow([row.place, name, *figures, *by_round])
    # Without the byte order mark, Excel garbles every letter beyond ASCII.
    return text.getvalue().encode("utf-8-sig")


def message(tournament: Tournament, _: Words) -> Message:
    day = local_time(tournament.rounds[0].began_at, tournament.terms.zone or "UTC").date()
    return Message(
        _("The full standings, for a spreadsheet."),
        file=File(f"{tournament.terms.game}-{day}.csv", write(tournament, _)),
        unattached=_("I cannot attach it: I need the permission to send files in this chat."),
    )
