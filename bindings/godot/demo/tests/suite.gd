extends Node
## The base of every `*_test.gd`. Each method named `test_*` is a test.

const ErrorLog := preload("error_log.gd")

var errors: ErrorLog
var failures := PackedStringArray()
var checks := 0


func equal(actual: Variant, expected: Variant) -> void:
	checks += 1
	if typeof(actual) != typeof(expected) or actual != expected:
		_fail("got %s, expected %s" % [actual, expected])


func holds(condition: bool) -> void:
	equal(condition, true)


## Checks that exactly one error has been reported, and that it says `words`.
func reported(words: String) -> void:
	checks += 1
	var messages := errors.take()
	if messages.size() != 1 or words not in messages[0] or "panic" in messages[0]:
		_fail("got the errors %s, expected one with '%s'" % [messages, words])


func make_grid(region: Rect2i) -> MoonNavGrid:
	var grid := MoonNavGrid.new()
	grid.region = region
	return grid


func make_field(grid: MoonNavGrid, goals: Array, movement := MoonNavField.MOVE_4) -> MoonNavField:
	var field := MoonNavField.new()
	field.grid = grid
	field.movement = movement
	equal(field.build(goals), OK)
	return field


func _fail(message: String) -> void:
	var lines := get_stack().map(func(frame: Dictionary) -> int: return frame["line"])
	failures.append("%s (lines %s)" % [message, lines.slice(1)])
