"""Which table an invitation's code is for. Whether the code still holds is noted with the table."""

from bot.host.clock import DAY
from bot.store.documents import Document


class Invitation(Document):
    """Stored under its code."""

    kind = "code"
    life = 30 * DAY
    table: str = ""
