//! What an agent's neighbours see of it during a tick.
//!
//! Lengths are in cells and along the grid's axes, and speeds are in cells a tick.

use fearless_simd::prelude::*;

use super::lanes::{Flags, Floats, Ints, Vectors, Words, all, counting, lanes, only};
use super::place::{CELL, Place, cell_of};
use crate::Point;
use crate::simd::{Record, members_of, records_of};

/// What a heading of length 1 is packed as.
const UNIT: f32 = 32_767.0;
/// Added to this, a number is rounded to a whole one, which is then the low bits.
const WHOLE: f32 = (3 << 22) as f32;
/// The team of an agent that follows no field.
pub(super) const NO_TEAM: u32 = u32::MAX;
/// The mass of a body that nothing moves. All others are far lighter.
pub(super) const IMMOVABLE: f32 = 1e18;

/// Words, so that each half is one load. [`Bodies`] says what they mean.
#[derive(Clone, Copy, Default)]
#[repr(C, align(32))]
pub(super) struct Body {
    /// Its x and y, its radius and its packed motion.
    motion: Record,
    /// Its packed heading, its mass, its rank and its team.
    bearing: Record,
}

impl Body {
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
    pub fn replace_motion(&mut self, motion: [f32; 2]) -> u32 {
        std::mem::replace(&mut self.motion[3], pack(motion, CELL))
    }

    #[inline(always)]
    pub fn is_idle(&self) -> bool {
        self.bearing[0] == 0
    }

    pub fn heading(&self) -> [f32; 2] {
        [self.bearing[0] as i16, (self.bearing[0] >> 16) as i16].map(|part| f32::from(part) / UNIT)
    }

    #[inline(always)]
    pub fn set_heading(&mut self, heading: [f32; 2]) {
        self.bearing[0] = pack(heading, UNIT);
    }

    #[inline(always)]
    pub fn rank(&self) -> i32 {
        self.bearing[2].cast_signed()
    }

    #[inline(always)]
    pub fn set_rank(&mut self, rank: i32) {
        self.bearing[2] = rank.cast_unsigned();
    }

    #[inline(always)]
    pub fn team(&self) -> u32 {
        self.bearing[3]
    }

    #[inline(always)]
    pub fn set_team(&mut self, team: u32) {
        self.bearing[3] = team;
    }

    #[inline(always)]
    pub fn leave_team(&mut self) {
        self.bearing[3] = NO_TEAM;
    }
}

/// Two 16-bit numbers. Times `scale`, the vector fits them.
#[inline(always)]
fn pack([x, y]: [f32; 2], scale: f32) -> u32 {
    (x * scale + WHOLE).to_bits() & 0xFFFF | (y * scale + WHOLE).to_bits() << 16
}

#[inline(always)]
fn pack_all<S: Simd>(Vectors { x, y }: Vectors<S>, scale: f32) -> Words<S> {
    (x * scale + WHOLE).to_bits() & 0xFFFF | (y * scale + WHOLE).to_bits() << 16
}

#[inline(always)]
pub(super) fn unpack_all<S: Simd>(packed: Words<S>, scale: f32) -> Vectors<S> {
    let packed: Ints<S> = packed.bitcast();
    let (x, y): (Floats<S>, Floats<S>) =
        ((packed << 16 >> 16).to_float(), (packed >> 16).to_float());
    Vectors { x: x * (1.0 / scale), y: y * (1.0 / scale) }
}

/// A body in each lane.
#[derive(Clone, Copy)]
pub(super) struct Bodies<S: Simd> {
    /// Its place in the tick's order.
    pub index: Words<S>,
    pub place: [Words<S>; 2],
    pub radius: Floats<S>,
    /// Its last move; and after the first pass, the one that it intends.
    pub motion: Vectors<S>,
    /// Of length 1, or 0 if it is idle.
    pub heading: Vectors<S>,
    pub is_idle: Flags<S>,
    pub mass: Floats<S>,
    /// Its remaining cost. Of two agents on one field, the one with the higher rank yields.
    pub rank: Ints<S>,
    /// The index of its field.
    pub team: Words<S>,
}

impl<S: Simd> Bodies<S> {
    #[inline(always)]
    pub fn gather(simd: S, bodies: &[Body], indices: &[u32]) -> Self {
        let indices = &indices[..lanes::<S>()];
        Self::read(simd, Words::<S>::from_slice(simd, indices), |lane| {
            &bodies[indices[lane] as usize]
        })
    }

    /// Those from `first` on.
    #[inline(always)]
    pub fn load(simd: S, bodies: &[Body], first: usize) -> Self {
        let bodies = &bodies[first..first + lanes::<S>()];
        Self::read(simd, counting(simd, first), |lane| &bodies[lane])
    }

    #[inline(always)]
    fn read<'a>(simd: S, index: Words<S>, body: impl Fn(usize) -> &'a Body) -> Self {
        let [x, y, radius, motion] = members_of(simd, |lane| body(lane).motion);
        let [heading, mass, rank, team] = members_of(simd, |lane| body(lane).bearing);
        Self {
            index,
            place: [x, y],
            radius: radius.bitcast(),
            motion: unpack_all(motion, CELL),
            heading: unpack_all(heading, UNIT),
            is_idle: heading.simd_eq(0),
            mass: mass.bitcast(),
            rank: rank.bitcast(),
            team,
        }
    }

    #[inline(always)]
    pub fn store(&self, bodies: &mut [Body], first: usize) {
        let Self { place: [x, y], radius, motion, heading, mass, rank, team, .. } = *self;
        let motions = records_of::<S>([x, y, radius.to_bits(), pack_all(motion, CELL)]);
        let bearings =
            records_of::<S>([pack_all(heading, UNIT), mass.to_bits(), rank.bitcast(), team]);
        for (lane, body) in bodies[first..first + lanes::<S>()].iter_mut().enumerate() {
            *body = Body { motion: motions[lane], bearing: bearings[lane] };
        }
    }
}

/// How each body lies to another. The other sees exactly the same, reversed.
#[derive(Clone, Copy)]
pub(super) struct Pairs<S: Simd> {
    /// Towards the other.
    pub normal: Vectors<S>,
    pub distance: Floats<S>,
    pub radii: Floats<S>,
    /// They follow the same field.
    pub are_mates: Flags<S>,
}

impl<S: Simd> Pairs<S> {
    /// A body that is paired with itself is taken to be out of reach.
    #[inline(always)]
    pub fn new(simd: S, own: &Bodies<S>, other: &Bodies<S>) -> Self {
        let mut x: Ints<S> = (other.place[0] - own.place[0]).bitcast();
        let mut y: Ints<S> = (other.place[1] - own.place[1]).bitcast();
        let (is_self, coincide) = (own.index.simd_eq(other.index), (x | y).simd_eq(0));
        if (coincide & !is_self).any_true() {
            // Two on one point part along a line that their indices decide.
            let apart: Ints<S> = (other.index - own.index).bitcast();
            let (hash, is_first) = (apart.abs() * 0x3C6E_F35F, apart.simd_gt(0));
            let [across, up] = [(hash >> 29) | 1, hash << 3 >> 29];
            x = coincide.select(is_first.select(across, -across), x);
            y = coincide.select(is_first.select(up, -up), y);
        }
        let offset = Vectors::<S> { x: x.to_float(), y: y.to_float() };
        let length = offset.dot(offset).max(1.0).sqrt();
        Self {
            normal: offset * only(simd, !is_self, all(simd, 1.0) / length),
            distance: is_self.select(all(simd, 1e4), only(simd, !coincide, length * (1.0 / CELL))),
            radii: own.radius + other.radius,
            are_mates: own.team.simd_eq(other.team) & own.team.simd_ne(NO_TEAM),
        }
    }
}
