extends "suite.gd"

const Crowd := preload("../crowd/crowd.gd")
const Horde := preload("../examples/horde.gd")
const Slices := preload("../examples/slices.gd")
const Mouse := preload("mouse.gd")
const Tiles := preload("tiles.gd")


func test_the_horde_crosses_its_tile_map() -> void:
	var horde := Horde.new()
	horde.ground = Tiles.make_layer([2])
	for x in 4:
		horde.ground.set_cell(Vector2i(-x, 0), 0, Vector2i.ZERO)
	horde.exit = Vector2i(-3, 0)
	horde.positions = [Vector2(8, 8)]
	add_child(horde.ground)
	add_child(horde)
	for tick in 30:
		await get_tree().physics_frame
	equal(horde.ground.local_to_map(horde.positions[0]), horde.exit)


func test_slices_take_several_frames_and_then_swap() -> void:
	var slices := Slices.new()
	add_child(slices)
	var first_frame := Engine.get_process_frames()
	await slices.retarget(make_grid(Rect2i(0, 0, 512, 512)), Vector2i.ZERO)
	holds(Engine.get_process_frames() > first_frame + 1)
	equal(slices.shown.get_cost(Vector2i(511, 511)), 1022)


func test_the_crowd_flows_and_the_mouse_edits_walls() -> void:
	var crowd: Crowd = preload("../crowd/crowd.tscn").instantiate()
	add_child(crowd)
	equal(crowd.agents.multimesh.instance_count, 10_000)
	var behind := Vector2i(5, 35)
	var open_cost := crowd.field.get_cost(behind)
	Mouse.drag(get_viewport(), Vector2(100, 100), Vector2(100, 700), MOUSE_BUTTON_LEFT)
	for tick in 20:
		await get_tree().physics_frame
	holds(crowd.grid.is_point_solid(Vector2i(10, 35)) and crowd.field.get_cost(behind) > open_cost)
	holds(crowd.agents.arrivals > 0)
	Mouse.drag(get_viewport(), Vector2(100, 100), Vector2(100, 700), MOUSE_BUTTON_RIGHT)
	for tick in 2:
		await get_tree().physics_frame
	equal(crowd.field.get_cost(behind), open_cost)
