//! CSV and TSV: a number for each cell, which is a weight or marks a wall.

mod cells;
mod number;
mod table;

use super::LoadOptions;
use crate::error::fail;
use crate::{Grid, Result};
use table::Table;

/// How a mask's -1 is stored. Tile ids are stored as something less.
const NO_TILE: u16 = u16::MAX;

pub(super) fn parse(text: &[u8], options: LoadOptions) -> Result<Grid> {
    if options.wall_mask == Some(true) {
        let table = Table::read(text, tile)?;
        // Tiled's CSV export counts tiles from 0, and its other formats from 1.
        let open = if table.values.contains(&NO_TILE) { NO_TILE } else { 0 };
        if open == 0 {
            refuse_weights(&table)?;
        }
        return table.grid(|value| options.open_if(value == open));
    }
    let table = Table::read(text, weight)?;
    if options.wall_mask.is_none() {
        refuse_mask(&table)?;
        refuse_column_numbers(&table)?;
    }
    table.grid(|weight| weight)
}

fn weight(value: i64) -> Result<u16> {
    match u16::try_from(value) {
        Ok(weight) => Ok(weight),
        // Tiled marks a flipped tile in the top four bits of its id.
        Err(_) if !(0..1 << 28).contains(&value) => fail!(
            Format,
            "{value} is not a weight; if this is a wall mask, as Tiled exports, \
             set the option wall_mask"
        ),
        Err(_) => fail!(Format, "{value} is above the greatest weight, {}", u16::MAX),
    }
}

fn tile(value: i64) -> Result<u16> {
    Ok(if value == -1 { NO_TILE } else { value.unsigned_abs().min((NO_TILE - 1).into()) as u16 })
}

fn refuse_mask(table: &Table) -> Result<()> {
    let mostly_zero = 2 * table.count(0) > table.values.len();
    let has_tile_ids = table.count(1) == 0 && table.count(0) < table.values.len();
    if mostly_zero && (has_tile_ids || table.border().all(|value| value != 0)) {
        let sign = if has_tile_ids { "none is 1" } else { "none of those is on the border" };
        fail!(
            Format,
            "most cells are 0 and {sign}, so 0 may mean open ground; \
             if it does set the option wall_mask, and if 0 is a wall turn wall_mask off"
        );
    }
    Ok(())
}

fn refuse_weights(table: &Table) -> Result<()> {
    let (cells, zeros, ones) = (table.values.len(), table.count(0), table.count(1));
    let is_graded = ones > 0 && zeros + ones < cells;
    if zeros == 0 || (is_graded && 3 * zeros < cells) {
        fail!(
            Format,
            "only {zeros} of {cells} cells would be open, so these look like weights; \
             drop the option wall_mask, or write open cells as -1"
        );
    }
    Ok(())
}

/// pandas writes such a row unless told not to.
fn refuse_column_numbers(table: &Table) -> Result<()> {
    let first_row = table.values[..table.width].iter().copied();
    if table.width >= 5 && first_row.map(usize::from).eq(0..table.width) {
        fail!(
            Format,
            "line {}: the row counts up from 0 like column numbers; \
             delete it, or if these are weights turn wall_mask off",
            table.first_line
        );
    }
    Ok(())
}
