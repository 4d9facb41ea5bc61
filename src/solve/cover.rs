//! Choosing the cost limit that covers some starts.

use crate::{BLOCKED, Grid, MAX_COST, Point};

#[derive(Clone, Copy)]
pub(crate) struct Cover<'a> {
    /// Those whose cost is not known yet.
    starts: &'a [Point],
    margin: u32,
    greatest: u32,
    least_ceiling: u32,
    greatest_ceiling: u32,
}

impl<'a> Cover<'a> {
    pub fn new(starts: &'a [Point], margin: u32) -> Self {
        Self { starts, margin, greatest: 0, least_ceiling: 0, greatest_ceiling: MAX_COST + 1 }
    }

    /// Never chooses a lower ceiling than this one.
    pub fn keeping(self, least_ceiling: u32) -> Self {
        Self { least_ceiling, ..self }
    }

    /// Chooses the highest limit where it would choose none, so that no cost can overflow.
    pub fn always_limited(self) -> Self {
        Self { greatest_ceiling: MAX_COST, ..self }
    }

    /// The ceiling, once `final_cost` has answered for every open start. Its answer for a start with
    /// no route is any cost above the greatest.
    pub fn ceiling(
        &mut self,
        grid: &Grid,
        final_cost: impl Fn(Point) -> Option<u32>,
    ) -> Option<u32> {
        while let [start, rest @ ..] = self.starts {
            if grid.weight_or_wall(*start) != BLOCKED {
                self.greatest = self.greatest.max(final_cost(*start)?);
            }
            self.starts = rest;
        }
        let needed = self.greatest.saturating_add(self.margin).saturating_add(1);
        Some(needed.max(self.least_ceiling).min(self.greatest_ceiling))
    }
}
