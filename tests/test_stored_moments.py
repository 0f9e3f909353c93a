"""An upgrade may come at any moment. What the old release left half done is finished, and only once."""

import json

import pytest

from bot.chat import Chat
from tests.support.kniffel import take_turn
from tests.support.moments import MOMENTS, resume
from tests.support.stage import direct

pytestmark = pytest.mark.usefixtures("one_thread", "undrawn")

FAR = Chat("memory", "far")
DAY = 86400


def moments(stem):
    names = sorted(path.stem for path in MOMENTS.glob(f"{stem}-*.json"))
    assert names, stem
    return pytest.mark.parametrize("moment", names)


def showing(parlour, words, name="Ann", chat=None):
    return [seen for seen in parlour.visible(name, chat) if words in seen.text]


def pinged(seen):
    return [mention.name for mention in seen.source.message.mentions]


def labels(seen):
    return [label for label, _ in seen.buttons]


@moments("lobby")
async def test_a_lobby_is_shown_once_listed_and_joined_by_its_buttons(parlour, moment):
    await resume(parlour, moment)
    (lobby,) = parlour.visible("Ann")
    assert "Kniffel" in (await parlour.say("Ann", "/mygames")).text
    await parlour.tap("Ben", lobby, lobby.payload("Join"))
    await parlour.say("Cem", "/join")
    await parlour.tap("Ann", lobby, lobby.payload("Begin"))
    await take_turn(parlour, "Ann")
    await take_turn(parlour, "Ben")
    assert "Cem, it is your move" in parlour.board().text


async def test_a_lobby_moves_into_a_thread(parlour):
    thread = Chat("memory", "thread")

    async def branch(chat, name):
        return thread

    parlour.platform.branch = branch
    await resume(parlour, "lobby-rest")
    await parlour.press("Ann", "thread")
    assert not showing(parlour, "Kniffel")
    assert ["Join" in labels(seen) for seen in parlour.visible("Ann", thread)] == [True]


@moments("result")
async def test_a_result_is_posted_and_counted_once(parlour, moment):
    await resume(parlour, moment)
    await parlour.restarted().wait(DAY)
    (result,) = parlour.visible("Ann")
    assert "Ann wins" in result.text
    assert "Kniffel: played 1, won 1, best 20" in (await parlour.say("Ann", "/stats kniffel")).text
    assert "Kniffel: played 1, won 0, best 10" in (await parlour.say("Ben", "/stats kniffel")).text
    assert "Kniffel" not in (await parlour.say("Ben", "/mygames")).text
    assert "No game is running" in (await parlour.say("Ann", "/roll")).text


async def test_linked_chats_finish_their_game_and_stay_linked(parlour):
    await resume(parlour, "linked-rest")
    await parlour.say("Ann", "/move score muellschlucker")
    await take_turn(parlour, "Ben", "muellschlucker", chat=FAR)
    assert len(showing(parlour, "Ann wins")) == len(showing(parlour, "Ann wins", "Ben", FAR)) == 1
    assert "played 1, won 0, best 10" in (await parlour.say("Ben", "/stats kniffel", FAR)).text
    await parlour.say("Ann", "/play cube")
    assert "Join" in labels(showing(parlour, "CUBE", "Ben", FAR)[-1])


@moments("notice")
async def test_a_notice_goes_to_the_private_chat_that_was_asked_for(parlour, moment):
    await resume(parlour, moment, 70)
    (notice,) = parlour.visible("Ben", direct("Ben"))
    assert notice.source.message.loud and "your move" in notice.text
    assert "Ben threw" in (await parlour.tap("Ben", notice, notice.payload("Roll"))).text


@moments("reminder")
async def test_a_reminder_arrives(parlour, moment):
    await resume(parlour, moment)
    assert [pinged(seen) for seen in showing(parlour, "still your move")] == [["Ann"]]


@moments("warning")
async def test_a_warning_arrives_and_its_button_saves_the_game(parlour, moment):
    await resume(parlour, moment)
    assert [pinged(seen) for seen in showing(parlour, "ends in a week")] == [["Ann", "Ben"]]
    await parlour.press("Ben", "I am back")
    await parlour.wait(8 * DAY)
    assert (await parlour.say("Ann", "/roll")).text.startswith("Ann threw")


@moments("paused")
async def test_a_pause_is_announced_and_ends_when_its_player_is_back(parlour, moment):
    await resume(parlour, moment)
    (news,) = showing(parlour, "Kniffel is paused until")
    await parlour.tap("Ann", news, news.payload("I am back"))
    await parlour.wait(30)
    assert "Ann, it is your move" in parlour.board().text


@moments("applicant")
async def test_an_applicant_is_put_to_the_host_and_takes_the_seat(parlour, moment):
    await resume(parlour, moment)
    assert [pinged(seen) for seen in showing(parlour, "Ivo would like to take over")] == [["Ann"]]
    await parlour.press("Ann", "Let them in")
    await take_turn(parlour, "Ann")
    assert (await parlour.say("Ivo", "/roll")).text.startswith("Ivo threw")


@moments("panel")
async def test_a_panel_is_edited_in_place_and_takes_presses(parlour, moment):
    stored = {handle for handle, _, _ in json.loads((MOMENTS / f"{moment}.json").read_text())["messages"]}
    await resume(parlour, moment)
    (panel,) = showing(parlour, "Kniffel · Ann")
    assert "One throw left" in panel.text
    assert panel.source.chat.private == ("private" in moment)
    assert bool(showing(parlour, "Kniffel · Ann", "Ben")) == ("rationed" in moment)
    # Where the dice show a large straight, throwing again asks first.
    if yes := (await parlour.tap("Ann", panel, panel.payload("Throw"))).confirm:
        await parlour.tap("Ann", panel, yes)
    await parlour.wait(5)
    (after,) = showing(parlour, "Kniffel · Ann")
    assert "One throw left" not in after.text and after.text != panel.text
    assert {seen.handle for seen in parlour.visible("Ann")} == stored


async def test_replies_and_letters_arrive_as_they_were_written(parlour):
    await resume(parlour, "letters-mail")
    _board, page, answer = parlour.visible("Ann", parlour.chat)
    assert (page.handle, page.text) == ("3", "The second page")
    assert (answer.text, answer.source.message.reply_to) == ("An answer", "77")
    (letter,) = parlour.visible("Ann", direct("Ann"))
    record = json.loads(letter.source.message.file.data)
    assert (record["game"], record["players"]) == ("kniffel", ["Ann", "Ben"])


@pytest.mark.parametrize("moment", ["stray-mail", "board-anew-mail"])
async def test_a_new_board_takes_the_place_of_the_old_ones(parlour, moment):
    await resume(parlour, moment)
    (board,) = parlour.visible("Ann")
    assert board.handle == "1000" and "Ann, it is your move" in board.text


async def test_a_deadline_passes_when_it_was_going_to(parlour):
    # Ten minutes of the hour are gone.
    await resume(parlour, "deadline-rest", 49 * 60)
    assert "Ann, it is your move" in parlour.board().text
    await parlour.wait(90)
    assert "Ben, it is your move" in parlour.board().text


async def test_a_computer_that_was_about_to_move_does(parlour):
    await resume(parlour, "computer-rest", 0)
    assert "Ann, it is your move" not in parlour.board().text
    await parlour.wait(30)
    assert "Ann, it is your move" in parlour.board().text
