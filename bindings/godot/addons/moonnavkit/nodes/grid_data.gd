@tool
class_name MoonNavGridData
extends Resource
## A [MoonNavGrid] in a form that can be saved.
##
## It holds the region, placement, weights, barriers, links and heights. A solid cell that is opened
## after loading has a weight of 1.

## The newest format that this addon reads, and the one that it writes.
const FORMAT := 2

# A resource file leaves out values that equal these, so they must never change.
@export_storage var _format := 0
@export_storage var _region := Rect2i()
@export_storage var _cell_size := Vector2.ONE
@export_storage var _offset := Vector2.ZERO
@export_storage var _cell_shape := 0
@export_storage var _weights := PackedInt32Array()
@export_storage var _barriers := PackedByteArray()
@export_storage var _links: Array[Dictionary] = []
# Since format 2.
@export_storage var _heights := PackedFloat32Array()


## A copy of all that [param grid] holds, for [method ResourceSaver.save].
static func from_grid(grid: MoonNavGrid) -> MoonNavGridData:
	var data := MoonNavGridData.new()
	data._format = FORMAT
	data._region = grid.region
	data._cell_size = grid.cell_size
	data._offset = grid.offset
	data._cell_shape = grid.cell_shape
	data._weights = grid.get_weights(grid.region)
	data._links = grid.get_links()
	data._heights = grid.get_heights()
	var barriers := grid.get_barriers(grid.region)
	if barriers.count(0) < barriers.size():
		data._barriers = barriers
	return data


## A new grid with the saved contents, or [code]null[/code] after an error.
func to_grid() -> MoonNavGrid:
	if _format < 1 or _format > FORMAT:
		var reason := "it is empty" if _format == 0 else "format %d needs a newer addon" % _format
		push_error("MoonNavGridData %s: %s" % [resource_path, reason])
		return null
	var grid := MoonNavGrid.new()
	grid.region = _region
	grid.cell_size = _cell_size
	grid.offset = _offset
	grid.cell_shape = _cell_shape
	var is_whole := grid.set_weights(_region, _weights) == OK and grid.set_heights(_heights) == OK
	is_whole = is_whole and (_barriers.is_empty() or grid.set_barriers(_region, _barriers) == OK)
	for link in _links:
		var from_id: Vector2i = link["from_id"]
		var to_id: Vector2i = link["to_id"]
		var cost: int = link["cost"]
		is_whole = is_whole and grid.set_link(from_id, to_id, cost) == OK
	return grid if is_whole else null
