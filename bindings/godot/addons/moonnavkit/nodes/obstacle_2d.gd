class_name MoonNavObstacle2D
extends MoonNavObstacleBase
## Has its parent, a [Node2D], block or weight the cells under it on a [MoonNavMap2D].

## A shape round the parent's origin. If there is none, it takes those of the physics bodies at and
## under the parent, or of the parent itself if that is an area.
@export var shape: Shape2D:
	set(value):
		shape = value
		_is_stale = true


func _get_map_group() -> StringName:
	return &"_moon_nav_maps_2d"


func _has_parent() -> bool:
	return get_parent() is Node2D


func _get_parent_space() -> Transform3D:
	return MoonNavCrowd2D._lift_space((get_parent() as Node2D).global_transform)


func _outline(to_grid: Transform3D) -> Array[Outline]:
	if shape != null:
		return Outline.of_shape_2d(shape, MoonNavCrowd2D._flatten_space(_place))
	var outlines: Array[Outline] = []
	for body: CollisionObject2D in _find_bodies("2D"):
		var place := MoonNavCrowd2D._flatten_space(to_grid) * body.global_transform
		outlines.append_array(Outline.of_body_2d(body, place))
	return outlines
