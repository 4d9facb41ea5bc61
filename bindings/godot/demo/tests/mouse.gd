## Sends a viewport the events of a mouse.

static func drag(viewport: Viewport, from: Vector2, to: Vector2, button: MouseButton) -> void:
	var press := InputEventMouseButton.new()
	press.button_index = button
	press.button_mask = (1 << (button - 1)) as MouseButtonMask
	press.pressed = true
	press.position = from
	var motion := InputEventMouseMotion.new()
	motion.button_mask = press.button_mask
	motion.position = to
	var release := InputEventMouseButton.new()
	release.button_index = button
	release.position = to
	for event: InputEvent in [press, motion, release]:
		viewport.push_input(event, true)
