//! Grids from files.

use std::ffi::CStr;

use libc::c_char;

use super::grid::mnk_grid;
use super::pointers::{Extensible, borrow, construct, read_struct};
use super::status::{guard_ok, mnk_status};
use crate::error::fail;
use crate::{Grid, LoadOptions, Result};

/// How to read a map.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct mnk_load_options {
    /// `sizeof(mnk_load_options)`.
    pub struct_size: u32,
    /// The weight of open ground: 1 to 65,535. The default is 1.
    pub free_weight: u32,
}

// SAFETY: all members are `u32`.
unsafe impl Extensible for mnk_load_options {
    const FIRST_SIZE: usize = 8;
}

unsafe fn load_options(options: *const mnk_load_options) -> Result<LoadOptions> {
    // SAFETY: the calling rules vouch for the pointers.
    let options = unsafe { read_struct(options, "options") }?;
    let free_weight = super::convert::weight(options.free_weight, "options.free_weight")?;
    Ok(LoadOptions::default().free_weight(free_weight.max(1)))
}

/// Loads a Moving AI `.map` file.
///
/// `MNK_ERR_IO` if it cannot be read, `MNK_ERR_FORMAT` with the line if it is broken, and
/// `MNK_ERR_LIMIT` if it is too large.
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
