"""The signed data with which Telegram launches a Mini App."""

import hmac
from urllib.parse import parse_qsl

import msgspec

from bot.chat import Sender
from bot.host.clock import HOUR, MINUTE

# The page trades it for a token at once. The leeway is for a clock that is behind Telegram's.
_LASTS, _LEEWAY = HOUR, 5 * MINUTE


class _User(msgspec.Struct):
    id: int
    first_name: str = ""
    language_code: str = ""


def launched_by(data: str, token: str, now: float) -> Sender | None:
    """None unless Telegram made it for this bot, lately."""
    pairs = parse_qsl(data, keep_blank_values=True)
    fields = dict(pairs)
    lines = "\n".join(sorted(f"{name}={value}" for name, value in pairs if name != "hash"))
    expected = hmac.digest(hmac.digest(b"WebAppData", token.encode(), "sha256"), lines.encode(), "sha256")
    if not hmac.compare_digest(fields.get("hash", "").encode(), expected.hex().encode()):
        return None
    try:
        user, age = msgspec.json.decode(fields["user"], type=_User), now - int(fields["auth_date"])
    except (KeyError, ValueError, msgspec.DecodeError):
        return None
    return (
        Sender(f"telegram:{user.id}", user.first_name, user.language_code)
        if -_LEEWAY < age < _LASTS
        else None
    )
