//! Looking ahead: passing, overtaking and going round, all by one rule.
//!
//! If an agent's heading would run it into someone, it tries a fan of ways. Each goes on until a
//! body or a wall ends it, and the way whose end has the least remaining cost wins. So it always
//! takes the side that has room. Those that keep up with it on its own field are left to queueing.

use super::planner::Planner;
use crate::crowd::block::Block;
use crate::crowd::body::{Body, unpack_heading};
use crate::crowd::ground::{Slope, goal_of, is_plain};
use crate::crowd::memory::Activity;
use crate::crowd::place::{Place, cell_of, centre_of, fraction_of, moved, offset};
use crate::crowd::vector::Vector;
use crate::crowd::view::View;
use crate::movement::{Ground, OFFSETS};
use crate::{BLOCKED, Grid, Point};

/// The ways on each side of its heading.
const TURNS: usize = 8;
/// The turn from one way to the next, of 12.6 degrees, as a cosine and a sine.
const TURN: Vector = Vector::new(0.975_897_4, 0.218_229_6);
/// The share of the horizon below which a way is too short to be of use.
const SHORT: f32 = 0.25;
/// The most bodies that it considers, and the most that it searches for those.
const MOST_SEEN: usize = 32;
const MOST_SEARCHED: usize = 256;

/// A body in sight, relative to the agent, and with the agent's stride as the unit of speed.
#[derive(Clone, Copy, Default)]
struct Obstacle {
    index: u32,
    offset: Vector,
    velocity: Vector,
    /// The square of the distance between them, less that of the one at which they would touch.
    slack: f32,
}

impl Obstacle {
    /// How far the agent can go one way before they meet, if both keep their velocities.
    #[inline(always)]
    fn distance_along(&self, way: Vector) -> f32 {
        let closing = way - self.velocity;
        let (rate, approach) = (closing.dot(closing), self.offset.dot(closing));
        let inside = approach * approach - rate * self.slack;
        let distance = (approach - inside.abs().sqrt()) / rate;
        let distance = if distance > 0.0 { distance } else { 0.0 };
        if (approach > 1e-3) & (inside > 0.0) { distance } else { f32::MAX }
    }
}

/// The centre and half the side of the square in which it sees bodies.
#[inline(always)]
fn sight(view: &View, body: &Body, heading: Vector) -> (Place, f32) {
    let horizon = view.horizon_of(body);
    (moved(body.place(), heading * (0.6 * horizon)), 0.7 * horizon)
}

#[inline(always)]
pub(super) fn may_see_someone(view: &View, block: &Block, slot: usize) -> bool {
    let body = &view.bodies[block.first + slot];
    let (centre, reach) = sight(view, body, unpack_heading(block.route_headings[slot]));
    let slow = view.setting.tuning.slim * block.strides[slot];
    view.census.may_hold_others(
        centre,
        reach + view.proximity.greatest_extent(),
        body.field(),
        slow,
    )
}

pub(super) fn look_ahead(agent: &Planner) -> Activity {
    let mut seen = [Obstacle::default(); MOST_SEEN];
    let count = look_round(agent, &mut seen);
    detour(agent, &seen[..count]).map_or(Activity::Usual, |way| Activity::Detouring { way })
}

/// Lists the bodies in sight, and counts them.
fn look_round(agent: &Planner, seen: &mut [Obstacle; MOST_SEEN]) -> usize {
    let (view, body, tuning) = (agent.view, agent.body, agent.tuning);
    let ((centre, reach), slow) =
        (sight(view, body, agent.route_heading), tuning.slim * agent.stride);
    let (mut count, mut searched) = (0, 0);
    view.proximity.around(centre, reach).for_each(|run| {
        let run = run.start..run.end.min(run.start + MOST_SEARCHED - searched);
        searched += run.len();
        for (index, other) in run.clone().zip(&view.bodies[run]) {
            // One that is moving as fast as that needs no closer look.
            let keeps_up = || {
                other.motion().dot(other.motion()) > slow * slow
                    || view.agent_of(index).speed > tuning.slim * agent.agent().speed
            };
            if other.field() == body.field()
                && (other.is_idle() || index == agent.index || keeps_up())
            {
                continue;
            }
            let offset = offset(body.place(), other.place());
            let touching = (body.radius() + other.radius()) * tuning.elbow_room;
            let (velocity, slack) =
                (other.motion() * (1.0 / agent.stride), offset.dot(offset) - touching * touching);
            let obstacle = Obstacle { index: index as u32, offset, velocity, slack };
            if count < MOST_SEEN {
                (seen[count], count) = (obstacle, count + 1);
            } else if let Some(farthest) =
                seen.iter_mut().max_by(|a, b| a.slack.total_cmp(&b.slack))
            {
                *farthest = if slack < farthest.slack { obstacle } else { *farthest };
            }
        }
    });
    count
}

fn detour(agent: &Planner, seen: &[Obstacle]) -> Option<Vector> {
    let (tuning, body, field) = (agent.tuning, agent.body, agent.field?);
    let (horizon, heading) = (agent.horizon(), agent.route_heading);
    let distances = seen.iter().map(|it| (it.distance_along(heading), it));
    let (ahead, first) =
        distances.min_by(|a, b| a.0.total_cmp(&b.0)).filter(|it| it.0 < horizon)?;
    let to_goal = offset(body.place(), centre_of(goal_of(field, body.cell())?));
    let blocker = &agent.view.bodies[first.index as usize];
    let stands_on_goal =
        blocker.is_standing() && (to_goal - first.offset).length() < blocker.radius();
    if to_goal.length() - 1.0 <= ahead || stands_on_goal {
        return None;
    }
    let wait = agent.wait();
    if wait > tuning.patience && body.motion().dot(heading) < tuning.held_up_speed * agent.stride {
        return feel_round(agent, seen, (wait / tuning.patience).sqrt() as u32);
    }

    let last = match agent.memory.activity {
        Activity::Detouring { way } => way,
        _ => Vector::ZERO,
    };
    let slope = Slope::at(field, body.cell())?;
    let roaming = tuning.roaming * (wait / tuning.insistence).min(1.0);
    let commitment = tuning.commitment * horizon / tuning.horizon;
    let is_on_a_plain = is_plain(agent.view.grid, body.cell(), horizon as i32 + 2);
    // What is left at the end of a way, and whether nothing but the horizon ends it.
    let judge = |way: Vector, clear: f32| {
        let height_at = |gone: f32| slope.height(moved(body.place(), way * gone));
        let (gone, height) = match is_on_a_plain.then(|| height_at(clear)).flatten() {
            Some(height) => (clear, height),
            None => {
                let gone = clear_of_walls(agent, way, clear);
                (gone, height_at(gone).unwrap_or(f32::MAX))
            }
        };
        // A way that a wall ends still leads on from there, if it was long enough to be of use.
        let onward = if gone > SHORT * horizon { tuning.onward * (clear - gone) } else { 0.0 };
        (height - roaming * gone - onward - commitment * way.dot(last), gone >= horizon)
    };
    let (here, mut best, mut least) = (slope.height(body.place())?, None, judge(heading, ahead).0);
    // To pass in front of one that crosses is to be carried along with it. Other things being
    // equal, it keeps to the right.
    let drift = first.velocity.dot(heading.right()) * tuning.passing_behind * horizon;
    for (side, handicap) in [(1.0, drift.max(0.0)), (-1.0, (-drift).max(0.0) + 0.5 * commitment)] {
        let (ways, clears) = fan(heading, side, seen, horizon);
        for (way, clear) in ways.into_iter().zip(clears) {
            if here - (1.0 + roaming) * clear - commitment + handicap >= least {
                continue;
            }
            let (left, is_open) = judge(way, clear);
            if left + handicap < least {
                (best, least) = (Some(way), left + handicap);
            }
            // A wider turn would only lose ground.
            if is_open {
                break;
            }
        }
    }
    best
}

/// The ways to one side, and how far each is clear of bodies.
fn fan(
    mut way: Vector,
    side: f32,
    seen: &[Obstacle],
    horizon: f32,
) -> ([Vector; TURNS], [f32; TURNS]) {
    let (mut xs, mut ys, mut clears) = ([0.0; TURNS], [0.0; TURNS], [horizon; TURNS]);
    for (x, y) in xs.iter_mut().zip(&mut ys) {
        way = turned(way, side);
        (*x, *y) = (way.x, way.y);
    }
    for obstacle in seen {
        for turn in 0..TURNS {
            let distance = obstacle.distance_along(Vector::new(xs[turn], ys[turn]));
            clears[turn] = if distance < clears[turn] { distance } else { clears[turn] };
        }
    }
    (std::array::from_fn(|turn| Vector::new(xs[turn], ys[turn])), clears)
}

fn turned(way: Vector, side: f32) -> Vector {
    way * TURN.x + way.right() * (TURN.y * side)
}

/// Holders may form a pocket, from which no way looks better. One that has been held up for long
/// follows them to the right, then to the left for longer, and then presses straight on.
fn feel_round(agent: &Planner, seen: &[Obstacle], tries: u32) -> Option<Vector> {
    let (side, length) =
        ([None, Some(1.0), Some(-1.0)][tries as usize % 3]?, SHORT * agent.horizon());
    let holders = seen.iter().filter(|it| agent.view.bodies[it.index as usize].is_immovable());
    holders.clone().next()?;
    let ways = std::iter::successors(Some(agent.route_heading), |&way| Some(turned(way, side)));
    ways.take(TURNS + TURNS / 2).find(|&way| {
        holders.clone().all(|it| it.distance_along(way) >= length)
            && clear_of_walls(agent, way, length) >= length
    })
}

/// How much of `length` it can go one way, in its field and on ground that is no harder than its own.
fn clear_of_walls(agent: &Planner, way: Vector, length: f32) -> f32 {
    let (grid, start) = (agent.view.grid, agent.body.place());
    let Some(rasters) = agent.field.and_then(|field| field.ready().ok()) else { return 0.0 };
    let heaviest = 2 * u32::from(grid.weight_or_wall(cell_of(start)));
    // Walls that are farther off than half a cell are the field's affair.
    let (radius, step) = (agent.tuning.slim * agent.body.radius().min(0.5), 1.0 / 3.0);
    let (mut gone, mut from) = (0.0_f32, cell_of(start));
    while gone < length {
        let next = (gone + step).min(length);
        let place = moved(start, way * next);
        let cell = cell_of(place);
        let may_enter = || {
            let direction = OFFSETS.iter().position(|&it| it == (cell.x - from.x, cell.y - from.y));
            rasters.code(cell).is_in_field()
                && u32::from(grid.weight_or_wall(cell)) <= heaviest
                && !(grid.has_barriers() && direction.is_some_and(|it| grid.fences(from, it)))
        };
        if (cell != from && !may_enter()) || touches_a_wall(grid, place, radius) {
            break;
        }
        (gone, from) = (next, cell);
    }
    gone
}

/// `radius` is at most half a cell.
fn touches_a_wall(grid: &Grid, place: Place, radius: f32) -> bool {
    let (cell, within) = (cell_of(place), fraction_of(place));
    let side = |at: f32| if at < 0.5 { (-1, at) } else { (1, 1.0 - at) };
    let ((dx, across), (dy, up)) = (side(within.x), side(within.y));
    let is_wall = |dx, dy| grid.weight_or_wall(Point::new(cell.x + dx, cell.y + dy)) == BLOCKED;
    (across < radius && is_wall(dx, 0))
        || (up < radius && is_wall(0, dy))
        || (across * across + up * up < radius * radius && is_wall(dx, dy))
}
