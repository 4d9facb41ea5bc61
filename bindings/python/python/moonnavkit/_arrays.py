"""Checks arguments, and gives them to the native classes as packed copies of one dtype."""

import warnings
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from ._native import MAX_CELLS, MAX_SIDE, UNREACHABLE


def numbers(value: ArrayLike, name: str) -> NDArray[Any]:
    """An array of real numbers, which is `value` itself where that is possible."""
    if np.ma.is_masked(value):
        raise ValueError(f"{name} has masked values; say what they are with .filled()")
    try:
        array = np.asarray(value)
    except ValueError as error:
        raise ValueError(f"{name} is no array of numbers: {error}") from None
    # Integers of over 64 bits arrive as objects. As floats they are still out of every range.
    if array.dtype == object and all(isinstance(item, int | float) for item in array.flat):
        return array.astype(np.float64)
    if array.dtype.kind not in "biuf":
        raise TypeError(f"{name} must hold numbers, but has the dtype {array.dtype}")
    return array


def exact(value: ArrayLike, name: str, dtype: DTypeLike) -> NDArray[Any]:
    """A copy as `dtype`. Only a finite float may lose digits, and only to another float."""
    array, target = numbers(value, name), np.dtype(dtype)
    if target.kind == "f":
        _refuse_any(~np.isfinite(array), array, name, "finite")
        if array.dtype.kind == "f" and array.dtype.itemsize > target.itemsize:
            largest = float(np.finfo(target.name).max)
            _refuse_any(np.abs(array) > largest, array, name, f"within {largest:.2g} of 0")
    elif array.size and not np.can_cast(array.dtype, target):
        least, most = np.iinfo(target.name).min, np.iinfo(target.name).max
        rule = f"a whole number from {least} to {most}"
        # These compare as Python's numbers, which do not round. NaN fails them.
        if not least <= array.min().item() <= array.max().item() <= most:
            wide = array.astype(np.longdouble)
            _refuse_any(~((wide >= least) & (wide <= most)), array, name, rule)
        if array.dtype.kind == "f":
            _refuse_any(array != np.floor(array), array, name, rule)
    return array.astype(target, order="C")


def _refuse_any(is_wrong: NDArray[np.bool_], array: NDArray[Any], name: str, rule: str) -> None:
    if is_wrong.any():
        index = np.unravel_index(is_wrong.argmax(), array.shape)
        place = f"[{', '.join(map(str, index))}]" if index else ""
        raise ValueError(f"{name}{place} is {array[index]}; it must be {rule}")


def raster(value: ArrayLike, name: str, dtype: DTypeLike) -> NDArray[Any]:
    array = numbers(value, name)
    if array.ndim != 2:
        raise ValueError(f"{name} has the shape {array.shape}; it must be (height, width)")
    if max(array.shape) > MAX_SIDE or array.size > MAX_CELLS:
        raise ValueError(
            f"{name} has the shape {array.shape}; the most is {MAX_SIDE} a side"
            f" and {MAX_CELLS} cells"
        )
    return exact(array, name, dtype)


def heights(value: ArrayLike, shape: tuple[int, int]) -> NDArray[np.float32]:
    """NaN, like a masked item, stands for no ground."""
    array = numbers(np.ma.getdata(value), "heights")
    if array.shape != shape:
        raise ValueError(f"heights has the shape {array.shape}, but the grid has {shape}")
    is_missing = np.isnan(array) | np.ma.getmask(value)
    packed: NDArray[np.float32] = exact(np.where(is_missing, 0, array), "heights", np.float32)
    packed[is_missing] = np.nan
    return packed


def _refuse_columns(value: object, name: str) -> None:
    """With two or three cells in it, the result of `np.nonzero` would pass for two rows."""
    if isinstance(value, tuple) and [getattr(part, "ndim", 0) for part in value] == [1, 1]:
        raise ValueError(
            f"{name} is a tuple of two arrays, which could be rows or columns; give a list or"
            " array of rows, such as np.argwhere(mask)[:, ::-1] for the (x, y) of a mask"
        )


def _rows(value: ArrayLike, name: str, *forms: Sequence[str]) -> NDArray[Any]:
    """An array whose last axis has the length of one of `forms`. An empty list has the first."""
    _refuse_columns(value, name)
    array = numbers(value, name)
    if array.shape == (0,):
        return array.reshape(0, len(forms[0]))
    if not any(array.shape[-1:] == (len(form),) for form in forms):
        wanted = " or ".join(f"({', '.join(form)})" for form in forms)
        raise ValueError(f"{name} has the shape {array.shape}; its last axis must be {wanted}")
    return array


def records(value: ArrayLike, name: str, dtype: DTypeLike, columns: Sequence[str]) -> NDArray[Any]:
    return exact(_rows(value, name, columns), name, dtype)


def structured(value: object, name: str, dtype: np.dtype[np.void], wanted: str) -> NDArray[np.void]:
    """`value` itself, which must have one axis and that dtype. `wanted` names the dtype."""
    if not (isinstance(value, np.ndarray) and value.dtype == dtype):
        raise TypeError(f"{name} must be an array of {wanted}, such as make_{name} gives")
    if value.ndim != 1:
        raise ValueError(f"{name} has the shape {value.shape}; it must have one axis")
    return value


def _padded(array: NDArray[Any], columns: int, filler: int) -> NDArray[np.int32]:
    padded = np.full((*array.shape[:-1], columns), filler, np.int32)
    padded[..., : array.shape[-1]] = array
    return padded


def areas(value: ArrayLike, name: str) -> NDArray[np.int32]:
    """Rows of (x, y, width, height). A point stands for its cell."""
    rows = _rows(value, name, ("x", "y"), ("x", "y", "width", "height"))
    return _padded(exact(rows, name, np.int32), 4, 1)


def goals(value: ArrayLike, shape: tuple[int, int]) -> NDArray[np.int32]:
    """Rows of (x, y, start cost)."""
    _refuse_columns(value, "goals")
    array = numbers(value, "goals")
    if array.dtype == bool:
        if array.shape != shape:
            raise ValueError(f"goals is a mask of the shape {array.shape}, but the grid is {shape}")
        array = np.argwhere(array)[:, ::-1]
    rows = _rows(array, "goals", ("x", "y"), ("x", "y", "start cost"))
    padded = _padded(exact(rows, "goals", np.int32), 3, 0)
    _refuse_any((padded < 0) & (np.arange(3) == 2), padded, "goals", "a start cost of 0 or more")
    _warn_of_strays(padded.reshape(-1, 3)[:, :2], shape)
    return padded


def _warn_of_strays(cells: NDArray[np.int32], shape: tuple[int, int]) -> None:
    """A goal that is off the grid is often (y, x). If all are, the empty field says so itself."""
    is_off = ((cells < 0) | (cells >= shape[::-1])).any(axis=1)
    if is_off.any() and not is_off.all():
        index = is_off.argmax()
        message = (
            f"goals[{index}] is {tuple(cells[index].tolist())}, which is off the grid and is"
            " ignored; points are (x, y), in cells"
        )
        warnings.warn(message, RuntimeWarning, stacklevel=3)


def table(value: ArrayLike) -> NDArray[np.uint16]:
    array = numbers(value, "table")
    if array.ndim != 1:
        raise ValueError(f"table has the shape {array.shape}; it must be a list of weights")
    return exact(array, "table", np.uint16)


def distances(costs: NDArray[np.uint32], unit: int, cell_size: float) -> NDArray[np.float64]:
    return np.where(costs == UNREACHABLE, np.inf, costs / unit * cell_size)
