//! A level whose physics is exact: a ground that is a sheet, with solid blocks on and over it.

use moonnavkit::Level;

#[derive(Clone, Copy)]
pub struct Block {
    pub low: [f64; 3],
    pub high: [f64; 3],
}

impl Block {
    pub fn touches(&self, low: [f64; 3], high: [f64; 3]) -> bool {
        (0..3).all(|axis| low[axis] <= self.high[axis] && high[axis] >= self.low[axis])
    }
}

pub struct Scene {
    pub ground: Box<dyn Fn([f64; 2]) -> f64>,
    /// A floor that runs on under the ground.
    pub floor: Option<f64>,
    pub blocks: Vec<Block>,
}

impl Scene {
    pub fn new(ground: impl Fn([f64; 2]) -> f64 + 'static, blocks: &[[[f64; 3]; 2]]) -> Self {
        let blocks = blocks.iter().map(|&[low, high]| Block { low, high }).collect();
        Self { ground: Box::new(ground), floor: None, blocks }
    }
}

impl Level for Scene {
    fn cast(&mut self, at @ [x, y]: [f64; 2], from: f32, to: f32) -> Option<f32> {
        let over = self.blocks.iter().filter(|it| it.touches([x, y, f64::MIN], [x, y, f64::MAX]));
        match from > to {
            true => (over.map(|it| it.high[2]).chain([(self.ground)(at)]).chain(self.floor))
                .map(|it| it as f32)
                .filter(|it| (to..from).contains(it))
                .reduce(f32::max),
            false => over
                .map(|it| it.low[2] as f32)
                .filter(|it| (from..to).contains(it))
                .reduce(f32::min),
        }
    }

    fn overlaps(&mut self, [x, y]: [f64; 2], side: f64, bottom: f32, top: f32) -> bool {
        let (half, [bottom, top]) = (side / 2.0, [bottom, top].map(f64::from));
        let corners = [[-half, -half], [half, -half], [-half, half], [half, half]];
        let heights = corners.map(|[across, down]| (self.ground)([x + across, y + down]));
        (heights.iter().any(|&it| it >= bottom) && heights.iter().any(|&it| it <= top))
            || self
                .blocks
                .iter()
                .any(|it| it.touches([x - half, y - half, bottom], [x + half, y + half, top]))
    }
}
