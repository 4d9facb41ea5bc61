//! Two rows of a tile in vector registers, at either of two widths.

use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Shr, Sub};

use fearless_simd::prelude::*;
use fearless_simd::{i32x16, u16x8, u16x16, u16x32, u32x8, u32x16};

use super::shuffle;
use crate::solve::rasters::FAR;
use crate::tile::TILE;

/// The pairs in a tile. Pair `p` holds rows `p` and `15 - p`, so that a sweep down and a sweep up
/// advance in one instruction.
pub(crate) const PAIRS: usize = TILE / 2;

/// The pair, and the half of it, that holds a row.
#[inline(always)]
pub(crate) const fn fold(row: usize) -> (usize, usize) {
    if row < PAIRS { (row, 0) } else { (TILE - 1 - row, 1) }
}

/// Costs above a base, in 16 bits: half the work, where a tile's costs span little enough.
#[derive(Clone, Copy)]
pub(crate) struct Narrow<S: Simd>(pub [u16x32<S>; 1]);

/// Whole costs.
#[derive(Clone, Copy)]
pub(crate) struct Wide<S: Simd>(pub [u32x16<S>; 2]);

/// Arithmetic lane by lane. The operators wrap.
pub(crate) trait Arithmetic<S: Simd>:
    Copy
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Shr<u32, Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
{
    fn simd(self) -> S;
    fn all(simd: S, value: u32) -> Self;
    fn min(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    fn if_equal(self, other: Self, then: Self, otherwise: Self) -> Self;
    fn is_zero(self) -> bool;
}

macro_rules! arithmetic {
    ($pair:ident of $vector:ident, $lane:ty, parts $($part:literal)+) => {
        arithmetic!(@operator $pair, Add, add, $($part)+);
        arithmetic!(@operator $pair, Sub, sub, $($part)+);
        arithmetic!(@operator $pair, Mul, mul, $($part)+);
        arithmetic!(@operator $pair, BitAnd, bitand, $($part)+);
        arithmetic!(@operator $pair, BitOr, bitor, $($part)+);
        arithmetic!(@operator $pair, BitXor, bitxor, $($part)+);

        impl<S: Simd> Shr<u32> for $pair<S> {
            type Output = Self;
            #[inline(always)]
            fn shr(self, bits: u32) -> Self {
                Self([$(self.0[$part] >> bits),+])
            }
        }

        impl<S: Simd> Arithmetic<S> for $pair<S> {
            #[inline(always)]
            fn simd(self) -> S {
                self.0[0].token()
            }
            #[inline(always)]
            fn all(simd: S, value: u32) -> Self {
                Self([$vector::splat(simd, value as $lane); _])
            }
            #[inline(always)]
            fn min(self, other: Self) -> Self {
                Self([$(self.0[$part].min(other.0[$part])),+])
            }
            #[inline(always)]
            fn max(self, other: Self) -> Self {
                Self([$(self.0[$part].max(other.0[$part])),+])
            }
            #[inline(always)]
            fn if_equal(self, other: Self, then: Self, otherwise: Self) -> Self {
                Self([$(self.0[$part].simd_eq(other.0[$part]).select(then.0[$part], otherwise.0[$part])),+])
            }
            #[inline(always)]
            fn is_zero(self) -> bool {
                (self.0[0] $(| self.0[$part])+).simd_eq(0).all_true()
            }

        }
    };
    (@operator $pair:ident, $operator:ident, $method:ident, $($part:literal)+) => {
        impl<S: Simd> $operator for $pair<S> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self([$(self.0[$part].$method(other.0[$part])),+])
            }
        }
    };
}

arithmetic!(Narrow of u16x32, u16, parts 0);
arithmetic!(Wide of u32x16, u32, parts 0 1);

/// What the kernel needs of a pair of rows, beyond arithmetic.
pub(crate) trait Lanes<S: Simd>: Arithmetic<S> {
    /// No cost, or no step. It is all ones, so a bitwise or with it also gives at least this.
    const FAR: u32;
    const IS_NARROW: bool;
    /// Wide lanes run seldom, and in short registers their code is long, so it is compiled for size.
    const IS_BULKY: bool = !Self::IS_NARROW && size_of::<S::u8s>() < 64;

    /// Eight lanes of each value.
    fn quarters(simd: S, values: [u32; 4]) -> Self;

    fn lane(&self, half: usize, lane: usize) -> u32;

    fn least(self, half: usize) -> u32;

    fn from_narrow(narrow: Narrow<S>) -> Self;

    /// The low 16 bits of each lane.
    fn to_narrow(self) -> Narrow<S>;

    /// Stored costs, less `base`. Those below it become 0, and those too high `FAR`.
    fn from_costs(costs: Wide<S>, base: u32) -> Self;

    /// The same, but those too high become `FAR - 1`, so that they can be noticed.
    fn from_halo_costs(costs: Wide<S>, base: u32) -> Self;

    /// The same for one cost.
    fn from_halo_cost(cost: u32, base: u32) -> u32;

    /// Costs to store, without those that reach `ceiling`.
    fn to_costs(self, base: u32, ceiling: u32) -> Wide<S>;

    /// A sum of two values up to `FAR`, which is at least `FAR` if it is too high to hold.
    fn plus(self, step: Self) -> Self;

    /// The two rows, exchanged.
    fn swap(self) -> Self;

    /// What lies beside each lane: towards +x, then towards -x. `sides` holds the column before
    /// the tile and the column after it, and `row` is the row of the first half: 0 to 8.
    fn beside(self, sides: &Self, row: usize) -> [Self; 2];

    fn transpose(rows: &[Self; PAIRS], columns: &mut [Self; PAIRS]);

    /// Runs a piece of the kernel. In bulky lanes it is kept out of line, for its callers to share.
    #[inline(always)]
    fn shared<R>(simd: S, piece: impl FnOnce() -> R) -> R {
        #[inline(never)]
        fn out_of_line<S: Simd, R>(simd: S, piece: impl FnOnce() -> R) -> R {
            simd.vectorize(piece)
        }
        if Self::IS_BULKY { out_of_line(simd, piece) } else { piece() }
    }

    #[inline(always)]
    fn far(simd: S) -> Self {
        Self::all(simd, Self::FAR)
    }

    /// `FAR` in the lanes that are 0, and 0 in the others.
    #[inline(always)]
    fn far_where_zero(self) -> Self {
        let zero = Self::all(self.simd(), 0);
        self.if_equal(zero, Self::far(self.simd()), zero)
    }
}

impl<S: Simd> Narrow<S> {
    #[inline(always)]
    pub fn load(simd: S, [first, second]: [&[u16; TILE]; 2]) -> Self {
        Self([u16x16::load_array_ref(simd, first).combine(u16x16::load_array_ref(simd, second))])
    }
}

impl<S: Simd> Wide<S> {
    #[inline(always)]
    pub fn load(simd: S, [first, second]: [&[u32; TILE]; 2]) -> Self {
        Self([u32x16::load_array_ref(simd, first), u32x16::load_array_ref(simd, second)])
    }
}

impl<S: Simd> Lanes<S> for Narrow<S> {
    const FAR: u32 = 0xFFFF;
    const IS_NARROW: bool = true;

    #[inline(always)]
    fn quarters(simd: S, [a, b, c, d]: [u32; 4]) -> Self {
        let first = u16x8::splat(simd, a as u16).combine(b as u16);
        Self([first.combine(u16x8::splat(simd, c as u16).combine(d as u16))])
    }

    #[inline(always)]
    fn lane(&self, half: usize, lane: usize) -> u32 {
        self.0[0][half * TILE + lane].into()
    }

    #[inline(always)]
    fn least(self, half: usize) -> u32 {
        let (first, second) = self.0[0].split();
        shuffle::least(if half == 0 { first } else { second }).into()
    }

    #[inline(always)]
    fn from_narrow(narrow: Self) -> Self {
        narrow
    }

    #[inline(always)]
    fn to_narrow(self) -> Self {
        self
    }

    #[inline(always)]
    fn from_costs(costs: Wide<S>, base: u32) -> Self {
        // Signed packing clamps both ends at once, and every instruction set has it.
        let Wide([first, second]) = costs - Wide::all(costs.simd(), base + 0x8000);
        let packed = first.bitcast::<i32x16<S>>().saturating_narrow(second.bitcast());
        Self([packed.bitcast::<u16x32<S>>() ^ 0x8000])
    }

    #[inline(always)]
    fn from_halo_costs(costs: Wide<S>, base: u32) -> Self {
        let far_or_zero = Self::from_costs(costs, FAR - 0xFFFF);
        Self::from_costs(costs, base).min(Self::all(costs.simd(), 0xFFFE)) | far_or_zero
    }

    #[inline(always)]
    fn from_halo_cost(cost: u32, base: u32) -> u32 {
        cost.saturating_sub(base).min(0xFFFE) + u32::from(cost == FAR)
    }

    #[inline(always)]
    fn to_costs(self, base: u32, ceiling: u32) -> Wide<S> {
        let costs = Wide::from_narrow(self) + Wide::all(self.simd(), base);
        costs.to_costs(0, ceiling.min(base + 0xFFFF))
    }

    #[inline(always)]
    fn plus(self, step: Self) -> Self {
        Self([self.0[0].saturating_add(step.0[0])])
    }

    #[inline(always)]
    fn swap(self) -> Self {
        let (first, second) = self.0[0].split();
        Self([second.combine(first)])
    }

    #[inline(always)]
    fn beside(self, sides: &Self, row: usize) -> [Self; 2] {
        shuffle::beside_narrow(self, sides, row)
    }

    #[inline(always)]
    fn transpose(rows: &[Self; PAIRS], columns: &mut [Self; PAIRS]) {
        shuffle::transpose_narrow(rows, columns);
    }
}

impl<S: Simd> Lanes<S> for Wide<S> {
    const FAR: u32 = FAR;
    const IS_NARROW: bool = false;

    #[inline(always)]
    fn quarters(simd: S, [a, b, c, d]: [u32; 4]) -> Self {
        Self([u32x8::splat(simd, a).combine(b), u32x8::splat(simd, c).combine(d)])
    }

    #[inline(always)]
    fn lane(&self, half: usize, lane: usize) -> u32 {
        self.0[half][lane]
    }

    #[inline(always)]
    fn least(self, half: usize) -> u32 {
        self.0[half].reduce_min()
    }

    #[inline(always)]
    fn from_narrow(narrow: Narrow<S>) -> Self {
        Self(narrow.0[0].widen().into())
    }

    #[inline(always)]
    fn to_narrow(self) -> Narrow<S> {
        Narrow([self.0[0].narrow(self.0[1])])
    }

    #[inline(always)]
    fn from_costs(costs: Self, _base: u32) -> Self {
        costs
    }

    #[inline(always)]
    fn from_halo_costs(costs: Self, _base: u32) -> Self {
        costs
    }

    #[inline(always)]
    fn from_halo_cost(cost: u32, _base: u32) -> u32 {
        cost
    }

    #[inline(always)]
    fn to_costs(mut self, _base: u32, ceiling: u32) -> Self {
        for costs in &mut self.0 {
            // Both fit 31 bits, so a signed comparison serves, the only kind that AVX2 has.
            let is_below = costs.bitcast::<i32x16<S>>().simd_lt(ceiling as i32);
            *costs = is_below.select(*costs, u32x16::splat(costs.token(), FAR));
        }
        self
    }

    #[inline(always)]
    fn plus(self, step: Self) -> Self {
        self + step
    }

    #[inline(always)]
    fn swap(self) -> Self {
        Self([self.0[1], self.0[0]])
    }

    #[inline(always)]
    fn beside(self, sides: &Self, row: usize) -> [Self; 2] {
        let [before, after] = &sides.0;
        let first = shuffle::beside(self.0[0], before[row], after[row]);
        let second = shuffle::beside(self.0[1], before[TILE - 1 - row], after[TILE - 1 - row]);
        [Self([first[0], second[0]]), Self([first[1], second[1]])]
    }

    #[inline(always)]
    fn transpose(rows: &[Self; PAIRS], columns: &mut [Self; PAIRS]) {
        shuffle::transpose_wide(rows, columns);
    }
}
