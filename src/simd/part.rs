//! A pair of rows, one register at a time.
//!
//! A pair takes one to eight registers. A loop over them keeps a long formula out of the stack, and
//! its code short; the compiler unrolls the loop around a short one.

use fearless_simd::prelude::*;

use super::{Arithmetic, Lanes, Narrow, Wide, rolled_if, shuffle};
use crate::tile::TILE;

#[derive(Clone, Copy)]
pub(crate) struct NarrowPart<S: Simd>(pub [S::u16s; 1]);

#[derive(Clone, Copy)]
pub(crate) struct WidePart<S: Simd>(pub [S::u32s; 1]);

pub(crate) trait Parts<S: Simd> {
    type Part: Arithmetic<S>;
    const PARTS: usize;

    /// The parts' indices, for a loop around a whole tile.
    #[inline(always)]
    fn parts() -> impl Iterator<Item = usize> {
        rolled_if(true, Self::PARTS)
    }

    fn part(&self, index: usize) -> Self::Part;

    fn set_part(&mut self, index: usize, part: Self::Part);

    /// A part of a pair that has one value in its first row and another in its second.
    fn part_of_rows(simd: S, index: usize, values: [u32; 2]) -> Self::Part;

    /// What lies beside each lane of a part: towards +x, then towards -x. `sides` holds the column
    /// before the tile and the column after it, and `row` is the pair's first row: 0 to 8.
    fn beside(&self, index: usize, sides: &Self, row: usize) -> [Self::Part; 2];

    /// Puts the low 16 bits of a part's lanes in their place in a narrow pair.
    fn narrow_into(pair: &mut Narrow<S>, index: usize, part: Self::Part);
}

/// The row of its pair in which a part of `lanes` lanes starts, and the column.
#[inline(always)]
fn place(index: usize, lanes: usize) -> (usize, usize) {
    (index * lanes / TILE % 2, index * lanes % TILE)
}

/// `Parts::beside`, for a part that is no longer than its row, `cells`.
#[inline(always)]
fn beside_in_row<S: Simd, V: SimdInt<S>>(
    part: V,
    cells: &[V::Element],
    column: usize,
    [before, after]: [&V::Element; 2],
) -> [V; 2] {
    let before = if column == 0 { before } else { &cells[column - 1] };
    let after = cells.get(column + V::LEN).unwrap_or(after);
    [part.shift_elements_left::<1>(*after), part.shift_elements_right::<1>(*before)]
}

/// The tile's row that lies in one half of a pair.
#[inline(always)]
fn unfold(first_row: usize, half: usize) -> usize {
    (if half == 0 { first_row } else { TILE - 1 - first_row }) % TILE
}

impl<S: Simd> Parts<S> for Narrow<S> {
    type Part = NarrowPart<S>;
    const PARTS: usize = 2 * TILE / S::u16s::LEN;

    #[inline(always)]
    fn part(&self, index: usize) -> Self::Part {
        let lanes = &self.0[0].as_slice()[index % Self::PARTS * S::u16s::LEN..][..S::u16s::LEN];
        NarrowPart([S::u16s::from_slice(self.0[0].token(), lanes)])
    }

    #[inline(always)]
    fn set_part(&mut self, index: usize, part: Self::Part) {
        let lanes = &mut self.0[0].as_mut_slice()[index % Self::PARTS * S::u16s::LEN..];
        part.0[0].store_slice(&mut lanes[..S::u16s::LEN]);
    }

    #[inline(always)]
    fn part_of_rows(simd: S, index: usize, [first, second]: [u32; 2]) -> Self::Part {
        if Self::PARTS == 1 {
            return Self::quarters(simd, [first, first, second, second]).part(0);
        }
        NarrowPart::all(simd, if index < Self::PARTS / 2 { first } else { second })
    }

    #[inline(always)]
    fn beside(&self, index: usize, sides: &Self, row: usize) -> [Self::Part; 2] {
        if let Some([one, other]) = shuffle::beside_in_one_register(self, sides, row) {
            return [one.part(0), other.part(0)];
        }
        let (half, column) = place(index, S::u16s::LEN);
        let (cells, row) = (&self.0[0].as_slice()[half * TILE..][..TILE], unfold(row, half));
        let ends = [&sides.0[0][row], &sides.0[0][TILE + row]];
        let [one, other] = beside_in_row(self.part(index).0[0], cells, column, ends);
        [NarrowPart([one]), NarrowPart([other])]
    }

    #[inline(always)]
    fn narrow_into(pair: &mut Self, index: usize, part: Self::Part) {
        pair.set_part(index, part);
    }
}

impl<S: Simd> Parts<S> for Wide<S> {
    type Part = WidePart<S>;
    const PARTS: usize = 2 * TILE / S::u32s::LEN;

    #[inline(always)]
    fn part(&self, index: usize) -> Self::Part {
        let (half, column) = place(index, S::u32s::LEN);
        let lanes = &self.0[half].as_slice()[column..][..S::u32s::LEN];
        WidePart([S::u32s::from_slice(self.0[0].token(), lanes)])
    }

    #[inline(always)]
    fn set_part(&mut self, index: usize, part: Self::Part) {
        let (half, column) = place(index, S::u32s::LEN);
        part.0[0].store_slice(&mut self.0[half].as_mut_slice()[column..][..S::u32s::LEN]);
    }

    #[inline(always)]
    fn part_of_rows(simd: S, index: usize, [first, second]: [u32; 2]) -> Self::Part {
        WidePart::all(simd, if index < Self::PARTS / 2 { first } else { second })
    }

    #[inline(always)]
    fn beside(&self, index: usize, sides: &Self, row: usize) -> [Self::Part; 2] {
        let (half, column) = place(index, S::u32s::LEN);
        let (cells, row) = (self.0[half].as_slice(), unfold(row, half));
        let ends = [&sides.0[0][row], &sides.0[1][row]];
        let [one, other] = beside_in_row(self.part(index).0[0], cells, column, ends);
        [WidePart([one]), WidePart([other])]
    }

    #[inline(always)]
    fn narrow_into(pair: &mut Narrow<S>, index: usize, WidePart([part]): Self::Part) {
        let lanes = &mut pair.0[0].as_mut_slice()[index % Self::PARTS * S::u32s::LEN..];
        lanes[..S::u32s::LEN].copy_from_slice(&part.narrow(part).as_slice()[..S::u32s::LEN]);
    }
}
