"""The ledgers in tests/stored/ledgers were written by the first release, with what its /stats showed of them."""

import asyncio
import json
from pathlib import Path

import pytest
from redis.exceptions import ConnectionError

from bot.chat import Chat
from bot.services import leaderboards
from bot.services.ratings import count_result
from bot.store import Store
from bot.store.backup import backup, read_backup, restore
from bot.store.keys import key
from bot.store.standings import meetings_of, standing_of
from tests.support.discord_server import CHANNEL, GUILD
from tests.support.kniffel import finish_with
from tests.support.moments import resume
from tests.support.platforms import eventually
from tests.support.results import THREAD, count, finished, on_a_server, played, rows, stats
from tests.support.stage import GROUP, direct, everything_stored

FIXTURE = Path(__file__).parent / "stored" / "ledgers" / "format-1.gz"
SHOWN = json.loads(FIXTURE.with_suffix(".json").read_text())["shown to Ann"]
DOCUMENTS = {
    entry.key.decode().partition(":ledger:")[2]: entry.values[0]
    for entry in read_backup(FIXTURE)
    if b":ledger:" in entry.key
}
SERVER = "server:memory:guild"


@pytest.fixture
async def upgraded(parlour, monkeypatch):
    # So that a move takes several writes.
    monkeypatch.setattr("bot.store.old_ledgers.PIECE", 20)
    await restore(parlour.store.redis, FIXTURE, replace=False)
    return parlour


async def assert_intact(store, source, target=None):
    """Holds every figure of the stored document against today's ledger."""
    for game, standings in json.loads(DOCUMENTS[source])["games"].items():
        page = await store.ledgers.page(target or source, game, "all", "", 1, 100)
        assert {row.person for row in page.rows} == set(standings) and len(page.rows) == len(standings)
        for row in page.rows:
            old, new = standings[row.person], row.standing
            for name in ("played", "won", "best", "points", "rated"):
                assert getattr(new.total, name) == old.get(name, 0), (row.person, name)
            assert (new.name, new.best_at) == (old["name"], old.get("best_at", ""))
            assert (new.mu, new.sigma) == (old.get("mu", 25), old.get("sigma", 25 / 3))
            fields = {other: meetings_of(game, row.person, other) for other in standings}
            entries = await store.ledgers.read(target or source, fields.values())
            against = {
                other: list(entries[field].seen_by(row.person, other)) for other, field in fields.items()
            }
            assert {other: tally for other, tally in against.items() if any(tally)} == old.get("against", {})


async def crash(store, write):
    """A process moves the group's ledger, and dies in place of one of its writes. The seventh would end the move."""
    dying, left = Store(store.redis), iter(range(write))

    def failing(script):
        async def run(*arguments):
            if next(left, None) is None:
                raise ConnectionError
            return await script(*arguments)

        return run

    dying.ledgers._write, dying.old_ledgers._end = (
        failing(dying.ledgers._write),
        failing(dying.old_ledgers._end),
    )
    with pytest.raises(ConnectionError):
        await leaderboards.open_home(dying, GROUP.room)


async def test_every_figure_of_every_ledger_arrives(upgraded):
    assert {owner.partition(":")[0] for owner in DOCUMENTS} == {"memory", "link", "person"}
    for owner in DOCUMENTS:
        await assert_intact(upgraded.store, await leaderboards.opened(upgraded.store, owner))
    assert await upgraded.store.redis.keys("*ledger:*") == []


@pytest.mark.parametrize("asked", ["group kniffel", "group cube", "near kniffel"])
async def test_stats_show_what_the_release_showed(upgraded, asked):
    chat, game = asked.split()
    pages = [await stats(upgraded, "Ann", f"{game} {number}", Chat("memory", chat)) for number in (1, 2)]
    today = {line.partition(". ")[2] for page in pages for line in page.twin.splitlines()}
    assert {line.partition(". ")[2] for line in SHOWN[asked]["rows"]} <= today
    assert [row[5] for row in rows(pages[0]).values()] == [
        line.split()[-1] for line in SHOWN[asked]["rows"][:10]
    ]
    own = [line for line in SHOWN[asked]["text"] if line.lower().startswith((game, "against"))]
    assert pages[0].text.splitlines()[1:] == own


async def test_totals_and_personal_bests_go_on_from_the_releases(upgraded):
    totals = (await stats(upgraded, chat=direct("Ann"))).text.splitlines()
    assert sorted(totals) == sorted(line.removesuffix(", rating –") for line in SHOWN["private"]["text"])
    await finish_with(upgraded, {"Ann": 29, "Ben": 30})
    assert "personal best for Ben!" in upgraded.board().text
    assert "Against Ben: 2 ahead, 1 level, 1 behind" in (await stats(upgraded)).text
    assert played(await stats(upgraded, text="week")) == {"Ann": 1, "Ben": 1}


async def test_a_threads_old_results_join_its_channels_and_its_servers(upgraded):
    for text in ("chat", "server"):
        page = await stats(upgraded, "Ann", text, THREAD, place=on_a_server(GROUP))
        # Seven games in the channel and two in the thread. The rating is the one of more games.
        assert "played 9, won 2, best 30, mean 16.4, rating 1028" in page.text
        assert "Against Ben: 2 ahead, 1 level, 1 behind" in page.text
    assert rows(await stats(upgraded, "Quin"))["Quin"][1:] == ("1", "1", "21", "21", "1129")


async def test_a_thread_whose_game_ended_before_its_channel_was_known_keeps_its_figures(upgraded):
    await count(upgraded, {"Quin": 5}, THREAD)
    page = await stats(upgraded, "Ann", "thread", THREAD, place=on_a_server(GROUP))
    assert played(page) == {"Ben": 1, "Quin": 2, "Ann": 2}


@pytest.mark.parametrize("write", range(7))
@pytest.mark.parametrize("restored", [False, True])
async def test_a_crash_at_any_write_loses_and_doubles_nothing(upgraded, tmp_path, write, restored):
    store = upgraded.store
    await upgraded.set_room(GROUP.room, server="memory:guild")
    await crash(store, write)
    if restored:
        await backup(store.redis, tmp_path / "backup")
        await restore(store.redis, tmp_path / "backup", replace=True)
    # Three processes take it up at once.
    await asyncio.gather(*(leaderboards.open_home(Store(store.redis), GROUP.room) for _ in range(3)))
    for target in (GROUP.room, SERVER):
        await assert_intact(store, GROUP.room, target)
    assert await store.redis.keys(f"*ledger:{GROUP.room}") == []


async def test_what_the_release_writes_during_and_after_a_move_is_added(upgraded):
    late = '{"format":1,"games":{"cube":{"memory:Ann":{"name":"Ann","played":1,"best":200,"points":200}}}}'
    await crash(upgraded.store, 1)
    for games in (2, 3):
        await upgraded.store.redis.set(key("ledger", GROUP.room), late)
        await stats(upgraded)
        ann = await upgraded.store.ledgers.get(GROUP.room, standing_of("cube", "memory:Ann"))
        assert (ann.total.played, ann.total.best, ann.rating) == (games, 200, 927)


async def test_a_result_that_the_release_counted_but_did_not_tick_off_reaches_the_server_once(parlour):
    await resume(parlour, "result-halfway", 0)
    assert await parlour.store.redis.keys("*:todo:*")
    await parlour.set_room(GROUP.room, server="memory:guild")
    await parlour.wait(5)
    assert played(await stats(parlour, text="server", place=on_a_server())) == {"Ann": 1, "Ben": 1}


@pytest.mark.parametrize("moment", ["before", "during", "after"])
async def test_forget_reaches_a_ledger_before_during_and_after_its_move(upgraded, moment):
    await upgraded.set_room(GROUP.room, server="memory:guild")
    if moment == "during":
        await crash(upgraded.store, 5)
    elif moment == "after":
        await stats(upgraded, "Ann", "", THREAD, place=on_a_server(GROUP))
    await upgraded.say("Ben", "/forget", direct("Ben"))
    await upgraded.press("Ben", "Yes, erase")
    assert "Ben" not in await everything_stored(upgraded.store.redis)
    page = await stats(upgraded, text="server", place=on_a_server())
    assert "Against Cem: 0 ahead, 0 level, 2 behind" in page.text and page.text.count("Against") == 4


async def test_a_reset_is_not_undone_by_a_threads_old_results(upgraded):
    await leaderboards.reset(upgraded.store, GROUP.room)
    assert rows(await stats(upgraded, "Ann", "kniffel chat", THREAD, place=on_a_server(GROUP))) == {}


GUILDS_LEDGER = f"server:discord:{GUILD}"
CHANNEL_ROOM, QUIET = f"discord:{CHANNEL}", Chat("discord", "77")


async def a_quiet_place(discord, kind, source):
    """It has an old ledger, and has sent no request since the upgrade."""
    if kind == "thread":
        await discord.fake.dispatch("THREAD_CREATE", discord.fake.add_thread(77))
    else:
        await discord.fake.dispatch("CHANNEL_CREATE", discord.fake.add_channel(77))
    await eventually(lambda: discord.platform.client.get_channel(77))
    await discord.store.redis.set(key("ledger", QUIET.room), DOCUMENTS[source])


@pytest.mark.parametrize("kind", ["channel", "thread"])
@pytest.mark.parametrize("game_ends_first", [False, True])
async def test_the_first_stats_on_a_server_has_the_old_results_of_its_quiet_places(
    discord, kind, game_ends_first
):
    store = discord.store
    await a_quiet_place(discord, kind, GROUP.room)
    for _ in range(2 * game_ends_first):
        await count_result(store, finished({"Ann": 5}, discord.clock(), [QUIET]))
    await discord.say("Ann", "/stats server")
    await discord.say("Ann", "/stats server")
    await assert_intact(store, GROUP.room, GUILDS_LEDGER)
    if kind == "thread":
        await assert_intact(store, GROUP.room, CHANNEL_ROOM)
    else:
        ann = await store.ledgers.get(QUIET.room, standing_of("kniffel", "memory:Ann"))
        assert ann.total.played == 7 + 2 * game_ends_first
    assert not await store.old_ledgers.has_any(QUIET.room)


async def test_forget_reaches_the_copy_that_waits_for_the_server(discord):
    store = discord.store
    await a_quiet_place(discord, "channel", GROUP.room)
    await count_result(store, finished({"Ann": 5}, discord.clock(), [QUIET]))
    assert b"Ben" in await store.redis.get(key("ledger-copy", QUIET.room))
    await leaderboards.erase(store, "memory:Ben", [QUIET.room])
    assert "Ben" not in await everything_stored(store.redis)
