//! The class `MoonNavObstacles`.

use godot::global::Error;
use godot::prelude::*;
use moonnavkit::Obstacles;

use crate::failure::{Failure, status, within};
use crate::grid::MoonNavGrid;
use crate::lock::Lock;
use crate::placement::widen;

/// Lays shapes over a grid. It serves the map nodes, and may change.
#[derive(GodotClass)]
#[class(init, base = RefCounted)]
pub struct MoonNavObstacles {
    obstacles: Lock<Obstacles>,
}

#[godot_api]
impl MoonNavObstacles {
    /// Adds or replaces the shape that has this key. See [method MoonNavGrid.paint_polygon].
    #[func]
    fn set_shape(&self, key: u32, points: PackedVector2Array, radius: f64, weight: i64) -> Error {
        status("MoonNavObstacles.set_shape", || {
            let points: Vec<_> = points.as_slice().iter().copied().map(widen).collect();
            Ok(self.obstacles.write().set(
                key.into(),
                &points,
                radius,
                within("weight", weight, 0..=u16::MAX)?,
            )?)
        })
    }

    /// Removes the shape that has this key.
    #[func]
    fn remove_shape(&self, key: u32) -> Error {
        status("MoonNavObstacles.remove_shape", || Ok(self.obstacles.write().remove(key.into())?))
    }

    /// Makes `view` a copy of `base` with the shapes on it.
    #[func]
    fn apply(&self, base: Gd<MoonNavGrid>, view: Gd<MoonNavGrid>) -> Error {
        status("MoonNavObstacles.apply", || {
            if base == view {
                return Err(Failure::invalid("base and view are one grid"));
            }
            let mut obstacles = self.obstacles.write();
            view.bind().map.write_from([&base.bind().map; 2], |view, [base, _]| {
                view.derive_from(base, |base, view| Ok(obstacles.apply(base, view)?))
            })
        })
    }
}
