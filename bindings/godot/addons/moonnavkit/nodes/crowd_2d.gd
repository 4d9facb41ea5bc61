class_name MoonNavCrowd2D
extends MoonNavCrowdBase
## Moves a crowd on a [MoonNavMap2D]: [MoonNavAgent2D]s for the few, spawned agents for the many.
##
## Agents queue at doors, pass each other, go round walls and gather at their target. Any
## number may share a target for the price of one.

## A spawned agent stands at a link. Put it at [param exit] with [method set_agent_position].
## With nothing connected, it takes the link at once.
signal agent_reached_link(id: int, exit: Vector2)

## Draws the spawned agents. The crowd sets the count and transforms of its [MultiMesh].
@export var multimesh: MultiMeshInstance2D
## An agent whose target is blocked, as by a building, has arrived if it gets this near.
@export_custom(PROPERTY_HINT_NONE, "suffix:px") var tolerance := 128.0

var _debug_sprite: Sprite2D


func _enter_tree() -> void:
	add_to_group(&"_moon_nav_crowds_2d")


## Adds an idle agent that has no node, and returns its id, or -1 after an error.
func spawn(position: Vector2, radius := 6.0, speed := 100.0, team := 0) -> int:
	return _spawn(_lift(position), radius, speed, team)


## Sends all the spawned agents to a global position.
func move_to(target: Vector2, flags := 0) -> void:
	_send(_spawned, _lift(target), flags)


## Sends some agents to a global position. [param flags] is a sum of
## [constant MoonNavCrowd.QUEUED] and [constant MoonNavCrowd.IN_FORMATION].
func move_agents_to(ids: PackedInt32Array, target: Vector2, flags := 0) -> void:
	_send(ids, _lift(target), flags)


## An agent's global position.
func get_agent_position(id: int) -> Vector2:
	return _flatten(_locate(id))


## Puts a spawned agent somewhere else. It keeps an order that it has yet to carry out.
func set_agent_position(id: int, position: Vector2) -> void:
	_put(id, _lift(position))


## The ids of the agents within [param radius] of a global position. [param teams] has a bit for
## each team that counts.
func find_in_circle(center: Vector2, radius: float, teams := -1) -> PackedInt32Array:
	return _find_in_circle(_lift(center), radius, teams)


## The same for a global rectangle.
func find_in_rect(rect: Rect2, teams := -1) -> PackedInt32Array:
	return _find_in_box(AABB(_lift(rect.position), _lift(rect.size)), teams)


## The id of the nearest agent but [param except_id], or -1 if there is none within [param radius].
func find_nearest(position: Vector2, radius := INF, teams := -1, except_id := -1) -> int:
	return _find_nearest_agent(_lift(position), radius, teams, except_id)


func _get_map_group() -> StringName:
	return &"_moon_nav_maps_2d"


func _get_tolerance() -> float:
	return tolerance


func _tell_of_link(id: int, exit: Vector3) -> bool:
	agent_reached_link.emit(id, _flatten(exit))
	return not agent_reached_link.get_connections().is_empty()


func _draw_spawned() -> void:
	if is_instance_valid(multimesh) and multimesh.multimesh != null:
		var space := multimesh.global_transform.affine_inverse() * _flatten_space(_space)
		_fill(
			multimesh,
			MultiMesh.TRANSFORM_2D,
			func(ago: float) -> PackedFloat32Array:
				return simulation.get_instances_2d(_spawned, space, turns_instances, ago)
		)
		# It keeps the rectangle that it is culled by until it is drawn again.
		multimesh.queue_redraw()


func _show_debug_view() -> void:
	if _debug_sprite == null and debug_view:
		_debug_sprite = Sprite2D.new()
		_debug_sprite.texture = _debug_texture
		_debug_sprite.texture_filter = CanvasItem.TEXTURE_FILTER_NEAREST
		_debug_sprite.modulate.a = 0.5
		_debug_sprite.z_index = RenderingServer.CANVAS_ITEM_Z_MAX
		add_child(_debug_sprite, false, INTERNAL_MODE_BACK)
	if _debug_sprite != null:
		var place := Transform2D(0, simulation.grid.cell_size, 0, _get_grid_rect().get_center())
		_debug_sprite.global_transform = _flatten_space(_space) * place
		_debug_sprite.visible = debug_view


static func _flatten_space(space: Transform3D) -> Transform2D:
	return Transform2D(_flatten(space.basis.x), _flatten(space.basis.z), _flatten(space.origin))


static func _lift_space(flat: Transform2D) -> Transform3D:
	return Transform3D(_lift(flat.x), Vector3.UP, _lift(flat.y), _lift(flat.origin))


static func _lift(vector: Vector2) -> Vector3:
	return Vector3(vector.x, 0, vector.y)


static func _flatten(vector: Vector3) -> Vector2:
	return Vector2(vector.x, vector.z)
