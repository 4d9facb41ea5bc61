//! Solving one tile: sweep its rows, then its columns, until nothing falls.

use super::steps::{Moves, StepSource, Steps, Table, offers, relax, tabulate};
use super::window::{COLUMNS, ROWS, View, Window, unrolled};
use crate::movement::Rules;
use crate::simd::Row;
use crate::tile::{TILE, WINDOW};
use crate::{Grid, Movement};

/// How a tile is known to be settled. The earlier, the sooner. Any-angle offers escape all but a
/// guess, and need a sweep that lowers nothing for each axis.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Proof {
    /// On open ground of one weight, with offers only from its halo, a route's steps may be taken
    /// in any order. So a sweep of the rows does it, and then straight steps along them.
    TwoSweeps,
    /// Any-angle offers are taken to be settled when straight steps are, and the caller checks.
    Guess,
    /// A sweep leaves only routes that turn back across its lines. Where straight steps along the
    /// line are as cheap as any such turn, it is enough that those lower nothing.
    StraightSteps,
    /// Elsewhere diagonal steps must lower nothing too.
    AllSteps,
    /// A barrier may forbid the step that a turn would be beaten by, so nothing is taken on trust.
    BothViews,
}

/// The working memory of a visit, at one width of lane.
pub(super) struct Kernel<L: Row> {
    pub values: Window<L>,
    pub moves: Moves,
    pub table: Table<L>,
    /// In a uniform tile this stands in for the table.
    pub uniform: Option<Steps<L>>,
    /// Weights, or whatever else the table is made from.
    pub ground: Window<L>,
}

/// Compiles a block as vector code for each kind of moves, with that kind a constant.
macro_rules! for_moves {
    ($simd:expr, $kind:expr, |$moves:ident| $body:expr) => {
        match $kind {
            Moves::Straight => for_moves!(@ $simd, $moves = Moves::Straight, $body),
            Moves::Diagonal => for_moves!(@ $simd, $moves = Moves::Diagonal, $body),
            Moves::AnyAngle => for_moves!(@ $simd, $moves = Moves::AnyAngle, $body),
        }
    };
    (@ $simd:expr, $moves:ident = $kind:expr, $body:expr) => {
        $crate::simd::vectorized!($simd, {
            let $moves = $kind;
            $body
        })
    };
}

/// The same, and once more for a uniform tile, whose steps stay in registers.
macro_rules! for_steps {
    ($kernel:expr, |$moves:ident, $steps:ident| $body:expr) => {{
        let (simd, table) = ($kernel.values.simd(), &$kernel.table);
        match &$kernel.uniform {
            Some(uniform) if L::IS_NARROW => for_moves!(simd, $kernel.moves, |$moves| {
                let $steps = *uniform;
                $body
            }),
            _ => for_moves!(simd, $kernel.moves, |$moves| {
                let $steps = table;
                $body
            }),
        }
    }};
}
pub(super) use {for_moves, for_steps};

impl<L: Row> Kernel<L> {
    #[inline(always)]
    pub fn new(simd: L::Simd) -> Self {
        let zero = L::all(simd, 0);
        Self {
            values: Window::new(simd),
            moves: Moves::Straight,
            table: [[Steps { straight: zero, diagonal: [zero; 2], heavier: [zero; 2] }; WINDOW]; 4],
            uniform: None,
            ground: Window::new(simd),
        }
    }

    /// Works out a tile's steps.
    #[inline(always)]
    pub fn prepare(&mut self, grid: &Grid, rules: &Rules, moves: Moves, tile: usize) {
        let (simd, summary) = (self.values.simd(), grid.summary(tile));
        (self.moves, self.uniform) = (moves, None);
        if !(L::IS_NARROW && summary.uniform) {
            self.tabulate(grid, rules, tile);
            if summary.has_barriers | !rules.has_headings() {
                self.amend(grid, rules, tile);
            }
        } else if rules.movement == Movement::Hex {
            self.tabulate_open_hexes(rules.hex_layout, summary.heaviest.into());
        } else {
            self.uniform = Some(Steps::uniform(simd, rules, summary.heaviest.into()));
        }
    }

    fn tabulate(&mut self, grid: &Grid, rules: &Rules, tile: usize) {
        for_moves!(self.values.simd(), self.moves, |moves| {
            self.ground.load_weights(grid.tile_weights(tile), moves != Moves::Straight);
            tabulate(moves, *rules, &self.ground.0, &mut self.table);
        });
    }

    /// Lowers the tile's values as far as its halo and its steps allow, reading them from the
    /// rows and leaving both views alike. Returns the number of sweeps.
    pub fn settle(&mut self, proof: Proof) -> u64 {
        self.settle_from(ROWS, proof)
    }

    /// The same, sweeping the `first` view first.
    pub fn settle_from(&mut self, first: usize, proof: Proof) -> u64 {
        for_steps!(self, |moves, steps| settle(moves, &mut self.values, steps, first, proof))
    }
}

#[inline(always)]
fn settle<L: Row, Source: StepSource<L>>(
    moves: Moves,
    values: &mut Window<L>,
    steps: Source,
    first: usize,
    proof: Proof,
) -> u64 {
    if Source::IS_UNIFORM && moves != Moves::AnyAngle && proof == Proof::TwoSweeps {
        sweep(moves, &mut values.0[ROWS], steps, ROWS);
        values.transpose_from(ROWS);
        sweep(Moves::Straight, &mut values.0[COLUMNS], steps, COLUMNS);
        values.transpose_from(COLUMNS);
        return 2;
    }
    let (mut sweeps, mut quiet) = (0, 0);
    if first == COLUMNS {
        values.transpose_from(ROWS);
    }
    loop {
        unrolled!(view in [ROWS, COLUMNS], {
            if view == COLUMNS || sweeps > 0 || first == ROWS {
                quiet = if sweep(moves, &mut values.0[view], steps, view) { 0 } else { quiet + 1 };
                sweeps += 1;
                if moves == Moves::AnyAngle && quiet == 2 {
                    return sweeps;
                }
                values.transpose_from(view);
                if is_proved(moves, values, steps, view, proof) {
                    return sweeps;
                }
            }
        });
    }
}

/// Whether a tile is settled, now that one view has been swept.
#[inline(always)]
fn is_proved<L: Row, Source: StepSource<L>>(
    moves: Moves,
    Window(views): &Window<L>,
    steps: Source,
    swept: usize,
    proof: Proof,
) -> bool {
    let (next, has_turns) = (swept ^ 1, moves == Moves::Diagonal && proof >= Proof::AllSteps);
    let has_barriers = has_turns && !Source::IS_UNIFORM && proof == Proof::BothViews;
    (moves != Moves::AnyAngle || proof == Proof::Guess)
        && straight_steps_lower_nothing(&views[next], steps, next)
        && (!has_turns || diagonal_steps_lower_nothing(&views[next], steps, next))
        && (!has_barriers || straight_steps_lower_nothing(&views[swept], steps, swept))
}

/// Relaxes each line from the one before it, and each from the one after it. These are two chains
/// that do not wait for each other. Returns whether any value fell.
#[inline(always)]
fn sweep<L: Row>(
    moves: Moves,
    values: &mut View<L>,
    steps: impl StepSource<L>,
    view: usize,
) -> bool {
    let (forward, back) = (2 * (view % 2), 2 * (view % 2) + 1);
    let (mut before, mut after) = (values.lines[0], values.lines[TILE + 1]);
    let mut fallen = before.splat(0);
    for line in 1..TILE + 1 {
        let old = values.lines[line];
        before = relax(moves, old, values.line_of(line - 1, before), steps.from(back, line));
        (values.lines[line], fallen) = (before, fallen | (old ^ before));

        let line = TILE + 1 - line;
        let old = values.lines[line];
        after = relax(moves, old, values.line_of(line + 1, after), steps.from(forward, line));
        (values.lines[line], fallen) = (after, fallen | (old ^ after));
    }
    !fallen.is_zero()
}

/// No line waits for another here, so this takes a fraction of a sweep's time.
#[inline(always)]
fn straight_steps_lower_nothing<L: Row>(
    View { lines, .. }: &View<L>,
    steps: impl StepSource<L>,
    view: usize,
) -> bool {
    let (forward, back) = (2 * (view % 2), 2 * (view % 2) + 1);
    let mut fallen = lines[0].splat(0);
    for line in 1..TILE + 1 {
        let before = lines[line - 1].plus(steps.from(back, line).straight);
        let after = lines[line + 1].plus(steps.from(forward, line).straight);
        fallen = fallen | lines[line].minus(before.min(after));
    }
    fallen.is_zero()
}

#[inline(always)]
fn diagonal_steps_lower_nothing<L: Row>(
    values: &View<L>,
    steps: impl StepSource<L>,
    view: usize,
) -> bool {
    let (forward, back) = (2 * (view % 2), 2 * (view % 2) + 1);
    let (mut before, mut here) = (values.line(0), values.line(1));
    let mut fallen = here.here.splat(0);
    for line in 1..TILE + 1 {
        let after = values.line(line + 1);
        let [_, first, second] = offers(Moves::Diagonal, before, steps.from(back, line));
        let [_, third, fourth] = offers(Moves::Diagonal, after, steps.from(forward, line));
        fallen = fallen | here.here.minus(first.min(second).min(third.min(fourth)));
        (before, here) = (here, after);
    }
    fallen.is_zero()
}
