"""The school and what slides in it, with a steady hand."""

import gc
import weakref
from math import dist

import pytest

from engines.icecool import school
from engines.icecool.hand import trembled
from engines.icecool.moves import Flick
from engines.icecool.physics import Ice, Slide
from tests.games.icecool.positions import A, B, D, E
from tests.support.flicks import faults, random_flicks


def slide(spot, angle, power, technique="", others=()):
    spots = [spot, *others]
    return Ice(spots).flick(spots, 0, Flick(angle, power, technique))


def test_the_floor_plan():
    assert school.ROOMS == (
        (0, 0, 380, 220),
        (380, 0, 600, 380),
        (220, 380, 600, 600),
        (0, 220, 220, 600),
        (220, 220, 380, 380),
    )
    assert {(door.x, door.y): index in school.FISH_DOORS for index, door in enumerate(school.DOORS)} == {
        (380, 110): True,
        (490, 380): False,
        (220, 490): True,
        (110, 220): False,
        (380, 300): False,
        (220, 300): True,
    }
    for door in school.DOORS:
        assert all(school.room_of(door.doorstep(room, 20)) == room for room in door.rooms)
        # 70 wide, less a radius of 14 on each side.
        assert [along for along in range(-40, 41) if school.is_free(door.at(along, 0), [])] == [
            *range(-21, 22)
        ]


@pytest.mark.parametrize(
    ("angle", "end"), [(0, (490, 90)), (90, (550, 190)), (180, (490, 290)), (270, (430, 190))]
)
def test_0_is_up_and_90_right_and_friction_stops_a_penguin(angle, end):
    assert dist(slide((490, 190), angle, dist((490, 190), end) / 10).ends[0], end) < 15


def test_a_penguin_banks_off_a_wall():
    bank = slide((100, 100), 45, 25)
    (bump,) = bank.bumps
    assert dist(bump.point, (183, 0)) < 8 and bank.ends[0][0] > 230 and bank.ends[0][1] > 45


def test_a_door_frame_deflects():
    glance = slide((300, 86), 90, 25)
    assert glance.bumps and A in glance.doors and glance.ends[0][1] > 110


def test_penguins_push_each_other():
    flicked, hit = slide((280, 490), 90, 22, others=[(340, 490)]).ends
    assert flicked[0] < 330 and hit[0] > 440 and flicked[1] == hit[1] == 490


def test_a_curve_bends_to_its_side():
    left, right = (slide((490, 330), 0, 15, side).ends[0] for side in ("left", "right"))
    assert left[0] < 450 and right[0] > 530 and left[1] == right[1] < 280


def test_doors_count_in_either_direction_and_several_in_one_flick():
    assert list(slide((300, 110), 90, 15).doors) == list(slide((450, 110), 270, 15).doors) == [A]
    assert list(slide((450, 300), 270, 38).doors) == [E, B]


def test_stopping_in_the_doorway_earns_nothing():
    stuck = slide((300, 110), 90, 7.5)
    assert 380 < stuck.ends[0][0] < 397 and not stuck.doors


def test_bouncing_back_counts_only_after_being_clear():
    blocked = slide((300, 82), 90, 30)
    assert blocked.bumps and blocked.ends[0][0] < 363 and not blocked.doors
    there_and_back = slide((340, 110), 90, 90)
    assert there_and_back.ends[0][0] < 363 and A in there_and_back.doors


def test_a_flick_that_starts_in_the_doorway_earns_nothing_there_even_on_its_way_back():
    back = slide((370, 110), 90, 90)
    assert back.ends[0][0] < 363 and not back.doors


@pytest.mark.parametrize("y", [40, 110])
def test_a_jump_clears_a_wall_and_passes_no_door(y):
    jump = slide((350, y), 90, 38, "jump")
    assert jump.ends[0][0] > 450 and not jump.doors and not jump.bumps


def test_too_near_a_wall_a_jump_bounces_off():
    assert slide((360, 40), 90, 38, "jump").ends[0][0] < 363


def test_a_jump_that_lands_on_a_wall_or_a_penguin_takes_the_nearest_free_spot():
    def landing(jump):
        return [point for time, point in jump.paths[0] if time == jump.flight[1]][-1]

    # Power 38 comes down 115 further on.
    assert dist(landing(slide((270, 40), 90, 38, "jump")), (397, 40)) < 4
    pounce = slide((280, 490), 90, 38, "jump", others=[(390, 490)])
    assert dist(landing(pounce), (418, 490)) < 2 and pounce.bumps[0].other == 1


def test_a_curve_reaches_a_door_that_no_straight_flick_passes_cleanly():
    def passes(technique):
        tries = (slide((240, 190), angle, 22, technique) for angle in range(240, 330, 3))
        return any(D in tried.doors and not tried.bumps for tried in tries)

    assert passes("left") and not passes("")


def test_the_tremor_grows_with_power_and_for_curves_and_jumps():
    flicks = [Flick(90, 20), Flick(90, 80), Flick(90, 80, "left"), Flick(90, 80, "jump")]
    shaken = [trembled(flick, (700, 700)) for flick in flicks]
    angles = [flick.angle for flick in shaken]
    powers = [after.power / before.power for before, after in zip(flicks, shaken, strict=True)]
    assert (
        90 < angles[0] < angles[1] < angles[2] < angles[3]
        and 1 < powers[0] < powers[1] < powers[2] < powers[3]
    )
    assert trembled(flicks[0], (0, 0)) == flicks[0]


def test_random_flicks_keep_penguins_on_the_floor_and_apart():
    for spots, flick in random_flicks(300, seed=2):
        assert not list(faults(spots, Ice(spots).flick(spots, 0, flick))), (spots, flick)


@pytest.mark.parametrize(
    ("end", "fault"),
    [
        ((370, 40), "inside a wall"),
        ((420, 40), "through a wall"),
        ((300, 120), "on another penguin"),
        ((300, -40), "outside the school"),
    ],
)
def test_the_check_of_random_flicks_finds_each_fault(end, fault):
    assert fault in faults([(300, 40), (300, 140)], Slide([end, (300, 140)]))


def test_a_space_is_freed_with_its_ice_and_not_by_the_cycle_collector():
    spots = [(300, 40), (300, 140)]
    gc.disable()
    try:
        ice = Ice(spots)
        assert ice.flick(spots, 0, Flick(90, 100, "")).bumps
        space = weakref.ref(ice._space)
        del ice
        assert space() is None
    finally:
        gc.enable()
