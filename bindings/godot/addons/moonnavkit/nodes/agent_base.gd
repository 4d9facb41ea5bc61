class_name MoonNavAgentBase
extends Node
## What [MoonNavAgent2D] and [MoonNavAgent3D] share: they make their parent a member of a crowd.
##
## While it is disabled or paused, an agent is out of play and keeps its orders. One that leaves the
## tree forgets them, unless it is only given another parent.

## It has reached its target or the group round it, or has come within reach of its quarry.
signal arrived
## It has no way to its target, and is as near as it can get. It sets out again when a way opens.
signal lost

## The crowd to join. If there is none, it takes the nearest in the scene tree.
@export var crowd: MoonNavCrowdBase
## Of two bodies, the heavier gives less ground.
@export_range(0.01, 100, 0.01, "or_greater") var mass := 1.0:
	set(value):
		mass = value
		_note_change()
## One that stands makes way for its own team, and blocks the others.
@export_range(0, 31) var team := 0:
	set(value):
		team = value
		_note_change()
## Whether it sets its parent's position. If not, move the parent by the agent's velocity yourself
## in each physics tick, as with [method CharacterBody2D.move_and_slide].
@export var moves_parent := true:
	set(value):
		moves_parent = value
		_note_change()

var _id := -1
var _joined: MoonNavCrowdBase
var _is_paused := false
# It is given when the agent joins a crowd.
var _order := Callable()
# The frame in which it left the tree, and its place then.
var _left := []


func _notification(what: int) -> void:
	match what:
		NOTIFICATION_ENTER_TREE:
			get_parent().add_to_group(MoonNavMapBase._MOVERS)
			_join.call_deferred()
		NOTIFICATION_EXIT_TREE:
			get_parent().remove_from_group(MoonNavMapBase._MOVERS)
			_left = _get_moment() if _id >= 0 else _left
			_leave()
		NOTIFICATION_PAUSED, NOTIFICATION_UNPAUSED, NOTIFICATION_DISABLED, NOTIFICATION_ENABLED:
			_note_change()


## Makes it idle. It still makes way for others.
func stop() -> void:
	_drive(Vector3.ZERO)


## Makes it stand where no other agent can move it.
func hold() -> void:
	_give(func() -> void: _joined.simulation.hold(_id))


## Has it close on another agent until the gap between them is at most [param reach], and again
## whenever that grows. A [param queued] order follows its others.
func chase(quarry: MoonNavAgentBase, reach := 0.0, queued := false) -> void:
	if quarry == null or quarry.get_id() < 0 or get_id() < 0 or quarry._joined != _joined:
		push_error("%s: an agent can chase only another of its own crowd" % name)
		return
	_order = Callable()
	_joined.chase([_id], quarry._id, reach, MoonNavCrowd.QUEUED if queued else 0)


## Whether it is at its target now.
func has_arrived() -> bool:
	return _is_member() and _joined.simulation.get_agent_state(_id) == MoonNavCrowd.STATE_ARRIVED


## Its id in the crowd, or -1 while it is in no crowd.
func get_id() -> int:
	return _id if _join() else -1


func _move_to(target: Vector3, queued: bool) -> void:
	_give(func() -> void: _joined._send([_id], target, MoonNavCrowd.QUEUED if queued else 0))


func _drive(wanted: Vector3) -> void:
	_give(
		func() -> void:
			_joined.simulation.drive(_id, _joined._to_grid(_joined._space.origin + wanted))
	)


func _give(order: Callable) -> void:
	_order = order
	_left = []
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
	_id = _joined._add(_get_place(), _get_body().x, _get_body().y, team)
	if _id < 0:
		return false
	_joined._members[_id] = self
	_is_paused = false
	_note_change()
	if _order.is_valid() and (_left.is_empty() or _left == _get_moment()):
		_order.call()
	else:
		_order = Callable()
	return true


# It takes over a saved agent.
func _resume(host: MoonNavCrowdBase, id: int) -> void:
	_leave()
	_joined = host
	_id = id
	_order = Callable()
	host._members[id] = self
	_teleport(host._locate(id))
	# Whatever it was saved as, the next step sets it.
	_is_paused = can_process()
	_note_change()


func _leave() -> void:
	if _is_member():
		_joined._members.erase(_id)
		_joined._untold.erase(_id)
		_joined._riders.detach(_id)
		_joined.simulation.remove_agent(_id)
	_id = -1


func _get_moment() -> Array:
	return [Engine.get_process_frames(), _get_place().snappedf(0.01)]


func _note_change() -> void:
	if _is_member():
		_joined._changed[_id] = true


# Its crowd calls this before a step, and so is not paused itself.
func _send_changes() -> void:
	var simulation := _joined.simulation
	simulation.set_agent_radius(_id, _joined._fit_radius(_get_body().x))
	simulation.set_agent_speed(_id, _get_body().y / _joined._scale)
	simulation.set_agent_mass(_id, mass)
	if team != simulation.get_agent_team(_id):
		simulation.set_agent_team(_id, team)
	if _is_paused == can_process():
		_is_paused = not _is_paused
		simulation.set_agent_paused(_id, _is_paused)
	if _is_paused:
		_joined._riders.detach(_id)
	else:
		_joined._riders.attach(_id, get_parent(), moves_parent, _get_height_offset())


func _get_velocity() -> Vector3:
	return _joined._riders.get_velocity(_id) if _is_member() else Vector3.ZERO


func _get_group() -> StringName:
	return &""


func _has_parent() -> bool:
	return false


# Its radius and speed.
func _get_body() -> Vector2:
	return Vector2.ZERO


func _get_height_offset() -> float:
	return 0.0


func _get_place() -> Vector3:
	return Vector3.ZERO


# It keeps its height above the map.
func _teleport(_place: Vector3) -> void:
	pass


# Says whether anyone heard.
func _tell_of_link(_exit: Vector3) -> bool:
	return false
