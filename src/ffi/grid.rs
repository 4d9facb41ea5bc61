//! Grids.

use super::c_types::size_t;
use super::convert;
use super::guard::guard_ok;
use super::pointers::{Out, Raster, borrow, borrow_mut, construct, free, optional};
use super::status::mnk_status;
use crate::{Grid, Point, Rect};

/// The weight of a cell that cannot be entered.
pub const MNK_BLOCKED: u32 = 0;
/// The most cells along a grid's side.
pub const MNK_MAX_SIDE: i32 = 65535;
/// The most cells in a grid.
pub const MNK_MAX_CELLS: u32 = 268435456;

/// A map: a weight for every cell. Any number of fields may follow one grid.
pub struct mnk_grid(pub(super) Grid);

/// Makes a grid in which every cell weighs 1.
///
/// Each side is at least 1. `MNK_ERR_LIMIT` past `MNK_MAX_SIDE` or `MNK_MAX_CELLS`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mnk_grid_new(
    width: i32,
    height: i32,
    out: *mut *mut mnk_grid,
) -> mnk_status {
    // SAFETY: the calling rules vouch for the pointers.
    guard_ok(|| unsafe { construct(out, || Grid::new(width, height).map(mnk_grid)) })
}

/// Copies a grid. The copy is another grid: a field that moves over to it starts afresh.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mnk_grid_copy(
    grid: *const mnk_grid,
    out: *mut *mut mnk_grid,
) -> mnk_status {
    // SAFETY: the calling rules vouch for the pointers.
    guard_ok(|| unsafe { construct(out, || borrow(grid, "grid")?.0.try_clone().map(mnk_grid)) })
}

/// Frees a grid. Fields that were built from it stay usable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mnk_grid_free(grid: *mut mnk_grid) {
    // SAFETY: the calling rules vouch for the pointers.
    unsafe { free(grid) }
}

/// Gives the number of columns and of rows.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mnk_grid_size(
    grid: *const mnk_grid,
    width: *mut i32,
    height: *mut i32,
) -> mnk_status {
    // SAFETY: the calling rules vouch for the pointers.
    guard_ok(|| unsafe {
        let grid = &borrow(grid, "grid")?.0;
        let (width, height) = (Out::new(width, "width")?, Out::new(height, "height")?);
        width.set(grid.width());
        height.set(grid.height());
        Ok(())
    })
}

/// Sets the weight of a cell on the grid: 1 to 65,535, or `MNK_BLOCKED`.
///
/// In every call that sets weights, writing the weight that a cell already has is no edit. For many
/// cells, the calls that take an area are much faster.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mnk_grid_set_weight(
    grid: *mut mnk_grid,
    x: i32,
    y: i32,
    weight: u32,
) -> mnk_status {
    // SAFETY: the calling rules vouch for the pointers.
    guard_ok(|| unsafe {
        borrow_mut(grid, "grid")?.0.set_weight(Point::new(x, y), convert::weight(weight, "weight")?)
    })
}

/// Gives the weight of a cell on the grid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mnk_grid_weight(
    grid: *const mnk_grid,
    x: i32,
    y: i32,
    out: *mut u32,
) -> mnk_status {
    // SAFETY: the calling rules vouch for the pointers.
    guard_ok(|| unsafe {
        let weight = borrow(grid, "grid")?.0.checked_weight(Point::new(x, y))?;
        Out::new(out, "out").map(|out| out.set(weight.into()))
    })
}

/// Gives one weight to every cell of `area`, which must lie on the grid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mnk_grid_fill(
    grid: *mut mnk_grid,
    area: *const Rect,
    weight: u32,
) -> mnk_status {
    // SAFETY: the calling rules vouch for the pointers.
    guard_ok(|| unsafe {
        let grid = &mut borrow_mut(grid, "grid")?.0;
        let area = optional(area, "area")?.copied().unwrap_or(grid.bounds());
        grid.fill(area, convert::weight(weight, "weight")?)
    })
}

/// Sets the weights of `area`, which must lie on the grid. `weights` starts at its first cell.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mnk_grid_write_weights(
    grid: *mut mnk_grid,
    area: *const Rect,
    weights: *const u16,
    row_stride: size_t,
) -> mnk_status {
    // SAFETY: the calling rules vouch for the pointers.
    guard_ok(|| unsafe {
        let grid = &mut borrow_mut(grid, "grid")?.0;
        let weights = Raster::new(grid.layout(), area, weights, row_stride, "weights")?;
        grid.edit_from_rows(weights.area, |row| weights.row(row), |weight| weight);
        Ok(())
    })
}

/// Sets the weights of `area` from 8-bit data, such as tile kinds: byte `b` weighs `table[b]`.
///
/// `table` has 256 entries.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mnk_grid_write_bytes(
    grid: *mut mnk_grid,
    area: *const Rect,
    bytes: *const u8,
    row_stride: size_t,
    table: *const u16,
) -> mnk_status {
    // SAFETY: the calling rules vouch for the pointers.
    guard_ok(|| unsafe {
        let grid = &mut borrow_mut(grid, "grid")?.0;
        let bytes = Raster::new(grid.layout(), area, bytes, row_stride, "bytes")?;
        let table = borrow(table.cast::<[u16; 256]>(), "table")?;
        grid.edit_from_rows(bytes.area, |row| bytes.row(row), |byte| table[usize::from(byte)]);
        Ok(())
    })
}

/// Copies out the weights of `area`, which must lie on the grid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mnk_grid_read_weights(
    grid: *const mnk_grid,
    area: *const Rect,
    out: *mut u16,
    row_stride: size_t,
) -> mnk_status {
    // SAFETY: the calling rules vouch for the pointers.
    guard_ok(|| unsafe {
        let grid = &borrow(grid, "grid")?.0;
        Raster::new(grid.layout(), area, out, row_stride, "out")?.fill(|run| *grid.tile_row(run));
        Ok(())
    })
}
