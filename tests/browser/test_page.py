"""The local page under a finger, with a Pig whose screen is as large as the limits allow."""

import asyncio
import time
from types import SimpleNamespace

import pytest
import pytest_asyncio
from playwright.async_api import expect

from bot.adapters.local.feed import Post
from bot.chat import Button, File, Keys, Message
from bot.games.base import Face, Open, Play, Say
from bot.games.registry import GAMES
from engines.registry import ENGINES
from render.canvas import Canvas
from render.scene import Picture
from render.theme import PAPER
from scripts.browser.phone import open_phone
from scripts.browser.tour import Tour
from tests.example.pig import Pig, PigGame
from tests.support.process import BotProcess

pytestmark = pytest.mark.asyncio(loop_scope="session")

WORDS = "Würfle weiter oder höre auf, bevor eine Eins deine Punkte kostet. " * 5


class SafePig(Pig):
    def apply(self, state, seat, move, chance):
        """Every throw is a 2, so the turn stays."""
        return super().apply(state, seat, move, SimpleNamespace(dice=lambda count: (2,)))


class LargePig(PigGame):
    engine = SafePig()

    def board(self, scene, drafts):
        # The throw's action changes with each one, so that only the page can tell a double tap.
        keys = (
            Button("Cards", "cards"),
            Button("Panel", "panel"),
            Button("Rest", "rest", disabled=True),
            Button("Wait", "wait", disabled=True),
            Button("Hold", "hold"),
            Button("Nap", "nap", disabled=True),
            Button("Throw", f"roll {scene.view.stake}"),
        )
        picture = Picture(Canvas.blank(720, 720, PAPER).png, f"At stake: {scene.view.stake}")
        return Face(WORDS[:140], picture, [Keys(keys, 2)])

    def press(self, scene, seat, draft, action):
        reactions = {"cards": Say(WORDS[:200]), "panel": Open(), "hold": Play(["hold"], ask="Stop already?")}
        return reactions.get(action) or Play(["roll"])


@pytest_asyncio.fixture(loop_scope="session")
async def phone(browser, store, monkeypatch):
    monkeypatch.setitem(GAMES, "pig", game := LargePig())
    monkeypatch.setitem(ENGINES, "pig", game.engine)
    async with open_phone(browser, store, "en") as phone:
        await (tour := Tour(phone, game, 1)).sit_down(2)
        table = (await tour.sitting()).table
        phone.mover, phone.other = (table.seats[at].name for at in (0, 1))
        await phone.play_as(phone.mover)
        phone.sitting = tour.sitting
        yield phone


def button(phone, label):
    return phone.page.locator("main, dialog").get_by_role("button", name=label)


async def press(phone, label):
    return await phone.press(next(key for key in (await phone.look()).keys if label in key.label))


async def places(phone):
    return await phone.page.eval_on_selector_all(
        "#stage button", "buttons => buttons.map(each => each.getBoundingClientRect().toJSON())"
    )


async def tap_twice(phone, label, apart):
    """The taps carry their own times, so a busy machine cannot stretch the gap."""
    box, start = await button(phone, label).bounding_box(), time.time()
    session = await phone.page.context.new_cdp_session(phone.page)
    finger = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    await phone.page.evaluate("window.taps = 0; addEventListener('click', () => taps++, true)")
    for count, at in enumerate((start, start + apart), 1):
        await asyncio.sleep(at - time.time())
        for kind, points in (("touchStart", [finger]), ("touchEnd", [])):
            await session.send(
                "Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, "timestamp": at}
            )
        async with asyncio.timeout(30):
            while await phone.page.evaluate("taps") < count:  # noqa: ASYNC110
                await asyncio.sleep(0.01)
        sight = await phone.look()
    return sight


async def test_a_double_tap_makes_one_move_and_two_taps_make_two(phone):
    for apart, stake in ((0.15, 2), (0.35, 4), (0.7, 8)):
        await tap_twice(phone, "Throw", apart)
        assert (await phone.sitting()).state.stake == stake
        await phone.page.reload()


async def test_a_question_opens_away_from_the_finger_and_no_means_no(phone):
    await press(phone, "Throw")
    hold = await button(phone, "Hold").bounding_box()
    assert (await tap_twice(phone, "Hold", 0.15)).place == "question"
    yes = await button(phone, "Yes").bounding_box()
    assert yes["y"] + yes["height"] < hold["y"] - 24
    await phone.click("#no")
    await phone.wait(61)
    assert (await phone.sitting()).state.banked == (0, 0)
    assert (await press(phone, "Hold")).place == "question"
    await phone.click("#yes")
    assert (await phone.sitting()).state.banked == (2, 0)


async def test_the_largest_screen_fits_and_nothing_moves_its_buttons(phone):
    before = await places(phone)
    await expect(button(phone, "Rest")).to_be_disabled()
    sight = await press(phone, "Cards")
    assert (sight.toast, sight.faults, await places(phone)) == (WORDS[:200], [], before)
    assert (await press(phone, "More")).place == "page"
    assert "The first to the target wins." in (await press(phone, "Rules")).caption
    assert await places(phone) == before
    while (sight := await phone.click("#close")).place == "page":
        assert "The first to the target wins." not in sight.caption
    await phone.type("<img src=x> <b>bold</b>")
    assert await places(phone) == before
    await phone.click("#chat")
    await expect(phone.page.locator("#log").get_by_text("<img src=x> <b>bold</b>")).to_be_visible()

    board = next(post for post in await phone.feed.posts() if post.message.picture)
    text = f"{WORDS[:95]}\n\n{WORDS[:55]}\n{WORDS[:139]}"
    full = Message(text, "Kniffel", board.message.keys, File("board.png", await phone.feed.file(board.id)))
    await phone.feed.put(Post(board.id, full))
    await phone.page.reload()
    sight = await phone.look()
    assert (len(f"{full.title}\n{text}"), sight.faults, await places(phone)) == (300, [], before)


async def test_what_is_private_goes_when_another_plays(phone):
    assert (await press(phone, "Panel")).place == "panel"
    for label in ("Cards", "Hold"):
        await press(phone, "Throw")
        await press(phone, label)
        sight = await phone.play_as(phone.other)
        assert (sight.place, sight.toast) == ("board", "")
        assert (await phone.play_as(phone.mover)).place == "panel"
    assert (await phone.click("#board")).place == "board"
    await press(phone, "More")
    assert (await phone.play_as(phone.other)).place == "board"


async def test_of_two_tables_the_one_last_pressed_at_is_in_sight(phone):
    throw = next(key for key in (await phone.look()).keys if key.label == "Throw")
    assert (await phone.type("/play kniffel")).caption.startswith("Kniffel")
    await phone.click("#chat")
    sight = await phone.click(phone.selector(throw).replace("main", "#log"))
    assert f"{phone.mover} threw 2" in sight.caption


async def test_an_idle_page_leaves_redis_alone(phone, redis_server):
    def commands():
        return redis_server.client.info("stats")["total_commands_processed"]

    before = commands()
    await asyncio.sleep(2.5)
    # The count itself, and the page's one look as it begins to wait.
    assert commands() - before <= 3


async def test_the_real_command_serves_the_page_and_an_unsent_line_stays(browser, tmp_path):
    async with browser.tab("de", (1200, 800)) as page:
        async with BotProcess(tmp_path, LOCAL_PORT=0) as bot:
            await page.goto((await bot.says("http://127.0.0.1")).rpartition(" ")[2])
            await page.get_by_role("button", name="Kniffel").first.wait_for()
        await page.get_by_role("textbox").fill("/roll")
        await page.keyboard.press("Enter")
        await expect(page.get_by_role("status")).to_contain_text("Der Bot antwortet nicht")
        await expect(page.get_by_role("textbox")).to_have_value("/roll")
    assert "Traceback" not in bot.output
