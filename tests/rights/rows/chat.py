"""A chat's settings and links, the admin's page, and what each person has for themselves."""

import re

from tests.rights.matrix import ADMIN, ADMINS, ANYBODY, HOST, PLAYERS, ROLES, Button, Row
from tests.rights.scenes import empty, game
from tests.support.kniffel import last_round


def anywhere(command, text=""):
    return Button(command, text, at_table=False)


async def _code(club, name, private):
    said = (await club.do(name, "/link", private)).text
    club.facts["code"] = re.search(r"/link (\S+)", said)[1].replace("-", "")


async def code_from_another_chat(club):
    await _code(club, "Nina", private=True)


async def asked_to_link(club):
    await _code(club, ADMIN, private=False)
    await club.do("Nina", "/link {code}", private=True)


async def linked(club):
    await asked_to_link(club)
    await club.do(ADMIN, anywhere("linkyes", "{code}"))


async def known_in_private(club):
    for name in ROLES:
        await club.do(name, "/help", private=True)


async def barred(club):
    await game(club)
    await club.do(ADMIN, "/bar Theo")


async def finished(club):
    await club.do(HOST, "/play kniffel")
    await club.do(HOST, "/begin")
    await club.stage.arrange(last_round(20), club.facts["table"])
    await club.do(HOST, "/roll")
    await club.do(HOST, Button("yes", "score muellschlucker"))


CHAT_SETTINGS = (
    "/settings language de",
    "/settings chat text off",
    "/settings chat zone UTC+9",
    "/settings animations off",
    "/settings throws on",
    anywhere("settings", "chat zone UTC+9"),
    anywhere("set", "language=de"),
    anywhere("set", "throws=on"),
    anywhere("greet", "de"),
)
ROWS = [
    *(Row(sent, game, {*PLAYERS, ADMIN}, ADMINS) for sent in CHAT_SETTINGS),
    Row("/settings language de", empty, ANYBODY, ADMINS),
    Row("/settings quiet 22-7", game, ANYBODY),
    Row(anywhere("set", "remind=2"), game, ANYBODY),
    Row(anywhere("zone", "Europe/Berlin"), game, ANYBODY),
    Row(anywhere("notify"), known_in_private, ANYBODY),
    Row("/forget", known_in_private, ANYBODY, may_store_nothing=True),
    Row(anywhere("forget", "{own_tag}"), known_in_private, ANYBODY),
    Row("/link", empty, ANYBODY, ADMINS),
    Row("/link {code}", code_from_another_chat, ANYBODY, ADMINS),
    Row(anywhere("linkyes", "{code}"), asked_to_link, ANYBODY, ADMINS),
    Row(anywhere("linkno", "{code}"), asked_to_link, ANYBODY, ADMINS),
    Row("/link off", linked, ANYBODY, ADMINS),
    Row("/settings managed on", game, ADMINS),
    Row(anywhere("managed", "off"), game, ADMINS),
    Row("/settings games here", game, ADMINS),
    Row(anywhere("games", "here"), game, ADMINS),
    Row(anywhere("shut", "{table} yes"), game, ADMINS),
    Row(anywhere("shut", "all yes"), game, ADMINS),
    Row("/bar Theo", game, ADMINS),
    Row(anywhere("bar", "{Theo_digest} yes"), game, ADMINS),
    Row(anywhere("unbar", "{Theo_digest}"), barred, ADMINS),
    Row(anywhere("reset", "chat yes"), finished, ADMINS),
]

READS = ["admin"]
