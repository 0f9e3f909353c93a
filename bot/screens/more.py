"""A table's pages: what a player needs now and then, kept off the board."""

from collections import Counter
from collections.abc import Sequence

from bot.chat import Button, Keys
from bot.screens.lobby import pace_button
from bot.screens.scenes import game_of, scene_of, title_of
from bot.screens.screen import Screen, button, lines
from bot.screens.seats import host_key, join_key
from bot.table.export import commitment
from bot.table.model import Table
from bot.table.snapshot import Snapshot
from bot.texts import words
from render.scene import Words


def orders_page(table: Table, index: int, language: str) -> Screen:
    _ = words(language)
    id, seat, game = table.id, table.seats[index], game_of(table)
    orders = tuple(
        button(f"✓ {order.label}", "order", f"{order.name}=0", id, "chosen")
        if seat.orders.get(order.name) == order.value
        else button(order.label, "order", f"{order.name}={order.value}", id)
        for order in game.orders(game.words(language))
    )
    text = _("Standing orders make routine moves for you; a tick marks those of {name}.", name=seat.name)
    return Screen(title_of(table), text, [Keys(orders, 1, _("Standing orders…"))])


def more_page(table: Table, person: str, language: str, *, record: bool) -> Screen:
    _ = words(language)
    id, index, game = table.id, table.seat_of(person), game_of(table)
    looks = [
        button(_("Look back"), "lookback", "in", id),
        button(_("Rules"), "rules", "in", id),
        button(_("🔒 Seal"), "seal", "in", id),
        *([button(_("Record"), "export", table=id)] if record else []),
    ]
    if index is None or table.ended or table.seats[index].left:
        if table.ended and table.counters.get("dice"):
            looks.append(button(_("Dice counts"), "dice", "in", id))
        return Screen(
            title_of(table), _("More about this game:"), [Keys(join_key(table, _)), Keys(tuple(looks), 3)]
        )
    if table.is_daily:
        top = button(_("🔍 See all"), "overview", "in", id), button(_("Give up"), "stop", "", id, "danger")
        text = _("You can put this game down, and take it up again with /daily until the day is over.")
        return Screen(title_of(table), text, [Keys(top, 2), Keys(tuple(looks), 4)])
    away = table.seats[index].stand_in
    own = [
        *([button(_("Standing orders…"), "orders", "in", id)] if game.orders(game.words(language)) else []),
        button(_("I am back"), "back", table=id) if away else button(_("Autopilot"), "autopilot", table=id),
        button(_("My own panel"), "panel", table=id),
        *([button(_("🌙 My time"), "mytime", table=id)] if table.slow else []),
    ]
    others = (
        button(_("Call the stand-in"), "standin", table=id),
        pace_button(table, _),
        button(_("Settings"), "settings"),
    )
    ends = button(_("Leave"), "leave", "", id, "danger"), button(_("Stop the game"), "stop", "", id, "danger")
    keys = [
        Keys(
            (
                button(_("🔍 See all"), "overview", "in", id),
                *host_key(table, person, _),
                *(ends[:1] if table.traits.played_out else ends),
            ),
            4,
        ),
        Keys(others[2:] if table.traits.organised else others, 3),
        Keys(tuple(own), 4),
        Keys(tuple(looks), 4),
    ]
    return Screen(title_of(table), _("With autopilot, a stand-in plays until you are back."), keys)


def question_page(table: Table, question: str, yes: tuple[Button, ...], _: Words, *, typed: bool) -> Screen:
    """It is two rows high, so its Yes is not where Leave and Stop were, at the top of five."""
    no = button(_("No"), "close", "page") if typed else button(_("No"), "more", "in", table.id)
    return Screen(title_of(table), question, [Keys(yes), Keys((no,))])


def overview_page(snapshot: Snapshot, language: str) -> Screen:
    _ = words(language)
    table = snapshot.table
    keys = [Keys((button(_("⏪ Look back"), "lookback", "in", table.id),))]
    picture = game_of(table).overview(scene_of(snapshot, language))
    return Screen(title_of(table), _("The whole table, as it stands."), keys, picture)


def seal_page(table: Table, now: float, _: Words) -> Screen:
    later = _("Its seed stays secret until the date is over everywhere: 12:00 UTC on the day after.")
    text = lines(
        _(
            "🔒 The luck of this game was fixed before it began. With this seal you can check that afterwards:"
        ),
        commitment(table.seed),
        lines(_("🔓 The seed behind the seal:"), table.seed) if not table.sealed(now) else "",
        later if table.traits.shared_luck and table.sealed(now) else "",
    )
    return Screen(title_of(table), text)


def dice_page(table: Table, thrown: Sequence[int], _: Words) -> Screen:
    counts, expected = Counter(thrown), len(thrown) / 6
    # Two standard deviations of one face's count.
    swing = 2 * (len(thrown) * 5 / 36) ** 0.5
    text = lines(
        _(
            "{count} dice were thrown. Chance gives each face about {expected}:",
            count=len(thrown),
            expected=_.number(expected, 1),
        ),
        *(f"{'⚀⚁⚂⚃⚄⚅'[face - 1]} {face}: {counts[face]}" for face in range(1, 7)),
        _(
            "A face's count lies between {low} and {high} about 19 times in 20.",
            low=max(0, round(expected - swing)),
            high=round(expected + swing),
        ),
    )
    return Screen(title_of(table), text)
