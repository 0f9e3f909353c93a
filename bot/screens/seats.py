"""The lines and buttons about who sits at a table."""

from urllib.parse import quote, urlencode

from bot.chat import Button, Keys
from bot.screens.caption import short
from bot.screens.scenes import title_of
from bot.screens.screen import Screen, button, lines, paragraphs
from bot.store.audience import Audience
from bot.table.handover import free_seat
from bot.table.model import Table
from bot.table.seating import kickable, mark_of, most_seats
from bot.table.snapshot import Snapshot
from render.scene import Words


def only_by_invitation(audience: Audience) -> bool:
    """Nobody who sees the lobby could press Join: it stands in its players' private chats."""
    return all(chat.private and audience.people_in(chat) for chat in audience.chats)


def who_may_sit(snapshot: Snapshot, audience: Audience, _: Words) -> str:
    least, most = snapshot.engine.seats[0], most_seats(snapshot)
    size = (
        _("For {least} to {most} players.", least=least, most=most)
        if least < most
        else _.plural("For {count} player.", "For {count} players.", most)
    )
    if len(snapshot.table.seats) >= most:
        how = _("All seats are taken:")
    elif only_by_invitation(audience):
        how = _("Press Invite to bring a friend:")
    elif snapshot.table.seat_rules.invited_only:
        how = _("Only by invitation:")
    else:
        how = _("Press Join to sit down:")
    return f"{size} {how}"


def seat_notes(table: Table, audience: Audience, _: Words) -> list[str]:
    if table.seat_rules.shuffled:
        order = _("🔀 The order of play is drawn at the start.")
    else:
        order = _("🔁 A rematch: the start moves on by one seat.") if len(table.lineup) > 1 else ""
    return [order, _("✉ An invitation is out.") if audience.invitation else ""]


def _switch(label: str, setting: str, table: Table, *, on: bool) -> Button:
    return button(f"✓ {label}" if on else label, "option", setting, table.id, "chosen" if on else "plain")


def _kick_keys(table: Table, person: str, _: Words) -> tuple[Button, ...]:
    keys = [
        button(f"✕ {short(seat.name)}", "kick", mark_of(seat), table.id) for seat in kickable(table, person)
    ]
    return (*keys, *([button(_("Let back in"), "unkick", table=table.id)] if table.kept_out else []))


def _to_kick_page(table: Table, _: Words) -> tuple[Button, ...]:
    return (button(_("Free a seat…"), "kick", table=table.id),)


def seat_keys(snapshot: Snapshot, audience: Audience, _: Words) -> list[Keys]:
    """One row of the lobby, or three when they are unfolded."""
    table, rules, id = snapshot.table, snapshot.table.seat_rules, snapshot.table.id
    invite = [] if only_by_invitation(audience) else [button(_("✉ Invite"), "invite", table=id)]
    if not audience.seats_open:
        return [Keys((*invite, button(_("Seats ▾"), "options", "seats", id)), 2)]
    most, sizes = most_seats(snapshot), snapshot.engine.seats
    limits = (
        _switch(f"👥 {size}", f"seats={size}", table, on=size == most)
        for size in sizes
        if size >= max(2, len(table.seats))
    )
    order, join = "joined" if rules.shuffled else "random", "anyone" if rules.invited_only else "invited"
    switches = (
        _switch(_("Random order"), f"order={order}", table, on=rules.shuffled),
        _switch(_("Invited only"), f"join={join}", table, on=rules.invited_only),
        button(_("Seats ▴"), "options", "close", id),
    )
    # Those that kick are at the top, away from the finger that has just unfolded them.
    kicks = _kick_keys(table, table.host, _)
    return [
        Keys(kicks if len(kicks) <= 3 else _to_kick_page(table, _), 3),
        Keys(tuple(limits), 7, _("Most players…")),
        Keys(switches, 3),
    ]


def kick_page(table: Table, person: str, _: Words) -> Screen:
    text = _("Whose seat shall I free? They cannot sit down here again until you let them back in.")
    return Screen(title_of(table), text, [Keys(_kick_keys(table, person, _), 3), close_keys(_)])


def close_keys(_: Words, *others: Button) -> Keys:
    return Keys((*others, button(_("✕ Close"), "close", "page")))


def was_left(table: Table) -> bool:
    return not table.traits.fixed_seats and any(seat.left for seat in table.seats)


def join_key(table: Table, _: Words) -> tuple[Button, ...]:
    """For somebody who is not playing."""
    if table.ended or free_seat(table) is None:
        return ()
    return (button(_("Take the free seat"), "join", table=table.id, style="primary"),)


def _asked_for(table: Table) -> bool:
    return bool(table.applicants) and free_seat(table) is not None


def host_key(table: Table, person: str, _: Words) -> tuple[Button, ...]:
    """For a player in a running game."""
    if _asked_for(table):
        return (button(_("Who asks…"), "admit", table=table.id, style="primary"),)
    if table.traits.fixed_seats or person != table.host or not (kickable(table, person) or table.kept_out):
        return ()
    return _to_kick_page(table, _)


def applicants_note(table: Table, _: Words) -> str:
    return _("🪑 Somebody asks for the free seat: see More…") if _asked_for(table) else ""


def handovers(table: Table, _: Words) -> list[str]:
    return [
        _("{name} took over from {other}.", name=short(seat.name), other=short(seat.former[-1].name))
        for seat in table.seats
        if seat.former
    ]


def invitation_page(table: Table, code: str, link: str, _: Words, *, restricted: bool) -> Screen:
    """`restricted`: the bot's host allows only some chats."""
    game = title_of(table)
    text = paragraphs(
        _("Share the link, or have your friend send me this on Discord or Telegram:")
        if link
        else _("Have your friend send me this:"),
        f"/join {code}",
        lines(
            _("They play from their own private chat with me. It works until the game begins."),
            _("My host allows only certain chats, so it has to be sent from one of those.") * restricted,
        ),
    )
    links = []
    if link:
        share = urlencode(
            {"url": link, "text": _("Come and play {game} with me!", game=game)}, quote_via=quote
        )
        links = [
            Button(_("Share on Telegram"), url=f"https://t.me/share/url?{share}"),
            Button(_("The link itself"), url=link),
        ]
    keys = [Keys(tuple(links), 2), close_keys(_, button(_("Withdraw"), "invite", "off", table.id))]
    return Screen(_("Invitation to {game}", game=game), text, keys)
