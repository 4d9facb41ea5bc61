use moonnavkit::{BLOCKED, Frame, Grid, HeightOptions, Point};

use crate::common::{cells, seeds};

/// `#` is a wall. Between two cells, `|` bars both ways, and `<` or `>` shows the one that is left.
fn drawn(heights: &[f32], options: HeightOptions) -> String {
    let mut grid = Grid::new(heights.len() as i32, 1).unwrap();
    grid.apply_heights(heights, options).unwrap();
    let bars =
        |x: i32, bit: u8| usize::from(grid.barriers(Point::new(x, 0)).unwrap_or(0) & bit != 0);
    let draw = |cell: Point| {
        let ground = if grid.weight(cell) == Some(BLOCKED) { "#" } else { "." };
        ground.to_owned() + ["", "<", ">", "|"][bars(cell.x, 1) + 2 * bars(cell.x + 1, 2)]
    };
    cells(grid.bounds()).map(draw).collect()
}

#[test]
fn slopes_steps_cliffs_and_drops_are_told_apart() {
    let legs = HeightOptions::default().max_slope(0.5).step_height(0.8).max_drop(2.0);
    assert_eq!(drawn(&[0.0, 0.0, 0.5, 1.0, 1.5, 1.5], legs), "......");
    assert_eq!(drawn(&[0.0, 0.0, 0.6, 1.2, 1.8, 1.8], legs), "..##..");
    assert_eq!(drawn(&[0.0, 0.0, 0.8, 0.8, 2.0, 2.0, 5.0, 5.0, 3.0, 3.0], legs), "....<..|..>..");
    assert_eq!(drawn(&[0.0, 0.4, 0.8, 1.9, 2.3, 2.7], legs), "......", "a step on a slope");
    assert_eq!(drawn(&[0.0, 0.0, f32::NAN, 7.0, 7.0], legs), "..#..");
    assert_eq!(
        drawn(&[0.0, 0.9, 0.1, 0.9, 0.9], HeightOptions::default()),
        ".....",
        "rough ground"
    );
}

#[test]
fn a_plane_is_open_up_to_the_limit_whichever_way_it_tilts_and_its_height_is_exact() {
    for (seed, mut rng) in seeds(60) {
        let (slope, (sine, cosine), size) =
            (rng.f64() * 2.0, (rng.f64() * 7.0).sin_cos(), 0.2 + rng.f64());
        let plane = |[x, y]: [f64; 2]| (slope * (x * cosine + y * sine)) as f32;
        let mut grid = Grid::new(9, 7).unwrap();
        grid.set_frame(Frame::new([-2.0, 1.0], size).unwrap());
        let heights: Vec<f32> =
            cells(grid.bounds()).map(|cell| plane(grid.frame().cell_to_world(cell))).collect();
        for _ in 0..30 {
            let at = [-2.0 + 9.0 * size * rng.f64(), 1.0 + 7.0 * size * rng.f64()];
            assert!(
                (grid.height_at(&heights, at).unwrap() - plane(at)).abs() < 1e-4,
                "seed {seed}"
            );
        }
        grid.apply_heights(&heights, HeightOptions::default()).unwrap();
        let weight = if slope <= 1.001 { 1 } else { BLOCKED };
        assert!(cells(grid.bounds()).all(|cell| grid.weight(cell) == Some(weight)), "seed {seed}");
        assert!(!grid.has_barriers() && grid.height_at(&heights, [-3.0, 2.0]).unwrap().is_nan());
    }
}

#[test]
fn bad_heights_are_refused_and_change_nothing() {
    let mut grid = Grid::new(2, 1).unwrap();
    let mut refusal =
        |heights: &[f32], options| grid.apply_heights(heights, options).unwrap_err().to_string();
    assert!(refusal(&[0.0], HeightOptions::default()).contains("has 1 items"));
    assert!(refusal(&[f32::NAN, f32::INFINITY], HeightOptions::default()).contains("heights[1]"));
    assert!(refusal(&[f32::NAN; 2], HeightOptions::default().max_drop(-1.0)).contains("max_drop"));
    assert_eq!(grid.weight(Point::new(0, 0)), Some(1));
}
