//! Shapes, obstacles, heights and bakes.

#[path = "../common/mod.rs"]
mod common;

mod bake;
mod heights;
mod level;
mod shapes;
