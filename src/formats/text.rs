//! Text as editors and spreadsheets save it, and as messages may safely repeat it.

use std::borrow::Cow;
use std::fmt::{self, Display, Formatter, Write};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8};

use crate::Result;
use crate::error::fail;
use crate::memory::copied;

/// How far into a file a NUL byte shows that it is no text.
const NUL_SAMPLE: usize = 1 << 17;

/// A line's number, and its text without the blanks around it.
pub(super) type Line<'a> = (usize, &'a [u8]);

/// Turns UTF-16 into UTF-8, and drops what surrounds the text.
/// Other bytes pass through, as a title or comment may be in any code page.
pub(super) fn decode(bytes: &[u8]) -> Result<Cow<'_, [u8]>> {
    let Some((encoding, _)) = Encoding::for_bom(bytes).filter(|&(it, _)| it != UTF_8) else {
        if bytes.iter().take(NUL_SAMPLE).any(|&byte| byte == 0) {
            fail!(
                Format,
                "the file is neither text nor a PNG, JPEG, PGM or BMP image; \
                 if it is UTF-16 with no byte-order mark, save it as UTF-8"
            );
        }
        return Ok(Cow::Borrowed(unwrapped(bytes)));
    };
    // The crate's shorter `decode` would abort if it ran out of memory.
    let (mut decoder, mut text) = (encoding.new_decoder(), String::new());
    text.try_reserve_exact(decoder.max_utf8_buffer_length(bytes.len()).unwrap_or(usize::MAX))?;
    let _ = decoder.decode_to_string(bytes, &mut text, true);
    let mut text = text.into_bytes();
    let inside = unwrapped(&text);
    let (start, length) = (inside.as_ptr().addr() - text.as_ptr().addr(), inside.len());
    text.copy_within(start..start + length, 0);
    text.truncate(length);
    Ok(Cow::Owned(text))
}

/// Drops byte-order marks, DOS's end-of-file mark, and the fence around pasted Markdown.
fn unwrapped(bytes: &[u8]) -> &[u8] {
    let mut text = bytes.strip_suffix(b"\x1A").unwrap_or(bytes);
    while let Some(rest) = text.strip_prefix(b"\xEF\xBB\xBF") {
        text = rest;
    }
    unfenced(text).unwrap_or(text)
}

/// The inside of a pasted Markdown code block, with its lines numbered as before.
fn unfenced(text: &[u8]) -> Option<&[u8]> {
    let inside = text.strip_prefix(b"```")?.trim_ascii_end().strip_suffix(b"```")?;
    Some(&inside[inside.iter().position(|byte| matches!(byte, b'\n' | b'\r'))?..])
}

/// The lines that are not blank. They may end in LF, CRLF or CR.
pub(super) fn lines(text: &[u8]) -> impl Iterator<Item = Line<'_>> + Clone {
    Lines { rest: text, number: 0 }
}

#[derive(Clone)]
struct Lines<'a> {
    rest: &'a [u8],
    number: usize,
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    fn next(&mut self) -> Option<Line<'a>> {
        while !self.rest.is_empty() {
            let end = self.rest.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            let (line, ending) = self.rest.split_at(end.unwrap_or(self.rest.len()));
            self.rest = ending.strip_prefix(b"\r\n").or(ending.get(1..)).unwrap_or_default();
            self.number += 1;
            if let line @ [_, ..] = trim(line) {
                return Some((self.number, line));
            }
        }
        None
    }
}

/// Removes blanks from both ends, with the no-break spaces that pasting from a web page leaves.
pub(super) fn trim(mut text: &[u8]) -> &[u8] {
    const NO_BREAK_SPACE: &[u8] = "\u{A0}".as_bytes();
    loop {
        text = text.trim_ascii();
        match text.strip_prefix(NO_BREAK_SPACE).or(text.strip_suffix(NO_BREAK_SPACE)) {
            Some(shorter) => text = shorter,
            None => return text,
        }
    }
}

pub(super) fn words(line: &[u8]) -> impl DoubleEndedIterator<Item = &[u8]> + Clone {
    line.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty())
}

/// A finite number in decimal or scientific notation.
pub(super) fn number(text: &[u8]) -> Option<f64> {
    str::from_utf8(text).ok()?.parse().ok().filter(|value: &f64| value.is_finite())
}

/// The same as a spreadsheet may write it, with a decimal comma.
pub(super) fn decimal(text: &[u8]) -> Result<Option<f64>> {
    // Nearly every cell is a few digits, which need no general parser.
    if (1..=9).contains(&text.len()) && text.iter().all(u8::is_ascii_digit) {
        let value = text.iter().fold(0, |value, digit| value * 10 + u32::from(digit - b'0'));
        return Ok(Some(value.into()));
    }
    if text == "\u{2212}1".as_bytes() {
        return Ok(Some(-1.0)); // As spreadsheets write it in Swedish, for one.
    }
    let Some(comma) = text.iter().position(|&byte| byte == b',') else { return Ok(number(text)) };
    let mut pointed = copied(text)?;
    pointed[comma] = b'.';
    Ok(number(&pointed))
}

/// The character that `text` starts with.
pub(super) fn first_character(text: &[u8]) -> Quoted<'_> {
    let first = text.utf8_chunks().next().and_then(|chunk| chunk.valid().chars().next());
    Quoted(&text[..first.map_or(1, char::len_utf8).min(text.len())])
}

/// Part of a file in a message: in quotes, cut short, and unable to command a terminal.
pub(super) struct Quoted<'a>(pub &'a [u8]);

impl Display for Quoted<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let (shown, rest) = self.0.split_at(self.0.len().min(32));
        out.write_char('\'')?;
        write_escaped(out, shown)?;
        out.write_str(if rest.is_empty() { "'" } else { "...'" })
    }
}

/// A path in a message, likewise harmless.
pub(super) struct Named<'a>(pub &'a Path);

impl Display for Named<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        write_escaped(out, self.0.as_os_str().as_encoded_bytes())
    }
}

/// Another crate's message, which may repeat part of a file.
#[cfg(feature = "formats")]
pub(super) struct Escaped<T>(pub T);

#[cfg(feature = "formats")]
impl<T: Display> Display for Escaped<T> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        struct Filter<'a, 'b>(&'a mut Formatter<'b>);
        impl Write for Filter<'_, '_> {
            fn write_str(&mut self, piece: &str) -> fmt::Result {
                write_escaped(self.0, &piece.as_bytes()[..piece.len().min(200)])
            }
        }
        write!(Filter(out), "{}", self.0)
    }
}

fn write_escaped(out: &mut Formatter<'_>, text: &[u8]) -> fmt::Result {
    for chunk in text.utf8_chunks() {
        for character in chunk.valid().chars() {
            if character.is_control() {
                write!(out, "{}", character.escape_default())?;
            } else {
                out.write_char(character)?;
            }
        }
        write!(out, "{}", chunk.invalid().escape_ascii())?;
    }
    Ok(())
}
