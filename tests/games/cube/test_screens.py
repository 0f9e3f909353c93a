from random import Random

import pytest

from bot.games.base import NO_SUCH_BUTTON, Choose, Play, Say
from bot.games.cube import CubeGame
from bot.texts import LANGUAGES
from tests.games.cube.positions import EIGHT_GREEN, ENGINE, legal, play, position, scene_after, stones

GAME = CubeGame()
EN = GAME.words("en")
RIVALS = "white2x", "green9 blue8 red3", "red7 red6"


def labels(face):
    return [button.label for group in face.keys for button in group.buttons]


def pressed(scene, *actions, draft=""):
    """The reaction to the last of these presses."""
    for action in actions:
        reaction = GAME.press(scene, scene.view.seat, draft, action)
        draft = getattr(reaction, "draft", draft)
    return reaction


def hint(scene):
    return GAME.hint(scene, ENGINE.advise(scene.view, scene.view.seat, Random(1)))


def seen_labels(seen):
    return [label for label, _ in seen.buttons]


@pytest.fixture
async def table(parlour):
    await parlour.set_room(parlour.chat.room, text_only=True)
    await parlour.start("cube", ("Ann", "Ben", "Cem"))
    return parlour


async def test_an_ordinary_turn_is_one_press_on_a_colour_that_the_pool_has(table):
    await table.arrange(position("", "", "", pool={"red": 2}))
    await table.wait(10)
    assert await table.log() == []
    assert seen_labels(table.board())[:6] == [
        "· Green ·",
        "· White ·",
        "· Blue ·",
        "· Yellow ·",
        "🔴 Red",
        "· Orange ·",
    ]
    assert "not your turn" in (await table.press("Ben", "Red")).text
    assert (await table.press("Ann", "Red")).text.startswith("Ann ")
    assert (await table.log())[0] == "roll red"


async def test_a_typed_roll_needs_a_colour(table):
    assert "Name a colour" in (await table.say("Ann", "/roll")).text
    await table.say("Ann", "/roll grün")
    assert (await table.log())[0] == "roll green"


async def test_one_press_on_the_board_makes_both_hits(table):
    await table.arrange(play(position(*RIVALS), "roll green", dice=(5, 6)))
    assert seen_labels(table.board())[:2] == ["💥 Ben −17", "💥 Cem −13"]
    await table.press("Ann", "💥 Cem")
    assert await table.log() == ["remove 3 red7", "remove 3 red6"]


async def test_a_hit_can_be_taken_back(table):
    await table.arrange(play(position(*RIVALS), "roll green", dice=(5, 6)))
    await table.press("Ann", "💥 Ben")
    await table.press("Ann", "↩")
    assert stones((await table.sitting()).state, 1) == {"green9", "blue8", "red3"}


async def test_stones_are_picked_on_the_board_itself_with_a_way_back(table):
    await table.arrange(play(position(*RIVALS), "roll green", dice=(5, 6)))
    first = seen_labels(table.board())

    async def press(*wanted):
        for label in wanted:
            await table.press("Ann", label)
            await table.wait(4)
            assert len(table.visible("Ann")) == len(table.visible("Ben")) == messages

    messages = len(table.visible("Ann"))
    await press("✋ Cem", "🔴", "« Back", "« Back")
    assert seen_labels(table.board()) == first
    await press("✋ Ben", "🔴", "3", "🔵", "8")
    assert await table.log() == []
    await table.press("Ann", "Do it")
    assert await table.log() == ["remove 2 red3", "remove 2 blue8"]


def test_a_stopped_game_counts_the_stones_on_the_cards():
    state = position("green9", "red7 red6x", "", totals=(73, 54, 0), round=2)
    assert ENGINE.scores_so_far(state) == (82, 61, 0) and ENGINE.placings(state) == (1, 2, 3)


async def test_the_table_ends_a_turn_with_nothing_to_hit(table):
    await table.arrange(play(position("", "", ""), "roll green", dice=(5, 6)))
    assert (
        "Ann has no stone left to hit" in table.board().text and "Ben, it is your move" in table.board().text
    )


async def test_the_hint_names_a_move_and_its_numbers(table):
    await table.arrange(position("", "", "", pool={"red": 4}))
    # 168 from plain throws and 2 + 4 + 6 + 8 + 5 + 6 from doubles, of 36: the pool has no second stone for 5 and 6.
    hint = (await table.say("Ann", "/hint")).text
    assert "Press “🔴 Red”" in hint and "89% of all throws, 5.5 points" in hint


def test_the_lobby_says_how_many_rounds_it_takes_and_offers_one_round():
    (race, offers), (single, _) = (GAME.lobby({"target": target}, 2, EN) for target in ("180", "1"))
    assert race == "Race to 180 points: about 2 rounds."
    assert single == "One round: most points wins."
    assert (offers[0].label, offers[0].option, offers[0].value) == ("One round", "target", "1")


def test_the_menu_suggests_one_round_and_a_typed_game_keeps_its_target():
    assert (GAME.suggested, ENGINE.defaults()) == ({"target": "1"}, {"target": "180"})
    assert GAME.minutes(GAME.suggested, 2) == 15


@pytest.mark.parametrize("group", [False, True])
@pytest.mark.parametrize("dice", [(4, 6), (5, 6), (6, 6)])
def test_the_keypad_reaches_every_legal_move_and_no_other(dice, group):
    first = "remove 2 green9" if dice == (5, 6) else "move 2 green9 blue1"
    moves = ["roll red", *["sum"] * (dice == (6, 6)), first]
    scene = scene_after(EN, position("white2x", "green9 blue8 red3x", "red1 red2"), *moves, dice=dice)
    drafts, reached = [""], set()
    for draft in drafts:
        face = GAME.group_board(scene) if group else GAME.board(scene, {0: draft})
        for button in (button for keys in face.keys for button in keys.buttons):
            reaction = GAME.press(scene, 0, draft, button.action)
            assert isinstance(reaction, Say) or not button.disabled
            if isinstance(reaction, Play):
                reached |= set(map(str, reaction.moves))
            elif isinstance(reaction, Choose) and reaction.draft not in drafts:
                assert not reaction.panel
                drafts.append(reaction.draft)
    assert reached == legal(scene.view)


def test_a_group_enters_two_moves_on_two_players_and_is_told_each_step():
    scene = scene_after(EN, position(*RIVALS), "roll red", "sum", dice=(6, 6))
    actions = "card 0", "field 9", "out", "next", "card 4", "field 7", "card 4", "field 6"
    said = [pressed(scene, *actions[:count]).say for count in (1, 2, 4, 8)]
    assert said == [
        "Which of Ben's stones on Green? 9",
        "Where does Green 9 go? Press Green / Blue, or 🗑 to remove it.",
        "Green 9 removed (Ben −9). Second stone: press the colour of Cem's card.",
        "Green 9 removed (Ben −9), Red 7 to Red 6 (Cem −7). Press ✅ to do it.",
    ]
    made = pressed(scene, *actions, "check")
    assert list(map(str, made.moves)) == ["remove 2 green9", "move 3 red7 red6"] and made.ask
    assert not pressed(scene, *actions, "hit").ask


def test_another_rival_on_an_eleven_starts_the_picking_anew():
    scene = scene_after(EN, position(*RIVALS), "roll red", dice=(5, 6))
    assert pressed(scene, "card 0", "field 9", "next").say.startswith("Which of Cem's stones?")


@pytest.mark.parametrize(
    ("actions", "words"),
    [
        (["done"], "could still take 17"),
        (["card 0", "field 9", "card 2", "field 1", "hit"], "without a second stone"),
        (["card 4", "field 3", "card 4", "field 9", "hit"], "(Ben +6). That is against you"),
    ],
)
def test_wasting_a_ten_asks_first(actions, words):
    assert words in pressed(scene_after(EN, position(*RIVALS), "roll red", dice=(4, 6)), *actions).ask


def test_one_press_ends_the_turn_where_only_one_hit_does_harm():
    scene = scene_after(EN, position("", "red9 red1x", "red2x"), "roll green", dice=(5, 6))
    assert labels(GAME.board(scene, {}))[:2] == ["💥 Ben −9", "· Cem ·"]
    assert list(map(str, pressed(scene, "twice 2").moves)) == ["remove 2 red9", "done"]
    assert pressed(scene, "twice 3") == Say("No hit would cost Cem a point.")


def test_names_that_are_cut_to_the_same_get_their_seats():
    names = "Ann", "Computer 1", "Computer 2", "Computer 3"
    scene = scene_after(EN, position("", "red9", "red8", "red7"), "roll green", dice=(5, 6), names=names)
    assert labels(GAME.board(scene, {}))[:3] == ["💥 2 Comp… −9", "💥 3 Comp… −8", "💥 4 Comp… −7"]


def test_the_buttons_and_drafts_of_old_messages_keep_working():
    scene = scene_after(EN, position(*RIVALS), "roll red", dice=(4, 6))
    assert pressed(scene, "move 2 red3 red9") == Play([ENGINE.parse("move 2 red3 red9")])
    assert list(map(str, pressed(scene, "twice 3").moves)) == ["move 3 red7 orange1", "move 3 red6 orange2"]
    for action, question in (
        ("pick ::0", "Which of Ben's stones?"),
        ("pick 2::1", "Which of Cem's stones?"),
        ("pick 1:8:0", "Where does Green 9 go?"),
    ):
        reaction = pressed(scene, action)
        assert reaction.panel and reaction.say.startswith(question)
        assert GAME.panel(scene, 0, action).text == GAME.panel(scene, 0, reaction.draft).text == reaction.say


def test_odd_actions_and_drafts_lead_nowhere_or_to_a_step_that_exists():
    scene = scene_after(EN, position(*RIVALS), "roll red", dice=(4, 6))
    for action in ("", "twice 1", "twice 9", "hand 1", "card 6", "field 0", "pick", "pick -1::0"):
        assert pressed(scene, action) == NO_SUCH_BUTTON
    for draft in ("hand 9::", "hand 1:99:5", "hand 1:: 7:8:99 1:8:", "pick 1:99:9"):
        assert GAME.board(scene, {0: draft}).text.startswith("Which of Ben's stones?")


def test_the_answers_to_a_double_show_what_each_brings():
    scene = scene_after(EN, position("blue4", ""), "roll green", dice=(4, 4))
    assert labels(GAME.board(scene, {}))[:2] == ["Sum: Green 8 · +8", "Double: Green 4 · +4"]
    assert not pressed(scene, "double").ask


def test_a_double_on_taken_fields_says_so_and_asks_first():
    scene = scene_after(EN, position("green2 blue2", ""), "roll green", dice=(2, 2))
    assert labels(GAME.board(scene, {}))[1] == "Double: already taken · ±0"
    assert "the other choice is worth 4" in pressed(scene, "double").ask


@pytest.mark.parametrize(("die", "points"), [(5, "−17"), (6, "−20")])
def test_a_sum_that_hits_has_the_figure_of_the_button_that_follows(die, points):
    # A 10 moves the 9 and the 8 to the opposite cards. A 12 puts the 9 on the 8, and removes the 3.
    state = position("", "green9 blue8 red3")
    before, after = (scene_after(EN, state, "roll green", *moves, dice=(die, die)) for moves in ([], ["sum"]))
    assert labels(GAME.board(before, {}))[0] == f"Sum {2 * die}: hit a rival · {points}"
    assert labels(GAME.board(after, {}))[0] == f"💥 Ben {points}"


def test_the_hint_names_the_player_the_button_and_what_is_given_up():
    state = position("", "red9 red8", "red7 red6", totals=(150, 60, 160))
    assert hint(scene_after(EN, state, "roll green", dice=(5, 6))) == (
        "Press “💥 Cem −13”: Red 7 removed, Red 6 removed. “💥 Ben −17” takes more, but helps you less."
    )
    assert hint(scene_after(EN, position("green8", ""), "roll green", dice=(4, 4))) == (
        "Press “Double: Green 4 & Blue 4 · +8”. You give up “Sum: already taken · ±0”."
    )


def test_a_hint_that_no_button_makes_lists_its_stones():
    state = position("", "red9x red1", "white9 white6", pool={"green": 1}, target=1)
    scene = scene_after(EN, state, "roll green", "remove 2 red1", dice=(5, 6))
    assert hint(scene).startswith("Pick by hand: Red 9 removed (Ben ±0).")


@pytest.mark.parametrize("language", LANGUAGES)
def test_hints_fit_a_pop_up_with_the_longest_names(language):
    crowded = position(
        "orange9x white1", "orange9 white8", "orange8 yellow7", "orange7 red9", totals=(0, 0, 170, 0)
    )
    for moves, dice in (
        ([], ()),
        (["roll orange"], (4, 4)),
        (["roll red", "sum"], (6, 6)),
        (["roll red"], (4, 6)),
    ):
        assert (
            len(hint(scene_after(GAME.words(language), crowded, *moves, dice=dice, names=("W" * 32,) * 4)))
            <= 195
        )


def test_german_notation_is_read_back():
    typed = "roll white", "sum", "double", "done", "move 2 green9 blue1", "remove 3 white7"
    moves = [ENGINE.parse(text) for text in typed]
    german = [GAME.notation(move, GAME.words("de")) for move in moves]
    assert german[4] == "versetze 2 grün9 blau1" and list(map(ENGINE.parse, german)) == moves
    assert tuple(GAME.notation(move, EN) for move in moves) == typed


def test_the_prompt_explains_the_throw_at_first_and_then_counts_down_the_pool():
    first, later = (GAME.board(scene_after(EN, position("red9", "", lap=lap)), {}).text for lap in (0, 3))
    assert "throw the dice" in first and later.endswith("53 stones until the round ends.")


def test_the_twin_does_not_give_the_winner_the_last_throw():
    scene = scene_after(EN, position("", "red9", pool={"red": 1}, target=1), "roll red", dice=(1, 2))
    assert GAME.board(scene, {}).picture.twin.splitlines()[:2] == ["Final score", "Ben · 9 points"]


def test_the_double_counts_on_a_stone_that_it_pushes_back_into_the_pool():
    def label(own):
        scene = scene_after(EN, position(own, "", pool={"green": 2}), "roll green", dice=(4, 4))
        return labels(GAME.board(scene, {}))[1]

    assert (label(""), label("green4x")) == ("Double: Green 4 · +4", "Double: Green 4 & Blue 4 · +8")


@pytest.mark.parametrize(
    ("own", "moves", "dice", "line"),
    [
        ("", [], (3, 4), "Ann threw 3+4 and filled Green 7: +7"),
        ("green7x", [], (3, 4), "Ann threw 3+4 and pushed a wrong stone off Green 7: +7"),
        ("green7", [], (3, 4), "Ann threw 3+4: Green 7 is taken, so the stone goes on Blue 7 for no points"),
        (
            "green7 blue7",
            [],
            (3, 4),
            "Ann threw 3+4: Green 7 and Blue 7 are taken, so the stone stays in the pool",
        ),
        ("", ["double"], (2, 2), "Ann took 2+2 as a double and filled Green 2 and Blue 2: +4"),
        (
            "green2 blue2",
            ["double"],
            (2, 2),
            "Ann took 2+2 as a double, but the fields are taken: no stone is placed",
        ),
        ("green2", ["double"], (2, 2), "Ann took 2+2 as a double and filled Blue 2: +2"),
        ("", ["move 2 red9 red2"], (4, 6), "Ann moved Red 9 to Red 2: −7 for Ben"),
        (EIGHT_GREEN, [], (4, 5), "🏁 Ann ended the round with 4+5: Ann +45, Ben +9"),
    ],
)
def test_events_are_told_with_dice_and_points(own, moves, dice, line):
    scene = scene_after(EN, position(own, "red9"), "roll green", *moves, dice=dice)
    assert GAME.tell(scene, scene.events[-1]) == line


@pytest.mark.parametrize("language", LANGUAGES)
def test_two_lines_with_the_longest_names_fit_the_answer_to_a_press(language):
    eight = EIGHT_GREEN.replace("green", "orange")
    moves = "roll red", "sum", "move 2 white9 yellow8", "move 1 red1 orange9"
    state = position(f"{eight} red1x", "white9 yellow8", "blue9 blue8", "red9 red8")
    scene = scene_after(GAME.words(language), state, *moves, dice=(6, 6), names=("W" * 32,) * 4)
    assert scene.events[-1].event.banked
    assert len("\n".join(GAME.tell(scene, happening) for happening in scene.events[-2:])) < 200
