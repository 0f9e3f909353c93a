"""The contract's check of secrets finds each kind of leak."""

import dataclasses

import pytest
from msgspec.structs import replace

from bot.games.registry import GAMES
from engines.icecool.rules import DECK
from tests.support.contract import check_contract

ICECOOL = GAMES["icecool"]


def leak(monkeypatch, owner, name, spoil):
    """Has `spoil` change a method's result. It gets that result and the method's arguments."""
    honest = getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *arguments: spoil(honest(*arguments), *arguments))


def caught(game, message):
    with pytest.raises(AssertionError, match=message):
        check_contract(game, 3, game.engine.defaults(), seed=1)


def open_hands(view, state):
    hands = (
        replace(hand, hidden=tuple(state.deck[card] for card in cards if card not in state.turned))
        for hand, cards in zip(view.hands, state.hands, strict=True)
    )
    return replace(view, hands=tuple(hands))


def test_hands_in_the_public_view(monkeypatch):
    leak(monkeypatch, ICECOOL.engine, "view", lambda view, state, seat: open_hands(view, state))
    caught(ICECOOL, "shows in the public view")


def test_the_others_hands_in_a_players_view(monkeypatch):
    def spoil(view, state, seat):
        return view if seat is None else open_hands(view, state)

    leak(monkeypatch, ICECOOL.engine, "view", spoil)
    caught(ICECOOL, "shows in the views of seats")


def test_an_undrawn_card_in_an_event(monkeypatch):
    game = GAMES["geht-noch-was"]

    def spoil(event, before, seat, move, after):
        if event and event.kind == "buy":
            return replace(event, card=after.decks[move.deck][-1])
        return event

    leak(monkeypatch, game.engine, "event", spoil)
    caught(game, "shows in the events")


def test_a_picture_that_gets_at_the_deck_behind_the_views_back(monkeypatch):
    latest = {}

    def note(view, state, seat):
        latest["deck"] = state.deck
        return view

    def spoil(face, scene, drafts):
        picture = dataclasses.replace(face.picture, draw=lambda: face.picture.draw() + bytes(latest["deck"]))
        return dataclasses.replace(face, picture=picture)

    leak(monkeypatch, ICECOOL.engine, "view", note)
    leak(monkeypatch, ICECOOL, "board", spoil)
    caught(ICECOOL, "shows in the pictures")


def test_a_deck_that_is_said_to_be_seen(monkeypatch):
    leak(monkeypatch, ICECOOL.engine, "seen", lambda seen, state: {DECK: range(len(state.deck))})
    caught(ICECOOL, "counts as seen")


def test_a_private_view_in_a_game_without_cards(monkeypatch):
    game = GAMES["kniffel"]
    leak(
        monkeypatch,
        game.engine,
        "view",
        lambda view, _, seat: replace(view, kept=(1,)) if seat == 1 else view,
    )
    caught(game, "every record gives away")
