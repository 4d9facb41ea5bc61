//! What a caller may choose about a simulation.

use crate::Backend;

/// The options of a [`Simulation`](crate::Simulation). Start from the default and chain the setters.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[must_use]
pub struct SimulationOptions {
    pub(super) backend: Backend,
    pub(super) settings: Settings,
}

/// Those that change what happens, and so are saved.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Settings {
    pub budget: u32,
    pub full_speed_weight: u16,
    pub waits_at_links: bool,
    pub allows_off_grid: bool,
    /// `None` is a crowd's default.
    pub overlap: Option<f32>,
}

impl SimulationOptions {
    /// Sets the work that a tick may spend on fields, in units of about one cell. The default, 0,
    /// follows the size of the grid and the number of units.
    pub fn budget(self, budget: u32) -> Self {
        Self { settings: Settings { budget, ..self.settings }, ..self }
    }

    /// Makes cells that weigh more than this slow units in proportion. With the default, 0, none does.
    pub fn full_speed_weight(self, full_speed_weight: u16) -> Self {
        Self { settings: Settings { full_speed_weight, ..self.settings }, ..self }
    }

    /// Makes a unit wait at a link until the game [teleports](crate::Change::Teleport) it.
    pub fn waits_at_links(self, waits_at_links: bool) -> Self {
        Self { settings: Settings { waits_at_links, ..self.settings }, ..self }
    }

    /// Lets units be added and teleported off the grid, as in an engine whose map may still grow. They
    /// wait there, cut off, until they are teleported or [a grid covers them](crate::Simulation::move_to_grid).
    pub fn allows_off_grid(self, allows_off_grid: bool) -> Self {
        Self { settings: Settings { allows_off_grid, ..self.settings }, ..self }
    }

    /// Forces a back end. The units move the same on all of them.
    pub fn backend(self, backend: Backend) -> Self {
        Self { backend, ..self }
    }
}

impl Settings {
    /// The default keeps the fields' share of a tick to about as long as the units' own.
    pub fn budget_for(self, cells: usize, units: usize) -> u64 {
        match self.budget {
            0 => (cells as u64 / 64).max(49_152) + 8 * units as u64,
            budget => budget.into(),
        }
    }
}
