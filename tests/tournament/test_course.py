"""A tournament from its sign-up to its podium, as people in a chat go through it."""

import asyncio
import csv
import io

import pytest

from bot.chat import Chat
from bot.games.registry import GAMES
from bot.host.clock import DAY, HOUR, MINUTE
from bot.services import communities
from bot.store.backup import backup, restore
from bot.store.keys import key
from bot.store.schedule import timers_of
from bot.store.tournaments import Hosted
from bot.tournament.standings import standings
from tests.support.stage import GROUP, START, direct, everything_stored
from tests.support.tournaments import NAMES, Night


def in_group(parlour, chat=GROUP):
    """The messages that everyone sees."""
    return [
        post.message
        for post in parlour.platform.posts.values()
        if post.chat == chat and not post.message.only
    ]


async def link(parlour, other):
    code = (await parlour.say("Olga", "/link")).text.split("/link ")[1].split()[0]
    await parlour.say("Dee", f"/link {code}", other)
    await parlour.settle()
    await parlour.press("Olga", "Link the chats")
    await parlour.settle()


def twin(night):
    return night.bulletin().source.message.twin.splitlines()


def final_rows(parlour):
    (file,) = (message.file for message in in_group(parlour) if message.file)
    return list(csv.reader(io.StringIO(file.data.decode("utf-8-sig"))))


async def test_an_evening_from_the_menu_to_the_title(night, parlour):
    await parlour.say("Olga", "/tournament")
    await parlour.press("Olga", "Pig")
    await parlour.settle()
    await night.press("Olga", "Options…")
    for _ in range(2):
        await parlour.press("Olga", "− Seat")
    assert "seats 2 to 4 players" in (await parlour.press("Olga", "− Seat")).text
    await parlour.say("Olga", "/tournament target=25")
    await night.open()
    assert "3 rounds at tables of 2." in night.bulletin().text
    assert "Signed up (4): Ann, Ben, Cy, and Dee" in night.bulletin().text
    await night.press("Olga", "Begin")
    for number in (1, 2, 3):
        assert f"Round {number} of 3. Still playing:" in night.bulletin().text
        assert len(in_group(parlour)) == 1 and await night.seated() == ["Ann", "Ben", "Cy", "Dee"]
        await night.finish_round()
    podium, _file = in_group(parlour)
    assert "Ann wins!" in podium.text and podium.picture.data.startswith(b"\x89PNG")
    assert podium.twin.splitlines() == ["1. Ann: 36", "2. Ben: 24", "3. Cy: 12", "4. Dee: 0"]
    assert [row[:5] for row in final_rows(parlour)[1:3]] == [
        ["1", "Ann", "36", "3", "12"],
        ["2", "Ben", "24", "2", "16"],
    ]
    assert "🏆" in (await parlour.say("Ann", "/stats")).text
    assert "🏆" not in (await parlour.say("Ben", "/stats")).text


async def test_a_player_is_rung_and_plays_by_the_buttons_in_private(night, parlour):
    await night.begin()
    first = (await night.table_of("Ann")).seats[0].name
    call, panel = parlour.visible(first, direct(first))[-2:]
    assert "Round 1 of 3, table 1:" in call.text and call.source.message.loud
    await parlour.tap(first, panel, panel.payload("Throw"))
    assert await parlour.log((await night.table_of("Ann")).id) == ["roll"]


async def test_the_standings_say_who_is_still_playing_and_the_others_can_watch(night, parlour):
    await night.begin("size=2")
    done, other = (stored.table for stored in await night.tables())
    await night.finish(done.id)
    winner, playing = min(seat.name for seat in done.seats), [seat.name for seat in other.seats]
    assert f"Still playing: {playing[0]} and {playing[1]}." in night.bulletin().text
    assert twin(night)[0] == f"1. {winner}: 12" and sum("still playing" in row for row in twin(night)) == 2
    assert "no game right now" in (await night.press(winner, "My table")).text
    await parlour.tap(winner, result := parlour.visible(winner, direct(winner))[-1], result.payload("Watch"))
    shown = (await parlour.press(winner, "Table 2")).source.message
    assert shown.title == "Pig · Round 1 · Table 2" and shown.picture.data == b"(0, 0) + 0"


@pytest.mark.usefixtures("one_thread", "undrawn")
async def test_it_starts_at_its_time(night, parlour):
    await night.open("start=1h")
    await parlour.wait(HOUR - MINUTE)
    assert (await night.tournament()).status == "sign-up"
    await parlour.wait(2 * MINUTE)
    assert "Round 1 of 3" in night.bulletin().text


async def test_an_old_sign_up_is_posted_anew_an_hour_before_the_start(night, parlour):
    first = (await night.open("start=1d", NAMES[:3])).bulletin().handle
    await parlour.wait(22.9 * HOUR)
    assert night.bulletin().handle == first
    await parlour.wait(0.2 * HOUR)
    second = night.bulletin().handle
    await night.press("Dee", "Join")
    assert first != second == night.bulletin().handle and len(in_group(parlour)) == 1


async def test_at_its_time_it_waits_a_while_for_the_fourth_player(night, parlour):
    await night.open("start=1h", NAMES[:3])
    await parlour.wait(HOUR + 5 * MINUTE)
    assert "Too few have signed up" in night.bulletin().text
    await night.press("Dee", "Join")
    assert await night.seated() == ["Ann", "Ben", "Cy", "Dee"]


async def test_a_series_that_nobody_comes_to_is_called_off_twice_and_ends(night, parlour):
    await night.open("start=1h weekly", NAMES[:3])
    await parlour.wait(30 * DAY)
    assert [message.text[-11:] for message in in_group(parlour)] == [" one had 3.", " one had 0."]


async def test_a_weekly_one_opens_its_next_sign_up(night, parlour):
    await parlour.set_room(GROUP.room, zone="Europe/Berlin")
    await night.open("rounds=1 start=14:00 repeat=week")
    await parlour.wait(HOUR)
    await night.finish_round()
    assert "It starts on Mon 8 Mar, 14:00 (Berlin)." in night.bulletin().text
    assert "Signed up" not in night.bulletin().text and len(in_group(parlour)) == 3
    await parlour.say("Olga", "/stop")
    await parlour.wait(30 * DAY)
    assert "closed before any game" in in_group(parlour)[-1].text


async def miss_the_first_round(night, parlour, rounds):
    """Returns the name of whoever did."""
    await night.begin(f"rounds={rounds} size=3", NAMES[:6], "pig target=45")
    absent = (await night.tables())[0].table.seats[0].name
    while len((await night.tournament()).rounds) == 1:
        for stored in await night.tables():
            for name in {stored.table.seats[at].name for at in stored.table.awaited()} - {absent}:
                await parlour.say(name, "/move roll", direct(name))
                await parlour.say(name, "/move hold", direct(name))
        await parlour.wait(40)
    return absent


@pytest.mark.usefixtures("one_thread", "undrawn")
async def test_who_misses_a_game_hears_that_they_have_no_seat_in_the_last_round(night, parlour):
    absent = await miss_the_first_round(night, parlour, 2)
    told = parlour.visible(absent, direct(absent))[-1]
    assert "no seat in the last round" in told.text and not told.buttons


@pytest.mark.usefixtures("one_thread", "undrawn")
async def test_who_misses_a_game_is_withdrawn_and_can_come_back(night, parlour):
    absent = await miss_the_first_round(night, parlour, 4)
    assert absent not in await night.seated() and f"{absent}: 0 (withdrawn)" in "\n".join(twin(night))
    assert "You missed your game" in parlour.visible(absent, direct(absent))[-1].text
    assert "Welcome back" in (await parlour.press(absent, "I am back")).text
    await night.finish_round()
    assert absent in await night.seated()


@pytest.mark.parametrize("game", ["kniffel sheet=classic", "cube", "geht-noch-was", "rungholt", "icecool"])
@pytest.mark.usefixtures("one_thread", "undrawn")
async def test_at_the_rounds_end_stand_ins_finish_any_game(parlour, game):
    night = Night(parlour)
    await night.begin("rounds=1 size=2 deadline=30s roundtime=1m", game=game)
    await parlour.wait(MINUTE + 1)
    assert [stored.table.status for stored in await night.tables()] == ["finished"] * 2
    assert (await night.tournament()).status == "finished" and GAMES[game.split()[0]].title in in_group(
        parlour
    )[0].title


@pytest.mark.usefixtures("one_thread", "undrawn")
async def test_when_nobody_comes_it_ends_without_a_title(night, parlour):
    await night.begin("size=2", game="pig target=60")
    await parlour.wait(20 * MINUTE)
    assert in_group(parlour)[0].text == "Too few players were left for another round.\nNobody gets the title."


async def test_latecomers_join_until_halfway(night):
    await night.begin("rounds=3")
    assert "from the next round on" in (await night.press("Eve", "Join")).text
    await night.finish_round()
    assert "Eve" in await night.seated()
    assert "past halfway" in (await night.press("Finn", "Join")).text


@pytest.mark.usefixtures("one_thread", "undrawn")
async def test_a_pause_stops_the_clocks_and_holds_the_next_round_back(night, parlour):
    await night.begin("size=2")
    ends_at = (await night.tournament()).rounds[0].ends_at
    await night.organise("Pause")
    await parlour.wait(2 * HOUR)
    first, second = (stored.table for stored in await night.tables())
    assert "Paused" in night.bulletin().text and first.logged == second.logged == 0
    await parlour.press("Olga", "Resume")
    await parlour.wait(80)
    assert (await night.tables())[0].table.logged == 0
    assert (await night.tournament()).rounds[0].ends_at == pytest.approx(ends_at + 2 * HOUR, abs=2)
    await parlour.press("Olga", "Pause")
    await night.finish_round()
    assert len((await night.tournament()).rounds) == 1
    await parlour.press("Olga", "Resume")
    await parlour.settle()
    assert "Round 2 of 3" in night.bulletin().text


async def test_a_removed_player_loses_the_seat_and_stays_out_until_let_back(night, parlour):
    await night.begin("rounds=4", NAMES[:5])
    await night.organise("Remove a player…", "Eve")
    assert [seat.left for seat in (await night.table_of("Eve")).seats if seat.name == "Eve"] == [True]
    assert "Eve" not in "".join(twin(night))
    assert any("You have been removed" in seen.text for seen in parlour.visible("Eve", direct("Eve")))
    assert "You have been removed" in (await night.press("Eve", "Join")).text
    table = (await night.table_of("Eve")).id
    assert "You have been removed" in (await parlour.say("Eve", "/join", direct("Eve"), table=table)).text
    await parlour.press("Olga", "↩ Eve")
    await parlour.settle()
    assert "Eve" in "".join(twin(night))


async def test_ending_it_early_stops_the_tables_and_keeps_the_standings(night, parlour):
    await night.begin("size=2")
    await night.finish_round()
    leaders = sorted(row.split()[1] for row in twin(night)[:2])
    await night.organise("End the tournament…")
    assert (await night.tournament()).status == "running"
    await parlour.press("Olga", "Yes, end it")
    await parlour.settle()
    assert [stored.table.status for stored in await night.tables()] == ["stopped"] * 2
    assert "ended early" in in_group(parlour)[0].text
    assert sorted(f"{row[1]}:" for row in final_rows(parlour)[1:] if row[2] == "12") == leaders


async def test_typed_commands_reach_it_unless_a_table_has_the_better_claim(night, parlour):
    await night.open(names=NAMES[:3])
    await parlour.say("Dee", "/join")
    assert (await parlour.say("Olga", "/play pig")).text == "The table for Pig is open."
    await parlour.say("Eve", "/join")
    await parlour.say("Olga", "/begin")
    assert [seat.name for seat in (await parlour.sitting()).table.seats] == ["Olga", "Eve"]
    assert (await night.tournament()).status == "sign-up"
    await parlour.say("Olga", "/begin")
    await parlour.settle()
    assert await night.seated() == ["Ann", "Ben", "Cy", "Dee"]
    assert (await parlour.say("Olga", "/stop")).text == "What do you want to end?"
    await parlour.press("Olga", "A table")
    await parlour.press("Olga", "Yes, end it")
    assert (await night.tournament()).status == "running"
    await parlour.say("Olga", "/stop")
    assert (await night.tournament()).status == "stopped"


@pytest.mark.parametrize(
    "press",
    [
        "kickoff ID",
        "terms ID rounds=2",
        "organise ID",
        "pause ID on",
        "players ID 0",
        "expel ID 0 x",
        "abort ID yes",
    ],
)
@pytest.mark.usefixtures("one_thread", "undrawn")
async def test_only_the_organiser_and_admins_run_it(night, parlour, press):
    await night.open()
    before, (command, text) = await night.tournament(), press.replace("ID", night.id).split(" ", 1)
    payload, refusal = f"1:{command}:::{text}", "Only the organiser, Olga, or an admin can do that."
    assert (await parlour.tap("Ann", night.bulletin(), payload)).text == refusal
    assert await night.tournament() == before
    parlour.admins.add("Ann")
    assert (await parlour.tap("Ann", night.bulletin(), payload)).text != refusal


async def test_in_a_managed_chat_it_takes_an_admin_to_open_one(night, parlour):
    parlour.platform.member_count = 300
    assert "admin" in (await parlour.say("Olga", "/tournament pig")).text and not in_group(parlour)
    parlour.admins.add("Olga")
    await night.open()
    assert (await parlour.say("Ann", "/tournament")).source.tone == "done"


async def test_another_chat_cannot_reach_it(night, parlour):
    await night.open(names=())
    for chat in (Chat("memory", "elsewhere"), direct("Zed")):
        assert "belongs to another chat" in (await parlour.say("Zed", f"/enter {night.id}", chat)).text


async def test_too_few_cannot_begin_and_a_chat_has_one_at_a_time(night, parlour):
    await night.open(names=NAMES[:3])
    said = (await night.press("Olga", "Begin")).text
    assert said == "A tournament takes at least 4 players, and this one has 3 so far."
    assert "open here already" in (await parlour.say("Ann", "/tournament cube")).text
    assert "needs a group" in (await parlour.say("Ann", "/tournament cube", direct("Ann"))).text


async def test_linked_chats_share_it_each_in_its_language(night, parlour):
    other = Chat("memory", "other")
    await parlour.set_room(other.room, language="de")
    await link(parlour, other)
    await night.open("rounds=1", NAMES[:3])
    await parlour.say("Dee", "/join", other)
    await night.press("Olga", "Begin")
    assert await night.seated() == ["Ann", "Ben", "Cy", "Dee"]
    assert "Runde 1 von 1, Tisch 1" in parlour.visible("Dee", direct("Dee"))[-2].text
    await night.finish_round()
    assert "Ann gewinnt" in in_group(parlour, other)[-2].text and "Ann wins" in in_group(parlour)[-2].text


async def test_a_sign_up_follows_a_link_that_is_made_and_undone(night, parlour):
    other = Chat("memory", "other")
    await night.open(names=["Ann"])
    await link(parlour, other)
    await parlour.say("Dee", "/join", other)
    assert any("Signed up (2): Ann and Dee" in message.text for message in in_group(parlour, other))
    await parlour.say("Dee", "/link off", other)
    await parlour.settle()
    assert "Signed up (1): Ann" in night.bulletin().text
    assert not any("Signed up" in message.text for message in in_group(parlour, other))


async def test_names_stay_text_in_the_file(night, parlour):
    await night.begin("rounds=1", ("=1+1", '@a,"b"', "007", "Jö;=A1", "Jan 90", "Jana"))
    await night.finish_round()
    assert {row[1] for row in final_rows(parlour)[1:]} == {
        "'=1+1",
        '\'@a,"b"',
        "'007",
        "Jö;'=A1",
        "'Jan 90",
        "Jana",
    }


@pytest.mark.usefixtures("one_thread", "undrawn")
async def test_forget_leaves_an_anonymous_row(night, parlour):
    await night.begin("rounds=2", NAMES[:5])
    await night.finish_round()
    for name in ("Eve", "Olga"):
        await parlour.say(name, "/forget")
        await parlour.press(name, "Yes, erase")
    await parlour.settle()
    stored = await everything_stored(parlour.store.redis)
    assert "Eve" not in stored and "Olga" not in stored and "#5" in "".join(twin(night))
    await parlour.wait(HOUR)
    assert (await night.tournament()).status == "finished"


async def test_two_processes_and_a_repeat_of_every_step_change_nothing(night, parlour):
    other = parlour.restarted()

    async def again():
        def forget_progress(hosted):
            hosted.announced, hosted.concluded, hosted.due_at = 0, False, START

        await parlour.store.documents.change(Hosted, night.id, forget_progress)
        await asyncio.gather(parlour.settle(), other.settle())

    await night.begin("rounds=2 size=2")
    for _ in range(2):
        await again()
        await night.finish_round()
    await again()
    calls = [
        message for _, _, chat, message in parlour.platform.sent if chat == direct("Ann") and message.loud
    ]
    assert len(calls) == 2 and len(in_group(parlour)) == 2
    assert sum(row.points for row in standings(await night.tournament())) == 4 * 12


async def test_it_goes_on_from_a_backup(night, parlour, tmp_path):
    await night.open("start=1h")
    await backup(parlour.store.redis, tmp_path / "backup")
    await restore(parlour.store.redis, tmp_path / "backup", replace=True)
    await parlour.wait(HOUR + MINUTE)
    assert await night.seated() == ["Ann", "Ben", "Cy", "Dee"]


async def test_a_typed_move_in_the_main_chat_reaches_ones_table(night, parlour):
    table = await (await night.begin()).table_of("Ann")
    await parlour.say(table.seats[0].name, "/roll")
    assert await parlour.log(table.id) == ["roll"]


async def test_the_first_move_has_two_minutes(night, parlour):
    await night.begin("deadline=20s")
    await parlour.wait(115)
    assert (await night.table_of("Ann")).logged == 0
    await parlour.wait(10)
    assert (await night.table_of("Ann")).logged > 0


async def test_players_cannot_stop_their_table_and_one_that_is_closed_holds_nothing_up(night, parlour):
    table = await (await night.begin()).table_of("Ann")
    assert (await parlour.say(table.seats[0].name, "/stop", table=table.id)).source.tone == "refused"
    await parlour.services.tables.change(table.id, lambda tx: tx.end("stopped"))
    await parlour.settle()
    assert "Round 2 of 3" in night.bulletin().text


async def test_a_table_that_cannot_be_read_is_a_draw_at_the_rounds_end(night, parlour):
    await night.begin("size=2 rounds=2")
    broken, other = (stored.table.id for stored in await night.tables())
    await parlour.store.redis.hset(key("table", broken), "snapshot", "{")
    await night.finish(other)
    await parlour.store.tables.drop_timer(broken)
    await parlour.wait((await night.tournament()).terms.round_time)
    assert sorted(row.points for row in standings(await night.tournament())) == [0, 6, 6, 12]


async def test_whoever_is_barred_or_has_left_the_group_gets_no_further_seat(night, parlour):
    await night.begin(names=NAMES[:6])
    await communities.bar(parlour.store, GROUP.room, "memory:Eve", "Eve")
    await parlour.services.tournaments.depart(GROUP.room, "memory:Finn")
    await parlour.services.tournaments.depart("memory:elsewhere", "memory:Ann")
    await night.finish_round()
    assert await night.seated() == ["Ann", "Ben", "Cy", "Dee"]


async def test_a_timer_that_comes_early_is_set_again(night, parlour):
    await night.open("start=5m")
    await parlour.store.schedule.bring_forward(
        [timers_of(Hosted.kind)], parlour.clock(), parlour.clock() + HOUR
    )
    await parlour.settle()
    assert (await night.tournament()).status == "sign-up"
    await parlour.wait(6 * MINUTE)
    assert (await night.tournament()).status == "running"
