"""Reading and editing a grid as an array."""

import operator
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arrays import exact
from ._native import Grid


def window(key: object, shape: tuple[int, int]) -> tuple[tuple[int, int, int, int], object]:
    """The least area that holds what an index of integers and slices picks, and the index within it.

    Any other index gets the whole grid.
    """
    whole = (0, 0, shape[1], shape[0]), key
    parts = key if isinstance(key, tuple) else (key, slice(None))
    if len(parts) != 2:
        return whole
    spans, inner = [], list[int | slice]()
    for part, side in zip(parts, shape, strict=True):
        if isinstance(part, slice) and (cells := range(side)[part]) and cells.step == 1:
            spans.append(cells)
            inner.append(slice(None))
        elif isinstance(part, int | np.integer) and not isinstance(part, bool):
            index = operator.index(part)
            if not -side <= index < side:
                raise IndexError(f"[y, x] is {key}, but the grid has the shape {shape}")
            spans.append(range(index % side, index % side + 1))
            inner.append(0)
        else:
            return whole
    rows, columns = spans
    return (columns.start, rows.start, len(columns), len(rows)), tuple(inner)


class Slice(np.ndarray[Any, np.dtype[np.int64]]):
    """A read-only copy of some weights, as an edit to it would be lost. `+=` edits the grid."""

    write: Callable[[ArrayLike], None] | None = None

    def __array_ufunc__(self, ufunc: np.ufunc, method: Any, *inputs: Any, **options: Any) -> Any:  # noqa: ANN401
        def plain(items: tuple[object, ...]) -> tuple[object, ...]:
            return tuple(np.asarray(item) if isinstance(item, Slice) else item for item in items)

        outputs = options.get("out", ())
        if self.write is None or len(outputs) != 1 or outputs[0] is not self:
            options |= {"out": plain(outputs)} if outputs else {}
            return getattr(ufunc, method)(*plain(inputs), **options)
        result = getattr(ufunc, method)(*plain(inputs), **options | {"out": np.array(self)})
        self.write(result)
        return _slice(result, self.write)

    def __repr__(self) -> str:
        return repr(np.asarray(self))

    def __reduce__(self) -> str | tuple[Any, ...]:
        return np.asarray(self).__reduce__()


def _slice(weights: NDArray[np.int64], write: Callable[[ArrayLike], None]) -> Slice:
    view = weights.view(Slice)
    view.write, view.flags.writeable = write, False
    return view


def read(grid: Grid, key: object, block: NDArray[np.uint16], inner: Any) -> int | NDArray[np.int64]:  # noqa: ANN401
    """What `inner` picks of a window, in integers so wide that arithmetic does not wrap."""
    found = block[inner]
    if found.ndim == 0:
        return int(found)
    wide: NDArray[np.int64] = found.astype(np.int64)
    # What NumPy itself would give as a copy may be edited as one.
    is_view = np.may_share_memory(found, block)
    return _slice(wide, partial(grid.__setitem__, key)) if is_view else wide


def edits(shape: tuple[int, int], inner: Any, weights: ArrayLike) -> NDArray[np.int32]:  # noqa: ANN401
    """The new weights of a window, with -1 for each cell that `inner` does not pick."""
    block = np.full(shape, -1, np.int32)
    block[inner] = exact(weights, "weights", np.uint16)
    return block
