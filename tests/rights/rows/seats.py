"""Invitations, kicks, and taking over a seat."""

from bot.table.seating import mark_of
from tests.rights.matrix import ADMIN, HOST, HOSTS, ONLOOKER, PLAYERS, Button, Row, both
from tests.rights.scenes import game, lobby


async def invited(club):
    await lobby(club)
    await club.do(HOST, "/invite", private=True)
    stored = await club.services.tables.get(club.facts["table"])
    club.facts |= {"code": stored.audience.invitation, "Theo_seat": mark_of(stored.table.seats[2])}


async def kicked(club):
    await lobby(club)
    await club.do(HOST, "/kick Theo")


async def applied_for(club):
    await game(club)
    await club.do("Theo", "/leave")
    await club.do("Nina", "/join")


ROWS = [
    # From a Telegram group it leads to the private chat.
    *both("/invite", lobby, PLAYERS, HOSTS, may_store_nothing=True),
    *both("/invite off", invited, PLAYERS, HOSTS),
    Row("/join {code}", invited, {ONLOOKER, ADMIN}),
    Row(Button("option", "seats=4"), lobby, HOSTS),
    Row(Button("option", "join=invited"), lobby, HOSTS),
    Row("/kick Theo", invited, {HOST, ADMIN}),
    Row(Button("kick", "{Theo_seat}"), invited, {HOST, ADMIN}),
    Row(Button("unkick"), kicked, {HOST, ADMIN}),
    Row(Button("admit", "{Nina_tag}"), applied_for, HOSTS),
    Row(Button("decline", "{Nina_tag}"), applied_for, HOSTS),
]
