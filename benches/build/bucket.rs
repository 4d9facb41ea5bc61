//! The scalar baseline: Dijkstra on a ring of buckets, for weights up to 255.

use moonnavkit::{Goal, Movement};

use crate::support::maps::Map;

const RING: usize = 512;

/// Unrolls a loop over `WAYS` directions. The release profile would not, which would flatter us.
macro_rules! each_way {
    ($code:ident, $body:block) => {
        each_way!($code, $body, 0 1 2 3 4 5 6 7)
    };
    ($code:ident, $body:block, $($value:literal)+) => {
        $(let $code = $value; if $code < WAYS $body)+
    };
}

/// Costs and directions for one goal, on rasters with a wall all round.
pub struct BucketQueue {
    stride: usize,
    diagonals: bool,
    weights: Vec<u16>,
    costs: Vec<u32>,
    directions: Vec<u8>,
    ring: Vec<Vec<(u32, u32)>>,
}

impl BucketQueue {
    pub fn new(map: &Map, movement: Movement) -> Self {
        let stride = map.grid.width() as usize + 2;
        let mut weights = vec![0; stride * (map.grid.height() as usize + 2)];
        map.grid.read_weights(map.grid.bounds(), &mut weights[stride + 1..], stride).unwrap();
        let (costs, directions) = (vec![0; weights.len()], vec![0; weights.len()]);
        let diagonals = movement == Movement::EightWay;
        Self { stride, diagonals, weights, costs, directions, ring: vec![Vec::new(); RING] }
    }

    /// Row by row, without the walls around them.
    pub fn costs(&self) -> Vec<u32> {
        let rows = self.costs[self.stride..self.costs.len() - self.stride].chunks(self.stride);
        rows.flat_map(|row| &row[1..row.len() - 1]).copied().collect()
    }

    pub fn build(&mut self, goal: Goal) {
        let goal = (goal.y as usize + 1) * self.stride + goal.x as usize + 1;
        if self.diagonals { self.spread::<8>(goal) } else { self.spread::<4>(goal) }
    }

    fn spread<const WAYS: usize>(&mut self, goal: usize) {
        // A bucket is no wider than the cheapest step, so the order within it is free.
        let (unit, bucket_width) = if WAYS == 8 { (70, 64) } else { (1, 1) };
        let (weights, row) = (&self.weights[..], self.stride as isize);
        let (costs, directions) =
            (&mut self.costs[..weights.len()], &mut self.directions[..weights.len()]);
        let moves =
            [(1, 0), (-1, 0), (0, row), (0, -row), (1, row), (-1, row), (1, -row), (-1, -row)];
        costs.fill(u32::MAX);
        costs[goal] = 0;
        self.ring[0].push((0, goal as u32));
        let (mut waiting, mut now) = (1, 0);
        while waiting > 0 {
            let mut bucket = std::mem::take(&mut self.ring[now % RING]);
            for &(cost, cell) in &bucket {
                let cell = cell as usize;
                if WAYS == 8 && cost != costs[cell] {
                    continue;
                }
                let is_open = |offset: isize| weights[cell.wrapping_add_signed(offset)] != 0;
                each_way!(code, {
                    let (across, down) = moves[code];
                    let from = cell.wrapping_add_signed(across + down);
                    let offer = cost + u32::from(weights[cell]) * if code < 4 { unit } else { 99 };
                    if offer < costs[from]
                        && weights[from] != 0
                        && (code < 4 || is_open(across) && is_open(down))
                    {
                        (costs[from], directions[from]) = (offer, code as u8);
                        self.ring[(offer / bucket_width) as usize % RING]
                            .push((offer, from as u32));
                        waiting += 1;
                    }
                });
            }
            waiting -= bucket.len();
            bucket.clear();
            self.ring[now % RING] = bucket;
            now += 1;
        }
        std::hint::black_box(directions);
    }
}
