extends RefCounted
# Reads one TileMapLayer as polygons.

const Canvas := preload("canvas.gd")
const Outline := preload("outline.gd")

const FLIP_H := TileSetAtlasSource.TRANSFORM_FLIP_H
const FLIP_V := TileSetAtlasSource.TRANSFORM_FLIP_V
const TRANSPOSE := TileSetAtlasSource.TRANSFORM_TRANSPOSE
const HEXAGON: Array[Vector2] = [
	Vector2(0, -0.5),
	Vector2(0.5, -0.25),
	Vector2(0.5, 0.25),
	Vector2(0, 0.5),
	Vector2(-0.5, 0.25),
	Vector2(-0.5, -0.25)
]
const DIAMOND: Array[Vector2] = [
	Vector2(0, -0.5), Vector2(0.5, 0), Vector2(0, 0.5), Vector2(-0.5, 0)
]

var _layer: TileMapLayer
var _tile_set: TileSet
var _to_grid: Transform2D


func _init(layer: TileMapLayer, to_grid: Transform2D) -> void:
	_layer = layer
	_tile_set = layer.tile_set
	_to_grid = to_grid


func read(canvas: Canvas, weight_layer: String, solid_layer: String, mask: int) -> void:
	var cells_of_tiles := _group_cells()
	for tile: Vector4i in cells_of_tiles:
		var cells: Array = cells_of_tiles[tile]
		var places := PackedVector2Array()
		for cell: Vector2i in cells:
			places.append(_to_grid * _layer.map_to_local(cell))
		var first: Vector2i = cells[0]
		if not _exists(tile):
			var message := "%s: the tile at %s is no longer in the tile set, so it is solid"
			push_warning(message % [_layer.name, first])
			canvas.add(Outline.new(_turned(_outline(), 0)), Canvas.SOLID, places)
			continue
		var data := _layer.get_cell_tile_data(first)
		var is_solid: bool = true if _custom(data, solid_layer) else false
		var weight := Canvas.SOLID if is_solid else _weigh(_custom(data, weight_layer), first)
		canvas.add(Outline.new(_turned(_outline(), 0)), weight, places)
		if data != null and _layer.collision_enabled:
			for shape in _shapes(data, mask):
				shape.points = _turned(shape.points, tile.w)
				canvas.add(shape, Canvas.SOLID, places)


# It goes by the tile set alone, so that placing a tile never changes the grid's cells.
func suggest_cell_size() -> float:
	var size := _tile_set.tile_size
	var shorter := mini(size.x, size.y) * sqrt(absf(_to_grid.determinant()))
	if _tile_set.tile_shape != TileSet.TILE_SHAPE_SQUARE:
		return shorter / 8
	var is_plain := maxi(size.x, size.y) % mini(size.x, size.y) == 0 and not _has_part_shapes()
	return shorter if is_plain and _to_grid == Transform2D.IDENTITY else shorter / 4


# By source, atlas coordinates and alternative.
func _group_cells() -> Dictionary:
	var groups := {}
	for cell in _layer.get_used_cells():
		var place := _layer.get_cell_atlas_coords(cell)
		var source := _layer.get_cell_source_id(cell)
		var tile := Vector4i(source, place.x, place.y, _layer.get_cell_alternative_tile(cell))
		var cells: Array = groups.get_or_add(tile, [])
		cells.append(cell)
	return groups


func _exists(tile: Vector4i) -> bool:
	if not _tile_set.has_source(tile.x):
		return false
	var source := _tile_set.get_source(tile.x)
	var place := Vector2i(tile.y, tile.z)
	var alternative := tile.w & ~(FLIP_H | FLIP_V | TRANSPOSE)
	return source.has_tile(place) and source.has_alternative_tile(place, alternative)


# A scene tile has no data, and a tile set may lack a layer that another has.
func _custom(data: TileData, custom_layer: String) -> Variant:
	if data == null or custom_layer == "":
		return null
	var index := _tile_set.get_custom_data_layer_by_name(custom_layer)
	return data.get_custom_data_by_layer_id(index) if index >= 0 else null


func _weigh(value: Variant, cell: Vector2i) -> int:
	if value == null:
		return 1
	if value is int or value is float:
		var weight: float = value
		if weight == floorf(weight) and weight >= 0 and weight <= 65535:
			return maxi(int(weight), 1)
	var message := "%s: the tile at %s is solid, as its weight %s is no whole number up to 65535"
	push_error(message % [_layer.name, cell, value])
	return Canvas.SOLID


func _outline() -> PackedVector2Array:
	var size := Vector2(_tile_set.tile_size)
	var unit := Outline.corners_of(Rect2(-0.5, -0.5, 1, 1))
	if _tile_set.tile_shape == TileSet.TILE_SHAPE_ISOMETRIC:
		unit = DIAMOND
	elif _tile_set.tile_shape == TileSet.TILE_SHAPE_HEXAGON:
		unit = HEXAGON
	if _tile_set.tile_offset_axis == TileSet.TILE_OFFSET_AXIS_VERTICAL:
		unit = Transform2D(Vector2.DOWN, Vector2.RIGHT, Vector2.ZERO) * unit
	return Transform2D.IDENTITY.scaled(size) * unit


func _shapes(data: TileData, mask: int) -> Array[Outline]:
	var shapes: Array[Outline] = []
	for physics in _tile_set.get_physics_layers_count():
		if _tile_set.get_physics_layer_collision_layer(physics) & mask == 0:
			continue
		for index in data.get_collision_polygons_count(physics):
			var shape := Outline.new(data.get_collision_polygon_points(physics, index))
			if data.is_collision_polygon_one_way(physics, index):
				shape.way = -_to_grid.y
			if shape.points.size() >= 3:
				shapes.append(shape)
	return shapes


# Applies an alternative's flips, and then the layer's own turn and scale.
func _turned(polygon: PackedVector2Array, alternative: int) -> PackedVector2Array:
	var turn := Transform2D.IDENTITY
	if alternative & TRANSPOSE:
		turn = Transform2D(Vector2.DOWN, Vector2.RIGHT, Vector2.ZERO)
	turn = turn.scaled(
		Vector2(-1 if alternative & FLIP_H else 1, -1 if alternative & FLIP_V else 1)
	)
	return Transform2D(_to_grid.x, _to_grid.y, Vector2.ZERO) * turn * polygon


# Whether any tile has a collision shape that is not its whole outline.
func _has_part_shapes() -> bool:
	var outline := _outline()
	for data in _all_tiles():
		for shape in _shapes(data, -1):
			var corners := Array(shape.points)
			if corners.size() != outline.size() or not Array(outline).all(corners.has):
				return true
	return false


func _all_tiles() -> Array[TileData]:
	var tiles: Array[TileData] = []
	for index in _tile_set.get_source_count():
		var atlas := _tile_set.get_source(_tile_set.get_source_id(index)) as TileSetAtlasSource
		for tile in atlas.get_tiles_count() if atlas != null else 0:
			var place := atlas.get_tile_id(tile)
			for alternative in atlas.get_alternative_tiles_count(place):
				var id := atlas.get_alternative_tile_id(place, alternative)
				tiles.append(atlas.get_tile_data(place, id))
	return tiles
