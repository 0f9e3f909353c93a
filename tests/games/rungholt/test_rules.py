import pytest

from engines.chance import ScriptedChance
from engines.rungholt.island import chart
from tests.games.rungholt.positions import (
    ALL,
    CITY_RING,
    ENGINE,
    all_but,
    attempt,
    fields,
    floodable,
    island,
    legal,
    play,
    thrown,
    verbs,
    watered,
    without_water,
)

ROW_1 = "A1 B1 C1 D1 E1 F1 G1"


def opening(players, **options):
    return ENGINE.setup(players, ENGINE.defaults() | options, ScriptedChance())


@pytest.mark.parametrize("number", [1, 2, 3])
def test_the_maps_are_those_of_the_rules(shared, number):
    assert chart(number).signs == "".join(shared(f"rules/rungholt-maps/{number}.txt").split())


@pytest.mark.parametrize(("number", "city"), [(1, "C2"), (2, "E8"), (3, "D2")])
def test_a_map_has_one_city_and_sea_all_around(number, city):
    rim = " ".join(name for name in ALL if name[0] in "AG" or name[1] in "19")
    assert len(chart(number).signs) == 63
    assert chart(number).city == fields(city)
    assert not chart(number).land & fields(rim)


def test_options_deal_the_maps():
    assert ENGINE.defaults() == {"map": "1", "numbers": "printed"}
    assert list(ENGINE.seats) == [1, 2, 3, 4, 5, 6, 7, 8]
    assert [one.map for one in opening(2, map="3").islands] == [3, 3]
    assert [one.map for one in opening(8, map="mixed").islands] == [1, 2, 3, 1, 2, 3, 1, 2]


def test_the_active_seat_rolls_and_changes_each_round():
    state = opening(3)
    for number, active in enumerate([0, 1, 2, 0]):
        assert (ENGINE.due(state), legal(state, active), ENGINE.lap(state)) == ((active,), ["roll"], number)
        assert attempt(state, (active + 1) % 3, "roll").reason == "not-your-turn"
        assert attempt(state, active, "pass").reason == "roll-first"
        state = attempt(state, active, "roll", [1, 2, 1, 1, 1])
        assert ENGINE.due(state) == (0, 1, 2)
        assert attempt(state, active, "roll").reason == "rolled-already"
        for seat in (2, 0, 1):
            state = play(state, seat, f"flood {'ABCD'[number]}1", f"flood {'ABCD'[number]}9", "pass")


@pytest.mark.parametrize(
    ("face", "line"),
    [(1, "1"), (4, "1"), (2, "9"), (3, "9"), (5, "G"), (6, "A")],
)
def test_each_blue_face_floods_its_side(face, line):
    assert floodable(thrown(f"{face}{face}111")).split() == [name for name in ALL if line in name]


def test_the_first_blue_die_is_entered_first():
    state = thrown("61111")
    assert attempt(state, 0, "flood D1").reason == "not-at-front"
    assert floodable(play(state, 0, "flood A1")) == "B1 C1 D1 E1 F1 G1"


@pytest.mark.parametrize(("blue", "crosses"), [("14", 2), ("11", 3), ("44", 3)])
def test_only_equal_blue_dice_bring_three_crosses(blue, crosses):
    state = thrown(f"{blue}111")
    for name in ALL[:crosses]:
        assert verbs(state, 0) == {"flood"}
        assert attempt(state, 0, "pass").reason == "water-first"
        state = play(state, 0, f"flood {name}")
    assert attempt(state, 0, "flood G1").reason == "water-is-in"


def test_the_outermost_open_line_is_found_anew_for_each_cross():
    state = thrown("11111", island(lost=ROW_1[3:]))
    assert floodable(state) == "A1"
    assert floodable(play(state, 0, "flood A1")) == "A2 B2 C2 D2 E2 F2 G2"


def test_a_ditch_takes_two_crosses():
    state = thrown("11111", island(lost=" ".join(ALL[:14]), ditches="C3"))
    state = play(state, 0, "flood C3")
    assert "C3" in floodable(state)
    assert attempt(play(state, 0, "flood C3"), 0, "flood C3").reason == "not-open"


def test_water_passes_an_enclosed_field_but_not_an_unfinished_ring():
    assert floodable(thrown("11111", island(lost=ROW_1, dams=CITY_RING))) == "A2 B2 D2 E2 F2 G2"
    assert "C2" in floodable(thrown("11111", island(lost=ROW_1, dams="C2n C2e C2w")))
    beyond = island(lost=f"{ROW_1} A2 B2 D2 E2 F2 G2", dams=CITY_RING)
    assert floodable(thrown("11111", beyond)) == "A3 B3 C3 D3 E3 F3 G3"


def test_a_way_in_over_lost_fields_spoils_a_ring_and_a_lost_field_inside_is_not_secured():
    assert not island(lost="D2", dams="C2n C2s C2w D2n D2s").secured
    ringed = island(lost="D2", dams="C2n C2s C2w D2n D2s D2e")
    assert (ringed.secured, ringed.score) == (fields("C2"), 0)


@pytest.mark.parametrize(
    ("dice", "others", "active"),
    [
        ("121", "protect", "protect ship"),
        ("116", "ship", "ship dam ditch"),
        ("162", "dam", "dam protect ditch"),
        ("263", "ditch", "ditch protect rescue"),
        ("461", "protect ditch rescue", "protect ditch rescue dam"),
        ("665", "dam ditch ship rescue", "dam ditch ship rescue protect"),
        ("111", "ship", "ship protect"),
        ("555", "protect ditch ship rescue", "protect ditch ship rescue"),
    ],
)
def test_the_dice_decide_the_measures_and_only_the_active_player_has_the_red_one(dice, others, active):
    state = watered(dice)
    assert verbs(state, 1) == {*others.split(), "pass"}
    assert verbs(state, 0) == {*active.split(), "pass"}


@pytest.mark.parametrize(
    ("dice", "printed", "shifted"),
    [
        ("151", "protect", "protect dam"),
        ("341", "protect dam", "protect ditch"),
        ("261", "ditch", "ditch dam"),
    ],
)
def test_shifted_numbers_move_dam_and_ditch(dice, printed, shifted):
    assert verbs(watered(dice), 1) == {*printed.split(), "pass"}
    assert verbs(watered(dice, numbers="shifted"), 1) == {*shifted.split(), "pass"}


def test_one_measure_a_round():
    state = play(watered("551"), 1, "protect")
    assert (state.islands[1].boxes, ENGINE.due(state), legal(state, 1)) == (1, (0,), [])
    assert attempt(state, 1, "ship").reason == "round-done"


def test_there_are_twelve_boxes_and_a_ditch_needs_none():
    state = watered("441", island(), island(boxes=12))
    assert attempt(state, 1, "protect").reason == "used-up"
    assert play(state, 1, "ditch C3").islands[1].boxes == 12
    assert play(state, 0, "ditch C3").islands[0].boxes == 1


def test_a_ditch_needs_an_inland_field_without_ditch_or_cross():
    state = watered("441", island(lost="B5", ditches="C3 E4", soaked="E4", dams="D7n D7e D7s D7w"))
    assert legal(state, 0, "ditch") == ["ditch C6", "ditch E6", "ditch D7"]
    for field in ("B5", "C3", "E4", "E2", "A1", "Z9"):
        assert attempt(state, 0, f"ditch {field}").reason == "no-ditch-there"


@pytest.mark.parametrize("numbers", ["printed", "shifted"])
@pytest.mark.parametrize(("dice", "dams"), [("162", 1), ("661", 2), ("156", 2), ("666", 4)])
def test_the_best_value_gives_the_number_of_dams(numbers, dice, dams):
    state = watered(dice, numbers=numbers)
    for edge in CITY_RING.split()[:dams]:
        assert 0 in ENGINE.due(state)
        state = play(state, 0, f"dam {edge}")
    assert ENGINE.due(state) == (1,)


def test_after_a_first_dam_there_are_only_dams_or_a_pass():
    state = play(watered("661"), 1, "dam C2n")
    assert verbs(state, 1) == {"dam", "pass"}
    assert attempt(state, 1, "rescue").reason == "dams-under-way"
    assert ENGINE.due(play(state, 1, "pass")) == (0,)


def test_a_dam_needs_a_free_edge_with_land_that_is_not_lost_on_one_side():
    state = watered("341", island(lost="C2 D2", dams="D4n"))
    assert attempt(state, 0, "dam D3s").reason == "dam-stands"
    for edge in ("A1e", "C2n", "C2e", "B2e"):
        assert attempt(state, 0, f"dam {edge}").reason == "dam-in-water"
    for edge in ("C2s", "E1s", "A5e", "G5w", "D9n"):
        play(state, 0, f"dam {edge}")


def test_each_edge_is_listed_once():
    # Map 1 has 31 island fields and a coast of 24 edges.
    assert len(set(legal(watered("341"), 1, "dam"))) == (31 * 4 + 24) / 2


def test_ships_go_from_three_to_six_full_ones_included():
    assert play(watered("111"), 1, "ship").islands[1].ships == 4
    assert attempt(watered("111", island(ships=6, rescued=6)), 0, "ship").reason == "used-up"


def test_a_rescue_needs_an_empty_ship():
    assert ENGINE.scores(play(watered("641"), 1, "rescue")) == (-5, -2)
    assert attempt(watered("641", island(rescued=3)), 0, "rescue").reason == "used-up"
    assert attempt(watered("631"), 1, "rescue").reason == "wrong-dice"


@pytest.mark.parametrize(
    ("boxes", "used", "may"), [(3, 0, False), (4, 0, True), (7, 1, False), (12, 2, True), (12, 3, False)]
)
def test_every_four_boxes_earn_one_turn(boxes, used, may):
    state = thrown("14123", island(boxes=boxes, turns_used=used), island(boxes=12))
    assert len(legal(state, 0, "turn")) == (3 * 5 + 1 if may else 0)
    assert attempt(state, 1, "turn red 6").reason == "not-active"


def test_a_die_is_turned_once_a_round_before_during_or_after_the_water():
    state = thrown("14123", island(boxes=8))
    assert attempt(state, 0, "turn red 3").reason == "same-face"
    for flood in ("flood A1", "flood B1", None):
        after = play(state, 0, "turn white2 6")
        assert (after.dice, after.islands[0].turns) == ((1, 4, 1, 6, 3), 1)
        assert attempt(after, 0, "turn red 6").reason == "too-late-to-turn"
        state = flood and play(state, 0, flood)


def test_turn_none_keeps_the_turn_for_a_later_round():
    state = play(watered("123", island(boxes=4), island()), 0, "turn none")
    assert state.islands[0].turns == 1
    assert not legal(state, 0, "turn")


def test_no_turn_once_the_measure_has_begun():
    assert not legal(play(watered("661", island(boxes=4)), 0, "dam C2n"), 0, "turn")


def test_a_turned_white_die_counts_for_all_and_a_red_one_does_not():
    state = watered("123", island(boxes=4), island())
    assert "dam" in verbs(play(state, 0, "turn white1 5"), 1)
    assert "dam" not in verbs(play(state, 0, "turn red 5"), 1)


@pytest.mark.parametrize("move", ["turn none", "turn red 1", "dam C2n", "rescue", "pass"])
def test_the_others_flood_and_then_wait_for_the_active_player(move):
    state = watered("663", island(boxes=4), island())
    assert (ENGINE.due(state), legal(state, 1)) == ((0,), [])
    assert attempt(state, 1, "pass").reason == "wait-for-turn"
    assert 1 in ENGINE.due(play(state, 0, move))


def test_the_table_does_not_pass_for_a_player_who_may_turn():
    spent = {"boxes": 12, "ships": 6, "rescued": 6}
    assert ENGINE.forced(watered("111", island(turns_used=2, **spent)), 0) is None
    assert str(ENGINE.forced(watered("111", island(turns_used=3, **spent)), 0)) == "pass"


@pytest.mark.parametrize(
    ("blue", "left", "ditch", "soaked", "over"),
    [
        ("14", "C3 D3", "", "", True),
        ("14", "C3 D3 E3", "", "", False),
        ("11", "C3 D3 E3", "", "", True),
        ("14", "C3 D3", "C3", "", False),
        ("14", "C3 D3", "C3", "C3", True),
    ],
)
def test_an_island_with_room_for_at_most_this_throw_drowns_at_the_roll(blue, left, ditch, soaked, over):
    state = thrown(f"{blue}661", island(), island(lost=all_but(left), ditches=ditch, soaked=soaked))
    assert ENGINE.due(state) == (() if over else (0, 1))


def test_enclosed_fields_are_no_room_for_the_water():
    state = thrown(
        "14661", island(lost=all_but("C2 C3 D3 E3"), ditches="C3", dams="C3n C3e C3s C3w " + "C2n C2e C2w")
    )
    assert ENGINE.due(state) == ()
    assert attempt(state, 0, "flood D3").reason == "game-over"


def test_the_game_ends_with_the_round_in_which_an_island_has_no_open_field():
    state = thrown("14341", island(lost=all_but("A1 B1 C2"), dams="C2n C2e C2s"), island())
    state = play(state, 0, "flood A1", "flood B1", "dam C2w")
    assert ENGINE.due(state) == (1,)
    state = play(state, 1, "flood A1", "flood B1", "pass")
    assert (ENGINE.due(state), ENGINE.scores(state), ENGINE.winners(state)) == ((), (0, -5), (0,))


def test_score():
    ring = "C2n D2n E2n E2e E3e E3s D3s C3s C3w C2w"
    # City 0, sheep 2, plain 1, inland 1, bush 2, wheat 2, and two inhabitants.
    assert island(dams=ring, rescued=2, ditches="C3", soaked="C3").score == 8 + 6
    assert island(dams=ring, lost="C2").score == 8 - 5


def test_more_secured_fields_break_a_tie_and_the_city_counts():
    def winners(*islands):
        return ENGINE.winners(thrown("14111", *islands, island(lost=all_but("A1"))))

    sheep, city = island(dams="D2n D2e D2s D2w", rescued=1), island(dams=CITY_RING)
    two_plain = island(dams="C3n C3e C3s C3w E2n E2e E2s E2w", rescued=1)
    assert sheep.score == city.score == two_plain.score == 0
    assert winners(sheep, two_plain) == (1,)
    assert winners(sheep, city) == (0, 1)


def test_with_no_edge_left_the_rest_of_the_dams_is_passed():
    state = without_water(thrown("14661", island(lost=all_but("A1 B1 C1 C2"), dams="C2n C2e C2s")))
    assert legal(play(state, 0, "dam C2w"), 0) == ["pass"]


@pytest.mark.parametrize(
    ("typed", "canonical"),
    [
        ("FLOOD c1", "flood C1"),
        ("flute C 1", "flood C1"),
        ("dam D3s", "dam D4n"),
        ("dam c4 e", "dam D4w"),
        ("Damm D3, unten", "dam D4n"),
        ("deich D3-D4", "dam D4n"),
        ("dam C4→", "dam D4w"),
        ("Graben c3", "ditch C3"),
        ("drehe weiß 2 auf 6", "turn white2 6"),
        ("turn w1 3", "turn white1 3"),
        ("drehe rot 5", "turn red 5"),
        ("drehe nichts", "turn none"),
        ("retten", "rescue"),
        ("Schiff", "ship"),
        ("prot", "protect"),
        ("passe", "pass"),
        ("würfeln", "roll"),
    ],
)
def test_notation(typed, canonical):
    assert str(ENGINE.parse(typed)) == canonical


@pytest.mark.parametrize(
    "typed",
    [
        "",
        "r",
        "pass 3",
        "turn white 3",
        "turn red 7",
        "turn blue 1",
        "dam D3",
        "dam D3o",
        "dam A1n",
        "dam C3 D4",
    ],
)
def test_unclear_moves_are_refused(typed):
    assert attempt(watered("341", island(boxes=4)), 0, typed).reason
