//! Storing, for a vector of bodies.

use fearless_simd::prelude::*;

use super::arithmetic::{Column, Flags, Floats, Vectors, lanes, only};
use super::bodies::{Bodies, places_of};
use super::walls::may_cross;
use crate::Grid;
use crate::crowd::block::Block;
use crate::crowd::body::Body;
use crate::crowd::outcome::Outcome;
use crate::crowd::setting::Setting;
use crate::simd::{Bounds, MOST_LANES, records_of};

#[inline(always)]
pub(super) fn store<S: Simd>(
    simd: S,
    (setting, grid): (&Setting, &Grid),
    (bodies, block): (&[Body], &Block),
    outcomes: &mut [Outcome],
) {
    for first in (0..block.count).step_by(lanes::<S>()) {
        let [x, y] = &block.positions;
        let from = Vectors { x: x.load(simd, first).bitcast(), y: y.load(simd, first).bitcast() };
        let moves = block.moves.load(simd, first);
        let (to, velocity) = moved_in_the_world(simd, setting, from, moves);
        let start = Bodies::load(simd, bodies, block.first + first).place;
        let places = [start, places_of(simd, setting, to)];
        let is_moving: Flags<S> = moves.x.simd_ne(0.0) | moves.y.simd_ne(0.0);
        let moves = is_moving & may_cross::<S>(grid, block.surroundings.load(simd, first), places);

        let motions = records_of::<S>([
            moves.select(to.x, from.x).to_bits(),
            moves.select(to.y, from.y).to_bits(),
            only::<S>(moves, velocity.x).to_bits(),
            only::<S>(moves, velocity.y).to_bits(),
        ]);
        let [held_up, status, place, count] = &block.memory;
        let memories = records_of::<S>([
            held_up.load(simd, first),
            status.load(simd, first),
            place.load(simd, first),
            count.load(simd, first),
        ]);
        let states = &block.states[first..first + lanes::<S>()];
        for (lane, outcome) in outcomes[first..first + lanes::<S>()].iter_mut().enumerate() {
            *outcome =
                Outcome { motion: motions[lane], memory: memories[lane], state: states[lane] };
        }
    }
}

/// New positions, and velocities. In doubles, no finite float overflows.
#[inline(always)]
fn moved_in_the_world<S: Simd>(
    simd: S,
    setting: &Setting,
    from: Vectors<S>,
    moves: Vectors<S>,
) -> (Vectors<S>, Vectors<S>) {
    let ([cosine, sine], size) = (setting.frame.rotation(), setting.frame.cell_size());
    let rate = 1.0 / f64::from(setting.seconds.max(f32::MIN_POSITIVE));
    let mut columns = [[0.0; MOST_LANES]; 4];
    for (lane, (&x, &y)) in moves.x.as_slice().iter().zip(moves.y.as_slice()).enumerate() {
        let (x, y) = (f64::from(x), f64::from(y));
        let (x, y) = ((x * cosine - y * sine) * size, (x * sine + y * cosine) * size);
        columns[0][lane] = (f64::from(from.x[lane]) + x) as f32;
        columns[1][lane] = (f64::from(from.y[lane]) + y) as f32;
        (columns[2][lane], columns[3][lane]) = ((x * rate) as f32, (y * rate) as f32);
    }
    let [x, y, velocity_x, velocity_y] = &columns;
    let (velocity_x, velocity_y): (Floats<S>, Floats<S>) =
        (velocity_x.load(simd, 0), velocity_y.load(simd, 0));
    let velocity = Vectors {
        x: velocity_x.at_least(f32::MIN).at_most(f32::MAX) + 0.0,
        y: velocity_y.at_least(f32::MIN).at_most(f32::MAX) + 0.0,
    };
    (Vectors { x: x.load(simd, 0), y: y.load(simd, 0) }, velocity)
}
