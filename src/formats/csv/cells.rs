//! Cutting delimited text into cells.

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use crate::formats::detect::is_numbers;
use crate::formats::text::{lines, trim};

/// Longer than any number. The rest of a longer cell is dropped.
pub(super) const MAX_CELL_BYTES: usize = 64;
/// With room for the blanks around a cell, which do not count towards its length.
const BUFFER_BYTES: usize = 2 * MAX_CELL_BYTES;

pub(super) struct Cells<'a> {
    pub delimiter: u8,
    reader: Reader,
    text: &'a [u8],
    offset: usize,
    /// An offset, and the line that it is on.
    counted: (usize, usize),
    buffer: [u8; BUFFER_BYTES],
}

pub(super) struct Cell<'a> {
    pub text: &'a [u8],
    pub ends_row: bool,
}

impl<'a> Cells<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        let delimiter = delimiter(text);
        let reader = ReaderBuilder::new().delimiter(delimiter).build();
        Self { delimiter, reader, text, offset: 0, counted: (0, 1), buffer: [0; BUFFER_BYTES] }
    }

    /// Between rows: the line on which the next one starts, if there is one.
    pub fn next_line(&mut self) -> Option<usize> {
        let is_break = |byte: &u8| matches!(byte, b'\r' | b'\n');
        let start = self.offset + self.text[self.offset..].iter().position(|b| !is_break(b))?;
        let (from, line) = self.counted;
        let breaks = self.text[from..=start].windows(2);
        let breaks = breaks.filter(|pair| is_break(&pair[0]) && *pair != b"\r\n").count();
        self.counted = (start, line + breaks);
        Some(line + breaks)
    }

    pub fn next(&mut self) -> Cell<'_> {
        let mut length = 0;
        loop {
            let mut overflow = [0; MAX_CELL_BYTES];
            let out =
                if length < BUFFER_BYTES { &mut self.buffer[length..] } else { &mut overflow };
            let (result, read, written) = self.reader.read_field(&self.text[self.offset..], out);
            self.offset += read;
            length = BUFFER_BYTES.min(length + written);
            if length >= MAX_CELL_BYTES {
                length = shorten_line_ends(&mut self.buffer[..length]);
            }
            if length == BUFFER_BYTES {
                length = drop_padding(&mut self.buffer);
            }
            let ends_row = match result {
                ReadFieldResult::Field { record_end } => record_end,
                ReadFieldResult::End => true,
                ReadFieldResult::InputEmpty | ReadFieldResult::OutputFull => continue,
            };
            let text = &self.buffer[..length];
            let text = if length < BUFFER_BYTES { bare(text) } else { text };
            return Cell { text: &text[..text.len().min(MAX_CELL_BYTES)], ends_row };
        }
    }
}

/// Turns CRLF into LF, so that a long cell is cut at the same place with either. Returns the new
/// length.
#[cold]
fn shorten_line_ends(cell: &mut [u8]) -> usize {
    let mut length = 0;
    for index in 0..cell.len() {
        let is_kept = !cell[index..].starts_with(b"\r\n");
        cell[length] = cell[index];
        length += usize::from(is_kept);
    }
    length
}

/// Returns the new length. Two blanks stay at the end, to part it from any text still to come.
#[cold]
fn drop_padding(cell: &mut [u8]) -> usize {
    let start = cell.len() - cell.trim_ascii_start().len();
    let end = (start + cell.trim_ascii().len() + 2).min(cell.len());
    cell.copy_within(start..end, 0);
    end - start
}

/// After a space, quotes are part of the cell as far as the CSV rules go.
fn bare(text: &[u8]) -> &[u8] {
    match trim(text) {
        [b'"', inner @ .., b'"'] | [b'\'', inner @ .., b'\''] | [b'\'', inner @ ..] => trim(inner),
        text => text,
    }
}

/// Judged by rows of numbers, since a title may hold any punctuation.
fn delimiter(text: &[u8]) -> u8 {
    let rows = lines(text).map(|(_, line)| line).take(100);
    let sample = rows.clone().filter(|row| is_numbers(row)).last().or(rows.last());
    // A comma is the decimal mark where semicolons or tabs are used.
    b";\t,| "
        .iter()
        .copied()
        .find(|mark| sample.is_some_and(|row| row.contains(mark)))
        .unwrap_or(b',')
}
