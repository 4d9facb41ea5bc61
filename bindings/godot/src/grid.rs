//! The class `MoonNavGrid`.

use std::sync::atomic::{AtomicU64, Ordering};

use godot::global::Error;
use godot::prelude::*;
use moonnavkit::{Corners, Grid, Rect};

use crate::buffer::filled;
use crate::failure::{Failure, Outcome, status, value_or, within};
use crate::placement::{Placement, cell_count};
use crate::terrain::{Cell, Terrain};
use crate::tile_map;

/// A map of square cells, each with a weight and either open or solid.
///
/// Set [member region] or call [method fill_from_tile_map_layer], then give the grid to any number
/// of [MoonNavField]s. Ids, regions and positions mean what they do in [AStarGrid2D], but changes
/// apply at once, with no `update()`. A call that fails reports an error and changes nothing.
#[derive(GodotClass)]
#[class(init, base = RefCounted)]
pub struct MoonNavGrid {
    /// The ids that the grid covers, which may be negative: up to 65,535 a side and 2^28 in all.
    /// A new region makes every cell open, with a weight of 1.
    #[var(get, set)]
    region: PhantomVar<Rect2i>,
    /// The size of a cell, `Vector2(1, 1)` at first. Its two sides must be equal.
    #[var(get, set)]
    cell_size: PhantomVar<Vector2>,
    /// The position of the centre of cell (0, 0). Half of [member cell_size] lines cells up with
    /// tiles.
    #[var(get, set)]
    offset: PhantomVar<Vector2>,

    placement: Placement,
    terrain: Option<Terrain>,
    revision: u64,
}

#[godot_api]
impl MoonNavGrid {
    #[func]
    fn get_region(&self) -> Rect2i {
        self.placement.region
    }

    #[func]
    fn set_region(&mut self, region: Rect2i) {
        status("MoonNavGrid.region", || {
            self.place(Placement::new(region, self.get_cell_size(), self.get_offset())?)
        });
    }

    #[func]
    fn get_cell_size(&self) -> Vector2 {
        Vector2::splat(self.placement.cell_size)
    }

    #[func]
    fn set_cell_size(&mut self, cell_size: Vector2) {
        status("MoonNavGrid.cell_size", || {
            self.place(Placement::new(self.get_region(), cell_size, self.get_offset())?)
        });
    }

    #[func]
    fn get_offset(&self) -> Vector2 {
        self.placement.offset
    }

    #[func]
    fn set_offset(&mut self, offset: Vector2) {
        status("MoonNavGrid.offset", || {
            self.place(Placement::new(self.get_region(), self.get_cell_size(), offset)?)
        });
    }

    /// Copies a [TileMapLayer] of square tiles. [member region] becomes its used rectangle, and
    /// positions are those of its local space. A cell with no tile is solid.
    ///
    /// `weight_layer` names a custom data layer of whole numbers from 0 to 65,535, where 0 is
    /// solid. Without it every tile weighs 1, as a scene tile always does.
    #[func]
    fn fill_from_tile_map_layer(
        &mut self,
        // As an object argument, a freed layer would arrive as a dangling pointer.
        layer: Variant,
        #[opt(default = "")] weight_layer: GString,
    ) -> Error {
        status("MoonNavGrid.fill_from_tile_map_layer", || {
            let (placement, weights) = tile_map::read(&layer, &weight_layer)?;
            self.place(placement)?;
            let area = placement.whole_area(placement.region)?;
            self.terrain_to_edit()?.write(area, &weights)
        })
    }

    /// Whether `id` is within [member region].
    #[func]
    fn is_in_boundsv(&self, id: Vector2i) -> bool {
        self.placement.contains(id)
    }

    /// The centre of a cell: `offset + id * cell_size`.
    #[func]
    fn get_point_position(&self, id: Vector2i) -> Vector2 {
        self.placement.position(id)
    }

    /// The id of the cell that holds `position`, whether or not it is within [member region].
    #[func]
    fn get_point_id(&self, position: Vector2) -> Vector2i {
        value_or("MoonNavGrid.get_point_id", Vector2i::MIN, || self.placement.id_at(position))
    }

    /// Whether a cell is a wall.
    #[func]
    fn is_point_solid(&self, id: Vector2i) -> bool {
        value_or("MoonNavGrid.is_point_solid", true, || Ok(self.cell(id)?.is_solid))
    }

    /// Makes a cell a wall, or opens it. It keeps its weight.
    #[func]
    fn set_point_solid(&mut self, id: Vector2i, #[opt(default = true)] solid: bool) {
        status("MoonNavGrid.set_point_solid", || {
            self.fill_solid(self.placement.area_of_id(id)?, solid)
        });
    }

    /// Does [method set_point_solid] to the part of `region` that is on the grid.
    #[func]
    fn fill_solid_region(&mut self, region: Rect2i, #[opt(default = true)] solid: bool) {
        status("MoonNavGrid.fill_solid_region", || {
            self.fill_solid(self.placement.clipped_area(region)?, solid)
        });
    }

    /// What a step into a cell pays when the cell is open.
    #[func]
    fn get_point_weight(&self, id: Vector2i) -> i64 {
        value_or("MoonNavGrid.get_point_weight", 0, || Ok(self.cell(id)?.weight.into()))
    }

    /// Sets what a step into a cell pays, from 1 to 65,535. A wall stays a wall.
    #[func]
    fn set_point_weight(&mut self, id: Vector2i, weight: i64) {
        status("MoonNavGrid.set_point_weight", || {
            self.fill_weight(self.placement.area_of_id(id)?, weight)
        });
    }

    /// Does [method set_point_weight] to the part of `region` that is on the grid.
    #[func]
    fn fill_weight_region(&mut self, region: Rect2i, weight: i64) {
        status("MoonNavGrid.fill_weight_region", || {
            self.fill_weight(self.placement.clipped_area(region)?, weight)
        });
    }

    /// The weights of `region` row by row, with 0 for a wall.
    #[func]
    fn get_weights(&self, region: Rect2i) -> PackedInt32Array {
        value_or("MoonNavGrid.get_weights", PackedInt32Array::new(), || {
            let weights = self.terrain()?.read(self.placement.whole_area(region)?)?;
            Ok(weights.into_iter().map(i32::from).collect())
        })
    }

    /// Sets the cells of `region` row by row: 0 makes a wall, and 1 to 65,535 open ground.
    #[func]
    fn set_weights(&mut self, region: Rect2i, weights: PackedInt32Array) -> Error {
        status("MoonNavGrid.set_weights", || {
            let area = self.placement.whole_area(region)?;
            let (items, cells) = (weights.len(), cell_count(area));
            if items != cells {
                let message = format!("weights has {items} items, but region has {cells} cells");
                return Err(Failure::invalid(message));
            }
            let mut narrow = filled(cells, 0)?;
            for (index, (out, &weight)) in narrow.iter_mut().zip(weights.as_slice()).enumerate() {
                *out = within(format_args!("weights[{index}]"), weight.into(), 0..=u16::MAX)?;
            }
            self.terrain_to_edit()?.write(area, &narrow)
        })
    }

    /// Whether the line between two cells' centres stays on the grid and touches no wall.
    #[func]
    fn has_line_of_sight(&self, from_id: Vector2i, to_id: Vector2i) -> bool {
        value_or("MoonNavGrid.has_line_of_sight", false, || {
            let [from, to] = [from_id, to_id].map(|id| self.placement.cell(id));
            Ok(self.cells()?.line_of_sight(from, to, Corners::BothOpen))
        })
    }
}

impl MoonNavGrid {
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

    fn terrain(&self) -> Outcome<&Terrain> {
        self.terrain.as_ref().ok_or_else(no_region)
    }

    fn terrain_to_edit(&mut self) -> Outcome<&mut Terrain> {
        self.revision = fresh_revision();
        self.terrain.as_mut().ok_or_else(no_region)
    }

    fn cell(&self, id: Vector2i) -> Outcome<Cell> {
        Ok(self.terrain()?.first_cell(self.placement.area_of_id(id)?))
    }

    fn place(&mut self, placement: Placement) -> Outcome<()> {
        let frame = placement.frame()?;
        if placement.region != self.placement.region {
            let size = placement.region.size;
            self.terrain = Some(Terrain::new(size.x, size.y)?);
        }
        if let Some(terrain) = &mut self.terrain {
            terrain.grid.set_frame(frame);
        }
        self.placement = placement;
        self.revision = fresh_revision();
        Ok(())
    }

    fn fill_solid(&mut self, area: Rect, is_solid: bool) -> Outcome<()> {
        self.terrain_to_edit()?.edit(area, |_, cell| cell.is_solid = is_solid)
    }

    fn fill_weight(&mut self, area: Rect, weight: i64) -> Outcome<()> {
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
