"""Points, shapes and sliding, against hand-worked cases and slow but obvious methods."""

from math import dist, hypot, pi

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from rules.geometry.motion import approach, passage, room_inside
from rules.geometry.points import Pose, along, bearing_to, heading, swing
from rules.geometry.shapes import (
    TOUCH,
    Shape,
    centred_box,
    chord,
    disc,
    gap,
    gap_to_point,
    hull,
    overlaps,
    shared_area,
    touches,
    within,
)
from tests.rules.movement.drill import about, seeded

lengths = st.integers(-60, 60).map(lambda n: n / 10)
sizes = st.integers(5, 60).map(lambda n: n / 10)
bearings = st.integers(0, 359)
points = st.tuples(lengths, lengths)
poses = st.builds(Pose, lengths, lengths, bearings)
boxes = st.builds(centred_box, poses, sizes, sizes)


def square(x, y):
    return centred_box(Pose(x, y, 0), 2, 2)


def slid(shape, bearing, inches):
    return Shape([along(point, bearing, inches) for point in shape.points])


@pytest.mark.parametrize(("bearing", "step"), [(0, (0, 1)), (90, (1, 0)), (180, (0, -1)), (270, (-1, 0))])
def test_bearings_run_clockwise_from_north(bearing, step):
    assert (heading(bearing), bearing_to((0, 0), step)) == (about(step), bearing)


def test_a_swing_goes_the_shorter_way_round():
    assert (swing(350, 10), swing(10, 350)) == (20, -20)


@seeded(50)
@given(poses, points, points, bearings)
def test_a_swing_carries_a_pose_round_its_pivot_like_a_rigid_body(pose, point, pivot, angle):
    assert pose.to_table(*pose.to_local(point)) == about(point)
    assert pose.swung(pivot, angle).to_local(pivot) == about(pose.to_local(pivot))


def test_sta_6_distances_run_between_nearest_points_and_within_includes_the_limit():
    assert gap(square(0, 0), square(5, 6)) == about(hypot(3, 4))
    assert within(square(0, 0), square(5, 6), 5)
    assert not within(square(0, 0), square(5, 6), 4.9)


@seeded(60)
@given(poses, sizes, sizes, st.sampled_from([0, 0.5, 1]))
def test_bases_set_edge_to_edge_or_corner_to_corner_touch_and_do_not_overlap(pose, width, depth, offset):
    first = centred_box(pose, width, depth)
    second = centred_box(Pose(*pose.to_table(offset * width, depth), pose.facing), width, depth)
    assert touches(first, second)
    assert not overlaps(first, second)


@seeded(60)
@given(boxes, boxes)
def test_the_gap_is_the_least_distance_between_two_outlines(a, b):
    rim = [(x + (u - x) * n / 60, y + (v - y) * n / 60) for (x, y), (u, v) in a.edges for n in range(60)]
    sampled = 0 if a.contains(b.centre) else min(gap_to_point(b, point) for point in rim)
    assert gap(a, b) == about(gap(b, a))
    assert sampled - 0.06 <= gap(a, b) <= sampled + 1e-6


@seeded(80)
@given(boxes, boxes)
def test_shapes_share_area_when_they_overlap_and_not_when_they_are_apart(a, b):
    area = shared_area(a, b)
    assert area == about(shared_area(b, a))
    assert area <= min(a.area, b.area) + 1e-6
    assert area > 0 if overlaps(a, b) else area < 0.1


def test_shared_area_matches_hand_worked_cases():
    assert shared_area(square(0, 0), square(1, 1)) == about(1)
    assert shared_area(disc((1, 0), 1), square(0, 0)) == about(pi / 2)


@seeded(50)
@given(st.lists(boxes, min_size=1, max_size=4))
def test_a_hull_holds_every_point_and_has_no_corner_of_its_own(shapes):
    corners = [point for shape in shapes for point in shape.points]
    outline = hull(corners)
    assert all(outline.contains(point, 1e-6) for point in corners)
    assert all(min(dist(point, corner) for corner in corners) < 1e-6 for point in outline.points)


@seeded(60)
@given(boxes, points, points)
def test_a_chord_is_the_part_of_a_line_that_is_inside(shape, start, end):
    enter, leave = chord(shape, start, end) or (2, 2)
    for fraction in (n / 20 for n in range(21)):
        point = along(start, bearing_to(start, end), dist(start, end) * fraction)
        assert shape.contains(point) if enter <= fraction <= leave else not shape.contains(point, -2 * TOUCH)


def test_a_passage_runs_from_meeting_to_parting_and_sliding_along_an_edge_is_none():
    assert passage(square(0, 0), (0, 1), 20, square(1, 5)) == about((3, 7))
    assert passage(square(0, 0), (0, 1), 20, square(2, 5)) is None


@seeded(100)
@given(boxes, boxes, st.integers(-40, 40), st.sampled_from([0, 1]))
def test_an_approach_goes_right_up_to_the_margin_and_never_inside_it(mover, fixed, veer, margin):
    assume(gap(mover, fixed) > margin + 0.1)
    bearing = bearing_to(mover.centre, fixed.centre) + veer
    room = approach(mover, heading(bearing), 15, fixed, margin)
    for stage in (slid(mover, bearing, room * n / 10) for n in range(11)):
        assert not overlaps(stage, fixed, 2 * TOUCH)
        assert gap(stage, fixed) >= margin - TOUCH
    assert room == 15 or gap(slid(mover, bearing, room), fixed) == about(margin)


@seeded(50)
@given(boxes, bearings)
def test_the_room_inside_a_table_ends_at_its_edge(shape, bearing):
    shape = slid(shape, 45, 30)
    end = slid(shape, bearing, room_inside(shape, heading(bearing), 72, 48))
    assert min(end.west, end.south, 72 - end.east, 48 - end.north) == about(0)
