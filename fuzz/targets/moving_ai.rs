//! Moving AI maps. The format is named, as the bytes may also hold a raster's header.
#![no_main]

use moonnavkit::{LoadOptions, Map, MapFormat};
use moonnavkit_fuzz::{loaded, read_as_saved};

libfuzzer_sys::fuzz_target!(|rest: &[u8]| {
    let file = [b"type octile\n", rest].concat();
    let options = LoadOptions::default().format(MapFormat::MovingAi);
    let map = read_as_saved(&file, |file| loaded(Map::from_memory(file, options)));
    if let Some(map) = map {
        assert!(map.weights.len() < rest.len() && map.weights.iter().all(|&weight| weight <= 1));
    }
});
