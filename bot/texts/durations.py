"""Lengths of time as people type them."""

import re

from bot.host.clock import DAY, HOUR, MINUTE
from engines.notation import Vocabulary, fold

_UNITS = Vocabulary(
    {
        1: ("s", "secs", "seconds", "sek", "sekunden"),
        MINUTE: ("m", "mins", "minutes", "minuten"),
        HOUR: ("h", "hrs", "hours", "std", "stdn", "stunden"),
        DAY: ("d", "days", "t", "tg", "tagen"),
        7 * DAY: ("w", "wks", "weeks", "wochen"),
        14 * DAY: ("fortnight",),
        30 * DAY: ("months", "monaten"),
    }
)
_COUNTS = (
    "an?|one|eine?[mnr]?",
    "two|zwei",
    "three|drei",
    "four|vier",
    "five|fuenf",
    "six|sechs",
    "seven|sieben",
    "eight|acht",
    "nine|neun",
    "ten|zehn",
    "eleven|elf",
    "twelve|zwoelf",
)
_TENS = {15: "fifteen|fuenfzehn", 20: "twenty|zwanzig", 30: "thirty|dreissig", 14: "fourteen|vierzehn"}
# In this order, they turn words into figures.
_SPELLINGS = (
    (r"^(?:(?:after|every|each|in|for|nach|alle|jede[nr]?|fuer|once|einmal|am|pro|per)\s+)+", ""),
    (r"\s+(?:later|spaeter|lang)$", ""),
    (r"^(?:hourly|stuendlich|hour|stunde)$", "1h"),
    (r"^(?:daily|taeglich|day|tag)$", "1d"),
    (r"^(?:weekly|woechentlich|week|woche)$", "1w"),
    (r"^(?:twice a day|twice daily|zweimal am tag|zweimal taeglich)$", "12h"),
    (r"^(?:other|second|zweiten) (?:day|tag)$", "2d"),
    (r"\b(?:(?:a )?quarter of an |(?:einer? )?viertel ?)(?=hour|stunde)", "0.25 "),
    *((rf"\b(?:{word})\b", str(count)) for count, word in (*enumerate(_COUNTS, 1), *_TENS.items())),
    (r"\b(?:anderthalb|eineinhalb)\b", "1.5"),
    (r"([0-9]{1,7}) ([a-z]+) and 1 half$", r"\1.5 \2"),
    (r"([0-9]{1,7})(?: and 1 half|½| ½| 1/2)", r"\1.5"),
    (r"(?:\b1 )?(?:\bhalf(?: 1\b)?|\bhalben?|½|\b1/2)", "0.5"),
    (r"^([0-9]{1,7})(?:h([0-5][0-9])|:([0-5][0-9]) ?(?:h|hours?|std\.?|stunden?))$", r"\1h \2\3m"),
    (r"\s(?:and|und)\s", " "),
)
_AMOUNT = r"\s*([0-9]{1,7}(?:[.,][0-9]{1,2})?)[\s-]*([a-z]+)\.?,?"


def read_duration(text: str) -> int | None:
    """Seconds, from `90s`, `1,5 Tage`, `1h30`, `half an hour`, `alle zwei Stunden` or `daily`."""
    # Folding would take ½ apart, and make eleven halves of 1½.
    text = "½".join(map(fold, " ".join(text.split()).split("½")))
    for spelling, figures in _SPELLINGS:
        text = re.sub(spelling, figures, text)
    if not re.fullmatch(f"(?:{_AMOUNT})+", text):
        return None
    seconds = 0.0
    for amount, name in re.findall(_AMOUNT, text):
        if (unit := _UNITS.read(name)) is None:
            return None
        seconds += float(amount.replace(",", ".")) * unit
    return round(seconds)
