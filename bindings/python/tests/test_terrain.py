import numpy as np
import pytest

import moonnavkit as mnk


def test_shapes_are_in_world_units():
    grid = mnk.Grid(np.ones((4, 6), int), frame=mnk.Frame((10, 20), 0.5))
    grid.fill_circle((10.5, 20.5), 0.2)
    grid.fill_polygon([(12, 20), (13, 20), (13, 21), (12, 21)], 7)
    grid.fill_polygon([(10.25, 21.75), (11.25, 21.75)], radius=0.1)
    assert grid.weights.tolist() == [
        [0, 0, 1, 1, 7, 7],
        [0, 0, 1, 1, 7, 7],
        [1, 1, 1, 1, 1, 1],
        [0, 0, 0, 1, 1, 1],
    ]
    with pytest.raises(ValueError, match="radius"):
        grid.fill_circle((0, 0), -1)


@pytest.mark.parametrize("hide", [lambda it: it, np.ma.masked_invalid, np.asfortranarray])
def test_heights_make_walls_and_ledges(hide):
    heights = hide(np.array([[0, 0.5, 1, 4, 4, np.nan]] * 2))
    grid = mnk.Grid(np.full((2, 6), 3))
    grid.apply_heights(heights, max_drop=3)
    assert grid.weights[0].tolist() == [3, 3, 3, 3, 3, 0]
    assert grid.barriers[0].tolist() == [0, 0, 1, 0, 0, 0]
    found = grid.heights_at(heights, [(1, 1), (3.1, 1), (5.5, 1)])
    np.testing.assert_array_equal(found, [0.25, 4, np.nan])
    assert grid.heights_at(heights, (1.5, 0)) == 0.5
    with pytest.raises(ValueError, match=r"shape \(6, 2\)"):
        grid.apply_heights(heights.T)
