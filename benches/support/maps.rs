//! Generated maps of several kinds of terrain, and any folder of real ones.

use fastrand::Rng;
use moonnavkit::{Field, FieldOptions, Goal, Grid, LoadOptions, Point, Rect};

pub struct Map {
    pub name: String,
    pub grid: Grid,
}

impl Map {
    fn drawn(kind: &str, side: i32, mut weight: impl FnMut(i32, i32) -> u16) -> Self {
        let weights: Vec<u16> =
            (0..side * side).map(|index| weight(index % side, index / side)).collect();
        Self {
            name: format!("{kind} {side}"),
            grid: Grid::from_weights(side, side, &weights).unwrap(),
        }
    }

    pub fn cells(&self) -> usize {
        self.grid.width() as usize * self.grid.height() as usize
    }

    pub fn weights(&self) -> Vec<u16> {
        let mut weights = vec![0; self.cells()];
        self.grid.read_weights(self.grid.bounds(), &mut weights, 0).unwrap();
        weights
    }

    pub fn random_cell(&self, rng: &mut Rng) -> Point {
        Point::new(rng.i32(0..self.grid.width()), rng.i32(0..self.grid.height()))
    }

    /// Seeded cells that are all in one large connected region.
    pub fn connected_cells(&self, count: usize) -> Vec<Point> {
        let mut rng = Rng::with_seed(7);
        let fields = (0..8).map(|_| {
            let goal = std::iter::repeat_with(|| self.random_cell(&mut rng))
                .find(|&cell| self.grid.weight(cell) != Some(0));
            Field::build(&self.grid, &[goal.unwrap().into()], FieldOptions::default()).unwrap()
        });
        let region = fields.max_by_key(|field| field.info().reachable_cells).unwrap();
        let cells = std::iter::repeat_with(|| self.random_cell(&mut rng));
        cells.filter(|&cell| region.cost(cell).unwrap().is_some()).take(count).collect()
    }

    pub fn goals(&self, count: usize) -> Vec<Goal> {
        self.connected_cells(count).into_iter().map(Goal::from).collect()
    }
}

/// The `.map` files in the folder that `MNK_MAPS` names, if it is set.
pub fn from_folder() -> Vec<Map> {
    let Some(folder) = std::env::var_os("MNK_MAPS") else { return Vec::new() };
    let entries = std::fs::read_dir(folder).expect("MNK_MAPS names a folder");
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "map"));
    paths.sort();
    let load = |path: &std::path::PathBuf| Map {
        name: path.file_stem().unwrap().to_string_lossy().into_owned(),
        grid: Grid::load(path, LoadOptions::default()).unwrap(),
    };
    paths.iter().map(load).collect()
}

/// Generated maps of 1024 x 1024, and those in the folder that are at least as large.
pub fn large() -> Vec<Map> {
    let real = from_folder().into_iter().filter(|map| map.cells() >= 1 << 20);
    [hills(1024), town(1024)].into_iter().chain(real).collect()
}

pub fn open(side: i32) -> Map {
    Map::drawn("open", side, |_, _| 1)
}

/// Smooth weights from 1 to 11, with walls on the summits.
pub fn hills(side: i32) -> Map {
    Map::drawn("hills", side, |x, y| {
        let (x, y) = (f64::from(x), f64::from(y));
        let height =
            (x / 19.0 + 1.5 * (y / 47.0).cos()).sin() + (y / 26.0 + 1.5 * (x / 37.0).cos()).cos();
        if height > 1.45 { 0 } else { (7.0 + 3.0 * height) as u16 }
    })
}

/// Half the cells weigh 1, and the rest 2 to 9.
pub fn noise(side: i32) -> Map {
    let mut rng = Rng::with_seed(1);
    Map::drawn("noise", side, |_, _| if rng.bool() { 1 } else { rng.u16(2..10) })
}

/// Rectangular buildings on open ground.
pub fn town(side: i32) -> Map {
    let (mut map, mut rng) = (Map::drawn("town", side, |_, _| 1), Rng::with_seed(2));
    for _ in 0..side * side / 1200 {
        let (width, height) = (rng.i32(4..32), rng.i32(4..32));
        let building =
            Rect::new(rng.i32(0..side - width), rng.i32(0..side - height), width, height);
        map.grid.fill(building, 0).unwrap();
    }
    map
}

/// Three cells in ten are walls.
pub fn rubble(side: i32) -> Map {
    let mut rng = Rng::with_seed(3);
    Map::drawn("rubble", side, |_, _| (rng.u8(..10) >= 3).into())
}

/// One-cell corridors with no loops, dug depth first.
pub fn maze(side: i32) -> Map {
    let (mut rng, mut dug) = (Rng::with_seed(4), vec![false; (side * side) as usize]);
    let mut trail = vec![(0, 0)];
    while let Some(&(x, y)) = trail.last() {
        dug[(y * side + x) as usize] = true;
        let mut ahead = vec![(x + 2, y), (x - 2, y), (x, y + 2), (x, y - 2)];
        ahead.retain(|&(x, y)| x.min(y) >= 0 && x.max(y) < side && !dug[(y * side + x) as usize]);
        match rng.choice(ahead) {
            Some(next) => {
                dug[((y + next.1) / 2 * side + (x + next.0) / 2) as usize] = true;
                trail.push(next);
            }
            None => drop(trail.pop()),
        }
    }
    Map::drawn("maze", side, |x, y| dug[(y * side + x) as usize].into())
}

/// One corridor that runs to and fro across the whole map.
pub fn serpentine(side: i32) -> Map {
    Map::drawn("serpentine", side, |x, y| (y % 2 == 0 || x == (y / 2 % 2) * (side - 1)).into())
}

/// The same on the diagonal, so that the corridor turns at every cell.
pub fn staircase(side: i32) -> Map {
    Map::drawn("staircase", side, |x, y| {
        let gap =
            if (x + y) / 3 % 2 == 0 { x == 0 || y == side - 1 } else { y == 0 || x == side - 1 };
        ((x + y) % 3 != 2 || gap).into()
    })
}

/// How many cells lie between this one and the map's edge.
fn depth(side: i32, x: i32, y: i32) -> i32 {
    x.min(y).min(side - 1 - x).min(side - 1 - y)
}

/// One corridor that winds inwards.
pub fn spiral(side: i32) -> Map {
    Map::drawn("spiral", side, |x, y| {
        // Flipping one cell of each ring breaks the open rings and pierces the walls.
        let ring = depth(side, x, y);
        ((ring % 2 == 0) != (x == ring && y == ring + 1)).into()
    })
}

/// Concentric rings of weight 1 and 65,535.
pub fn rings(side: i32) -> Map {
    Map::drawn("rings", side, |x, y| if depth(side, x, y) % 2 == 0 { 1 } else { u16::MAX })
}

/// Every weight from 1 to 65,535 alike.
pub fn white_noise(side: i32) -> Map {
    let mut rng = Rng::with_seed(5);
    Map::drawn("white noise", side, |_, _| rng.u16(1..))
}

/// The 32 x 32 map of the many-agent table. Its goal is the last cell.
pub fn many_agent() -> Map {
    Map::drawn("many-agent", 32, |x, y| {
        let roll =
            |salt: i32, bound: i32| ((707 + 73 * x + 997 * y + 131 * salt) * 37 + 17) % bound;
        if roll(2, 100) < 45 && (x, y) != (31, 31) { 2 + roll(3, 8) as u16 } else { 1 }
    })
}
