import asyncio
from contextlib import suppress

import pytest

from bot.chat import Chat
from bot.delivery.platform import Blocked, ChatGone, Rejected, Unsure, Wait
from bot.screens.render_pool import RENDER_POOL
from bot.services import Services
from bot.store import Store
from bot.store.connect import connect
from bot.store.keys import key
from bot.store.schedule import EFFECTS
from tests.support.kniffel import first_throw, take_turn
from tests.support.stage import Parlour

pytestmark = pytest.mark.usefixtures("undrawn")


def verbs(parlour, since=0):
    return [verb for _, verb, _, _ in parlour.platform.sent[since:]]


async def test_quick_play_edits_one_board_and_a_change_of_turn_posts_it_anew_once_a_minute(parlour):
    await parlour.start("kniffel")
    first, since = parlour.board().handle, len(parlour.platform.sent)
    await take_turn(parlour, "Ann")
    await parlour.wait(55)
    await parlour.say("Ben", "/roll")
    await parlour.wait(10)
    await parlour.say("Ben", "/roll")
    assert verbs(parlour, since) == ["edit"] * 4
    await parlour.say("Ben", "/move score ones")
    assert [seen.handle for seen in parlour.visible("Ann")] != [first]
    assert len(parlour.platform.posts) == 1 and not parlour.board().source.message.loud


async def test_the_board_lists_the_last_two_events(parlour):
    await parlour.start("kniffel")
    answers = [(await parlour.say("Ann", line)).text for line in ("/roll", "/roll", "/move score ones")]
    answers.append((await parlour.say("Ben", "/roll")).text)
    assert parlour.board().text.splitlines()[1:4] == [*answers[2:], "▶ Ben, it is your move."]


async def test_told_to_wait_it_waits_lets_others_go_on_and_ends_on_the_newest_board(parlour):
    other = Chat("memory", "other")
    await parlour.start("kniffel")
    since, parlour.platform.faults["group"] = len(parlour.platform.sent), [Wait(30)]
    await parlour.say("Ann", "/roll")
    told_at = parlour.clock.now
    await parlour.say("Ann", "/move score ones")
    await parlour.say("Cem", "/play kniffel", other)
    await parlour.wait(40)
    assert [(at - told_at, chat) for at, _, chat, _ in parlour.platform.sent[since:]] == [
        (1, other),
        (30, parlour.chat),
    ]
    assert "Ben, it is your move" in parlour.board().text


async def test_failures_back_off_and_a_result_is_never_dropped(parlour):
    await parlour.start("kniffel")
    parlour.platform.faults["group"] = [Unsure("500")] * 5 + [Blocked("locked")] * 12
    await parlour.say("Ann", "/stop")
    await parlour.wait(30)
    assert len(parlour.platform.faults["group"]) == 12
    await parlour.wait(12 * 3600)
    assert ["stopped early" in seen.text for seen in parlour.visible("Ann")] == [True]


async def test_a_deleted_board_is_posted_anew(parlour):
    await parlour.start("kniffel")
    parlour.platform.posts.clear()
    await parlour.say("Ann", "/roll")
    assert "Ann threw" in parlour.board().text


async def test_a_copy_of_the_board_that_nobody_knew_of_is_cleared_away_by_a_stale_press(parlour):
    await parlour.start("kniffel")
    parlour.platform.posts["copy"] = parlour.board().source
    await parlour.say("Ann", "/roll")
    await parlour.press("Ann", "Roll")
    assert ["Ann threw" in seen.text for seen in parlour.visible("Ann")] == [True]


async def test_nothing_more_goes_to_a_chat_that_is_gone_until_it_speaks_again(parlour):
    other = Chat("memory", "other")
    await parlour.start("kniffel deadline=10s")
    await parlour.say("Ann", "/play kniffel", other)
    since, parlour.platform.faults["group"] = len(parlour.platform.sent), [ChatGone("kicked")] * 2
    await parlour.wait(3600)
    await parlour.say("Ann", "/begin", other)
    assert [chat for _, _, chat, _ in parlour.platform.sent[since:]] == [other]
    await parlour.say("Ann", "/board")
    assert "Paused" in parlour.board().text


async def test_another_process_delivers_what_a_dead_one_left(parlour):
    await parlour.start("kniffel")
    dying = Parlour(Services(parlour.store, parlour.clock), parlour.platform)
    dying.services.worker.handle({EFFECTS: lambda id: asyncio.sleep(0)})
    await dying.say("Ann", "/roll")
    assert "threw" not in parlour.board().text
    await parlour.wait(2)
    assert "Ann threw" in parlour.board().text


async def test_two_processes_fire_a_timer_once_and_post_once(parlour):
    await parlour.start("kniffel")
    since, other = len(parlour.platform.sent), parlour.restarted()
    parlour.clock.now += 61
    await asyncio.gather(parlour.settle(), other.settle())
    assert verbs(parlour, since) == ["send"]


async def test_two_processes_take_turns_in_a_platforms_budget(services, redis_url):
    one, other = services.store, Store(await connect(redis_url))
    waits = [await store.leases.slot("telegram", 1 / 3600) for store in (one, other, one, other)]
    assert [round(wait / 3600) for wait in waits] == [0, 1, 2, 3]
    assert await other.leases.slot("discord", 1 / 3600) == 0
    await other.redis.aclose()


@pytest.mark.parametrize(("stalls", "slots"), [(0, 1), (1, 2), (9, 2)])
async def test_a_send_that_missed_its_slot_queues_once_more(parlour, monkeypatch, stalls, slots):
    await parlour.start("kniffel")
    book, booked = parlour.store.leases.slot, []

    async def stalling(budget, per_second):
        booked.append(budget)
        parlour.clock.now += len(booked) <= stalls
        return await book(budget, per_second)

    monkeypatch.setattr(parlour.store.leases, "slot", stalling)
    since, parlour.platform.rate = len(parlour.platform.sent), 1000
    await parlour.say("Ann", "/roll")
    assert booked == ["memory"] * slots
    assert verbs(parlour, since) == ["edit"] and "Ann threw" in parlour.board().text


async def test_a_board_asked_for_before_the_end_is_no_second_result(parlour):
    await parlour.start("kniffel")
    parlour.platform.faults["group"] = [Wait(5)]
    await parlour.say("Ann", "/board")
    await parlour.say("Ann", "/stop")
    await parlour.wait(10)
    assert ["stopped early" in seen.text for seen in parlour.visible("Ann")] == [True]


async def test_an_animation_plays_once_holds_later_edits_and_can_be_turned_off_or_refused(
    parlour, monkeypatch
):
    async def flick(name):
        since = len(parlour.platform.sent)
        await parlour.say(name, "/move flick 180 5")
        await parlour.say(name, "/settings de" if name == "Cem" else "/help")
        await parlour.wait(10)
        return [
            (at, message.picture.name)
            for at, _, _, message in parlour.platform.sent[since:]
            if message.picture
        ]

    await parlour.start("icecool", ["Ann", "Ben", "Cem", "Dana"])
    await parlour.say("Ann", "/move place 400 500")
    parlour.platform.faults["group"] = [Rejected("too large")]
    assert [name for _, name in await flick("Ben")] == ["board.png"]
    (started, moving), (ended, still) = await flick("Cem")
    assert (moving, still) == ("board.gif", "board.png") and ended - started > 1.4
    with monkeypatch.context() as overloaded:
        overloaded.setattr(RENDER_POOL, "_waiting", 50)
        assert [name for _, name in await flick("Dana")] == ["board.png"]
    await parlour.say("Ann", "/settings animations off")
    assert [name for _, name in await flick("Ann")] == ["board.png"]


async def test_a_courier_lets_go_of_its_lease_although_redis_swallows_the_cancellation(parlour, monkeypatch):
    renewing, renewals, send = asyncio.Event(), [], parlour.platform.send

    async def renew(room, holder):
        renewals.append(asyncio.current_task())
        renewing.set()
        if len(renewals) == 1:
            with suppress(asyncio.CancelledError):
                await asyncio.sleep(60)

    async def slow_send(*arguments):
        await renewing.wait()
        return await send(*arguments)

    monkeypatch.setattr("bot.delivery.courier.LEASE_MS", 3)
    monkeypatch.setattr(parlour.store.leases, "lease", renew)
    monkeypatch.setattr(parlour.platform, "send", slow_send)
    await parlour.say("Ann", "/play kniffel")
    assert renewals[0].done()


async def test_an_edit_that_outlasts_its_lease_does_not_leave_an_old_board(parlour, monkeypatch):
    await parlour.start("kniffel")
    other, edit, stuck, go_on = parlour.restarted(), parlour.platform.edit, asyncio.Event(), asyncio.Event()

    async def first_one_hangs(*arguments):
        if not stuck.is_set():
            stuck.set()
            await go_on.wait()
        await edit(*arguments)

    monkeypatch.setattr(parlour.platform, "edit", first_one_hangs)
    await parlour.dispatcher.answer(parlour.request("Ann", "roll"))
    await stuck.wait()
    await parlour.store.redis.delete(key("lease", parlour.chat.room))
    await other.say("Ann", "/move score ones")
    assert "Ben, it is your move" in parlour.board().text
    go_on.set()
    await parlour.wait(1)
    assert "Ben, it is your move" in parlour.board().text


async def test_an_edit_that_was_never_noted_is_covered_when_the_board_looks_as_before(parlour, monkeypatch):
    await parlour.start("kniffel")
    await parlour.arrange(first_throw(1, 2, 3, 4, 6))
    before, edit = parlour.board(), parlour.platform.edit
    die = before.payload("6")

    async def dies_after_it(*arguments):
        await edit(*arguments)
        raise asyncio.CancelledError

    with monkeypatch.context() as patch:
        patch.setattr(parlour.platform, "edit", dies_after_it)
        await parlour.tap("Ann", before, die)
    assert parlour.board().buttons != before.buttons
    parlour.clock.now += 1
    await parlour.tap("Ann", before, die)
    await parlour.wait(1)
    assert parlour.board().buttons == before.buttons
