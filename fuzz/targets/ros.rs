//! The YAML of a ROS map, beside a sound image.
#![no_main]

use moonnavkit::{LoadOptions, Map};
use moonnavkit_fuzz::{loaded, read_as_saved};

const IMAGE: &[u8] = b"P2 3 2 255  0 50 100  150 205 254";

libfuzzer_sys::fuzz_target!(|yaml: &[u8]| {
    let read = |yaml: &[u8]| loaded(Map::from_ros_memory(yaml, IMAGE, LoadOptions::default()));
    if let Some(map) = read_as_saved(yaml, read) {
        assert_eq!((map.width, map.weights.len()), (3, 6));
        assert!(map.weights.iter().all(|&weight| weight <= 100) && map.frame.cell_size() > 0.0);
    }
});
