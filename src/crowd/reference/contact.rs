//! Contact: the move that an agent makes is the one that it intends, after pushes and within its room.
//!
//! Pushes are soft, and promise nothing. The bound on overlap comes from the last part alone: each
//! of a pair takes only its agreed share of the room between their cores.

use super::pair::{NearWalls, Pair};
use crate::crowd::block::{Block, flag};
use crate::crowd::body::{unpack, unpack_heading};
use crate::crowd::lists::Lists;
use crate::crowd::place::CELL;
use crate::crowd::setting::{SLACK, Setting};
use crate::crowd::vector::{TINY, Vector};
use crate::crowd::view::View;

pub(super) fn resolve(
    view: &View,
    (lists, walls): (&Lists, NearWalls),
    block: &mut Block,
    slot: usize,
) {
    let (setting, tuning, index) = (view.setting, &view.setting.tuning, block.first + slot);
    let (own, stride, intended) = (&view.bodies[index], block.strides[slot], block.move_of(slot));
    let pairs = || lists.of((slot, index)).map(|other| Pair::new(view.bodies, index, other));
    let mut moved =
        pairs().fold(intended, |moved, pair| moved - pair.normal * push(setting, pair, intended));

    // One that is pressed from both sides would tremble, if it could turn back at once.
    let last = unpack(block.last_moves[slot], CELL);
    let rebound = moved.dot(last).min(0.0) / (last.dot(last) + stride * stride * 0.001 + TINY);
    moved = moved - last * (rebound * tuning.damping);

    moved = walls.deflect(moved.at_most(stride));
    moved =
        pairs().fold(moved, |moved, pair| moved.held_to(pair.normal, share_of_room(setting, pair)));
    moved = walls.deflect(moved).at_most(stride);
    // Sliding off one obstacle may have run it into another. Standing still is always safe.
    let within = |moved: Vector, pair: Pair| {
        moved.fraction_within(pair.normal, share_of_room(setting, pair) + stride * SLACK)
    };
    let within_walls = walls
        .limits()
        .iter()
        .map(|it| moved.fraction_within(it.normal, it.room.max(0.0) + stride * SLACK));
    let fraction = pairs().map(|pair| within(moved, pair)).chain(within_walls).fold(1.0, f32::min);
    // An idle group comes to rest, instead of creeping ever more slowly.
    let is_at_rest =
        own.is_idle() && moved.dot(moved) < stride * stride * (tuning.rest * tuning.rest);
    moved = moved * if is_at_rest { 0.0 } else { fraction };

    if block.is(slot, flag::IN_PILE) && stride > 0.0 {
        let everyone =
            view.proximity.candidates(index, own.place()).flatten().filter(|&it| it != index);
        moved = moved
            * everyone
                .map(|other| within(moved, Pair::new(view.bodies, index, other)))
                .fold(1.0, f32::min);
    }
    block.set_move(slot, moved);
    block.memory[0][slot] =
        if own.is_idle() { 0.0 } else { held_up(view, block, slot) + 0.0 }.to_bits();
}

/// How far the other body pushes this one back.
fn push(setting: &Setting, pair: Pair, intended: Vector) -> f32 {
    let (tuning, own, other) = (&setting.tuning, pair.own, pair.other);
    let closing = (intended - other.motion()).dot(pair.normal);
    let depth = (pair.touching(setting) * tuning.elbow_room - pair.distance + closing).max(0.0);
    let bias =
        if own.is_idle() || other.is_idle() { tuning.idle_share } else { tuning.follower_share }
            - 0.5;
    let bias_against = |pair: Pair| {
        let yields = pair.follows(setting) || (pair.own.is_idle() && !pair.other.is_idle());
        if yields { bias } else { 0.0 }
    };
    let share = bias_against(pair) - bias_against(pair.reversed()) + 0.5;
    // An enemy that stands gives no ground, except to part from one that it lies inside.
    let blocks = pair.are_enemies(setting) && pair.distance > pair.radii * setting.core * 0.99;
    let share = match () {
        () if blocks && own.is_idle() => 0.0,
        () if blocks && other.is_idle() => 1.0,
        () => share,
    };
    let (given, taken) = (share * other.mass(), (1.0 - share) * own.mass());
    depth * (given * tuning.stiffness / (given + taken))
}

/// How far the body may go towards the other. The two shares add up to the room between their
/// cores, and neither is negative. They are not halves if the pair intends to move the same way.
fn share_of_room(setting: &Setting, pair: Pair) -> f32 {
    let core = pair.radii * setting.core;
    let room = (pair.distance - core).max(0.0);
    let drift = (pair.own.motion() + pair.other.motion()).dot(pair.normal);
    // A pair that is deep inside its cores has no promise to keep, and a pile must be free to part.
    ((room + drift) * 0.5).clamp(0.0, room) + if pair.distance < core * 0.9 { 1e4 } else { 0.0 }
}

/// A step back undoes a step forward, or one that dithers would never try anything new. Walking
/// round an arrived group is no progress. At full speed, a long wait is soon forgotten.
fn held_up(view: &View, block: &Block, slot: usize) -> f32 {
    let (setting, held_up) = (view.setting, block.recall(slot).held_up);
    let onward = match block.route_headings[slot] {
        0 => view.bodies[block.first + slot].heading(),
        route => unpack_heading(route),
    };
    let progress =
        (block.move_of(slot).dot(onward) / block.preferred[slot].max(TINY)).clamp(-1.0, 1.0);
    let progress = if block.is(slot, flag::BEHIND_ARRIVED) { 0.0 } else { progress };
    let forgetting =
        if progress > 1.0 - setting.tuning.held_up_speed { held_up * 2.0 } else { 0.0 };
    let rate = -progress * (1.0 / setting.tuning.held_up_speed) + 1.0 - forgetting;
    (held_up + rate * setting.seconds).max(0.0)
}
