//! Solving one tile: sweep its rows, then its columns, until nothing falls.

use fearless_simd::prelude::*;

use super::offers::{ANY_ANGLE, STRAIGHT, Steps, best_offer, steps};
use super::window::{Views, Window};
use crate::Grid;
use crate::grid::Weights;
use crate::options::Rules;
use crate::simd::{Lanes, vectorized};
use crate::tile::TILE;

/// For each row of a tile, its steps into the row above and into the row below.
pub(super) struct StepTable<L> {
    pub up: [Steps<L>; TILE],
    pub down: [Steps<L>; TILE],
}

/// The working memory of the kernel, at one lane width.
pub(super) struct Kernel<S: Simd, L: Lanes<S>> {
    pub values: Views<S, L>,
    pub weights: Views<S, L>,
    /// For the rows, then for the columns.
    pub steps: [StepTable<L>; 2],
    /// If `weights` and `steps` are those of a uniform tile, its weight; else 0.
    pub uniform_weight: u16,
}

impl<S: Simd, L: Lanes<S>> Kernel<S, L> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        let zero = L::all(simd, 0);
        let none = [Steps { straight: zero, diagonal: [zero; 2], heavier: [zero; 2] }; TILE];
        Self {
            values: Views::new(simd),
            weights: Views::new(simd),
            steps: [StepTable { up: none, down: none }, StepTable { up: none, down: none }],
            uniform_weight: 0,
        }
    }

    /// Loads a tile's weights and works out its steps.
    #[inline(always)]
    pub fn prepare<const MOVES: u8>(&mut self, grid: &Grid, rules: &Rules, tile: usize) {
        let terrain = grid.terrain(tile);
        if !terrain.uniform {
            self.uniform_weight = 0;
            self.prepare_from::<MOVES>(grid.tile_weights(tile), rules);
        } else if self.uniform_weight != terrain.heaviest {
            self.uniform_weight = terrain.heaviest;
            self.prepare_from::<MOVES>(&Weights::uniform(terrain.heaviest), rules);
        }
    }

    #[inline(always)]
    fn prepare_from<const MOVES: u8>(&mut self, weights: &Weights, rules: &Rules) {
        vectorized!(self.values.rows.simd(), {
            self.weights.rows.load_weights(weights);
            self.weights.columns.load_transposed_weights(weights, &self.weights.rows);
            for (window, table) in
                [&self.weights.rows, &self.weights.columns].into_iter().zip(&mut self.steps)
            {
                let (mut above, mut here) = (window.line(0), window.line(1));
                for row in 0..TILE {
                    let below = window.line(row + 2);
                    table.up[row].assign::<MOVES>(steps::<S, L, MOVES>(rules, &here, &above));
                    table.down[row].assign::<MOVES>(steps::<S, L, MOVES>(rules, &here, &below));
                    (above, here) = (here, below);
                }
            }
        });
    }

    /// Lowers the tile's values as far as its halo and its steps allow, starting from the rows
    /// and leaving both views alike. Returns the number of sweeps.
    ///
    /// `is_plain` promises open ground of one weight, where one sweep each way is known to do.
    #[inline(always)]
    pub fn settle<const MOVES: u8>(&mut self, is_plain: bool) -> u32 {
        vectorized!(self.values.rows.simd(), {
            // A quiet sweep proves its own axis and the diagonals, and the sweep before it left
            // the other axis settled. Only any-angle offers escape that, and need both quiet.
            let quiet_needed = if MOVES == ANY_ANGLE { 2 } else { 1 };
            let (mut view, mut other) = (&mut self.values.rows, &mut self.values.columns);
            let (mut sweeps, mut quiet) = (0, 0);
            loop {
                let fell = sweep::<S, L, MOVES>(view, &self.steps[sweeps % 2]);
                sweeps += 1;
                quiet = if fell { 0 } else { quiet + 1 };
                if quiet >= quiet_needed && sweeps > 1 {
                    break;
                }
                other.transpose_from(view);
                if is_plain && MOVES != ANY_ANGLE && sweeps == 2 {
                    break;
                }
                (view, other) = (other, view);
            }
            sweeps as u32
        })
    }
}

impl<L: Copy> Steps<L> {
    /// Copies only what this kind of movement reads.
    #[inline(always)]
    pub fn assign<const MOVES: u8>(&mut self, steps: Self) {
        self.straight = steps.straight;
        if MOVES != STRAIGHT {
            self.diagonal = steps.diagonal;
        }
        if MOVES == ANY_ANGLE {
            self.heavier = steps.heavier;
        }
    }
}

/// Relaxes each row from the one above, going down, and from the one below, going up. The two
/// chains run together to hide each other's latency. Returns whether any value fell.
#[inline(always)]
fn sweep<S: Simd, L: Lanes<S>, const MOVES: u8>(
    window: &mut Window<S, L>,
    table: &StepTable<L>,
) -> bool {
    let zero = L::all(window.simd(), 0);
    let (mut above, mut below, mut fallen) = (window.rows[0], window.rows[TILE + 1], zero);
    for upper in 1..=TILE {
        let before = window.rows[upper];
        above =
            best_offer::<S, L, MOVES>(above, window.ends(upper - 1), &table.up[upper - 1], before);
        window.rows[upper] = above;
        fallen |= before ^ above;

        let lower = TILE + 1 - upper;
        let before = window.rows[lower];
        below = best_offer::<S, L, MOVES>(
            below,
            window.ends(lower + 1),
            &table.down[lower - 1],
            before,
        );
        window.rows[lower] = below;
        fallen |= before ^ below;
    }
    fallen.simd_eq(zero).any_false()
}
