//! A tile and its halo in vector lanes, and moving them from and to storage.

use fearless_simd::prelude::*;

use crate::geometry::OPPOSITE;
use crate::grid::Weights;
use crate::simd::{Lanes, Wide, vectorized};
use crate::solve::rasters::Block;
use crate::tile::{TILE, WINDOW};

/// Costs, weights or goals. Rows 0 and 17 are halo, as are the two `ends` of every row.
#[derive(Clone, Copy)]
pub(super) struct Window<S: Simd, L: Lanes<S>> {
    pub rows: [L; WINDOW],
    ends: [[L::Element; WINDOW]; 2],
}

/// A row, and what lies beside each of its cells: towards +x, then towards -x.
#[derive(Clone, Copy)]
pub(super) struct Line<L> {
    pub here: L,
    pub beside: [L; 2],
}

/// The cells around a tile: an edge for each straight direction, and a cell for each diagonal.
pub(super) struct Halo<'a> {
    pub edges: [&'a [u32; TILE]; 4],
    pub corners: [u32; 4],
}

impl<'a> Halo<'a> {
    /// Takes from each neighbour the cells that face the tile.
    #[inline(always)]
    pub fn facing(diagonals: bool, neighbour: impl Fn(usize) -> &'a Block) -> Self {
        let mut halo =
            Self { edges: [Block::EMPTY.edge(0); 4], corners: [Block::EMPTY.corner(4); 4] };
        for side in 0..4 {
            halo.edges[side] = neighbour(side).edge(OPPOSITE[side]);
            if diagonals {
                halo.corners[side] = neighbour(side + 4).corner(OPPOSITE[side + 4]);
            }
        }
        halo
    }
}

impl<S: Simd, L: Lanes<S>> Window<S, L> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        Self { rows: [L::all(simd, 0); WINDOW], ends: [[L::element(0); WINDOW]; 2] }
    }

    #[inline(always)]
    pub fn simd(&self) -> S {
        self.rows[0].token()
    }

    #[inline(always)]
    pub fn tile(&self) -> &[L; TILE] {
        self.rows[1..].first_chunk().expect("a window is larger than a tile")
    }

    #[inline(always)]
    pub fn tile_mut(&mut self) -> &mut [L; TILE] {
        self.rows[1..].first_chunk_mut().expect("a window is larger than a tile")
    }

    #[inline(always)]
    pub fn ends(&self, row: usize) -> [L::Element; 2] {
        [self.ends[0][row], self.ends[1][row]]
    }

    #[inline(always)]
    pub fn line(&self, row: usize) -> Line<L> {
        Line { here: self.rows[row], beside: self.rows[row].beside(self.ends(row)) }
    }

    #[inline(always)]
    fn set_ends(&mut self, end: usize, first: L::Element, middle: L, last: L::Element) {
        (self.ends[end][0], self.ends[end][TILE + 1]) = (first, last);
        middle.store_slice(&mut self.ends[end][1..=TILE]);
    }

    #[inline(always)]
    pub fn load_weights(&mut self, weights: &Weights) {
        let simd = self.simd();
        for (row, weights) in self.rows.iter_mut().zip(&weights.rows) {
            *row = L::from_weights(simd, weights);
        }
        for (end, &weight) in
            self.ends.as_flattened_mut().iter_mut().zip(weights.ends.as_flattened())
        {
            *end = L::element(weight.into());
        }
    }

    /// Makes this the transposition of a whole window of weights, given as stored and as loaded.
    #[inline(always)]
    pub fn load_transposed_weights(&mut self, weights: &Weights, loaded: &Self) {
        for (end, row) in [0, TILE + 1].into_iter().enumerate() {
            let column =
                weights.ends[end][1..].first_chunk().expect("a window is larger than a tile");
            self.rows[row] = L::from_weights(self.simd(), column);
            let corner = |end: usize| L::element(weights.ends[end][row].into());
            self.set_ends(end, corner(0), loaded.rows[row], corner(1));
        }
        self.transpose_from(loaded);
    }

    /// Transposes the tile alone; the halos stay as they are.
    #[inline(always)]
    pub fn transpose_from(&mut self, other: &Self) {
        vectorized!(self.simd(), { L::transpose(other.tile(), self.tile_mut()) });
    }

    #[inline(always)]
    pub fn load_tile(&mut self, rows: &[[u32; TILE]; TILE], base: u32) {
        let simd = self.simd();
        for (row, costs) in self.tile_mut().iter_mut().zip(rows) {
            *row = L::from_costs(simd, costs, base);
        }
    }

    #[inline(always)]
    pub fn clear_tile(&mut self) {
        *self.tile_mut() = [L::far(self.simd()); TILE];
    }
}

/// One window both ways round. A sweep moves between rows, so it takes one for each axis.
pub(super) struct Views<S: Simd, L: Lanes<S>> {
    pub rows: Window<S, L>,
    pub columns: Window<S, L>,
}

impl<S: Simd, L: Lanes<S>> Views<S, L> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        Self { rows: Window::new(simd), columns: Window::new(simd) }
    }

    #[inline(always)]
    pub fn load_halo(&mut self, halo: &Halo<'_>, base: u32) {
        let simd = self.rows.simd();
        let (mut edges, mut corners) = ([L::far(simd); 4], [L::element(0); 4]);
        for side in 0..4 {
            edges[side] = L::from_costs(simd, halo.edges[side], base);
            corners[side] = L::from_cost(halo.corners[side], base);
        }
        let [right, left, below, above] = edges;
        let [below_right, below_left, above_right, above_left] = corners;
        (self.rows.rows[0], self.rows.rows[TILE + 1]) = (above, below);
        self.rows.set_ends(0, above_left, left, below_left);
        self.rows.set_ends(1, above_right, right, below_right);
        (self.columns.rows[0], self.columns.rows[TILE + 1]) = (left, right);
        self.columns.set_ends(0, above_left, above, above_right);
        self.columns.set_ends(1, below_left, below, below_right);
    }

    /// The highest value in the window that is not `FAR`, or 0.
    #[inline(always)]
    pub fn highest_narrow(&self) -> u32 {
        // One more than `FAR` wraps round to 0.
        let one = L::all(self.rows.simd(), 1);
        let mut highest = (self.columns.rows[0] + one).max(self.columns.rows[TILE + 1] + one);
        for &row in &self.rows.rows {
            highest = highest.max(row + one);
        }
        let mut highest: u32 = highest.reduce_max().into();
        for corner in [self.rows.ends(0), self.rows.ends(TILE + 1)].as_flattened() {
            highest = highest.max(((*corner).into() + 1) & L::FAR);
        }
        highest.saturating_sub(1)
    }

    /// Stores the tile. With `keep_lower`, a cell whose stored value is lower keeps that.
    #[inline(always)]
    pub fn store(&self, block: &mut Block, base: u32, ceiling: u32, keep_lower: bool) {
        #[inline(always)]
        fn put<S: Simd>(new: Wide<S>, stored: &mut [u32; TILE], keep_lower: bool) {
            let new =
                if keep_lower { new.min(Wide::load_array_ref(new.token(), stored)) } else { new };
            new.store_array(stored);
        }
        for (row, stored) in self.rows.tile().iter().zip(&mut block.rows) {
            put(row.to_costs(base, ceiling), stored, keep_lower);
        }
        for (column, stored) in [TILE, 1].into_iter().zip(&mut block.columns) {
            put(self.columns.rows[column].to_costs(base, ceiling), stored, keep_lower);
        }
    }
}
