extends "suite.gd"


func test_each_library_is_named_for_its_architecture() -> void:
	var description := ConfigFile.new()
	equal(description.load("res://addons/moonnavkit/moonnavkit.gdextension"), OK)
	for key in description.get_section_keys("libraries"):
		var path: String = description.get_value("libraries", key)
		var architecture := "universal" if key == "macos" else key.get_extension()
		holds(architecture in ["x86_64", "arm64", "universal"])
		equal(path.get_basename().get_extension(), architecture)
