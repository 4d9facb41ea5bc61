//! The class `MoonNavBake`.

use godot::global::Error;
use godot::prelude::*;
use moonnavkit::{Bake, BakeOptions, Level};

use crate::buffer::filled;
use crate::failure::{Failure, status, value_or};
use crate::grid::{MoonNavGrid, height_options};
use crate::lock::Lock;
use crate::placement::cell_count;

/// Fills a grid from a level's physics, in slices. It serves [MoonNavMap3D], and may change.
#[derive(GodotClass)]
#[class(init, base = RefCounted)]
pub struct MoonNavBake {
    bake: Lock<Option<Bake>>,
}

/// A script's answers to the library's questions.
struct Queries {
    cast: Callable,
    overlaps: Callable,
}

impl Level for Queries {
    fn cast(&mut self, [x, y]: [f64; 2], from: f32, to: f32) -> Option<f32> {
        self.cast.call(vslice![Vector3::new(x as f32, from, y as f32), to - from]).try_to().ok()
    }

    fn overlaps(&mut self, [x, y]: [f64; 2], side: f64, bottom: f32, top: f32) -> bool {
        let centre = Vector3::new(x as f32, (bottom + top) / 2.0, y as f32);
        self.overlaps
            .call(vslice![centre, Vector3::new(side as f32, top - bottom, side as f32)])
            .booleanize()
    }
}

#[godot_api]
impl MoonNavBake {
    /// Begins a bake of `grid`, between the two heights of `span`. The rest are [MoonNavMap3D]'s.
    #[func]
    fn begin(
        &self,
        grid: Gd<MoonNavGrid>,
        span: Vector2,
        headroom: f32,
        max_slope: f32,
        step_height: f32,
        max_drop: f32,
    ) -> Error {
        status("MoonNavMap3D", || {
            let options = BakeOptions::new(
                span.to_array(),
                headroom,
                height_options(max_slope, step_height, max_drop)?,
            );
            let grid = grid.bind();
            let map = grid.map.read();
            *self.bake.write() = Some(Bake::new(map.cells()?, map.cells()?.bounds(), options)?);
            Ok(())
        })
    }

    /// Does the work of `budget` cells, and says whether that was the last. `cast` takes a point and a
    /// rise, and gives the height of a hit or `NAN`. `overlaps` takes a box's centre and size.
    #[func]
    fn step(&self, cast: Callable, overlaps: Callable, budget: u32) -> bool {
        let mut queries = Queries { cast, overlaps };
        self.bake.write().as_mut().is_some_and(|bake| bake.step(&mut queries, budget as usize))
    }

    /// Writes the cells and heights into `grid`. Returns a position under an overpass, or `Vector2.INF`.
    #[func]
    fn finish(&self, grid: Gd<MoonNavGrid>) -> Vector2 {
        value_or("MoonNavMap3D", Vector2::INF, || {
            let bake =
                self.bake.write().take().ok_or_else(|| Failure::invalid("no bake has begun"))?;
            let grid = grid.bind();
            let mut map = grid.map.write();
            let mut heights = filled(cell_count(map.cells()?.bounds()), f32::NAN)?;
            let overpass = bake.finish(map.cells_to_edit()?, &mut heights)?;
            map.heights = heights.into();
            Ok(overpass
                .map_or(Vector2::INF, |cell| map.placement().position(map.placement().id(cell))))
        })
    }
}
