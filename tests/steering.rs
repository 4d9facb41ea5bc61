//! Agents that follow headings.

mod common;
#[path = "common/data.rs"]
mod data;

use std::collections::HashSet;

use common::{cells, drawn, random_cell, random_goals, random_grid, random_options, seeds};
use fastrand::Rng;
use moonnavkit::{
    BLOCKED, Corners, ErrorKind, Field, FieldOptions, Frame, Goal, Grid, Heading, LoadOptions,
    Movement, Point, Rect, Step,
};

const MOVEMENTS: [Movement; 3] = [Movement::FourWay, Movement::EightWay, Movement::AnyAngle];

fn build(grid: &Grid, goals: &[Goal], movement: Movement) -> Field {
    Field::build(grid, goals, FieldOptions::default().movement(movement)).unwrap()
}

fn headings(field: &Field, frame: Frame, positions: &[[f32; 2]]) -> Vec<Heading<f32>> {
    let mut headings = Vec::new();
    field.steer(frame, positions, |&&position| position, |_, found| headings.push(found)).unwrap();
    headings
}

fn cell_of([x, y]: [f32; 2]) -> Point {
    Point::new(x.floor() as i32, y.floor() as i32)
}

fn degrees_between(a: [f32; 2], b: [f32; 2]) -> f32 {
    (a[0] * b[1] - a[1] * b[0]).atan2(a[0] * b[0] + a[1] * b[1]).abs().to_degrees()
}

/// Anywhere in the cell, and often on its very edge.
fn somewhere_in(rng: &mut Rng, cell: Point) -> [f32; 2] {
    [cell.x, cell.y].map(|low| {
        let share = [0.0, 0.5, 1.0, rng.f32(), rng.f32()][rng.usize(..5)];
        (low as f32 + share).min(((low + 1) as f32).next_down())
    })
}

#[derive(Debug)]
struct Walker {
    start: [f32; 2],
    position: [f32; 2],
    speed: f32,
    ticks: u32,
    ticks_in_cell: u32,
    heading: [f32; 2],
    has_arrived: bool,
}

impl Walker {
    fn new(start: [f32; 2], speed: f32) -> Self {
        let (ticks, ticks_in_cell, heading, has_arrived) = (0, 0, [0.0; 2], false);
        Self { start, position: start, speed, ticks, ticks_in_cell, heading, has_arrived }
    }

    /// Fails on a step through a wall or uphill, on dawdling, and on turning back within a cell.
    fn advance(&mut self, heading: Heading<f32>, grid: &Grid, field: &Field, scene: &str) {
        let Heading::Along(heading @ [dx, dy]) = heading else {
            assert_eq!(heading, Heading::AtGoal, "{scene}: {self:?}");
            return self.has_arrived = true;
        };
        let onward = dx * self.heading[0] + dy * self.heading[1];
        assert!(self.ticks_in_cell == 0 || onward > 0.0, "{scene}: {self:?} turned back");
        let from = cell_of(self.position);
        self.position = [self.position[0] + dx * self.speed, self.position[1] + dy * self.speed];
        (self.heading, self.ticks) = (heading, self.ticks + 1);
        self.ticks_in_cell += 1;
        assert!((self.ticks_in_cell - 1) as f32 * self.speed < 2.0, "{scene}: {self:?} dawdled");
        let to = cell_of(self.position);
        if to != from {
            assert!(
                grid.line_of_sight(from, to, Corners::BothOpen),
                "{scene}: {self:?} hit a wall"
            );
            // Where diagonals cost no more than straight steps, the cell beside may be level.
            let rank = |cell: Point| {
                let next = field.path(cell).unwrap().nth(1).unwrap_or(cell);
                let is_diagonal = next.x != cell.x && next.y != cell.y;
                (field.cost(cell).unwrap().unwrap(), field.goal(cell).unwrap(), is_diagonal)
            };
            assert!(rank(to) < rank(from), "{scene}: {self:?} went uphill from {from:?}");
            assert!(!is_shunned(grid, field, from, to), "{scene}: {self:?} drifted from {from:?}");
            self.ticks_in_cell = 0;
        }
    }
}

/// Whether steering treats `to` as a wall for an agent in `from`.
fn is_shunned(grid: &Grid, field: &Field, from: Point, to: Point) -> bool {
    let Ok(Step::To(next)) = field.next(from) else { return false };
    let weight = |x, y| u32::from(grid.weight(Point::new(x, y)).unwrap());
    let is_heavy = |x, y| weight(x, y) >= 4 * weight(from.x, from.y).max(weight(next.x, next.y));
    is_heavy(to.x, to.y) && !(is_heavy(next.x, from.y) && is_heavy(from.x, next.y))
}

/// Returns once all have arrived, which the checks on every step force them to.
fn walk(grid: &Grid, field: &Field, walkers: &mut [Walker], scene: &str) {
    let mut walking: Vec<&mut Walker> = walkers.iter_mut().collect();
    while !walking.is_empty() {
        let advance =
            |walker: &mut &mut Walker, heading| walker.advance(heading, grid, field, scene);
        field.steer(Frame::default(), &mut walking, |walker| walker.position, advance).unwrap();
        walking.retain(|walker| !walker.has_arrived);
    }
}

fn scatter(rng: &mut Rng, grid: &Grid, field: &Field, tries: usize) -> Vec<Walker> {
    let place = |_| {
        let cell = Some(random_cell(rng, grid)).filter(|&cell| field.cost(cell) != Ok(None))?;
        Some(Walker::new(somewhere_in(rng, cell), rng.choice([0.25, 0.25, 0.19, 0.1]).unwrap()))
    };
    (0..tries).filter_map(place).collect()
}

#[test]
fn all_arrive_on_random_weighted_maps() {
    let mut arrivals = 0;
    for (seed, mut rng) in seeds(400) {
        let grid = random_grid(&mut rng);
        let options = random_options(&mut rng).corners(Corners::BothOpen);
        let Ok(field) = Field::build(&grid, &random_goals(&mut rng, &grid), options) else {
            continue;
        };
        let mut walkers = scatter(&mut rng, &grid, &field, 80);
        walk(&grid, &field, &mut walkers, &format!("seed {seed}"));
        arrivals += walkers.len();
    }
    assert!(arrivals > 10_000, "{arrivals}");
}

#[test]
fn all_arrive_on_the_moving_ai_maps() {
    let Some(folder) = data::folder("MNK_MOVINGAI") else { return };
    for path in data::files(&folder, "map") {
        let grid = Grid::load(&path, LoadOptions::default()).unwrap();
        for (seed, mut rng) in seeds(1) {
            let open = std::iter::repeat_with(|| random_cell(&mut rng, &grid))
                .filter(|&cell| grid.weight(cell) != Some(BLOCKED));
            let goals: Vec<Goal> = open.take(3).map(Goal::from).collect();
            for movement in MOVEMENTS {
                let field = build(&grid, &goals, movement);
                let mut walkers = scatter(&mut rng, &grid, &field, 100);
                assert!(!walkers.is_empty());
                walk(&grid, &field, &mut walkers, &format!("{path:?}, {movement:?}, seed {seed}"));
            }
        }
    }
}

#[test]
fn all_arrive_through_doors_and_mazes_from_every_cell() {
    let scenes = [
        "...#.../...#.../G....../...#.../...#...",
        "G..../####./...../.####/...../####./...../.####/.....",
        "G.###/#..##/##..#/###../####.",
        "...../.#.#./..G../.#.#./.....",
    ];
    for (art, movement) in scenes.into_iter().flat_map(|art| MOVEMENTS.map(|way| (art, way))) {
        let (grid, goals) = drawn(art);
        let lattice = cells(Rect::new(0, 0, grid.width() * 8, grid.height() * 8));
        let mut walkers: Vec<Walker> = (lattice.map(|at| [at.x as f32 / 8.0, at.y as f32 / 8.0]))
            .filter(|&start| grid.weight(cell_of(start)) != Some(BLOCKED))
            .map(|start| Walker::new(start, 0.25))
            .collect();
        walk(&grid, &build(&grid, &goals, movement), &mut walkers, art);
    }
}

#[test]
fn agents_squeeze_between_corners_where_the_rule_allows() {
    for (art, corners) in [("G##/..#/#..", Corners::OneOpen), ("G##/#.#/##.", Corners::Ignore)] {
        let (grid, goals) = drawn(art);
        let options = FieldOptions::default().movement(Movement::EightWay).corners(corners);
        let field = Field::build(&grid, &goals, options).unwrap();
        let mut agents = [[2.1, 2.9], [2.8, 2.3], [2.5, 2.5]];
        for _ in 0..20 {
            let advance = |agent: &mut [f32; 2], heading: Heading<f32>| {
                *agent = [0, 1].map(|axis| agent[axis] + heading.vector()[axis] * 0.25);
            };
            field.steer(Frame::default(), &mut agents, |agent| **agent, advance).unwrap();
        }
        assert_eq!(agents.map(cell_of), [Point::new(0, 0); 3], "{corners:?}");
    }
}

#[test]
fn any_angle_agents_walk_nearly_straight() {
    let (grid, mut rng, mut worst) = (Grid::new(1024, 1024).unwrap(), Rng::with_seed(1), 0.0_f32);
    for goal in [Point::new(512, 512), Point::new(0, 0)] {
        let range = |[x, y]: [f32; 2]| (x - goal.x as f32 - 0.5).hypot(y - goal.y as f32 - 0.5);
        let near = cells(Rect::new(goal.x - 25, goal.y - 25, 51, 51));
        let far: Vec<Point> = (0..300).map(|_| random_cell(&mut rng, &grid)).collect();
        let mut walkers: Vec<Walker> =
            (near.chain(far).filter(|&cell| grid.weight(cell).is_some()))
                .map(|cell| Walker::new(somewhere_in(&mut rng, cell), 0.25))
                .filter(|walker| range(walker.start) > 20.0)
                .collect();
        walk(&grid, &build(&grid, &[goal.into()], Movement::AnyAngle), &mut walkers, "open");
        for walker in walkers {
            worst = worst.max(walker.ticks as f32 * walker.speed / range(walker.start) - 1.0);
        }
    }
    println!("walked at most {:.2}% more than the straight line", worst * 100.0);
    assert!(worst <= 0.01, "{worst}");
}

#[test]
fn headings_turn_smoothly_in_open_ground() {
    let grid = Grid::new(101, 101).unwrap();
    for (movement, limit) in MOVEMENTS.into_iter().zip([2.0, 2.0, 0.6]) {
        let (field, mut sharpest) = (build(&grid, &[Goal::new(50, 50)], movement), 0.0_f32);
        // Circles around the goal, in steps of a sixty-fourth of a cell.
        for radius in [5.0_f32, 11.3, 20.0, 45.7] {
            let angles = (0..(radius * 403.0) as u32).map(|step| step as f32 / 64.0 / radius);
            let circle: Vec<[f32; 2]> = angles
                .map(|turn| [50.5 + radius * turn.cos(), 50.5 + radius * turn.sin()])
                .collect();
            for pair in headings(&field, Frame::default(), &circle).windows(2) {
                sharpest = sharpest.max(degrees_between(pair[0].vector(), pair[1].vector()));
            }
        }
        println!("{movement:?} turns at most {sharpest:.2} degrees in 1/64 cell");
        assert!(sharpest < limit, "{movement:?}: {sharpest}");
    }
}

#[test]
fn headings_do_not_cancel_on_a_ridge() {
    for movement in MOVEMENTS {
        let (grid, goals) = drawn("G...G/G...G/G...G");
        let across: Vec<[f32; 2]> = (8..32).map(|step| [step as f32 / 8.0, 1.5]).collect();
        let field = build(&grid, &goals, movement);
        for ([x, _], heading) in across.iter().zip(headings(&field, Frame::default(), &across)) {
            assert_eq!(heading, Heading::Along([if *x < 3.0 { -1.0 } else { 1.0 }, 0.0]), "at {x}");
        }
    }
}

#[test]
fn agents_go_round_a_heavy_strip_that_is_cheap_to_leave() {
    let (mut grid, goals) = drawn("G......../........./........./........./.........");
    grid.fill(Rect::new(0, 2, 7, 1), 1000).unwrap();
    for movement in MOVEMENTS {
        let (field, mut agent) = (build(&grid, &goals, movement), [0.5, 3.1]);
        let mut visited = HashSet::new();
        for _ in 0..100 {
            let [dx, dy] = headings(&field, Frame::default(), &[agent])[0].vector();
            agent = [agent[0] + dx * 0.25, agent[1] + dy * 0.25];
            visited.insert(cell_of(agent));
        }
        assert!(visited.contains(&Point::new(0, 0)), "{movement:?}");
        assert!((0..6).all(|x| !visited.contains(&Point::new(x, 2))), "{movement:?}");
    }
}

#[test]
fn agents_do_not_drift_into_a_heavy_cell() {
    let (mut small, small_goals) = drawn(".../..G/...");
    small.set_weight(Point::new(1, 1), 1000).unwrap();
    let (mut large, large_goals) = drawn("....G/...../...../...../.....");
    large.set_weight(Point::new(2, 2), 65_535).unwrap();
    for movement in MOVEMENTS {
        for (grid, goals, start) in
            [(&small, &small_goals, [0.5, 1.5]), (&large, &large_goals, [1.5, 3.5])]
        {
            walk(grid, &build(grid, goals, movement), &mut [Walker::new(start, 0.25)], "heavy");
        }
    }
}

#[test]
fn agents_on_an_edge_arrive_in_a_frame_at_any_angle() {
    let scenes = ["G../..G", "G./../.G", "G..../....G/G..../....G", "..G../G...G/..G.."];
    for (art, movement) in scenes.into_iter().flat_map(|art| MOVEMENTS.map(|way| (art, way))) {
        let (grid, goals) = drawn(art);
        let field = build(&grid, &goals, movement);
        for degrees in 0..360 {
            let (sine, cosine) = f64::from(degrees).to_radians().sin_cos();
            let frame = Frame::default().with_rotation(cosine, sine).unwrap();
            let mut agents: Vec<[f32; 2]> =
                cells(Rect::new(1, 1, 2 * grid.width() - 1, 2 * grid.height() - 1))
                    .map(|half| [half.x, half.y].map(|at| f64::from(at) / 2.0))
                    .map(|[x, y]| [(x * cosine - y * sine) as f32, (x * sine + y * cosine) as f32])
                    .collect();
            for _ in 0..30 {
                let advance = |agent: &mut [f32; 2], heading: Heading<f32>| {
                    *agent = [0, 1].map(|axis| agent[axis] + heading.vector()[axis] * 0.25);
                };
                field.steer(frame, &mut agents, |agent| **agent, advance).unwrap();
            }
            let ends = headings(&field, frame, &agents);
            assert!(ends.iter().all(|&end| end == Heading::AtGoal), "{art} {movement:?} {degrees}");
        }
    }
}

#[test]
fn every_form_answers_as_next_does_and_all_agree() {
    let frame = Frame::new([-3.0, 8.0], 0.5).unwrap().with_rotation(0.0, 1.0).unwrap();
    for (seed, mut rng) in seeds(120) {
        let grid = random_grid(&mut rng);
        let goals = random_goals(&mut rng, &grid);
        let Ok(field) = Field::build(&grid, &goals, random_options(&mut rng)) else { continue };
        let fixed: Vec<[i32; 2]> = cells(Rect::new(-1, -1, grid.width() + 2, grid.height() + 2))
            .map(|cell| [cell.x, cell.y].map(|at| at << 16 | rng.i32(0..16) << 12))
            .collect();
        let plain: Vec<[f32; 2]> =
            fixed.iter().map(|at| at.map(|at| at as f32 / 65_536.0)).collect();
        let world: Vec<[f32; 2]> =
            plain.iter().map(|[x, y]| [-3.0 - y / 2.0, 8.0 + x / 2.0]).collect();
        let (floats, turned) =
            (headings(&field, Frame::default(), &plain), headings(&field, frame, &world));
        let check = |index: usize, heading| match (
            field.next(cell_of(plain[index])).unwrap(),
            heading,
            floats[index],
            turned[index],
        ) {
            (Step::To(_), Heading::Along(whole), Heading::Along([x, y]), turned) => {
                let [fixed_x, fixed_y]: [f32; 2] =
                    [0, 1].map(|axis| (whole as [i32; 2])[axis] as f32);
                assert!(
                    (x.hypot(y) - 1.0).abs() < 3e-7
                        && (fixed_x.hypot(fixed_y) - 65_536.0).abs() <= 1.0
                );
                assert!(degrees_between([x, y], [fixed_x, fixed_y]) < 0.002, "seed {seed}");
                assert_eq!(turned, Heading::Along([-y, x]), "seed {seed}");
            }
            (Step::AtGoal, Heading::AtGoal, Heading::AtGoal, Heading::AtGoal) => {}
            (Step::NotFound, Heading::NotFound, Heading::NotFound, Heading::NotFound) => {}
            other => panic!("seed {seed}, at {:?}: {other:?}", plain[index]),
        };
        field.steer_fixed(0..fixed.len(), |&index| fixed[index], check).unwrap();
    }
}

#[test]
fn positions_that_are_nowhere_are_not_found() {
    let grid = Grid::new(65_535, 1).unwrap();
    let mut field = build(&grid, &[Goal::new(9, 0)], Movement::EightWay);
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, -1e-30, 65_535.0, 65_540.5] {
        let found = headings(&field, Frame::default(), &[[bad, 0.5], [0.5, bad]]);
        assert_eq!(found, [Heading::NotFound; 2], "{bad}");
    }
    let ends = headings(&field, Frame::default(), &[[-0.0, 0.5], [65_534.99, 0.5]]);
    assert_eq!(ends, [Heading::Along([1.0, 0.0]), Heading::Along([-1.0, 0.0])]);
    let mut found = Vec::new();
    let columns = [i32::MIN, -0x2_0000, -1, i32::MAX];
    field
        .steer_fixed(columns, |&x| [x, 0x8000], |_, heading| found.push(heading.vector()))
        .unwrap();
    assert_eq!(found, [[0, 0], [0, 0], [0, 0], [-65_536, 0]]);

    field.begin(&grid, &[]).unwrap();
    let outcome = field.steer_fixed([()], |()| [0, 0], |(), _| panic!("the field is pending"));
    assert_eq!(outcome.unwrap_err().kind(), ErrorKind::Pending);
}

#[test]
fn headings_are_the_same_bits_everywhere() {
    let weight =
        |Point { x, y }| if (x * 7 + y * y) % 11 == 0 { 0 } else { 1 + (x / 9 + y / 7) as u16 % 3 };
    let weights: Vec<u16> = cells(Rect::new(0, 0, 50, 40)).map(weight).collect();
    let grid = Grid::from_weights(50, 40, &weights).unwrap();
    let frame = Frame::new([-1.7, 0.3], 0.05).unwrap().with_rotation(0.96, 0.28).unwrap();
    let mut bytes = Vec::new();
    for movement in MOVEMENTS {
        let field = build(&grid, &[Goal::new(3, 4), Goal::new(41, 30)], movement);
        let lattice = || cells(Rect::new(0, 0, 120, 100));
        let world = |at: &Point| [at.x as f32 / 47.0 - 2.0, at.y as f32 / 43.0 + 0.4];
        let keep = |_, heading: Heading<f32>| bytes.extend(heading.vector().map(f32::to_le_bytes));
        field.steer(frame, lattice(), world, keep).unwrap();
        let keep = |_, heading: Heading<i32>| bytes.extend(heading.vector().map(i32::to_le_bytes));
        field.steer_fixed(lattice(), |at| [at.x * 27_011, at.y * 26_003], keep).unwrap();
    }
    assert_eq!(xxhash_rust::xxh64::xxh64(bytes.as_flattened(), 0), 2_466_766_523_800_317_965);
}

#[test]
fn a_frame_too_far_out_for_floats_is_refused() {
    let field = build(&Grid::new(9, 9).unwrap(), &[Goal::new(8, 8)], Movement::AnyAngle);
    let steer = |origin: [f64; 2], size| {
        let frame = Frame::new(origin, size).unwrap();
        field.steer(frame, [origin], |at| at.map(|it| it as f32), |_, _| {})
    };
    for size in [1.0, 30.0] {
        let error = steer([500_000.0, -5_400_000.0], size).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Argument);
        assert!(error.to_string().contains("move the origin"), "{error}");
    }
    assert_eq!(steer([-2000.0, 4000.0], 0.05), Ok(()));
}
