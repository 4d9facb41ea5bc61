//! The field of one destination and one size of body, kept as large as its followers need.

use super::destination::Destination;
use super::ground::Grounds;
use super::size::Size;
use crate::memory::push;
use crate::{BLOCKED, Field, Grid, MAX_COST, Point, Rect, Result, WayIn};

/// In cells of the lightest ground, how far a field reaches beyond its last follower.
const MARGIN: u32 = 8;

pub(super) struct Slot {
    pub key: u32,
    pub destination: Destination,
    pub size: Size,
    pub is_followed: bool,
    field: Option<Field>,
    /// The grid's bounds when the goals were listed, as those off the grid are left out.
    listed_for: Option<Rect>,
    /// The cells that the field must grow to hold.
    strays: Vec<Point>,
    /// A follower is so far from open ground that no one cell can stand for it.
    needs_everything: bool,
}

impl Slot {
    pub fn new(key: u32, destination: Destination, size: Size) -> Self {
        Self {
            key,
            destination,
            size,
            is_followed: false,
            field: None,
            listed_for: None,
            strays: Vec::new(),
            needs_everything: false,
        }
    }

    pub fn field(&self) -> Option<&Field> {
        self.field.as_ref().filter(|field| field.ready().is_ok())
    }

    pub fn take_field(&mut self) -> Option<Field> {
        self.field.take()
    }

    #[inline]
    pub fn can_grow(&self) -> bool {
        self.field.as_ref().is_some_and(|field| field.rules().ceiling < MAX_COST)
    }

    /// Takes in edits. A new field starts as small as it can be.
    pub fn repair(&mut self, ground: &Grid, make: impl FnOnce() -> Result<Field>) -> Result<()> {
        self.strays.clear();
        self.needs_everything = false;
        let field = match &mut self.field {
            Some(field) => field,
            none => none.insert(make()?),
        };
        if self.listed_for == Some(ground.bounds()) && field.ready().is_ok() {
            return field.repair(ground);
        }
        self.listed_for = None;
        field.begin(ground, &self.destination.goals(ground, self.size.standoff())?)?;
        field.cover(ground, &[], 0)?;
        self.listed_for = Some(ground.bounds());
        Ok(())
    }

    #[inline]
    pub fn note_follower(&mut self, grid: &Grid, grounds: &Grounds, at: [f32; 2]) -> Result<()> {
        let Some(field) = self.field.as_ref().filter(|_| self.can_grow()) else { return Ok(()) };
        let [x, y] = grid.frame().world_to_grid(at.map(f64::from));
        let cell = Point::new(x as i32, y as i32);
        if x >= 0.0 && y >= 0.0 && field.cost(cell)?.is_none() && grid.bounds().contains(cell) {
            self.note_stray(grid, grounds.get(grid, self.size), cell)?;
        }
        Ok(())
    }

    /// Covering passes over blocked cells, so an agent on one counts as being where it will come out.
    fn note_stray(&mut self, grid: &Grid, ground: &Grid, cell: Point) -> Result<()> {
        let is_open = |cell| ground.weight_or_wall(cell) != BLOCKED;
        let way_out = || WayIn::find(grid, cell, WayIn::NEAR, |to| is_open(to).then_some(0)).last();
        let is_held = |cell| self.field().is_some_and(|field| field.cost(cell) != Ok(None));
        match Some(cell).filter(|&cell| is_open(cell)).or_else(way_out) {
            Some(open) if is_held(open) => {}
            Some(open) => push(&mut self.strays, open)?,
            None => self.needs_everything = true,
        }
        Ok(())
    }

    pub fn reach_the_strays(&mut self, ground: &Grid) -> Result<()> {
        match &mut self.field {
            Some(field) if self.needs_everything => {
                field.extend_without_overflow(ground, &[], MAX_COST)
            }
            Some(field) if !self.strays.is_empty() => {
                let margin = MARGIN * field.rules().straight * u32::from(ground.lightest());
                field.extend_without_overflow(ground, &self.strays, margin)
            }
            _ => Ok(()),
        }
    }
}
