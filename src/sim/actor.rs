//! One unit as it thinks: its list of tasks, its route, and the orders that it gives its body.

use super::event::{EventKind, Happening};
use super::formation::Formation;
use super::mind::{Mind, Progress, Pulse, Stage};
use super::options::Settings;
use super::routes::Routes;
use super::slab::{NONE, Slab};
use super::task::Task;
use super::{Game, Simulation};
use crate::crowd::Vector;
use crate::steer::may_travel;
use crate::{Agent, AgentState, Corners, Field, Grid, Order};

/// In seconds, for how long a unit that heads straight for something puts up with being held up.
pub(super) const PATIENCE: f32 = 0.5;

pub(super) struct Actor<'a> {
    pub index: usize,
    pub agent: &'a mut Agent,
    pub pulse: &'a mut Pulse,
    pub mind: &'a mut Mind,
    pub routes: &'a mut Routes,
    pub formations: &'a mut Slab<Formation>,
    events: &'a mut Vec<Happening>,
    pub settings: Settings,
    pub tick: u64,
    /// The length of the tick.
    pub seconds: f32,
}

impl Simulation {
    #[inline]
    pub(super) fn actor(&mut self, index: usize) -> Actor<'_> {
        let Game { settings, tick, ref mut roster, ref mut formations, ref mut events, .. } =
            self.game;
        let (agent, pulse, mind) =
            (&mut roster.agents[index], &mut roster.pulses[index], &mut roster.minds[index]);
        let (routes, seconds) = (&mut self.routes, self.scratch.seconds);
        Actor { index, agent, pulse, mind, routes, formations, events, settings, tick, seconds }
    }
}

impl Actor<'_> {
    #[inline]
    pub fn position(&self) -> Vector {
        self.agent.position.into()
    }

    pub fn wake(&mut self) {
        if self.pulse.nap != Pulse::ASIDE {
            self.pulse.nap = 0;
        }
    }

    /// There is room for one event of each unit that thinks.
    pub fn report(&mut self, kind: EventKind, at: Vector) {
        self.events.push(Happening { unit: self.mind.id, kind, at });
    }

    /// The unit takes over a share of the task's formation.
    pub fn replace_tasks(&mut self, task: Task) {
        for dropped in self.mind.queue.drain(..) {
            self.formations.release(dropped.formation());
        }
        if self.mind.progress.stage == Stage::Going && self.mind.task.repeats(&task) {
            self.formations.release(task.formation());
            return;
        }
        if let Some(is_other_cell) = self.drift_to(&task) {
            let Progress { substitute, openings, is_listed, is_drifting, .. } = self.mind.progress;
            self.begin(task);
            let is_drifting = is_drifting || is_other_cell;
            self.mind.progress =
                Progress { substitute, openings, is_listed, is_drifting, ..Progress::default() };
            return;
        }
        self.drop_routes();
        self.agent.memory = Default::default();
        self.begin(task);
    }

    /// If `task` is its move again to a point nearby, whether that is in another cell. It keeps its
    /// routes then, or a point that moves in every tick would leave no time to build one.
    fn drift_to(&self, task: &Task) -> Option<bool> {
        let (Task::Move(old), Task::Move(new)) = (&self.mind.task, task) else { return None };
        let (from, to) = old.point.zip(new.point)?;
        let is_drift = self.mind.progress.stage == Stage::Going
            && (old.range, old.formation, new.formation) == (new.range, NONE, NONE)
            && from.distance(to) <= 1.0 + 0.125 * self.position().distance(to);
        is_drift.then_some(old.area != new.area)
    }

    /// Likewise, and there must be room.
    pub fn enqueue(&mut self, task: Task) {
        self.mind.queue.push_back(task);
        if !self.mind.task.has_an_end() || self.mind.progress.stage != Stage::Going {
            self.next_task();
        }
        self.wake();
    }

    pub fn next_task(&mut self) {
        self.drop_routes();
        self.pass_on();
    }

    /// Goes on to the next task, and keeps to its old route until it has the new.
    pub fn pass_on(&mut self) {
        let mut task = self.mind.queue.pop_front().unwrap_or_default();
        while !task.has_an_end()
            && let Some(next) = self.mind.queue.pop_front()
        {
            task = next;
        }
        self.begin(task);
    }

    fn begin(&mut self, task: Task) {
        self.formations.release(std::mem::replace(&mut self.mind.task, task).formation());
        self.mind.progress = Progress::default();
        self.mind.state = if task.is_onward() { AgentState::MOVING } else { AgentState::IDLE };
        self.agent.state = AgentState::MOVING;
        if !task.has_an_end() {
            self.drop_routes();
        }
        self.wake();
    }

    pub fn leave_formation(&mut self) {
        if let Task::Move(journey) = &mut self.mind.task {
            self.formations.release(std::mem::replace(&mut journey.formation, NONE));
        }
    }

    /// Forgets what it has found out about where it can go. A move that it has done stays done.
    pub fn think_again(&mut self) {
        self.drop_routes();
        if self.has_done_its_move() {
            self.mind.progress.stage = Stage::Resting;
        } else {
            self.formations.share(self.mind.task.formation());
            let place = self.mind.progress.place;
            self.begin(self.mind.task);
            self.mind.progress.place = place;
        }
    }

    /// The game has moved it, or is about to.
    pub fn note_displacement(&mut self) {
        if self.has_done_its_move() {
            self.next_task();
        } else if self.mind.progress.substitute.is_some()
            || self.mind.progress.stage != Stage::Going
        {
            self.think_again();
        }
        let progress = &mut self.mind.progress;
        (progress.is_listed, progress.is_aiming, progress.owns_post, progress.post) =
            Default::default();
        if self.mind.state == AgentState::AT_LINK {
            (self.mind.state, self.agent.state) = (AgentState::MOVING, AgentState::MOVING);
        }
    }

    pub fn has_done_its_move(&self) -> bool {
        self.mind.progress.stage != Stage::Going && self.mind.state == AgentState::ARRIVED
    }

    pub fn drop_routes(&mut self) {
        self.routes.release(std::mem::replace(&mut self.pulse.wanted, NONE));
        self.set_route(NONE);
    }

    /// It takes over the caller's share of the route.
    pub fn set_route(&mut self, route: u32) {
        self.routes.release(std::mem::replace(&mut self.pulse.route, route));
        match self.agent.order {
            Order::FOLLOW if route == NONE => self.drive(Vector::ZERO),
            Order::FOLLOW => self.agent.field = route,
            _ => {}
        }
    }

    #[inline]
    pub fn field(&self) -> Option<&Field> {
        self.routes.field(self.pulse.route)
    }

    /// The cells on which its fields are built.
    #[inline]
    pub fn ground(&self) -> &Grid {
        self.routes.ground(self.mind.size, self.pulse.is_ghost)
    }

    /// Whether it could walk straight to a point, over ground no heavier than that at either end.
    pub fn sees(&self, ground: &Grid, point: Vector) -> bool {
        let ends = [self.position().cell(), point.cell()];
        let heaviest = ground.weight_or_wall(ends[0]).max(ground.weight_or_wall(ends[1]));
        may_travel(ground, ends, Corners::BothOpen, heaviest)
    }

    /// Its speed on the cell where it stands.
    #[inline]
    pub fn speed(&self) -> f32 {
        match self.settings.full_speed_weight {
            0 => self.mind.speed,
            full => {
                let weight = self.routes.map().weight_or_wall(self.position().cell()).max(full);
                self.mind.speed * (f32::from(full) / f32::from(weight))
            }
        }
    }

    /// Has its body go by its route, or wait if it has none.
    #[inline]
    pub fn follow(&mut self) {
        self.mind.progress.is_aiming = false;
        self.steer(Vector::ZERO);
    }

    /// Has its body try for a velocity. With a route it still looks ahead, and takes its turn in queues.
    #[inline]
    pub fn steer(&mut self, velocity: Vector) {
        if self.pulse.route == NONE {
            return self.drive(velocity);
        }
        if self.agent.order != Order::FOLLOW {
            (self.agent.order, self.agent.state) = (Order::FOLLOW, AgentState::MOVING);
        }
        (self.agent.field, self.agent.drive) = (self.pulse.route, velocity.into());
        (self.agent.speed, self.agent.mass) = (self.speed(), self.mind.mass);
    }

    /// The same by its own lights. At zero it is idle.
    #[inline]
    pub fn drive(&mut self, velocity: Vector) {
        (self.agent.order, self.agent.state) = (Order::DRIVE, AgentState::MOVING);
        (self.agent.field, self.agent.drive) = (0, velocity.into());
        (self.agent.speed, self.agent.mass) = (self.speed(), self.mind.mass);
    }

    /// Heads its body for `point`, with a stride that does not pass it.
    pub fn home_in(&mut self, point: Vector, speed: f32) {
        let (way, stride) = (point - self.position(), speed * self.seconds);
        let speed = speed.min(way.length() / self.seconds.max(1e-6));
        if speed > 0.0 {
            (self.agent.speed, self.agent.drive) = (speed, (way.unit() * speed).into());
        }
        // Momentum to the side would make it circle the point.
        if way.length() < self.agent.radius + 4.0 * stride {
            self.agent.velocity =
                (way.unit() * way.unit().dot(self.agent.velocity.into()).max(0.0)).into();
        }
    }

    /// Whether it is on a point, as nearly as matters or as floats allow.
    pub fn is_on(&self, point: Vector) -> bool {
        let grain = point.x.abs().max(point.y.abs()) * f32::EPSILON;
        self.position().distance(point) <= (0.004 * self.agent.radius).max(grain)
    }

    /// Lets it go without thought for up to `ticks`. Units take turns, so that no tick has them all.
    /// In a large group some other member will soon notice whatever is amiss.
    #[inline]
    pub fn nap(&mut self, ticks: f32) {
        let is_of_many =
            matches!(self.mind.task, Task::Move(it) if it.spread > 12.0 * self.agent.radius);
        let last = if is_of_many { 63 } else { 15 };
        self.nap_for((ticks as usize).min(!(self.tick as usize).wrapping_add(self.index) & last));
    }

    #[inline]
    pub fn nap_for(&mut self, ticks: usize) {
        let most = if self.settings.full_speed_weight == 0 { 63 } else { 1 };
        (self.pulse.nap, self.pulse.expected) = (ticks.min(most) as u8, self.agent.state.0 as u8);
    }
}
