//! A move: the last few cells, waypoints, and knowing when it is over.

use super::Simulation;
use super::actor::{Actor, PATIENCE};
use super::event::EventKind;
use super::mind::Stage;
use super::routes::{Destination, gap_to, nearest_in};
use super::slab::NONE;
use super::task::{Journey, Task};
use crate::crowd::{Vector, goal_of};
use crate::{AgentState, BLOCKED, Corners, Point, Result};

/// In cells, from how far a unit heads straight for its very point.
const APPROACH: f32 = 3.0;
/// The same while it has no route, or for its place in a formation or beside a waypoint.
pub(super) const SIGHT: f32 = 24.0;
/// How often it may be held up on that way before it gives up.
const TRIES: u8 = 3;
/// A unit that has entered a cell may be this much farther from a point than their cells' centres are.
const CELLS_ACROSS: f32 = 1.42;
/// After so many ticks in which no follower of a route is on its way, the rest let go of it.
const SETTLING: u64 = 20;

impl Simulation {
    pub(super) fn review_journey(&mut self, journey: &Journey, index: usize) -> Result<()> {
        let actor = self.actor(index);
        let is_gathering = !actor.pulse.is_ghost
            && actor.mind.progress.post.is_none()
            && journey.formation == NONE
            && actor.mind.progress.stage == Stage::Going
            && !actor.is_passing();
        if let Some(point) = actor.missed_point(journey)
            && !self.is_taken(point, index)?
        {
            self.actor(index).press_on(point);
        }
        if is_gathering && self.meets_its_group(journey, index)? {
            self.actor(index).finish(journey, Ending::Stopped, None);
        } else {
            self.actor(index).review_journey(journey);
        }
        Ok(())
    }
}

impl Actor<'_> {
    pub fn destination_of(&self, journey: &Journey) -> Destination {
        let reach = journey.range - if journey.point.is_some() { CELLS_ACROSS } else { 0.0 };
        Destination::new(
            self.routes.map(),
            journey.area,
            reach,
            self.mind.size,
            self.pulse.is_ghost,
        )
    }

    /// Whether a route that ends in this cell is all that was asked for. A wall that keeps a body's
    /// centre off its point, or off the cells of a building, does not make it fall short.
    pub fn is_its_place(&self, journey: &Journey, end: Point) -> bool {
        let (map, nearest) = (self.routes.map(), nearest_in(journey.area, end));
        let gap = (gap_to(end, journey.area) as f32).sqrt();
        let is_unwalled = || map.line_of_travel(end, nearest, Corners::BothOpen);
        gap <= journey.range
            || (gap <= journey.tolerance && self.ground().weight_or_wall(nearest) == BLOCKED)
            || match journey.point {
                Some(point) => {
                    Vector::centre_of(end).distance(point) <= self.agent.radius + 1.0
                        && is_unwalled()
                }
                None => {
                    gap <= self.mind.size.standoff() as f32 + 1.0
                        && (map.weight(nearest) == Some(BLOCKED) || is_unwalled())
                }
            }
    }

    fn end_of_route(&self) -> Option<Point> {
        goal_of(self.field().filter(|_| self.pulse.wanted == NONE)?, self.anchor()?)
    }

    pub fn is_passing(&self) -> bool {
        self.mind.queue.front().is_some_and(Task::is_onward)
    }

    /// The point at which it is to stand, if it has one of its own.
    fn own_point(&self, journey: &Journey) -> Option<Vector> {
        self.mind
            .progress
            .post
            .or(journey.point.filter(|_| journey.spread == 0.0 || self.pulse.is_ghost))
    }

    pub fn steer_journey(&mut self, journey: &Journey) {
        self.follow();
        if self.mind.progress.stage != Stage::Going || self.mind.progress.pause > 0.0 {
            return;
        }
        if let Some(point) = self.point_to_aim_at(journey) {
            self.mind.progress.is_aiming = true;
            self.home_in(point, self.speed());
        }
    }

    fn point_to_aim_at(&self, journey: &Journey) -> Option<Vector> {
        let (position, map) = (self.position(), self.routes.map());
        let is_in_sight = |point: Vector, ground, most: f32| {
            position.distance(point) <= most && self.sees(ground, point)
        };
        if let Some(post) = self.mind.progress.post {
            let is_near =
                is_in_sight(post, map, APPROACH) || is_in_sight(post, self.ground(), SIGHT);
            return is_near.then_some(post);
        }
        let point = journey.point?;
        if self.pulse.route == NONE
            || (self.pulse.wanted != NONE && self.mind.progress.substitute.is_none())
        {
            // With its route still to come, it takes no step that it could not take back.
            let may_return =
                || map.line_of_travel(point.cell(), position.cell(), Corners::BothOpen);
            let is_outside_group = position.distance(point) > journey.spread;
            return (is_outside_group && is_in_sight(point, self.ground(), SIGHT) && may_return())
                .then_some(point);
        }
        if self.own_point(journey).is_none() {
            return self
                .is_passing()
                .then(|| self.way_past(point + journey.offset, journey))
                .flatten();
        }
        if is_in_sight(point, map, APPROACH + self.agent.radius) {
            return Some(point);
        }
        let spot = self.spot_short_of(journey)?;
        is_in_sight(spot, map, APPROACH).then_some(spot)
    }

    /// Where it would be nearest to a point that its route does not reach.
    fn spot_short_of(&self, journey: &Journey) -> Option<Vector> {
        let end = self
            .end_of_route()
            .filter(|&end| gap_to(end, journey.area) as f32 > journey.range * journey.range)?;
        let (centre, slack) = (Vector::centre_of(end), (0.5 - self.agent.radius).max(0.0));
        let Vector { x, y } = journey.point? - centre;
        Some(centre + Vector::new(x.clamp(-slack, slack), y.clamp(-slack, slack)))
    }

    /// A group stays as wide as it was if each passes a waypoint at its own offset. Its field says
    /// whether the straight way to that is as good as any.
    fn way_past(&self, own: Vector, journey: &Journey) -> Option<Vector> {
        let (position, field, ground) = (self.position(), self.field()?, self.ground());
        let ahead = position + (own - position).at_most(SIGHT);
        let cell_cost =
            field.rules().straight as f32 * f32::from(ground.weight_or_wall(ahead.cell()));
        let left = |at: Vector| Some(field.cost(at.cell()).ok()?? as f32 / cell_cost);
        let is_direct = left(ahead)? <= 1.1 * ahead.distance(journey.point?) + 1.5;
        let is_no_loss =
            is_direct || left(ahead)? <= left(position)? - 0.9 * position.distance(ahead);
        (is_no_loss && self.sees(ground, ahead)).then_some(ahead)
    }

    /// The point that it is making for, if the crowd has just stopped it short of that.
    fn missed_point(&self, journey: &Journey) -> Option<Vector> {
        let progress = &self.mind.progress;
        let has_stopped = self.agent.state == AgentState::ARRIVED
            && progress.stage == Stage::Going
            && !progress.is_aiming;
        self.own_point(journey).filter(|&point| {
            has_stopped && journey.range == 0.0 && self.sees(self.routes.map(), point)
        })
    }

    /// It goes on through those who stand about, as its point is free.
    fn press_on(&mut self, point: Vector) {
        if self.position().distance(point) < SIGHT && self.mind.progress.failures <= TRIES {
            (self.mind.progress.post, self.mind.progress.pause) = (Some(point), 0.0);
        }
    }

    fn review_journey(&mut self, journey: &Journey) {
        if self.mind.progress.stage == Stage::Settled {
            return match self.routes.ticks_unwalked(self.pulse.route, self.tick) > SETTLING {
                true => self.come_to_rest(self.mind.progress.post),
                false => self.nap(f32::MAX),
            };
        }
        if self.note_state() {
            return self.finish(journey, Ending::Lost, None);
        }
        if journey.formation != NONE {
            return;
        }
        if self.is_passing() && self.mind.progress.place.take().is_some() {
            return self.finish(journey, Ending::Stopped, None);
        }
        if self.is_passing() && self.has_passed(journey) {
            return self.pass_on();
        }
        if let Some((ending, post)) = self.ending(journey) {
            return self.finish(journey, ending, post);
        }
        let progress = &self.mind.progress;
        let is_cruising = self.agent.state == AgentState::MOVING
            && (self.pulse.wanted == NONE && self.pulse.route != NONE)
            && (progress.pause == 0.0 && progress.post.is_none());
        if is_cruising {
            self.nap(self.slack(journey) / (self.mind.speed * self.seconds).max(1e-9));
        }
    }

    /// How near to a waypoint, or to its own place beside it, is near enough.
    fn passing_distance(&self, journey: &Journey) -> f32 {
        self.agent.radius.max(0.5).max(journey.range)
    }

    fn has_passed(&self, journey: &Journey) -> bool {
        let (Some(point), position, near) =
            (journey.point, self.position(), self.passing_distance(journey))
        else {
            return false;
        };
        match self.mind.progress.is_aiming {
            true => {
                position.distance(point + journey.offset)
                    <= near.max(journey.spread.min(2.0 * near))
            }
            false => {
                position.distance(point) <= journey.spread.max(near)
                    && (journey.range > 0.0 || self.sees(self.routes.map(), point))
            }
        }
    }

    /// In cells, how far it can go before it must think again.
    fn slack(&self, journey: &Journey) -> f32 {
        let (Some(point), position, radius) = (journey.point, self.position(), self.agent.radius)
        else {
            return f32::MAX;
        };
        let left = position.distance(point);
        let slack = match self.own_point(journey) {
            Some(_) if self.mind.progress.is_aiming => 0.0,
            Some(_) => left - journey.range - APPROACH - radius,
            None => (left - journey.spread - 2.0 * radius).max(1.0),
        };
        let near = self.passing_distance(journey);
        let to_waypoint = (position.distance(point + journey.offset) - 2.0 * near)
            .min(left - journey.spread - near);
        if self.is_passing() { slack.min(to_waypoint) } else { slack }
    }

    /// How its move ends, if it does, and the point that it is then to keep to.
    fn ending(&mut self, journey: &Journey) -> Option<(Ending, Option<Vector>)> {
        let (own, is_aiming) = (self.own_point(journey), self.mind.progress.is_aiming);
        if let Some(ending) = own.and_then(|point| self.ending_at(point, journey)) {
            return Some(ending);
        }
        if journey.range > Destination::WIDEST && own.is_none() {
            let gap = (gap_to(self.position().cell(), journey.area) as f32).sqrt();
            if gap + CELLS_ACROSS <= journey.range {
                return Some((Ending::Reached, None));
            }
        }
        if is_aiming && self.agent.held_up_seconds() > PATIENCE {
            let progress = &mut self.mind.progress;
            (progress.failures, progress.pause) =
                (progress.failures.saturating_add(1), 2.0 * PATIENCE);
        }
        // One that has only now come into its last cell has yet to make for its own point.
        let has_more_to_do = || {
            own.is_some()
                && self.mind.progress.pause == 0.0
                && self.point_to_aim_at(journey).is_some()
        };
        let has_gathered =
            self.agent.state == AgentState::ARRIVED && !is_aiming && self.pulse.wanted == NONE;
        (has_gathered && !has_more_to_do()).then_some((Ending::Gathered, None))
    }

    /// The same for one that has a point of its own.
    fn ending_at(&mut self, point: Vector, journey: &Journey) -> Option<(Ending, Option<Vector>)> {
        let (progress, left) = (self.mind.progress, self.position().distance(point));
        let post = Some(point).filter(|_| journey.range == 0.0 || progress.post.is_some());
        match progress.post {
            Some(_) if self.is_on(point) => return Some((Ending::Stopped, post)),
            None if self.is_on(point) || left <= journey.range => {
                return Some((Ending::Reached, post));
            }
            _ if !progress.is_aiming || self.pulse.route == NONE => return None,
            _ => {}
        }
        let is_near = left <= APPROACH + self.agent.radius;
        // A wide body can go on from its route's last cell, if it sees the point from there.
        let spot = self.spot_short_of(journey).filter(|&spot| self.is_on(spot));
        if spot.is_some() && !(is_near && self.sees(self.routes.map(), point)) {
            return Some((Ending::Stopped, spot));
        }
        // It may also slide to and fro at a gap that it does not fit, and so never be held up.
        self.mind.progress.wait += if is_near { self.seconds } else { 0.0 };
        let has_dithered =
            (progress.wait - 4.0 * PATIENCE) * self.speed() > 4.0 * (APPROACH + self.agent.radius);
        let is_hopeless = left <= self.agent.radius || progress.failures >= TRIES;
        (has_dithered || (is_hopeless && self.agent.held_up_seconds() > PATIENCE))
            .then_some((Ending::Stopped, post))
    }

    fn finish(&mut self, journey: &Journey, ending: Ending, post: Option<Vector>) {
        let end = self.end_of_route().filter(|_| ending != Ending::Lost);
        let has_arrived =
            ending == Ending::Reached || end.is_some_and(|end| self.is_its_place(journey, end));
        if !has_arrived && !self.is_surely_cut_off() {
            return;
        }
        if has_arrived && self.is_passing() {
            return self.pass_on();
        }
        self.report(
            if has_arrived { EventKind::Arrived } else { EventKind::CutOff },
            self.position(),
        );
        if !self.mind.queue.is_empty() {
            return self.next_task();
        }
        self.leave_formation();
        self.mind.state = if has_arrived { AgentState::ARRIVED } else { AgentState::CUT_OFF };
        let progress = &mut self.mind.progress;
        (progress.stage, progress.openings) = (Stage::Settled, self.routes.openings());
        progress.shortfall =
            (!has_arrived).then(|| end.map_or(u64::MAX, |end| gap_to(end, journey.area)));
        progress.substitute = progress.substitute.filter(|_| !has_arrived);
        if ending != Ending::Gathered
            || has_arrived && !self.routes.leads_to(self.pulse.route, &self.destination_of(journey))
        {
            self.come_to_rest(post);
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Ending {
    /// It is on its point, or within range.
    Reached,
    /// It is as near to a point of its own as it can get.
    Stopped,
    /// The crowd says that it has arrived.
    Gathered,
    /// It fits no route.
    Lost,
}
