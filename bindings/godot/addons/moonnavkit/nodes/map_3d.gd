class_name MoonNavMap3D
extends MoonNavMapBase
## Makes a grid from a level's colliders or from a [GridMap], for a [MoonNavCrowd3D].
##
## With [member bounds], it bakes the static colliders there into ground, heights, walls and ledges.
## That takes a few physics ticks, and the crowd waits for it. Call [method refresh] to bake again.
##
## Without, it reads one level of a [GridMap]. The ground is as high as the lowest top of the items
## on [member floor_level]. Items that reach about that high are floor. The box round the mesh of
## any that rises further is a wall. In both cases the grid's x and y are the local x and z.

const Canvas := preload("canvas.gd")
const Outline := preload("outline.gd")
const Baker := preload("baker.gd")

const _CELL_SIZE_OF_A_BAKE := 0.5

## How far above the ground something may rise and still be walked on.
@export var step_height := 0.3
## Something that begins this far above the ground is no obstacle.
@export var headroom := 1.5

@export_group("Colliders")
## The box to bake, in the parent's space. It must hold all the ground.
@export var bounds := AABB()
## The physics layers whose static colliders count.
@export_flags_3d_physics var collision_mask := 0xFFFFFFFF
## The steepest ground that can be walked.
@export_range(0, 89, 0.1, "radians_as_degrees") var max_slope := PI / 4
## The highest ledge that agents drop from, though they cannot climb it.
@export var max_drop := 0.0
## The most cells that are baked in a physics tick. Lower it to spread a bake over more frames.
@export_range(1, 65536, 1, "or_greater") var cells_per_tick := 65536

@export_group("GridMap")
## The map to read. If there is none, it reads its parent, or else a sibling.
@export var grid_map: GridMap
## The y of the cells that hold the floor.
@export var floor_level := 0
## Weights by item name, which hold whatever the item's height. 0 is a wall, as for water, and 1 to
## 65,535 is ground, as for mud or a doorway.
@export var weights := {}

var _ground := 0.0
var _baker: Baker


func _enter_tree() -> void:
	add_to_group(&"_moon_nav_maps_3d")


func _physics_process(delta: float) -> void:
	if not _is_filled and bounds != AABB():
		refresh()
	super(delta)
	if _baker == null or not _baker.step(get_space(), cells_per_tick):
		return
	var baked := _baker.finish()
	_baker = null
	if baked != null:
		_adopt(baked)
		_is_ready = true
		filled.emit()


func get_space() -> Transform3D:
	var own: Node3D = _get_grid_map() if _get_grid_map() != null else get_parent() as Node3D
	var space := own.global_transform if own != null else Transform3D.IDENTITY
	return space.translated_local(Vector3.UP * _ground)


func _read_level() -> MoonNavGrid:
	_baker = null
	if bounds != AABB():
		_begin_bake()
		return null
	var source := _get_grid_map()
	if source == null or source.mesh_library == null:
		var advice := "set bounds to bake colliders, or set grid_map to a GridMap that has a mesh_library"
		push_error("%s: %s" % [name, advice])
		return null
	for item: Variant in weights:
		if source.mesh_library.find_item_by_name(str(item)) < 0:
			push_error('%s: the mesh library has no item named "%s"' % [name, item])
	var groups := _group_cells(source)
	_ground = INF
	for kind: Vector3i in groups:
		if kind.z == floor_level and _weight_of(source, kind.x) != Canvas.SOLID:
			_ground = minf(_ground, _box_of(source, kind).end.y)
	if _ground == INF:
		_ground = 0.0
		push_error("%s: the GridMap has no floor on floor_level %d" % [name, floor_level])
		return null
	var canvas := Canvas.new()
	for kind: Vector3i in groups:
		var places: Array = groups[kind]
		_add(canvas, source, kind, PackedVector2Array(places))
	var shorter := minf(source.cell_size.x, source.cell_size.z)
	var fresh := _lay_out(canvas.get_bounds(), cell_size if cell_size > 0 else shorter / 4)
	if fresh == null:
		return null
	fresh.fill_solid_region(fresh.region)
	return canvas.paint(fresh)


func _begin_bake() -> void:
	var size := Vector2(bounds.size.x, bounds.size.z) if bounds.has_volume() else Vector2.ZERO
	var area := Rect2(Vector2(bounds.position.x, bounds.position.z), size)
	var blank := _lay_out(area, cell_size if cell_size > 0 else _CELL_SIZE_OF_A_BAKE)
	if blank == null:
		return
	_ground = 0.0
	_baker = Baker.new(self, blank)
	# Scripts may add agents and make edits before the bake ends.
	if not _grid.region.has_area():
		_adopt(blank)


func _add(canvas: Canvas, source: GridMap, kind: Vector3i, places: PackedVector2Array) -> void:
	var box := _box_of(source, kind)
	var weight := _weight_of(source, kind.x)
	var is_too_low := box.end.y < _ground - step_height and kind.z != floor_level
	if is_too_low or box.position.y >= _ground + headroom:
		return
	var size := Vector2(source.cell_size.x, source.cell_size.z)
	# An item stands on the corner of its cell if it is not centred, and its mesh may lie either way.
	var middle := Vector2(box.get_center().x, box.get_center().z).snapped(size / 2)
	var shift := Vector2(
		0.0 if source.cell_center_x else middle.x, 0.0 if source.cell_center_z else middle.y
	)
	var outline := Outline.new(Outline.corners_of(Rect2(shift - size / 2, size)))
	if weight < 0 and box.end.y > _ground + step_height:
		var footprint := Rect2(box.position.x, box.position.z, box.size.x, box.size.z)
		canvas.add(Outline.new(Outline.corners_of(footprint)), Canvas.SOLID, places)
	if weight >= 0 or kind.z == floor_level:
		canvas.add(outline, weight if weight >= 0 else 1, places)


# The x and z at which items stand, by item, orientation and level.
func _group_cells(source: GridMap) -> Dictionary:
	var groups := {}
	for cell in source.get_used_cells():
		var kind := Vector3i(
			source.get_cell_item(cell), source.get_cell_item_orientation(cell), cell.y
		)
		var origin := source.map_to_local(cell)
		var places: Array = groups.get_or_add(kind, [])
		places.append(Vector2(origin.x, origin.z))
	return groups


# The box round an item's mesh, with x and z from where it stands.
func _box_of(source: GridMap, kind: Vector3i) -> AABB:
	var library := source.mesh_library
	var height := (kind.z + 0.5) * source.cell_size.y + _centring(source).y
	var turn := source.get_basis_with_orthogonal_index(kind.y) * source.cell_scale
	if kind.x not in library.get_item_list() or library.get_item_mesh(kind.x) == null:
		var corner := -source.cell_size / 2 - _centring(source)
		return AABB(corner + Vector3.UP * height, source.cell_size)
	var place := Transform3D(turn, Vector3.UP * height) * library.get_item_mesh_transform(kind.x)
	return place * library.get_item_mesh(kind.x).get_aabb()


# An item that is not listed has -1, and one that has left the library is a wall.
func _weight_of(source: GridMap, item: int) -> int:
	if item not in source.mesh_library.get_item_list():
		return Canvas.SOLID
	return weights.get(source.mesh_library.get_item_name(item), -1)


# From the middle of a cell to where its item stands.
func _centring(source: GridMap) -> Vector3:
	return source.map_to_local(Vector3i.ZERO) - source.cell_size / 2


func _hash_level() -> int:
	var parts := [cell_size, step_height, headroom, bounds, collision_mask, max_slope, max_drop]
	var source := _get_grid_map()
	if source != null:
		parts.append([source.get("data"), source.mesh_library, source.cell_size, source.cell_scale])
		parts.append([_centring(source), floor_level, weights])
	return hash(parts)


func _count_tiles() -> int:
	return _get_grid_map().get_used_cells().size() if _get_grid_map() != null else 0


func _get_grid_map() -> GridMap:
	if bounds != AABB():
		return null
	if not is_instance_valid(grid_map):
		grid_map = _find_nearby("GridMap").pop_front()
	return grid_map
