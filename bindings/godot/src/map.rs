//! What a `MoonNavGrid` holds: its cells, and where they lie.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use godot::builtin::{Vector2, Vector2i};
use moonnavkit::{Grid, Rect};

use crate::failure::{Failure, Outcome, within};
use crate::placement::{Placement, widen};
use crate::terrain::{Cell, Terrain};

#[derive(Default)]
pub struct Map {
    placement: Placement,
    terrain: Option<Terrain>,
    /// The ground at each cell's centre, row by row, or else nothing. Views share it.
    pub heights: Arc<Vec<f32>>,
    revision: u64,
}

impl Map {
    pub fn cells(&self) -> Outcome<&Grid> {
        Ok(&self.terrain()?.grid)
    }

    pub fn placement(&self) -> Placement {
        self.placement
    }

    /// Differs after every change, and between any two grids that have cells.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn terrain(&self) -> Outcome<&Terrain> {
        self.terrain.as_ref().ok_or_else(no_region)
    }

    pub fn write(&mut self, area: Rect, weights: &[u16]) -> Outcome<()> {
        self.terrain_to_edit()?.write(area, weights)
    }

    /// A wall that is made through this does not remember the weight that it covers.
    pub fn cells_to_edit(&mut self) -> Outcome<&mut Grid> {
        Ok(&mut self.terrain_to_edit()?.grid)
    }

    pub fn terrain_to_edit(&mut self) -> Outcome<&mut Terrain> {
        self.revision = fresh_revision();
        self.terrain.as_mut().ok_or_else(no_region)
    }

    pub fn cell(&self, id: Vector2i) -> Outcome<Cell> {
        Ok(self.terrain()?.first_cell(self.placement.area_of_id(id)?))
    }

    pub fn place(&mut self, placement: Placement) -> Outcome<()> {
        let frame = placement.frame()?;
        if placement.region != self.placement.region {
            let size = placement.region.size;
            (self.terrain, self.heights) = (Some(Terrain::new(size.x, size.y)?), Arc::default());
        }
        if let Some(terrain) = &mut self.terrain {
            terrain.grid.set_frame(frame);
        }
        self.placement = placement;
        self.revision = fresh_revision();
        Ok(())
    }

    /// Makes this a map of `placement` with these weights, row by row.
    pub fn replace(&mut self, placement: Placement, weights: &[u16]) -> Outcome<()> {
        self.place(placement)?;
        self.write(placement.whole_area(placement.region)?, weights)
    }

    /// Lies where `source` does, and has `derive` work its cells out from those of `source`.
    pub fn derive_from(
        &mut self,
        source: &Self,
        derive: impl FnOnce(&Grid, &mut Grid) -> Outcome<()>,
    ) -> Outcome<()> {
        let plain = source.cells()?;
        if self.placement.region == source.placement.region {
            derive(plain, self.cells_to_edit()?)?;
        } else {
            let mut terrain = Terrain::new(plain.width(), plain.height())?;
            terrain.grid = Grid::try_clone(plain)?;
            derive(plain, &mut terrain.grid)?;
            (self.terrain, self.placement) = (Some(terrain), source.placement);
        }
        self.heights = source.heights.clone();
        self.place(source.placement)
    }

    #[inline]
    pub fn height_at(&self, position: Vector2) -> Option<f32> {
        let terrain = self.terrain.as_ref().filter(|_| !self.heights.is_empty())?;
        terrain
            .grid
            .height_at(&self.heights, widen(position))
            .ok()
            .filter(|height| !height.is_nan())
    }

    pub fn paint(
        &mut self,
        polygon: &[Vector2],
        offsets: &[Vector2],
        radius: f64,
        weight: u16,
    ) -> Outcome<()> {
        self.placement.check_square("a polygon")?;
        if polygon.len() < 3 && radius == 0.0 {
            return Err(Failure::invalid(format!(
                "polygon has {} points; it needs 3, or a radius",
                polygon.len()
            )));
        }
        if let Some(point) = polygon.iter().chain(offsets).find(|point| !point.is_finite()) {
            return Err(Failure::invalid(format!("the point {point} is not finite")));
        }
        let (terrain, mut points) = (self.terrain_to_edit()?, Vec::new());
        if weight == moonnavkit::BLOCKED {
            terrain.remember_weights()?;
        }
        for [left, top] in offsets.iter().copied().map(widen) {
            points.splice(
                ..,
                polygon.iter().map(|&point| widen(point)).map(|[x, y]| [x + left, y + top]),
            );
            terrain.grid.fill_polygon(&points, radius, weight)?;
        }
        terrain.is_painted = weight != moonnavkit::BLOCKED;
        Ok(())
    }

    pub fn fill_solid(&mut self, area: Rect, is_solid: bool) -> Outcome<()> {
        self.terrain_to_edit()?.edit(area, |_, cell| cell.is_solid = is_solid)
    }

    pub fn fill_weight(&mut self, area: Rect, weight: i64) -> Outcome<()> {
        let weight = within("weight", weight, 1..=u16::MAX)?;
        self.terrain_to_edit()?.edit(area, |_, cell| cell.weight = weight)
    }
}

fn no_region() -> Failure {
    Failure::unconfigured("the grid has no region; set one first")
}

fn fresh_revision() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}
