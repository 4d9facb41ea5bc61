//! A layer of heights beside a grid: the walls and ledges that it makes, and the ground at any point.

use super::relief::{HeightOptions, Relief};
use crate::error::fail;
use crate::memory::filled;
use crate::movement::{Ground, OPPOSITE};
use crate::{BLOCKED, Grid, Point, Result};

impl Grid {
    /// Blocks the cells that are too steep, and bars the steps that are too high. It opens nothing.
    ///
    /// `heights` has the ground at each cell's centre, row by row, with NaN where there is none. A
    /// rise that a slope within the limit could make between two centres counts as a slope.
    pub fn apply_heights(&mut self, heights: &[f32], options: HeightOptions) -> Result<()> {
        options.check()?;
        self.check_heights(heights.len())?;
        if let Some(index) = heights.iter().position(|height| height.is_infinite()) {
            fail!(Argument, "heights[{index}] is infinite; use NaN where there is no ground");
        }
        let area = self.bounds();
        let relief = Relief { heights, area, options, cell_size: self.frame().cell_size() as f32 };
        let (mut weights, mut bits) = (filled(heights.len(), BLOCKED)?, filled(heights.len(), 0)?);
        self.read_weights(area, &mut weights, 0)?;
        self.read_barriers(area, &mut bits, 0)?;
        for (index, cell) in area.cells().enumerate() {
            match relief.is_open(cell) {
                true => bits[index] |= relief.barriers(cell, |next| relief.is_open(next), |_| true),
                false => weights[index] = BLOCKED,
            }
        }
        self.write_barriers(area, &bits, 0)?;
        self.write_weights(area, &weights, 0)
    }

    /// The height of the ground at a position in the frame, or NaN if there is none or it is off the grid.
    ///
    /// It blends the `heights` of the four nearest centres. It leaves out those beyond a wall or a
    /// barrier, so that the ground stays level up to a cliff.
    #[inline]
    pub fn height_at(&self, heights: &[f32], position: [f64; 2]) -> Result<f32> {
        self.check_heights(heights.len())?;
        let (area, [x, y]) = (self.bounds(), self.frame().world_to_grid(position));
        if !((0.0..area.width.into()).contains(&x) && (0.0..area.height.into()).contains(&y)) {
            return Ok(f32::NAN);
        }
        let cell = Point::new(x as i32, y as i32);
        let height = |cell| heights[area.index_of(cell)];
        let rise = |from: Point, direction: usize| {
            let to = from.step(direction);
            let is_joined = self.weight_or_wall(to) != BLOCKED
                && !(self.bars(from, direction) || self.bars(to, OPPOSITE[direction]));
            is_joined.then(|| height(to) - height(from)).filter(|rise| !rise.is_nan())
        };
        let [right, down] =
            [x - f64::from(cell.x), y - f64::from(cell.y)].map(|it| it as f32 - 0.5);
        let (across, along) = (usize::from(right < 0.0), 2 + usize::from(down < 0.0));
        let [first, second] = [across, along].map(|direction| rise(cell, direction));
        // Towards a cliff, the ground keeps the slope that it had.
        let or_onward = |found: Option<f32>, direction: usize| {
            found.or_else(|| rise(cell, OPPOSITE[direction]).map(|it| -it)).unwrap_or(0.0)
        };
        let (side, ahead) = (or_onward(first, across), or_onward(second, along));
        let twist = match first.and(second) {
            Some(_) => rise(cell.step(across), along).map_or(0.0, |far| far - ahead),
            None => 0.0,
        };
        Ok(height(cell) + right.abs() * side + down.abs() * (ahead + right.abs() * twist))
    }

    #[inline]
    pub(crate) fn check_heights(&self, count: usize) -> Result<()> {
        let cells = self.layout().cells();
        if count != cells {
            fail!(Argument, "heights has {count} items, but the grid has {cells} cells");
        }
        Ok(())
    }
}
