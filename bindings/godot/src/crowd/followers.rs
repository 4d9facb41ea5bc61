//! Agents on a script's own fields: the library's array, whose indices are their ids.

use std::collections::BTreeSet;

use moonnavkit::{Agent, AgentState, MAX_AGENTS, Order};

use crate::buffer::filled;
use crate::failure::{Failure, Outcome};

const WORDS: usize = size_of::<Agent>() / 4;

#[derive(Default)]
pub struct Followers {
    pub agents: Vec<Agent>,
    /// The state that each was last seen in. An arrival stands until its next order.
    pub told: Vec<AgentState>,
    /// The lowest is used first, so that ids follow from the agents alone and a replay repeats them.
    unused: BTreeSet<usize>,
}

impl Followers {
    pub fn of(agents: Vec<Agent>) -> Outcome<Self> {
        let unused = (0..agents.len()).filter(|&id| agents[id].order == Order::ABSENT).collect();
        Ok(Self { told: filled(agents.len(), AgentState::MOVING)?, agents, unused })
    }

    pub fn take_news(&mut self) -> impl Iterator<Item = (usize, AgentState)> {
        self.agents.iter().zip(&mut self.told).enumerate().filter_map(|(id, (agent, told))| {
            let is_jostled = (*told, agent.state) == (AgentState::ARRIVED, AgentState::MOVING);
            let is_new = !is_jostled && std::mem::replace(told, agent.state) != agent.state;
            (is_new && agent.order == Order::FOLLOW && agent.state != AgentState::MOVING)
                .then_some((id, agent.state))
        })
    }

    pub fn count(&self) -> usize {
        self.agents.len() - self.unused.len()
    }

    pub fn add(&mut self, agent: Agent) -> Outcome<usize> {
        if let Some(id) = self.unused.pop_first() {
            (self.agents[id], self.told[id]) = (agent, AgentState::MOVING);
            return Ok(id);
        }
        check_count(self.agents.len() + 1)?;
        self.agents
            .try_reserve(1)
            .and(self.told.try_reserve(1))
            .map_err(moonnavkit::Error::from)?;
        self.agents.push(agent);
        self.told.push(AgentState::MOVING);
        Ok(self.agents.len() - 1)
    }

    pub fn remove(&mut self, id: usize) {
        self.agents[id] = absent();
        self.unused.insert(id);
    }

    /// The agents as C lays them out, with the lowest byte of each number first.
    pub fn snapshot(&self) -> Outcome<Vec<u8>> {
        let mut words = filled(self.agents.len() * WORDS, [0; 4])?;
        for (out, agent) in words.as_chunks_mut().0.iter_mut().zip(&self.agents) {
            *out = to_words(agent).map(u32::to_le_bytes);
        }
        Ok(words.into_flattened())
    }

    pub fn from_snapshot(bytes: &[u8]) -> Outcome<Self> {
        if !bytes.len().is_multiple_of(size_of::<Agent>()) {
            let length = bytes.len();
            return Err(Failure::invalid(format!(
                "snapshot has {length} bytes; an agent takes 64"
            )));
        }
        let records = bytes.as_chunks::<4>().0.as_chunks::<WORDS>().0;
        check_count(records.len())?;
        let mut agents = filled(records.len(), Agent::default())?;
        for (agent, record) in agents.iter_mut().zip(records) {
            *agent = from_words(record.map(u32::from_le_bytes));
        }
        Self::of(agents)
    }
}

pub fn absent() -> Agent {
    Agent { order: Order::ABSENT, ..Agent::default() }
}

fn check_count(count: usize) -> Outcome<()> {
    if count > MAX_AGENTS {
        return Err(Failure::invalid(format!("a crowd holds at most {MAX_AGENTS} agents")));
    }
    Ok(())
}

fn to_words(agent: &Agent) -> [u32; WORDS] {
    let Agent { position, velocity, drive, order, field, state, memory: [a, b, c, d], .. } = *agent;
    let [[x, y], [vx, vy], [dx, dy]] = [position, velocity, drive].map(|it| it.map(f32::to_bits));
    let [radius, speed, mass] = [agent.radius, agent.speed, agent.mass].map(f32::to_bits);
    [x, y, vx, vy, radius, speed, mass, order.0, field, dx, dy, state.0, a, b, c, d]
}

fn from_words(words: [u32; WORDS]) -> Agent {
    let [x, y, vx, vy, radius, speed, mass, order, field, dx, dy, state, memory @ ..] = words;
    let [position, velocity, drive] = [[x, y], [vx, vy], [dx, dy]].map(|it| it.map(f32::from_bits));
    let [radius, speed, mass] = [radius, speed, mass].map(f32::from_bits);
    let (order, state) = (Order(order), AgentState(state));
    Agent { position, velocity, radius, speed, mass, order, field, drive, state, memory }
}
