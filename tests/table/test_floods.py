"""One user holds up no board and no other chat, and makes nothing grow."""

import asyncio
import threading
from functools import partial

import pytest

from bot.chat import Chat
from bot.handlers import suggest
from bot.host.limits import COSTLY_AT_ONCE, SEARCHES_AT_ONCE, WAITING_IN_A_CHAT
from bot.services.leaderboards import own_ledger
from bot.store.keys import key
from bot.store.schedule import EFFECTS
from bot.store.standings import standing_of
from engines.kniffel import Kniffel
from tests.support.fake_telegram import text_of
from tests.support.kniffel import finish_with, last_round, take_turn
from tests.support.platforms import GROUP

pytestmark = pytest.mark.usefixtures("undrawn")


async def test_a_flood_of_hints_is_worked_out_once_and_holds_up_nobody(parlour, monkeypatch):
    advise, asked, go_on = Kniffel.advise, [], threading.Event()

    def slow(*arguments):
        asked.append(1)
        go_on.wait(30)
        return advise(*arguments)

    monkeypatch.setattr(Kniffel, "advise", slow)
    await parlour.start("kniffel")
    await parlour.say("Ann", "/roll")
    flood = [
        asyncio.create_task(parlour.dispatcher.answer(parlour.request("Ann", "hint"))) for _ in range(50)
    ]
    try:
        assert (await parlour.say("Cem", "/play kniffel", Chat("memory", "other"))).source.tone == "done"
        assert "not your turn" in (await parlour.say("Ben", "/roll")).text
        assert sum(not task.done() for task in flood) == COSTLY_AT_ONCE
    finally:
        go_on.set()
    answers = [answer.text for answer in await asyncio.gather(*flood)]
    assert sum(text.startswith("💡") for text in answers) == COSTLY_AT_ONCE
    assert sum("too much at once" in text for text in answers) == 50 - COSTLY_AT_ONCE
    assert (await parlour.say("Ann", "/hint")).text == answers[0] and len(asked) == 1


@pytest.mark.parametrize(
    "flood",
    [["/export"], ["/help"], ["/play"], ["/board"], ["/play cube", "/bot", "/begin", "/leave"]],
    ids=str,
)
async def test_beside_a_flood_the_next_throw_shows_within_two_slots(telegram, flood):
    await telegram.start("kniffel")
    for line in flood * 20:
        await telegram.deliver(telegram.fake.type("Ivo", GROUP, line), wait=0.06)
    since = len(telegram.fake.calls)
    await telegram.deliver(telegram.fake.type("Ann", GROUP, "/roll"), wait=10)
    sent = [
        text_of(message)
        for _, method, _, message in telegram.fake.calls[since:]
        if method.startswith(("send", "edit"))
    ]
    assert any("Ann threw" in text for text in sent[:2]), sent
    assert await telegram.store.outbox.waiting(telegram.room) < 40


async def test_the_others_in_a_chat_wait_for_only_a_few_presses_of_one_person(parlour):
    await parlour.start("kniffel")
    board = parlour.board()

    def press():
        return parlour.dispatcher.answer(parlour.press_request("Ivo", board, board.payload("More")))

    *flood, throw = await asyncio.gather(
        *(press() for _ in range(50)), parlour.dispatcher.answer(parlour.request("Ann", "roll"))
    )
    assert [bool(answer.message) for answer in flood] == [at < WAITING_IN_A_CHAT for at in range(50)]
    assert "too much at once" in flood[-1].text and "Ann threw" in throw.text
    assert (await press()).message


async def test_telling_a_flooder_so_keeps_to_the_groups_limit(telegram):
    await telegram.start("kniffel")
    for _ in range(3):
        updates = [telegram.fake.type("Ivo", GROUP, "/board") for _ in range(110)]
        for update in updates:
            await telegram.fake.until_confirmed(update)
        await telegram.wait(11)
    told = [text_of(message) for message in telegram.messages(GROUP)]
    assert sum("too much at once" in text for text in told) == 3
    assert telegram.fake.floods == 0


async def test_a_flood_of_wrong_moves_is_refused_without_a_search_for_each(parlour):
    await parlour.start("kniffel")
    await parlour.say("Ann", "/roll")
    answers = [await parlour.dispatcher.ask(parlour.request("Ann", "move", "scroe")) for _ in range(30)]
    assert all(answer.tone == "refused" for answer in answers)
    assert sum("Try:" in answer.text for answer in answers) == SEARCHES_AT_ONCE
    assert await suggest.moves(parlour.dispatcher.shared, parlour.request("Ann", "move", "sc")) == []
    await parlour.wait(1)
    assert await suggest.moves(parlour.dispatcher.shared, parlour.request("Ann", "move", "sc"))


async def lasting_bytes(redis):
    """Of all that is kept for more than two days."""
    keys = [name for name in await redis.keys() if not 0 < await redis.ttl(name) < 2 * 86400]
    return sum([len(await redis.dump(name)) for name in keys])


async def test_lobbies_that_never_begin_leave_nothing(parlour):
    sizes = []
    for _ in range(3):
        for line in ["/play kniffel", "/stop"] * 10:
            await parlour.say("Ann", line)
        sizes.append(await lasting_bytes(parlour.store.redis))
    assert sizes[0] == sizes[2] > 0


async def test_no_document_grows_with_the_games_that_have_ended(parlour):
    sizes = []
    for _ in range(2):
        for line in ["/play kniffel", "/begin", "/stop"] * 5:
            await parlour.say("Ann", line)
        documents = key("holdings", "memory:Ann"), key("room", parlour.chat.room)
        sizes.append([await parlour.store.redis.strlen(name) for name in documents])
    assert sizes[0] == sizes[1]


async def test_a_command_sees_what_the_one_before_it_did_however_busy_the_worker_is(parlour, monkeypatch):
    id = await parlour.start("kniffel", ["Ann"])
    await parlour.arrange(last_round(20), id)
    await parlour.say("Ann", "/roll")
    monkeypatch.setattr("bot.services.worker._MOST_AT_ONCE", 0)
    lines = [("move", "score muellschlucker"), ("export",), ("stats",), ("play", "cube"), ("bot",)]
    answers = [await parlour.dispatcher.ask(parlour.request("Ann", *line)) for line in lines]
    assert b'"seed"' in answers[1].message.file.data and "played 1" in answers[2].message.text
    assert [answer.tone for answer in answers[3:]] == ["done", "done"]


async def test_export_finds_a_game_that_has_ended_before_its_chat_has_noted_that(parlour):
    id = await parlour.start("kniffel")
    parlour.services.worker.handle({EFFECTS: lambda id: asyncio.sleep(0)})
    await parlour.say("Ann", "/stop")
    assert id in (await parlour.say("Ann", "/export")).source.message.file.name


async def test_a_ledger_that_cannot_be_read_holds_up_no_result_and_is_counted_once_mended(parlour, logs):
    ledger = key("ledger", parlour.chat.room)
    await parlour.store.redis.set(ledger, "{damaged")
    await finish_with(parlour, {"Ann": 20, "Ben": 10})
    assert "Ann wins" in parlour.board().text
    assert any("Ledger" in entry.get("cause", "") for entry in logs)
    standing = partial(parlour.store.ledgers.get, field=standing_of("kniffel", "memory:Ben"))
    assert (await standing(own_ledger("memory:Ben"))).total.played == 1
    await parlour.wait(3600)
    # Nothing remembers any more that the result was posted.
    await parlour.store.redis.delete(ledger, *await parlour.store.redis.keys("*:posted:*"))
    await parlour.wait(3600)
    for owner in (parlour.chat.room, own_ledger("memory:Ben")):
        assert (await standing(owner)).total.played == 1
    assert sum("Ann wins" in seen.text for seen in parlour.visible("Ann")) == 1
    assert await parlour.store.redis.keys("*:todo:*") == []


async def test_a_listener_that_fails_holds_up_no_other(parlour, logs):
    async def broken(stored):
        raise ValueError("broken")

    listeners = parlour.services.effects.listeners
    listeners.update({"broken": broken, "ratings": listeners.pop("ratings")})
    id = await parlour.start("kniffel", ["Ann"])
    await parlour.arrange(last_round(20), id)
    await take_turn(parlour, "Ann", "muell")
    assert "played 1" in (await parlour.say("Ann", "/stats")).text and "game is over" in parlour.board().text
    assert "ValueError: broken" in logs[-1]["exception"]
    logs.clear()
