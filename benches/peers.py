"""Races the library against libtcod and dijkstra3d, in one process.

cargo build --release && pip install -r benches/requirements.txt && python3 benches/peers.py
"""

import argparse
import ctypes
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import dijkstra3d
import numpy as np
import tcod.path
from numpy.typing import NDArray

Weights = NDArray[np.uint16]
Costs = NDArray[np.uint32]

SIDE = 1024
GOAL = (SIDE // 2, SIDE // 2)
TCOD_UNREACHABLE = 0x7FFFFFFF
MOVE_8 = 1
CORNERS_IGNORE = 2


class Field:
    """A warm field, rebuilt through the C ABI. Diagonals cut corners, as the peers' do."""

    def __init__(self, library: ctypes.CDLL, weights: Weights, diagonals: bool) -> None:
        self.library = library
        self.grid, self.field = ctypes.c_void_p(), ctypes.c_void_p()
        self.goal = (ctypes.c_int32 * 3)(*GOAL, 0)
        movement = (MOVE_8, CORNERS_IGNORE) if diagonals else (0, 0)
        options = (ctypes.c_uint32 * 8)(32, *movement)
        self.call("grid_new", SIDE, SIDE, ctypes.byref(self.grid))
        self.call("grid_write_weights", self.grid, None, weights.ctypes, ctypes.c_size_t(0))
        one = ctypes.c_size_t(1)
        self.call("field_build", self.grid, self.goal, one, options, ctypes.byref(self.field))

    def call(self, name: str, *arguments: object) -> None:
        status = self.library[f"mnk_{name}"](*arguments)
        if status < 0:
            raise RuntimeError(f"mnk_{name} returned {status}")

    def rebuild(self) -> None:
        self.call("field_rebuild", self.field, self.grid, self.goal, ctypes.c_size_t(1))

    def costs(self) -> Costs:
        costs = np.empty((SIDE, SIDE), np.uint32)
        self.call("field_read_costs", self.field, None, costs.ctypes, ctypes.c_size_t(0))
        return costs

    def close(self) -> None:
        self.library.mnk_field_free(self.field)
        self.library.mnk_grid_free(self.grid)


def maps() -> Iterator[tuple[str, Weights]]:
    random = np.random.default_rng(1)
    town = np.ones((SIDE, SIDE), np.uint16)
    for x, y, width, height in random.integers([0, 0, 4, 4], [SIDE, SIDE, 32, 32], (900, 4)):
        town[y : y + height, x : x + width] = 0
    town[GOAL[1], :] = 1
    yield "town", town
    yield "noise", random.integers(1, 10, (SIDE, SIDE), np.uint16)


def best_time(work: Callable[[], object]) -> float:
    times = []
    for _ in range(5):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def race(library: ctypes.CDLL, name: str, weights: Weights, diagonals: bool) -> None:
    field = Field(library, weights, diagonals)
    straight, diagonal = (70, 99) if diagonals else (1, 0)
    theirs = np.empty((SIDE, SIDE), np.int32)

    def with_tcod() -> None:
        theirs[...] = TCOD_UNREACHABLE
        theirs[GOAL[1], GOAL[0]] = 0
        tcod.path.dijkstra2d(theirs, weights, straight, diagonal, out=theirs)

    # It has no walls, so they weigh infinity; and it prices a diagonal as a straight step.
    floats = np.asfortranarray(np.where(weights == 0, np.inf, weights).astype(np.float32).T)

    def with_dijkstra3d() -> None:
        dijkstra3d.parental_field(floats, GOAL, connectivity=8 if diagonals else 4)

    ours, by_tcod, by_dijkstra3d = map(best_time, (field.rebuild, with_tcod, with_dijkstra3d))
    # libtcod charges a step to the cell that it leaves, so costs agree only on even ground.
    costs = field.costs()
    field.close()
    if weights.max() == 1:
        np.testing.assert_array_equal(theirs, np.minimum(costs, TCOD_UNREACHABLE))
    print(
        f"{name:6}{8 if diagonals else 4}-way: {ours * 1e3:.2f} ms;"
        f" tcod takes {by_tcod / ours:.0f}x that, dijkstra3d {by_dijkstra3d / ours:.0f}x"
    )


def main() -> None:
    built = Path(__file__).resolve().parent.parent / "target/release/libmoonnavkit.so"
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("library", nargs="?", type=Path, default=built)
    library = ctypes.CDLL(str(parser.parse_args().library.resolve()))
    for name, weights in maps():
        for diagonals in (False, True):
            race(library, name, weights, diagonals)


if __name__ == "__main__":
    main()
