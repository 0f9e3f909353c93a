"""A tournament. The host has opened it, before the chat was managed."""

from tests.rights.matrix import (
    ADMIN,
    ADMINS,
    ANYBODY,
    HOST,
    ONLOOKER,
    PLAYER,
    PLAYERS,
    ROLES,
    Button,
    Row,
    both,
)
from tests.rights.scenes import empty

ORGANISERS = {HOST, ADMIN}


def key(command, text=""):
    return Button(command, f"{{id}} {text}".strip(), at_table=False)


async def sign_up(club):
    club.make_admins(ADMIN, HOST)
    await club.do(HOST, "/tournament kniffel size=2")
    club.make_admins(ADMIN)
    club.facts["id"] = (await club.services.tournaments.open_in(club.chat)).tournament.id
    for name in (*ROLES, "Theo", "Nina"):
        await club.do(name, "/help", private=True)
    for name in (HOST, PLAYER, "Theo", "Nina"):
        await club.do(name, key("enter"))


async def under_way(club):
    await sign_up(club)
    await club.do(HOST, key("kickoff"))


async def expelled(club):
    await sign_up(club)
    await club.do(HOST, key("expel", "0 {Theo_digest}"))


ROWS = [
    *both("/tournament kniffel", empty, ANYBODY, ADMINS, at_table=False),
    Row(key("enter"), sign_up, {ONLOOKER, ADMIN}),
    Row(key("withdraw"), sign_up, PLAYERS),
    Row(key("terms", "rounds=5"), sign_up, ORGANISERS),
    Row("/tournament rounds=5", sign_up, ORGANISERS),
    Row(key("kickoff"), sign_up, ORGANISERS),
    Row("/begin", sign_up, ORGANISERS),
    Row(key("expel", "0 {Theo_digest}"), sign_up, ORGANISERS),
    Row(key("readmit", "0 {Theo_digest}"), expelled, ORGANISERS),
    Row(key("pause", "on"), under_way, ORGANISERS),
    Row(key("abort", "yes"), sign_up, ORGANISERS),
    Row("/stop", sign_up, ORGANISERS),
]

READS = ["organise", "players", "mytable", "standings", "scoring", "watch", "spectate"]
