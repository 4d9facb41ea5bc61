//! One row of a tile in vector registers, at either of two widths.

use fearless_simd::prelude::*;
use fearless_simd::{i16x16, i32x16, u8x16, u16x16, u32x16};

use super::transpose;
use crate::solve::rasters::FAR;
use crate::tile::TILE;

/// Costs above a base, in 16 bits: half the work, where a tile's costs span little enough.
pub(crate) type Narrow<S> = u16x16<S>;
/// Whole costs.
pub(crate) type Wide<S> = u32x16<S>;

/// What the kernel needs of a row, beyond plain integer arithmetic.
pub(crate) trait Lanes<S: Simd>: SimdInt<S, Element: Into<u32>> {
    /// No cost, or no step. It is all ones, so a bitwise or with it also gives at least this.
    const FAR: u32;
    const IS_NARROW: bool;

    fn element(value: u32) -> Self::Element;

    fn from_bytes_of(simd: S, bytes: &[u8; TILE]) -> Self;

    fn from_weights(simd: S, weights: &[u16; TILE]) -> Self;

    /// Stored costs, less `base`. Those below it become 0, and those too high `FAR - 1`.
    fn from_costs(simd: S, costs: &[u32; TILE], base: u32) -> Self;

    /// The same for one cost.
    fn from_cost(cost: u32, base: u32) -> Self::Element;

    /// Costs to store, without those that reach `ceiling`.
    fn to_costs(self, base: u32, ceiling: u32) -> Wide<S>;

    /// The low byte of each lane.
    fn to_low_bytes(self) -> u8x16<S>;

    /// A sum of two values up to `FAR`, which is at least `FAR` if it is too high to hold.
    fn plus(self, step: Self) -> Self;

    fn transpose(rows: &[Self; TILE], columns: &mut [Self; TILE]);

    #[inline(always)]
    fn all(simd: S, value: u32) -> Self {
        Self::splat(simd, Self::element(value))
    }

    #[inline(always)]
    fn far(simd: S) -> Self {
        Self::all(simd, Self::FAR)
    }

    /// `FAR` in the lanes that are 0, and 0 in the others.
    #[inline(always)]
    fn far_where_zero(self) -> Self {
        let zero = Self::all(self.token(), 0);
        self.simd_eq(zero).select(Self::far(self.token()), zero)
    }

    /// What lies beside each lane: towards +x, then towards -x. `ends` are the cells before and
    /// after the row.
    #[inline(always)]
    fn beside(self, ends: [Self::Element; 2]) -> [Self; 2] {
        let simd = self.token();
        [self.slide::<1>(Self::splat(simd, ends[1])), Self::splat(simd, ends[0]).slide::<15>(self)]
    }
}

impl<S: Simd> Lanes<S> for Narrow<S> {
    const FAR: u32 = 0xFFFF;
    const IS_NARROW: bool = true;

    #[inline(always)]
    fn element(value: u32) -> u16 {
        value as u16
    }

    #[inline(always)]
    fn from_bytes_of(simd: S, bytes: &[u8; TILE]) -> Self {
        let (low, high) = u8x16::load_array_ref(simd, bytes).widen();
        low.combine(high)
    }

    #[inline(always)]
    fn from_weights(simd: S, weights: &[u16; TILE]) -> Self {
        Self::load_array_ref(simd, weights)
    }

    #[inline(always)]
    fn from_costs(simd: S, costs: &[u32; TILE], base: u32) -> Self {
        // Signed packing clamps both ends at once, and every instruction set has it.
        #[inline(always)]
        fn clamp_around<S: Simd>(costs: Wide<S>, centre: u32) -> i16x16<S> {
            let (low, high) = (costs - centre).bitcast::<i32x16<S>>().split();
            low.saturating_narrow(high)
        }
        let costs = Wide::load_array_ref(simd, costs);
        let near = clamp_around(costs, base + 0x8000).min(i16::MAX - 1);
        let far = clamp_around(costs, FAR - 0x7FFF);
        near.max(far).bitcast::<Self>() ^ 0x8000
    }

    #[inline(always)]
    fn from_cost(cost: u32, base: u32) -> u16 {
        cost.saturating_sub(base).min(0xFFFE) as u16 + u16::from(cost == FAR)
    }

    #[inline(always)]
    fn to_costs(self, base: u32, ceiling: u32) -> Wide<S> {
        let (low, high) = self.widen();
        below_or_far(low.combine(high) + base, ceiling.min(base + 0xFFFF))
    }

    #[inline(always)]
    fn to_low_bytes(self) -> u8x16<S> {
        let (low, high) = self.split();
        low.narrow(high)
    }

    #[inline(always)]
    fn plus(self, step: Self) -> Self {
        self.saturating_add(step)
    }

    #[inline(always)]
    fn transpose(rows: &[Self; TILE], columns: &mut [Self; TILE]) {
        transpose::narrow(rows, columns);
    }
}

impl<S: Simd> Lanes<S> for Wide<S> {
    const FAR: u32 = FAR;
    const IS_NARROW: bool = false;

    #[inline(always)]
    fn element(value: u32) -> u32 {
        value
    }

    #[inline(always)]
    fn from_bytes_of(simd: S, bytes: &[u8; TILE]) -> Self {
        Self::from_weights(simd, &Narrow::from_bytes_of(simd, bytes))
    }

    #[inline(always)]
    fn from_weights(simd: S, weights: &[u16; TILE]) -> Self {
        let (low, high) = Narrow::load_array_ref(simd, weights).widen();
        low.combine(high)
    }

    #[inline(always)]
    fn from_costs(simd: S, costs: &[u32; TILE], _base: u32) -> Self {
        Self::load_array_ref(simd, costs)
    }

    #[inline(always)]
    fn from_cost(cost: u32, _base: u32) -> u32 {
        cost
    }

    #[inline(always)]
    fn to_costs(self, _base: u32, ceiling: u32) -> Self {
        below_or_far(self, ceiling)
    }

    #[inline(always)]
    fn to_low_bytes(self) -> u8x16<S> {
        let (low, high) = self.split();
        low.narrow(high).to_low_bytes()
    }

    #[inline(always)]
    fn plus(self, step: Self) -> Self {
        self + step
    }

    #[inline(always)]
    fn transpose(rows: &[Self; TILE], columns: &mut [Self; TILE]) {
        transpose::wide(rows, columns);
    }
}

/// Both fit 31 bits, so a signed comparison serves, which is the only kind that AVX2 has.
#[inline(always)]
fn below_or_far<S: Simd>(costs: Wide<S>, ceiling: u32) -> Wide<S> {
    let is_below = costs.bitcast::<i32x16<S>>().simd_lt(ceiling as i32);
    is_below.select(costs, Wide::far(costs.token()))
}
