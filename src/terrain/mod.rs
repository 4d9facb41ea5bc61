//! From a level's geometry to cells: shapes, obstacles that move, heights, and a bake from physics.

mod bake;
mod heights;
mod obstacles;
mod relief;
mod shape;

pub use bake::{Bake, BakeOptions, Level};
pub use obstacles::Obstacles;
pub use relief::HeightOptions;
