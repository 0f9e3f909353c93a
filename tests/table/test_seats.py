"""A host's table: who sits down, in which order, who has to go, and who takes over."""

import asyncio
import json

import pytest

from bot.chat import Chat
from bot.games.registry import GAMES
from bot.host.clock import DAY, HOUR, MINUTE
from bot.host.limits import Limits
from bot.services import Services
from bot.store.audience import Audience
from bot.table.model import Seat
from bot.table.occasion import Daily, Lesson, Round
from bot.table.spec import TableSpec
from engines.record import read_record
from engines.replay import Replay
from tests.support.by_buttons import NAMES
from tests.support.kniffel import finish_with, last_round, take_turn
from tests.support.stage import GROUP, Parlour, direct, everything_stored
from tests.support.touch import link_of, serving

pytestmark = pytest.mark.usefixtures("one_thread", "undrawn")


async def seated(parlour, id=None):
    return [seat.name for seat in (await parlour.sitting(id)).table.seats]


def pinged(parlour, words):
    """For each message with these words, whom it mentions."""
    return [
        [mention.name for mention in post.message.mentions]
        for post in parlour.platform.posts.values()
        if words in post.message.text
    ]


async def lobby_of(parlour, terms, *others):
    await parlour.say("Ann", f"/play {terms}")
    for name in others:
        await parlour.say(name, "/join")
    return parlour.table_id()


async def miss_two_turns(parlour, id, seat):
    def step(tx):
        tx.table.seats[seat].stand_in, tx.table.seats[seat].missed = "absent", 2

    await parlour.services.tables.change(id, step)


@pytest.mark.parametrize(
    ("typed", "options", "rules"),
    [
        ("kniffel seats=3 order=random join=invited", {}, (3, True, True)),
        ("kniffel Plätze 2, Reihenfolge zufällig", {}, (2, True, False)),
        ("cube 100 seats 3 random invited", {"target": "100"}, (3, True, True)),
        ("kniffel order", {"turns": "order"}, (0, False, False)),
        ("kniffel turns=order classic", {"turns": "order", "sheet": "classic"}, (0, False, False)),
        ("kniffel turns order order random", {"turns": "order"}, (0, True, False)),
    ],
)
async def test_seat_rules_as_people_type_them(parlour, typed, options, rules):
    table = (await parlour.sitting(await lobby_of(parlour, typed))).table
    found = table.seat_rules
    assert (table.options, (found.most, found.shuffled, found.invited_only)) == (options, rules)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("cube seats=5", "2–4"),
        ("cube seats=1", "2–4"),
        ("kniffel seats=many", "1–8"),
        ("kniffel order=age", "joined, random"),
        ("kniffel join=", "anyone, invited"),
    ],
)
async def test_a_bad_seat_rule_names_what_it_takes(parlour, typed, cause):
    assert cause in (await parlour.say("Ann", f"/play {typed}")).text
    assert not parlour.platform.posts


async def test_the_host_sets_the_seat_rules_by_buttons(parlour):
    await lobby_of(parlour, "kniffel", "Ben")
    await parlour.press("Ann", "Seats ▾")
    unfolded = parlour.board()
    assert "Only the host, Ann" in (await parlour.press("Ben", "Invited only")).text
    await parlour.press("Ann", "👥 3")
    await parlour.say("Cem", "/join")
    assert "full with 3" in (await parlour.say("Dana", "/join")).text
    assert "full with 3" in (await parlour.say("Ann", "/bot")).text
    assert "3 players sit here" in (await parlour.tap("Ann", unfolded, unfolded.payload("👥 2"))).text
    for label in ("👥 4", "Invited only", "Random order"):
        await parlour.press("Ann", label)
    assert "Ask Ann for an invitation" in (await parlour.press("Dana", "Join")).text
    assert "For 1 to 4 players. Only by invitation" in parlour.board().text
    assert "order of play is drawn" in parlour.board().text
    assert await seated(parlour) == ["Ann", "Ben", "Cem"]


async def test_a_drawn_order_lets_anyone_begin(parlour):
    first = set()
    await parlour.set_room(GROUP.room, text_only=True)
    for _ in range(12):
        id = await parlour.start("cube order=random", NAMES[:3])
        names = await seated(parlour, id)
        assert sorted(names) == list(NAMES[:3]) and f"{names[0]}, it is your move" in parlour.board().text
        first.add(names[0])
        await parlour.say("Ann", "/stop")
    assert first == set(NAMES[:3])


async def test_whoever_is_kicked_is_told_and_stays_out_until_let_back(parlour):
    await lobby_of(parlour, "kniffel", "Ben", "Cem")
    assert "Ann" in (refusal := await parlour.say("Ben", "/kick Cem")).text
    assert refusal.source.tone == "refused"
    for nobody in ("Ivo", "Ann", "9"):
        assert f"called “{nobody}”" in (await parlour.say("Ann", f"/kick {nobody}")).text
    await parlour.say("Ann", "/kick @be")
    assert pinged(parlour, "In Kniffel, Ann has removed Ben") == [["Ben"]]
    assert "You were removed" in (await parlour.press("Ben", "Join")).text
    for label in ("Seats ▾", "✕ Cem"):
        await parlour.press("Ann", label)
    assert await seated(parlour) == ["Ann"]
    await parlour.press("Ann", "Let back in")
    await parlour.press("Ben", "Join")
    parlour.admins.add("Ivo")
    await parlour.say("Ivo", "/kick 1")
    assert "1. Ben (host)" in parlour.board().text


async def test_a_name_that_fits_two_players_kicks_neither(parlour):
    await lobby_of(parlour, "kniffel", "Ben", "Bea", "Benno")
    assert "Whose seat" in (await parlour.say("Ann", "/kick be")).text
    await parlour.say("Ann", "/kick ben")
    assert await seated(parlour) == ["Ann", "Bea", "Benno"]


async def test_in_a_game_the_kick_button_asks_first_and_a_stand_in_plays_on(parlour):
    id = await parlour.start("kniffel", NAMES[:3])
    for label in ("More", "Free a seat", "✕ Ben"):
        await parlour.press("Ann", label)
    assert not (await parlour.sitting(id)).table.seats[1].left
    await parlour.press("Ann", "Yes, remove")
    await take_turn(parlour, "Ann")
    await parlour.wait(15)
    assert (await parlour.sitting(id)).due() == (2,)
    assert "You were removed" in (await parlour.say("Ben", "/join")).text


async def test_a_host_who_is_losing_cannot_kick_the_winner(parlour):
    id = await parlour.start("kniffel")
    for name in ("Ann", "Ben"):
        await take_turn(parlour, name)
    assert "Ben is still playing" in (await parlour.say("Ann", "/kick Ben")).text
    await miss_two_turns(parlour, id, 1)
    assert (await parlour.say("Ann", "/kick Ben")).source.tone == "done"


async def test_stopping_a_rated_game_warns_and_can_be_put_to_the_others(parlour):
    id = await parlour.start("kniffel", NAMES[:3])
    for name in NAMES[:3]:
        await take_turn(parlour, name)
    await parlour.press("Ann", "More")
    assert "counts as giving up" in (await parlour.press("Ann", "Stop the game")).text
    assert "2 more have" in (await parlour.press("Ann", "Ask the others")).text
    assert pinged(parlour, "Ann would like to end Kniffel") == [["Ben", "Cem"]]
    assert (await parlour.press("Ivo", "I agree")).source.tone == "refused"
    assert "1 more has" in (await parlour.press("Ben", "I agree")).text
    await parlour.press("Cem", "I agree")
    assert (await parlour.sitting(id)).table.status == "stopped"


async def test_the_seat_that_was_left_goes_first_and_the_question_names_it(parlour):
    id = await parlour.start("kniffel", NAMES[:3])
    await miss_two_turns(parlour, id, 1)
    await parlour.say("Cem", "/leave")
    await parlour.press("Ivo", "Join")
    assert pinged(parlour, "Ivo would like to take over the seat of Cem. Cem has left.") == [["Ann"]]
    await parlour.press("Ann", "Let them in")
    assert await seated(parlour, id) == ["Ann", "Ben", "Ivo"]
    await parlour.say("Jan", "/join")
    assert pinged(parlour, "seat of Ben. Ben has missed two turns") == [["Ann"]]
    await parlour.press("Ann", "Let them in")
    assert pinged(parlour, "Jan has taken over the seat of Ben") == [["Jan", "Ben"]]


async def test_a_yes_never_gives_away_another_seat_than_it_names(parlour):
    id = await parlour.start("kniffel", NAMES[:3])
    await miss_two_turns(parlour, id, 1)
    await parlour.say("Cem", "/leave")
    await parlour.say("Ivo", "/join")
    question = parlour.find("Ann", "Let them in")
    await parlour.say("Cem", "/join")
    assert "no longer free" in (await parlour.tap("Ann", question, question.payload("Let them in"))).text
    assert await seated(parlour, id) == ["Ann", "Ben", "Cem"]
    assert "seat of Ben" in parlour.find("Ann", "Let them in").text


async def test_the_host_picks_among_several_and_each_hears(parlour):
    id = await parlour.start("kniffel")
    await parlour.say("Ben", "/leave")
    for name in ("Ivo", "Jan", "Kai", "Lea"):
        await parlour.say(name, "/join")
    assert "Several people have asked" in (await parlour.say("Max", "/join")).text
    await parlour.say("Lea", "/leave")
    await parlour.press("Ann", "No")
    await parlour.press("Ann", "Let Jan in")
    assert pinged(parlour, "has said no to Ivo") == [["Ivo"]]
    assert pinged(parlour, "no seat is free any more") == [["Kai"]]
    assert await seated(parlour, id) == ["Ann", "Jan"]
    assert "no longer open" in (await parlour.press("Ann", "Let Kai in")).text


async def test_a_free_seat_can_be_reached_beside_a_lobby(parlour):
    running = await parlour.start("kniffel")
    await parlour.say("Ben", "/leave")
    await parlour.say("Cem", "/play cube")
    assert "Which table" in (await parlour.say("Ivo", "/join")).text
    await parlour.press("Ivo", "Kniffel: Ann, Ben")
    await parlour.press("Ann", "Let them in")
    assert await seated(parlour, running) == ["Ann", "Ivo"]


async def test_lines_result_and_record_say_who_played_what_until_they_are_forgotten(parlour):
    id = await parlour.start("kniffel", ["Ann", "Benedikt"])
    for name in ("Ann", "Benedikt"):
        await take_turn(parlour, name)
    await parlour.say("Benedikt", "/leave")
    await parlour.say("Ivo", "/join")
    await parlour.press("Ann", "Let them in")
    assert "Benedikt" in parlour.board().text and "Ivo" not in parlour.board().text
    for name in ("Ann", "Ivo"):
        await take_turn(parlour, name, "twos")
    for label in ("More", "Look back"):
        await parlour.press("Ann", label)
    await parlour.press("Ann", "◀")
    assert "Benedikt threw" in (await parlour.press("Ann", "◀")).text

    async def movers():
        data = (await parlour.say("Ann", "/export")).source.message.file.data
        assert Replay(read_record(data)).run().state == (await parlour.sitting(id)).state
        return [name for name, _move in json.loads(data)["moves"][::2]]

    assert await movers() == ["Ann", "Benedikt", "Ann", "Ivo"]
    await parlour.say("Ann", "/stop")
    await parlour.press("Ann", "Yes, end it")
    assert "Ivo took over from Benedikt" in parlour.board().text
    await parlour.say("Benedikt", "/forget")
    await parlour.press("Benedikt", "Yes, erase")
    assert await movers() == ["Ann", "#2", "Ann", "Ivo"]
    assert "Benedikt" not in await everything_stored(parlour.store.redis, longer_than=2 * DAY)


async def test_a_rematch_tells_the_others_and_the_start_goes_round(parlour):
    await finish_with(parlour, {"Ann": 20, "Ben": 12, "Cem": 9}, "kniffel seats=3")
    for order in (["Ben", "Cem", "Ann"], ["Cem", "Ann", "Ben"], ["Ann", "Ben", "Cem"]):
        result = parlour.board()
        for name in ("Ann", "Cem", "Ben"):
            await parlour.tap(name, result, result.payload("Rematch"))
        await parlour.press("Ann", "Begin")
        assert await seated(parlour) == order and f"{order[0]}, it is your move" in parlour.board().text
        await parlour.arrange(last_round(1, 2, 3))
        for name in order:
            await take_turn(parlour, name, "muell")
    assert [sorted(names) for names in pinged(parlour, "Ann has opened a rematch")] == [["Ben", "Cem"]] * 3


async def test_the_computer_has_its_turn_to_begin_and_an_onlooker_pings_nobody(parlour):
    await finish_with(parlour, {"Ann": 20}, computers=["strong"])
    result = parlour.board()
    await parlour.tap("Ivo", result, result.payload("Rematch"))
    assert await seated(parlour) == ["Ivo", "Robo Pro"] and not pinged(parlour, "has opened")
    await parlour.say("Ivo", "/stop")
    await parlour.tap("Ann", result, result.payload("Rematch"))
    assert await seated(parlour) == ["Robo Pro", "Ann"]


@pytest.mark.parametrize(("members", "most"), [(300, 3), (6, 6)])
async def test_one_person_cannot_fill_a_chat(parlour, members, most):
    parlour.platform.member_count = members
    await parlour.set_room(GROUP.room, text_only=True)
    for _ in range(most):
        await parlour.start("kniffel", ["Ann"])
    assert f"You host {most} tables here" in (await parlour.say("Ann", "/play cube")).text
    assert (await parlour.say("Ben", "/play cube")).source.tone == "done"
    assert (await parlour.say("Ann", "/play cube", direct("Ann"))).source.tone == "done"


@pytest.mark.parametrize(
    ("terms", "others", "patience"),
    [("cube", [], 10 * MINUTE), ("cube", ["Ben"], HOUR), ("cube slow", ["Ben"], DAY)],
)
async def test_an_idle_lobby_gives_way_and_its_players_are_told(parlour, terms, others, patience):
    old = await lobby_of(parlour, terms, *others)
    await parlour.wait(patience - 90)
    refusal = (await parlour.say("Ivo", "/play kniffel")).text
    assert "idle for 2 minutes more" in refusal and "/stop" not in refusal
    await parlour.wait(90)
    other = parlour.restarted()
    answers = await asyncio.gather(parlour.say("Ivo", "/play kniffel"), other.say("Jan", "/play kniffel"))
    assert sorted(answer.source.tone for answer in answers) == ["done", "refused"]
    await parlour.settle()
    assert (await parlour.sitting(old)).table.ended
    assert pinged(parlour, "has given way") == [["Ann", *others]]


@pytest.mark.parametrize("occasion", [Lesson(), Daily("2027-03-01"), Round("cup", 1, GROUP.room)])
async def test_a_table_with_an_occasion_has_fixed_seats_and_takes_no_room(services, occasion):
    parlour = Parlour(Services(services.store, services.clock, Limits(tables_a_person=1)))
    seats = [Seat(name, f"memory:{name}") for name in ("Ann", "Ben")]
    id = await parlour.services.tables.create(
        TableSpec("kniffel", seats=seats, occasion=occasion), Audience([GROUP]), salt="x"
    )
    await parlour.say("Ben", "/leave", table=id)
    for name, line in (("Ivo", "/join"), ("Ann", "/invite"), ("Ann", "/kick Ben"), ("Ann", "/rematch")):
        assert "seats at this table are fixed" in (await parlour.say(name, line, table=id)).text
    assert (await parlour.say("Ann", "/play cube", Chat("memory", "other"))).source.tone == "done"


async def test_a_tournaments_players_cannot_end_their_game(parlour):
    seats = [Seat(name, f"memory:{name}") for name in ("Ann", "Ben")]
    spec = TableSpec("kniffel", seats=seats, occasion=Round("cup", 1, GROUP.room))
    id = await parlour.services.tables.create(spec, Audience([GROUP]), salt="x")
    parlour.admins.add("Ben")
    for name in ("Ann", "Ben"):
        assert "part of a tournament" in (await parlour.say(name, "/stop", table=id)).text
        await parlour.say(name, "/leave", table=id)
    assert (await parlour.sitting(id)).table.status == "playing"


async def test_the_host_answers_an_applicant_on_the_touch_table(parlour):
    parlour.platform.table_address = "https://games.example/table/"
    id = await parlour.start("kniffel")
    await parlour.say("Ben", "/leave")
    async with serving(parlour.dispatcher, "https://games.example") as port:
        ann = await port.open(secret=await link_of(parlour, "Ann"))
        await parlour.say("Ivo", "/join")
        await ann.shows("asks for the free seat")
        answer = await ann.press("More")
        for label in ("Who asks…", "Let them in"):
            (key,) = (key for row in answer["page"]["keys"] for key in row if key["label"] == label)
            answer = await ann.send(key["action"])
    assert await seated(parlour, id) == ["Ann", "Ivo"]


@pytest.mark.parametrize("game", GAMES)
async def test_the_lobby_keeps_to_five_rows_however_many_sit_down(parlour, game):
    await parlour.say("Ann", f"/play {game} slow")
    for name in NAMES[1 : GAMES[game].engine.seats[-1]]:
        await parlour.say(name, "/join")
        for label in ("Seats ▾", "Seats ▴"):
            await parlour.press("Ann", label)
            assert (
                sum(-(-len(row.buttons) // row.per_row) for row in parlour.board().source.message.keys) <= 5
            )
