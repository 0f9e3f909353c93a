"""A table after its end."""

from collections.abc import Sequence

from bot.chat import Keys
from bot.screens.caption import caption, short
from bot.screens.daily_result import daily_result
from bot.screens.scenes import game_of, scene_of, title_of, told
from bot.screens.screen import Screen, button
from bot.screens.seats import handovers
from bot.screens.stakes import forfeits_note, given_up_note
from bot.table import stakes
from bot.table.model import Table
from bot.table.occasion import Round
from bot.table.snapshot import Snapshot
from bot.texts import words
from render.scene import Words


def _verdict(table: Table, _: Words) -> str:
    winners = [short(table.seats[index].name, 20) for index in table.winners]
    if table.status == "expired":
        return _("This game has ended, because nobody played for 60 days.")
    if table.given_up:
        return given_up_note(table, _)
    if table.status == "stopped":
        return _("This game was stopped early. The scores so far:")
    if len(table.seats) == 1:
        return _("🏁 The game is over.")
    if len(winners) == 1:
        return _("🏆 {name} wins!", name=winners[0])
    return _("🏆 {names} share the win!", names=_.listed(winners))


def _standings(snapshot: Snapshot, _: Words) -> list[str]:
    table, placings = snapshot.table, stakes.placings(snapshot)
    return [
        _.plural(
            "{place}. {name}: {count} point",
            "{place}. {name}: {count} points",
            table.scores[index],
            place=placings[index],
            name=short(table.seats[index].name),
        )
        for index in sorted(range(len(placings)), key=placings.__getitem__)
    ]


def _keys(table: Table, _: Words) -> list[Keys]:
    """The bottom rows, where a finger may still be from the last move, only show things."""
    id = table.id
    again = [button(_("Rematch"), "rematch", table=id, style="primary"), button(_("Another game"), "play")]
    if isinstance(table.occasion, Round):
        onward = (_("Next table"), "mytable"), (_("Watch"), "watch"), (_("Standings"), "standings")
        again = [button(label, command, table.occasion.tournament, id) for label, command in onward]
    looks = [button(_("⏪ Look back"), "lookback", table=id), button(_("More…"), "more", table=id)]
    if game_of(table).reviews and table.status == "finished":
        looks.insert(0, button(_("Review"), "review", table=id))
    return [Keys(tuple(again), len(again)), Keys(tuple(looks), 3)]


def result(snapshot: Snapshot, language: str, bests: Sequence[int] = (), *, buttons: bool = True) -> Screen:
    """`bests` are the seats whose players have beaten their own best score."""
    _ = words(language)
    table, title = snapshot.table, title_of(snapshot.table)
    if table.is_daily:
        return daily_result(snapshot, language)
    if not table.begun:
        keys = [Keys((button(_("Play"), "play", style="primary"),))]
        return Screen(title, _("This table was closed before its game began."), keys)
    scene = scene_of(snapshot, language)
    best = [short(table.seats[index].name) for index in bests]
    hinted = [short(seat.name) for seat in table.seats if seat.hinted]
    hinted += [short(old.name) for seat in table.seats for old in seat.former if old.hinted]
    parts = [
        (0, _verdict(table, _)),
        (1, _("⭐ A personal best for {names}!", names=_.listed(best)) if best else ""),
        *((2, line) for line in _standings(snapshot, _)),
        *((3, line) for line in handovers(table, _)),
        (3, _("Hints were used by {names}.", names=_.listed(hinted)) if hinted else ""),
        (3, forfeits_note(table, _)),
        *((4, line) for line in told(snapshot, scene)[-1:]),
    ]
    keys = _keys(table, _) if buttons or isinstance(table.occasion, Round) else []
    return Screen(title, caption(title, parts), keys, game_of(table).overview(scene))
