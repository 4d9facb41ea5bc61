//! The finishing visit: derive a tile's directions from its costs.

use fearless_simd::prelude::*;
use fearless_simd::{i32x16, u8x64};

use super::kernel::Kernel;
use super::offers::{Cells, STRAIGHT, offers};
use super::window::Window;
use super::{CHORE_WORK, Kernels, Sweep, VISIT_WORK};
use crate::grid::Weights;
use crate::simd::{Lanes, Narrow, Wide, vectorized};
use crate::solve::goals::GoalStatus;
use crate::solve::rasters::TileState;
use crate::tile::TILE;
use crate::{DIRECTION_GOAL, DIRECTION_NONE, MAX_COST};

/// For each cell of a tile, a bit for each direction in which a step is optimal.
#[repr(align(64))]
pub(super) struct Choices(pub [[u8; TILE]; TILE]);

impl Sweep<'_> {
    #[inline(always)]
    pub(super) fn finish<S: Simd, const MOVES: u8>(
        &mut self,
        kernels: &mut Kernels<S>,
        tile: usize,
    ) {
        let simd = kernels.wide.values.rows.simd();
        self.rasters.reached -= u32::from(self.rasters.states[tile].reached);
        if !self.rasters.states[tile].live {
            *self.work += CHORE_WORK;
            self.rasters.states[tile] = TileState::EMPTY;
            self.rasters.directions[tile] = [[DIRECTION_NONE; TILE]; TILE];
            return;
        }
        *self.work += VISIT_WORK;

        let (lowest, highest) = self.cost_range(simd, tile);
        let dearest = self.dearest_step(tile);
        if highest + dearest > MAX_COST && !self.rules.has_cost_limit() {
            self.agenda.near_overflow.insert(tile);
        }
        let mut choices = Choices([[0; TILE]; TILE]);
        let base = lowest.saturating_sub(dearest);
        if highest.saturating_sub(base) + dearest < Narrow::<S>::FAR - 1 {
            self.find_choices::<S, _, MOVES>(&mut kernels.narrow, tile, base, &mut choices);
        } else {
            self.find_choices::<S, _, MOVES>(&mut kernels.wide, tile, 0, &mut choices);
        }

        if self.goals.are_many() {
            self.label::<S, MOVES>(kernels, tile, &mut choices);
        } else {
            let state = &mut self.rasters.states[tile];
            (state.goal, state.sources) = (0, u8::MAX);
        }
        let reached = store_first_choices(simd, &choices, &mut self.rasters.directions[tile])
            + self.mark_goals(tile);
        (self.rasters.states[tile].reached, self.rasters.states[tile].lowest) =
            (reached as u16, lowest);
        self.rasters.reached += reached;
    }

    /// The least and the greatest cost in a live tile.
    #[inline(always)]
    fn cost_range<S: Simd>(&self, simd: S, tile: usize) -> (u32, u32) {
        let (mut lowest, mut above_highest) =
            (i32x16::splat(simd, i32::MAX), i32x16::splat(simd, 1));
        for row in &self.rasters.costs[tile].rows {
            let row = Wide::load_array_ref(simd, row).bitcast::<i32x16<S>>();
            // One more than `FAR` is negative.
            (lowest, above_highest) = (lowest.min(row), above_highest.max(row + 1));
        }
        (lowest.reduce_min() as u32, above_highest.reduce_max() as u32 - 1)
    }

    #[inline(always)]
    fn find_choices<S: Simd, L: Lanes<S>, const MOVES: u8>(
        &self,
        kernel: &mut Kernel<S, L>,
        tile: usize,
        base: u32,
        choices: &mut Choices,
    ) {
        vectorized!(kernel.values.rows.simd(), {
            kernel.values.load_halo(&self.cost_halo::<MOVES>(tile), base);
            kernel.values.rows.load_tile(&self.rasters.costs[tile].rows, base);
            let terrain = self.grid.terrain(tile);
            if !terrain.uniform || kernel.uniform_weight != terrain.heaviest {
                kernel.uniform_weight = 0;
                if terrain.uniform {
                    kernel.weights.rows.load_weights(&Weights::uniform(terrain.heaviest));
                } else {
                    kernel.weights.rows.load_weights(self.grid.tile_weights(tile));
                }
            }

            let (costs, weights) = (&kernel.values.rows, &kernel.weights.rows);
            let simd = costs.simd();
            let (mut above, mut here) = (cells(costs, weights, 0), cells(costs, weights, 1));
            for row in 0..TILE {
                let below = cells(costs, weights, row + 2);
                let down = offers::<S, L, MOVES>(&self.rules, &here, &below);
                let up = offers::<S, L, MOVES>(&self.rules, &here, &above);
                let mut by_direction = [down.straight; 8];
                by_direction[3] = up.straight;
                for side in 0..2 {
                    let step = here.weights.beside[side] * L::all(simd, self.rules.straight);
                    let along = here.costs.beside[side].plus(step);
                    by_direction[side] = if MOVES == super::ANY_ANGLE {
                        along.min(down.along[side]).min(up.along[side])
                    } else {
                        along
                    };
                    (by_direction[4 + side], by_direction[6 + side]) =
                        (down.diagonal[side], up.diagonal[side]);
                }
                let (cost, none) = (here.costs.here, L::all(simd, 0));
                let mut bits = none;
                for (direction, offer) in by_direction.into_iter().enumerate() {
                    if direction < 4 || MOVES != STRAIGHT {
                        bits |= offer.simd_eq(cost).select(L::all(simd, 1 << direction), none);
                    }
                }
                cost.simd_eq(L::far(simd))
                    .select(none, bits)
                    .to_low_bytes()
                    .store_array(&mut choices.0[row]);
                (above, here) = (here, below);
            }
        });
    }

    /// Marks the cells where routes end, and returns how many of them had no step to count by.
    #[inline(always)]
    fn mark_goals(&mut self, tile: usize) -> u32 {
        let mut added = 0;
        let mixed = self.rasters.states[tile].mixed;
        for &index in self.goals.in_tile(tile) {
            let goal = self.goals.listed[index as usize];
            let (row, column) = goal.place();
            let ends_here = match mixed {
                true => self.rasters.goals[tile].rows[row][column] == index,
                false => {
                    self.goals.statuses[index as usize] == GoalStatus::Accepted
                        && self.rasters.costs[tile].rows[row][column] == goal.start_cost
                }
            };
            let direction = &mut self.rasters.directions[tile][row][column];
            added += u32::from(ends_here & (*direction == DIRECTION_NONE));
            *direction = if ends_here { DIRECTION_GOAL } else { *direction };
        }
        added
    }
}

#[inline(always)]
fn cells<S: Simd, L: Lanes<S>>(
    costs: &Window<S, L>,
    weights: &Window<S, L>,
    row: usize,
) -> Cells<L> {
    Cells { costs: costs.line(row), weights: weights.line(row) }
}

/// Gives each cell the first of its choices, and returns how many cells have one.
#[inline(always)]
fn store_first_choices<S: Simd>(
    simd: S,
    choices: &Choices,
    directions: &mut [[u8; TILE]; TILE],
) -> u32 {
    let mut without = 0;
    for (bits, out) in choices
        .0
        .as_flattened()
        .chunks_exact(64)
        .zip(directions.as_flattened_mut().chunks_exact_mut(64))
    {
        let bits = u8x64::from_slice(simd, bits);
        let none = bits.simd_eq(0);
        let trailing_zeros = (!bits & (bits - 1)).count_ones();
        none.select(u8x64::splat(simd, DIRECTION_NONE), trailing_zeros).store_slice(out);
        without += none.to_bitmask().count_ones();
    }
    (TILE * TILE) as u32 - without
}
