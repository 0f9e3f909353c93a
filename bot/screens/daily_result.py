"""A try at the daily game after its end, beside the computer's. Only its player sees these."""

from msgspec.structs import replace

from bot.chat import Keys
from bot.screens.caption import caption
from bot.screens.look_back import look_back_page, throw_asked, throws_of
from bot.screens.scenes import game_of, scene_of, title_of, told
from bot.screens.screen import Screen, button
from bot.table.daily import computers_try
from bot.table.export import record_of
from bot.table.model import Table
from bot.table.snapshot import Snapshot
from bot.texts import words
from render.scene import Words


def _computers_score(table: Table, _: Words) -> str:
    return _.plural(
        "🤖 With the same luck, the strong computer player made {count} point.",
        "🤖 With the same luck, the strong computer player made {count} points.",
        computers_try(table).table.scores[0],
    )


def daily_result(snapshot: Snapshot, language: str) -> Screen:
    _ = words(language)
    table, scene = snapshot.table, scene_of(snapshot, language)
    id, game, title, finished = table.id, game_of(table), title_of(table), table.status == "finished"
    verdict = _("This try was not finished, so it does not count.")
    if finished:
        verdict = _.plural("🏁 You made {count} point.", "🏁 You made {count} points.", table.scores[0])
    parts = [
        (0, verdict),
        (0, _computers_score(table, _)),
        *((1, line) for line in told(snapshot, scene)[-1:]),
    ]
    compare = (
        button(_("📊 Standings"), "dailyboard", table=id, style="primary"),
        button(_("🤖 Computer's game"), "dailyrival", table=id),
    )
    looks = (
        *([button(_("Review"), "review", table=id)] if game.reviews and finished else []),
        button(_("⏪ Look back"), "lookback", table=id),
        button(_("More…"), "more", table=id),
    )
    onward = button(_("📅 More daily games"), "dailygames"), button(_("Another game"), "play")
    keys = [Keys(onward, 2), Keys(compare, 2), Keys(looks, 3)]
    return Screen(title, caption(title, parts), keys, game.overview(scene))


def computers_page(table: Table, throw: str, language: str) -> Screen:
    """Its final position, or the throw that a button asks for."""
    _, played = words(language), computers_try(table)
    # Under the player's own table, which is what the buttons have to name.
    snapshot = Snapshot(replace(played.table, id=table.id, occasion=table.occasion))
    if throw:
        throws = throws_of(record_of(played, played.log, 0))
        return look_back_page(snapshot, throws, throw_asked(throw, len(throws), 1), language, "dailyrival")
    keys = [Keys((button(_("⏪ Throw by throw"), "dailyrival", "1", table.id),))]
    picture = game_of(table).overview(scene_of(snapshot, language))
    return Screen(title_of(table), _computers_score(table, _), keys, picture)
