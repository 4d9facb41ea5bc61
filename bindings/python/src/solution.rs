//! What a Python field holds besides the library's own.

use moonnavkit::{Field, FieldOptions, Goal, GoalStatus, Grid, Point, Probe, Rect, Result};

use crate::cells::{Cells, Store};

pub const IS_BLOCKED: &str = "is blocked; Grid.goals_near gives the nearest open cells";

pub struct Solution {
    pub field: Field,
    /// As the caller gave them. Covering changes the field's own limit.
    options: FieldOptions,
    first_goal: Option<Goal>,
    probe: Probe,
}

impl Solution {
    pub fn begin(grid: &Grid, goals: &[Goal], options: FieldOptions) -> Result<Self> {
        let mut field = Field::new(options)?;
        field.begin(grid, goals)?;
        Ok(Self { field, options, first_goal: goals.first().copied(), probe: Probe::new() })
    }

    pub fn try_clone(&self) -> Result<Self> {
        Ok(Self { field: self.field.try_clone()?, probe: Probe::new(), ..*self })
    }

    pub fn set_options(&mut self, options: FieldOptions) -> Result<()> {
        self.field.set_options(options).map(|()| self.options = options)
    }

    /// The limit that suited the old goals' starts is dropped.
    pub fn retarget(&mut self, goals: &[Goal]) -> Result<()> {
        self.field.set_goals(goals)?;
        self.first_goal = goals.first().copied();
        self.field.set_options(self.options)
    }

    /// Why a field with goals is empty, if it is ready and none of them counts.
    pub fn complaint(&self) -> Option<String> {
        let Goal { x, y, .. } =
            self.first_goal.filter(|_| self.field.info().accepted_goals == 0)?;
        let reason = match self.field.goal_status(0).ok()? {
            GoalStatus::OffGrid => "is off the grid; points are (x, y), in cells",
            GoalStatus::Blocked => IS_BLOCKED,
            _ => return None,
        };
        Some(format!("no goal counts, so the field is empty: ({x}, {y}) {reason}"))
    }

    /// For a field on a clearance, `area` is blocked in the clearance's source.
    pub fn cuts_off(&mut self, cells: &Cells, area: Rect, starts: &[Point]) -> Result<bool> {
        let Self { field, probe, .. } = self;
        match (&*cells.store.read(), &cells.source) {
            (Store::Body(body), Some(source)) => {
                source.look(|source| probe.would_cut_off_body(field, body, source, area, starts))
            }
            (store, _) => probe.would_cut_off(field, store.grid(), area, starts),
        }
    }
}
