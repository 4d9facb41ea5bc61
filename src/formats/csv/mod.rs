//! CSV and TSV: a number for each cell, which is a weight or marks a wall.

mod cells;
mod heading;
mod number;
mod rows;
mod xyz;

use super::notes::Notes;
use super::{LoadOptions, at};
use crate::{Error, Grid, Result};

pub(super) fn parse(text: &[u8], options: LoadOptions, notes: &mut Notes) -> Result<Grid> {
    let mut cells = cells::Cells::new(text);
    let label_column = heading::skip(&mut cells, notes)?;
    if options.wall_mask != Some(false) {
        xyz::refuse(&mut cells)?;
    }
    rows::read(&mut cells, label_column, options, notes)?.grid(notes)
}

fn in_cell(line: usize, column: usize, error: Error) -> Error {
    at(format_args!("line {line}, column {column}"), error)
}
