//! Exact, deterministic, weighted multi-goal flow fields on grids.
//!
//! When many agents head for the same goals, one reverse search stores for every cell its
//! remaining cost, its next cell and its goal. Each route is then a walk through an array.
//!
//! ```
//! use moonnavkit::{BLOCKED, Field, FieldOptions, Goal, Grid, Movement, Point, Rect, Step};
//!
//! let mut grid = Grid::new(64, 64)?;
//! grid.fill(Rect::new(20, 0, 1, 60), BLOCKED)?;
//! let exits = [Goal::new(63, 0), Goal::new(63, 63)];
//! let mut field = Field::build(&grid, &exits, FieldOptions::default().movement(Movement::EightWay))?;
//!
//! let mut agent = Point::new(0, 0);
//! while let Step::To(next) = field.next(agent)? {
//!     agent = next;
//! }
//! assert_eq!(agent, Point::new(63, 63));
//!
//! // Close the gap in the wall. The repair costs what the change costs, and is exact.
//! grid.fill(Rect::new(20, 60, 1, 4), BLOCKED)?;
//! field.repair(&grid)?;
//! assert_eq!(field.next(Point::new(0, 0))?, Step::NotFound);
//! # Ok::<(), moonnavkit::Error>(())
//! ```
//!
//! A [`Simulation`] finds the routes of a game's units, and moves them round each other:
//!
//! ```
//! use moonnavkit::{AgentState, Command, Grid, Simulation, SimulationOptions, UnitOptions};
//!
//! let grid = Grid::new(64, 64)?;
//! let mut sim = Simulation::new(&grid, SimulationOptions::default())?;
//! let squad = sim.add(UnitOptions::new(0.4, 3.0), &[[2.0, 2.0], [2.0, 4.0]])?;
//! sim.command(Command::move_to([30.0, 20.0]), &squad)?;
//! for _ in 0..600 {
//!     sim.step(&grid, 1.0 / 30.0)?;
//! }
//! assert!(sim.units().all(|unit| unit.state == AgentState::ARRIVED));
//! # Ok::<(), moonnavkit::Error>(())
//! ```
//!
//! Nothing here starts a thread or prints. Running out of memory is an error, except inside the
//! decoders that load a map, which abort. The C ABI is declared in `include/moonnavkit.h`.
//!
//! Unoptimized, the solver is hundreds of times slower and needs up to 1 MB of stack. So give it
//! some optimization in your debug builds:
//!
//! ```toml
//! [profile.dev.package.moonnavkit]
//! opt-level = 1
//! ```

mod clearance;
mod crowd;
mod dispatch;
mod error;
#[cfg(test)]
mod fault;
#[allow(unsafe_code, reason = "the C layer takes raw pointers")]
mod ffi;
mod field;
mod fleet;
mod formats;
mod geometry;
mod grid;
mod hash;
mod json;
mod memory;
mod movement;
mod options;
mod order;
mod sim;
mod simd;
mod solve;
mod steer;
mod terrain;
mod tile;
mod workers;

pub use clearance::{Clearance, ClearanceOptions};
pub use crowd::{Agent, AgentState, Crowd, CrowdOptions, MAX_AGENTS, Order};
pub use dispatch::{Dispatcher, DispatcherOptions};
pub use error::{Error, ErrorKind, Result};
pub use field::{Field, FieldInfo, OptimalMoves, Probe, Route};
pub use fleet::{Fleet, FleetInfo, FleetOptions, MAX_ROBOTS, Robot};
pub use formats::{
    LoadOptions, Map, MapFormat, MapNote, MapNoteKind, MaskOptions, Scenario, Trial,
};
pub use geometry::{Goal, Link, Point, Rect, TraceStep};
pub use grid::{Frame, Grid};
pub use movement::{Corners, Direction, HexLayout, Movement, Step, Ties};
pub use options::FieldOptions;
pub use order::NearGoals;
pub use sim::{
    Change, Command, Event, EventKind, Query, Simulation, SimulationOptions, Unit, UnitOptions,
    UnitState,
};
pub use simd::Backend;
pub use solve::goals::GoalStatus;
pub use solve::search::{Algorithm, Search, SearchOptions};
pub use steer::{Heading, MAX_WAY_IN, Polyline, WayIn, Waypoints};
pub use terrain::{Bake, BakeOptions, HeightOptions, Level, Obstacles};
pub use workers::Workers;

/// The weight of a cell that cannot be entered.
pub const BLOCKED: u16 = 0;
/// The greatest cost that a field holds.
pub const MAX_COST: u32 = 2_000_000_000;
/// The most cells along a grid's side.
pub const MAX_SIDE: i32 = 65_535;
/// The most cells in a grid.
pub const MAX_CELLS: usize = 1 << 28;
/// The most goals that a field takes.
pub const MAX_GOALS: usize = 1 << 28;
/// The most links in a grid.
pub const MAX_LINKS: usize = 1 << 20;
/// The greatest cost of a link.
pub const MAX_LINK_COST: u32 = 1_000_000;
/// In cost and goal rasters, a cell that is not in the field.
pub const UNREACHABLE: u32 = u32::MAX;
/// In direction rasters, a cell whose next step is a link.
pub const DIRECTION_LINK: u8 = 253;
/// In direction rasters, a cell where routes end.
pub const DIRECTION_GOAL: u8 = 254;
/// In direction rasters, a cell that is not in the field.
pub const DIRECTION_NONE: u8 = 255;
