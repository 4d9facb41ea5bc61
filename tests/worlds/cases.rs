//! Small worlds with known answers, on every back end.

use moonnavkit::{
    Backend, Corners, Direction, ErrorKind, Field, FieldOptions, Goal, Grid, HexLayout, Link,
};
use moonnavkit::{Crowd, CrowdOptions, Movement, Point, Rect, Step, Ties, UNREACHABLE};

use crate::common::*;

fn fields(grid: &Grid, goals: &[Goal], options: FieldOptions) -> Vec<Field> {
    let build = |backend| Field::build(grid, goals, options.backend(backend)).unwrap();
    Backend::available().map(build).collect()
}

fn costs(field: &Field) -> Vec<u32> {
    contents(field).unwrap().cells.iter().map(|cell| cell.0).collect()
}

fn link(from: (i32, i32), to: (i32, i32), cost: u32) -> Link {
    Link::new(from.into(), to.into(), cost)
}

#[test]
fn a_range_pays_for_the_cells_that_it_enters() {
    let (grid, goals) = drawn("G.5");
    for field in fields(&grid, &goals, FieldOptions::default().outward(true)) {
        assert_eq!(costs(&field), [0, 1, 6]);
    }
}

#[test]
fn a_ledge_is_not_climbed() {
    let (mut grid, goals) = drawn("G../...");
    let ledge = Point::new(1, 0);
    grid.set_barriers(ledge, Direction::MinusX.bit()).unwrap();
    for field in fields(&grid, &goals, FieldOptions::default()) {
        assert_eq!(
            (field.cost(ledge), field.next(ledge)),
            (Ok(Some(3)), Ok(Step::To(Point::new(1, 1))))
        );
    }
    for field in fields(&grid, &goals, FieldOptions::default().outward(true)) {
        assert_eq!(field.cost(ledge), Ok(Some(1)));
    }
}

#[test]
fn no_diagonal_leaks_through_a_thin_wall() {
    let (mut grid, goals) = drawn("G./..");
    grid.write_barriers(grid.bounds(), &[1, 2, 1, 2], 0).unwrap();
    for corners in [Corners::BothOpen, Corners::OneOpen, Corners::Ignore] {
        let options = FieldOptions::default().movement(Movement::EightWay).corners(corners);
        for field in fields(&grid, &goals, options) {
            assert_eq!(costs(&field), [0, UNREACHABLE, 70, UNREACHABLE]);
        }
    }
}

#[test]
fn links_do_not_keep_each_other_alive() {
    let (mut grid, goals) = drawn("G.#...");
    grid.set_links(&[link((1, 0), (3, 0), 2), link((3, 0), (1, 0), 2)]).unwrap();
    let built = fields(&grid, &goals, FieldOptions::default());
    grid.set_weight(Point::new(0, 0), 0).unwrap();
    for mut field in built {
        assert_eq!(field.cost(Point::new(5, 0)), Ok(Some(5)));
        let route: Vec<i32> = field.path(Point::new(5, 0)).unwrap().map(|cell| cell.x).collect();
        assert_eq!(route, [5, 4, 3, 1, 0]);
        field.repair(&grid).unwrap();
        assert_eq!(field.info().reachable_cells, 0);
    }
}

#[test]
fn hex_is_not_eight_way() {
    let (grid, goals) = drawn("G../.../...");
    for field in fields(&grid, &goals, FieldOptions::default().movement(Movement::Hex)) {
        assert_eq!(costs(&field), [0, 1, 2, 1, 2, 3, 2, 2, 3]);
    }
}

#[test]
fn links_tie_after_directions_and_by_the_next_cell() {
    let (mut grid, goals) = drawn(".G.#./#.###");
    let from = (4, 0);
    grid.set_links(&[
        link(from, (1, 1), 1),
        link(from, (2, 0), 1),
        link(from, (0, 0), 1),
        link((0, 0), (1, 0), 1),
    ])
    .unwrap();
    for field in fields(&grid, &goals, FieldOptions::default()) {
        let mut steps = [Step::NotFound];
        field.next_batch(&[from.into()], &mut steps).unwrap();
        assert_eq!(steps, [Step::To(Point::new(0, 0))]);
        let codes: Vec<u8> = contents(&field).unwrap().cells.iter().map(|cell| cell.2).collect();
        assert_eq!(codes[..5], [0, 254, 1, 255, 253]);
    }
}

#[test]
fn json_shows_barriers_links_and_what_kind_a_field_is() {
    let (mut grid, goals) = drawn("G#3");
    grid.set_links(&[link((0, 0), (2, 0), 7)]).unwrap();
    grid.set_barriers(Point::new(2, 0), 5).unwrap();
    let links = r#"[{"from":{"x":0,"y":0},"to":{"x":2,"y":0},"cost":7}]"#;
    let expected =
        format!(r#"{{"width":3,"height":1,"weights":[1,0,3],"barriers":[0,0,5],"links":{links}}}"#);
    assert_eq!(grid.json().to_string(), expected);
    let options = FieldOptions::default().movement(Movement::Hex).hex_layout(HexLayout::Axial);
    let json =
        Field::build(&grid, &goals, options.outward(true)).unwrap().json().unwrap().to_string();
    let end = r#""next":[null,null,0],"target":[0,null,0],"hex_layout":"axial","outward":true}"#;
    assert!(json.ends_with(end), "{json}");
}

#[test]
fn options_that_conflict_are_refused() {
    let options = FieldOptions::default();
    for (options, cause) in [
        (options.movement(Movement::AnyAngle).outward(true), "outward"),
        (options.ties(Ties::QueueOrder).outward(true), "outward"),
        (options.ties(Ties::QueueOrder).movement(Movement::Hex), "queue order"),
        (options.movement(Movement::Hex).step_costs(2, 3), "8-way"),
    ] {
        let error = Field::new(options).unwrap_err();
        assert!(
            error.kind() == ErrorKind::Argument && error.to_string().contains(cause),
            "{error}"
        );
    }
}

#[test]
fn nothing_is_steered_along_a_hex_or_outward_field() {
    let (grid, goals) = drawn("G..");
    let options = FieldOptions::default();
    for (options, cause) in
        [(options.movement(Movement::Hex), "hex"), (options.outward(true), "outward")]
    {
        let field = Field::build(&grid, &goals, options).unwrap();
        let mut crowd = Crowd::new(CrowdOptions::default()).unwrap();
        for error in [
            field.steer(grid.frame(), [[0.5; 2]], |&at| at, |_, _| {}).unwrap_err(),
            field.way_in(&grid, Point::new(1, 0), 3).unwrap_err(),
            crowd.step(&grid, &[&field], &mut [], 0.1).unwrap_err(),
        ] {
            assert!(
                error.kind() == ErrorKind::Unsupported && error.to_string().contains(cause),
                "{error}"
            );
        }
    }
}

#[test]
fn a_one_way_aisle_is_walked_one_way_and_crossed_freely() {
    let mut grid = Grid::new(5, 3).unwrap();
    grid.make_one_way(Rect::new(1, 1, 3, 1), Direction::PlusX).unwrap();
    let cost = |from: (i32, i32), to: (i32, i32)| {
        let field = Field::build(&grid, &[Point::from(to).into()], FieldOptions::default());
        field.unwrap().cost(from.into()).unwrap()
    };
    assert_eq!(
        [cost((0, 1), (4, 1)), cost((4, 1), (0, 1)), cost((2, 0), (2, 2))],
        [4, 6, 2].map(Some)
    );
}

fn all_barriers(grid: &Grid) -> Vec<Option<u8>> {
    cells(grid.bounds()).map(|cell| grid.barriers(cell)).collect()
}

#[test]
fn an_aisle_that_is_turned_round_is_as_if_made_that_way_and_keeps_its_thin_walls() {
    for (seed, mut rng) in seeds(300) {
        let mut turned = Grid::new(rng.i32(1..40), rng.i32(1..40)).unwrap();
        let (aisle, way) = (random_area(&mut rng, &turned, 20), rng.usize(..4));
        for _ in 0..6 {
            let (cell, side) = (random_cell(&mut rng, &turned), rng.usize(..4));
            if turned.weight(step(cell, Direction::ALL[side])).is_some() {
                turned.set_thin_wall(cell, Direction::ALL[side], true).unwrap();
            }
        }
        let mut fresh = turned.try_clone().unwrap();
        fresh.make_one_way(aisle, Direction::ALL[way]).unwrap();
        turned.make_one_way(aisle, Direction::ALL[way ^ 1]).unwrap();
        turned.make_one_way(aisle, Direction::ALL[way]).unwrap();
        assert_eq!(all_barriers(&turned), all_barriers(&fresh), "seed {seed}");
    }
}

fn step(cell: Point, direction: Direction) -> Point {
    Point::new(cell.x + direction.offset().0, cell.y + direction.offset().1)
}

#[test]
fn a_one_way_aisle_opens_no_ledge_and_no_other_aisle() {
    let mut grid = Grid::new(9, 9).unwrap();
    grid.set_barriers(Point::new(2, 4), Direction::MinusX.bit()).unwrap();
    grid.make_one_way(Rect::new(0, 3, 9, 1), Direction::PlusX).unwrap();
    grid.make_one_way(Rect::new(6, 0, 1, 9), Direction::PlusY).unwrap();
    let before = all_barriers(&grid);
    grid.make_one_way(Rect::new(0, 4, 9, 1), Direction::MinusX).unwrap();
    for (before, after) in before.into_iter().flatten().zip(all_barriers(&grid)) {
        assert_eq!(after.unwrap() & before, before);
    }

    grid.make_one_way(Rect::new(0, 3, 9, 1), Direction::MinusX).unwrap();
    let crossing = grid.barriers(Point::new(6, 3)).unwrap();
    let against = [Direction::MinusY, Direction::PlusXMinusY, Direction::MinusXMinusY];
    assert!(against.iter().all(|way| crossing & way.bit() != 0));
    assert_eq!(crossing & Direction::MinusX.bit(), 0);
}

#[test]
fn nothing_enters_or_leaves_an_enclosed_floor() {
    for (seed, mut rng) in seeds(100) {
        let mut grid = Grid::new(20, 20).unwrap();
        let floor = random_area(&mut rng, &grid, 18);
        grid.enclose(floor).unwrap();
        let options = crate::world::Steps::random(&mut rng).for_field().outward(rng.bool());
        let field = Field::build(&grid, &[Goal::new(floor.x, floor.y)], options).unwrap();
        assert_eq!(field.info().reachable_cells as i32, floor.width * floor.height, "seed {seed}");
    }
}
