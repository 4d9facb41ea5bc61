//! The class `MoonNavGrid`.

use godot::global::Error;
use godot::prelude::*;
use moonnavkit::{Corners, Direction, HeightOptions, HexLayout, Link, MAX_LINK_COST, Point};

use crate::buffer::filled;
use crate::failure::{Failure, Outcome, status, value_or, within};
use crate::load;
use crate::lock::Lock;
use crate::map::Map;
use crate::placement::{Placement, cell_count};
use crate::settings::choose;
use crate::tile_map;
use crate::tile_watch::TileWatch;

/// In the order of their constants.
const CELL_SHAPES: [Option<HexLayout>; 6] = [
    None,
    Some(HexLayout::OddRows),
    Some(HexLayout::EvenRows),
    Some(HexLayout::OddColumns),
    Some(HexLayout::EvenColumns),
    Some(HexLayout::Axial),
];

/// A map of square cells or hexes, each with a weight and either open or solid.
///
/// Set [member region] or call [method fill_from_tile_map_layer], then give the grid to any number
/// of [MoonNavField]s. Ids, regions and positions mean what they do in [AStarGrid2D], but changes
/// apply at once, with no `update()`. A call that fails reports an error and changes nothing.
#[derive(GodotClass)]
#[class(init, base = RefCounted)]
pub struct MoonNavGrid {
    /// The ids that the grid covers, which may be negative: up to 65,535 a side and 2^28 in all.
    /// A new region makes every cell open, with a weight of 1 and no barriers, links or heights.
    #[var(get, set)]
    region: PhantomVar<Rect2i>,
    /// The size of a cell, `Vector2(1, 1)` at first. Its two sides must be equal.
    #[var(get, set)]
    cell_size: PhantomVar<Vector2>,
    /// The position of the centre of cell (0, 0). Half of [member cell_size] lines cells up with
    /// tiles.
    #[var(get, set)]
    offset: PhantomVar<Vector2>,
    /// [constant CELL_SHAPE_SQUARE], which is the default, or a layout of regular hexes. For those,
    /// [member cell_size] is the distance between neighbours' centres, and a field needs
    /// [constant MoonNavField.MOVE_HEX].
    #[var(get, set)]
    cell_shape: PhantomVar<i64>,

    pub map: Lock<Map>,
    tiles: TileWatch,
}

#[godot_api]
impl MoonNavGrid {
    /// Square cells.
    #[constant]
    const CELL_SHAPE_SQUARE: i64 = 0;
    /// Hexes whose odd rows lie half a cell to the right.
    #[constant]
    const CELL_SHAPE_HEX_ODD_ROWS: i64 = 1;
    /// Hexes whose even rows lie half a cell to the right.
    #[constant]
    const CELL_SHAPE_HEX_EVEN_ROWS: i64 = 2;
    /// Hexes whose odd columns lie half a cell lower.
    #[constant]
    const CELL_SHAPE_HEX_ODD_COLUMNS: i64 = 3;
    /// Hexes whose even columns lie half a cell lower.
    #[constant]
    const CELL_SHAPE_HEX_EVEN_COLUMNS: i64 = 4;
    /// Hexes in which each row lies half a cell to the right of the one above.
    #[constant]
    const CELL_SHAPE_HEX_AXIAL: i64 = 5;
    /// The bit for a step towards +x.
    #[constant]
    const DIRECTION_RIGHT: i64 = 1;
    /// The bit for a step towards -x.
    #[constant]
    const DIRECTION_LEFT: i64 = 2;
    /// The bit for a step towards +y.
    #[constant]
    const DIRECTION_DOWN: i64 = 4;
    /// The bit for a step towards -y.
    #[constant]
    const DIRECTION_UP: i64 = 8;
    /// The bit for a step towards +x and +y.
    #[constant]
    const DIRECTION_DOWN_RIGHT: i64 = 16;
    /// The bit for a step towards -x and +y.
    #[constant]
    const DIRECTION_DOWN_LEFT: i64 = 32;
    /// The bit for a step towards +x and -y.
    #[constant]
    const DIRECTION_UP_RIGHT: i64 = 64;
    /// The bit for a step towards -x and -y.
    #[constant]
    const DIRECTION_UP_LEFT: i64 = 128;
    /// The format is guessed from the contents.
    #[constant]
    const FORMAT_GUESS: i64 = 0;
    /// A Moving AI `.map` file.
    #[constant]
    const FORMAT_MOVING_AI: i64 = 1;
    /// Rows of `#` for a wall and `.` for open ground.
    #[constant]
    const FORMAT_TEXT_ART: i64 = 2;
    /// Rows of weights, with commas, semicolons, tabs or spaces between them.
    #[constant]
    const FORMAT_CSV: i64 = 3;
    /// A PNG, JPEG, PGM or BMP image, in which black is a wall and white is open ground.
    #[constant]
    const FORMAT_IMAGE: i64 = 4;
    /// An ESRI ASCII raster.
    #[constant]
    const FORMAT_ESRI_ASCII: i64 = 5;
    /// A sheet, raster or image holds weights, and is refused if it looks like a mask.
    #[constant]
    const WALL_MASK_UNSET: i64 = 0;
    /// A sheet, raster or image only marks walls, as Tiled's exports do.
    #[constant]
    const WALL_MASK_ON: i64 = 1;
    /// A sheet, raster or image holds weights, whatever it looks like.
    #[constant]
    const WALL_MASK_OFF: i64 = 2;

    #[func]
    fn get_region(&self) -> Rect2i {
        self.map.read().placement().region
    }

    #[func]
    fn set_region(&mut self, region: Rect2i) {
        status("MoonNavGrid.region", || {
            let placement = Placement::new(region, self.get_cell_size(), self.get_offset())?;
            self.place(placement)
        });
    }

    #[func]
    fn get_cell_size(&self) -> Vector2 {
        Vector2::splat(self.map.read().placement().cell_size)
    }

    #[func]
    fn set_cell_size(&mut self, cell_size: Vector2) {
        status("MoonNavGrid.cell_size", || {
            let placement = Placement::new(self.get_region(), cell_size, self.get_offset())?;
            self.place(placement)
        });
    }

    #[func]
    fn get_offset(&self) -> Vector2 {
        self.map.read().placement().offset
    }

    #[func]
    fn set_offset(&mut self, offset: Vector2) {
        status("MoonNavGrid.offset", || {
            let placement = Placement::new(self.get_region(), self.get_cell_size(), offset)?;
            self.place(placement)
        });
    }

    #[func]
    fn get_cell_shape(&self) -> i64 {
        let hex = self.map.read().placement().hex;
        CELL_SHAPES.iter().take_while(|&&shape| shape != hex).count() as i64
    }

    #[func]
    fn set_cell_shape(&mut self, cell_shape: i64) {
        status("MoonNavGrid.cell_shape", || {
            let (hex, mut map) =
                (choose("cell_shape", cell_shape, &CELL_SHAPES)?, self.map.write());
            let placement = Placement { hex, ..map.placement() };
            map.place(placement)
        });
    }

    /// Copies a [TileMapLayer] of square tiles. [member region] becomes its used rectangle, and
    /// positions are those of its local space. A cell with no tile is solid. So is one whose tile
    /// is no longer in the tile set, which is reported as a warning.
    ///
    /// `weight_layer` names a custom data layer of whole numbers from 0 to 65,535, where 0 is
    /// solid. Without it every tile weighs 1, as a scene tile always does.
    ///
    /// [MoonNavMap2D] reads other shapes of tile, several layers and collision shapes, and follows
    /// edits.
    #[func]
    fn fill_from_tile_map_layer(
        &self,
        // As an object argument, a freed layer would arrive as a dangling pointer.
        layer: Variant,
        #[opt(default = "")] weight_layer: GString,
    ) -> Error {
        status(tile_map::METHOD, || {
            let (placement, weights) = tile_map::read(&layer, &weight_layer)?;
            self.map.write().replace(placement, &weights)?;
            self.tiles.note_fill(layer.to(), self.revision());
            Ok(())
        })
    }

    /// Reads the bytes of a map file, such as [method FileAccess.get_file_as_bytes] gives.
    /// [member region] becomes its size, with the top left cell at (0, 0). What the reader skipped
    /// or doubts is reported as warnings.
    ///
    /// `format` is one of the `FORMAT_` constants, and `wall_mask` one of the `WALL_MASK_` ones.
    /// Unless `weight_scale` is 0, the costs in a sheet or raster are multiplied by it and rounded;
    /// without it a fraction is refused. `free_weight` is the weight of open ground.
    #[func]
    fn load_from_buffer(
        &self,
        buffer: PackedByteArray,
        #[opt(default = 0)] format: i64,
        #[opt(default = 0)] wall_mask: i64,
        #[opt(default = 0.0)] weight_scale: f32,
        #[opt(default = 1)] free_weight: i64,
    ) -> Error {
        const METHOD: &str = "MoonNavGrid.load_from_buffer";
        status(METHOD, || {
            let options = load::options(format, wall_mask, weight_scale, free_weight)?;
            let (area, weights) = load::read(METHOD, buffer.as_slice(), options)?;
            let mut map = self.map.write();
            let region = Rect2i::from_components(0, 0, area.width, area.height);
            let placement = Placement { region, ..map.placement() };
            map.replace(placement, &weights)
        })
    }

    /// Whether `id` is within [member region].
    #[func]
    fn is_in_boundsv(&self, id: Vector2i) -> bool {
        self.map.read().placement().contains(id)
    }

    /// The centre of a cell. That of a square is `offset + id * cell_size`.
    #[func]
    fn get_point_position(&self, id: Vector2i) -> Vector2 {
        self.map.read().placement().position(id)
    }

    /// The id of the cell that holds `position`, whether or not it is within [member region].
    #[func]
    fn get_point_id(&self, position: Vector2) -> Vector2i {
        value_or("MoonNavGrid.get_point_id", Vector2i::MIN, || {
            self.map.read().placement().id_at(position)
        })
    }

    /// Whether a cell is a wall.
    #[func]
    fn is_point_solid(&self, id: Vector2i) -> bool {
        value_or("MoonNavGrid.is_point_solid", true, || Ok(self.map.read().cell(id)?.is_solid))
    }

    /// Makes a cell a wall, or opens it. It keeps its weight.
    #[func]
    fn set_point_solid(&self, id: Vector2i, #[opt(default = true)] solid: bool) {
        status("MoonNavGrid.set_point_solid", || {
            let mut map = self.map.write();
            let area = map.placement().area_of_id(id)?;
            map.fill_solid(area, solid)
        });
    }

    /// Does [method set_point_solid] to the part of `region` that is on the grid.
    #[func]
    fn fill_solid_region(&self, region: Rect2i, #[opt(default = true)] solid: bool) {
        status("MoonNavGrid.fill_solid_region", || {
            let mut map = self.map.write();
            let area = map.placement().clipped_area(region)?;
            map.fill_solid(area, solid)
        });
    }

    /// What a step into a cell pays when the cell is open.
    #[func]
    fn get_point_weight(&self, id: Vector2i) -> i64 {
        value_or("MoonNavGrid.get_point_weight", 0, || Ok(self.map.read().cell(id)?.weight.into()))
    }

    /// Sets what a step into a cell pays, from 1 to 65,535. A wall stays a wall.
    #[func]
    fn set_point_weight(&self, id: Vector2i, weight: i64) {
        status("MoonNavGrid.set_point_weight", || {
            let mut map = self.map.write();
            let area = map.placement().area_of_id(id)?;
            map.fill_weight(area, weight)
        });
    }

    /// Does [method set_point_weight] to the part of `region` that is on the grid.
    #[func]
    fn fill_weight_region(&self, region: Rect2i, weight: i64) {
        status("MoonNavGrid.fill_weight_region", || {
            let mut map = self.map.write();
            let area = map.placement().clipped_area(region)?;
            map.fill_weight(area, weight)
        });
    }

    /// Paints a polygon of positions, once at each of `offsets` if there are any. A `weight` of 0
    /// makes every cell that it overlaps solid. Any other opens the cells whose centres are in it.
    /// `radius` widens it, and so makes a circle of one point and a capsule of two.
    #[func]
    fn paint_polygon(
        &self,
        polygon: PackedVector2Array,
        weight: i64,
        #[opt(default = &PackedVector2Array::new())] offsets: PackedVector2Array,
        #[opt(default = 0.0)] radius: f64,
    ) -> Error {
        self.edit("MoonNavGrid.paint_polygon", |map| {
            let offsets = if offsets.is_empty() { &[Vector2::ZERO] } else { offsets.as_slice() };
            map.paint(polygon.as_slice(), offsets, radius, within("weight", weight, 0..=u16::MAX)?)
        })
    }

    /// The heights that [method set_heights] or a bake gave, or an empty array.
    #[func]
    fn get_heights(&self) -> PackedFloat32Array {
        self.map.read().heights.as_slice().into()
    }

    /// Sets the height of the ground at each cell's centre, row by row, with `NAN` where there is none.
    /// Agents in 3D stand on it. An empty array removes the heights.
    #[func]
    fn set_heights(&self, heights: PackedFloat32Array) -> Error {
        self.edit("MoonNavGrid.set_heights", |map| {
            if !heights.is_empty() {
                check_length("heights", heights.len(), cell_count(map.cells()?.bounds()))?;
            }
            if let Some(index) = heights.as_slice().iter().position(|height| height.is_infinite()) {
                return Err(Failure::invalid(format!("heights[{index}] is infinite")));
            }
            map.heights = heights.to_vec().into();
            Ok(())
        })
    }

    /// Makes the cells solid whose heights are steeper than `max_slope`, in radians, and bars the steps
    /// that are higher than `step_height`. A ledge of up to `max_drop` can still be taken downwards.
    #[func]
    fn apply_heights(
        &self,
        max_slope: f32,
        #[opt(default = 0.0)] step_height: f32,
        #[opt(default = 0.0)] max_drop: f32,
    ) -> Error {
        self.edit("MoonNavGrid.apply_heights", |map| {
            map.placement().check_square("a slope")?;
            let (heights, terrain) = (map.heights.clone(), map.terrain_to_edit()?);
            terrain.remember_weights()?;
            Ok(terrain
                .grid
                .apply_heights(&heights, height_options(max_slope, step_height, max_drop)?)?)
        })
    }

    /// The height of the ground at a position, or `NAN` if there is none. It stays level up to a cliff.
    #[func]
    fn get_height_at(&self, position: Vector2) -> f32 {
        self.map.read().height_at(position).unwrap_or(f32::NAN)
    }

    /// The weights of `region` row by row, with 0 for a wall.
    #[func]
    fn get_weights(&self, region: Rect2i) -> PackedInt32Array {
        value_or("MoonNavGrid.get_weights", PackedInt32Array::new(), || {
            let map = self.map.read();
            let weights = map.terrain()?.read(map.placement().whole_area(region)?)?;
            Ok(weights.into_iter().map(i32::from).collect())
        })
    }

    /// Sets the cells of `region` row by row: 0 makes a wall, and 1 to 65,535 open ground.
    #[func]
    fn set_weights(&self, region: Rect2i, weights: PackedInt32Array) -> Error {
        status("MoonNavGrid.set_weights", || {
            let mut map = self.map.write();
            let area = map.placement().whole_area(region)?;
            check_length("weights", weights.len(), cell_count(area))?;
            map.write(area, &narrow("weights", &weights)?)
        })
    }

    /// Whether the line between two cells' centres stays on the grid and touches no wall. It looks
    /// over barriers.
    #[func]
    fn has_line_of_sight(&self, from_id: Vector2i, to_id: Vector2i) -> bool {
        value_or("MoonNavGrid.has_line_of_sight", false, || {
            let map = self.map.read();
            map.placement().check_square("a line of sight")?;
            let [from, to] = [from_id, to_id].map(|id| map.placement().cell(id));
            Ok(map.cells()?.line_of_sight(from, to, Corners::BothOpen))
        })
    }

    /// Whether an agent could move along that line: it is in sight, and crosses no barrier the barred
    /// way.
    #[func]
    fn has_line_of_travel(&self, from_id: Vector2i, to_id: Vector2i) -> bool {
        value_or("MoonNavGrid.has_line_of_travel", false, || {
            let map = self.map.read();
            map.placement().check_square("a line of travel")?;
            let [from, to] = [from_id, to_id].map(|id| map.placement().cell(id));
            Ok(map.cells()?.line_of_travel(from, to, Corners::BothOpen))
        })
    }

    /// Makes this a copy of `base` in all but weights, for one type of unit. A weight `w` that `table`
    /// has room for becomes `table[w]`, where 0 is solid. Unless `overlay` is `null`, it is a grid of
    /// the same region that then blocks its own walls, and adds its other weights less 1.
    ///
    /// Call it again after edits. With the same arguments, it costs what they changed.
    #[func]
    fn follow(
        &self,
        base: Option<Gd<MoonNavGrid>>,
        table: PackedInt32Array,
        overlay: Option<Gd<MoonNavGrid>>,
    ) -> Error {
        status("MoonNavGrid.follow", || {
            let table = narrow("table", &table)?;
            let base = base.ok_or_else(|| Failure::invalid("base is null"))?;
            let others = [&base, overlay.as_ref().unwrap_or(&base)].map(Gd::bind);
            let sources = others.each_ref().map(|other| &other.map);
            if sources.iter().any(|&source| std::ptr::eq(source, &self.map)) {
                return Err(Failure::invalid("a grid cannot be its own base or overlay"));
            }
            self.map.write_from(sources, |view, [base, extra]| {
                let [own, other] = [extra, base].map(|map| map.placement().region);
                if own != other {
                    let message = format!("overlay has the region {own}, and base has {other}");
                    return Err(Failure::invalid(message));
                }
                let extra = overlay.is_some().then_some(extra.cells()?);
                view.derive_from(base, |base, view| Ok(view.follow(base, &table, extra)?))
            })
        })
    }

    /// The steps out of a cell that are barred, as the sum of bits such as [constant DIRECTION_RIGHT].
    #[func]
    fn get_point_barriers(&self, id: Vector2i) -> i64 {
        value_or("MoonNavGrid.get_point_barriers", 0, || {
            let map = self.map.read();
            Ok(map.cells()?.barriers(on_grid(&map, id)?).unwrap_or(0).into())
        })
    }

    /// Sets the steps out of a cell that are barred. A ledge is one bit. On square cells, barring
    /// the straight steps is enough.
    #[func]
    fn set_point_barriers(&self, id: Vector2i, directions: i64) {
        self.edit("MoonNavGrid.set_point_barriers", |map| {
            let (cell, bits) = (on_grid(map, id)?, within("directions", directions, 0..=u8::MAX)?);
            Ok(map.cells_to_edit()?.set_barriers(cell, bits)?)
        });
    }

    /// [method get_point_barriers] for `region`, row by row.
    #[func]
    fn get_barriers(&self, region: Rect2i) -> PackedByteArray {
        value_or("MoonNavGrid.get_barriers", PackedByteArray::new(), || {
            let map = self.map.read();
            let area = map.placement().whole_area(region)?;
            let mut bits = filled(cell_count(area), 0)?;
            map.cells()?.read_barriers(area, &mut bits, 0)?;
            Ok(bits.into())
        })
    }

    /// Does [method set_point_barriers] to `region`, row by row.
    #[func]
    fn set_barriers(&self, region: Rect2i, barriers: PackedByteArray) -> Error {
        self.edit("MoonNavGrid.set_barriers", |map| {
            let area = map.placement().whole_area(region)?;
            check_length("barriers", barriers.len(), cell_count(area))?;
            Ok(map.cells_to_edit()?.write_barriers(area, barriers.as_slice(), 0)?)
        })
    }

    /// Bars the step between a cell and its neighbour both ways, or clears both. `direction` is one
    /// of the constants such as [constant DIRECTION_RIGHT].
    #[func]
    fn set_thin_wall(&self, id: Vector2i, direction: i64, #[opt(default = true)] solid: bool) {
        self.edit("MoonNavGrid.set_thin_wall", |map| {
            let (cell, side) = (on_grid(map, id)?, one_direction(direction)?);
            Ok(map.cells_to_edit()?.set_thin_wall(cell, side, solid)?)
        });
    }

    /// Bars every step that goes against the straight `direction`, and begins or ends in `region`.
    /// Where the region ran the opposite way it is turned round, but thin walls and ledges stay.
    #[func]
    fn make_one_way(&self, region: Rect2i, direction: i64) {
        self.edit("MoonNavGrid.make_one_way", |map| {
            let (area, way) = (map.placement().clipped_area(region)?, one_direction(direction)?);
            Ok(map.cells_to_edit()?.make_one_way(area, way)?)
        });
    }

    /// Puts a thin wall all round `region`, such as one of several floors that lie side by side.
    #[func]
    fn enclose(&self, region: Rect2i) {
        self.edit("MoonNavGrid.enclose", |map| {
            let area = map.placement().clipped_area(region)?;
            Ok(map.cells_to_edit()?.enclose(area)?)
        });
    }

    /// Adds a one-way step between any two cells, such as a lift, or changes its cost. That is in
    /// straight steps onto a weight of 1, up to 1,000,000; 0 removes the link. It ignores weights
    /// and barriers, and counts while both its ends are open.
    #[func]
    fn set_link(&self, from_id: Vector2i, to_id: Vector2i, cost: i64) -> Error {
        self.edit("MoonNavGrid.set_link", |map| {
            let cost = within("cost", cost, 0..=MAX_LINK_COST)?;
            if from_id == to_id {
                return Err(Failure::invalid(format!("from_id and to_id are both {to_id}")));
            }
            let link = Link::new(on_grid(map, from_id)?, on_grid(map, to_id)?, cost);
            Ok(map.cells_to_edit()?.set_links(&[link])?)
        })
    }

    /// Every link, as a dictionary of its `from_id`, `to_id` and `cost`.
    #[func]
    fn get_links(&self) -> Array<VarDictionary> {
        value_or("MoonNavGrid.get_links", Array::new(), || {
            let map = self.map.read();
            let describe = |Link { from, to, cost }| {
                let [from, to] = [from, to].map(|cell| map.placement().id(cell));
                vdict! { "from_id" => from, "to_id" => to, "cost" => cost }
            };
            Ok(map.cells()?.links().map(describe).collect())
        })
    }
}

impl MoonNavGrid {
    pub fn warn_if_tiles_changed(&self) {
        self.tiles.warn_if_edited(self.revision());
    }

    fn revision(&self) -> u64 {
        self.map.read().revision()
    }

    /// Takes the region, cell size and offset of `placement`.
    fn place(&self, placement: Placement) -> Outcome<()> {
        let mut map = self.map.write();
        let hex = map.placement().hex;
        map.place(Placement { hex, ..placement })
    }

    fn edit(&self, method: &str, body: impl FnOnce(&mut Map) -> Outcome<()>) -> Error {
        status(method, || body(&mut self.map.write()))
    }
}

pub fn height_options(max_slope: f32, step_height: f32, max_drop: f32) -> Outcome<HeightOptions> {
    if !(0.0..std::f32::consts::FRAC_PI_2).contains(&max_slope) {
        return Err(Failure::invalid(format!(
            "max_slope is {max_slope}; it must be in radians, and under a right angle"
        )));
    }
    Ok(HeightOptions::default()
        .max_slope(max_slope.tan())
        .step_height(step_height)
        .max_drop(max_drop))
}

fn on_grid(map: &Map, id: Vector2i) -> Outcome<Point> {
    map.placement().area_of_id(id).map(|area| Point::new(area.x, area.y))
}

fn one_direction(bit: i64) -> Outcome<Direction> {
    let found = Direction::ALL.into_iter().find(|direction| i64::from(direction.bit()) == bit);
    found.ok_or_else(|| {
        Failure::invalid(format!("direction is {bit}, which is no DIRECTION_ constant"))
    })
}

fn narrow(name: &str, weights: &PackedInt32Array) -> Outcome<Vec<u16>> {
    let mut narrow = filled(weights.len(), 0)?;
    for (index, (out, &weight)) in narrow.iter_mut().zip(weights.as_slice()).enumerate() {
        *out = within(format_args!("{name}[{index}]"), weight.into(), 0..=u16::MAX)?;
    }
    Ok(narrow)
}

fn check_length(name: &str, items: usize, cells: usize) -> Outcome<()> {
    if items != cells {
        let message = format!("{name} has {items} items, but region has {cells} cells");
        return Err(Failure::invalid(message));
    }
    Ok(())
}
