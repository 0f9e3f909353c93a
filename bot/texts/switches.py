"""On and off as people type them."""

from engines.notation import Vocabulary

_SWITCH = Vocabulary(
    {
        True: ("on", "yes", "true", "an", "ein", "ja", "1"),
        False: ("off", "no", "none", "never", "false", "aus", "nein", "nie", "keine", "0"),
    }
)
# Only in full, since their beginnings are those of other words.
_VERBS = {
    **dict.fromkeys(("enable", "enabled", "einschalten", "anschalten", "aktivieren"), True),
    **dict.fromkeys(("disable", "disabled", "stop", "ausschalten", "abschalten", "deaktivieren"), False),
}


def read_switch(text: str) -> bool | None:
    return _VERBS.get(text.lower(), _SWITCH.read(text))
