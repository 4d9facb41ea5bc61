//! Plain images: black is a wall, white is open ground, and a grey weighs more the darker it is.

use super::LoadOptions;
use super::pixels::{Pixel, Pixels};
use crate::error::fail;
use crate::{BLOCKED, Grid, Result};

/// Below this a pixel counts as dark, or as transparent.
const HALF: u8 = 128;

pub(super) fn parse(bytes: &[u8], options: LoadOptions) -> Result<Grid> {
    let pixels = Pixels::decode(bytes)?;
    let first_transparent = pixels.iter().position(|pixel| pixel.alpha < HALF);
    match (options.wall_mask, first_transparent) {
        (Some(true), Some(_)) => {
            refuse_floor_plan(&pixels)?;
            pixels.grid(false, |pixel| options.open_if(pixel.alpha < HALF))
        }
        (Some(true), None) => {
            refuse_dark(&pixels, "so the option wall_mask would leave no open ground")?;
            pixels.grid(false, |pixel| options.open_if(pixel.grey >= HALF))
        }
        (None, Some(index)) => fail!(
            Format,
            "the pixel at ({}, {}) is transparent; if whatever is drawn is a wall set the option \
             wall_mask, and if what is transparent is a wall turn wall_mask off",
            index % pixels.width(),
            index / pixels.width()
        ),
        (choice, _) => {
            if choice.is_none() {
                refuse_dark(&pixels, "but open ground is white; to read it so turn wall_mask off")?;
            }
            pixels.grid(false, |Pixel { grey, alpha }| match grey == 0 || alpha < HALF {
                true => BLOCKED,
                false => options.graded(u8::MAX - grey),
            })
        }
    }
}

/// Small numbers stored as pixels would otherwise be read with their order reversed.
fn refuse_dark(pixels: &Pixels, consequence: &str) -> Result<()> {
    match pixels.iter().map(|pixel| pixel.grey).max() {
        Some(lightest @ 1..HALF) => {
            fail!(Format, "the lightest pixel is only {lightest} of 255, {consequence}")
        }
        _ => Ok(()),
    }
}

/// Black walls and white floors on a clear background would all become walls.
fn refuse_floor_plan(pixels: &Pixels) -> Result<()> {
    let drawn = || pixels.iter().filter(|pixel| pixel.alpha >= HALF).map(|pixel| pixel.grey);
    let white = drawn().filter(|&grey| grey == u8::MAX).count();
    if 2 * white > drawn().count() && drawn().any(|grey| grey == 0) {
        fail!(
            Format,
            "what is drawn is mostly white with some black, like a floor plan, \
             and all of it would be walls; turn wall_mask off"
        );
    }
    Ok(())
}
