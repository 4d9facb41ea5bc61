//! The units, each in one place of three arrays for as long as it lives.

use super::Unit;
use super::mind::{Mind, Pulse};
use super::slab::Vacancies;
use super::task::Task;
use crate::error::fail;
use crate::{Agent, MAX_AGENTS, Order, Result};

#[derive(Default)]
pub(super) struct Roster {
    pub agents: Vec<Agent>,
    pub pulses: Vec<Pulse>,
    pub minds: Vec<Mind>,
    vacancies: Vacancies,
    /// The units that have ever been added, and a bit for each of their teams.
    pub added: u64,
    pub teams_ever: u32,
    /// `None` after a change that may bear on them.
    pub extremes: Option<Extremes>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Extremes {
    pub widest: f32,
    pub fastest: f32,
    /// A bit for each size of body, by [`Size::number`](crate::dispatch::Size::number).
    pub sizes: u128,
    /// Some unit is off the grid, and not paused.
    pub has_strays: bool,
}

impl Roster {
    pub fn len(&self) -> usize {
        self.minds.len() - self.vacancies.len()
    }

    #[inline]
    pub fn index_of(&self, unit: Unit) -> Option<usize> {
        (unit != Unit::NONE && self.minds.get(unit.index())?.id == unit).then_some(unit.index())
    }

    /// Whether this is, or may have been, a unit's id.
    pub fn has_given(&self, unit: Unit) -> bool {
        (1..=self.added).contains(&unit.serial()) && unit.index() < self.minds.len()
    }

    pub fn present(&self) -> impl Iterator<Item = usize> + Clone {
        self.pulses
            .iter()
            .enumerate()
            .filter(|(_, it)| it.nap != Pulse::ABSENT)
            .map(|(index, _)| index)
    }

    /// Those that are neither paused nor off the grid.
    pub fn in_play(&self) -> impl Iterator<Item = usize> + Clone {
        self.present().filter(|&index| self.pulses[index].nap != Pulse::ASIDE)
    }

    pub fn has_lost_its_quarry(&self, index: usize) -> bool {
        let is_lost = |it| self.index_of(it).is_none_or(|it| self.pulses[it].nap == Pulse::ASIDE);
        matches!(self.minds[index].task, Task::Chase(hunt) if is_lost(hunt.quarry))
    }

    pub fn has_enemies_of(&self, team: u32) -> bool {
        self.teams_ever & !(1 << team) != 0
    }

    pub fn make_room(&mut self, count: usize) -> Result<()> {
        if self.added.saturating_add(count as u64) >= u64::MAX / MAX_AGENTS as u64 {
            fail!(Limit, "the simulation has run out of ids");
        }
        let more = count.saturating_sub(self.vacancies.len());
        self.agents.try_reserve(more)?;
        self.pulses.try_reserve(more)?;
        self.minds.try_reserve(more)?;
        self.vacancies.make_room(self.minds.capacity())
    }

    /// There must be room.
    pub fn insert(&mut self, agent: Agent, mind: Mind, is_ghost: bool) -> Unit {
        let index = self.vacancies.take().unwrap_or(self.minds.len());
        (self.added, self.teams_ever) = (self.added + 1, self.teams_ever | 1 << mind.team);
        let id = Unit::new(self.added, index);
        let agent = Agent { mass: mind.mass, ..agent };
        self.put(index, (agent, Pulse { nap: 0, is_ghost, ..Pulse::VACANT }, Mind { id, ..mind }));
        id
    }

    /// Frees a place, or adds a free one after the last.
    pub fn remove(&mut self, index: usize) {
        self.put(
            index,
            (Agent { order: Order::ABSENT, ..Agent::default() }, Pulse::VACANT, Mind::default()),
        );
        self.vacancies.add(index);
    }

    /// Fills a place, or adds one after the last.
    pub fn put(&mut self, index: usize, (agent, pulse, mind): (Agent, Pulse, Mind)) {
        self.extremes = None;
        if index < self.minds.len() {
            (self.agents[index], self.pulses[index], self.minds[index]) = (agent, pulse, mind);
        } else {
            self.agents.push(agent);
            self.pulses.push(pulse);
            self.minds.push(mind);
        }
    }

    pub fn extremes(&mut self) -> Extremes {
        let widen = |so_far: Extremes, index: usize| {
            let mind = &self.minds[index];
            Extremes {
                widest: so_far.widest.max(self.agents[index].radius),
                fastest: so_far.fastest.max(mind.speed).max(mind.knock.map_or(0.0, |it| it.speed)),
                sizes: so_far.sizes | 1 << mind.size.number(),
                has_strays: so_far.has_strays
                    || (self.pulses[index].nap == Pulse::ASIDE && !mind.is_paused),
            }
        };
        let extremes =
            self.extremes.unwrap_or_else(|| self.present().fold(Extremes::default(), widen));
        *self.extremes.insert(extremes)
    }
}
