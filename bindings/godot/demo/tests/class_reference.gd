extends SceneTree
## Opens each class's help page, and fails if anything lacks a description. Needs `--editor`.

const SUMMARIES := {
	"MoonNavGrid": "A map of square cells",
	"MoonNavField": "The cheapest way",
	"MoonNavCrowd": "They spread round it"
}


func _initialize() -> void:
	await process_frame
	while EditorInterface.get_resource_filesystem().is_scanning():
		await process_frame
	var is_complete := true
	for type: String in SUMMARIES:
		var page := await _read_page(type)
		var summary: String = SUMMARIES[type]
		if summary not in page or "no description" in page or "[method" in page:
			push_error("the help page of %s is incomplete:\n%s" % [type, page])
			is_complete = false
	quit(0 if is_complete else 1)


func _read_page(type: String) -> String:
	var editor := EditorInterface.get_script_editor()
	editor.goto_help("class_name:" + type)
	await process_frame
	var page := ""
	for help in editor.find_children(type, "EditorHelp", true, false):
		for label: RichTextLabel in help.find_children("*", "RichTextLabel", true, false):
			page += label.get_parsed_text()
	return page
