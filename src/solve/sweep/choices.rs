//! Which steps from each cell are optimal, and the first of them.

use fearless_simd::prelude::*;
use fearless_simd::u8x32;

use super::kernel::{Kernel, Proof, for_moves, for_steps};
use super::steps::{CODES, Moves, StepSource, offers};
use super::window::{COLUMNS, Line, ROWS, View, Window};
use crate::simd::{Narrow, Row};
use crate::solve::rasters::Directions;
use crate::tile::TILE;

/// For each cell of a tile, row by row, what some [`Keep`] has kept of its optimal steps, or 0.
pub(super) type Choices<S> = [Narrow<S>; TILE];

/// What to keep of a cell's optimal steps.
pub(super) trait Keep {
    /// What stands for one step.
    fn flag(direction: usize) -> u32;
    fn merge<L: Row>(one: L, other: L) -> L;

    /// Flags the cells whose value is what a direction offers.
    #[inline(always)]
    fn matching<L: Row>(values: L, offers: L, direction: usize) -> L {
        values.flag_equal(offers, Self::flag(direction))
    }
}

/// A bit for each direction.
pub(super) struct Every;

/// The first direction, with its eight bits inverted.
pub(super) struct First;

impl Keep for Every {
    #[inline(always)]
    fn flag(direction: usize) -> u32 {
        1 << direction
    }
    #[inline(always)]
    fn merge<L: Row>(one: L, other: L) -> L {
        one | other
    }
}

impl Keep for First {
    #[inline(always)]
    fn flag(direction: usize) -> u32 {
        0xFF - direction as u32
    }
    #[inline(always)]
    fn merge<L: Row>(one: L, other: L) -> L {
        one.max(other)
    }
}

impl<L: Row> Kernel<L> {
    /// Finds the choices of a settled tile. Values from `ceiling` up get none.
    /// An any-angle tile need not be settled, and this returns whether it was.
    pub fn choose<K: Keep>(&self, ceiling: u32, choices: &mut Choices<L::Simd>) -> bool {
        for_steps!(self, |moves, steps| choose::<K, L, _>(
            moves,
            &self.values,
            steps,
            ceiling,
            choices
        ))
    }

    /// Settles an any-angle tile, with each cell's first choice. Choosing weighs every offer, so it
    /// takes the place of the two sweeps that would lower nothing.
    #[inline(always)]
    pub fn settle_and_choose(&mut self, first: usize, choices: &mut Choices<L::Simd>) -> u64 {
        let mut sweeps = self.settle_from(first, Proof::Guess);
        while !self.choose::<First>(L::FAR, choices) {
            sweeps += self.settle_from(first ^ 1, Proof::Guess);
            sweeps += self.settle_from(first, Proof::Guess);
        }
        sweeps
    }
}

#[inline(always)]
fn choose<K: Keep, L: Row, Source: StepSource<L>>(
    moves: Moves,
    Window(views): &Window<L>,
    steps: Source,
    ceiling: u32,
    choices: &mut Choices<L::Simd>,
) -> bool {
    let ceiling = views[ROWS].lines[0].splat(ceiling);
    let mut excess = ceiling.splat(0);
    // The rows see every diagonal step, though not every any-angle offer. They see the steps along
    // them only where all cost the same.
    let needs_columns = moves == Moves::AnyAngle || !Source::IS_UNIFORM;
    if needs_columns {
        let across = if moves == Moves::AnyAngle { moves } else { Moves::Straight };
        let mut by_column = [Narrow::all(ceiling.simd(), 0); TILE];
        let mut lines = Lines::new(&views[COLUMNS], COLUMNS);
        for (line, out) in (1..).zip(&mut by_column) {
            *out = lines.optimal_steps::<K>(across, steps, line).to_narrow();
        }
        Narrow::transpose(&by_column, choices);
        excess = lines.excess;
    }
    let mut lines = Lines::new(&views[ROWS], ROWS);
    for (line, out) in (1..).zip(choices.iter_mut()) {
        let Line { here, beside: [right, left] } = lines.here;
        let along = if needs_columns {
            L::from_narrow(*out)
        } else {
            let step = steps.from(0, line).straight;
            K::merge(K::matching(here, right.plus(step), 0), K::matching(here, left.plus(step), 1))
        };
        let kept = K::merge(lines.optimal_steps::<K>(moves, steps, line), along);
        let room = ceiling.minus(here);
        *out = room.if_equal(room.splat(0), room.splat(0), kept).to_narrow();
    }
    (excess | lines.excess).is_zero()
}

/// A walk down the lines of a view, which shifts each only once.
struct Lines<'a, L: Row> {
    values: &'a View<L>,
    view: usize,
    before: Line<L>,
    here: Line<L>,
    /// For any-angle: not 0 once a value has been above an offer.
    excess: L,
}

impl<'a, L: Row> Lines<'a, L> {
    #[inline(always)]
    fn new(values: &'a View<L>, view: usize) -> Self {
        let (before, here) = (values.line(0), values.line(1));
        Self { values, view, before, here, excess: here.here.splat(0) }
    }

    /// The optimal steps from the next line into the two adjacent to it.
    #[inline(always)]
    fn optimal_steps<K: Keep>(
        &mut self,
        moves: Moves,
        steps: impl StepSource<L>,
        line: usize,
    ) -> L {
        let (forward, back, after) = (2 * self.view, 2 * self.view + 1, self.values.line(line + 1));
        let value = self.here.here;
        let ahead = offers(moves, after, steps.from(forward, line));
        let behind = offers(moves, self.before, steps.from(back, line));
        if moves == Moves::AnyAngle {
            let ([a, b, c], [d, e, f]) = (ahead, behind);
            self.excess = self.excess | value.minus(a.min(b).min(c).min(d.min(e).min(f)));
        }
        let kept = K::merge(
            matches::<K, L>(moves, value, forward, ahead),
            matches::<K, L>(moves, value, back, behind),
        );
        (self.before, self.here) = (self.here, after);
        kept
    }
}

#[inline(always)]
fn matches<K: Keep, L: Row>(moves: Moves, value: L, side: usize, offers: [L; 3]) -> L {
    let [straight, one, other] = CODES[side];
    let kept = K::matching(value, offers[0], straight);
    if moves == Moves::Straight {
        return kept;
    }
    K::merge(
        K::merge(kept, K::matching(value, offers[1], one)),
        K::matching(value, offers[2], other),
    )
}

/// Stores choices that were kept as [`First`], and returns how many cells have one.
#[inline(always)]
pub(super) fn store_first_choices<S: Simd>(choices: &Choices<S>, out: &mut Directions) -> u32 {
    let zero = u8x32::splat(choices[0].simd(), 0);
    let mut with = zero;
    for (rows, out) in choices.as_chunks::<2>().0.iter().zip(out.as_chunks_mut::<2>().0) {
        let first = rows[0].0.relaxed_narrow(rows[1].0);
        // No choice becomes all ones, which are `DIRECTION_NONE`.
        (first ^ 0xFF).store_slice(out.as_flattened_mut());
        with += first.min(zero + 1);
    }
    let (one, other) = with.widen();
    (one + other).reduce_sum().into()
}
