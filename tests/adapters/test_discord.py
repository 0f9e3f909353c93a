import asyncio
import json
from urllib.parse import parse_qs, urlsplit

import pytest

from bot.adapters.discord.markup import escaped
from bot.chat import Chat, Request, Sender
from bot.handlers import suggest
from bot.handlers.registry import MENU
from tests.support.discord_server import (
    ALL,
    ATTACH,
    CHANNEL,
    EMBED,
    EPHEMERAL,
    GUILD,
    MODERATION_INTENT,
    SEND,
    SEND_IN_THREADS,
    SILENT,
)
from tests.support.fake_discord import ApiError, FakeDiscord, buttons, text_of
from tests.support.kniffel import last_round, take_turn
from tests.support.platforms import DiscordStage, ask_for_a_thread, eventually


def public(discord, channel=None):
    return [message for message in discord.messages(channel) if not message["_only"]]


async def suggestions(discord, command, focused, name="Ann", **options):
    interaction = await discord.fake.slash(name, CHANNEL, command, focused, **options)
    return [choice["value"] for choice in (await interaction["answer"])[1]["choices"]]


async def test_it_asks_for_no_privileged_intent_and_just_the_permissions_it_uses(discord):
    assert [identify["intents"] for identify in discord.fake.identifies] == [1 | MODERATION_INTENT]
    invite = parse_qs(urlsplit(discord.announced[0].rpartition(" ")[2]).query)
    assert invite["permissions"] == [str(ALL)] and invite["scope"] == ["bot applications.commands"]
    assert [command["name"] for command in discord.fake.commands] == [command.name for command in MENU]
    assert discord.fake.commands[0]["description_localizations"] == {"de": "Einen Tisch eröffnen"}
    # Installed on a server, and offered there and, but for admins' commands, in the bot's own DMs.
    assert [(each["integration_types"], each["contexts"]) for each in discord.fake.commands] == [
        ([0], [0] if command.for_admins else [0, 1]) for command in MENU
    ]


async def test_autocomplete_offers_games_options_and_the_senders_moves(discord):
    assert await suggestions(discord, "play", "game", game="kni") == ["kniffel"]
    assert await suggestions(discord, "play", "options", game="kniffel", options="hints=off pa") == [
        "hints=off pace=live",
        "hints=off pace=slow",
    ]
    await discord.start("kniffel")
    assert await suggestions(discord, "move", "move", move="") == ["roll"]
    await discord.say("Ann", "/roll")
    assert (await suggestions(discord, "move", "move", move="full"))[0] == "score full-house"
    assert await suggestions(discord, "move", "move", "Ben", move="") == []


async def test_a_new_server_is_greeted_in_its_language(discord):
    discord.fake.locale = "de"
    await eventually(discord.platform.client.is_ready)
    channel = discord.fake.add_channel(6000, guild=77)
    guild = discord.fake.guild()
    await discord.fake.dispatch(
        "GUILD_CREATE",
        guild | {"id": "77", "channels": [channel], "roles": [guild["roles"][0] | {"id": "77"}]},
    )
    (greeting,) = await eventually(lambda: discord.messages(6000))
    assert [label for label, _ in buttons(greeting)][-2:] == ["English", "✓ Deutsch"]


async def test_a_press_is_answered_with_what_happened_and_the_board_has_one_picture_with_alt_text(discord):
    await discord.start("kniffel")
    answer = await discord.press("Ann", "Roll")
    dice = " ".join(map(str, (await discord.sitting()).state.dice))
    (board,) = public(discord)
    assert answer.text == f"Ann threw {dice}" and board["content"] == ""
    assert [dice in file["description"] for file in board["_files"]] == [True]
    assert board["flags"] & SILENT
    refusal = await discord.press("Ben", "Throw the rest")
    assert refusal.source["flags"] & EPHEMERAL and "not your turn" in refusal.text


async def test_a_panel_is_ephemeral_follows_the_game_and_comes_back_to_life_after_15_minutes(discord):
    await discord.start("kniffel")
    await discord.press("Ann", "More")
    await discord.press("Ann", "My own panel")
    panel = discord.visible("Ann")[-1]
    assert panel.picture and panel.source["_only"] == "Ann"
    await discord.say("Ann", "/roll")
    assert "Ann threw" in text_of(panel.source)
    old = discord.find("Ann", "Throw the rest")
    await discord.wait(16 * 60)
    await take_turn(discord, "Ann")
    assert "entered" not in text_of(panel.source)
    assert "out of date" in (await discord.tap("Ann", old, old.payload("Throw the rest"))).text
    assert "Ben, it is your move" in text_of(panel.source) and panel.source["content"] == ""


@pytest.mark.parametrize("missing", [ATTACH, EMBED | ATTACH])
async def test_without_the_right_to_attach_the_twin_takes_the_pictures_place(discord, missing):
    discord.fake.permissions = ALL & ~missing
    await discord.start("kniffel")
    await discord.press("Ann", "Roll")
    assert discord.board().picture is None and "Müllschlucker 17" in discord.board().text
    assert "permission to send files" in (await discord.say("Ann", "/export")).text


async def test_it_says_which_permission_it_needs_and_changes_nothing(discord):
    await discord.start("kniffel")
    discord.fake.permissions = ALL & ~SEND
    assert "permission “Send Messages”" in (await discord.press("Ann", "Roll")).text
    discord.fake.permissions = ALL
    discord.fake.add_thread(7000, locked=True)
    assert "thread is locked" in (await discord.say("Ann", "/play kniffel", 7000)).text
    assert await discord.log() == []


async def test_the_lobby_offers_a_thread_and_an_archived_one_gets_a_new_board(discord):
    await discord.set_room(discord.room, language="de")
    await discord.say("Ann", "/play kniffel")
    for label in ("Optionen", "Eigener Thread"):
        await discord.press("Ann", label)
    assert public(discord) == []
    discord.channel = next(id for id, channel in discord.fake.channels.items() if channel["type"] == 11)
    await discord.press("Ann", "Los geht")
    archived = discord.board().handle
    discord.fake.channels[discord.channel]["thread_metadata"]["archived"] = True
    await discord.say("Ann", "/roll")
    assert [message["id"] != archived for message in public(discord)] == [True]
    assert "Hier läuft kein Spiel" in (await discord.say("Ann", "/roll", CHANNEL)).text


async def test_a_deleted_board_is_posted_anew_and_a_deleted_channel_left_alone(discord):
    await discord.start("kniffel deadline=30s")
    discord.fake.messages[CHANNEL].clear()
    await discord.say("Ann", "/roll")
    assert "Ann threw" in discord.board().text
    del discord.fake.channels[CHANNEL]
    tries = []
    discord.fake.fault = lambda method, path: tries.append(path)
    await discord.wait(600)
    assert len(tries) == 2


async def test_a_send_whose_answer_was_lost_leaves_one_board_with_the_newest_position(discord):
    await discord.say("Ann", "/play kniffel")
    faults = ["lost", ApiError(503), ApiError(429, retry_after=0.01)]
    discord.fake.fault = lambda method, path: faults.pop(0) if faults and path.endswith("/messages") else None
    await discord.say("Ann", "/begin")
    await discord.say("Ann", "/roll")
    await discord.wait(10)
    assert not faults and ["Ann threw" in text_of(message) for message in public(discord)] == [True]


async def test_a_board_that_is_deleted_before_its_send_is_repeated_is_posted_anew(discord):
    await discord.say("Ann", "/play kniffel")
    faults = ["lost"]
    discord.fake.fault = lambda method, path: faults.pop() if faults and path.endswith("/messages") else None
    await discord.say("Ann", "/begin")
    discord.fake.messages[CHANNEL].clear()
    await discord.say("Ann", "/roll")
    await discord.wait(10)
    assert not faults and ["Ann threw" in text_of(message) for message in public(discord)] == [True]


async def test_names_stay_text_and_only_the_seat_due_is_pinged(discord):
    names = ["@everyone", "<@101>", "*x[a](b)_`", "# big"]
    await discord.start("kniffel", names)
    await discord.wait(61)
    assert [message["_pings"] for message in discord.messages() if message["_pings"]] == [
        [discord.fake.user("@everyone")["id"]]
    ]
    lobby = next(call["embeds"][0]["description"] for call in discord.fake.calls if "# big" in text_of(call))
    assert "@\u2060everyone" in lobby and r"\<@" in lobby and r"\*x\[a\](b)\_\`" in lobby
    assert escaped("# big\n> x\n- y") == "\\# big\n\\> x\n\\- y"


async def test_notices_go_to_direct_messages_and_back_to_the_channel_if_those_are_closed(discord):
    direct = {name: int(discord.fake.dm_channel(discord.fake.user(name))["id"]) for name in ("Ann", "Ben")}
    discord.fake.refuses[direct["Ben"]] = ApiError(403, 50007)
    for name in direct:
        await discord.say(name, "/settings notices private")
    await discord.start("kniffel")
    await discord.wait(61)
    (notice,) = discord.messages(direct["Ann"])
    assert "It is your move" in text_of(notice) and notice["_files"]
    await discord.press("Ann", "Roll")
    await discord.say("Ann", "/move score ones", direct["Ann"])
    await discord.wait(65)
    assert [message["_pings"] for message in public(discord) if message["_pings"]] == [
        [discord.fake.user("Ben")["id"]]
    ]


async def test_export_posts_the_record_for_everyone(discord):
    await discord.start("kniffel")
    await discord.say("Ivo", "/export")
    assert json.loads(public(discord)[-1]["_files"][0]["data"])["players"] == ["Ann", "Ben"]


async def test_a_slow_answer_is_deferred_in_time(discord, monkeypatch):
    monkeypatch.setattr("bot.adapters.discord.inbound._DEFER_AFTER", 0.01)
    (chat,) = (await discord.services.tables.get(await discord.start("kniffel"))).audience.chats
    async with discord.platform.client.inbound._dispatcher.queue(chat):
        typed = await discord.fake.type("Ben", CHANNEL, "/roll")
        pressed = await discord.fake.press("Ann", discord.board().source, discord.board().payload("Roll"))
        assert [kind for kind, _ in await asyncio.gather(typed["answer"], pressed["answer"])] == [5, 5]
    await discord.answered(pressed)
    assert "not your turn" in discord.visible("Ben")[-1].text and "Ann threw" in discord.board().text
    async with discord.platform.client.inbound._dispatcher.queue(chat):
        pressed = await discord.fake.press("Ann", discord.board().source, f"1:panel:{discord.table_id()}::")
        await pressed["answer"]
    await discord.answered(pressed)
    assert [message["_only"] for message in discord.messages() if "Kniffel · Ann" in text_of(message)] == [
        "Ann"
    ]


async def test_an_admin_can_stop_a_game(discord):
    await discord.start("kniffel")
    discord.fake.admins.add("Ivo")
    await discord.say("Ivo", "/stop")
    assert "stopped early" in discord.board().text


async def test_shards_and_allowed_chats_come_from_the_settings(services):
    async with DiscordStage.running(
        services, discord_shard_count=2, discord_shards="0", allowed_chats=str(CHANNEL)
    ) as discord:
        assert [identify["shard"] for identify in discord.fake.identifies] == [[0, 2]]
        discord.fake.add_channel(6000)
        discord.fake.add_thread(7000)
        assert "add 6000 to ALLOWED_CHATS" in (await discord.say("Ann", "/play kniffel", 6000)).text
        assert "is open" in (await discord.say("Ann", "/play kniffel", 7000)).text


async def test_a_result_outlasts_a_loss_of_access_but_a_server_that_removed_the_bot_gets_nothing(discord):
    await eventually(discord.platform.client.is_ready)
    await discord.start("kniffel")
    discord.fake.refuses[CHANNEL] = ApiError(403, 50001)
    await discord.say("Ann", "/stop")
    discord.fake.refuses.clear()
    await discord.wait(10)
    assert "stopped early" in discord.board().text

    await discord.start("kniffel deadline=30s")
    discord.fake.refuses[CHANNEL], tries = ApiError(403, 50001), []
    await discord.fake.dispatch("GUILD_DELETE", {"id": str(GUILD)})
    await eventually(lambda: not discord.platform.client.guilds)
    discord.fake.fault = lambda method, path: tries.append(path)
    await discord.wait(600)
    assert len(tries) == 2


async def test_a_game_in_the_lobbys_thread_counts_for_its_channel(discord):
    await discord.say("Ann", "/play kniffel")
    await ask_for_a_thread(discord)
    discord.channel = next(id for id, channel in discord.fake.channels.items() if channel["type"] == 11)
    await discord.press("Ann", "Begin")
    await discord.arrange(last_round(20))
    await take_turn(discord, "Ann", "muell")
    for channel in (CHANNEL, discord.channel):
        assert "played 1, won 0, best 20" in (await discord.say("Ann", "/stats", channel)).text


@pytest.mark.parametrize(("features", "label"), [([], "Mitspielen"), (["COMMUNITY"], "Join")])
async def test_only_a_community_server_has_a_language_of_its_own(services, features, label):
    fake = await FakeDiscord().start()
    fake.user_locale, fake.features = "de", features
    async with DiscordStage.running(services, fake) as discord:
        await discord.say("Jana", "/play kniffel")
        assert label in dict(discord.board("Jana").buttons)


async def test_a_suggestions_label_makes_its_move(discord):
    await discord.start("kniffel")
    await discord.say("Ann", "/roll")
    interaction = await discord.fake.slash("Ann", CHANNEL, "move", "move", move="muell")
    await discord.say("Ann", f"/move {(await interaction['answer'])[1]['choices'][0]['name']}")
    assert await discord.log() == ["roll", "score muellschlucker"]


async def test_one_thread_after_another_opens_and_a_failure_names_its_cause(discord):
    for _ in range(2):
        await discord.say("Ann", "/play kniffel")
        assert "has moved" in (await ask_for_a_thread(discord)).text
    await discord.say("Ann", "/play kniffel")
    for error, cause in (
        (ApiError(403, 50013), "permission"),
        (ApiError(429, retry_after=900), "few minutes"),
    ):
        discord.fake.fault = lambda method, path, error=error: error if path.endswith("/threads") else None
        assert cause in (await ask_for_a_thread(discord)).text


async def test_no_thread_is_offered_that_the_bot_could_not_write_in(discord):
    discord.fake.permissions = ALL & ~SEND_IN_THREADS
    await discord.say("Ann", "/play kniffel")
    await discord.press("Ann", "Options")
    assert "Leave" in dict(discord.board().buttons) and "Own thread" not in dict(discord.board().buttons)


async def test_a_server_whose_uploads_are_limited_gets_the_board_as_text(discord):
    discord.fake.uploads_limited = True
    await discord.start("kniffel")
    await discord.press("Ann", "Roll")
    assert discord.board().picture is None and "Müllschlucker 17" in discord.board().text


async def test_a_server_with_only_the_commands_is_offered_the_invite(discord):
    await eventually(discord.platform.client.is_ready)
    discord.fake.add_channel(6000, guild=77)
    discord.fake.permissions = EMBED | ATTACH
    ((_label, url),) = buttons((await discord.say("Ann", "/play kniffel", 6000)).source)
    assert url == discord.announced[0].rpartition(" ")[2]


async def test_a_notice_waits_while_direct_messages_are_opened_too_fast(discord):
    await discord.say("Ann", "/settings notices private")
    faults = [ApiError(400, 40003)]
    discord.fake.fault = lambda method, path: (
        faults.pop() if faults and path.endswith("@me/channels") else None
    )
    await discord.start("kniffel")
    await discord.wait(200)
    direct = int(discord.fake.dm_channel(discord.fake.user("Ann"))["id"])
    assert not faults and len(discord.messages(direct)) == 1


async def test_roll_suggests_cubes_colours_in_german_too(discord):
    await discord.say("Ann", "/settings de")
    for name, line in (("Ann", "/play cube"), ("Ben", "/join"), ("Ann", "/begin")):
        await discord.say(name, line)
    shared = discord.platform.client.inbound._dispatcher.shared
    request = Request(
        "id",
        Chat("discord", str(CHANNEL)),
        Sender(f"discord:{discord.fake.user('Ann')['id']}", "Ann"),
        "move",
        "roll ",
    )
    assert [move.split()[0] for _, move in await suggest.moves(shared, request)] == ["roll"] * 6
