"""A Discord server's people and channels, and the gateway through which the bot hears of them."""

import asyncio
import itertools
import json
import time
from base64 import urlsafe_b64encode

from aiohttp import WSMsgType, web

APPLICATION, GUILD, CHANNEL = 900, 1 << 30, 5000
BOT = {"id": str(APPLICATION), "username": "Spieltisch", "discriminator": "0", "avatar": None, "bot": True}
VIEW, SEND, EMBED, ATTACH, THREADS, SEND_IN_THREADS = (1 << bit for bit in (10, 11, 14, 15, 35, 38))
ALL = VIEW | SEND | EMBED | ATTACH | THREADS | SEND_IN_THREADS
MODERATOR, MANAGE_MESSAGES = GUILD + 1, 1 << 13
AUDIT_LOG, MEMBERS_INTENT, MODERATION_INTENT = 1 << 7, 1 << 1, 1 << 2
EPHEMERAL, SILENT = 1 << 6, 1 << 12
_USER_OPTION = 6
_EPOCH = 1_420_070_400
WHEN = "2027-03-01T12:00:00+00:00"


class DiscordServer:
    def __init__(self):
        self.url, self.permissions, self.locale = "", ALL, "en-US"
        self.user_locale, self.features = "en-US", []
        self.channels, self.messages, self.users, self.admins = {}, {}, {}, set()
        # `admins` have the moderator's role. These people have its permission in a channel only.
        self.channel_moderators, self.members = set(), 9
        # The switch in the developer portal.
        self.members_intent_granted = False
        self.commands, self.identifies, self.connected = [], [], asyncio.Event()
        self._ids, self._sockets, self._interactions = itertools.count(1 << 40), {}, {}
        # What the next logins at the gateway get in place of READY: a close code, or a frame's text.
        self.gateway_faults = []
        # The seconds for which interactions have been on their way.
        self.lag = 0
        self.add_channel(CHANNEL)

    @staticmethod
    def _public(message):
        return {key: value for key, value in message.items() if key[0] != "_"}

    def _gateway_address(self, *_):
        limit = {"total": 1000, "remaining": 999, "reset_after": 1000, "max_concurrency": 1}
        return {
            "url": self.url.replace("http", "ws") + "/gateway/",
            "shards": 1,
            "session_start_limit": limit,
        }

    def guild(self):
        everyone = {
            "id": str(GUILD),
            "name": "@everyone",
            "permissions": str(self.permissions),
            "position": 0,
            "colors": {},
        }
        channels = [channel for channel in self.channels.values() if channel["type"] in (0, 5)][:50]
        me = {"user": BOT, "roles": [], "joined_at": WHEN, "flags": 0}
        fields = {
            "id": str(GUILD),
            "name": "Friends",
            "owner_id": "1",
            "preferred_locale": self.locale,
            "member_count": self.members,
            "features": self.features,
        }
        moderator = everyone | {"id": str(MODERATOR), "name": "Mod", "permissions": str(MANAGE_MESSAGES)}
        return fields | {"roles": [everyone, moderator], "channels": channels, "members": [me], "threads": []}

    def member(self, name):
        roles = [str(MODERATOR)] * (name in self.admins)
        return {"user": self.user(name), "roles": roles, "joined_at": WHEN, "flags": 0}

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
            elif packet["op"] == 2 and self.gateway_faults:
                fault = self.gateway_faults.pop(0)
                await (socket.close(code=fault) if isinstance(fault, int) else socket.send_str(fault))
            elif (
                packet["op"] == 2
                and packet["d"]["intents"] & MEMBERS_INTENT
                and not self.members_intent_granted
            ):
                await socket.close(code=4014)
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

    async def hang_up(self, code):
        for socket in list(self._sockets):
            await socket.close(code=code)

    # What people do.

    def user(self, name):
        default = {"id": str(100 + len(self.users)), "username": "someone", "global_name": name}
        return self.users.setdefault(name, default | {"discriminator": "0", "avatar": None})

    async def leave(self, name, banned=False):
        """The names of the events that tell of it, which may be none."""
        intents, self.members = self.identifies[-1]["intents"], self.members - 1
        sees_bans = intents & MODERATION_INTENT and self.permissions & AUDIT_LOG
        events = ["GUILD_BAN_ADD"] * bool(banned and sees_bans) + ["GUILD_MEMBER_REMOVE"] * bool(
            intents & MEMBERS_INTENT
        )
        for event in events:
            await self.dispatch(event, {"guild_id": str(GUILD), "user": self.user(name)})
        return events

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
            "archive_timestamp": WHEN,
        }
        fields = {"parent_id": str(parent), "owner_id": BOT["id"], "message_count": 0, "member_count": 1}
        return self.add_channel(id, 11, name=name, thread_metadata=state, **fields)

    def dm_channel(self, user):
        id = int(user["id"]) + 10**6
        return self.channels.get(id) or self.add_channel(id, 1, recipients=[user])

    async def interact(self, name, channel, type, data, message=None):
        """The interaction, whose `answer` is a future of the response's type and data."""
        id = str(int((time.time() - self.lag - _EPOCH) * 1000) << 22 | next(self._ids) % (1 << 22))
        user, place = self.user(name), self.channels[channel]
        event = {
            "id": id,
            "application_id": str(APPLICATION),
            "type": type,
            "token": urlsafe_b64encode(f"interaction:{id}:secret".encode()).decode().rstrip("="),
            "version": 1,
            "data": data,
        }
        event |= {
            "channel": place,
            "channel_id": place["id"],
            "locale": self.user_locale,
            "app_permissions": str(self.permissions),
        }
        event |= {
            "attachment_size_limit": 10 * 2**20,
            "entitlements": [],
            "authorizing_integration_owners": {},
        }
        if "guild_id" in place:
            moderates = name in self.admins | self.channel_moderators
            member = self.member(name) | {"permissions": str(MANAGE_MESSAGES * moderates)}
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
            "edited": asyncio.Event(),
        }
        self._interactions[event["token"]] = interaction
        interaction["reached"] = await self.dispatch("INTERACTION_CREATE", event)
        return interaction

    async def slash(self, name, channel, command, /, focused=None, **options):
        known = next(each for each in self.commands if each["name"] == command)
        kinds = {option["name"]: option["type"] for option in known.get("options", [])}
        data = {"id": known["id"], "name": command, "type": 1, "options": []}
        for key, value in options.items():
            if kinds[key] == _USER_OPTION:
                user = self.user(value)
                value, data["resolved"] = user["id"], {"users": {user["id"]: user}}
            data["options"].append(
                {"name": key, "type": kinds[key], "value": value, "focused": key == focused}
            )
        return await self.interact(name, channel, 4 if focused else 2, data)

    async def type(self, name, channel, line):
        command, _, rest = line.removeprefix("/").partition(" ")
        options = next(each for each in self.commands if each["name"] == command).get("options", [])
        return await self.slash(name, channel, command, **({options[0]["name"]: rest} if rest else {}))

    async def press(self, name, message, payload):
        data = {"component_type": 2, "custom_id": payload}
        for part in (part for row in message["components"] for part in row["components"]):
            if any(option["value"] == payload for option in part.get("options", [])):
                data = {"component_type": 3, "custom_id": part["custom_id"], "values": [payload]}
        return await self.interact(name, int(message["channel_id"]), 3, data, message)

    def forget(self, interaction):
        self._interactions.pop(interaction["event"]["token"], None)
