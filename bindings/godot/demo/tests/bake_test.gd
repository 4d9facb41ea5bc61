extends "suite.gd"

const Level := preload("../rts/level.gd")

const TICK := 1.0 / 30

var _stage := Node3D.new()
var _map := MoonNavMap3D.new()
var _crowd := MoonNavCrowd3D.new()


func _ready() -> void:
	_stage.add_child(_map)
	_stage.add_child(_crowd)
	add_child(_stage)
	_map.bounds = AABB(Vector3(-10, -1, -10), Vector3(20, 8, 20))


func test_all_cross_generated_hills_on_the_ground_and_outside_every_collider() -> void:
	for variant in 4:
		var level := Level.new(64, variant)
		_stage.transform = Transform3D(Basis(Vector3.UP, variant), Vector3(9, 3, -5) * variant)
		_stage.add_child(level)
		_map.bounds = level.bounds
		_map.refresh()
		var agents: Array[MoonNavAgent3D] = []
		var targets := [
			Vector3(0, 4, 0), Vector3(28, 0, 8), Vector3(5, 0, 18.5), Vector3(-4, 0, -10)
		]
		for index in 32:
			agents.append(_add_agent(Vector3(-30 + index % 4, 0, -6 + floori(index / 4.0))))
			var target: Vector3 = targets[index % 4]
			agents[index].move_to(_stage.to_global(target))
		await _map.filled
		var worst := 0.0
		var trespasses := 0
		for tick in 700:
			_crowd._physics_process(TICK)
			for agent in agents if tick % 4 == 0 else agents.slice(0, 0):
				var place := (agent.get_parent() as Node3D).global_position
				worst = maxf(worst, _gap_to_ground(place))
				trespasses += int(_is_in_a_collider(place))
		var arrivals := agents.filter(func(it: MoonNavAgent3D) -> bool: return it.has_arrived())
		equal(
			[variant, arrivals.size(), trespasses, snappedf(maxf(worst, 0.2), 0.01)],
			[variant, 32, 0, 0.2]
		)
		holds(absf((agents[0].get_parent() as Node3D).position.y - 4) < 0.01)
		for agent in agents:
			agent.get_parent().free()
		level.free()


func test_spawned_agents_stand_on_a_hollow_hill_and_not_on_the_floor_under_it() -> void:
	_add_box(Vector3(-10, -1, -10), Vector3(20, 1, 20))
	var hill := PrismMesh.new()
	hill.size = Vector3(12, 3, 20)
	_add_body(hill.create_trimesh_shape(), Vector3(0, 1.5, 0))
	_crowd.multimesh = MultiMeshInstance3D.new()
	_crowd.multimesh.multimesh = MultiMesh.new()
	_stage.add_child(_crowd.multimesh)
	var id := _crowd.spawn(Vector3(-8, 0, 0))
	_crowd.move_to(Vector3(1, 0, 0))
	await _map.filled
	_play(200)
	holds(_crowd.get_agent_position(id).distance_to(Vector3(1, 2.5, 0)) < 0.01)
	var drawn := _crowd.simulation.get_instances_3d([id], Transform3D.IDENTITY, false)
	holds(Vector3(drawn[3], drawn[7], drawn[11]).distance_to(Vector3(1, 2.5, 0)) < 0.01)


func test_a_drop_is_one_way_and_what_moves_is_not_baked() -> void:
	_add_box(Vector3(-10, -1, -10), Vector3(20, 1, 20))
	_add_box(Vector3(0.2, 0, -10), Vector3(9.8, 1.5, 20))
	var player := CharacterBody3D.new()
	_add_body(BoxShape3D.new(), Vector3(-5, 1, 5)).get_child(0).reparent(player, false)
	player.position = Vector3(-5, 1, 5)
	_stage.add_child(player)
	_add_box(Vector3(-6, 0, -6), Vector3(2, 2, 2)).add_child(MoonNavObstacle3D.new())
	_map.max_drop = 2
	var upper := _add_agent(Vector3(5, 0, 0))
	var lower := _add_agent(Vector3(-5, 0, 2))
	var losses := []
	upper.height_offset = 1
	upper.move_to(Vector3(-5, 0, 5))
	lower.move_to(Vector3(5, 0, 0))
	lower.lost.connect(losses.append.bind(0))
	await _map.filled
	_play(200)
	holds((upper.get_parent() as Node3D).position.distance_to(Vector3(-5, 1, 5)) < 0.01)
	equal([losses.size(), (lower.get_parent() as Node3D).position.y], [1, 0.0])
	var crate := Vector2i(-10, -10)
	equal([_map.grid.is_point_solid(crate), _map.walked_grid.is_point_solid(crate)], [false, true])


func test_a_spread_bake_gives_the_same_and_keeps_edits_and_a_saved_one_keeps_heights() -> void:
	var level := Level.new(48)
	_stage.add_child(level)
	_map.bounds = level.bounds
	_map.grid.set_point_weight(Vector2i.ZERO, 9)
	await _map.filled
	var whole := _contents(_map.grid)
	equal(_map.grid.get_point_weight(Vector2i.ZERO), 9)
	var began := Engine.get_physics_frames()
	_map.cells_per_tick = 500
	_map.refresh()
	await _map.filled
	holds(Engine.get_physics_frames() - began > 15 and _contents(_map.grid) == whole)
	for path: String in ["user://hills.tres", "user://hills.res"]:
		equal(ResourceSaver.save(MoonNavGridData.from_grid(_map.grid), path), OK)
		var data: MoonNavGridData = load(path)
		holds(_contents(data.to_grid()) == whole)


func test_csg_and_a_grid_maps_colliders_are_baked() -> void:
	var slab := CSGBox3D.new()
	slab.size = Vector3(20, 1, 20)
	slab.use_collision = true
	var tiles := GridMap.new()
	tiles.mesh_library = MeshLibrary.new()
	tiles.mesh_library.create_item(0)
	tiles.mesh_library.set_item_shapes(0, [BoxShape3D.new(), Transform3D.IDENTITY])
	tiles.set_cell_item(Vector3i(1, 0, 1), 0)
	_stage.add_child(slab)
	_stage.add_child(tiles)
	await _map.filled
	equal(
		[_map.grid.get_height_at(Vector2.ZERO), _map.grid.get_height_at(Vector2(3, 3))], [0.5, 1.5]
	)


func test_a_bridge_over_a_road_is_warned_of() -> void:
	_add_box(Vector3(-10, -1, -10), Vector3(20, 1, 20))
	var ramp := PrismMesh.new()
	ramp.size = Vector3(6, 3, 4)
	ramp.left_to_right = 1
	_add_body(ramp.create_convex_shape(), Vector3(-5, 1.5, 0))
	_add_box(Vector3(-2, 2.7, -2), Vector3(8, 0.3, 4))
	await _map.filled
	reported("has two floors at")


func test_each_mistake_has_its_message() -> void:
	var mistakes := {
		"found no static collider": ["bounds", _map.bounds],
		"bounds is empty": ["bounds", AABB(Vector3.ZERO, Vector3(20, 0, 20))],
		"20000 by 20000 cells": ["bounds", AABB(Vector3.ZERO, Vector3(1e4, 1, 1e4))],
		"set bounds to bake": ["bounds", AABB()],
		"must be in radians": ["max_slope", 45],
		"headroom is 0.1": ["headroom", 0.1],
	}
	_crowd.free()
	for words: String in mistakes:
		var property: String = mistakes[words][0]
		var sound: Variant = _map.get(property)
		_map.set(property, mistakes[words][1])
		_map.refresh()
		for tick in 5:
			await get_tree().physics_frame
		reported(words)
		_map.set(property, sound)


func _contents(grid: MoonNavGrid) -> Array:
	var region := grid.region
	return [grid.get_weights(region), grid.get_barriers(region), grid.get_heights().to_byte_array()]


func _play(ticks: int) -> void:
	for tick in ticks:
		_crowd._physics_process(TICK)


func _add_agent(at: Vector3) -> MoonNavAgent3D:
	var unit := Node3D.new()
	var agent := MoonNavAgent3D.new()
	agent.speed = 6
	unit.position = at
	unit.add_child(agent)
	_stage.add_child(unit)
	return agent


func _add_box(corner: Vector3, size: Vector3) -> StaticBody3D:
	var shape := BoxShape3D.new()
	shape.size = size
	return _add_body(shape, corner + size / 2)


func _add_body(shape: Shape3D, at: Vector3) -> StaticBody3D:
	var body := StaticBody3D.new()
	var collider := CollisionShape3D.new()
	collider.shape = shape
	body.position = at
	body.add_child(collider)
	_stage.add_child(body)
	return body


func _gap_to_ground(feet: Vector3) -> float:
	# A ray through the seam of two triangles can miss both.
	feet += Vector3(0.002, 0, 0.0007)
	var ray := PhysicsRayQueryParameters3D.create(feet + Vector3.UP, feet + Vector3.DOWN * 9)
	var hit := _stage.get_world_3d().direct_space_state.intersect_ray(ray)
	var ground: Vector3 = hit.get("position", Vector3.INF)
	return feet.distance_to(ground)


# Its body, from above a step.
func _is_in_a_collider(feet: Vector3) -> bool:
	var query := PhysicsShapeQueryParameters3D.new()
	var body := CapsuleShape3D.new()
	body.radius = 0.3
	body.height = 1.0
	query.shape = body
	query.transform.origin = feet + Vector3.UP * 0.95
	return not _stage.get_world_3d().direct_space_state.intersect_shape(query, 1).is_empty()
