//! Changes to a unit that leave it its commands.

use super::actor::Actor;
use super::mind::{Knock, Pulse};
use super::scale::MAX_SPEED;
use super::{Simulation, Unit, check_team};
use crate::Result;
use crate::crowd::{Vector, with_team};
use crate::dispatch::Size;
use crate::error::check_not_negative;

/// In seconds, how long a knock-back takes if nothing is in the way.
const KNOCK: f32 = 0.25;

/// A change to units that leaves them their commands. Lengths are in the units of the grid's frame.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Change {
    /// Gives them this speed.
    Speed(f32),
    /// Gives them this radius.
    Radius(f32),
    /// Gives them this mass.
    Mass(f32),
    /// Puts them on this team.
    Team(u32),
    /// Takes them out of play, or puts them back. A paused unit stays where it is, and blocks no one.
    /// No chase or query of a place finds it.
    Pause(bool),
    /// Puts them at this position, which must be on the grid.
    Teleport([f64; 2]),
    /// Throws them this far in a quarter of a second, unless walls or bodies stop them.
    KnockBack([f64; 2]),
}

enum Checked {
    Speed(f32),
    Radius { given: f32, cells: f32, size: Size },
    Mass(f32),
    Team(u32),
    Pause(bool),
    Teleport(Vector),
    KnockBack(Vector),
}

impl Simulation {
    /// Changes units, and passes over those that are gone. One that had arrived is idle after a
    /// teleport or a knock-back. After an error, nothing has changed.
    pub fn change(&mut self, change: Change, units: &[Unit]) -> Result<()> {
        let (change, mut group) = (self.checked(change)?, std::mem::take(&mut self.scratch.group));
        self.list(units, &mut group)?;
        for &index in &group {
            let mut actor = self.actor(index as usize);
            match change {
                Checked::Speed(speed) => actor.mind.speed = speed,
                Checked::Radius { given, cells, size } => {
                    (actor.mind.given_radius, actor.agent.radius) = (given, cells);
                    if std::mem::replace(&mut actor.mind.size, size) != size {
                        actor.think_again();
                    }
                }
                Checked::Mass(mass) => actor.weigh(mass, actor.mind.team),
                Checked::Team(team) => actor.weigh(actor.mind.mass, team),
                Checked::Pause(is_paused) => actor.mind.is_paused = is_paused,
                Checked::KnockBack(_) if actor.pulse.nap == Pulse::ASIDE => {}
                Checked::Teleport(position) => {
                    (actor.agent.position, actor.agent.velocity) = (position.into(), [0.0; 2]);
                    (actor.agent.memory, actor.mind.knock) = Default::default();
                    actor.note_displacement();
                }
                Checked::KnockBack(by) => {
                    let from = actor.mind.knock.map_or(actor.position(), |knock| knock.to);
                    let by = (from + by - actor.position()).at_most(MAX_SPEED * KNOCK);
                    let (to, speed) = (actor.position() + by, (by.length() / KNOCK).min(MAX_SPEED));
                    actor.mind.knock = Some(Knock { to, speed, seconds_left: 1.5 * KNOCK });
                    actor.note_displacement();
                }
            }
            actor.enter_or_leave_play();
            actor.wake();
            self.game.roster.teams_ever |= 1 << actor.mind.team;
        }
        self.scratch.group = group;
        self.game.roster.extremes = None;
        self.note_moves();
        Ok(())
    }

    fn checked(&mut self, change: Change) -> Result<Checked> {
        Ok(match change {
            Change::Speed(speed) => Checked::Speed(self.scale.speed("the speed", speed)?),
            Change::Radius(given) => {
                let cells = self.scale.radius("the radius", given)?;
                let size = Size::in_cells(cells);
                self.routes.prepare(size, false)?;
                Checked::Radius { given, cells, size }
            }
            Change::Mass(mass) => {
                check_not_negative("the mass", mass).map(|()| Checked::Mass(mass))?
            }
            Change::Team(team) => {
                check_team("the team", team)?;
                if self.game.roster.has_enemies_of(team) {
                    self.routes.expect_holders()?;
                }
                Checked::Team(team)
            }
            Change::Pause(is_paused) => Checked::Pause(is_paused),
            Change::Teleport(to) => {
                let anywhere = self.game.settings.allows_off_grid;
                Checked::Teleport(self.scale.standing_place("the position", to, anywhere)?)
            }
            Change::KnockBack(by) => Checked::KnockBack(self.scale.vector("the knock-back", by)?),
        })
    }
}

impl Actor<'_> {
    fn weigh(&mut self, mass: f32, team: u32) {
        (self.mind.mass, self.mind.team) = (with_team(mass, team), team);
        self.agent.mass = self.mind.mass;
    }

    /// Says whether its knock-back is over.
    pub fn review_knock(&mut self) -> bool {
        let Some(mut knock) = self.mind.knock else { return true };
        knock.seconds_left -= self.seconds;
        self.mind.knock = (knock.seconds_left > 0.0 && !self.is_on(knock.to)).then_some(knock);
        if self.mind.knock.is_none() {
            self.agent.memory = Default::default();
            self.note_displacement();
        }
        self.mind.knock.is_none()
    }
}
