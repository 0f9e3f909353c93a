"""The admin's page, its lists and its questions."""

from collections.abc import Sequence

from bot.chat import Button, Keys
from bot.screens.scenes import title_of
from bot.screens.screen import Screen, button, lines, paragraphs
from bot.store.community import MANAGED_ABOVE, Community
from bot.table.model import Table
from render.scene import Words

_ON_A_PAGE = 6
# A button's text ends in this once its question has been answered.
YES = " yes"


def _management(community: Community, managed: bool, _: Words) -> str:
    what = (
        _("Managed: settings and links need an admin, and a lobby's options and start are its host's.")
        if managed
        else _("Not managed: anybody may change settings and links, and any player a lobby.")
    )
    by_size = _("Until you choose, a chat with more than {most} members is managed.", most=MANAGED_ABOVE)
    return lines(what, by_size if community.managed is None else "")


def place_for_games(community: Community, _: Words) -> str:
    if community.games_in is None:
        return _("Games may be opened anywhere.")
    if title := community.games_in.title:
        return _("Games may be opened in {place} only.", place=title)
    return _("Games may be opened in one topic only.")


def _choice(label: str, command: str, text: str, *, chosen: bool) -> Button:
    return button(f"✓ {label}" if chosen else label, command, text, style="chosen" if chosen else "plain")


def admin_page(community: Community, said: str, _: Words, *, managed: bool, here: bool | None) -> Screen:
    """`here` says whether this is the one place for games. It is None where there is no other place."""
    text = paragraphs(
        said and f"✓ {said}",
        _management(community, managed, _),
        "" if here is None else place_for_games(community, _),
    )
    places = (
        _choice(_("Games only here"), "games", "here", chosen=bool(here)),
        _choice(_("Games anywhere"), "games", "anywhere", chosen=community.games_in is None),
    )
    keys = [
        Keys(
            (
                _choice(_("Managed"), "managed", "on", chosen=managed),
                _choice(_("Not managed"), "managed", "off", chosen=not managed),
            )
        ),
        Keys(() if here is None else places),
        Keys((button(_("Close tables…"), "shut"), button(_("Reset leaderboard…"), "reset"))),
        Keys((button(_("Bar somebody…"), "bar"), button(_("Let back…"), "unbar"))),
        Keys((button(_("✕ Close"), "close", "page"),)),
    ]
    return Screen(_("For admins"), text, keys)


def _listing(
    text: str, command: str, choices: Sequence[Button], page: int, _: Words, *extra: Button
) -> Screen:
    """The last page leads round to the first."""
    pages = max(1, -(-len(choices) // _ON_A_PAGE))
    page %= pages
    last = [button(_("◀ Back"), "admin", "in"), *extra]
    if pages > 1:
        last.append(button(f"{page + 1}/{pages} ▶", command, f"page {page + 1}"))
    shown = tuple(choices[page * _ON_A_PAGE : (page + 1) * _ON_A_PAGE])
    return Screen(_("For admins"), text, [Keys(shown, 2), Keys(tuple(last))])


def described(table: Table) -> str:
    return f"{title_of(table)}: {', '.join(seat.name for seat in table.seats)}"


def tables_page(tables: Sequence[Table], page: int, _: Words, *, tournament: bool) -> Screen:
    text = lines(
        _("Which table shall I close?") if tables else _("There is no table to close here."),
        _("The tournament's tables end with it, and /stop ends it.") if tournament else "",
    )
    choices = [button(described(table)[:60], "shut", table.id) for table in tables]
    everything = [button(_("Close all"), "shut", "all", style="danger")] if len(tables) > 1 else []
    return _listing(text, "shut", choices, page, _, *everything)


def players_page(names: dict[str, str], page: int, _: Words) -> Screen:
    """`names` is by digest."""
    text = lines(
        _("Whom shall I bar from playing here?") if names else _("Nobody else sits at a table here."),
        _(
            "For anybody else, send /bar: on Discord with their name, on Telegram as a reply to their message."
        ),
    )
    return _listing(text, "bar", [button(name, "bar", who) for who, name in names.items()], page, _)


def barred_name(name: str, _: Words) -> str:
    return name or _("Somebody whose name is erased")


def barred_page(community: Community, page: int, _: Words) -> Screen:
    choices = [button(barred_name(name, _), "unbar", who) for who, name in community.barred.items()]
    text = _("Who may play here again?") if choices else _("Nobody is barred here.")
    return _listing(text, "unbar", choices, page, _)


def question(text: str, command: str, answers: dict[str, str], _: Words) -> Screen:
    """`answers` has a label for each button's text that says yes."""
    yes = tuple(button(label, command, subject + YES, style="danger") for subject, label in answers.items())
    return Screen(_("For admins"), text, [Keys(yes, 1), Keys((button(_("No"), "admin", "in"),))])
