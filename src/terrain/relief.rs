//! What heights say about walking: which cells are too steep, and which steps are ledges.

use crate::error::check_not_negative;
use crate::movement::OPPOSITE;
use crate::{Point, Rect, Result};

/// What a body can climb and drop. Heights are in the units of the grid's frame.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct HeightOptions {
    pub(super) max_slope: f32,
    pub(super) step_height: f32,
    pub(super) max_drop: f32,
}

impl Default for HeightOptions {
    fn default() -> Self {
        Self { max_slope: 1.0, step_height: 0.0, max_drop: 0.0 }
    }
}

impl HeightOptions {
    /// Sets the steepest ground that is open, as its rise over its run. The default of 1 is 45 degrees.
    pub fn max_slope(self, max_slope: f32) -> Self {
        Self { max_slope, ..self }
    }

    /// Sets the highest sheer step that can be taken both ways. The default is 0.
    pub fn step_height(self, step_height: f32) -> Self {
        Self { step_height, ..self }
    }

    /// Sets the highest ledge that can be dropped from, though not climbed. The default is 0.
    pub fn max_drop(self, max_drop: f32) -> Self {
        Self { max_drop, ..self }
    }

    pub(super) fn check(self) -> Result<()> {
        check_not_negative("options.max_slope", self.max_slope)?;
        check_not_negative("options.step_height", self.step_height)?;
        check_not_negative("options.max_drop", self.max_drop)
    }
}

/// The heights at the centres of an area's cells, with NaN where there is no ground.
pub(super) struct Relief<'a> {
    pub heights: &'a [f32],
    pub area: Rect,
    pub options: HeightOptions,
    pub cell_size: f32,
}

/// The way from one cell to the next.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Edge {
    Walkable,
    /// It is a short slope that can be walked, or a sheer step that is too high. Two heights cannot tell.
    Doubtful,
    Cliff,
}

/// An engine's heights are rounded, and a slope or step at the very limit should pass.
const LENIENCE: f32 = 1.001;

impl Relief<'_> {
    pub fn height(&self, cell: Point) -> f32 {
        if self.area.contains(cell) { self.heights[self.area.index_of(cell)] } else { f32::NAN }
    }

    pub fn rise(&self, cell: Point, direction: usize) -> f32 {
        self.height(cell.step(direction)) - self.height(cell)
    }

    /// The most that a slope rises from one centre to the next.
    pub fn steepest_rise(&self) -> f32 {
        self.options.max_slope * self.cell_size * LENIENCE
    }

    pub fn highest_step(&self) -> f32 {
        self.options.step_height * LENIENCE
    }

    /// Whether it has ground that is not too steep. A ledge shows on one side of a cell and a slope on
    /// both, so the gentler side counts.
    pub fn is_open(&self, cell: Point) -> bool {
        let [across, down] = [0, 2].map(|direction| {
            let (ahead, behind) =
                (self.rise(cell, direction), -self.rise(cell, OPPOSITE[direction]));
            // `min` passes over a side that has no ground.
            let gentler = if ahead * behind < 0.0 { 0.0 } else { ahead.abs().min(behind.abs()) };
            if gentler.is_nan() { 0.0 } else { gentler }
        });
        !self.height(cell).is_nan()
            && (across * across + down * down).sqrt() <= self.steepest_rise()
    }

    /// It is the same from either end. A step on a slope is measured from that slope.
    pub fn edge(&self, cell: Point, direction: usize) -> Edge {
        let rise = self.rise(cell, direction);
        let beside =
            [-self.rise(cell, OPPOSITE[direction]), self.rise(cell.step(direction), direction)];
        let slope = beside.into_iter().fold(0.0, |most: f32, it| most.max(it * rise.signum()));
        if rise.abs() <= self.highest_step() + slope.min(self.steepest_rise()) {
            Edge::Walkable
        } else if rise.abs() <= self.steepest_rise() {
            Edge::Doubtful
        } else {
            Edge::Cliff
        }
    }

    /// The barriers of an open cell. `is_ramp` settles a doubtful edge.
    pub fn barriers(
        &self,
        cell: Point,
        is_open: impl Fn(Point) -> bool,
        is_ramp: impl Fn(usize) -> bool,
    ) -> u8 {
        let is_barred = |&direction: &usize| {
            let is_walkable = match self.edge(cell, direction) {
                Edge::Doubtful => is_ramp(direction),
                edge => edge == Edge::Walkable,
            };
            let is_drop =
                (0.0..=self.options.max_drop * LENIENCE).contains(&-self.rise(cell, direction));
            !(is_walkable || is_drop) && is_open(cell.step(direction))
        };
        (0..4).filter(is_barred).fold(0, |bits, direction| bits | 1 << direction)
    }
}
