extends SceneTree
## What the Godot manual of release 0.1.1 adds. It is never edited to suit a change.
## It reports an error for each wrong result.


func _initialize() -> void:
	_covers_and_near_orders()
	_passages()
	_hexes_views_and_files()
	_crowds()
	await _nodes_2d()
	_nodes_3d()
	print("The released client has run.")
	quit()


func _covers_and_near_orders() -> void:
	var field := _field(Rect2i(0, 0, 64, 1))
	field.begin([Vector2i.ZERO])
	while field.step_cover([Vector2i(9, 0)], 0, 100) != OK:
		pass
	_same([field.cover([Vector2i(3, 0)], 1), field.get_limit_in_effect()], [OK, 5])
	_same(field.get_way_in(Vector2i(7, 0)).back(), Vector2i(4, 0))
	_same(field.extend([Vector2i(9, 0)], 0), OK)
	_same(field.get_costs_at([Vector2(9, 0)]), PackedInt32Array([9]))

	var building := Rect2i(9, 0, 1, 1)
	_same(field.would_cut_off(building, [Vector2i(9, 0)]), true)
	field.grid.fill_solid_region(building)
	_same(field.get_nearest_reachable_id(Vector2i.ZERO, Vector2i(20, 0)), Vector2i(8, 0))
	field.double_buffered = true
	field.keep_out_weight = 9
	_same([field.begin_near(building, 2), field.build_near(building, 2)], [OK, OK])
	_same([field.set_goals_near(building, 3), field.repair(), field.get_progress()], [OK, OK, 1.0])
	_same(
		field.get_polyline(Vector2(0.25, 0)), PackedVector2Array([Vector2(0.25, 0), Vector2(8, 0)])
	)
	_same(typeof(field.get_checksum()), TYPE_INT)


func _passages() -> void:
	var field := _field(Rect2i(0, 0, 16, 8))
	var grid := field.grid
	grid.enclose(Rect2i(0, 0, 8, 8))
	_same(grid.set_link(Vector2i(1, 1), Vector2i(9, 1), 12), OK)
	grid.set_thin_wall(Vector2i(9, 1), MoonNavGrid.DIRECTION_RIGHT)
	grid.make_one_way(Rect2i(0, 7, 4, 1), MoonNavGrid.DIRECTION_LEFT)
	grid.set_point_barriers(Vector2i(15, 7), MoonNavGrid.DIRECTION_UP)
	_same(grid.set_barriers(Rect2i(14, 7, 1, 1), [MoonNavGrid.DIRECTION_LEFT]), OK)
	field.build([Vector2i(10, 1)])
	_same([field.get_cost(Vector2i(0, 1)), field.is_at_link(Vector2i(1, 1))], [16, true])
	_same(field.get_optimal_moves(Vector2i(0, 1)), MoonNavGrid.DIRECTION_RIGHT)
	_same(MoonNavGridData.from_grid(grid).to_grid().get_point_barriers(Vector2i(15, 7)), 8)


func _hexes_views_and_files() -> void:
	var field := _field(Rect2i(-4, -4, 9, 9))
	field.grid.cell_shape = MoonNavGrid.CELL_SHAPE_HEX_ODD_ROWS
	field.movement = MoonNavField.MOVE_HEX
	field.outward = true
	field.cost_limit = 3
	field.build([Vector2i.ZERO])
	_same(field.get_costs().count(2), 12)

	var grid := MoonNavGrid.new()
	_same(grid.load_from_buffer(".#.\n".to_utf8_buffer()), OK)
	_same(grid.paint_polygon([Vector2(1.6, -1), Vector2(4, 0), Vector2(1.6, 1)], 3), OK)
	var view := _field(grid.region).grid
	_same(view.follow(grid, [5, 2], null), OK)
	_same(view.get_weights(view.region), PackedInt32Array([2, 5, 3]))


func _crowds() -> void:
	var field := _field(Rect2i(0, 0, 16, 8))
	field.build([Vector2i(9, 1)])
	var crowd := MoonNavCrowd.new()
	crowd.grid = field.grid
	crowd.fields = [field]
	crowd.overlap = 0.2
	for y: float in [1, 3, 5, 7]:
		crowd.add_agent(Vector2(1, y), 0.4, 3.0)
	crowd.follow(0, 0)
	crowd.drive(1, Vector2.RIGHT)
	crowd.hold(2)
	crowd.remove_agent(3)
	var snapshot := crowd.get_snapshot()
	_same([crowd.step(5), crowd.get_agent_state(0)], [OK, MoonNavCrowd.STATE_ARRIVED])
	_same([crowd.get_states()[3], MoonNavCrowd.STATE_AT_LINK], [MoonNavCrowd.STATE_ABSENT, 4])
	_same([crowd.get_agent_held_up_time(0), crowd.is_agent_outside_field(0)], [0.0, false])
	_same([crowd.get_velocities()[1].x > 0.9, crowd.get_stray_cells().size()], [true, 0])
	var busy := _field(field.grid.region).grid
	_same([crowd.write_congestion(busy), busy.get_point_weight(Vector2i(15, 7))], [OK, 4])
	_same([crowd.restore_snapshot(snapshot), crowd.get_positions()[0]], [OK, Vector2(1, 1)])

	crowd.fields = []
	_same([crowd.send([0], Vector2(9, 1)), crowd.step(5)], [OK, OK])
	_same(crowd.get_agent_state(0), MoonNavCrowd.STATE_ARRIVED)


func _nodes_2d() -> void:
	var level := Node2D.new()
	var map := MoonNavMap2D.new()
	var crowd := MoonNavCrowd2D.new()
	var unit := Node2D.new()
	var agent := MoonNavAgent2D.new()
	var ground := _field(Rect2i(0, 0, 16, 8)).grid
	ground.cell_size = Vector2(16, 16)
	map.data = MoonNavGridData.from_grid(ground)
	unit.add_child(agent)
	for node: Node in [map, crowd, unit]:
		level.add_child(node)
	root.add_child(level)
	await process_frame
	_same([map.weight_layer, map.solid_layer, map.collision_mask], ["", "", 0xFFFFFFFF])
	_same([crowd.tolerance, crowd.debug_view, crowd.multimesh == null], [128.0, false, true])
	_same([agent.moves_parent, agent.velocity], [true, Vector2.ZERO])
	_same([agent.lost.is_null(), agent.reached_link.is_null()], [false, false])
	map.refresh()
	_same(map.grid.region, ground.region)

	var id := crowd.spawn(Vector2(0, 96), 4.0, 120.0)
	crowd.move_to(Vector2(64, 64))
	crowd.move_agents_to([id], Vector2(32, 96))
	_same(await crowd.agent_arrived, id)
	crowd.despawn(id)
	agent.drive(Vector2.RIGHT)
	agent.hold()
	agent.stop()
	agent.move_to(Vector2(48, 16))
	await agent.arrived
	_same(map.grid.get_point_id(unit.position), Vector2i(3, 1))
	level.queue_free()
	await process_frame


func _nodes_3d() -> void:
	var map := MoonNavMap3D.new()
	var crowd := MoonNavCrowd3D.new()
	var agent := MoonNavAgent3D.new()
	_same([map.floor_level, map.step_height, map.weights], [0, 0.3, {}])
	_same([crowd.tolerance, agent.velocity], [8.0, Vector3.ZERO])
	for node: Node in [map, crowd, agent]:
		node.free()


func _field(region: Rect2i) -> MoonNavField:
	var field := MoonNavField.new()
	field.grid = MoonNavGrid.new()
	field.grid.region = region
	return field


func _same(actual: Variant, expected: Variant) -> void:
	if typeof(actual) != typeof(expected) or actual != expected:
		push_error("got %s, expected %s" % [actual, expected])
