import copy
import pickle
from pathlib import Path
from types import SimpleNamespace as Message

import numpy as np
import pytest

import moonnavkit as mnk

MAPS = Path(__file__).parents[3] / "maps"


def pose(x, y, z=0.0, w=1.0):
    return Message(position=Message(x=x, y=y), orientation=Message(z=z, w=w))


def test_files_and_their_bytes_give_one_grid():
    grid = mnk.Grid.load(MAPS / "warehouse.yaml", free_weight=63)
    assert (grid.shape, grid.frame, grid.weights.max()) == (
        (320, 600),
        mnk.Frame((-2, -1), 0.05),
        63,
    )
    yaml, image = ((MAPS / f"warehouse.{kind}").read_bytes() for kind in ("yaml", "png"))
    assert np.array_equal(mnk.Grid.from_bytes(yaml, image=image, free_weight=63), grid)


def test_notes_are_warnings_and_refusals_carry_the_message(tmp_path):
    with pytest.warns(mnk.MapWarning, match="line 1 is skipped"):
        assert mnk.Grid.from_bytes(b"Yard\n.#\n..\n", format="text-art").shape == (2, 2)
    with pytest.raises(ValueError, match="weight_scale"):
        mnk.Grid.from_bytes(b"1,2.5\n3,4\n")
    assert mnk.Grid.from_bytes(b"1,2.5\n3,4\n", weight_scale=2)[0, 1] == 5
    with pytest.raises(FileNotFoundError, match="absent.map"):
        mnk.Grid.load(tmp_path / "absent.map")


def test_ros_messages_are_placed_by_their_own_origins():
    info = Message(width=3, height=2, resolution=float(np.float32(0.05)), origin=pose(1.0, 2.0))
    grid = mnk.Grid.from_occupancy(
        Message(info=info, data=[0, 50, 100, -1, 0, 0]), unknown_weight=7
    )
    assert (grid.weights.tolist(), grid.frame) == ([[1, 51, 0], [7, 1, 1]], mnk.Frame((1, 2), 0.05))
    grid.write_occupancy(Message(x=2, y=0, width=1, height=2, data=[3, 4]))
    about = Message(size_x=2, size_y=1, resolution=0.05, origin=pose(0.95, 2.05))
    grid.write_costmap(Message(metadata=about, data=bytes([254, 200])))
    grid.write_costmap([[253]], at=(1, 1))
    assert grid.weights.tolist() == [[1, 51, 4], [201, 0, 5]]
    about.origin = pose(0, 0, 0.5**0.5, 0.5**0.5)
    turned = mnk.Grid.from_costmap(Message(metadata=about, data=[0, 0]))
    assert turned.frame.rotation == pytest.approx((0, 1))
    with pytest.raises(ValueError, match="data has 1 cells, but its message says 3 x 2"):
        mnk.Grid.from_occupancy(Message(info=info, data=[0]))
    with pytest.raises(ValueError, match=r"data\[0, 0\] is 255"):
        grid.write_occupancy([[255]])


def occupancy(x, y, width, data):
    info = Message(width=width, height=len(data) // width, resolution=1.0, origin=pose(x, y))
    return Message(info=info, data=data)


def test_the_other_kind_of_ros_data_is_refused_with_its_own_call():
    grid, cells = mnk.Grid(np.ones((1, 4))), [0, 99, 100, 50]
    about = Message(size_x=4, size_y=1, resolution=1.0, origin=pose(0, 0))
    update = Message(x=0, y=0, width=4, height=1, data=cells)
    for data in (occupancy(0, 0, 4, cells), update, np.array([cells], np.int8)):
        for call in (mnk.Grid.from_costmap, grid.write_costmap):
            with pytest.raises(TypeError, match="from_occupancy or write_occupancy"):
                call(data)
    update = Message(x=0, y=0, size_x=4, size_y=1, data=cells)
    for data in (Message(metadata=about, data=cells), update):
        for call in (mnk.Grid.from_occupancy, grid.write_occupancy):
            with pytest.raises(TypeError, match="from_costmap or write_costmap"):
                call(data)


def test_an_update_lands_in_its_window():
    grid, update = mnk.Grid(np.ones((6, 6))), Message(x=1, y=0, width=1, height=1, data=[100])
    grid.write_occupancy(occupancy(0, 0, 2, [0] * 4))
    grid.write_occupancy(update)
    window = occupancy(3, 3, 2, [0] * 4)
    grid.write_occupancy(window)
    for each in (grid, grid.copy()):
        with pytest.raises(ValueError, match="pass the message that it updates as at"):
            each.write_occupancy(update)
    grid.write_occupancy(update, at=window)
    assert np.argwhere(grid.weights == 0).tolist() == [[0, 1], [3, 4]]


def test_masks():
    grid, mask = mnk.Grid([[10, 10, 10]]), mnk.Grid.from_occupancy([[0, 50, 100]])
    slowed = grid.copy()
    grid.add_keep_out_mask(mask)
    slowed.add_speed_mask(mask, free_weight=10)
    assert (grid.weights.tolist(), slowed.weights.tolist()) == ([[10, 137, 0]], [[10, 20, 10]])


def parts(grid):
    return grid.weights.tolist(), grid.frame, grid.barriers.tolist(), grid.links.tolist()


STORED = (
    [[1, 0, 300], [65535, 2, 3]],
    mnk.Frame((-1.5, 2), 0.05, (0.6, 0.8)),
    [[0, 0, 0], [1, 2, 0]],
    [[0, 0, 2, 1, 7]],
)


def test_a_pickle_of_the_first_version_loads_whole():
    grid, frame = pickle.loads((Path(__file__).parent / "version_1.pickle").read_bytes())
    assert (parts(grid), frame) == (STORED, STORED[1])


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_pickles_and_copies_are_whole(protocol):
    grid = mnk.Grid(STORED[0], frame=STORED[1])
    grid.write_barriers(STORED[2])
    grid.set_links(STORED[3])
    for original in (grid, mnk.View(grid)):
        assert parts(pickle.loads(pickle.dumps(original, protocol))) == STORED
        assert parts(copy.deepcopy(original)) == STORED
    assert pickle.loads(pickle.dumps(grid.frame, protocol)) == grid.frame


def test_a_pickle_from_the_future_is_refused():
    restore, (version, state) = mnk.Grid([[1]]).__reduce__()
    with pytest.raises(ValueError, match="format 2.*upgrade"):
        restore(version + 1, state)
