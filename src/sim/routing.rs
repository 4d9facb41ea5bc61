//! How a unit gets its route, and what it does when there is none.

use super::actor::Actor;
use super::mind::Stage;
use super::routes::{Destination, Urgency, gap_to};
use super::slab::NONE;
use super::task::Task;
use crate::crowd::{Vector, goal_of};
use crate::{AgentState, BLOCKED, Point, Result};

impl Actor<'_> {
    /// Whether a way may have opened since it found that it was cut off.
    #[inline]
    fn is_retrying(&self) -> bool {
        let progress = &self.mind.progress;
        (progress.substitute.is_some() || progress.shortfall.is_some())
            && progress.openings != self.routes.openings()
    }

    /// Sees to it that a route is, or will be, solved from where it stands.
    pub fn ask(&mut self, real: Destination) -> Result<()> {
        let is_patient = self.mind.progress.is_drifting && self.awaits_its_old_route(real);
        let (stage, is_retrying) = (self.mind.progress.stage, self.is_retrying());
        if stage == Stage::Resting && !is_retrying && !self.mind.progress.is_returning {
            return Ok(());
        }
        let destination = self
            .mind
            .progress
            .substitute
            .filter(|_| !is_retrying)
            .map_or(real, |cell| real.moved_to(cell));
        if !is_patient && !self.routes.leads_to(self.pulse.sought(), &destination) {
            self.routes.release(std::mem::replace(&mut self.pulse.wanted, NONE));
            self.mind.progress.is_listed = false;
            if !self.routes.leads_to(self.pulse.route, &destination) {
                self.pulse.wanted = self.routes.acquire(destination)?;
            }
        }
        let route = self.pulse.sought();
        if stage == Stage::Going {
            self.routes.note_walker(route, self.tick);
        }
        match self.anchor() {
            Some(cell) if !self.is_served(cell) => {
                self.routes.request(route, Urgency::Order(cell), self.tick)
            }
            _ if self.agent.held_up_seconds() > 0.2 => {
                self.routes.request(route, Urgency::HeldUp, self.tick)
            }
            _ => self.routes.request(route, Urgency::None, self.tick),
        }
    }

    /// One whose point has drifted first gets the route that it asked for, or its substitute.
    fn awaits_its_old_route(&mut self, real: Destination) -> bool {
        let (progress, route) = (&mut self.mind.progress, self.pulse.route);
        let has_it = |cell| self.routes.leads_to(route, &real.moved_to(cell));
        if self.pulse.wanted == NONE && progress.substitute.is_none_or(has_it) {
            (progress.is_drifting, progress.substitute) = (false, None);
        }
        self.pulse.wanted != NONE
    }

    #[inline]
    pub fn anchor(&self) -> Option<Point> {
        self.routes.anchor(self.position().cell(), self.mind.size)
    }

    #[inline]
    fn is_served(&self, anchor: Point) -> bool {
        let route = self.pulse.sought();
        self.routes.holds(route, anchor) && !(self.is_retrying() && self.routes.is_outdated(route))
    }

    /// Changes to the route that it wants, if that is ready.
    #[inline]
    pub fn take_route(&mut self) {
        if self.pulse.wanted == NONE && !self.is_retrying() {
            return;
        }
        let Some(anchor) = self.anchor() else {
            self.mind.progress.openings = self.routes.openings();
            if self.mind.progress.stage == Stage::Resting {
                self.drop_routes();
            }
            return;
        };
        if !self.is_served(anchor) {
            return;
        }
        if self.pulse.wanted != NONE {
            let wanted = std::mem::replace(&mut self.pulse.wanted, NONE);
            self.set_route(wanted);
        }
        if self.is_retrying() {
            self.mind.progress.substitute = None;
            self.reconsider(
                self.field().and_then(|field| goal_of(field, anchor)).unwrap_or(anchor),
            );
        }
    }

    /// Takes the news that `cell` is as near to the goal of `route` as it can get.
    pub fn fall_back(&mut self, route: u32, cell: Point) {
        if !self.mind.progress.is_listed || self.pulse.sought() != route {
            return;
        }
        self.routes.release(std::mem::replace(&mut self.pulse.wanted, NONE));
        if self.pulse.route == route {
            self.set_route(NONE);
        }
        if self.has_done_its_move() {
            return self.come_to_rest(None);
        }
        self.mind.progress.substitute = Some(cell);
        self.reconsider(cell);
        self.wake();
    }

    /// One that is cut off sets out again if its route now ends nearer.
    fn reconsider(&mut self, end: Point) {
        self.mind.progress.openings = self.routes.openings();
        let (Task::Move(journey), Some(shortfall)) = (self.mind.task, self.mind.progress.shortfall)
        else {
            return;
        };
        if gap_to(end, journey.area) < shortfall || self.is_its_place(&journey, end) {
            let progress = &mut self.mind.progress;
            (progress.stage, progress.shortfall, progress.post) = (Stage::Going, None, None);
            (progress.failures, progress.pause, progress.wait, progress.is_aiming) =
                Default::default();
            (self.mind.state, self.agent.state) = (AgentState::MOVING, AgentState::MOVING);
        } else if self.mind.progress.stage == Stage::Resting {
            self.drop_routes();
        }
    }

    /// Says that it is on its way, or waits for a route. Returns whether there can be none for it.
    pub fn note_state(&mut self) -> bool {
        let is_waiting = match self.agent.state {
            AgentState::NO_ROUTE | AgentState::PENDING => true,
            _ => self.pulse.route == NONE && Vector::from(self.agent.drive) == Vector::ZERO,
        };
        self.mind.state = if is_waiting { AgentState::PENDING } else { AgentState::MOVING };
        let is_buried = || self.routes.map().weight_or_wall(self.position().cell()) == BLOCKED;
        is_waiting
            && match self.anchor() {
                Some(anchor) => {
                    self.agent.state == AgentState::NO_ROUTE
                        && self.pulse.wanted == NONE
                        && self.is_served(anchor)
                }
                None => !is_buried(),
            }
    }

    /// Whether it is known that no route leads farther, on the map as it is now.
    pub fn is_surely_cut_off(&self) -> bool {
        // No field is built again for a body that fits nowhere, and none would help it.
        let awaits_field = self.routes.is_outdated(self.pulse.route) && self.anchor().is_some();
        !(self.is_retrying() || self.routes.is_behind() || awaits_field)
    }
}
