//! Translates Godot's ids and positions to the library's cells, which start at (0, 0).

use godot::prelude::*;
use moonnavkit::{Frame, HexLayout, Point, Rect};

use crate::buffer::filled;
use crate::failure::{Failure, Outcome};

#[derive(Clone, Copy, PartialEq)]
pub struct Placement {
    pub region: Rect2i,
    pub cell_size: f32,
    /// The centre of the cell whose id is (0, 0), as in `AStarGrid2D`.
    pub offset: Vector2,
    /// How the ids of hex cells are staggered, or `None` for squares.
    pub hex: Option<HexLayout>,
}

impl Default for Placement {
    fn default() -> Self {
        Self { region: Rect2i::default(), cell_size: 1.0, offset: Vector2::ZERO, hex: None }
    }
}

impl Placement {
    /// Checks a script's values. The library checks the region's size when it makes the grid.
    pub fn new(region: Rect2i, cell_size: Vector2, offset: Vector2) -> Outcome<Self> {
        let Rect2i { position, size } = region;
        if position.x.checked_add(size.x).and(position.y.checked_add(size.y)).is_none() {
            return Err(Failure::invalid(format!("region {region} ends beyond the last Vector2i")));
        }
        if !(cell_size.is_finite() && cell_size.x > 0.0 && cell_size.x == cell_size.y) {
            let rule = "cells must be square, finite and larger than 0";
            return Err(Failure::invalid(format!("cell_size is {cell_size}; {rule}")));
        }
        if !offset.is_finite() {
            return Err(Failure::invalid(format!("offset is {offset}; it must be finite")));
        }
        Ok(Self { region, cell_size: cell_size.x, offset, hex: None })
    }

    pub fn frame(&self) -> Outcome<Frame> {
        let (first, size) = (self.region.position, f64::from(self.cell_size));
        let edge = |offset: f32, id: i32| f64::from(offset) + (f64::from(id) - 0.5) * size;
        Ok(Frame::new([edge(self.offset.x, first.x), edge(self.offset.y, first.y)], size)?)
    }

    /// Refuses hex cells, on which `what` has no meaning.
    pub fn check_square(&self, what: &str) -> Outcome<()> {
        match self.hex {
            Some(_) => Err(Failure::invalid(format!("{what} needs square cells, not hexes"))),
            None => Ok(()),
        }
    }

    /// How the library's cells are staggered. Its row 0 may be an odd row of ids.
    pub fn hex_of_cells(&self) -> Option<HexLayout> {
        use HexLayout::{EvenColumns, EvenRows, OddColumns, OddRows};
        let first = self.region.position;
        Some(match (self.hex?, first.x % 2 != 0, first.y % 2 != 0) {
            (OddRows, _, true) => EvenRows,
            (EvenRows, _, true) => OddRows,
            (OddColumns, true, _) => EvenColumns,
            (EvenColumns, true, _) => OddColumns,
            (same, ..) => same,
        })
    }

    /// Saturates, so that an id far off the grid never wraps onto it.
    pub fn cell(&self, id: Vector2i) -> Point {
        let first = self.region.position;
        Point::new(id.x.saturating_sub(first.x), id.y.saturating_sub(first.y))
    }

    pub fn cells_of(&self, ids: &[Vector2i]) -> Outcome<Vec<Point>> {
        let mut cells = filled(ids.len(), Point::default())?;
        cells.iter_mut().zip(ids).for_each(|(cell, &id)| *cell = self.cell(id));
        Ok(cells)
    }

    /// The id of a cell that is on the grid.
    pub fn id(&self, cell: Point) -> Vector2i {
        self.region.position + Vector2i::new(cell.x, cell.y)
    }

    pub fn position(&self, id: Vector2i) -> Vector2 {
        let Some(layout) = self.hex else { return self.offset + id.to_vector2() * self.cell_size };
        let centre = |x, y| Frame::default().hex_to_world(layout, Point::new(x, y));
        let ([x, y], [x0, y0]) = (centre(id.x, id.y), centre(0, 0));
        self.offset + Vector2::new((x - x0) as f32, (y - y0) as f32) * self.cell_size
    }

    /// Gives a function from a position to the cell under it, on the grid or not.
    pub fn locator(&self) -> Outcome<impl Fn(Vector2) -> Option<Point>> {
        let (mut frame, hex) = (self.frame()?, self.hex_of_cells());
        if let Some(layout) = hex {
            let (size, first) = (f64::from(self.cell_size), self.position(self.region.position));
            let [x, y] = Frame::new([0.0; 2], size)?.hex_to_world(layout, Point::new(0, 0));
            frame = Frame::new([f64::from(first.x) - x, f64::from(first.y) - y], size)?;
        }
        Ok(move |position: Vector2| {
            let position = [position.x.into(), position.y.into()];
            match hex {
                Some(layout) => frame.world_to_hex(layout, position),
                None => frame.world_to_cell(position),
            }
        })
    }

    pub fn id_at(&self, position: Vector2) -> Outcome<Vector2i> {
        let (first, cell) = (self.region.position, self.locator()?(position));
        cell.and_then(|Point { x, y }| {
            Some(Vector2i::new(x.checked_add(first.x)?, y.checked_add(first.y)?))
        })
        .ok_or_else(|| Failure::invalid(format!("position is {position}, which no id can name")))
    }

    pub fn contains(&self, id: Vector2i) -> bool {
        let (Point { x, y }, size) = (self.cell(id), self.region.size);
        (0..size.x).contains(&x) && (0..size.y).contains(&y)
    }

    /// The one cell of `id`, which must be on the grid.
    pub fn area_of_id(&self, id: Vector2i) -> Outcome<Rect> {
        if !self.contains(id) {
            return Err(Failure::invalid(format!("id {id} is outside the region {}", self.region)));
        }
        let Point { x, y } = self.cell(id);
        Ok(Rect::new(x, y, 1, 1))
    }

    /// The part of `region` that is on the grid.
    pub fn clipped_area(&self, region: Rect2i) -> Outcome<Rect> {
        if region.size.x < 0 || region.size.y < 0 {
            return Err(Failure::invalid(format!("region {region} has a negative size")));
        }
        let clip = |start: i32, length: i32, first: i32, side: i32| {
            let start = i64::from(start) - i64::from(first);
            let [from, to] = [start, start + i64::from(length)].map(|at| at.clamp(0, side.into()));
            (from as i32, (to - from) as i32)
        };
        let Rect2i { position: first, size } = self.region;
        let (x, width) = clip(region.position.x, region.size.x, first.x, size.x);
        let (y, height) = clip(region.position.y, region.size.y, first.y, size.y);
        Ok(Rect::new(x, y, width, height))
    }

    /// All of `region`, which must be on the grid.
    pub fn whole_area(&self, region: Rect2i) -> Outcome<Rect> {
        let area = self.clipped_area(region)?;
        if Vector2i::new(area.width, area.height) != region.size {
            let message = format!("region {region} is not within the grid's, {}", self.region);
            return Err(Failure::invalid(message));
        }
        Ok(area)
    }
}

pub fn cell_count(area: Rect) -> usize {
    area.width as usize * area.height as usize
}

pub fn widen(vector: Vector2) -> [f64; 2] {
    [vector.x.into(), vector.y.into()]
}
