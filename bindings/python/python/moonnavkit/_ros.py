"""Reads ROS messages by their members, so that those of rclpy, rospy and rosbags all serve."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._native import Frame


class _Kind(NamedTuple):
    name: str
    calls: str
    sides: tuple[str, str]


# By the dtype of their cells.
_KINDS = {
    np.dtype(np.int8): _Kind(
        "an occupancy grid", "from_occupancy or write_occupancy", ("height", "width")
    ),
    np.dtype(np.uint8): _Kind(
        "a Nav2 costmap", "from_costmap or write_costmap", ("size_y", "size_x")
    ),
}
Place = Frame | tuple[int, int] | None


def unpack(message: Any, dtype: np.dtype[Any]) -> tuple[ArrayLike, Place]:  # noqa: ANN401
    """The cells of a message, and its frame or the cell of an update. An array is its own cells."""
    about = _about(message)
    kinds = (kind for kind in _KINDS.values() if all(hasattr(about, it) for it in kind.sides))
    kind = next(kinds, None) if hasattr(message, "data") else None
    # Only occupancy comes in signed bytes, which cannot hold a costmap's walls.
    is_signed = isinstance(message, np.ndarray) and message.dtype == np.int8
    found = kind or _KINDS[message.dtype if is_signed else dtype]
    if found != _KINDS[dtype]:
        raise TypeError(f"data is {found.name}, not {_KINDS[dtype].name}; give it to {found.calls}")
    if kind is None:
        return message, None
    height, width = (int(getattr(about, name)) for name in kind.sides)
    cells = _cells(message.data, dtype, height, width)
    return cells, (message.x, message.y) if about is message else _frame(about)


def place_update(cell: Place, at: Any) -> Any:  # noqa: ANN401
    """If `at` is a whole message, the frame of its update that starts at `cell`. Or else `at`."""
    if not hasattr(_about(at), "resolution"):
        return at
    whole = _frame(_about(at))
    if not isinstance(cell, tuple):
        return whole
    (left, top), (cosine, sine) = whole.origin, whole.rotation
    x, y = (index * whole.cell_size for index in cell)
    origin = (left + x * cosine - y * sine, top + x * sine + y * cosine)
    return Frame(origin, whole.cell_size, whole.rotation)


def _about(message: Any) -> Any:  # noqa: ANN401
    return getattr(message, "info", None) or getattr(message, "metadata", message)


def _frame(about: Any) -> Frame:  # noqa: ANN401
    origin = about.origin.position
    turn = _rotation(about.origin.orientation.z, about.origin.orientation.w)
    # A resolution is a 32-bit float, which stands for the shortest decimal that rounds to it.
    return Frame((origin.x, origin.y), float(str(np.float32(about.resolution))), turn)


def _cells(data: ArrayLike, dtype: np.dtype[Any], height: int, width: int) -> NDArray[Any]:
    cells = np.frombuffer(data, dtype) if isinstance(data, bytes) else np.asarray(data)
    if cells.size != width * height:
        raise ValueError(f"data has {cells.size} cells, but its message says {width} x {height}")
    return cells.reshape(height, width)


def _rotation(z: float, w: float) -> tuple[float, float]:
    """The cosine and sine of a quaternion's yaw. One that was left at zero turns nothing."""
    norm = z * z + w * w
    return ((w * w - z * z) / norm, 2 * z * w / norm) if norm else (1.0, 0.0)
