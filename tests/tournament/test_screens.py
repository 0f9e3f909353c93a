"""A tournament's screens at their fullest."""

import io
from random import Random

import pytest
from msgspec.structs import replace
from PIL import Image

from bot.chat.payload import MAX_BYTES
from bot.screens.tournament import bulletins
from bot.screens.tournament.organiser import players_page, terms_page
from bot.screens.tournament.pages import standings_page, tables_page
from bot.texts import words
from tests.support.stage import START
from tests.tournament.fields import finish, play, running, seat


@pytest.mark.parametrize("language", ["en", "de"])
def test_the_largest_tournament_keeps_to_a_screen(language):
    tournament, _ = running(128, game="geht-noch-was", rounds=2, size=2, repeat="week"), words(language)
    for entrant in tournament.entrants:
        entrant.name = "W" * 32
    pages = [bulletins.current(replace(tournament, status="sign-up"), language)]
    seat(tournament)
    shown = [bulletins.current(tournament, language)]
    pages += [
        tables_page(tournament, 10, _),
        players_page(tournament, 15, _),
        terms_page(tournament, START, language),
    ]
    finish(tournament, lambda player: player)
    play(tournament, Random(1))
    shown.append(bulletins.ending(tournament, language))
    pages.append(standings_page(tournament, "p0", 16, _))
    for screen in shown:
        width, height = Image.open(io.BytesIO(screen.picture.draw())).size
        assert height <= width and len(screen.title + screen.text) < 300 and len(screen.picture.twin) < 1800
    for screen in (*shown, *pages):
        assert len(screen.text) < 1500 and sum(-(-len(group.buttons) // 5) for group in screen.keys) <= 5
        assert all(len(each.action) <= MAX_BYTES for group in screen.keys for each in group.buttons)
