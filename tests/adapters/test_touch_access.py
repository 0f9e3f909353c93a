"""Nobody gets to a touch table where they do not belong."""

import asyncio
import json
import shutil
import subprocess
from urllib.parse import parse_qsl, urlencode

import aiohttp
import pytest

from bot.adapters.telegram.launch import launched_by
from bot.adapters.web.session import MOST_BYTES, MOST_PAGES_EACH
from bot.chat.payload import Payload
from tests.support.fake_telegram import opened_link
from tests.support.platforms import DiscordStage, TelegramStage
from tests.support.process import ROOT
from tests.support.stage import everything_stored
from tests.support.touch import link_of, serving, signed

PUBLIC = "https://games.example"
OTHER_BOT = "777:another-bots-token"


@pytest.fixture
async def port(parlour):
    parlour.platform.table_address = f"{PUBLIC}/table/"
    async with serving(parlour.dispatcher, PUBLIC, metrics_token="sesame") as port:
        yield port


@pytest.fixture
async def mini_app(services):
    async with (
        TelegramStage.running(services, public_url=PUBLIC) as telegram,
        serving(telegram.dispatcher, PUBLIC) as port,
    ):
        yield telegram, port


def launch(telegram, name, token=None, age=0):
    token, date = token or telegram.fake.environment["TELEGRAM_TOKEN"], int(telegram.clock.now - age)
    return signed(token, user=json.dumps(telegram.fake.user(name)), auth_date=date, signature="abc")


async def test_on_telegram_the_table_is_a_mini_app_in_the_private_chat(mini_app):
    telegram, port = mini_app
    id = await telegram.start("kniffel")
    assert opened_link((await telegram.press("Ann", "Open table")).source).endswith(f"?start=table_{id}")
    (key,) = telegram.messages(telegram.private_id("Ann"))[-1]["reply_markup"]["inline_keyboard"][0]
    assert key == {"text": "Open table", "web_app": {"url": f"{PUBLIC}/table/?table={id}"}}
    ann = await port.open(launch=launch(telegram, "Ann"), table=id)
    thrown = (await ann.press("Roll"))["text"]
    await telegram.wait(4)
    assert thrown in telegram.board().text
    assert f"start=table_{id}" in str((await telegram.say("Ben", "/table")).source)
    assert "web_app" in str((await telegram.say("Ben", "/table", telegram.private_id("Ben"))).source)


async def test_a_board_in_a_private_telegram_chat_opens_the_table_with_one_press(mini_app):
    telegram, _port = mini_app
    telegram.chat = telegram.private_id("Ann")
    for line in ("/play kniffel", "/begin"):
        await telegram.say("Ann", line)
    assert telegram.board().payload("Open table") == f"{PUBLIC}/table/?table={telegram.table_id()}"


async def test_only_somebody_from_the_tables_chat_watches_on_telegram(mini_app):
    telegram, port = mini_app
    id = await telegram.start("kniffel")
    status, answer = await port.enter(launch=launch(telegram, "Ivo"), table=id)
    assert status == 403 and "no seat at this table" in answer["error"]
    await telegram.press("Ivo", "Open table")
    assert (await port.open(launch=launch(telegram, "Ivo"), table=id)).table["keys"] == []


async def test_forged_altered_old_and_foreign_launch_data_is_refused(mini_app):
    telegram, port = mini_app
    id, good = await telegram.start("kniffel"), launch(telegram, "Ivo")
    fields, ann = dict(parse_qsl(good)), json.dumps(telegram.fake.user("Ann"))
    for data in (
        urlencode(fields | {"user": ann}),
        f"{good}&{urlencode({'user': ann})}",
        urlencode({"user": ann, "auth_date": fields["auth_date"]}),
        launch(telegram, "Ann").replace("signature=abc&", ""),
        launch(telegram, "Ann", OTHER_BOT),
        launch(telegram, "Ann", age=3601),
        launch(telegram, "Ann", age=-3600),
        "hash=ü&%ff=%00",
    ):
        status, answer = await port.enter(launch=data, table=id)
        assert status == 403 and "cannot tell that Telegram" in answer["error"], data
    assert (await port.enter(launch=launch(telegram, "Ann", age=3500), table=id))[0] == 200


def test_launch_data_that_another_implementation_signs_is_accepted():
    if not (shutil.which("node") and (ROOT / "node_modules/@tma.js/init-data-node").exists()):
        pytest.skip("needs: npm install --no-package-lock")
    program = """
        import { sign } from "@tma.js/init-data-node";
        const user = { id: 42, first_name: "Zoë & \\"Co\\" +/=", language_code: "de" };
        console.log(sign({ user, query_id: "a b", signature: "xyz" }, process.argv[1], new Date(1e12)));
    """
    command = ["node", "--input-type=module", "-e", program, OTHER_BOT]
    data = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stdout.strip()
    sender = launched_by(data, OTHER_BOT, 1e9 + 5)
    assert (sender.person, sender.name, sender.locale) == ("telegram:42", 'Zoë & "Co" +/=', "de")
    assert "signature=xyz" in data and launched_by(data, "778:another-bots-token", 1e9 + 5) is None


async def test_on_discord_the_link_is_a_button_that_only_the_presser_sees(services):
    async with DiscordStage.running(services, public_url=PUBLIC) as discord:
        await discord.start("kniffel")
        await discord.press("Ann", "Open table")
        seen = discord.visible("Ann")[-1]
        address, _hash, secret = seen.payload("Open table").partition("#")
        assert address == f"{PUBLIC}/table/" and secret not in seen.text + str(discord.visible("Ben"))
        async with serving(discord.platform.client.inbound._dispatcher, PUBLIC) as port:
            thrown = (await (await port.open(secret=secret)).press("Roll"))["text"]
        await discord.settle()
        assert thrown in discord.board("Ben").text


async def test_a_link_is_spent_once_by_a_post_and_is_stored_nowhere(parlour, port, logs):
    await parlour.start("kniffel")
    secret, late = await link_of(parlour, "Ann"), await link_of(parlour, "Ann")
    for path in ("/table/", f"/table/enter?secret={secret}", f"/table/{secret}"):
        (await port.client.get(path)).close()
    tries = await asyncio.gather(*(port.enter(secret=secret) for _ in range(5)))
    assert sorted(status for status, _ in tries) == [200, 403, 403, 403, 403]
    token = next(answer["token"] for status, answer in tries if status == 200)
    parlour.clock.now += 601
    for guess in (secret, late, secret[:-1] + "g", secret[:17] + "0" * 40, token, ""):
        status, answer = await port.enter({"Accept-Language": "de-AT"}, secret=guess)
        assert status == 403 and "verbraucht oder zu alt" in answer["error"]
    kept = await everything_stored(parlour.store.redis) + str(logs)
    assert not any(each[17:] in kept for each in (secret, late, token))


async def test_a_token_is_for_one_table_and_a_time(parlour, port):
    other = await parlour.start("kniffel", ["Ann"])
    id = await parlour.start("kniffel")
    link = await link_of(parlour, "Ann", table=id)
    assert "run out" in await (await port.connect(link)).refusal()
    ann = await port.open(secret=link)
    decision = (await parlour.sitting(other)).table.decision
    for payload in (
        Payload("act", "roll", other, decision),
        Payload("overview", "", other),
        Payload("forget", "", id),
    ):
        answer = await ann.send(str(payload))
        assert (answer["tone"], answer["page"]) == ("refused", None)
    assert await parlour.log(other) == []
    parlour.clock.now += 12 * 3600
    stale = await port.connect(ann.token)
    assert "run out" in await stale.refusal() and stale.table is None


@pytest.mark.parametrize("how", ["leave", "forget"])
async def test_a_player_who_is_gone_is_shut_out_at_once(parlour, port, how):
    await parlour.start("icecool", ["Ann", "Ben", "Cem"])
    unspent, ben = await link_of(parlour, "Ben"), await port.open(secret=await link_of(parlour, "Ben"))
    await parlour.say("Ben", f"/{how}")
    if how == "forget":
        await parlour.press("Ben", "Yes, erase")
    assert "no longer have a seat" in await ben.refusal()
    again = await port.connect(ben.token)
    assert await again.refusal() and again.table is None
    assert (await port.enter(secret=unspent))[0] == 403


@pytest.mark.parametrize(
    "origin", ["https://evil.example", "http://games.example", "null", f"{PUBLIC}.evil.example"]
)
async def test_a_page_of_another_origin_is_refused(parlour, port, origin):
    await parlour.start("kniffel")
    secret = await link_of(parlour, "Ann")
    status, answer = await port.enter({"Origin": origin}, secret=secret)
    assert status == 403 and "not mine" in answer["error"]
    with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
        await port.client.ws_connect("/table/socket", origin=origin)
    assert (await port.enter({"Origin": PUBLIC}, secret=secret))[0] == 200


async def test_the_public_port_has_neither_metrics_nor_the_local_page(port):
    async def status(path, **headers):
        async with port.client.get(path, headers=headers) as response:
            return response.status

    assert [await status(path) for path in ("/", "/posts", "/table/%2e%2e%2fadapter.py")] == [404] * 3
    assert await status("/metrics") == await status("/metrics", Authorization="Bearer ") == 403
    assert await status("/metrics", Authorization="Bearer sesame") == await status("/healthz") == 200
    async with port.client.get("/table/") as page:
        policy = page.headers["Content-Security-Policy"]
        assert page.headers["Referrer-Policy"] == "no-referrer"
    assert "default-src 'none'" in policy and "unsafe" not in policy and "*" not in policy


async def test_size_rate_and_pages_are_limited(parlour, port):
    await parlour.start("kniffel")
    long = await port.open(secret=await link_of(parlour, "Ann"))
    await long.socket.send_json({"type": "press", "id": "12345678", "action": "x" * MOST_BYTES})
    assert await long.read() is None and long.socket.close_code == 1009
    async with port.client.post("/table/enter", data=b" " * 9000) as response:
        assert response.status == 413

    hasty = await port.connect(long.token)
    for _ in range(101):
        await hasty.socket.send_json({"type": "visible", "visible": True})
    assert "too much at once" in await hasty.refusal()

    token = (await port.enter(secret=await link_of(parlour, "Ben")))[1]["token"]
    pages = []
    for _ in range(MOST_PAGES_EACH):
        pages.append(await port.connect(token))
        await pages[-1].shows("your move")
    assert "open already" in await (await port.connect(token)).refusal()

    for nonsense in ("{", '{"type": "press"}', '{"type": "hello", "token": 1}'):
        await pages[-1].socket.send_str(nonsense)
        assert "do not understand" in await pages.pop().refusal()
