"""A table after its end."""

from bot.chat import Keys
from bot.screens.scenes import scene_of, told
from bot.screens.screen import Screen, button, lines, paragraphs
from bot.table.model import Table
from bot.table.transaction import Transaction
from bot.texts import words
from render.scene import Words


def _verdict(table: Table, _: Words) -> str:
    winners = [table.seats[index].name for index in table.winners]
    if table.status == "expired":
        return _("This game has ended, because nobody played for 60 days.")
    if table.status == "stopped":
        return _("This game was stopped early. The scores so far:")
    if len(table.seats) == 1:
        return _("🏁 The game is over.")
    if len(winners) == 1:
        return _("🏆 {name} wins!", name=winners[0])
    return _("🏆 {names} share the win!", names=_.listed(winners))


def _standings(table: Table, _: Words) -> list[str]:
    finish = [(index in table.winners, score) for index, score in enumerate(table.scores)]
    return [
        _.plural(
            "{place}. {name}: {count} point",
            "{place}. {name}: {count} points",
            table.scores[index],
            place=1 + sum(other > finish[index] for other in finish),
            name=table.seats[index].name,
        )
        for index in sorted(range(len(finish)), key=finish.__getitem__, reverse=True)
    ]


def result(sitting: Transaction, language: str, *, buttons: bool = True) -> Screen:
    _ = words(language)
    table, game = sitting.table, sitting.game
    if sitting.state is None:
        keys = [Keys((button(_("Play"), "play", style="primary"),))]
        return Screen(game.title, _("This table was closed before its game began."), keys)
    scene = scene_of(sitting, language)
    hinted = [seat.name for seat in table.seats if seat.hinted]
    text = paragraphs(
        lines(*told(sitting, scene)[-1:]),
        lines(_verdict(table, _), *_standings(table, _)),
        _("Hints were used by {names}.", names=_.listed(hinted)) if hinted else "",
        _("🔓 For checking the luck, the seed behind the seal: {seed}", seed=table.seed),
    )
    more = [button(_("Record"), "export", table=table.id)]
    if table.counters.get("dice"):
        more.insert(0, button(_("Dice counts"), "dice", table=table.id))
    if game.reviews and table.status == "finished":
        more.insert(0, button(_("Review"), "review", table=table.id))
    again = (
        button(_("Rematch"), "rematch", table=table.id, style="primary"),
        button(_("Another game"), "play"),
    )
    keys = [Keys(again, 2), Keys(tuple(more), 3)] if buttons else []
    return Screen(game.title, text, keys, game.board(scene, {}).picture)
