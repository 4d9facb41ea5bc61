//! Any-angle costs against true distances. `--nocapture` prints the figures of docs/performance.md.

mod common;

use common::{cells, random_area, random_cell};
use fastrand::Rng;
use moonnavkit::{BLOCKED, Field, FieldOptions, Grid, Movement, Point, Rect};

/// Errors are taken beyond this many cells from the goal.
const NEAR: f64 = 20.0;

/// How far each cell's cost is above its true distance, in percent: least, mean and most.
#[derive(Default)]
struct Errors(Vec<f64>);

impl Errors {
    fn add(&mut self, grid: &Grid, goal: Point, distance: impl Fn(Point) -> Option<f64>) {
        let options = FieldOptions::default().movement(Movement::AnyAngle);
        let field = Field::build(grid, &[goal.into()], options).unwrap();
        for cell in cells(grid.bounds()).filter(|&cell| grid.weight(cell) != Some(BLOCKED)) {
            let (cost, distance) = (field.cost(cell).unwrap(), distance(cell));
            assert_eq!(cost.is_some(), distance.is_some(), "{cell:?}");
            if let Some((cost, distance)) = cost.zip(distance).filter(|pair| pair.1 > NEAR) {
                self.0.push((f64::from(cost) / 256.0 / distance - 1.0) * 100.0);
            }
        }
    }

    #[track_caller]
    fn assert_within(&self, scene: &str, [least, mean, most]: [f64; 3]) {
        let all = || self.0.iter().copied();
        let [low, high] = [f64::min, f64::max].map(|pick| all().reduce(pick).unwrap());
        let average = all().sum::<f64>() / self.0.len() as f64;
        println!(
            "{scene}: {low:+.2}% to {high:+.2}%, {average:+.2}% on average, {} cells",
            self.0.len()
        );
        assert!(low >= least && average <= mean && high <= most, "{scene}");
    }
}

/// Exact shortest distances for a point, which bends only at the corners of walls. Coordinates are
/// doubled, so that both corners and centres are whole numbers.
struct VisibilityGraph {
    /// Open boxes that no line may enter. They overlap, so that none runs along a seam.
    walls: Vec<[Point; 2]>,
    /// The goal and the corners that it reaches, with their distances from it.
    reached: Vec<(Point, f64)>,
}

fn centre(cell: Point) -> Point {
    Point::new(2 * cell.x + 1, 2 * cell.y + 1)
}

fn cells_between(a: Point, b: Point) -> f64 {
    f64::from(a.x - b.x).hypot(f64::from(a.y - b.y)) / 2.0
}

fn is_wall(grid: &Grid, x: i32, y: i32) -> bool {
    grid.weight(Point::new(x, y)).unwrap_or(BLOCKED) == BLOCKED
}

/// The four cells that meet at the low corner of this one, row by row.
fn walls_at(grid: &Grid, Point { x, y }: Point) -> [bool; 4] {
    [(x - 1, y - 1), (x, y - 1), (x - 1, y), (x, y)].map(|(x, y)| is_wall(grid, x, y))
}

impl VisibilityGraph {
    fn new(grid: &Grid, goal: Point) -> Self {
        let mut graph = Self { walls: Vec::new(), reached: Vec::new() };
        let mut waiting = vec![(centre(goal), 0.0)];
        for cell @ Point { x, y } in cells(Rect::new(-1, -1, grid.width() + 2, grid.height() + 2)) {
            let corner = Point::new(2 * x, 2 * y);
            for (dx, dy) in [(1, 0), (0, 1)].into_iter().filter(|_| is_wall(grid, x, y)) {
                let more = 2 * i32::from(is_wall(grid, x + dx, y + dy));
                let far = Point::new(corner.x + 2 + dx * more, corner.y + 2 + dy * more);
                graph.walls.push([corner, far]);
            }
            if walls_at(grid, cell).iter().filter(|&&wall| wall).count() == 1 {
                waiting.push((corner, f64::INFINITY));
            }
        }
        while let Some((corner, distance)) = waiting.first().copied().filter(|at| at.1.is_finite())
        {
            graph.reached.push(waiting.swap_remove(0));
            for (other, best) in &mut waiting {
                let through = distance + cells_between(corner, *other);
                if through < *best && graph.sees(corner, *other) {
                    *best = through;
                }
            }
            waiting.sort_by(|a, b| a.1.total_cmp(&b.1));
        }
        graph
    }

    fn sees(&self, a: Point, b: Point) -> bool {
        let side = |x: i32, y: i32| (x - a.x) * (b.y - a.y) - (y - a.y) * (b.x - a.x);
        let (least, most) =
            (Point::new(a.x.min(b.x), a.y.min(b.y)), Point::new(a.x.max(b.x), a.y.max(b.y)));
        self.walls.iter().all(|&[low, high]| {
            most.x <= low.x || least.x >= high.x || most.y <= low.y || least.y >= high.y || {
                let sides = [
                    side(low.x, low.y),
                    side(high.x, low.y),
                    side(low.x, high.y),
                    side(high.x, high.y),
                ];
                sides.iter().all(|&side| side >= 0) || sides.iter().all(|&side| side <= 0)
            }
        })
    }

    fn distance(&self, cell: Point) -> Option<f64> {
        let through =
            |&(corner, rest): &(Point, f64)| (corner, rest + cells_between(corner, centre(cell)));
        let mut ways: Vec<(Point, f64)> = self.reached.iter().map(through).collect();
        ways.sort_unstable_by(|a, b| a.1.total_cmp(&b.1));
        ways.into_iter().find(|way| self.sees(way.0, centre(cell))).map(|way| way.1)
    }
}

/// Fills in wherever two walls touch only at a corner: a line could pass there, and no agent may.
fn close_pinches(grid: &mut Grid) {
    let is_pinch =
        |walls: [bool; 4]| matches!(walls, [true, false, false, true] | [false, true, true, false]);
    while let Some(cell) = cells(grid.bounds()).find(|&cell| is_pinch(walls_at(grid, cell))) {
        grid.fill(Rect::new(cell.x - 1, cell.y, 2, 1), BLOCKED).unwrap();
    }
}

fn among_walls(side: i32, walls: usize, largest: i32) -> Errors {
    let mut errors = Errors::default();
    for mut rng in (0..8).map(Rng::with_seed) {
        let mut grid = Grid::new(side, side).unwrap();
        for _ in 0..walls {
            grid.fill(random_area(&mut rng, &grid, largest), BLOCKED).unwrap();
        }
        close_pinches(&mut grid);
        let mut candidates = std::iter::repeat_with(|| random_cell(&mut rng, &grid));
        let goal = candidates.find(|cell| !is_wall(&grid, cell.x, cell.y)).unwrap();
        let graph = VisibilityGraph::new(&grid, goal);
        errors.add(&grid, goal, |cell| graph.distance(cell));
    }
    errors
}

#[test]
fn the_oracle_goes_round_a_wall_and_not_along_the_edge_behind_it() {
    let (grid, _) = common::drawn("..#../..#../.....");
    let distance = VisibilityGraph::new(&grid, Point::new(0, 0)).distance(Point::new(4, 0));
    assert!((distance.unwrap() - (1.0 + 3.0 * 2.0_f64.sqrt())).abs() < 1e-12, "{distance:?}");
}

#[test]
fn in_open_ground_cost_is_nearly_the_straight_line() {
    let (grid, mut errors) = (Grid::new(1024, 1024).unwrap(), Errors::default());
    for goal in [Point::new(512, 512), Point::new(0, 0)] {
        errors.add(&grid, goal, |cell| Some(cells_between(centre(cell), centre(goal))));
    }
    errors.assert_within("open", [-0.1, 0.5, 1.5]);
}

#[test]
fn among_walls_cost_is_near_the_visibility_graph() {
    among_walls(96, 24, 16).assert_within("buildings", [-0.1, 1.4, 9.0]);
    among_walls(40, 200, 1).assert_within("rubble", [-0.1, 5.2, 15.0]);
}
