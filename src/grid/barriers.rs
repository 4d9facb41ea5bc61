//! Barriers: for each cell, the directions in which no step may leave it.

use super::{Grid, Weights};
use crate::error::fail;
use crate::memory::{grow, reserve};
use crate::movement::{FLANKS, Ground, OFFSETS, OPPOSITE, is_diagonal};
use crate::tile::{Run, TILE, WINDOW};
use crate::{Direction, Point, Rect, Result};

/// A tile's barriers and a copy of its halo's, laid out as its weights are.
pub(crate) type Barriers = Weights;

pub(super) const NO_BARRIERS: Barriers = Barriers::uniform(0);

impl Grid {
    /// A cell's barriers, or `None` off the grid. Each [`Direction::bit`] bars the step out of it
    /// that way.
    #[inline]
    pub fn barriers(&self, cell: Point) -> Option<u8> {
        let slot = self.layout.locate(cell)?;
        Some(self.tile_barriers(slot.tile()).rows[slot.row() + 1][slot.column()] as u8)
    }

    /// Sets one cell's barriers. A ledge or a one-way lane is one bit; see also
    /// [`Grid::set_thin_wall`].
    ///
    /// On square cells a diagonal step also needs a way round by two straight steps, so barring the
    /// straight ones is enough.
    pub fn set_barriers(&mut self, cell: Point, bits: u8) -> Result<()> {
        self.checked_weight(cell)?;
        self.edit_barriers(Rect::new(cell.x, cell.y, 1, 1), |_, _| bits)
    }

    /// Sets the barriers of `area`. Rows of `bits` start `row_stride` items apart; 0 is packed.
    pub fn write_barriers(&mut self, area: Rect, bits: &[u8], row_stride: usize) -> Result<()> {
        let stride = self.layout.check_raster(area, bits.len(), row_stride)?;
        self.barriers_from_rows(area, |row| &bits[row * stride..])
    }

    /// Copies out the barriers of `area`. Rows of `out` start `row_stride` items apart; 0 is packed.
    pub fn read_barriers(&self, area: Rect, out: &mut [u8], row_stride: usize) -> Result<()> {
        let stride = self.layout.check_raster(area, out.len(), row_stride)?;
        self.layout.for_each_run(area, |run| run.copy(&self.barrier_row(run), out, stride));
        Ok(())
    }

    /// Bars the step between `cell` and its neighbour both ways, or clears both. The neighbour may
    /// be off the grid.
    pub fn set_thin_wall(&mut self, cell: Point, side: Direction, is_there: bool) -> Result<()> {
        self.checked_weight(cell)?;
        let beyond = cell.step(side as usize);
        self.edit_barriers(self.layout.clip(Rect::new(cell.x, cell.y, 1, 1), 1), |at, bits| {
            let bit = u8::from(at == cell) << side as u8
                | u8::from(at == beyond) << OPPOSITE[side as usize];
            if is_there { bits | bit } else { bits & !bit }
        })
    }

    /// Bars every step that goes against the straight direction `way`, and begins or ends in `area`.
    /// Steps across that way stay free. Where the area ran the opposite way it is turned round, but
    /// thin walls and ledges stay.
    pub fn make_one_way(&mut self, area: Rect, way: Direction) -> Result<()> {
        if is_diagonal(way as usize) {
            fail!(Argument, "the direction is {}, a diagonal; it must be 0 to 3", way as u8);
        }
        self.layout.check_area(area)?;
        self.clear_opposite_way(area, way)?;
        let (x, y) = way.offset();
        self.bar_steps(area, |(dx, dy), [begins, ends]| (begins || ends) && dx * x + dy * y < 0)
    }

    /// Undoes what [`Grid::make_one_way`] did to `area` for the opposite of `way`.
    fn clear_opposite_way(&mut self, area: Rect, way: Direction) -> Result<()> {
        let around = self.layout.clip(area, i32::from(!area.is_empty()));
        let Rect { x: left, y: top, width, height } = around;
        let cells =
            (top..top + height).flat_map(|y| (left..left + width).map(move |x| (x, y).into()));
        let goes = |direction: usize, straight: usize| {
            direction == straight
                || (is_diagonal(direction) && FLANKS[direction].contains(&straight))
        };
        // A ledge is one bit, but a one-way cell bars two diagonals as well.
        let forbids = |cell: Point, straight: usize| {
            (0..8).all(|direction| !goes(direction, straight) || self.bars(cell, direction))
        };
        let is_opposed = |cell: Point| area.contains(cell) && forbids(cell, way as usize);
        if !(self.has_barriers() && cells.clone().any(is_opposed)) {
            return Ok(());
        }
        let opens = |cell: Point, direction: usize| {
            let ends = [cell, cell.step(direction)];
            let is_thin_wall = self.bars(ends[1], OPPOSITE[direction]);
            let is_against_a_crossing_aisle = (0..4).any(|other| {
                other != way as usize
                    && goes(direction, other)
                    && ends.iter().any(|&end| forbids(end, other))
            });
            goes(direction, way as usize)
                && ends.into_iter().any(is_opposed)
                && !(is_thin_wall || is_against_a_crossing_aisle)
        };
        let mut bits = Vec::new();
        reserve(&mut bits, width as usize * height as usize)?;
        bits.extend(cells.map(|cell| {
            let kept = (0..8).filter(|&it| self.bars(cell, it) && !opens(cell, it));
            kept.fold(0, |bits, direction| bits | 1 << direction)
        }));
        self.write_barriers(around, &bits, 0)
    }

    /// Puts a thin wall all round `area`, such as one of several floors that lie side by side.
    pub fn enclose(&mut self, area: Rect) -> Result<()> {
        self.bar_steps(area, |_, [begins, ends]| begins != ends)
    }

    /// `is_barred` gets a step's offset, and whether it begins and whether it ends in `area`.
    fn bar_steps(
        &mut self,
        area: Rect,
        is_barred: impl Fn((i32, i32), [bool; 2]) -> bool,
    ) -> Result<()> {
        self.layout.check_area(area)?;
        self.edit_barriers(self.layout.clip(area, i32::from(!area.is_empty())), |cell, bits| {
            (0..8).fold(bits, |bits, direction| {
                let ends = [cell, cell.step(direction)].map(|end| area.contains(end));
                bits | u8::from(is_barred(OFFSETS[direction], ends)) << direction
            })
        })
    }

    pub(crate) fn barriers_from_rows<'a>(
        &mut self,
        area: Rect,
        rows: impl Fn(usize) -> &'a [u8],
    ) -> Result<()> {
        self.edit_barriers(area, |cell, _| {
            rows((cell.y - area.y) as usize)[(cell.x - area.x) as usize]
        })
    }

    /// The one way that barriers change. `change` gets each cell of the valid `area` with its
    /// barriers, and is asked again for cells that halos repeat.
    pub(crate) fn edit_barriers(
        &mut self,
        area: Rect,
        change: impl Fn(Point, u8) -> u8,
    ) -> Result<()> {
        if area.is_empty() {
            return Ok(());
        }
        for tile in self.layout.tiles_under(self.layout.clip(area, 1)) {
            let (corner, mut barriers) = (self.layout.tile_area(tile), *self.tile_barriers(tile));
            let within = |start: i32, length: i32, origin: i32| {
                start.max(origin - 1)..(start + length).min(origin - 1 + WINDOW as i32)
            };
            for y in within(area.y, area.height, corner.y) {
                let row = (y - corner.y + 1) as usize;
                let mut line = barriers.line(row);
                for x in within(area.x, area.width, corner.x) {
                    let bits = &mut line[(x - corner.x + 1) as usize];
                    *bits = change(Point::new(x, y), *bits as u8).into();
                }
                barriers.set_line(row, &line);
            }
            // Only the first barrier ever can fail, so an error leaves nothing half done.
            self.set_tile_barriers(tile, &barriers)?;
        }
        Ok(())
    }

    pub(super) fn set_tile_barriers(&mut self, tile: usize, barriers: &Barriers) -> Result<()> {
        if barriers != self.tile_barriers(tile) {
            grow(&mut self.barriers, self.layout.tiles(), NO_BARRIERS)?;
            self.barriers[tile] = *barriers;
            self.note_edit(tile, crate::Backend::fastest());
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn tile_barriers(&self, tile: usize) -> &Barriers {
        self.barriers.get(tile).unwrap_or(&NO_BARRIERS)
    }

    pub(crate) fn barrier_row(&self, run: Run) -> [u8; TILE] {
        self.tile_barriers(run.start.tile()).rows[run.start.row() + 1].map(|bits| bits as u8)
    }

    /// Whether both of the ways from one cell to another that turn only once cross a barrier.
    pub(crate) fn is_fenced_between(&self, from: Point, to: Point) -> bool {
        let crosses = |from: Point, to: Point| {
            let direction =
                usize::from(from.x == to.x) * 2 + usize::from(to.x < from.x || to.y < from.y);
            let cells = std::iter::successors(Some(from), |cell| Some(cell.step(direction)));
            cells.take_while(|&cell| cell != to).any(|cell| self.bars(cell, direction))
        };
        let turns = [Point::new(to.x, from.y), Point::new(from.x, to.y)];
        self.has_barriers() && turns.iter().all(|&turn| crosses(from, turn) || crosses(turn, to))
    }

    /// Whether any cell has a barrier.
    #[inline]
    pub fn has_barriers(&self) -> bool {
        self.barred_tiles > 0
    }
}

impl Ground for Grid {
    #[inline]
    fn weight(&self, cell: Point) -> u16 {
        self.weight_or_wall(cell)
    }

    #[inline]
    fn bars(&self, cell: Point, direction: usize) -> bool {
        self.has_barriers() && self.barriers(cell).is_some_and(|bits| bits >> direction & 1 != 0)
    }
}
