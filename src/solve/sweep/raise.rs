//! The raising visit: drop the costs that a tile's halo and goals no longer support.
//!
//! The tile is solved from nothing, and a cost stays if that solution is no higher. Support always
//! comes from strictly lower costs, so what is left when no tile has more to drop is attainable,
//! and lowering can go on from there.

use fearless_simd::prelude::*;

use super::border::{Border, facing};
use super::kernel::Kernel;
use super::{CHORE_WORK, SWEEP_WORK, Sweep, VISIT_WORK, raising_limit};
use crate::geometry::OPPOSITE;
use crate::simd::{Lanes, Wide, vectorized};
use crate::solve::rasters::FAR;

impl Sweep<'_> {
    #[inline(always)]
    pub(super) fn raise<S: Simd, const MOVES: u8>(
        &mut self,
        kernel: &mut Kernel<S, Wide<S>>,
        tile: usize,
    ) {
        let is_live = |tile: usize| self.rasters.states[tile].live;
        let matters = is_live(tile)
            || !self.goals.in_tile(tile).is_empty()
            || self.neighbours::<MOVES>(tile).any(|(_, neighbour)| is_live(neighbour));
        if matters {
            vectorized!(kernel.values.rows.simd(), {
                self.drop_unsupported::<S, MOVES>(kernel, tile)
            });
            self.agenda.raised += 1;
        } else {
            *self.work += CHORE_WORK;
        }
        if self.agenda.raised > raising_limit(self.rasters) {
            self.agenda.restart(self.goals, self.rasters);
        } else if self.agenda.to_raise.is_empty() {
            self.agenda.raised = 0;
        }
    }

    #[inline(always)]
    fn drop_unsupported<S: Simd, const MOVES: u8>(
        &mut self,
        kernel: &mut Kernel<S, Wide<S>>,
        tile: usize,
    ) {
        kernel.values.load_halo(&self.cost_halo::<MOVES>(tile), 0);
        kernel.prepare::<MOVES>(self.grid, &self.rules, tile);
        kernel.values.rows.clear_tile();
        self.plant_goals(kernel, tile);
        let sweeps = kernel.settle::<MOVES>(false);
        *self.work += 2 * VISIT_WORK + u64::from(sweeps) * SWEEP_WORK;

        let simd = kernel.values.rows.simd();
        let far = Wide::far(simd);
        let (before, was_live) = (Border::of(self.costs(tile)), self.rasters.states[tile].live);
        let (mut least_kept, mut least_on_offer) = (far, far);
        let block = &mut self.rasters.costs[tile];
        for (&solved, stored) in kernel.values.rows.tile().iter().zip(&mut block.rows) {
            let old = if was_live { Wide::load_array_ref(simd, stored) } else { far };
            let kept = solved.simd_le(old).select(old, far);
            least_kept = least_kept.min(kept);
            least_on_offer = least_on_offer.min(solved.simd_eq(kept).select(far, solved));
            kept.store_array(stored);
        }
        block.refresh_columns();
        let after = Border::of(block);

        let (least_kept, key) = (least_kept.reduce_min(), least_on_offer.reduce_min());
        let state = &mut self.rasters.states[tile];
        (state.live, state.lowest) = (least_kept != FAR, least_kept);
        if key < self.rules.ceiling {
            state.unsettled |= state.live || !self.goals.in_tile(tile).is_empty();
            self.agenda.to_lower.push(tile, key);
        }
        self.rasters.touched.insert(tile);
        self.agenda.stale.insert(tile);

        for (side, neighbour) in self.neighbours::<MOVES>(tile) {
            let dropped =
                before.least_where(side, [&before, &after], |before, after| before != after);
            let beyond = facing(self.costs(neighbour), OPPOSITE[side]);
            let is_above =
                beyond.iter().fold(false, |any, &cost| any | (cost > dropped && cost != FAR));
            // An unsettled tile's support may run through cells that have no cost for now.
            if is_above || (dropped != FAR && self.rasters.states[neighbour].unsettled) {
                self.agenda.to_raise.push(neighbour, dropped);
            }
        }
    }
}
