"""Leaving a group or server, or being banned from it, frees the seat where the platform tells of it."""

import asyncio

import pytest

from bot.adapters.discord import Discord
from bot.handlers import Dispatcher
from bot.host.settings import Settings
from bot.services.departures import free_seats
from tests.support.discord_server import ALL, AUDIT_LOG
from tests.support.fake_discord import FakeDiscord
from tests.support.platforms import GROUP, DiscordStage, eventually
from tests.support.touch import link_of, serving

pytestmark = pytest.mark.usefixtures("undrawn")


async def have_left(stage, id):
    return [seat.name for seat in (await stage.sitting(id)).table.seats if seat.left]


async def leave(telegram, name, **how):
    for update in telegram.fake.leave(name, telegram.chat, **how):
        await telegram.deliver(update)


@pytest.mark.parametrize("banned_by", [None, "Ada"])
@pytest.mark.parametrize(("members", "bot_is_admin"), [(6, False), (6, True), (300, True)])
async def test_the_game_goes_on_when_the_due_player_leaves_the_group(
    telegram, members, bot_is_admin, banned_by
):
    group = telegram.fake.chat(GROUP)
    group.members, group.bot_is_admin = members, bot_is_admin
    await telegram.set_room(telegram.room, text_only=True)
    id = await telegram.start("kniffel", ["Ann", "Ben", "Cem"])
    await leave(telegram, "Ann", banned_by=banned_by)
    await telegram.wait(30)
    table = (await telegram.sitting(id)).table
    assert await have_left(telegram, id) == ["Ann"] and table.awaited() == [1]
    assert table.host == table.seats[1].person


async def test_it_reaches_each_topic_after_a_new_id_and_no_other_group(telegram):
    telegram.chat = GROUP - 1
    elsewhere = await telegram.start("kniffel")
    telegram.chat = telegram.fake.chat(-42, "group").id
    await telegram.say("Ann", "/play kniffel")
    await telegram.press("Ben", "Join")
    lobby = telegram.table_id()
    await telegram.deliver(telegram.fake.type("Ann", -42, "", migrate_to_chat_id=GROUP))
    telegram.chat, telegram.topic = GROUP, 7
    in_topic = await telegram.start("kniffel")
    await leave(telegram, "Ben")
    assert [seat.name for seat in (await telegram.sitting(lobby)).table.seats] == ["Ann"]
    assert (await have_left(telegram, in_topic), await have_left(telegram, elsewhere)) == (["Ben"], [])


async def test_a_restricted_member_keeps_the_seat_until_they_are_out(telegram):
    id, user = await telegram.start("kniffel"), telegram.fake.user("Ben")
    rights = """send_messages send_audios send_documents send_photos send_videos send_video_notes send_voice_notes
        send_polls send_other_messages add_web_page_previews change_info invite_users pin_messages manage_topics
        edit_tag react_to_messages"""
    muted = {"status": "restricted", "user": user, "until_date": 0} | {
        f"can_{each}": False for each in rights.split()
    }
    for is_member, left in ((True, []), (False, ["Ben"])):
        change = {"chat": telegram.fake.chat(GROUP).json, "from": user, "date": telegram.fake.date()}
        change |= {
            "old_chat_member": {"status": "member", "user": user},
            "new_chat_member": muted | {"is_member": is_member},
        }
        await telegram.deliver(telegram.fake.push(chat_member=change))
        assert await have_left(telegram, id) == left


@pytest.mark.parametrize("told_by", ["GUILD_BAN_ADD", "GUILD_MEMBER_REMOVE"])
async def test_discord_tells_of_a_ban_with_the_audit_log_and_of_leaving_with_the_intent(services, told_by):
    fake, banned = await FakeDiscord(period=0.1).start(), told_by == "GUILD_BAN_ADD"
    fake.permissions, fake.members_intent_granted = ALL | AUDIT_LOG * banned, not banned
    async with DiscordStage.running(services, fake, discord_members_intent=not banned) as discord:
        id = await discord.start("kniffel")
        assert await fake.leave("Ben", banned) == [told_by]
        async with asyncio.timeout(20):
            while await have_left(discord, id) != ["Ben"]:  # noqa: ASYNC110
                await asyncio.sleep(0.01)


async def test_an_intent_that_is_not_granted_is_explained(services, logs):
    fake = await FakeDiscord().start()
    given = {name.lower(): value for name, value in fake.environment.items()}
    platform = Discord(
        Dispatcher(services), Settings(**given, discord_members_intent=True), lambda line: None
    )
    task = asyncio.create_task(platform.run())
    try:
        await eventually(lambda: "Server Members Intent" in str(logs), 20)
    finally:
        task.cancel()
        await asyncio.gather(task, return_exceptions=True)
        await platform.close()
        await fake.stop()


async def test_a_link_from_before_does_not_lead_back_to_the_table(parlour):
    parlour.platform.table_address = "https://games.example/table/"
    await parlour.say("Ann", "/play kniffel")
    as_onlooker = await link_of(parlour, "Ben")
    await parlour.press("Ben", "Join")
    await free_seats(parlour.services, parlour.chat.room, "memory:Ben", thrown_out=True)
    async with serving(parlour.dispatcher, "https://games.example") as port:
        assert (await port.enter(secret=as_onlooker))[0] == 403
