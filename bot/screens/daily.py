"""The daily game's message for a chat, and its pages."""

from collections.abc import Sequence
from datetime import date

from babel.dates import format_date, format_skeleton

from bot.chat import Button, Keys
from bot.games.registry import GAMES
from bot.host.zones import zone_name
from bot.screens.caption import caption, short
from bot.screens.screen import Screen, button, lines
from bot.services.daily_leagues import DayReport
from bot.services.daily_mornings import HOUR_OF_POST
from bot.store.daily import Day, Try
from bot.store.daily_scores import Ranking
from bot.table.daily import daily_games
from render import daily as picture
from render.scene import Picture, Words

ROTATE = "rotate"
_WINNERS_NAMED, _TRIES_LISTED = 3, 4


def day_name(day: date, _: Words) -> str:
    return format_skeleton("MMMMd", day, locale=_.language)


def _month_name(day: date, _: Words) -> str:
    return format_date(day, "LLLL", locale=_.language)


def _leaders(scores: Ranking, _: Words) -> str:
    names = [short(row.name, 20) for row in scores.top[: min(scores.leaders, _WINNERS_NAMED)]]
    if scores.leaders > _WINNERS_NAMED:
        names[-1:] = [_("{count} others", count=scores.leaders - _WINNERS_NAMED + 1)]
    return _.listed(names)


def _winner(report: DayReport, _: Words) -> picture.Winner | None:
    if report.over and (scores := report.standings.scores).top:
        heading = _.plural("Winner of the day", "Winners of the day", scores.leaders)
    elif report.before and (scores := report.before[1].scores).top:
        game = GAMES[report.before[0]].title
        heading = _.plural(
            "Yesterday's winner at {game}", "Yesterday's winners at {game}", scores.leaders, game=game
        )
    else:
        return None
    return picture.Winner(heading, _leaders(scores, _), scores.top[0].value)


def _streaks(report: DayReport) -> list[tuple[str, int]]:
    """Yesterday's streaks are alive until today is over."""
    earlier = report.before[1].streaks.top if report.before else ()
    rows = {row.person: row for row in (*earlier, *report.standings.streaks.top) if row.value > 1}
    longest = sorted(rows.values(), key=lambda row: -row.value)[: picture.MOST_STREAKS]
    return [(row.name, row.value) for row in longest]


def _column(heading: str, ranking: Ranking, most: int, if_empty: str, _: Words) -> picture.Column:
    """The last row gives way to a count of the rest."""
    top = ranking.top[: most - (ranking.size > most)]
    rest = _("and {count} more", count=ranking.size - len(top)) if ranking.size > most else ""
    return picture.Column(heading, [(row.name, row.value) for row in top], rest if top else if_empty)


def _picture(report: DayReport, _: Words) -> Picture:
    day, standings, streaks, nobody = report.day, report.standings, _streaks(report), _("Nobody yet")
    heading, if_empty = (_("Scores"), _("Nobody played")) if report.over else (_("Today"), _("Be the first!"))
    month = _("Points in {month}", month=_month_name(day.date, _))
    sheet = picture.Sheet(
        GAMES[day.game].title,
        format_skeleton("MMMEd", day.date, locale=_.language),
        _winner(report, _),
        _column(heading, standings.scores, picture.MOST_SCORES, if_empty, _),
        picture.Column(_("Days in a row"), streaks, "" if streaks else nobody, ranked=False),
        _column(month, standings.points, picture.MOST_POINTS, nobody, _),
    )
    return Picture(lambda: picture.draw(sheet, _), picture.describe(sheet, _))


def _title(day: Day, _: Words) -> str:
    return _("📅 Daily game: {game}", game=GAMES[day.game].title)


def bulletin(report: DayReport, _: Words) -> Screen:
    """Everyone sees it, so it has scores and nothing of how they came about."""
    day, scores, winner = report.day, report.standings.scores, _winner(report, _)
    game, title = GAMES[day.game], _title(day, _)
    won = f"🏆 {winner.heading}: {winner.names}" if winner else ""
    count = _.plural("{count} player has finished.", "{count} players have finished.", scores.size)
    parts = [(1, won), (2, count if scores.size else "")]
    if report.over:
        parts.insert(0, (0, _("The game of {date} is over.", date=day_name(day.date, _))))
        play = button(_("▶ Today's game"), "daily", style="primary")
        others = [button(_("My game"), "dailyresult", str(day.date))]
    else:
        minutes = game.minutes(game.engine.defaults() | dict(game.engine.daily or {}), 1)
        offer = _(
            "One try, in private, with the same luck for everyone. About {minutes} min.", minutes=minutes
        )
        parts.insert(0, (0, offer))
        play = button(_("▶ Play"), "daily", str(day.date), style="primary")
        others = [button(_("My place"), "dailyboard"), button(_("⚙ Settings"), "dailymenu")]
    return Screen(title, caption(title, parts), [Keys((play,)), Keys(tuple(others), 2)], _picture(report, _))


def own_places(report: DayReport, _: Words) -> str:
    """Of the person for whom the standings were read."""
    (scores, streaks, points), month = report.standings, _month_name(report.day.date, _)
    streak = streaks.own or (report.before[1].streaks.own if report.before else None)
    said = [_("You have no score here for {date}.", date=day_name(report.day.date, _))]
    if scores.own:
        said = [_("Your score of {score} is in place {place} of {size}.", **_facts(scores))]
    if points.own:
        said.append(
            _("{month}: place {place} of {size}. Your points: {score}.", month=month, **_facts(points))
        )
    if streak and streak.value > 1:
        said.append(_("🔥 {count} days in a row", count=streak.value))
    return lines(*said)


def _facts(ranking: Ranking) -> dict[str, int]:
    place, score = ranking.own or (0, 0)
    return {"place": place, "score": score, "size": ranking.size}


def standings_page(report: DayReport, _: Words) -> Screen:
    return Screen(_title(report.day, _), own_places(report, _), picture=_picture(report, _))


def games_page(today: Day, tries: Sequence[Try], _: Words) -> Screen:
    games = (button(GAMES[name].title, "daily", name, style="primary") for name in daily_games())
    latest = list({each.table: each for each in tries}.values())[:_TRIES_LISTED]
    results = (
        button(f"🏁 {GAMES[each.game].title}, {day_name(each.date, _)}", "dailyresult", table=each.table)
        for each in latest
    )
    text = _(
        "You have one try at each of them today. In this chat, {game} counts.", game=GAMES[today.game].title
    )
    keys = [Keys(tuple(games), 2), Keys(tuple(results), 2), Keys((button(_("⚙ Settings"), "dailymenu"),))]
    return Screen(_("📅 Daily games"), text, keys)


def _choice(label: str, text: str, *, chosen: bool) -> Button:
    return (
        button(f"✓ {label}", "dailyset", text, style="chosen") if chosen else button(label, "dailyset", text)
    )


def settings_page(today: Day, pick: str, zone: str, _: Words, *, morning: bool, said: str = "") -> Screen:
    labels = {name: GAMES[name].title for name in daily_games()} | {ROTATE: _("All in turn")}
    picks = (
        _choice(label, f"game {name}", chosen=name == (pick or ROTATE)) for name, label in labels.items()
    )
    post = _choice(
        _("Post it at {hour}:00 each day", hour=HOUR_OF_POST),
        "morning off" if morning else "morning on",
        chosen=morning,
    )
    text = lines(
        said and f"✓ {said}",
        _("This chat plays {game} today. Which game shall it have each day?", game=GAMES[today.game].title),
        _(
            "The day ends at midnight ({zone}). To change that: /settings chat zone CITY",
            zone=zone_name(zone),
        ),
    )
    keys = [Keys(tuple(picks), 2), Keys((post,)), Keys((button(_("✕ Close"), "close", "page"),))]
    return Screen(_("📅 Daily game"), text, keys)
