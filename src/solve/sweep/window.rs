//! A tile and its halo in vector lanes, and moving them from and to storage.

use fearless_simd::prelude::*;

use crate::grid::Weights;
use crate::simd::{Arithmetic, Lanes, Narrow, PAIRS, Parts, Wide, rolled_if, vectorized};
use crate::solve::rasters::Block;
use crate::tile::TILE;

/// Costs, weights or goals of a tile and its halo.
pub(super) struct Window<L> {
    /// The row above the tile and the row below it.
    pub halo: L,
    /// From the outermost rows to the middle ones.
    pub tile: [L; PAIRS],
    /// The column before the tile and the column after it.
    pub sides: L,
    /// The cells before and after the halo rows, at the ends of two such columns.
    pub corners: L,
}

/// Part of a pair of rows, and what lies beside each cell: towards +x, then towards -x.
#[derive(Clone, Copy)]
pub(super) struct Line<L> {
    pub here: L,
    pub beside: [L; 2],
}

/// The cells around a tile: an edge for each straight direction, and a cell for each diagonal.
pub(super) struct Halo<'a> {
    pub edges: [&'a [u32; TILE]; 4],
    pub corners: Option<[u32; 4]>,
}

impl<P> Line<P> {
    /// `sides` and `row` are as for [`Parts::beside`].
    #[inline(always)]
    pub fn of<S: Simd, L: Parts<S, Part = P>>(
        pair: &L,
        part: usize,
        sides: &L,
        row: usize,
    ) -> Self {
        Self { here: pair.part(part), beside: pair.beside(part, sides, row) }
    }
}

impl<L> Window<L> {
    #[inline(always)]
    pub fn halo_line<S: Simd>(&self, part: usize) -> Line<L::Part>
    where
        L: Lanes<S>,
    {
        Line::of(&self.halo, part, &self.corners, 0)
    }

    /// Part of one of the tile's pairs. Just past the last lies the last again, with its rows
    /// exchanged.
    #[inline(always)]
    pub fn line<S: Simd>(&self, pair: usize, part: usize) -> Line<L::Part>
    where
        L: Lanes<S>,
    {
        if L::PARTS == 1 {
            let here = if pair < PAIRS { self.tile[pair] } else { self.tile[PAIRS - 1].swap() };
            return Line::of(&here, 0, &self.sides, pair);
        }
        let (pair, part) =
            if pair < PAIRS { (pair, part) } else { (PAIRS - 1, part ^ (L::PARTS / 2)) };
        Line::of(&self.tile[pair], part, &self.sides, pair)
    }
}

/// One window both ways round. A sweep moves between rows, so it takes one for each axis.
pub(super) struct Views<S, L> {
    pub simd: S,
    pub rows: Window<L>,
    pub columns: Window<L>,
}

impl<S: Simd, L: Lanes<S>> Views<S, L> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        let zero = L::all(simd, 0);
        let window = || Window { halo: zero, tile: [zero; PAIRS], sides: zero, corners: zero };
        Self { simd, rows: window(), columns: window() }
    }

    #[inline(always)]
    fn set_halo(&mut self, above_and_below: L, left_and_right: L) {
        (self.rows.halo, self.columns.sides) = (above_and_below, above_and_below);
        (self.columns.halo, self.rows.sides) = (left_and_right, left_and_right);
    }

    #[inline(always)]
    fn set_corners(&mut self, [below_right, below_left, above_right, above_left]: [u32; 4]) {
        self.rows.corners =
            L::quarters(self.simd, [above_left, below_left, above_right, below_right]);
        self.columns.corners =
            L::quarters(self.simd, [above_left, above_right, below_left, below_right]);
    }

    /// Gives every cell of both views one value.
    #[inline(never)]
    pub fn fill(&mut self, value: u32) {
        vectorized!(self.simd, {
            let all = L::all(self.simd, value);
            self.set_halo(all, all);
            (self.rows.corners, self.columns.corners) = (all, all);
            for pair in L::pairs() {
                (self.rows.tile[pair], self.columns.tile[pair]) = (all, all);
            }
        });
    }

    /// Loads the rows and both halos.
    #[inline(always)]
    pub fn load_weights(&mut self, Weights { rows, ends }: &Weights) {
        let simd = self.simd;
        vectorized!(simd, {
            for row in L::pairs() {
                self.rows.tile[row] =
                    L::from_narrow(Narrow::load(simd, [&rows[1 + row], &rows[TILE - row]]));
            }
            let sides =
                ends.each_ref().map(|end| end[1..].first_chunk().expect("a window is the larger"));
            let halo = Narrow::load(simd, [&rows[0], &rows[TILE + 1]]);
            self.set_halo(L::from_narrow(halo), L::from_narrow(Narrow::load(simd, sides)));
            self.set_corners(
                [ends[1][TILE + 1], ends[0][TILE + 1], ends[1][0], ends[0][0]].map(u32::from),
            );
        });
    }

    /// Loads both halos, and the rows if the tile has any yet.
    #[inline(always)]
    pub fn load(&mut self, tile: Option<&[[u32; TILE]; TILE]>, halo: &Halo<'_>, base: u32) {
        let simd = self.simd;
        vectorized!(simd, {
            let [right, left, below, above] = halo.edges;
            let above_and_below = L::from_halo_costs(Wide::load(simd, [above, below]), base);
            self.set_halo(
                above_and_below,
                L::from_halo_costs(Wide::load(simd, [left, right]), base),
            );
            if let Some(corners) = halo.corners {
                self.set_corners(corners.map(|cost| L::from_halo_cost(cost, base)));
            }
            let Some(rows) = tile else { return self.rows.tile = [L::far(simd); PAIRS] };
            for row in L::pairs() {
                self.rows.tile[row] =
                    L::from_costs(Wide::load(simd, [&rows[row], &rows[TILE - 1 - row]]), base);
            }
        });
    }

    /// Makes the halo `FAR` wherever `weights` has a wall.
    #[inline(always)]
    pub fn clear_halo_walls(&mut self, weights: &Self) {
        for axis in rolled_if(true, 2) {
            let (values, weights) = if axis == 0 {
                (&mut self.rows, &weights.rows)
            } else {
                (&mut self.columns, &weights.columns)
            };
            for part in L::parts() {
                for (values, weights) in [
                    (&mut values.halo, &weights.halo),
                    (&mut values.sides, &weights.sides),
                    (&mut values.corners, &weights.corners),
                ] {
                    values.set_part(part, values.part(part) | weights.part(part).far_where_zero());
                }
            }
        }
    }

    /// Whether a narrow window has a value, other than `FAR`, that is `limit` or more.
    #[inline(always)]
    pub fn reaches(&self, limit: u32, with_corners: bool) -> bool {
        // One more than `FAR` wraps round to 0.
        let (Window { halo, tile, sides, corners }, one) = (&self.rows, L::all(self.simd, 1));
        let limit = L::all(self.simd, limit);
        let mut highest =
            (*halo + one).max(*sides + one).max(if with_corners { *corners + one } else { one });
        for pair in L::pairs() {
            highest = highest.max(tile[pair] + one);
        }
        !(highest.max(limit) ^ limit).is_zero()
    }

    /// Stores the tile. With `keep_lower`, a cell whose stored value is lower keeps that.
    #[inline(always)]
    pub fn store(&self, block: &mut Block, base: u32, ceiling: u32, keep_lower: bool) {
        #[inline(always)]
        fn put<S: Simd>(mut new: Wide<S>, stored: [&mut [u32; TILE]; 2], keep_lower: bool) {
            if keep_lower {
                new = new.min(Wide::load(new.simd(), [stored[0], stored[1]]));
            }
            new.0[0].store_array(stored[0]);
            new.0[1].store_array(stored[1]);
        }
        vectorized!(self.simd, {
            let (upper, lower) = block.rows.split_at_mut(PAIRS);
            for row in L::pairs() {
                let stored = [&mut upper[row], &mut lower[PAIRS - 1 - row]];
                put(self.rows.tile[row].to_costs(base, ceiling), stored, keep_lower);
            }
            let [last, first] = &mut block.columns;
            put(self.columns.tile[0].to_costs(base, ceiling), [first, last], keep_lower);
        });
    }
}

#[inline(always)]
pub(super) fn transpose<S: Simd, L: Lanes<S>>(from: &Window<L>, to: &mut Window<L>) {
    let simd = from.halo.simd();
    L::shared(
        simd,
        #[inline(always)]
        || vectorized!(simd, { L::transpose(&from.tile, &mut to.tile) }),
    );
}
