"""The page's own words."""

from render.scene import Words


def page_texts(_: Words) -> dict[str, str]:
    """The page itself fills in `{angle}` and `{power}`."""
    return {
        "opening": _("Opening the table…"),
        "noLink": _("To get to a table, press “Open table” in the chat."),
        "offline": _("No connection. Trying again…"),
        "notSent": _("That was not sent. Tap again once the connection is back."),
        "players": _("Players and their boards"),
        "you": _("that is you"),
        "due": _("has to move"),
        "picture": _("The board"),
        "spots": _("Moves on the board"),
        "twin": _("The board in words"),
        "zoom": _("Zoom"),
        "no": _("No"),
        "back": _("Back"),
        "close": _("Close"),
        "byNumbers": _("Set angle and power with sliders"),
        "angle": _("Angle"),
        "power": _("Power"),
        "flick": _("Let go"),
        "degrees": _("{angle} degrees clockwise from straight up", angle="{angle}"),
        "pulling": _(
            "{angle}°, power {power}\nLet go, or return to the ring to cancel.",
            angle="{angle}",
            power="{power}",
        ),
        "resting": _("Pull further to aim, or let go here to cancel."),
        "pullAnywhere": _("Pull back and let go. If the edge is in the way, begin anywhere on the picture."),
    }
