//! An agent: all that a crowd knows of one body from step to step.

use super::memory::{Memory, status};
use crate::Result;
use crate::error::fail;
use crate::simd::Record;

/// The largest radius of an agent, in cells.
pub(crate) const MAX_RADIUS: f32 = 8.0;
/// The farthest that an agent may go in one step, in cells.
pub(super) const MAX_STEP: f32 = 16.0;
/// A radius of 0.4 on cells of 0.05 is at the limit, however the floats round.
pub(crate) const ROUNDING: f32 = 1.000_001;

/// What an agent is told to do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Order(pub u32);

impl Order {
    /// Go to a goal of the field that [`Agent::field`] names.
    pub const FOLLOW: Self = Self(0);
    /// Try to move at [`Agent::drive`]. At zero the agent is idle, and makes way.
    pub const DRIVE: Self = Self(1);
    /// Stand. Nothing moves it, except out of a wall.
    pub const HOLD: Self = Self(2);
    /// An unused slot, which is neither checked nor written.
    pub const ABSENT: Self = Self(3);
}

/// How an agent that follows a field is faring. Any other agent on the grid is
/// [`AgentState::MOVING`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct AgentState(pub u32);

impl AgentState {
    /// It is on its way, though it may be [held up](Agent::held_up_seconds).
    pub const MOVING: Self = Self(0);
    /// It is at a goal, or as near as the group round it allows.
    pub const ARRIVED: Self = Self(1);
    /// It is off the grid, or has found no way into its field.
    pub const NO_ROUTE: Self = Self(2);
    /// Its field is not ready. It is idle meanwhile.
    pub const PENDING: Self = Self(3);
    /// Its next step is a link, along which the game moves it.
    pub const AT_LINK: Self = Self(4);
    /// A [`Unit`](crate::Unit) is as near as it can get, and sets out again when a way opens.
    pub const CUT_OFF: Self = Self(5);
    /// A [`Unit`](crate::Unit) has no command, or holds.
    pub const IDLE: Self = Self(6);
    /// A [`Robot`](crate::Robot) has a route, but came no nearer to its goal in its last spell of 64
    /// steps.
    pub const STUCK: Self = Self(7);
}

/// A round body in a [`Crowd`](crate::Crowd). Lengths are in the units of the grid's frame.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct Agent {
    /// Its centre. A step reads and writes it.
    pub position: [f32; 2],
    /// In units a second. A step reads and writes it.
    pub velocity: [f32; 2],
    /// Above 0, and at most 8 cells.
    pub radius: f32,
    /// The most that it moves in a second.
    pub speed: f32,
    /// The heavier of two bodies gives less ground. 0 means 1.
    pub mass: f32,
    /// What it is told to do.
    pub order: Order,
    /// With [`Order::FOLLOW`], an index into the step's fields, or the key that a
    /// [`Dispatcher`](crate::Dispatcher) gave it.
    pub field: u32,
    /// With [`Order::DRIVE`], the velocity that it tries for.
    pub drive: [f32; 2],
    /// How it is faring. A step reads and writes it.
    pub state: AgentState,
    /// The library's. Save it with the rest, and zero it and `state` with a new order.
    pub memory: [u32; 4],
}

impl Agent {
    /// Fills the spare lanes of a vector.
    pub(super) const NOBODY: Self = Self {
        position: [0.0; 2],
        velocity: [0.0; 2],
        radius: 0.0,
        speed: 0.0,
        mass: 0.0,
        order: Order::HOLD,
        field: 0,
        drive: [0.0; 2],
        state: AgentState::MOVING,
        memory: [0; 4],
    };

    /// An idle agent of mass 1.
    #[inline]
    pub fn new(position: [f32; 2], radius: f32, speed: f32) -> Self {
        Self { position, radius, speed, order: Order::DRIVE, ..Self::default() }
    }

    /// Sends it to a goal of the field with this index, and clears what it had of its last order.
    pub fn follow(&mut self, field: u32) {
        (self.order, self.field) = (Order::FOLLOW, field);
        (self.state, self.memory) = Default::default();
    }

    /// For about how long it has been trying to move and getting nowhere. Being pushed back adds to
    /// it, and it soon falls to 0 once the agent is under way.
    #[inline]
    pub fn held_up_seconds(&self) -> f32 {
        Memory::unpack(self.memory).held_up
    }

    /// Whether it began its last step in a cell that is not in its field: in a wall, too near one,
    /// cut off or beyond the cost limit.
    pub fn is_outside_field(&self) -> bool {
        Memory::unpack(self.memory).is_outside
    }

    /// Whether it has a plan, such as to give way, that it will act on by itself.
    pub(crate) fn is_busy(&self) -> bool {
        self.memory[1] & status::ACTIVITY != 0
    }

    /// The members before `memory`, in their order.
    #[inline(always)]
    pub(super) fn words(&self) -> [Record; 3] {
        let Self { position: [x, y], velocity: [vx, vy], drive: [dx, dy], .. } = *self;
        let Self { radius, speed, mass, order, field, state, .. } = *self;
        [
            [x.to_bits(), y.to_bits(), vx.to_bits(), vy.to_bits()],
            [radius.to_bits(), speed.to_bits(), mass.to_bits(), order.0],
            [field, dx.to_bits(), dy.to_bits(), state.0],
        ]
    }

    /// `cells` is how many there are to a unit of length.
    pub(crate) fn check(
        &self,
        index: usize,
        fields: usize,
        cells: f32,
        seconds: f32,
    ) -> Result<()> {
        let Self { position: [x, y], velocity: [vx, vy], drive: [dx, dy], .. } = *self;
        let Self { radius, speed, mass, order: Order(order), field, .. } = *self;
        let numbers = [x, y, vx, vy, radius, speed, mass, dx, dy];
        if !numbers.iter().fold(true, |all, number| all & number.is_finite()) {
            const NAMES: [&str; 9] = [
                "x",
                "y",
                "velocity_x",
                "velocity_y",
                "radius",
                "speed",
                "mass",
                "drive_x",
                "drive_y",
            ];
            let member = numbers.iter().position(|number| !number.is_finite()).unwrap_or(0);
            let (name, number) = (NAMES[member], numbers[member]);
            fail!(Argument, "agents[{index}].{name} is {number}; it must be finite");
        }
        if radius <= 0.0 {
            fail!(Argument, "agents[{index}].radius is {radius:?}; it must be above 0");
        }
        for (name, number) in [("speed", speed), ("mass", mass)] {
            if number < 0.0 {
                fail!(Argument, "agents[{index}].{name} is {number:?}; it cannot be negative");
            }
        }
        if order > Order::ABSENT.0 {
            fail!(Argument, "agents[{index}].order is {order}; the known values are 0 to 3");
        }
        if self.order == Order::FOLLOW && field as usize >= fields {
            fail!(Argument, "agents[{index}].field is {field}, but there are {fields} fields");
        }
        let (radius, step) = (radius * cells, speed * seconds * cells);
        if radius > MAX_RADIUS * ROUNDING {
            fail!(Limit, "agents[{index}].radius is {radius:?} cells; the most is {MAX_RADIUS}");
        }
        if step > MAX_STEP * ROUNDING {
            fail!(
                Limit,
                "agents[{index}].speed takes it {step:?} cells in one step; the most is {MAX_STEP}"
            );
        }
        Ok(())
    }
}

/// Agents wherever they lie. Those of a C caller may be parts of larger structs.
pub(crate) trait Agents: Sync {
    fn count(&self) -> usize;
    /// `None` for an absent one, or past the last.
    fn get(&self, index: usize) -> Option<&Agent>;
}

/// Each that is not absent, with its index.
pub(crate) fn present(agents: &impl Agents) -> impl Iterator<Item = (usize, &Agent)> {
    (0..agents.count()).filter_map(|index| Some((index, agents.get(index)?)))
}

pub(crate) fn followers(agents: &impl Agents) -> impl Iterator<Item = (usize, &Agent)> {
    present(agents).filter(|(_, agent)| agent.order == Order::FOLLOW)
}

pub(crate) trait AgentsMut: Agents {
    fn get_mut(&mut self, index: usize) -> &mut Agent;
    /// Runs of `length` agents, which several threads may write at once.
    fn runs(&mut self, length: usize) -> impl Iterator<Item = impl AgentsMut> + Send;
}

impl Agents for &[Agent] {
    fn count(&self) -> usize {
        self.len()
    }

    #[inline]
    fn get(&self, index: usize) -> Option<&Agent> {
        <[Agent]>::get(self, index).filter(|agent| agent.order != Order::ABSENT)
    }
}

impl Agents for &mut [Agent] {
    fn count(&self) -> usize {
        self.len()
    }

    #[inline]
    fn get(&self, index: usize) -> Option<&Agent> {
        <[Agent]>::get(self, index).filter(|agent| agent.order != Order::ABSENT)
    }
}

impl AgentsMut for &mut [Agent] {
    #[inline]
    fn get_mut(&mut self, index: usize) -> &mut Agent {
        &mut self[index]
    }

    fn runs(&mut self, length: usize) -> impl Iterator<Item = impl AgentsMut> + Send {
        self.chunks_mut(length)
    }
}
