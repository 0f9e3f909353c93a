"""Two games that differ only in Ben's hidden cards, and in the deck, look the same to everybody else."""

import re

import pytest
from msgspec.structs import replace

from tests.games.icecool.positions import position
from tests.support.stage import START, Parlour, direct

# Ann's card, Ben's two, and the one that he is about to win.
DECKS = ([2, 1, 1, 1, 3, 3], [2, 3, 2, 2, 1, 1])


async def witnessed(redis_url, redis_server, deck, reach):
    """Everything that the group and Ann receive, with its time, and what Ben alone is told."""
    redis_server.client.flushall()
    parlour = await Parlour.open(redis_url)
    parlour.reach, answers = reach, []
    id = await parlour.start("icecool", ["Ann", "Ben"], ["simple"])

    def fix_the_tremor(sitting):
        sitting.table.seed, sitting.table.salt = "seed", "salt"

    await parlour.services.tables.change(id, fix_the_tremor)
    await parlour.arrange(position(deck=deck, hands=(1, 2, 0), spots=((410, 520), (330, 110), (100, 400))))
    parlour.platform.sent.clear()

    async def do(name, what):
        reply = await (parlour.say(name, what) if what.startswith("/") else parlour.press(name, what))
        # Of Ben's answers, others can read those to what he types in a group without private replies.
        if name == "Ann" or (what.startswith("/") and not reach):
            answers.append((name, reply.source.tone, reply.text))
        return reply.text

    for name, what in (
        ("Ben", "Extra"),
        ("Ben", "/move again"),
        ("Ben", "/hint"),
        ("Ben", "/panel"),
        ("Ben", "↻ 5°"),
        ("Ben", "/move flick 90 22"),
        ("Ben", "/move nonsense"),
        ("Ben", "/hint"),
        ("Ann", "Extra"),
        ("Ann", "/board"),
    ):
        await do(name, what)
    own = await do("Ben", "ards")
    await parlour.wait(12)
    await do("Ann", "/panel")
    await do("Ann", "/export")
    await do("Ben", "/move again")
    await parlour.wait(5)
    log = await parlour.log(id)
    await parlour.services.worker.stop(1)
    await parlour.store.redis.aclose()

    def anonymous(message):
        file = message.file and replace(message.file, name="")
        return re.sub(id, "TABLE", repr(replace(message, file=file)))

    sent = [
        (at - START, verb, chat, anonymous(message))
        for at, verb, chat, message in parlour.platform.sent
        if message.only != "Ben" and chat != direct("Ben")
    ]
    return (sent, answers, log), own


@pytest.mark.parametrize("reach", [True, False])
async def test_nothing_that_others_receive_depends_on_hidden_cards(redis_url, redis_server, logs, reach):
    (first, with_ones), (second, without) = [
        await witnessed(redis_url, redis_server, deck, reach) for deck in DECKS
    ]
    assert "1 + 1 + 1" in with_ones and "2 + 2 + 3" in without
    sent, _answers, log = first
    assert len(log) >= 2 and all(any(name in message for *_, message in sent) for name in (".gif", ".png"))
    assert first == second
