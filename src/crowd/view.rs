//! What every block may read while it chooses its moves: the map, the fields and all the bodies.

use super::Fields;
use super::agent::Agents;
use super::body::Body;
use super::census::Census;
use super::proximity::ProximityGrid;
use super::setting::Setting;
use crate::{Agent, Field, Grid, Order};

pub(super) struct View<'a> {
    pub setting: &'a Setting,
    pub grid: &'a Grid,
    pub fields: &'a dyn Fields,
    /// As they were before the tick.
    pub agents: &'a dyn Agents,
    pub proximity: &'a ProximityGrid,
    pub census: &'a Census,
    pub bodies: &'a [Body],
}

impl<'a> View<'a> {
    pub fn agent_of(&self, body: usize) -> &'a Agent {
        self.agents.get(self.proximity.agents[body] as usize).unwrap_or(&Agent::NOBODY)
    }

    pub fn field_of(&self, agent: &Agent) -> Option<&'a Field> {
        (agent.order == Order::FOLLOW).then(|| self.fields.get(self.fields.index_of(agent.field)))
    }

    /// In cells, how far a body looks. Even a tiny one sees the next few.
    #[inline(always)]
    pub fn horizon_of(&self, body: &Body) -> f32 {
        self.setting.tuning.horizon * body.radius().max(0.3)
    }

    /// The beats for which an agent has been held up.
    pub fn wait_of(&self, agent: &Agent) -> f32 {
        agent.held_up_seconds() * agent.speed * self.setting.cells / self.setting.tuning.beat
    }
}
