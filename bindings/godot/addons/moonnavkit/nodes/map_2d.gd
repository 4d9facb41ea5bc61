class_name MoonNavMap2D
extends MoonNavMapBase
## Makes a grid from [TileMapLayer]s and [StaticBody2D]s, for a [MoonNavCrowd2D].
##
## Agents may walk wherever a layer has a tile, or else anywhere within [member bounds]. Collision
## shapes and tiles that are marked as solid are walls, and one-way shapes can be passed their way.
## Positions on the grid are those of the first layer's local space, or else the parent's.

const Canvas := preload("canvas.gd")
const Layer := preload("tile_layer.gd")
const Outline := preload("outline.gd")

const _CELL_SIZE_WITHOUT_TILES := 8.0
# Looking at a body takes as long as looking at so many tiles.
const _TILES_A_BODY := 100

## The layers to read together. If there are none, it reads its parent, or else its siblings.
@export var layers: Array[TileMapLayer] = []
## If it has a size, all of it is ground, with tiles or without, and nothing outside it is.
@export var bounds := Rect2()
## The name of a custom data layer of whole numbers: how costly a tile is to cross. One that is not
## set weighs 1. Where layers overlap, the greatest counts.
@export var weight_layer := ""
## The name of a custom data layer of [bool]s, for walls that have no collision shape.
@export var solid_layer := ""
## Collision shapes on these physics layers are walls.
@export_flags_2d_physics var collision_mask := 0xFFFFFFFF

var _found: Array[TileMapLayer] = []
var _bodies := []


func _enter_tree() -> void:
	add_to_group(&"_moon_nav_maps_2d")
	get_tree().node_added.connect(_note_node)


func _exit_tree() -> void:
	get_tree().node_added.disconnect(_note_node)


func get_space() -> Transform3D:
	return MoonNavCrowd2D._lift_space(_get_flat_space())


func _read_level() -> MoonNavGrid:
	_found = []
	var canvas := Canvas.new()
	var size := INF
	var names := PackedStringArray()
	for layer in _get_layers():
		if layer.tile_set == null or not layer.enabled:
			continue
		if not layer.tile_set.changed.is_connected(_forget_hash):
			layer.tile_set.changed.connect(_forget_hash)
		# This makes the nodes of its scene tiles.
		layer.update_internals()
		var reader := Layer.new(layer, _relative(layer))
		reader.read(canvas, weight_layer, solid_layer, collision_mask)
		size = minf(size, reader.suggest_cell_size())
		for index in layer.tile_set.get_custom_data_layers_count():
			names.append(layer.tile_set.get_custom_data_layer_name(index))
	for wanted: String in [weight_layer, solid_layer]:
		if wanted != "" and wanted not in names:
			push_error('%s: no tile set has a custom data layer named "%s"' % [name, wanted])
	var has_bounds := bounds != Rect2()
	var has_tiles := canvas.get_bounds().has_area()
	if not (has_bounds or has_tiles):
		var advice := "set layers to TileMapLayers that have some, or set bounds"
		push_error("%s: found no tiles; %s" % [name, advice])
		return null
	size = cell_size if cell_size > 0 else size if size < INF else _CELL_SIZE_WITHOUT_TILES
	var fresh := _lay_out(bounds if has_bounds else canvas.get_bounds(), size)
	if fresh == null:
		return null
	fresh.fill_solid_region(fresh.region, not has_bounds)
	_bodies = []
	if is_inside_tree():
		_bodies = get_viewport().find_children("*", "StaticBody2D", true, false).filter(_is_static)
	var outlines := _outline_bodies()
	if outlines.is_empty() and not has_tiles and collision_mask != 0:
		var advice := "For open ground, clear collision_mask."
		push_warning(
			"%s: found no StaticBody2D with a shape on collision_mask. %s" % [name, advice]
		)
	for outline in outlines:
		canvas.add(outline, Canvas.SOLID)
	return canvas.paint(fresh)


func _hash_level() -> int:
	var parts := [cell_size, bounds, weight_layer, solid_layer, collision_mask]
	for outline in _outline_bodies():
		parts.append(Array(outline.points).map(_round))
		parts.append([_round(outline.way), roundi(outline.radius * 64)])
	for layer in _get_layers():
		var place := _relative(layer)
		var rounded := [place.x, place.y, place.origin].map(_round)
		parts.append([layer.tile_map_data, layer.tile_set, layer.enabled, rounded])
		parts.append(layer.collision_enabled)
	return hash(parts)


func _count_tiles() -> int:
	var count := _TILES_A_BODY * _bodies.size()
	for layer in _get_layers():
		count += layer.get_used_rect().get_area()
	return count


func _get_flat_space() -> Transform2D:
	var own: Node2D = get_parent() as Node2D if _get_layers().is_empty() else _get_layers()[0]
	return own.global_transform if own != null else Transform2D.IDENTITY


func _is_static(node: Node) -> bool:
	return node is StaticBody2D and node is not AnimatableBody2D


# A new body may get its shapes and its place later, so it is only watched from now on.
func _note_node(node: Node) -> void:
	if _is_static(node) and node not in _bodies:
		_bodies.append(node)


func _outline_bodies() -> Array[Outline]:
	var outlines: Array[Outline] = []
	var to_grid := _get_flat_space().affine_inverse()
	_bodies = _bodies.filter(func(body: Variant) -> bool: return is_instance_valid(body))
	for body: StaticBody2D in _bodies:
		if body.get_viewport() != get_viewport() or body.is_queued_for_deletion():
			continue
		if body.collision_layer & collision_mask != 0 and not _belongs_to_a_mover(body):
			outlines.append_array(Outline.of_body_2d(body, to_grid * body.global_transform))
	return outlines


func _get_layers() -> Array[TileMapLayer]:
	if layers.is_empty() and _found.is_empty():
		_found.assign(_find_nearby("TileMapLayer"))
	var alive: Array[TileMapLayer] = []
	for layer: Variant in _found if layers.is_empty() else layers:
		if is_instance_valid(layer):
			alive.append(layer)
	return alive


func _relative(layer: TileMapLayer) -> Transform2D:
	var first := _get_layers()[0]
	if layer.global_transform == first.global_transform:
		return Transform2D.IDENTITY
	return first.global_transform.affine_inverse() * layer.global_transform


func _forget_hash() -> void:
	_hash = 0


static func _round(vector: Vector2) -> Vector2i:
	return Vector2i((vector * 64).round())
