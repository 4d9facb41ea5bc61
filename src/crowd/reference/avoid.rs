//! Avoiding: the move that an agent intends is its preferred one, less what would run it into its
//! neighbours. Of each pair, only the follower yields.

use super::pair::{NearWalls, Pair};
use crate::crowd::block::{Block, flag};
use crate::crowd::body::Body;
use crate::crowd::lists::{Lists, MAX_NEIGHBOURS};
use crate::crowd::memory::status;
use crate::crowd::setting::Setting;
use crate::crowd::tuning::Tuning;
use crate::crowd::vector::{TINY, Vector};
use crate::crowd::view::View;
use crate::crowd::walls::keep_off_marked_flanks;

/// A neighbour, as a limit on a move.
#[derive(Clone, Copy, Default)]
struct Obstacle {
    normal: Vector,
    room: f32,
    /// The share of what is cut from the move that becomes a step to the normal's right.
    slide: f32,
}

/// A body as it looks round, and what it has seen so far.
struct Lookout<'a> {
    setting: &'a Setting,
    own: &'a Body,
    stride: f32,
    /// The stride in radii. Rates go by it, so that neither scale nor tick length shows.
    pace: f32,
    keeps_lane: bool,
    /// 1 or -1: it goes round an arrived group to the side that it is moving to already.
    side: f32,
    seen: Seen,
}

#[derive(Default)]
struct Seen {
    /// How hard oncoming bodies, and an arrived group, turn it.
    oncoming: f32,
    rim: f32,
    /// The deepest overlap with any body, and with a leader.
    overlap: f32,
    crush: f32,
    /// The neighbours that are on the move.
    movers: u32,
    is_queuing: bool,
    is_opposed: bool,
    flags: u32,
}

pub(super) fn choose(
    view: &View,
    (lists, walls): (&Lists, NearWalls),
    block: &mut Block,
    slot: usize,
) {
    let (setting, tuning, index) = (view.setting, &view.setting.tuning, block.first + slot);
    let (own, stride, status) = (&view.bodies[index], block.strides[slot], block.memory[1][slot]);
    let keeps_lane = status & status::LANE_BEATS != 0;
    let side = if own.motion().dot(own.heading().right()) < 0.0 { -1.0 } else { 1.0 };
    let pace = stride / own.radius();
    let mut lookout =
        Lookout { setting, own, stride, pace, keeps_lane, side, seen: Seen::default() };
    let (mut obstacles, mut count) = ([Obstacle::default(); MAX_NEIGHBOURS], 0);
    for other in lists.of((slot, index)) {
        (obstacles[count], count) = (lookout.meet(Pair::new(view.bodies, index, other)), count + 1);
    }

    let (speed, is_at_wall) = (block.preferred[slot].min(stride), !walls.limits().is_empty());
    let wait =
        block.recall(slot).held_up * stride * (1.0 / (setting.seconds * tuning.beat).max(TINY));
    let is_buried = block.is(slot, flag::IN_WALL);
    let wriggle = lookout.wriggle(wait, view.proximity.agents[index], [is_at_wall, is_buried]);
    let wanted = lookout.want(speed, wriggle.unwrap_or_else(|| lookout.swerve(is_at_wall)));
    block.set_move(slot, fit(tuning, wanted, [speed, stride], &obstacles[..count], &walls));
    if wriggle.is_none() {
        keep_off_marked_flanks(view, block, slot);
    }

    let seen = lookout.seen;
    block.flags[slot] |= seen.flags;
    block.flag_if(slot, seen.movers >= tuning.crowded as u32, flag::CROWDED);
    block.flag_if(slot, seen.movers >= 2 * tuning.crowded as u32, flag::THRONGED);
    block.flag_if(slot, is_at_wall && own.radius() > 0.5, flag::WIDE_AT_WALL);
    if seen.is_opposed {
        block.memory[1][slot] = status & !status::LANE_BEATS | tuning.lane_keeping as u32;
    } else if keeps_lane && block.is(slot, flag::ON_BEAT) {
        block.memory[1][slot] = status - 1;
    }
}

impl Lookout<'_> {
    fn meet(&mut self, pair: Pair) -> Obstacle {
        let Pair { own, other, normal, distance, radii, are_mates } = pair;
        let (tuning, seen) = (&self.setting.tuning, &mut self.seen);
        let (gap, touches) =
            (distance - pair.touching(self.setting), distance < radii * tuning.touch);
        let (ahead, beside) = (normal.dot(own.heading()), normal.dot(own.heading().right()));
        let nearness = (radii * tuning.neighbourhood - distance).max(0.0);
        let looming = ahead.max(0.0) * nearness / (radii * (tuning.neighbourhood - 1.0));
        let along = own.heading().dot(other.heading());
        let (follows, has_arrived) = (pair.follows(self.setting), are_mates && other.is_idle());

        seen.overlap = seen.overlap.max(-gap);
        seen.movers += u32::from(!other.is_idle() && nearness > 0.0);
        if !are_mates {
            seen.oncoming +=
                looming * (-along).max(0.0) * if beside > tuning.rest { -1.0 } else { 1.0 };
            seen.is_opposed |= -along > tuning.same_way;
        }
        if follows {
            seen.crush = seen.crush.max(-gap);
            seen.is_queuing |= touches && ahead > tuning.same_way;
        }
        if has_arrived {
            seen.rim = seen.rim.max(looming);
        }
        let is_queue = are_mates && !own.is_idle();
        let is_pressed = along <= tuning.same_way && normal.dot(other.heading()) < -tuning.pressing;
        for (is_so, flag) in [
            (has_arrived && other.rank() < own.rank(), flag::BEHIND_ARRIVED),
            (has_arrived && other.rank() > own.rank(), flag::BEFORE_ARRIVED),
            (touches && other.is_standing(), flag::MEETS_STANDING),
            (touches && is_pressed && !is_queue, flag::IN_THE_WAY),
        ] {
            seen.flags |= if is_so { flag } else { 0 };
        }

        let push = match (are_mates, has_arrived) {
            _ if follows || other.is_immovable() || pair.are_enemies(self.setting) => 0.0,
            (true, true) => tuning.push_arrived,
            (true, false) => 1.0,
            (false, _) => tuning.push_stranger,
        };
        let room = gap.max(0.0) * (self.pace * tuning.headway).min(1.0)
            + other.motion().dot(normal).max(0.0)
            + self.stride * push;
        let crosses = !are_mates && along < tuning.same_way;
        let slide = match () {
            () if has_arrived => self.side,
            () if !follows => 0.0,
            // It passes behind one that crosses.
            () if crosses => {
                if normal.right().dot(other.heading()) > 0.0 {
                    -1.0
                } else {
                    1.0
                }
            }
            () if self.keeps_lane => 0.0,
            () => {
                if beside < 0.0 {
                    1.0
                } else {
                    -1.0
                }
            }
        };
        Obstacle { normal, room, slide }
    }

    /// The shares of its preferred move that go ahead and to the right.
    fn swerve(&self, is_at_wall: bool) -> [f32; 2] {
        let tuning = &self.setting.tuning;
        let rim = if is_at_wall { 0.0 } else { self.side * self.seen.rim * tuning.rim_turn };
        [1.0, (self.seen.oncoming * tuning.swerve).clamp(-1.0, 1.0) + rim]
    }

    /// The same for one that is wedged in an arch between walls. Each tries its own ways, until the
    /// arch gives. An arch may also stand with no overlap, and then its members try now and then.
    /// So does one that others keep from leaving a wall.
    fn wriggle(
        &self,
        wait: f32,
        agent: u32,
        [is_at_wall, is_buried]: [bool; 2],
    ) -> Option<[f32; 2]> {
        let (tuning, seen) = (&self.setting.tuning, &self.seen);
        let attempt = (wait * (1.0 / tuning.patience)).min(1e6) as u32;
        let whim = attempt.wrapping_add(agent << 10).wrapping_mul(0x9E37_79B9);
        let whim = (whim ^ (whim >> 15)).wrapping_mul(0x85EB_CA6B) >> 28;
        let is_crushed = seen.overlap > self.own.radius() * tuning.wedged_depth;
        let is_restless = seen.movers > 0 && !seen.is_queuing && whim < 4;
        let way = [if whim & 2 != 0 { -1.0 } else { 0.0 }, if whim & 1 != 0 { 1.0 } else { -1.0 }];
        let is_wedged = is_at_wall && wait > tuning.wedged_wait && (is_crushed || is_restless);
        // Progress shortens the wait. If that brought back an earlier attempt, it would never get away.
        let is_stalled =
            self.own.motion().dot(self.own.heading()) < self.stride * tuning.held_up_speed;
        ((is_wedged || (is_buried && attempt % 2 == 1)) && is_stalled).then_some(way)
    }

    /// The move that it would make if nothing limited it.
    fn want(&self, speed: f32, [forward, turn]: [f32; 2]) -> Vector {
        let (tuning, own) = (&self.setting.tuning, self.own);
        let preferred = own.heading() * speed;
        let wanted = (preferred * forward + preferred.right() * turn).at_most(speed)
            - preferred * (self.seen.crush / own.radius() * tuning.backing_off);
        let inertia = (tuning.inertia / (self.pace + tuning.inertia)).min(tuning.most_inertia);
        wanted + (own.motion() - wanted) * if own.is_idle() { 0.0 } else { inertia }
    }
}

/// Bends and cuts a move until it clears the obstacles and walls.
fn fit(
    tuning: &Tuning,
    wanted: Vector,
    [speed, stride]: [f32; 2],
    obstacles: &[Obstacle],
    walls: &NearWalls,
) -> Vector {
    let mut moved = walls.deflect(wanted);
    // All are weighed at once. Taken in turn, the first would always win, and a queue would lean.
    let (mut dodge, mut total, mut greatest) = (Vector::ZERO, TINY * TINY, 0.0_f32);
    for &Obstacle { normal, room, slide } in obstacles {
        let excess = (moved.dot(normal) - room).max(0.0);
        dodge = dodge - (normal - normal.right() * slide) * (excess * excess);
        (total, greatest) = (total + excess * excess, greatest.max(excess));
    }
    moved = walls.deflect(moved + dodge * (greatest / total));
    moved = moved * (speed / moved.length().max(TINY)).clamp(1.0, tuning.eagerness);
    // Contact takes them in the other order.
    moved = obstacles.iter().rev().fold(moved, |moved, it| moved.held_to(it.normal, it.room));
    moved = walls.deflect(moved).at_most(stride);
    let within =
        |it: &Obstacle| moved.fraction_within(it.normal, it.room + stride * tuning.optimism);
    moved * obstacles.iter().map(within).fold(1.0, f32::min)
}
