"""A Bot API server on loopback that holds the bot to Telegram's limits, and to its specification where we have it."""

import asyncio
import itertools
import json
import re
import time
from collections import defaultdict, deque
from contextlib import suppress
from dataclasses import dataclass, field
from email.utils import formatdate
from inspect import isawaitable
from io import BytesIO

from aiohttp import web
from PIL import Image

from tests.support.shared import specification

TOKEN = "4242:loopback-token-not-for-the-log"
BOT = {"id": 4242, "is_bot": True, "first_name": "Spieltisch", "username": "tisch_bot"}
_ANONYMOUS = {"id": 1087968824, "is_bot": True, "first_name": "Group"}
_TEXT_FIELDS = ("text", "caption", "callback_query_id", "url", "secret_token", "language_code")
_PLAIN = {"Integer": int, "String": str, "Boolean": bool, "Float": int | float, "InputFile": bytes}
_POSTING = (
    "sendMessage",
    "sendPhoto",
    "sendDocument",
    "editMessageText",
    "editMessageMedia",
    "editMessageReplyMarkup",
)
# From about this size, groups are reported to get no message when somebody leaves.
_LARGE = 50
_PRESS_KEPT, _MESSAGE_KEPT = 150, 24 * 3600
# What Telegram makes tappable in plain text, after TDLib's rules. Any ending counts as a top-level domain here.
_TAPPABLE = re.compile(
    r"(?<![\w/<>])/[A-Za-z0-9_]+(?![\w/<>])|(?<!\w)@\w{2,}|(?<!\w)#\w*[^\W\d_]\w*|(?<![\w$])\$(?:1INCH|[A-Z]{1,8})\b"
    r"|\w+://[\w-]+|[\w-]+\.[^\W\d_]{2,}|\b\d+(?:\.\d+){3}|\+\d[\d ()-]{6,}"
)


class ApiError(Exception):
    def __init__(self, status, description, **parameters):
        self.status, self.description, self.parameters = status, description, parameters


def utf16(text):
    return len(text.encode("utf-16-le")) // 2


def _fits(value, kind, types):
    if kind.startswith("Array of "):
        return isinstance(value, list) and all(_fits(item, kind[9:], types) for item in value)
    if kind in _PLAIN:
        return isinstance(value, _PLAIN[kind])
    if subtypes := types[kind].get("subtypes"):
        return any(_fits(value, subtype, types) for subtype in subtypes)
    return isinstance(value, dict) and _has_fields(value, types[kind].get("fields", []), types)


def _has_fields(value, fields, types):
    known = {each["name"]: each["types"] for each in fields}
    return all(each["name"] in value for each in fields if each["required"]) and all(
        any(_fits(item, kind, types) for kind in known.get(name, ())) for name, item in value.items()
    )


@dataclass
class FakeChat:
    id: int
    type: str = "supergroup"
    messages: dict = field(default_factory=dict)
    admins: set = field(default_factory=set)
    # Those of them who write in the group's name.
    anonymous: set = field(default_factory=set)
    members: int = 6
    forum: bool = False
    bot_is_admin: bool = False
    media_allowed: bool = True
    # An ApiError for everything that is sent here.
    refuses: ApiError | None = None
    posted: deque = field(default_factory=lambda: deque(maxlen=20))

    @property
    def json(self):
        title = {} if self.type == "private" else {"title": "Game night"}
        return {"id": self.id, "type": self.type} | title | ({"is_forum": True} if self.forum else {})


class FakeTelegram:
    def __init__(self, clock=time.time, limits=True, check=True):
        self.clock, self.limits, self.check = clock, limits, check
        self.chats, self.users, self.commands, self.webhook = {}, {}, {}, None
        # The menus of groups' admins, and the kinds of update that the bot last asked for.
        self.admins_commands, self.wanted = {}, []
        # By how many seconds Telegram's clock is ahead of the bot's, and that of the web server in front of it.
        self.ahead, self.date_header_ahead = 0, 0
        # What getWebhookInfo tells beside the address.
        self.webhook_state = {"pending_update_count": 0}
        self._expiry, self._last_id = {}, 0
        self.updates, self.confirmed, self.answers = [], 0, defaultdict(asyncio.Future)
        self.violations, self.floods, self.conflicts, self.calls = [], 0, 0, []
        # Given a method and its fields, may return an ApiError or a web.Response to answer with, "dropped" to cut
        # the connection, or "lost" to do the call first. It may be a coroutine function, and so delay the call.
        self.fault = lambda method, fields: None
        self.on_post = lambda chat, message: None
        # A bot may confirm an update that it has only parked. Each of these waits until a bot is done with one.
        self.until_finished = []
        self._ids, self._all_posts = itertools.count(1), deque(maxlen=30)
        self._changed, self._polls, self._last_poll = asyncio.Event(), 0, (None, 0)

    async def start(self):
        app = web.Application(client_max_size=50 * 2**20)
        app.on_response_prepare.append(self._stamp)
        app.router.add_post("/bot{token}/{method}", self._call)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.01, handler_cancellation=True)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        self.environment = {"TELEGRAM_TOKEN": TOKEN, "TELEGRAM_API_URL": self.url}
        return self

    async def stop(self):
        await self._runner.cleanup()

    def date(self):
        return int(self.clock() + self.ahead)

    async def _stamp(self, request, response):
        if self.date_header_ahead is None:
            del response.headers["Date"]
        else:
            response.headers["Date"] = formatdate(self.date() + self.date_header_ahead, usegmt=True)

    # What people do.

    def user(self, name, **fields):
        default = {"id": 1000 + len(self.users), "is_bot": False, "first_name": name, "language_code": "en"}
        return self.users.setdefault(name, default | fields)

    def chat(self, id, type=None):
        return self.chats.setdefault(id, FakeChat(id, type or ("private" if id > 0 else "supergroup")))

    def _notify(self):
        self._changed.set()
        self._changed = asyncio.Event()

    def push(self, **content):
        self._last_id += 1
        update = {"update_id": self._last_id, **content}
        self.updates.append(update)
        kept = _PRESS_KEPT if "callback_query" in content else _MESSAGE_KEPT
        self._expiry[update["update_id"]] = self.clock() + kept
        self._notify()
        return update

    def _message(self, chat, sender, **fields):
        return {
            "message_id": next(self._ids),
            "date": self.date(),
            "chat": chat.json,
            "from": sender,
            **fields,
        }

    def type(self, name, chat, text, topic=None, kind="message", **fields):
        if topic:
            fields |= {"message_thread_id": topic, "is_topic_message": True}
        if name in self.chat(chat).anonymous:
            fields |= {"from": _ANONYMOUS, "sender_chat": self.chat(chat).json}
        return self.push(**{kind: self._message(self.chat(chat), self.user(name), text=text, **fields)})

    def press(self, name, message, data):
        """The update, and a future of the pop-up's fields."""
        id, shown = str(next(self._ids)), {key: value for key, value in message.items() if key[0] != "_"}
        query = {"id": id, "from": self.user(name), "chat_instance": "1", "message": shown, "data": data}
        return self.push(callback_query=query), self.answers[id]

    def set_membership(self, name, chat, old, new):
        def member(status):
            return {"status": status, "user": BOT} | ({"until_date": 0} if status == "kicked" else {})

        change = {"chat": self.chat(chat).json, "from": self.user(name), "date": self.date()}
        return self.push(
            my_chat_member=change | {"old_chat_member": member(old), "new_chat_member": member(new)}
        )

    def leave(self, name, chat, banned_by=None):
        """The updates that tell of it, which may be none."""
        chat, user, by, updates = self.chat(chat), self.user(name), self.user(banned_by or name), []
        chat.members -= 1
        if chat.members < _LARGE:
            updates.append(self.push(message=self._message(chat, by, left_chat_member=user)))
        if chat.bot_is_admin and "chat_member" in self.wanted:
            new = {"status": "kicked", "until_date": 0} if banned_by else {"status": "left"}
            change = {
                "old_chat_member": {"status": "member", "user": user},
                "new_chat_member": new | {"user": user},
            }
            updates.append(
                self.push(chat_member={"chat": chat.json, "from": by, "date": self.date()} | change)
            )
        return updates

    async def until_confirmed(self, update, patience=30):
        async with asyncio.timeout(patience):
            while self.confirmed <= update["update_id"]:
                await self._changed.wait()
            for finished in self.until_finished:
                await finished(update["update_id"])

    # What the bot does.

    def _require(self, condition, description):
        if not condition:
            self.violations.append(description)
            raise ApiError(400, f"Bad Request: {description}")

    async def _call(self, request):
        method, fields, files = request.match_info["method"], {}, {}
        for name, value in (await request.post()).items():
            if isinstance(value, web.FileField):
                files[name] = value.file.read()
                value.file.close()
            else:
                fields[name] = value if name in _TEXT_FIELDS else json.loads(value)
        fields |= {name: data for name, data in files.items() if name in ("photo", "document")}
        try:
            if request.match_info["token"] != TOKEN:
                raise ApiError(401, "Unauthorized")
            if self.check and (spec := specification("telegram-api.min.json")):
                self._require(
                    _has_fields(fields, spec["methods"][method].get("fields", []), spec["types"]),
                    f"{method} {fields}",
                )
            fault = self.fault(method, fields)
            if isinstance(fault := await fault if isawaitable(fault) else fault, ApiError):
                raise fault
            if isinstance(fault, web.Response):
                return fault
            if fault == "dropped":
                request.transport.abort()
                return web.Response()
            if method in _POSTING:
                result = self._post(method, fields, files)
            else:
                result = await getattr(self, f"_{method}")(fields)
            if fault == "lost":
                request.transport.abort()
            return web.json_response({"ok": True, "result": result})
        except ApiError as error:
            body = {"ok": False, "error_code": error.status, "description": error.description}
            body |= {"parameters": error.parameters} if error.parameters else {}
            return web.json_response(body, status=error.status)

    async def _getMe(self, fields):
        return BOT | {"can_join_groups": True, "can_read_all_group_messages": False}

    async def _deleteWebhook(self, fields):
        self.webhook = None
        return True

    async def _setWebhook(self, fields):
        self._require(re.fullmatch(r"[\w-]{1,256}", fields["secret_token"]), "secret token")
        self.webhook, self.wanted = fields, fields.get("allowed_updates", self.wanted)
        return True

    async def _getWebhookInfo(self, fields):
        url = self.webhook["url"] if self.webhook else ""
        return {"url": url, "has_custom_certificate": False, **self.webhook_state}

    async def _setMyCommands(self, fields):
        for command in fields["commands"]:
            self._require(re.fullmatch(r"[a-z0-9_]{1,32}", command["command"]), "BOT_COMMAND_INVALID")
            self._require(0 < len(command["description"]) <= 256, "command description")
        menus = {"default": self.commands, "all_chat_administrators": self.admins_commands}
        menus[fields.get("scope", {"type": "default"})["type"]][fields.get("language_code", "")] = fields[
            "commands"
        ]
        return True

    async def _getUpdates(self, fields):
        if self.webhook:
            self.conflicts += 1
            raise ApiError(409, "Conflict: can't use getUpdates method while webhook is active")
        self.wanted = fields.get("allowed_updates", self.wanted)
        self._polls = poll = self._polls + 1
        # The real server takes a quick repeat for a bot that is stuck on one update.
        (offset, at), self._last_poll = self._last_poll, (fields.get("offset"), time.monotonic())
        limit = 1 if offset == self._last_poll[0] and self._last_poll[1] < at + 0.5 else 100
        # An offset beyond the queue's end confirms nothing.
        first = fields.get("offset", 0) if fields.get("offset", 0) <= self._last_id + 1 else 0
        self._expiry = {id: end for id, end in self._expiry.items() if id >= first and end >= self.clock()}
        self.updates = [update for update in self.updates if update["update_id"] in self._expiry]
        self.confirmed = max(self.confirmed, first)
        self._notify()
        with suppress(TimeoutError):
            async with asyncio.timeout(fields.get("timeout", 0)):
                while not self.updates and poll == self._polls:
                    await self._changed.wait()
        if poll != self._polls or self.webhook:
            self.conflicts += 1
            raise ApiError(409, "Conflict: terminated by other getUpdates request")
        return self.updates[:limit]

    async def _answerCallbackQuery(self, fields):
        self._require(utf16(fields.get("text", "")) <= 200, "MESSAGE_TOO_LONG")
        if url := fields.get("url"):
            self._require(
                re.fullmatch(r"https://t\.me/tisch_bot\?start=[A-Za-z0-9_-]{1,64}", url), "URL_INVALID"
            )
        if (answer := self.answers[fields["callback_query_id"]]).done():
            raise ApiError(
                400, "Bad Request: query is too old and response timeout expired or query ID is invalid"
            )
        answer.set_result(fields)
        return True

    def _admin(self, chat, name):
        return {"status": "creator", "user": self.user(name), "is_anonymous": name in chat.anonymous}

    async def _getChatMember(self, fields):
        name = next(name for name, user in self.users.items() if user["id"] == fields["user_id"])
        chat = self.chats[fields["chat_id"]]
        return (
            self._admin(chat, name) if name in chat.admins else {"status": "member", "user": self.user(name)}
        )

    async def _getChatAdministrators(self, fields):
        chat = self.chats[fields["chat_id"]]
        return [self._admin(chat, name) for name in chat.admins]

    async def _getChatMemberCount(self, fields):
        return self._reachable(fields).members

    async def _deleteMessage(self, fields):
        chat = self._reachable(fields)
        if not chat.messages.pop(fields["message_id"], None):
            raise ApiError(400, "Bad Request: message to delete not found")
        return True

    def _reachable(self, fields):
        if (chat := self.chats.get(fields["chat_id"])) is None:
            raise ApiError(403, "Forbidden: bot can't initiate conversation with a user")
        if chat.refuses:
            raise chat.refuses
        return chat

    def _spend(self, chat):
        """Sends and edits share 20 a minute in a group, about one a second in any chat, and 30 a second in all."""
        now, posted = self.clock(), chat.posted
        waits = [posted[-1] + 0.9 - now] if posted else []
        waits += [posted[0] + 60 - now] if chat.type != "private" and len(posted) == 20 else []
        waits += [self._all_posts[0] + 1 - now] if len(self._all_posts) == 30 else []
        if self.limits and max(waits, default=0) > 0:
            self.floods += 1
            raise ApiError(429, "Too Many Requests", retry_after=int(max(waits)) + 1)
        posted.append(now)
        self._all_posts.append(now)

    def _content(self, fields, files):
        media = fields.get("media", fields)
        kind = media.get("type") or next((kind for kind in ("photo", "document") if kind in fields), None)
        names, most = (("caption", "caption_entities"), 1024) if kind else (("text", "entities"), 4096)
        text, entities = media.get(names[0], ""), media.get(names[1], [])
        self._require(utf16(text) <= most and (kind or text.strip()), "text is empty or too long")
        self._require("parse_mode" not in media, "users' text could become markup")
        self._require(
            all(each["offset"] + each["length"] <= utf16(text) for each in entities), "entity out of range"
        )
        content = {names[0]: text, names[1]: entities}
        if kind:
            data = files[media["media"].removeprefix("attach://")] if "media" in media else fields[kind]
            content |= {"_kind": kind, "_file": data}
        if kind == "photo" and self.check:
            width, height = Image.open(BytesIO(data)).size
            self._require(
                len(data) <= 10**7 and width + height <= 10_000 and 1 / 20 <= width / height <= 20, "photo"
            )
        return content

    def _keyboard(self, fields):
        rows = fields.get("reply_markup", {}).get("inline_keyboard", [])
        keys = [key for row in rows for key in row]
        self._require(len(keys) <= 100 and all(0 < len(row) <= 8 for row in rows), "keyboard too large")
        self._require(
            all(
                "url" in key or "web_app" in key or 0 < len(key["callback_data"].encode()) <= 64
                for key in keys
            ),
            "BUTTON_DATA_INVALID",
        )
        return {"reply_markup": fields["reply_markup"]} if rows else {}

    def _post(self, method, fields, files):
        chat = self._reachable(fields)
        rows = fields.get("reply_markup", {}).get("inline_keyboard", [])
        apps = [key["web_app"]["url"] for row in rows for key in row if "web_app" in key]
        self._require(not apps or chat.id > 0, "BUTTON_TYPE_INVALID")
        content = self._keyboard(fields) | (
            {} if method == "editMessageReplyMarkup" else self._content(fields, files)
        )
        if "_kind" in content and not chat.media_allowed:
            raise ApiError(400, f"Bad Request: not enough rights to send {content['_kind']}s to the chat")
        if method.startswith("send"):
            topic = fields.get("message_thread_id")
            message = self._message(chat, BOT, _silent=fields.get("disable_notification", False), **content)
            message |= {"message_thread_id": topic, "is_topic_message": True} if topic else {}
        elif (old := chat.messages.get(fields["message_id"])) is None:
            raise ApiError(400, "Bad Request: message to edit not found")
        elif method == "editMessageText" and "_kind" in old:
            raise ApiError(400, "Bad Request: there is no text in the message to edit")
        else:
            lost = ("reply_markup", *(() if method == "editMessageReplyMarkup" else ("text", "entities")))
            message = {key: value for key, value in old.items() if key not in lost} | content
            if message == old:
                raise ApiError(400, "Bad Request: message is not modified")
        self._spend(chat)
        chat.messages[message["message_id"]] = message
        if self.check:
            self.calls.append((self.clock(), method, chat.id, message))
        self.on_post(chat, message)
        return {key: value for key, value in message.items() if key[0] != "_"}


def buttons(message):
    rows = message.get("reply_markup", {}).get("inline_keyboard", [])
    return [
        (key["text"], key.get("callback_data") or key.get("web_app", key)["url"])
        for row in rows
        for key in row
    ]


def text_of(message):
    return message.get("text") or message.get("caption", "")


def tappable(message):
    return _TAPPABLE.findall(text_of(message))


def opened_link(answer):
    """Telegram's clients open the address in the answer to a press only if it has no text."""
    return None if answer.get("text") else answer.get("url")
