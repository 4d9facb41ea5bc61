extends Node3D
## Hills, a mesa with ramps and cliffs, an arch and rocks, made of Godot's ordinary colliders.

const MESA := AABB(Vector3(-9, -3, -8), Vector3(18, 7, 16))
const GRASS := Color(0.42, 0.58, 0.3)
const STONE := Color(0.56, 0.53, 0.5)
const SAND := Color(0.74, 0.64, 0.46)

## The box that holds it all.
var bounds: AABB

var _phase: float
var _material := StandardMaterial3D.new()


func _init(side := 64, variant := 1) -> void:
	var random := RandomNumberGenerator.new()
	random.seed = variant
	_phase = random.randf() * TAU
	_material.vertex_color_use_as_albedo = true
	_material.vertex_color_is_srgb = true
	bounds = AABB(Vector3(-side / 2.0, -5, -side / 2.0), Vector3(side, 15, side))
	_add_hills(side)
	_add_box(MESA, SAND)
	for turn: float in [0, PI]:
		var ramp := PrismMesh.new()
		ramp.size = Vector3(14, 7, 6)
		ramp.left_to_right = 0
		var place := Transform3D(Basis(Vector3.UP, turn)).translated_local(Vector3(16, 0.5, 2))
		_add(ramp, ramp.create_convex_shape(), place, SAND.darkened(0.1))
	_add_box(AABB(Vector3(-1, -3, 8), Vector3(2, 8, 8)), STONE)
	_add_box(AABB(Vector3(-1, 4, 16), Vector3(2, 1, 5)), STONE)
	_add_box(AABB(Vector3(-1, -3, 21), Vector3(2, 8, 3)), STONE)
	for index in roundi(side * side / 100.0):
		var at := Vector2(random.randf() - 0.5, random.randf() - 0.5) * (side - 4)
		if absf(at.y) > 11:
			_add_rock(at, random)


func height_of_hills(x: float, z: float) -> float:
	return 1.1 * sin(x / 5 + _phase) * cos(z / 6) + 0.7 * sin(z / 3.5 + x / 9 + 2 * _phase)


func _add_hills(side: int) -> void:
	var shape := HeightMapShape3D.new()
	shape.map_width = side + 1
	shape.map_depth = side + 1
	var heights := PackedFloat32Array()
	var surface := SurfaceTool.new()
	surface.begin(Mesh.PRIMITIVE_TRIANGLES)
	for row in side + 1:
		for column in side + 1:
			var point := Vector3(column - side / 2.0, 0, row - side / 2.0)
			point.y = height_of_hills(point.x, point.z)
			heights.append(point.y)
			surface.set_color(GRASS.lerp(Color(0.66, 0.7, 0.38), 0.4 + point.y / 4))
			surface.add_vertex(point)
			for corner: int in (
				[0, 1, side + 1, 1, side + 2, side + 1] if maxi(row, column) < side else []
			):
				surface.add_index(row * (side + 1) + column + corner)
	shape.map_data = heights
	surface.generate_normals()
	_add(surface.commit(), shape, Transform3D.IDENTITY, Color.WHITE)


func _add_box(box: AABB, color: Color) -> void:
	var mesh := BoxMesh.new()
	mesh.size = box.size
	var shape := BoxShape3D.new()
	shape.size = box.size
	_add(mesh, shape, Transform3D(Basis.IDENTITY, box.get_center()), color)


# Some are hollow meshes of triangles, as imported models are.
func _add_rock(at: Vector2, random: RandomNumberGenerator) -> void:
	var mesh := SphereMesh.new()
	mesh.radius = random.randf_range(0.7, 1.8)
	mesh.height = mesh.radius * random.randf_range(2.4, 3.2)
	mesh.radial_segments = 6
	mesh.rings = 3
	var shape: Shape3D = mesh.create_convex_shape()
	if random.randf() < 0.5:
		shape = mesh.create_trimesh_shape()
	var turn := Basis.from_euler(Vector3(0.2, random.randf() * TAU, 0))
	_add(mesh, shape, Transform3D(turn, Vector3(at.x, height_of_hills(at.x, at.y), at.y)), STONE)


func _add(mesh: Mesh, shape: Shape3D, place: Transform3D, color: Color) -> void:
	var body := StaticBody3D.new()
	var collider := CollisionShape3D.new()
	var model := MeshInstance3D.new()
	var material: StandardMaterial3D = _material.duplicate()
	material.albedo_color = color
	collider.shape = shape
	model.mesh = mesh
	model.material_override = material
	body.transform = place
	body.add_child(collider)
	body.add_child(model)
	add_child(body)
