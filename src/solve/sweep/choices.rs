//! Which steps from each cell are optimal, and the first of them.

use fearless_simd::prelude::*;

use super::offers::{Cells, Moves, offers, specialized};
use super::window::Window;
use crate::DIRECTION_NONE;
use crate::options::Rules;
use crate::simd::{Lanes, Narrow, PAIRS};
use crate::tile::TILE;

/// For each cell of a tile, a bit for each direction in which a step is optimal.
pub(super) type Choices<S> = [Narrow<S>; PAIRS];

/// The bits of the steps into an adjacent pair of rows: straight on, towards +x and towards -x.
pub(super) struct StepBits<L>(pub [L; 3]);

impl<L> StepBits<L> {
    /// From the directions in which the first row of a pair goes, and those of the second.
    #[inline(always)]
    pub fn new<S: Simd>(simd: S, first: [u32; 3], second: [u32; 3]) -> Self
    where
        L: Lanes<S>,
    {
        let mut bits = [L::all(simd, 0); 3];
        for (step, bits) in bits.iter_mut().enumerate() {
            let (first, second) = (1 << first[step], 1 << second[step]);
            *bits = L::quarters(simd, [first, first, second, second]);
        }
        Self(bits)
    }
}

pub(super) const UP: [u32; 3] = [3, 6, 7];
pub(super) const DOWN: [u32; 3] = [2, 4, 5];

/// A bit for each direction in which a neighbour's value equals the one `here`. `across` has
/// those of the pair outside and the pair inside, in the order of `StepBits`.
#[inline(always)]
pub(super) fn matching_directions<S: Simd, L: Lanes<S>>(
    here: L,
    along: [L; 2],
    across: [[L; 3]; 2],
    diagonals: bool,
) -> L {
    let (simd, none) = (here.simd(), L::all(here.simd(), 0));
    let mut bits = here.if_equal(along[0], L::all(simd, 1), none)
        | here.if_equal(along[1], L::all(simd, 2), none);
    let step_bits = [StepBits::new(simd, UP, DOWN), StepBits::new(simd, DOWN, UP)];
    for (values, StepBits(step_bits)) in across.into_iter().zip(step_bits) {
        for step in 0..if diagonals { 3 } else { 1 } {
            bits = bits | here.if_equal(values[step], step_bits[step], none);
        }
    }
    bits
}

#[inline(always)]
pub(super) fn find_choices<S: Simd, L: Lanes<S>>(
    moves: Moves,
    rules: &Rules,
    costs: &Window<L>,
    weights: &Window<L>,
    choices: &mut Choices<S>,
) {
    let simd = costs.halo.simd();
    specialized!(simd, moves, {
        let rules = &{ *rules };
        let mut outer = Cells { costs: costs.halo_line(), weights: weights.halo_line() };
        let mut here = Cells { costs: costs.line(0), weights: weights.line(0) };
        for (pair, choices) in choices.iter_mut().enumerate() {
            let inner = Cells { costs: costs.line(pair + 1), weights: weights.line(pair + 1) };
            let across = [offers(moves, rules, &here, &outer), offers(moves, rules, &here, &inner)];
            let mut along = here.costs.beside;
            for (side, along) in along.iter_mut().enumerate() {
                *along = along.plus(here.weights.beside[side] * L::all(simd, rules.straight));
                if moves == Moves::AnyAngle {
                    *along = along.min(across[0].along[side]).min(across[1].along[side]);
                }
            }
            let [out, back] = across;
            let across = [
                [out.straight, out.diagonal[0], out.diagonal[1]],
                [back.straight, back.diagonal[0], back.diagonal[1]],
            ];
            let bits =
                matching_directions(here.costs.here, along, across, moves != Moves::Straight);
            *choices = here.costs.here.if_equal(L::far(simd), L::all(simd, 0), bits).to_narrow();
            (outer, here) = (here, inner);
        }
    });
}

/// Gives each cell the first of its choices, and returns how many cells have one.
#[inline(always)]
pub(super) fn store_first_choices<S: Simd>(
    choices: &Choices<S>,
    directions: &mut [[u8; TILE]; TILE],
) -> u32 {
    let mut without = 0;
    for pair in (0..PAIRS).step_by(2) {
        let bits = choices[pair].0[0].relaxed_narrow(choices[pair + 1].0[0]);
        let (none, trailing_zeros) = (bits.simd_eq(0), (!bits & (bits - 1)).count_ones());
        let codes = none.select(SimdBase::splat(bits.token(), DIRECTION_NONE), trailing_zeros);
        let rows = [pair, TILE - 1 - pair, pair + 1, TILE - 2 - pair];
        for (row, codes) in rows.into_iter().zip(codes.as_slice().chunks_exact(TILE)) {
            directions[row].copy_from_slice(codes);
        }
        without += none.to_bitmask().count_ones();
    }
    (TILE * TILE) as u32 - without
}
