"""What Discord shows of a message, and what counts as a command there."""

import re
import time

import pytest

from bot.adapters.discord.outbound import parts
from bot.chat import Answer, Button, Chat, Keys, Message
from bot.handlers import Dispatcher
from tests.support.discord_server import CHANNEL, GUILD
from tests.support.fake_discord import buttons, text_of
from tests.support.platforms import eventually


@pytest.fixture
def requests(monkeypatch):
    """Whatever reaches the dispatcher, which asks back."""
    seen = []

    async def answer(_self, request):
        seen.append(request)
        return Answer("note", "Sure?", confirm=Button("Yes", "1:yes:::"), decline=Button("No", "1:no:::"))

    monkeypatch.setattr(Dispatcher, "answer", answer)
    return seen


@pytest.mark.parametrize(
    "name", ["https://example.com/x", "discord.gg/x", "</leave:1>", "steam://run/1", "www.bild.de", ":poop:"]
)
@pytest.mark.parametrize("embeds", [True, False])
def test_a_name_reads_as_written_and_is_no_link_command_or_emoji(name, embeds):
    fields = parts(Message(name, name, twin=name), embeds=embeds)
    shown = {"content": fields["content"], "embeds": [card.to_dict() for card in fields["embeds"]]}
    raw = [fields["content"], *(text for card in fields["embeds"] for text in (card.title, card.description))]
    assert not re.search(r"://|\w\.[a-z]{2}|</|:\w+:", " ".join(raw))
    assert text_of(shown).count(name) == 3


async def test_the_picture_is_a_plain_attachment_that_no_response_to_a_press_drops(discord):
    await discord.start("kniffel")
    before = len(discord.fake.calls)
    await discord.press("Ann", "Roll")
    states = [call for call in discord.fake.calls[before:] if call["id"] == discord.board().handle]
    assert ["Ann threw" in state["content"] for state in states] == [True, False]
    assert all(len(state["_files"]) == 1 and "image" not in state["embeds"][0] for state in states)


async def test_a_question_has_yes_and_no(discord, requests):
    question = await discord.say("Ann", "/stop")
    assert buttons(question.source) == [("Yes", "1:yes:::"), ("No", "1:no:::")]


async def test_buttons_may_be_disabled_and_may_share_an_action(discord, requests):
    off, on = Button("Off", "1:board:::x", disabled=True), Button("On", "1:board:::x")
    keys = (Keys((off, on, on, off)), Keys((off, on) * 10, prompt="Some"), Keys((off,) * 20, prompt="None"))
    await discord.platform.send(Chat("discord", str(CHANNEL)), Message("Hello", keys=keys), "1")
    (message,) = discord.messages()
    row, (some,), (none,) = (each["components"] for each in message["components"])
    assert [part["disabled"] for part in (*row, some, none)] == [True, False, False, True, False, True]
    assert [option["label"] for option in some["options"]] == ["On"] * 10
    for id in (row[1]["custom_id"], row[2]["custom_id"], some["options"][-1]["value"]):
        await discord.answered(await discord.fake.press("Ann", message, id))
    assert [(request.command, request.text) for request in requests] == [("board", "x")] * 3


async def test_an_announcement_channel_is_offered_no_thread(discord):
    discord.channel = 6000
    await discord.fake.dispatch("CHANNEL_CREATE", discord.fake.add_channel(6000, type=5))
    await discord.say("Ann", "/play kniffel")
    await discord.press("Ann", "Options")
    labels = dict(discord.board().buttons)
    assert "Leave" in labels and "Own thread" not in labels


async def test_only_a_slash_command_or_a_press_is_a_request(discord, requests):
    fake = discord.fake
    await discord.platform.send(Chat("discord", str(CHANNEL)), Message("/roll"), "1")
    await (await fake.slash("Ann", CHANNEL, "move", "move", move="roll"))["answer"]
    await fake.interact("Ann", CHANNEL, 5, {"custom_id": "1:roll:::", "components": []})
    await fake.interact("Ann", CHANNEL, 2, {"id": "1", "name": "roll", "type": 3, "target_id": "1"})
    typed = {key: value for key, value in discord.messages()[0].items() if key[0] != "_"}
    typed |= {"author": fake.user("Ann"), "guild_id": str(GUILD)}
    for event in ("MESSAGE_CREATE", "MESSAGE_UPDATE"):
        await fake.dispatch(event, typed)
    await discord.say("Ann", "/help")
    assert [request.command for request in requests] == ["help"]


async def test_an_interaction_that_the_gateway_hands_over_twice_is_one_move(discord):
    await discord.start("kniffel")
    typed = await discord.fake.type("Ann", CHANNEL, "/roll")
    await discord.answered(typed)
    await discord.fake.dispatch("INTERACTION_CREATE", typed["event"])
    await eventually(lambda: discord.platform.client.inbound.unanswered)
    await discord.answered(typed)
    assert await discord.log() == ["roll"]


async def test_a_late_command_says_when_it_was_sent_although_our_clock_is_not_discords(discord, requests):
    assert abs(discord.clock() - time.time()) > 3600
    await discord.say("Ann", "/roll")
    discord.fake.lag, now = 40, discord.clock()
    await discord.say("Ann", "/roll")
    fresh, late = requests
    assert fresh.sent_at == 0 and 38 < now - late.sent_at < 50
