"""ICECOOL in a chat."""

import pytest
from msgspec.structs import replace

from bot.chat.payload import read_payload
from bot.games.icecool import IcecoolGame
from render.scene import Happening
from tests.games.icecool.positions import ENGINE, attempt, flicked, position
from tests.games.icecool.test_pictures import scene

THREE = ("Ann", "Ben", "Cem")


async def seated(parlour, state, names=THREE, computers=(), *, pictures=False):
    await parlour.set_room(parlour.chat.room, text_only=not pictures)
    await parlour.start("icecool", names, computers)
    await parlour.arrange(state)


def labels(seen):
    return [label for label, _ in seen.buttons]


@pytest.mark.parametrize("reach", [True, False])
async def test_a_spot_is_one_press_and_a_flick_two(parlour, reach):
    parlour.reach = reach
    await parlour.set_room(parlour.chat.room, text_only=True)
    await parlour.start("icecool")
    await parlour.press("Ann", "Z · door F")
    assert "at door A (28 cm)" in (await parlour.press("Ben", "🐟 A")).text
    await parlour.press("Ben", "Firm")
    assert await parlour.log() == ["place 490 430", "flick 90 38"]


@pytest.mark.parametrize("rationed", [True, False])
async def test_a_curve_is_entered_on_one_drawing_of_the_board(parlour, rationed):
    parlour.chat, parlour.reach = replace(parlour.chat, rationed=rationed), not rationed
    await seated(parlour, position())
    board = parlour.board()
    for label in ("🚪 D", "↻ 30°", "↺ 5°", "Jump", "↰ Curve"):
        reply = await parlour.tap("Ben", board, board.payload(label))
    assert "25° right of door D (11 cm), curving left. Now a strength." in reply.text
    await parlour.tap("Ben", board, board.payload("Hard"))
    assert await parlour.log() == ["flick 200 60 left"]


async def test_the_catcher_aims_at_a_runner_by_name_and_others_cannot_aim(parlour):
    await seated(parlour, position(spots=((410, 520), (100, 110), (510, 520)), turns=2))
    assert "🐧3 Cem" in labels(parlour.board())[0]
    assert "not your turn" in (await parlour.press("Ben", "🐧3 Cem")).text
    assert "behind a wall" in (await parlour.press("Ann", "🐧2 Ben")).text
    await parlour.press("Ann", "🐧3 Cem")
    await parlour.press("Ann", "Soft")
    assert await parlour.log() == ["flick 90 22"]


async def test_the_line_is_offered_only_where_it_is_allowed(parlour):
    await seated(parlour, position(spots=((410, 520), (376, 110), (100, 400))))
    assert "does not count" in parlour.board().text
    assert "You stand in this door" in (await parlour.press("Ben", "(🐟 A)")).text
    before = [data for _, data in parlour.board().buttons]
    await parlour.press("Ben", "Line")
    assert "(Line)" in labels(parlour.board()) and "Ben moved to the red line" in parlour.board().text
    after = [data for _, data in parlour.board().buttons]
    assert [read_payload(data).text for data in after[:17]] == [
        read_payload(data).text for data in before[:17]
    ]
    assert "inside the red line already" in (await parlour.press("Ben", "(Line)")).text


@pytest.mark.parametrize("animations", [True, False])
async def test_a_typed_flick_is_animated_and_the_still_waits_for_it(parlour, animations):
    await seated(parlour, position(), pictures=True)
    await parlour.set_room(parlour.chat.room, animations=animations)
    parlour.platform.sent.clear()
    await parlour.say("Ben", "/move flick 135 60 left")
    await parlour.wait(6)
    shown = [(at, message.picture.name) for at, _, _, message in parlour.platform.sent if message.picture]
    assert [name[-3:] for _, name in shown] == (["gif", "png"] if animations else ["png"])
    assert not animations or shown[1][0] - shown[0][0] > 1.5


async def test_a_flick_from_the_panel_is_animated_there_too(parlour):
    await seated(parlour, position(), pictures=True)
    await parlour.say("Ben", "/panel")
    panel = parlour.find("Ben", "Jump")
    parlour.platform.sent.clear()
    await parlour.tap("Ben", panel, panel.payload("Hard"))
    await parlour.wait(6)
    own = [sent for _, _, chat, sent in parlour.platform.sent if sent.only or chat.private]
    assert [sent.picture.name[-3:] for sent in own if sent.picture] == ["gif", "png"]


async def test_with_two_players_the_first_catch_says_how_it_goes_on(parlour):
    state = position(2, deck=[1, 1], hands=(2, 0), turns=1, spots=((410, 520), (450, 520)))
    await seated(parlour, state, THREE[:2])
    await parlour.say("Ann", "/move flick 90 10")
    assert "Ann caught Ben! Ben starts again from the red dot." in parlour.board().text
    assert "no extra flick after a catch" in (await parlour.press("Ann", "Extra")).text
    await parlour.say("Ben", "/move flick 0 1")
    assert "Touch Ben once more" in parlour.board().text


async def test_extra_flick_and_cards_are_answered_in_private(parlour):
    await seated(parlour, flicked(position(deck=[1, 1, 1, 3, 1, 1], hands=(2, 3, 1))))
    for name, label, answer in (
        ("Ann", "Extra", "You have two 1s"),
        ("Cem", "Extra", "and you have 1"),
        ("Ben", "Cards", "1 + 1 + 3 = 5"),
    ):
        reply = await parlour.press(name, label)
        assert answer in reply.text and reply.source.tone == "secret"
    await parlour.press("Ben", "Extra")
    assert "Ben turned up two 1s" in parlour.board().text and "Ben, it is your move" in parlour.board().text
    assert "stands" in (await parlour.say("Ben", "/undo")).text


async def test_a_computer_leaves_time_for_the_extra_flick(parlour):
    await seated(parlour, position(2, deck=[1, 1], hands=(2, 0), turns=1), ["Ann"], ["simple"])
    await parlour.say("Ann", "/move flick 0 1")
    await parlour.wait(4)
    await parlour.press("Ann", "Extra flick")
    await parlour.say("Ann", "/move flick 0 1")
    assert await parlour.log() == ["flick 0 1", "again", "flick 0 1"]
    await parlour.wait(6)
    assert len(await parlour.log()) == 4


@pytest.mark.parametrize(
    ("spots", "turns", "flick", "line"),
    [
        (None, 0, "flick 90 38", "🐟 Ben slid through door A: a fish!"),
        (None, 0, "flick 90 27.5", "😬 Ben got stuck in door A."),
        (None, 0, "flick 0 20", "Ben bounced once and stopped in the classroom."),
        (None, 0, "flick 180 22", "Ben slid to a stop in the dining hall."),
        (None, 0, "flick 180 38", "💥 Ben bumped into Cem."),
        (None, 0, "flick 180 60 jump", "Ben jumped and is now in the dining hall."),
        (None, 0, "flick 0 90 jump", "💨 Ben jumped out of the school and has to go back."),
        (((100, 500), (100, 110), (100, 400)), 2, "flick 0 22", "🚨 Ann caught Cem!"),
        (((100, 500), (100, 110), (100, 400)), 2, "flick 0 5.5", "😮 Ann stopped a whisker from Cem."),
        (None, 44, "flick 0 1", "Ann slid to a stop in the kitchen. 🔔 The bell ends the round."),
    ],
)
def test_what_is_said_of_a_flick(spots, turns, flick, line):
    before = position(turns=turns, **{"spots": spots} if spots else {})
    seat = before.board.seat
    after = attempt(before, seat, flick)
    event = ENGINE.event(before, seat, ENGINE.parse(flick), after)
    assert IcecoolGame().tell(scene(after), Happening(1, seat, event)) == line
