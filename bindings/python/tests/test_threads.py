import multiprocessing
import os
import signal
import sys
import threading
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import contextmanager

import numpy as np
import pytest

import moonnavkit as mnk


def test_another_thread_runs_during_a_long_call():
    field = mnk.Field(np.ones((700, 700)), (0, 0), backend="reference", solve=False)
    events, has_begun = [], threading.Event()

    def solve():
        has_begun.set()
        field.repair()
        events.append("solved")

    # The interpreter then changes threads only where one lets go of it.
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        worker = threading.Thread(target=solve)
        worker.start()
        has_begun.wait()
        events.append("ran")
        worker.join()
    finally:
        sys.setswitchinterval(interval)
    assert events == ["ran", "solved"]


def test_threads_that_share_everything_end_with_exact_fields():
    grid, overlay = mnk.Grid(np.ones((40, 40))), mnk.Grid(np.ones((40, 40)))
    view = mnk.View(grid, overlay=overlay)
    body = mnk.Clearance(view, radius=1)
    fields = [mnk.Field(ground, (39, 39)) for ground in (grid, view, body)]
    crowd, search = mnk.Crowd(), mnk.Search(view)
    agents = mnk.make_agents([(1, 1), (2, 2), (3, 3)], radius=0.3, speed=3, field=[0, 1, 2])
    chores = [
        lambda random: grid.__setitem__(tuple(random.integers(5, 35, 2)), random.integers(3)),
        lambda _: (view.update(), body.update()),
        lambda random: fields[random.integers(3)].repair(),
        lambda random: fields[random.integers(3)].way_in((9, 9), walls=overlay),
        lambda random: fields[random.integers(3)].costs(),
        lambda random: crowd.step(grid, agents, 0.03, fields=list(random.permutation(fields))),
        lambda _: crowd.write_congestion(grid, agents, overlay),
        lambda _: (overlay.add_speed_mask(overlay), overlay.add_speed_mask(view)),
        lambda _: search.run((0, 0), (39, 39)),
    ]

    def work(seed):
        random = np.random.default_rng(seed)
        for _ in range(200):
            chores[random.integers(len(chores))](random)

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(work, range(8)))
    for field in fields:
        field.repair()
        assert field.checksum() == mnk.Field(field.grid, (39, 39), backend="reference").checksum()


def test_a_grid_reaches_another_process():
    grid = mnk.Grid([[1, 2, 3]])
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        assert pool.submit(mnk.cost_matrix, grid, [(0, 0), (2, 0)]).result().tolist() == [
            [0, 5],
            [3, 0],
        ]


@pytest.mark.parametrize("key", [lambda y: y, lambda y: [y], lambda y: np.s_[y, ::2]])
def test_no_thread_undoes_the_edit_of_another(key):
    grid = mnk.Grid(np.ones((400, 400)))
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda y: grid.__setitem__(key(y), 9), range(400)))
    assert (grid.weights[:, 0] == 9).all()


@contextmanager
def again_and_again(work):
    is_done = threading.Event()

    def repeat():
        while not is_done.is_set():
            work()

    with ThreadPoolExecutor(1) as pool:
        worker = pool.submit(repeat)
        try:
            yield
        finally:
            is_done.set()
        worker.result()


def test_orders_that_are_given_during_steps_all_survive():
    grid, crowd = mnk.Grid(np.ones((64, 64))), mnk.Crowd()
    agents = mnk.make_agents(np.mgrid[1:41, 1:41].reshape(2, -1).T, radius=0.3, speed=1)
    with again_and_again(lambda: crowd.step(grid, agents, 0.01)):
        for index in range(100):
            crowd.send(grid, agents, (60, 60 - index % 3), which=index)
            time.sleep(0.001)
            agents["order"][100 + index] = mnk.Order.HOLD
    assert agents["order"][:200].tolist() == [mnk.Order.FOLLOW] * 100 + [mnk.Order.HOLD] * 100


def test_options_that_threads_set_all_survive():
    field = mnk.Field(np.ones((200, 200)), (0, 0))
    with again_and_again(lambda: field.set_options(movement="8-way")):
        for limit in range(1000, 1200):
            field.set_options(cost_limit=limit)
            assert field.cost_limit == limit


@pytest.mark.skipif(not hasattr(os, "fork"), reason="this platform cannot fork")
@pytest.mark.filterwarnings("ignore:.*use of fork:DeprecationWarning")
def test_a_child_that_was_forked_in_mid_call_can_use_everything():
    grid, crowd = mnk.Grid(np.ones((300, 300))), mnk.Crowd()
    agents = mnk.make_agents([(1, 1)], radius=0.3, speed=1)
    fields = [mnk.Field(grid, (0, 0))]
    with (
        again_and_again(lambda: mnk.Field(grid, (9, 9), backend="reference")),
        again_and_again(lambda: crowd.step(grid, agents, 0.01, fields=fields)),
    ):
        for _ in range(10):
            time.sleep(0.002)
            if (child := os.fork()) == 0:
                try:
                    signal.signal(signal.SIGALRM, signal.SIG_DFL)
                    signal.alarm(20)
                    grid[0, 1] = 5
                    fields[0].repair()
                    crowd.step(grid, agents, 0.01)
                    os._exit(fields[0].cost((2, 0)))
                finally:
                    os._exit(99)
            assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == 4
