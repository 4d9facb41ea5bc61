//! Shapes that come, move and go on top of a grid.

use super::shape::{Shape, check_shape};
use crate::hash::Map;
use crate::memory::{copied, push, refill};
use crate::{BLOCKED, Grid, Rect, Result};

/// Shapes that block or weight the cells under them, and leave no trace when they move or go.
///
/// They are kept apart from the level's grid, and [`Obstacles::apply`] puts the two together.
///
/// ```
/// use moonnavkit::{BLOCKED, Grid, Obstacles, Point};
///
/// let (level, mut walked) = (Grid::new(32, 32)?, Grid::new(32, 32)?);
/// let mut obstacles = Obstacles::new();
/// obstacles.set(7, &[[10.0, 10.0]], 3.0, BLOCKED)?;
/// obstacles.apply(&level, &mut walked)?;
/// assert_eq!(walked.weight(Point::new(11, 11)), Some(BLOCKED));
///
/// obstacles.remove(7)?;
/// obstacles.apply(&level, &mut walked)?;
/// assert_eq!(walked.weight(Point::new(11, 11)), Some(1));
/// # Ok::<(), moonnavkit::Error>(())
/// ```
#[derive(Default)]
pub struct Obstacles {
    by_key: Map<u64, Obstacle>,
    /// The obstacles alone, on ground of weight 1.
    overlay: Option<Grid>,
    /// The parts of that which are to be drawn again.
    stale: Vec<Rect>,
    weights: Vec<u16>,
    row: Vec<u8>,
}

struct Obstacle {
    points: Vec<[f64; 2]>,
    radius: f64,
    weight: u16,
    /// Where it lies on the overlay, once that is worked out.
    placed: Option<(Shape, Rect)>,
}

impl Obstacles {
    /// No obstacles.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds an obstacle under a key of your choice, or replaces the one that has it. Its shape and the
    /// cells that it covers are those of [`Grid::fill_polygon`].
    pub fn set(&mut self, key: u64, points: &[[f64; 2]], radius: f64, weight: u16) -> Result<()> {
        check_shape(points, radius)?;
        let is_same =
            |it: &Obstacle| (&it.points[..], it.radius, it.weight) == (points, radius, weight);
        if !self.by_key.get(&key).is_some_and(is_same) {
            let obstacle = Obstacle { points: copied(points)?, radius, weight, placed: None };
            self.by_key.try_reserve(1)?;
            self.remove(key)?;
            self.by_key.insert(key, obstacle);
        }
        Ok(())
    }

    /// Removes the obstacle that has this key, if any has.
    pub fn remove(&mut self, key: u64) -> Result<()> {
        if let Some(Obstacle { placed: Some((_, area)), .. }) = self.by_key.get(&key) {
            push(&mut self.stale, *area)?;
        }
        self.by_key.remove(&key);
        Ok(())
    }

    /// Makes `view` a copy of `base` with the obstacles on it. The two are of one size.
    ///
    /// Where obstacles overlap, one that blocks wins, and then the greatest weight. That weight less
    /// 1 is added to the ground's. As in [`Grid::follow`], the work and the edits follow what has changed.
    pub fn apply(&mut self, base: &Grid, view: &mut Grid) -> Result<()> {
        base.check_same_size("base", "the view", view.layout())?;
        self.overlay.take_if(|it| (it.layout(), it.frame()) != (base.layout(), base.frame()));
        let overlay = match &mut self.overlay {
            Some(overlay) => overlay,
            none => {
                self.stale.clear();
                self.by_key.values_mut().for_each(|obstacle| obstacle.placed = None);
                none.insert(Grid::new(base.width(), base.height())?)
            }
        };
        overlay.set_frame(base.frame());
        for obstacle in self.by_key.values_mut().filter(|it| it.placed.is_none()) {
            let shape =
                Shape::new(base.frame(), &obstacle.points, obstacle.radius, obstacle.weight)?;
            let area = shape.cells_around(base.bounds());
            push(&mut self.stale, area)?;
            obstacle.placed = Some((shape, area));
        }
        while let Some(&area) = self.stale.last() {
            refill(&mut self.weights, area.cell_count(), 1)?;
            for obstacle in self.by_key.values() {
                let Some((shape, own)) = &obstacle.placed else { continue };
                let shared = own.intersection(area);
                if !shared.is_empty() {
                    shape.for_each_cell(shared, &mut self.row, |cell| {
                        let weight = &mut self.weights[area.index_of(cell)];
                        let is_blocked = *weight == BLOCKED || obstacle.weight == BLOCKED;
                        *weight = if is_blocked { BLOCKED } else { obstacle.weight.max(*weight) };
                    })?;
                }
            }
            overlay.write_weights(area, &self.weights, 0)?;
            self.stale.pop();
        }
        view.follow(base, &[], Some(overlay))
    }
}

impl std::fmt::Debug for Obstacles {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "Obstacles({})", self.by_key.len())
    }
}
