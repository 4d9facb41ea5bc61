//! C's own types. They are `libc`'s, except on the one target that has no C library.

#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
pub(super) use libc::{c_char, c_void, size_t};
#[cfg(all(target_family = "wasm", target_os = "unknown"))]
pub(super) use std::{ffi::c_char, ffi::c_void, primitive::usize as size_t};
