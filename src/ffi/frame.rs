//! World positions.

use super::convert::variant;
use super::grid::mnk_grid;
use super::guard::{guard, guard_ok};
use super::pointers::{Extensible, Out, borrow, borrow_mut, read_struct, slice, write_struct};
use super::query::found;
use super::status::mnk_status;
use crate::error::fail;
use crate::{Frame, HexLayout, Point, Result};

/// A position in a grid's frame.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct mnk_position {
    /// The world x.
    pub x: f64,
    /// The world y.
    pub y: f64,
}

/// Odd rows of hex cells lie half a cell towards +x.
pub const MNK_HEX_ODD_ROWS: u32 = 0;
/// Even rows do.
pub const MNK_HEX_EVEN_ROWS: u32 = 1;
/// Odd columns lie half a cell towards +y.
pub const MNK_HEX_ODD_COLUMNS: u32 = 2;
/// Even columns do.
pub const MNK_HEX_EVEN_COLUMNS: u32 = 3;
/// Each row lies half a cell further towards +x, so the diagonal neighbours are +x-y and -x+y.
pub const MNK_HEX_AXIAL: u32 = 4;

/// Where a grid lies in the world. With NULL or all defaults, cell (x, y) covers [x, x + 1) by
/// [y, y + 1).
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct mnk_frame {
    /// `sizeof(mnk_frame)`.
    pub struct_size: u32,
    /// Must be 0.
    pub reserved: u32,
    /// The world x of the outer corner of cell (0, 0).
    pub origin_x: f64,
    /// The world y of that corner.
    pub origin_y: f64,
    /// The side of a cell, in world units. The default is 1.
    pub cell_size: f64,
    /// The cosine of the angle from the world's +x axis to the grid's, turning towards +y. With
    /// this and `sine` both 0, there is no rotation.
    pub cosine: f64,
    /// The sine of that angle.
    pub sine: f64,
}

// SAFETY: two `u32`, then only `f64`.
unsafe impl Extensible for mnk_frame {
    const FIRST_SIZE: usize = 48;
}

pub(super) unsafe fn read_frame(frame: *const mnk_frame) -> Result<Frame> {
    // SAFETY: the calling rules vouch for the pointers.
    let given = unsafe { read_struct(frame, "frame") }?;
    if given.reserved != 0 {
        fail!(Unsupported, "frame.reserved is {}; this version knows only 0", given.reserved);
    }
    let cell_size = if given.cell_size == 0.0 { 1.0 } else { given.cell_size };
    let frame = Frame::new([given.origin_x, given.origin_y], cell_size)?;
    if [given.cosine, given.sine] == [0.0; 2] {
        return Ok(frame);
    }
    frame.with_rotation(given.cosine, given.sine)
}

/// Gives the cell that holds a world position, whether or not a grid has that cell.
///
/// A position on an edge, to within the rounding of doubles, is in the cell of higher index.
/// `MNK_NOT_FOUND`, with both of `*out` at INT32_MIN, if the position is not finite or no
/// `int32_t` can name its cell.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mnk_frame_world_to_cell(
    frame: *const mnk_frame,
    x: f64,
    y: f64,
    out: *mut Point,
) -> mnk_status {
    // SAFETY: the calling rules vouch for the pointers.
    guard(|| unsafe { write_cell(read_frame(frame)?.world_to_cell([x, y]), out) })
}

/// Gives the world position of a cell's centre.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mnk_frame_cell_to_world(
    frame: *const mnk_frame,
    x: i32,
    y: i32,
    world_x: *mut f64,
    world_y: *mut f64,
) -> mnk_status {
    // SAFETY: the calling rules vouch for the pointers.
    guard_ok(|| unsafe {
        write_position(read_frame(frame)?.cell_to_world(Point::new(x, y)), world_x, world_y)
    })
}

/// Does `mnk_frame_world_to_cell` for hex cells: it gives the one whose centre is nearest.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mnk_frame_world_to_hex(
    frame: *const mnk_frame,
    hex_layout: u32,
    x: f64,
    y: f64,
    out: *mut Point,
) -> mnk_status {
    // SAFETY: the calling rules vouch for the pointers.
    guard(|| unsafe {
        let layout = variant(&HexLayout::ALL, hex_layout, "hex_layout")?;
        write_cell(read_frame(frame)?.world_to_hex(layout, [x, y]), out)
    })
}

/// Gives the world position of a hex cell's centre.
///
/// The hexagons are regular, and `cell_size` is the distance between neighbours' centres. The origin
/// is the outer corner of the box round cell (0, 0), were it not staggered.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mnk_frame_hex_to_world(
    frame: *const mnk_frame,
    hex_layout: u32,
    x: i32,
    y: i32,
    world_x: *mut f64,
    world_y: *mut f64,
) -> mnk_status {
    // SAFETY: the calling rules vouch for the pointers.
    guard_ok(|| unsafe {
        let layout = variant(&HexLayout::ALL, hex_layout, "hex_layout")?;
        write_position(read_frame(frame)?.hex_to_world(layout, Point::new(x, y)), world_x, world_y)
    })
}

unsafe fn write_cell(cell: Option<Point>, out: *mut Point) -> Result<mnk_status> {
    // SAFETY: the calling rules vouch for the pointer.
    unsafe { Out::new(out, "out") }?.set(cell.unwrap_or(Point::new(i32::MIN, i32::MIN)));
    Ok(found(cell.is_some()))
}

unsafe fn write_position([x, y]: [f64; 2], world_x: *mut f64, world_y: *mut f64) -> Result<()> {
    // SAFETY: the calling rules vouch for the pointers.
    let (world_x, world_y) =
        unsafe { (Out::new(world_x, "world_x")?, Out::new(world_y, "world_y")?) };
    world_x.set(x);
    world_y.set(y);
    Ok(())
}

/// Gives the grid's frame, with its defaults spelled out. Set `struct_size` before asking for it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mnk_grid_get_frame(
    grid: *const mnk_grid,
    frame: *mut mnk_frame,
) -> mnk_status {
    // SAFETY: the calling rules vouch for the pointers.
    guard_ok(|| unsafe {
        let own = borrow(grid, "grid")?.0.frame();
        let ([origin_x, origin_y], [cosine, sine]) = (own.origin(), own.rotation());
        let cell_size = own.cell_size();
        let value = mnk_frame { origin_x, origin_y, cell_size, cosine, sine, ..Default::default() };
        write_struct(frame, "frame", value)
    })
}

/// Places the grid in the world. This is no edit: fields do not depend on it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mnk_grid_set_frame(
    grid: *mut mnk_grid,
    frame: *const mnk_frame,
) -> mnk_status {
    // SAFETY: the calling rules vouch for the pointers.
    guard_ok(|| unsafe {
        borrow_mut(grid, "grid")?.0.set_frame(read_frame(frame)?);
        Ok(())
    })
}

pub(super) unsafe fn positions<'a>(
    start: *const mnk_position,
    count: usize,
    name: &str,
) -> Result<&'a [[f64; 2]]> {
    // SAFETY: the caller's promise. A position is just its two doubles.
    unsafe { slice(start.cast(), count, name) }
}
