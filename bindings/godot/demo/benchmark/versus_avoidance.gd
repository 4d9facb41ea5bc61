extends SceneTree
## Times a physics tick of one scene in four ways. Give it `--fixed-fps 60`, so that it never waits.

const Town := preload("town.gd")

const AGENTS := 10_000
const TICKS := 200

var _town: Town
var _places := PackedVector2Array()


func _initialize() -> void:
	# Godot's defaults, which the demo changes.
	Engine.physics_ticks_per_second = 60
	physics_interpolation = false
	await process_frame
	print(OS.get_processor_name())
	var ways: Array[Callable] = [_step_alone, _spawn, _add_nodes, _use_godots_avoidance]
	var times: Array[float] = []
	times.resize(ways.size())
	times.fill(INF)
	for turn in 3:
		for way in ways.size():
			times[way] = minf(times[way], await _time(ways[way]))
	for way in ways.size():
		print("%s: %.2f ms, %.2fx" % [ways[way].get_method(), times[way], times[way] / times[0]])
	quit()


# The mean tick, in milliseconds. The way returns what to do in each.
func _time(way: Callable) -> float:
	_town = Town.new()
	root.add_child(_town)
	var each_tick: Callable = way.call()
	await physics_frame
	var began := Time.get_ticks_usec()
	for tick in TICKS:
		each_tick.call()
		await physics_frame
	var microseconds := Time.get_ticks_usec() - began
	_town.free()
	return microseconds / 1000.0 / TICKS


func _make_field() -> MoonNavField:
	_town.yard.crowd.free()
	_town.yard.map.watches_tiles = false
	var field := MoonNavField.new()
	field.grid = _town.yard.map.grid
	field.movement = MoonNavField.MOVE_ANY_ANGLE
	field.build([field.grid.get_point_id(Town.TARGET)])
	return field


# One call into the library, and nothing else.
func _step_alone() -> Callable:
	var crowd := MoonNavCrowd.new()
	crowd.fields = [_make_field()]
	crowd.grid = _town.yard.map.grid
	for agent in AGENTS:
		crowd.follow(crowd.add_agent(Town.start_of(agent), Town.RADIUS, Town.SPEED))
	return func() -> void: crowd.step(1.0 / 60)


func _spawn() -> Callable:
	var crowd := _town.yard.crowd
	crowd.multimesh = MultiMeshInstance2D.new()
	crowd.multimesh.multimesh = MultiMesh.new()
	_town.add_child(crowd.multimesh)
	for agent in AGENTS:
		crowd.spawn(Town.start_of(agent), Town.RADIUS, Town.SPEED)
	crowd.move_to(Town.TARGET)
	return func() -> void: pass


func _add_nodes() -> Callable:
	for index in AGENTS:
		var agent := _town.yard.add_agent(Vector2i.ZERO, Town.RADIUS)
		(agent.get_parent() as Node2D).position = Town.start_of(index)
		agent.speed = Town.SPEED
		agent.move_to(Town.TARGET)
	return func() -> void: pass


# It gets our headings, so it pays for no paths. It is told of no walls either.
func _use_godots_avoidance() -> Callable:
	var field := _make_field()
	var agents: Array[RID] = []
	_places.resize(AGENTS)
	for index in AGENTS:
		var agent := NavigationServer2D.agent_create()
		_places[index] = Town.start_of(index)
		NavigationServer2D.agent_set_map(agent, _town.get_world_2d().navigation_map)
		NavigationServer2D.agent_set_radius(agent, Town.RADIUS)
		NavigationServer2D.agent_set_max_speed(agent, Town.SPEED)
		NavigationServer2D.agent_set_neighbor_distance(agent, 6 * Town.RADIUS)
		NavigationServer2D.agent_set_max_neighbors(agent, 10)
		NavigationServer2D.agent_set_avoidance_enabled(agent, true)
		NavigationServer2D.agent_set_avoidance_callback(agent, _move.bind(index))
		_town.tree_exiting.connect(func() -> void: NavigationServer2D.free_rid(agent))
		agents.append(agent)
	return func() -> void:
		var headings := field.get_headings(_places)
		for index in AGENTS:
			NavigationServer2D.agent_set_position(agents[index], _places[index])
			NavigationServer2D.agent_set_velocity(agents[index], headings[index] * Town.SPEED)


func _move(velocity: Vector2, index: int) -> void:
	_places[index] += velocity / 60
