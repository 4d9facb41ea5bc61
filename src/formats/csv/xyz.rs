//! A list of points, as GDAL's XYZ driver writes, would pass for a map three cells wide.

use super::cells::Cells;
use crate::Result;
use crate::error::fail;
use crate::formats::text::decimal;

/// Whether points have come line by line, as a raster's cells do.
#[derive(Default)]
struct Scan {
    /// The last point, along its line and across the lines.
    last: Option<[f64; 2]>,
    /// Whether each of those coordinates rises.
    rises: [Option<bool>; 2],
    points: usize,
    lines: usize,
    is_broken: bool,
}

impl Scan {
    fn add(&mut self, point: [f64; 2]) {
        self.points += 1;
        let Some(last) = self.last.replace(point) else { return self.lines = 1 };
        let axis = usize::from(point[1] != last[1]);
        let rises = point[axis] > last[axis];
        self.is_broken |= point == last || *self.rises[axis].get_or_insert(rises) != rises;
        self.lines += axis;
    }

    fn is_raster(&self) -> bool {
        !self.is_broken && self.lines >= 2 && self.points >= 2 * self.lines
    }
}

/// Leaves `cells` at the row where it found them.
pub(super) fn refuse(cells: &mut Cells<'_>) -> Result<()> {
    let Some(start) = cells.next_row() else { return Ok(()) };
    let (mut by_rows, mut by_columns, mut is_list) = (Scan::default(), Scan::default(), true);
    while is_list && cells.next_row().is_some() {
        let (mut point, mut filled) = ([None; 2], 0);
        cells.read_row(|_, cell| {
            if let Some(coordinate) = point.get_mut(filled) {
                *coordinate = decimal(cell)?;
            }
            filled += 1;
            Ok(())
        })?;
        match (point, filled) {
            (_, 0) => {}
            ([Some(x), Some(y)], 3) => {
                by_rows.add([x, y]);
                by_columns.add([y, x]);
                is_list = !(by_rows.is_broken && by_columns.is_broken);
            }
            _ => is_list = false,
        }
    }
    if is_list && (by_rows.is_raster() || by_columns.is_raster()) {
        fail!(
            Format,
            "line {}: the rows are the x, y and value of points, as in GDAL's XYZ format; \
             export the raster as ESRI ASCII (AAIGrid), or if these are weights turn wall_mask off",
            start.line
        );
    }
    cells.go_to(start);
    Ok(())
}
