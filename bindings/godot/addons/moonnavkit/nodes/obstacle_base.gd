class_name MoonNavObstacleBase
extends Node
## What [MoonNavObstacle2D] and [MoonNavObstacle3D] share: their parent blocks or weights a map.
##
## The cells are restored when the parent moves, is disabled or leaves the tree. They show in
## [member MoonNavMapBase.walked_grid], and the map's own grid is not touched.

const Outline := preload("outline.gd")

# Godot has no signal for a change to a body's shapes, so they are read once in so many ticks.
const _TICKS_A_READING := 16

## The map to stand on. If there is none, it takes the nearest in the scene tree.
@export var map: MoonNavMapBase
## 0 blocks the cells. On plain ground, any other is what they weigh. Of obstacles that overlap, one
## that blocks wins, and then the heaviest.
@export_range(0, 65535) var weight := 0:
	set(value):
		weight = value
		_is_stale = true
## Turn it off to open a door.
@export var enabled := true:
	set(value):
		enabled = value
		_is_stale = true

var _joined: MoonNavMapBase
var _keys := PackedInt32Array()
var _place := Transform3D.IDENTITY
var _is_stale := true
var _ticks := 0
var _has_warned := false


func _notification(what: int) -> void:
	match what:
		NOTIFICATION_ENTER_TREE:
			get_parent().add_to_group(MoonNavMapBase._MOVERS)
			_join.call_deferred()
		NOTIFICATION_EXIT_TREE:
			get_parent().remove_from_group(MoonNavMapBase._MOVERS)
			if is_instance_valid(_joined):
				_lay([])
				_joined._obstacles.erase(self)
			_keys.clear()
			_joined = null
		NOTIFICATION_DISABLED, NOTIFICATION_ENABLED:
			_is_stale = true


func _join() -> void:
	if not is_inside_tree() or _joined != null:
		return
	var found := (
		map if is_instance_valid(map) else MoonNavCrowdBase._find_nearest(self, _get_map_group())
	)
	if found == null or not _has_parent():
		var lack := "a parent that has a position" if found != null else "a map node in the scene"
		push_error("%s: an obstacle needs %s" % [get_path(), lack])
		return
	_joined = found
	_joined._add_obstacle(self)
	_is_stale = true
	# Obstacles take turns to be read.
	_ticks = _joined._obstacles.size()
	_keep_up(_joined.get_space().affine_inverse())


func _keep_up(to_grid: Transform3D) -> void:
	var place := to_grid * _get_parent_space()
	_ticks += 1
	if not _is_stale and _ticks % _TICKS_A_READING != 0 and place.is_equal_approx(_place):
		return
	_is_stale = false
	_place = place
	var outlines: Array[Outline] = []
	if enabled and (can_process() or not _joined.can_process()):
		outlines = _outline(to_grid)
	_lay(outlines)


func _lay(outlines: Array[Outline]) -> void:
	for key in _keys.slice(outlines.size()):
		_joined._shapes.remove_shape(key)
	_keys = _keys.slice(0, outlines.size())
	for index in outlines.size():
		if index == _keys.size():
			_joined._last_shape_key += 1
			_keys.append(_joined._last_shape_key)
		var outline := outlines[index]
		_joined._shapes.set_shape(_keys[index], outline.points, outline.radius, weight)


# An area under the parent senses, and is no part of its bulk.
func _find_bodies(dimension: String) -> Array[Node]:
	var bodies := get_parent().find_children("*", "PhysicsBody" + dimension, true, false)
	if get_parent().is_class("CollisionObject" + dimension):
		bodies.append(get_parent())
	if bodies.is_empty() and not _has_warned:
		_has_warned = true
		push_warning("%s: an obstacle needs a shape, or a parent with a physics body" % get_path())
	return bodies


func _get_map_group() -> StringName:
	return &""


func _has_parent() -> bool:
	return false


func _get_parent_space() -> Transform3D:
	return Transform3D.IDENTITY


func _outline(_to_grid: Transform3D) -> Array[Outline]:
	return []
