//! What a unit knows, beyond what the crowd needs of its body.

use std::collections::VecDeque;

use super::Unit;
use super::slab::NONE;
use super::task::Task;
use crate::crowd::{Vector, with_team};
use crate::dispatch::Size;
use crate::{AgentState, Point};

/// The little that is read of every unit in every tick.
#[derive(Clone, Copy)]
pub(super) struct Pulse {
    /// The route that it follows, and the one that it will take once that is solved. Either may be `NONE`.
    pub route: u32,
    pub wanted: u32,
    /// The ticks until it next thinks, or one of the constants.
    pub nap: u8,
    /// It thinks at once if the crowd gives it another state. Asleep, this is the unit's own state.
    pub expected: u8,
    pub is_ghost: bool,
}

impl Pulse {
    /// It stands still, and the crowd leaves it out unless someone is near.
    pub const ASLEEP: u8 = 253;
    /// It is paused or off the grid, and nothing else knows of it.
    pub const ASIDE: u8 = 254;
    pub const ABSENT: u8 = 255;
    pub const VACANT: Self =
        Self { route: NONE, wanted: NONE, nap: Self::ABSENT, expected: 0, is_ghost: false };

    /// The route to where it is bound now.
    #[inline]
    pub fn sought(&self) -> u32 {
        if self.wanted == NONE { self.route } else { self.wanted }
    }
}

#[derive(Default)]
pub(super) struct Mind {
    pub id: Unit,
    pub team: u32,
    /// In the world's units.
    pub given_radius: f32,
    pub size: Size,
    pub speed: f32,
    /// With its team, as the crowd takes it.
    pub mass: f32,
    pub state: AgentState,
    /// Someone has chased it, and may have to be told when it goes.
    pub was_chased: bool,
    pub is_paused: bool,
    pub knock: Option<Knock>,
    pub task: Task,
    pub progress: Progress,
    pub queue: VecDeque<Task>,
}

#[derive(Clone, Copy)]
pub(super) struct Knock {
    pub to: Vector,
    pub speed: f32,
    pub seconds_left: f32,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Stage {
    #[default]
    Going,
    /// Its move is over, and it keeps to its field while others of its group find their places.
    Settled,
    /// It has no route, unless it is returning to its post.
    Resting,
}

/// How far a unit has got with its task. Each task starts from the default.
#[derive(Clone, Copy, Default)]
pub(super) struct Progress {
    pub stage: Stage,
    /// The nearest cell that it can reach, if it cannot reach its place.
    pub substitute: Option<Point>,
    /// If it is cut off, the squared distance in cells at which its route ended.
    pub shortfall: Option<u64>,
    /// How many openings the map had seen when either of those was last found to hold.
    pub openings: u32,
    /// A job has been told where it stands, and it has only walked since.
    pub is_listed: bool,
    /// Its point has moved a little since it asked for the route that it seeks.
    pub is_drifting: bool,
    /// The cell in which it last noted its quarry.
    pub lure: Option<Point>,
    /// How far behind a formation's front it marches, and how far to the right.
    pub place: Option<Vector>,
    /// The very point at which it is to stand, or to which it drifts back.
    pub post: Option<Vector>,
    /// It was sent to that very point, and so may push others off it.
    pub owns_post: bool,
    /// It was swept away from that point, and takes a route back. Its move stays done.
    pub is_returning: bool,
    /// How often it has been pushed clean off that point since it last met a unit on its way.
    pub oustings: u8,
    /// It heads straight for something, and not by its field.
    pub is_aiming: bool,
    /// How often that has come to nothing.
    pub failures: u8,
    /// In seconds, until it may aim again, or until it gives up returning.
    pub pause: f32,
    /// In seconds: how long it has been at a link or beside its point; or in a chase, for how much
    /// longer others make room for it.
    pub wait: f32,
    /// It stands in the way of an enemy, so routes lead round it.
    pub is_obstacle: bool,
}

impl Mind {
    pub fn new(given_radius: f32, size: Size, [speed, mass]: [f32; 2], team: u32) -> Self {
        let (mass, state) = (with_team(mass, team), AgentState::IDLE);
        Self { team, given_radius, size, speed, mass, state, ..Self::default() }
    }
}
