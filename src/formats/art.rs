//! Maps drawn with a character for each cell: text art, and the body of a Moving AI map.

use super::detect::is_mostly_drawn;
use super::text::{Line, first_character, lines};
use super::{LoadOptions, at, checked_size};
use crate::error::fail;
use crate::memory::push;
use crate::{Grid, Result};

pub(super) struct Legend {
    pub open: &'static [u8],
    pub walls: &'static [u8],
    /// Both lists, as a message shows them.
    pub listed: &'static str,
}

const ART: Legend = Legend { open: b".", walls: b"#", listed: "# (a wall) or . (open)" };

impl Legend {
    pub fn check_row(&self, (number, row): Line<'_>) -> Result<()> {
        let is_known = |cell| self.open.iter().chain(self.walls).any(|known| known == cell);
        if let Some(column) = row.iter().position(|cell| !is_known(cell)) {
            let (cell, column) = (first_character(&row[column..]), column + 1);
            fail!(Format, "line {number}, column {column}: {cell} is not {}", self.listed);
        }
        Ok(())
    }

    /// The grid of rows that have been checked, and are of one length.
    pub fn grid(&self, rows: &[&[u8]], options: LoadOptions) -> Result<Grid> {
        let layout = checked_size(rows.first().map_or(0, |row| row.len()), rows.len())?;
        let mut weights = [options.open_if(false); 256];
        self.open.iter().for_each(|&cell| weights[usize::from(cell)] = options.open_if(true));
        let mut grid = Grid::blocked(layout.width, layout.height)?;
        grid.edit_from_rows(grid.bounds(), |row| rows[row], |cell| weights[usize::from(cell)]);
        Ok(grid)
    }
}

pub(super) fn parse(text: &[u8], options: LoadOptions) -> Result<Grid> {
    let (mut rows, mut first_row) = (Vec::new(), None);
    for (number, row) in lines(text).skip_while(|(_, line)| is_title(line)) {
        let (first_number, width) = *first_row.get_or_insert((number, row.len()));
        checked_size(width, rows.len() + 1)
            .map_err(|error| at(format_args!("line {number}"), error))?;
        ART.check_row((number, row))?;
        if row.len() != width {
            let length = row.len();
            fail!(
                Format,
                "line {number}: the row has {length} cells, but line {first_number} has {width}"
            );
        }
        push(&mut rows, row)?;
    }
    ART.grid(&rows, options)
}

/// A row with markers in it, such as `S.G`, must not pass for a title and go missing.
fn is_title(line: &[u8]) -> bool {
    let is_lettered = |byte: &u8| byte.is_ascii_lowercase() || !byte.is_ascii();
    let has_word = line.windows(2).any(|pair| pair.iter().all(is_lettered));
    !is_mostly_drawn(line) && (has_word || !line.iter().any(|byte| b"#.".contains(byte)))
}
