extends SceneTree
## Runs every test. One fails on a wrong value, on an error that it did not expect, or if it
## checks nothing. Give it `--fixed-fps 60`, so that it never waits, and after `--` the start of a
## file's name to run only that.

const Suite := preload("suite.gd")

var _errors := Suite.ErrorLog.new()
var _passed := 0
var _failed := 0


func _initialize() -> void:
	OS.add_logger(_errors)
	await process_frame
	for file in DirAccess.get_files_at("res://tests"):
		if file.ends_with("_test.gd") and file.begins_with("".join(OS.get_cmdline_user_args())):
			await _run_file(file)
	OS.remove_logger(_errors)
	print("%d passed, %d failed" % [_passed, _failed])
	quit(0 if _passed > 0 and _failed == 0 else 1)


func _run_file(file: String) -> void:
	var script: GDScript = load("res://tests/" + file)
	if script == null or not script.can_instantiate():
		_record(file, ["it does not compile"])
		return
	for method in script.get_script_method_list():
		var test: String = method["name"]
		if not test.begins_with("test_"):
			continue
		var suite: Suite = script.new()
		suite.errors = _errors
		root.add_child(suite)
		await suite.call(test)
		# Its nodes must not be freed in the middle of a signal.
		await process_frame
		if suite.checks == 0:
			suite.failures.append("it checks nothing")
		_record("%s %s" % [file, test], suite.failures + _errors.take())
		suite.free()


func _record(test: String, failures: PackedStringArray) -> void:
	if failures.is_empty():
		_passed += 1
	else:
		_failed += 1
		print("FAILED %s\n  %s" % [test, "\n  ".join(failures.slice(0, 5))])
