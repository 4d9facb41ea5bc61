extends "suite.gd"

const Yard := preload("yard.gd")


func test_all_cross_generated_levels_of_static_bodies_and_enter_none() -> void:
	for variant in 5:
		seed(variant)
		var level := Node2D.new()
		var map := MoonNavMap2D.new()
		var crowd := MoonNavCrowd2D.new()
		map.bounds = Rect2(0, 0, 640, 400)
		level.transform = Transform2D(variant, Vector2(50, -90) * variant)
		for node: Node in [map, crowd]:
			level.add_child(node)
		for index in 18:
			var place := Transform2D(randf() * TAU, Vector2(randf_range(120, 520), randf() * 400))
			level.add_child(_make_body(_make_shape(index), place))
		var shore := WorldBoundaryShape2D.new()
		level.add_child(_make_body(shore, Transform2D(0.05, Vector2(320, 380))))
		add_child(level)
		for index in 40:
			crowd.spawn(
				level.to_global(Vector2(20 + index % 4 * 14, 100 + floori(index / 4.0) * 14))
			)
		crowd.move_to(level.to_global(Vector2(600, 330)))
		await get_tree().physics_frame
		await get_tree().physics_frame
		var query := PhysicsShapeQueryParameters2D.new()
		var body := CircleShape2D.new()
		body.radius = 5
		query.shape = body
		var trespasses := 0
		for tick in 500:
			crowd._physics_process(1.0 / 30)
			for id in crowd.get_spawned_ids():
				query.transform.origin = crowd.get_agent_position(id)
				trespasses += (
					level.get_world_2d().direct_space_state.intersect_shape(query, 1).size()
				)
		equal(
			[crowd.simulation.get_states().count(MoonNavCrowd.STATE_ARRIVED), trespasses], [40, 0]
		)
		level.free()


func test_bodies_among_tiles_are_walls_as_they_come_move_and_go() -> void:
	var yard := Yard.new()
	var scene := PackedScene.new()
	var crate := _make_body(_make_square(16), Transform2D.IDENTITY)
	crate.get_child(0).owner = crate
	scene.pack(crate)
	var scenes := TileSetScenesCollectionSource.new()
	var source := yard.ground.tile_set.add_source(scenes)
	yard.walls.set_cell(Vector2i(3, 3), source, Vector2i.ZERO, scenes.create_scene_tile(scene))
	add_child(yard)
	holds(yard.map.grid.is_point_solid(Vector2i(3, 3)))
	var walls := _count_walls(yard.map.grid)
	yard.add_child(crate)
	for cell: Vector2i in [Vector2i(2, 2), Vector2i(-3, 1)]:
		crate.position = yard.centre(cell)
		yard.play(2)
		equal([yard.map.grid.is_point_solid(cell), _count_walls(yard.map.grid)], [true, walls + 1])
	crate.free()
	yard.play(2)
	equal(_count_walls(yard.map.grid), walls)


func test_a_one_way_shape_is_passed_only_its_way() -> void:
	for is_a_tile: bool in [true, false]:
		var yard := Yard.new()
		yard.walls.clear()
		yard.brick().set_collision_polygon_one_way(0, 0, true)
		for x in range(-6, 6):
			var body := _make_body(_make_square(16), Transform2D(0, Vector2(16 * x + 8, 8)))
			(body.get_child(0) as CollisionShape2D).one_way_collision = true
			body.collision_layer = int(not is_a_tile)
			yard.add_child(body)
			yard.walls.set_cell(Vector2i(x, 0), 0, Yard.BRICK if is_a_tile else Yard.GRASS)
		add_child(yard)
		holds(yard.map.grid.has_line_of_travel(Vector2i(1, 3), Vector2i(1, -3)))
		holds(not yard.map.grid.has_line_of_travel(Vector2i(1, -3), Vector2i(1, 3)))
		yard.free()


func test_obstacles_restore_their_cells_even_where_they_overlap() -> void:
	var yard := Yard.new()
	add_child(yard)
	var fills := []
	var row := Rect2i(1, 3, 5, 1)
	yard.map.grid.set_point_weight(Vector2i(3, 3), 2)
	await get_tree().process_frame
	yard.play(1)
	yard.map.filled.connect(fills.append.bind(0))
	var cart := _make_body(_make_square(16), Transform2D(0, yard.centre(Vector2i(3, 3))))
	var block := MoonNavObstacle2D.new()
	var puddle := Node2D.new()
	var mud := MoonNavObstacle2D.new()
	mud.shape = _make_square(47)
	mud.weight = 5
	puddle.position = cart.position
	cart.add_child(block)
	puddle.add_child(mud)
	yard.add_child(cart)
	yard.add_child(puddle)
	await get_tree().process_frame
	var changes := {
		[1, 5, 0, 5, 1]: func() -> void: pass,
		[1, 5, 6, 0, 1]: func() -> void: cart.position.x += 16,
		[1, 5, 6, 5, 1]: func() -> void: cart.process_mode = PROCESS_MODE_DISABLED,
		[1, 1, 2, 1, 1]: func() -> void: puddle.free(),
		[1, 1, 2, 0, 1]: func() -> void: cart.process_mode = PROCESS_MODE_INHERIT,
		[7, 1, 2, 0, 1]: func() -> void: yard.map.grid.set_point_weight(row.position, 7),
		[7, 1, 2, 1, 1]: func() -> void: block.enabled = false,
	}
	for weights: Array in changes:
		var change: Callable = changes[weights]
		change.call()
		yard.play(1)
		equal(yard.map.walked_grid.get_weights(row), PackedInt32Array(weights))
	equal(fills, [])


func test_an_agent_waits_at_an_obstacle_and_arrives_only_when_it_has_gone() -> void:
	var yard := Yard.new()
	var gate := _make_body(_make_square(48), Transform2D(0, Vector2(8, 56)))
	gate.add_child(MoonNavObstacle2D.new())
	yard.add_child(gate)
	add_child(yard)
	await get_tree().process_frame
	var agent := yard.add_agent(Vector2i(-4, -2))
	var signals := []
	agent.arrived.connect(signals.append.bind("arrived"))
	agent.lost.connect(signals.append.bind("lost"))
	agent.move_to(yard.centre(Yard.TARGET))
	yard.play(120)
	equal(signals, ["lost"])
	gate.free()
	yard.play(200)
	equal([signals, yard.cell_at(yard.place_of(agent))], [["lost", "arrived"], Yard.TARGET])


func test_each_mistake_has_its_message() -> void:
	var mistakes := {
		"or set bounds": Rect2(),
		"bounds is empty": Rect2(0, 0, 50, 0),
		"12500 by 12500 cells": Rect2(0, 0, 1e5, 1e5),
		"found no StaticBody2D": Rect2(0, 0, 50, 50),
	}
	for words: String in mistakes:
		var map := MoonNavMap2D.new()
		map.bounds = mistakes[words]
		add_child(map)
		map.refresh()
		reported(words)
		map.free()


func _count_walls(grid: MoonNavGrid) -> int:
	return grid.get_weights(grid.region).count(0)


func _make_square(side: float) -> Shape2D:
	var square := RectangleShape2D.new()
	square.size = Vector2(side, side)
	return square


func _make_shape(index: int) -> Shape2D:
	var segment := SegmentShape2D.new()
	segment.b = Vector2(0, 60)
	var wedge := ConvexPolygonShape2D.new()
	wedge.points = [Vector2(0, 0), Vector2(50, 10), Vector2(10, 40)]
	var corner := ConcavePolygonShape2D.new()
	corner.segments = [Vector2(40, 0), Vector2.ZERO, Vector2.ZERO, Vector2(0, 40)]
	var kinds := [
		_make_square(40), CircleShape2D.new(), CapsuleShape2D.new(), segment, wedge, corner
	]
	return kinds[index % kinds.size()]


func _make_body(shape: Shape2D, place: Transform2D) -> StaticBody2D:
	var body := StaticBody2D.new()
	var collider := CollisionShape2D.new()
	collider.shape = shape
	body.transform = place
	body.add_child(collider)
	return body
