"""A table after the machine's clock has been set back."""

from bot.table.model import Table

# The clocks of two machines may differ by this much.
LEEWAY = 5
_OF_TABLE = ("active_at", "moved_at", "auto_at")
_OF_SEAT = ("active_at", "awaited_at", "faced_at", "noticed_at", "asked_at", "pressed_at", "reprieve")


def catch_up(table: Table, now: float) -> None:
    """If the table's last change lies in the future, its times move back as the clock has."""
    ahead = max(table.active_at, table.moved_at, *(seat.awaited_at for seat in table.seats)) - now
    if ahead <= LEEWAY:
        return
    for owner, names in ((table, _OF_TABLE), *((seat, _OF_SEAT) for seat in table.seats)):
        for name in names:
            if moment := getattr(owner, name):
                setattr(owner, name, moment - ahead)
