"""Short messages about seats: the host's question, and what has become of one."""

from bot.chat import Button, Keys, Mention, Message
from bot.screens.caption import short
from bot.screens.scenes import title_of
from bot.screens.screen import button
from bot.store import outgoing
from bot.table.handover import free_seat, tag
from bot.table.model import Table
from bot.table.news import What
from render.scene import N_, Words

_TEXTS: dict[What, str] = {
    "kicked": N_("In {game}, {other} has removed {name} from the table."),
    "handed-over": N_("In {game}, {name} has taken over the seat of {other}."),
    "declined": N_("The host of {game} has said no to {name}."),
    "seat-gone": N_("In {game}, no seat is free any more."),
    "new-host": N_("{name} is the host of {game} now."),
    "guest-came": N_("{name} has followed the invitation to {game}, and has a seat."),
    "gave-way": N_("Your lobby for {game} stood idle, so it has given way to a new one."),
    "stop-wanted": N_("{name} would like to end {game} early."),
    "rematch": N_("{name} has opened a rematch of {game} for you."),
    "rematch-wanted": N_("{name} would like to play {game} again."),
}


def _keys(table: Table, item: outgoing.Seating, _: Words) -> tuple[Button, ...]:
    what = item.news.what
    if what == "stop-wanted":
        return (button(_("I agree"), "stop", "agree", table.id, "danger"),)
    # In a group, the rematch's lobby stands right above.
    if what == "rematch-wanted" or (what == "rematch" and item.chat.private):
        return (button(_("Play again"), "rematch", table=table.id, style="primary"),)
    return ()


def message(table: Table, item: outgoing.Seating, _: Words) -> Message | None:
    """Like a turn notice, it rings in a private chat and mentions in a group. None if it has been overtaken."""
    news, private, keys = item.news, item.chat.private, _keys(table, item, _)
    if news.what == "stop-wanted" and table.ended:
        return None
    return Message(
        _(_TEXTS[news.what], name=news.name, other=news.other, game=title_of(table)),
        keys=(Keys(keys),) if keys else (),
        mentions=() if private else tuple(Mention(each.person, each.name) for each in news.to),
        loud=private and any(each.awake for each in news.to),
    )


def host_question(table: Table, mentions: tuple[Mention, ...], _: Words) -> Message | None:
    """Its buttons name the seat, so that a yes never gives away another."""
    if (index := free_seat(table)) is None or not table.applicants:
        return None
    seat, waiting = table.seats[index], table.applicants
    text = _.plural(
        "In {game}, {names} would like to take over the seat of {name}.",
        "In {game}, {names} would each like to take over the seat of {name}.",
        len(waiting),
        game=title_of(table),
        names=_.listed(each.name for each in waiting),
        name=seat.name,
    )
    why = (
        _("{name} has left.", name=seat.name)
        if seat.left
        else _("{name} has missed two turns, and could still come back.", name=seat.name)
    )
    rows = []
    for each in waiting:
        yes = _("Let them in") if len(waiting) == 1 else _("Let {name} in", name=short(each.name))
        admit = button(yes, "admit", f"{tag(each.person)}>{index}", table.id, "primary")
        rows.append(Keys((admit, button(_("No"), "decline", tag(each.person), table.id)), 2))
    return Message(f"{text} {why}", keys=tuple(rows), mentions=mentions)
