//! Barriers and links.

use super::c_types::size_t;
use super::convert::{flag, variant};
use super::grid::mnk_grid;
use super::guard::guard_ok;
use super::pointers::{Buffer, Raster, borrow, borrow_mut, optional, slice};
use super::status::mnk_status;
use crate::error::fail;
use crate::{Direction, Link, Point, Rect};

/// The code of the direction +x. Shifted left by a code, 1 is its bit in barriers and moves.
pub const MNK_DIRECTION_PLUS_X: u8 = 0;
/// That of -x.
pub const MNK_DIRECTION_MINUS_X: u8 = 1;
/// That of +y.
pub const MNK_DIRECTION_PLUS_Y: u8 = 2;
/// That of -y.
pub const MNK_DIRECTION_MINUS_Y: u8 = 3;
/// That of +x+y.
pub const MNK_DIRECTION_PLUS_X_PLUS_Y: u8 = 4;
/// That of -x+y.
pub const MNK_DIRECTION_MINUS_X_PLUS_Y: u8 = 5;
/// That of +x-y.
pub const MNK_DIRECTION_PLUS_X_MINUS_Y: u8 = 6;
/// That of -x-y.
pub const MNK_DIRECTION_MINUS_X_MINUS_Y: u8 = 7;

/// The most links in a grid.
pub const MNK_MAX_LINKS: u32 = 1048576;
/// The greatest cost of a link.
pub const MNK_MAX_LINK_COST: u32 = 1000000;

/// Sets a cell's barriers: bit k bars the step out of it in direction k. A new grid has none.
///
/// A ledge or a one-way lane is one bit. On square cells a diagonal step also needs ways round by
/// two straight steps, so barring the straight ones is enough.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mnk_grid_set_barriers(
    grid: *mut mnk_grid,
    x: i32,
    y: i32,
    bits: u32,
) -> mnk_status {
    guard_ok(|| {
        // SAFETY: the calling rules vouch for the pointer.
        let grid = &mut unsafe { borrow_mut(grid, "grid") }?.0;
        let Ok(bits) = u8::try_from(bits) else {
            fail!(Argument, "bits is {bits}; only the lowest 8 bits stand for directions");
        };
        grid.set_barriers(Point::new(x, y), bits)
    })
}

/// Sets the barriers of `area`, which must lie on the grid. `bits` starts at its first cell.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mnk_grid_write_barriers(
    grid: *mut mnk_grid,
    area: *const Rect,
    bits: *const u8,
    row_stride: size_t,
) -> mnk_status {
    // SAFETY: the calling rules vouch for the pointers.
    guard_ok(|| unsafe {
        let grid = &mut borrow_mut(grid, "grid")?.0;
        let bits = Raster::new(grid.layout(), area, bits, row_stride, "bits")?;
        grid.barriers_from_rows(bits.area, |row| bits.row(row))
    })
}

/// Copies out the barriers of `area`, which must lie on the grid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mnk_grid_read_barriers(
    grid: *const mnk_grid,
    area: *const Rect,
    out: *mut u8,
    row_stride: size_t,
) -> mnk_status {
    // SAFETY: the calling rules vouch for the pointers.
    guard_ok(|| unsafe {
        let grid = &borrow(grid, "grid")?.0;
        Raster::new(grid.layout(), area, out, row_stride, "out")?.fill(|run| grid.barrier_row(run));
        Ok(())
    })
}

/// Bars the step between (x, y) and its neighbour in `direction` both ways if `is_there` is 1, and
/// clears both if it is 0. The neighbour may be off the grid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mnk_grid_set_thin_wall(
    grid: *mut mnk_grid,
    x: i32,
    y: i32,
    direction: u32,
    is_there: u32,
) -> mnk_status {
    guard_ok(|| {
        // SAFETY: the calling rules vouch for the pointer.
        let grid = &mut unsafe { borrow_mut(grid, "grid") }?.0;
        let side = variant(&Direction::ALL, direction, "direction")?;
        grid.set_thin_wall(Point::new(x, y), side, flag(is_there, "is_there")?)
    })
}

/// Bars every step that goes against the straight `direction`, and begins or ends in `area`. Steps
/// across that direction stay free. Where the area ran the opposite way it is turned round, but
/// thin walls and ledges stay.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mnk_grid_make_one_way(
    grid: *mut mnk_grid,
    area: *const Rect,
    direction: u32,
) -> mnk_status {
    // SAFETY: the calling rules vouch for the pointers.
    guard_ok(|| unsafe {
        let grid = &mut borrow_mut(grid, "grid")?.0;
        let area = optional(area, "area")?.copied().unwrap_or(grid.bounds());
        grid.make_one_way(area, variant(&Direction::ALL, direction, "direction")?)
    })
}

/// Puts a thin wall all round `area`, such as one of several floors that lie side by side.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mnk_grid_enclose(grid: *mut mnk_grid, area: *const Rect) -> mnk_status {
    // SAFETY: the calling rules vouch for the pointers.
    guard_ok(|| unsafe {
        let grid = &mut borrow_mut(grid, "grid")?.0;
        grid.enclose(optional(area, "area")?.copied().unwrap_or(grid.bounds()))
    })
}

/// Adds links, or changes the costs of those that are there. A cost of 0 removes one, and of
/// repeats the last stands.
///
/// After an error nothing has changed. `MNK_ERR_LIMIT` if the grid would have more than
/// `MNK_MAX_LINKS`, or if `count` is over four times that.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mnk_grid_set_links(
    grid: *mut mnk_grid,
    links: *const Link,
    count: size_t,
) -> mnk_status {
    // SAFETY: the calling rules vouch for the pointers.
    guard_ok(|| unsafe { borrow_mut(grid, "grid")?.0.set_links(slice(links, count, "links")?) })
}

/// Copies out all the links, ordered by the y and x of `from`, and then of `to`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mnk_grid_read_links(
    grid: *const mnk_grid,
    out: *mut Link,
    capacity: size_t,
    length: *mut size_t,
) -> mnk_status {
    // SAFETY: the calling rules vouch for the pointers.
    guard_ok(|| unsafe {
        let (grid, buffer) = (&borrow(grid, "grid")?.0, Buffer::new(out, capacity, length)?);
        buffer.write(grid.links()).map(drop)
    })
}
