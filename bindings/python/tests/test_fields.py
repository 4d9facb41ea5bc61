import io

import numpy as np
import pytest
from PIL import Image

import moonnavkit as mnk
from oracle import as_floats, costs_to_each, open_cells, random_weights

RULES = [
    {},
    {"outward": True},
    {"movement": "8-way"},
    {"movement": "8-way", "corners": "one-open"},
    {"movement": "8-way", "corners": "ignore", "outward": True},
]


@pytest.mark.parametrize("rules", RULES, ids=str)
def test_costs_are_those_of_scipy_before_and_after_edits(rules):
    for seed in range(25):
        random = np.random.default_rng(seed)
        weights = random_weights(random)
        weights[0, 0] = 1
        goals = open_cells(random, weights, 3)
        extras = random.integers(0, 50, len(goals))
        field = mnk.Field(weights, np.column_stack([goals, extras]), **rules)
        for _ in range(2):
            expected = (costs_to_each(weights, goals, **rules) + extras[:, None, None]).min(0)
            assert np.array_equal(as_floats(field.costs()), expected), seed
            assert np.array_equal(field.distances(), expected / field.unit), seed
            patch = random.random(weights.shape) < 0.03
            patch[goals[:, 1], goals[:, 0]] = False
            field.grid[patch] = weights[patch] = random.integers(0, 3)
            field.repair()


@pytest.mark.parametrize("movement", ["4-way", "8-way"])
def test_tables_matrices_and_searches_are_those_of_scipy(movement):
    for seed in range(15):
        random = np.random.default_rng(seed)
        weights = random_weights(random)
        weights[0, 0] = 1
        stations = open_cells(random, weights, 5)
        tables = costs_to_each(weights, stations, movement)
        found = mnk.distance_tables(weights, stations, movement=movement)
        assert np.array_equal(as_floats(found), tables)
        matrix = tables[:, stations[:, 1], stations[:, 0]].T
        found = mnk.cost_matrix(weights, stations, movement=movement)
        assert np.array_equal(as_floats(found), matrix)
        limited = mnk.cost_matrix(weights, stations, stations[:2], movement=movement, cost_limit=99)
        assert np.array_equal(as_floats(limited), np.where(matrix < 99, matrix, np.inf)[:, :2])
        route = mnk.Search(weights, movement=movement, trace=True).run(stations[0], stations[-1])
        assert (np.inf if route.cost is None else route.cost) == matrix[0, -1]
        assert len(route.trace) == route.expansions


def test_short_tables_refuse_a_cost_that_does_not_fit():
    tables = mnk.distance_tables([[1, 0, 1, 4]], [(3, 0)], dtype=np.uint16)
    assert tables.dtype == np.uint16
    assert tables.tolist() == [[[mnk.UNREACHABLE_16] * 2 + [4, 0]]]
    with pytest.raises(ValueError, match="65535"):
        mnk.distance_tables([[1, 65535]], [(1, 0)], dtype=np.uint16)
    with pytest.raises(ValueError, match=r"stations\[1\] is \(0, 3\), which is off the grid"):
        mnk.cost_matrix([[1, 1, 1, 1]], [(0, 0), (0, 3)])
    assert mnk.cost_matrix([[1]], []).shape == (0, 0)
    assert mnk.distance_tables([[1]], []).shape == (0, 1, 1)


def test_points_are_x_then_y_in_every_query():
    field = mnk.Field([[1, 1, 1, 1], [1, 0, 0, 1]], [(3, 1, 0), (0, 1, 99)])
    assert field.path((2, 0)).tolist() == [[2, 0], [3, 0], [3, 1]]
    assert (field.cost((2, 0)), field.next((2, 0)), field.goal((2, 0))) == (2, (3, 0), 0)
    assert (field.cost((1, 1)), field.next((3, 1)), field.goal((9, 9))) == (None, None, None)
    assert field.path((1, 1)).shape == (0, 2)
    assert field.costs((2, 0, 2, 1)).tolist() == [[2, 1]]
    assert field.costs_at([[(2, 0)], [(1, 1)]]).tolist() == [[2], [mnk.UNREACHABLE]]
    assert field.next_cells([(2, 0), (3, 1), (1, 1)]).tolist() == [[3, 0], [3, 1], [1, 1]]
    assert field.directions()[1].tolist() == [3, *[mnk.DIRECTION_NONE] * 2, mnk.DIRECTION_GOAL]
    assert field.goal_indices()[0].tolist() == [0] * 4
    assert field.headings([(1.5, 0.5), (3.5, 1.5)]).tolist() == [[1, 0], [0, 0]]
    assert field.waypoints((0, 0)).tolist() == [[0, 0], [3, 0], [3, 1]]
    assert field.nearest((2, 1), 1) == (3, 1)
    assert field.way_in((2, 1)).tolist() == [[2, 1], [3, 1]]
    assert field.would_cut_off((2, 0), [(1, 0)]) is False
    assert field.would_cut_off((0, 0, 1, 2), [(0, 1)]) is True
    mask = np.array([[0, 0, 0, 0], [0, 0, 0, 1]], bool)
    assert mnk.Field(field.grid, mask).cost((2, 0)) == 2


def test_covering_and_slices_give_the_field_of_a_plain_build():
    grid = mnk.Grid(np.ones((200, 200)))
    field = mnk.Field(grid, (100, 100), starts=[(110, 100)], margin=2)
    assert (field.cost_limit, field.cost((150, 100))) == (13, None)
    assert field.checksum() == mnk.Field(grid, (100, 100), cost_limit=13).checksum()
    field.extend((150, 100))
    assert field.cost((150, 100)) == 50
    field.set_goals((0, 0), solve=False)
    assert field._repr_png_() is None
    with pytest.raises(RuntimeError, match="step or repair"):
        field.costs()
    twin, steps = field.copy(), 1
    while not field.step(2000):
        steps += 1
    assert steps > 5
    assert (field.cost_limit, field.reachable_cells, field.progress) == (None, 40000, 1)
    assert field.checksum() == mnk.Field(grid, (0, 0), backend="reference").checksum()
    assert twin.step(10**9, starts=(3, 0))
    assert twin.cost_limit == 4


def test_options_change_one_at_a_time():
    field = mnk.Field(np.ones((9, 9)), (0, 0), movement="8-way", cost_limit=200)
    field.set_options(step_costs=(2, 3))
    assert (field.movement, field.cost_limit, field.cost((2, 1))) == ("8-way", 200, 5)
    field.set_options(cost_limit=None)
    assert field.cost_limit is None
    field.set_options(movement="4-way", step_costs=None)
    assert field.cost((2, 1)) == 3


def test_an_empty_field_warns_and_an_overflow_raises():
    with pytest.warns(RuntimeWarning, match=r"\(0, 2\) is off the grid"):
        mnk.Field([[1, 1, 1]], (0, 2))
    with pytest.warns(RuntimeWarning, match=r"\(1, 0\) is blocked"):
        field = mnk.Field([[1, 0, 1, 1]], (1, 0))
    assert field.goal_status(0) == "blocked"
    field.set_goals(field.grid.goals_near((1, 0), 1))
    assert field.path((3, 0)).tolist() == [[3, 0], [2, 0]]
    with pytest.raises(OverflowError):
        mnk.Field(np.full((1, 40000), 65535), (0, 0))


def test_worlds():
    grid = mnk.Grid(np.ones((4, 8)))
    grid.enclose((0, 0, 4, 4))
    grid.set_links([(1, 1, 5, 1, 12)])
    grid.set_thin_wall((5, 1), "+x")
    field = mnk.Field(grid, (6, 1))
    assert (field.cost((0, 1)), field.is_at_link((1, 1))) == (16, True)
    assert (field.optimal_moves((1, 1)), field.optimal_moves((5, 1))) == (["link"], ["+y", "-y"])
    assert grid.barriers[1, 5] == 1 << mnk.DIRECTIONS.index("+x")
    assert (grid.has_line_of_sight((5, 1), (6, 1)), grid.has_line_of_travel((5, 1), (6, 1))) == (
        True,
        False,
    )
    assert grid.nearest_reachable((7, 3), (0, 3)) == (4, 3)
    lane = mnk.Grid([[1, 1, 1]])
    lane.make_one_way((0, 0, 3, 1), "+x")
    assert mnk.cost_matrix(lane, [(0, 0), (2, 0)]).tolist() == [[0, 2], [mnk.UNREACHABLE, 0]]
    assert mnk.Field(np.ones((9, 9)), (4, 4), movement="hex", cost_limit=3).reachable_cells == 19


def test_frames_convert_both_ways_and_keep_their_precision():
    frame = mnk.Frame((500000.25, 5e6), 0.1, (0.6, 0.8))
    cells = np.random.default_rng(1).integers(-50, 50, (3, 5, 2))
    for layout in (None, "odd-rows", "axial"):
        positions = frame.to_world(cells, hex_layout=layout)
        assert np.array_equal(frame.to_cells(positions, hex_layout=layout), cells)
    field = mnk.Field(mnk.Grid([[1, 1, 1]], frame=frame), (1, 0))
    headings = field.headings(frame.to_world([(0, 0), (2, 0)]))
    assert headings == pytest.approx(np.array([[0.6, 0.8], [-0.6, -0.8]]), abs=1e-3)
    assert field.distances().tolist() == [[0.1, 0, 0.1]]
    with pytest.raises(ValueError, match="too far"):
        frame.to_cells((1e300, 0))


def test_views_and_clearances_follow_their_source_when_told():
    kinds = mnk.Grid(np.ones((9, 9)))
    view = mnk.View(kinds, [0, 2, 0], overlay=np.full((9, 9), 3))
    body = mnk.Clearance(view, radius=1)
    field = mnk.Field(body, (8, 4))
    kinds[:3, 4] = 2
    assert (view[0, 4], field.is_current) == (4, True)
    view.update()
    body.update()
    assert (view[0, 4], body[3, 4], body[4, 4], field.is_current) == (0, 0, 4, False)
    field.repair()
    assert field.would_cut_off((4, 5, 1, 4), [(0, 4)])
    assert len(field.way_in((3, 1))) == 2
    for derived in (view, body):
        with pytest.raises(TypeError, match="read-only"):
            derived[0, 0] = 1
        assert type(derived.copy()) is mnk.Grid


def test_a_notebook_shows_walls_goals_and_cut_off_cells():
    field = mnk.Field([[1, 1, 0, 1]], (0, 0))
    pixels = np.asarray(Image.open(io.BytesIO(field._repr_png_())))
    goal, route, wall, cut_off = pixels[0, ::32].tolist()
    assert (goal, wall, cut_off) == ([255] * 3, [17, 20, 28], [120, 124, 132])
    assert route not in (goal, wall, cut_off)
    assert Image.open(io.BytesIO(mnk.Grid(np.ones((3, 5000)))._repr_png_())).size == (1000, 1)


def test_a_blocked_goal_in_a_table_is_warned_of():
    with pytest.warns(RuntimeWarning, match=r"\(0, 0\) is blocked"):
        tables = mnk.distance_tables([[0, 1, 1]], [(2, 0), (0, 0)])
    assert tables[0, 0, 1] == 1
    with pytest.warns(RuntimeWarning, match=r"\(0, 0\) is blocked"):
        mnk.cost_matrix([[0, 1, 1]], [(2, 0), (0, 0)])
