//! Shapes and obstacles.

use super::c_types::size_t;
use super::convert::weight;
use super::frame::{mnk_position, positions};
use super::grid::mnk_grid;
use super::guard::guard_ok;
use super::pointers::{borrow, borrow_mut, construct, free};
use super::status::mnk_status;
use crate::Obstacles;
use crate::error::fail;

/// Shapes that block or weight the cells under them, and leave no trace when they move or go.
pub struct mnk_obstacles(Obstacles);

/// Gives the cells under a circle one weight, as `mnk_grid_fill_polygon` does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mnk_grid_fill_circle(
    grid: *mut mnk_grid,
    x: f64,
    y: f64,
    radius: f64,
    weight: u32,
) -> mnk_status {
    // SAFETY: the calling rules vouch for the pointer.
    unsafe { mnk_grid_fill_polygon(grid, &mnk_position { x, y }, 1, radius, weight) }
}

/// Gives one weight to the cells under a polygon that is widened by `radius`. Both are in the units of
/// the frame, and may leave the grid. One point makes a circle, and two a line or a capsule.
///
/// `MNK_BLOCKED` takes every cell that the shape overlaps, so that no body enters it. Another weight
/// takes the cells whose centres are in it. A polygon may be concave, and where it crosses itself the
/// even-odd rule holds. `MNK_ERR_LIMIT` for a shape that is over a billion cells away.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mnk_grid_fill_polygon(
    grid: *mut mnk_grid,
    points: *const mnk_position,
    count: size_t,
    radius: f64,
    weight: u32,
) -> mnk_status {
    // SAFETY: the calling rules vouch for the pointers.
    guard_ok(|| unsafe {
        let (grid, points) =
            (&mut borrow_mut(grid, "grid")?.0, positions(points, count, "points")?);
        grid.fill_polygon(points, radius, self::weight(weight, "weight")?)
    })
}

/// Makes an empty set of obstacles.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mnk_obstacles_new(out: *mut *mut mnk_obstacles) -> mnk_status {
    // SAFETY: the calling rules vouch for the pointer.
    guard_ok(|| unsafe { construct(out, || Ok(mnk_obstacles(Obstacles::new()))) })
}

/// Frees a set of obstacles.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mnk_obstacles_free(obstacles: *mut mnk_obstacles) {
    // SAFETY: the calling rules vouch for the pointer.
    unsafe { free(obstacles) }
}

/// Adds an obstacle under a key of your choice, or replaces the one that has it. Its shape and the
/// cells that it covers are those of `mnk_grid_fill_polygon`. With no points, it is removed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mnk_obstacles_set(
    obstacles: *mut mnk_obstacles,
    key: u64,
    points: *const mnk_position,
    count: size_t,
    radius: f64,
    weight: u32,
) -> mnk_status {
    // SAFETY: the calling rules vouch for the pointers.
    guard_ok(|| unsafe {
        let obstacles = &mut borrow_mut(obstacles, "obstacles")?.0;
        match (positions(points, count, "points")?, self::weight(weight, "weight")?) {
            ([], _) => obstacles.remove(key),
            (points, weight) => obstacles.set(key, points, radius, weight),
        }
    })
}

/// Makes `view` a copy of `base` with the obstacles on it. The two are different grids of one size.
///
/// Where obstacles overlap, one that blocks wins, and then the greatest weight. That weight less 1 is
/// added to the ground's. As in `mnk_grid_follow`, the work and the edits follow what has changed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mnk_obstacles_apply(
    obstacles: *mut mnk_obstacles,
    base: *const mnk_grid,
    view: *mut mnk_grid,
) -> mnk_status {
    // SAFETY: the calling rules vouch for the pointers, and the two grids are not one.
    guard_ok(|| unsafe {
        if !base.is_null() && std::ptr::eq(base, view) {
            fail!(Argument, "view and base are the same grid");
        }
        let obstacles = &mut borrow_mut(obstacles, "obstacles")?.0;
        obstacles.apply(&borrow(base, "base")?.0, &mut borrow_mut(view, "view")?.0)
    })
}
