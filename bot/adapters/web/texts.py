"""The page's own words."""

from render.scene import Words


def page_texts(_: Words) -> dict[str, str]:
    return {"close": _("Close")}
