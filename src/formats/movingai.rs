//! Moving AI `.map` files: a header of `type`, `height` and `width`, the word `map`, then rows.

use super::LoadOptions;
use crate::error::fail;
use crate::memory::push;
use crate::tile::Layout;
use crate::{BLOCKED, Grid, Result};

const OPEN: &[u8] = b".GS";
const WALLS: &[u8] = b"@OTW";

/// A line's number, and its text without the blanks around it.
type Line<'a> = (usize, &'a [u8]);

pub(super) fn parse(bytes: &[u8], options: LoadOptions) -> Result<Grid> {
    let bytes = bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(bytes);
    let ending = if bytes.contains(&b'\n') { b'\n' } else { b'\r' };
    let lines = bytes.split(|&byte| byte == ending).map(<[u8]>::trim_ascii);
    let mut lines = (1..).zip(lines).filter(|(_, line)| !line.is_empty());

    let (mut last_line, layout) = header(&mut lines)?;
    let (width, height) = (layout.width as usize, layout.height as usize);
    // Every row is seen to be there before the grid that the header claims is allocated.
    let mut rows = Vec::new();
    for (number, row) in lines {
        if rows.len() == height {
            fail!(Format, "line {number}: more rows than the height of {height}");
        }
        if let Some(column) =
            row.iter().position(|cell| !OPEN.contains(cell) && !WALLS.contains(cell))
        {
            let (cell, column) = (row[column].escape_ascii(), column + 1);
            fail!(Format, "line {number}, column {column}: '{cell}' is not one of . G S @ O T W");
        }
        if row.len() != width {
            fail!(
                Format,
                "line {number}: the row has {} cells, but the width is {width}",
                row.len()
            );
        }
        push(&mut rows, row)?;
        last_line = number;
    }
    if rows.len() < height {
        fail!(Format, "line {last_line}: the file ends after {} of {height} rows", rows.len());
    }

    let mut grid = Grid::blocked(layout.width, layout.height)?;
    let weight = |cell: u8| if OPEN.contains(&cell) { options.free_weight } else { BLOCKED };
    grid.edit_from_rows(grid.bounds(), |row| rows[row], weight);
    Ok(grid)
}

/// Reads up to the word `map`, and returns that line's number and the size.
fn header<'a>(lines: &mut impl Iterator<Item = Line<'a>>) -> Result<(usize, Layout)> {
    let (mut width, mut height, mut last_line) = (None, None, 1);
    for (number, line) in lines {
        let (key, value) =
            line.split_at(line.iter().position(u8::is_ascii_whitespace).unwrap_or(line.len()));
        let is = |word: &str| key.eq_ignore_ascii_case(word.as_bytes());
        if is("width") {
            width = Some(side("width", (number, value), width)?);
        } else if is("height") {
            height = Some(side("height", (number, value), height)?);
        } else if is("map") && value.is_empty() {
            let (Some(width), Some(height)) = (width, height) else {
                let missing = if width.is_none() { "width" } else { "height" };
                fail!(Format, "line {number}: the header gives no {missing} before 'map'");
            };
            return match Layout::new(width, height) {
                Ok(layout) => Ok((number, layout)),
                Err(error) => fail!(Limit, "line {number}: {error}"),
            };
        } else if !is("type") {
            let found = line[..line.len().min(20)].escape_ascii();
            fail!(
                Format,
                "line {number}: expected 'type', 'height', 'width' or 'map', found '{found}'"
            );
        }
        last_line = number;
    }
    fail!(Format, "line {last_line}: the file ends before the word 'map'")
}

fn side(name: &str, (number, value): Line<'_>, earlier: Option<i32>) -> Result<i32> {
    if earlier.is_some() {
        fail!(Format, "line {number}: the {name} is given twice");
    }
    let value = value.trim_ascii();
    let shown = value[..value.len().min(20)].escape_ascii();
    match std::str::from_utf8(value).ok().and_then(|text| text.parse().ok()) {
        Some(side @ 1..) => Ok(side),
        None if value.len() > 9 && value.iter().all(u8::is_ascii_digit) => {
            fail!(
                Limit,
                "line {number}: a {name} of {shown} is past the limit of {}",
                crate::MAX_SIDE
            )
        }
        _ => fail!(Format, "line {number}: the {name} is '{shown}', not a whole number above 0"),
    }
}
