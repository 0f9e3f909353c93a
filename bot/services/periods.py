"""The weeks, months and years that results are added up by."""

from datetime import date
from typing import Literal, get_args

from bot.store.standings import ALL_TIME, Figures, Standing

Span = Literal["week", "month", "year", "all"]
SPANS: tuple[Span, ...] = get_args(Span)
# The one before the latest is still running for a server's channel in another time zone.
_KEPT = 2


def period(span: Span, day: date) -> str:
    """Its stored name. A week begins on Monday."""
    year, week, _weekday = day.isocalendar()
    names = {"week": f"week:{year}-{week:02}", "month": f"month:{day:%Y-%m}", "year": f"year:{day.year}"}
    return names.get(span, ALL_TIME)


def add_result(standing: Standing, result: Figures, day: date) -> None:
    """Older periods go as new ones come, so a row does not grow with the years."""
    for span in SPANS:
        standing.figures.setdefault(period(span, day), Figures()).add(result)
        for old in sorted(name for name in standing.figures if name.startswith(span))[:-_KEPT]:
            del standing.figures[old]
