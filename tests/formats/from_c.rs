//! Loading through the C ABI.

use crate::c;

#[test]
fn the_loaders_and_conversions_work_from_c() {
    let expected = if cfg!(feature = "formats") { "all formats\n" } else { "text maps only\n" };
    assert_eq!(c::run("tests/formats/loading.c"), expected);
}

#[test]
#[cfg_attr(not(feature = "formats"), ignore = "needs the feature formats")]
fn the_warehouse_robot_changes_dock_when_a_pallet_falls() {
    let output = c::run("examples_c/warehouse_robot.c");
    let (before, after) = output.split_once("With a pallet").unwrap();
    assert!(before.contains("12.025  11.225\n") && after.contains("12.025  11.225\n"), "{output}");
    assert!(before.contains("15.525   0.225\nThat is 13.") && before.contains("south"), "{output}");
    assert!(after.contains("-0.475   3.225\nThat is 1") && after.contains("west"), "{output}");
}
