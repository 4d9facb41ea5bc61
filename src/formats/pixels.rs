//! Decoding PNG, JPEG, PNM and BMP, after seeing that the file can hold what its header claims.

use std::io::{Cursor, ErrorKind::UnexpectedEof};
use std::panic;

use image::codecs::bmp::BmpDecoder;
use image::codecs::png::PngDecoder;
use image::codecs::pnm::{PnmDecoder, SampleEncoding};
use image::{ColorType, ImageDecoder, ImageError, Limits};

use super::detect::{ImageKind, as_text, binary_image, is_pnm};
use super::jpeg::JpegDecoder;
use super::text::Escaped;
use super::{checked_size, ensure_spare_memory, pitfalls};
use crate::error::fail;
use crate::memory::filled;
use crate::tile::Layout;
use crate::{Error, ErrorKind, Grid, Result};

/// What a decoder may allocate for itself: a few rows, a palette, a colour profile.
const DECODER_BYTES: usize = 8 << 20;
/// The most that deflate can expand its input.
const DEFLATE_RATIO: u64 = 1032;

#[derive(Clone, Copy)]
pub(super) struct Pixel {
    pub grey: u8,
    pub alpha: u8,
}

/// How colour and 16-bit samples come down to 8 bits.
#[derive(Clone, Copy)]
pub(super) enum Rounding {
    Nearest,
    /// As Nav2 gets it from GraphicsMagick, which finds the grey in 16 bits and then truncates.
    Down,
}

/// An image as 8-bit grey, with alpha if the file has it.
pub(super) struct Pixels {
    layout: Layout,
    has_alpha: bool,
    samples: Vec<u8>,
}

impl Pixels {
    pub fn decode(bytes: &[u8], rounding: Rounding) -> Result<Self> {
        if let Some(kind) = binary_image(bytes) {
            return Self::decode_guarded(kind, bytes, rounding);
        }
        // The text forms of PNM get saved by editors.
        let text = as_text(bytes)?;
        let text = text.trim_ascii_start();
        if !(is_pnm(text) && text[1] <= b'3') {
            fail!(Format, "the file is not a PNG, JPEG, PGM or BMP image");
        }
        Self::decode_guarded(ImageKind::Pnm, text, rounding)
    }

    fn decode_guarded(kind: ImageKind, bytes: &[u8], rounding: Rounding) -> Result<Self> {
        let bytes = match kind {
            ImageKind::Pnm => pitfalls::without_touching_comments(bytes)?,
            ImageKind::Png | ImageKind::Jpeg | ImageKind::Bmp => bytes.into(),
        };
        // The decoders are other people's code, and their panic is a file's fault.
        panic::catch_unwind(|| Self::decode_as(kind, &bytes, rounding))
            .unwrap_or_else(|_| fail!(Format, "the image is damaged, and its decoder gave up"))
    }

    fn decode_as(kind: ImageKind, bytes: &[u8], rounding: Rounding) -> Result<Self> {
        let mut input = Cursor::new(bytes);
        let outcome = match kind {
            ImageKind::Png => {
                png_claim(bytes).map_or(Ok(()), |claim| claim.check(bytes.len()))?;
                pitfalls::check_palettes(bytes)?;
                ensure_spare_memory(DECODER_BYTES)?;
                let mut limits = Limits::default();
                limits.max_alloc = Some(DECODER_BYTES as u64);
                PngDecoder::with_limits(&mut input, limits)
                    .and_then(|decoder| Self::read(decoder, 0, rounding))
            }
            ImageKind::Jpeg => {
                ensure_spare_memory(DECODER_BYTES)?;
                let mut position = 0;
                let outcome = match JpegDecoder::new(bytes, &mut position) {
                    Ok(decoder) => {
                        jpeg_claim(&decoder).check(bytes.len())?;
                        let working_bytes = decoder.working_bytes();
                        Self::read(decoder, working_bytes, rounding)
                    }
                    Err(error) => Err(error),
                };
                input.set_position(position);
                outcome
            }
            ImageKind::Bmp => {
                bmp_claim(bytes).map_or(Ok(()), |claim| claim.check(bytes.len()))?;
                BmpDecoder::new(&mut input).and_then(|decoder| Self::read(decoder, 0, rounding))
            }
            ImageKind::Pnm => PnmDecoder::new(&mut input).and_then(|decoder| {
                match pnm_claim(&decoder).check(bytes.len()) {
                    Ok(()) => Self::read(decoder, 0, rounding),
                    Err(error) => Ok(Err(error)),
                }
            }),
        };
        outcome.unwrap_or_else(|error| Err(describe(&error, input.position(), bytes.len())))
    }

    /// The outer error is the decoder's, and the inner one ours.
    fn read(
        decoder: impl ImageDecoder,
        working_bytes: usize,
        rounding: Rounding,
    ) -> std::result::Result<Result<Self>, ImageError> {
        let ((width, height), colour) = (decoder.dimensions(), decoder.color_type());
        let length = usize::try_from(decoder.total_bytes()).unwrap_or(usize::MAX);
        let room = checked_size(width as usize, height as usize).and_then(|layout| {
            let samples = filled(length, 0)?;
            ensure_spare_memory(working_bytes.saturating_add(DECODER_BYTES))?;
            Ok(Self { layout, has_alpha: colour.has_alpha(), samples })
        });
        let Ok(mut pixels) = room else { return Ok(room) };
        decoder.read_image(&mut pixels.samples)?;
        pixels.reduce_to_grey(colour, rounding);
        Ok(Ok(pixels))
    }

    /// In place, as no pixel grows.
    fn reduce_to_grey(&mut self, colour: ColorType, rounding: Rounding) {
        let (size, channels) =
            (usize::from(colour.bytes_per_pixel()), usize::from(colour.channel_count()));
        let kept = 1 + usize::from(self.has_alpha);
        if size == kept {
            return;
        }
        for index in 0..self.layout.cells() {
            let pixel = &self.samples[index * size..][..size];
            let wide = |channel: usize| match size / channels {
                1 => u32::from(pixel[channel]) * 257,
                _ => u32::from(u16::from_ne_bytes(pixel.as_chunks().0[channel])),
            };
            let narrow = |channel: usize| (wide(channel) + 128) / 257;
            let reduced = match rounding {
                Rounding::Nearest => [luma(colour, narrow), narrow(channels - 1)],
                Rounding::Down => [luma(colour, wide) / 257, wide(channels - 1) / 257],
            }
            .map(|level| level as u8);
            self.samples[index * kept..][..kept].copy_from_slice(&reduced[..kept]);
        }
        self.samples.truncate(self.layout.cells() * kept);
    }

    pub fn width(&self) -> usize {
        self.layout.width as usize
    }

    /// Row by row from the top.
    pub fn iter(&self) -> impl Iterator<Item = Pixel> {
        let pixel =
            |samples: &[u8]| Pixel { grey: samples[0], alpha: *samples.get(1).unwrap_or(&255) };
        self.samples.chunks_exact(1 + usize::from(self.has_alpha)).map(pixel)
    }

    pub fn grid(&self, bottom_first: bool, weight: impl Fn(Pixel) -> u16) -> Result<Grid> {
        let mut grid = Grid::blocked(self.layout.width, self.layout.height)?;
        let last_row = self.layout.height as usize - 1;
        let start = |row: usize| self.width() * if bottom_first { last_row - row } else { row };
        if self.has_alpha {
            let pairs = self.samples.as_chunks().0;
            let weight = |[grey, alpha]: [u8; 2]| weight(Pixel { grey, alpha });
            grid.edit_from_rows(grid.bounds(), |row| &pairs[start(row)..], weight);
        } else {
            let weight = |grey| weight(Pixel { grey, alpha: 255 });
            grid.edit_from_rows(grid.bounds(), |row| &self.samples[start(row)..], weight);
        }
        Ok(grid)
    }
}

/// Rec. 601 luma, under which a grey pixel keeps its level.
fn luma(colour: ColorType, channel: impl Fn(usize) -> u32) -> u32 {
    match colour.has_color() {
        true => (299 * channel(0) + 587 * channel(1) + 114 * channel(2) + 500) / 1000,
        false => channel(0),
    }
}

/// What a header says of its image.
struct Claim {
    width: u32,
    height: u32,
    bits_per_pixel: u64,
    /// The most that the format's compression can achieve.
    ratio: u64,
}

impl Claim {
    fn check(&self, file_bytes: usize) -> Result<()> {
        let Self { width, height, bits_per_pixel, ratio } = *self;
        let cells = checked_size(width as usize, height as usize)?.cells() as u64;
        let least = cells * bits_per_pixel / 8 / ratio;
        if (file_bytes as u64) < least {
            fail!(
                Format,
                "the image is cut off: it ends at byte {file_bytes}, \
                 and {width} x {height} pixels need at least {least}"
            );
        }
        Ok(())
    }
}

fn field<const N: usize>(bytes: &[u8], offset: usize) -> Option<[u8; N]> {
    bytes.get(offset..)?.first_chunk().copied()
}

fn png_claim(bytes: &[u8]) -> Option<Claim> {
    let side = |offset| field(bytes, offset).map(u32::from_be_bytes);
    let [depth, colour] = field(bytes, 24)?;
    let channels = [1, 1, 3, 1, 2, 1, 4].get(usize::from(colour))?;
    let bits_per_pixel = u64::from(depth) * channels;
    Some(Claim { width: side(16)?, height: side(20)?, bits_per_pixel, ratio: DEFLATE_RATIO })
}

fn bmp_claim(bytes: &[u8]) -> Option<Claim> {
    let short = |offset| field(bytes, offset).map(|field| u32::from(u16::from_le_bytes(field)));
    let long = |offset| field(bytes, offset).map(|field| i32::from_le_bytes(field).unsigned_abs());
    let (width, height, bits, compression) = match long(14)? {
        12 => (short(18)?, short(20)?, short(24)?, 0),
        _ => (long(18)?, long(22)?, short(28)?, long(30)?),
    };
    // In the run-length forms, two bytes give up to 255 pixels.
    let ratio = if matches!(compression, 1 | 2) { 128 } else { 1 };
    Some(Claim { width, height, bits_per_pixel: bits.into(), ratio })
}

/// Each block takes a bit at least, and no block stands for more than 256 pixels of every channel.
fn jpeg_claim(decoder: &JpegDecoder<'_, '_>) -> Claim {
    let (width, height) = decoder.dimensions();
    Claim { width, height, bits_per_pixel: 1, ratio: 256 }
}

fn pnm_claim(decoder: &PnmDecoder<&mut Cursor<&[u8]>>) -> Claim {
    let (width, height) = decoder.dimensions();
    let bits_per_pixel = match decoder.subtype().sample_encoding() {
        SampleEncoding::Binary => decoder.original_color_type().bits_per_pixel().into(),
        SampleEncoding::Ascii => 8 * u64::from(decoder.color_type().channel_count()),
    };
    Claim { width, height, bits_per_pixel, ratio: 1 }
}

fn describe(error: &ImageError, position: u64, length: usize) -> Error {
    let is_cut_off = position >= length as u64
        || matches!(error, ImageError::IoError(error) if error.kind() == UnexpectedEof);
    let cause = Escaped(error);
    match error {
        ImageError::Limits(_) => Error::new(
            ErrorKind::Limit,
            format_args!("the image's metadata is past the limit of {} MiB", DECODER_BYTES >> 20),
        ),
        ImageError::Unsupported(_) => Error::new(ErrorKind::Unsupported, format_args!("{cause}")),
        _ if is_cut_off => Error::new(
            ErrorKind::Format,
            format_args!("the image is cut off or damaged at its end, byte {length}: {cause}"),
        ),
        _ => Error::new(
            ErrorKind::Format,
            format_args!("the image is damaged near byte {position}: {cause}"),
        ),
    }
}
