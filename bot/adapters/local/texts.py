"""The page's own words."""

from render.scene import Words


def page_texts(_: Words) -> dict[str, str]:
    return {
        "you": _("Play as"),
        "send": _("Send"),
        "type": _("/play, /help or a move"),
        "only": _("Only you can see this"),
        "no": _("No"),
        "back": _("Back"),
        "close": _("Close"),
        "board": _("Board"),
        "chat": _("Chat"),
        "table": _("Touch table"),
        "offline": _("The bot is not answering. Is it still running?"),
    }
