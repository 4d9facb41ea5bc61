//! Keeping a vector of bodies out of walls and behind barriers.

use fearless_simd::prelude::*;

use super::arithmetic::{
    Column, Flags, Floats, Ints, Vectors, Words, all, bits_if, has_bits, lanes,
};
use super::bodies::{Bodies, fractions_of, lines_of};
use crate::crowd::block::{Block, around};
use crate::crowd::setting::LONGEST_STRIDE;
use crate::crowd::view::View;
use crate::crowd::walls::{Limit, MAX_FACES, ONE_WAY_MARGIN, SLIMMEST, Walls, limits};
use crate::simd::MOST_LANES;
use crate::tile::set_bits;
use crate::{Grid, Point};

/// More room than any move needs.
const AMPLE: f32 = 1e4;

/// The faces near one vector of bodies.
#[derive(Clone, Copy)]
pub(super) struct Faces<'a>(&'a [f32]);

impl Walls {
    #[inline(always)]
    pub(super) fn find<S: Simd>(&mut self, simd: S, view: &View, block: &Block, first: usize) {
        let (stride, surroundings) =
            (block.strides.load(simd, first), block.surroundings.load(simd, first));
        let is_free = stride.simd_gt(0.0);
        let is_near = may_touch_a_wall(
            simd,
            &Bodies::load(simd, view.bodies, block.first + first),
            stride,
            surroundings,
        ) & is_free;
        let columns = &mut self.faces[first * MAX_FACES * 3..][..lanes::<S>() * MAX_FACES * 3];
        let mut used = 0;
        if is_near.any_true() {
            for (column, &value) in [[0.0, 0.0, AMPLE]; MAX_FACES].as_flattened().iter().enumerate()
            {
                columns.store(simd, column * lanes::<S>(), all(simd, value));
            }
        }
        for lane in set_bits(is_near.to_bitmask()) {
            let (faces, count) = limits(view, block, first + lane);
            for (face, &Limit { normal, room }) in faces[..count].iter().enumerate() {
                for (column, value) in (3 * face..).zip([normal.x, normal.y, room]) {
                    columns[column * lanes::<S>() + lane] = value;
                }
            }
            used = used.max(count);
        }
        self.used[first / lanes::<S>()] = used as u8;
    }

    #[inline(always)]
    pub(super) fn near<S: Simd>(&self, first: usize) -> Faces<'_> {
        let used = usize::from(self.used[first / lanes::<S>()]);
        Faces(&self.faces[first * MAX_FACES * 3..][..used * 3 * lanes::<S>()])
    }
}

impl Faces<'_> {
    #[inline(always)]
    pub fn count<S: Simd>(self) -> usize {
        self.0.len() / (3 * lanes::<S>())
    }

    /// A normal, and the room along it, which is negative for a body that overlaps the wall.
    #[inline(always)]
    pub fn get<S: Simd>(self, simd: S, face: usize) -> (Vectors<S>, Floats<S>) {
        let columns = &self.0[face * 3 * lanes::<S>()..][..3 * lanes::<S>()];
        let normal = Vectors { x: columns.load(simd, 0), y: columns.load(simd, lanes::<S>()) };
        (normal, columns.load(simd, 2 * lanes::<S>()))
    }

    #[inline(always)]
    pub fn are_near<S: Simd>(self, simd: S) -> Flags<S> {
        match self.count::<S>() {
            0 => Flags::<S>::splat(simd, false),
            _ => self.get(simd, 0).1.simd_lt(AMPLE),
        }
    }

    /// Moves that slide along the walls, and take bodies that overlap them back out.
    #[inline(always)]
    pub fn deflect<S: Simd>(self, simd: S, mut moves: Vectors<S>) -> Vectors<S> {
        for face in 0..self.count::<S>() {
            let (normal, room) = self.get(simd, face);
            moves = moves.held_to(normal, room);
        }
        moves
    }
}

/// [`around::WALLS`], [`around::FENCES`] and [`around::OFF_GRID`], for each place.
#[inline(always)]
pub(super) fn walls_around<S: Simd>(simd: S, grid: &Grid, [x, y]: [Words<S>; 2]) -> Words<S> {
    let (x, y, mut surroundings) = (lines_of::<S>(x), lines_of::<S>(y), [0; MOST_LANES]);
    let cells = x.as_slice().iter().zip(y.as_slice()).map(|(&x, &y)| Point::new(x, y));
    for (surroundings, cell) in surroundings.iter_mut().zip(cells.clone()) {
        *surroundings = grid.walls_around(cell).unwrap_or(around::WALLS | around::OFF_GRID);
    }
    if grid.has_barriers() {
        surroundings
            .iter_mut()
            .zip(cells)
            .for_each(|(surroundings, cell)| *surroundings |= grid.fences_around(cell));
    }
    surroundings.load(simd, 0)
}

/// Of the 3 x 3 cells round each centre, those in its own column and row or in the flagged ones.
#[inline(always)]
fn cells_towards<S: Simd>([left, right, above, below]: [Flags<S>; 4]) -> Words<S> {
    let columns = bits_if::<S>(left, 0o111) | 0o222 | bits_if::<S>(right, 0o444);
    columns & (bits_if::<S>(above, 0o007) | 0o070 | bits_if::<S>(below, 0o700))
}

#[inline(always)]
fn may_touch_a_wall<S: Simd>(
    simd: S,
    bodies: &Bodies<S>,
    stride: Floats<S>,
    surroundings: Words<S>,
) -> Flags<S> {
    let reach = bodies.radius
        + bodies.radius.simd_gt(SLIMMEST).select(all(simd, LONGEST_STRIDE), stride)
        + ONE_WAY_MARGIN;
    let (x, y) = (fractions_of::<S>(bodies.place[0]), fractions_of::<S>(bodies.place[1]));
    let sides =
        [x.simd_lt(reach), (x + reach).simd_gt(1.0), y.simd_lt(reach), (y + reach).simd_gt(1.0)];
    let shut = surroundings | surroundings >> around::FENCE_SHIFT;
    has_bits::<S>(shut & cells_towards::<S>(sides), around::WALLS) | reach.simd_gt(1.0)
}

/// Whether each centre may go from one place to another in one move. This holds the promise that
/// none enters a wall or crosses a barrier, whatever its position was rounded to.
#[inline(always)]
pub(super) fn may_cross<S: Simd>(
    grid: &Grid,
    surroundings: Words<S>,
    [from, to]: [[Words<S>; 2]; 2],
) -> Flags<S> {
    let (x, y): (Ints<S>, Ints<S>) = (lines_of::<S>(to[0]), lines_of::<S>(to[1]));
    let (across, up) = (x - lines_of::<S>(from[0]), y - lines_of::<S>(from[1]));
    let passed =
        cells_towards::<S>([across.simd_lt(0), across.simd_gt(0), up.simd_lt(0), up.simd_gt(0)]);
    let is_fenced = has_bits::<S>(surroundings & passed << around::FENCE_SHIFT, around::FENCES);
    let is_walled = has_bits::<S>(surroundings & passed, around::WALLS)
        & !has_bits::<S>(surroundings, around::OWN_CELL);
    let is_on_grid = x.min(y).simd_ge(0) & x.simd_lt(grid.width()) & y.simd_lt(grid.height());
    across.abs().max(up.abs()).simd_le(1) & is_on_grid & !is_fenced & !is_walled
}
