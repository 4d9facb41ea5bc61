//! Reading a sheet's rows of numbers, which must form a rectangle.

use super::cells::Cells;
use super::in_cell;
use super::number::cell_value;
use crate::error::fail;
use crate::formats::notes::{Notes, note};
use crate::formats::table::Table;
use crate::formats::{LoadOptions, at, checked_size};
use crate::{Error, ErrorKind, Result};

/// What was seen of a row, whose values have gone to the table.
#[derive(Clone, Copy, Default)]
struct Row {
    line: usize,
    /// The columns before the numbers.
    margin: usize,
    filled: usize,
    columns: usize,
    first_value: f64,
    last_value: f64,
    /// What each value adds to the one before, if that is the same for all and not 0.
    step: Option<f64>,
}

pub(super) fn read(
    cells: &mut Cells<'_>,
    label_column: Option<usize>,
    options: LoadOptions,
    notes: &mut Notes,
) -> Result<Table> {
    let (mut table, mut first_row, mut height) = (Table::new(options), None, 0);
    let (mut rows_count_up, mut fewest_columns) = (true, usize::MAX);
    // In a map of a slope, the second row goes up in steps too.
    let mut first_stands_out = false;
    while let Some(place) = cells.next_row() {
        let row = read_row(cells, place.line, label_column, options, &mut table)?;
        if row.filled == 0 {
            continue;
        }
        let first = *first_row.get_or_insert(row);
        row.check_against(&first)?;
        first_stands_out |= height == 1 && row.step.is_none();
        rows_count_up &= row.first_value == first.first_value + height as f64;
        (height, fewest_columns) = (height + 1, fewest_columns.min(row.columns));
        checked_size(row.filled, height)
            .map_err(|error| at(format_args!("line {}", row.line), error))?;
    }
    let Some(first) = first_row else { fail!(Format, "the file has no rows of numbers") };
    table.width = first.filled;

    cells.report_skipped(notes)?;
    let before = first.margin - usize::from(label_column.is_some_and(|at| at <= first.margin));
    let after = fewest_columns - first.margin - first.filled;
    if before + after > 0 {
        note!(
            notes,
            Skipped,
            "empty columns are skipped: {before} before the numbers and {after} after them"
        );
    }
    if label_column.is_none() && options.wall_mask != Some(false) {
        if first_stands_out || (first.first_value, first.step) == (0.0, Some(1.0)) {
            first.question_column_numbers(options, notes)?;
        }
        if rows_count_up && height >= 3 && matches!(first.first_value, 0.0 | 1.0) {
            let column = first.margin + 1;
            note!(
                notes,
                LikelyLabels,
                "column {column} is read as cells, but counts up like row numbers"
            );
        }
    }
    Ok(table)
}

fn read_row(
    cells: &mut Cells<'_>,
    line: usize,
    label_column: Option<usize>,
    options: LoadOptions,
    table: &mut Table,
) -> Result<Row> {
    let (mut row, mut label) = (Row { line, ..Row::default() }, None);
    let (delimiter, expects_fractions) = (cells.delimiter, options.scale() >= Some(1.0));
    row.columns = cells.read_row(|column, cell| {
        if Some(column) == label_column {
            label = Some(column);
            return Ok(());
        }
        if row.filled > 0 && column != row.margin + row.filled + 1 {
            return Err(empty(line, row.margin + row.filled + 1));
        }
        let value = cell_value(cell, delimiter, expects_fractions)
            .and_then(|value| table.push(value, cell).map(|()| value))
            .map_err(|error| in_cell(line, column, error))?;
        if row.filled == 0 {
            (row.margin, row.first_value) = (column - 1, value);
        }
        let step = Some(value - row.last_value).filter(|&step| step != 0.0);
        row.step = step.filter(|_| row.filled == 1 || row.step == step);
        (row.last_value, row.filled) = (value, row.filled + 1);
        Ok(())
    })?;
    match label {
        Some(column) if row.filled == 0 || row.margin > column => Err(empty(line, column + 1)),
        _ => Ok(row),
    }
}

impl Row {
    fn check_against(&self, first: &Self) -> Result<()> {
        let Self { line, margin, filled, columns, .. } = *self;
        if margin != first.margin {
            let line = if margin > first.margin { line } else { first.line };
            return Err(empty(line, margin.min(first.margin) + 1));
        }
        if filled < first.filled && columns >= margin + first.filled {
            return Err(empty(line, margin + filled + 1));
        }
        if filled != first.filled {
            let (first_line, width) = (first.line, first.filled);
            fail!(
                Format,
                "line {line}: the row has {filled} cells, but line {first_line} has {width}"
            );
        }
        Ok(())
    }

    /// pandas and R number the columns, and do not always leave a sign that they did.
    fn question_column_numbers(&self, options: LoadOptions, notes: &mut Notes) -> Result<()> {
        let Self { line, first_value, filled, step, .. } = *self;
        if step > Some(0.0) && filled >= 5 && options.wall_mask.is_none() {
            fail!(
                Format,
                "line {line}: the row counts up from {first_value} like a header of column numbers; \
                 delete it, or if these are weights turn wall_mask off"
            );
        }
        if step == Some(1.0) && filled >= 3 {
            note!(
                notes,
                LikelyLabels,
                "line {line} is read as cells, but counts up like a header of column numbers"
            );
        }
        Ok(())
    }
}

fn empty(line: usize, column: usize) -> Error {
    in_cell(line, column, Error::new(ErrorKind::Format, format_args!("the cell is empty")))
}
