"""Names and typed text stay text, and a person can take theirs back."""

import re

import pytest

from bot.chat import Chat
from bot.table.names import distinct_name
from tests.support.kniffel import last_round, take_turn
from tests.support.stage import direct, everything_stored

TAPPABLE = re.compile(r"(?<!\w)/leave")


@pytest.mark.parametrize(
    "twin",
    ["A\u200dnn", "Ann\u3164", "Ann\ufe0f", "An\u034fn", "Ａｎｎ", "ANN", "Ann\u2800", "Ann\U000e0101"],
)
def test_names_that_look_alike_are_told_apart(twin):
    assert distinct_name(twin, 1, ["Ann"]).startswith("(2) ")
    assert distinct_name("Ann", 1, [twin]) == "(2) Ann"


@pytest.mark.parametrize("blank", ["\u3164", "\u2800 \u200d", "\ufe0f", "\u115f\u1160", ""])
def test_a_blank_name_becomes_the_seats_number(blank):
    assert distinct_name(blank, 2, ["Ann", "Ben"]) == "#3"


@pytest.mark.parametrize("name", ["AC/DC", "Zoë", "👩‍👩‍👧", "می‌خواهم", "Anna"])
def test_other_names_stay_as_they_are(name):
    assert distinct_name(name, 1, ["Ann"]) == name


async def test_no_name_and_nothing_typed_comes_back_as_a_command(parlour):
    await parlour.start("kniffel", ["/leave", "Press /leave"])
    texts = [
        (await parlour.say("/leave", line)).text
        for line in ("/roll", "/play /leave", "/settings /leave", "/settings")
    ]
    await parlour.say("Press /leave", "/leave")
    await parlour.say("Now /leave", "/join")
    await parlour.wait(120)
    texts += [message.text for _, _, _, message in parlour.platform.sent]
    assert sum("leave" in text for text in texts) > 6
    assert [text for text in texts if TAPPABLE.search(text)] == []


@pytest.mark.parametrize("zelda_invites", [True, False])
async def test_forget_leaves_nothing_of_a_linked_private_chat(parlour, zelda_invites):
    own, group = direct("Zelda"), parlour.chat
    (inviter, here), (guest, there) = [("Zelda", own), ("Ben", group)][:: 1 if zelda_invites else -1]
    await parlour.say("Zelda", "/link", own)
    code = re.search(r"/link (\S+)", (await parlour.say(inviter, "/link", here)).text)[1]
    await parlour.say(guest, f"/link {code}", there)
    await parlour.press(inviter, "Link the chats")

    async def table_with(name, chat):
        await parlour.say(name, "/play kniffel", chat)
        await parlour.say("Ben", "/join")
        await parlour.say("Ben", "/begin")
        return parlour.table_id("Ben")

    # One that she only watched, one that she played to its end, and one that she hosts.
    for name, chat in (("Cem", group), ("Zelda", own)):
        await parlour.arrange(last_round(20, 10), await table_with(name, chat))
        await take_turn(parlour, name, "muell", chat=chat)
        await take_turn(parlour, "Ben", "muell")
    running = await table_with("Zelda", own)
    await parlour.say("Zelda", "/forget", own)
    await parlour.press("Zelda", "Yes, erase")
    since = len(parlour.platform.sent)
    await parlour.wait(30)
    await take_turn(parlour, "Ben")
    await parlour.wait(3600)
    assert {chat for _, _, chat, _ in parlour.platform.sent[since:]} == {group}
    assert (await parlour.sitting(running)).table.host == "memory:Ben"
    # The chat's pace is kept for a minute after its last message, by Redis' own clock.
    assert (
        re.findall(".{0,200}Zelda.{0,50}", await everything_stored(parlour.store.redis, longer_than=70)) == []
    )
    assert "Send this" in (await parlour.say("Ben", "/link")).text


async def test_a_host_who_leaves_last_is_host_no_more(parlour):
    id = await parlour.start("kniffel", ["Ann"], ["simple"])
    await parlour.say("Ann", "/leave")
    assert (await parlour.sitting(id)).table.host == ""


async def test_a_typed_move_counts_for_the_position_in_which_it_was_sent(parlour):
    await parlour.start("kniffel deadline=15s")
    early = parlour.clock.now
    await parlour.wait(25)
    await take_turn(parlour, "Ben")
    before = await parlour.log()
    for line in ("/roll", "/move score twos", "/undo"):
        assert "moved on since you sent that" in (await parlour.say("Ann", line, sent_at=early)).text
    assert await parlour.log() == before


async def test_commands_that_were_held_together_follow_each_other(parlour):
    await parlour.start("kniffel")
    sent = parlour.clock.now + 2
    await parlour.wait(30)
    await parlour.say("Ann", "/roll", sent_at=sent)
    await parlour.say("Ann", "/move score twos", sent_at=sent + 1)
    assert await parlour.log() == ["roll", "score twos"]


async def test_which_table_is_out_of_date_once_its_player_has_played_on(parlour):
    first = await parlour.start("kniffel", ["Ann"])
    await parlour.start("kniffel", ["Ann"])
    assert "Which table" in (await parlour.say("Ann", "/roll")).text
    question = parlour.visible("Ann")[-1]
    await parlour.wait(5)
    await take_turn(parlour, "Ann", table=first)
    assert "moved on" in (await parlour.tap("Ann", question, question.payload("Kniffel: Ann"))).text
    assert await parlour.log(first) == ["roll", "score ones"]


async def test_two_tables_of_a_game_have_the_same_names_everywhere(parlour):
    parlour.chat = Chat("memory", "office")
    for _ in range(2):
        await parlour.start("kniffel")
    await parlour.wait(61)
    boards = [seen.text.splitlines()[0] for seen in parlour.visible("Ann") if seen.picture]
    listed = [
        line[2:].partition(" in ")[0] for line in (await parlour.say("Ann", "/mygames")).text.splitlines()
    ]
    asked = (await parlour.say("Ann", "/roll")).source.message.keys[0].buttons
    assert sorted(boards) == listed == ["Kniffel", "Kniffel (2)"]
    assert [key.label for key in asked] == ["▶ Kniffel: Ann, Ben", "▶ Kniffel (2): Ann, Ben"]
