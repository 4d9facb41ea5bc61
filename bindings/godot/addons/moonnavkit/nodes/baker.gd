extends RefCounted
# One bake of a MoonNavMap3D. It answers the library's questions from the physics server.

# New colliders and CSG shapes take so many ticks to reach the server.
const _TICKS_TO_SETTLE := 2
const _MOST_OVERLAPS := 32
const _MOST_BODIES_ON_A_RAY := 64

var _map: MoonNavMap3D
var _grid: MoonNavGrid
var _bake := MoonNavBake.new()
var _is_sound: bool
var _ticks := 0
var _has_found_ground := false
var _state: PhysicsDirectSpaceState3D
var _space: Transform3D
var _from_global: Transform3D
var _ray := PhysicsRayQueryParameters3D.new()
var _query := PhysicsShapeQueryParameters3D.new()
var _box := BoxShape3D.new()
# Whether each collider that has been met is part of the level.
var _verdicts := {}


func _init(map: MoonNavMap3D, grid: MoonNavGrid) -> void:
	_map = map
	_grid = grid
	# Ground may lie on the very top or bottom of the bounds.
	var slack := grid.cell_size.x / 8
	var span := Vector2(map.bounds.position.y - slack, map.bounds.end.y + slack)
	var error := _bake.begin(grid, span, map.headroom, map.max_slope, map.step_height, map.max_drop)
	_is_sound = error == OK
	_ray.collision_mask = map.collision_mask
	_ray.hit_back_faces = false
	_query.collision_mask = map.collision_mask
	_query.shape = _box
	_box.margin = 0.001


# Says whether it is over.
func step(space: Transform3D, budget: int) -> bool:
	_ticks += 1
	if not _is_sound or _ticks <= _TICKS_TO_SETTLE:
		return not _is_sound
	_state = _map.get_viewport().find_world_3d().direct_space_state
	_space = space
	_from_global = space.affine_inverse()
	return _bake.step(_cast, _overlaps, maxi(budget, 1))


# Null after an error.
func finish() -> MoonNavGrid:
	if _is_sound and not _has_found_ground:
		var advice := "A mesh needs a StaticBody3D with a shape, and CSG needs use_collision."
		push_error(
			"%s: found no static collider on collision_mask within bounds. %s" % [_map.name, advice]
		)
	if not _has_found_ground:
		return null
	var overpass := _bake.finish(_grid)
	if overpass.is_finite():
		var place := _space * Vector3(overpass.x, _grid.get_height_at(overpass), overpass.y)
		var advice := "Agents walk only on the lower. Narrow bounds to one, or use a map for each."
		push_warning("%s: the level has two floors at %s. %s" % [_map.name, place, advice])
	return _grid


func _cast(from: Vector3, rise: float) -> float:
	_ray.from = _space * from
	_ray.to = _space * (from + Vector3(0, rise, 0))
	var hit := _state.intersect_ray(_ray)
	if not hit.is_empty() and not _is_part_of_level(hit):
		hit = _cast_past(hit)
	if hit.is_empty():
		return NAN
	_has_found_ground = true
	var place: Vector3 = hit.position
	return (_from_global * place).y


func _cast_past(hit: Dictionary) -> Dictionary:
	var passed: Array[RID] = []
	while not hit.is_empty() and not _is_part_of_level(hit):
		passed.append(hit.rid)
		_ray.exclude = passed
		hit = _state.intersect_ray(_ray) if passed.size() < _MOST_BODIES_ON_A_RAY else {}
	_ray.exclude = []
	return hit


func _overlaps(center: Vector3, size: Vector3) -> bool:
	_box.size = size * _space.basis.get_scale().abs()
	_query.transform = Transform3D(_space.basis.orthonormalized(), _space * center)
	for hit in _state.intersect_shape(_query, _MOST_OVERLAPS):
		if _is_part_of_level(hit):
			return true
	return false


func _is_part_of_level(hit: Dictionary) -> bool:
	var body: RID = hit.rid
	if body not in _verdicts:
		var collider: Object = hit.collider
		var is_static := PhysicsServer3D.body_get_mode(body) == PhysicsServer3D.BODY_MODE_STATIC
		_verdicts[body] = is_static and not MoonNavMapBase._belongs_to_a_mover(collider as Node)
	return _verdicts[body]
