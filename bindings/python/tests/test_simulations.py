import numpy as np
import pytest

import moonnavkit as mnk


def block(side, at, spacing=1.0):
    return np.indices((side, side)).reshape(2, -1).T * spacing + at


def run(sim, seconds):
    events = []
    for _ in range(seconds * 20):
        sim.step(0.05)
        events += sim.events()["kind"].tolist()
    return events


def test_a_squad_marches_round_a_wall_that_is_put_in_its_way():
    grid = mnk.Grid(np.ones((40, 60), int))
    sim = mnk.Simulation(grid)
    squad = sim.add(block(4, (5, 18)), 0.4, 3)
    sim.move(squad, (30, 30), formation=True)
    sim.move_into(squad, (50, 5, 8, 8), queued=True)
    run(sim, 1)
    grid[10:, 40] = 0
    assert run(sim, 30) == [mnk.EventKind.ARRIVED] * 16
    units = sim.read()
    assert (units["id"] == squad).all() and (units["state"] == mnk.AgentState.ARRIVED).all()
    assert (
        np.abs(units["position"] - (54, 9)).max() < 6 and (units["radius"] == np.float32(0.4)).all()
    )
    assert sim.field_count == 0 and len(sim) == 16


def test_commands_and_changes_reach_the_units():
    sim = mnk.Simulation(np.ones((40, 40), int), full_speed_weight=1, budget=5000)
    driven, holder, chaser, thrown = sim.add([(5, 5), (20, 20), (20, 35), (30, 5)], 0.4, 3, team=3)
    sim.drive(driven, (9, 0))
    sim.set_speed(driven, 1)
    sim.hold(holder)
    sim.set_radius(holder, 1)
    sim.chase(chaser, holder, range=2)
    sim.teleport(thrown, (30, 10))
    sim.knock_back(thrown, (0, 2))
    assert run(sim, 5) == [mnk.EventKind.IN_RANGE]
    units = sim.read([driven, holder, chaser, thrown])
    assert np.allclose(units["position"], [(10, 5), (20, 20), (20, 23.4), (30, 12)], atol=0.2)
    assert np.allclose(units["velocity"][0], (1, 0)) and (units["team"] == 3).all()
    sim.stop(driven)
    sim.remove(holder)
    assert sim.read([driven, holder, chaser])["state"].tolist() == [
        mnk.AgentState.IDLE,
        0,
        mnk.AgentState.IDLE,
    ]
    assert sim.read(holder)["id"] == 0


def test_queries_are_single_or_in_batches():
    sim = mnk.Simulation(np.ones((20, 20), int))
    blue, red = sim.add([(2, 2), (4, 2)], 0.4, 3), sim.add([(15, 15)], 0.4, 3, team=5)
    assert sim.in_circle((2, 2), 1).tolist() == [blue[0]]
    assert [len(ids) for ids in sim.in_circle([(3, 2), (9, 9)], 2)] == [2, 0]
    assert sim.in_box((20, 20, 0, 0), teams=5).tolist() == [red[0]]
    assert len(sim.in_box([(0, 0, 20, 20)], teams=[])[0]) == 0
    assert sim.nearest((0, 0), teams=[5, 6]) == red[0] and sim.nearest((9, 9), radius=1) == 0
    assert sim.nearest(sim.read(blue)["position"], exclude=blue).tolist() == blue[::-1].tolist()


def test_workers_and_a_save_change_nothing():
    grid = mnk.Grid(np.ones((90, 200), int))
    alone, shared = mnk.Simulation(grid), mnk.Simulation(grid, workers=3)
    alone.move(alone.add(block(60, (5, 5), 1.2), 0.4, 3), (190, 45))
    run(alone, 1)
    shared.load(alone.save())
    run(alone, 1), run(shared, 1)
    assert alone.save() == shared.save() and alone.read()["velocity"].any()

    ends = []
    for workers in (1, 3):
        crowd, agents = (
            mnk.Crowd(workers=workers),
            mnk.make_agents(block(60, (5, 5), 1.2), radius=0.4, speed=3),
        )
        crowd.send(grid, agents, (190, 45))
        crowd.step(grid, agents, 1)
        ends.append(agents.tobytes())
    assert ends[0] == ends[1]


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda sim, ids: sim.add([(50, 1)], 0.4, 3), ValueError, "off the 9 x 9 grid"),
        (lambda sim, ids: sim.add([(1, 1)], 0.4, 3, team=1.5), ValueError, "team is 1.5"),
        (lambda sim, ids: sim.move(ids, (1, np.nan)), ValueError, "finite"),
        (lambda sim, ids: sim.move(ids > 0, (1, 1)), TypeError, "is a mask"),
        (lambda sim, ids: sim.chase(ids, ids[0]), ValueError, "itself"),
        (lambda sim, ids: sim.remove(-1), ValueError, "units is -1"),
        (lambda sim, ids: sim.in_circle((1, 1), 2, teams=32), ValueError, "from 0 to 31"),
        (lambda sim, ids: sim.nearest([(1, 1)] * 3, exclude=ids), ValueError, "for 3 points"),
        (lambda sim, ids: sim.load(sim.save()[:-1]), ValueError, "damaged"),
        (lambda sim, ids: sim.read()["position"].fill(0), ValueError, "read-only"),
        (lambda sim, ids: sim.step(-1), ValueError, "seconds"),
    ],
)
def test_mistakes_are_named_and_change_nothing(call, error, words):
    sim = mnk.Simulation(np.ones((9, 9), int))
    ids = sim.add([(2, 2), (4, 4)], 0.4, 3)
    before = sim.save()
    with pytest.raises(error, match=words):
        call(sim, ids)
    assert sim.save() == before


def test_a_paused_unit_changes_sides_and_then_arrives_by_a_building():
    grid = mnk.Grid(np.ones((20, 40), int))
    grid[5:15, 25:35] = 0
    sim = mnk.Simulation(grid)
    unit = sim.add([(5, 10)], 0.4, 3)
    sim.move(unit, (28, 10), tolerance=5)
    sim.set_paused(unit, True)
    sim.set_team(unit, 4)
    sim.set_mass(unit, 2)
    assert run(sim, 1) == []
    assert sim.read()["team"].tolist() == [4]
    sim.set_paused(unit, False)
    assert run(sim, 10) == [mnk.EventKind.ARRIVED]
