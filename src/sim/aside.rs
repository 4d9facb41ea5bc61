//! Units that are out of play, because they are paused or off the grid. They keep their commands.

use super::Simulation;
use super::actor::Actor;
use super::event::EventKind;
use super::mind::Pulse;
use crate::crowd::Vector;
use crate::{AgentState, Order, Result};

impl Simulation {
    /// Tells those that have been sent somewhere from off the grid that there is no way.
    pub(super) fn cut_off_strays(&mut self) -> Result<()> {
        for index in 0..self.game.roster.pulses.len() {
            if self.game.roster.pulses[index].nap != Pulse::ASIDE {
                continue;
            }
            self.game.events.try_reserve(1)?;
            let mut actor = self.actor(index);
            let is_on_its_way =
                actor.mind.task.has_an_end() && actor.mind.state == AgentState::MOVING;
            if is_on_its_way && !actor.mind.is_paused {
                actor.mind.state = AgentState::CUT_OFF;
                actor.report(EventKind::CutOff, actor.position());
            }
        }
        Ok(())
    }
}

impl Actor<'_> {
    /// For a unit that has been placed, paused or resumed.
    pub fn enter_or_leave_play(&mut self) {
        let is_aside =
            self.mind.is_paused || self.routes.map().weight(self.position().cell()).is_none();
        if is_aside == (self.pulse.nap == Pulse::ASIDE) {
            return;
        }
        self.leave_formation();
        self.think_again();
        self.drive(Vector::ZERO);
        (self.agent.velocity, self.agent.memory, self.mind.knock) = Default::default();
        self.pulse.nap = if is_aside { Pulse::ASIDE } else { 0 };
        if is_aside {
            self.agent.order = Order::ABSENT;
        }
    }
}
