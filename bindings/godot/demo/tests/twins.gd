## One random map, held both by a MoonNavGrid and by an AStarGrid2D.

var grid := MoonNavGrid.new()
var astar := AStarGrid2D.new()
var random := RandomNumberGenerator.new()


func _init(region: Rect2i, wall_share: float, heaviest: int) -> void:
	random.seed = 707
	grid.region = region
	astar.region = region
	astar.diagonal_mode = AStarGrid2D.DIAGONAL_MODE_NEVER
	astar.default_compute_heuristic = AStarGrid2D.HEURISTIC_MANHATTAN
	astar.default_estimate_heuristic = AStarGrid2D.HEURISTIC_MANHATTAN
	astar.update()
	for y: int in range(region.position.y, region.end.y):
		for x: int in range(region.position.x, region.end.x):
			var id := Vector2i(x, y)
			var weight := random.randi_range(1, heaviest)
			grid.set_point_weight(id, weight)
			astar.set_point_weight_scale(id, weight)
			set_solid(id, random.randf() < wall_share)


func set_solid(id: Vector2i, solid: bool) -> void:
	grid.set_point_solid(id, solid)
	astar.set_point_solid(id, solid)


func random_open_id() -> Vector2i:
	var size := grid.region.size
	var id := grid.region.position + Vector2i(random.randi() % size.x, random.randi() % size.y)
	return random_open_id() if astar.is_point_solid(id) else id


## The cost of a 4-way path by AStarGrid2D's weights, or -1 if it is empty.
func price(path: Array[Vector2i]) -> int:
	var cost := 0
	for index: int in range(1, path.size()):
		cost += roundi(astar.get_point_weight_scale(path[index]))
	return -1 if path.is_empty() else cost
