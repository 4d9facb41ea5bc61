//! Grids from files, and weights from live ROS data.

use std::ffi::CStr;

use super::c_types::{c_char, c_void, size_t};
use super::convert::{variant, weight};
use super::grid::mnk_grid;
use super::guard::guard_ok;
use super::pointers::{Extensible, Raster, borrow, borrow_mut, construct, read_struct, slice};
use super::status::mnk_status;
use crate::error::fail;
use crate::{Grid, LoadOptions, Map, Rect, Result};

/// A CSV file or plain image holds weights, and is refused if it looks like a wall mask.
pub const MNK_WALL_MASK_UNSET: u32 = 0;
/// A CSV file or plain image only marks walls, as Tiled's exports do.
pub const MNK_WALL_MASK_ON: u32 = 1;
/// A CSV file or plain image holds weights, whatever it looks like.
pub const MNK_WALL_MASK_OFF: u32 = 2;

/// How a map or live ROS data becomes weights.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct mnk_load_options {
    /// `sizeof(mnk_load_options)`.
    pub struct_size: u32,
    /// The weight of open ground: 1 to 65,535. The default is 1. A cell to which ROS data gives a
    /// cost weighs this plus that cost. A CSV of weights is taken as it stands.
    pub free_weight: u32,
    /// The weight of cells that ROS data marks as unknown. The default is `MNK_BLOCKED`.
    pub unknown_weight: u32,
    /// One of `MNK_WALL_MASK_*`.
    pub wall_mask: u32,
}

// SAFETY: all members are `u32`.
unsafe impl Extensible for mnk_load_options {
    const FIRST_SIZE: usize = 16;
}

unsafe fn load_options(options: *const mnk_load_options) -> Result<LoadOptions> {
    // SAFETY: the calling rules vouch for the pointers.
    let given = unsafe { read_struct(options, "options") }?;
    let options = LoadOptions::default()
        .free_weight(weight(given.free_weight, "options.free_weight")?.max(1))
        .unknown_weight(weight(given.unknown_weight, "options.unknown_weight")?);
    let choices = [options, options.wall_mask(true), options.wall_mask(false)];
    variant(&choices, given.wall_mask, "options.wall_mask")
}

/// Loads a map: a ROS map_server YAML, a PNG, PGM or BMP image, CSV or TSV, a Moving AI `.map`, or
/// rows of `#` and `.`. docs/formats.md has the rules and limits of each.
///
/// Row 0 is the top row, except in a ROS map: there it is the bottom row, and the grid carries the
/// map's frame in metres. `MNK_ERR_IO` if the file cannot be read, `MNK_ERR_FORMAT` if it is broken
/// or ambiguous, and `MNK_ERR_LIMIT` if it is too large. A build without the feature `formats`
/// reads only the last two kinds, and gives `MNK_ERR_UNSUPPORTED` for the rest.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mnk_grid_load(
    utf8_path: *const c_char,
    options: *const mnk_load_options,
    out: *mut *mut mnk_grid,
) -> mnk_status {
    // SAFETY: the calling rules vouch for the pointers.
    guard_ok(|| unsafe {
        construct(out, || {
            borrow(utf8_path, "utf8_path")?;
            let Ok(path) = CStr::from_ptr(utf8_path).to_str() else {
                fail!(Argument, "utf8_path is not UTF-8");
            };
            Grid::load(path, load_options(options)?).map(mnk_grid)
        })
    })
}

/// As `mnk_grid_load`, from the `size` bytes of a file. It opens none, so a ROS map needs
/// `mnk_grid_load_ros_memory`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mnk_grid_load_memory(
    data: *const c_void,
    size: size_t,
    options: *const mnk_load_options,
    out: *mut *mut mnk_grid,
) -> mnk_status {
    // SAFETY: the calling rules vouch for the pointers.
    guard_ok(|| unsafe {
        construct(out, || {
            let data = slice(data.cast(), size, "data")?;
            Map::from_memory(data, load_options(options)?).map(|map| mnk_grid(map.grid))
        })
    })
}

/// As `mnk_grid_load`, from the bytes of a ROS map's two files. The YAML's `image` key is not used.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mnk_grid_load_ros_memory(
    yaml: *const c_void,
    yaml_size: size_t,
    image: *const c_void,
    image_size: size_t,
    options: *const mnk_load_options,
    out: *mut *mut mnk_grid,
) -> mnk_status {
    // SAFETY: the calling rules vouch for the pointers.
    guard_ok(|| unsafe {
        construct(out, || {
            let yaml = slice(yaml.cast(), yaml_size, "yaml")?;
            let image = slice(image.cast(), image_size, "image")?;
            Map::from_ros_memory(yaml, image, load_options(options)?).map(|map| mnk_grid(map.grid))
        })
    })
}

/// Sets the weights of `area` from the `data` of a `nav_msgs/OccupancyGrid`, or of an update to one.
///
/// 0 to 99 weigh `free_weight` plus that value, -1 is unknown, and the rest are blocked. `data`
/// starts at the area's first cell. Only cells that change count as edits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mnk_grid_write_occupancy(
    grid: *mut mnk_grid,
    area: *const Rect,
    data: *const i8,
    row_stride: size_t,
    options: *const mnk_load_options,
) -> mnk_status {
    // SAFETY: the calling rules vouch for the pointers.
    guard_ok(|| unsafe {
        let weights = load_options(options)?.occupancy_weights()?;
        write_through(&weights, grid, area, (data.cast(), "data"), row_stride)
    })
}

/// Sets the weights of `area` from the bytes of a Nav2 costmap.
///
/// 0 to 252 weigh `free_weight` plus that cost, 253 and 254 are blocked, and 255 is unknown.
/// `costs` starts at the area's first cell. Only cells that change count as edits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mnk_grid_write_costmap(
    grid: *mut mnk_grid,
    area: *const Rect,
    costs: *const u8,
    row_stride: size_t,
    options: *const mnk_load_options,
) -> mnk_status {
    // SAFETY: the calling rules vouch for the pointers.
    guard_ok(|| unsafe {
        let weights = load_options(options)?.costmap_weights()?;
        write_through(&weights, grid, area, (costs, "costs"), row_stride)
    })
}

unsafe fn write_through(
    weights: &[u16; 256],
    grid: *mut mnk_grid,
    area: *const Rect,
    (bytes, name): (*const u8, &str),
    row_stride: size_t,
) -> Result<()> {
    // SAFETY: the calling rules vouch for the pointers.
    let grid = &mut unsafe { borrow_mut(grid, "grid") }?.0;
    // SAFETY: likewise.
    let rows = unsafe { Raster::new(grid.layout(), area, bytes, row_stride, name) }?;
    grid.edit_from_rows(rows.area, |row| rows.row(row), |byte| weights[usize::from(byte)]);
    Ok(())
}
