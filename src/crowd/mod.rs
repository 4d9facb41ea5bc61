//! Crowds: round bodies that follow fields, keep apart and go round walls.
//!
//! A step sorts the agents by place, reads their fields, lists their neighbours, and then makes two
//! passes: `avoid` chooses the move that each intends, and `contact` settles the move that it
//! makes. A pass reads only what the one before it wrote. `docs/crowds.md` explains the model.

mod agent;
mod arrival;
mod avoid;
mod body;
mod congestion;
mod contact;
mod faces;
mod habits;
mod intake;
mod lanes;
mod lattice;
mod lists;
mod minds;
mod neighbours;
mod options;
mod outcome;
mod place;
mod routes;
mod setting;
mod sort;
mod swamped;
mod tick;
mod walls;

use std::fmt;

pub use agent::{Agent, AgentState, Order};
pub(crate) use agent::{Agents, AgentsMut, MAX_RADIUS, ROUNDING};
pub use options::CrowdOptions;

use crate::error::fail;
use crate::{Field, Grid, Result};
use setting::Setting;
use tick::{Scratch, Survey, Tick};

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
pub(crate) trait Fields {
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
        self.step_any(grid, &fields, agents, seconds)
    }

    pub(crate) fn step_any(
        &mut self,
        grid: &Grid,
        fields: &dyn Fields,
        agents: &mut (impl AgentsMut + ?Sized),
        seconds: f32,
    ) -> Result<()> {
        if !(seconds.is_finite() && seconds >= 0.0) {
            fail!(Argument, "seconds is {seconds:?}; it must be finite and at least 0");
        }
        check_count("field_count", fields.count())?;
        for index in 0..fields.count() as u32 {
            fields.get(index).check_has_headings(format_args!("fields[{index}]"))?;
            if let Ok(rasters) = fields.get(index).ready() {
                grid.check_same_size("grid", format_args!("fields[{index}]"), rasters.layout)?;
            }
        }
        check_count("count", agents.count())?;
        check_precision(grid, agents, seconds)?;
        self.scratch.reserve(agents.count())?;

        let (scratch, backend) = (&mut self.scratch, self.options.backend);
        let key_limit = fields.key_limit();
        let setting = &mut Setting::new(self.options, grid.frame(), seconds);
        let Some(ticks) = backend.run(Survey { scratch, setting, fields: key_limit, agents })
        else {
            return check_all(setting, agents, key_limit);
        };
        setting.seconds /= ticks as f32;
        for _ in 0..ticks {
            if ticks > 1 {
                backend.run(Survey { scratch, setting, fields: key_limit, agents });
            }
            backend.run(Tick { scratch, setting, grid, fields, backend, agents });
        }
        Ok(())
    }
}

/// Refuses a frame whose origin is so far out that floats would round away an agent's moves.
fn check_precision(grid: &Grid, agents: &(impl Agents + ?Sized), seconds: f32) -> Result<()> {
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
    for index in 0..agents.count() {
        let Some(&Agent { speed, order, .. }) = agents.get(index) else { continue };
        let is_rounded_away = speed * seconds.max(SHORTEST_STEP) < 2.0 * spacing;
        if is_rounded_away && speed > 0.0 && order != Order::HOLD {
            return Err(frame.too_coarse_for(format_args!("the speed of agents[{index}]")));
        }
    }
    Ok(())
}

fn check_all(setting: &Setting, agents: &(impl Agents + ?Sized), fields: usize) -> Result<()> {
    (0..agents.count()).try_for_each(|index| match agents.get(index) {
        Some(agent) => agent.check(index, fields, setting.cells, setting.seconds),
        None => Ok(()),
    })
}

impl fmt::Debug for Crowd {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Crowd").field(&self.options).finish()
    }
}
