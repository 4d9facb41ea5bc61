//! A crowd's agents, which either follow a script's own fields or take commands.

use moonnavkit::{Agent, AgentState, Change, Command, Order};

use super::followers::{Followers, absent};
use super::units::{Units, driving};
use crate::failure::{Failure, Outcome};
use crate::map::Map;

pub enum Bodies {
    Followers(Followers),
    Units(Box<Units>),
}

/// An agent of either kind, as a script sees it.
#[derive(Clone, Copy)]
pub struct Body {
    pub agent: Agent,
    pub held_up_seconds: f32,
    pub team: u32,
}

impl Default for Bodies {
    fn default() -> Self {
        Self::Followers(Followers::default())
    }
}

impl Bodies {
    /// Every id is below this.
    pub fn extent(&self) -> usize {
        match self {
            Self::Followers(own) => own.agents.len(),
            Self::Units(own) => own.units.len(),
        }
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> Option<Body> {
        match self {
            Self::Followers(own) => {
                let &agent = own.agents.get(index).filter(|it| it.order != Order::ABSENT)?;
                Some(Body { agent, held_up_seconds: agent.held_up_seconds(), team: 0 })
            }
            Self::Units(own) => own.body(index),
        }
    }

    #[inline]
    pub fn body(&self, id: i64) -> Outcome<Body> {
        usize::try_from(id).ok().and_then(|index| self.get(index)).ok_or_else(|| no_agent(id))
    }

    /// One for every id, used or not.
    pub fn agents(&self) -> impl Iterator<Item = Agent> {
        (0..self.extent()).map(|id| self.get(id).map_or_else(absent, |body| body.agent))
    }

    /// Those that had commands become idle, unless they hold.
    pub fn as_followers(&mut self) -> Outcome<&mut Followers> {
        if let Self::Units(_) = self {
            let recalled = |agent: Agent| {
                let order = if agent.order == Order::FOLLOW { Order::DRIVE } else { agent.order };
                Agent { order, state: AgentState::MOVING, ..agent }
            };
            *self = Self::Followers(Followers::of(self.agents().map(recalled).collect())?);
        }
        let Self::Followers(own) = self else { unreachable!() };
        Ok(own)
    }

    pub fn as_units(&mut self, map: &Map) -> Outcome<&mut Units> {
        if let Self::Followers(own) = self {
            *self = Self::Units(Box::new(Units::new(map, &own.agents)?));
        }
        let Self::Units(own) = self else { unreachable!() };
        own.keep_up_with(map)?;
        Ok(own)
    }

    /// For a speed, a radius, a mass or a teleport.
    pub fn change(&mut self, id: i64, change: Change) -> Outcome<()> {
        self.body(id)?;
        let agent = match self {
            Self::Followers(own) => &mut own.agents[id as usize],
            Self::Units(own) => return own.change(id, change),
        };
        match change {
            Change::Speed(speed) => agent.speed = speed,
            Change::Radius(radius) => agent.radius = radius,
            Change::Mass(mass) => agent.mass = mass,
            Change::Teleport(to) => {
                agent.position = to.map(|part| part as f32);
                (agent.velocity, agent.state, agent.memory) = Default::default();
            }
            _ => unreachable!("only units take other changes"),
        }
        Ok(())
    }

    /// With no velocity, it holds.
    pub fn drive(&mut self, id: i64, velocity: Option<[f32; 2]>) -> Outcome<()> {
        self.body(id)?;
        let agent = match self {
            Self::Followers(own) => &mut own.agents[id as usize],
            Self::Units(own) => {
                return Ok(own
                    .sim
                    .command(velocity.map_or(Command::hold(), driving), &[own.unit(id)?])?);
            }
        };
        let order = if velocity.is_some() { Order::DRIVE } else { Order::HOLD };
        if std::mem::replace(&mut agent.order, order) != order {
            (agent.state, agent.memory) = Default::default();
        }
        agent.drive = velocity.unwrap_or_default();
        Ok(())
    }

    pub fn take_news(&mut self) -> Vec<(usize, AgentState)> {
        match self {
            Self::Followers(own) => own.take_news().collect(),
            Self::Units(own) => std::mem::take(&mut own.news),
        }
    }
}

#[cold]
pub fn no_agent(id: i64) -> Failure {
    Failure::invalid(format!("no agent has the id {id}"))
}
