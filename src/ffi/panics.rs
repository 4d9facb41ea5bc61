//! Tests of what a C caller sees after a panic.

use std::ffi::CStr;
use std::process::Command;
use std::{env, panic, ptr};

use super::field::{mnk_field, mnk_field_build};
use super::grid::mnk_grid;
use super::query::mnk_field_next;
use super::status::{MNK_ERR_INTERNAL, MNK_OK, mnk_last_error};
use super::update::mnk_field_repair;
use crate::fault::VISITS_LEFT;
use crate::{BLOCKED, Field, FieldOptions, Goal, Grid, Point, Rect};

const GOALS: [Goal; 2] = [Goal::new(1, 1), Goal::new(60, 40)];

fn build(grid: &Grid) -> Field {
    Field::build(grid, &GOALS, FieldOptions::default()).unwrap()
}

#[test]
fn a_panic_at_any_visit_is_an_error_from_which_the_field_recovers() {
    let mut grid = mnk_grid(Grid::new(64, 48).unwrap());
    let before = build(&grid.0);
    grid.0.fill(Rect::new(20, 0, 1, 40), BLOCKED).unwrap();
    let expected = build(&grid.0).checksum();

    for visits in 0.. {
        let (mut field, mut next) = (mnk_field(before.try_clone().unwrap()), Point::default());
        VISITS_LEFT.set(visits);
        // SAFETY: every pointer is to a live value.
        unsafe {
            let status = mnk_field_repair(&mut field, &grid);
            VISITS_LEFT.set(u64::MAX);
            if status == MNK_OK {
                return assert!(visits > 20, "the repair is too small to prove much");
            }
            assert_eq!(status, MNK_ERR_INTERNAL);
            let message = CStr::from_ptr(mnk_last_error()).to_str().unwrap();
            assert!(message.contains("fault.rs") && message.contains("planted"), "{message}");
            assert_eq!(mnk_field_next(&field, 5, 5, &mut next), MNK_ERR_INTERNAL);
            assert_eq!(mnk_field_repair(&mut field, &grid), MNK_OK);
        }
        assert_eq!(field.0.checksum(), expected, "after {visits} visits");
    }
}

#[test]
fn only_the_hosts_own_panics_are_printed() {
    if env::var_os("MNK_IS_HOST").is_some() {
        let (grid, mut out) = (mnk_grid(Grid::new(64, 48).unwrap()), ptr::dangling_mut());
        VISITS_LEFT.set(3);
        // SAFETY: every pointer is to a live value.
        let status = unsafe { mnk_field_build(&grid, GOALS.as_ptr(), 2, ptr::null(), &mut out) };
        assert!(status == MNK_ERR_INTERNAL && out.is_null());
        return assert!(panic::catch_unwind(|| panic!("the host's own")).is_err());
    }
    let host = Command::new(env::current_exe().unwrap())
        .args(["only_the_hosts_own_panics_are_printed", "--nocapture"])
        .env("MNK_IS_HOST", "1")
        .output()
        .unwrap();
    let printed = String::from_utf8_lossy(&host.stderr);
    assert!(host.status.success(), "{printed}");
    assert!(printed.contains("the host's own") && !printed.contains("planted"), "{printed}");
}
