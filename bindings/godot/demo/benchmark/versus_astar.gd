extends SceneTree
## Times 1,000 agents on one field against 1,000 AStarGrid2D paths, and checks their costs.
## The number of rounds may follow `--`.

const Twins := preload("../tests/twins.gd")

const AGENTS := 1000
const REGION := Rect2i(0, 0, 256, 256)
const GOAL := Vector2i(128, 128)


func _initialize() -> void:
	var arguments := OS.get_cmdline_user_args()
	var rounds := 5 if arguments.is_empty() else maxi(arguments[0].to_int(), 1)
	print(OS.get_processor_name())
	print("| Map | `AStarGrid2D` paths | Field and paths | Ratio | Field and headings | Ratio |")
	var agree := _compare("Open", Twins.new(REGION, 0.0, 1), rounds)
	agree = _compare("20% walls", Twins.new(REGION, 0.2, 1), rounds) and agree
	agree = _compare("20% walls, weights 1 to 9", Twins.new(REGION, 0.2, 9), rounds) and agree
	quit(0 if agree else 1)


func _compare(map_name: String, map: Twins, rounds: int) -> bool:
	map.set_solid(GOAL, false)
	var starts: Array[Vector2i] = []
	var positions := PackedVector2Array()
	var reach := _build(map.grid)
	while starts.size() < AGENTS:
		var start := map.random_open_id()
		# A start with no route would make A* search its whole pocket for nothing.
		if reach.get_cost(start) >= 0:
			starts.append(start)
			positions.append(map.grid.get_point_position(start))

	var searched: Array[PackedVector2Array] = []
	var followed: Array[PackedVector2Array] = []
	var search := func() -> void:
		searched.clear()
		for start in starts:
			searched.append(map.astar.get_point_path(start, GOAL))
	var follow := func() -> void:
		followed.clear()
		var field := _build(map.grid)
		for start in starts:
			followed.append(field.get_point_path(start))
	var steer := func() -> void: _build(map.grid).get_headings(positions)

	var astar := _best_milliseconds(search, rounds)
	var paths := _best_milliseconds(follow, rounds)
	var headings := _best_milliseconds(steer, rounds)
	var figures := [map_name, astar, paths, astar / paths, headings, astar / headings]
	print("| %s | %.1f ms | %.2f ms | %.0fx | %.2f ms | %.0fx |" % figures)

	for agent in AGENTS:
		var cost := reach.get_cost(starts[agent])
		if _price(map, searched[agent]) != cost or _price(map, followed[agent]) != cost:
			push_error("the route costs from %s differ" % starts[agent])
			return false
	return true


func _price(map: Twins, points: PackedVector2Array) -> int:
	var path: Array[Vector2i] = []
	for point in points:
		path.append(map.grid.get_point_id(point))
	return map.price(path)


func _build(grid: MoonNavGrid) -> MoonNavField:
	var field := MoonNavField.new()
	field.grid = grid
	field.build([GOAL])
	return field


func _best_milliseconds(work: Callable, rounds: int) -> float:
	var best := INF
	for attempt in rounds:
		var start := Time.get_ticks_usec()
		work.call()
		best = minf(best, (Time.get_ticks_usec() - start) / 1000.0)
	return best
