class_name MoonNavAgent3D
extends MoonNavAgentBase
## Moves its parent, a [Node3D], as one of a [MoonNavCrowd3D].
##
## Call [method move_to]. To teleport it, set the parent's position. The parent stands on the ground
## if the map has heights, as a baked one does. Otherwise it keeps its height.

## It stands at a link. Put its parent at [param exit] when the ride is over. With
## nothing connected, it takes the link at once.
signal reached_link(exit: Vector3)

## The radius of its body.
@export_range(0.01, 4, 0.01, "or_greater", "suffix:m") var radius := 0.4:
	set(value):
		radius = value
		_note_change()
## The most that it moves in a second.
@export_range(0, 20, 0.1, "or_greater", "suffix:m/s") var speed := 3.0:
	set(value):
		speed = value
		_note_change()
## How far above the ground the parent's origin is, on a map that has heights.
@export_custom(PROPERTY_HINT_NONE, "suffix:m") var height_offset := 0.0:
	set(value):
		height_offset = value
		_note_change()

## How it moved over the map in the last physics tick.
var velocity: Vector3:
	get:
		return _get_velocity()


## Sends it to a global position, or as near as it can get. It may be called in every tick.
## A [param queued] order follows its others.
func move_to(target: Vector3, queued := false) -> void:
	_move_to(target, queued)


## Has it try for a velocity, as a player does, without passing through walls or others.
func drive(wanted: Vector3) -> void:
	_drive(wanted)


func _get_group() -> StringName:
	return &"_moon_nav_crowds_3d"


func _has_parent() -> bool:
	return get_parent() is Node3D


func _get_body() -> Vector2:
	return Vector2(radius, speed)


func _get_height_offset() -> float:
	return height_offset


func _get_place() -> Vector3:
	return (get_parent() as Node3D).global_position


func _teleport(place: Vector3) -> void:
	var up := _joined._space.basis.y.normalized()
	(get_parent() as Node3D).global_position += (place - _get_place()).slide(up)
	get_parent().reset_physics_interpolation()


func _tell_of_link(exit: Vector3) -> bool:
	reached_link.emit(exit)
	return not reached_link.get_connections().is_empty()
