//! The grids on which fields are built: one for each size of body, with the holders marked on it.

use super::size::Size;
use crate::crowd::{Agents, followers, holder_weight, present};
use crate::memory::push;
use crate::{Clearance, ClearanceOptions, Grid, Point, Result};

#[derive(Default)]
pub(super) struct Grounds(Vec<Ground>);

struct Ground {
    size: Size,
    /// There is none for bodies up to a cell wide.
    clearance: Option<Clearance>,
    /// There are none until an agent holds.
    marks: Option<Marks>,
    /// Whether holders have been looked for since it was made.
    has_seen_holders: bool,
}

struct Marks {
    /// Sorted, as y and x.
    cells: Vec<[u16; 2]>,
    spare: Vec<[u16; 2]>,
    weight: u16,
    overlay: Grid,
    /// The ground with the overlay on it.
    marked: Grid,
}

impl Grounds {
    /// Brings the grounds of these sizes up to date with `grid`, and with the holders if `are_due`.
    pub fn update(
        &mut self,
        grid: &Grid,
        sizes: impl Iterator<Item = Size>,
        agents: &impl Agents,
        are_due: bool,
    ) -> Result<()> {
        for size in sizes {
            if !self.0.iter().any(|ground| ground.size == size) {
                let ground = Ground { size, clearance: None, marks: None, has_seen_holders: false };
                push(&mut self.0, ground)?;
            }
        }
        self.0.iter_mut().try_for_each(|ground| ground.update(grid, agents, are_due))
    }

    /// What [`Self::update`] last made.
    pub fn get<'a>(&'a self, grid: &'a Grid, size: Size) -> &'a Grid {
        match self.0.iter().find(|ground| ground.size == size) {
            Some(Ground { marks: Some(marks), .. }) => &marks.marked,
            Some(Ground { clearance: Some(clearance), .. }) => clearance.grid(),
            _ => grid,
        }
    }

    pub fn retain(&mut self, is_in_use: impl Fn(Size) -> bool) {
        self.0.retain(|ground| is_in_use(ground.size));
    }
}

impl Ground {
    fn update(&mut self, grid: &Grid, agents: &impl Agents, are_due: bool) -> Result<()> {
        self.update_clearance(grid)?;
        let plain = self.clearance.as_ref().map_or(grid, Clearance::grid);
        let weight = holder_weight(grid.lightest().into());
        let is_outdated =
            |marks: &mut Marks| marks.overlay.bounds() != grid.bounds() || marks.weight != weight;
        self.has_seen_holders &= self.marks.take_if(is_outdated).is_none();
        if are_due || !self.has_seen_holders {
            let radii = followers(agents).map(|(_, agent)| agent.radius);
            let widest = radii.filter(|&radius| self.size.fits(grid, radius)).fold(0.0, f32::max);
            let radius = widest / grid.frame().cell_size() as f32;
            let holders = present(agents).filter(|(_, agent)| agent.is_holding());
            let mut cells =
                holders.flat_map(|(_, holder)| holder.footprint(grid, radius)).peekable();
            if self.marks.is_none() && cells.peek().is_some() {
                self.marks = Some(Marks::new(plain, weight)?);
            }
            if let Some(marks) = &mut self.marks {
                marks.replace(cells)?;
            }
            self.has_seen_holders = true;
        }
        let mut marks = self.marks.iter_mut();
        marks.try_for_each(|marks| marks.marked.follow(plain, &[], Some(&marks.overlay)))
    }

    fn update_clearance(&mut self, grid: &Grid) -> Result<()> {
        // A clearance's radius is in the frame's units, so another cell size needs another one.
        let cell_size = grid.frame().cell_size();
        self.clearance.take_if(|it| it.grid().frame().cell_size() != cell_size);
        match (&mut self.clearance, self.size.clearance()) {
            (Some(clearance), _) if !clearance.is_current(grid) => clearance.update(grid)?,
            (none @ None, Some(cells)) => {
                let options = ClearanceOptions::default().radius(cells * cell_size);
                *none = Some(Clearance::new(grid, options)?);
            }
            _ => {}
        }
        Ok(())
    }
}

impl Marks {
    fn new(plain: &Grid, weight: u16) -> Result<Self> {
        let blank = || Grid::new(plain.width(), plain.height());
        let (overlay, marked) = (blank()?, blank()?);
        Ok(Self { cells: Vec::new(), spare: Vec::new(), weight, overlay, marked })
    }

    /// Edits only the cells that differ, so that the repairs which follow are small.
    fn replace(&mut self, mut cells: impl Iterator<Item = Point>) -> Result<()> {
        let Self { cells: old, spare: new, weight, overlay, .. } = self;
        new.clear();
        cells.try_for_each(|cell| push(new, [cell.y as u16, cell.x as u16]))?;
        new.sort_unstable();
        new.dedup();
        for (these, those, weight) in [(&*old, &*new, 1), (new, old, *weight)] {
            let mut those = those.iter().peekable();
            for cell @ &[y, x] in these {
                while those.next_if(|other| *other < cell).is_some() {}
                if those.peek() != Some(&cell) {
                    overlay.set_weight(Point::new(x.into(), y.into()), weight)?;
                }
            }
        }
        std::mem::swap(old, new);
        Ok(())
    }
}
