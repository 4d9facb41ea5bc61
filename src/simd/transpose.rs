//! Turning a tile's rows into its columns.
//!
//! Zipping the first half of some rows with the second half rotates the bits of every cell's
//! (row, lane) index by one place. As many rounds as a lane index has bits make a transposition.

use fearless_simd::prelude::*;
use fearless_simd::{u16x8, u32x4};

use super::{Narrow, Wide};
use crate::tile::TILE;

/// `std::array::from_fn` is not always inlined, which would lose the vector instructions.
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

#[inline(always)]
pub(super) fn narrow<S: Simd>(rows: &[Narrow<S>; TILE], columns: &mut [Narrow<S>; TILE]) {
    let simd = rows[0].token();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    if let Some(avx2) = simd.level().as_avx2() {
        return x86::narrow(avx2, rows, columns);
    }
    for (top, left) in [(0, 0), (0, 8), (8, 0), (8, 8)] {
        let mut block = [u16x8::splat(simd, 0); 8];
        for (part, row) in block.iter_mut().zip(&rows[top..]) {
            *part = u16x8::from_slice(simd, &row.as_slice()[left..][..8]);
        }
        zip_rounds!(block, |a, b| a.interleave(b));
        for (part, column) in block.iter().zip(&mut columns[left..]) {
            part.store_slice(&mut column.as_mut_slice()[top..][..8]);
        }
    }
}

#[inline(always)]
pub(super) fn wide<S: Simd>(rows: &[Wide<S>; TILE], columns: &mut [Wide<S>; TILE]) {
    let simd = rows[0].token();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    if simd.level().as_avx512().is_some() {
        let mut block = *rows;
        zip_rounds!(block, |a, b| a.interleave(b));
        *columns = block;
        return;
    } else if let Some(avx2) = simd.level().as_avx2() {
        return x86::wide(avx2, rows, columns);
    }
    for (top, left) in (0..TILE).map(|block| (block / 4 * 4, block % 4 * 4)) {
        let mut block = [u32x4::splat(simd, 0); 4];
        for (part, row) in block.iter_mut().zip(&rows[top..]) {
            *part = u32x4::from_slice(simd, &row.as_slice()[left..][..4]);
        }
        zip_rounds!(block, |a, b| a.interleave(b));
        for (part, column) in block.iter().zip(&mut columns[left..]) {
            part.store_slice(&mut column.as_mut_slice()[top..][..4]);
        }
    }
}

/// AVX2 zips each half of a register by itself, and a full zip takes twice the instructions. So
/// these load two blocks side by side and transpose both at once.
#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
mod x86 {
    #[cfg(target_arch = "x86")]
    use std::arch::x86::*;
    #[cfg(target_arch = "x86_64")]
    use std::arch::x86_64::*;

    use fearless_simd::prelude::*;
    use fearless_simd::{Avx2, kernel, u16x8, u32x4, u32x8};

    use super::{Narrow, TILE, Wide};

    kernel!(
        #[inline(always)]
        fn zip_16(avx2: Avx2, a: __m256i, b: __m256i) -> (__m256i, __m256i) {
            (_mm256_unpacklo_epi16(a, b), _mm256_unpackhi_epi16(a, b))
        }
    );

    kernel!(
        #[inline(always)]
        fn zip_32(avx2: Avx2, a: __m256i, b: __m256i) -> (__m256i, __m256i) {
            (_mm256_unpacklo_epi32(a, b), _mm256_unpackhi_epi32(a, b))
        }
    );

    #[inline(always)]
    pub fn narrow<S: Simd>(avx2: Avx2, rows: &[Narrow<S>; TILE], columns: &mut [Narrow<S>; TILE]) {
        let simd = rows[0].token();
        for left in [0, 8] {
            let mut blocks: [__m256i; 8] = [rows[0].into(); 8];
            for (row, pair) in blocks.iter_mut().enumerate() {
                let upper = u16x8::from_slice(simd, &rows[row].as_slice()[left..][..8]);
                let lower = u16x8::from_slice(simd, &rows[row + 8].as_slice()[left..][..8]);
                *pair = upper.combine(lower).into();
            }
            zip_rounds!(blocks, |a, b| zip_16(avx2, a, b));
            for (&pair, column) in blocks.iter().zip(&mut columns[left..]) {
                *column = pair.simd_into(simd);
            }
        }
    }

    #[inline(always)]
    pub fn wide<S: Simd>(avx2: Avx2, rows: &[Wide<S>; TILE], columns: &mut [Wide<S>; TILE]) {
        let simd = rows[0].token();
        for (top, left) in (0..8).map(|pair| (pair / 4 * 8, pair % 4 * 4)) {
            let mut blocks: [__m256i; 4] = [u32x8::splat(simd, 0).into(); 4];
            for (row, pair) in blocks.iter_mut().enumerate() {
                let upper = u32x4::from_slice(simd, &rows[top + row].as_slice()[left..][..4]);
                let lower = u32x4::from_slice(simd, &rows[top + row + 4].as_slice()[left..][..4]);
                *pair = upper.combine(lower).into();
            }
            zip_rounds!(blocks, |a, b| zip_32(avx2, a, b));
            for (&pair, column) in blocks.iter().zip(&mut columns[left..]) {
                u32x8::simd_from(simd, pair).store_slice(&mut column.as_mut_slice()[top..][..8]);
            }
        }
    }
}
