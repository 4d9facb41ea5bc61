extends "suite.gd"

const Yard := preload("yard.gd")
const Unit := preload("../examples/unit.gd")
const Swarm := preload("../examples/swarm.gd")
const Mouse := preload("mouse.gd")


func test_the_manuals_unit_goes_where_the_mouse_clicks() -> void:
	var yard := Yard.new()
	var unit := Unit.new()
	var agent := MoonNavAgent2D.new()
	agent.name = "MoonNavAgent2D"
	unit.add_child(agent)
	unit.position = Vector2(40, 40)
	yard.add_child(unit)
	add_child(yard)
	Mouse.drag(get_viewport(), Vector2(72, 8), Vector2(72, 8), MOUSE_BUTTON_LEFT)
	await agent.arrived
	equal(yard.cell_at(unit.position), Vector2i(4, 0))


func test_the_manuals_swarm_is_drawn_and_leaves_by_the_exit() -> void:
	var yard := Yard.new()
	yard.scale = Vector2(6, 6)
	var swarm := Swarm.new()
	swarm.crowd = yard.crowd
	swarm.exit = Marker2D.new()
	swarm.exit.position = Vector2(-40, -40)
	yard.crowd.multimesh = MultiMeshInstance2D.new()
	yard.crowd.multimesh.multimesh = MultiMesh.new()
	for node: Node in [swarm, swarm.exit, yard.crowd.multimesh]:
		yard.add_child(node)
	add_child(yard)
	yard.play(1)
	equal(yard.crowd.multimesh.multimesh.instance_count, 1000)
	equal(yard.crowd.simulation.get_kept_field_count(), 1)
	yard.play(3000)
	equal(yard.crowd.get_spawned_ids().size(), 0)
	equal(yard.crowd.simulation.get_kept_field_count(), 0)


func test_instances_lie_on_their_agents_and_turn_their_way() -> void:
	var crowd := MoonNavCrowd.new()
	crowd.grid = make_grid(Rect2i(0, 0, 32, 32))
	crowd.drive(crowd.add_agent(Vector2(20, 4), 0.4, 3), Vector2(-3, 0))
	for tick in 30:
		crowd.step(0.1)
		crowd.get_instances_2d([0], Transform2D.IDENTITY, true)
	var x := crowd.get_agent_position(0).x
	var flat := crowd.get_instances_2d([0], Transform2D(0, Vector2(2, 2), 0, Vector2(1, 0)), true)
	_is_near(flat, [-1, 0, 0, 2 * x + 1, 0, -1, 0, 8])
	_is_near(
		crowd.get_instances_3d([0], Transform3D.IDENTITY, true),
		[0, 0, 1, x, 0, 1, 0, 0, -1, 0, 0, 4]
	)
	_is_near(
		crowd.get_instances_3d([0], Transform3D.IDENTITY, false),
		[1, 0, 0, x, 0, 1, 0, 0, 0, 0, 1, 4]
	)
	flat = crowd.get_instances_2d([0], Transform2D(PI / 2, Vector2.ZERO), true)
	_is_near(flat, [0, 1, 0, -4, -1, 0, 0, x])
	_is_near(
		crowd.get_instances_3d([0], Transform3D(Basis(Vector3.UP, PI / 2), Vector3.UP), true),
		[-1, 0, 0, 4, 0, 1, 0, 1, 0, 0, -1, -x]
	)


func test_a_target_on_a_wall_is_approached_and_one_off_the_map_is_explained() -> void:
	var yard := Yard.new()
	add_child(yard)
	var agent := yard.add_agent(Vector2i(-4, -2))
	agent.move_to(yard.centre(Vector2i(0, -2)))
	yard.play(60)
	equal([agent.has_arrived(), yard.cell_at(yard.place_of(agent))], [true, Vector2i(-1, -2)])
	agent.move_to(Vector2(4000, 0))
	yard.play(60)
	reported("no route to its target, which must be a global position")


func test_each_size_has_a_field_and_a_body_that_is_too_large_is_cut_down() -> void:
	var yard := Yard.new()
	add_child(yard)
	yard.crowd.tolerance = 0
	var small := yard.add_agent(Vector2i(-4, -2))
	var large := yard.add_agent(Vector2i(-4, 2), 24)
	for agent: MoonNavAgent2D in [small, large]:
		agent.move_to(yard.centre(Vector2i(3, 3)))
	yard.play(1)
	equal(yard.crowd.simulation.get_kept_field_count(), 2)
	large.hold()
	large.radius = 500
	yard.play(1)
	reported("is cut to 128")
	equal(yard.crowd.simulation.get_kept_field_count(), 1)


func test_a_parent_may_be_teleported_moved_by_its_own_script_and_freed() -> void:
	var yard := Yard.new()
	add_child(yard)
	yard.map.grid.fill_solid_region(Rect2i(0, 0, 1, 5))
	yard.map.grid.set_link(Vector2i(-2, 0), Vector2i(2, 0), 1)
	var agent := yard.add_agent(Vector2i(-4, -2))
	var unit: Node2D = agent.get_parent()
	agent.moves_parent = false
	agent.reached_link.connect(func(exit: Vector2) -> void: unit.global_position = exit)
	agent.move_to(yard.centre(Yard.TARGET))
	for tick in 90:
		yard.play(1)
		if tick == 0:
			equal(yard.cell_at(unit.global_position), Vector2i(-4, -2))
		unit.global_position += agent.velocity * Yard.TICK
	equal([agent.has_arrived(), yard.cell_at(unit.global_position)], [true, Yard.TARGET])
	unit.free()
	yard.play(1)
	equal(yard.crowd.simulation.get_agent_count(), 0)


func test_agents_cross_a_grid_map_that_is_moved_and_turned() -> void:
	for wall_level in 2:
		var tiles := _make_grid_map(wall_level)
		var crowd := MoonNavCrowd3D.new()
		var map := MoonNavMap3D.new()
		map.weights = {"mud": 4}
		tiles.transform = Transform3D(
			Basis(Vector3.UP, 0.7).scaled(Vector3.ONE * 1.5), Vector3(9, 3, -5)
		)
		tiles.add_child(map)
		tiles.add_child(crowd)
		add_child(tiles)
		var unit := Node3D.new()
		var agent := MoonNavAgent3D.new()
		unit.add_child(agent)
		unit.position = tiles.map_to_local(Vector3i(-3, 1, -2))
		tiles.add_child(unit)
		var target := tiles.to_global(tiles.map_to_local(Vector3i(3, 0, -2)))
		var other := crowd.spawn(unit.global_position + Vector3.RIGHT)
		agent.move_to(target)
		crowd.move_to(target)
		for tick in 900:
			crowd._physics_process(1.0 / 30)
			holds(absf(unit.position.x - 1) > 1 or unit.position.z > 4)
		holds(agent.has_arrived() and is_equal_approx(unit.position.y, 3))
		holds(crowd.get_agent_position(other).distance_to(target) < 3)
		equal(map.grid.get_weights(Rect2i(-1, 8, 2, 1)), PackedInt32Array([1, 4]))
		tiles.set_cell_item(Vector3i(0, 1, 2), 1)
		map._physics_process(0)
		holds(map.grid.is_point_solid(Vector2i(0, 8)))
		tiles.free()


func test_a_grid_map_whose_items_stand_on_corners_or_are_scaled_is_followed() -> void:
	var tiles := _make_grid_map(1)
	var map := MoonNavMap3D.new()
	tiles.add_child(map)
	add_child(tiles)
	var row := Rect2i(-4, 1, 10, 1)
	var changes := {
		[1, 1, 1, 1, 0, 0, 0, 0, 1, 1]: ["cell_center_x", true],
		[1, 1, 0, 0, 0, 0, 1, 1, 1, 1]: ["cell_center_x", false],
		[1, 1, 1, 0, 0, 1, 1, 1, 1, 1]: ["cell_scale", 0.5],
	}
	map.headroom = 9
	for weights: Array in changes:
		var property: String = changes[weights][0]
		tiles.set(property, changes[weights][1])
		map._physics_process(0)
		equal(map.grid.get_weights(row), PackedInt32Array(weights))
	equal(map.grid.region.position.x, -22)
	# Meshes that begin at their origin fill their cells again.
	tiles.cell_scale = 1
	for item in 3:
		tiles.mesh_library.set_item_mesh_transform(item, Transform3D(Basis(), Vector3.RIGHT))
	map.refresh()
	equal([map.grid.region.position.x, map.grid.region.end.x], [-20, 20])


func test_each_of_two_levels_keeps_to_its_own_map_and_crowd() -> void:
	var yards: Array[Yard] = [Yard.new(), Yard.new()]
	for yard in yards:
		add_child(yard)
	for yard in yards:
		equal(yard.add_agent(Vector2i(-4, 0)).get_id(), 0)
		equal(yard.crowd.map, yard.map)


func test_a_scene_that_lacks_a_node_says_which() -> void:
	var unit := Node2D.new()
	var agent := MoonNavAgent2D.new()
	unit.add_child(agent)
	add_child(unit)
	agent.move_to(Vector2.ONE)
	reported("needs a crowd node")
	unit.free()
	var crowd := MoonNavCrowd2D.new()
	add_child(crowd)
	equal(crowd.spawn(Vector2.ZERO), -1)
	reported("has no map node")


func test_sent_agents_go_to_the_cheapest_place_and_are_idle_among_a_scripts_fields() -> void:
	var crowd := MoonNavCrowd.new()
	crowd.grid = make_grid(Rect2i(0, 0, 16, 16))
	var id := crowd.add_agent(Vector2.ONE, 0.4, 3)
	equal(crowd.send([id], [Vector2(15, 15), Rect2(4.5, -0.5, 2, 2)]), OK)
	for tick in 60:
		crowd.step(0.1)
	equal([crowd.take_news(), crowd.take_news()], [PackedInt32Array([id]), PackedInt32Array()])
	equal(crowd.grid.get_point_id(crowd.get_agent_position(id)), Vector2i(5, 1))
	crowd.send([id], Vector2i.ONE)
	reported("no finite Vector2 or Rect2")
	crowd.send([7], Vector2.ONE)
	reported("no agent has the id 7")
	crowd.fields = [make_field(crowd.grid, [Vector2i.ZERO])]
	crowd.step(0.1)
	equal(crowd.get_agent_order(id), MoonNavCrowd.ORDER_DRIVE)
	crowd.send([id], Vector2.ONE)
	reported("has fields of yours")


func _is_near(actual: PackedFloat32Array, expected: PackedFloat32Array) -> void:
	equal(actual.size(), expected.size())
	for index in expected.size():
		holds(absf(actual[index] - expected[index]) < 0.01)


# A wall stands on the floor, or on the floor's level in its place.
func _make_grid_map(wall_level: int) -> GridMap:
	var tiles := GridMap.new()
	tiles.mesh_library = MeshLibrary.new()
	for item: int in 3:
		var box := BoxMesh.new()
		box.size = Vector3(2, 2.0 if item == 1 else 0.2, 2)
		tiles.mesh_library.create_item(item)
		tiles.mesh_library.set_item_name(item, str(["floor", "wall", "mud"][item]))
		tiles.mesh_library.set_item_mesh(item, box)
	for z in range(-4, 4):
		for x in range(-5, 5):
			tiles.set_cell_item(Vector3i(x, 0, z), 2 if x == 0 else 0)
		if z < 2:
			tiles.set_cell_item(Vector3i(0, wall_level, z), 1)
	return tiles
