//! Files on which the image decoders would go wrong, dealt with before they see them.

use std::borrow::Cow;

use crate::Result;
use crate::error::fail;
use crate::memory::reserve;

/// The PNG decoder panics on a palette that is not up to 256 whole colours.
pub(super) fn check_palettes(png: &[u8]) -> Result<()> {
    const SIGNATURE: usize = 8;
    const CHECKSUM: usize = 4;
    let mut rest = png.get(SIGNATURE..).unwrap_or_default();
    while let Some((&[a, b, c, d, ref name @ ..], body)) = rest.split_first_chunk::<8>() {
        let length = u32::from_be_bytes([a, b, c, d]) as usize;
        match name {
            b"IDAT" => break,
            b"PLTE" if !length.is_multiple_of(3) || length > 3 * 256 => fail!(
                Format,
                "the image is damaged: its palette has {length} bytes, not 3 each for up to 256 colours"
            ),
            _ => rest = body.get(length.saturating_add(CHECKSUM)..).unwrap_or_default(),
        }
    }
    Ok(())
}

/// The PNM decoder joins the numbers on either side of a comment that touches the first. Such a
/// file is copied without its comments.
pub(super) fn without_touching_comments(pnm: &[u8]) -> Result<Cow<'_, [u8]>> {
    let (text, pixels) = pnm.split_at(length_of_text(pnm));
    if !text.windows(2).any(|pair| pair[1] == b'#' && !pair[0].is_ascii_whitespace()) {
        return Ok(Cow::Borrowed(pnm));
    }
    let mut copy = Vec::new();
    reserve(&mut copy, pnm.len())?;
    copy.extend(outside_comments(text).map(|(_, byte)| byte));
    copy.extend_from_slice(pixels);
    Ok(Cow::Owned(copy))
}

/// That of a binary image's header, or of all of a plain one.
fn length_of_text(pnm: &[u8]) -> usize {
    let words = match pnm {
        [_, b'4', ..] => 3,
        [_, b'5' | b'6', ..] => 4,
        _ => return pnm.len(),
    };
    let mut was_blank = true;
    let mut word_ends = outside_comments(pnm).filter(|(_, byte)| {
        !std::mem::replace(&mut was_blank, byte.is_ascii_whitespace()) && was_blank
    });
    word_ends.nth(words - 1).map_or(pnm.len(), |(index, _)| index)
}

/// Bytes with their indices. The end of a comment's line is not part of it.
fn outside_comments(text: &[u8]) -> impl Iterator<Item = (usize, u8)> {
    let mut is_comment = false;
    text.iter().copied().enumerate().filter(move |&(_, byte)| {
        is_comment = byte == b'#' || (is_comment && !matches!(byte, b'\n' | b'\r'));
        !is_comment
    })
}
