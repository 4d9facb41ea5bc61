//! Crowds: round bodies that follow fields, keep apart and go round walls.
//!
//! `tick.rs` lists the stages of a step, and `docs/crowd-model.md` explains them.

mod agent;
mod block;
mod body;
mod census;
mod congestion;
mod ground;
mod holders;
mod lanes;
mod lists;
mod memory;
mod options;
mod outcome;
mod piles;
mod place;
mod plan;
mod proximity;
mod reference;
mod route;
mod setting;
mod sort;
mod stages;
mod tick;
mod tuning;
mod vector;
mod view;
mod walls;

use std::fmt;

pub use agent::{Agent, AgentState, Order};
pub(crate) use agent::{Agents, AgentsMut, MAX_RADIUS, ROUNDING, followers, present};
pub(crate) use body::{team_of, with_team, without_team};
pub(crate) use ground::goal_of;
pub(crate) use holders::{Holder, holder_weight};
pub use options::CrowdOptions;
pub(crate) use setting::Company;
pub(crate) use sort::{Entry, sort};
pub(crate) use vector::Vector;

use crate::error::{check_not_negative, fail};
use crate::{Backend, Field, Frame, Grid, Result, Workers};
use reference::Reference;
use setting::Setting;
use tick::{Scratch, Step};

/// The most agents in one call.
pub const MAX_AGENTS: usize = 1 << 24;

/// Moves [`Agent`]s along their fields, and round each other and walls.
///
/// This holds only options and scratch memory, and a step gives the same bits on every platform. So
/// with fields of your own, saving and rollback are a copy of the slice. That is not so with a
/// [`Dispatcher`](crate::Dispatcher), which holds the destinations.
///
/// ```
/// use moonnavkit::{Agent, AgentState, Crowd, CrowdOptions, Field, FieldOptions, Goal, Grid};
///
/// let grid = Grid::new(32, 32)?;
/// let field = Field::build(&grid, &[Goal::new(25, 25)], FieldOptions::default())?;
/// let mut agents = [[2.5, 2.5], [3.5, 2.5], [2.5, 3.5]].map(|at| Agent::new(at, 0.4, 3.0));
/// agents.iter_mut().for_each(|agent| agent.follow(0));
///
/// let mut crowd = Crowd::new(CrowdOptions::default())?;
/// for _ in 0..600 {
///     crowd.step(&grid, &[&field], &mut agents, 1.0 / 30.0)?;
/// }
/// assert!(agents.iter().all(|agent| agent.state == AgentState::ARRIVED));
/// # Ok::<(), moonnavkit::Error>(())
/// ```
pub struct Crowd {
    options: CrowdOptions,
    scratch: Scratch,
    /// For each cell, how crowded it is.
    jam: Vec<u8>,
}

/// The fields of a step, however the caller holds them.
pub(crate) trait Fields: Sync {
    fn count(&self) -> usize;
    fn get(&self, index: u32) -> &Field;

    /// A follower's [`Agent::field`] is below this.
    fn key_limit(&self) -> usize {
        self.count()
    }

    /// The index of the field that such a value names.
    fn index_of(&self, key: u32) -> u32 {
        key
    }
}

impl Fields for &[&Field] {
    fn count(&self) -> usize {
        self.len()
    }

    fn get(&self, index: u32) -> &Field {
        self[index as usize]
    }
}

/// Refuses more agents, or more fields, than a crowd can number.
pub(crate) fn check_count(name: &str, count: usize) -> Result<()> {
    if count > MAX_AGENTS {
        fail!(Limit, "{name} is {count}; the most is {MAX_AGENTS}");
    }
    Ok(())
}

impl Crowd {
    /// A crowd that holds no memory yet.
    pub fn new(options: CrowdOptions) -> Result<Self> {
        Ok(Self { options: options.resolve()?, scratch: Scratch::default(), jam: Vec::new() })
    }

    /// `None` is the default.
    pub(crate) fn set_overlap(&mut self, overlap: Option<f64>) -> Result<()> {
        let overlap = overlap.unwrap_or(CrowdOptions::default().overlap);
        self.options.overlap(overlap).resolve().map(|options| self.options = options)
    }

    /// Moves `agents` on by `seconds`. It allocates nothing once it has held that many.
    ///
    /// `grid` gives the walls and the frame. Each field is of its size, but may come from a derived
    /// grid, and may lag behind edits. A centre that starts in the open never enters a wall, no two
    /// bodies come to overlap by more than [`CrowdOptions::overlap`], and no agent outruns its speed
    /// except to leave a wall. After an error, no agent has changed.
    pub fn step(
        &mut self,
        grid: &Grid,
        fields: &[&Field],
        agents: &mut [Agent],
        seconds: f32,
    ) -> Result<()> {
        self.step_on(&(), grid, fields, agents, seconds)
    }

    /// The same on the caller's threads, with the same result.
    pub fn step_on(
        &mut self,
        workers: &dyn Workers,
        grid: &Grid,
        fields: &[&Field],
        mut agents: &mut [Agent],
        seconds: f32,
    ) -> Result<()> {
        self.step_any(workers, grid, &fields, &mut agents, seconds)
    }

    pub(crate) fn step_any(
        &mut self,
        workers: &dyn Workers,
        grid: &Grid,
        fields: &dyn Fields,
        agents: &mut impl AgentsMut,
        seconds: f32,
    ) -> Result<()> {
        check_not_negative("seconds", seconds)?;
        check_count("field_count", fields.count())?;
        for index in 0..fields.count() as u32 {
            fields.get(index).check_has_headings(format_args!("fields[{index}]"))?;
            if let Ok(rasters) = fields.get(index).ready() {
                grid.check_same_size("grid", format_args!("fields[{index}]"), rasters.layout)?;
            }
        }
        check_count("count", agents.count())?;
        check_precision(grid, agents, seconds)?;
        let setting = Setting::new(self.options, grid.frame(), seconds);
        self.run(workers, (setting, grid, fields), agents)
    }

    /// Steps a simulation's agents, whose lengths are in cells whatever the grid's frame.
    pub(crate) fn step_units(
        &mut self,
        workers: &dyn Workers,
        (grid, fields): (&Grid, &dyn Fields),
        (agents, company): (&mut impl AgentsMut, Company),
        seconds: f32,
    ) -> Result<()> {
        let setting = Setting { company, ..Setting::new(self.options, Frame::default(), seconds) };
        self.run(workers, (setting, grid, fields), agents)
    }

    /// Makes room to step that many.
    pub(crate) fn reserve(&mut self, agents: usize) -> Result<()> {
        self.scratch.reserve(agents)
    }

    fn run(
        &mut self,
        workers: &dyn Workers,
        (setting, grid, fields): (Setting, &Grid, &dyn Fields),
        agents: &mut impl AgentsMut,
    ) -> Result<()> {
        self.reserve(agents.count())?;
        let (scratch, backend) = (&mut self.scratch, self.options.backend);
        let step = Step { scratch, workers, setting, grid, fields, backend, agents };
        match backend {
            Backend::Reference => step.run_with(Reference),
            _ => backend.run(step),
        }
    }
}

/// Refuses a frame whose origin is so far out that floats would round away an agent's moves.
fn check_precision(grid: &Grid, agents: &impl Agents, seconds: f32) -> Result<()> {
    /// A step may be as short as it likes, but then moves nothing that could be seen.
    const SHORTEST_STEP: f32 = 1.0 / 240.0;
    /// The spacing of floats from 65,536 on. Nearer than that, only a crawl is rounded away.
    const COARSE: f32 = 1.0 / 128.0;

    let frame = grid.frame();
    frame.check_floats_resolve_cells()?;
    let spacing = frame.float_spacing() as f32;
    if spacing < COARSE {
        return Ok(());
    }
    for (index, &Agent { speed, order, .. }) in present(agents) {
        let is_rounded_away = speed * seconds.max(SHORTEST_STEP) < 2.0 * spacing;
        if is_rounded_away && speed > 0.0 && order != Order::HOLD {
            return Err(frame.too_coarse_for(format_args!("the speed of agents[{index}]")));
        }
    }
    Ok(())
}

impl fmt::Debug for Crowd {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Crowd").field(&self.options).finish()
    }
}
