//! The tile sweep: the solver that users run. `docs/solver.md` explains it.
//!
//! Work comes in visits to one tile, of three kinds, and an earlier kind always goes first:
//! `raise` drops costs that an edit has left unsupported, `lower` brings costs down to their
//! fixed point, and `finish` derives directions and goals from them.

mod border;
mod finish;
mod kernel;
mod labels;
mod lower;
mod offers;
mod overflow;
mod raise;
mod window;

use fearless_simd::Simd;

use super::goals::{Goals, Renumbering};
use super::rasters::{Block, FAR, Rasters, TileState};
use crate::options::Rules;
use crate::simd::{Job, Narrow, Wide, vectorized};
use crate::tile::{TileQueue, TileSet, set_bits};
use crate::{Backend, Error, Grid, Movement, Result};
use kernel::Kernel;
use offers::{ANY_ANGLE, DIAGONAL, STRAIGHT};
use window::Halo;

/// The work that a field has left to do. It may be put down and taken up between any two visits.
#[derive(Default)]
pub(crate) struct Agenda {
    to_raise: TileQueue,
    /// Keyed by a cost no higher than any new offer to the tile.
    to_lower: TileQueue,
    /// Tiles whose directions and goals are out of date.
    stale: TileSet,
    /// With many goals, stale tiles wait here so that they are finished cheapest first.
    to_label: TileQueue,
    near_overflow: TileSet,
    /// Until a first tile is finished all are stale, and a change need not be passed on.
    any_finished: bool,
    /// Raising visits since that queue was last empty.
    raised: usize,
}

impl Agenda {
    pub fn resize(&mut self, tiles: usize) -> Result<()> {
        for queue in [&mut self.to_raise, &mut self.to_lower, &mut self.to_label] {
            queue.reset(tiles)?;
        }
        self.stale.reset(tiles)?;
        self.near_overflow.reset(tiles)
    }

    pub fn try_clone(&self) -> Result<Self> {
        Ok(Self {
            to_raise: self.to_raise.try_clone()?,
            to_lower: self.to_lower.try_clone()?,
            stale: self.stale.try_clone()?,
            to_label: self.to_label.try_clone()?,
            near_overflow: self.near_overflow.try_clone()?,
            ..*self
        })
    }

    #[inline]
    fn is_empty(&self) -> bool {
        self.to_raise.len() + self.to_lower.len() + self.stale.len() + self.to_label.len() == 0
    }

    /// Forgets every cost and wakes the goals, in time that follows the tiles in use.
    pub fn restart(&mut self, goals: &Goals, rasters: &mut Rasters) {
        for queue in [&mut self.to_raise, &mut self.to_lower, &mut self.to_label] {
            queue.clear();
        }
        self.near_overflow.clear();
        (self.any_finished, self.raised, rasters.reached) = (false, 0, 0);
        while let Some(tile) = rasters.touched.pop() {
            rasters.states[tile] = TileState::EMPTY;
            self.stale.insert(tile);
        }
        for tile in goals.tiles() {
            let start_costs =
                goals.in_tile(tile).iter().map(|&goal| goals.listed[goal as usize].start_cost);
            rasters.states[tile].unsettled = true;
            rasters.touched.insert(tile);
            self.to_lower.push(tile, start_costs.min().unwrap_or(0));
        }
    }

    /// Notes that a tile's weights or goals have changed.
    pub fn disturb(&mut self, tile: usize, rasters: &Rasters) {
        self.to_raise.push(tile, rasters.states[tile].lowest);
    }

    /// Notes edited tiles; or restarts, if there are so many that it is the shorter way.
    pub fn take_edits(
        &mut self,
        tiles: impl Iterator<Item = usize>,
        goals: &Goals,
        rasters: &mut Rasters,
    ) {
        let most = raising_limit(rasters);
        for (count, tile) in tiles.enumerate() {
            if count > most {
                return self.restart(goals, rasters);
            }
            self.disturb(tile, rasters);
        }
    }

    /// Follows a change to the list of goals. Cells of a removed goal are left with none, until
    /// a new one spreads from that goal's disturbed tile.
    pub fn renumber(change: &Renumbering, new_count: usize, rasters: &mut Rasters) {
        let none_follow =
            change.removed.end.wrapping_add_signed(change.shift) as usize == new_count;
        if change.removed.is_empty() && (change.shift == 0 || none_follow) {
            return;
        }
        let Rasters { touched, states, goals, .. } = rasters;
        let renumber = |goal: &mut u32| {
            let moved = if *goal < change.removed.end {
                FAR
            } else {
                goal.wrapping_add_signed(change.shift)
            };
            *goal = if *goal < change.removed.start || *goal == FAR { *goal } else { moved };
        };
        for tile in touched.iter() {
            renumber(&mut states[tile].goal);
            if states[tile].mixed {
                goals[tile].rows.as_flattened_mut().iter_mut().for_each(renumber);
                goals[tile].columns.as_flattened_mut().iter_mut().for_each(renumber);
            }
        }
    }

    /// A rough share of the work that is done, from 0 to 1.
    pub fn progress(&self, grid: &Grid, rasters: &Rasters) -> f32 {
        const LOWERING: f32 = 0.7;
        let share = |part: usize, whole: usize| (part as f32 / whole.max(1) as f32).min(1.0);
        if self.to_raise.is_empty() && self.to_lower.is_empty() {
            let waiting = self.stale.len() + self.to_label.len();
            1.0 - (1.0 - LOWERING) * share(waiting, rasters.touched.len())
        } else if self.any_finished {
            0.0
        } else {
            LOWERING * share(rasters.touched.len(), grid.open_tiles())
        }
    }
}

/// A repair that would raise more tiles than this takes longer than starting afresh.
fn raising_limit(rasters: &Rasters) -> usize {
    16 + rasters.touched.len() / 6
}

/// One stretch of work on a field.
pub(crate) struct Sweep<'a> {
    pub grid: &'a Grid,
    pub rules: Rules,
    pub goals: &'a mut Goals,
    pub rasters: &'a mut Rasters,
    pub agenda: &'a mut Agenda,
    /// The field's count of work units, and the count at which to stop.
    pub work: &'a mut u64,
    pub deadline: u64,
}

// What visits count as, in work units. They follow measured time, so that equal budgets take
// about equally long, and an ordinary tile comes to about one unit a cell.
const VISIT_WORK: u64 = 96;
const SWEEP_WORK: u64 = 32;
const CHORE_WORK: u64 = 12;

/// Both widths of the kernel.
struct Kernels<S: Simd> {
    narrow: Kernel<S, Narrow<S>>,
    wide: Kernel<S, Wide<S>>,
}

impl Job for &mut Sweep<'_> {
    type Output = bool;

    fn run<S: Simd>(self, simd: S) -> bool {
        let mut kernels = Kernels { narrow: Kernel::new(simd), wide: Kernel::new(simd) };
        match self.rules.movement {
            Movement::FourWay => self.work_through::<S, STRAIGHT>(simd, &mut kernels),
            Movement::EightWay => self.work_through::<S, DIAGONAL>(simd, &mut kernels),
            Movement::AnyAngle => self.work_through::<S, ANY_ANGLE>(simd, &mut kernels),
        }
    }
}

impl Sweep<'_> {
    /// Works until the field is finished, which it reports, or until the deadline.
    pub fn advance(&mut self, backend: Backend) -> Result<bool> {
        let finished = backend.run(&mut *self);
        if finished && self.overflows() { Err(Error::OVERFLOW) } else { Ok(finished) }
    }

    fn work_through<S: Simd, const MOVES: u8>(
        &mut self,
        simd: S,
        kernels: &mut Kernels<S>,
    ) -> bool {
        vectorized!(simd, {
            while *self.work < self.deadline && !self.agenda.is_empty() {
                if let Some((tile, _)) = self.agenda.to_raise.pop() {
                    self.raise::<S, MOVES>(&mut kernels.wide, tile);
                } else if let Some((tile, key)) = self.agenda.to_lower.pop() {
                    self.lower::<S, MOVES>(kernels, tile, key);
                } else if let Some(tile) = self.next_to_finish() {
                    self.finish::<S, MOVES>(kernels, tile);
                }
            }
        });
        self.agenda.is_empty()
    }

    /// Takes a tile to finish, or else does a little towards finding one.
    #[inline(always)]
    fn next_to_finish(&mut self) -> Option<usize> {
        self.agenda.any_finished = true;
        let Some(tile) = self.agenda.stale.pop() else {
            return self.agenda.to_label.pop().map(|(tile, _)| tile);
        };
        let state = self.rasters.states[tile];
        if !(state.live && self.goals.are_many()) {
            return Some(tile);
        }
        *self.work += CHORE_WORK;
        self.agenda.to_label.push(tile, state.lowest);
        None
    }

    /// A bit for each direction in which a step can leave the tile.
    #[inline(always)]
    fn links<const MOVES: u8>(&self, tile: usize) -> u8 {
        self.grid.terrain(tile).links & if MOVES == STRAIGHT { 0x0F } else { 0xFF }
    }

    /// Those directions, each with the tile that lies there.
    #[inline(always)]
    fn neighbours<const MOVES: u8>(
        &self,
        tile: usize,
    ) -> impl Iterator<Item = (usize, usize)> + use<MOVES> {
        let layout = self.rasters.layout;
        set_bits(self.links::<MOVES>(tile).into())
            .map(move |side| (side, layout.tile_beside(tile, side)))
    }

    /// A tile's costs, which are all `FAR` unless it is live.
    #[inline(always)]
    fn costs(&self, tile: usize) -> &Block {
        if self.rasters.states[tile].live { &self.rasters.costs[tile] } else { &Block::EMPTY }
    }

    #[inline(always)]
    fn cost_halo<const MOVES: u8>(&self, tile: usize) -> Halo<'_> {
        let links = self.links::<MOVES>(tile);
        Halo::facing(
            MOVES != STRAIGHT,
            #[inline(always)]
            |side| match links >> side & 1 {
                0 => &Block::EMPTY,
                _ => self.costs(self.rasters.layout.tile_beside(tile, side)),
            },
        )
    }

    /// The most that a step within a tile's window can cost.
    #[inline(always)]
    fn dearest_step(&self, tile: usize) -> u32 {
        u32::from(self.grid.terrain(tile).heaviest) * self.rules.diagonal
    }
}
