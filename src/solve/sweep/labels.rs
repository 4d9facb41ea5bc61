//! With many goals: give each cell the first-listed goal that any optimal step leads to.
//!
//! That is a shortest-path problem too, over goal indices, in which optimal steps are free and the
//! rest impossible; so the same kernel solves it. A neighbour that is not labelled yet is passed
//! over, and wakes the tile again if it turns out to matter.

use fearless_simd::prelude::*;
use fearless_simd::u8x16;

use super::border::{Border, facing};
use super::finish::Choices;
use super::kernel::Kernel;
use super::offers::{DIAGONAL, STRAIGHT, Steps};
use super::window::Halo;
use super::{Kernels, SWEEP_WORK, Sweep, VISIT_WORK};
use crate::geometry::OPPOSITE;
use crate::simd::{Lanes, Narrow, vectorized};
use crate::solve::goals::GoalStatus;
use crate::solve::rasters::{Block, FAR};
use crate::tile::TILE;

impl Sweep<'_> {
    /// Labels a tile, and keeps of its choices only those that lead to each cell's own goal.
    #[inline(always)]
    pub(super) fn label<S: Simd, const MOVES: u8>(
        &mut self,
        kernels: &mut Kernels<S>,
        tile: usize,
        choices: &mut Choices,
    ) {
        let before = self.goal_border(tile);
        if let Some(goal) = self.only_goal_around::<MOVES>(tile) {
            let state = &mut self.rasters.states[tile];
            (state.goal, state.mixed, state.sources) = (goal, false, u8::MAX);
        } else {
            self.rasters.states[tile].sources = sources(choices);
            let is_narrow = self.goals.listed.len() < Narrow::<S>::FAR as usize;
            match (is_narrow, MOVES) {
                (true, STRAIGHT) => {
                    self.spread::<S, _, STRAIGHT>(&mut kernels.narrow, tile, choices)
                }
                (true, _) => self.spread::<S, _, DIAGONAL>(&mut kernels.narrow, tile, choices),
                (false, STRAIGHT) => {
                    self.spread::<S, _, STRAIGHT>(&mut kernels.wide, tile, choices)
                }
                (false, _) => self.spread::<S, _, DIAGONAL>(&mut kernels.wide, tile, choices),
            }
            self.rasters.states[tile].mixed = true;
        }
        self.wake_followers::<MOVES>(tile, &before);
    }

    #[inline(always)]
    fn goal_border(&self, tile: usize) -> Border {
        let state = self.rasters.states[tile];
        if state.mixed {
            Border::of(&self.rasters.goals[tile])
        } else {
            Border::uniform(state.goal)
        }
    }

    /// The goal of a tile that has none of its own, and sees no more than one in its halo.
    #[inline(always)]
    fn only_goal_around<const MOVES: u8>(&self, tile: usize) -> Option<u32> {
        if !self.goals.in_tile(tile).is_empty() {
            return None;
        }
        // One more than `FAR` is negative, so an unknown goal moves neither bound.
        let (mut first, mut past_last) = (FAR, 0);
        let mut see =
            |goal: u32| (first, past_last) = (first.min(goal), past_last.max((goal + 1) as i32));
        for (side, neighbour) in self.neighbours::<MOVES>(tile) {
            let state = self.rasters.states[neighbour];
            if state.mixed {
                facing(&self.rasters.goals[neighbour], OPPOSITE[side])
                    .iter()
                    .copied()
                    .for_each(&mut see);
            } else {
                see(state.goal);
            }
        }
        (past_last as u32 <= first + 1).then_some(first)
    }

    #[inline(always)]
    fn spread<S: Simd, L: Lanes<S>, const MOVES: u8>(
        &mut self,
        kernel: &mut Kernel<S, L>,
        tile: usize,
        choices: &mut Choices,
    ) {
        let simd = kernel.values.rows.simd();
        vectorized!(simd, {
            self.load_goal_halo::<S, L, MOVES>(kernel, tile);
            self.load_own_goals(kernel, tile);
            prepare_free_steps::<S, L, MOVES>(kernel, choices);
            let sweeps = kernel.settle::<MOVES>(false);
            *self.work += VISIT_WORK + u64::from(sweeps) * SWEEP_WORK;
            kernel.values.store(&mut self.rasters.goals[tile], 0, FAR, false);

            let goals = &kernel.values.rows;
            let (mut above, mut here) = (goals.line(0), goals.line(1));
            for (row, bits) in choices.0.iter_mut().enumerate() {
                let below = goals.line(row + 2);
                let ([right, left], [down_right, down_left], [up_right, up_left]) =
                    (here.beside, below.beside, above.beside);
                let around =
                    [right, left, below.here, above.here, down_right, down_left, up_right, up_left];
                let mut alike = L::all(simd, 0);
                for (direction, goal) in around.into_iter().enumerate() {
                    if direction < 4 || MOVES != STRAIGHT {
                        alike |= goal
                            .simd_eq(here.here)
                            .select(L::all(simd, 1 << direction), L::all(simd, 0));
                    }
                }
                (alike.to_low_bytes() & u8x16::load_array_ref(simd, bits)).store_array(bits);
                (above, here) = (here, below);
            }
        });
    }

    #[inline(always)]
    fn load_goal_halo<S: Simd, L: Lanes<S>, const MOVES: u8>(
        &self,
        kernel: &mut Kernel<S, L>,
        tile: usize,
    ) {
        let (mut edges, mut corners) = ([[FAR; TILE]; 4], [FAR; 4]);
        for (side, neighbour) in self.neighbours::<MOVES>(tile) {
            let (state, block) = (self.rasters.states[neighbour], &self.rasters.goals[neighbour]);
            match (side, state.mixed) {
                (0..4, true) => edges[side] = *block.edge(OPPOSITE[side]),
                (0..4, false) => edges[side] = [state.goal; TILE],
                (_, true) => corners[side - 4] = block.corner(OPPOSITE[side]),
                (_, false) => corners[side - 4] = state.goal,
            }
        }
        kernel.values.load_halo(&Halo { edges: edges.each_ref(), corners }, 0);
    }

    /// Labels the cells whose cost is their own goal's start cost, and clears the rest.
    #[inline(always)]
    fn load_own_goals<S: Simd, L: Lanes<S>>(&self, kernel: &mut Kernel<S, L>, tile: usize) {
        if self.goals.in_tile(tile).is_empty() {
            return kernel.values.rows.clear_tile();
        }
        let (mut own, costs) = (Block::EMPTY.rows, &self.rasters.costs[tile].rows);
        for &index in self.goals.in_tile(tile) {
            let goal = self.goals.listed[index as usize];
            let (row, column) = goal.place();
            if self.goals.statuses[index as usize] == GoalStatus::Accepted {
                own[row][column] = if costs[row][column] == goal.start_cost { index } else { FAR };
            }
        }
        kernel.values.rows.load_tile(&own, 0);
    }

    #[inline(always)]
    fn wake_followers<const MOVES: u8>(&mut self, tile: usize, before: &Border) {
        let state = self.rasters.states[tile];
        for (side, neighbour) in self.neighbours::<MOVES>(tile) {
            let other = self.rasters.states[neighbour];
            let agrees = !(state.mixed || other.mixed) && state.goal == other.goal;
            if agrees || other.sources >> OPPOSITE[side] & 1 == 0 {
                continue;
            }
            let matters =
                |before: u32, after: u32| (before != after) & (other.mixed | (after != other.goal));
            let costs = Border::of(&self.rasters.costs[tile]);
            let key = costs.least_where(side, [before, &self.goal_border(tile)], matters);
            if key != FAR {
                self.agenda.to_label.push(neighbour, key);
            }
        }
    }
}

/// Fills the kernel's tables with steps that are free where they are optimal.
#[inline(always)]
fn prepare_free_steps<S: Simd, L: Lanes<S>, const MOVES: u8>(
    kernel: &mut Kernel<S, L>,
    choices: &Choices,
) {
    /// For each view, then up and down: the directions that are straight on, to +x and to -x.
    const DIRECTIONS: [[[u32; 3]; 2]; 2] = [[[3, 6, 7], [2, 4, 5]], [[1, 5, 7], [0, 4, 6]]];

    #[inline(always)]
    fn free_steps<S: Simd, L: Lanes<S>>(bits: L, [straight, right, left]: [u32; 3]) -> Steps<L> {
        let simd = bits.token();
        let straight = (bits & L::all(simd, 1 << straight)).far_where_zero();
        let diagonal = [
            (bits & L::all(simd, 1 << right)).far_where_zero(),
            (bits & L::all(simd, 1 << left)).far_where_zero(),
        ];
        Steps { straight, diagonal, heavier: diagonal }
    }

    kernel.uniform_weight = 0;
    let bits = &mut kernel.weights;
    for (row, bytes) in bits.rows.tile_mut().iter_mut().zip(&choices.0) {
        *row = L::from_bytes_of(row.token(), bytes);
    }
    bits.columns.transpose_from(&bits.rows);
    for (view, window) in [&bits.rows, &bits.columns].into_iter().enumerate() {
        for (row, &bits) in window.tile().iter().enumerate() {
            kernel.steps[view].up[row].assign::<MOVES>(free_steps(bits, DIRECTIONS[view][0]));
            kernel.steps[view].down[row].assign::<MOVES>(free_steps(bits, DIRECTIONS[view][1]));
        }
    }
}

/// A bit for each neighbouring tile into which an optimal step may lead.
#[inline(always)]
fn sources(Choices(cells): &Choices) -> u8 {
    const LAST: usize = TILE - 1;
    // The directions that move towards +x, -x, +y and -y.
    const TOWARDS: [u8; 4] = [0b0101_0001, 0b1010_0010, 0b0011_0100, 0b1100_1000];
    let mut edges = [0; 4];
    for cell in 0..TILE {
        let border = [cells[cell][LAST], cells[cell][0], cells[LAST][cell], cells[0][cell]];
        edges = std::array::from_fn(|side| edges[side] | border[side]);
    }
    let corners = [cells[LAST][LAST], cells[LAST][0], cells[0][LAST], cells[0][0]];
    (0..4).fold(0, |bits, side| {
        bits | u8::from(edges[side] & TOWARDS[side] != 0) << side | corners[side] & 0x10 << side
    })
}
