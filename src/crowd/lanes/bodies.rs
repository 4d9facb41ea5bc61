//! A body in each lane, and how each lies to another.

use fearless_simd::prelude::*;

use super::arithmetic::{
    Flags, Floats, Ints, Vectors, Words, all, counting, has_bits, lanes, only,
};
use crate::crowd::body::{Body, NO_FIELD, UNIT, WHOLE};
use crate::crowd::place::{APRON, CELL, PLACE_BITS, place_of};
use crate::crowd::setting::Setting;
use crate::simd::{Bounds, MOST_LANES, members_of, records_of};

/// A body in each lane.
#[derive(Clone, Copy)]
pub(super) struct Bodies<S: Simd> {
    /// Its place in the tick's order.
    pub index: Words<S>,
    pub place: [Words<S>; 2],
    pub radius: Floats<S>,
    pub motion: Vectors<S>,
    pub heading: Vectors<S>,
    pub is_idle: Flags<S>,
    pub mass: Floats<S>,
    pub rank: Ints<S>,
    pub field: Words<S>,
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
        let [heading, mass, rank, field] = members_of(simd, |lane| body(lane).bearing);
        Self {
            index,
            place: [x, y],
            radius: radius.bitcast(),
            motion: unpack_all(motion, CELL),
            heading: unpack_all(heading, UNIT),
            is_idle: heading.simd_eq(0),
            mass: mass.bitcast(),
            rank: rank.bitcast(),
            field,
        }
    }

    #[inline(always)]
    pub fn are_enemies_of(&self, other: &Self, setting: &Setting) -> Flags<S> {
        has_bits::<S>(self.mass.to_bits() ^ other.mass.to_bits(), setting.team_bits())
    }

    #[inline(always)]
    pub fn store(&self, bodies: &mut [Body], first: usize) {
        let Self { place: [x, y], radius, motion, heading, mass, rank, field, .. } = *self;
        let motions = records_of::<S>([x, y, radius.to_bits(), pack_all(motion, CELL)]);
        let bearings =
            records_of::<S>([pack_all(heading, UNIT), mass.to_bits(), rank.bitcast(), field]);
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
    #[inline(always)]
    pub fn touching(&self, setting: &Setting) -> Floats<S> {
        self.are_mates.select(self.radii, self.radii * setting.strangers)
    }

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
        let length = offset.dot(offset).at_least(1.0).sqrt();
        Self {
            normal: offset * only::<S>(!is_self, all(simd, 1.0) / length),
            distance: is_self.select(all(simd, 1e4), only::<S>(!coincide, length * (1.0 / CELL))),
            radii: own.radius + other.radius,
            are_mates: own.field.simd_eq(other.field) & own.field.simd_ne(NO_FIELD),
        }
    }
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

#[inline(always)]
pub(super) fn places_of<S: Simd>(
    simd: S,
    setting: &Setting,
    positions: Vectors<S>,
) -> [Words<S>; 2] {
    let Vectors { x, y } = positions;
    let fit = x.simd_ge(0.0) & y.simd_ge(0.0) & x.simd_lt(65_000.0) & y.simd_lt(65_000.0);
    if setting.is_in_cells && fit.all_true() {
        // Scaling by a power of two is exact, so this needs no doubles.
        let (x, y): (Ints<S>, Ints<S>) = ((x * CELL).to_int(), (y * CELL).to_int());
        let apron = (APRON as u32) << PLACE_BITS;
        return [x.bitcast::<Words<S>>() + apron, y.bitcast::<Words<S>>() + apron];
    }
    let (mut xs, mut ys) = ([0; MOST_LANES], [0; MOST_LANES]);
    for lane in 0..lanes::<S>() {
        [xs[lane], ys[lane]] = place_of(&setting.frame, [positions.x[lane], positions.y[lane]]);
    }
    let (xs, ys) = (&xs[..lanes::<S>()], &ys[..lanes::<S>()]);
    [Words::<S>::from_slice(simd, xs), Words::<S>::from_slice(simd, ys)]
}

/// The columns, or the rows, of these coordinates of places.
#[inline(always)]
pub(super) fn lines_of<S: Simd>(coordinates: Words<S>) -> Ints<S> {
    (coordinates >> PLACE_BITS).bitcast::<Ints<S>>() - APRON
}

#[inline(always)]
pub(super) fn fractions_of<S: Simd>(coordinates: Words<S>) -> Floats<S> {
    let within = (coordinates & ((1 << PLACE_BITS) - 1)).bitcast::<Ints<S>>();
    within.to_float::<Floats<S>>() * (1.0 / CELL)
}
