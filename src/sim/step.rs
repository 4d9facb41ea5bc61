//! A step, as a list of stages.

use super::Simulation;
use super::chase::Quarry;
use super::mind::{Pulse, Stage};
use super::roll::{RUN, Roll, Tally};
use super::roster::Extremes;
use super::slab::NONE;
use super::sleep::Stirrings;
use super::task::Task;
use super::trail::Lane;
use crate::crowd::{Holder, Vector};
use crate::error::{check_not_negative, fail};
use crate::memory::{grow, reserve};
use crate::workers::share;
use crate::{AgentState, Grid, Result, Workers};

/// In seconds.
const LONGEST_STEP: f32 = 600.0;
/// A step is cut into ticks of at most so many seconds, in which no unit goes more than so many cells.
const LONGEST_TICK: f32 = 1.0 / 19.0;
const LONGEST_WALK: f32 = 2.0;
/// In seconds, how often routes take in who holds.
const MARKING: f32 = 0.5;

#[derive(Default)]
pub(super) struct Scratch {
    /// The length of the tick.
    pub seconds: f32,
    pub tally: Tally,
    /// The units that think in this tick.
    due: Vec<u32>,
    rolls: Vec<Roll>,
    /// Those of them that are in a formation or near their quarry, after its number.
    pub marchers: Vec<[u32; 2]>,
    pub hunters: Vec<[u32; 2]>,
    pub lanes: Vec<Lane>,
    /// Those that have come out of a link in this tick.
    pub landed: Vec<u32>,
    pub group: Vec<u32>,
    pub holders: Vec<Holder>,
    pub stirrings: Stirrings,
}

impl Simulation {
    /// Moves the units on by `seconds`, which is at most 600.
    ///
    /// `grid` is of the simulation's size, and may be edited between steps. All that
    /// [`Crowd::step`](crate::Crowd::step) promises holds. If memory runs out, part of the step may
    /// have been done.
    pub fn step(&mut self, grid: &Grid, seconds: f32) -> Result<()> {
        self.step_on(&(), grid, seconds)
    }

    /// The same on the caller's threads, with the same result.
    pub fn step_on(&mut self, workers: &dyn Workers, grid: &Grid, seconds: f32) -> Result<()> {
        check_not_negative("seconds", seconds)?;
        if seconds > LONGEST_STEP {
            fail!(Limit, "seconds is {seconds:?}; the most is {LONGEST_STEP}");
        }
        grid.check_same_size("grid", "the simulation", self.scale.layout)?;
        let Extremes { fastest, sizes, has_strays, .. } = self.game.roster.extremes();
        self.routes.restore(sizes)?;
        self.game.events.clear();
        if has_strays {
            self.cut_off_strays()?;
        }
        let ticks = (seconds / LONGEST_TICK).max(seconds * fastest / LONGEST_WALK) as u32 + 1;
        self.scratch.seconds = seconds / ticks as f32;
        (0..ticks).try_for_each(|_| self.tick(workers, grid))
    }

    fn tick(&mut self, workers: &dyn Workers, grid: &Grid) -> Result<()> {
        // 1. Take in edits and holders.
        let extremes = self.game.roster.extremes();
        self.routes.keep_grounds(extremes.sizes);
        self.follow(grid)?;

        // 2. Ask for routes, and solve as many as the budget allows.
        self.list_the_due(workers)?;
        let due = std::mem::take(&mut self.scratch.due);
        for &index in &due {
            self.ask(index as usize)?;
        }
        self.solve_routes(workers)?;

        // 3. Give each body its order.
        for &index in &due {
            self.steer(index as usize);
        }
        self.lead_formations()?;
        self.lead_hunts();

        // 4. Move.
        self.move_bodies(workers, grid, extremes)?;
        self.note_moves();

        // 5. See who has got where.
        self.scratch.landed.clear();
        for &index in &due {
            self.review(index as usize, grid)?;
        }
        self.note_moves();
        self.scratch.due = due;
        self.game.tick = self.game.tick.wrapping_add(1);
        self.game.holders_due_in = (self.game.holders_due_in - self.scratch.seconds).max(0.0);
        Ok(())
    }

    fn follow(&mut self, grid: &Grid) -> Result<()> {
        let roster = &mut self.game.roster;
        if let Some(is_touched) = self.routes.compare(grid)? {
            for (pulse, agent) in roster.pulses.iter_mut().zip(&roster.agents) {
                if pulse.nap == Pulse::ASLEEP && is_touched(agent.position.into(), agent.radius) {
                    pulse.nap = 0;
                }
            }
        }
        if !self.routes.may_advance() {
            return Ok(());
        }
        let (are_due, openings) = (self.game.holders_due_in <= 0.0, self.routes.openings());
        if are_due {
            self.list_holders()?;
            self.game.holders_due_in = MARKING;
        }
        let outcome =
            self.routes.advance(grid, are_due.then_some(&self.scratch.holders), self.game.tick);
        for pulse in
            self.game.roster.pulses.iter_mut().take_while(|_| openings != self.routes.openings())
        {
            if pulse.nap == Pulse::ASLEEP && u32::from(pulse.expected) == AgentState::CUT_OFF.0 {
                pulse.nap = 0;
            }
        }
        outcome
    }

    fn list_the_due(&mut self, workers: &dyn Workers) -> Result<()> {
        let (roster, scratch) = (&mut self.game.roster, &mut self.scratch);
        for list in [&mut scratch.marchers, &mut scratch.hunters] {
            list.clear();
            reserve(list, roster.pulses.capacity())?;
        }
        scratch.due.clear();
        reserve(&mut scratch.due, roster.pulses.capacity())?;
        grow(&mut scratch.rolls, roster.pulses.len().div_ceil(RUN), Roll::EMPTY)?;
        let runs = roster.pulses.chunks_mut(RUN).zip(roster.agents.chunks(RUN));
        let (count, tasks) = (runs.len(), scratch.tally.awake / (4 * RUN));
        share((workers, tasks), runs.zip(&mut scratch.rolls), |((pulses, agents), roll)| {
            roll.call(pulses, agents)
        });
        scratch.tally = Tally::default();
        for (roll, first) in scratch.rolls[..count].iter().zip((0..).step_by(RUN)) {
            scratch.due.extend(roll.due[..roll.count].iter().map(|&it| first + u32::from(it)));
            scratch.tally.awake += roll.tally.awake;
            scratch.tally.has_ghosts |= roll.tally.has_ghosts;
        }
        Ok(self.game.events.try_reserve(scratch.due.len())?)
    }

    fn quarry_of(&self, index: usize) -> Option<Quarry> {
        let Task::Chase(hunt) = self.game.roster.minds[index].task else { return None };
        let quarry = self.game.roster.index_of(hunt.quarry)?;
        Some(Quarry::new(hunt, &self.game.roster.agents[quarry]))
    }

    fn ask(&mut self, index: usize) -> Result<()> {
        while self.game.roster.has_lost_its_quarry(index) {
            self.actor(index).next_task();
        }
        let quarry = self.quarry_of(index);
        let mut actor = self.actor(index);
        let destination = match (actor.mind.task, quarry) {
            (Task::Move(journey), _) => {
                let destination = actor.destination_of(&journey);
                let post = actor.mind.progress.is_returning.then(|| actor.cell_of_post());
                post.flatten().map_or(destination, |cell| destination.moved_to(cell))
            }
            (_, Some(quarry)) => actor.destination_in_chase(&quarry),
            _ => return Ok(()),
        };
        actor.ask(destination)
    }

    fn steer(&mut self, index: usize) {
        let quarry = self.quarry_of(index);
        let mut actor = self.actor(index);
        actor.take_route();
        actor.mind.progress.pause = (actor.mind.progress.pause - actor.seconds).max(0.0);
        if let Some(knock) = actor.mind.knock {
            actor.drive(Vector::ZERO);
            return actor.home_in(knock.to, knock.speed);
        }
        match (actor.mind.task, quarry) {
            (Task::Drive(velocity), _) => actor.drive(velocity),
            (Task::Move(journey), _) if journey.formation != NONE => {
                self.scratch.marchers.push([journey.formation, index as u32]);
            }
            (Task::Move(journey), _) if actor.mind.progress.stage != Stage::Resting => {
                actor.steer_journey(&journey)
            }
            (_, Some(quarry)) => {
                if actor.closes_in(&quarry) {
                    self.scratch.hunters.push([quarry.hunt.quarry.index() as u32, index as u32]);
                }
            }
            _ => actor.steer_at_rest(),
        }
    }

    fn review(&mut self, index: usize, grid: &Grid) -> Result<()> {
        let quarry = self.quarry_of(index);
        let mut actor = self.actor(index);
        if actor.mind.knock.is_some() {
            if actor.review_knock() {
                self.game.roster.extremes = None;
            }
            return Ok(());
        }
        let is_in_range = quarry.is_some_and(|quarry| actor.is_in_range(&quarry));
        if actor.agent.state == AgentState::AT_LINK
            && actor.mind.progress.stage == Stage::Going
            && !is_in_range
        {
            return self.take_link(index, grid);
        }
        match (actor.mind.task, quarry) {
            (Task::Drive(_), _) => actor.nap(f32::MAX),
            (Task::Move(journey), _) if actor.mind.progress.stage != Stage::Resting => {
                return self.review_journey(&journey, index);
            }
            (_, Some(quarry)) => actor.review_chase(&quarry),
            _ => return self.review_rest(index),
        }
        Ok(())
    }
}
