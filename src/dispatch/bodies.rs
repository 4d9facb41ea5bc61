//! Sizes of body, and the grid on which each can be treated as a point.

use crate::crowd::{MAX_RADIUS, ROUNDING};
use crate::error::fail;
use crate::memory::push;
use crate::{Clearance, ClearanceOptions, Grid, Result};

/// In cells. A wall's face is half a cell nearer than its centre, and a body may touch it.
const WALL_DEPTH: f64 = 0.49;

/// All the radii that keep a body out of the same cells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Size {
    /// The squared distance from a wall of the farthest cell that is blocked, and of the nearest
    /// that is not.
    blocked: u32,
    open: u32,
}

impl Size {
    pub fn check(grid: &Grid, index: usize, radius: f32) -> Result<()> {
        if !(radius.is_finite() && radius > 0.0) {
            fail!(Argument, "agents[{index}].radius is {radius:?}; it must be finite and above 0");
        }
        let cells = (f64::from(radius) / grid.frame().cell_size()) as f32;
        if cells > MAX_RADIUS * ROUNDING {
            fail!(Limit, "agents[{index}].radius is {cells:?} cells; the most is {MAX_RADIUS}");
        }
        Ok(())
    }

    /// The radius must have passed [`Self::check`].
    pub fn of(grid: &Grid, radius: f32) -> Self {
        let squared = squared_reach(grid, radius);
        let is_distance = |&squared: &u32| {
            (0..=squared.isqrt()).map(|x| squared - x * x).any(|rest| rest.isqrt().pow(2) == rest)
        };
        Self {
            blocked: (0..=squared).rfind(is_distance).unwrap_or(0),
            open: (squared + 1..).find(is_distance).unwrap_or(u32::MAX),
        }
    }

    #[inline]
    pub fn fits(self, grid: &Grid, radius: f32) -> bool {
        (self.blocked..self.open).contains(&squared_reach(grid, radius))
    }

    pub fn to_bytes(self) -> [u8; 4] {
        self.blocked.to_le_bytes()
    }

    /// In cells, how far from a wall's centre this body may have to stop.
    pub fn standoff(self) -> f64 {
        if self.blocked == 0 { 0.0 } else { f64::from(self.open).sqrt() }
    }
}

#[inline]
fn squared_reach(grid: &Grid, radius: f32) -> u32 {
    let reach = f64::from(radius) / grid.frame().cell_size() + WALL_DEPTH;
    (reach * reach) as u32
}

/// A clearance for each size in use that is wider than a cell.
#[derive(Default)]
pub(super) struct Bodies(Vec<(Size, Clearance)>);

impl Bodies {
    /// Brings the ground of one size up to date with `grid`.
    pub fn update<'a>(&'a mut self, grid: &'a Grid, size: Size) -> Result<&'a Grid> {
        if size.blocked == 0 {
            return Ok(grid);
        }
        // A clearance's radius is in the frame's units, so another cell size needs another one.
        let cell_size = grid.frame().cell_size();
        self.0.retain(|(_, clearance)| clearance.grid().frame().cell_size() == cell_size);
        match self.0.iter_mut().find(|(known, _)| *known == size) {
            Some((_, clearance)) if clearance.is_current(grid) => {}
            Some((_, clearance)) => clearance.update(grid)?,
            None => {
                let radius = (f64::from(size.blocked) + 0.5).sqrt() * cell_size;
                let clearance = Clearance::new(grid, ClearanceOptions::default().radius(radius))?;
                push(&mut self.0, (size, clearance))?;
            }
        }
        Ok(self.ground(grid, size))
    }

    /// What [`Self::update`] last gave.
    pub fn ground<'a>(&'a self, grid: &'a Grid, size: Size) -> &'a Grid {
        let found = self.0.iter().find(|(known, _)| *known == size);
        found.map_or(grid, |(_, clearance)| clearance.grid())
    }

    pub fn retain(&mut self, is_in_use: impl Fn(Size) -> bool) {
        self.0.retain(|&(size, _)| is_in_use(size));
    }
}
