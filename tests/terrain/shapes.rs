use fastrand::Rng;
use moonnavkit::{
    BLOCKED, ErrorKind, Field, FieldOptions, Frame, Goal, Grid, Movement, Obstacles, Point,
};

use crate::common::{cells, random_area, seeds};

type Place = [f64; 2];

fn turned_grid(rng: &mut Rng) -> Grid {
    let (mut grid, (sine, cosine)) = (Grid::new(37, 29).unwrap(), (rng.f64() * 7.0).sin_cos());
    let frame = Frame::new([100.0, -40.0], 0.1 + rng.f64()).unwrap();
    grid.set_frame(frame.with_rotation(cosine, sine).unwrap());
    grid
}

/// In cells.
fn random_shape(rng: &mut Rng) -> (Vec<Place>, f64) {
    let (middle, reach) =
        ([rng.f64() * 37.0, rng.f64() * 29.0], rng.choice([2.0, 12.0, 60.0]).unwrap());
    let points =
        (0..rng.u8(1..8)).map(|_| middle.map(|it| it + reach * (rng.f64() - 0.5))).collect();
    (points, rng.choice([0.0, 0.0, 0.3, 4.0]).unwrap())
}

fn in_world(grid: &Grid, (points, radius): &(Vec<Place>, f64)) -> (Vec<Place>, f64) {
    let frame = grid.frame();
    let ([left, top], [cosine, sine], size) = (frame.origin(), frame.rotation(), frame.cell_size());
    let place = |&[x, y]: &Place| {
        [left + size * (x * cosine - y * sine), top + size * (x * sine + y * cosine)]
    };
    (points.iter().map(place).collect(), radius * size)
}

/// It is negative inside.
fn distance_to((points, radius): &(Vec<Place>, f64), [x, y]: Place) -> f64 {
    let (mut least, mut is_inside) = (f64::MAX, false);
    for (&[x0, y0], &[x1, y1]) in points.iter().zip(points.iter().cycle().skip(1)) {
        let (across, down) = (x1 - x0, y1 - y0);
        let share = (((x - x0) * across + (y - y0) * down)
            / (across * across + down * down).max(1e-30))
        .clamp(0.0, 1.0);
        least = least.min((x0 + share * across - x).hypot(y0 + share * down - y));
        is_inside ^= (y0 > y) != (y1 > y) && x < x0 + across * (y - y0) / down;
    }
    (if is_inside { -least } else { least }) - radius
}

#[test]
fn a_wall_takes_the_cells_that_it_overlaps_and_a_weight_those_whose_centres_it_holds() {
    for (seed, mut rng) in seeds(120) {
        let (mut grid, shape, weight) =
            (turned_grid(&mut rng), random_shape(&mut rng), rng.choice([BLOCKED, 9]).unwrap());
        let (points, radius) = in_world(&grid, &shape);
        grid.fill_polygon(&points, radius, weight).unwrap();
        for cell in cells(grid.bounds()) {
            let at =
                |[x, y]: Place| distance_to(&shape, [f64::from(cell.x) + x, f64::from(cell.y) + y]);
            let (gap, doubt) = match at([0.5, 0.5]) {
                gap if weight != BLOCKED || gap.abs() > 1.0 => (gap, 0.006),
                _ => {
                    let samples = (0..17 * 17)
                        .map(|it| [it % 17, it / 17].map(|it| 0.01 + 0.98 * f64::from(it) / 16.0));
                    (samples.map(at).fold(f64::MAX, f64::min), 0.06)
                }
            };
            let is_filled = grid.weight(cell) == Some(weight);
            assert!(
                if is_filled { gap < doubt } else { gap > 0.0 },
                "seed {seed}: {cell:?} is {gap} away"
            );
        }
    }
}

#[test]
fn a_box_on_the_lines_takes_only_its_cells_and_a_sheet_on_a_line_seals_it() {
    let mut grid = Grid::new(8, 8).unwrap();
    grid.fill_polygon(&[[2.0, 2.0], [4.001, 2.0], [4.0, 5.0], [1.999, 5.0]], 0.0, BLOCKED).unwrap();
    assert_eq!(cells(grid.bounds()).filter(|&cell| grid.weight(cell) == Some(BLOCKED)).count(), 6);
    for sheet in [
        &[[6.0, -1.0], [6.0, 9.0]][..],
        &[[6.0, 0.0], [6.001, 0.0], [6.001, 8.0], [6.0, 8.0]],
        &[[0.0, 8.0], [8.0, 0.0]],
    ] {
        let mut grid = Grid::new(8, 8).unwrap();
        grid.fill_polygon(sheet, 0.0, BLOCKED).unwrap();
        let field = Field::build(
            &grid,
            &[Goal::new(0, 0)],
            FieldOptions::default().movement(Movement::EightWay),
        );
        assert_eq!(field.unwrap().cost(Point::new(7, 7)), Ok(None));
    }
}

#[test]
fn a_bad_shape_is_refused_by_name() {
    let mut grid = Grid::new(8, 8).unwrap();
    let error = grid.fill_polygon(&[[1.0, 1.0], [f64::NAN, 1.0]], 0.0, 1).unwrap_err();
    assert!(error.to_string().contains("points[1]"));
    assert_eq!(grid.fill_circle([1e300, 0.0], 1.0, 1).unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn obstacles_that_come_move_and_go_leave_what_drawing_them_afresh_gives() {
    for (seed, mut rng) in seeds(25) {
        let (mut level, mut obstacles) = (turned_grid(&mut rng), Obstacles::new());
        let (mut walked, mut kept) = (level.try_clone().unwrap(), [const { None }; 6]);
        for _ in 0..30 {
            let key = rng.usize(..kept.len());
            match rng.u8(..10) {
                0 => level.set_frame(turned_grid(&mut rng).frame()),
                1 | 2 => level.fill(random_area(&mut rng, &level, 9), rng.u16(..3)).unwrap(),
                3 | 4 => (kept[key], ()) = (None, obstacles.remove(key as u64).unwrap()),
                _ => {
                    let ((points, radius), weight) =
                        (in_world(&level, &random_shape(&mut rng)), rng.u16(..4) * 3);
                    obstacles.set(key as u64, &points, radius, weight).unwrap();
                    kept[key] = Some((points, radius, weight));
                }
            }
            if rng.bool() {
                continue;
            }
            obstacles.apply(&level, &mut walked).unwrap();
            let [mut overlay, mut expected] = [(); 2].map(|()| Grid::new(37, 29).unwrap());
            overlay.set_frame(level.frame());
            for weight in [3, 6, 9, BLOCKED] {
                for (points, radius, _) in kept.iter().flatten().filter(|it| it.2 == weight) {
                    overlay.fill_polygon(points, *radius, weight).unwrap();
                }
            }
            expected.follow(&level, &[], Some(&overlay)).unwrap();
            assert!(
                cells(level.bounds()).all(|cell| walked.weight(cell) == expected.weight(cell)),
                "seed {seed}"
            );
        }
    }
}
