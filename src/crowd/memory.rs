//! What an agent remembers from one step to the next, in the four words of `Agent::memory`.
//!
//! Any bits are a harmless value: an activity that makes no sense ends at the agent's next plan.

use super::vector::Vector;
use crate::Point;

/// The bits of the longest time held up. Floats' bits compare as they do, and those of NaN or a
/// negative number come last.
pub(super) const LONGEST_WAIT: u32 = 1e6_f32.to_bits();

/// The parts of the second word, which vector code reads too.
pub(super) mod status {
    pub const LANE_BEATS: u32 = 0xFF;
    pub const ACTIVITY_SHIFT: u32 = 8;
    pub const ACTIVITY: u32 = 7 << ACTIVITY_SHIFT;
    pub const IS_OUTSIDE: u32 = 1 << 11;
    pub const HAS_GIVEN_UP: u32 = 1 << 12;
    pub const WAS_MOVED: u32 = 1 << 13;
    pub const HAS_JUST_LOOKED: u32 = 1 << 14;
    pub const PRIORITY_SHIFT: u32 = 15;
    pub const HIGHEST_PRIORITY: u16 = 0x1FF;
    /// The clock is the top byte, so it wraps round by itself, once in each beat.
    pub const CLOCK_SHIFT: u32 = 24;
    /// What each agent's index adds to its clock, so that no tick has all their plans.
    pub const PHASE: u32 = 159 << CLOCK_SHIFT;
}

/// What an agent is doing besides its order.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Activity {
    /// It heads where its field or its drive says, or stands.
    Usual,
    /// It has seen someone in its way, and goes round.
    Detouring { way: Vector },
    /// It steps off the route of the agent with this index, or with no way waits beside it.
    GivingWay { way: Vector, winner: u32, beats_left: u8 },
    /// It has arrived, and moves further into its goal for those behind it. The pressure is less
    /// for each body that it has passed through.
    MakingRoom { way: Vector, pressure: u8 },
    /// Its work is rationed: it is far outside its field, or in a pile. Outside, it keeps to the
    /// last way that it found.
    TakingTurns { way: Vector, ticks: u32 },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Memory {
    /// In seconds.
    pub held_up: f32,
    /// How far it is through its beat, in 256ths.
    pub clock: u8,
    /// For how much longer it keeps to its lane.
    pub lane_beats: u8,
    /// Of two that cannot pass, the lower gives way.
    pub priority: u16,
    /// It began the tick in a cell that is not in its field.
    pub is_outside: bool,
    /// The [`goal_tag`] of the goal at which it has, or had, a place; or 0.
    pub goal: u16,
    /// It has arrived short of room that it could not get at.
    pub has_given_up: bool,
    /// It has been moved since it last checked its place.
    pub was_moved: bool,
    /// It looked ahead on its last beat.
    pub has_just_looked: bool,
    pub activity: Activity,
}

impl Memory {
    #[inline]
    pub fn unpack([held_up, status, place, count]: [u32; 4]) -> Self {
        let way = || Vector::new((place as i8).into(), ((place >> 8) as i8).into()).unit();
        let activity = match (status & status::ACTIVITY) >> status::ACTIVITY_SHIFT {
            1 => Activity::Detouring { way: way() },
            2 => Activity::GivingWay { way: way(), winner: count >> 8, beats_left: count as u8 },
            3 => Activity::MakingRoom { way: way(), pressure: count as u8 },
            4 => Activity::TakingTurns { way: way(), ticks: count },
            _ => Activity::Usual,
        };
        Self {
            held_up: f32::from_bits(held_up.min(LONGEST_WAIT)),
            clock: (status >> status::CLOCK_SHIFT) as u8,
            lane_beats: status as u8,
            priority: (status >> status::PRIORITY_SHIFT) as u16 & status::HIGHEST_PRIORITY,
            is_outside: status & status::IS_OUTSIDE != 0,
            goal: (place >> 16) as u16,
            has_given_up: status & status::HAS_GIVEN_UP != 0,
            was_moved: status & status::WAS_MOVED != 0,
            has_just_looked: status & status::HAS_JUST_LOOKED != 0,
            activity,
        }
    }

    #[inline]
    pub fn pack(self) -> [u32; 4] {
        let (activity, way, count) = match self.activity {
            Activity::Usual => (0, Vector::ZERO, 0),
            Activity::Detouring { way } => (1, way, 0),
            Activity::GivingWay { way, winner, beats_left } => {
                (2, way, winner << 8 | u32::from(beats_left))
            }
            Activity::MakingRoom { way, pressure } => (3, way, pressure.into()),
            Activity::TakingTurns { way, ticks } => (4, way, ticks),
        };
        let status = u32::from(self.lane_beats)
            | activity << status::ACTIVITY_SHIFT
            | if self.is_outside { status::IS_OUTSIDE } else { 0 }
            | if self.has_given_up { status::HAS_GIVEN_UP } else { 0 }
            | if self.was_moved { status::WAS_MOVED } else { 0 }
            | if self.has_just_looked { status::HAS_JUST_LOOKED } else { 0 }
            | u32::from(self.priority.min(status::HIGHEST_PRIORITY)) << status::PRIORITY_SHIFT
            | u32::from(self.clock) << status::CLOCK_SHIFT;
        let [x, y] = [way.x, way.y].map(|part| u32::from((part * 127.5) as i8 as u8));
        [self.held_up.to_bits(), status, x | y << 8 | u32::from(self.goal) << 16, count]
    }

    /// Whether work that only one in `share` of those who need it may do falls to the agent with
    /// this index now. A turn lasts for `1 << span` ticks.
    pub fn takes_turn(&mut self, index: u32, share: usize, span: u32) -> bool {
        let (way, ticks) = match self.activity {
            Activity::TakingTurns { way, ticks } => (way, ticks),
            _ => (Vector::ZERO, 0),
        };
        self.activity = Activity::TakingTurns { way, ticks: ticks.wrapping_add(1) };
        let turn = index.wrapping_add((ticks >> span).wrapping_mul(0x9E3));
        (turn as usize).is_multiple_of(share.next_power_of_two())
    }
}

/// Tells a goal from the others round it. It is never 0, which new memory holds.
#[inline]
pub(super) fn goal_tag(goal: Point) -> u16 {
    let [x, y] = [goal.x, goal.y].map(|at| at as u16);
    x.wrapping_add(y.wrapping_mul(0x9F1B)).wrapping_add(0x8000).max(1)
}
