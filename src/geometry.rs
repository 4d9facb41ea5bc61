//! Plain values that the Rust API and the C ABI share.

/// A cell: `x` is its column and `y` its row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(C)]
pub struct Point {
    /// The column, from 0.
    pub x: i32,
    /// The row, from 0.
    pub y: i32,
}

/// A block of cells. It is empty if its width or height is 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(C)]
pub struct Rect {
    /// The first column.
    pub x: i32,
    /// The first row.
    pub y: i32,
    /// The number of columns.
    pub width: i32,
    /// The number of rows.
    pub height: i32,
}

/// A cell where routes may end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(C)]
pub struct Goal {
    /// The column.
    pub x: i32,
    /// The row.
    pub y: i32,
    /// Added to every route that ends here, in cost units: 0 to 2,000,000,000.
    pub start_cost: u32,
}

/// A one-way step between two different cells, such as a lift or a teleporter. It pays no weight,
/// ignores barriers, and counts while both its ends are open.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(C)]
pub struct Link {
    /// Where it begins.
    pub from: Point,
    /// Where it ends.
    pub to: Point,
    /// 1 to 1,000,000, in straight steps onto a cell of weight 1.
    pub cost: u32,
}

/// A cell that a search expanded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct TraceStep {
    /// The cell.
    pub point: Point,
    /// The cost from the start to it.
    pub cost: u32,
    /// Its priority in the queue: the cost, plus A*'s estimate of the rest.
    pub score: u32,
}

impl Point {
    /// The cell in column `x` and row `y`.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }
}

impl Rect {
    /// The block of `width` by `height` cells whose first cell is (`x`, `y`).
    pub const fn new(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self { x, y, width, height }
    }

    pub(crate) fn is_empty(self) -> bool {
        self.width <= 0 || self.height <= 0
    }

    /// The block must lie on or near a grid.
    pub(crate) fn contains(self, Point { x, y }: Point) -> bool {
        (self.x..self.x + self.width).contains(&x) && (self.y..self.y + self.height).contains(&y)
    }

    /// The cells that are in both blocks, which must lie on or near a grid.
    pub(crate) fn intersection(self, other: Self) -> Self {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let right = (self.x + self.width).min(other.x + other.width);
        let bottom = (self.y + self.height).min(other.y + other.height);
        Self::new(x, y, (right - x).max(0), (bottom - y).max(0))
    }

    pub(crate) fn cell_count(self) -> usize {
        self.width as usize * self.height as usize
    }

    /// The place of one of its cells, row by row.
    pub(crate) fn index_of(self, cell: Point) -> usize {
        (cell.y - self.y) as usize * self.width as usize + (cell.x - self.x) as usize
    }

    /// Row by row. The block must lie on or near a grid, so that its far edges fit an `i32`.
    pub(crate) fn cells(self) -> impl Iterator<Item = Point> {
        (self.y..self.y + self.height)
            .flat_map(move |y| (self.x..self.x + self.width).map(move |x| Point::new(x, y)))
    }
}

impl Link {
    /// A link from one cell to another.
    pub const fn new(from: Point, to: Point, cost: u32) -> Self {
        Self { from, to, cost }
    }
}

impl Goal {
    /// A goal with no start cost.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y, start_cost: 0 }
    }

    /// The same cell with another start cost.
    #[must_use]
    pub const fn with_start_cost(self, start_cost: u32) -> Self {
        Self { start_cost, ..self }
    }
}

impl From<(i32, i32)> for Point {
    fn from((x, y): (i32, i32)) -> Self {
        Self::new(x, y)
    }
}

impl From<Point> for Goal {
    fn from(cell: Point) -> Self {
        Self::new(cell.x, cell.y)
    }
}
