"""What people have under way when the host upgrades.

Each story is an async generator in three parts. The first runs on the release, the second in its last seconds,
and the third on today's code.
"""

import json
import re

from chats import until

from bot.chat.payload import read_payload
from bot.cli import records
from bot.cli.verify import difference

SHORT = "cube target=1"
_FIGURES = re.compile(r"\d\. (\w+): played (\d+), won (\d+), best (\S+), mean (\S+), rating (\S+)")


async def _export(chat):
    known = chat.copy_messages()
    await chat.type("Ann", "/export")

    def record():
        files = (chat.file_of(message) for message in chat.messages() if message not in known)
        return next((json.loads(file) for file in files if file and file.startswith(b"{")), None)

    return await until(record, lambda: f"a record in {chat.room}")


def _game_buttons(chat, messages, seat):
    for message in messages:
        for _label, data in chat.buttons(message):
            if (payload := read_payload(data)).command == "act" and payload.panel_of in (None, seat):
                yield message, data


async def running_game(chat, game):
    await chat.start(SHORT if game == "cube" else game)
    snapshot = await chat.play(lambda snapshot: snapshot.table.logged >= 12 and snapshot.table.awaited())
    before = await _export(chat)
    seat = snapshot.table.awaited()[0]
    name = snapshot.table.seats[seat].name
    await chat.shows(rf"1:act:{chat.table_id}:{snapshot.table.decision}:")
    yield
    old_messages = chat.copy_messages()
    yield
    assert (await _export(chat))["moves"] == before["moves"]

    def position(table):
        return table.decision, table.seats[seat].draft

    answers = []
    for message, data in _game_buttons(chat, reversed(old_messages), seat):
        answers.append((data, await chat.press(name, message, data)))
        if position((await chat.table()).table) != position(snapshot.table):
            break
    else:
        raise AssertionError(f"no old button of {game} does anything: {answers}")

    await chat.play()
    await chat.shows("🏆")
    after = await _export(chat)
    assert after["moves"][: len(before["moves"])] == before["moves"]
    assert after["commitment"] == before["commitment"]
    # The dice of both halves come from the seed to which the release committed itself.
    (path := chat.host.folder / f"{chat.table_id}.json").write_text(json.dumps(after))
    assert not difference(records.load(path))


async def lobby(chat):
    await chat.open("kniffel")
    await chat.shows("1:join:")
    yield
    old = chat.copy_messages()
    yield
    board = next(message for message in old if any(":join:" in data for _, data in chat.buttons(message)))
    await chat.press_for("Ben", board, ":join:")
    await chat.press_for("Ann", board, ":begin:")
    assert [seat.name for seat in (await chat.table(lambda table: table.begun)).table.seats] == ["Ann", "Ben"]


async def _figures(chat, game="cube"):
    """Each player's row of /stats, and Ann's games against Ben."""
    text = chat.text_of(await chat.ask("Ann", f"/stats {game}", "Ann: played|Nobody has played"))
    rows = {name: row for name, *row in _FIGURES.findall(text)}
    return rows, re.findall(r"Ben: (\d+) ahead, (\d+) level, (\d+) behind", text)


async def _counts(chat, games, game="cube"):
    async def counted():
        figures = await _figures(chat, game)
        return {row[0] for row in figures[0].values()} == {str(games)} and figures

    return await until(counted, lambda: f"/stats to count {games} games {chat.tail()}")


async def results(chat):
    await chat.type("Ann", "/settings chat text on")
    await chat.start(SHORT)
    await chat.play()
    await chat.shows("🏆")
    before = await _counts(chat, 1)
    assert before[0].keys() == {"Ann", "Ben"} and before[1]
    yield
    result = next(message for message in chat.copy_messages() if "🏆" in chat.text_of(message))
    yield
    assert await _figures(chat) == before
    known = chat.copy_messages()
    await chat.press_for("Ann", result, ":rematch:")
    await chat.shows("1:(join|begin):", known)


async def settings(chat):
    for line in ("chat text on", "chat zone Tokyo", "language de", "quiet 21:15-6:45", "remind 5h"):
        await chat.ask("Cem", f"/settings {line}", ".")
    page = await chat.ask("Cem", "/settings", "21:15")
    yield
    yield
    text = chat.text_of(await chat.ask("Cem", "/settings", "21:15"))
    assert all(fact in text for fact in ("Ruhezeit", "6:45", "Tokyo", "5 Stunden")), text
    await chat.open("kniffel", "Cem")
    await chat.type("Cem", "/begin")
    assert not chat.file_of(await chat.shows("1:act:"))
    await chat.press_for("Cem", page, "remind 2h")
    await chat.ask("Cem", "/settings", "2 Stunden")


async def link(here, there):
    for chat in (here, there):
        await chat.type("Ann", "/settings chat text on")
    code = re.search(r"/link (\S+)", here.text_of(await here.ask("Ann", "/link", r"/link \S{11}")))[1]
    await there.type("Ben", f"/link {code}")
    await here.press_for("Ann", await here.shows(":linkyes:"), ":linkyes:")
    await there.shows("is linked with")
    await here.start(SHORT, ben_in=there)
    await here.play(ben_in=there)
    before = await _counts(here, 1)
    await here.start(SHORT, ben_in=there)
    await here.play(lambda snapshot: snapshot.table.logged >= 6, ben_in=there)
    yield
    yield
    assert await _figures(here) == before
    assert (await _figures(there))[0] == before[0]
    await here.play(ben_in=there)
    assert (await _counts(here, 2))[0] == (await _counts(there, 2))[0]
    await there.open("kniffel", "Ben")
    await here.shows(f"1:join:{there.table_id}")


async def deadline(chat):
    await chat.open("kniffel deadline=15s")
    await chat.type("Ben", "/join")
    yield
    await chat.type("Ann", "/begin")
    await chat.table(lambda table: table.begun)
    yield
    await chat.table(lambda table: table.seats[0].stood_in and table.moved_at > chat.host.stopped_at)


async def computers(chat):
    await chat.open("kniffel")
    for _ in range(7):
        await chat.type("Ann", "/bot")
    await chat.type("Ann", "/begin")
    await chat.type("Ann", "/roll")
    yield
    await chat.type("Ann", "/move score ones")
    await chat.table(lambda table: table.auto_at)
    yield
    await chat.table(lambda table: table.moved_at > chat.host.stopped_at)


async def unsent_result(chat):
    def posted():
        return sum(":rematch:" in data for message in chat.messages() for _, data in chat.buttons(message))

    await chat.type("Ann", "/settings chat text on")
    await chat.open("kniffel")
    await chat.type("Ann", "/begin")
    await chat.table(lambda table: table.begun)
    await chat.play(lambda snapshot: snapshot.engine.lap(snapshot.state) >= 12)
    await chat.all_sent()
    yield
    chat.set_broken(True)
    await chat.play()
    yield
    assert not posted()
    chat.set_broken(False)
    await _counts(chat, 1, "kniffel")
    await chat.all_sent()
    assert posted() == 1


IN_ONE_CHAT = (lobby, results, settings, deadline, computers, unsent_result)
