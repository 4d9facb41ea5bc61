extends Node2D

@export var ground: TileMapLayer
@export var exit: Vector2i
@export var speed := 120.0

var positions := PackedVector2Array()
var grid := MoonNavGrid.new()
var field := MoonNavField.new()


func _ready() -> void:
	grid.fill_from_tile_map_layer(ground, "weight")
	field.grid = grid
	field.movement = MoonNavField.MOVE_ANY_ANGLE
	field.build([exit])


func _physics_process(delta: float) -> void:
	field.repair()  # Returns at once if the grid is unchanged.
	var headings := field.get_headings(positions)
	for agent in positions.size():
		positions[agent] += headings[agent] * speed * delta
