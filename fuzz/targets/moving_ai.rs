//! Moving AI maps. The first line is given, so that the bytes always reach that reader.
#![no_main]

use moonnavkit::{LoadOptions, Map};
use moonnavkit_fuzz::{loaded, read_as_saved};

libfuzzer_sys::fuzz_target!(|rest: &[u8]| {
    let file = [b"type octile\n", rest].concat();
    let map = read_as_saved(&file, |file| loaded(Map::from_memory(file, LoadOptions::default())));
    if let Some(map) = map {
        assert!(map.weights.len() < rest.len() && map.weights.iter().all(|&weight| weight <= 1));
    }
});
