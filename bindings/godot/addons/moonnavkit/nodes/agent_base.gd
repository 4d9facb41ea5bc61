class_name MoonNavAgentBase
extends Node
## What [MoonNavAgent2D] and [MoonNavAgent3D] share: they make their parent a member of a crowd.

## It has reached its target, or the group round it. It is told once for each order.
signal arrived
## It has no route to within the crowd's tolerance of its target.
signal lost

## The crowd to join. If there is none, it takes the nearest in the scene tree.
@export var crowd: MoonNavCrowdBase
## Of two bodies, the heavier gives less ground.
@export_range(0.01, 100, 0.01, "or_greater") var mass := 1.0
## Whether it sets its parent's position. If not, move the parent by the agent's velocity yourself
## in each physics tick, as with [method CharacterBody2D.move_and_slide].
@export var moves_parent := true

var _id := -1
var _joined: MoonNavCrowdBase
var _velocity := Vector3.ZERO
# Where its parent was before this step.
var _global_place := Vector3.ZERO
var _grid_place := Vector2.ZERO
# Its radius, speed, mass and the map's scale, as the crowd last had them.
var _body := Vector4.ZERO
# An order that it keeps while it is out of the tree.
var _order := Callable()


func _notification(what: int) -> void:
	if what == NOTIFICATION_ENTER_TREE:
		_join.call_deferred()
	elif what == NOTIFICATION_EXIT_TREE and _id >= 0:
		if is_instance_valid(_joined):
			_joined._members.erase(_id)
			_joined.simulation.remove_agent(_id)
		_id = -1


## Makes it idle. It still makes way for others.
func stop() -> void:
	_drive(Vector3.ZERO)


## Makes it stand where no other agent can move it.
func hold() -> void:
	_give(func() -> void: _joined.simulation.hold(_id))


## Whether it is at its target now.
func has_arrived() -> bool:
	return _is_member() and _joined.simulation.get_agent_state(_id) == MoonNavCrowd.STATE_ARRIVED


## Its id in the crowd's [member MoonNavCrowdBase.simulation], or -1 while it is in no crowd.
func get_id() -> int:
	return _id if _join() else -1


func _move_to(target: Vector3) -> void:
	_give(func() -> void: _joined._send([_id], target))


func _drive(wanted: Vector3) -> void:
	_give(
		func() -> void:
			_joined.simulation.drive(_id, _joined._to_grid(_joined._space.origin + wanted))
	)


func _give(order: Callable) -> void:
	_order = order
	if _is_member():
		order.call()
	else:
		_join()


func _is_member() -> bool:
	return _id >= 0 and is_instance_valid(_joined)


func _join() -> bool:
	if _is_member() or not is_inside_tree():
		return _is_member()
	_joined = (
		crowd if is_instance_valid(crowd) else MoonNavCrowdBase._find_nearest(self, _get_group())
	)
	if _joined == null or not _has_parent():
		var lack := (
			"a parent that has a position" if _joined != null else "a crowd node in the scene"
		)
		push_error("%s: an agent needs %s" % [get_path(), lack])
		return false
	_id = _joined._add(_get_place(), _get_body().x, _get_body().y)
	if _id < 0:
		return false
	_joined._members[_id] = self
	_body = Vector4(_get_body().x, _get_body().y, 1, _joined._scale)
	if _order.is_valid():
		_order.call()
	return true


func _before_step(slack: float) -> void:
	var simulation := _joined.simulation
	var own := _get_body()
	var body := Vector4(own.x, own.y, mass, _joined._scale)
	if not body.is_equal_approx(_body):
		_body = body
		simulation.set_agent_radius(_id, _joined._fit_radius(body.x))
		simulation.set_agent_speed(_id, body.y / body.w)
		simulation.set_agent_mass(_id, mass)
	_global_place = _get_place()
	_grid_place = _joined._to_grid(_global_place)
	if _grid_place.distance_to(simulation.get_agent_position(_id)) > slack:
		simulation.set_agent_position(_id, _grid_place)


func _after_step(delta: float) -> void:
	var motion := _joined.simulation.get_agent_position(_id) - _grid_place
	var shift := _joined._space.basis * Vector3(motion.x, 0, motion.y)
	_velocity = shift / delta if delta > 0 else Vector3.ZERO
	if moves_parent:
		_set_place(_global_place + shift)


func _get_group() -> StringName:
	return &""


func _has_parent() -> bool:
	return false


# Its radius and speed.
func _get_body() -> Vector2:
	return Vector2.ZERO


func _get_place() -> Vector3:
	return Vector3.ZERO


func _set_place(_place: Vector3) -> void:
	pass


func _tell_of_link(_exit: Vector3) -> void:
	pass
