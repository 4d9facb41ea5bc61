//! Telling formats apart. Contents decide, so that a map in memory reads as its file does.

use std::borrow::Cow;
use std::path::Path;

use super::text::{self, lines, words};
use super::{MapFormat, esri};
use crate::Result;
use crate::error::fail;

/// How much of a text is looked at: enough for two of the widest rows of text art.
const SAMPLE_BYTES: usize = 1 << 17;

/// Files that people try, and what to save them as.
const FOREIGN: [(&[u8], &str, &str); 7] = [
    (b"GIF8", "a GIF image", "PNG"),
    (b"II*\0", "a TIFF image", "PNG"),
    (b"MM\0*", "a TIFF image", "PNG"),
    (b"RIFF", "a WebP image", "PNG"),
    (b"PK\x03\x04", "a workbook or archive", "CSV"),
    (b"\xD0\xCF\x11\xE0", "a workbook", "CSV"),
    (b"<?xml", "XML", "CSV"),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ImageKind {
    Png,
    Jpeg,
    Bmp,
    Pnm,
}

/// The kind of an image whose pixels are bytes, which must never be treated as text.
pub(super) fn binary_image(bytes: &[u8]) -> Option<ImageKind> {
    match bytes {
        [0x89, b'P', b'N', b'G', ..] => Some(ImageKind::Png),
        [0xFF, 0xD8, 0xFF, ..] => Some(ImageKind::Jpeg),
        // A title may start with the same letters.
        [b'B', b'M', rest @ ..] if rest.iter().take(16).any(|&byte| byte == 0) => {
            Some(ImageKind::Bmp)
        }
        [b'P', b'4'..=b'6', ..] if is_pnm(bytes) => Some(ImageKind::Pnm),
        _ => None,
    }
}

pub(super) fn is_pnm(bytes: &[u8]) -> bool {
    let [b'P', b'1'..=b'6', b'\t'..=b'\r' | b' ', rest @ ..] = bytes else { return false };
    matches!(rest.trim_ascii_start(), [] | [b'#' | b'0'..=b'9', ..])
}

/// Names a foreign kind of file, whether that is itself text or not.
pub(super) fn as_text(bytes: &[u8]) -> Result<Cow<'_, [u8]>> {
    let text = text::decode(bytes);
    refuse_foreign(text.as_deref().map_or(bytes, <[u8]>::trim_ascii_start))?;
    text
}

fn refuse_foreign(bytes: &[u8]) -> Result<()> {
    if let Some((_, kind, better)) = FOREIGN.iter().find(|(magic, ..)| bytes.starts_with(magic)) {
        fail!(Unsupported, "the file is {kind}, which cannot be read; export it as {better}");
    }
    Ok(())
}

/// The format that a name promises. It then gets that format's errors, however broken it is.
pub(super) fn by_extension(path: &Path) -> Option<MapFormat> {
    let extension = path.extension()?;
    let is = |names: [&str; 2]| names.iter().any(|name| extension.eq_ignore_ascii_case(name));
    is(["yaml", "yml"]).then_some(MapFormat::Ros).or(is(["csv", "tsv"]).then_some(MapFormat::Csv))
}

/// The only place where a format is guessed.
pub(super) fn guess(bytes: &[u8], path: Option<&Path>) -> Result<MapFormat> {
    if binary_image(bytes).is_some() {
        return Ok(MapFormat::Image);
    }
    let text = as_text(bytes)?;
    let text = text.trim_ascii_start();
    if text.is_empty() {
        fail!(Format, "the file is empty");
    }
    if is_pnm(text) {
        return Ok(MapFormat::Image);
    }
    let sample = &text[..text.len().min(SAMPLE_BYTES)];
    let lines = lines(sample).map(|(_, line)| line);
    match path.and_then(by_extension) {
        // Read as a sheet, a raster would lose its header and with it the no-data value.
        None | Some(MapFormat::Csv) if esri::has_header(lines.clone()) => {
            return Ok(MapFormat::EsriAscii);
        }
        Some(format) => return Ok(format),
        None => {}
    }
    if lines.clone().any(is_moving_ai_header) {
        return Ok(MapFormat::MovingAi);
    }
    if lines.clone().any(has_ros_key) {
        return Ok(MapFormat::Ros);
    }
    let drawn = lines.clone().filter(|line| is_mostly_drawn(line)).count();
    match lines.filter(|line| is_numbers(line)).count() {
        0 if drawn == 0 => fail!(
            Format,
            "the text is not a Moving AI map, a ROS map's YAML, rows of numbers or rows of # and .; \
             if it is a map all the same, set the option format"
        ),
        numeric if numeric >= drawn => Ok(MapFormat::Csv),
        _ => Ok(MapFormat::TextArt),
    }
}

fn is_moving_ai_header(line: &[u8]) -> bool {
    let mut words = words(line);
    let (Some(key), Some(value), None) = (words.next(), words.next(), words.next()) else {
        return false;
    };
    let is = |word: &[u8], expected: &str| word.eq_ignore_ascii_case(expected.as_bytes());
    (is(key, "type") && is(value, "octile"))
        || ((is(key, "height") || is(key, "width")) && value[0].is_ascii_digit())
}

fn has_ros_key(line: &[u8]) -> bool {
    let mut before_colons = line.split(|&byte| byte == b':').rev().skip(1);
    !line.starts_with(b"#")
        && before_colons.any(|text| {
            let key = text.rsplit(|byte| b" \t{,\"'".contains(byte)).find(|key| !key.is_empty());
            matches!(key, Some(b"image" | b"occupied_thresh" | b"free_thresh"))
        })
}

pub(super) fn is_mostly_drawn(line: &[u8]) -> bool {
    2 * line.iter().filter(|byte| b"#.".contains(byte)).count() >= line.len()
}

/// Whether text has digits, and besides them only what numbers and their separators are made of.
pub(super) fn is_numbers(text: &[u8]) -> bool {
    let marks = ",;|\t \"+-\u{2212}.eE".as_bytes();
    text.iter().any(u8::is_ascii_digit)
        && text.iter().all(|byte| byte.is_ascii_digit() || marks.contains(byte))
}
