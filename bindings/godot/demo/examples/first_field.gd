extends SceneTree


func _initialize() -> void:
	var grid := MoonNavGrid.new()
	grid.region = Rect2i(-16, -16, 32, 32)
	grid.cell_size = Vector2(16, 16)
	grid.fill_solid_region(Rect2i(0, -16, 1, 28))
	grid.fill_weight_region(Rect2i(4, 0, 6, 6), 3)

	var field := MoonNavField.new()
	field.grid = grid
	field.movement = MoonNavField.MOVE_8
	field.build([Vector2i(12, 0), Vector2i(12, -12)])

	print(field.get_cost(Vector2i(-8, 12)))  # 1871
	print(field.get_next_id(Vector2i(-8, 12)))  # (-7, 12)
	print(field.get_waypoints(Vector2i(-8, 12)).size())  # 5

	# Close the gap in the wall.
	grid.fill_solid_region(Rect2i(0, 12, 1, 4))
	field.repair()
	print(field.get_cost(Vector2i(-8, 12)))  # -1
	quit()
