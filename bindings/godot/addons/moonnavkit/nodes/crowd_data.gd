class_name MoonNavCrowdData
extends Resource
## The agents of a crowd and their orders, from [method MoonNavCrowdBase.save_agents].

## The newest format that this addon reads, and the one that it writes.
const FORMAT := 1

# A resource file leaves out values that equal these, so they must never change.
@export_storage var _format := 0
@export_storage var _snapshot := PackedByteArray()
@export_storage var _spawned := PackedInt32Array()
@export_storage var _paths := {}


func _is_readable() -> bool:
	if _format != FORMAT:
		var reason := "it is empty" if _format == 0 else "format %d needs a newer addon" % _format
		push_error("MoonNavCrowdData %s: %s" % [resource_path, reason])
	return _format == FORMAT
