extends RefCounted
# A collision shape as seen from above: a point, a line or a polygon, widened by a radius.

const Outline := preload("outline.gd")

# A boundary has no end, and no map is as large.
const _VAST := 1e7
const _CORNERS_OF_A_DISC := 16

var points: PackedVector2Array
var radius: float
# If it can be passed one way, that way.
var way := Vector2.ZERO


func _init(corners: PackedVector2Array, widening := 0.0) -> void:
	points = corners
	radius = widening


static func corners_of(rect: Rect2) -> PackedVector2Array:
	var top_right := Vector2(rect.end.x, rect.position.y)
	var bottom_left := Vector2(rect.position.x, rect.end.y)
	return [rect.position, top_right, rect.end, bottom_left]


# The enabled shapes of a body. The transform takes its space to the grid's.
static func of_body_2d(body: CollisionObject2D, to_grid: Transform2D) -> Array[Outline]:
	var all: Array[Outline] = []
	for holder in body.get_shape_owners():
		var place := to_grid * body.shape_owner_get_transform(holder)
		var is_on := not body.is_shape_owner_disabled(holder)
		for index in body.shape_owner_get_shape_count(holder) if is_on else 0:
			for outline in of_shape_2d(body.shape_owner_get_shape(holder, index), place):
				if body.is_shape_owner_one_way_collision_enabled(holder):
					outline.way = -place.y
				all.append(outline)
	return all


static func of_body_3d(body: CollisionObject3D, to_grid: Transform3D) -> Array[Outline]:
	var all: Array[Outline] = []
	for holder in body.get_shape_owners():
		var place := to_grid * body.shape_owner_get_transform(holder)
		var is_on := not body.is_shape_owner_disabled(holder)
		for index in body.shape_owner_get_shape_count(holder) if is_on else 0:
			all.append_array(of_shape_3d(body.shape_owner_get_shape(holder, index), place))
	return all


static func of_shape_2d(shape: Shape2D, place: Transform2D) -> Array[Outline]:
	var zoom := maxf(place.x.length(), place.y.length())
	if shape is RectangleShape2D:
		return [Outline.new(place * corners_of(shape.get_rect()))]
	if shape is CircleShape2D or shape is CapsuleShape2D:
		var half := shape.get_rect().size / 2
		var end := Vector2(0, half.y - half.x)
		return [Outline.new([place * end, place * -end], half.x * zoom)]
	if shape is ConvexPolygonShape2D:
		return [Outline.new(place * (shape as ConvexPolygonShape2D).points)]
	if shape is WorldBoundaryShape2D:
		var boundary := shape as WorldBoundaryShape2D
		var turned := Transform2D(boundary.normal.angle(), boundary.normal * boundary.distance)
		return [Outline.new(place * turned * corners_of(Rect2(0, -_VAST, -_VAST, 2 * _VAST)))]
	var ends := PackedVector2Array()
	if shape is SegmentShape2D:
		ends = [(shape as SegmentShape2D).a, (shape as SegmentShape2D).b]
	elif shape is ConcavePolygonShape2D:
		ends = (shape as ConcavePolygonShape2D).segments
	var lines: Array[Outline] = []
	for first in range(0, ends.size() - 1, 2):
		lines.append(Outline.new(place * ends.slice(first, first + 2)))
	return lines


# A concave shape gives its hull, and one that is ground gives nothing.
static func of_shape_3d(shape: Shape3D, place: Transform3D) -> Array[Outline]:
	var corners := PackedVector3Array()
	var widening := 0.0
	if shape is BoxShape3D:
		var size := (shape as BoxShape3D).size
		for index in 8:
			corners.append(AABB(-size / 2, size).get_endpoint(index))
	elif shape is SphereShape3D:
		corners = [Vector3.ZERO]
		widening = (shape as SphereShape3D).radius
	elif shape is CapsuleShape3D:
		widening = (shape as CapsuleShape3D).radius
		var end := Vector3.UP * ((shape as CapsuleShape3D).height / 2 - widening)
		corners = [end, -end]
	elif shape is CylinderShape3D:
		var cylinder := shape as CylinderShape3D
		var rim := Vector3(cylinder.radius / cos(PI / _CORNERS_OF_A_DISC), cylinder.height / 2, 0)
		for index in _CORNERS_OF_A_DISC:
			var corner := rim.rotated(Vector3.UP, TAU * index / _CORNERS_OF_A_DISC)
			corners.append_array([corner, -corner])
	elif shape is ConvexPolygonShape3D:
		corners = (shape as ConvexPolygonShape3D).points
	elif shape is ConcavePolygonShape3D:
		corners = (shape as ConcavePolygonShape3D).get_faces()
	var flat := PackedVector2Array()
	for corner in place * corners:
		flat.append(Vector2(corner.x, corner.z))
	if flat.is_empty():
		return []
	var zoom := maxf(place.basis.x.length(), place.basis.z.length())
	return [Outline.new(Geometry2D.convex_hull(flat) if flat.size() > 2 else flat, widening * zoom)]
