//! A crowd's agents by their ids, which are their places in the library's array.

use std::collections::BTreeSet;
use std::sync::Arc;

use moonnavkit::{Agent, AgentState, MAX_AGENTS, Order};

use crate::buffer::filled;
use crate::errands::{Destination, Errands};
use crate::failure::{Failure, Outcome};
use crate::map::Map;

const WORDS: usize = size_of::<Agent>() / 4;

#[derive(Default)]
pub struct Roster {
    pub agents: Vec<Agent>,
    /// What only the scene sees of each agent.
    pub shown: Vec<Shown>,
    /// It is made when an agent is first sent, and dropped when the script lists fields of its own.
    pub errands: Option<Errands>,
    /// The lowest is used first, so that ids follow from the agents alone and a replay repeats them.
    unused: BTreeSet<usize>,
}

#[derive(Clone, Copy)]
pub struct Shown {
    pub facing: [f32; 2],
    /// Its state when [`Roster::take_news`] last looked.
    state: AgentState,
    /// Its arrival has been told since its last order.
    has_arrived: bool,
}

impl Shown {
    const NEW: Self = Self { facing: [1.0, 0.0], state: AgentState::MOVING, has_arrived: false };

    pub fn note_order(&mut self) {
        *self = Self { facing: self.facing, ..Self::NEW };
    }
}

impl Roster {
    /// The ids of the followers that have come into a state other than moving. An agent that is
    /// jostled at its goal arrives only once.
    pub fn take_news(&mut self) -> impl Iterator<Item = usize> {
        self.agents.iter().zip(&mut self.shown).enumerate().filter_map(|(id, (agent, shown))| {
            let is_new = std::mem::replace(&mut shown.state, agent.state) != agent.state;
            let is_news = is_new
                && agent.order == Order::FOLLOW
                && match agent.state {
                    AgentState::ARRIVED => !std::mem::replace(&mut shown.has_arrived, true),
                    state => state != AgentState::MOVING,
                };
            is_news.then_some(id)
        })
    }

    /// Makes the agents that were sent idle, as their indices mean nothing among a script's fields.
    pub fn end_errands(&mut self) {
        if self.errands.take().is_some() {
            self.agents.iter_mut().for_each(|agent| *agent = recalled(*agent));
        }
    }

    pub fn send(&mut self, map: &Map, ids: &[i32], to: Arc<Destination>) -> Outcome<()> {
        let mut indices = filled(ids.len(), 0)?;
        for (index, &id) in indices.iter_mut().zip(ids) {
            *index = self.index_of(id.into())?;
        }
        let errands = match &mut self.errands {
            Some(errands) => errands,
            none => {
                // The fields that these followed are gone.
                self.agents.iter_mut().for_each(|agent| *agent = recalled(*agent));
                none.insert(Errands::new()?)
            }
        };
        errands.keep_up_with(map, &mut self.agents)?;
        errands.send(map, &mut self.agents, &indices, to)?;
        indices.into_iter().for_each(|index| self.shown[index].note_order());
        Ok(())
    }

    pub fn count(&self) -> usize {
        self.agents.len() - self.unused.len()
    }

    pub fn add(&mut self, agent: Agent) -> Outcome<usize> {
        if let Some(id) = self.unused.pop_first() {
            (self.agents[id], self.shown[id]) = (agent, Shown::NEW);
            return Ok(id);
        }
        check_count(self.agents.len() + 1)?;
        self.agents.try_reserve(1).map_err(moonnavkit::Error::from)?;
        self.shown.try_reserve(1).map_err(moonnavkit::Error::from)?;
        self.agents.push(agent);
        self.shown.push(Shown::NEW);
        Ok(self.agents.len() - 1)
    }

    pub fn remove(&mut self, id: i64) -> Outcome<()> {
        let index = self.index_of(id)?;
        self.agents[index] = Agent { order: Order::ABSENT, ..Agent::default() };
        self.unused.insert(index);
        Ok(())
    }

    pub fn index_of(&self, id: i64) -> Outcome<usize> {
        let is_used = |&at: &usize| self.agents.get(at).is_some_and(|it| it.order != Order::ABSENT);
        let index = usize::try_from(id).ok().filter(is_used);
        index.ok_or_else(|| Failure::invalid(format!("no agent has the id {id}")))
    }

    /// The agents as C lays them out, with the lowest byte of each number first.
    pub fn snapshot(&self) -> Outcome<Vec<u8>> {
        let mut words = filled(self.agents.len() * WORDS, [0; 4])?;
        for (out, &agent) in words.as_chunks_mut().0.iter_mut().zip(&self.agents) {
            let saved = if self.errands.is_some() { recalled(agent) } else { agent };
            *out = to_words(&saved).map(u32::to_le_bytes);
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
        let unused = (0..agents.len()).filter(|&id| agents[id].order == Order::ABSENT).collect();
        Ok(Self { shown: filled(agents.len(), Shown::NEW)?, agents, errands: None, unused })
    }
}

fn recalled(agent: Agent) -> Agent {
    let Agent { position, velocity, radius, speed, mass, order, .. } = agent;
    match order {
        Order::FOLLOW => Agent { velocity, mass, ..Agent::new(position, radius, speed) },
        _ => agent,
    }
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
