extends SceneTree
## Prints the total route cost of 64 agents on the map that every binding is checked with.

const SIDE := 32


func _initialize() -> void:
	var goal := Vector2i(SIDE - 1, SIDE - 1)
	var grid := MoonNavGrid.new()
	grid.region = Rect2i(0, 0, SIDE, SIDE)
	for y in SIDE:
		for x in SIDE:
			if _roll(x, y, 2) % 100 < 45:
				grid.set_point_weight(Vector2i(x, y), 2 + _roll(x, y, 3) % 8)
	grid.set_point_weight(goal, 1)

	var field := MoonNavField.new()
	field.grid = grid
	field.build([goal])
	var total := 0
	for y: int in range(0, SIDE, 4):
		for x: int in range(0, SIDE, 4):
			total += field.get_cost(Vector2i(x, y))
	print("total ", total)
	quit()


func _roll(x: int, y: int, salt: int) -> int:
	return (707 + 73 * x + 997 * y + 131 * salt) * 37 + 17
