//! Live ROS data.

use moonnavkit::{ErrorKind, Field, FieldOptions, Goal, Grid, LoadOptions, Point, Rect};

use crate::helpers::{assert_error, rows};

#[test]
fn occupancy_and_costs_become_weights() {
    let (mut grid, options) = (Grid::new(6, 1).unwrap(), LoadOptions::default());
    let (occupancy, costs) = ([0, 1, 99, 100, -2, -1], [0, 1, 252, 253, 254, 255]);
    grid.write_occupancy(grid.bounds(), &occupancy, 0, options).unwrap();
    assert_eq!(rows(&grid), [[1, 2, 100, 0, 0, 0]]);
    grid.write_costmap(grid.bounds(), &costs, 0, options.unknown_weight(7)).unwrap();
    assert_eq!(rows(&grid), [[1, 2, 253, 0, 0, 7]]);
    grid.write_costmap(grid.bounds(), &costs, 0, options.free_weight(65_500)).unwrap();
    assert_eq!(rows(&grid), [[65_500, 65_501, 65_535, 0, 0, 0]]);
    assert_error(grid.write_occupancy(grid.bounds(), &[0; 5], 0, options), ErrorKind::Buffer, "6");
}

#[test]
fn a_window_and_a_repair_reroute() {
    let (mut grid, options) = (Grid::new(4, 3).unwrap(), LoadOptions::default());
    let mut field = Field::build(&grid, &[Goal::new(3, 0)], FieldOptions::default()).unwrap();
    let costmap = [9, 254, 0, 9, 9, 254, 0, 9, 9, 9, 9, 9];
    grid.write_costmap(Rect::new(1, 0, 2, 2), &costmap[1..], 4, options).unwrap();
    field.repair(&grid).unwrap();
    assert_eq!(field.cost(Point::new(0, 0)).unwrap(), Some(7));

    grid.write_occupancy(Rect::new(1, 0, 2, 2), &[100, 0, 9, 100, 0], 3, options).unwrap();
    assert!(field.is_current(&grid), "the same weights again are no edit");
}
