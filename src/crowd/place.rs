//! Places: fixed-point positions along the grid's axes, as exact far from the origin as near it.

use super::vector::Vector;
use crate::{Frame, MAX_SIDE, Point};

pub(super) const PLACE_BITS: u32 = 15;
pub(super) const CELL: f32 = (1 << PLACE_BITS) as f32;
/// Places count from this many cells before the grid. No body beyond that can touch one on it.
pub(super) const APRON: i32 = 32;
/// Both coordinates of a position that is beyond the apron of any grid.
pub(super) const NOWHERE: u32 = u32::MAX;

pub(super) type Place = [u32; 2];

#[inline(always)]
pub(super) fn place_of(frame: &Frame, [x, y]: [f32; 2]) -> Place {
    // Added to this, a number is rounded to a whole one, which is then the low bits. A cast or
    // `floor` would keep the callers' loops scalar.
    const WHOLE: f64 = (3_u64 << 51) as f64;
    let is_near = |cells: f64| (cells >= f64::from(-APRON)) & (cells < f64::from(MAX_SIDE + APRON));
    let fixed = |cells: f64| {
        let scaled = cells * f64::from(CELL);
        let rounded = scaled + WHOLE;
        let floor = (rounded.to_bits() as u32).wrapping_sub((rounded - WHOLE > scaled).into());
        floor.wrapping_add((APRON as u32) << PLACE_BITS)
    };
    let [x, y] = frame.world_to_grid([x.into(), y.into()]);
    let far = NOWHERE * u32::from(!(is_near(x) & is_near(y)));
    [fixed(x) | far, fixed(y) | far]
}

#[inline(always)]
pub(super) fn cell_of([x, y]: Place) -> Point {
    Point::new((x >> PLACE_BITS) as i32 - APRON, (y >> PLACE_BITS) as i32 - APRON)
}

/// Where a place is within its cell, from 0 to 1.
#[inline(always)]
pub(super) fn fraction_of(place: Place) -> Vector {
    let [x, y] = place.map(|coordinate| (coordinate % (1 << PLACE_BITS)) as f32 / CELL);
    Vector::new(x, y)
}

pub(super) fn centre_of(cell: Point) -> Place {
    [cell.x, cell.y].map(|index| (((index + APRON) as u32) << PLACE_BITS) + (1 << (PLACE_BITS - 1)))
}

/// The way from one place to another, in cells.
#[inline(always)]
pub(super) fn offset(from: Place, to: Place) -> Vector {
    let [x, y] = [0, 1].map(|axis| (i64::from(to[axis]) - i64::from(from[axis])) as f32 / CELL);
    Vector::new(x, y)
}

/// The place that is so many cells from another, or else the nearest that there is.
#[inline(always)]
pub(super) fn moved([x, y]: Place, by: Vector) -> Place {
    [x.saturating_add_signed((by.x * CELL) as i32), y.saturating_add_signed((by.y * CELL) as i32)]
}
