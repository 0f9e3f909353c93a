"""The touch table under a finger and a keyboard, with a Pig that has every kind of spot and notes what reaches it."""

import asyncio
from types import SimpleNamespace

import pytest
import pytest_asyncio
from playwright.async_api import expect

from bot.games.base import Choose, Play, Say, TouchFace
from bot.games.registry import GAMES
from engines.registry import ENGINES
from render.canvas import Canvas
from render.scene import Picture
from render.spots import Flight, Path, Playback, Sling, Spot, Tumble
from render.theme import BLUE, PAPER, RED
from scripts.browser.local_bot import local_bot
from scripts.browser.touch import open_table
from tests.example.pig import Pig, PigGame
from tests.support.spots import MAX_BYTES

pytestmark = pytest.mark.asyncio(loop_scope="session")

MARKUP = "<img src=x><b>B"
# At 360 px, two of the picture's pixels are one of the screen's.
EDGES = [
    Spot((200 + 40 * at, 400, 240 + 40 * at, 440), f"Edge {at}", f"edge {at}", traced=True) for at in range(5)
]
FIELD = Spot((400, 600, 700, 800), "Field", "field", pointed=True)
SLING = Sling((20, 700), 16, "The pig", "toss", [("Flat", "flat"), ("High", "high")])
STILL, GROUND = (Canvas.blank(720, 840, colour).png() for colour in (PAPER, BLUE))
FLIGHT = Flight(GROUND, [Path(Canvas.blank(40, 40, RED).png(), [(0, 100, 300, 1), (0.4, 500, 300, 1)])])
# Timers of over five seconds run out when the test calls `letTimePass`, however slow the machine is.
HOLD_LONG_TIMERS = """{
  const set = setTimeout, clear = clearTimeout, held = new Map();
  window.setTimeout = (work, ms) => {
    const long = ms > 5000, id = set(long ? () => {} : work, ms);
    if (long) held.set(id, work);
    return id;
  };
  window.clearTimeout = (id) => { held.delete(id); clear(id); };
  window.letTimePass = () => [...held].forEach(([id, work]) => held.delete(id) && work());
}"""
# Playwright's own routing would let a text overtake a picture, which no socket does.
LINES_CAN_GO_DEAF = """{
  window.lines = [];
  window.WebSocket = class extends WebSocket {
    constructor(address) {
      super(address);
      lines.push(this);
      this.addEventListener("message", (event) => this.deaf && event.stopImmediatePropagation());
    }
  };
}"""


class SafePig(Pig):
    def apply(self, state, seat, move, chance):
        """Every throw is a 2, so the turn stays."""
        return super().apply(state, seat, move, SimpleNamespace(dice=lambda count: (2,)))


class ProbePig(PigGame):
    engine = SafePig()

    def __init__(self):
        self.actions = []

    def touch(self, scene, seat, draft):
        stake, due = scene.view.stake, seat in scene.due
        # The throw's action changes with each one, so that only the page can tell a double tap.
        spots = [Spot((0, 0, 200, 200), "Throw", f"roll {stake}"), Spot((500, 0, 700, 200), "Hold", "hold")]
        last = scene.events[-1].number if scene.events else 0
        return TouchFace(
            "" if seat is None else "Your secret",
            Picture(lambda: STILL, f"At stake: {stake}, draft: {draft}."),
            (),
            [*spots, *EDGES, FIELD] * due,
            SLING if due else None,
            Tumble(last, [(0, 0, 200, 200)]),
            Playback(last, lambda: FLIGHT),
        )

    def press(self, scene, seat, draft, action):
        self.actions.append(action)
        verb = action.split()[0]
        moves = {
            "roll": Play(["roll"]),
            "hold": Play(["hold"], ask="Stop already?"),
            "edge": Choose(action, ""),
        }
        return moves.get(verb) or Say(f"Felt {action}")


@pytest_asyncio.fixture(loop_scope="session")
async def bot(store, monkeypatch):
    monkeypatch.setitem(GAMES, "pig", game := ProbePig())
    monkeypatch.setitem(ENGINES, "pig", game.engine)
    async with local_bot(store) as bot:
        await bot.open_lobby("pig", ("Ann", MARKUP))
        await bot.chat("Ann", text="/begin")
        bot.actions = game.actions
        bot.mover, bot.other = (seat.name for seat in (await bot.snapshot()).table.seats)
        yield bot


@pytest_asyncio.fixture(loop_scope="session")
async def screen(browser, bot):
    async with open_table(browser, bot, bot.mover) as screen:
        await screen.look()
        yield screen


async def stake(bot):
    return (await bot.snapshot()).state.stake


def felt(bot):
    """The actions since the last call."""
    actions, bot.actions[:] = list(bot.actions), []
    return actions


async def test_a_double_tap_is_one_press_and_never_answers_a_question(screen, bot):
    sight = await screen.look()
    throw, hold = sight.named("Throw"), sight.named("Hold")
    for apart, expected in ((0.15, 2), (0.4, 4), (0.6, 8)):
        await screen.tap(throw)
        await screen.tap(throw, after=apart)
        assert await stake(bot) == expected

    await screen.tap(hold)
    question = await screen.tap(hold, after=0.15)
    assert question.place == "question" and question.named("yes").box[1] > hold.middle[1] + 40
    await screen.tap(question.named("no"))
    assert await stake(bot) == 8
    await screen.tap((await screen.tap(hold)).named("yes"))
    assert (await bot.snapshot()).state.banked == (8, 0)


async def test_small_spots_are_traced_and_zoomed_and_a_pointed_one_gets_its_place(screen, bot):
    sight = await screen.look()
    await screen.drag([sight.on_screen((x, 420)) for x in (220, 340, 260)])
    assert felt(bot) == ["edge 0", "edge 1", "edge 2", "edge 3"]
    await screen.tap(sight.named("Edge 0"))
    await screen.tap(sight.named("Edge 1"), after=0.2)
    await screen.drag([sight.on_screen((450, 760))])
    assert felt(bot) == ["edge 0", "edge 1", "field 450 760"]

    edge = (await screen.tap(sight.named("zoom"))).named("Edge 2")
    assert edge.box[2] - edge.box[0] == pytest.approx(44, abs=0.1)
    panned = (await screen.drag([(100, 120), (130, 130), (150, 150)])).named("Edge 2")
    assert panned.middle == pytest.approx((edge.middle[0] + 50, edge.middle[1] + 30), abs=0.1)
    await screen.tap(panned)
    assert (await screen.tap(sight.named("zoom"))).named("Edge 2").box == sight.named("Edge 2").box

    x, y = sight.named("Edge 2").middle
    for kind, span in (("Start", 30), ("Move", 60), ("Move", 90)):
        await screen.touch(kind, (x - span, y), (x + span, y), after=0.5)
    await screen.touch("End")
    assert (await screen.look()).named("Edge 2").box == pytest.approx(
        (x - 30, y - 30, x + 30, y + 30), abs=0.1
    )
    assert felt(bot) == ["edge 2"]


async def test_the_sling_aims_against_the_pull_also_at_the_edge_and_can_be_called_off(screen, bot):
    sight = await screen.look()
    x, y = sight.on_screen(SLING.centre)
    # Half of the way from the ring at 16 px to full power at 136.
    await screen.drag([(x, y), (x, y + 76)])
    await screen.tap(sight.named("High"))
    await screen.drag([(x, y), (x + 200, y)])
    # There are 10 px behind the piece, so this pull begins elsewhere, and its full power is where the screen ends.
    await screen.drag([(100, 200), (5, 200)])
    assert felt(bot) == ["toss 0 50 flat", "toss 270 100 high", "toss 90 100 high"]

    await screen.drag([(x, y), (x + 90, y), (x + 5, y)])
    await screen.touch("Start", (x, y), after=1)
    await screen.touch("Move", (x + 76, y))
    await expect(screen.page.locator("#arrow")).to_be_visible()
    await expect(screen.page.locator("#tip")).to_contain_text("270°, power 50")
    await screen.touch("Start", (x + 76, y), (200, 200))
    await screen.touch("End")
    await screen.settled()
    await expect(screen.page.locator("#arrow")).to_be_hidden()
    assert felt(bot) == []


async def test_a_turn_is_played_by_keyboard_and_told_to_a_screen_reader(screen, bot):
    page = screen.page

    async def keys(*names):
        for name in names:
            bot.clock.now += 1
            await page.keyboard.press(name)
        return await screen.settled()

    def button(name):
        return page.get_by_role("button", name=name, exact=True)

    await keys("Tab", "Tab", "Tab", "Enter")
    await expect(button("Throw")).to_be_focused()
    await expect(page.get_by_role("log")).to_contain_text(f"{bot.mover} threw 2")
    await expect(page.get_by_role("img", name="The board")).to_have_accessible_description(
        "At stake: 2, draft: ."
    )
    await keys(*["Tab"] * 7, "ArrowRight", "ArrowUp", "Space")
    await keys("Tab", "Tab", "Space", "Tab", "Enter", "End", "Tab", "ArrowRight", "Tab", "Enter")
    assert felt(bot) == ["roll 0", "field 565 690", "toss 359 51 high"]

    await button("More…").focus()
    assert (await keys("Enter")).place == "sheet"
    assert (await keys("Escape")).place == "table"
    await expect(button("More…")).to_be_focused()

    await button("Throw").focus()
    assert (await keys("ArrowRight", "Enter")).place == "question"
    await expect(page.locator("#no")).to_be_focused()
    await keys("Tab", "Enter")
    assert (await bot.snapshot()).state.banked == (2, 0)
    await expect(page.locator("#words")).to_be_focused()
    for move in ("roll", "hold"):
        await bot.chat(bot.other, text=move)
    await screen.look()
    await expect(page.locator("#by-numbers")).to_be_focused()


NOTE_DRAWING = """() => {
  window.drawn = [];
  const pen = CanvasRenderingContext2D.prototype, { drawImage, rotate } = pen;
  pen.drawImage = function (image, x, ...rest) {
    if (image.width === 40) drawn.push(x + 20);
    drawImage.call(this, image, x, ...rest);
  };
  pen.rotate = function (angle) { window.tumbled = true; rotate.call(this, angle); };
}"""


async def test_anothers_move_is_played_back_unless_motion_is_reduced(browser, bot):
    async with open_table(browser, bot, bot.other) as screen:
        page = screen.page
        await screen.look()
        await page.evaluate(NOTE_DRAWING)
        await bot.chat(bot.mover, text="roll")
        await screen.look()
        assert await page.evaluate("[drawn, window.tumbled]") == [[], None]

        await page.emulate_media(reduced_motion="no-preference")
        await bot.chat(bot.mover, text="roll")
        await screen.look()
        drawn, tumbled = await page.evaluate("[drawn, window.tumbled]")
        assert drawn == sorted(drawn) and 100 <= drawn[0] < 500 and drawn[-1] == 500 and tumbled
        pixel = "[...picture.getContext('2d').getImageData(500, 300, 1, 1).data]"
        assert (await page.evaluate(pixel))[:3] == list(PAPER)


async def test_a_page_is_light_and_outlives_a_restart_and_a_reload(screen, bot):
    page, throw = screen.page, (await screen.look()).named("Throw")
    assert "#" not in page.url
    sizes = await page.evaluate("performance.getEntries().map((each) => each.transferSize ?? 0)")
    assert 20_000 < sum(sizes) <= 400_000 - MAX_BYTES
    await bot.stop()
    await expect(page.get_by_role("status")).to_have_text("No connection. Trying again…")
    await page.get_by_role("button", name="Throw").press("Enter")
    await expect(page.locator("#toast")).to_contain_text("That was not sent.")
    await bot.start()
    await bot.chat(bot.mover, text="roll")
    await screen.look()
    await screen.tap(throw)
    assert await stake(bot) == 4
    await page.reload()
    assert (await screen.look()).named("Throw").action.endswith("roll 4")


async def test_a_press_on_a_line_that_has_gone_silent_counts_once(browser, bot):
    async with browser.tab("en", (360, 640)) as page:
        await page.add_init_script(HOLD_LONG_TIMERS)
        await page.add_init_script(LINES_CAN_GO_DEAF)
        await page.goto(await bot.link(bot.mover))
        throw = page.get_by_role("button", name="Throw")
        await throw.wait_for()
        await page.evaluate("lines[0].deaf = true")
        await throw.press("Enter")
        await expect(throw).to_have_attribute("data-pressed", "")
        async with asyncio.timeout(60):
            while not await stake(bot):  # noqa: ASYNC110
                await asyncio.sleep(0.01)
        bot.clock.now += 7
        await page.evaluate("letTimePass()")
        await expect(page.locator("body")).to_contain_text("At stake: 2")
        await expect(throw).not_to_have_attribute("data-pressed", "")
        assert await page.evaluate("lines.length") == 2
    assert await stake(bot) == 2


async def test_an_onlooker_follows_names_stay_text_and_a_spent_link_is_refused(browser, bot):
    async with open_table(browser, bot, "Cem", size=(1200, 700)) as screen:
        page = screen.page
        await screen.look()
        await bot.chat(bot.mover, text="roll")
        sight = await screen.look()
        assert not sight.offering("act") and not sight.faults
        await expect(page.locator("body")).not_to_contain_text("Your secret")
        peek = next(each for each in sight.offering("peek") if each.label.startswith(MARKUP))
        assert (await screen.tap(peek)).place == "sheet"
        await expect(page.get_by_role("dialog")).to_have_accessible_name(f"Pig · {MARKUP}")
        await expect(page.locator("img")).to_have_count(0)

        await page.goto(link := await bot.link(bot.mover))
        await expect(page.locator("#text")).to_have_text("Your secret")
        await page.goto(link)
        await expect(page.get_by_role("alert")).to_contain_text("This link has been used")
        await expect(page.locator("#table")).to_be_hidden()


TELEGRAM = """
window.calls = [location.hash];
window.Telegram = { WebApp: { isVersionAtLeast: () => true } };
for (const name of ["ready", "expand", "disableVerticalSwipes", "setHeaderColor"]) {
  Telegram.WebApp[name] = () => calls.push(name);
}"""


async def test_inside_telegram_it_fills_the_screen_and_keeps_no_launch_data(browser, bot):
    async with browser.tab("de", (360, 640)) as page:
        await page.route(
            "https://telegram.org/**",
            lambda route: route.fulfill(body=TELEGRAM, content_type="text/javascript"),
        )
        await page.goto(f"{bot.address}table/?table={bot.table}#tgWebAppData=hash%3Dabc&tgWebAppVersion=8.0")
        await expect(page.get_by_role("alert")).to_contain_text("Telegram")
        calls = await page.evaluate(
            "new Promise((done) => { const look = () => window.calls?.[4] ? done(calls) : setTimeout(look, 5); look(); })"
        )
        assert calls[:4] == ["#tgWebAppVersion=8.0", "ready", "expand", "disableVerticalSwipes"]


async def test_the_local_page_frames_the_table_of_whoever_plays(browser, bot):
    async with browser.tab("en", (1280, 800)) as page:
        await bot.work()
        await page.goto(bot.address)
        table, names = page.frame_locator("iframe"), page.get_by_role("combobox")
        await expect(table.locator(".you")).to_contain_text("Ann")
        await expect(page.locator("#stage")).to_be_visible()
        await names.select_option("Cem")
        await expect(table.locator("#players button")).to_have_count(2)
        await expect(table.locator(".you")).to_have_count(0)

        await page.set_viewport_size({"width": 360, "height": 640})
        await expect(page.locator("#stage")).to_be_hidden()
        await page.get_by_role("button", name="‹ Chat").click()
        assert await page.evaluate("[frames.length, sessionStorage.getItem('table-token')]") == [0, None]
        await names.select_option("Ann")
        await page.locator("#stage").get_by_role("button", name="Open table").click()
        await expect(table.locator(".you")).to_contain_text("Ann")
