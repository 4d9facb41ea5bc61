//! Moving values between lanes: a row's neighbours, and a tile's columns.

use fearless_simd::prelude::*;
use fearless_simd::{u16x8, u16x16, u32x4};

use super::{Arithmetic, Narrow, PAIRS, Wide, fold};
use crate::tile::TILE;

/// Transposes a square block of vectors. Zipping its first half with its second rotates the bits
/// of every cell's (row, lane) index by one place, so as many rounds as a lane has bits will do.
macro_rules! zip_rounds {
    ($rows:ident, |$a:ident, $b:ident| $zip:expr) => {
        for _ in 0..$rows.len().ilog2() {
            let before = $rows;
            for index in 0..before.len() / 2 {
                let ($a, $b) = (before[index], before[index + before.len() / 2]);
                ($rows[2 * index], $rows[2 * index + 1]) = $zip;
            }
        }
    };
}

#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
mod x86;

/// Reaching the lanes of a tile's row within its pairs.
pub(crate) trait Rows<Lane> {
    fn row(&self, row: usize) -> &[Lane];
    fn row_mut(&mut self, row: usize) -> &mut [Lane];
}

impl<S: Simd> Rows<u16> for [Narrow<S>; PAIRS] {
    #[inline(always)]
    fn row(&self, row: usize) -> &[u16] {
        let (pair, half) = fold(row);
        &self[pair].0[0].as_slice()[half * TILE..][..TILE]
    }

    #[inline(always)]
    fn row_mut(&mut self, row: usize) -> &mut [u16] {
        let (pair, half) = fold(row);
        &mut self[pair].0[0].as_mut_slice()[half * TILE..][..TILE]
    }
}

impl<S: Simd> Rows<u32> for [Wide<S>; PAIRS] {
    #[inline(always)]
    fn row(&self, row: usize) -> &[u32] {
        let (pair, half) = fold(row);
        self[pair].0[half].as_slice()
    }

    #[inline(always)]
    fn row_mut(&mut self, row: usize) -> &mut [u32] {
        let (pair, half) = fold(row);
        self[pair].0[half].as_mut_slice()
    }
}

#[inline(always)]
pub(super) fn least<S: Simd>(row: u16x16<S>) -> u16 {
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    if let Some(avx2) = row.token().level().as_avx2() {
        let (low, high) = row.split();
        return x86::least_of_8(avx2, low.min(high).into());
    }
    row.reduce_min()
}

/// A pair's neighbours towards +x and towards -x, if one register holds the whole pair.
#[inline(always)]
#[allow(unused_variables, reason = "only x86 has such registers")]
pub(super) fn beside_in_one_register<S: Simd>(
    pair: &Narrow<S>,
    sides: &Narrow<S>,
    row: usize,
) -> Option<[Narrow<S>; 2]> {
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    if size_of::<S::u16s>() == size_of::<Narrow<S>>() {
        return Some(x86::beside_512(pair.simd().level().as_avx512()?, *pair, sides, row));
    }
    None
}

#[inline(always)]
pub(super) fn transpose_narrow<S: Simd>(
    rows: &[Narrow<S>; PAIRS],
    columns: &mut [Narrow<S>; PAIRS],
) {
    let simd = rows[0].simd();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    if let Some(avx512) = simd.level().as_avx512() {
        return x86::transpose_narrow_512(avx512, rows, columns);
    } else if let Some(avx2) = simd.level().as_avx2() {
        return x86::transpose_narrow_256(avx2, rows, columns);
    }
    transpose_in_blocks::<S, u16x8<S>, 8>(simd, rows, columns);
}

#[inline(always)]
pub(super) fn transpose_wide<S: Simd>(rows: &[Wide<S>; PAIRS], columns: &mut [Wide<S>; PAIRS]) {
    let simd = rows[0].simd();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    if simd.level().as_avx512().is_some() {
        return transpose_in_blocks::<S, fearless_simd::u32x16<S>, 16>(simd, rows, columns);
    } else if let Some(avx2) = simd.level().as_avx2() {
        return x86::transpose_wide_256(avx2, rows, columns);
    }
    transpose_in_blocks::<S, u32x4<S>, 4>(simd, rows, columns);
}

/// `V` is a native vector of `SIDE` lanes.
#[inline(always)]
fn transpose_in_blocks<S: Simd, V: SimdInt<S>, const SIDE: usize>(
    simd: S,
    rows: &impl Rows<V::Element>,
    columns: &mut impl Rows<V::Element>,
) {
    for top in (0..TILE).step_by(SIDE) {
        for left in (0..TILE).step_by(SIDE) {
            let mut block = [V::from_slice(simd, &rows.row(0)[..SIDE]); SIDE];
            for (row, part) in block.iter_mut().enumerate() {
                *part = V::from_slice(simd, &rows.row(top + row)[left..][..SIDE]);
            }
            zip_rounds!(block, |a, b| a.interleave(b));
            for (column, part) in block.iter().enumerate() {
                part.store_slice(&mut columns.row_mut(left + column)[top..][..SIDE]);
            }
        }
    }
}
