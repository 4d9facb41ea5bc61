//! A grid whose walls remember their weights, as those of `AStarGrid2D` do.

use moonnavkit::{BLOCKED, Grid, Rect};

use crate::buffer::filled;
use crate::failure::Outcome;
use crate::placement::cell_count;

pub struct Terrain {
    pub grid: Grid,
    /// Row by row, the weight that each wall gets when it is opened.
    open_weights: Vec<u16>,
    /// Weights have been painted straight onto the grid since it was last brought up to date.
    pub is_painted: bool,
}

pub struct Cell {
    pub weight: u16,
    pub is_solid: bool,
}

impl Cell {
    /// Takes the library's weight, in which 0 is a wall.
    pub fn set(&mut self, weight: u16) {
        match weight {
            BLOCKED => self.is_solid = true,
            _ => *self = Self { weight, is_solid: false },
        }
    }
}

impl Terrain {
    pub fn new(width: i32, height: i32) -> Outcome<Self> {
        let grid = Grid::new(width, height)?;
        Ok(Self { open_weights: filled(cell_count(grid.bounds()), 1)?, grid, is_painted: false })
    }

    /// The cell at the corner of `area`, which must be on the grid.
    pub fn first_cell(&self, area: Rect) -> Cell {
        let weight = self.grid.weight((area.x, area.y).into()).unwrap_or(BLOCKED);
        self.cell(self.index(area.x, area.y), weight)
    }

    /// The weights of `area` row by row, with 0 for a wall.
    pub fn read(&self, area: Rect) -> Outcome<Vec<u16>> {
        let mut weights = filled(cell_count(area), BLOCKED)?;
        self.grid.read_weights(area, &mut weights, 0)?;
        Ok(weights)
    }

    /// The reverse of [`Self::read`]. There must be a weight for every cell.
    pub fn write(&mut self, area: Rect, weights: &[u16]) -> Outcome<()> {
        self.edit(area, |index, cell| cell.set(weights[index]))
    }

    /// Hands each cell of `area` to `change`, with its index in the area.
    pub fn edit(&mut self, area: Rect, change: impl Fn(usize, &mut Cell)) -> Outcome<()> {
        let mut weights = self.read(area)?;
        let columns = area.x..area.x + area.width;
        let cells =
            (area.y..area.y + area.height).flat_map(|y| columns.clone().map(move |x| (x, y)));
        for (index, ((x, y), weight)) in cells.zip(&mut weights).enumerate() {
            let slot = self.index(x, y);
            let mut cell = self.cell(slot, *weight);
            change(index, &mut cell);
            self.open_weights[slot] = cell.weight;
            *weight = if cell.is_solid { BLOCKED } else { cell.weight };
        }
        Ok(self.grid.write_weights(area, &weights, 0)?)
    }

    /// Call it before walls are put straight onto the grid.
    pub fn remember_weights(&mut self) -> Outcome<()> {
        if std::mem::take(&mut self.is_painted) {
            self.edit(self.grid.bounds(), |_, _| {})
        } else {
            Ok(())
        }
    }

    fn cell(&self, slot: usize, weight: u16) -> Cell {
        let is_solid = weight == BLOCKED;
        Cell { weight: if is_solid { self.open_weights[slot] } else { weight }, is_solid }
    }

    fn index(&self, x: i32, y: i32) -> usize {
        y as usize * self.grid.width() as usize + x as usize
    }
}
