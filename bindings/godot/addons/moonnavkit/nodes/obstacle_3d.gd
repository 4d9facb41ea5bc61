class_name MoonNavObstacle3D
extends MoonNavObstacleBase
## Has its parent, a [Node3D], block or weight the cells under it on a [MoonNavMap3D].

## A shape round the parent's origin. If there is none, it takes those of the physics bodies at and
## under the parent, or of the parent itself if that is an area.
@export var shape: Shape3D:
	set(value):
		shape = value
		_is_stale = true


func _get_map_group() -> StringName:
	return &"_moon_nav_maps_3d"


func _has_parent() -> bool:
	return get_parent() is Node3D


func _get_parent_space() -> Transform3D:
	return (get_parent() as Node3D).global_transform


func _outline(to_grid: Transform3D) -> Array[Outline]:
	if shape != null:
		return Outline.of_shape_3d(shape, _place)
	var outlines: Array[Outline] = []
	for body: CollisionObject3D in _find_bodies("3D"):
		var place := to_grid * body.global_transform
		outlines.append_array(Outline.of_body_3d(body, place))
	return outlines
