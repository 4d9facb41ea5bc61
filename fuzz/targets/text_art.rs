//! Any bytes at all: decoding, telling formats apart, and rows of `#` and `.`.
#![no_main]

use moonnavkit::{BLOCKED, LoadOptions, Map, MapFormat};
use moonnavkit_fuzz::{loaded, read_as_saved};

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let read = |file: &[u8]| loaded(Map::from_memory(file, LoadOptions::default()));
    let Some(map) = read_as_saved(file, read).filter(|map| map.format == MapFormat::TextArt) else {
        return;
    };
    let draw = |&weight: &u16| if weight == BLOCKED { b'#' } else { b'.' };
    let rows = map.weights.chunks(map.width as usize);
    let redrawn: Vec<u8> = rows.flat_map(|row| row.iter().map(draw).chain(*b"\n")).collect();
    assert_eq!(read(&redrawn), Some(map));
});
