//! What the tests of all formats share.
#![allow(dead_code, reason = "a build without the feature formats uses a part")]

use std::fs;
use std::path::PathBuf;

use moonnavkit::{Error, ErrorKind, Grid, LoadOptions, Map, MapNoteKind, Result};

pub fn rows(grid: &Grid) -> Vec<Vec<u16>> {
    let mut weights = vec![0; (grid.width() * grid.height()) as usize];
    grid.read_weights(grid.bounds(), &mut weights, 0).unwrap();
    weights.chunks(grid.width() as usize).map(<[u16]>::to_vec).collect()
}

#[track_caller]
pub fn read_with(file: impl AsRef<[u8]>, options: LoadOptions) -> Vec<Vec<u16>> {
    match Map::from_memory(file.as_ref(), options) {
        Ok(map) => rows(&map.grid),
        Err(error) => panic!("{}: {error}", file.as_ref().escape_ascii()),
    }
}

#[track_caller]
pub fn read(file: impl AsRef<[u8]>) -> Vec<Vec<u16>> {
    read_with(file, LoadOptions::default())
}

#[track_caller]
pub fn assert_error<T: std::fmt::Debug>(result: Result<T>, kind: ErrorKind, cause: &str) {
    let error: Error = result.expect_err(cause);
    assert!(error.kind() == kind && error.to_string().contains(cause), "{error:?} lacks {cause}");
}

#[track_caller]
pub fn refused(file: impl AsRef<[u8]>, kind: ErrorKind, cause: &str) {
    assert_error(Map::from_memory(file.as_ref(), LoadOptions::default()), kind, cause);
}

/// The map has exactly these notes, each of its kind and holding its words.
#[track_caller]
pub fn assert_notes(map: &Map, expected: &[(MapNoteKind, &str)]) {
    let mut pairs = map.notes.iter().zip(expected);
    let agree =
        pairs.all(|(note, (kind, words))| note.kind() == *kind && note.to_string().contains(words));
    assert!(agree && map.notes.len() == expected.len(), "{:?} are not {expected:?}", map.notes);
}

#[track_caller]
pub fn noted(file: impl AsRef<[u8]>, expected: &[(MapNoteKind, &str)]) {
    assert_notes(&Map::from_memory(file.as_ref(), LoadOptions::default()).unwrap(), expected);
}

/// The same text as different editors and systems save it.
pub fn savings(text: &str) -> Vec<Vec<u8>> {
    let utf16 = |saved: String, bytes: fn(u16) -> [u8; 2]| {
        saved.replace('\n', "\r\n").encode_utf16().flat_map(bytes).collect()
    };
    let texts = [
        text.to_owned(),
        text.trim_end().to_owned(),
        text.replace('\n', "\r\n"),
        text.replace('\n', "\r"),
        text.replace('\n', " \n\n"),
        format!("\u{FEFF}{text}"),
        format!("{text}\x1A"),
        format!("```text\n{text}```\n"),
    ];
    let wide = [
        utf16(format!("\u{FEFF}{text}"), u16::to_le_bytes),
        utf16(format!("\u{FEFF}{text}"), u16::to_be_bytes),
        utf16(format!("\u{FEFF}\u{FEFF}```text\n{text}```\n\x1A"), u16::to_le_bytes),
    ];
    texts.into_iter().map(String::into_bytes).chain(wide).collect()
}

/// Writes a scratch file, and any folders above it.
pub fn save(name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
    let path = crate::c::scratch("formats").join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(&path, contents).unwrap();
    path
}

/// A PNG of one row.
pub fn png_row(colour: png::ColorType, depth: png::BitDepth, samples: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    let width = samples.len() * 8 / (colour.samples() * depth as usize);
    let mut encoder = png::Encoder::new(&mut file, width as u32, 1);
    encoder.set_color(colour);
    encoder.set_depth(depth);
    encoder.write_header().unwrap().write_image_data(samples).unwrap();
    file
}

/// A 24-bit BMP with the given size in its header.
pub fn bmp(width: u32, height: u32, pixels: &[u8]) -> Vec<u8> {
    let length = 54 + pixels.len() as u32;
    let fields = [length, 0, 54, 40, width, height, 24 << 16 | 1, 0, 0, 0, 0, 0, 0];
    [b"BM", fields.map(u32::to_le_bytes).as_flattened(), pixels].concat()
}

/// A JPEG of 8 rows, with a square of 8 x 8 pixels for each of the given greys.
pub fn jpeg_squares(greys: &[u8], is_colour: bool, is_progressive: bool) -> Vec<u8> {
    use jpeg_encoder::ColorType::{Luma, Rgb};
    let (colour, channels) = if is_colour { (Rgb, 3) } else { (Luma, 1) };
    let row: Vec<u8> = greys.iter().flat_map(|&grey| vec![grey; 8 * channels]).collect();
    let mut file = Vec::new();
    let mut encoder = jpeg_encoder::Encoder::new(&mut file, 100);
    encoder.set_progressive(is_progressive);
    encoder.encode(&row.repeat(8), 8 * greys.len() as u16, 8, colour).unwrap();
    file
}
