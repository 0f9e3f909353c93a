"""A league over a month, with people in two time zones who look at their phones every few days."""

from collections import Counter
from datetime import datetime, time
from random import Random
from zoneinfo import ZoneInfo

import pytest

from bot.host.clock import DAY, HOUR
from bot.tournament.standings import standings
from tests.support import fake_discord, fake_telegram
from tests.support.discord_server import SILENT
from tests.support.platforms import DiscordStage, TelegramStage
from tests.support.stage import START
from tests.support.tournaments import Night

BERLIN, NEW_YORK = ZoneInfo("Europe/Berlin"), ZoneInfo("America/New_York")
# Those in Berlin rely on the chat's zone. In New York the clocks change during the league.
ZONES = dict.fromkeys(("Ben", "Dee", "Finn", "Late"), BERLIN) | dict.fromkeys(("Ann", "Cy", "Eve"), NEW_YORK)
# Eve never plays. Finn is away for the first round, and Late signs up during it.
ON_TIME = sorted(set(ZONES) - {"Late"})


def asleep(name, moment):
    return not time(8) <= datetime.fromtimestamp(moment, ZONES[name]).time() < time(22)


def listen_on_telegram(stage, ring):
    """A loud message rings its whole chat, and a silent one those whom it mentions."""
    seen = set()

    def on_post(chat, message):
        if message["message_id"] not in seen:
            seen.add(message["message_id"])
            entities = message.get("entities") or message.get("caption_entities") or ()
            named = {entity["user"]["id"] for entity in entities if "user" in entity}
            for name in ZONES:
                own = stage.private_id(name)
                if own in named or (not message["_silent"] and chat.id in (own, stage.chat)):
                    ring(name, fake_telegram.text_of(message))

    stage.fake.on_post = on_post


def listen_on_discord(stage, ring):
    """A mention counts even in a silent message, and a loud one rings all who are in its thread or private chat."""
    seen, members = set(), {}

    def on_post(message):
        if message["id"] not in seen and not message["_only"]:
            seen.add(message["id"])
            channel = stage.fake.channels[int(message["channel_id"])]
            inside = members.setdefault(channel["id"], {each["id"] for each in channel.get("recipients", ())})
            inside.update(map(str, message["_pings"]))
            rung = map(str, message["_pings"]) if message["flags"] & SILENT else inside
            for name in (name for id in rung for name in ZONES if stage.fake.user(name)["id"] == id):
                ring(name, fake_discord.text_of(message))

    stage.fake.on_post = on_post


class League:
    def __init__(self, stage):
        self.stage, self.night, self.rings, self.away = stage, Night(stage), [], {"Eve", "Finn"}
        self.rng, self.next_look = Random(1), dict.fromkeys(ZONES, 0)

    async def open(self):
        stage = self.stage
        await stage.set_room(stage.room, text_only=True)
        await stage.say("Olga", "/settings chat zone Berlin")
        for name in (name for name, zone in ZONES.items() if zone is NEW_YORK):
            await stage.say(name, "/settings zone New York")
        # At 9:00 in Berlin it is 3:00 in New York.
        await self.night.open(
            "rounds=5 size=3 roundtime=7d deadline=2d start=tomorrow 09:00", ON_TIME, "pig target=25"
        )
        listen = listen_on_telegram if isinstance(stage, TelegramStage) else listen_on_discord
        listen(stage, lambda name, text: self.rings.append((name, stage.clock(), text)))

    async def look(self, name):
        """If it is their turn, they throw once and hold."""
        tournament, stage = await self.night.tournament(), self.stage
        person = next((each.person for each in tournament.entrants if each.name == name), "")
        if (index := tournament.match_of(person)) is None:
            return
        table = (await stage.sitting(tournament.table_id(index))).table
        if table.seat_of(person) in table.awaited():
            own = stage.private_id(name) if isinstance(stage, TelegramStage) else None
            for move in ("roll", "hold"):
                await stage.say(name, f"/move {move}", own)
            assert (await stage.sitting(table.id)).table.decision > table.decision

    async def finish_round_at_night(self):
        """At 4:00 UTC both zones have their quiet hours."""
        await self.stage.wait((4 * HOUR - self.stage.clock()) % DAY)
        await self.night.finish_round()

    async def live(self, until):
        """Now and then somebody who is awake looks at their phone."""
        while not until(tournament := await self.night.tournament()):
            assert self.stage.clock() < START + 37 * DAY, "the league has stalled"
            await self.stage.wait(HOUR * self.rng.uniform(3, 9))
            now = self.stage.clock()
            for name in ZONES:
                if name not in self.away and not asleep(name, now) and now > self.next_look[name]:
                    self.next_look[name] = now + DAY * self.rng.uniform(1.5, 3)
                    await self.look(name)
        return tournament


@pytest.mark.parametrize("kind", [TelegramStage, DiscordStage])
async def test_a_months_league_runs_by_itself_and_rings_nobody_in_their_quiet_hours(kind, services, pig):
    async with kind.running(services) as stage:
        stage.fake.check = False
        league = League(stage)
        night = league.night
        await league.open()
        await league.live(until=lambda tournament: tournament.rounds)
        await night.press("Late", "Join")
        await league.live(until=lambda tournament: len(tournament.rounds) == 2)
        assert await night.seated() == ["Ann", "Ben", "Cy", "Dee", "Late"]
        await stage.press("Finn", "I am back")
        league.away.remove("Finn")
        await league.live(until=lambda tournament: len(tournament.rounds) == 4)
        await stage.wait(2 * DAY)
        await league.finish_round_at_night()
        await stage.wait(4 * DAY)
        await league.finish_round_at_night()
        tournament = await night.tournament()
        await stage.wait(DAY)

    assert tournament.status == "finished" and len(tournament.rounds) == 5
    assert stage.clock() - tournament.rounds[0].began_at > 28 * DAY
    # The absentees held up the first round only until its time was over.
    assert tournament.rounds[0].overdue
    played = {tournament.entrants[row.player].name: row.played for row in standings(tournament)}
    assert played == dict.fromkeys(ZONES, 5) | {"Late": 4, "Finn": 3, "Eve": 0}
    rung = Counter(name for name, _, _ in league.rings)
    assert all(rung[name] >= max(1, games) for name, games in played.items())
    assert [(name, text) for name, at, text in league.rings if asleep(name, at)] == []
