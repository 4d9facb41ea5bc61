//! Cutting a raster's lines into words.

use crate::formats::text::trim;

pub(super) fn is_separator(byte: u8, with_commas: bool) -> bool {
    matches!(byte, b' ' | b'\t' | b';' | b'|' | b'"') || (with_commas && byte == b',')
}

pub(super) fn values(line: &[u8], with_commas: bool) -> impl Iterator<Item = &[u8]> {
    let pieces = line.split(move |&byte| is_separator(byte, with_commas));
    pieces.map(trim).filter(|value| !value.is_empty())
}

/// Whether a word that is no number is the `declared` one, a NaN as some C library prints it, or
/// GRASS's `null`.
pub(super) fn is_no_data(word: &[u8], declared: &[u8]) -> bool {
    fn unsigned(word: &[u8]) -> &[u8] {
        word.strip_prefix(b"-").or(word.strip_prefix(b"+")).unwrap_or(word)
    }
    let word = unsigned(word);
    let is = |name: &[u8]| word.eq_ignore_ascii_case(name);
    let starts =
        |name: &[u8]| word.get(..name.len()).is_some_and(|it| it.eq_ignore_ascii_case(name));
    [unsigned(declared), b"nan", b"null"].into_iter().any(is)
        || [&b"nan("[..], b"1.#QNAN", b"1.#SNAN", b"1.#IND"].into_iter().any(starts)
}
