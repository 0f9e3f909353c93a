import pytest

from scripts.browser.phone import open_phone

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_lesson_comes_in_front_of_the_lobby_and_gives_way_again(browser, store):
    async with open_phone(browser, store, "en") as phone:
        lobby = await phone.type("/play kniffel")
        first = await phone.press(lobby.offering("learn")[0])
        second = await phone.press(first.offering("act")[0])
        assert "2/11" in second.caption and not second.faults
        assert (await phone.press(second.offering("lesson")[-1])).caption == lobby.caption


async def test_a_public_answer_is_not_lost_behind_a_lesson(browser, store):
    async with open_phone(browser, store, "en") as phone:
        await phone.type("/learn cube")
        greeting = await phone.type("/start")
        assert greeting.place == "page" and "Pick a game" in greeting.caption
        assert (await phone.click("#board")).place == "board"
