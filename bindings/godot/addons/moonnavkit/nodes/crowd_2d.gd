class_name MoonNavCrowd2D
extends MoonNavCrowdBase
## Moves a crowd on a [MoonNavMap2D]: [MoonNavAgent2D]s for the few, spawned agents for the many.
##
## Agents queue at doors, pass each other, go round walls and gather at their target. Any
## number may share a target for the price of one.

## A spawned agent stands at a link. Put it at [param exit] with [method set_agent_position].
signal agent_reached_link(id: int, exit: Vector2)

## Draws the spawned agents. The crowd sets the count and transforms of its [MultiMesh].
@export var multimesh: MultiMeshInstance2D
## An agent that cannot reach its target goes as near as it can, if that is within this distance.
@export_custom(PROPERTY_HINT_NONE, "suffix:px") var tolerance := 128.0

var _debug_sprite: Sprite2D


func _enter_tree() -> void:
	add_to_group(&"_moon_nav_crowds_2d")


## Adds an idle agent that has no node, and returns its id, or -1 after an error.
func spawn(position: Vector2, radius := 6.0, speed := 100.0) -> int:
	return _spawn(_lift(position), radius, speed)


## Sends all the spawned agents to a global position.
func move_to(target: Vector2) -> void:
	_send(_spawned, _lift(target))


## Sends some agents to a global position.
func move_agents_to(ids: PackedInt32Array, target: Vector2) -> void:
	_send(ids, _lift(target))


## An agent's global position.
func get_agent_position(id: int) -> Vector2:
	return _flatten(_to_global(simulation.get_agent_position(id)))


## Puts a spawned agent somewhere else. It keeps its order.
func set_agent_position(id: int, position: Vector2) -> void:
	simulation.set_agent_position(id, _to_grid(_lift(position)))


func _get_map_group() -> StringName:
	return &"_moon_nav_maps_2d"


func _get_tolerance() -> float:
	return tolerance


func _tell_of_link(id: int, exit: Vector3) -> void:
	agent_reached_link.emit(id, _flatten(exit))


func _draw_spawned() -> void:
	if is_instance_valid(multimesh) and multimesh.multimesh != null:
		var space := multimesh.global_transform.affine_inverse() * _get_flat_space()
		var buffer := simulation.get_instances_2d(_spawned, space, turns_instances)
		_fill(multimesh.multimesh, MultiMesh.TRANSFORM_2D, buffer)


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
		_debug_sprite.global_transform = _get_flat_space() * place
		_debug_sprite.visible = debug_view


func _get_flat_space() -> Transform2D:
	return Transform2D(_flatten(_space.basis.x), _flatten(_space.basis.z), _flatten(_space.origin))


static func _lift(vector: Vector2) -> Vector3:
	return Vector3(vector.x, 0, vector.y)


static func _flatten(vector: Vector3) -> Vector2:
	return Vector2(vector.x, vector.z)
