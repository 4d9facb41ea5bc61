extends SceneTree
## Plays an attack while the camera pans, and saves a picture to the path given after `--`.

const Mouse := preload("../tests/mouse.gd")
const Skirmish := preload("rts.gd")


func _initialize() -> void:
	seed(1)
	var game: Skirmish = preload("rts.tscn").instantiate()
	root.add_child(game)
	await create_timer(0.5).timeout
	var build := game.camera.unproject_position(Vector3(-6, 0, 18))
	var attack := game.camera.unproject_position(Vector3(-2, 4, -1))
	Mouse.drag(root, Vector2.ZERO, Vector2(640, 720), MOUSE_BUTTON_LEFT)
	Mouse.drag(root, build, build, MOUSE_BUTTON_MIDDLE)
	Mouse.drag(root, attack, attack, MOUSE_BUTTON_RIGHT)
	for tick in 150:
		await physics_frame
		game.camera.focus.x += 0.06
	await RenderingServer.frame_post_draw
	quit(root.get_texture().get_image().save_png(OS.get_cmdline_user_args()[0]))
