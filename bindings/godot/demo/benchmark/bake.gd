extends SceneTree
## Times a bake of the demo's level at 256 by 256 cells, and a tick in which an obstacle moves.

const Level := preload("../rts/level.gd")


func _initialize() -> void:
	var level := Level.new(128)
	var map := MoonNavMap3D.new()
	map.bounds = level.bounds
	level.add_child(map)
	root.add_child(level)
	await map.filled
	for budget: int in [65536, 500]:
		map.cells_per_tick = budget
		map.refresh()
		var times: Array[float] = []
		while map._baker != null:
			var began := Time.get_ticks_usec()
			map._physics_process(0)
			times.append((Time.get_ticks_usec() - began) / 1000.0)
		var total: float = times.reduce(func(sum: float, time: float) -> float: return sum + time)
		var report := "%s cells, %d a tick: %.0f ms in %d ticks, the longest %.1f ms"
		print(report % [map.grid.region.size, budget, total, times.size(), times.max()])
	var cart := Node3D.new()
	var obstacle := MoonNavObstacle3D.new()
	obstacle.shape = BoxShape3D.new()
	cart.add_child(obstacle)
	level.add_child(cart)
	await process_frame
	var start := Time.get_ticks_usec()
	for tick in 500:
		cart.position.x += 0.1
		map._physics_process(0)
		map._get_ground()
	print("A moving obstacle: %.0f microseconds a tick" % ((Time.get_ticks_usec() - start) / 500.0))
	quit()
