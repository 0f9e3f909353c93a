"""A table is made from a specification, begun by the system and played to its end, with no chat at all."""

import itertools
from random import Random

import pytest

from bot.screens.scenes import GameControls
from bot.services.leaderboards import own_ledger
from bot.services.play import Intent, Moved, PlayService
from bot.services.tables import Caller, Repeat
from bot.store.standings import standing_of
from bot.store.tables import Once
from bot.table import seating
from bot.table.model import Seat
from bot.table.refusals import Refused
from bot.table.spec import TableSpec
from engines.registry import ENGINES
from tests.support.kniffel import last_round
from tests.support.stage import Stage

pytestmark = pytest.mark.usefixtures("one_thread")

REQUESTS = itertools.count()


def intent(table, person, request=None, **fields):
    return Intent(table, Caller(person, Once(request or f"request-{next(REQUESTS)}", 60)), **fields)


@pytest.fixture
def play(services):
    return PlayService(services.tables, GameControls())


def two_people(game="kniffel", **fields):
    return TableSpec(game, seats=[Seat("Ann", "ann"), Seat("Ben", "ben")], **fields)


@pytest.mark.parametrize("game", ENGINES)
async def test_a_whole_game_with_timers_and_two_listeners(services, play, game):
    finished, stage, rng = [], Stage(services), Random(1)

    async def listen(stored):
        finished.append(stored.table.id)

    services.effects.listeners["tournament"] = listen
    options = {"cube": {"target": "1"}, "kniffel": {"sheet": "classic"}}.get(game, {})
    spec = TableSpec(game, options, [Seat("Ann", "ann"), seating.computer("simple")])
    id = await services.tables.create(spec, salt="round 1")
    # Long enough for a notice to be due, which has nowhere to go.
    await stage.wait(120)
    while not (snapshot := await services.tables.snapshot(id)).table.ended:
        if 0 in snapshot.table.awaited():
            move = snapshot.engine.simple(snapshot.engine.view(snapshot.state, 0), 0, rng)
            asked = intent(id, "ann", decision=snapshot.table.decision, confirmed=True)
            assert isinstance(await play.move(asked, str(move)), Moved)
        else:
            await stage.wait(5)
    await stage.settle()
    assert (snapshot.table.status, finished) == ("finished", [id])
    standing = (await services.store.ledgers.get(own_ledger("ann"), standing_of(game, "ann"))).total
    assert (standing.played, standing.best) == (1, snapshot.table.scores[0])
    assert await services.store.redis.keys("*:mail:*") == []


async def test_the_same_seed_and_salt_give_the_same_dice(services, play):
    throws = []
    for seed, salt in (("a", "x"), ("a", "x"), ("b", "x")):
        id = await services.tables.create(two_people(seed=seed), salt=salt)
        throws.append((await play.move(intent(id, "ann"), "roll")).after.state.dice)
    assert throws[0] == throws[1] != throws[2]


async def test_a_refusal_has_a_code_and_a_request_counts_once(services, play):
    id = await services.tables.create(two_people())

    async def code(person, notation="roll", table=id, **fields):
        with pytest.raises(Refused) as refused:
            await play.move(intent(table, person, **fields), notation)
        return refused.value.code

    assert await code("ann") == "not-begun"
    await services.tables.change(id, lambda tx: seating.begin(tx, "salt"))
    first = (await services.tables.snapshot(id)).table.decision
    assert await code("ann", table="none") == "no-such-table"
    assert await code("ivo") == "no-seat"
    assert await code("ben") == await code("ann", "fly") == "illegal-move"
    assert await code("ann", seat=1) == "others-seat"
    assert (await play.act(intent(id, "ann", "once", decision=first), "roll")).seat == 0
    assert await code("ann", decision=first) == "stale"
    with pytest.raises(Repeat):
        await play.move(intent(id, "ann", "once"), "roll")
    assert (await services.tables.snapshot(id)).table.logged == 1


def test_placings_count_the_tie_break_at_every_place(monkeypatch):
    engine, state = ENGINES["kniffel"], last_round(20, 12, 12, 12)
    monkeypatch.setattr(type(engine), "due", lambda self, state: ())
    assert engine.placings(state) == (1, 2, 2, 2)
    monkeypatch.setattr(type(engine), "tie_break", lambda self, state, seat: (0, 1, 5, 1)[seat])
    assert engine.placings(state) == (1, 3, 2, 3)
