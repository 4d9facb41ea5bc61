from collections.abc import Sequence
from os import PathLike
from typing import Any, Final, Literal, TypeAlias, TypedDict, final, overload

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray
from typing_extensions import Self, Unpack, disjoint_base

from ._values import Route

__all__ = [
    "BLOCKED",
    "DIRECTION_GOAL",
    "DIRECTION_LINK",
    "DIRECTION_NONE",
    "MAX_CELLS",
    "MAX_SIDE",
    "UNREACHABLE",
    "UNREACHABLE_16",
    "VERSION",
    "Clearance",
    "Crowd",
    "Field",
    "Fleet",
    "Frame",
    "Grid",
    "Search",
    "Simulation",
    "View",
    "cost_matrix",
    "distance_tables",
]

VERSION: Final[str]
BLOCKED: Final[int]
UNREACHABLE: Final[int]
UNREACHABLE_16: Final[int]
DIRECTION_LINK: Final[int]
DIRECTION_GOAL: Final[int]
DIRECTION_NONE: Final[int]
MAX_SIDE: Final[int]
MAX_CELLS: Final[int]

_Movement: TypeAlias = Literal["4-way", "8-way", "any-angle", "hex"]
_Corners: TypeAlias = Literal["both-open", "one-open", "ignore"]
_HexLayout: TypeAlias = Literal["odd-rows", "even-rows", "odd-columns", "even-columns", "axial"]
_Backend: TypeAlias = Literal["auto", "reference", "portable", "avx2", "avx512", "neon"]
_Direction: TypeAlias = Literal["+x", "-x", "+y", "-y", "+x+y", "-x+y", "+x-y", "-x-y"]
_Point: TypeAlias = tuple[int, int]
_Cells: TypeAlias = NDArray[np.int32]
_Agents: TypeAlias = NDArray[np.void]
_Costs: TypeAlias = NDArray[np.unsignedinteger[Any]]

class _StepOptions(TypedDict, total=False):
    movement: _Movement
    corners: _Corners
    step_costs: tuple[int, int] | None
    hex_layout: _HexLayout

class _FieldOptions(_StepOptions, total=False):
    cost_limit: int | None
    outward: bool
    ties: Literal["neighbour-order", "queue-order"]
    backend: _Backend

class _SearchOptions(_StepOptions, total=False):
    algorithm: Literal["a-star", "dijkstra"]
    trace: bool

class _RosOptions(TypedDict, total=False):
    free_weight: int
    unknown_weight: int

class _LoadOptions(_RosOptions, total=False):
    format: Literal["ros", "image", "csv", "esri-ascii", "moving-ai", "text-art"] | None
    wall_mask: bool | None
    weight_scale: float | None

class _ClearanceOptions(TypedDict, total=False):
    radius: float
    side: int
    falloff: tuple[float, float] | None
    falloff_weight: int
    keep_out_weight: int

@final
class Frame:
    def __new__(
        cls,
        origin: Sequence[float] | NDArray[Any] = (0.0, 0.0),
        cell_size: float = 1.0,
        rotation: Sequence[float] | NDArray[Any] = (1.0, 0.0),
    ) -> Self: ...
    @property
    def origin(self) -> tuple[float, float]: ...
    @property
    def cell_size(self) -> float: ...
    @property
    def rotation(self) -> tuple[float, float]: ...
    def to_cells(self, positions: ArrayLike, *, hex_layout: _HexLayout | None = None) -> _Cells: ...
    def to_world(
        self, cells: ArrayLike, *, hex_layout: _HexLayout | None = None
    ) -> NDArray[np.float64]: ...

@disjoint_base
class Grid:
    def __new__(cls, weights: ArrayLike, *, frame: Frame | None = None) -> Self: ...
    @staticmethod
    def load(path: str | PathLike[str], **options: Unpack[_LoadOptions]) -> Grid: ...
    @staticmethod
    def from_bytes(
        data: bytes | bytearray,
        *,
        image: bytes | bytearray | None = None,
        **options: Unpack[_LoadOptions],
    ) -> Grid: ...
    @staticmethod
    def from_occupancy(data: object, **options: Unpack[_RosOptions]) -> Grid: ...
    @staticmethod
    def from_costmap(data: object, **options: Unpack[_RosOptions]) -> Grid: ...
    def write_occupancy(
        self, data: object, *, at: object = None, **options: Unpack[_RosOptions]
    ) -> None: ...
    def write_costmap(
        self, data: object, *, at: object = None, **options: Unpack[_RosOptions]
    ) -> None: ...
    def add_keep_out_mask(self, mask: Grid) -> None: ...
    def add_speed_mask(
        self,
        mask: Grid,
        *,
        base: float = 100.0,
        multiplier: float = -1.0,
        top_speed: float = 100.0,
        free_weight: int = 1,
    ) -> None: ...
    @property
    def shape(self) -> tuple[int, int]: ...
    @property
    def frame(self) -> Frame: ...
    @frame.setter
    def frame(self, frame: Frame) -> None: ...
    @property
    def weights(self) -> NDArray[np.uint16]: ...
    def __array__(
        self, dtype: DTypeLike | None = None, copy: bool | None = None
    ) -> NDArray[np.uint16]: ...
    @overload
    def __getitem__(self, key: tuple[int, int], /) -> int: ...  # type: ignore[overload-overlap]
    @overload
    def __getitem__(self, key: object, /) -> NDArray[np.int64]: ...
    def __setitem__(self, key: object, weights: ArrayLike, /) -> None: ...
    @property
    def barriers(self) -> NDArray[np.uint8]: ...
    def write_barriers(self, bits: ArrayLike, *, at: ArrayLike | None = None) -> None: ...
    def set_thin_wall(
        self, cell: ArrayLike, side: _Direction, *, is_there: bool = True
    ) -> None: ...
    def make_one_way(self, area: ArrayLike, way: _Direction) -> None: ...
    def fill_circle(self, centre: ArrayLike, radius: float, weight: int | None = None) -> None: ...
    def fill_polygon(
        self, points: ArrayLike, weight: int | None = None, *, radius: float = 0.0
    ) -> None: ...
    def apply_heights(
        self,
        heights: ArrayLike,
        *,
        max_slope: float = 1.0,
        step_height: float = 0.0,
        max_drop: float = 0.0,
    ) -> None: ...
    def heights_at(self, heights: ArrayLike, positions: ArrayLike) -> NDArray[np.float32]: ...
    def enclose(self, area: ArrayLike) -> None: ...
    @property
    def links(self) -> NDArray[np.int32]: ...
    def set_links(self, links: ArrayLike) -> None: ...
    def has_line_of_sight(
        self, start: ArrayLike, end: ArrayLike, *, corners: _Corners | None = None
    ) -> bool: ...
    def has_line_of_travel(
        self, start: ArrayLike, end: ArrayLike, *, corners: _Corners | None = None
    ) -> bool: ...
    def goals_near(self, area: ArrayLike, tolerance: float) -> NDArray[np.int32]: ...
    def nearest_reachable(
        self, start: ArrayLike, target: ArrayLike, **options: Unpack[_StepOptions]
    ) -> _Point | None: ...
    def copy(self) -> Grid: ...

@final
class View(Grid):
    def __new__(
        cls, base: ArrayLike, table: ArrayLike | None = None, *, overlay: ArrayLike | None = None
    ) -> Self: ...
    def update(self) -> None: ...

@final
class Clearance(Grid):
    def __new__(cls, source: ArrayLike, **options: Unpack[_ClearanceOptions]) -> Self: ...
    def update(self) -> None: ...

@final
class Field:
    def __new__(
        cls,
        grid: ArrayLike,
        goals: ArrayLike,
        *,
        starts: ArrayLike | None = None,
        margin: int = 0,
        solve: bool = True,
        **options: Unpack[_FieldOptions],
    ) -> Self: ...
    @property
    def grid(self) -> Grid: ...
    def repair(self) -> None: ...
    def cover(self, starts: ArrayLike, margin: int = 0) -> None: ...
    def extend(self, starts: ArrayLike, margin: int = 0) -> None: ...
    def step(self, budget: int, *, starts: ArrayLike | None = None, margin: int = 0) -> bool: ...
    def set_goals(self, goals: ArrayLike, *, solve: bool = True) -> None: ...
    def set_options(self, *, solve: bool = True, **options: Unpack[_FieldOptions]) -> None: ...
    @property
    def is_current(self) -> bool: ...
    @property
    def progress(self) -> float: ...
    @property
    def unit(self) -> int: ...
    @property
    def movement(self) -> _Movement: ...
    @property
    def backend(self) -> _Backend: ...
    @property
    def cost_limit(self) -> int | None: ...
    @property
    def reachable_cells(self) -> int: ...
    def goal_status(self, index: int) -> Literal["accepted", "off-grid", "blocked", "repeated"]: ...
    def costs(self, area: ArrayLike | None = None, *, dtype: DTypeLike | None = None) -> _Costs: ...
    def distances(self, area: ArrayLike | None = None) -> NDArray[np.float64]: ...
    def goal_indices(self, area: ArrayLike | None = None) -> NDArray[np.uint32]: ...
    def directions(self, area: ArrayLike | None = None) -> NDArray[np.uint8]: ...
    def cost(self, cell: ArrayLike) -> int | None: ...
    def goal(self, cell: ArrayLike) -> int | None: ...
    def next(self, cell: ArrayLike) -> _Point | None: ...
    def is_at_link(self, cell: ArrayLike) -> bool: ...
    def costs_at(self, cells: ArrayLike) -> NDArray[np.uint32]: ...
    def next_cells(self, cells: ArrayLike) -> _Cells: ...
    def headings(self, positions: ArrayLike) -> NDArray[np.float32]: ...
    def path(self, start: ArrayLike) -> _Cells: ...
    def waypoints(self, start: ArrayLike) -> _Cells: ...
    def polyline(self, start: ArrayLike, *, spacing: float = 0.0) -> NDArray[np.float64]: ...
    def way_in(
        self, start: ArrayLike, *, walls: Grid | None = None, radius: int = 64
    ) -> _Cells: ...
    def nearest(self, cell: ArrayLike, radius: int) -> _Point | None: ...
    def optimal_moves(self, cell: ArrayLike) -> list[_Direction | Literal["link"]]: ...
    def would_cut_off(self, area: ArrayLike, starts: ArrayLike) -> bool: ...
    def checksum(self) -> int: ...
    def copy(self) -> Field: ...

@final
class Search:
    def __new__(cls, grid: ArrayLike, **options: Unpack[_SearchOptions]) -> Self: ...
    def run(self, start: ArrayLike, goal: ArrayLike) -> Route: ...

@final
class Crowd:
    def __new__(
        cls,
        *,
        overlap: float = 0.2,
        congestion: float = 1.0,
        backend: _Backend | None = None,
        workers: int | None = None,
    ) -> Self: ...
    def send(
        self,
        grid: Grid,
        agents: _Agents,
        to: ArrayLike,
        *,
        which: ArrayLike | slice | None = None,
        tolerance: float = 0.0,
    ) -> None: ...
    def step(
        self, grid: Grid, agents: _Agents, seconds: float, *, fields: Sequence[Field] | None = None
    ) -> None: ...
    def write_congestion(self, grid: Grid, agents: _Agents, busy: Grid) -> None: ...
    @staticmethod
    def held_up_seconds(agents: _Agents) -> NDArray[np.float32]: ...
    @staticmethod
    def is_outside_field(agents: _Agents) -> NDArray[np.bool_]: ...

@final
class Simulation:
    def __new__(
        cls,
        grid: ArrayLike,
        *,
        budget: int | None = None,
        full_speed_weight: int | None = None,
        waits_at_links: bool = False,
        workers: int | None = None,
        backend: _Backend | None = None,
    ) -> Self: ...
    def add(
        self,
        positions: ArrayLike,
        radius: float,
        speed: float,
        *,
        mass: float = 1.0,
        team: int | None = None,
        ghost: bool = False,
    ) -> NDArray[np.uint64]: ...
    def remove(self, units: ArrayLike) -> None: ...
    def move(
        self,
        units: ArrayLike,
        to: ArrayLike,
        *,
        range: float = 0.0,
        tolerance: float = 0.0,
        queued: bool = False,
        formation: bool = False,
    ) -> None: ...
    def move_into(
        self,
        units: ArrayLike,
        area: ArrayLike,
        *,
        range: float = 0.0,
        queued: bool = False,
        formation: bool = False,
    ) -> None: ...
    def chase(
        self, units: ArrayLike, target: ArrayLike, *, range: float = 0.0, queued: bool = False
    ) -> None: ...
    def drive(self, units: ArrayLike, velocity: ArrayLike, *, queued: bool = False) -> None: ...
    def hold(self, units: ArrayLike, *, queued: bool = False) -> None: ...
    def stop(self, units: ArrayLike, *, queued: bool = False) -> None: ...
    def set_speed(self, units: ArrayLike, speed: float) -> None: ...
    def set_radius(self, units: ArrayLike, radius: float) -> None: ...
    def set_mass(self, units: ArrayLike, mass: float) -> None: ...
    def set_team(self, units: ArrayLike, team: int) -> None: ...
    def set_paused(self, units: ArrayLike, paused: bool) -> None: ...
    def teleport(self, units: ArrayLike, to: ArrayLike) -> None: ...
    def knock_back(self, units: ArrayLike, by: ArrayLike) -> None: ...
    def step(self, seconds: float) -> None: ...
    def read(self, units: ArrayLike | None = None) -> NDArray[np.void]: ...
    def events(self) -> NDArray[np.void]: ...
    def in_circle(
        self, centre: ArrayLike, radius: float, *, teams: ArrayLike | None = None
    ) -> NDArray[np.uint64] | list[NDArray[np.uint64]]: ...
    def in_box(
        self, corners: ArrayLike, *, teams: ArrayLike | None = None
    ) -> NDArray[np.uint64] | list[NDArray[np.uint64]]: ...
    def nearest(
        self,
        points: ArrayLike,
        *,
        radius: float | None = None,
        teams: ArrayLike | None = None,
        exclude: ArrayLike | None = None,
    ) -> NDArray[np.uint64]: ...
    def save(self) -> bytes: ...
    def load(self, saved: bytes) -> None: ...
    @property
    def field_count(self) -> int: ...
    def __len__(self) -> int: ...

@final
class Fleet:
    def __new__(
        cls,
        grid: ArrayLike,
        *,
        lanes: bool = False,
        turning: bool = False,
        cache_bytes: int | None = None,
        workers: int | None = None,
    ) -> Self: ...
    def step(self, robots: NDArray[np.void]) -> None: ...
    def prepare(self, robots: NDArray[np.void], budget: int) -> bool: ...
    @property
    def table_count(self) -> int: ...
    @property
    def table_bytes(self) -> int: ...

def distance_tables(
    grid: ArrayLike,
    goals: ArrayLike,
    *,
    dtype: DTypeLike | None = None,
    **options: Unpack[_FieldOptions],
) -> _Costs: ...
def cost_matrix(
    grid: ArrayLike,
    stations: ArrayLike,
    targets: ArrayLike | None = None,
    **options: Unpack[_FieldOptions],
) -> NDArray[np.uint32]: ...
