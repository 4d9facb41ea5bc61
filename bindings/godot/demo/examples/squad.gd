extends Node

const ENEMIES := 1 << 1  # A bit for each team.

@export var crowd: MoonNavCrowd2D

var selected := PackedInt32Array()


func select(box: Rect2) -> void:
	selected = crowd.find_in_rect(box, ~ENEMIES)


func right_click(at: Vector2) -> void:
	var enemy := crowd.find_nearest(at, 16, ENEMIES)
	if enemy >= 0:
		crowd.chase(selected, enemy, 24)
	else:
		crowd.move_agents_to(selected, at, MoonNavCrowd.IN_FORMATION)
