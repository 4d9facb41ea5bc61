extends RefCounted
# Collects the shapes of a map's tiles and bodies, and paints them onto square cells.

const Outline := preload("outline.gd")

const SOLID := 0
# No shape is too thin to paint.
const _LEAST_RADIUS := 1e-6
const _DIRECTIONS := {
	Vector2.RIGHT: MoonNavGrid.DIRECTION_RIGHT,
	Vector2.LEFT: MoonNavGrid.DIRECTION_LEFT,
	Vector2.DOWN: MoonNavGrid.DIRECTION_DOWN,
	Vector2.UP: MoonNavGrid.DIRECTION_UP
}

var _stamps: Array[Stamp] = []


# One shape, and every place where it lies.
class Stamp:
	var outline: Outline
	var weight: int
	var places: PackedVector2Array

	func paint(grid: MoonNavGrid) -> Error:
		return grid.paint_polygon(outline.points, weight, places, outline.radius + _LEAST_RADIUS)


func add(outline: Outline, weight: int, places := PackedVector2Array([Vector2.ZERO])) -> void:
	var stamp := Stamp.new()
	stamp.outline = outline
	stamp.weight = weight
	stamp.places = places
	_stamps.append(stamp)


func get_bounds() -> Rect2:
	var bounds := Rect2()
	for stamp in _stamps:
		var around := _bounds_of(stamp.places)
		var own := _bounds_of(stamp.outline.points)
		var covered := Rect2(around.position + own.position, around.size + own.size)
		bounds = bounds.merge(covered) if bounds.has_area() else covered
	return bounds


# Where shapes overlap a wall wins, and then the greatest weight. Null after an error.
func paint(grid: MoonNavGrid) -> MoonNavGrid:
	var one_ways := {}
	_stamps.sort_custom(func(one: Stamp, other: Stamp) -> bool: return _rank(one) < _rank(other))
	for stamp in _stamps:
		var target := grid
		var way := stamp.outline.way
		if way != Vector2.ZERO:
			way[way.abs().min_axis_index()] = 0
			if way.sign() not in one_ways:
				one_ways[way.sign()] = _blank_like(grid)
			target = one_ways[way.sign()]
		if stamp.paint(target) != OK:
			return null
	for way: Vector2 in one_ways:
		var covered: MoonNavGrid = one_ways[way]
		var direction: int = _DIRECTIONS[way]
		var weights := covered.get_weights(grid.region)
		var index := weights.find(SOLID)
		while index >= 0:
			@warning_ignore("integer_division")
			var cell := Vector2i(index % grid.region.size.x, index / grid.region.size.x)
			grid.make_one_way(Rect2i(grid.region.position + cell, Vector2i.ONE), direction)
			index = weights.find(SOLID, index + 1)
	return grid


static func _blank_like(grid: MoonNavGrid) -> MoonNavGrid:
	var blank := MoonNavGrid.new()
	blank.region = grid.region
	blank.cell_size = grid.cell_size
	blank.offset = grid.offset
	return blank


static func _rank(stamp: Stamp) -> float:
	return INF if stamp.weight == SOLID else float(stamp.weight)


static func _bounds_of(points: PackedVector2Array) -> Rect2:
	var bounds := Rect2(points[0], Vector2.ZERO)
	for point in points:
		bounds = bounds.expand(point)
	return bounds
