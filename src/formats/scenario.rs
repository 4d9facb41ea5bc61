//! Moving AI `.scen` files: routes on one map, each with its known optimal length.

use std::path::Path;

use super::text::{self, Line, Named, Quoted};
use super::{at, file};
use crate::error::fail;
use crate::memory::{copied, push};
use crate::{MAX_SIDE, Point, Result};

/// The columns after the bucket and the map's name.
const COLUMNS: [&str; 7] = ["width", "height", "start x", "start y", "goal x", "goal y", "length"];

/// A Moving AI scenario file.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Scenario {
    /// The map's name as the rows give it, often with folders that do not exist here.
    pub map: String,
    /// The map's number of columns.
    pub width: i32,
    /// The map's number of rows.
    pub height: i32,
    /// The rows, of which there is at least one.
    pub trials: Vec<Trial>,
}

/// One row of a [`Scenario`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Trial {
    /// Its line in the file, from 1.
    pub line: usize,
    /// Where the route starts.
    pub start: Point,
    /// Where the route ends.
    pub goal: Point,
    /// The least length in cells: 8-way, with diagonals of √2 that cut no corner.
    pub length: f64,
}

impl Scenario {
    /// Loads a `.scen` file. An error names the file, the line and the cause.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        file::read(path, file::ANY_FILE)
            .and_then(|bytes| Self::parse(&text::decode(&bytes)?))
            .map_err(|error| at(Named(path), error))
    }

    fn parse(text: &[u8]) -> Result<Self> {
        // The version line, a title and column names all end in something other than a row does.
        let is_heading = |&(_, line): &Line<'_>| {
            fields(line).rev().take(COLUMNS.len()).filter_map(text::number).count() < 4
        };
        let rows = text::lines(text).filter(|(_, line)| fields(line).next().is_some());
        let (mut scenario, mut first) = (Self::default(), None);
        for (line, row) in rows.skip_while(is_heading) {
            let (map, trial) =
                parse_row((line, row)).map_err(|error| at(format_args!("line {line}"), error))?;
            let (first_line, first_map) = *first.get_or_insert((line, map));
            if map != first_map {
                fail!(Format, "line {line}: the map or its size is not that of line {first_line}");
            }
            push(&mut scenario.trials, trial)?;
        }
        let Some((_, (name, width, height))) = first else {
            fail!(Format, "the file has no rows of bucket, map, size, start, goal and length");
        };
        let map = String::from_utf8(copied(name)?).unwrap_or_default();
        Ok(Self { map, width, height, ..scenario })
    }
}

/// A map's name, width and height.
type MapColumns<'a> = (&'a [u8], i32, i32);

fn is_separator(byte: &u8) -> bool {
    b" \t,;\"".contains(byte)
}

fn fields(row: &[u8]) -> impl DoubleEndedIterator<Item = &[u8]> {
    row.split(is_separator).filter(|field| !field.is_empty())
}

fn parse_row((line, row): Line<'_>) -> Result<(MapColumns<'_>, Trial)> {
    let count = fields(row).count();
    if count < 2 + COLUMNS.len() {
        fail!(Format, "the row has {count} columns, and needs {}", 2 + COLUMNS.len());
    }
    // From the right, since the map's name may hold spaces.
    let mut from_right = fields(row).rev();
    let mut values = [0.0; COLUMNS.len()];
    for ((value, name), field) in values.iter_mut().zip(COLUMNS).rev().zip(&mut from_right) {
        let is_cell = |value: f64| value.fract() == 0.0 && value <= MAX_SIDE.into();
        match text::number(field) {
            Some(number) if number >= 0.0 && (name == "length" || is_cell(number)) => {
                *value = number;
            }
            _ => fail!(Format, "{} is not a valid {name}", Quoted(field)),
        }
    }
    let name = from_right.next().unwrap_or_default();
    if count > 2 + COLUMNS.len() && text::number(name).is_some() {
        fail!(Format, "the row has too many numbers; a decimal comma would cause that");
    }
    let [width, height, start_x, start_y, goal_x, goal_y, _] = values.map(|value| value as i32);
    if start_x.max(goal_x) >= width || start_y.max(goal_y) >= height {
        fail!(Format, "the start or the goal is off the {width} x {height} map");
    }
    let (start, goal) = (Point::new(start_x, start_y), Point::new(goal_x, goal_y));
    let name = name_of_map(row, count - 1 - COLUMNS.len());
    Ok(((name, width, height), Trial { line, start, goal, length: values[6] }))
}

/// The text of the `count` fields after the bucket.
fn name_of_map(row: &[u8], count: usize) -> &[u8] {
    let offset = |field: &[u8]| field.as_ptr().addr() - row.as_ptr().addr();
    let start = fields(row).nth(1).map_or(0, offset);
    &row[start..fields(row).nth(count).map_or(start, |last| offset(last) + last.len())]
}
