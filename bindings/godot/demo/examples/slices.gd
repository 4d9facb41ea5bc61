extends Node

var shown := MoonNavField.new()
var spare := MoonNavField.new()


func retarget(grid: MoonNavGrid, goal: Vector2i) -> void:
	spare.grid = grid
	spare.begin([goal])
	while spare.step(20_000) == ERR_BUSY:
		await get_tree().process_frame
	if spare.is_ready():
		var finished := spare
		spare = shown
		shown = finished
