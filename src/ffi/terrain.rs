//! Heights, and baking a level.

use super::c_types::{c_void, size_t};
use super::frame::{mnk_position, positions};
use super::grid::mnk_grid;
use super::guard::guard_ok;
use super::pointers::{Array, Extensible, Out, borrow, borrow_mut, optional, read_struct, slice};
use super::status::mnk_status;
use crate::error::fail;
use crate::{Bake, BakeOptions, HeightOptions, Level, Point, Rect, Result};

/// What a body can climb and drop. Heights are in the units of the grid's frame.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct mnk_height_options {
    /// `sizeof(mnk_height_options)`.
    pub struct_size: u32,
    /// The steepest ground that is open, as its rise over its run. The default is 1, or 45 degrees.
    pub max_slope: f32,
    /// The highest sheer step that can be taken both ways.
    pub step_height: f32,
    /// The highest ledge that can be dropped from, though not climbed.
    pub max_drop: f32,
}

/// The static colliders of a level, as the host's physics answers for them. Positions are in the grid's
/// frame, and heights in its units. The callbacks run on the calling thread, and must not use the grid.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct mnk_level {
    /// `sizeof(mnk_level)`.
    pub struct_size: u32,
    /// The lowest height at which there may be ground.
    pub bottom: f32,
    /// The highest.
    pub top: f32,
    /// The clear height that ground needs above it, which is more than a step.
    pub headroom: f32,
    /// The height at which a ray that goes straight up or down first meets a collider from outside, or NaN.
    pub cast:
        Option<unsafe extern "C" fn(x: f64, y: f64, from: f32, to: f32, user: *mut c_void) -> f32>,
    /// Nonzero if a collider touches an upright box, whose square base lies along the grid's axes.
    pub overlaps: Option<
        unsafe extern "C" fn(
            x: f64,
            y: f64,
            side: f64,
            bottom: f32,
            top: f32,
            user: *mut c_void,
        ) -> u32,
    >,
    /// It is passed to both.
    pub user: *mut c_void,
}

impl Default for mnk_level {
    fn default() -> Self {
        // SAFETY: zeros are valid for all its members.
        unsafe { std::mem::zeroed() }
    }
}

// SAFETY: all members are of 32 bits.
unsafe impl Extensible for mnk_height_options {
    const FIRST_SIZE: usize = 16;
}

// SAFETY: any bits are a valid number, raw pointer or optional function pointer.
unsafe impl Extensible for mnk_level {
    const FIRST_SIZE: usize = size_of::<Self>();
}

impl Level for mnk_level {
    fn cast(&mut self, [x, y]: [f64; 2], from: f32, to: f32) -> Option<f32> {
        // SAFETY: the host promised a function of this type.
        self.cast.map(|cast| unsafe { cast(x, y, from, to, self.user) })
    }

    fn overlaps(&mut self, [x, y]: [f64; 2], side: f64, bottom: f32, top: f32) -> bool {
        // SAFETY: likewise.
        self.overlaps
            .is_some_and(|overlaps| unsafe { overlaps(x, y, side, bottom, top, self.user) } != 0)
    }
}

unsafe fn read_options(options: *const mnk_height_options) -> Result<HeightOptions> {
    // SAFETY: the caller's promise.
    let given = unsafe { read_struct(options, "options") }?;
    let options = HeightOptions::default().step_height(given.step_height).max_drop(given.max_drop);
    Ok(if given.max_slope == 0.0 { options } else { options.max_slope(given.max_slope) })
}

/// Blocks the cells that are too steep, and bars the steps that are too high. It opens nothing.
///
/// `heights` has the ground at each cell's centre, row by row, with NaN where there is none. A rise
/// that a slope within the limit could make between two centres counts as a slope.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mnk_grid_apply_heights(
    grid: *mut mnk_grid,
    heights: *const f32,
    cell_count: size_t,
    options: *const mnk_height_options,
) -> mnk_status {
    // SAFETY: the calling rules vouch for the pointers.
    guard_ok(|| unsafe {
        let (grid, heights) =
            (&mut borrow_mut(grid, "grid")?.0, slice(heights, cell_count, "heights")?);
        grid.apply_heights(heights, read_options(options)?)
    })
}

/// Gives the height of the ground at each of `count` positions, or NaN if there is none or it is off the grid.
///
/// It blends the `heights` of the four nearest centres. It leaves out those beyond a wall or a barrier,
/// so that the ground stays level up to a cliff.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mnk_grid_heights_at(
    grid: *const mnk_grid,
    heights: *const f32,
    cell_count: size_t,
    at: *const mnk_position,
    count: size_t,
    out: *mut f32,
) -> mnk_status {
    // SAFETY: the calling rules vouch for the pointers.
    guard_ok(|| unsafe {
        let (grid, heights) = (&borrow(grid, "grid")?.0, slice(heights, cell_count, "heights")?);
        let (at, out) = (positions(at, count, "at")?, Array::new(out, count, 0, "out")?);
        grid.check_heights(cell_count)?;
        at.iter().enumerate().try_for_each(|(index, &at)| {
            grid.height_at(heights, at).map(|height| out.set(index, height))
        })
    })
}

/// Replaces the weights and barriers of `area` with those of a level, and writes that part of `heights`,
/// which has an item for each cell of the grid. Open cells weigh 1. To spread the work, bake an area at a time.
///
/// A cell's ground is its lowest surface that has headroom and is inside nothing. The cell is a wall if
/// that is too steep, or if anything higher than a step stands on any part of it. `overpass` gets
/// (-1, -1), or a cell under a second storey that can be walked onto within the area, such as a bridge
/// over a road. `MNK_ERR_LIMIT` for more than 2^24 cells.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mnk_grid_bake(
    grid: *mut mnk_grid,
    area: *const Rect,
    level: *const mnk_level,
    options: *const mnk_height_options,
    heights: *mut f32,
    cell_count: size_t,
    overpass: *mut Point,
) -> mnk_status {
    // SAFETY: the calling rules vouch for the pointers.
    guard_ok(|| unsafe {
        let (grid, mut level) = (&mut borrow_mut(grid, "grid")?.0, read_struct(level, "level")?);
        if level.cast.is_none() || level.overlaps.is_none() {
            fail!(Argument, "level, level.cast or level.overlaps is NULL");
        }
        let area = optional(area, "area")?.copied().unwrap_or(grid.bounds());
        let (heights, overpass) =
            (Array::new(heights, cell_count, 0, "heights")?, Out::new(overpass, "overpass")?);
        grid.check_heights(cell_count)?;
        let span = [level.bottom, level.top];
        let mut bake =
            Bake::new(grid, area, BakeOptions::new(span, level.headroom, read_options(options)?))?;
        bake.step(&mut level, usize::MAX);
        let found = bake.finish_with(grid, |index, height| heights.set(index, height))?;
        overpass.set(found.unwrap_or(Point::new(-1, -1)));
        Ok(())
    })
}
