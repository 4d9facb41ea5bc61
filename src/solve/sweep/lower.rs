//! The lowering visit: settle a tile against its halo, and wake the neighbours that it can improve.

use fearless_simd::prelude::*;

use super::border::Border;
use super::kernel::Kernel;
use super::offers::{ANY_ANGLE, Cells, STRAIGHT, offers};
use super::{Kernels, SWEEP_WORK, Sweep, VISIT_WORK};
use crate::Corners;
use crate::simd::{Lanes, vectorized};
use crate::solve::rasters::{Block, FAR};
use crate::tile::TILE;

/// With steps dearer than this, 16 bits would seldom span a tile.
const DEAREST_NARROW_STEP: u32 = 0xFFFF / 24;

impl Sweep<'_> {
    #[inline(always)]
    pub(super) fn lower<S: Simd, const MOVES: u8>(
        &mut self,
        kernels: &mut Kernels<S>,
        tile: usize,
        key: u32,
    ) {
        // Where corners may not be cut, a maze of one-cell corridors has no diagonal steps.
        let has_diagonals =
            self.grid.terrain(tile).has_open_square || self.rules.corners != Corners::BothOpen;
        if MOVES != STRAIGHT && has_diagonals {
            self.lower_at_best_width::<S, MOVES>(kernels, tile, key);
        } else {
            self.lower_at_best_width::<S, STRAIGHT>(kernels, tile, key);
        }
        let state = &mut self.rasters.states[tile];
        (state.live, state.unsettled, state.lowest) = (true, false, state.lowest.min(key));
        self.rasters.touched.insert(tile);
        self.agenda.stale.insert(tile);
    }

    #[inline(always)]
    fn lower_at_best_width<S: Simd, const MOVES: u8>(
        &mut self,
        kernels: &mut Kernels<S>,
        tile: usize,
        key: u32,
    ) {
        // No new offer is below the key, so none comes from a cost more than a step below it.
        let dearest = self.dearest_step(tile);
        let may_fit = dearest <= DEAREST_NARROW_STEP && !self.rasters.states[tile].unsettled;
        if !(may_fit
            && self.try_lower::<S, _, MOVES>(
                &mut kernels.narrow,
                tile,
                key.saturating_sub(dearest),
            ))
        {
            self.try_lower::<S, _, MOVES>(&mut kernels.wide, tile, 0);
        }
    }

    /// Returns false, having changed nothing, if the costs do not fit the lanes.
    #[inline(always)]
    fn try_lower<S: Simd, L: Lanes<S>, const MOVES: u8>(
        &mut self,
        kernel: &mut Kernel<S, L>,
        tile: usize,
        base: u32,
    ) -> bool {
        vectorized!(kernel.values.rows.simd(), {
            let state = self.rasters.states[tile];
            kernel.values.load_halo(&self.cost_halo::<MOVES>(tile), base);
            kernel.prepare::<MOVES>(self.grid, &self.rules, tile);
            if state.live {
                kernel.values.rows.load_tile(&self.rasters.costs[tile].rows, base);
            } else {
                kernel.values.rows.clear_tile();
            }
            if !L::IS_NARROW && state.unsettled {
                self.plant_goals(kernel, tile);
            }
            let sweeps =
                kernel.settle::<MOVES>(self.grid.terrain(tile).uniform && !state.unsettled);
            *self.work += VISIT_WORK + u64::from(sweeps) * SWEEP_WORK;
            if L::IS_NARROW
                && kernel.values.highest_narrow() >= L::FAR - 1 - self.dearest_step(tile)
            {
                return false;
            }

            let watch_border = self.agenda.any_finished || MOVES == ANY_ANGLE;
            let before = watch_border.then(|| Border::of(self.costs(tile)));
            // Narrow lanes hold costs below the base as the base, which must not be stored.
            let keep_lower = L::IS_NARROW && state.live;
            kernel.values.store(
                &mut self.rasters.costs[tile],
                base,
                self.rules.ceiling,
                keep_lower,
            );
            self.wake_sides::<S, L, MOVES>(kernel, tile, base);
            if MOVES != STRAIGHT {
                self.wake_corners::<S, L, MOVES>(kernel, tile, base, before.as_ref());
            }
            if let Some(before) = before.filter(|_| self.agenda.any_finished) {
                self.outdate_neighbours::<MOVES>(tile, &before);
            }
            true
        })
    }

    /// Lowers the kernel's costs to the start costs of the tile's goals.
    #[inline(always)]
    pub(super) fn plant_goals<S: Simd, L: Lanes<S>>(
        &mut self,
        kernel: &mut Kernel<S, L>,
        tile: usize,
    ) {
        if self.goals.in_tile(tile).is_empty() {
            return;
        }
        let mut starts = Block::EMPTY.rows;
        self.goals.plant(tile, &self.grid.tile_weights(tile).rows[1..=TILE], &mut starts);
        for (row, starts) in kernel.values.rows.tile_mut().iter_mut().zip(&starts) {
            *row = row.min(L::from_costs(row.token(), starts, 0));
        }
    }

    #[inline(always)]
    fn wake_sides<S: Simd, L: Lanes<S>, const MOVES: u8>(
        &mut self,
        kernel: &Kernel<S, L>,
        tile: usize,
        base: u32,
    ) {
        let links = self.links::<MOVES>(tile);
        for side in 0..4 {
            if links >> side & 1 == 0 {
                continue;
            }
            let (costs, weights) = match side {
                0 | 1 => (&kernel.values.columns, &kernel.weights.columns),
                _ => (&kernel.values.rows, &kernel.weights.rows),
            };
            let (halo, edge) = if side % 2 == 0 { (TILE + 1, TILE) } else { (0, 1) };
            let halo = Cells { costs: costs.line(halo), weights: weights.line(halo) };
            let edge = Cells { costs: costs.line(edge), weights: weights.line(edge) };
            let offers = offers::<S, L, MOVES>(&self.rules, &halo, &edge);
            let mut best = offers.straight.min(halo.costs.here);
            for side in 0..2 {
                best = best.min(offers.diagonal[side]).min(offers.along[side]);
            }
            let unmoved = best.simd_eq(halo.costs.here);
            if unmoved.any_false() {
                let least: u32 = unmoved.select(L::far(costs.simd()), best).reduce_min().into();
                self.wake(tile, side, base + least);
            }
        }
    }

    #[inline(always)]
    fn wake_corners<S: Simd, L: Lanes<S>, const MOVES: u8>(
        &mut self,
        kernel: &Kernel<S, L>,
        tile: usize,
        base: u32,
        before: Option<&Border>,
    ) {
        let links = self.links::<MOVES>(tile);
        let (costs, weights) = (&kernel.values.rows, &kernel.weights.rows);
        for direction in 4..8 {
            let (edge, halo) = if direction < 6 { (TILE, TILE + 1) } else { (1, 0) };
            let (lane, end) = if direction % 2 == 0 { (TILE - 1, 1) } else { (0, 0) };
            let [cost, weight]: [u32; 2] =
                [costs.rows[edge][lane].into(), weights.rows[edge][lane].into()];
            let passed: [u32; 2] =
                [weights.rows[halo][lane].into(), weights.ends(edge)[end].into()];
            let legal =
                (links >> direction & 1 != 0) & self.rules.may_pass(passed[0] != 0, passed[1] != 0);
            // An any-angle offer also depends on a third tile, and is only known to be higher.
            let (least, is_news) = match before {
                Some(before) if MOVES == ANY_ANGLE => {
                    (cost + 1, base + cost < before.corner(direction))
                }
                _ => (cost + weight * self.rules.diagonal, true),
            };
            if legal & is_news & (least < costs.ends(halo)[end].into()) {
                self.wake(tile, direction, base + least);
            }
        }
    }

    #[inline(always)]
    fn wake(&mut self, tile: usize, direction: usize, key: u32) {
        if key < self.rules.ceiling {
            self.agenda.to_lower.push(self.rasters.layout.tile_beside(tile, direction), key);
        }
    }

    /// A neighbour's directions depend on the costs in its halo, even where its own stand.
    #[inline(always)]
    fn outdate_neighbours<const MOVES: u8>(&mut self, tile: usize, before: &Border) {
        let after = Border::of(&self.rasters.costs[tile]);
        for (side, neighbour) in self.neighbours::<MOVES>(tile) {
            if after.least_where(side, [before, &after], |before, after| before != after) != FAR {
                self.agenda.stale.insert(neighbour);
            }
        }
    }
}
