//! Solving one tile: sweep its rows, then its columns, until nothing falls.

use fearless_simd::Simd;

use super::offers::{ANY_ANGLE, STRAIGHT, Steps, relax, specialize, steps};
use super::window::{Line, Views, Window, transpose};
use crate::Grid;
use crate::grid::Weights;
use crate::options::Rules;
use crate::simd::{Lanes, PAIRS, vectorized};

/// For each pair of a tile's rows, its steps into the pair outside it and the pair inside it.
pub(super) struct StepTable<L> {
    pub outward: [Steps<L>; PAIRS],
    pub inward: [Steps<L>; PAIRS],
}

/// The working memory of the kernel, at one lane width.
pub(super) struct Kernel<S, L> {
    pub values: Views<S, L>,
    pub weights: Views<S, L>,
    /// For the rows, then for the columns.
    pub steps: [StepTable<L>; 2],
    /// If `weights` are those of a uniform tile, its weight; else 0.
    uniform_weights: u16,
    /// The same for `steps`.
    uniform_steps: u16,
}

impl<S: Simd, L: Lanes<S>> Kernel<S, L> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        let zero = L::all(simd, 0);
        let none = [Steps { straight: zero, diagonal: [zero; 2], heavier: [zero; 2] }; PAIRS];
        Self {
            values: Views::new(simd),
            weights: Views::new(simd),
            steps: [
                StepTable { outward: none, inward: none },
                StepTable { outward: none, inward: none },
            ],
            uniform_weights: 0,
            uniform_steps: 0,
        }
    }

    /// Loads a tile's rows of weights. Those of a uniform tile are not read, and often are there.
    #[inline(always)]
    pub fn load_weights(&mut self, grid: &Grid, tile: usize) {
        let terrain = grid.terrain(tile);
        if !terrain.uniform {
            self.weights.load_weights(grid.tile_weights(tile));
        } else if self.uniform_weights != terrain.heaviest {
            self.weights.load_weights(&Weights::uniform(terrain.heaviest));
            self.weights.columns.tile = self.weights.rows.tile;
        }
        self.uniform_weights = if terrain.uniform { terrain.heaviest } else { 0 };
    }

    /// Loads a tile's weights both ways round, and works out its steps.
    #[inline(always)]
    pub fn prepare(&mut self, grid: &Grid, rules: &Rules, moves: u8, tile: usize) {
        self.load_weights(grid, tile);
        if self.uniform_weights == 0 || self.uniform_weights != self.uniform_steps {
            self.uniform_steps = self.uniform_weights;
            transpose(&self.weights.rows, &mut self.weights.columns);
            for (weights, table) in
                [&self.weights.rows, &self.weights.columns].into_iter().zip(&mut self.steps)
            {
                specialize!(moves, tabulate(rules, weights, table));
            }
        }
    }

    /// Notes that `weights` and `steps` are about to hold something else.
    #[inline(always)]
    pub fn forget_weights(&mut self) {
        (self.uniform_weights, self.uniform_steps) = (0, 0);
    }

    /// Lowers the tile's values as far as its halo and its steps allow, starting from the rows
    /// and leaving both views alike. Returns the number of sweeps.
    ///
    /// `is_plain` promises open ground of one weight, where one sweep each way is known to do.
    #[inline(always)]
    pub fn settle(&mut self, moves: u8, is_plain: bool) -> u64 {
        specialize!(moves, settle(&mut self.values, &self.steps, is_plain)) as u64
    }
}

#[inline(never)]
fn tabulate<S: Simd, L: Lanes<S>, const MOVES: u8>(
    rules: &Rules,
    weights: &Window<L>,
    table: &mut StepTable<L>,
) {
    vectorized!(weights.halo.simd(), {
        let rules = &{ *rules };
        let (mut outer, mut here) = (weights.halo_line(), weights.line(0));
        for pair in 0..PAIRS {
            let inner = weights.line(pair + 1);
            table.outward[pair].assign::<MOVES>(steps::<S, L, MOVES>(rules, &here, &outer));
            table.inward[pair].assign::<MOVES>(steps::<S, L, MOVES>(rules, &here, &inner));
            (outer, here) = (here, inner);
        }
    });
}

impl<L: Copy> Steps<L> {
    /// Copies only what this kind of movement reads.
    #[inline(always)]
    fn assign<const MOVES: u8>(&mut self, steps: Self) {
        self.straight = steps.straight;
        if MOVES != STRAIGHT {
            self.diagonal = steps.diagonal;
        }
        if MOVES == ANY_ANGLE {
            self.heavier = steps.heavier;
        }
    }
}

#[inline(never)]
fn settle<S: Simd, L: Lanes<S>, const MOVES: u8>(
    values: &mut Views<S, L>,
    steps: &[StepTable<L>; 2],
    is_plain: bool,
) -> usize {
    vectorized!(values.simd, {
        // A quiet sweep proves its own axis and the diagonals, and the sweep before it left the
        // other axis settled. Only any-angle offers escape that, and need both to be quiet.
        let quiet_needed = if MOVES == ANY_ANGLE { 2 } else { 1 };
        let (mut view, mut other) = (&mut values.rows, &mut values.columns);
        let (mut sweeps, mut quiet) = (0, 0);
        loop {
            let fell = sweep::<S, L, MOVES>(view, &steps[sweeps % 2]);
            sweeps += 1;
            quiet = if fell { 0 } else { quiet + 1 };
            if quiet >= quiet_needed && sweeps > 1 {
                return sweeps;
            }
            transpose(view, other);
            if is_plain && MOVES != ANY_ANGLE && sweeps == 2 {
                return sweeps;
            }
            (view, other) = (other, view);
        }
    })
}

/// Relaxes each row from the one above, going down, and at once from the one below, going up: in
/// from the halo to the middle, where the two cross, and out again. Returns whether any value fell.
#[inline(always)]
fn sweep<S: Simd, L: Lanes<S>, const MOVES: u8>(
    window: &mut Window<L>,
    table: &StepTable<L>,
) -> bool {
    let (mut last, mut fallen) = (window.halo_line(), L::all(window.halo.simd(), 0));
    macro_rules! advance {
        ($pair:expr, $steps:expr) => {
            let here = relax::<S, L, MOVES>(window.tile[$pair], last, &$steps[$pair]);
            fallen = fallen | (std::mem::replace(&mut window.tile[$pair], here) ^ here);
            last = Line { here, beside: here.beside(&window.sides, $pair) };
        };
    }
    for pair in 0..PAIRS {
        advance!(pair, table.outward);
    }
    last = Line { here: last.here.swap(), beside: [last.beside[0].swap(), last.beside[1].swap()] };
    for pair in (0..PAIRS).rev() {
        advance!(pair, table.inward);
    }
    !fallen.is_zero()
}
