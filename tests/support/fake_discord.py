"""Discord's HTTP API and gateway on loopback. It holds the bot to the limits, and to the OpenAPI file where we have it."""

import asyncio
import itertools
import json
import re
from functools import cache

from aiohttp import WSMsgType, web
from jsonschema import Draft202012Validator

from tests.support.shared import specification

TOKEN = "loopback.discord.token-not-for-the-log"
APPLICATION, GUILD, CHANNEL = 900, 1 << 30, 5000
BOT = {"id": str(APPLICATION), "username": "Spieltisch", "discriminator": "0", "avatar": None, "bot": True}
VIEW, SEND, EMBED, ATTACH, THREADS, SEND_IN_THREADS = (1 << bit for bit in (10, 11, 14, 15, 35, 38))
ALL = VIEW | SEND | EMBED | ATTACH | THREADS | SEND_IN_THREADS
EPHEMERAL, SILENT = 1 << 6, 1 << 12
_WHEN = "2027-03-01T12:00:00+00:00"
_ORIGINAL = "/webhooks/{webhook_id}/{webhook_token}/messages/@original"
_MESSAGE = "/channels/{channel_id}/messages/{message_id}"


class ApiError(Exception):
    def __init__(self, status, code=0, **more):
        self.status, self.body = status, {"code": code, "message": "refused", **more}


@cache
def _validator(path, method):
    if (spec := specification("discord-openapi.json")) is None:
        return None
    schema = spec["paths"][path][method]["requestBody"]["content"]["application/json"]["schema"]
    return Draft202012Validator({**schema, "components": spec["components"]})


def _ids_as_text(value, key=""):
    if isinstance(value, dict):
        return {name: _ids_as_text(item, name) for name, item in value.items()}
    if isinstance(value, list):
        return [_ids_as_text(item, key) for item in value]
    return str(value) if key in ("id", "users", "recipient_id") and isinstance(value, int) else value


def _reply(body, status=200):
    if body is None:
        return web.Response(status=204)
    return web.Response(
        body=json.dumps(body).encode(),
        status=status,
        headers={"Content-Type": "application/json", "Via": "1.1 fake"},
    )


class FakeDiscord:
    def __init__(self, check=True):
        self.check, self.permissions, self.locale = check, ALL, "en-US"
        self.channels, self.messages, self.users, self.admins = {}, {}, {}, set()
        self.commands, self.identifies, self.violations, self.calls = [], [], [], []
        # By channel id, or by user id for DMs: an ApiError for everything that is sent there.
        self.refuses = {}
        # Given a method and a path, may return an ApiError, or "lost" to do the call and drop the answer.
        self.fault = lambda method, path: None
        self.on_post = lambda message: None
        self._ids, self._sockets, self._interactions, self._nonces = itertools.count(1 << 40), {}, {}, {}
        self.connected = asyncio.Event()
        self.add_channel(CHANNEL)

    async def start(self):
        app = web.Application(client_max_size=10 * 2**20)
        app.router.add_get("/gateway/", self._gateway)
        for method, path, handler in (
            ("get", "/users/@me", lambda *_: BOT),
            ("get", "/oauth2/applications/@me", self._application),
            ("get", "/gateway/bot", self._gateway_address),
            ("put", "/applications/{application_id}/commands", self._sync),
            ("post", "/users/@me/channels", self._open_dm),
            ("post", "/channels/{channel_id}/messages", self._send),
            ("post", "/channels/{channel_id}/threads", self._open_thread),
            ("patch", _MESSAGE, self._edit),
            ("delete", _MESSAGE, self._delete),
            ("post", "/interactions/{interaction_id}/{interaction_token}/callback", self._callback),
            ("post", "/webhooks/{webhook_id}/{webhook_token}", self._follow_up),
            ("patch", _ORIGINAL, self._edit),
            ("delete", _ORIGINAL, self._delete),
        ):
            app.router.add_route(method, f"/api/v10{path}", self._route(method, path, handler))
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.01)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        self.environment = {"DISCORD_TOKEN": TOKEN, "DISCORD_API_URL": self.url}
        return self

    async def stop(self):
        await self._runner.cleanup()

    # The gateway.

    def guild(self):
        everyone = {
            "id": str(GUILD),
            "name": "@everyone",
            "permissions": str(self.permissions),
            "position": 0,
            "colors": {},
        }
        channels = [channel for channel in self.channels.values() if channel["type"] == 0][:50]
        me = {"user": BOT, "roles": [], "joined_at": _WHEN, "flags": 0}
        fields = {
            "id": str(GUILD),
            "name": "Friends",
            "owner_id": "1",
            "preferred_locale": self.locale,
            "member_count": 9,
        }
        return fields | {"roles": [everyone], "channels": channels, "members": [me], "threads": []}

    async def _gateway(self, request):
        socket, sequence = web.WebSocketResponse(), itertools.count(1)
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41250}})
        async for frame in socket:
            packet = json.loads(frame.data) if frame.type is WSMsgType.TEXT else {"op": None}
            if packet["op"] == 1:
                await socket.send_json({"op": 11})
            elif packet["op"] == 6:
                await socket.send_json({"op": 9, "d": False})
            elif packet["op"] == 2:
                self.identifies.append(packet["d"])
                shard = packet["d"].get("shard", [0, 1])
                ready = {
                    "user": BOT,
                    "guilds": [{"id": str(GUILD), "unavailable": True}],
                    "session_id": "s",
                    "shard": shard,
                }
                ready |= {
                    "resume_gateway_url": self._gateway_address()["url"],
                    "application": {"id": str(APPLICATION), "flags": 0},
                }
                for event, data in (
                    ("READY", ready),
                    ("GUILD_CREATE", self.guild() | {"unavailable": False}),
                ):
                    await socket.send_json({"op": 0, "t": event, "s": next(sequence), "d": data})
                self._sockets[socket] = shard, sequence
                self.connected.set()
        self._sockets.pop(socket, None)
        return socket

    async def dispatch(self, event, data):
        """To every connection of the guild's shard. Returns how many that were."""
        guild, reached = int(data.get("guild_id", 0)), 0
        for socket, ((shard, count), sequence) in list(self._sockets.items()):
            if (guild >> 22) % count == shard and not socket.closed:
                try:
                    await socket.send_json({"op": 0, "t": event, "s": next(sequence), "d": data})
                    reached += 1
                except ConnectionError:
                    self._sockets.pop(socket, None)
        return reached

    # What people do.

    def user(self, name):
        default = {"id": str(100 + len(self.users)), "username": "someone", "global_name": name}
        return self.users.setdefault(name, default | {"discriminator": "0", "avatar": None})

    def add_channel(self, id, type=0, guild=GUILD, **fields):
        basics = {"id": str(id), "type": type, "name": "games", "position": 0, "permission_overwrites": []}
        self.channels[id], self.messages[id] = (
            basics | ({} if type == 1 else {"guild_id": str(guild)}) | fields,
            {},
        )
        return self.channels[id]

    def add_thread(self, id, parent=CHANNEL, name="thread", locked=False):
        state = {
            "archived": False,
            "locked": locked,
            "auto_archive_duration": 1440,
            "archive_timestamp": _WHEN,
        }
        fields = {"parent_id": str(parent), "owner_id": BOT["id"], "message_count": 0, "member_count": 1}
        return self.add_channel(id, 11, name=name, thread_metadata=state, **fields)

    def dm_channel(self, user):
        id = int(user["id"]) + 10**6
        return self.channels.get(id) or self.add_channel(id, 1, recipients=[user])

    async def _interact(self, name, channel, type, data, message=None):
        """The interaction, whose `answer` is a future of the response's type and data."""
        id, user, place = str(next(self._ids)), self.user(name), self.channels[channel]
        event = {
            "id": id,
            "application_id": str(APPLICATION),
            "type": type,
            "token": f"token{id}",
            "version": 1,
            "data": data,
        }
        event |= {
            "channel": place,
            "channel_id": place["id"],
            "locale": "en-US",
            "app_permissions": str(self.permissions),
        }
        event |= {
            "attachment_size_limit": 10 * 2**20,
            "entitlements": [],
            "authorizing_integration_owners": {},
        }
        if "guild_id" in place:
            member = {
                "user": user,
                "roles": [],
                "joined_at": _WHEN,
                "flags": 0,
                "permissions": "8" if name in self.admins else "0",
            }
            event |= {"guild_id": place["guild_id"], "guild_locale": self.locale, "member": member}
        else:
            event["user"] = user
        if message:
            event["message"] = self._public(message)
        interaction = {
            "event": event,
            "name": name,
            "channel": channel,
            "message": message,
            "answer": asyncio.Future(),
        }
        self._interactions[event["token"]] = interaction
        interaction["reached"] = await self.dispatch("INTERACTION_CREATE", event)
        return interaction

    async def slash(self, name, channel, command, focused=None, **options):
        known = next(each for each in self.commands if each["name"] == command)
        assert set(options) <= {option["name"] for option in known.get("options", [])}
        given = [
            {"name": key, "type": 3, "value": value, "focused": key == focused}
            for key, value in options.items()
        ]
        return await self._interact(
            name,
            channel,
            4 if focused else 2,
            {"id": known["id"], "name": command, "type": 1, "options": given},
        )

    async def type(self, name, channel, line):
        command, _, rest = line.removeprefix("/").partition(" ")
        options = next(each for each in self.commands if each["name"] == command).get("options", [])
        return await self.slash(name, channel, command, **({options[0]["name"]: rest} if rest else {}))

    async def press(self, name, message, payload):
        data = {"component_type": 2, "custom_id": payload}
        for part in (part for row in message["components"] for part in row["components"]):
            if any(option["value"] == payload for option in part.get("options", [])):
                data = {"component_type": 3, "custom_id": part["custom_id"], "values": [payload]}
        return await self._interact(name, int(message["channel_id"]), 3, data, message)

    def forget(self, interaction):
        self._interactions.pop(interaction["event"]["token"], None)

    # What the bot does.

    def _require(self, condition, description):
        if not condition:
            self.violations.append(description)
            raise ApiError(400, 50035)

    def _route(self, method, path, handler):
        async def serve(request):
            body, files = None, []
            if request.content_type == "multipart/form-data":
                for name, value in (await request.post()).items():
                    if name == "payload_json":
                        body = json.loads(value)
                    else:
                        files.append(value.file.read())
                        value.file.close()
            elif request.can_read_body:
                body = await request.json()
            try:
                if "token}" not in path and request.headers.get("Authorization") != f"Bot {TOKEN}":
                    raise ApiError(401)
                if body is not None and self.check and (validator := _validator(path, method)):
                    error = next(validator.iter_errors(_ids_as_text(body)), None)
                    self._require(error is None, error and f"{method} {path}: {error.message}")
                if isinstance(fault := self.fault(method, request.path), ApiError):
                    raise fault
                result = handler(request.match_info, body, files)
                if fault == "lost":
                    request.transport.abort()
                return _reply(result)
            except ApiError as error:
                return _reply(error.body, error.status)

        return serve

    def _application(self, *_):
        fields = {
            "id": str(APPLICATION),
            "name": "Spieltisch",
            "description": "",
            "icon": None,
            "verify_key": "",
            "flags": 0,
        }
        return fields | {"bot_public": True, "bot_require_code_grant": False, "owner": self.user("Owner")}

    def _gateway_address(self, *_):
        limit = {"total": 1000, "remaining": 999, "reset_after": 1000, "max_concurrency": 1}
        return {
            "url": self.url.replace("http", "ws") + "/gateway/",
            "shards": 1,
            "session_start_limit": limit,
        }

    def _sync(self, _at, commands, _files):
        for each in (*commands, *(option for command in commands for option in command["options"])):
            texts = (each["description"], *each.get("description_localizations", {}).values())
            self._require(re.fullmatch(r"[a-z]{1,32}", each["name"]) and max(map(len, texts)) <= 100, each)
        self.commands = [
            each | {"id": str(next(self._ids)), "application_id": str(APPLICATION)} for each in commands
        ]
        return self.commands

    def _open_dm(self, _at, body, _files):
        return self.dm_channel(
            next(user for user in self.users.values() if user["id"] == str(body["recipient_id"]))
        )

    def _open_thread(self, at, body, _files):
        return self.add_thread(next(self._ids), int(at["channel_id"]), body["name"])

    @staticmethod
    def _public(message):
        return {key: value for key, value in message.items() if key[0] != "_"}

    def _fill(self, message, body, files):
        rows, embeds, content = (
            body.get("components") or [],
            body.get("embeds") or [],
            body.get("content") or "",
        )
        parts = [part for row in rows for part in row["components"]]
        ids = [part["custom_id"] for part in parts if "custom_id" in part]
        self._require(
            len(content) <= 2000 and all(len(each.get("description", "")) <= 4096 for each in embeds),
            "too long",
        )
        self._require(
            len(rows) <= 5 and all(0 < len(row["components"]) <= 5 for row in rows), "too many components"
        )
        self._require(len(set(ids)) == len(ids) and all(len(id) <= 100 for id in ids), "custom_id")
        self._require(
            all(len(part.get("label", "")) <= 80 and len(part.get("options", "")) <= 25 for part in parts),
            "label",
        )
        self._require(body.get("allowed_mentions", {}).get("parse") == [], "mentions are not switched off")
        for name in ("content", "embeds", "components"):
            if name in body:
                message[name] = body[name] or type(message[name])()
        # An edit keeps the old files, unless `attachments` leaves them out.
        kept = [] if "attachments" in body else message["_files"]
        message["_files"] = kept + [
            each | {"data": data} for each, data in zip(body.get("attachments", []), files, strict=True)
        ]
        self._require(
            all(len(each.get("description") or "") <= 1024 for each in message["_files"]), "alt text"
        )
        self._require(message["content"] or message["embeds"] or message["_files"], "empty message")
        if self.check:
            self.calls.append(dict(message))
        self.on_post(message)
        return self._public(message)

    def _create(self, channel, body, files, only=None):
        message = {
            "id": str(next(self._ids)),
            "channel_id": str(channel),
            "author": BOT,
            "type": 0,
            "timestamp": _WHEN,
        }
        message |= {
            "content": "",
            "embeds": [],
            "components": [],
            "attachments": [],
            "flags": body.get("flags", 0),
        }
        allowed = map(str, body.get("allowed_mentions", {}).get("users", []))
        pings = [user for user in allowed if f"<@{user}>" in (body.get("content") or "")]
        message |= {"_files": [], "_only": only if message["flags"] & EPHEMERAL else None, "_pings": pings}
        self._fill(message, body, files)
        self.messages[channel][message["id"]] = message
        return message

    def _writable(self, at, body=None, files=()):
        id = int(at["channel_id"])
        if id not in self.channels:
            raise ApiError(404, 10003)
        if refusal := self.refuses.get(id):
            raise refusal
        needed = (SEND_IN_THREADS if self.channels[id]["type"] == 11 else SEND) | ATTACH * bool(files)
        needed |= EMBED * bool(body and body.get("embeds"))
        if self.channels[id]["type"] != 1 and needed & ~self.permissions:
            raise ApiError(403, 50013)
        return id

    def _send(self, at, body, files):
        channel = self._writable(at, body, files)
        self._require(len(body["nonce"]) <= 25 and body["enforce_nonce"], "nonce")
        if body["nonce"] not in self._nonces:
            self._nonces[body["nonce"]] = self._create(channel, body, files)
        self.channels[channel].get("thread_metadata", {})["archived"] = False
        return self._public(self._nonces[body["nonce"]])

    def _target(self, at, body=None, files=()):
        if "webhook_token" in at:
            if (message := self._interactions.get(at["webhook_token"], {}).get("original")) is None:
                raise ApiError(404, 10015)
            channel, id = int(message["channel_id"]), message["id"]
        else:
            channel, id = self._writable(at, body, files), at["message_id"]
            if self.channels[channel].get("thread_metadata", {}).get("archived"):
                raise ApiError(400, 50083)
        if id not in self.messages[channel]:
            raise ApiError(404, 10008)
        return self.messages[channel][id]

    def _edit(self, at, body, files):
        return self._fill(self._target(at, body, files), body, files)

    def _delete(self, at, _body, _files):
        message = self._target(at)
        del self.messages[int(message["channel_id"])][message["id"]]

    def _follow_up(self, at, body, files):
        interaction = self._interactions[at["webhook_token"]]
        return self._public(self._create(interaction["channel"], body, files, interaction["name"]))

    def _callback(self, at, body, files):
        if (interaction := self._interactions.get(at["interaction_token"])) is None:
            raise ApiError(404, 10062)
        if interaction["answer"].done():
            raise ApiError(400, 40060)
        kind, data = body["type"], body.get("data", {})
        if kind in (4, 5):
            thinking = {"content": "thinking…", "allowed_mentions": {"parse": []}} if kind == 5 else {}
            interaction["original"] = self._create(
                interaction["channel"], thinking | data, files, interaction["name"]
            )
        elif kind in (6, 7):
            interaction["original"] = interaction["message"]
        if kind == 7:
            self._fill(interaction["message"], data, files)
        interaction["answer"].set_result((kind, data))
        return {"interaction": {"id": at["interaction_id"], "type": interaction["event"]["type"]}}


def buttons(message):
    """Of a message, or of a response's data. A select's options count as buttons."""
    parts = [part for row in message.get("components") or [] for part in row["components"]]
    choices = (choice for part in parts for choice in part.get("options", [part]))
    return [
        (choice["label"], choice.get("value") or choice.get("custom_id") or choice["url"])
        for choice in choices
    ]


def text_of(message):
    """As a reader sees it, without the escapes."""
    embeds = (embed.get(part) for embed in message.get("embeds") or [] for part in ("title", "description"))
    return re.sub(r"\\(.)", r"\1", "\n".join(filter(None, (message.get("content"), *embeds))))
