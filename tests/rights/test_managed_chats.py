"""When a chat is managed, who counts as its admin, and what the chat is told."""

import pytest

from bot.chat import Chat
from bot.chat.payload import Payload
from bot.store.models import Room
from tests.support import fake_discord
from tests.support.fake_telegram import ApiError, text_of
from tests.support.platforms import GROUP
from tests.support.stage import Seen, direct
from tests.support.tournaments import Night

pytestmark = pytest.mark.usefixtures("undrawn")

ELSEWHERE = Chat("memory", "elsewhere")


async def room(stage):
    return await stage.store.documents.get(Room, stage.room)


async def test_a_family_plays_without_the_platform_being_asked_anything(telegram):
    asked = []
    telegram.fake.fault = lambda method, fields: asked.append(method)
    await telegram.start("kniffel")
    await telegram.say("Ann", "/roll")
    assert "getUpdates" in asked and not [method for method in asked if method.startswith("getChat")]


async def test_a_server_that_grows_is_managed_from_the_next_count_unless_an_admin_says_otherwise(discord):
    discord.fake.admins.add("Ada")
    assert "are off" in (await discord.say("Ben", "/settings animations off")).text
    discord.fake.members = 300
    discord.clock.now += 301
    assert "only an admin" in (await discord.say("Ben", "/settings animations on")).text
    await discord.say("Ada", "/settings managed off")
    assert "are on" in (await discord.say("Ben", "/settings animations on")).text
    assert [seen.text for seen in discord.visible("Cem")] == [
        "Ben has switched animations off.",
        "Ada has opened this chat's settings to everybody.",
        "Ben has switched animations on.",
    ]


async def test_an_admin_can_manage_a_small_chat(parlour):
    parlour.admins.add("Ada")
    await parlour.say("Ada", "/settings")
    await parlour.press("Ada", "Admin…")
    await parlour.press("Ada", "Managed")
    assert "only an admin" in (await parlour.say("Ben", "/link")).text
    await parlour.say("Ben", "/settings")
    page = parlour.visible("Ben")[-1]
    assert "need an admin" in page.text and "Admin…" not in dict(page.buttons)


async def test_a_group_that_cannot_be_counted_is_managed_until_it_can(telegram):
    failing = {"getChatMemberCount": ApiError(502, "Bad Gateway")}
    telegram.fake.fault = lambda method, fields: failing.get(method)
    assert "only an admin" in (await telegram.say("Ben", "/settings throws on")).text
    failing.clear()
    await telegram.wait(10)
    assert "picture stays" in (await telegram.say("Ben", "/settings throws on")).text
    failing["getChatMemberCount"] = ApiError(502, "Bad Gateway")
    await telegram.wait(301)
    assert "One board" in (await telegram.say("Ben", "/settings throws off")).text


async def test_discord_falls_back_on_the_count_that_the_gateway_gave(discord):
    discord.fake.fault = lambda method, path: (
        fake_discord.ApiError(403, 50001) if "/guilds/" in path else None
    )
    assert "are off" in (await discord.say("Ben", "/settings animations off")).text


async def test_the_chat_is_told_in_its_own_language_and_only_of_a_change(parlour):
    await parlour.say("Ann", "/settings my language en")
    for line in ("language de", "language de", "chat zone UTC+9", "quiet 22-7"):
        await parlour.say("Ann", f"/settings {line}")
    assert [seen.text for seen in parlour.visible("Ben")] == [
        "Ann hat die Sprache dieses Chats auf Deutsch gestellt.",
        "Ann hat die Zeitzone dieses Chats auf UTC+9 gestellt.",
    ]


async def test_an_anonymous_admin_manages_the_group_and_stays_anonymous(telegram):
    group = telegram.fake.chat(GROUP)
    group.members, group.admins, group.anonymous = 300, {"Ada"}, {"Ada"}
    await telegram.say("Ada", "/settings chat text on")
    assert (await room(telegram)).text_only
    assert "/link " in (await telegram.say("Ada", "/link")).text
    assert "cannot tell who" in (await telegram.say("Ada", "/settings quiet 22-7")).text
    await telegram.say("Ada", "/settings")
    await telegram.press("Ada", "Keep throws")
    first = await telegram.start("kniffel", ["Ann"])
    await telegram.start("kniffel", ["Ben"])
    assert "Which table" in (await telegram.say("Ada", "/stop")).text
    assert "not for you" in (await telegram.press("Ben", "Kniffel: Ann")).text
    await telegram.press("Ada", "Kniffel: Ann")
    assert (await telegram.sitting(first)).table.status == "stopped"
    said = "\n".join(map(text_of, telegram.messages()))
    assert "An admin has chosen to keep" in said and "Ada" not in said


async def test_an_anonymous_admin_opens_a_tournament_and_ends_it(telegram):
    group = telegram.fake.chat(GROUP)
    group.members, group.admins, group.anonymous = 300, {"Ada"}, {"Ada"}
    await telegram.say("Ada", "/tournament kniffel")
    chat = Chat("telegram", str(GROUP), rationed=True)
    assert await telegram.services.tournaments.open_in(chat)
    assert "only an admin" in (await telegram.press("Ben", "Begin")).text
    await telegram.say("Ada", "/stop")
    assert not await telegram.services.tournaments.open_in(chat)


async def test_writing_as_a_channel_makes_nobody_an_admin(telegram):
    channel = {"sender_chat": {"id": -1005, "type": "channel"}}
    assert "cannot tell who" in (await telegram.say("Ben", "/settings managed on", **channel)).text


async def test_a_tables_rights_are_those_of_its_chat_from_a_private_chat_too(parlour):
    parlour.platform.member_count = 300
    id = await parlour.start("kniffel", ["Ann", "Ben", "Ada"])
    await parlour.say("Ben", "/help", direct("Ben"))
    slow = str(Payload("pace", "slow", id))
    in_private = Seen("0", "", [], source=parlour.visible("Ben")[-1].source)
    assert "Only the host, Ann" in (await parlour.tap("Ben", in_private, slow)).text
    assert not (await parlour.sitting(id)).table.slow
    assert "or an admin" in (await parlour.say("Ben", "/kick Ann", direct("Ben"))).text
    parlour.admins.add("Ada")
    assert "Ben no longer has a seat" in (await parlour.say("Ada", "/kick Ben", direct("Ada"))).text
    assert "a group or server" in (await parlour.say("Ben", "/admin", direct("Ben"))).text


async def test_telegram_is_asked_about_the_group_and_not_the_private_chat(telegram):
    telegram.fake.chat(GROUP).admins.add("Ada")
    await telegram.start("kniffel", ["Ann", "Ben", "Ada"])
    for name, answer in (("Ben", "or an admin"), ("Ada", "Ann no longer has a seat")):
        assert answer in (await telegram.say(name, "/kick Ann", telegram.private_id(name))).text


async def test_a_shared_lobby_is_the_hosts_if_either_chat_is_managed(parlour):
    parlour.admins.add("Ada")
    code = (await parlour.say("Ada", "/link")).text.split("\n")[1]
    await parlour.say("Ben", code, ELSEWHERE)
    await parlour.press("Ada", "Link the chats")
    await parlour.say("Ada", "/settings managed on")
    await parlour.say("Ann", "/play kniffel")
    await parlour.say("Ben", "/join", ELSEWHERE)
    assert "Only the host, Ann" in (await parlour.say("Ben", "/begin", ELSEWHERE)).text
    await parlour.say("Ada", "/bar Ben")
    assert "barred" in (await parlour.say("Ben", "/join", ELSEWHERE)).text


async def test_a_sign_up_follows_the_link_and_both_chats_hear_who_made_it(parlour):
    def in_the_other_chat():
        return "\n".join(seen.text for seen in parlour.visible("Ben", ELSEWHERE))

    await Night(parlour).open(names=(), game="kniffel")
    code = (await parlour.say("Ann", "/link")).text.split("\n")[1]
    assert "Ben has asked" in (await parlour.say("Ben", code, ELSEWHERE)).text
    assert "Ann has linked" in (await parlour.press("Ann", "Link the chats")).text
    await parlour.settle()
    assert "Organiser: Olga" in in_the_other_chat()
    assert "Ann has undone" in (await parlour.say("Ann", "/link off")).text
    await parlour.settle()
    assert not [seen for seen in parlour.visible("Ben", ELSEWHERE) if seen.buttons]


@pytest.mark.parametrize(
    ("name", "members", "shown"),
    [("Ada", 300, ["/link", "/admin", "/bar"]), ("Ben", 300, []), ("Ben", 6, ["/link"])],
)
async def test_help_lists_what_the_reader_may_use(parlour, name, members, shown):
    parlour.admins.add("Ada")
    parlour.platform.member_count = members
    text = (await parlour.say(name, "/help all")).text
    assert [command for command in ("/link", "/admin", "/bar") if f"{command} –" in text] == shown


async def test_the_menus_show_admins_commands_to_admins(telegram, discord):
    for language in ("", "de"):
        everyones, admins = (
            {each["command"] for each in menus[language]}
            for menus in (telegram.fake.commands, telegram.fake.admins_commands)
        )
        assert admins - everyones == {"admin", "bar"} and everyones < admins
    needs = {each["name"]: each["default_member_permissions"] for each in discord.fake.commands}
    assert {name: int(bits) for name, bits in needs.items() if bits} == {"admin": 1 << 13, "bar": 1 << 13}
