//! From the world's units to cells and back, with the checks on what callers give.

use std::fmt::Display;

use crate::crowd::{MAX_RADIUS, ROUNDING, Vector};
use crate::error::{check_not_negative, fail};
use crate::tile::Layout;
use crate::{Frame, Grid, Point, Result};

/// In cells a second.
pub(super) const MAX_SPEED: f32 = 1000.0;
/// In cells. All that is farther off is as good as this far, and its square still fits a float.
pub(super) const FARTHEST: f32 = 1e6;

#[derive(Clone, Copy)]
pub(super) struct Scale {
    pub frame: Frame,
    pub layout: Layout,
}

impl Scale {
    pub fn of(grid: &Grid) -> Self {
        Self { frame: grid.frame(), layout: grid.layout() }
    }

    /// The side of a cell.
    #[inline]
    pub fn cell(&self) -> f64 {
        self.frame.cell_size()
    }

    pub fn length(&self, name: &str, length: f64) -> Result<f32> {
        check_not_negative(name, length)?;
        Ok(((length / self.cell()) as f32).min(FARTHEST))
    }

    pub fn radius(&self, name: &str, radius: f32) -> Result<f32> {
        if !(radius.is_finite() && radius > 0.0) {
            fail!(Argument, "{name} is {radius:?}; it must be finite and above 0");
        }
        let cells = self.length(name, radius.into())?;
        if cells > MAX_RADIUS * ROUNDING {
            fail!(Limit, "{name} is {cells:?} cells; the most is {MAX_RADIUS}");
        }
        Ok(cells.clamp(1e-6, MAX_RADIUS))
    }

    pub fn speed(&self, name: &str, speed: f32) -> Result<f32> {
        let cells = self.length(name, speed.into())?;
        if cells > MAX_SPEED * ROUNDING {
            fail!(Limit, "{name} is {cells:?} cells a second; the most is {MAX_SPEED}");
        }
        Ok(cells.min(MAX_SPEED))
    }

    /// In doubles, as queries need.
    pub fn exact_position(&self, name: impl Display, position: [f64; 2]) -> Result<[f64; 2]> {
        check_finite(name, position)?;
        // The sums of a rotation would overflow for the very largest.
        let cells = self.frame.world_to_grid(position.map(|part| part.clamp(-1e300, 1e300)));
        Ok(cells.map(|part| if part.is_nan() { 1e100 } else { part.clamp(-1e100, 1e100) }))
    }

    pub fn position(&self, name: impl Display, position: [f64; 2]) -> Result<Vector> {
        Ok(self
            .exact_position(name, position)?
            .map(|part| (part as f32).clamp(-FARTHEST, FARTHEST))
            .into())
    }

    /// Where a unit is to stand.
    pub fn standing_place(
        &self,
        name: impl Display,
        position: [f64; 2],
        allows_off_grid: bool,
    ) -> Result<Vector> {
        let ([x, y], Layout { width, height, .. }) =
            (self.exact_position(&name, position)?, self.layout);
        let is_on_grid = (0.0..width.into()).contains(&x) && (0.0..height.into()).contains(&y);
        if !(is_on_grid || allows_off_grid) {
            let [x, y] = position;
            fail!(Argument, "{name} is ({x:?}, {y:?}), which is off the {width} x {height} grid");
        }
        Ok(Vector::within_cell([x, y]))
    }

    pub fn vector(&self, name: &str, vector @ [x, y]: [f64; 2]) -> Result<Vector> {
        check_finite(name, vector)?;
        let unit = self.cell().max(x.abs().max(y.abs()) / f64::from(FARTHEST / 2.0));
        let ([x, y], [cosine, sine]) = ([x / unit, y / unit], self.frame.rotation());
        Ok(Vector::new((x * cosine + y * sine) as f32, (y * cosine - x * sine) as f32))
    }

    #[inline]
    pub fn position_in_world(&self, Vector { x, y }: Vector) -> [f64; 2] {
        self.frame.grid_to_world([x.into(), y.into()])
    }

    #[inline]
    pub fn vector_in_world(&self, Vector { x, y }: Vector) -> [f32; 2] {
        let ([x, y], [cosine, sine]) = ([x, y].map(f64::from), self.frame.rotation());
        [x * cosine - y * sine, x * sine + y * cosine].map(|part| (part * self.cell()) as f32 + 0.0)
    }
}

fn check_finite(name: impl Display, [x, y]: [f64; 2]) -> Result<()> {
    if !(x.is_finite() && y.is_finite()) {
        fail!(Argument, "{name} is ({x:?}, {y:?}); it must be finite");
    }
    Ok(())
}

impl Vector {
    /// Rounding must not take a unit into the next cell, which may be a wall.
    pub(super) fn within_cell(position: [f64; 2]) -> Self {
        let within = |part: f64| (part as f32).min((part.floor() as f32 + 1.0).next_down());
        position.map(|part| within(part).clamp(-FARTHEST, FARTHEST)).into()
    }

    #[inline]
    pub(super) fn cell(self) -> Point {
        // Unlike `floor`, this needs no call on the oldest x86-64.
        let floor = |part: f32| {
            (part as i32).saturating_sub((part < 0.0 && part != (part as i32) as f32).into())
        };
        Point::new(floor(self.x), floor(self.y))
    }

    #[inline]
    pub(super) fn centre_of(cell: Point) -> Self {
        Self::new(cell.x as f32 + 0.5, cell.y as f32 + 0.5)
    }

    #[inline]
    pub(super) fn distance(self, other: Self) -> f32 {
        (other - self).length()
    }
}
