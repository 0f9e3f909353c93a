import asyncio
import json

import aiohttp
import pytest

from bot.adapters.http import serve_http
from bot.store.keys import key
from tests.support.fake_telegram import ApiError, buttons, opened_link, text_of
from tests.support.kniffel import first_throw, take_turn
from tests.support.platforms import GROUP, TelegramStage, eventually
from tests.support.redis_server import free_port

ODD_NAMES = ["@everyone", "a_b *x[", "<b>&", "🐧🐧", "Жанна", "محمد", "李明", "x" * 64]


def posts(telegram, since=0):
    return [method for _, method, _, _ in telegram.fake.calls[since:]]


async def test_the_command_menu_is_registered_in_both_languages(telegram):
    menus = telegram.fake.commands
    assert {"command": "play", "description": "Open a table"} in menus[""]
    assert {"command": "play", "description": "Einen Tisch eröffnen"} in menus["de"]


async def test_when_added_it_greets_in_the_language_of_whoever_added_it(telegram):
    telegram.fake.user("Jana", language_code="de")
    await telegram.deliver(telegram.fake.set_membership("Jana", GROUP, "left", "member"))
    assert [label for label, _ in telegram.visible("Jana")[0].buttons][-2:] == ["English", "✓ Deutsch"]
    await telegram.press("Ann", "English")
    assert [("Hello!" in seen.text, bool(seen.picture)) for seen in telegram.visible("Ann")] == [(True, True)]


async def test_choosing_die_by_die_spends_no_message(telegram):
    await telegram.start("kniffel")
    await telegram.arrange(first_throw(1, 2, 4, 5, 6))
    await telegram.wait(10)
    board, since = telegram.board(), len(telegram.fake.calls)
    for face in "1646":
        answer = await telegram.tap("Ann", board, board.payload(face))
    assert "1 4," in answer.text and posts(telegram, since) == []
    await telegram.tap("Ann", board, board.payload("Throw the rest"))
    assert await telegram.log() == ["keep 1 4"]
    assert posts(telegram, since) == ["editMessageMedia"]


async def test_a_burst_of_typed_moves_becomes_one_edit_and_a_file_goes_first(telegram):
    await telegram.start("kniffel")
    await telegram.deliver(telegram.fake.type("Ann", GROUP, "/roll"), wait=0)
    since = len(telegram.fake.calls)
    for name, line in (("Ann", "/move@tisch_bot score ones"), ("Ben", "/ROLL"), ("Ben", "/export")):
        update = telegram.fake.type(name, GROUP, line)
    await telegram.deliver(update, wait=20)
    assert posts(telegram, since) == ["sendDocument", "editMessageMedia"]
    assert len(json.loads(telegram.messages()[-1]["_file"])["moves"]) == 3
    assert "Ben threw" in telegram.board().text and telegram.fake.floods == 0


async def test_what_is_not_a_command_for_this_bot_is_ignored(telegram):
    await telegram.start("kniffel")
    for line in ("/roll@other_bot", "/weather", "roll", "nice /roll"):
        assert (await telegram.say("Ann", line)).source == []
    await telegram.say("Ann", "/roll", kind="edited_message")
    assert await telegram.log() == []
    assert "/help" in (await telegram.say("Ann", "/weather@tisch_bot")).text


async def test_an_update_that_comes_again_is_one_move(telegram):
    await telegram.start("kniffel")
    update = telegram.fake.type("Ann", GROUP, "/roll")
    await telegram.deliver(update)
    await telegram.platform.inbound.receive(update)
    assert await telegram.log() == ["roll"]


@pytest.mark.parametrize(
    "sender",
    [
        {
            "from": {"id": 1087968824, "is_bot": True, "first_name": "Group"},
            "sender_chat": {"id": GROUP, "type": "supergroup"},
        },
        {
            "from": {"id": 777000, "is_bot": False, "first_name": "Telegram"},
            "sender_chat": {"id": -1005, "type": "channel"},
        },
        {"from": {"id": 55, "is_bot": True, "first_name": "Other"}},
    ],
)
async def test_anonymous_admins_channels_and_bots_get_no_seat(telegram, sender):
    await telegram.say("Ann", "/play kniffel")
    assert "Press the buttons, such as Join" in (await telegram.say("Ben", "/join", **sender)).text
    assert len((await telegram.sitting()).table.seats) == 1


async def test_two_topics_play_at_once_and_a_reply_in_a_plain_group_is_no_topic(telegram):
    tables = {}
    for telegram.topic in (7, 8, None):
        tables[telegram.topic] = await telegram.start("kniffel", ["Ann"])
    await telegram.say("Ann", "/roll", message_thread_id=99)
    telegram.topic = 8
    await take_turn(telegram, "Ann")
    assert [len(await telegram.log(id)) for id in tables.values()] == [0, 2, 1]
    assert [message.get("message_thread_id") for message in telegram.messages()] == [7, 8, None]
    assert telegram.fake.floods == 0


async def test_a_typed_command_goes_to_the_board_that_it_replies_to(telegram):
    first, board = await telegram.start("kniffel", ["Ann"]), telegram.board()
    second = await telegram.start("kniffel", ["Ann"])
    await telegram.say(
        "Ann", "/roll", reply_to_message={k: v for k, v in board.source.items() if k[0] != "_"}
    )
    assert (await telegram.log(first), await telegram.log(second)) == (["roll"], [])


@pytest.mark.parametrize("told_by", ["service message", "error"])
async def test_the_game_follows_a_group_that_becomes_a_supergroup(telegram, told_by):
    telegram.chat = telegram.fake.chat(-42, "group").id
    id = await telegram.start("kniffel", ["Ann"], ["simple"])
    await telegram.say("Ann", "/roll")
    await telegram.deliver(telegram.fake.type("Ann", -42, "/move score ones"), wait=0)
    telegram.fake.chat(-42).refuses = ApiError(
        400, "Bad Request: group chat was upgraded", migrate_to_chat_id=GROUP
    )
    telegram.chat = telegram.fake.chat(GROUP).id
    if told_by == "service message":
        await telegram.say("Ann", "", migrate_from_chat_id=-42)
    await telegram.wait(20)
    assert (await telegram.press("Ann", "Roll")).text.startswith("Ann threw")
    await telegram.say("Ann", "/move score twos")
    assert "score twos" in await telegram.log(id) and len(telegram.messages()) == 1


async def test_after_a_429_it_waits_as_told_and_after_a_lost_answer_leaves_no_pile(telegram):
    await telegram.start("kniffel")
    faults = [
        ApiError(429, "Too Many Requests", retry_after=40),
        ApiError(502, "Bad Gateway"),
        "lost",
        "lost",
    ]
    telegram.fake.fault = lambda method, fields: (
        faults.pop(0) if faults and method.startswith(("edit", "send")) else None
    )
    await telegram.say("Ann", "/roll")
    await telegram.wait(33)
    assert len(faults) == 3
    await telegram.say("Ann", "/roll")
    await telegram.wait(15)
    dice = " ".join(map(str, (await telegram.sitting()).state.dice))
    assert not faults and [dice in text_of(message) for message in telegram.messages()] == [True]


async def test_where_photos_are_not_allowed_the_board_is_text(telegram):
    telegram.fake.chat(GROUP).media_allowed = False
    await telegram.start("kniffel")
    await telegram.press("Ann", "Roll")
    assert telegram.board().picture is None and "Müllschlucker 17" in telegram.board().text
    assert "permission to send files" in (await telegram.say("Ann", "/export")).text


async def test_once_removed_it_sends_nothing_there(telegram):
    await telegram.start("kniffel deadline=30s")
    await telegram.deliver(telegram.fake.set_membership("Ann", GROUP, "member", "kicked"), wait=0)
    since = len(telegram.fake.calls)
    await telegram.wait(600)
    assert posts(telegram, since) == []


async def test_names_stay_text_and_only_the_seat_due_is_pinged(telegram):
    await telegram.start("kniffel", ODD_NAMES)
    await telegram.wait(61)
    shown = [message for _, _, _, message in telegram.fake.calls]
    assert all(name[:31].replace("@", "@\u2060") in text_of(shown[len(ODD_NAMES) - 1]) for name in ODD_NAMES)
    assert not any("@everyone" in text_of(message) for message in shown)
    entities = [
        entity
        for message in shown
        for entity in message.get("entities", message.get("caption_entities", []))
        if entity["type"] != "bold"
    ]
    assert [(entity["type"], entity["user"]["id"]) for entity in entities] == [
        ("text_mention", telegram.private_id("@everyone"))
    ]


@pytest.mark.parametrize("failing", ["getChatMember", "getChatAdministrators"])
async def test_an_admin_can_stop_a_game(telegram, failing):
    refusal = ApiError(400, "Bad Request: CHAT_ADMIN_REQUIRED")
    telegram.fake.fault = lambda method, fields: refusal if method == failing else None
    await telegram.start("kniffel")
    assert "Only the host" in (await telegram.say("Ivo", "/stop")).text
    telegram.fake.chat(GROUP).admins.add("Ivo")
    assert "stopped early" in (await telegram.say("Ivo", "/stop")).text


async def test_a_panel_moves_to_the_private_chat_by_a_link(telegram):
    id = await telegram.start("kniffel")
    answer = await telegram.press("Ann", "Private")
    assert opened_link(answer.source).endswith(f"?start=t_{id}")
    assert not any("Kniffel · Ann" in text_of(message) for message in telegram.messages())
    await telegram.press("Ann", "Roll")
    assert ["Ann threw" in text_of(message) for message in telegram.messages(telegram.private_id("Ann"))] == [
        True
    ]
    assert (
        "does not stand in this chat"
        in (await telegram.say("Ivo", f"/start t_{id}", telegram.private_id("Ivo"))).text
    )


async def test_mygames_is_answered_in_private_with_links(telegram):
    await telegram.start("kniffel")
    (reply,) = (await telegram.say("Ann", "/mygames")).source
    assert "Kniffel" not in text_of(reply) and buttons(reply)[0][1].endswith("?start=mygames")
    (page,) = (await telegram.say("Ann", "/start mygames", telegram.private_id("Ann"))).source
    assert buttons(page) == [("Kniffel · Game night", f"https://t.me/c/1234/{telegram.board().handle}")]


async def test_only_allowed_chats_get_tables(services):
    async with TelegramStage.running(services, allowed_chats=f"{GROUP}, 5") as telegram:
        assert "add -1009 to ALLOWED_CHATS" in (await telegram.say("Ann", "/play kniffel", -1009)).text
        assert (
            "ALLOWED_CHATS" in (await telegram.say("Ann", "/play kniffel", telegram.private_id("Ann"))).text
        )
        assert "Press Join" in (await telegram.say("Ann", "/play kniffel")).text


async def test_only_one_process_polls_and_its_lease_is_short(telegram, services):
    async with TelegramStage.running(services, telegram.fake):
        await telegram.start("kniffel")
        assert 0 < await services.store.redis.pttl(key("lease", "telegram-poller:4242")) <= 7500
        assert telegram.fake.conflicts == 0


async def test_a_webhook_checks_its_secret_and_drops_repeats(services):
    port = free_port()
    settings = {
        "telegram_webhook_url": "https://bot.example/hook",
        "telegram_webhook_secret": "s3cret",
        "http_port": port,
    }
    async with (
        TelegramStage.running(services, **settings) as telegram,
        aiohttp.ClientSession(f"http://127.0.0.1:{port}") as client,
    ):
        server = asyncio.create_task(serve_http(telegram.dispatcher, [telegram.platform], "127.0.0.1", port))
        await asyncio.sleep(0.05)

        async def post(update, secret="s3cret"):
            return (
                await client.post("/hook", json=update, headers={"X-Telegram-Bot-Api-Secret-Token": secret})
            ).status

        play, begin, roll = (
            telegram.fake.type("Ann", GROUP, line) for line in ("/play kniffel", "/begin", "/roll")
        )
        assert [await post(play, "wrong"), await post([1]), await post(play), await post(begin)] == [
            403,
            400,
            200,
            200,
        ]
        assert await asyncio.gather(post(roll), post(roll)) == [200, 200]
        await telegram.wait(10)
        assert await telegram.log() == ["roll"] and telegram.fake.webhook["secret_token"] == "s3cret"
        assert await (await client.get("/healthz")).text() == "ok\n"
        figures = await (await client.get("/metrics")).text()
        assert (
            'spieltisch_delivery_backlog{platform="telegram"} 0' in figures
            and 'spieltisch_moves_total{game="kniffel"}' in figures
        )
        server.cancel()
        await asyncio.gather(server, return_exceptions=True)


async def test_a_closed_topic_holds_up_no_other(telegram):
    for telegram.topic in (7, 8):
        await telegram.start("kniffel", ["Ann"])
    closed = ApiError(400, "Bad Request: TOPIC_CLOSED")
    telegram.fake.fault = lambda method, fields: closed if fields.get("message_thread_id") == 7 else None
    for _ in range(13):
        await telegram.deliver(telegram.fake.type("Ann", GROUP, "/help", 7), wait=1)
    assert "Kniffel" in (await telegram.say("Ann", "/board")).text
    assert "/play" in (await telegram.say("Ann", "/help")).text


async def test_a_closed_general_topic_delays_no_other_and_its_replies_lapse(telegram):
    closed, tries = ApiError(400, "Bad Request: TOPIC_CLOSED"), []

    def fault(method, fields):
        if method.startswith("send") and "message_thread_id" not in fields:
            tries.append(method)
            return closed

    telegram.fake.fault = fault
    await telegram.deliver(telegram.fake.set_membership("Ann", GROUP, "left", "member"), wait=70)
    telegram.topic = 7
    assert "/play" in (await telegram.say("Ann", "/help")).text
    await telegram.wait(3 * 3600)
    tries.clear()
    await telegram.wait(3 * 3600)
    assert tries == []


async def test_an_update_that_the_library_cannot_read_is_passed_over(telegram):
    telegram.fake.type("Ann", GROUP, "/help", dice={"emoji": "no value"})
    assert "Press Join" in (await telegram.say("Ann", "/play kniffel")).text


async def test_a_button_from_before_the_upgrade_touches_no_message_of_the_supergroup(telegram):
    telegram.chat = telegram.fake.chat(-42, "group").id
    await telegram.start("kniffel", ["Ann"])
    old, telegram.chat = telegram.board(), telegram.fake.chat(GROUP).id
    await telegram.say("Ann", "", migrate_from_chat_id=-42)
    await take_turn(telegram, "Ann")
    # Each chat numbers its own messages.
    number, messages = int(old.handle), telegram.fake.chat(GROUP).messages
    messages[number] = {"message_id": number, "text": "holiday plans"}
    assert "newest board" in (await telegram.tap("Ann", old, old.payload("Roll"), wait=10)).text
    assert messages[number]["text"] == "holiday plans"


async def test_a_press_finds_its_topic_although_telegram_no_longer_has_the_message(telegram):
    telegram.topic = 7
    await telegram.start("kniffel", ["Ann"])
    board = telegram.board()
    inaccessible = {"chat": board.source["chat"], "message_id": board.source["message_id"], "date": 0}
    _update, answer = telegram.fake.press("Ann", inaccessible, board.payload("Roll"))
    assert (await answer)["text"].startswith("Ann threw")


async def test_a_flood_over_many_private_chats_is_turned_away_within_telegrams_limit(services, monkeypatch):
    monkeypatch.setattr("bot.adapters.telegram.inbound._APOLOGIES_A_SECOND", 64)
    monkeypatch.setattr("bot.adapters.telegram.inbound._APOLOGY_PERIOD", 20 / 64)
    async with TelegramStage.running(services, user_burst=1) as telegram:
        await telegram.deliver(telegram.fake.type("Ann", GROUP, "/help"), wait=0)
        chats = range(1, 41)
        updates = [telegram.fake.type("Ann", chat, "/help") for chat in chats for _ in range(2)]
        await telegram.fake.until_confirmed(updates[-1])
        await eventually(lambda: not telegram.platform.inbound.answering)
        told = [text_of(message) for chat in chats for message in telegram.messages(chat)]
        assert told == ["That is too much at once. Wait a moment, then try again."] * 20
        assert telegram.fake.floods == 0
