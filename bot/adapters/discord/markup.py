"""Plain text that stays plain in Discord's clients."""

import re

# Invisible, and it allows no line break.
_JOINER = "\u2060"
# The places at which an address, an invite, a mention, a command or an emoji's name falls apart.
_JOINTS = re.compile(r"(?<=:)(?=//)|(?<=\w)(?=\.[^\W\d_]{2})|(?<=@)|(?<=<)(?=/)|(?<=:)(?=\w*[a-z]\w*:)")


def unlinked(text: str) -> str:
    """Clients unfold an invite even inside a code block."""
    return _JOINTS.sub(_JOINER, text)


def escaped(text: str) -> str:
    """Nothing in it is markup, and nothing can be tapped."""
    text = re.sub(r"[\\*_~`|<\[\]]", r"\\\g<0>", unlinked(text))
    text = re.sub(r"^(\s*)([#>-])", r"\1\\\2", text, flags=re.MULTILINE)
    # Discord would renumber a list with a shared place in it.
    return re.sub(r"^(\d+)\.", r"\1\\.", text, flags=re.MULTILINE)
