extends MeshInstance3D
## A unit that goes where it is told, and fights the nearest enemy when it has nothing else to do.

const COLORS: Array[Color] = [Color(0.15, 0.4, 0.95), Color(0.9, 0.2, 0.15)]
const SIGHT := 7.0
const REACH := 0.5
const TICKS_A_THOUGHT := 8

var agent := MoonNavAgent3D.new()
var health := 1.0
var is_selected := false:
	set(value):
		is_selected = value
		_paint()
var has_orders := false

var _crowd: MoonNavCrowd3D
var _material := StandardMaterial3D.new()


func _init(crowd: MoonNavCrowd3D, team: int) -> void:
	var capsule := CapsuleMesh.new()
	capsule.radius = 0.34
	capsule.height = 1.4
	capsule.radial_segments = 10
	capsule.rings = 2
	mesh = capsule
	material_override = _material
	_crowd = crowd
	agent.team = team
	agent.speed = 5
	agent.height_offset = capsule.height / 2
	for ending: Signal in [agent.arrived, agent.lost]:
		ending.connect(func() -> void: has_orders = false)
	add_child(agent)
	_paint()


func _physics_process(_delta: float) -> void:
	var id := agent.get_id()
	if has_orders or (Engine.get_physics_frames() + id) % TICKS_A_THOUGHT != 0:
		return
	var enemy := _crowd.find_nearest(global_position, SIGHT, 1 << (1 - agent.team))
	if enemy < 0:
		return
	var quarry := _crowd.get_agent_node(enemy)
	agent.chase(quarry, REACH)
	if agent.has_arrived():
		quarry.get_parent().call(&"wound", randf() / 4)


func wound(amount: float) -> void:
	health -= amount
	_paint()
	if health <= 0:
		queue_free()


func _paint() -> void:
	var color := COLORS[agent.team].darkened(0.6 * (1 - health))
	_material.albedo_color = color.lerp(Color.CYAN, 0.7) if is_selected else color
