"""What a slow lobby suggests, and that everyone sees who has taken it."""

import pytest

from bot.host.clock import HOUR
from bot.screens.touch import touch_screen
from bot.store.audience import Audience
from bot.table.model import By
from tests.support.by_buttons import NAMES
from tests.support.kniffel import last_round, take_turn

pytestmark = pytest.mark.usefixtures("one_thread", "undrawn")


@pytest.mark.parametrize(
    ("game", "order"),
    [
        ("cube", "Throw for me"),
        ("geht-noch-was", "ask when I could go bust"),
        ("rungholt", "only when I can build a dam"),
    ],
)
async def test_the_lobby_gives_orders_to_whoever_asks_and_the_board_says_so(telegram, game, order):
    await telegram.say("Ann", f"/play {game} pace=slow")
    await telegram.press("Ben", "Join")
    for name in ("Ann", "Ben"):
        assert order in (await telegram.press(name, "Fewer visits")).text
    assert "every move yourself" in (await telegram.press("Ann", "Fewer visits")).text
    assert "Ann (host)\n2. Ben ⚙" in telegram.board().text
    await telegram.press("Ann", "Begin")
    assert "⚙ Standing orders: Ben" in telegram.board().text
    await telegram.say("Ann", "/settings chat text on")
    await telegram.say("Ann", "/board")
    assert not telegram.board().picture and "⚙ Standing orders: Ben" in telegram.board().text
    page = touch_screen(await telegram.sitting(), Audience(), 0, "de")
    assert any(line.startswith("⚙") and "Ben" in line for line in page.notes)


async def test_a_full_caption_still_says_who_has_an_order(parlour):
    await parlour.say("Ann", "/play rungholt pace=slow")
    for name in NAMES[1:6]:
        await parlour.press(name, "Join")
    await parlour.press("Ben", "Fewer visits")
    await parlour.press("Ann", "Begin")
    for _ in range(3):
        for seat in (await parlour.sitting()).table.awaited():
            while seat in (sitting := await parlour.sitting()).table.awaited():
                await parlour.say(
                    NAMES[seat], f"/move {sitting.engine.advise(sitting.state, seat, None).move}"
                )
        await parlour.wait(HOUR)
        assert "⚙ Standing orders: Ben" in parlour.board().text


async def test_cube_throws_for_whoever_has_ordered_it(parlour):
    await parlour.say("Ann", "/play cube pace=slow")
    await parlour.press("Ben", "Join")
    await parlour.press("Ann", "💡 One round")
    assert not any("💡" in label for label, _ in parlour.board().buttons)
    for name in ("Ann", "Ben"):
        await parlour.press(name, "Fewer visits")
    await parlour.press("Ann", "Begin")
    await parlour.wait(HOUR)
    sitting = await parlour.sitting()
    _table, log = await parlour.store.tables.load_with_log(sitting.table.id)
    assert sitting.state.target == 1 and sitting.state.phase in ("double", "hit")
    assert {entry.by for entry in log if entry.move.startswith("roll")} == {By.ORDER}


async def test_a_live_lobby_suggests_neither(parlour):
    await parlour.say("Ann", "/play cube")
    assert not any(label[0] in "💡⚙" for label, _ in parlour.board().buttons)


async def test_somebody_who_played_just_before_their_quiet_hours_is_not_rung_in_them(parlour):
    await parlour.say("Ann", "/settings chat zone Berlin")
    await parlour.start("kniffel pace=slow")
    # It is 21:55, and ten minutes later Ann is due again.
    await parlour.wait(9 * HOUR - 300)
    await take_turn(parlour, "Ann")
    await parlour.wait(600)
    since = len(parlour.platform.sent)
    await take_turn(parlour, "Ben")

    def called():
        return [each.name for *_, message in parlour.platform.sent[since:] for each in message.mentions]

    await parlour.wait(9 * HOUR)
    assert called() == []
    await parlour.wait(HOUR)
    assert called() == ["Ann"]


async def test_a_result_at_night_is_silent_although_everyone_has_just_played(parlour):
    await parlour.say("Ann", "/settings chat zone Berlin")
    await parlour.start("kniffel pace=slow")
    await parlour.arrange(last_round(30, 20))
    await parlour.wait(9 * HOUR - 300)
    await take_turn(parlour, "Ann", "muell")
    await parlour.wait(600)
    since = len(parlour.platform.sent)
    await take_turn(parlour, "Ben", "muell")
    await parlour.settle()
    assert "Ann wins" in parlour.board().text
    assert not any(message.loud for *_, message in parlour.platform.sent[since:])
    # Ann had put her phone away, so she hears it in the morning.
    await parlour.wait(10 * HOUR)
    assert [each.name for *_, message in parlour.platform.sent[since:] for each in message.mentions] == [
        "Ann"
    ]
