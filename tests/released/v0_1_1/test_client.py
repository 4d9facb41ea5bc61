"""What the Python manual of release 0.1.1 shows. It is never edited to suit a change."""

import pickle

import numpy as np
import pytest

import moonnavkit as mnk


@pytest.fixture
def weights():
    cells = np.ones((40, 60), int)
    cells[:30, 20] = 0
    cells[10:25, 35:45] = 6
    return cells


def test_queries(weights):
    field = mnk.Field(weights, [(55, 5), (55, 35)], movement="8-way")
    assert (field.cost((2, 2)), field.next((2, 2)), field.goal((2, 2))) == (5118, (2, 3), 1)
    assert field.costs()[0, 20] == mnk.UNREACHABLE and field.distances()[0, 20] == np.inf
    assert (field.goal_indices()[2, 2], field.directions()[2, 2]) == (1, 2)
    assert field.costs_at([(2, 2)]).tolist() == [5118]
    assert field.next_cells([(2, 2)]).tolist() == [[2, 3]]
    assert field.headings([(50.5, 5.5)]).tolist() == [[1, 0]]
    assert field.optimal_moves((54, 5)) == ["+x"]
    assert field.waypoints((2, 2)).tolist() == [[2, 2], [19, 30], [55, 35]]
    assert field.path((2, 2))[-1].tolist() == [55, 35]
    assert field.would_cut_off((20, 30, 1, 10), [(2, 2)])


def test_edits(weights):
    field = mnk.Field(weights, (55, 5))
    field.grid[30:, 20] = 0
    field.repair()
    assert field.cost((2, 2)) is None
    field.set_goals((5, 5), solve=False)
    with pytest.raises(RuntimeError):
        field.cost((2, 2))
    field.cover([(2, 2)])
    assert (field.cost((2, 2)), field.reachable_cells, field.step(100)) == (6, 83, True)


def test_tables_and_routes(weights):
    stations = [(2, 2), (10, 38), (55, 5)]
    assert mnk.cost_matrix(weights, stations)[0].tolist() == [0, 44, 106]
    assert mnk.distance_tables(weights, stations, dtype=np.uint16)[2, 2, 2] == 106
    assert mnk.Search(weights).run((2, 2), (55, 5)).cost == 106


def test_worlds_and_views(weights):
    floors = mnk.Grid(np.ones((8, 16)))
    floors.enclose((0, 0, 8, 8))
    floors.set_links([(1, 1, 9, 1, 12)])
    field = mnk.Field(pickle.loads(pickle.dumps(floors)), (10, 1))
    assert (field.cost((0, 1)), field.is_at_link((1, 1))) == (14, True)
    reach = mnk.Field(np.ones((9, 9)), (4, 4), movement="hex", outward=True, cost_limit=3)
    assert reach.reachable_cells == 19
    tanks = mnk.View(weights, table=[0, 1, 1, 1, 1, 1, 0])
    roomy = mnk.Clearance(tanks, radius=1.5)
    tanks.update()
    roomy.update()
    assert mnk.Field(roomy, (55, 5)).cost((2, 2)) == 108


def test_robots(tmp_path):
    grid = mnk.Grid.from_occupancy(np.zeros((20, 20), np.int8), free_weight=63)
    grid.frame = mnk.Frame(cell_size=0.5)
    roomy = mnk.Clearance(grid, radius=0.22, falloff=(0.7, 3))
    start, goal = grid.frame.to_cells([(1, 1), (8, 8)])
    plan = mnk.Field(roomy, roomy.goals_near(goal, 0.5), starts=start, movement="any-angle")
    assert plan.polyline((1, 1), spacing=0.05)[-1].tolist() == [8.25, 8.25]

    grid = mnk.Grid(np.ones((1, 3)))
    grid.write_occupancy(np.array([[1, 2, 3]], np.int8))
    grid.write_costmap(np.array([[7]], np.uint8), at=(2, 0))
    grid.add_keep_out_mask(mnk.Grid([[0, 1, 1]]))
    grid.add_speed_mask(mnk.Grid([[1, 51, 1]]))
    assert grid.weights.tolist() == [[0, 4, 8]]

    (tmp_path / "yard.txt").write_text("The yard\n.#\n..\n")
    with pytest.warns(mnk.MapWarning):
        assert mnk.Grid.load(tmp_path / "yard.txt").shape == (2, 2)


def test_crowds(weights):
    hall, crowd = mnk.Grid(weights), mnk.Crowd()
    agents = mnk.make_agents([(2, 2), (2, 4)], radius=0.4, speed=6)
    crowd.send(hall, agents, (12, 3), which=[0])
    crowd.step(hall, agents, 2.5)
    assert (agents["state"] == mnk.AgentState.ARRIVED).tolist() == [True, False]
    agents = mnk.make_agents([(2, 2)], radius=0.4, speed=6, field=0)
    crowd.step(hall, agents, 2.5, fields=[mnk.Field(hall, (12, 3))])
    assert agents["state"][0] == mnk.AgentState.ARRIVED


def test_errors(tmp_path):
    with pytest.raises(ValueError):
        mnk.Grid([[-1]])
    with pytest.raises(OSError):
        mnk.Grid.load(tmp_path / "absent.map")
    with pytest.raises(OverflowError):
        mnk.Field(np.full((1, 40_000), 65_535), (0, 0))
    with pytest.warns(RuntimeWarning):
        mnk.Field([[0, 1]], (0, 0))
