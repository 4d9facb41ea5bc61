extends "suite.gd"

const Yard := preload("yard.gd")


func test_agents_cross_every_shape_and_layout_of_tile() -> void:
	for shape: TileSet.TileShape in 4:
		for layout: TileSet.TileLayout in 6 if shape != TileSet.TILE_SHAPE_SQUARE else 1:
			for axis: TileSet.TileOffsetAxis in 2:
				var yard := Yard.new([])
				var tile_set := yard.ground.tile_set
				tile_set.tile_shape = shape
				tile_set.tile_layout = layout
				tile_set.tile_offset_axis = axis
				tile_set.tile_size = Vector2i(48, 28) if axis == 0 else Vector2i(32, 40)
				tile_set.add_custom_data_layer()
				tile_set.set_custom_data_layer_name(1, "solid")
				tile_set.set_custom_data_layer_type(1, TYPE_BOOL)
				yard.brick().set_custom_data("solid", true)
				yard.map.solid_layer = "solid"
				add_child(yard)
				_check_cells(yard)
				_cross(yard)
				yard.free()


func test_agents_cross_a_map_that_is_moved_turned_and_scaled() -> void:
	var yard := Yard.new()
	add_child(yard)
	yard.play(1)
	yard.transform = Transform2D(0.6, Vector2(2.5, 2.5), 0, Vector2(700, -300))
	_cross(yard)
	equal(yard.map.grid.region, yard.ground.get_used_rect())


func test_a_collision_shape_blocks_its_part_of_a_tile_however_it_is_flipped() -> void:
	var yard := Yard.new([Vector2(-8, -8), Vector2(-4, -8), Vector2(-4, 0), Vector2(-8, 0)])
	add_child(yard)
	var flips := {
		0: [Vector2i(0, 0), Vector2i(0, 1)],
		TileSetAtlasSource.TRANSFORM_FLIP_H: [Vector2i(3, 0), Vector2i(3, 1)],
		TileSetAtlasSource.TRANSFORM_FLIP_V: [Vector2i(0, 2), Vector2i(0, 3)],
		TileSetAtlasSource.TRANSFORM_TRANSPOSE | TileSetAtlasSource.TRANSFORM_FLIP_H:
		[Vector2i(2, 0), Vector2i(3, 0)],
	}
	for flip: int in flips:
		yard.walls.set_cell(Vector2i.ZERO, 0, Yard.BRICK, flip)
		yard.map.refresh()
		equal(yard.map.grid.get_weights(Rect2i(0, 0, 4, 4)).count(0), 2)
		for id: Vector2i in flips[flip]:
			holds(yard.map.grid.is_point_solid(id))
	_cross(yard, false)
	yard.map.collision_mask = 2
	yard.map.refresh()
	equal(yard.map.grid.get_weights(yard.map.grid.region).count(0), 0)


func test_weights_come_from_every_layer_and_an_unset_one_is_1() -> void:
	var yard := Yard.new()
	yard.map.weight_layer = "weight"
	yard.walls.set_cell(Vector2i(1, 0), 0, Vector2i(2, 0))
	yard.walls.set_cell(Vector2i(2, 0), 0, Yard.GRASS)
	yard.ground.set_cell(Vector2i(2, 0), 0, Vector2i(2, 0))
	yard.ground.erase_cell(Vector2i(3, 0))
	add_child(yard)
	equal(yard.map.grid.get_weights(Rect2i(-1, 0, 5, 1)), PackedInt32Array([1, 0, 5, 5, 0]))
	yard.map.weight_layer = "cost"
	yard.map.refresh()
	reported('no tile set has a custom data layer named "cost"')
	yard.map.weight_layer = ""
	yard.ground.set_cell(Vector2i(-1, 0), 0, Vector2i(9, 0))
	yard.map.refresh()
	reported("no longer in the tile set")
	holds(yard.map.grid.is_point_solid(Vector2i(-1, 0)))


func test_edited_tiles_are_noticed_and_own_edits_and_orders_outlast_them() -> void:
	var yard := Yard.new()
	add_child(yard)
	var grid := yard.map.grid
	grid.set_point_weight(Vector2i(5, 4), 9)
	grid.set_thin_wall(Vector2i(-6, 4), MoonNavGrid.DIRECTION_UP)
	grid.set_link(Vector2i(5, 4), Vector2i(-6, 4), 1000)
	var agent := yard.add_agent(Vector2i(-4, -2))
	agent.move_to(yard.centre(Yard.TARGET))
	yard.play(1)
	yard.walls.erase_cell(Vector2i(0, -2))
	yard.ground.set_cell(Vector2i(-20, -9), 0, Yard.GRASS)
	for tick in 60:
		yard.play(1)
		holds(yard.cell_at(yard.place_of(agent)).y < 0)
	equal([agent.has_arrived(), yard.cell_at(yard.place_of(agent))], [true, Yard.TARGET])
	equal([grid.region.position, grid.get_point_weight(Vector2i(5, 4))], [Vector2i(-20, -9), 9])
	equal(grid.get_point_barriers(Vector2i(-6, 4)), MoonNavGrid.DIRECTION_UP)
	equal(grid.get_links().size(), 1)


func test_a_saved_grid_is_whole_and_stands_in_for_the_tiles() -> void:
	var yard := Yard.new()
	add_child(yard)
	for path: String in ["user://yard.tres", "user://yard.res"]:
		equal(ResourceSaver.save(MoonNavGridData.from_grid(yard.map.grid), path), OK)
		var twin := Yard.new([])
		twin.map.data = load(path)
		yard.free()
		yard = twin
		add_child(yard)
		_cross(yard)


func test_the_first_format_of_saved_grid_loads_and_a_later_one_is_refused() -> void:
	var data: MoonNavGridData = load("res://tests/format_1.tres")
	var grid := data.to_grid()
	var region := Rect2i(-1, 2, 3, 1)
	equal([grid.region, grid.cell_size, grid.offset], [region, Vector2(16, 16), Vector2(8, 8)])
	equal(grid.cell_shape, MoonNavGrid.CELL_SHAPE_HEX_ODD_ROWS)
	equal(grid.get_weights(region), PackedInt32Array([1, 0, 65535]))
	equal(grid.get_barriers(region), PackedByteArray([4, 0, 0]))
	equal(grid.get_links()[0], {"from_id": Vector2i(-1, 2), "to_id": Vector2i(1, 2), "cost": 7})
	data = data.duplicate()
	data._format = 3
	equal(data.to_grid(), null)
	reported("format 3 needs a newer addon")


# Every tile's centre is as the tile is.
func _check_cells(yard: Yard) -> void:
	var grid := yard.map.grid
	for cell in yard.ground.get_used_cells():
		var id := grid.get_point_id(yard.ground.map_to_local(cell))
		equal(grid.is_point_solid(id), yard.walls.get_cell_source_id(cell) == 0)


func _cross(yard: Yard, checks_tiles := true) -> void:
	var agents: Array[MoonNavAgent2D] = []
	var arrivals: Array[int] = []
	for index in 6:
		@warning_ignore("integer_division")
		agents.append(yard.add_agent(Vector2i(index % 2 - 4, index / 2 - 3)))
		agents[index].arrived.connect(arrivals.append.bind(index))
		agents[index].move_to(yard.centre(Yard.TARGET))
	var trespasses := 0
	for tick in 600:
		yard.play(1)
		for agent in agents:
			trespasses += int(
				yard.walls.get_cell_source_id(yard.cell_at(yard.place_of(agent))) == 0
			)
	arrivals.sort()
	equal([arrivals, trespasses if checks_tiles else 0], [[0, 1, 2, 3, 4, 5], 0])
	for agent in agents:
		holds(yard.place_of(agent).distance_to(yard.centre(Yard.TARGET)) < 24 * yard.scale.x)
