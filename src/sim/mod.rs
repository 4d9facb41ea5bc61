//! A simulation: a crowd that owns its units, and takes commands.
//!
//! `step.rs` lists what a step does, and `docs/crowd-model.md` explains it. All lengths here are in
//! cells, and `scale.rs` alone knows the world's.

mod actor;
mod aside;
mod change;
mod chase;
mod command;
mod event;
mod formation;
mod index;
mod links;
mod mind;
mod obstacles;
mod options;
mod query;
mod regrid;
mod rest;
mod roll;
mod roster;
mod routes;
mod routing;
mod save;
mod scale;
mod slab;
mod sleep;
mod step;
mod stored;
mod task;
mod trail;
mod travel;
mod unit;

use std::fmt;
use std::sync::RwLock;

pub use change::Change;
pub(crate) use command::Aim;
pub use command::Command;
pub use event::{Event, EventKind};
pub use options::SimulationOptions;
pub use query::Query;
pub use unit::{Unit, UnitOptions, UnitState};

use crate::crowd::{check_count, without_team};
use crate::dispatch::Size;
use crate::error::{check_not_negative, fail};
use crate::{Agent, Crowd, CrowdOptions, Field, Grid, Order, Result};
use event::Happening;
use formation::Formation;
use index::Index;
use mind::Mind;
use options::Settings;
use roster::Roster;
use routes::Routes;
use scale::Scale;
use slab::Slab;
use step::Scratch;
use task::Task;

/// Runs a game's units: it takes their commands, finds their routes and moves them.
///
/// The same calls give the same bits on every platform, back end and number of workers, and a
/// [saved](Simulation::save) one goes on exactly as the original does.
///
/// ```
/// use moonnavkit::{AgentState, Command, Grid, Simulation, UnitOptions};
///
/// let grid = Grid::new(64, 64)?;
/// let mut sim = Simulation::new(&grid, Default::default())?;
/// let squad = sim.add(UnitOptions::new(0.4, 3.0), &[[2.5, 2.5], [3.5, 2.5], [2.5, 3.5]])?;
///
/// sim.command(Command::move_to([50.0, 40.0]).in_formation(), &squad)?;
/// for _ in 0..900 {
///     sim.step(&grid, 1.0 / 30.0)?;
/// }
/// assert!(sim.units().all(|unit| unit.state == AgentState::ARRIVED));
/// # Ok::<(), moonnavkit::Error>(())
/// ```
pub struct Simulation {
    scale: Scale,
    game: Game,
    routes: Routes,
    crowd: Crowd,
    /// Where the units are, worked out when it is first asked for.
    index: RwLock<Index>,
    scratch: Scratch,
}

/// All that a save holds, apart from the routes.
#[derive(Default)]
struct Game {
    settings: Settings,
    tick: u64,
    /// In seconds, until routes next take in who holds.
    holders_due_in: f32,
    roster: Roster,
    formations: Slab<Formation>,
    events: Vec<Happening>,
}

impl Simulation {
    /// A simulation with no units, of the size and frame of `grid`. It keeps a copy of the cells.
    pub fn new(grid: &Grid, options: SimulationOptions) -> Result<Self> {
        let crowd = Crowd::new(CrowdOptions::default().backend(options.backend))?;
        Ok(Self {
            scale: Scale::of(grid),
            game: Game { settings: options.settings, ..Game::default() },
            routes: Routes::new(grid, options.backend)?,
            crowd,
            index: RwLock::default(),
            scratch: Scratch::default(),
        })
    }

    /// Adds an idle unit at each position, which must be on the grid. After an error, none is added.
    pub fn add(&mut self, options: UnitOptions, positions: &[[f64; 2]]) -> Result<Vec<Unit>> {
        check_count("count", positions.len())?;
        let mut units = crate::memory::filled(positions.len(), Unit::NONE)?;
        self.add_each(options, positions, |index, unit| units[index] = unit)?;
        Ok(units)
    }

    pub(crate) fn add_each(
        &mut self,
        options: UnitOptions,
        positions: &[[f64; 2]],
        mut added: impl FnMut(usize, Unit),
    ) -> Result<()> {
        let UnitOptions { radius, speed, mass, team, is_ghost } = options;
        let (cells, speed) = (
            self.scale.radius("options.radius", radius)?,
            self.scale.speed("options.speed", speed)?,
        );
        check_not_negative("options.mass", mass)?;
        check_team("options.team", team)?;
        check_count("the number of units", self.len().saturating_add(positions.len()))?;
        let anywhere = self.game.settings.allows_off_grid;
        for (index, &position) in positions.iter().enumerate() {
            self.scale.standing_place(format_args!("at[{index}]"), position, anywhere)?;
        }
        let size = Size::in_cells(cells);
        self.game.roster.make_room(positions.len())?;
        self.routes.prepare(size, self.game.roster.has_enemies_of(team) || speed == 0.0)?;
        for (index, &position) in positions.iter().enumerate() {
            let place = self.scale.standing_place("at", position, anywhere)?;
            let mind = Mind::new(radius, size, [speed, mass], team);
            let unit =
                self.game.roster.insert(Agent::new(place.into(), cells, speed), mind, is_ghost);
            self.actor(unit.index()).enter_or_leave_play();
            added(index, unit);
        }
        self.note_moves();
        Ok(())
    }

    /// Removes units, and passes over those that are gone. Their chasers stop.
    pub fn remove(&mut self, units: &[Unit]) {
        let mut was_chased = false;
        for &unit in units {
            let Some(index) = self.game.roster.index_of(unit) else { continue };
            was_chased |= self.game.roster.minds[index].was_chased;
            self.actor(index).replace_tasks(Task::Stop);
            self.game.roster.remove(index);
        }
        for index in (0..self.game.roster.minds.len()).take_while(|_| was_chased) {
            while self.game.roster.has_lost_its_quarry(index) {
                self.actor(index).next_task();
            }
        }
        self.note_moves();
    }

    /// How a unit is faring, unless it is gone.
    #[inline]
    pub fn read(&self, unit: Unit) -> Option<UnitState> {
        self.game.roster.index_of(unit).map(|index| self.state_at(index))
    }

    /// All the units, in an order that the same calls always give.
    pub fn units(&self) -> impl Iterator<Item = UnitState> + Clone {
        self.game.roster.present().map(|index| self.state_at(index))
    }

    /// The number of units.
    pub fn len(&self) -> usize {
        self.game.roster.len()
    }

    /// Whether there are no units.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The number of fields that are kept: one for each place and size of body that is in use.
    pub fn field_count(&self) -> usize {
        self.routes.field_count()
    }

    /// The field that a unit follows now, such as to draw it. It is solved only as far as its followers.
    pub fn field(&self, unit: Unit) -> Option<&Field> {
        self.routes.field(self.game.roster.pulses[self.game.roster.index_of(unit)?].route)
    }

    /// Sets [how deeply bodies may overlap](CrowdOptions::overlap). A save holds it.
    pub fn set_overlap(&mut self, overlap: f32) -> Result<()> {
        self.crowd.set_overlap(Some(overlap.into()))?;
        self.game.settings.overlap = Some(overlap);
        Ok(())
    }

    #[inline]
    fn state_at(&self, index: usize) -> UnitState {
        let (agent, mind) = (&self.game.roster.agents[index], &self.game.roster.minds[index]);
        UnitState {
            id: mind.id,
            position: self.scale.position_in_world(agent.position.into()),
            velocity: self.scale.vector_in_world(agent.velocity.into()),
            radius: mind.given_radius,
            held_up_seconds: agent.held_up_seconds(),
            state: mind.state,
            team: mind.team,
            speed: (f64::from(mind.speed) * self.scale.cell()) as f32,
            mass: without_team(mind.mass),
            order: match mind.task {
                Task::Move(_) | Task::Chase(_) => Order::FOLLOW,
                Task::Stop | Task::Drive(_) => Order::DRIVE,
                Task::Hold => Order::HOLD,
            },
        }
    }
}

fn check_team(name: &str, team: u32) -> Result<()> {
    if team > 31 {
        fail!(Argument, "{name} is {team}; it must be from 0 to 31");
    }
    Ok(())
}

impl fmt::Debug for Simulation {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Simulation").field("units", &self.len()).finish()
    }
}
