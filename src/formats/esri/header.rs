//! A raster's header: its size, its place and its no-data value.

use std::iter::Peekable;

use super::words::{is_no_data, is_separator, values};
use crate::error::fail;
use crate::formats::notes::{Notes, SkippedLines, note};
use crate::formats::stated_side;
use crate::formats::text::{Line, Quoted, decimal, trim};
use crate::{Frame, Result};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Key {
    Columns,
    Rows,
    XCorner,
    XCentre,
    YCorner,
    YCentre,
    CellSize,
    CellWidth,
    CellHeight,
    NoData,
}

const KEYS: [(&str, Key); 10] = [
    ("ncols", Key::Columns),
    ("nrows", Key::Rows),
    ("xllcorner", Key::XCorner),
    ("xllcenter", Key::XCentre),
    ("yllcorner", Key::YCorner),
    ("yllcenter", Key::YCentre),
    ("cellsize", Key::CellSize),
    ("dx", Key::CellWidth),
    ("dy", Key::CellHeight),
    ("nodata_value", Key::NoData),
];

/// A cell is square if its sides differ by no more than this share.
const SQUARE: f64 = 1e-3;

/// A coordinate of the lower left cell, and how many cells it lies inside the raster's edge.
type Anchor = (f64, f64);

#[derive(Default)]
pub(super) struct Header<'a> {
    pub width: Option<usize>,
    pub height: Option<usize>,
    x: Option<Anchor>,
    y: Option<Anchor>,
    cell_size: Option<f64>,
    /// GDAL writes these in its place if they differ, however slightly.
    cell_sides: [Option<f64>; 2],
    /// As written, since it need not be a number.
    pub no_data: Option<&'a [u8]>,
    pub last_line: usize,
}

/// A key and its value. A line may hold several, and even cells after them.
#[derive(Clone, Copy)]
struct Entry<'a> {
    name: &'static str,
    key: Key,
    value: &'a [u8],
    /// What follows on its line.
    rest: &'a [u8],
}

impl<'a> Entry<'a> {
    fn starting(text: &'a [u8]) -> Option<Self> {
        let (word, after) = first_word(text, true);
        let &(name, key) =
            KEYS.iter().find(|(name, _)| word.eq_ignore_ascii_case(name.as_bytes()))?;
        // A comma is a decimal mark, unless one follows the key too.
        let (value, rest) = first_word(after, after.starts_with(b","));
        Some(Self { name, key, value: value.strip_suffix(b",").unwrap_or(value), rest })
    }
}

fn entries(line: &[u8]) -> impl Iterator<Item = Entry<'_>> {
    std::iter::successors(Entry::starting(line), |entry| Entry::starting(entry.rest))
}

fn first_word(text: &[u8], ends_at_comma: bool) -> (&[u8], &[u8]) {
    let text = &text[text.iter().take_while(|&&byte| is_separator(byte, true)).count()..];
    let length = text.iter().take_while(|&&byte| !is_separator(byte, ends_at_comma)).count();
    (trim(&text[..length]), &text[length..])
}

pub(in crate::formats) fn has_header<'a>(lines: impl Iterator<Item = &'a [u8]> + Clone) -> bool {
    [Key::Columns, Key::Rows].into_iter().all(|wanted| {
        let mut all = lines.clone().flat_map(entries);
        all.any(|entry| entry.key == wanted && entry.value.first().is_some_and(u8::is_ascii_digit))
    })
}

impl<'a> Header<'a> {
    /// Reads up to the first cell.
    pub fn read(
        lines: &mut Peekable<impl Iterator<Item = Line<'a>>>,
        notes: &mut Notes,
    ) -> Result<Self> {
        let (mut header, mut unknown) = (Self::default(), SkippedLines::default());
        while let Some((number, line)) = lines.peek_mut() {
            for entry in entries(line) {
                header.set(entry, *number)?;
                (*line, header.last_line) = (trim(entry.rest), *number);
            }
            if header.is_ended_by(line)? {
                break;
            }
            if header.last_line != *number || values(line, true).next().is_some() {
                unknown.add((*number, line));
            }
            header.last_line = *number;
            lines.next();
        }
        unknown.report("no part of the header", notes)?;
        Ok(header)
    }

    fn is_ended_by(&self, line: &[u8]) -> Result<bool> {
        let Some(first) = values(line, true).next() else { return Ok(false) };
        let is_gap = is_no_data(first, self.no_data.unwrap_or_default());
        let has_size = self.width.is_some() && self.height.is_some();
        Ok(has_size && (is_gap || decimal(first)?.is_some()))
    }

    fn set(&mut self, Entry { name, key, value, .. }: Entry<'a>, line: usize) -> Result<()> {
        let is_length = matches!(key, Key::CellSize | Key::CellWidth | Key::CellHeight);
        let number = || match decimal(value)? {
            Some(size) if is_length && size <= 0.0 => {
                fail!(Format, "line {line}: the {name} is {}, not above 0", Quoted(value))
            }
            Some(number) => Ok(number),
            None => fail!(Format, "line {line}: the {name} is {}, not a number", Quoted(value)),
        };
        let inset = if matches!(key, Key::XCentre | Key::YCentre) { 0.5 } else { 0.0 };
        let is_repeat = match key {
            Key::Columns => self.width.replace(stated_side(name, (line, value))?).is_some(),
            Key::Rows => self.height.replace(stated_side(name, (line, value))?).is_some(),
            Key::XCorner | Key::XCentre => self.x.replace((number()?, inset)).is_some(),
            Key::YCorner | Key::YCentre => self.y.replace((number()?, inset)).is_some(),
            Key::CellSize => self.cell_size.replace(number()?).is_some(),
            Key::CellWidth => self.cell_sides[0].replace(number()?).is_some(),
            Key::CellHeight => self.cell_sides[1].replace(number()?).is_some(),
            Key::NoData => self.no_data.replace(value).is_some(),
        };
        if is_repeat {
            fail!(Format, "line {line}: the {name} repeats what an earlier line gave");
        }
        Ok(())
    }

    /// Rows run south and a frame cannot mirror, so the world's y is the northing negated.
    pub fn frame(&self, height: usize, notes: &mut Notes) -> Result<Frame> {
        let sides = self.cell_sides.map(|side| self.cell_size.or(side));
        let (Some(x), Some(y), [Some(dx), Some(dy)]) = (self.x, self.y, sides) else {
            note!(
                notes,
                Skipped,
                "the raster's place is skipped, as its header lacks an origin or a cellsize"
            );
            return Ok(Frame::default());
        };
        // No row may be misplaced by half a cell, either.
        if (dx - dy).abs() > dx * SQUARE.min(0.5 / height as f64) {
            note!(
                notes,
                Skipped,
                "the raster's place is skipped, as its cells are {dx:?} by {dy:?}; \
                 resample it to square ones"
            );
            return Ok(Frame::default());
        }
        let [west, south] = [x, y].map(|(coordinate, inset)| coordinate - inset * dx);
        let north = south + height as f64 * dx;
        if !(west.is_finite() && north.is_finite()) {
            fail!(Format, "line {}: the header's coordinates are too large", self.last_line);
        }
        Frame::new([west, 0.0 - north], dx)
    }
}
