"""The touch table's server, through its socket."""

import pytest

from bot.chat import Chat
from bot.chat.payload import read_payload
from bot.services import Services
from bot.store import Store
from bot.store.connect import connect
from tests.support.kniffel import last_round, take_turn
from tests.support.stage import Parlour
from tests.support.touch import link_of, serving

PUBLIC = "https://games.example"


@pytest.fixture
async def port(parlour):
    parlour.platform.table_address = f"{PUBLIC}/table/"
    async with serving(parlour.dispatcher, PUBLIC) as port:
        yield port


async def page_of(parlour, port, name):
    return await port.open(secret=await link_of(parlour, name))


async def test_without_a_public_address_there_is_no_button_and_the_command_says_why(parlour):
    await parlour.start("kniffel")
    assert "Open table" not in dict(parlour.board().buttons)
    assert "PUBLIC_URL" in (await parlour.say("Ann", "/table")).text


async def test_a_page_and_a_chat_player_share_a_table(parlour, port):
    await parlour.start("kniffel")
    answer = await parlour.press("Ann", "Open table")
    assert answer.source.tone == "secret" and len(parlour.visible("Ben")) == 1
    ann = await port.open(secret=answer.source.message.keys[0].buttons[0].url.partition("#")[2])
    assert ann.table["yours"] and ann.table["blobs"][0].startswith(b"\x89PNG")
    thrown = (await ann.press("Roll"))["text"]
    await ann.shows(thrown)
    await parlour.settle()
    assert thrown in parlour.board().text
    await parlour.say("Ann", "/move score ones")
    assert not (await ann.shows("Ben, it is your move"))["yours"]
    await ann.shows((await parlour.say("Ben", "/roll")).text)
    assert len(parlour.visible("Ann")) == 2


async def test_a_press_that_is_sent_again_counts_once_also_at_another_process(parlour, port, redis_url):
    await parlour.start("kniffel")
    ann = await page_of(parlour, port, "Ann")
    other = Parlour(Services(Store(await connect(redis_url)), parlour.clock), parlour.platform)
    async with serving(other.dispatcher, PUBLIC) as second:
        again = await second.connect(ann.token)
        await again.shows("It is your move")
        roll = ann.action("Roll")
        thrown = (await ann.send(roll, "thesameid"))["text"]
        await again.shows(thrown)
        parlour.clock.now += 5
        assert "dealt with already" in (await again.send(roll, "thesameid"))["text"]
    await other.store.redis.aclose()
    assert await parlour.log() == ["roll"]


async def test_a_page_catches_up_after_redis_has_dropped_its_listener(
    parlour, port, redis_server, monkeypatch
):
    monkeypatch.setattr("bot.adapters.web.hub._LISTEN_AGAIN_AFTER", 0.05)
    await parlour.start("kniffel")
    ben = await page_of(parlour, port, "Ben")
    await ben.shows((await parlour.say("Ann", "/roll")).text)
    assert redis_server.client.client_kill_filter(_type="pubsub") == 1
    await parlour.say("Ann", "/move score ones")
    await ben.shows("It is your move")


async def test_an_onlooker_watches_and_cannot_move(parlour, port):
    await parlour.start("kniffel")
    ann, ivo = await page_of(parlour, port, "Ann"), await page_of(parlour, port, "Ivo")
    assert (ivo.table["spots"], ivo.table["keys"]) == ([], [])
    assert "no seat" in (await ivo.send(ann.action("Roll")))["text"]
    await ivo.shows((await ann.press("Roll"))["text"])
    assert "Throw 1 of 1" in (await ivo.press("Look back"))["page"]["text"]
    board = await ivo.send(ivo.table["players"][1]["action"])
    assert board["page"]["title"] == "Kniffel · Ben" and board["blobs"][0].startswith(b"\x89PNG")


async def test_hint_undo_and_more_work_and_nothing_that_needs_a_chat_is_offered(parlour, port):
    parlour.chat = Chat("memory", "group", rationed=True)
    await parlour.start("kniffel")
    ann = await page_of(parlour, port, "Ann")
    await ann.shows((await ann.press("Roll"))["text"])
    assert (await ann.press("Hint"))["text"].startswith("💡")
    await parlour.say("Ann", "/move score ones")
    await ann.shows("Ben, it is your move")
    await ann.press("↩")
    assert await parlour.log() == ["roll"]
    more = [key["label"] for row in (await ann.press("More"))["page"]["keys"] for key in row]
    assert {"Rules", "Autopilot", "Leave"} <= set(more) and not {"Settings", "My own panel", "Record"} & set(
        more
    )


async def test_rematch_takes_each_page_to_the_new_table(parlour, port):
    old = await parlour.start("kniffel")
    await parlour.arrange(last_round(20, 10))
    pages = [await page_of(parlour, port, name) for name in ("Ann", "Ben")]
    for name in ("Ann", "Ben"):
        await take_turn(parlour, name, "muell")
    for page in pages:
        await page.shows("Ann wins")
        await page.press("Rematch")
        await page.shows("Ann (host)")
    await pages[1].press("Begin")
    new = (await pages[1].shows("It is your move"))["table"]
    await parlour.settle()
    assert old != new == parlour.table_id() == read_payload(pages[1].action("Roll")).table
    assert (await (await port.connect(pages[1].token)).shows("your move"))["table"] == new


async def test_a_player_whose_page_is_in_view_gets_no_notice_until_they_look_away(parlour, port):
    def pinged():
        return [mention.name for _, _, _, message in parlour.platform.sent for mention in message.mentions]

    await parlour.start("kniffel")
    ann = await page_of(parlour, port, "Ann")
    await parlour.wait(150)
    assert pinged() == []
    await ann.set_visible(False)
    await parlour.wait(61)
    assert pinged() == ["Ann"]


async def test_a_token_outlives_a_restart(parlour):
    parlour.platform.table_address = f"{PUBLIC}/table/"
    await parlour.start("kniffel")
    async with serving(parlour.dispatcher, PUBLIC) as port:
        token = (await page_of(parlour, port, "Ann")).token
    await parlour.say("Ann", "/roll")
    async with serving(parlour.restarted().dispatcher, PUBLIC) as port:
        page = await port.connect(token)
        table = await page.shows("Ann threw")
    assert table["tumble"] is None and table["picture"] == {"blob": 0}
