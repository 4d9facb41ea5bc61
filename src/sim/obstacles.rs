//! The units that routes lead round: those that hold, and enemies that stand in someone's way.

use super::Simulation;
use super::task::Task;
use crate::crowd::{Holder, Vector};
use crate::memory::{push, reserve};
use crate::{AgentState, Order, Result};

/// In cells, how far round an enemy that blocks a unit the others of its team count as a wall.
const WALL_OF_ENEMIES: f32 = 12.0;

impl Simulation {
    pub(super) fn list_holders(&mut self) -> Result<()> {
        if !self.game.roster.teams_ever.is_power_of_two() {
            self.mark_enemies_in_the_way()?;
        }
        let (roster, holders) = (&self.game.roster, &mut self.scratch.holders);
        holders.clear();
        for index in roster.in_play().filter(|&index| !roster.pulses[index].is_ghost) {
            let (agent, mind) = (&roster.agents[index], &roster.minds[index]);
            if mind.speed == 0.0 || mind.task == Task::Hold || mind.progress.is_obstacle {
                push(holders, Holder::new(&Default::default(), agent.position, agent.radius))?;
            }
        }
        holders.sort_unstable();
        Ok(())
    }

    /// Marking all that stand would keep every field changing, and send their friends the long way round.
    fn mark_enemies_in_the_way(&mut self) -> Result<()> {
        let mut found = std::mem::take(&mut self.scratch.group);
        for index in 0..self.game.roster.agents.len() {
            let (agent, roster) = (self.game.roster.agents[index], &mut self.game.roster);
            if agent.order != Order::FOLLOW || agent.held_up_seconds() < 0.2 {
                if agent.velocity != [0.0; 2] {
                    roster.minds[index].progress.is_obstacle = false;
                }
                continue;
            }
            let (at, enemies) = (Vector::from(agent.position), !(1 << roster.minds[index].team));
            let reach = 1.5 * (agent.radius + roster.extremes().widest);
            let is_fresh = |other: usize| {
                let (roster, mind) = (&self.game.roster, &self.game.roster.minds[other]);
                roster.agents[other].velocity == [0.0; 2]
                    && !matches!(
                        mind.state,
                        AgentState::MOVING | AgentState::PENDING | AgentState::AT_LINK
                    )
                    && !(mind.progress.is_obstacle
                        || mind.task == Task::Hold
                        || roster.pulses[other].is_ghost)
            };
            let mut is_blocked = false;
            self.visit_near(at, reach, enemies, |other| is_blocked |= is_fresh(other))?;
            found.clear();
            if is_blocked {
                reserve(&mut found, self.len())?;
                self.visit_near(at, WALL_OF_ENEMIES, enemies, |other| {
                    found.extend(is_fresh(other).then_some(other as u32))
                })?;
            }
            found.iter().for_each(|&other| {
                self.game.roster.minds[other as usize].progress.is_obstacle = true
            });
        }
        self.scratch.group = found;
        Ok(())
    }
}
