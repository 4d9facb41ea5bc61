//! The stable minimum priority queue of the scalar searches.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::{Point, Result};

/// Cells of equal priority leave in the order they came.
#[derive(Default)]
pub(crate) struct StableQueue {
    /// Priority, then arrival, then the cell's row and column.
    heap: BinaryHeap<Reverse<u128>>,
    arrivals: u32,
}

impl StableQueue {
    pub fn clear(&mut self) {
        self.heap.clear();
        self.arrivals = 0;
    }

    /// A search pushes a cell at most nine times, so on any grid the arrivals fit 32 bits.
    #[inline]
    pub fn push(&mut self, priority: u64, cell: Point) -> Result<()> {
        self.heap.try_reserve(1)?;
        let rest = u64::from(self.arrivals) << 32 | (cell.y as u64) << 16 | cell.x as u64;
        self.heap.push(Reverse(u128::from(priority) << 64 | u128::from(rest)));
        self.arrivals += 1;
        Ok(())
    }

    #[inline]
    pub fn pop(&mut self) -> Option<(u64, Point)> {
        let Reverse(entry) = self.heap.pop()?;
        Some((
            (entry >> 64) as u64,
            Point::new((entry as u16).into(), ((entry >> 16) as u16).into()),
        ))
    }
}
