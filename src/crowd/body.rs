//! What an agent's neighbours see of it during a tick.
//!
//! Lengths are in cells and along the grid's axes, and speeds are in cells a tick.

use super::place::{CELL, Place, cell_of};
use super::vector::Vector;
use crate::Point;
use crate::simd::Record;

/// What a heading of length 1 is packed as.
pub(super) const UNIT: f32 = 32_767.0;
/// Added to this, a number is rounded to a whole one, which is then the low bits.
pub(super) const WHOLE: f32 = (3 << 22) as f32;
/// Stands for the field of an agent that follows none.
pub(super) const NO_FIELD: u32 = u32::MAX;
/// The rank of an agent that has arrived, and is moving only to make room.
pub(super) const MAKING_ROOM: i32 = i32::MIN;
/// The mass of a body that nothing moves. All others are far lighter.
pub(super) const IMMOVABLE: f32 = 1e18;
/// A body has no word to spare, so a unit's team takes the lowest bits of its mass.
pub(super) const TEAM_BITS: u32 = 31;

/// The mass to give the agent of a unit.
pub(crate) fn with_team(mass: f32, team: u32) -> f32 {
    let mass = if mass == 0.0 { 1.0 } else { mass.clamp(2e-12, 5e11) };
    f32::from_bits(mass.to_bits() & !TEAM_BITS | team)
}

#[inline]
pub(crate) fn without_team(mass: f32) -> f32 {
    f32::from_bits(mass.to_bits() & !TEAM_BITS)
}

pub(crate) fn team_of(mass: f32) -> u32 {
    mass.to_bits() & TEAM_BITS
}

/// Words, so that each half is one load.
#[derive(Clone, Copy, Default)]
#[repr(C, align(32))]
pub(super) struct Body {
    /// Its x and y, its radius and its packed motion.
    pub motion: Record,
    /// Its packed heading, its mass, its rank and its field.
    pub bearing: Record,
}

impl Body {
    /// One that is idle, and has no rank yet.
    pub fn new([x, y]: Place, radius: f32, motion: Vector, mass: f32, field: u32) -> Self {
        Self {
            motion: [x, y, radius.to_bits(), pack(motion, CELL)],
            bearing: [0, mass.to_bits(), 0, field],
        }
    }

    #[inline(always)]
    pub fn place(&self) -> Place {
        [self.motion[0], self.motion[1]]
    }

    #[inline(always)]
    pub fn cell(&self) -> Point {
        cell_of(self.place())
    }

    #[inline(always)]
    pub fn radius(&self) -> f32 {
        f32::from_bits(self.motion[2])
    }

    /// Returns the packed motion that it had.
    #[inline(always)]
    pub fn replace_motion(&mut self, motion: Vector) -> u32 {
        std::mem::replace(&mut self.motion[3], pack(motion, CELL))
    }

    #[inline(always)]
    pub fn is_idle(&self) -> bool {
        self.bearing[0] == 0
    }

    /// Whether it has nowhere to go.
    #[inline(always)]
    pub fn is_standing(&self) -> bool {
        self.is_idle() || self.rank() == MAKING_ROOM
    }

    /// Its last move; and once all have chosen, the one that it intends.
    #[inline(always)]
    pub fn motion(&self) -> Vector {
        unpack(self.motion[3], CELL)
    }

    /// Of length 1, or 0 if it is idle.
    #[inline(always)]
    pub fn heading(&self) -> Vector {
        unpack_heading(self.bearing[0])
    }

    #[inline(always)]
    pub fn packed_heading(&self) -> u32 {
        self.bearing[0]
    }

    #[inline(always)]
    pub fn mass(&self) -> f32 {
        f32::from_bits(self.bearing[1])
    }

    #[inline(always)]
    pub fn is_enemy_of(&self, other: &Self, team_bits: u32) -> bool {
        (self.bearing[1] ^ other.bearing[1]) & team_bits != 0
    }

    #[inline(always)]
    pub fn is_immovable(&self) -> bool {
        self.mass() >= IMMOVABLE
    }

    #[inline(always)]
    pub fn set_heading(&mut self, heading: Vector) {
        self.bearing[0] = pack(heading, UNIT);
    }

    /// Its remaining cost. Of two agents on one field, the one with the higher rank yields.
    #[inline(always)]
    pub fn rank(&self) -> i32 {
        self.bearing[2].cast_signed()
    }

    #[inline(always)]
    pub fn set_rank(&mut self, rank: i32) {
        self.bearing[2] = rank.cast_unsigned();
    }

    /// The key of its field while it goes by that, or else [`NO_FIELD`]. Two with one key are mates.
    #[inline(always)]
    pub fn field(&self) -> u32 {
        self.bearing[3]
    }

    #[inline(always)]
    pub fn leave_field(&mut self) {
        self.bearing[3] = NO_FIELD;
    }
}

/// Two 16-bit numbers. Times `scale`, the vector fits them.
#[inline(always)]
fn pack(Vector { x, y }: Vector, scale: f32) -> u32 {
    (x * scale + WHOLE).to_bits() & 0xFFFF | (y * scale + WHOLE).to_bits() << 16
}

#[inline(always)]
pub(super) fn unpack(packed: u32, scale: f32) -> Vector {
    Vector::new((packed as i16).into(), ((packed >> 16) as i16).into()) * (1.0 / scale)
}

#[inline(always)]
pub(super) fn unpack_heading(packed: u32) -> Vector {
    unpack(packed, UNIT)
}
