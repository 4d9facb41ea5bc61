class_name MoonNavMapBase
extends Node
## What [MoonNavMap2D] and [MoonNavMap3D] share: a grid of square cells that follows a level.

## The grid has been filled, for the first time or again.
signal filled

const _CELLS_WATCHED_A_TICK := 500
const _MOST_CELLS := 1 << 24
const _LONGEST_SIDE := 65535
# The parents of agents and obstacles. Colliders at and under them are no part of the level.
const _MOVERS := &"_moon_nav_movers"

## The side of the grid's cells, in the level's local units. At 0 it is chosen to suit the level.
## Smaller cells follow shapes more closely, and cost more. An agent's radius is at most 8 of them.
@export var cell_size := 0.0
## Whether to look for edited tiles, which Godot gives no signal for. It takes a few milliseconds
## now and then on a large map. Without it, call [method refresh] after an edit.
@export var watches_tiles := true
## A saved grid to use in place of the level. See [method MoonNavGridData.from_grid].
@export var data: MoonNavGridData

## The map. Your own edits to it, such as buildings and links, outlast a [method refresh].
var grid: MoonNavGrid:
	get:
		if not _is_filled:
			refresh()
		return _grid
## [member grid] with the obstacle nodes on it, which is what agents walk on. Do not edit it.
var walked_grid: MoonNavGrid:
	get:
		if _walked == null:
			_walked = MoonNavGrid.new()
		return _get_ground()

var _grid := MoonNavGrid.new()
var _walked: MoonNavGrid
# It has been asked to read the level, and it has done so.
var _is_filled := false
var _is_ready := false
# What the level last gave.
var _from_level := MoonNavGrid.new()
var _hash := 0
var _ticks_to_wait := 0
var _obstacles := {}
var _shapes := MoonNavObstacles.new()
var _last_shape_key := 0


func _init() -> void:
	process_physics_priority = -101


func _physics_process(_delta: float) -> void:
	_ticks_to_wait -= 1
	if watches_tiles and _is_filled and data == null and _ticks_to_wait <= 0:
		_ticks_to_wait = ceili(float(_count_tiles()) / _CELLS_WATCHED_A_TICK)
		if _hash_level() != _hash:
			refresh()
	if not _obstacles.is_empty():
		var to_grid := get_space().affine_inverse()
		for obstacle: MoonNavObstacleBase in _obstacles:
			obstacle._keep_up(to_grid)


## Reads the level again. Fields are then repaired only where cells have changed.
func refresh() -> void:
	_is_filled = true
	var fresh := data.to_grid() if data != null else _read_level()
	_hash = _hash_level()
	if fresh != null:
		_adopt(fresh)
		_is_ready = true
		filled.emit()


## Takes the grid's position (x, y), as (x, 0, y), to global space. In 2D that is (x, 0, y) too.
func get_space() -> Transform3D:
	return Transform3D.IDENTITY


func _read_level() -> MoonNavGrid:
	return null


func _hash_level() -> int:
	return 0


func _count_tiles() -> int:
	return 0


func _get_ground() -> MoonNavGrid:
	if _walked == null or not grid.region.has_area():
		return grid
	_shapes.apply(grid, _walked)
	return _walked


func _add_obstacle(obstacle: MoonNavObstacleBase) -> void:
	_obstacles[obstacle] = true
	if _walked == null:
		_walked = MoonNavGrid.new()


# Open ground over some bounds, or null after an error.
func _lay_out(bounds: Rect2, side: float) -> MoonNavGrid:
	var cells := bounds.size / side
	if not (bounds.is_finite() and bounds.has_area()):
		push_error("%s: bounds is empty; give it a size on every axis" % name)
		return null
	if cells.x * cells.y > _MOST_CELLS or maxf(cells.x, cells.y) >= _LONGEST_SIDE:
		var message := "%s: the level is %d by %d cells, and the most is %d in all and %d a side"
		var advice := "; raise cell_size, or shrink bounds"
		push_error(message % [name, cells.x, cells.y, _MOST_CELLS, _LONGEST_SIDE] + advice)
		return null
	bounds = bounds.grow(-minf(side, minf(bounds.size.x, bounds.size.y)) / 256)
	var first := Vector2i((bounds.position / side).floor())
	var fresh := MoonNavGrid.new()
	fresh.region = Rect2i(first, Vector2i((bounds.end / side).ceil()) - first)
	fresh.cell_size = Vector2(side, side)
	fresh.offset = fresh.cell_size / 2
	return fresh


func _adopt(fresh: MoonNavGrid) -> void:
	var from_level := MoonNavGrid.new()
	from_level.follow(fresh, [], null)
	if _grid.region.has_area() and _grid.cell_size == fresh.cell_size:
		_copy_own_edits(fresh)
	_from_level = from_level
	_grid.follow(fresh, [], null)


func _copy_own_edits(fresh: MoonNavGrid) -> void:
	var shared := _grid.region.intersection(fresh.region).intersection(_from_level.region)
	for y in range(shared.position.y, shared.end.y):
		var row := Rect2i(shared.position.x, y, shared.size.x, 1)
		var weights := _grid.get_weights(row)
		var barriers := _grid.get_barriers(row)
		var old_weights := _from_level.get_weights(row)
		var old_barriers := _from_level.get_barriers(row)
		for x in 0 if weights == old_weights and barriers == old_barriers else row.size.x:
			var id := row.position + Vector2i(x, 0)
			if weights[x] != old_weights[x]:
				fresh.set_weights(Rect2i(id, Vector2i.ONE), [weights[x]])
			var edited := barriers[x] ^ old_barriers[x]
			if edited != 0:
				fresh.set_point_barriers(
					id, fresh.get_point_barriers(id) & ~edited | barriers[x] & edited
				)
	if fresh.get_heights().is_empty() and fresh.region == _grid.region:
		fresh.set_heights(_grid.get_heights())
	for link in _grid.get_links():
		var from_id: Vector2i = link["from_id"]
		var to_id: Vector2i = link["to_id"]
		var cost: int = link["cost"]
		if shared.has_point(from_id) and shared.has_point(to_id):
			fresh.set_link(from_id, to_id, cost)


static func _belongs_to_a_mover(node: Node) -> bool:
	while node != null and not node.is_in_group(_MOVERS):
		node = node.get_parent()
	return node != null


# The parent if it is of this class, or else its children that are.
func _find_nearby(type: String) -> Array[Node]:
	var parent := get_parent()
	if parent == null:
		return []
	if parent.is_class(type):
		return [parent]
	return parent.find_children("*", type, false, false)
