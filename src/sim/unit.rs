//! A unit, as the caller sees it.

use crate::{AgentState, MAX_AGENTS, Order};

/// Names a unit of a [`Simulation`](crate::Simulation), which never gives an id twice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct Unit(pub u64);

impl Unit {
    /// No unit.
    pub const NONE: Self = Self(0);

    pub(super) fn new(serial: u64, index: usize) -> Self {
        Self(serial * MAX_AGENTS as u64 + index as u64)
    }

    /// A small number that no other unit has while this one lives, for arrays of your own. A new unit
    /// takes the lowest that is free.
    #[inline]
    pub fn index(self) -> usize {
        (self.0 % MAX_AGENTS as u64) as usize
    }

    /// It counts the units that have been added, from 1.
    pub(super) fn serial(self) -> u64 {
        self.0 / MAX_AGENTS as u64
    }
}

/// What a new unit is like. Lengths are in the units of the grid's frame.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct UnitOptions {
    pub(super) radius: f32,
    pub(super) speed: f32,
    pub(super) mass: f32,
    pub(super) team: u32,
    pub(super) is_ghost: bool,
}

impl UnitOptions {
    /// A unit of team 0 and mass 1. Its radius is above 0 and at most 8 cells, and its speed is at
    /// most 1,000 cells a second. Nothing pushes one of speed 0.
    pub fn new(radius: f32, speed: f32) -> Self {
        Self { radius, speed, mass: 1.0, team: 0, is_ghost: false }
    }

    /// The heavier of two bodies gives less ground. 0 means 1.
    pub fn mass(self, mass: f32) -> Self {
        Self { mass, ..self }
    }

    /// From 0 to 31. A unit that stands makes way for its own team, and blocks the others.
    pub fn team(self, team: u32) -> Self {
        Self { team, ..self }
    }

    /// A ghost passes through other units, though not through walls.
    pub fn ghost(self, is_ghost: bool) -> Self {
        Self { is_ghost, ..self }
    }
}

/// How a unit is faring.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct UnitState {
    /// The unit.
    pub id: Unit,
    /// Its centre.
    pub position: [f64; 2],
    /// In units a second.
    pub velocity: [f32; 2],
    /// Its radius.
    pub radius: f32,
    /// For about how long it has been trying to move and getting nowhere.
    pub held_up_seconds: f32,
    /// [`AgentState::IDLE`], `MOVING`, `PENDING`, `AT_LINK`, `ARRIVED` or `CUT_OFF`.
    pub state: AgentState,
    /// Its team.
    pub team: u32,
    /// The most that it moves in a second.
    pub speed: f32,
    /// Its mass, to five digits.
    pub mass: f32,
    /// [`Order::FOLLOW`] for a move or a chase, `HOLD`, or else `DRIVE`.
    pub order: Order,
}
