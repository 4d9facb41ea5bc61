class_name MoonNavAgent2D
extends MoonNavAgentBase
## Moves its parent, a [Node2D], as one of a [MoonNavCrowd2D].
##
## Call [method move_to]. To teleport it, set the parent's position.

## It stands at a link. Put its parent at [param exit] when the ride is over. With
## nothing connected, it takes the link at once.
signal reached_link(exit: Vector2)

## The radius of its body.
@export_range(0.1, 64, 0.1, "or_greater", "suffix:px") var radius := 6.0:
	set(value):
		radius = value
		_note_change()
## The most that it moves in a second.
@export_range(0, 1000, 1, "or_greater", "suffix:px/s") var speed := 100.0:
	set(value):
		speed = value
		_note_change()

## How it moved in the last physics tick.
var velocity: Vector2:
	get:
		return MoonNavCrowd2D._flatten(_get_velocity())


## Sends it to a global position, or as near as it can get. It may be called in every tick.
## A [param queued] order follows its others.
func move_to(target: Vector2, queued := false) -> void:
	_move_to(MoonNavCrowd2D._lift(target), queued)


## Has it try for a velocity, as a player does, without passing through walls or others.
func drive(wanted: Vector2) -> void:
	_drive(MoonNavCrowd2D._lift(wanted))


func _get_group() -> StringName:
	return &"_moon_nav_crowds_2d"


func _has_parent() -> bool:
	return get_parent() is Node2D


func _get_body() -> Vector2:
	return Vector2(radius, speed)


func _get_place() -> Vector3:
	return MoonNavCrowd2D._lift((get_parent() as Node2D).global_position)


func _teleport(place: Vector3) -> void:
	(get_parent() as Node2D).global_position = MoonNavCrowd2D._flatten(place)
	get_parent().reset_physics_interpolation()


func _tell_of_link(exit: Vector3) -> bool:
	reached_link.emit(MoonNavCrowd2D._flatten(exit))
	return not reached_link.get_connections().is_empty()
