extends Camera3D
## Pans with the arrow keys, and zooms with the wheel.

var focus := Vector3(-12, 0, 5)
var distance := 36.0


func _ready() -> void:
	# It moves in every frame, and not in physics ticks.
	physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF
	fov = 50
	_process(0)


func _process(delta: float) -> void:
	var pan := Input.get_vector(&"ui_left", &"ui_right", &"ui_up", &"ui_down")
	pan = pan.rotated(-rotation.y)
	focus = (focus + Vector3(pan.x, 0, pan.y) * distance * delta).clampf(-32, 32)
	look_at_from_position(focus + Vector3(-0.3, 0.7, 0.65) * distance, focus)


func _unhandled_input(event: InputEvent) -> void:
	var click := event as InputEventMouseButton
	if click and click.button_index in [MOUSE_BUTTON_WHEEL_UP, MOUSE_BUTTON_WHEEL_DOWN]:
		distance *= 0.95 if click.button_index == MOUSE_BUTTON_WHEEL_UP else 1.05
		distance = clampf(distance, 12, 80)


## The point of the level under a place on the screen, or [constant Vector3.INF].
func pick(screen: Vector2) -> Vector3:
	var from := project_ray_origin(screen)
	var ray := PhysicsRayQueryParameters3D.create(from, from + project_ray_normal(screen) * 300)
	return get_world_3d().direct_space_state.intersect_ray(ray).get("position", Vector3.INF)
