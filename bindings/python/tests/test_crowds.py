import numpy as np
import pytest

import moonnavkit as mnk


def hall():
    grid = mnk.Grid(np.ones((16, 24)))
    grid[:12, 12] = 0
    return grid, np.mgrid[1:6, 1:9].reshape(2, -1).T + 0.5


def test_sent_agents_arrive_in_place_through_any_view_of_the_array():
    grid, places = hall()
    units = np.zeros(2 * len(places), [("name", "U3"), ("body", mnk.AGENT_DTYPE)])
    units["name"], agents = "orc", units["body"][::2]
    agents[:] = mnk.make_agents(places, radius=0.3, speed=4)
    crowd, is_sent = mnk.Crowd(), np.arange(len(agents)) > 0
    crowd.send(grid, agents, (20, 4), which=is_sent)
    for _ in range(600):
        crowd.step(grid, agents, 1 / 30)
        x, y = grid.frame.to_cells(agents["position"]).T
        assert grid[y, x].all()
    assert np.array_equal(agents["state"] == mnk.AgentState.ARRIVED, is_sent)
    assert np.array_equal(agents["position"][:, 0] > 12, is_sent)
    assert (units["name"] == "orc").all()


def test_a_copy_replays_the_same_bits_on_another_back_end():
    grid, places = hall()
    field = mnk.Field(grid, (20, 4), movement="any-angle")
    agents = mnk.make_agents(places, radius=0.3, speed=4, field=np.arange(len(places)) % 2)
    twins = agents.copy()
    for crowd, these in ((mnk.Crowd(), agents), (mnk.Crowd(backend="portable"), twins)):
        for _ in range(100):
            crowd.step(grid, these, 1 / 30, fields=[field, field])
    assert agents.tobytes() == twins.tobytes()
    assert (agents["position"] != places).all()


def test_agents_that_are_held_up_or_outside_their_field_are_told():
    lane, crowd = mnk.Grid(np.ones((1, 30))), mnk.Crowd()
    field = mnk.Field(lane, (29, 0), cost_limit=10)
    agents = mnk.make_agents([(0.5, 0.5), (22.5, 0.5), (25.5, 0.5)], radius=0.45, speed=1, field=0)
    agents[2]["order"] = mnk.Order.HOLD
    for _ in range(200):
        crowd.step(lane, agents, 1 / 30, fields=[field])
    assert (crowd.held_up_seconds(agents) > 1).tolist() == [False, True, False]
    assert crowd.is_outside_field(agents).tolist() == [True, False, False]


def test_a_jam_raises_weights():
    grid, places = hall()
    agents, crowd, busy = mnk.make_agents(places, radius=0.45, speed=4), mnk.Crowd(), grid.copy()
    crowd.write_congestion(grid, agents, busy)
    assert busy[4, 3] > busy[4, 20]
    with pytest.raises(ValueError, match="grid.copy"):
        crowd.write_congestion(grid, agents, grid)


def test_bad_agents_are_refused_and_none_moves():
    grid, places = hall()
    agents, crowd = mnk.make_agents(places, radius=0.3, speed=4), mnk.Crowd()
    crowd.send(grid, agents, [(20, 4, 2, 2)])
    agents["radius"][7] = np.nan
    before = agents.tobytes()
    with pytest.raises(ValueError, match=r"agents\[7\].radius"):
        crowd.step(grid, agents, 0.1)
    assert agents.tobytes() == before
    with pytest.raises(TypeError, match="AGENT_DTYPE"):
        crowd.step(grid, places, 0.1)
    with pytest.raises(ValueError, match="read-only"):
        crowd.step(grid, np.broadcast_to(agents, agents.shape), 0.1)
    with pytest.raises(ValueError, match="speed has the shape"):
        mnk.make_agents(places, radius=1, speed=[1, 2])
    crowd.step(grid, agents[:0], 0.1)


def test_a_stale_order_and_a_far_origin_are_refused():
    grid, crowd = mnk.Grid(np.ones((9, 9))), mnk.Crowd()
    agents = mnk.make_agents([(4.5, 2.5), (4.5, 6.5)], radius=0.4, speed=1.4, field=0)
    crowd.send(grid, agents, (0, 6), which=1)
    with pytest.raises(ValueError, match=r"agents\[0\].field is 0, which is no destination"):
        crowd.step(grid, agents, 1 / 30)
    grid.frame = mnk.Frame((500_000, 5_400_000), 30)
    with pytest.raises(ValueError, match="move the origin"):
        crowd.step(grid, agents[1:], 1 / 30)
