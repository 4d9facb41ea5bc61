//! Finding which of a tile's neighbours a change to it concerns.

use crate::solve::rasters::{Block, FAR};
use crate::tile::TILE;

/// A copy of a tile's four edges.
#[derive(Clone, Copy)]
pub(super) struct Border([[u32; TILE]; 4]);

impl Border {
    #[inline(always)]
    pub fn of(block: &Block) -> Self {
        Self([*block.edge(0), *block.edge(1), *block.edge(2), *block.edge(3)])
    }

    #[inline(always)]
    pub fn uniform(value: u32) -> Self {
        Self([[value; TILE]; 4])
    }

    /// The cell at the corner in a diagonal direction.
    #[inline(always)]
    pub fn corner(&self, direction: usize) -> u32 {
        self.0[direction % 2][if direction < 6 { TILE - 1 } else { 0 }]
    }

    /// Of the cells that face `direction` and for which `concerns(before, after)` holds, the
    /// least value in `self`; or `FAR`.
    #[inline(always)]
    pub fn least_where(
        &self,
        direction: usize,
        [before, after]: [&Self; 2],
        concerns: impl Fn(u32, u32) -> bool,
    ) -> u32 {
        let pick =
            |value: u32, before: u32, after: u32| if concerns(before, after) { value } else { FAR };
        if direction >= 4 {
            return pick(self.corner(direction), before.corner(direction), after.corner(direction));
        }
        let mut least = FAR;
        for cell in 0..TILE {
            let [value, before, after] =
                [self.0[direction][cell], before.0[direction][cell], after.0[direction][cell]];
            least = least.min(pick(value, before, after));
        }
        least
    }
}

/// The cells of `block` that face `direction`.
#[inline(always)]
pub(super) fn facing(block: &Block, direction: usize) -> &[u32] {
    match direction {
        0..4 => block.edge(direction),
        _ => std::slice::from_ref(
            &block.columns[direction % 2][if direction < 6 { TILE - 1 } else { 0 }],
        ),
    }
}
