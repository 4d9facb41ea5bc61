//! A priority queue of tiles, of fixed size.

use crate::Result;
use crate::memory::{copied, refill};

const EMPTY: u64 = u64::MAX;

/// A tournament tree: a leaf a tile, and each node above holds the lesser of its two children.
///
/// Unlike a heap it holds a tile at most once, so it never grows, and a pop follows a path that
/// is known beforehand, with no branch to mispredict.
#[derive(Default)]
pub(crate) struct TileQueue {
    /// Key above tile. The root is node 1, and the second half are the leaves.
    nodes: Vec<u64>,
    count: usize,
}

impl TileQueue {
    /// Empties the queue and makes room for `tiles` tiles.
    pub fn reset(&mut self, tiles: usize) -> Result<()> {
        self.count = 0;
        refill(&mut self.nodes, 2 * tiles, EMPTY)
    }

    pub fn try_clone(&self) -> Result<Self> {
        Ok(Self { nodes: copied(&self.nodes)?, count: self.count })
    }

    pub fn len(&self) -> usize {
        self.count
    }

    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// Adds a tile, or lowers its key.
    #[inline(never)]
    pub fn push(&mut self, tile: usize, key: u32) {
        let entry = u64::from(key) << 32 | tile as u64;
        let mut node = self.nodes.len() / 2 + tile;
        self.count += usize::from(self.nodes[node] == EMPTY);
        while node > 0 && entry < self.nodes[node] {
            self.nodes[node] = entry;
            node /= 2;
        }
    }

    /// The tile that would be popped next.
    #[inline]
    pub fn peek(&self) -> Option<usize> {
        (self.count > 0).then(|| self.nodes[1] as u32 as usize)
    }

    /// Removes and returns the tile with the lowest key, and that key.
    #[inline]
    pub fn pop(&mut self) -> Option<(usize, u32)> {
        (self.count > 0).then(|| self.take_root())
    }

    #[inline(never)]
    fn take_root(&mut self) -> (usize, u32) {
        self.count -= 1;
        let root = self.nodes[1];
        let tile = root as u32 as usize;
        let (mut node, mut winner) = (self.nodes.len() / 2 + tile, EMPTY);
        while node > 1 {
            self.nodes[node] = winner;
            winner = winner.min(self.nodes[node ^ 1]);
            node /= 2;
        }
        self.nodes[1] = winner;
        (tile, (root >> 32) as u32)
    }

    pub fn clear(&mut self) {
        while self.pop().is_some() {}
    }
}
