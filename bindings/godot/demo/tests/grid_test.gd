extends "suite.gd"

const REGION := Rect2i(-3, -2, 4, 3)


func test_walls_and_weights_behave_as_in_astar() -> void:
	var grid := make_grid(REGION)
	var astar := AStarGrid2D.new()
	astar.region = REGION
	for twin: Object in [grid, astar]:
		twin.set("cell_size", Vector2(8, 8))
		twin.set("offset", Vector2(3, -5))
	astar.update()
	for twin: Object in [grid, astar]:
		twin.call("fill_solid_region", Rect2i(-9, -9, 8, 9))
	grid.fill_weight_region(Rect2i(-2, -1, 50, 50), 7)
	astar.fill_weight_scale_region(Rect2i(-2, -1, 50, 50), 7)
	for twin: Object in [grid, astar]:
		twin.call("set_point_solid", Vector2i(-3, -2), false)
	for y: int in range(-3, 2):
		for x: int in range(-4, 2):
			var id := Vector2i(x, y)
			equal(grid.is_in_boundsv(id), astar.is_in_boundsv(id))
			if astar.is_in_boundsv(id):
				equal(grid.is_point_solid(id), astar.is_point_solid(id))
				equal(grid.get_point_weight(id), roundi(astar.get_point_weight_scale(id)))
				equal(grid.get_point_position(id), astar.get_point_position(id))
				equal(grid.get_point_id(astar.get_point_position(id) + Vector2(3.9, -4)), id)


func test_weights_go_row_by_row_and_survive_a_wall() -> void:
	var grid := make_grid(REGION)
	equal(grid.set_weights(Rect2i(-2, -1, 2, 2), [2, 0, 65535, 4]), OK)
	equal(grid.get_weights(REGION), PackedInt32Array([1, 1, 1, 1, 1, 2, 0, 1, 1, 65535, 4, 1]))
	grid.fill_solid_region(REGION)
	grid.fill_solid_region(Rect2i(-2, -1, 2, 1), false)
	equal(grid.get_weights(Rect2i(-3, -1, 4, 1)), PackedInt32Array([0, 2, 1, 0]))


func test_only_another_region_clears_the_grid() -> void:
	var grid := make_grid(REGION)
	grid.set_point_solid(Vector2i.ZERO)
	grid.region = REGION
	grid.cell_size = Vector2(2, 2)
	holds(grid.is_point_solid(Vector2i.ZERO))
	grid.region = REGION.grow(1)
	holds(not grid.is_point_solid(Vector2i.ZERO))


func test_line_of_sight() -> void:
	var grid := make_grid(REGION)
	grid.set_point_solid(Vector2i(-2, -2))
	holds(not grid.has_line_of_sight(Vector2i(-3, -2), Vector2i(0, -2)))
	holds(grid.has_line_of_sight(Vector2i(-3, 0), Vector2i(0, -1)))
	holds(not grid.has_line_of_sight(Vector2i.MIN, Vector2i.MAX))
