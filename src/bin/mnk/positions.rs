//! Between the user's positions and cells.

use moonnavkit::{Frame, HexLayout, Map, Point};

use crate::arguments::{self, PlanArguments, Position};
use crate::input::has_frame;
use crate::outcome::{Failure, Outcome};

pub fn centre_in(frame: Frame, layout: Option<HexLayout>, cell: Point) -> [f64; 2] {
    layout.map_or(frame.cell_to_world(cell), |layout| frame.hex_to_world(layout, cell))
}

pub fn cell_at(position: Position, map: &Map, arguments: &PlanArguments) -> Outcome<Point> {
    let Position([x, y]) = position;
    if arguments.metres {
        let (frame, off_any_map) = (map.grid.frame(), Point::new(-1, -1));
        let cell = match hex_layout(arguments) {
            Some(layout) => frame.world_to_hex(layout, [x, y]),
            None => frame.world_to_cell([x, y]),
        };
        Ok(cell.unwrap_or(off_any_map))
    } else if x.fract() == 0.0 && y.fract() == 0.0 {
        Ok(Point::new(x as i32, y as i32))
    } else {
        let advice = if has_frame(map) { "; for metres, add --metres" } else { "" };
        Err(Failure::bad_input(format!("{position} is not a whole cell{advice}")))
    }
}

/// There is none unless the cells are hexes.
pub fn hex_layout(arguments: &PlanArguments) -> Option<HexLayout> {
    (arguments.movement == arguments::Movement::Hex).then_some(match arguments.hex_layout {
        None | Some(arguments::HexLayout::OddRows) => HexLayout::OddRows,
        Some(arguments::HexLayout::EvenRows) => HexLayout::EvenRows,
        Some(arguments::HexLayout::OddColumns) => HexLayout::OddColumns,
        Some(arguments::HexLayout::EvenColumns) => HexLayout::EvenColumns,
        Some(arguments::HexLayout::Axial) => HexLayout::Axial,
    })
}
