//! Who is where, coarsely. With it, an agent amid its own stream need not search for others.

use super::block::{BLOCK, Block};
use super::body::{Body, NO_FIELD};
use super::place::{CELL, PLACE_BITS, Place};
use crate::Result;
use crate::memory::grow;

/// A square's side is 2 to this power of units of place, which is 4 cells.
const SQUARE_BITS: u32 = PLACE_BITS + 2;
/// A question about more squares than this is not worth answering.
const MOST_SQUARES: u32 = 25;

/// What the bodies in a square have in common. Squares that share an entry count as one.
#[derive(Clone, Copy)]
struct Square {
    /// The lowest and highest key of a field.
    fields: [u32; 2],
    /// The bits of the shortest stride.
    stride: u32,
}

const EMPTY: Square = Square { fields: [NO_FIELD, 0], stride: u32::MAX };

#[derive(Default)]
pub(super) struct Census {
    squares: Vec<Square>,
    /// The entries in use, as a power of two.
    bits: u32,
    /// All bodies are on one field, and have one speed.
    pub are_alike: bool,
}

impl Census {
    pub fn grow(&mut self, room: usize) -> Result<()> {
        grow(&mut self.squares, 1 << Self::bits_for(room), EMPTY)
    }

    fn bits_for(bodies: usize) -> u32 {
        bodies.max(64).ilog2() - 1
    }

    #[inline(always)]
    pub fn take(&mut self, bodies: &[Body], blocks: &[Block]) {
        let all = || blocks.iter().map(|it| bodies[it.first..].iter().zip(&it.strides[..it.count]));
        let (field, stride) = (bodies[0].field(), blocks[0].strides[0]);
        let is_alike = |(body, &its): (&Body, &f32)| (body.field() == field) & (its == stride);
        self.are_alike = all().all(|block| block.fold(true, |are, it| are & is_alike(it)));
        if self.are_alike {
            return;
        }
        self.bits = Self::bits_for(blocks.len() * BLOCK);
        self.squares[..1 << self.bits].fill(EMPTY);
        for block in all() {
            for (body, stride) in block {
                let entry = self.entry(body.place().map(|at| at >> SQUARE_BITS));
                let Square { fields: [lowest, highest], stride: shortest } =
                    &mut self.squares[entry];
                (*lowest, *highest) = ((*lowest).min(body.field()), (*highest).max(body.field()));
                *shortest = (*shortest).min(stride.to_bits());
            }
        }
    }

    /// Whether a centre within `reach` may be on another field, or have a shorter stride.
    #[inline(always)]
    pub fn may_hold_others(&self, centre: Place, reach: f32, field: u32, stride: f32) -> bool {
        let span = (reach * CELL) as u32;
        let [left, top] = centre.map(|at| at.saturating_sub(span) >> SQUARE_BITS);
        let [right, bottom] = centre.map(|at| (at.saturating_add(span) >> SQUARE_BITS) + 1);
        let differs = |square: Square| {
            (square.fields[0] < field)
                | (square.fields[1] > field)
                | (square.stride < stride.to_bits())
        };
        (right - left) * (bottom - top) > MOST_SQUARES
            || (top..bottom)
                .any(|y| (left..right).any(|x| differs(self.squares[self.entry([x, y])])))
    }

    #[inline(always)]
    fn entry(&self, [x, y]: [u32; 2]) -> usize {
        (x.wrapping_mul(0x9E37_79B9).wrapping_add(y.wrapping_mul(0x85EB_CA6B)) >> (32 - self.bits))
            as usize
    }
}
