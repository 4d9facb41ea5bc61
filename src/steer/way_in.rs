//! The way back into a field, for an agent that was pushed out of it or had a wall dropped on it.

use std::fmt;
use std::iter::FusedIterator;

use crate::error::fail;
use crate::movement::{Ground, OFFSETS, OPPOSITE};
use crate::{BLOCKED, Field, Grid, Point, Result};

/// The most steps in a way in.
pub const MAX_WAY_IN: u32 = 64;

/// The cells from a start into a field, both ends included. See [`Field::way_in`].
#[derive(Clone)]
pub struct WayIn {
    cell: Point,
    /// Two bits for the direction of each step, the first lowest.
    directions: u128,
    cells_left: u32,
}

impl Field {
    /// The fewest 4-way steps from `start` to a cell of the field, if there are at most `radius`,
    /// which is up to [`MAX_WAY_IN`]. It is empty if there is no such way.
    ///
    /// The steps go over cells that are open in `walls`, a grid of the field's size. A start that
    /// is blocked there first leaves the wall by the fewest steps, and never enters one again. No
    /// step crosses one of its barriers, and none is a link. Of
    /// equally near ends the cheapest wins, then the one with the lowest y, then the lowest x.
    pub fn way_in(&self, walls: &Grid, start: Point, radius: u32) -> Result<WayIn> {
        if radius > MAX_WAY_IN {
            fail!(Limit, "radius is {radius}; the most is {MAX_WAY_IN}");
        }
        self.check_has_headings("field")?;
        let rasters = self.ready()?;
        walls.check_same_size("walls", "field", rasters.layout)?;
        Ok(WayIn::find(walls, start, radius, |cell| rasters.cost(cell)))
    }
}

impl WayIn {
    /// A search this short is quick, as it has little memory to clear.
    pub(crate) const NEAR: u32 = 4;

    /// `cost` says which open cells may end the way, and which of those is best.
    pub(crate) fn find(
        walls: &Grid,
        start: Point,
        radius: u32,
        cost: impl Fn(Point) -> Option<u32>,
    ) -> Self {
        Self::find_by(walls, start, radius, &Rules { cost: &cost, fits: &|_| true, tunnel: 0 })
    }

    /// The same over the open cells that a body `fits`. From inside a wall it may pass over the
    /// nearest way out, which could be into a sealed pocket.
    pub(crate) fn find_for_body(
        walls: &Grid,
        start: Point,
        radius: u32,
        cost: impl Fn(Point) -> Option<u32>,
        fits: impl Fn(Point) -> bool,
    ) -> Self {
        Self::find_by(walls, start, radius, &Rules { cost: &cost, fits: &fits, tunnel: 16 })
    }

    fn find_by(walls: &Grid, start: Point, radius: u32, rules: &Rules) -> Self {
        const fn side(radius: u32) -> usize {
            2 * radius as usize + 1
        }
        let near = search::<{ side(Self::NEAR) }>(walls, start, radius.min(Self::NEAR), rules);
        let far = || search::<{ side(MAX_WAY_IN) }>(walls, start, radius, rules);
        let way = if radius > Self::NEAR { near.or_else(far) } else { near };
        way.unwrap_or(Self { cell: start, directions: 0, cells_left: 0 })
    }

    pub(crate) fn first_direction(&self) -> Option<usize> {
        (self.cells_left > 1).then_some(self.directions as usize % 4)
    }
}

struct Rules<'a> {
    cost: &'a dyn Fn(Point) -> Option<u32>,
    fits: &'a dyn Fn(Point) -> bool,
    /// For how many steps a way may stay in its wall after the first way has left it.
    tunnel: u32,
}

/// A breadth-first search in a square of `SIDE` cells round the start.
fn search<const SIDE: usize>(
    walls: &Grid,
    start: Point,
    radius: u32,
    &Rules { cost, fits, mut tunnel }: &Rules,
) -> Option<WayIn> {
    const UNSEEN: u8 = 4;
    let mut is_in_wall = walls.weight(start)? == BLOCKED;
    let middle = (SIDE / 2) as i32;
    let cell = |[x, y]: [u8; 2]| {
        Point::new(start.x + i32::from(x) - middle, start.y + i32::from(y) - middle)
    };
    let step = |[x, y]: [u8; 2], direction: usize| {
        let (dx, dy) = OFFSETS[direction];
        [x.wrapping_add_signed(dx as i8), y.wrapping_add_signed(dy as i8)]
    };
    let is_open = |place: [u8; 2]| walls.weight_or_wall(cell(place)) != BLOCKED;
    let (mut came_by, mut queue) = ([[UNSEEN; SIDE]; SIDE], [[[0; 2]; SIDE]; SIDE]);
    let (queue, mut ring) = (queue.as_flattened_mut(), 0..1);
    (queue[0], came_by[SIDE / 2][SIDE / 2]) = ([middle as u8; 2], 0);

    for steps in 0..=radius {
        let open = queue[ring.clone()].iter().copied().filter(|&place| is_open(place));
        let ends = open.clone().filter_map(|[x, y]| Some((cost(cell([x, y]))?, y, x)));
        if let Some((_, y, x)) = ends.min() {
            let (mut place, mut directions) = ([x, y], 0);
            for _ in 0..steps {
                let direction = came_by[usize::from(place[1])][usize::from(place[0])];
                directions = directions << 2 | u128::from(direction);
                place = step(place, OPPOSITE[usize::from(direction)]);
            }
            return Some(WayIn { cell: start, directions, cells_left: steps + 1 });
        }
        if steps == radius {
            break;
        }
        if open.count() > 0 {
            (is_in_wall, tunnel) = (is_in_wall && tunnel > 0, tunnel.saturating_sub(1));
        }
        let mut end = ring.end;
        for index in ring.clone() {
            let from = queue[index];
            for direction in (0..4).filter(|_| is_in_wall || is_open(from)) {
                let to @ [x, y] = step(from, direction);
                let came_by = &mut came_by[usize::from(y)][usize::from(x)];
                let may_enter =
                    |weight| if weight == BLOCKED { !is_open(from) } else { fits(cell(to)) };
                if *came_by == UNSEEN
                    && walls.weight(cell(to)).is_some_and(may_enter)
                    && !walls.bars(cell(from), direction)
                {
                    (*came_by, queue[end], end) = (direction as u8, to, end + 1);
                }
            }
        }
        ring = ring.end..end;
    }
    None
}

impl Iterator for WayIn {
    type Item = Point;

    fn next(&mut self) -> Option<Point> {
        self.cells_left = self.cells_left.checked_sub(1)?;
        let next = self.cell.step(self.directions as usize % 4);
        self.directions >>= 2;
        Some(std::mem::replace(&mut self.cell, next))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.cells_left as usize, Some(self.cells_left as usize))
    }
}

impl ExactSizeIterator for WayIn {}

impl FusedIterator for WayIn {}

impl fmt::Debug for WayIn {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_list().entries(self.clone()).finish()
    }
}
