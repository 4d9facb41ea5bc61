//! The shuffles for which x86 has a much shorter way than the generic one.

#[cfg(target_arch = "x86")]
use std::arch::x86::*;
#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::*;

use fearless_simd::prelude::*;
use fearless_simd::{Avx2, Avx512, kernel, u16x8, u16x16, u16x32, u32x4, u32x8};

use super::Rows;
use crate::simd::{Arithmetic, Narrow, PAIRS, Wide, fold};
use crate::tile::TILE;

/// For each lane of a result, its source: 0 to 31 in one register, and 32 to 63 in another.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Picks([u16; 32]);

/// For each row that a pair can start with, its neighbours towards +x and -x, out of the pair and
/// the columns on either side.
static BESIDE: [[Picks; 2]; PAIRS + 1] = {
    let mut table = [[Picks([0; 32]); 2]; PAIRS + 1];
    let mut index = 0;
    while index < table.len() * 32 {
        let (first_row, lane) = (index / 32, index % 32);
        let row = if lane < TILE { first_row } else { TILE - 1 - first_row };
        table[first_row][0].0[lane] =
            if lane % TILE == TILE - 1 { 48 + row } else { lane + 1 } as u16;
        table[first_row][1].0[lane] = if lane % TILE == 0 { 32 + row } else { lane - 1 } as u16;
        index += 1;
    }
    table
};

/// A cell's pair is its folded row, and its lane holds its folded column. Each round exchanges one
/// bit of the one with that bit of the other, and the last also exchanges which half each is in.
static TRANSPOSE: [[Picks; 2]; 3] = {
    let mut table = [[Picks([0; 32]); 2]; 3];
    let mut index = 0;
    while index < 3 * 2 * 32 {
        let (round, output, lane) = (index / 64, index / 32 % 2, index % 32);
        let (row_half, (place, column_half)) = (lane / TILE, fold(lane % TILE));
        let (row_half, column_half) =
            if round == 2 { (column_half, row_half) } else { (row_half, column_half) };
        let (register, place) = (place >> round & 1, place & !(1 << round) | output << round);
        let column = if column_half == 0 { place } else { TILE - 1 - place };
        table[round][output].0[lane] = (register * 32 + row_half * TILE + column) as u16;
        index += 1;
    }
    table
};

kernel!(
    #[inline(always)]
    fn permute(avx512: Avx512, first: __m512i, picks: __m512i, second: __m512i) -> __m512i {
        _mm512_permutex2var_epi16(first, picks, second)
    }
);

kernel!(
    #[inline(always)]
    pub fn least_of_8(avx2: Avx2, lanes: __m128i) -> u16 {
        _mm_cvtsi128_si32(_mm_minpos_epu16(lanes)) as u16
    }
);

#[inline(always)]
fn pick<S: Simd>(avx512: Avx512, picks: &Picks, first: Narrow<S>, second: Narrow<S>) -> Narrow<S> {
    let picks = u16x32::load_array_ref(avx512, &picks.0);
    Narrow([permute(avx512, first.0[0].into(), picks.into(), second.0[0].into())
        .simd_into(first.simd())])
}

#[inline(always)]
pub fn beside_512<S: Simd>(
    avx512: Avx512,
    pair: Narrow<S>,
    sides: &Narrow<S>,
    row: usize,
) -> [Narrow<S>; 2] {
    [pick(avx512, &BESIDE[row][0], pair, *sides), pick(avx512, &BESIDE[row][1], pair, *sides)]
}

#[inline(always)]
pub fn transpose_narrow_512<S: Simd>(
    avx512: Avx512,
    rows: &[Narrow<S>; PAIRS],
    columns: &mut [Narrow<S>; PAIRS],
) {
    let mut pairs = *rows;
    for (round, picks) in TRANSPOSE.iter().enumerate() {
        let (before, bit) = (pairs, 1 << round);
        for (index, pair) in pairs.iter_mut().enumerate() {
            *pair =
                pick(avx512, &picks[index >> round & 1], before[index & !bit], before[index | bit]);
        }
    }
    *columns = pairs;
}

// AVX2 zips each half of a register by itself, and a full zip takes twice the instructions. So the
// functions after these load two blocks side by side, and transpose both at once.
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
pub fn transpose_narrow_256(avx2: Avx2, rows: &impl Rows<u16>, columns: &mut impl Rows<u16>) {
    // Not a loop, so that every address is known when compiling.
    eight_columns(avx2, rows, columns, 0);
    eight_columns(avx2, rows, columns, 8);
}

#[inline(always)]
fn eight_columns(avx2: Avx2, rows: &impl Rows<u16>, columns: &mut impl Rows<u16>, left: usize) {
    let mut blocks: [__m256i; 8] = [u16x16::splat(avx2, 0).into(); 8];
    for (row, both) in blocks.iter_mut().enumerate() {
        let upper = u16x8::from_slice(avx2, &rows.row(row)[left..][..8]);
        *both = upper.combine(u16x8::from_slice(avx2, &rows.row(row + 8)[left..][..8])).into();
    }
    zip_rounds!(blocks, |a, b| zip_16(avx2, a, b));
    for (column, &both) in blocks.iter().enumerate() {
        u16x16::simd_from(avx2, both).store_slice(columns.row_mut(left + column));
    }
}

#[inline(always)]
pub fn transpose_wide_256<S: Simd>(
    avx2: Avx2,
    rows: &[Wide<S>; PAIRS],
    columns: &mut [Wide<S>; PAIRS],
) {
    for (top, left) in (0..8).map(|index| (index / 4 * 8, index % 4 * 4)) {
        let mut blocks: [__m256i; 4] = [u32x8::splat(avx2, 0).into(); 4];
        for (row, both) in blocks.iter_mut().enumerate() {
            let upper = u32x4::from_slice(avx2, &rows.row(top + row)[left..][..4]);
            *both = upper
                .combine(u32x4::from_slice(avx2, &rows.row(top + row + 4)[left..][..4]))
                .into();
        }
        zip_rounds!(blocks, |a, b| zip_32(avx2, a, b));
        for (column, &both) in blocks.iter().enumerate() {
            u32x8::simd_from(avx2, both)
                .store_slice(&mut columns.row_mut(left + column)[top..][..8]);
        }
    }
}
