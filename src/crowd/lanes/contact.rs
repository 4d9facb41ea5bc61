//! Contact, for a vector of bodies.

use fearless_simd::prelude::*;

use super::arithmetic::{Column, Floats, Vectors, all, counting, either, has_bits, lanes, only};
use super::avoid::{Obstacle, Obstacles, follows, no_obstacles};
use super::bodies::{Bodies, Pairs, unpack_all};
use crate::crowd::block::{Block, flag};
use crate::crowd::body::{Body, UNIT};
use crate::crowd::lists::Lists;
use crate::crowd::place::CELL;
use crate::crowd::proximity::ProximityGrid;
use crate::crowd::setting::{SLACK, Setting};
use crate::crowd::vector::{TINY, Vector};
use crate::crowd::walls::Walls;
use crate::simd::{Bounds, MOST_LANES, vectorized};
use crate::tile::set_bits;

pub(super) fn resolve<S: Simd>(
    simd: S,
    setting: &Setting,
    everyone: (&[Body], &ProximityGrid),
    near: (&Lists, &Walls),
    block: &mut Block,
) {
    vectorized!(simd, {
        let obstacles = &mut no_obstacles(simd);
        for first in (0..block.count).step_by(lanes::<S>()) {
            resolve_vector(simd, setting, everyone, near, (block, first), obstacles);
        }
    });
}

#[inline(always)]
fn resolve_vector<S: Simd>(
    simd: S,
    setting: &Setting,
    (bodies, proximity): (&[Body], &ProximityGrid),
    (lists, walls): (&Lists, &Walls),
    (block, first): (&mut Block, usize),
    obstacles: &mut Obstacles<S>,
) {
    let tuning = &setting.tuning;
    let (slots, walls) = (lists.of_vector(first, lanes::<S>()), walls.near::<S>(first));
    let (own, used) = (Bodies::load(simd, bodies, block.first + first), slots.len());
    let (stride, mut moves) = (block.strides.load(simd, first), block.moves.load(simd, first));
    let intended = moves;
    for (slot, obstacle) in slots.zip(obstacles.iter_mut()) {
        let other = Bodies::gather(simd, bodies, slot);
        let pairs = Pairs::new(simd, &own, &other);
        let closing = (intended - other.motion).dot(pairs.normal);
        let depth =
            (pairs.touching(setting) * tuning.elbow_room - pairs.distance + closing).at_least(0.0);
        let yields = follows(tuning, &own, &other, &pairs) | (own.is_idle & !other.is_idle);
        let leads = follows(tuning, &other, &own, &Pairs { normal: -pairs.normal, ..pairs })
            | (other.is_idle & !own.is_idle);
        let bias = either(
            simd,
            own.is_idle | other.is_idle,
            tuning.idle_share - 0.5,
            tuning.follower_share - 0.5,
        );
        let mut share = only::<S>(yields, bias) - only::<S>(leads, bias) + 0.5;
        let are_enemies = own.are_enemies_of(&other, setting);
        if are_enemies.any_true() {
            let blocks = are_enemies & pairs.distance.simd_gt(pairs.radii * setting.core * 0.99);
            share = (blocks & other.is_idle).select(all(simd, 1.0), share);
            share = only::<S>(!(blocks & own.is_idle), share);
        }
        let (given, taken) = (share * other.mass, (-share + 1.0) * own.mass);
        moves = moves - pairs.normal * (depth * (given * tuning.stiffness / (given + taken)));
        (obstacle.normal, obstacle.room) =
            (pairs.normal, share_of_room(simd, setting, &own, &other, &pairs));
    }

    let last = unpack_all::<S>(block.last_moves.load(simd, first), CELL);
    let rebound = moves.dot(last).at_most(0.0) / (last.dot(last) + stride * stride * 0.001 + TINY);
    moves = moves - last * (rebound * tuning.damping);

    let obstacles = &obstacles[..used];
    moves = walls.deflect(simd, moves.at_most(stride));
    for &Obstacle { normal, room, .. } in obstacles {
        moves = moves.held_to(normal, room);
    }
    moves = walls.deflect(simd, moves).at_most(stride);
    let (mut fraction, slack) = (all(simd, 1.0), stride * SLACK);
    for &Obstacle { normal, room, .. } in obstacles {
        fraction = fraction.at_most(moves.fraction_within(normal, room + slack));
    }
    for face in 0..walls.count::<S>() {
        let (normal, room) = walls.get(simd, face);
        fraction = fraction.at_most(moves.fraction_within(normal, room.at_least(0.0) + slack));
    }
    let is_at_rest =
        own.is_idle & moves.dot(moves).simd_lt(stride * stride * (tuning.rest * tuning.rest));
    moves = moves * only::<S>(!is_at_rest, fraction);

    let flags = block.flags.load(simd, first);
    let is_in_pile = has_bits::<S>(flags, flag::IN_PILE);
    for lane in set_bits((is_in_pile & stride.simd_gt(0.0)).to_bitmask()) {
        let own_move = (Vector::new(moves.x[lane], moves.y[lane]), stride[lane]);
        let fraction = fraction_within_all(
            simd,
            setting,
            bodies,
            proximity,
            block.first + first + lane,
            own_move,
        );
        moves = moves * either(simd, counting(simd, 0).simd_eq(lane as u32), fraction, 1.0);
    }
    block.moves.store(simd, first, moves);

    let route = block.route_headings.load(simd, first);
    let (has_route, route) = (route.simd_ne(0), unpack_all::<S>(route, UNIT));
    let progress = has_route.select(moves.dot(route), moves.dot(own.heading))
        / block.preferred.load(simd, first).at_least(TINY);
    let progress = only::<S>(
        !has_bits::<S>(flags, flag::BEHIND_ARRIVED),
        progress.at_least(-1.0).at_most(1.0),
    );
    let held_up: Floats<S> = block.memory[0].load(simd, first).bitcast();
    let rate = -progress * (1.0 / tuning.held_up_speed) + 1.0
        - only::<S>(progress.simd_gt(1.0 - tuning.held_up_speed), held_up * 2.0);
    let held_up = (held_up + rate * setting.seconds).at_least(0.0);
    block.memory[0].store(simd, first, (only::<S>(!own.is_idle, held_up) + 0.0).to_bits());
}

#[inline(always)]
fn share_of_room<S: Simd>(
    simd: S,
    setting: &Setting,
    own: &Bodies<S>,
    other: &Bodies<S>,
    pairs: &Pairs<S>,
) -> Floats<S> {
    let core = pairs.radii * setting.core;
    let room = (pairs.distance - core).at_least(0.0);
    let drift = (own.motion + other.motion).dot(pairs.normal);
    let share = ((room + drift) * 0.5).at_least(0.0).at_most(room);
    share + either(simd, pairs.distance.simd_lt(core * 0.9), 1e4, 0.0)
}

#[inline(always)]
fn fraction_within_all<S: Simd>(
    simd: S,
    setting: &Setting,
    bodies: &[Body],
    proximity: &ProximityGrid,
    index: usize,
    (moved, stride): (Vector, f32),
) -> f32 {
    let own = Bodies::gather(simd, bodies, &[index as u32; MOST_LANES]);
    let (moves, mut fraction) = (Vectors::all(simd, moved), all(simd, 1.0));
    for run in proximity.candidates(index, bodies[index].place()) {
        for first in run.clone().step_by(lanes::<S>()) {
            let other = Bodies::load(simd, bodies, first);
            let pairs = Pairs::new(simd, &own, &other);
            let room = share_of_room(simd, setting, &own, &other, &pairs) + stride * SLACK;
            let within = fraction.at_most(moves.fraction_within(pairs.normal, room));
            fraction = other.index.simd_lt(run.end as u32).select(within, fraction);
        }
    }
    fraction.reduce_min()
}
