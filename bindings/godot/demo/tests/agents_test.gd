extends "suite.gd"

const GOAL := Vector2i(8, 0)
const START := Vector2i(-8, 0)


func test_steered_agents_arrive_and_stay_out_of_walls() -> void:
	var grid := _two_doors()
	var field := make_field(grid, [GOAL], MoonNavField.MOVE_ANY_ANGLE)
	var positions := PackedVector2Array()
	for y: int in range(-10, 10):
		positions.append(grid.get_point_position(Vector2i(-9, y)) + Vector2(3, -5))
	equal(field.get_heading(positions[3]), field.get_headings(positions)[3])
	for tick in 200:
		var headings := field.get_headings(positions)
		for agent in positions.size():
			positions[agent] += headings[agent] * 4
		holds(-1 not in field.get_costs_at(positions))
	for place in positions:
		equal(grid.get_point_id(place), GOAL)


func test_agents_outside_the_field_stand_still() -> void:
	var grid := _two_doors()
	var field := make_field(grid, [GOAL])
	var wall := Vector2i(0, -5)
	for place: Vector2 in [grid.get_point_position(wall), Vector2.INF, Vector2(NAN, 0)]:
		equal(field.get_heading(place), Vector2.ZERO)
	equal(field.get_headings([]), PackedVector2Array())
	equal(field.get_nearest_id(wall, 1), Vector2i(1, -5))
	equal(field.get_nearest_id(Vector2i.MAX, 3), Vector2i.MAX)


func test_waypoints_are_few_and_see_each_other() -> void:
	var grid := _two_doors()
	var points := make_field(grid, [GOAL], MoonNavField.MOVE_8).get_waypoints(Vector2i(-8, -8))
	holds(points.size() in [3, 4])
	equal([grid.get_point_id(points[0]), grid.get_point_id(points[-1])], [Vector2i(-8, -8), GOAL])
	for leg in points.size() - 1:
		var from := grid.get_point_id(points[leg])
		holds(grid.has_line_of_sight(from, grid.get_point_id(points[leg + 1])))


func test_large_bodies_take_the_wide_door_until_it_narrows() -> void:
	for property: String in ["body_radius", "body_side"]:
		var grid := _two_doors()
		var field := make_field(grid, [GOAL])
		holds(Vector2i.ZERO in field.get_id_path(START))
		field.set(property, 16 if property == "body_radius" else 3)
		equal(field.repair(), OK)
		holds(field.get_cost(START) > 16 and Vector2i.ZERO not in field.get_id_path(START))
		holds(field.get_waypoints(START).size() > 2)
		grid.set_point_solid(Vector2i(0, 6))
		field.repair()
		equal(field.get_cost(START), -1)
		field.set(property, 0 if property == "body_radius" else 1)
		field.repair()
		equal(field.get_cost(START), 16)


func test_falloff_makes_cells_near_walls_dearer() -> void:
	var grid := make_grid(Rect2i(0, 0, 4, 1))
	grid.set_point_solid(Vector2i.ZERO)
	var field := make_field(grid, [Vector2i(1, 0)])
	field.falloff_radius = 2
	field.falloff_rate = 1
	field.falloff_weight = 100
	field.repair()
	var near := 1 + floori(100 * exp(-1))
	equal(field.get_costs(), PackedInt32Array([-1, 0, near, near + 1 + floori(100 * exp(-2))]))


## A wall along x = 0, with a door of one cell at y = 0 and one of three around y = 6.
func _two_doors() -> MoonNavGrid:
	var grid := make_grid(Rect2i(-12, -10, 24, 20))
	grid.cell_size = Vector2(16, 16)
	grid.offset = Vector2(100, -40)
	grid.fill_solid_region(Rect2i(0, -10, 1, 20))
	grid.set_point_solid(Vector2i.ZERO, false)
	grid.fill_solid_region(Rect2i(0, 5, 1, 3), false)
	return grid
