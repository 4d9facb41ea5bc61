extends Node3D
## A skirmish on a baked level: soldiers with nodes, a spawned flock, and barricades.

const Level := preload("level.gd")
const Soldier := preload("soldier.gd")
const Camera := preload("camera.gd")

const FLOCK := 150
const FLOCK_TEAM := 2

var selection: Array[Soldier] = []

var _drag_start := Vector2.INF

@onready var crowd: MoonNavCrowd3D = $Crowd
@onready var camera: Camera = $Camera
@onready var soldiers: Node3D = $Soldiers
@onready var _box: Panel = $Hud/Box


func _ready() -> void:
	var level := Level.new()
	add_child(level)
	($Map as MoonNavMap3D).bounds = level.bounds
	_muster(0, Vector2(-30, -5), Vector2i(6, 10))
	_muster(1, Vector2(1, -6), Vector2i(5, 6))
	_muster(1, Vector2(25, -4), Vector2i(4, 6))
	for index in FLOCK:
		crowd.spawn(Vector3(randf_range(24, 31), 0, randf_range(4, 10)), 0.25, 2.5, FLOCK_TEAM)
	crowd.agent_lost.connect(crowd.despawn)
	_lead_flock()


func _unhandled_input(event: InputEvent) -> void:
	var mouse := event as InputEventMouse
	var click := event as InputEventMouseButton
	if mouse and _drag_start.is_finite():
		var dragged := Rect2(_drag_start, mouse.position - _drag_start).abs()
		_box.position = dragged.position
		_box.size = dragged.size
		_box.visible = click == null
		if click and not click.pressed:
			_select(dragged.grow(8))
			_drag_start = Vector2.INF
	elif click and click.pressed and click.button_index == MOUSE_BUTTON_LEFT:
		_drag_start = click.position
	elif click and click.pressed and camera.pick(click.position).is_finite():
		if click.button_index == MOUSE_BUTTON_RIGHT:
			_command(camera.pick(click.position), click.shift_pressed)
		elif click.button_index == MOUSE_BUTTON_MIDDLE:
			_toggle_barricade(camera.pick(click.position))


func _muster(team: int, corner: Vector2, ranks: Vector2i) -> void:
	for x in ranks.x:
		for z in ranks.y:
			var soldier := Soldier.new(crowd, team)
			soldier.position = Vector3(corner.x + 1.1 * x, 0, corner.y + 1.1 * z)
			soldier.tree_exiting.connect(func() -> void: selection.erase(soldier))
			soldiers.add_child(soldier)


func _select(area: Rect2) -> void:
	selection.clear()
	for soldier: Soldier in soldiers.get_children():
		var place := soldier.global_position
		var is_inside := (
			not camera.is_position_behind(place)
			and area.has_point(camera.unproject_position(place))
		)
		soldier.is_selected = is_inside and soldier.agent.team == 0
		if soldier.is_selected:
			selection.append(soldier)


func _command(target: Vector3, is_queued: bool) -> void:
	var ids := PackedInt32Array()
	for soldier in selection:
		soldier.has_orders = true
		ids.append(soldier.agent.get_id())
	var flags := MoonNavCrowd.QUEUED if is_queued else 0
	var enemy := crowd.find_nearest(target, 1.5, 1 << 1)
	if enemy >= 0:
		crowd.chase(ids, enemy, Soldier.SIGHT / 2, flags)
	else:
		crowd.move_agents_to(ids, target, flags | MoonNavCrowd.IN_FORMATION)


func _toggle_barricade(at: Vector3) -> void:
	for barricade: Node3D in $Barricades.get_children():
		if barricade.position.distance_to(at) < 2:
			barricade.queue_free()
			return
	var model := MeshInstance3D.new()
	var obstacle := MoonNavObstacle3D.new()
	var material := StandardMaterial3D.new()
	var mesh := BoxMesh.new()
	mesh.size = Vector3(1, 3, 5)
	material.albedo_color = Color.SADDLE_BROWN
	model.mesh = mesh
	model.material_override = material
	model.position = at
	obstacle.shape = mesh.create_convex_shape()
	model.add_child(obstacle)
	$Barricades.add_child(model)


# It goes to and fro under the arch.
func _lead_flock() -> void:
	var is_east := (
		(
			(
				crowd
				. find_in_box(AABB(Vector3(0, -9, -32), Vector3(32, 20, 64)), 1 << FLOCK_TEAM)
				. size()
			)
			* 2
		)
		> FLOCK
	)
	crowd.move_to(Vector3(-14 if is_east else 14, 0, 17))
