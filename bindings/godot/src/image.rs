//! Paints costs into an `Image`, which is called by name for the reason given in `tile_map`.

use godot::classes::ClassDb;
use godot::meta::ClassId;
use godot::meta::conv::ByValue;
use godot::meta::shape::{ClassHeritage, GodotShape};
use godot::prelude::*;
use moonnavkit::UNREACHABLE;

use crate::buffer::filled;
use crate::failure::Outcome;

const FORMAT_RGBA8: i64 = 5;
/// From the least cost to the greatest. Brightness falls all the way, so it reads without colour.
const RAMP: [[f32; 3]; 3] = [[255.0, 232.0, 140.0], [40.0, 150.0, 150.0], [30.0, 30.0, 90.0]];

/// A resource that scripts see with the static type `Image`.
pub struct Image(pub Option<Gd<Resource>>);

impl GodotConvert for Image {
    type Via = Option<Gd<Resource>>;

    fn godot_shape() -> GodotShape {
        let class_id = ClassId::new_dynamic("Image");
        GodotShape::Class { class_id, heritage: ClassHeritage::Resource, is_nullable: true }
    }
}

impl ToGodot for Image {
    type Pass = ByValue;

    fn to_godot(&self) -> Self::Via {
        self.0.clone()
    }
}

pub fn paint(size: Vector2i, costs: &[u32]) -> Outcome<Image> {
    let greatest = costs.iter().filter(|&&cost| cost != UNREACHABLE).fold(1, |a, &b| a.max(b));
    let mut pixels = filled(costs.len(), [0; 4])?;
    for (pixel, &cost) in pixels.iter_mut().zip(costs).filter(|(_, cost)| **cost != UNREACHABLE) {
        *pixel = colour(cost as f32 / greatest as f32);
    }
    let bytes = PackedByteArray::from(pixels.as_flattened());
    let mut image: Gd<Resource> = ClassDb::singleton().instantiate("Image").to();
    image.call("set_data", vslice![size.x, size.y, false, FORMAT_RGBA8, bytes]);
    Ok(Image(Some(image)))
}

fn colour(share: f32) -> [u8; 4] {
    let stop = usize::from(share > 0.5);
    let along = 2.0 * share - stop as f32;
    let mix = |channel: usize| {
        let (from, to) = (RAMP[stop][channel], RAMP[stop + 1][channel]);
        (from + (to - from) * along) as u8
    };
    [mix(0), mix(1), mix(2), u8::MAX]
}
