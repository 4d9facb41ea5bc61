extends "suite.gd"

const Skirmish := preload("../rts/rts.gd")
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
	add_child(horde.ground)
	add_child(horde)
	horde.spawn(Vector2(8, 8))
	for tick in 60:
		await get_tree().physics_frame
	equal(horde.ground.local_to_map(horde.crowd.get_agent_position(0)), horde.exit)


func test_slices_take_several_frames_and_end_at_the_last_goal() -> void:
	var slices := Slices.new()
	slices.start(make_grid(Rect2i(0, 0, 512, 512)), Vector2i.ZERO)
	add_child(slices)
	for x: int in [100, 200]:
		slices.retarget(Vector2i(x, 0))
		await get_tree().process_frame
		await get_tree().process_frame
	equal(slices.field.get_cost(Vector2i.ZERO), 0)
	while slices.field.is_dirty():
		await get_tree().process_frame
	equal(slices.field.get_cost(Vector2i.ZERO), 200)


func test_the_skirmish_is_played_with_the_mouse() -> void:
	var game: Skirmish = preload("../rts/rts.tscn").instantiate()
	add_child(game)
	await game.crowd.map.filled
	await get_tree().physics_frame
	game.camera.focus.x = -20
	game.camera._process(0)
	var top := game.camera.unproject_position(Vector3(-6, 4, 3))
	var door := game.camera.unproject_position(Vector3(-6, 4, -6))
	Mouse.drag(get_viewport(), Vector2(-900, -900), Vector2(9000, 9000), MOUSE_BUTTON_LEFT)
	equal(game.selection.size(), 60)
	Mouse.drag(get_viewport(), top, top, MOUSE_BUTTON_RIGHT)
	Mouse.drag(get_viewport(), door, door, MOUSE_BUTTON_MIDDLE)
	for tick in 900:
		await get_tree().physics_frame
	var grid := game.crowd.map.walked_grid
	holds(grid.is_point_solid(grid.get_point_id(Vector2(-6, -6))))
	holds(game.soldiers.get_child_count() < 100)
	holds(game.crowd.find_in_box(AABB(Vector3(-9, 3.9, -8), Vector3(18, 1, 16)), 1).size() > 10)
