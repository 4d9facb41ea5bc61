//! Questions about the ground that several stages ask.

use std::hint::select_unpredictable;

use super::block::around;
use super::body::Body;
use super::place::{Place, cell_of, fraction_of};
use super::tuning::Tuning;
use super::vector::Vector;
use crate::movement::{Ground, OFFSETS};
use crate::solve::rasters::Rasters;
use crate::tile::TILE;
use crate::{BLOCKED, Field, Grid, Point, Rect};

/// The cell at which the route from `cell` ends.
#[inline]
pub(crate) fn goal_of(field: &Field, cell: Point) -> Option<Point> {
    Some(field.goals().listed[field.goal(cell).ok()?? as usize].cell())
}

/// Whether walls leave less than `width` across `cell`, along its row or along its column.
pub(super) fn is_narrower(grid: &Grid, cell: Point, width: f32, edge: Edge) -> bool {
    let most = width as usize + 1;
    let run = |direction: usize| {
        let leads_on = |from: &Point| match grid.weight(from.step(direction)) {
            Some(weight) => weight != BLOCKED && !grid.is_thin_wall(*from, direction),
            None => edge == Edge::IsOpen,
        };
        let cells = std::iter::successors(Some(cell), |from| Some(from.step(direction)));
        cells.take(most).take_while(leads_on).count()
    };
    [0, 2].into_iter().any(|axis| ((1 + run(axis) + run(axis + 1)) as f32) < width)
}

/// The open cells through which a body may find its way back into its field.
pub(super) struct Passable<'a> {
    grid: &'a Grid,
    /// What a cell must have across it, and round its centre. A body that stands where there is less
    /// must be let out.
    width: f32,
    clearance: f32,
}

impl<'a> Passable<'a> {
    pub fn for_body(grid: &'a Grid, tuning: &Tuning, body: &Body) -> Self {
        let radius = if body.radius() > 0.5 { body.radius() } else { 0.0 };
        let (width, clearance) = (2.0 * tuning.slim * radius, tuning.slim * radius);
        let width = if is_narrower(grid, body.cell(), width, Edge::IsOpen) { 0.0 } else { width };
        let clearance = if is_near_a_wall(grid, body.cell(), clearance) { 0.0 } else { clearance };
        Self { grid, width, clearance }
    }

    pub fn holds(&self, cell: Point) -> bool {
        !((self.width > 0.0 && is_narrower(self.grid, cell, self.width, Edge::IsOpen))
            || is_near_a_wall(self.grid, cell, self.clearance))
    }
}

/// Whether any part of a blocked cell, or of a thin wall, is within `reach` of the centre of `cell`.
pub(super) fn is_near_a_wall(grid: &Grid, cell: Point, reach: f32) -> bool {
    let (layout, span) = (grid.layout(), (reach + 0.5) as i32);
    let area = layout.clip(Rect::new(cell.x, cell.y, 1, 1), span);
    let to_cell = |cells: i32| (cells.abs() as f32 - 0.5).max(0.0);
    let is_near = |x: i32, y: i32| {
        let (other, across, up) = (Point::new(x, y), x - cell.x, y - cell.y);
        let is_within = |x: f32, y: f32| Vector::new(x, y).length() < reach;
        (grid.weight_or_wall(other) == BLOCKED && is_within(to_cell(across), to_cell(up)))
            || (grid.is_thin_wall(other, 0) && is_within(across as f32 + 0.5, to_cell(up)))
            || (grid.is_thin_wall(other, 2) && is_within(to_cell(across), up as f32 + 0.5))
    };
    span > 0
        && !is_plain(grid, cell, span)
        && (area.y..area.y + area.height)
            .any(|y| (area.x..area.x + area.width).any(|x| is_near(x, y)))
}

/// Whether all within `span` cells of `cell` is known to be open, of one weight, and on the grid.
pub(super) fn is_plain(grid: &Grid, cell: Point, span: i32) -> bool {
    let (area, own) =
        (grid.layout().clip(Rect::new(cell.x, cell.y, 1, 1), span), grid.weight_or_wall(cell));
    let is_plain = |tile| {
        let summary = grid.summary(tile);
        summary.uniform && summary.heaviest == own && !summary.has_barriers
    };
    own != BLOCKED
        && area.width.min(area.height) > 2 * span
        && grid.layout().tiles_under(area).all(is_plain)
}

/// What the edge of the grid counts as.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Edge {
    IsWall,
    IsOpen,
}

/// A field's costs near one cell, as cells of that ground still to walk.
pub(super) struct Slope<'a> {
    rasters: &'a Rasters,
    origin: u32,
    /// The cost of walking one cell.
    pub steepness: f32,
}

impl<'a> Slope<'a> {
    pub fn at(field: &'a Field, cell: Point) -> Option<Self> {
        let rasters = field.ready().ok()?;
        let origin = rasters.cost(cell)?;
        let steepness = gradient(rasters, cell, origin).length().max(field.rules().straight as f32);
        Some(Self { rasters, origin, steepness })
    }

    /// How much more is left from `place` than from the centre of the first cell.
    pub fn height(&self, place: Place) -> Option<f32> {
        let cell = cell_of(place);
        let cost = self.rasters.cost(cell)?;
        let gradient = gradient(self.rasters, cell, cost).at_most(self.steepness);
        let within = gradient.dot(fraction_of(place) - Vector::new(0.5, 0.5));
        Some((difference(cost, self.origin) + within) / self.steepness)
    }
}

/// Along each axis it takes the gentler side, as the other may be a heavy cell or behind a barrier.
#[inline]
fn gradient(rasters: &Rasters, cell: Point, cost: u32) -> Vector {
    let along = |forward: usize| {
        let after = rasters.cost(cell.step(forward)).map(|it| difference(it, cost));
        let before = rasters.cost(cell.step(forward + 1)).map(|it| difference(cost, it));
        match (before, after) {
            (Some(before), Some(after))
                if (before - after).abs() < before.abs().min(after.abs()) =>
            {
                (before + after) * 0.5
            }
            (Some(before), Some(after)) if before == -after => 0.0,
            (Some(before), Some(after)) if before.abs() < after.abs() => before,
            _ => after.or(before).unwrap_or(0.0),
        }
    };
    Vector::new(along(0), along(2))
}

fn difference(cost: u32, other: u32) -> f32 {
    cost.wrapping_sub(other).cast_signed() as f32
}

impl Grid {
    pub(super) fn is_thin_wall(&self, cell: Point, side: usize) -> bool {
        self.bars(cell, side) && self.bars(cell.step(side), side ^ 1)
    }

    /// [`around::FENCES`] for a cell.
    pub(super) fn fences_around(&self, cell: Point) -> u32 {
        let slot = self.layout().locate(cell).filter(|slot| self.summary(slot.tile()).has_barriers);
        let fenced = (0..8).filter(|&direction| slot.is_some() && self.fences(cell, direction));
        fenced.fold(0, |bits, direction| {
            bits | around::wall_at(OFFSETS[direction]) << around::FENCE_SHIFT
        })
    }

    /// A bit for each of the 3 x 3 cells round one that is blocked, row by row.
    #[inline(always)]
    pub(super) fn walls_around(&self, cell: Point) -> Option<u32> {
        let slot = self.layout().locate(cell)?;
        if self.summary(slot.tile()).uniform {
            return Some(0);
        }
        let (weights, row, column) = (self.tile_weights(slot.tile()), slot.row(), slot.column());
        let (cells, mut walls) = (weights.rows.as_flattened(), 0);
        for row in (row..row + 3).rev() {
            let beside = |is_in_tile: bool, column: usize, end: usize| {
                *select_unpredictable(
                    is_in_tile,
                    &cells[row * TILE + column % TILE],
                    &weights.ends[end][row],
                )
            };
            let line = [
                beside(column < TILE - 1, column + 1, 1),
                cells[row * TILE + column],
                beside(column > 0, column + TILE - 1, 0),
            ];
            walls =
                line.iter().fold(walls, |walls, &weight| walls * 2 + u32::from(weight == BLOCKED));
        }
        Some(walls)
    }
}
