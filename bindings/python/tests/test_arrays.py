"""Any array of whole numbers gives the same grid, and anything else is refused by name."""

import pickle

import numpy as np
import pytest

import moonnavkit as mnk

WEIGHTS = np.random.default_rng(1).integers(0, 9, (19, 37))
DTYPES = ["i1", "u1", "i2", "u2", ">u2", "i4", ">i4", "u4", "i8", "u8", "f2", "f4", "f8", object]


@pytest.mark.parametrize("dtype", DTYPES)
def test_every_dtype_order_and_stride_gives_the_same_weights(dtype):
    plain = WEIGHTS.astype(dtype)
    spread = np.repeat(np.repeat(plain, 2, 0), 3, 1)[::2, ::3]
    backwards = plain[::-1, ::-1].copy()[::-1, ::-1]
    for weights in (plain, np.asfortranarray(plain), spread, backwards, plain.tolist()):
        assert np.array_equal(mnk.Grid(weights).weights, WEIGHTS)


def test_booleans_broadcasts_and_misaligned_buffers_are_read():
    assert np.array_equal(mnk.Grid(WEIGHTS > 0), WEIGHTS > 0)
    assert mnk.Grid(np.broadcast_to(7, (2, 3))).weights.tolist() == [[7] * 3] * 2
    odd = np.frombuffer(b"\0\1\0\2\0", "<u2", offset=1).reshape(1, 2)
    assert mnk.Grid(odd).weights.tolist() == [[1, 2]]


@pytest.mark.parametrize("bad", [-1, 65536, 1.5, np.nan, np.inf, -np.inf, 2**64, 2**32 + 1])
def test_a_bad_weight_is_named_and_changes_nothing(bad):
    with pytest.raises(ValueError, match=r"weights\[1, 2\] is .*whole number from 0 to 65535"):
        mnk.Grid([[1, 1, 1], [1, 1, bad]])
    grid = mnk.Grid([[1, 2]])
    with pytest.raises(ValueError, match=r"weights\[1\] is"):
        grid[0, :] = [5, bad]
    assert grid.weights.tolist() == [[1, 2]]


@pytest.mark.parametrize(
    ("weights", "error", "words"),
    [
        ([1, 2], ValueError, r"shape \(2,\); it must be \(height, width\)"),
        (np.ones((2, 2, 3)), ValueError, r"shape \(2, 2, 3\)"),
        (np.ones((0, 4)), ValueError, "height"),
        ([[1, 2], [3]], ValueError, "weights is no array"),
        ([["a"]], TypeError, "must hold numbers"),
        ([[1j]], TypeError, "must hold numbers"),
        (None, TypeError, "must hold numbers"),
        (np.ma.masked_equal([[1, 2]], 2), ValueError, "masked"),
        (np.array([[np.inf]], "f2"), ValueError, "is inf"),
        (np.broadcast_to(1, (60000, 60000)), ValueError, "the most is"),
    ],
)
def test_what_is_no_map_is_refused(weights, error, words):
    with pytest.raises(error, match=words):
        mnk.Grid(weights)


KEYS = [
    np.s_[3, 4],
    np.s_[-1, -2],
    np.s_[np.int64(2), 5:9],
    np.s_[2:99, -3],
    np.s_[5:5, :],
    np.s_[::2, ::-3],
    np.s_[4],
    np.s_[...],
    np.s_[[1, 2], [3, 4]],
    WEIGHTS > 6,
]


@pytest.mark.parametrize("key", KEYS, ids=range(len(KEYS)))
def test_indexing_is_that_of_numpy(key):
    grid, twin = mnk.Grid(WEIGHTS), WEIGHTS.copy()
    assert np.array_equal(grid[key], twin[key])
    grid[key] = twin[key] = twin[key] + 100
    assert np.array_equal(grid, twin)


def test_an_edit_to_a_copy_is_refused_and_one_cell_is_a_plain_int():
    grid = mnk.Grid(WEIGHTS)
    for copy in (grid.weights, grid[0], grid.barriers, grid.links):
        with pytest.raises(ValueError, match="read-only"):
            copy[...] = 0
    assert type(grid[0, 0]) is int
    with pytest.raises(IndexError, match=r"\[y, x\] is \(36, 18\)"):
        grid[36, 18]


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda field: field.path((0.5, 0)), ValueError, r"start\[0\] is 0.5"),
        (lambda field: field.cost((2**31, 0)), ValueError, r"cell\[0\] is 2147483648"),
        (lambda field: field.next([(0, 0), (1, 1)]), ValueError, "cell lists 2"),
        (lambda field: field.costs_at([1, 2, 3]), ValueError, r"last axis must be \(x, y\)"),
        (lambda field: field.headings([np.nan, 0]), ValueError, "must be finite"),
        (lambda field: field.costs((0, 0, 2**30, 2**30)), ValueError, "area"),
        (lambda field: field.costs((0, 0, -1, 1)), ValueError, "area"),
        (lambda field: field.costs(dtype=float), ValueError, "uint32 or uint16"),
        (lambda field: field.cover((0, 0), -1), ValueError, "margin is -1"),
        (lambda field: field.set_goals([(0, 0, -5)]), ValueError, r"goals\[0, 2\] is -5"),
        (lambda field: field.set_goals(np.ones((2, 3), bool)), ValueError, "mask of the shape"),
        (lambda field: field.set_goals(np.nonzero(np.eye(3))), ValueError, "rows or columns"),
        (lambda field: field.costs_at(np.nonzero(np.eye(2))), ValueError, "rows or columns"),
        (lambda field: field.set_options(movement=8), ValueError, "one of '4-way', '8-way'"),
        (lambda field: field.set_options(moves="hex"), TypeError, "'moves'"),
        (lambda field: field.set_options(cost_limit=0), ValueError, "give None"),
        (lambda field: field.set_options(step_costs=(2, 3)), ValueError, "8-way movement only"),
        (lambda field: field.grid.set_links([(0, 0, 9, 9, 1)]), ValueError, "links"),
        (lambda field: field.grid.set_thin_wall((0, 0), "east"), ValueError, "side is 'east'"),
    ],
)
def test_a_bad_argument_is_named_and_changes_nothing(call, error, words):
    field = mnk.Field(np.ones((4, 4)), (3, 3))
    before = field.checksum()
    with pytest.raises(error, match=words):
        call(field)
    assert field.is_current
    assert field.checksum() == before


def test_a_goal_that_is_off_the_grid_is_named_and_the_rest_count():
    with pytest.warns(RuntimeWarning, match=r"goals\[1\] is \(1, 5\), which is off") as caught:
        field = mnk.Field(np.ones((2, 6)), [(0, 0), (1, 5)])
    assert [warning.filename for warning in caught] == [__file__]
    assert field.cost((5, 1)) == 6


def test_arithmetic_on_a_grid_never_wraps():
    grid, everywhere = mnk.Grid([[65535, 1], [7, 7]]), np.ones((2, 2), bool)
    for key in (everywhere, np.s_[0:1, 0:2], np.s_[0], np.s_[[0, 0], [0, 1]]):
        with pytest.raises(ValueError, match="is 65536"):
            grid[key] += 1
        with pytest.raises(ValueError, match="is -1"):
            grid[key] -= 2
        with pytest.raises(ValueError, match="is 131070"):
            grid[key] = grid[key] * 2
    assert grid.weights.tolist() == [[65535, 1], [7, 7]]


@pytest.mark.parametrize("key", KEYS, ids=range(len(KEYS)))
def test_arithmetic_in_place_is_that_of_numpy(key):
    grid, twin = mnk.Grid(WEIGHTS), WEIGHTS.copy()
    for array in (grid, twin):
        array[key] += 3
        part = array[key]
        part *= 2
        assert np.array_equal(pickle.loads(pickle.dumps(part)), (WEIGHTS[key] + 3) * 2)
    assert np.array_equal(grid, twin)


def test_a_number_too_large_for_a_float_is_refused():
    with pytest.raises(ValueError, match=r"positions\[0, 0\] is 1e\+39"):
        mnk.make_agents([(1e39, 0)], radius=1, speed=1)
    with pytest.raises(ValueError, match=r"speed is 1e\+39"):
        mnk.make_agents([(0, 0)], radius=1, speed=10**39)
