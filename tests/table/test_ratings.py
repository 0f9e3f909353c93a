"""Between two newcomers, openskill's model gives the winner 1138 and the loser 927."""

import pytest

from bot.table.occasion import Daily, Lesson, Round
from tests.support.kniffel import finish_with, last_round, take_turn
from tests.support.results import OTHER, count, played, ratings, rows, stats
from tests.support.stage import direct

pytestmark = pytest.mark.usefixtures("one_thread", "undrawn")

WON, LOST = "1138", "927"


async def in_the_last_round(parlour, **scores):
    id = await parlour.start("kniffel", list(scores))
    await parlour.arrange(last_round(*scores.values()), id)


async def give_up(parlour, name):
    await parlour.say(name, "/stop")
    await parlour.press(name, "Yes, end it")


async def test_the_lobby_says_whether_the_game_is_rated(parlour):
    await parlour.say("Ann", "/play kniffel")
    assert "Rated, if a second person joins" in parlour.board().text
    await parlour.press("Ben", "Join")
    assert "Rated. A hint or leaving forfeits your gain." in parlour.board().text
    await parlour.press("Ann", "+ Computer")
    assert "Not rated" in parlour.board().text


async def test_a_game_with_a_computer_counts_but_moves_no_rating(parlour):
    await finish_with(parlour, {"Ann": 20, "Ben": 10}, computers=["simple"])
    page = await stats(parlour)
    assert (played(page), ratings(page)) == ({"Ann": 1, "Ben": 1}, {"Ann": "–", "Ben": "–"})


@pytest.mark.parametrize("help", ["/hint", "/leave", "/autopilot"])
@pytest.mark.parametrize(
    ("score", "expected"), [(30, {"Ben": "1000", "Ann": LOST}), (5, {"Ann": WON, "Ben": LOST})]
)
async def test_help_forfeits_ones_own_gain_and_nobody_elses(parlour, help, score, expected):
    await in_the_last_round(parlour, Ann=20, Ben=score)
    id = parlour.table_id()
    await take_turn(parlour, "Ann", "muell")
    await parlour.say("Ben", help, table=id)
    if help == "/hint":
        await take_turn(parlour, "Ben", "muell")
    await parlour.wait(20)
    assert "No rating gain for Ben." in parlour.board().text
    assert ratings(await stats(parlour)) == expected


async def test_erasing_ones_data_does_not_void_the_others_rating(parlour):
    await in_the_last_round(parlour, Ann=20, Ben=5)
    await parlour.say("Ben", "/forget")
    await parlour.press("Ben", "Yes, erase")
    await take_turn(parlour, "Ann", "muell")
    await parlour.wait(20)
    assert ratings(await stats(parlour)) == {"Ann": WON}


@pytest.mark.parametrize("score", [5, 30])
@pytest.mark.parametrize("admin", [False, True])
async def test_whoever_stops_a_rated_game_loses_it(parlour, score, admin):
    stopper, other = ("Ben", "Ann") if admin else ("Ann", "Ben")
    parlour.admins.add("Ben")
    await in_the_last_round(parlour, **dict(sorted({stopper: score, other: 20}.items())))
    assert "counts as giving up" in (await parlour.say(stopper, "/stop")).text
    assert "given up" not in parlour.board().text
    await parlour.say(stopper, "/stop")
    assert f"given up by {stopper}, and counts:\n1. {other}" in parlour.board().text
    page = await stats(parlour, other)
    assert rows(page) == {other: ("1", "1", "1", "–", "–", WON), stopper: ("2", "1", "0", "–", "–", LOST)}
    assert f"Against {stopper}: 1 ahead" in page.text


async def test_a_game_that_was_given_up_leaves_best_and_mean_alone(parlour):
    await finish_with(parlour, {"Ann": 10, "Ben": 8})
    await in_the_last_round(parlour, Ann=30, Ben=20)
    await give_up(parlour, "Ann")
    assert "played 2, won 1, best 10, mean 10.0" in (await stats(parlour)).text


async def test_each_player_gets_a_warning_of_their_own(parlour):
    await in_the_last_round(parlour, Ann=30, Ben=20)
    await parlour.say("Ann", "/stop")
    await parlour.say("Ben", "/stop")
    assert "given up" not in parlour.board().text and "stopped early" not in parlour.board().text


async def test_two_losers_cannot_vote_the_winners_game_away(parlour):
    await in_the_last_round(parlour, Ann=30, Ben=10, Cem=20)
    await give_up(parlour, "Ben")
    await give_up(parlour, "Cem")
    page = await stats(parlour)
    assert list(rows(page)) == ["Ann", "Cem", "Ben"] and int(ratings(page)["Ann"]) > 1000


@pytest.mark.parametrize(("command", "gain"), [("/stop", WON), ("/leave", "1000")])
async def test_whoever_leaves_loses_also_if_the_other_does_not_play_on(parlour, command, gain):
    await in_the_last_round(parlour, Ann=20, Ben=5)
    await parlour.say("Ben", "/leave")
    await (give_up(parlour, "Ann") if command == "/stop" else parlour.say("Ann", command))
    assert ratings(await stats(parlour)) == {"Ann": gain, "Ben": LOST}


@pytest.mark.parametrize(("score", "ben"), [(5, LOST), (30, "1000")])
async def test_whoever_is_replaced_shares_the_seats_loss_but_not_its_win(parlour, score, ben):
    await in_the_last_round(parlour, Ann=20, Ben=score)
    await parlour.say("Ben", "/leave")
    await parlour.say("Ivo", "/join")
    await parlour.press("Ann", "Let")
    for name in ("Ann", "Ivo"):
        await take_turn(parlour, name, "muell")
    ann, ivo = (WON, LOST) if ben == LOST else (LOST, WON)
    assert ratings(await stats(parlour)) == {"Ann": ann, "Ivo": ivo, "Ben": ben}
    await parlour.say("Ben", "/forget")
    await parlour.press("Ben", "Yes, erase")
    assert "Ben" not in rows(await stats(parlour))


@pytest.mark.parametrize("stoppers", [["Ben", "Ann"], ["Mod"], ["Ben", "Mod"]])
async def test_a_game_counts_nowhere_if_all_agree_or_an_admin_from_outside_stops_it(parlour, stoppers):
    parlour.admins.add("Mod")
    await in_the_last_round(parlour, Ann=5, Ben=20)
    for name in stoppers:
        await (give_up(parlour, name) if name == "Ben" else parlour.say(name, "/stop"))
    assert "stopped early" in parlour.board().text
    assert "No game has been finished" in (await parlour.say("Ann", "/stats")).text


async def test_a_game_can_be_called_off_in_its_first_round(parlour):
    await parlour.start("kniffel")
    await take_turn(parlour, "Ann")
    await parlour.say("Ann", "/stop")
    assert "stopped early" in parlour.board().text
    assert "No game has been finished" in (await parlour.say("Ann", "/stats")).text


@pytest.mark.parametrize("occasion", [Lesson(), Daily("2027-03-01")])
async def test_lessons_and_daily_games_count_nowhere(parlour, occasion):
    await count(parlour, {"Ann": 20}, occasion=occasion)
    assert await parlour.store.redis.keys() == []


async def test_a_tournaments_table_counts_for_its_chat_wherever_it_stands(parlour):
    await count(parlour, {"Ann": 20, "Ben": 10}, OTHER, occasion=Round("cup", 1, parlour.chat.room))
    assert ratings(await stats(parlour)) == {"Ann": WON, "Ben": LOST}
    assert "No game has been finished" in (await parlour.say("Ann", "/stats", OTHER)).text
    assert "played 1, won 1" in (await stats(parlour, chat=direct("Ann"))).text


async def test_practice_counts_nowhere(parlour):
    await parlour.say("Ann", "/play icecool")
    await parlour.press("Ann", "Practise alone")
    await parlour.services.tables.change(parlour.table_id(), lambda tx: tx.end("finished"))
    assert "No game has been finished" in (await parlour.say("Ann", "/stats")).text
    assert await parlour.store.redis.keys("*:standings:*") == []
