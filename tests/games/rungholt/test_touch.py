"""The touch table, played by tapping places on the picture."""

from io import BytesIO
from itertools import combinations, permutations

import pytest
from PIL import Image

from bot.games.base import MAX_TEXT, Choose, Play
from engines.base import Refusal
from engines.rungholt.events import Event
from render.rungholt.touch import edge_box, field_box
from render.scene import Happening
from tests.games.rungholt.fingers import GAME, Finger, buttons, scene
from tests.games.rungholt.positions import ALL, CITY_RING, ENGINE, island, play, thrown, watered


class Page:
    def __init__(self, state, seat=0, draft="", **more):
        self.scene, self.seat, self.draft = scene(state, **more), seat, draft

    @property
    def face(self):
        return GAME.touch(self.scene, self.seat, self.draft)

    @property
    def chosen(self):
        return [spot.label for spot in self.face.spots if spot.chosen]

    def send(self, action):
        reaction = GAME.press(self.scene, self.seat, self.draft, action)
        self.draft = reaction.draft if isinstance(reaction, Choose) else self.draft
        return reaction

    def spot(self, place):
        """At the middle of a field (`C2`) or an edge (`C2n`), or with a label that begins so."""
        face = self.face
        if place[:2] not in ALL:
            (found,) = [each for each in (*face.spots, *buttons(face)) if each.label.startswith(place)]
            return found
        box = field_box(ALL.index(place)) if place in ALL else edge_box(ENGINE.parse(f"dam {place}").edge)
        x, y = (box[0] + box[2]) / 2, (box[1] + box[3]) / 2
        (found,) = [at for at in face.spots if at.box[0] <= x < at.box[2] and at.box[1] <= y < at.box[3]]
        return found

    def tap(self, *places):
        return [self.send(self.spot(place).action) for place in places][-1]

    def done(self, *places):
        return ", ".join(map(str, self.tap(*places, "✓ Done").moves))


def test_the_water_is_tapped_side_by_side_and_nothing_is_played_before_done():
    page = Page(thrown("16121"))
    assert [spot.label for spot in page.face.spots if "Flood" in spot.label] == [
        f"Flood {at}" for at in ALL[:7]
    ]
    assert isinstance(page.tap("C1"), Choose)
    assert "Water from the left" in page.face.text
    assert page.done("A4", "Protect") == "flood C1, flood A4, protect"


def test_a_second_tap_takes_a_cross_back_and_keeps_the_others_of_that_side():
    page = Page(thrown("11121"))
    page.tap("A1", "B1", "C1", "A1")
    assert page.chosen == ["Flood B1", "Flood C1"]
    assert page.done("G1", "Protect") == "flood B1, flood C1, flood G1, protect"


def test_a_ditch_takes_two_taps_as_two_crosses():
    lost = " ".join([*ALL[:14], "A3", "B3"])
    page = Page(thrown("14121", island(lost=lost, ditches="C3")))
    page.tap("C3", "C3", "C3")
    assert page.done("C3", "Protect") == "flood C3, flood C3, protect"


@pytest.mark.parametrize("edges", list(permutations(CITY_RING.split())))
def test_a_trace_closes_a_ring_in_any_order_with_no_redraw(edges):
    page = Page(watered("666"))
    spots = [page.spot(edge) for edge in edges]
    assert all(spot.traced for spot in spots)
    for spot in spots:
        page.send(spot.action)
    assert "Ring around C2\nNot played yet: +5" in page.face.picture.twin
    assert play(page.scene.view, 0, *page.done().split(", ")).islands[0].score == 0


def test_a_dam_is_taken_back_by_a_tap_and_one_too_many_replaces_the_oldest():
    page = Page(watered("661"))
    assert page.done("C2n", "D2n", "C2n", "E2n") == "dam D2n, dam E2n"
    assert page.done("C2n") == "dam E2n, dam C2n"


def test_an_edge_says_what_it_closes_and_an_open_ring_what_it_lacks():
    page = Page(watered("341", island(dams="C2n C2w D2n D2e D2s")))
    # The city's 5 and the sheep's 2.
    assert page.spot("C2s").label.endswith("closes a ring: +7")
    page.tap("D8s")
    assert page.face.text.startswith("With 3 more dams, this ring secures +2.")
    assert "Ring around D8, open at D8↑ D8← D8→" in page.face.picture.twin


def test_a_smaller_ring_is_not_pointed_out_beside_a_planned_one():
    page = Page(watered("341", island(dams="C2n C2w D2n D2e D2s")))
    assert page.spot("C2e").label.endswith("+2")
    page.tap("C2s")
    assert "ring" not in page.spot("C2e").label


def test_the_tiles_switch_between_dams_a_ditch_and_a_rescue():
    page = Page(watered("661"))
    page.tap("C2n", "Ditch")
    assert not any(spot.traced for spot in page.face.spots)
    assert page.done("C3", "C3", "E4") == "ditch E4"
    assert page.done("Rescue") == "rescue"
    page.tap("Rescue")
    assert "give up" in page.tap("✓ Done").ask


def test_place_for_me_fills_in_the_water_and_then_the_dams():
    moves = Page(thrown("23661")).done("Place for me", "Place for me")
    assert [move.split()[0] for move in moves.split(", ")] == ["flood", "flood", "dam", "dam"]


def test_a_die_is_turned_by_tapping_it_and_a_face():
    page = Page(watered("661", island(boxes=4), island()))
    page.tap("Turn the red die,")
    assert page.spot("Turn the red die to 6").label.endswith("4\N{NO-BREAK SPACE}dams")
    assert page.done("Turn the red die to 6") == "turn red 6"
    page.tap("Turn the red die,", "Leave it at 1")
    assert [str(move) for move in page.tap("Keep the dice").moves] == ["turn none"]


def test_page_and_chat_finish_each_others_entries():
    state = thrown("16341")
    finger = Finger(state, "keypad")
    finger.press("C", "4", "D")
    page = Page(state, draft=finger.draft)
    page.tap("C2n")
    assert Finger(state, "panel", draft=page.draft).done() == "flood C1, flood A4, dam C2n"


@pytest.mark.parametrize(
    "thing", ["", "pass", "roll", "flood Z9", "flood D5", "dam A1n", "turn 4", "turn red 6"]
)
def test_a_tap_on_nothing_is_refused_in_words(thing):
    page = Page(thrown("16341"))
    assert isinstance(refusal := page.send(f"tap {thing}"), Refusal)
    assert refusal.reason == "no-such-button" or GAME.explain(refusal, page.scene.words)


def test_those_who_wait_or_watch_have_nothing_to_tap():
    state = watered("661", island(boxes=4), island(map=2))
    waiting, watching = Page(state, 1).face, Page(state, None).face
    assert not (waiting.spots or waiting.keys or watching.spots or watching.keys)
    assert "Ann may still turn a die" in waiting.text
    assert "Ben" in waiting.picture.twin and "2 ~ . S . ~ ~ ~" in waiting.picture.twin


def test_the_five_dice_tumble_for_a_throw_even_if_a_forced_cross_follows_it():
    state = thrown("16341")
    roll, flood = Happening(7, 0, Event("roll", state.dice)), Happening(8, 1, Event("flood"))
    tumble = Page(state, events=(roll, flood)).face.tumble
    assert (tumble.number, len(tumble.dice)) == (7, 5)
    assert Page(state, events=(flood,)).face.tumble is None


@pytest.mark.parametrize("language", ["en", "de"])
def test_each_step_has_its_own_twin_and_spots_that_keep_apart(language):
    # The second cross lies beside land, among the edges.
    page, twins = Page(thrown("16661", island(boxes=4), island()), language=language), set()
    steps = ("flood C1", "flood A4", "dam C2n", "ditch", "ditch C3", "ship", "turn 4", "turn red 6")
    for step in steps:
        assert not isinstance(page.send(f"tap {step}"), Play | Refusal)
        face = page.face
        twins.add(face.picture.twin)
        assert len(face.text) <= MAX_TEXT
        assert Image.open(BytesIO(face.picture.draw())).size == (720, 840)
        for one, other in combinations((spot.box for spot in face.spots), 2):
            assert any(one[at + 2] <= other[at] or other[at + 2] <= one[at] for at in (0, 1))
    assert len(twins) == len(steps)


@pytest.mark.parametrize("players", range(1, 9))
def test_the_whole_table_is_at_most_square(players):
    picture = Image.open(BytesIO(GAME.overview(scene(thrown("16341", *[island()] * players))).draw()))
    assert picture.height <= picture.width
