from bot.host.clock import HOUR
from bot.store.backup import backup, restore
from bot.store.documents import Timed


class Alarm(Timed):
    kind = "alarm"


async def set_alarm(services, at):
    """Returns the list of the times at which it has rung."""
    rung = []

    async def ring(owner):
        rung.append(services.clock())
        await services.timed.change(Alarm, owner, lambda alarm: setattr(alarm, "due_at", 0))

    services.timed.handle(Alarm, ring)
    await services.timed.change(Alarm, "mine", lambda alarm: setattr(alarm, "due_at", at))
    return rung


async def test_a_documents_timer_runs_once_also_from_a_backup(parlour, tmp_path):
    at = parlour.clock() + HOUR
    rung = await set_alarm(parlour.services, at)
    await backup(parlour.store.redis, file := tmp_path / "backup.gz")
    await restore(parlour.store.redis, file, replace=True)
    await parlour.wait(3 * HOUR)
    assert rung == [at]


async def test_a_timer_goes_with_its_document(parlour):
    rung = await set_alarm(parlour.services, parlour.clock() + HOUR)
    await parlour.store.documents.delete(Alarm, "mine")
    await parlour.wait(3 * HOUR)
    assert rung == []
    assert await parlour.services.worker.due(parlour.clock() + HOUR) == []
