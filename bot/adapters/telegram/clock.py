"""How old a message is, by Telegram's own clock. Ours may be minutes off, or be set while we run."""

import time


class TelegramClock:
    def __init__(self) -> None:
        # Telegram's time less `time.monotonic()`, by the newest Date header and by our newest message.
        self._by_header: float | None = None
        self._by_message: float | None = None
        # By how much the web server in front of Telegram is ahead of it.
        self._header_ahead = 0.0

    def answered_at(self, date: float) -> None:
        self._by_header = date - time.monotonic()

    def sent_at(self, date: float) -> None:
        """Takes the date of a message that we have just sent."""
        self._by_message = date - time.monotonic()
        if self._by_header is not None:
            ahead = self._by_header - self._by_message
            self._header_ahead = ahead if ahead > 1 else 0

    def age(self, date: float) -> float:
        """Never too much, and up to two seconds too little, since all dates are cut to whole seconds."""
        offset = self._by_message if self._by_header is None else self._by_header - self._header_ahead
        return 0 if offset is None else max(0, time.monotonic() + offset - (date + 1))
