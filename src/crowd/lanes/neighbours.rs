//! Finding neighbours, for a vector of bodies.
//!
//! The bodies of a vector lie side by side, so they share their candidates, and each candidate is
//! tested against all of them at once. Lists come out in the tick's order, whatever the width.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::arithmetic::{Column, Flags, Floats, Ints, Words, bits_if, counting, lanes};
use super::bodies::Bodies;
use crate::crowd::block::{Block, flag};
use crate::crowd::body::Body;
use crate::crowd::lists::{Lists, MAX_NEIGHBOURS};
use crate::crowd::proximity::{COLUMNS_TO_A_ROW, PILE, Tier};
use crate::crowd::view::View;

/// Candidates that are tested before any is listed: a bit for each.
const BATCH: usize = 32;

/// Makes a block's lists, flags its bodies that are in a pile, and says whether there are any.
/// `extents` are in units of place.
#[inline(always)]
pub(super) fn find<S: Simd>(
    simd: S,
    view: &View,
    extents: &[f32],
    block: &mut Block,
    lists: &mut Lists,
) -> bool {
    let (proximity, bodies) = (view.proximity, view.bodies);
    let (keys, tiers, end) = (proximity.keys(), proximity.tiers(), block.first + block.count);
    let (mut cursors, mut has_pile) = (None, false);
    for slot in (0..block.count).step_by(lanes::<S>()) {
        let first = block.first + slot;
        let own = Bodies::load(simd, bodies, first);
        let is_dense = is_dense(simd, &proximity.padded_keys, first);
        let mut search = Search::<S> {
            bodies,
            extents,
            own: (own.index, own.place, extents.load(simd, first)),
            is_open: is_dense,
            found: bits_if::<S>(is_dense, MAX_NEIGHBOURS as u32 + 1),
            slots: clear(simd, lists, (slot, first)),
        };
        for tier in tiers {
            let Range { start, end } = tier.bodies;
            let is_in_tier = own.index.simd_ge(start as u32) & own.index.simd_lt(end as u32);
            search.is_open = is_in_tier & !is_dense;
            let (is_member, open) = (search.is_open, search.is_open.to_bitmask());
            if open == 0 {
                continue;
            }
            let ends =
                [open.trailing_zeros(), open.ilog2()].map(|lane| keys[first + lane as usize]);
            for other in tiers {
                if other.bodies == tier.bodies {
                    let cursors = cursors.get_or_insert_with(|| {
                        let least = tier.keys_near(ends, -1)[0];
                        [[keys[..first].partition_point(|&key| key < least); 2]; 3]
                    });
                    search.along_rows(simd, tier, keys, ends, cursors);
                } else {
                    let corners = bounds(simd, is_member, own.place);
                    for run in proximity.runs(other, corners, other.reach(tier)) {
                        search.among(simd, run);
                    }
                }
            }
        }
        let found = search.found;
        let is_in_pile = found.simd_gt(MAX_NEIGHBOURS as u32) & own.index.simd_lt(end as u32);
        let used = found.min(MAX_NEIGHBOURS as u32) & !bits_if::<S>(is_dense, u32::MAX);
        lists.set_used(slot, used.reduce_max());
        has_pile |= is_in_pile.any_true();
        let flags = block.flags.load(simd, slot) | bits_if::<S>(is_in_pile, flag::IN_PILE);
        block.flags.store(simd, slot, flags);
    }
    has_pile
}

/// Empties the lists from `slot` on, which is the body `first`, and returns their entries.
#[inline(always)]
fn clear<S: Simd>(simd: S, lists: &mut Lists, (slot, first): (usize, usize)) -> &mut [u32] {
    let entries = lists.start(slot, lanes::<S>());
    for entry in 0..MAX_NEIGHBOURS {
        entries.store(simd, entry * lanes::<S>(), counting(simd, first));
    }
    entries
}

/// `keys` has its margin.
#[inline(always)]
fn is_dense<S: Simd>(simd: S, keys: &[u32], first: usize) -> Flags<S> {
    let (before, own) = (keys.load(simd, first), keys.load(simd, first + PILE));
    let after = keys.load(simd, first + 2 * PILE);
    (own - before).min(after - own).simd_lt(COLUMNS_TO_A_ROW)
}

/// The corners of the box round the places in some lanes.
#[inline(always)]
fn bounds<S: Simd>(_: S, lanes: Flags<S>, [x, y]: [Words<S>; 2]) -> [[u32; 2]; 2] {
    let rest = bits_if::<S>(!lanes, u32::MAX);
    [
        [(x | rest).reduce_min(), (y | rest).reduce_min()],
        [(x & !rest).reduce_max(), (y & !rest).reduce_max()],
    ]
}

/// The search for the neighbours of one vector of bodies.
struct Search<'a, S: Simd> {
    bodies: &'a [Body],
    extents: &'a [f32],
    /// Their indices, places and extents.
    own: (Words<S>, [Words<S>; 2], Floats<S>),
    /// The lanes that are listing.
    is_open: Flags<S>,
    found: Words<S>,
    slots: &'a mut [u32],
}

impl<S: Simd> Search<'_, S> {
    /// Within their own tier, the candidates of bodies with keys from `low` to `high` have the same
    /// keys give or take a row and a little. `cursors` are where the last such runs began and ended.
    #[inline(always)]
    fn along_rows(
        &mut self,
        simd: S,
        tier: &Tier,
        keys: &[u32],
        [low, high]: [u32; 2],
        cursors: &mut [[usize; 2]; 3],
    ) {
        let mut done = tier.bodies.start;
        for (rows, [start, end]) in (-1..=1).zip(cursors) {
            let [least, beyond] = tier.keys_near([low, high], rows);
            (*start, *end) = (seek(simd, keys, *start, least), seek(simd, keys, *end, beyond));
            self.among(simd, done.max(*start)..*end);
            done = done.max(*end);
        }
    }

    #[inline(always)]
    fn among(&mut self, simd: S, run: Range<usize>) {
        let (index, [x, y], extent) = self.own;
        let mut first = run.start;
        while first < run.end && self.is_open.any_true() {
            let batch = first..run.end.min(first + BATCH);
            let mut hits = Ints::<S>::splat(simd, 0);
            for (other, &its_extent) in
                self.bodies[batch.clone()].iter().zip(&self.extents[batch]).rev()
            {
                let across: Floats<S> = (x - other.place()[0]).bitcast::<Ints<S>>().to_float();
                let up: Floats<S> = (y - other.place()[1]).bitcast::<Ints<S>>().to_float();
                let reach = extent + its_extent;
                hits = hits + hits - (across * across + up * up).simd_lt(reach * reach).to_vector();
            }
            let own_place = index - first as u32;
            let own_bit = bits_if::<S>(own_place.simd_lt(BATCH as u32), 1) << (own_place & 31);
            let wanted = bits_if::<S>(self.is_open, u32::MAX) & !own_bit;
            self.list(simd, first, hits.bitcast::<Words<S>>() & wanted);
            self.is_open &= self.found.simd_le(MAX_NEIGHBOURS as u32);
            first += BATCH;
        }
    }

    /// Bit `k` of a lane's `hits` stands for the body `first + k`.
    #[inline(always)]
    fn list(&mut self, simd: S, first: usize, mut hits: Words<S>) {
        let spare = Words::<S>::splat(simd, MAX_NEIGHBOURS as u32);
        loop {
            let has_hit = hits.simd_ne(0);
            if !has_hit.any_true() {
                return;
            }
            let rest = hits & (hits - 1);
            // The exponent of a power of two, as a float, is the place of its bit.
            let lowest: Floats<S> = (hits ^ rest).bitcast::<Ints<S>>().to_float();
            let others = (lowest.to_bits() << 1 >> 24) + (first as u32).wrapping_sub(127);
            let slots = has_hit.select(self.found.min(spare), spare);
            scatter(simd, self.slots, slots * lanes::<S>() as u32 + counting(simd, 0), others);
            (hits, self.found) = (rest, self.found + bits_if::<S>(has_hit, 1));
        }
    }
}

#[inline(always)]
fn scatter<S: Simd>(_: S, out: &mut [u32], places: Words<S>, values: Words<S>) {
    // Reading lanes back from memory is quicker than taking them from a register.
    let (places, values) = (std::hint::black_box(&places), std::hint::black_box(&values));
    for (&place, &value) in places.as_slice().iter().zip(values.as_slice()) {
        out[place as usize] = value;
    }
}

/// The first of the sorted `keys` that is at least `least`, and not before `from`.
#[inline(always)]
fn seek<S: Simd>(simd: S, keys: &[u32], mut from: usize, least: u32) -> usize {
    loop {
        let below = keys.load(simd, from).simd_lt(least).to_bitmask().count_ones();
        let beyond = keys.load(simd, from + lanes::<S>()).simd_lt(least).to_bitmask().count_ones();
        from += (below + beyond) as usize;
        if (beyond as usize) < lanes::<S>() {
            return from;
        }
    }
}
