"""Moving house by backup and restore."""

import gzip

import pytest

from bot.host.errors import HostError
from bot.host.settings import Settings
from bot.services import Services
from bot.store import AWAY
from bot.store.backup import backup, restore
from bot.store.connect import open_store
from bot.store.keys import key
from tests.support.kniffel import finish_with
from tests.support.redis_server import RedisServer
from tests.support.stage import Parlour


async def test_a_backup_moves_games_timers_and_results_to_another_store(parlour, tmp_path):
    await finish_with(parlour, {"Ann": 20, "Ben": 10})
    await parlour.start("kniffel deadline=1h")
    await parlour.say("Ann", "/roll")
    file = tmp_path / "backup.gz"
    assert await backup(parlour.store.redis, file) == 2
    async with open_store(Settings(data_dir=tmp_path / "new")) as store:
        assert await restore(store.redis, file, replace=False) == 2
        with pytest.raises(HostError, match="--replace"):
            await restore(store.redis, file, replace=False)
        await restore(store.redis, file, replace=True)
        moved = Parlour(Services(store, parlour.clock), parlour.platform)
        assert "played 1, won 1" in (await moved.say("Ann", "/stats")).text
        await moved.wait(1)
        await moved.press("Ann", "Throw the rest")
        await moved.wait(3620)
        assert "Ben, it is your move" in moved.board().text


async def test_a_restore_gives_up_on_a_redis_that_hangs(parlour, tmp_path, monkeypatch):
    await parlour.start("kniffel")
    await backup(parlour.store.redis, file := tmp_path / "backup.gz")
    monkeypatch.setattr("bot.store.backup._BATCH_SECONDS", 0.1)
    server = RedisServer(tmp_path)
    try:
        server.client.client_pause(600_000, all=False)
        async with open_store(Settings(redis_url=server.url)) as store:
            with pytest.raises(AWAY, match="no answer in time"):
                await restore(store.redis, file, replace=False)
    finally:
        server.kill()


async def test_a_damaged_backup_is_refused_whole(parlour, tmp_path):
    await parlour.start("kniffel")
    file, redis = tmp_path / "backup.gz", parlour.store.redis
    await backup(redis, file)
    sound, keys = file.read_bytes(), sorted(await redis.keys())
    flipped = sound[:200] + bytes([sound[200] ^ 1]) + sound[201:]
    for damaged in (
        b"",
        b"hello",
        sound[:-5],
        sound[:100],
        flipped,
        gzip.compress(gzip.decompress(sound)[:-22]),
    ):
        file.write_bytes(damaged)
        with pytest.raises(HostError, match="damaged or no backup"):
            await restore(redis, file, replace=True)
    assert sorted(await redis.keys()) == keys


@pytest.mark.parametrize(
    ("target", "cause"),
    [
        (".", "is a folder"),
        ("/", "is a folder"),
        ("no/such/folder.gz", "cannot be written"),
        ("x" * 300, "cannot be written"),
    ],
    ids=["here", "root", "missing", "long"],
)
def test_a_backup_to_an_impossible_place_gets_one_sentence(
    spieltisch, redis_url, tmp_path, monkeypatch, target, cause
):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("REDIS_URL", redis_url)
    assert cause in spieltisch("backup", target, "--overwrite")[0]
    assert list(tmp_path.iterdir()) == []


async def test_what_only_running_processes_need_is_neither_saved_nor_in_the_way(parlour, tmp_path):
    await parlour.start("kniffel")
    redis, file = parlour.store.redis, tmp_path / "backup.gz"
    passing = {key(kind, "telegram"): "1" for kind in ("lease", "budget", "bell", "alive", "bot")}
    await redis.mset(passing)
    await backup(redis, file)
    await restore(redis, file, replace=True)
    assert await redis.exists(*passing) == 0
    await redis.flushall()
    await redis.mset(passing)
    assert await restore(redis, file, replace=False) == 1
