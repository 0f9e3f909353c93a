"""Telegram's updates as requests, and their answers."""

import asyncio
from collections.abc import Coroutine
from dataclasses import replace
from functools import partial
from typing import Any

import structlog
import telegram
from telegram import Bot, CallbackQuery, ChatMember, ChatMemberUpdated, Update, User
from telegram.constants import CallbackQueryLimit

from bot.adapters.telegram.admins import Admins
from bot.adapters.telegram.clock import TelegramClock
from bot.adapters.telegram.failures import translated_errors
from bot.adapters.telegram.people import by_an_anonymous_admin, is_out, pointed_at
from bot.adapters.telegram.retries import Retries
from bot.adapters.telegram.typed import COMMAND, just_typed, opens_with_a_quote
from bot.adapters.text import clip
from bot.chat import Answer, Chat, Message, Place, Press, Request, Sender
from bot.chat.payload import Payload, read_payload
from bot.delivery.platform import Platform, Undelivered
from bot.handlers import Dispatcher, Unserved
from bot.handlers.registry import followed_link, typed_command
from bot.handlers.replies import post_answer
from bot.host.limits import RateLimiter
from bot.host.tasks import background
from bot.services.chats import mark_gone, mark_moved
from bot.services.departures import left_group
from bot.services.outages import until_stored
from bot.store import AWAY
from bot.store.faults import explain
from bot.texts import words

UPDATES = [
    Update.MESSAGE,
    Update.CHANNEL_POST,
    Update.CALLBACK_QUERY,
    Update.MY_CHAT_MEMBER,
    Update.CHAT_MEMBER,
]
# Apologies go past the outbox and its budget, which by default leaves this many of Telegram's 30 a second.
_APOLOGIES_A_SECOND = 2
# A chat gets one in this time, and one that would be later is no longer worth sending.
_APOLOGY_PERIOD = 10

RawUpdate = dict[str, Any]

log = structlog.get_logger()


def chat_of(chat: telegram.Chat, message: object = None) -> Chat:
    # A reply in a plain supergroup has a thread id too, but is in no topic.
    topic = (
        message.message_thread_id
        if isinstance(message, telegram.Message) and message.is_topic_message
        else None
    )
    private = chat.type == chat.PRIVATE
    return Chat("telegram", str(chat.id), str(topic or ""), private, rationed=not private)


async def _yes() -> bool:
    return True


def _table_of(message: telegram.Message | None, bot: Bot) -> str:
    """The table that one of our messages is about, read from its buttons."""
    if not (message and message.reply_markup and message.from_user and message.from_user.id == bot.id):
        return ""
    keys = (key for row in message.reply_markup.inline_keyboard for key in row)
    return next(filter(None, (read_payload(str(key.callback_data)).table for key in keys)), "")


class Inbound:
    def __init__(
        self, bot: Bot, dispatcher: Dispatcher, platform: Platform, their_clock: TelegramClock
    ) -> None:
        self._bot, self._dispatcher, self._platform = bot, dispatcher, platform
        self._services = dispatcher.services
        self._their_clock = their_clock
        self._retries, self.admins = Retries(self._services.clock), Admins(bot, self._services.clock)
        self._apologies_to = RateLimiter(1 / _APOLOGY_PERIOD, burst=1)
        self._apologies = RateLimiter(_APOLOGIES_A_SECOND, burst=_APOLOGIES_A_SECOND * _APOLOGY_PERIOD)
        # Answers on their way. An update is confirmed without waiting for them.
        self.answering: set[asyncio.Task[None]] = set()

    def _parse(self, raw: RawUpdate) -> Update | None:
        try:
            return Update.de_json(raw, self._bot)
        except (ValueError, TypeError, LookupError, AttributeError, OverflowError, OSError) as error:
            log.warning("update skipped: python-telegram-bot cannot read it", cause=type(error).__name__)
            return None

    async def receive(self, raw: RawUpdate) -> None:
        """Returns once the update is stored. Calls for one chat take effect in their order."""
        try:
            if (update := self._parse(raw)) is None:
                return
            id = f"telegram:{self._bot.id}:{update.update_id}"
            if update.callback_query:
                await self._press(id, update.callback_query)
            elif message := update.message or update.channel_post:
                await self._message(id, message, raw.get("message") or raw["channel_post"])
            elif update.my_chat_member:
                await self._membership(id, update.my_chat_member)
            elif (change := update.chat_member) and is_out(member := change.new_chat_member):
                await self._left(change.chat, member.user, thrown_out=member.status == ChatMember.BANNED)
        except AWAY as error:
            log.warning("update not stored", cause=explain(error))
        except Exception:
            log.exception("update failed")

    def _in_background(self, call: Coroutine[Any, Any, object]) -> None:
        async def run() -> None:
            try:
                with translated_errors():
                    await call
            except Undelivered as failure:
                log.warning("answer not delivered", cause=str(failure))

        task = background(run(), "Telegram answer")
        self.answering.add(task)
        task.add_done_callback(self.answering.discard)

    def _request(
        self,
        id: str,
        chat: telegram.Chat,
        user: User | None,
        message: object,
        asked: Payload,
        *,
        pressed: bool = False,
    ) -> Request:
        place = Place(chat.title or "", within=(str(chat.id),), one_of_several=bool(chat.is_forum))
        # A pressed message is ours, and in a channel it is signed by the channel too.
        if not pressed and by_an_anonymous_admin(message):
            sender = Sender(f"telegram:{chat.id}", "", is_admin=_yes, anonymous=True)
        else:
            who = (user or chat).id
            sender = Sender(
                f"telegram:{who}",
                user.first_name if user else "",
                (user and user.language_code) or "",
                is_admin=partial(self.admins.include, chat.id, who),
                is_hidden=partial(self.admins.hide, chat.id, who),
            )
        return Request(
            id, chat_of(chat, message), sender, asked.command, asked.text, asked.table, place=place
        )

    async def _keep(self, reply_to: str, request: Request, answer: Answer) -> Answer:
        direct = Chat("telegram", request.sender.person.partition(":")[2], private=True)
        return await post_answer(
            self._services.mailer, self._platform.start_link, direct, reply_to, request, answer
        )

    async def _press(self, id: str, query: CallbackQuery) -> None:
        if query.message is None:
            self._in_background(query.answer())
            return
        payload, handle = read_payload(query.data or ""), str(query.message.message_id)
        request = self._request(id, query.message.chat, query.from_user, query.message, payload, pressed=True)
        request = replace(request, press=Press(handle, payload.decision, payload.panel_of, popup=True))
        try:
            answer = await self._dispatcher.ask(request, partial(self._keep, ""))
        except Unserved as unserved:
            answer = unserved.answer
        _ = words(answer.language)
        again = f"\n{_('Press the same button again for yes.')}" if answer.confirm else ""
        url = self._platform.start_link(answer.jump) if answer.jump and not request.chat.private else None
        # Clients open the address only if the answer has no text.
        room = CallbackQueryLimit.ANSWER_CALLBACK_QUERY_TEXT_LENGTH - len(again)
        text = "" if url else clip(answer.text, room) + again
        alert = bool(text) and answer.tone in ("note", "refused", "secret")
        self._in_background(query.answer(text or None, show_alert=alert, url=url))
        if answer.dismiss:
            self._in_background(self._platform.delete(request.chat, handle))

    def _read_command(self, message: telegram.Message, raw: RawUpdate) -> Payload | None:
        """None for chatter, and for what is, or may be, meant for another bot."""
        private, user = message.chat.type == message.chat.PRIVATE, message.from_user
        if not just_typed(raw):
            return None
        if opens_with_a_quote(raw) or not (match := COMMAND.fullmatch((message.text or "").strip())):
            return Payload("help") if private and message.text else None
        addressee, text = match[2], match[3] or ""
        if addressee and addressee.lower() != self._bot.username.lower():
            return None
        if (command := typed_command(match[1])) is None:
            return Payload("unknown") if private or addressee else None
        nameless = message.sender_chat or user is None or user.is_bot
        if nameless and not (command.anonymous_admin and by_an_anonymous_admin(message)):
            return Payload(command.name, text) if command.anonymous else Payload("anonymous")
        if command.name == "start":
            return followed_link(text)
        return Payload(command.name, text, _table_of(message.reply_to_message, self._bot))

    async def _message(self, id: str, message: telegram.Message, raw: RawUpdate) -> None:
        chat = chat_of(message.chat, message)
        if message.migrate_to_chat_id or message.migrate_from_chat_id:
            old = Chat("telegram", str(message.migrate_from_chat_id or chat.id), rationed=True)
            async with self._dispatcher.queue(chat):
                new_id = str(message.migrate_to_chat_id or chat.id)
                await until_stored(
                    partial(mark_moved, self._services.store, self._services.mailer, old, new_id)
                )
            return
        if user := message.left_chat_member:
            return await self._left(message.chat, user, thrown_out=message.from_user != user)
        if (typed := self._read_command(message, raw)) is None:
            return
        age = self._their_clock.age(message.date.timestamp())
        request = self._request(id, message.chat, message.from_user, message, typed)
        request = replace(
            request, sent_at=self._services.clock() - age if age else 0, about=pointed_at(message)
        )
        await self._ask(request, "" if chat.private else str(message.message_id))

    async def _left(self, group: telegram.Chat, user: User, *, thrown_out: bool) -> None:
        """A large group sends no message about it, and only a bot that is an admin gets the change itself."""
        async with self._dispatcher.queue(chat := chat_of(group)):
            await until_stored(
                partial(left_group, self._services, chat, f"telegram:{user.id}", thrown_out=thrown_out)
            )

    async def _ask(self, request: Request, reply_to: str) -> None:
        def say_it_waits(unserved: Unserved) -> None:
            _ = words(unserved.answer.language)
            text = _(
                "I cannot reach my storage right now. Your command waits, so there is no need to repeat it."
            )
            self._apologise(request.chat, Message(text, reply_to=reply_to))

        async def ask(request: Request) -> None:
            await self._dispatcher.ask(request, partial(self._keep, reply_to))

        try:
            await self._retries.serve(request, ask, say_it_waits)
        except Unserved as unserved:
            self._apologise(request.chat, Message(unserved.answer.text, reply_to=reply_to))

    def _apologise(self, chat: Chat, message: Message) -> None:
        async def send_after(seconds: float) -> None:
            await asyncio.sleep(seconds)
            await self._platform.send(chat, message, "")

        now = self._services.clock()
        if self._apologies_to.admits(chat.room, now) and (wait := self._apologies.book("", now)) is not None:
            self._in_background(send_after(wait))

    async def _membership(self, id: str, change: ChatMemberUpdated) -> None:
        if is_out(change.new_chat_member):
            async with self._dispatcher.queue(chat := chat_of(change.chat)):
                await mark_gone(self._services.store, chat)
        elif is_out(change.old_chat_member) and change.chat.type in (
            change.chat.GROUP,
            change.chat.SUPERGROUP,
        ):
            await self._ask(self._request(id, change.chat, change.from_user, None, Payload("start")), "")
