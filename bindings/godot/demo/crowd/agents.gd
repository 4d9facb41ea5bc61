extends MultiMeshInstance2D
## Agents that follow a field. One that arrives, or is walled in, starts again somewhere else.

const COUNT := 10_000
## A 2D instance is 8 floats: its transform's two rows, each padded to 4.
const FLOATS := 8

var positions := PackedVector2Array()
var arrivals := 0
var _field: MoonNavField
var _strides := PackedFloat32Array()
var _buffer := PackedFloat32Array()


func populate(field: MoonNavField) -> void:
	_field = field
	var quad := QuadMesh.new()
	quad.size = Vector2(4.0, 1.5)
	multimesh = MultiMesh.new()
	multimesh.mesh = quad
	multimesh.instance_count = COUNT
	_buffer.resize(COUNT * FLOATS)
	for agent in COUNT:
		positions.append(_random_position())
		# At most a quarter of a cell a tick keeps an agent out of walls.
		_strides.append(randf_range(0.08, 0.2) * field.grid.cell_size.x)


func advance() -> void:
	var headings := _field.get_headings(positions)
	for agent in COUNT:
		var heading := headings[agent]
		var place := positions[agent] + heading * _strides[agent]
		if heading == Vector2.ZERO:
			arrivals += int(_field.is_at_goal(_field.grid.get_point_id(place)))
			place = _random_position()
		positions[agent] = place

		var first := agent * FLOATS
		_buffer[first] = heading.x
		_buffer[first + 1] = -heading.y
		_buffer[first + 3] = place.x
		_buffer[first + 4] = heading.y
		_buffer[first + 5] = heading.x
		_buffer[first + 7] = place.y
	multimesh.buffer = _buffer


func _random_position() -> Vector2:
	return Vector2(randf(), randf()) * Vector2(_field.grid.region.size) * _field.grid.cell_size
