//! Finding a level's ground, walls and ledges by asking its physics.

use super::relief::{Edge, HeightOptions, Relief};
use crate::error::fail;
use crate::memory::{filled, push};
use crate::movement::{OFFSETS, OPPOSITE};
use crate::tile::Layout;
use crate::{BLOCKED, Field, FieldOptions, Frame, Grid, Point, Rect, Result};

/// The most cells in one bake.
const MOST_CELLS: usize = 1 << 24;
/// In cells, how far round a cell its walls and ledges depend on the level.
const MARGIN: i32 = 5;
/// In cells, a length that is too small to matter, and that an engine's floats still resolve.
const HAIR: f64 = 1.0 / 64.0;
/// The most surfaces that are looked at in one cell.
const MOST_SURFACES: usize = 16;
/// How often the way between two centres is halved, to tell a slope from a step.
const HALVINGS: u32 = 4;

/// The static colliders of a level. Positions are in the grid's frame, and heights in its units.
pub trait Level {
    /// The height at which a ray that goes straight up or down first meets a collider from outside.
    fn cast(&mut self, at: [f64; 2], from: f32, to: f32) -> Option<f32>;

    /// Whether a collider touches an upright box, whose square base lies along the grid's axes.
    fn overlaps(&mut self, centre: [f64; 2], side: f64, bottom: f32, top: f32) -> bool;
}

/// Where a [`Bake`] looks for ground, and what can be walked.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct BakeOptions {
    bottom: f32,
    top: f32,
    headroom: f32,
    heights: HeightOptions,
}

impl BakeOptions {
    /// Ground lies between `bottom` and `top`, and has nothing over it for `headroom`.
    pub fn new([bottom, top]: [f32; 2], headroom: f32, heights: HeightOptions) -> Self {
        Self { bottom, top, headroom, heights }
    }

    fn check(self) -> Result<()> {
        let Self { bottom, top, headroom, heights } = self;
        heights.check()?;
        if !(bottom < top && (top - bottom).is_finite()) {
            fail!(
                Argument,
                "the level's bottom is {bottom:?} and its top {top:?}; both must be finite, and the top higher"
            );
        }
        let step = heights.step_height;
        if !(headroom > step && headroom.is_finite()) {
            fail!(
                Argument,
                "the level's headroom is {headroom:?}; it must be finite, and more than the step_height of {step:?}"
            );
        }
        Ok(())
    }
}

/// Works out an area's cells and heights from a [`Level`], in as many slices as you like.
///
/// A cell's ground is its lowest surface that has headroom and is inside nothing. The cell is a wall
/// if that is too steep, or if anything higher than a step stands on any part of it.
pub struct Bake {
    options: BakeOptions,
    frame: Frame,
    layout: Layout,
    area: Rect,
    /// The area with its margin, which the arrays cover.
    surveyed: Rect,
    heights: Vec<f32>,
    cells: Vec<Cell>,
    /// It counts cells through the two passes.
    done: usize,
}

#[derive(Clone, Copy)]
struct Cell {
    /// The height of the surface above its ground, or NaN.
    upper: f32,
    /// If it holds the brink of a drop, the height of that, or else NaN.
    brink: f32,
    /// A bit for each doubtful edge that is a slope.
    ramps: u8,
    is_clear: bool,
}

impl Bake {
    /// A bake of up to 2^24 cells of `grid`, which it does not change until [`Bake::finish`].
    pub fn new(grid: &Grid, area: Rect, options: BakeOptions) -> Result<Self> {
        options.check()?;
        let (layout, Rect { width, height, .. }) = (grid.layout(), area);
        layout.check_area(area)?;
        if area.cell_count() > MOST_CELLS {
            fail!(Limit, "area is {width} x {height}; a bake takes at most {MOST_CELLS} cells");
        }
        let area = if area.is_empty() { Rect::new(0, 0, 0, 0) } else { area };
        let surveyed = layout.clip(area, if area.is_empty() { 0 } else { MARGIN });
        let unknown = Cell { upper: f32::NAN, brink: f32::NAN, ramps: 0, is_clear: false };
        let (heights, cells) =
            (filled(surveyed.cell_count(), f32::NAN)?, filled(surveyed.cell_count(), unknown)?);
        Ok(Self { options, frame: grid.frame(), layout, area, surveyed, heights, cells, done: 0 })
    }

    /// Does about the work of `budget` cells, each of which takes three or four queries. Returns
    /// whether there is nothing more to ask.
    pub fn step(&mut self, level: &mut dyn Level, budget: usize) -> bool {
        let (count, width) = (self.cells.len(), self.surveyed.width as usize);
        let end = self.done.saturating_add(budget.saturating_mul(2)).min(2 * count);
        while self.done < end {
            let index = self.done % count;
            let cell = Point::new(
                self.surveyed.x + (index % width) as i32,
                self.surveyed.y + (index / width) as i32,
            );
            if self.done < count {
                (self.heights[index], self.cells[index].upper) = self.find_ground(level, cell);
            } else if self.relief().is_open(cell) {
                self.cells[index] = self.examine(level, cell, self.cells[index]);
            }
            self.done += 1;
        }
        self.done == 2 * count
    }

    /// Replaces the area's weights and barriers in `grid`, and its part of `heights`, which has an item
    /// for each cell of the grid. Open cells weigh 1.
    ///
    /// If the level has a second storey that can be walked onto, such as a bridge over a road, it
    /// returns a cell under that. The grid holds only the lower of the two.
    pub fn finish(self, grid: &mut Grid, heights: &mut [f32]) -> Result<Option<Point>> {
        grid.check_heights(heights.len())?;
        self.finish_with(grid, |index, height| heights[index] = height)
    }

    pub(crate) fn finish_with(
        mut self,
        grid: &mut Grid,
        mut set_height: impl FnMut(usize, f32),
    ) -> Result<Option<Point>> {
        grid.check_same_size("grid", "the bake's", self.layout)?;
        if self.done < 2 * self.cells.len() {
            fail!(Pending, "the bake has unfinished work; step it first");
        }
        for (height, cell) in self.heights.iter_mut().zip(&self.cells) {
            *height = if cell.brink.is_nan() { *height } else { cell.brink };
        }
        let (area, relief) = (self.area, self.relief());
        let is_open = |cell| self.surveyed.contains(cell) && self.cell(cell).is_clear;
        let (mut weights, mut bits) =
            (filled(area.cell_count(), BLOCKED)?, filled(area.cell_count(), 0)?);
        for (index, cell) in area.cells().enumerate().filter(|&(_, cell)| is_open(cell)) {
            let is_ramp = |direction: usize| {
                let next = cell.step(direction);
                is_open(next)
                    && self.cell(cell).ramps >> direction
                        & self.cell(next).ramps >> OPPOSITE[direction]
                        & 1
                        != 0
            };
            (weights[index], bits[index]) = (1, relief.barriers(cell, is_open, is_ramp));
        }
        let overpass = self.find_overpass(&weights, &bits)?;
        grid.write_barriers(area, &bits, 0)?;
        grid.write_weights(area, &weights, 0)?;
        area.cells().for_each(|cell| set_height(self.layout.row_major(cell), relief.height(cell)));
        Ok(overpass)
    }

    fn relief(&self) -> Relief<'_> {
        let (options, cell_size) = (self.options.heights, self.frame.cell_size() as f32);
        Relief { heights: &self.heights, area: self.surveyed, options, cell_size }
    }

    fn cell(&self, cell: Point) -> Cell {
        self.cells[self.surveyed.index_of(cell)]
    }

    /// The position that is `share` of the way from a cell's centre to a neighbour's.
    fn between(&self, cell: Point, direction: usize, share: f64) -> [f64; 2] {
        let (across, down) = OFFSETS[direction];
        let along = |own: i32, step: i32| f64::from(own) + 0.5 + share * f64::from(step);
        self.frame.grid_to_world([along(cell.x, across), along(cell.y, down)])
    }

    fn cast(&self, level: &mut dyn Level, [x, y]: [f64; 2], from: f32, to: f32) -> Option<f32> {
        // A ray through the seam of two triangles can miss both, and seams often cross centres.
        let aside = self.frame.cell_size() / 1024.0;
        level.cast([x + 2.7 * aside, y + aside], from, to).filter(|height| height.is_finite())
    }

    /// A cell's ground, and the surface above that.
    fn find_ground(&self, level: &mut dyn Level, cell: Point) -> (f32, f32) {
        let BakeOptions { bottom, top, headroom, .. } = self.options;
        let (at, hair) = (self.between(cell, 0, 0.0), (HAIR * self.frame.cell_size()) as f32);
        let Some(mut last) = self.cast(level, at, top, bottom) else { return (f32::NAN, f32::NAN) };
        let (mut ground, mut upper) = (last, f32::NAN);
        for _ in 1..MOST_SURFACES {
            let below = (last - hair > bottom).then(|| self.cast(level, at, last - hair, bottom));
            let Some(surface) = below.flatten() else { break };
            // With no ceiling between it and the last, it is inside that, as a floor is under a hill.
            if last - surface > headroom
                && (self.cast(level, at, surface + hair, last - hair))
                    .is_some_and(|it| it - surface >= headroom)
            {
                (ground, upper) = (surface, ground);
            }
            last = surface;
        }
        (ground, upper)
    }

    /// Settles the edges of a cell that is not too steep, and looks for what stands on it.
    fn examine(&self, level: &mut dyn Level, cell: Point, mut found: Cell) -> Cell {
        let (relief, mut rises) = (self.relief(), [0.0_f32; 2]);
        let ground = relief.height(cell);
        for direction in 0..4 {
            let (edge, rise) = (relief.edge(cell, direction), relief.rise(cell, direction));
            let ends = [(0.0, ground), (1.0, ground + rise)];
            let is_ramp =
                edge == Edge::Doubtful && self.is_gradual(level, (cell, direction), ends, HALVINGS);
            found.ramps |= u8::from(is_ramp) << direction;
            if is_ramp || edge == Edge::Walkable {
                rises[direction / 2] = rises[direction / 2].max(rise);
            }
        }
        found.is_clear = self.is_clear(level, cell, ground, (rises[0] + rises[1]) / 2.0);
        // A drop that begins within the cell would wall itself off, so the cell is given to its top.
        let drops = relief.highest_step()..=self.options.heights.max_drop;
        let highest =
            (0..8).map(|it| relief.rise(cell, it)).filter(|it| drops.contains(it)).reduce(f32::max);
        if let Some(rise) = highest
            .filter(|&rise| !found.is_clear && self.is_clear(level, cell, ground + rise, 0.0))
        {
            return Cell { brink: ground + rise, ramps: 0, is_clear: true, ..found };
        }
        found
    }

    /// Whether the ground between two points on the way to a neighbour has no step that is too high.
    fn is_gradual(
        &self,
        level: &mut dyn Level,
        way: (Point, usize),
        ends: [(f64, f32); 2],
        halvings: u32,
    ) -> bool {
        let ([(start, first), (end, last)], relief) = (ends, self.relief());
        let (rise, step) = ((last - first).abs(), relief.highest_step());
        if rise <= step || halvings == 0 {
            return rise <= step + relief.steepest_rise() * (end - start) as f32;
        }
        let (middle, reach) = ((start + end) / 2.0, relief.steepest_rise());
        let at = self.between(way.0, way.1, middle);
        self.cast(level, at, first.max(last) + reach, first.min(last) - reach).is_some_and(
            |height| {
                let halves = [[ends[0], (middle, height)], [(middle, height), ends[1]]];
                halves.into_iter().all(|half| self.is_gradual(level, way, half, halvings - 1))
            },
        )
    }

    /// Whether there is headroom over all of a cell, whose ground rises by `rise` from its centre.
    fn is_clear(&self, level: &mut dyn Level, cell: Point, ground: f32, rise: f32) -> bool {
        let size = self.frame.cell_size();
        let bottom = ground + rise + self.relief().highest_step() + (HAIR * size) as f32;
        let top = (ground + self.options.headroom).max(bottom + (HAIR * size) as f32);
        let mut overlaps = |direction, share, side: f64| {
            level.overlaps(self.between(cell, direction, share), side * size, bottom, top)
        };
        // A wall that ends on the cell's edge does not close it. A sheet that stands on the edge is in
        // neither cell, and must close one.
        let (core, rim) = (1.0 - 4.0 * HAIR, 1.0 + 4.0 * HAIR);
        !(overlaps(0, 0.0, rim)
            && (overlaps(0, 0.0, core)
                || [0, 2]
                    .into_iter()
                    .any(|it| overlaps(it, 0.5, core) && !overlaps(it, 1.0, core))))
    }

    /// A cell under a surface that could be walked onto from it. That leaves out roofs and treetops.
    fn find_overpass(&self, weights: &[u16], bits: &[u8]) -> Result<Option<Point>> {
        let (area, relief) = (self.area, self.relief());
        let reach = relief.highest_step().max(relief.steepest_rise());
        let within = |cell: Point| Point::new(cell.x - area.x, cell.y - area.y);
        let (mut goals, mut approaches) = (Vec::new(), Vec::new());
        for cell in area.cells().filter(|&cell| self.cell(cell).is_clear) {
            let is_level = |next: &Point| {
                area.contains(*next)
                    && (relief.height(*next) - self.cell(cell).upper).abs() <= reach
            };
            for next in (0..4).map(|direction| cell.step(direction)).filter(is_level) {
                push(&mut goals, within(cell).into())?;
                push(&mut approaches, (cell, within(next)))?;
            }
        }
        if goals.is_empty() {
            return Ok(None);
        }
        let mut grid = Grid::from_weights(area.width, area.height, weights)?;
        grid.write_barriers(grid.bounds(), bits, 0)?;
        let field = Field::build(&grid, &goals, FieldOptions::default())?;
        let is_joined = |&(_, next): &(Point, Point)| matches!(field.cost(next), Ok(Some(_)));
        Ok(approaches.into_iter().find(is_joined).map(|(cell, _)| cell))
    }
}

impl std::fmt::Debug for Bake {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "Bake({} x {})", self.area.width, self.area.height)
    }
}
