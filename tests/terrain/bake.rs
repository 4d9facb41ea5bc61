use fastrand::Rng;
use moonnavkit::{
    AgentState, BLOCKED, Bake, BakeOptions, Command, ErrorKind, Field, FieldOptions, Frame, Grid,
    HeightOptions, Point, Rect, Simulation, UnitOptions,
};

use crate::common::{cells, seeds};
use crate::level::Scene;

const STEP: f32 = 0.3;

struct Baked {
    grid: Grid,
    heights: Vec<f32>,
    overpass: Option<Point>,
}

impl Baked {
    /// It is 24 units a side, in cells of a half.
    fn blank() -> Self {
        let mut grid = Grid::new(48, 48).unwrap();
        grid.set_frame(Frame::new([0.0, 0.0], 0.5).unwrap());
        Self { grid, heights: vec![0.0; 48 * 48], overpass: None }
    }

    fn of(scene: &mut Scene, max_drop: f32) -> Self {
        let mut baked = Self::blank();
        baked.bake(scene, Rect::new(0, 0, 48, 48), max_drop, usize::MAX);
        baked
    }

    fn bake(&mut self, scene: &mut Scene, area: Rect, max_drop: f32, budget: usize) {
        let legs = HeightOptions::default().step_height(STEP).max_drop(max_drop);
        let mut bake =
            Bake::new(&self.grid, area, BakeOptions::new([-9.0, 20.0], 1.8, legs)).unwrap();
        while !bake.step(scene, budget) {}
        self.overpass = bake.finish(&mut self.grid, &mut self.heights).unwrap();
    }

    fn has_way(&self, from: [f64; 2], to: [f64; 2]) -> bool {
        let [from, to] = [from, to].map(|at| self.grid.frame().world_to_cell(at).unwrap());
        let field = Field::build(&self.grid, &[to.into()], FieldOptions::default()).unwrap();
        field.cost(from).unwrap().is_some()
    }

    fn height_at(&self, at: [f64; 2]) -> f64 {
        self.grid.height_at(&self.heights, at).unwrap().into()
    }
}

fn flat(blocks: &[[[f64; 3]; 2]]) -> Scene {
    Scene::new(|_| 0.0, blocks)
}

/// Hills of up to 35 degrees, with rocks, posts and slabs overhead between x = 5 and 19.
fn hills(rng: &mut Rng) -> Scene {
    let [first, second] = [(); 2].map(|()| rng.f64() * 7.0);
    let ground = move |[x, y]: [f64; 2]| (x / 2.0 + first).sin() + 1.5 * (y / 3.0 + second).sin();
    let mut blocks = Vec::new();
    for _ in 0..9 {
        let ([x, y], side) = ([5.0 + 12.0 * rng.f64(), 22.0 * rng.f64()], 0.05 + 2.0 * rng.f64());
        let bottom = ground([x, y]) + rng.choice([-2.0, -2.0, 1.0, 4.5]).unwrap();
        blocks.push([[x, y, bottom], [x + side, y + side, bottom + 5.0]]);
    }
    Scene { floor: Some(-6.0), ..Scene::new(ground, &blocks) }
}

#[test]
fn units_cross_generated_hills_on_the_ground_and_outside_every_block() {
    for (seed, mut rng) in seeds(20) {
        let mut scene = hills(&mut rng);
        let baked = Baked::of(&mut scene, 0.0);
        let mut sim = Simulation::new(&baked.grid, Default::default()).unwrap();
        let starts: Vec<_> = (0..16).map(|it| [2.0, 3.0 + f64::from(it)]).collect();
        let units = sim.add(UnitOptions::new(0.4, 4.0), &starts).unwrap();
        sim.command(Command::move_to([22.0, 12.0]), &units).unwrap();
        for _ in 0..400 {
            sim.step(&baked.grid, 0.05).unwrap();
            for at @ [x, y] in sim.units().map(|unit| unit.position) {
                let ground = (scene.ground)(at);
                assert!((baked.height_at(at) - ground).abs() < 0.05, "seed {seed}: {at:?}");
                let body = [[x - 0.2, y - 0.2, ground + 0.8], [x + 0.2, y + 0.2, ground + 1.5]];
                assert!(!scene.blocks.iter().any(|it| it.touches(body[0], body[1])), "seed {seed}");
            }
        }
        assert!(sim.units().all(|unit| unit.state == AgentState::ARRIVED), "seed {seed}");
        assert_eq!(baked.overpass, None);
    }
}

#[test]
fn slices_and_areas_give_the_whole() {
    for (seed, mut rng) in seeds(10) {
        let (mut scene, mut parts) = (hills(&mut rng), Baked::blank());
        let (whole, x, y) = (Baked::of(&mut scene, 4.0), rng.i32(0..=48), rng.i32(0..=48));
        for area in
            [Rect::new(0, 0, x, 48), Rect::new(x, 0, 48 - x, y), Rect::new(x, y, 48 - x, 48 - y)]
        {
            parts.bake(&mut scene, area, 4.0, rng.usize(1..99));
        }
        let cell = |it: &Baked, cell| (it.grid.weight(cell), it.grid.barriers(cell));
        assert!(
            cells(whole.grid.bounds()).all(|at| cell(&whole, at) == cell(&parts, at)),
            "seed {seed}"
        );
        assert_eq!(whole.heights, parts.heights);
    }
}

#[test]
fn what_lies_across_the_way_is_passed_or_not_wherever_it_lies() {
    let (west, east) = ([2.0, 12.0], [22.0, 12.0]);
    // Each is how far it runs on, its bottom and its top; and whether it is passed eastwards and westwards.
    let cases = [
        ([30.0, -1.0, 0.25], [true, true]),
        ([30.0, -1.0, 0.45], [false, true]),
        ([30.0, -1.0, 1.9], [false, true]),
        ([30.0, -1.0, 2.5], [false, false]),
        ([0.0, -1.0, 3.0], [false, false]),
        ([0.1, -1.0, 0.6], [false, false]),
        ([3.0, 1.5, 3.0], [false, false]),
        ([3.0, 2.0, 3.0], [true, true]),
    ];
    for ([length, bottom, top], expected) in cases {
        for x in [10.0, 10.1, 10.25, 10.4] {
            let mut scene = flat(&[[[x, -9.0, bottom], [x + length, 99.0, top]]]);
            let baked = Baked::of(&mut scene, 2.0);
            assert_eq!(
                [baked.has_way(west, east), baked.has_way(east, west)],
                expected,
                "{length} {top} at {x}"
            );
            assert_eq!(Baked::of(&mut scene, 0.0).has_way(east, west), expected[0]);
        }
    }
}

#[test]
fn ramps_and_stairs_are_climbed_up_to_the_limit_and_a_wall_on_the_lines_takes_only_its_cells() {
    for (slope, length) in [(0.3, 6.0), (0.95, 6.0), (0.9, 0.5), (1.2, 6.0), (3.0, 1.0)] {
        for x in [10.0, 10.1, 10.25, 10.4] {
            let ramp = move |at: [f64; 2]| slope * (at[0] - x).clamp(0.0, length);
            let stairs = move |at| (ramp(at) / 0.18_f64).floor() * 0.18;
            assert_eq!(
                Baked::of(&mut Scene::new(ramp, &[]), 0.0).has_way([2.0; 2], [22.0; 2]),
                slope < 1.0,
                "{slope} {x}"
            );
            assert!(
                slope > 0.7
                    || Baked::of(&mut Scene::new(stairs, &[]), 0.0).has_way([2.0; 2], [22.0; 2])
            );
        }
    }
    let baked = Baked::of(&mut flat(&[[[10.0, 10.0, -1.0], [11.0, 12.0, 99.0]]]), 0.0);
    assert_eq!(
        cells(baked.grid.bounds()).filter(|&it| baked.grid.weight(it) == Some(BLOCKED)).count(),
        8
    );
}

#[test]
fn a_bridge_over_a_road_is_reported_and_a_doorway_is_not() {
    let valley = |[x, _]: [f64; 2]| ((x - 12.0).abs() - 3.0).clamp(0.0, 6.0) / 2.0;
    let baked = Baked::of(&mut Scene::new(valley, &[[[2.0, 10.0, 2.8], [22.0, 14.0, 3.0]]]), 0.0);
    assert!(baked.overpass.is_some_and(|cell| (20..28).contains(&cell.y)));
    assert_eq!(baked.height_at([12.0, 12.0]), 0.0);

    let wall = [
        [[10.0, -1.0, 0.0], [12.0, 10.0, 3.0]],
        [[10.0, 10.0, 2.2], [12.0, 13.0, 3.0]],
        [[10.0, 13.0, 0.0], [12.0, 25.0, 3.0]],
    ];
    let baked = Baked::of(&mut flat(&wall), 0.0);
    assert!(baked.overpass.is_none() && baked.has_way([2.0; 2], [22.0; 2]));
}

#[test]
fn a_bad_bake_is_refused() {
    let (mut grid, legs) =
        (Grid::new(4097, 4096).unwrap(), HeightOptions::default().step_height(STEP));
    let bake =
        |area, span, headroom| Bake::new(&grid, area, BakeOptions::new(span, headroom, legs));
    let one = Rect::new(0, 0, 1, 1);
    assert_eq!(bake(grid.bounds(), [0.0, 9.0], 2.0).unwrap_err().kind(), ErrorKind::Limit);
    assert!(bake(one, [3.0, 3.0], 2.0).unwrap_err().to_string().contains("bottom"));
    assert!(bake(one, [0.0, 3.0], 0.2).unwrap_err().to_string().contains("headroom"));
    let unfinished =
        bake(one, [0.0, 9.0], 2.0).unwrap().finish(&mut grid, &mut vec![0.0; 4097 * 4096]);
    assert_eq!(unfinished.unwrap_err().kind(), ErrorKind::Pending);
}
