//! ESRI ASCII rasters: a header of keys and values, then the cells, row by row from the top.

mod header;
mod words;

pub(super) use header::has_header;

use super::notes::{Notes, SkippedLines};
use super::table::Table;
use super::text::{Quoted, decimal, lines};
use super::{LoadOptions, at, checked_size};
use crate::error::fail;
use crate::{Grid, Result};
use header::Header;
use words::{is_no_data, values};

pub(super) fn parse(text: &[u8], options: LoadOptions, notes: &mut Notes) -> Result<Grid> {
    let mut lines = lines(text).peekable();
    let header = Header::read(&mut lines, notes)?;
    let mut last_line = header.last_line;
    let (Some(width), Some(height)) = (header.width, header.height) else {
        let missing = if header.width.is_none() { "ncols" } else { "nrows" };
        fail!(Format, "the header gives no {missing}");
    };
    let size = checked_size(width, height);
    let cells = size.map_err(|error| at(format_args!("line {last_line}"), error))?.cells();
    // A comma is a decimal mark, unless a spreadsheet has put one between all the cells.
    let commas_part_cells = lines
        .peek()
        .is_some_and(|(_, row)| row.contains(&b',') && values(row, true).count() == width);
    let no_data_text = header.no_data.unwrap_or(b"-9999");
    let no_data = decimal(no_data_text)?.unwrap_or(f64::NAN);

    let (mut table, mut comments) = (Table::new(options), SkippedLines::default());
    table.width = width;
    // Rows may be wrapped at any length, so only the count of all values can be checked.
    for (number, line) in lines {
        if line.starts_with(b"#") {
            comments.add((number, line));
            continue;
        }
        for (index, text) in values(line, commas_part_cells).enumerate() {
            if table.cells() == cells {
                fail!(Format, "line {number}: more values than the {width} x {height} stated");
            }
            push_value(&mut table, text, (no_data, no_data_text))
                .map_err(|error| at(format_args!("line {number}, column {}", index + 1), error))?;
        }
        last_line = number;
    }
    if table.cells() < cells {
        let found = table.cells();
        fail!(Format, "line {last_line}: the file ends after {found} of {width} x {height} values");
    }
    comments.report("comment text", notes)?;
    let mut grid = table.grid(notes)?;
    grid.set_frame(header.frame(height, notes)?);
    Ok(grid)
}

fn push_value(table: &mut Table, text: &[u8], (no_data, no_data_text): (f64, &[u8])) -> Result<()> {
    match decimal(text)? {
        // A raster of single precision may spell the value at greater length in one place.
        Some(value) if value as f32 == no_data as f32 => table.push_no_data(no_data),
        Some(value) => table.push(value, text),
        None if is_no_data(text, no_data_text) => table.push_no_data(f64::NAN),
        None => fail!(Format, "{} is not a number", Quoted(text)),
    }
}
