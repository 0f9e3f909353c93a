"""Opening a table, its lobby, and playing at it."""

from engines.rungholt.orders import FLOOD
from tests.rights.matrix import ADMIN, ANYBODY, HOST, HOSTS, ONLOOKER, PLAYER, PLAYERS, Button, Row, both
from tests.rights.scenes import empty, game, lobby


async def lobby_with_a_computer(club):
    await lobby(club)
    await club.do(HOST, "/bot simple")


async def slow_lobby(club):
    await lobby(club, "rungholt pace=slow")


async def game_with_orders(club):
    await slow_lobby(club)
    await club.do(HOST, "/begin")
    club.facts["order"] = f"{FLOOD}=1"


async def thrown(club):
    await game(club)
    for name in (HOST, PLAYER):
        await club.do(name, "/roll")


async def entered(club):
    await thrown(club)
    for name in (HOST, PLAYER):
        await club.do(name, Button("yes", "score ones"))


async def on_autopilot(club):
    await game(club)
    for name in (HOST, PLAYER):
        await club.do(name, Button("autopilot"))


async def kept_waiting(club):
    await game(club)
    await club.stage.wait(250)


async def stopped(club):
    await game(club)
    await club.do(ADMIN, "/stop")


ROWS = [
    *both("/play kniffel", empty, ANYBODY, at_table=False),
    Row(Button("new", "kniffel", at_table=False), empty, ANYBODY),
    Row(Button("rematch"), stopped, ANYBODY),
    *both("/join", lobby_with_a_computer, {ONLOOKER, ADMIN}),
    *both("/begin", lobby_with_a_computer, PLAYERS, HOSTS),
    *both("/bot remove", lobby_with_a_computer, PLAYERS, HOSTS),
    Row(Button("options", "open"), lobby_with_a_computer, PLAYERS),
    Row(Button("option", "hints=off"), lobby_with_a_computer, PLAYERS, HOSTS),
    Row(Button("thread"), lobby_with_a_computer, PLAYERS, HOSTS, only="discord"),
    Row(Button("fewer"), slow_lobby, PLAYERS),
    Row(Button("pace", "slow"), game, PLAYERS, HOSTS),
    Row("/roll", game, PLAYERS),
    Row("/move roll", game, PLAYERS),
    Row(Button("act", "start"), game, PLAYERS),
    Row(Button("yes", "score ones"), thrown, PLAYERS),
    *both("/hint", thrown, PLAYERS),
    *both("/undo", entered, PLAYERS),
    Row(Button("no"), thrown, PLAYERS, may_store_nothing=True),
    Row(Button("resume"), game, PLAYERS, may_store_nothing=True),
    Row(Button("panel"), game, PLAYERS),
    Row(Button("autopilot"), game, PLAYERS),
    Row(Button("back"), on_autopilot, PLAYERS),
    Row(Button("order", "{order}"), game_with_orders, PLAYERS),
    Row(Button("standin"), kept_waiting, PLAYERS),
    Row("/leave", game, PLAYERS),
    Row(Button("leave", "yes"), game, PLAYERS),
    # A player's counts as a vote.
    Row("/stop", game, {*PLAYERS, ADMIN}),
    Row(Button("stop", "yes"), game, {*PLAYERS, ADMIN}),
]

READS = """
    table board rules mygames stats export help start private more overview lookback seal dice review peek close
    orders mytime next anonymous outdated
""".split()  # noqa: SIM905
