extends SceneTree
## Follows spawned agents with a camera while some are despawned, and fails if any frame shows one
## away from its row. It needs a display, and `--fixed-fps 30`.

const ROWS := 6
const SPACING := 20.0

var _view := SubViewport.new()


func _initialize() -> void:
	Engine.physics_ticks_per_second = 10
	physics_interpolation = true
	_view.size = Vector2i(200, 200)
	_view.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	root.add_child(_view)
	await process_frame
	var wrong_frames := [await _film(_make_2d()), await _film(_make_3d())]
	print("Wrong frames: %s" % [wrong_frames])
	quit(0 if wrong_frames == [0, 0] else 1)


# Returns how many frames were wrong.
func _film(crowd: MoonNavCrowdBase) -> int:
	var wrong := 0
	for row in ROWS:
		var id := crowd._spawn(Vector3(500, 0, 500 + SPACING * row), 4, 300, 0)
		crowd.simulation.drive(id, Vector2(300, 0))
	for frame in 75:
		await process_frame
		var x := crowd.simulation.get_agent_position(ROWS - 1).x
		_view.canvas_transform.origin = Vector2(100 - x, -450)
		if _view.get_camera_3d() != null:
			_view.get_camera_3d().position = Vector3(x, 50, 550)
		await RenderingServer.frame_post_draw
		var image := _view.get_texture().get_image()
		for id in crowd.get_spawned_ids():
			var row := image.get_region(Rect2i(50, 50 + int(SPACING) * id, 100, 1))
			if frame > 9 and 255 not in _reds(row):
				wrong += 1
				break
		if frame % 20 == 19:
			crowd.despawn(crowd.get_spawned_ids()[0])
	crowd.get_parent().free()
	return wrong


func _reds(image: Image) -> PackedByteArray:
	image.convert(Image.FORMAT_R8)
	return image.get_data()


func _make_2d() -> MoonNavCrowdBase:
	var crowd := MoonNavCrowd2D.new()
	var mesh := QuadMesh.new()
	mesh.size = Vector2(6, 6)
	crowd.multimesh = MultiMeshInstance2D.new()
	crowd.multimesh.multimesh = MultiMesh.new()
	crowd.multimesh.multimesh.mesh = mesh
	_stage(Node2D.new(), MoonNavMap2D.new(), [crowd, crowd.multimesh])
	return crowd


func _make_3d() -> MoonNavCrowdBase:
	var crowd := MoonNavCrowd3D.new()
	var mesh := BoxMesh.new()
	var material := StandardMaterial3D.new()
	var camera := Camera3D.new()
	material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	material.albedo_color = Color(2, 2, 2)
	mesh.size = Vector3(6, 6, 6)
	mesh.material = material
	crowd.multimesh = MultiMeshInstance3D.new()
	crowd.multimesh.multimesh = MultiMesh.new()
	crowd.multimesh.multimesh.mesh = mesh
	camera.set_orthogonal(200, 1, 100)
	camera.rotation.x = -PI / 2
	camera.physics_interpolation_mode = Node.PHYSICS_INTERPOLATION_MODE_OFF
	_stage(Node3D.new(), MoonNavMap3D.new(), [crowd, crowd.multimesh, camera])
	return crowd


func _stage(level: Node, map: MoonNavMapBase, others: Array[Node]) -> void:
	var grid := MoonNavGrid.new()
	grid.region = Rect2i(0, 0, 200, 100)
	grid.cell_size = Vector2(10, 10)
	map.data = MoonNavGridData.from_grid(grid)
	level.add_child(map)
	for node in others:
		level.add_child(node)
	_view.add_child(level)
