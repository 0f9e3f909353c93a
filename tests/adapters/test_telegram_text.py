"""What counts as a command on Telegram, when it was sent, and that users' text stays text."""

from types import SimpleNamespace

import pytest

from bot.adapters.telegram.outbound import body
from bot.adapters.telegram.typed import just_typed
from bot.chat import Button, Chat, Keys, Message
from bot.chat.payload import Payload
from tests.support.fake_telegram import opened_link, tappable, text_of
from tests.support.platforms import GROUP, TelegramStage

BOT = {"id": 9, "is_bot": True, "first_name": "Other"}
NOT_TYPED = {
    "forward_origin": {"type": "hidden_user", "date": 1, "sender_user_name": "Ivo"},
    "is_automatic_forward": True,
    "via_bot": BOT,
    "is_from_offline": True,
    "edit_date": 1_803_902_400,
    "business_connection_id": "b",
    "sender_business_bot": BOT,
    "guest_query_id": "g",
    "guest_bot_caller_user": BOT,
    "guest_bot_caller_chat": {"id": -5, "type": "group"},
    "direct_messages_topic": {"topic_id": 3},
    "suggested_post_info": {"state": "pending"},
    "is_paid_post": True,
}
# The other fields that a message with a text can have. Those after `rich_message` hold other content or events.
TYPED = """message_id message_thread_id from sender_chat sender_boost_count sender_tag date chat is_topic_message
    reply_to_message external_reply quote reply_to_story reply_to_checklist_task_id reply_to_poll_option_id
    has_protected_content media_group_id author_signature paid_star_count text entities link_preview_options
    effect_id"""


def test_every_field_of_a_message_is_decided(shared):
    fields = [field["name"] for field in shared("specs/telegram-api.min.json")["types"]["Message"]["fields"]]
    assert set(fields[: fields.index("rich_message")]) == {*NOT_TYPED, *TYPED.split()}
    assert {field for field in fields if not just_typed({"message_id": 1, field: True})} == set(NOT_TYPED)


async def test_only_what_a_person_has_just_typed_is_their_command(telegram):
    await telegram.start("kniffel")
    fake = telegram.fake
    ways = [{field: value} for field, value in NOT_TYPED.items()] + [{"message_id": 0}]
    ways += [{"kind": kind} for kind in ("edited_message", "business_message", "guest_message")]
    ways += [
        {"entities": [{"type": kind, "offset": 0, "length": 5}]}
        for kind in ("code", "pre", "blockquote", "expandable_blockquote", "strikethrough", "text_link")
    ]
    for way in ways:
        await telegram.deliver(fake.type("Ann", GROUP, "/roll", **way), wait=0)
        assert await telegram.log() == [], way
    photo = [{"file_id": "f", "file_unique_id": "u", "width": 1, "height": 1}]
    fake.type("Ann", GROUP, None, caption="/roll", photo=photo)
    await telegram.say("Ann", "look", quote={"text": "/roll", "position": 0})
    assert await telegram.log() == []
    entities = [{"type": kind, "offset": 0, "length": 5} for kind in ("bot_command", "bold", "spoiler")]
    await telegram.say("Ann", "/roll", entities=entities, quote={"text": "/stop", "position": 0})
    await telegram.say("Ann", "/move score ones", entities=[{"type": "code", "offset": 6, "length": 10}])
    assert await telegram.log() == ["roll", "score ones"]


async def test_a_forwarded_command_does_nothing_in_a_private_chat_either(telegram):
    origin, ann = NOT_TYPED["forward_origin"], telegram.private_id("Ann")
    assert (await telegram.say("Ann", "/play kniffel", ann, forward_origin=origin)).source == []


@pytest.fixture
def steady_clock(services, monkeypatch):
    monkeypatch.setattr("bot.adapters.telegram.clock.time", SimpleNamespace(monotonic=services.clock))


def watch_requests(telegram):
    seen, ask = [], telegram.dispatcher.ask

    async def noting(request, *more, **named):
        seen.append(request)
        return await ask(request, *more, **named)

    telegram.dispatcher.ask = noting
    return seen


@pytest.mark.parametrize("ahead", [-300.3, 0, 0.9, 300.6])
@pytest.mark.parametrize("date_header_ahead", [0, 90, None])
async def test_a_prompt_command_never_looks_old_and_a_held_one_has_its_time(
    services, ahead, date_header_ahead, steady_clock
):
    # Before the bot starts, so that no answer with the right time is still on its way.
    def set_their_clock(stage):
        stage.fake.ahead, stage.fake.date_header_ahead = ahead, date_header_ahead

    async with TelegramStage.running(services, before=set_their_clock) as telegram:
        await telegram.deliver(telegram.fake.type("Ann", GROUP, "/help"), wait=0)
        seen, now = watch_requests(telegram), telegram.clock()
        telegram.fake.type("Ann", GROUP, "/rules", date=int(now + ahead - 30))
        await telegram.fake.until_confirmed(telegram.fake.type("Ann", GROUP, "/rules"))
    held, prompt = seen
    assert now - 30 <= held.sent_at <= now - 28
    assert prompt.sent_at == 0


async def test_the_first_command_after_a_restart_has_its_time(services, steady_clock):
    async with TelegramStage.running(services) as first:
        seen, fake = watch_requests(first), first.fake
        first.task.cancel()
        fake.ahead, sent = -200, services.clock()
        update = fake.type("Ann", GROUP, "/help")
        services.clock.now += 600
        async with TelegramStage.running(
            services, fake, before=lambda stage: seen.append(watch_requests(stage))
        ):
            await fake.until_confirmed(update)
    assert sent <= seen[-1][0].sent_at <= sent + 2


LINKS = ["https://example.com/x", "example.com", "#tag", "#1a", "$TAG", "$1INCH", "t.me/x", "tg://resolve"]
LINKS += ["пример.рф", "10.0.0.1", "a@b.de", "@someone", "+49 170 1234567"]


@pytest.mark.parametrize("name", LINKS)
def test_a_name_is_not_tappable_but_our_commands_are(name):
    sentence = f"{name} has left. Send /play or /help."
    assert len(tappable({"text": sentence})) > 2
    text, _entities = body(Message(sentence, title=name), caption=False)
    assert tappable({"text": text}) == ["/play", "/help"]
    assert text.replace("\u2060", "") == f"{name}\n{sentence}"


def test_moves_and_figures_can_still_be_copied():
    text = "/move flick 12.5 -0.25 +3, place #1: 4 points. #️⃣ 5$"
    assert body(Message(text), caption=True)[0] == text


async def test_no_name_becomes_a_link_in_a_lobby_or_on_a_board(telegram):
    await telegram.start("kniffel", LINKS[:8])
    shown = [message for *_, message in telegram.fake.calls]
    assert any("t.me/x" in text_of(message).replace("\u2060", "") for message in shown)
    assert {found for message in shown for found in tappable(message) if found[0] != "/"} == set()


async def test_every_jump_to_the_private_chat_opens_it_and_other_answers_stay_toasts(telegram):
    await telegram.say("Ann", "/start", telegram.private_id("Ann"))
    id = await telegram.start("kniffel")
    board = telegram.board()
    toast = (await telegram.tap("Ann", board, board.payload("Roll"))).source
    assert toast["text"].startswith("Ann threw") and not toast.get("show_alert") and "url" not in toast
    assert opened_link((await telegram.press("Ann", "More")).source).endswith(f"=more_{id}")
    assert opened_link((await telegram.press("Ann", "Private")).source).endswith(f"=t_{id}")
    page = await telegram.tap("Ann", board, str(Payload("mygames")))
    assert opened_link(page.source).endswith("=mygames")


async def test_a_disabled_button_is_an_ordinary_one(telegram):
    keys = Keys((Button("Roll", "roll", disabled=True),))
    await telegram.platform.send(
        Chat("telegram", str(telegram.fake.chat(GROUP).id)), Message("a", keys=(keys,)), ""
    )
    assert telegram.messages()[0]["reply_markup"]["inline_keyboard"] == [
        [{"text": "Roll", "callback_data": "roll"}]
    ]
