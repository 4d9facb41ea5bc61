//! Arithmetic on a vector of bodies, one in each lane.
//!
//! No sum runs across lanes, and every operation is one that IEEE 754 rounds exactly. So the
//! results depend neither on the instruction set nor on which bodies share a vector.

use std::ops::{Add, Mul, Neg, Sub};

use fearless_simd::prelude::*;

use crate::crowd::block::BLOCK;
use crate::crowd::vector::{TINY, Vector};
use crate::simd::Bounds;

pub(super) type Floats<S> = <S as Simd>::f32s;
pub(super) type Ints<S> = <S as Simd>::i32s;
pub(super) type Words<S> = <S as Simd>::u32s;
pub(super) type Flags<S> = <S as Simd>::mask32s;

#[inline(always)]
pub(super) const fn lanes<S: Simd>() -> usize {
    Floats::<S>::LEN
}

/// Each lane's own number, counting from `first`.
#[inline(always)]
pub(super) fn counting<S: Simd>(simd: S, first: usize) -> Words<S> {
    Words::<S>::from_fn(simd, |lane| lane as u32) + first as u32
}

/// A number for each body.
pub(super) trait Column<S: Simd> {
    type Vector;
    fn load(&self, simd: S, first: usize) -> Self::Vector;
    fn store(&mut self, simd: S, first: usize, values: Self::Vector);
}

impl<S: Simd> Column<S> for [u32] {
    type Vector = Words<S>;

    #[inline(always)]
    fn load(&self, simd: S, first: usize) -> Words<S> {
        Words::<S>::from_slice(simd, &self[first..first + lanes::<S>()])
    }

    #[inline(always)]
    fn store(&mut self, _: S, first: usize, values: Words<S>) {
        values.store_slice(&mut self[first..first + lanes::<S>()]);
    }
}

impl<S: Simd> Column<S> for [f32] {
    type Vector = Floats<S>;

    #[inline(always)]
    fn load(&self, simd: S, first: usize) -> Floats<S> {
        Floats::<S>::from_slice(simd, &self[first..first + lanes::<S>()])
    }

    /// Adding 0 turns -0, on whose sign instruction sets may disagree, into 0.
    #[inline(always)]
    fn store(&mut self, _: S, first: usize, values: Floats<S>) {
        (values + 0.0).store_slice(&mut self[first..first + lanes::<S>()]);
    }
}

impl<S: Simd> Column<S> for [[f32; BLOCK]; 2] {
    type Vector = Vectors<S>;

    #[inline(always)]
    fn load(&self, simd: S, first: usize) -> Vectors<S> {
        Vectors { x: self[0].load(simd, first), y: self[1].load(simd, first) }
    }

    #[inline(always)]
    fn store(&mut self, simd: S, first: usize, values: Vectors<S>) {
        self[0].store(simd, first, values.x);
        self[1].store(simd, first, values.y);
    }
}

#[derive(Clone, Copy)]
pub(super) struct Vectors<S: Simd> {
    pub x: Floats<S>,
    pub y: Floats<S>,
}

impl<S: Simd> Vectors<S> {
    #[inline(always)]
    pub fn all(simd: S, Vector { x, y }: Vector) -> Self {
        Self { x: all(simd, x), y: all(simd, y) }
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> Floats<S> {
        self.x * other.x + self.y * other.y
    }

    #[inline(always)]
    pub fn length(self) -> Floats<S> {
        self.dot(self).sqrt()
    }

    /// Turned a quarter turn, from +x towards +y.
    #[inline(always)]
    pub fn right(self) -> Self {
        Self { x: -self.y, y: self.x }
    }

    #[inline(always)]
    pub fn at_most(self, length: Floats<S>) -> Self {
        self * (length / self.length().at_least(TINY)).at_most(1.0)
    }

    /// The share of each that goes no farther than `room` along `normal`. It may be above 1.
    #[inline(always)]
    pub fn fraction_within(self, normal: Self, room: Floats<S>) -> Floats<S> {
        (room + TINY) / self.dot(normal).at_least(TINY)
    }

    /// The nearest vectors that go no farther than `room` along `normal`.
    #[inline(always)]
    pub fn held_to(self, normal: Self, room: Floats<S>) -> Self {
        self - normal * (self.dot(normal) - room).at_least(0.0)
    }
}

impl<S: Simd> Add for Vectors<S> {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl<S: Simd> Sub for Vectors<S> {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}

impl<S: Simd> Neg for Vectors<S> {
    type Output = Self;
    #[inline(always)]
    fn neg(self) -> Self {
        Self { x: -self.x, y: -self.y }
    }
}

impl<S: Simd> Mul<Floats<S>> for Vectors<S> {
    type Output = Self;
    #[inline(always)]
    fn mul(self, factor: Floats<S>) -> Self {
        Self { x: self.x * factor, y: self.y * factor }
    }
}

#[inline(always)]
pub(super) fn all<S: Simd>(simd: S, value: f32) -> Floats<S> {
    Floats::<S>::splat(simd, value)
}

/// `values` where `flags` are set, and 0 elsewhere.
#[inline(always)]
pub(super) fn only<S: Simd>(flags: Flags<S>, values: Floats<S>) -> Floats<S> {
    (bits_if::<S>(flags, u32::MAX) & values.bitcast::<Words<S>>()).bitcast()
}

#[inline(always)]
pub(super) fn either<S: Simd>(simd: S, flags: Flags<S>, then: f32, otherwise: f32) -> Floats<S> {
    flags.select(all(simd, then), all(simd, otherwise))
}

/// `bits` where `flags` are set, and 0 elsewhere.
#[inline(always)]
pub(super) fn bits_if<S: Simd>(flags: Flags<S>, bits: u32) -> Words<S> {
    flags.to_vector().bitcast::<Words<S>>() & bits
}

#[inline(always)]
pub(super) fn has_bits<S: Simd>(words: Words<S>, bits: u32) -> Flags<S> {
    (words & bits).simd_ne(0)
}
