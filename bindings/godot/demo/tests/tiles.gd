## Makes tile maps of 16-pixel tiles.

## A layer with no cells. Its tile at (n, 0) has `weights[n]` in the custom data layer "weight".
static func make_layer(weights: Array) -> TileMapLayer:
	var tile_set := TileSet.new()
	tile_set.add_custom_data_layer()
	tile_set.set_custom_data_layer_name(0, "weight")
	tile_set.set_custom_data_layer_type(0, typeof(weights[0]) as Variant.Type)
	var atlas := TileSetAtlasSource.new()
	var image := Image.create_empty(16 * weights.size(), 16, false, Image.FORMAT_L8)
	atlas.texture = ImageTexture.create_from_image(image)
	tile_set.add_source(atlas, 0)
	for index in weights.size():
		atlas.create_tile(Vector2i(index, 0))
		atlas.get_tile_data(Vector2i(index, 0), 0).set_custom_data("weight", weights[index])
	var layer := TileMapLayer.new()
	layer.tile_set = tile_set
	return layer
