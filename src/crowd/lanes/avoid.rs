//! Avoiding, for a vector of bodies.

use fearless_simd::prelude::*;

use super::arithmetic::{
    Column, Flags, Floats, Ints, Vectors, Words, all, bits_if, either, has_bits, lanes, only,
};
use super::bodies::{Bodies, Pairs};
use super::walls::Faces;
use crate::crowd::block::{Block, flag};
use crate::crowd::body::{IMMOVABLE, MAKING_ROOM};
use crate::crowd::lists::{Lists, MAX_NEIGHBOURS};
use crate::crowd::memory::status;
use crate::crowd::setting::Setting;
use crate::crowd::tuning::Tuning;
use crate::crowd::vector::{TINY, Vector};
use crate::crowd::view::View;
use crate::crowd::walls::{Walls, keep_off_marked_flanks};
use crate::movement::Code;
use crate::simd::Bounds;
use crate::tile::set_bits;

/// A neighbour, as a limit on a move.
#[derive(Clone, Copy)]
pub(super) struct Obstacle<S: Simd> {
    pub normal: Vectors<S>,
    pub room: Floats<S>,
    pub slide: Floats<S>,
}

pub(super) type Obstacles<S> = [Obstacle<S>; MAX_NEIGHBOURS];

#[inline(always)]
pub(super) fn no_obstacles<S: Simd>(simd: S) -> Obstacles<S> {
    let zero = all(simd, 0.0);
    [Obstacle { normal: Vectors { x: zero, y: zero }, room: zero, slide: zero }; MAX_NEIGHBOURS]
}

#[inline(always)]
pub(super) fn follows<S: Simd>(
    tuning: &Tuning,
    own: &Bodies<S>,
    other: &Bodies<S>,
    pairs: &Pairs<S>,
) -> Flags<S> {
    let is_behind = own.heading.dot(other.heading).simd_gt(tuning.head_on)
        & pairs.normal.dot(own.heading + other.heading).simd_gt(0.0)
        & other.mass.simd_gt(own.mass * tuning.negligible_mass);
    !other.is_idle & pairs.are_mates.select(other.rank.simd_lt(own.rank), is_behind)
}

/// A vector of bodies as they look round, and what they have seen so far.
struct Lookout<S: Simd> {
    own: Bodies<S>,
    stride: Floats<S>,
    pace: Floats<S>,
    sidestep: Floats<S>,
    side: Floats<S>,

    oncoming: Floats<S>,
    rim: Floats<S>,
    overlap: Floats<S>,
    crush: Floats<S>,
    movers: Words<S>,
    is_queuing: Flags<S>,
    is_opposed: Flags<S>,
    meets_standing: Flags<S>,
    is_behind_arrived: Flags<S>,
    is_before_arrived: Flags<S>,
    is_in_the_way: Flags<S>,
}

#[inline(always)]
pub(super) fn choose<S: Simd>(
    simd: S,
    view: &View,
    (lists, walls): (&Lists, &mut Walls),
    block: &mut Block,
) {
    let (setting, tuning, bodies) = (view.setting, &view.setting.tuning, view.bodies);
    let obstacles = &mut no_obstacles(simd);
    for first in (0..block.count).step_by(lanes::<S>()) {
        walls.find(simd, view, block, first);
        let (slots, walls) = (lists.of_vector(first, lanes::<S>()), walls.near::<S>(first));
        let (stride, status) = (block.strides.load(simd, first), block.memory[1].load(simd, first));
        let obstacles = &mut obstacles[..slots.len()];
        let own = Bodies::load(simd, bodies, block.first + first);
        let keeps_lane = has_bits::<S>(status, status::LANE_BEATS);
        let mut seen = Lookout::new(simd, own, stride, either(simd, keeps_lane, 0.0, 1.0));
        for (slot, obstacle) in slots.zip(obstacles.iter_mut()) {
            *obstacle = seen.meet(simd, setting, &Bodies::gather(simd, bodies, slot));
        }

        let speed = block.preferred.load(simd, first).at_most(stride);
        let held_up: Floats<S> = block.memory[0].load(simd, first).bitcast();
        let waited = held_up * stride * (1.0 / (setting.seconds * tuning.beat).max(TINY));
        let is_buried = has_bits::<S>(block.flags.load(simd, first), flag::IN_WALL);
        let agents = view.proximity.agents.load(simd, block.first + first);
        let (wanted, is_wedged) =
            seen.want(simd, tuning, (speed, waited), walls, (agents, is_buried));
        block.moves.store(
            simd,
            first,
            fit(simd, tuning, wanted, [speed, stride], obstacles, walls),
        );

        let flags = block.flags.load(simd, first)
            | bits_if::<S>(seen.movers.simd_ge(tuning.crowded as u32), flag::CROWDED)
            | bits_if::<S>(seen.movers.simd_ge(2 * tuning.crowded as u32), flag::THRONGED)
            | bits_if::<S>(seen.meets_standing, flag::MEETS_STANDING)
            | bits_if::<S>(seen.is_behind_arrived, flag::BEHIND_ARRIVED)
            | bits_if::<S>(seen.is_before_arrived, flag::BEFORE_ARRIVED)
            | bits_if::<S>(seen.is_in_the_way, flag::IN_THE_WAY)
            | bits_if::<S>(walls.are_near(simd) & own.radius.simd_gt(0.5), flag::WIDE_AT_WALL);
        block.flags.store(simd, first, flags);
        let status = status - bits_if::<S>(keeps_lane & has_bits::<S>(flags, flag::ON_BEAT), 1);
        let renewed = (status & !status::LANE_BEATS) | tuning.lane_keeping as u32;
        block.memory[1].store(simd, first, seen.is_opposed.select(renewed, status));

        let flanks = u32::from(!Code::DIRECTION_BITS) << flag::CODE_SHIFT;
        for lane in set_bits((has_bits::<S>(flags, flanks) & !is_wedged).to_bitmask()) {
            keep_off_marked_flanks(view, block, first + lane);
        }
    }
}

impl<S: Simd> Lookout<S> {
    #[inline(always)]
    fn new(simd: S, own: Bodies<S>, stride: Floats<S>, sidestep: Floats<S>) -> Self {
        let (zero, never) = (all(simd, 0.0), Flags::<S>::splat(simd, false));
        Self {
            own,
            stride,
            pace: stride / own.radius,
            sidestep,
            side: either(simd, own.motion.dot(own.heading.right()).simd_lt(0.0), -1.0, 1.0),
            oncoming: zero,
            rim: zero,
            overlap: all(simd, f32::MIN),
            crush: zero,
            movers: zero.bitcast(),
            is_queuing: never,
            is_opposed: never,
            meets_standing: never,
            is_behind_arrived: never,
            is_before_arrived: never,
            is_in_the_way: never,
        }
    }

    #[inline(always)]
    fn meet(&mut self, simd: S, setting: &Setting, other: &Bodies<S>) -> Obstacle<S> {
        let (tuning, own, pairs) = (&setting.tuning, &self.own, Pairs::new(simd, &self.own, other));
        let Pairs { normal, distance, radii, are_mates } = pairs;
        let gap = distance - pairs.touching(setting);
        let (ahead, beside) = (normal.dot(own.heading), normal.dot(own.heading.right()));
        let nearness = (radii * tuning.neighbourhood - distance).at_least(0.0);
        let looming = ahead.at_least(0.0) * nearness / (radii * (tuning.neighbourhood - 1.0));
        let along = own.heading.dot(other.heading);
        let facing = only::<S>(!are_mates, -along);
        let (follows, has_arrived) =
            (follows(tuning, own, other, &pairs), other.is_idle & are_mates);
        let touches = distance.simd_lt(radii * tuning.touch);

        self.oncoming +=
            looming * facing.at_least(0.0) * either(simd, beside.simd_gt(tuning.rest), -1.0, 1.0);
        self.rim = self.rim.at_least(only::<S>(has_arrived, looming));
        self.overlap = self.overlap.at_least(-gap);
        self.crush = self.crush.at_least(only::<S>(follows, -gap));
        self.movers += bits_if::<S>(!other.is_idle & nearness.simd_gt(0.0), 1);
        self.is_queuing |= follows & ahead.simd_gt(tuning.same_way) & touches;
        self.is_opposed |= facing.simd_gt(tuning.same_way);
        self.meets_standing |= (other.is_idle | other.rank.simd_eq(MAKING_ROOM)) & touches;
        self.is_behind_arrived |= has_arrived & other.rank.simd_lt(own.rank);
        self.is_before_arrived |= has_arrived & other.rank.simd_gt(own.rank);
        let is_queue = are_mates & !own.is_idle;
        self.is_in_the_way |= touches
            & !is_queue
            & along.simd_le(tuning.same_way)
            & normal.dot(other.heading).simd_lt(-tuning.pressing);

        let push = are_mates.select(
            either(simd, other.is_idle, tuning.push_arrived, 1.0),
            all(simd, tuning.push_stranger),
        );
        let blocks = other.mass.simd_ge(IMMOVABLE) | own.are_enemies_of(other, setting);
        let room = gap.at_least(0.0) * (self.pace * tuning.headway).at_most(1.0)
            + other.motion.dot(normal).at_least(0.0)
            + only::<S>(!(follows | blocks), self.stride * push);

        let past = beside.simd_lt(0.0).select(self.sidestep, -self.sidestep);
        let crosses_right = normal.right().dot(other.heading).simd_gt(0.0);
        let behind = either(simd, crosses_right, -1.0, 1.0);
        let slide =
            only::<S>(follows, (!are_mates & along.simd_lt(tuning.same_way)).select(behind, past));
        Obstacle { normal, room, slide: has_arrived.select(self.side, slide) }
    }

    #[inline(always)]
    fn want(
        &self,
        simd: S,
        tuning: &Tuning,
        (speed, waited): (Floats<S>, Floats<S>),
        walls: Faces,
        (agents, is_buried): (Words<S>, Flags<S>),
    ) -> (Vectors<S>, Flags<S>) {
        let (own, preferred) = (&self.own, self.own.heading * speed);
        let attempt = whole::<S>(waited * (1.0 / tuning.patience));
        let whim = (attempt + (agents << 10)) * 0x9E37_79B9;
        let whim = ((whim ^ (whim >> 15)) * 0x85EB_CA6B) >> 28;
        let is_crushed = self.overlap.simd_gt(own.radius * tuning.wedged_depth);
        let is_restless = self.movers.simd_gt(0) & !self.is_queuing & whim.simd_lt(4);
        let is_wedged =
            (is_crushed | is_restless) & waited.simd_gt(tuning.wedged_wait) & walls.are_near(simd);
        let is_stalled = own.motion.dot(own.heading).simd_lt(self.stride * tuning.held_up_speed);
        let is_wedged = (is_wedged | (is_buried & has_bits::<S>(attempt, 1))) & is_stalled;

        let rim = only::<S>(!walls.are_near(simd), self.side * self.rim * tuning.rim_turn);
        let turn = (self.oncoming * tuning.swerve).at_least(-1.0).at_most(1.0) + rim;
        let turn = is_wedged.select(either(simd, has_bits::<S>(whim, 1), 1.0, -1.0), turn);
        let forward =
            is_wedged.select(either(simd, has_bits::<S>(whim, 2), -1.0, 0.0), all(simd, 1.0));
        let wanted = (preferred * forward + preferred.right() * turn).at_most(speed)
            - preferred * (self.crush / own.radius * tuning.backing_off);
        let inertia =
            (all(simd, tuning.inertia) / (self.pace + tuning.inertia)).at_most(tuning.most_inertia);
        let inertia = only::<S>(!own.is_idle, inertia);
        (wanted + (own.motion - wanted) * inertia, is_wedged)
    }
}

#[inline(always)]
fn whole<S: Simd>(numbers: Floats<S>) -> Words<S> {
    numbers.at_most(1e6).to_int::<Ints<S>>().bitcast()
}

/// Bends and cuts moves until they clear the obstacles and walls.
#[inline(always)]
fn fit<S: Simd>(
    simd: S,
    tuning: &Tuning,
    wanted: Vectors<S>,
    [speed, stride]: [Floats<S>; 2],
    obstacles: &[Obstacle<S>],
    walls: Faces,
) -> Vectors<S> {
    let mut moves = walls.deflect(simd, wanted);
    // All are weighed at once. Taken in turn, the first would always win, and a queue would lean.
    let mut dodge = Vectors::all(simd, Vector::ZERO);
    let (mut total, mut greatest) = (all(simd, TINY * TINY), all(simd, 0.0));
    for &Obstacle { normal, room, slide } in obstacles {
        let excess = (moves.dot(normal) - room).at_least(0.0);
        dodge = dodge - (normal - normal.right() * slide) * (excess * excess);
        (total, greatest) = (total + excess * excess, greatest.at_least(excess));
    }
    moves = walls.deflect(simd, moves + dodge * (greatest / total));
    moves = moves * (speed / moves.length().at_least(TINY)).at_most(tuning.eagerness).at_least(1.0);
    // Contact takes them in the other order.
    for &Obstacle { normal, room, .. } in obstacles.iter().rev() {
        moves = moves.held_to(normal, room);
    }
    moves = walls.deflect(simd, moves).at_most(stride);
    let mut fraction = all(simd, 1.0);
    for &Obstacle { normal, room, .. } in obstacles {
        fraction = fraction.at_most(moves.fraction_within(normal, room + stride * tuning.optimism));
    }
    moves * fraction
}
