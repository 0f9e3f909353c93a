"""Discord's HTTP API and gateway on loopback. It holds the bot to the limits, and to the OpenAPI file where we have it."""

import asyncio
import json
import re
from functools import cache

from aiohttp import web
from jsonschema import Draft202012Validator

from tests.support.discord_limits import ApiError, Delay, Limits, Raw, too_many
from tests.support.discord_server import (
    APPLICATION,
    ATTACH,
    BOT,
    EMBED,
    EPHEMERAL,
    SEND,
    SEND_IN_THREADS,
    WHEN,
    DiscordServer,
)
from tests.support.shared import specification

TOKEN = "loopback.discord.token-not-for-the-log"
_ORIGINAL = "/webhooks/{webhook_id}/{webhook_token}/messages/@original"
_MESSAGE = "/channels/{channel_id}/messages/{message_id}"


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


def _reply(body, status=200, headers=()):
    if body is None:
        return web.Response(status=204, headers=dict(headers))
    return web.Response(
        body=json.dumps(body).encode(),
        status=status,
        headers={"Content-Type": "application/json", "Via": "1.1 fake", **dict(headers)},
    )


class FakeDiscord(DiscordServer):
    def __init__(self, check=True, period=5.0):
        super().__init__()
        # `worn` has the ids of old messages that have had all the edits that Discord allows them.
        self.limits, self.worn = Limits(period), set()
        self.check, self.violations, self.calls, self._nonces = check, [], [], {}
        # By channel id, or by user id for DMs: an ApiError for everything that is sent there.
        self.refuses, self.uploads_limited = {}, False
        # Given a method and a path, may return an ApiError, a Raw answer, a Delay, "dropped" to cut the
        # connection at once, or "lost" to do the call and cut it then.
        self.fault = lambda method, path: None
        self.on_post = lambda message: None

    async def start(self):
        app = web.Application(client_max_size=10 * 2**20)
        app.router.add_get("/gateway/", self._gateway)
        for method, path, handler in (
            ("get", "/users/@me", lambda *_: BOT),
            ("get", "/oauth2/applications/@me", self._application),
            ("get", "/gateway/bot", self._gateway_address),
            ("get", "/guilds/{guild_id}", self._get_guild),
            ("get", "/guilds/{guild_id}/members/{user_id}", self._get_member),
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

    def _require(self, condition, description):
        if not condition:
            self.violations.append(description)
            raise ApiError(400, 50035)

    def _route(self, method, path, handler):
        async def serve(request):
            body, files, headers = None, [], {}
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
                if isinstance(fault, Raw):
                    return web.Response(status=fault.status, body=fault.body, headers=fault.headers)
                headers = self.limits.admit(method, path, request.match_info)
                result = None if fault == "dropped" else handler(request.match_info, body, files)
                if isinstance(fault, Delay):
                    await asyncio.sleep(fault.seconds)
                if fault in ("lost", "dropped"):
                    request.transport.abort()
                return _reply(result, headers=headers)
            except ApiError as error:
                return _reply(error.body, error.status, headers | error.headers)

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

    def _get_guild(self, *_):
        """What the gateway adds to a guild is missing here."""
        of_gateway = ("channels", "members", "threads", "member_count")
        guild = {name: value for name, value in self.guild().items() if name not in of_gateway}
        return guild | {"approximate_member_count": self.members}

    def _get_member(self, at, *_):
        return self.member(next(name for name, user in self.users.items() if user["id"] == at["user_id"]))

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
        if self.channels[int(at["channel_id"])]["type"] == 5 and body["type"] != 10:
            raise ApiError(400, 50024)
        thread = self.add_thread(next(self._ids), int(at["channel_id"]), body["name"])
        self._telling = asyncio.ensure_future(
            self.dispatch("THREAD_CREATE", thread | {"newly_created": True})
        )
        return thread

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
        for values in ([option["value"] for option in part.get("options", [])] for part in parts):
            self._require(len(set(values)) == len(values), "two options share a value")
        self._require(all(each.get("title") or each.get("description") for each in embeds), "empty embed")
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
        message["attachments"] = [
            {
                "id": str(at),
                "filename": each["filename"],
                "size": len(each["data"]),
                "url": "",
                "proxy_url": "",
            }
            for at, each in enumerate(message["_files"])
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
            "timestamp": WHEN,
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

    def post(self, channel, text):
        """A message of the bot's that stands in the channel already."""
        return self._create(channel, {"content": text, "allowed_mentions": {"parse": []}}, [])

    def _writable(self, at, body=None, files=()):
        id = int(at["channel_id"])
        if id not in self.channels:
            raise ApiError(404, 10003)
        if refusal := self.refuses.get(id):
            raise refusal
        if files and self.uploads_limited:
            raise ApiError(403, 400001)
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
        if interaction := self._interactions.get(at.get("webhook_token")):
            interaction["edited"].set()
        if at.get("message_id") in self.worn:
            raise too_many(3.0, 30046)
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
    """Of a message, or of a response's data. A select's options count as buttons, and disabled ones do not."""
    parts = [part for row in message.get("components") or [] for part in row["components"]]
    choices = (choice for part in parts if not part.get("disabled") for choice in part.get("options", [part]))
    return [
        (choice["label"], choice.get("url") or (choice.get("value") or choice["custom_id"]).partition("·")[0])
        for choice in choices
    ]


def text_of(message):
    """As a reader sees it, without the escapes and the invisible joiners."""
    embeds = (embed.get(part) for embed in message.get("embeds") or [] for part in ("title", "description"))
    return re.sub(r"\\(.)|\u2060", r"\1", "\n".join(filter(None, (message.get("content"), *embeds))))
