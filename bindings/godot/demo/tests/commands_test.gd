extends "suite.gd"

const Squad := preload("../examples/squad.gd")
const Yard := preload("yard.gd")

var _yard := Yard.new()


func _ready() -> void:
	add_child(_yard)


func test_an_agent_stops_on_the_very_point_after_its_waypoints() -> void:
	var agent := _yard.add_agent(Vector2i(-4, -2))
	var arrivals := []
	var lowest := 0.0
	agent.arrived.connect(arrivals.append.bind(0))
	agent.move_to(Vector2(-80, 60))
	agent.move_to(Vector2(-37, -29), true)
	for tick in 120:
		_yard.play(1)
		lowest = maxf(lowest, _yard.place_of(agent).y)
	holds(_yard.place_of(agent).distance_to(Vector2(-37, -29)) < 0.05 and lowest > 50)
	equal(arrivals.size(), 1)


func test_a_formation_keeps_its_shape_and_queries_find_it() -> void:
	_yard.walls.clear()
	var crowd := _yard.crowd
	for row in 5:
		crowd.spawn(Vector2(-80, 20 * row - 40), 3, 100, row % 2)
	crowd.move_to(Vector2(60, 0), MoonNavCrowd.IN_FORMATION)
	_yard.play(200)
	for row in 5:
		holds(crowd.get_agent_position(row).distance_to(Vector2(60, 20 * row - 40)) < 8)
	var found := crowd.find_in_rect(Rect2(90, 30, -60, -60))
	found.sort()
	equal(found, PackedInt32Array([1, 2, 3]))
	equal(crowd.find_in_circle(Vector2(60, 0), 30, 1), PackedInt32Array([2]))
	equal(
		[crowd.find_nearest(Vector2(60, 5), INF, -1, 2), crowd.find_nearest(Vector2.ZERO, 9)],
		[3, -1]
	)


func test_a_chaser_keeps_within_reach_of_an_enemy() -> void:
	var wolf := _yard.add_agent(Vector2i(-4, -2))
	var sheep := _yard.add_agent(Yard.TARGET)
	var catches := []
	sheep.team = 3
	wolf.arrived.connect(catches.append.bind(0))
	wolf.chase(sheep, 10)
	for place: Vector2i in [Yard.TARGET, Vector2i(-5, -3)]:
		(sheep.get_parent() as Node2D).position = _yard.centre(place)
		_yard.play(150)
		holds(_yard.place_of(wolf).distance_to(_yard.place_of(sheep)) < 16.1)
	equal([catches.size(), _yard.crowd.simulation.get_agent_team(sheep.get_id())], [2, 3])
	equal(_yard.crowd.get_agent_node(_yard.crowd.find_nearest(Vector2.ZERO, INF, 1 << 3)), sheep)
	wolf.chase(wolf)
	reported("cannot chase itself")


func test_the_manuals_squad_marches_and_attacks() -> void:
	var squad := Squad.new()
	squad.crowd = _yard.crowd
	add_child(squad)
	var friend := _yard.crowd.spawn(Vector2(-60, 0), 3)
	_yard.crowd.spawn(Vector2(60, 0), 3, 100, 1)
	squad.select(Rect2(-99, -99, 200, 200))
	for click: Vector2 in [Vector2(-30, -40), Vector2(62, 2)]:
		squad.right_click(click)
		_yard.play(150)
		var gap := _yard.crowd.get_agent_position(friend).distance_to(click)
		holds(gap < 0.1 if click.x < 0 else gap > 20 and gap < 34)


func test_a_disabled_unit_stands_and_a_pooled_one_forgets_its_order() -> void:
	var agent := _yard.add_agent(Vector2i(-4, -2))
	var unit: Node2D = agent.get_parent()
	var start := unit.position
	agent.move_to(_yard.centre(Yard.TARGET))
	unit.process_mode = PROCESS_MODE_DISABLED
	_yard.play(20)
	equal([unit.position, _yard.crowd.find_nearest(start)], [start, -1])
	unit.process_mode = PROCESS_MODE_INHERIT
	_yard.play(10)
	unit.reparent(_yard.ground)
	await get_tree().process_frame
	_yard.play(100)
	holds(agent.has_arrived())

	agent.move_to(start)
	_yard.ground.remove_child(unit)
	await get_tree().process_frame
	_yard.add_child(unit)
	await get_tree().process_frame
	_yard.play(100)
	equal([agent.get_id(), _yard.cell_at(unit.position)], [0, Yard.TARGET])


func test_an_agent_takes_a_link_that_no_script_handles() -> void:
	_yard.map.grid.fill_solid_region(Rect2i(0, 0, 1, 5))
	_yard.map.grid.set_link(Vector2i(-2, 0), Vector2i(2, 0), 1)
	var agent := _yard.add_agent(Vector2i(-4, -2))
	var other := _yard.crowd.spawn(_yard.centre(Vector2i(-4, 3)), 3)
	_yard.crowd.move_agents_to([agent.get_id(), other], _yard.centre(Yard.TARGET))
	_yard.play(200)
	equal(_yard.crowd.simulation.get_states().count(MoonNavCrowd.STATE_ARRIVED), 2)


func test_a_save_restores_commands_and_nodes_in_a_new_scene() -> void:
	var agents := _populate(["Scout", "Guard", "Fallen"])
	var spawned := _yard.crowd.spawn(_yard.centre(Vector2i(-5, 4)), 3, 200, 2)
	agents[0].move_to(_yard.centre(Vector2i(-2, 4)))
	agents[0].move_to(_yard.centre(Yard.TARGET), true)
	agents[1].hold()
	_yard.crowd.chase([spawned], agents[0].get_id(), 4)
	_yard.play(10)
	equal(ResourceSaver.save(_yard.crowd.save_agents(), "user://agents.tres"), OK)
	for path: String in ["user://agents.tres", "res://tests/crowd_format_1.tres"]:
		_yard.free()
		_yard = Yard.new()
		add_child(_yard)
		agents = _populate(["Recruit", "Guard", "Scout"])
		var data: MoonNavCrowdData = load(path)
		equal(_yard.crowd.load_agents(data), OK)
		reported("Fallen/Agent is not in the scene")
		await get_tree().process_frame
		_yard.play(200)
		var cells := agents.map(_yard.place_of).map(_yard.cell_at)
		equal(cells, [Vector2i(-4, 0), Vector2i(-4, -1), Yard.TARGET])
		equal(_yard.crowd.simulation.get_agent_order(agents[1].get_id()), MoonNavCrowd.ORDER_HOLD)
		equal(_yard.crowd.get_spawned_ids(), PackedInt32Array([spawned]))
		holds(_yard.crowd.get_agent_position(spawned).distance_to(_yard.place_of(agents[2])) < 11)
	equal(_yard.crowd.load_agents(MoonNavCrowdData.new()), ERR_INVALID_DATA)
	reported("it is empty")


func test_a_snapshot_of_thousands_replays_the_same_steps_on_any_threads() -> void:
	var crowd := MoonNavCrowd.new()
	var twin := MoonNavCrowd.new()
	var ids := PackedInt32Array()
	crowd.grid = make_grid(Rect2i(-80, 0, 200, 100))
	for index in 9000:
		ids.append(crowd.add_agent(Vector2(floori(index / 90.0) - 70, index % 90), 0.3, 3))
	crowd.remove_agent(ids[7])
	ids.remove_at(7)
	crowd.send(ids, Vector2(100, 50))
	crowd.step(0.2)
	equal(twin.restore_snapshot(crowd.get_snapshot()), OK)
	twin.grid = crowd.grid
	crowd.step(0.5)
	# Away from the main thread, a step uses no other.
	WorkerThreadPool.wait_for_task_completion(WorkerThreadPool.add_task(twin.step.bind(0.5)))
	holds(twin.get_snapshot() == crowd.get_snapshot() and twin.get_agent_velocity(8999).x > 0)
	equal(twin.add_agent(Vector2.ZERO, 0.3, 3), 7)
	twin.restore_snapshot(crowd.get_snapshot().slice(0, 999))
	reported("damaged")


func _populate(names: Array) -> Array[MoonNavAgent2D]:
	var agents: Array[MoonNavAgent2D] = []
	for title: String in names:
		var agent := _yard.add_agent(Vector2i(-4, -agents.size()))
		agent.name = "Agent"
		agent.get_parent().name = title
		agents.append(agent)
		holds(agent.get_id() >= 0)
	return agents
