class_name MoonNavCrowdBase
extends Node
## What [MoonNavCrowd2D] and [MoonNavCrowd3D] share. Positions, radii and speeds are global.

## A spawned agent has reached its target or the group round it, or has come within reach of its
## quarry.
signal agent_arrived(id: int)
## A spawned agent has no way to its target, and is as near as it can get. It sets out again when a
## way opens.
signal agent_lost(id: int)

const _MOST_RADIUS_CELLS := 8.0

## The map to move on. If there is none, it takes the nearest in the scene tree.
@export var map: MoonNavMapBase
## How deeply two bodies may overlap, as a share of the sum of their radii. Above the default,
## agents with different targets squeeze past each other.
@export_range(0, 1) var overlap := 0.2
## Whether the instances of the multimesh turn to face the way that they go.
@export var turns_instances := true
## Shows the grid's walls, and the costs of the field of the last order.
@export var debug_view := false

## The crowd underneath, for all else. Its ids are this node's, and its positions the grid's.
var simulation := MoonNavCrowd.new()

var _spawned := PackedInt32Array()
# The agent nodes by id, and the ids of those whose properties have changed.
var _members := {}
var _changed := {}
var _riders := MoonNavRiders.new()
# Ids that news is still to be told of, unless a handler removes them first.
var _untold := {}
# The instances of the last tick are not those of this one, or have jumped.
var _is_rearranged := false
var _space := Transform3D.IDENTITY
var _from_global := Transform3D.IDENTITY
var _scale := 1.0
var _last_sent := -1
var _has_warned_of_no_route := false
var _debug_texture := ImageTexture.new()


func _init() -> void:
	# Before any script that moves a body by an agent's velocity.
	process_physics_priority = -100


func _physics_process(delta: float) -> void:
	if not _is_on_a_map() or not map._is_ready:
		return
	for id: int in _changed:
		if id in _members:
			get_agent_node(id)._send_changes()
	_changed.clear()
	simulation.overlap = overlap
	_tell(_riders.step(simulation, _space, delta))
	_draw_spawned()
	if debug_view and Engine.get_physics_frames() % 10 == 0:
		_debug_texture.set_image(_paint_debug_view())
	_show_debug_view()


## Removes a spawned agent. Its id will be used again.
func despawn(id: int) -> void:
	var index := _spawned.find(id)
	if index < 0:
		push_error("%s: no spawned agent has the id %d" % [name, id])
		return
	_spawned.remove_at(index)
	_untold.erase(id)
	_is_rearranged = true
	simulation.remove_agent(id)


## The ids of the spawned agents, in the order of the multimesh's instances.
func get_spawned_ids() -> PackedInt32Array:
	return _spawned.duplicate()


## The node that has this id, or [code]null[/code] if the agent was spawned.
func get_agent_node(id: int) -> MoonNavAgentBase:
	return _members.get(id)


## Has agents close on another until the gap is at most [param reach], and again whenever it grows.
## [param flags] may be [constant MoonNavCrowd.QUEUED].
func chase(ids: PackedInt32Array, target_id: int, reach := 0.0, flags := 0) -> void:
	if _is_on_a_map():
		simulation.chase(ids, target_id, reach / _scale, flags)


## Everyone's place and orders, for [method ResourceSaver.save]. Agent nodes are saved by their
## paths from this node, so give their parents names that last.
func save_agents() -> MoonNavCrowdData:
	var data := MoonNavCrowdData.new()
	data._format = MoonNavCrowdData.FORMAT
	data._snapshot = simulation.get_snapshot()
	data._spawned = get_spawned_ids()
	for id: int in _members:
		data._paths[id] = get_path_to(get_agent_node(id))
	return data


## Goes back to [method save_agents]. Add the agent nodes first: each gets its place, orders and id
## again. A saved one that is missing is left out with a warning, and a new one is idle.
func load_agents(data: MoonNavCrowdData) -> Error:
	if data == null or not data._is_readable() or not _is_on_a_map():
		return ERR_INVALID_DATA
	var error := simulation.restore_snapshot(data._snapshot)
	if error != OK:
		return error
	for member: MoonNavAgentBase in _members.values():
		member._id = -1
		member._order = Callable()
		member._join.call_deferred()
	_members.clear()
	_untold.clear()
	_riders = MoonNavRiders.new()
	_spawned = data._spawned.duplicate()
	_is_rearranged = true
	for id: int in data._paths:
		var path: NodePath = data._paths[id]
		var member := get_node_or_null(path) as MoonNavAgentBase
		if member == null or not member._has_parent():
			push_warning("%s: the saved agent %s is not in the scene" % [name, path])
			simulation.remove_agent(id)
		else:
			member._resume(self, id)
	return OK


## Makes agents idle. They still make way for others.
func stop_agents(ids: PackedInt32Array) -> void:
	for id in ids:
		simulation.drive(id, Vector2.ZERO)


# The member of a group that shares the closest ancestor with a node.
static func _find_nearest(node: Node, group: StringName) -> Node:
	var members := node.get_tree().get_nodes_in_group(group)
	while node != null:
		for member in members:
			if node == member or node.is_ancestor_of(member):
				return member
		node = node.get_parent()
	return null


# Also brings the space up to date.
func _is_on_a_map() -> bool:
	if not is_instance_valid(map) and is_inside_tree():
		map = _find_nearest(self, _get_map_group())
	if not is_instance_valid(map):
		push_error("%s: the scene has no map node; add one" % name)
		set_physics_process(false)
		return false
	set_physics_process(true)
	simulation.grid = map._get_ground()
	_space = map.get_space()
	_from_global = _space.affine_inverse()
	var new_scale := sqrt(_space.basis.x.cross(_space.basis.z).length())
	if not is_equal_approx(new_scale, _scale):
		_scale = new_scale
		_changed.merge(_members)
	return simulation.grid.region.has_area()


func _add(place: Vector3, radius: float, speed: float, team: int) -> int:
	if not _is_on_a_map():
		return -1
	var id := simulation.add_agent(_to_grid(place), _fit_radius(radius), speed / _scale)
	if id >= 0 and team != 0:
		simulation.set_agent_team(id, team)
	return id


func _spawn(place: Vector3, radius: float, speed: float, team: int) -> int:
	var id := _add(place, radius, speed, team)
	if id >= 0:
		_spawned.append(id)
		_is_rearranged = true
	return id


func _put(id: int, place: Vector3) -> void:
	simulation.set_agent_position(id, _to_grid(place))
	_is_rearranged = true


func _send(ids: PackedInt32Array, target: Vector3, flags: int) -> void:
	if ids.is_empty() or not _is_on_a_map():
		return
	if simulation.send(ids, _to_grid(target), _get_tolerance() / _scale, flags) == OK:
		_last_sent = ids[0]


func _find_in_circle(center: Vector3, radius: float, teams: int) -> PackedInt32Array:
	if not _is_on_a_map():
		return []
	return simulation.find_in_circle(_to_grid(center), radius / _scale, teams)


func _find_in_box(box: AABB, teams: int) -> PackedInt32Array:
	box = box.abs()
	var found := Array(_find_in_circle(box.get_center(), box.size.length(), teams))
	return found.filter(func(id: int) -> bool: return box.has_point(_locate(id)))


func _find_nearest_agent(place: Vector3, radius: float, teams: int, except_id: int) -> int:
	if not _is_on_a_map():
		return -1
	return simulation.find_nearest(_to_grid(place), radius / _scale, teams, except_id)


func _tell(news: PackedInt32Array) -> void:
	for index in range(0, news.size(), 2):
		_untold[news[index]] = true
	for index in range(0, news.size(), 2):
		var id := news[index]
		if id not in _untold or not simulation.has_agent(id):
			continue
		var member := get_agent_node(id)
		var state := news[index + 1]
		if state == MoonNavCrowd.STATE_AT_LINK:
			_take_link(id, member)
		elif state == MoonNavCrowd.STATE_NO_ROUTE:
			_warn_unless_heard(member.lost if member != null else agent_lost)
			if member != null:
				member.lost.emit()
			else:
				agent_lost.emit(id)
		elif state == MoonNavCrowd.STATE_ARRIVED and member != null:
			member.arrived.emit()
		elif state == MoonNavCrowd.STATE_ARRIVED:
			agent_arrived.emit(id)
	_untold.clear()


func _take_link(id: int, member: MoonNavAgentBase) -> void:
	var far_end := simulation.get_agent_next_position(id)
	if not far_end.is_finite():
		return
	var exit := _to_global(far_end)
	if member == null:
		if not _tell_of_link(id, exit):
			_put(id, exit)
	elif not member._tell_of_link(exit):
		member._teleport(exit)


func _warn_unless_heard(lost: Signal) -> void:
	if lost.get_connections().is_empty() and not _has_warned_of_no_route:
		_has_warned_of_no_route = true
		var message := "%s: an agent has no route to its target, which must be a global position"
		push_warning(message % name + ". Connect %s to handle that." % lost.get_name())


# One body that is too large would stop every step.
func _fit_radius(radius: float) -> float:
	var most := _MOST_RADIUS_CELLS * simulation.grid.cell_size.x
	if radius / _scale > most:
		var message := "%s: a radius of %s is cut to %s; for more, raise the map's cell_size"
		push_warning(message % [name, radius, most * _scale])
	return minf(radius / _scale, most)


func _to_grid(place: Vector3) -> Vector2:
	var local := _from_global * place
	return Vector2(local.x, local.z)


func _to_global(place: Vector2) -> Vector3:
	var height := simulation.grid.get_height_at(place) if simulation.grid != null else NAN
	return _space * Vector3(place.x, 0.0 if is_nan(height) else height, place.y)


func _locate(id: int) -> Vector3:
	return _to_global(simulation.get_agent_position(id))


# The callable gives the buffer as it was some seconds ago.
func _fill(holder: Node, format: MultiMesh.TransformFormat, get_buffer: Callable) -> void:
	var instances: MultiMesh = holder.get(&"multimesh")
	var buffer: PackedFloat32Array = get_buffer.call(0.0)
	if instances.instance_count != _spawned.size() or instances.transform_format != format:
		instances.instance_count = 0
		instances.transform_format = format
		instances.instance_count = _spawned.size()
		_is_rearranged = true
	if instances.use_colors or instances.use_custom_data:
		push_error("%s: the multimesh must not use colors or custom data" % name)
	elif not buffer.is_empty():
		instances.buffer = buffer
		# Godot would blend each instance with whatever had its index. Before 4.4 it blends none.
		if _is_rearranged and holder.is_physics_interpolated_and_enabled():
			if instances.has_method(&"set_buffer_interpolated"):
				var last: PackedFloat32Array = get_buffer.call(get_physics_process_delta_time())
				instances.call(&"set_buffer_interpolated", buffer, last)
	_is_rearranged = false


# A pixel for each cell.
func _paint_debug_view() -> Image:
	var region := simulation.grid.region
	var image: Image
	if simulation.has_agent(_last_sent):
		image = simulation.get_kept_field_image(_last_sent)
	if image == null or image.get_size() != region.size:
		image = Image.create_empty(region.size.x, region.size.y, false, Image.FORMAT_RGBA8)
	var weights := simulation.grid.get_weights(region)
	var wall := weights.find(0)
	while wall >= 0:
		@warning_ignore("integer_division")
		image.set_pixel(wall % region.size.x, wall / region.size.x, Color.CRIMSON)
		wall = weights.find(0, wall + 1)
	return image


# The grid's outer edges, in its own positions.
func _get_grid_rect() -> Rect2:
	var grid := simulation.grid
	var corner := grid.get_point_position(grid.region.position) - grid.cell_size / 2
	return Rect2(corner, Vector2(grid.region.size) * grid.cell_size)


func _get_map_group() -> StringName:
	return &""


func _get_tolerance() -> float:
	return 0.0


# Says whether anyone heard.
func _tell_of_link(_id: int, _exit: Vector3) -> bool:
	return false


func _draw_spawned() -> void:
	pass


func _show_debug_view() -> void:
	pass
