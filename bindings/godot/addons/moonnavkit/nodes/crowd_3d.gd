class_name MoonNavCrowd3D
extends MoonNavCrowdBase
## Moves a crowd on a [MoonNavMap3D]: [MoonNavAgent3D]s for the few, spawned agents for the many.
##
## It is [MoonNavCrowd2D] on the map's ground. The height of a target does not matter.

## A spawned agent stands at a link. Put it at [param exit] with [method set_agent_position].
## With nothing connected, it takes the link at once.
signal agent_reached_link(id: int, exit: Vector3)

## Draws the spawned agents. The crowd sets the count and transforms of its [MultiMesh].
@export var multimesh: MultiMeshInstance3D
## An agent whose target is blocked, as by a building, has arrived if it gets this near.
@export_custom(PROPERTY_HINT_NONE, "suffix:m") var tolerance := 8.0

var _debug_sprite: Sprite3D


func _enter_tree() -> void:
	add_to_group(&"_moon_nav_crowds_3d")


## Adds an idle agent that has no node, and returns its id, or -1 after an error.
func spawn(position: Vector3, radius := 0.4, speed := 3.0, team := 0) -> int:
	return _spawn(position, radius, speed, team)


## Sends all the spawned agents to a global position.
func move_to(target: Vector3, flags := 0) -> void:
	_send(_spawned, target, flags)


## Sends some agents to a global position. [param flags] is a sum of
## [constant MoonNavCrowd.QUEUED] and [constant MoonNavCrowd.IN_FORMATION].
func move_agents_to(ids: PackedInt32Array, target: Vector3, flags := 0) -> void:
	_send(ids, target, flags)


## An agent's global position, on the ground.
func get_agent_position(id: int) -> Vector3:
	return _locate(id)


## Puts a spawned agent somewhere else. It keeps an order that it has yet to carry out.
func set_agent_position(id: int, position: Vector3) -> void:
	_put(id, position)


## The ids of the agents within [param radius] of a global position. [param teams] has a bit for
## each team that counts.
func find_in_circle(center: Vector3, radius: float, teams := -1) -> PackedInt32Array:
	return _find_in_circle(center, radius, teams)


## The same for a global box.
func find_in_box(box: AABB, teams := -1) -> PackedInt32Array:
	return _find_in_box(box, teams)


## The id of the nearest agent but [param except_id], or -1 if there is none within [param radius].
func find_nearest(position: Vector3, radius := INF, teams := -1, except_id := -1) -> int:
	return _find_nearest_agent(position, radius, teams, except_id)


func _get_map_group() -> StringName:
	return &"_moon_nav_maps_3d"


func _get_tolerance() -> float:
	return tolerance


func _tell_of_link(id: int, exit: Vector3) -> bool:
	agent_reached_link.emit(id, exit)
	return not agent_reached_link.get_connections().is_empty()


func _draw_spawned() -> void:
	if is_instance_valid(multimesh) and multimesh.multimesh != null:
		var space := multimesh.global_transform.affine_inverse() * _space
		_fill(
			multimesh,
			MultiMesh.TRANSFORM_3D,
			func(ago: float) -> PackedFloat32Array:
				return simulation.get_instances_3d(_spawned, space, turns_instances, ago)
		)


func _show_debug_view() -> void:
	if _debug_sprite == null and debug_view:
		_debug_sprite = Sprite3D.new()
		_debug_sprite.texture = _debug_texture
		_debug_sprite.texture_filter = BaseMaterial3D.TEXTURE_FILTER_NEAREST
		_debug_sprite.modulate.a = 0.5
		_debug_sprite.no_depth_test = true
		add_child(_debug_sprite, false, INTERNAL_MODE_BACK)
	if _debug_sprite != null:
		var centre := _get_grid_rect().get_center()
		var lying := Basis(Vector3.RIGHT, -PI / 2)
		_debug_sprite.pixel_size = simulation.grid.cell_size.x
		_debug_sprite.global_transform = _space * Transform3D(lying, Vector3(centre.x, 0, centre.y))
		_debug_sprite.visible = debug_view
