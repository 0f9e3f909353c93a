"""The organiser's pages."""

from bot.chat import Button, Keys
from bot.games.registry import GAMES
from bot.host.zones import local_time
from bot.screens.caption import short
from bot.screens.screen import Screen, button, lines, paragraphs
from bot.screens.tournament.pages import footer, paging
from bot.screens.tournament.wording import key, round_end, terms_lines, title
from bot.store.outgoing import digest
from bot.texts import words
from bot.tournament.model import Tournament
from render.scene import Words

_PLAYERS_A_PAGE = 15
_EVENING = 20


def _choice(tournament: Tournament, label: str, setting: str, *, chosen: bool = False) -> Button:
    return key(
        f"✓ {label}" if chosen else label, "terms", tournament, setting, "chosen" if chosen else "plain"
    )


def _repeats(tournament: Tournament, _: Words) -> list[Button]:
    repeat = tournament.terms.repeat
    return [
        _choice(tournament, label, f"repeat={'off' if repeat == value else value}", chosen=repeat == value)
        for label, value in ((_("Weekly"), "week"), (_("Monthly"), "month"))
    ]


def _starts(tournament: Tournament, now: float, _: Words) -> list[Button]:
    """A time of day takes a time zone."""
    zone, offers = tournament.terms.zone, [(_("In 15 min"), "15m"), (_("In 1 hour"), "1h")]
    if not zone:
        offers.append((_("In 1 day"), "1d"))
    else:
        today = local_time(now, zone).hour < _EVENING
        offers.append((_("Today 20:00"), "today 20:00") if today else (_("Tomorrow 20:00"), "tomorrow 20:00"))
        offers.append((_("Friday 20:00"), "friday 20:00"))
    by_hand = _choice(tournament, _("On Begin"), "start=off", chosen=not tournament.terms.start_at)
    return [by_hand, *(_choice(tournament, label, f"start={value}") for label, value in offers)]


def terms_page(tournament: Tournament, now: float, language: str) -> Screen:
    _ = words(language)
    terms, game = tournament.terms, GAMES[tournament.terms.game]
    options = game.engine.defaults() | terms.options
    steps = (
        _choice(tournament, _("− Round"), f"rounds={terms.rounds - 1}"),
        _choice(tournament, _("+ Round"), f"rounds={terms.rounds + 1}"),
        _choice(tournament, _("− Seat"), f"size={terms.size - 1}"),
        _choice(tournament, _("+ Seat"), f"size={terms.size + 1}"),
    )
    hints = _choice(
        tournament, _("No hints"), f"hints={'off' if terms.hints else 'on'}", chosen=not terms.hints
    )
    paces = (
        _choice(tournament, _("One evening"), "pace=live", chosen=not terms.slow),
        _choice(tournament, _("Over weeks"), "pace=slow", chosen=terms.slow),
    )
    own = [
        _choice(
            tournament,
            offer.label,
            f"{offer.option}={offer.value}",
            chosen=options[offer.option] == offer.value,
        )
        for offer in game.lobby(options, terms.size, game.words(language))[1]
    ]
    keys = [
        Keys(tuple(own), 2, _("Options…")),
        Keys((*paces, *_repeats(tournament, _)), 2),
        Keys(tuple(_starts(tournament, now, _)), 3 if terms.zone else 4),
        Keys(steps, 4),
        footer(_, hints),
    ]
    typed = _("Or type in its chat: /tournament deadline=2m start=19:30")
    return Screen(title(tournament, _), paragraphs(terms_lines(tournament, language), typed), keys)


def organise_page(tournament: Tournament, language: str) -> Screen:
    _ = words(language)
    if tournament.status == "sign-up":
        first, state = key(_("Options…"), "terms", tournament, "in"), ""
    else:
        label, action = (_("▶ Resume"), "off") if tournament.paused_at else (_("⏸ Pause"), "on")
        first, state = (
            key(label, "pause", tournament, action),
            round_end(tournament, _) if tournament.rounds else "",
        )
    keys = [
        Keys((key(_("End the tournament…"), "abort", tournament, "ask", "danger"),)),
        Keys((first, key(_("Remove a player…"), "players", tournament, "0")), 2),
        Keys(tuple(_repeats(tournament, _) if tournament.status == "running" else ()), 2),
        footer(_),
    ]
    return Screen(title(tournament, _), lines(_("This page is for the organiser and admins."), state), keys)


def players_page(tournament: Tournament, first: int, _: Words) -> Screen:
    """A button says what it does, so that a double tap does it once."""
    entrants = sorted(
        (each for each in tournament.entrants if each.person), key=lambda each: each.name.casefold()
    )
    first = first if first < len(entrants) else 0
    choices = tuple(
        key(f"↩ {short(each.name)}", "readmit", tournament, f"{first} {digest(each.person)}")
        if each.status == "removed"
        else key(short(each.name), "expel", tournament, f"{first} {digest(each.person)}")
        for each in entrants[first : first + _PLAYERS_A_PAGE]
    )
    text = _("Press a name to remove that player. A stand-in finishes their game. ↩ lets them back in.")
    turning = paging(tournament, "players", first, _PLAYERS_A_PAGE, len(entrants))
    keys = [Keys(choices, 3), footer(_, key(_("◀ Back"), "organise", tournament, "in"), *turning)]
    return Screen(title(tournament, _), text if entrants else _("Nobody has signed up yet."), keys)


def end_question(tournament: Tournament, _: Words) -> Screen:
    """It is two rows high, so its Yes is not where the button that led here was."""
    text = lines(
        _("End the tournament with the standings so far? Games that are under way stop, and do not count.")
        if tournament.rounds
        else _("Call the tournament off?"),
        _("It will not repeat either.") if tournament.terms.repeat else "",
    )
    yes, no = key(_("Yes, end it"), "abort", tournament, "yes", "danger"), button(_("No"), "close")
    return Screen(title(tournament, _), text, [Keys((yes,)), Keys((no,))])
