//! CSV and TSV, by a name that sends any bytes to that reader.
#![no_main]

use moonnavkit::{LoadOptions, Map, MapFormat};
use moonnavkit_fuzz::{each_option, loaded, read_as_saved, with_file};

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let read = |file: &[u8], options: LoadOptions| {
        with_file("csv", file, |path| loaded(Map::load(path, options)))
    };
    let choices = each_option();
    let options = choices[file.len() % choices.len()];
    let map = read_as_saved(file, |file| read(file, options));
    let Some(map) = map.filter(|map| map.format == MapFormat::Csv) else { return };
    let line = |row: &[u16]| row.iter().map(u16::to_string).collect::<Vec<String>>().join(",");
    let rewritten: Vec<String> = map.weights.chunks(map.width as usize).map(line).collect();
    assert_eq!(read(rewritten.join("\n").as_bytes(), choices[2]), Some(map));
});
