//! Units with nowhere to go: they make way, drift back, and fall asleep.

use super::Simulation;
use super::actor::Actor;
use super::command::PACKING;
use super::mind::{Pulse, Stage};
use super::slab::NONE;
use super::sleep::is_calm;
use super::task::{Journey, Task};
use crate::crowd::{Vector, with_team};
use crate::{AgentState, Order, Point, Result};

/// In seconds, how long a unit is left in peace before it drifts back.
const PEACE: f32 = 0.5;
/// In seconds, how long it tries to get past whoever is in the way of that.
const TRYING: f32 = 0.3;
/// After so many failures it stays where it is; or after twice as many, if it owns its post.
const TRIES: u8 = 4;
/// In radii. To have been moved by less is a sign that there is no room, and counts as two failures.
const NUDGE: f32 = 0.6;
/// In cells, the farthest that it drifts back. One that owns its post takes a route from farther.
const TETHER: f32 = 12.0;
/// In seconds, the longest that it keeps to such a route.
const RETURNING: f32 = 30.0;
/// How often idlers may push it clean off its post before it ceases to own that. Two in a passage,
/// each with its post behind the other, would otherwise take turns for ever.
const OUSTINGS: u8 = 2;
/// In sums of radii, from how far it leaves the way to a unit that has somewhere to go.
const DEFERENCE: f32 = 3.0;
/// The share of its speed at which it does.
const DRIFT: f32 = 0.6;
/// The share of its mass that it has meanwhile, unless it owns its post. Two that could both push
/// would take turns at one place for ever.
const MEEKNESS: f32 = 1e-3;
/// In sums of radii, how far apart two can stand without pushing each other.
const ELBOW_ROOM: f32 = 1.065;
/// The same for two that count as touching.
const TOUCH: f32 = 1.3;

impl Simulation {
    /// Whether a unit that has stopped is to stay at a place that leaves this one no room on `point`.
    pub(super) fn is_taken(&mut self, point: Vector, index: usize) -> Result<bool> {
        let widest = self.game.roster.extremes().widest;
        let (roster, mut is_taken) = (&self.game.roster, false);
        let radius = roster.agents[index].radius;
        self.visit_near(point, 3.0 * (radius + widest), u32::MAX, |other| {
            let (agent, mind) = (&roster.agents[other], &roster.minds[other]);
            let home = mind.progress.post.unwrap_or(agent.position.into());
            let is_there = home.distance(point) < ELBOW_ROOM * (radius + agent.radius);
            let is_solid =
                other != index && !roster.pulses[other].is_ghost && !roster.pulses[index].is_ghost;
            is_taken |= is_there && is_solid && mind.state != AgentState::MOVING;
        })?;
        Ok(is_taken)
    }

    /// Whether a latecomer has come to the edge of its group. The crowd cannot tell, once those have
    /// let go of their route.
    pub(super) fn meets_its_group(&mut self, journey: &Journey, index: usize) -> Result<bool> {
        let agent = &self.game.roster.agents[index];
        let (at, radius) = (Vector::from(agent.position), agent.radius);
        // Others may have been sent to the same point by other commands.
        let is_slowed = Vector::from(agent.velocity).length() < 0.9 * agent.speed;
        let reach = (journey.spread + 2.0 * radius).max(if is_slowed { 2.0 * TETHER } else { 0.0 });
        let is_near = journey.point.is_some_and(|point| at.distance(point) < reach);
        if !is_near || self.scratch.tally.awake == self.len() {
            return Ok(false);
        }
        let widest = self.game.roster.extremes().widest;
        let (roster, mut meets) = (&self.game.roster, false);
        self.visit_near(at, TOUCH * (radius + widest), u32::MAX, |other| {
            let (agent, mind) = (&roster.agents[other], &roster.minds[other]);
            meets |= (mind.progress.stage, mind.state) == (Stage::Resting, AgentState::ARRIVED)
                && matches!(mind.task, Task::Move(its) if its.point == journey.point)
                && at.distance(agent.position.into()) < TOUCH * (radius + agent.radius)
                && self.routes.map().line_of_travel(
                    at.cell(),
                    Vector::from(agent.position).cell(),
                    Default::default(),
                );
        })?;
        let is_of_the_group = |point| at.distance(point) < journey.spread + 2.0 * radius;
        match journey.point.filter(|&point| meets && !is_of_the_group(point)) {
            Some(point) if roster.agents[index].held_up_seconds() < TRYING => {
                self.is_filled(point, index)
            }
            _ => Ok(meets),
        }
    }

    /// Whether those that stand round a point fill the ground as far out as this unit. If not, it
    /// would only be joining the end of a queue.
    fn is_filled(&self, point: Vector, index: usize) -> Result<bool> {
        let (roster, mut squares) = (&self.game.roster, 0.0);
        let own = &roster.agents[index];
        let gap = (point.distance(own.position.into()) - 2.0 * own.radius).max(0.0);
        self.visit_near(point, gap + own.radius, u32::MAX, |other| {
            if roster.minds[other].state == AgentState::ARRIVED {
                squares += f64::from(roster.agents[other].radius * roster.agents[other].radius);
            }
        })?;
        Ok(squares >= f64::from(PACKING * gap * gap))
    }

    fn is_near_a_walker(&mut self, index: usize) -> Result<bool> {
        let widest = self.game.roster.extremes().widest;
        let (roster, mut is_near) = (&self.game.roster, false);
        let (at, radius) =
            (Vector::from(roster.agents[index].position), roster.agents[index].radius);
        self.visit_near(at, DEFERENCE * (radius + widest), u32::MAX, |other| {
            let agent = &roster.agents[other];
            is_near |= roster.minds[other].state == AgentState::MOVING
                && !roster.pulses[other].is_ghost
                && at.distance(agent.position.into()) < DEFERENCE * (radius + agent.radius);
        })?;
        Ok(is_near)
    }

    pub(super) fn review_rest(&mut self, index: usize) -> Result<()> {
        let mut actor = self.actor(index);
        let before = actor.mind.progress;
        actor.review_rest();
        let now = actor.mind.progress;
        if now.owns_post && now.oustings > 0 && self.is_near_a_walker(index)? {
            self.actor(index).let_pass();
        }
        let sets_out =
            (now.is_aiming && !before.is_aiming) || (now.is_returning && !before.is_returning);
        if let Some(post) = now.post.filter(|_| sets_out)
            && self.is_taken(post, index)?
        {
            self.actor(index).come_to_rest(None);
        }
        Ok(())
    }
}

impl Actor<'_> {
    /// With no post of its own, it takes the place where it comes to a stand.
    pub fn come_to_rest(&mut self, post: Option<Vector>) {
        self.drop_routes();
        self.drive(Vector::ZERO);
        let progress = &mut self.mind.progress;
        (progress.stage, progress.post, progress.owns_post) =
            (Stage::Resting, post, post.is_some());
        (progress.is_aiming, progress.is_returning) = (false, false);
        (progress.failures, progress.pause) = (0, PEACE);
        self.wake();
    }

    /// The cell of its post or the nearest that it fits, unless a wall stands there now.
    pub fn cell_of_post(&self) -> Option<Point> {
        self.routes.anchor(self.mind.progress.post?.cell(), self.mind.size)
    }

    pub fn steer_at_rest(&mut self) {
        if self.mind.progress.is_returning {
            return self.follow();
        }
        self.drive(Vector::ZERO);
        let progress = self.mind.progress;
        if self.mind.task == Task::Hold {
            self.agent.order = Order::HOLD;
        } else if let Some(post) = progress.post.filter(|_| progress.is_aiming) {
            self.home_in(post, DRIFT * self.speed());
            if !progress.owns_post {
                self.agent.mass = with_team(self.mind.mass * MEEKNESS, self.mind.team);
            }
        } else if let Some(post) = progress.post.filter(|_| !self.agent.is_busy()) {
            self.step_aside(self.position() - post);
        }
    }

    /// One that is being pushed along in front of others gets out to the side.
    fn step_aside(&mut self, shove: Vector) {
        let (way, speed) =
            (Vector::from(self.agent.velocity).unit(), Vector::from(self.agent.velocity).length());
        if way.dot(shove) > 3.0 * self.agent.radius
            && way.dot(shove.unit()) > 0.8
            && speed > 0.3 * self.speed()
        {
            let side = if shove.unit().right().dot(way) < 0.0 { -1.0 } else { 1.0 };
            self.drive(shove.unit().right() * (side * self.speed()));
        }
    }

    /// To make way for one that has somewhere to go is no ousting. With a route, it could drive that
    /// one back down a passage.
    fn let_pass(&mut self) {
        self.mind.progress.oustings = 0;
        if self.mind.progress.is_returning {
            self.stop_returning();
        }
    }

    fn stop_returning(&mut self) {
        (self.mind.progress.is_returning, self.mind.progress.pause) = (false, PEACE);
        self.drop_routes();
    }

    /// It drifts the last of the way.
    fn review_return(&mut self, post: Vector) {
        let is_under_way = self.cell_of_post().is_some()
            && matches!(self.agent.state, AgentState::MOVING | AgentState::PENDING)
            && self.mind.progress.pause > 0.0;
        self.mind.progress.is_aiming = self.can_drift_to(post);
        if self.mind.progress.is_aiming || !is_under_way {
            self.stop_returning();
        }
    }

    fn can_drift_to(&self, post: Vector) -> bool {
        self.position().distance(post) < TETHER && self.sees(self.routes.map(), post)
    }

    fn review_rest(&mut self) {
        let (position, mut progress) = (self.position(), self.mind.progress);
        let is_still = is_calm(self.agent);
        let (tolerance, tries) =
            if progress.owns_post { (0.008, 2 * TRIES) } else { (0.25, TRIES) };
        match progress.post {
            Some(post) if progress.is_returning => return self.review_return(post),
            Some(post) if progress.is_aiming => {
                let has_failed = self.agent.held_up_seconds() > TRYING || self.mind.speed == 0.0;
                progress.is_aiming = !(has_failed || self.is_on(post));
                if !progress.is_aiming {
                    progress.failures =
                        progress.failures.saturating_add_signed(if has_failed { 1 } else { -1 });
                    // Two that are in each other's way should not try at the same time again.
                    progress.pause = PEACE * (1.0 + (self.index % 4) as f32 / 4.0);
                }
            }
            _ if !is_still => progress.pause = progress.pause.max(PEACE),
            Some(post)
                if position.distance(post) > tolerance * self.agent.radius && !self.is_on(post) =>
            {
                if progress.pause == 0.0 {
                    let is_near = self.can_drift_to(post);
                    if !is_near || position.distance(post) > 2.0 * self.agent.radius {
                        progress.oustings = progress.oustings.saturating_add(1);
                        progress.owns_post &= progress.oustings <= OUSTINGS;
                    }
                    progress.is_aiming =
                        is_near && progress.failures < tries && self.mind.task != Task::Hold;
                    if !is_near && progress.owns_post && self.has_done_its_move() {
                        (progress.is_returning, progress.pause) = (true, RETURNING);
                        self.agent.memory = Default::default();
                    } else if !progress.is_aiming {
                        (progress.post, progress.owns_post, progress.failures) = (None, false, 0);
                    } else if position.distance(post) < NUDGE * self.agent.radius {
                        progress.failures += 2;
                    }
                }
            }
            post => {
                progress.post = post.or(Some(position));
                if self.pulse.wanted == NONE {
                    (self.agent.order, self.agent.velocity) = (Order::ABSENT, [0.0; 2]);
                    (self.pulse.nap, self.pulse.expected) =
                        (Pulse::ASLEEP, self.mind.state.0 as u8);
                }
            }
        }
        self.mind.progress = progress;
    }
}
